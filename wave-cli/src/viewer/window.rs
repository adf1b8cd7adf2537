//! The viewer on a desktop: its window and the loop of frames.

use super::files::{self, Files};
use super::import::{Dropped, file_name};
use super::screen::{Gpu, Screen};
use super::session::{Answer, Question, Request, Session, Source};
use crate::{adapter, output};
use anyhow::{Context, Result};
use std::sync::Arc;
use std::time::Duration;
use wave_gpu::unless_lost;
use wave_io::Scene;
use wave_scene::{Assets, Offscreen, gpu};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

/// How long a hidden window waits before it tries again.
const HIDDEN_RETRY: Duration = Duration::from_millis(100);

/// Shows `session` in a window of `size` points until the user closes it.
pub fn run(files: Files, session: Session, assets: Assets, size: [u32; 2]) -> Result<()> {
    let events = EventLoop::new()
        .context("cannot open a window (without a display, use `trochoid render`)")?;
    let mut app = App {
        files,
        session,
        assets: Some(assets),
        size,
        screen: None,
        reopened: false,
        outcome: Ok(()),
    };
    events.run_app(&mut app)?;
    app.outcome
}

struct App {
    files: Files,
    session: Session,
    /// Held until there is a window.
    assets: Option<Assets>,
    size: [u32; 2],
    screen: Option<Screen>,
    /// Whether the device has been opened again since the last frame that was drawn.
    reopened: bool,
    outcome: Result<()>,
}

impl App {
    fn frame(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let device = &screen.renderer.device().clone();
        let drawn = unless_lost(device, || {
            update(events, screen, &mut self.session, &mut self.files);
            unless_lost(device, || screen.advance(&mut self.session))
        });
        let reopened = std::mem::take(&mut self.reopened);
        let lost = match drawn.flatten() {
            Ok(drawn) => return drawn,
            Err(lost) => lost,
        };
        let (window, assets) = (screen.window.clone(), screen.renderer.assets().clone());
        // A window has one surface at a time.
        self.screen = None;
        let screen =
            if reopened { Err(lost.into()) } else { attach(&instance(events), window, assets) };
        if screen.is_err() {
            self.session.attempt(|session| self.files.save_copy(session));
        }
        (self.screen, self.reopened) = (Some(screen.context("the GPU did not come back")?), true);
        self.files.invalidate_shaders();
        self.session.notify("The GPU was lost, and has been opened again".into());
        Ok(())
    }

