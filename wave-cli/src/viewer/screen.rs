//! A window with a session in it, on a desktop or in a page. A frame is [`Screen::update`], the
//! platform's handling of the session's requests, and then [`Screen::advance`].

use super::controls;
use super::overlay::Overlay;
use super::panel::Panel;
use super::quality::Governor;
use super::session::{Session, Source, with_assets};
use anyhow::{Context, Result, anyhow, bail};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use wave_core::look::Tier;
use wave_io::body::BodyDesc;
use wave_scene::{FrameDesc, Renderer, SceneState};
use web_time::Instant;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages, TextureView};
use winit::event::WindowEvent;
use winit::window::Window;

/// After a longer frame than this, in seconds, time slows down rather than jump.
const LONGEST_FRAME: f64 = 0.25;

/// An open device, and a surface that it can draw to.
pub struct Gpu {
    pub name: String,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub surface: wgpu::Surface<'static>,
}

pub struct Screen {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before the next frame.
    stale: bool,
    /// Whether the last frame was not presented, and so did not wait for vsync.
    pub hidden: bool,
    pub renderer: Renderer,
    /// The device's uncaptured errors.
    gpu_errors: Receiver<String>,
    pub overlay: Overlay,
    panel: Panel,
    /// Whether the device draws only the low tier.
    only_low: bool,
    governor: Governor,
    /// The scene's name and the window's size, for which the governor's measurements hold.
    governed: (String, [u32; 2]),
    /// The picture when it is smaller than the window, and what stretches it over that.
    reduced: Option<TextureView>,
    stretcher: TextureBlitter,
    pub last_frame: Instant,
    /// The real time that this frame covers.
    seconds: f64,
    title: String,
    pub window: Arc<Window>,
}

impl Screen {
    pub fn new(window: Arc<Window>, gpu: Gpu) -> Result<Self> {
        let Gpu { name, adapter, device, queue, surface } = gpu;
        let config = surface.get_default_config(&adapter, 1, 1);
        let mut config = config.with_context(|| format!("{name} cannot draw to this display"))?;
        // egui blends in sRGB codes, and the stage can encode them itself.
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let mut formats = surface.get_capabilities(&adapter).formats.into_iter();
        config.format = formats.find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;

        // An edited shader may fail only once another tier or view needs it.
        let (sender, gpu_errors) = channel();
        device.on_uncaptured_error(Arc::new(move |error| drop(sender.send(error.to_string()))));
        let overlay = Overlay::new(&window, &device, config.format);
        let mut renderer = Renderer::new(&device, &queue, config.format)?;
        renderer.start_timing()?;
        let only_low = super::IN_BROWSER && adapter.get_info().backend == wgpu::Backend::Gl;
        let stretcher = TextureBlitterBuilder::new(&device, config.format);
        Ok(Self {
            surface,
            config,
            stale: true,
            hidden: false,
            renderer,
            gpu_errors,
            overlay,
            panel: Panel::new(name, only_low),
            only_low,
            governor: Governor::new(only_low),
            governed: Default::default(),
            reduced: None,
            stretcher: stretcher.sample_type(wgpu::FilterMode::Linear).build(),
            last_frame: Instant::now(),
            seconds: 0.0,
            title: String::new(),
            window,
        })
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        let most = self.renderer.device().limits().max_texture_dimension_2d;
        <[u32; 2]>::from(self.window.inner_size()).map(|side| side.clamp(1, most))
    }

    /// The size that the scene is drawn at, in pixels.
    fn picture_size(&self, session: &Session) -> [u32; 2] {
        if session.tier.is_some() { self.size() } else { self.governor.size(self.size()) }
    }

    pub fn handle_event(&mut self, event: &WindowEvent) {
        self.overlay.handle_event(&self.window, event);
    }

