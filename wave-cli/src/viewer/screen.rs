//! A window with a session in it, on a desktop or in a page. A frame is [`Screen::update`], the
//! platform's handling of the session's requests, and then [`Screen::advance`].

use super::controls;
use super::overlay::Overlay;
use super::panel::Panel;
use super::session::{Session, Source};
use anyhow::{Context, Result, anyhow, bail};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use wave_core::look::Tier;
use wave_scene::Renderer;
use web_time::Instant;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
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
    overlay: Overlay,
    panel: Panel,
    /// The only tier that may be drawn, if there is no choice.
    tier: Option<Tier>,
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
        let webgl = super::IN_BROWSER && adapter.get_info().backend == wgpu::Backend::Gl;
        let tier = webgl.then_some(Tier::Low);
        Ok(Self {
            surface,
            config,
            stale: true,
            hidden: false,
            renderer,
            gpu_errors,
            overlay,
            panel: Panel::new(name, tier),
            tier,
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

    pub fn handle_event(&mut self, event: &WindowEvent) {
        self.overlay.handle_event(&self.window, event);
    }

    /// Gives the controls and the panel the input since the last frame.
    pub fn update(&mut self, session: &mut Session) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let (size, seconds) = (self.size(), elapsed.as_secs_f64().min(LONGEST_FRAME));
        self.seconds = seconds;
        session.world.scene.tier = self.tier.unwrap_or(session.world.scene.tier);
        self.panel.timings.add(elapsed, size, &mut self.renderer);
        self.overlay.run(&self.window, &self.renderer, |ui| {
            // egui may lay a frame out twice, and time must pass only once.
            let seconds = if ui.ctx().current_pass_index() == 0 { seconds } else { 0.0 };
            controls::apply(ui, session, size, seconds);
            self.panel.show(ui.ctx(), session);
        });
    }

    /// Advances the session by the frame's time, and draws it.
    pub fn advance(&mut self, session: &mut Session) -> Result<()> {
        session.tick(self.seconds);
        let title =
            format!("{}{} - Trochoid", session.name, if session.paused { " (paused)" } else { "" });
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        self.draw(session, true)
    }

    /// Shows the session as it is, with or without the panel and the notices.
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
        let drawn = session
            .frame(size)
            .and_then(|desc| Ok(self.renderer.draw(&session.world, &desc, &target)?));
        // Keep the first error: the later ones follow from it.
        let error = self.gpu_errors.try_iter().reduce(|first, _| first);
        if error.is_none() || !session.problems.contains_key(&Source::Drawing) {
            session.report(Source::Drawing, error.map_or(drawn, |error| Err(anyhow!(error))));
        }
        if overlaid {
            self.overlay.paint(&self.renderer, &target);
        }
        self.window.pre_present_notify();
        self.renderer.queue().present(frame);
        Ok(())
    }
}