    fn exit_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(assets) = self.assets.take() else { return };
        let opened = open(events, self.size, assets).map(|screen| self.screen = Some(screen));
        self.exit_on_error(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        screen.handle_event(&event);
        match event {
            WindowEvent::CloseRequested => self.session.requests.push(Request::Quit),
            WindowEvent::Destroyed => {
                if self.session.is_edited() && !events.exiting() {
                    self.session.attempt(|session| self.files.save_copy(session));
                    self.session.log.drain(..).for_each(output::note);
                }
                events.exit();
            }
            // Files that are dropped together come one by one, before the next frame.
            WindowEvent::DroppedFile(path) => match self.session.requests.last_mut() {
                Some(Request::Import(paths)) => paths.push(path),
                _ => self.session.requests.push(Request::Import(vec![path])),
            },
            WindowEvent::RedrawRequested if !events.exiting() => {
                let drawn = self.frame(events);
                self.session.log.drain(..).for_each(output::note);
                self.exit_on_error(events, drawn);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(screen) = &self.screen else { return };
        if screen.hidden && screen.last_frame.elapsed() < HIDDEN_RETRY {
            events.set_control_flow(ControlFlow::WaitUntil(screen.last_frame + HIDDEN_RETRY));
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

fn instance(events: &ActiveEventLoop) -> wgpu::Instance {
    let display = Box::new(events.owned_display_handle());
    gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(display))
}

fn open(events: &ActiveEventLoop, size: [u32; 2], assets: Assets) -> Result<Screen> {
    let instance = instance(events);
    Offscreen::check_size(&gpu::adapters_of(&instance)?[0].limits(), size)?;
    let attributes = Window::default_attributes()
        .with_title("Trochoid")
        .with_inner_size(LogicalSize::new(size[0], size[1]));
    attach(&instance, Arc::new(events.create_window(attributes)?), assets)
}

/// Opens a device that draws to `window`.
fn attach(instance: &wgpu::Instance, window: Arc<Window>, assets: Assets) -> Result<Screen> {
    let surface = instance.create_surface(window.clone())?;
    let adapter = gpu::adapters_of(instance)?
        .into_iter()
        .find(|adapter| adapter.is_surface_supported(&surface))
        .context("no GPU adapter can draw to this display")?;
    let (name, (device, queue)) = (gpu::name(&adapter), gpu::open(&adapter)?);
    adapter::announce(&adapter);
    let mut screen = Screen::new(window, Gpu { name, adapter, device, queue, surface })?;
    screen.renderer.set_assets(assets)?;
    Ok(screen)
}

fn update(events: &ActiveEventLoop, screen: &mut Screen, session: &mut Session, files: &mut Files) {
    screen.update(session);
    files.poll(session, &mut screen.renderer);
    let answered = session.question.take_if(|question| question.answer.is_some());
    let mut requests =
        Vec::from_iter(answered.and_then(|question| settle(question, session, files)));
    for request in std::mem::take(&mut session.requests) {
        match discards_edits(&request, session, files) {
            Some(subject) => {
                session.log.push(format!("{subject} would discard unsaved edits"));
                session.question = Some(Question { request, subject, answer: None });
            }
            None => requests.push(request),
        }
    }
    for request in requests {
        let source = match request {
            Request::Open(_) | Request::Import(_) => Source::Opening,
            Request::Reload => Source::Scene,
            _ => Source::Action,
        };
        let outcome = carry_out(request, events, screen, session, files);
        session.report(source, outcome);
    }
}

/// If a request would discard unsaved edits, the subject of the question to ask first.
fn discards_edits(request: &Request, session: &Session, files: &Files) -> Option<String> {
    match request {
        Request::Open(preset) if session.is_edited() => Some(format!("Opening {preset}")),
        Request::Quit if session.is_edited() => Some("Quitting".into()),
        Request::Import(paths) => {
            let file = Dropped::among(paths).ok().filter(|file| file.discards_edits(session))?;
            // A broken scene only gets its message.
            let opens = !file.is_scene() || Scene::load(&file.path).is_ok();
            opens.then(|| format!("Opening {}", file_name(&file.path)))
        }
        Request::Reload if session.reload_discards_edits(&files.read_scene().ok()?) => {
            Some(format!("{} has changed. Reloading it", session.name))
        }
        _ => None,
    }
}

/// Saves the scene if that is the answer, and gives the request if it is to go ahead.
fn settle(question: Question, session: &mut Session, files: &mut Files) -> Option<Request> {
    if question.answer == Some(Answer::Save) {
        // The file that is about to be read must not be the one that is written.
        let reads = matches!(question.request, Request::Reload | Request::Import(_));
        session
            .attempt(|session| if reads { files.save_copy(session) } else { files.save(session) });
        return (!session.is_edited()).then_some(question.request);
    }
    (question.answer == Some(Answer::Discard)).then_some(question.request)
}

fn carry_out(
    request: Request,
    events: &ActiveEventLoop,
    screen: &mut Screen,
    session: &mut Session,
    files: &mut Files,
) -> Result<()> {
    let (size, renderer) = (screen.size(), &mut screen.renderer);
    match request {
        Request::Open(preset) => files.switch(preset.as_ref(), session, renderer)?,
        Request::Import(paths) => match Dropped::among(&paths)? {
            file if file.is_scene() => files.switch(&file.path, session, renderer)?,
            file => file.apply(session, renderer)?,
        },
        Request::Reload => files.reload(session, renderer)?,
        Request::SetBody(index, desc) => screen.set_body(session, index, *desc)?,
        Request::LaunchSpeedboat => screen.launch_speedboat(session)?,
        Request::Save => files.save(session)?,
        Request::Screenshot => files::screenshot(session, renderer, size)?,
        Request::RestartGpu => renderer.device().destroy(),
        Request::Quit => events.exit(),
    }
    Ok(())
}