    /// Gives the controls and the panel the input since the last frame.
    pub fn update(&mut self, session: &mut Session) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let (size, seconds) = (self.size(), elapsed.as_secs_f64().min(LONGEST_FRAME));
        self.seconds = seconds;
        if (&self.governed.0, self.governed.1) != (&session.name, size) {
            self.governed = (session.name.clone(), size);
            self.governor.restart();
        } else if session.tier.is_none() && !self.hidden {
            self.governor.add(elapsed.as_secs_f64());
        }
        self.set_tier(session);
        self.panel.timings.add(elapsed, self.picture_size(session), &mut self.renderer);
        self.overlay.run(&self.window, &self.renderer, self.panel.page, |ui| {
            // egui may lay a frame out twice, and time must pass only once.
            let seconds = if ui.ctx().current_pass_index() == 0 { seconds } else { 0.0 };
            controls::apply(ui, session, size, seconds);
            self.panel.show(ui, session, size);
        });
    }

    /// Puts the device's tier in place of the scene's.
    fn set_tier(&self, session: &mut Session) {
        let chosen = session.tier.map(|tier| if self.only_low { Tier::Low } else { tier });
        session.world.scene.tier = chosen.unwrap_or(self.governor.tier());
    }

    /// Carries out `Request::SetBody`. A new shape needs its model.
    pub fn set_body(&mut self, session: &mut Session, index: usize, desc: BodyDesc) -> Result<()> {
        let mut scene = session.world.scene.clone();
        let body = scene.bodies.get_mut(index).context("the body has been removed")?;
        if std::mem::replace(body, desc.clone()).shape == desc.shape {
            return session.set_body(index, desc);
        }
        with_assets(&mut self.renderer, &scene, || session.set_body(index, desc))
    }

    /// Carries out `Request::LaunchSpeedboat`, whose model the scene may lack.
    pub fn launch_speedboat(&mut self, session: &mut Session) -> Result<()> {
        let mut scene = session.world.scene.clone();
        scene.bodies.push(BodyDesc::new(super::session::SPEEDBOAT));
        with_assets(&mut self.renderer, &scene, || session.launch_speedboat())
    }

    /// Advances the session by the frame's time, and draws it.
    pub fn advance(&mut self, session: &mut Session) -> Result<()> {
        session.tick(self.seconds);
        // A request may have opened another scene.
        self.set_tier(session);
        let title =
            format!("{}{} - Trochoid", session.name, if session.paused { " (paused)" } else { "" });
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        self.draw(session, true)
    }

    /// Shows the session under the panel, or else alone, centred and at full size.
    pub fn draw(&mut self, session: &mut Session, overlaid: bool) -> Result<()> {
        let size @ [width, height] = self.size();
        self.hidden = true;
        if self.window.is_minimized() == Some(true) {
            return Ok(());
        }
        if std::mem::take(&mut self.stale) || size != [self.config.width, self.config.height] {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(self.renderer.device(), &self.config);
        }
        let current = self.surface.get_current_texture();
        self.stale = !matches!(current, CurrentSurfaceTexture::Success(_));
        let frame = match current {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                frame
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                bail!("the window's surface was lost")
            }
            _ => return Ok(()),
        };
        self.hidden = false;
        let target = frame.texture.create_view(&Default::default());
        let desc = if overlaid {
            session.frame(self.picture_size(session))
        } else {
            session.photograph(size)
        };
        let drawn = desc.and_then(|desc| self.draw_picture(&session.world, &desc, &target));
        // Keep the first error: the later ones follow from it.
        let error = self.gpu_errors.try_iter().reduce(|first, _| first);
        if error.is_none() || !session.has_problem(Source::Drawing) {
            session.report(Source::Drawing, error.map_or(drawn, |error| Err(anyhow!(error))));
        }
        if overlaid {
            self.overlay.paint(&self.renderer, &target);
        }
        self.window.pre_present_notify();
        self.renderer.queue().present(frame);
        Ok(())
    }

    /// Draws at the frame's size, and stretches that over `target` if it is smaller.
    fn draw_picture(
        &mut self,
        world: &SceneState,
        desc: &FrameDesc,
        target: &TextureView,
    ) -> Result<()> {
        let size_of = |view: &TextureView| [view.texture().width(), view.texture().height()];
        self.reduced.take_if(|view| size_of(view) != desc.size);
        if size_of(target) == desc.size {
            return Ok(self.renderer.draw(world, desc, target)?);
        }
        let (device, [width, height]) = (self.renderer.device().clone(), desc.size);
        let reduced = self.reduced.get_or_insert_with(|| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("reduced picture"),
                size: wgpu::Extent3d { width, height, ..Default::default() },
                usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
                format: self.config.format,
                dimension: wgpu::TextureDimension::D2,
                view_formats: &[],
                sample_count: 1,
                mip_level_count: 1,
            });
            texture.create_view(&Default::default())
        });
        self.renderer.draw(world, desc, reduced)?;
        let mut encoder = device.create_command_encoder(&Default::default());
        self.stretcher.copy(&device, &mut encoder, reduced, target);
        self.renderer.queue().submit([encoder.finish()]);
        Ok(())
    }
}
