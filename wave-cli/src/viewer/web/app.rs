//! The viewer in a page: its canvas and the loop of frames.

use super::Page;
use crate::viewer::screen::{Gpu, Screen};
use crate::viewer::session::{Message, Request, with_toml_extension};
use crate::viewer::{Session, rewrite};
use anyhow::{Context, Result, anyhow};
use js_sys::{Function, Promise};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use wave_core::look::Tier;
use wave_scene::Assets;
use web_sys::{HtmlCanvasElement, console};
use winit::application::ApplicationHandler;
use winit::event::{DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowId};

/// What the loop of frames shares with the page's calls.
#[derive(Default)]
pub struct State {
    /// `None` until a GPU is open, and while a lost one is replaced.
    pub screen: Option<Screen>,
    /// The scene's assets, for the next screen.
    pub assets: Assets,
    /// `None` until the first scene has been built.
    pub session: Option<Session>,
    /// The text of the scene's file, whose comments a download keeps.
    pub text: String,
    pub phase: Phase,
}

/// A scene's first frame compiles its shaders, so the second waits for it rather than queue up.
#[derive(Default)]
pub enum Phase {
    /// A scene is being built, and nothing is drawn.
    #[default]
    Building,
    FirstFrame,
    /// Receives when the GPU has finished the first frame.
    Waiting(Receiver<()>),
    Running,
}

impl State {
    /// Draws again, and tells the page once there is a picture.
    pub fn resume(&mut self) {
        self.phase = Phase::FirstFrame;
        self.screen.iter().for_each(|screen| screen.window.request_redraw());
    }

    /// Downloads the scene.
    pub fn save(&mut self, page: &Page) {
        let Some(session) = &mut self.session else { return };
        session.attempt(|session| {
            let typed = session.save_as.trim();
            let name = with_toml_extension(if typed.is_empty() { &session.name } else { typed });
            let (scene, path) = (session.scene()?, Path::new(&name));
            // A download replaces nothing, so it may go without the comments.
            let text = rewrite::over(&self.text, &scene, path);
            page.save(&name, &text.or_else(|_| rewrite::over("", &scene, path))?);
            session.mark_saved();
            session.notify(format!("Saved {name}"));
            Ok(())
        });
    }
}

/// Asks the event loop for a screen on a canvas, since only it can make a window.
pub struct Attach {
    canvas: HtmlCanvasElement,
    gpu: Gpu,
    outcome: Sender<Result<()>>,
    wake: Function,
}

/// Starts the loop of frames, with no canvas and no scene.
pub fn start(state: Rc<RefCell<State>>, page: Page) -> Result<EventLoopProxy<Attach>> {
    let events = EventLoop::with_user_event().build()?;
    let proxy = events.create_proxy();
    events.spawn_app(App { state, page, lost: None, messages: Vec::new(), tier: None });
    Ok(proxy)
}

/// Draws on `canvas` from now on.
pub async fn attach(
    events: &EventLoopProxy<Attach>,
    canvas: HtmlCanvasElement,
    gpu: Gpu,
) -> Result<()> {
    let ((outcome, attached), mut wake) = (channel(), None);
    let woken = Promise::new(&mut |resolve, _| wake = Some(resolve));
    let request = wake.map(|wake| Attach { canvas, gpu, outcome, wake });
    request
        .and_then(|request| events.send_event(request).ok())
        .context("the viewer has stopped")?;
    JsFuture::from(woken).await.ok();
    attached.try_recv()?
}

struct App {
    state: Rc<RefCell<State>>,
    page: Page,
    /// Receives when the device is lost.
    lost: Option<Receiver<()>>,
    /// The messages and the choice of tier that the page has been told of.
    messages: Vec<Message>,
    tier: Option<Option<Tier>>,
}

