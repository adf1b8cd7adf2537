//! The window, its surface and the loop of frames.

use super::controls;
use super::disk::{self, Disk};
use super::overlay::Overlay;
use super::panel::Panel;
use super::session::{Request, Session, Source};
use crate::studio::{Assets, Film, Studio};
use crate::{gpu, output};
use anyhow::{Context, Result, anyhow, bail};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

/// After a longer frame than this, in seconds, the world falls behind the clock rather than leap.
const LONGEST_FRAME: f64 = 0.25;

/// How long a hidden window waits before it tries again.
const NAP: Duration = Duration::from_millis(100);

/// Shows `session` in a window of `size` points until the user closes it.
pub fn run(disk: Disk, session: Session, assets: Assets, size: [u32; 2]) -> Result<()> {
    let events = EventLoop::new()
        .context("cannot open a window (without a display, use `trochoid render`)")?;
    let mut app = App { disk, session, assets: Some(assets), size, screen: None, outcome: Ok(()) };
    events.run_app(&mut app)?;
    app.outcome
}

struct App {
    disk: Disk,
    session: Session,
    /// Held until there is a window.
    assets: Option<Assets>,
    size: [u32; 2],
    screen: Option<Screen>,
    outcome: Result<()>,
}

impl App {
    fn check(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(assets) = self.assets.take() else { return };
        let opened = Screen::open(events, self.size, assets).map(|open| self.screen = Some(open));
        self.check(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        screen.overlay.hear(&screen.window, &event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() => {
                screen.update(events, &mut self.session, &mut self.disk);
                let drawn = screen.draw(&mut self.session);
                self.session.log.drain(..).for_each(output::note);
                self.check(events, drawn);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(screen) = &self.screen else { return };
        if screen.hidden && screen.last_frame.elapsed() < NAP {
            events.set_control_flow(ControlFlow::WaitUntil(screen.last_frame + NAP));
        } else {
            events.set_control_flow(ControlFlow::Wait);
            screen.window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the display does.
        self.screen = None;
    }
}

struct Screen {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before the next frame.
    stale: bool,
    /// Whether the last frame had nowhere to go, and so did not wait for the display.
    hidden: bool,
    studio: Studio,
    /// What the device has complained of.
    faults: Receiver<String>,
    overlay: Overlay,
    panel: Panel,
    last_frame: Instant,
    title: String,
    window: Arc<Window>,
}

impl Screen {
    fn open(events: &ActiveEventLoop, size: [u32; 2], assets: Assets) -> Result<Self> {
        let display = Box::new(events.owned_display_handle());
        let instance = gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(display));
        let adapters = gpu::adapters_of(&instance)?;
        Film::check_size(&adapters[0].limits(), size)?;
        let attributes = Window::default_attributes()
            .with_title("Trochoid")
            .with_inner_size(LogicalSize::new(size[0], size[1]));
        let window = Arc::new(events.create_window(attributes)?);
        let surface = instance.create_surface(window.clone())?;
        let (adapter, mut config) = adapters
            .iter()
            .find_map(|adapter| Some((adapter, surface.get_default_config(adapter, 1, 1)?)))
            .context("no GPU adapter can draw to this display")?;
        // egui blends in sRGB codes, and the stage encodes them by itself.
        let formats = surface.get_capabilities(adapter).formats;
        config.format = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm]
            .into_iter()
            .find(|format| formats.contains(format))
            .unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;

        let (device, queue) = gpu::open(adapter)?;
        // An edited shader may fail only once another tier or view needs it.
        let (sender, faults) = channel();
        device.on_uncaptured_error(Arc::new(move |error| drop(sender.send(error.to_string()))));
        let overlay = Overlay::new(&window, &device, config.format);
        let mut studio = Studio::new(device, queue, config.format)?;
        studio.dress(assets)?;
        studio.start_timing()?;
        output::note(format_args!("Drawing with {}", gpu::name(adapter)));
        Ok(Self {
            surface,
            config,
            stale: true,
            hidden: false,
            studio,
            faults,
            overlay,
            panel: Panel::new(gpu::name(adapter)),
            last_frame: Instant::now(),
            title: String::new(),
            window,
        })
    }

    fn size(&self) -> [u32; 2] {
        let most = self.studio.device.limits().max_texture_dimension_2d;
        <[u32; 2]>::from(self.window.inner_size()).map(|side| side.clamp(1, most))
    }

    fn update(&mut self, events: &ActiveEventLoop, session: &mut Session, disk: &mut Disk) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let (size, seconds) = (self.size(), elapsed.as_secs_f64().min(LONGEST_FRAME));
        self.panel.timings.add(elapsed, size, &mut self.studio.stage);
        self.overlay.run(&self.window, &self.studio, |ui| {
            // egui may lay a frame out twice, and time must pass only once.
            let seconds = if ui.ctx().current_pass_index() == 0 { seconds } else { 0.0 };
            controls::apply(ui, session, size, seconds);
            self.panel.show(ui.ctx(), session);
        });
        let studio = &mut self.studio;
        for request in std::mem::take(&mut session.requests) {
            session.attempt(|session| match request {
                Request::Open(preset) => disk.open_preset(preset, session, studio),
                Request::Save => disk::save(session),
                Request::Screenshot => disk::screenshot(session, studio, size),
                Request::Quit => {
                    events.exit();
                    Ok(())
                }
            });
        }
        disk.poll(session, studio);
        session.tick(seconds);
        let title =
            format!("{}{} - Trochoid", session.name, if session.paused { " (paused)" } else { "" });
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    fn draw(&mut self, session: &mut Session) -> Result<()> {
        let size @ [width, height] = self.size();
        self.hidden = true;
        if self.window.is_minimized() == Some(true) {
            return Ok(());
        }
        if std::mem::take(&mut self.stale) || size != [self.config.width, self.config.height] {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.studio.device, &self.config);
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
        let drawn =
            session.shot(size).and_then(|shot| self.studio.draw(&session.world, &shot, &target));
        // The first complaint is the cause, and all later ones its effects.
        let fault = self.faults.try_iter().reduce(|first, _| first);
        if fault.is_none() || !session.problems.contains_key(&Source::Drawing) {
            session.report(Source::Drawing, fault.map_or(drawn, |fault| Err(anyhow!(fault))));
        }
        self.overlay.paint(&self.studio, &target);
        self.window.pre_present_notify();
        self.studio.queue.present(frame);
        Ok(())
    }
}