impl ApplicationHandler<Attach> for App {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn user_event(&mut self, events: &ActiveEventLoop, request: Attach) {
        request.outcome.send(self.attach(events, request.canvas, request.gpu)).ok();
        request.wake.call0(&JsValue::NULL).ok();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, mut event: WindowEvent) {
        // winit calls each finger a device, and egui looks for a pinch within one device.
        if let WindowEvent::Touch(touch) = &mut event {
            touch.device_id = DeviceId::dummy();
        }
        let state = self.state.clone();
        let state = &mut *state.borrow_mut();
        let Some(screen) = &mut state.screen else { return };
        screen.handle_event(&event);
        if event != WindowEvent::RedrawRequested || matches!(state.phase, Phase::Building) {
            return;
        }
        let is_lost =
            self.page.is_context_lost() || self.lost.iter().any(|lost| lost.try_recv().is_ok());
        // A frame fails only for want of a device or a surface.
        if is_lost || self.frame(state).is_err() {
            state.screen = None;
            self.page.lost();
        }
    }
}

impl App {
    fn attach(
        &mut self,
        events: &ActiveEventLoop,
        canvas: HtmlCanvasElement,
        gpu: Gpu,
    ) -> Result<()> {
        let (sender, lost) = channel();
        gpu.device.set_device_lost_callback(move |_, _| sender.send(()).unwrap_or_default());
        // Leave the browser its shortcuts. The page's script prevents the few that the viewer uses.
        let attributes =
            Window::default_attributes().with_canvas(Some(canvas)).with_prevent_default(false);
        let window = events.create_window(attributes).map_err(|error| anyhow!("{error}"))?;
        let (mut screen, state) =
            (Screen::new(Arc::new(window), gpu)?, &mut *self.state.borrow_mut());
        screen.overlay.set_user_agent(&self.page.user_agent());
        screen.renderer.set_assets(state.assets.clone())?;
        (state.screen, self.lost) = (Some(screen), Some(lost));
        if state.session.is_some() {
            state.resume();
        }
        Ok(())
    }

    fn frame(&mut self, state: &mut State) -> Result<()> {
        let State { screen: Some(screen), session: Some(session), assets, phase, .. } = state
        else {
            return Ok(());
        };
        screen.window.request_redraw();
        // A new canvas has no size until the browser has laid it out.
        if screen.window.inner_size().width == 0 {
            return Ok(());
        }
        if let Phase::Waiting(done) = phase {
            screen.renderer.device().poll(wgpu::PollType::Poll)?;
            if done.try_recv().is_ok() {
                *phase = Phase::Running;
                self.page.shown(&session.name);
            }
            return Ok(());
        }
        screen.update(session);
        let mut save = false;
        for request in std::mem::take(&mut session.requests) {
            match request {
                Request::Open(preset) => self.page.choose(preset),
                Request::SetBody(index, desc) => {
                    session.attempt(|session| screen.set_body(session, index, *desc));
                    *assets = screen.renderer.assets().clone();
                }
                Request::LaunchSpeedboat => {
                    session.attempt(|session| screen.launch_speedboat(session));
                    *assets = screen.renderer.assets().clone();
                }
                Request::Save => save = true,
                Request::Screenshot => {
                    screen.draw(session, false)?;
                    let name = Path::new(&session.name).with_extension("png");
                    self.page.screenshot(&name.to_string_lossy());
                }
                Request::Import(_) | Request::Reload | Request::RestartGpu | Request::Quit => {}
            }
        }
        screen.advance(session)?;
        if let Phase::FirstFrame = phase {
            let (sender, done) = channel();
            screen
                .renderer
                .queue()
                .on_submitted_work_done(move || sender.send(()).unwrap_or_default());
            *phase = Phase::Waiting(done);
        }
        screen.overlay.copied.take().iter().for_each(|text| self.page.copy(text));
        self.tell_page(session);
        if save {
            state.save(&self.page);
        }
        Ok(())
    }

    /// Passes on what has changed since the last frame.
    fn tell_page(&mut self, session: &mut Session) {
        session.log.drain(..).for_each(|line| console::log_1(&line.into()));
        let messages = session.messages();
        if messages != self.messages {
            let entry =
                |message: &Message| json!({ "title": message.title, "problem": message.problem });
            self.page.show_messages(&Value::from_iter(messages.iter().map(entry)).to_string());
            self.messages = messages;
        }
        if self.tier.replace(session.tier) != Some(session.tier) {
            let chosen = Tier::ALL.iter().find(|(_, tier)| Some(*tier) == session.tier);
            self.page.keep_tier(chosen.map_or("", |(name, _)| name));
        }
    }
}
