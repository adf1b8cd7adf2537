//! The viewer in a page: its canvas and the loop of frames.

use super::Page;
use crate::viewer::Session;
use crate::viewer::screen::{Gpu, Screen};
use crate::viewer::session::Request;
use anyhow::{Result, anyhow, bail};
use js_sys::{Function, Promise};
use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlCanvasElement, console};
use winit::application::ApplicationHandler;
use winit::event::{DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowId};

/// What the loop of frames shares with the page's calls.
pub struct State {
    pub screen: Screen,
    /// `None` while a scene is being built, when nothing is drawn.
    pub session: Option<Session>,
    pub phase: Phase,
}

/// A scene's first frame compiles its shaders, so the second waits for it rather than queue up.
pub enum Phase {
    FirstFrame,
    /// Receives when the GPU has finished the first frame.
    Waiting(Receiver<()>),
    Running,
}

/// Starts the loop of frames on `canvas`, with no scene.
pub async fn start(canvas: HtmlCanvasElement, gpu: Gpu, page: Page) -> Result<Rc<RefCell<State>>> {
    let (events, (sender, lost), (outcome, opened)) = (EventLoop::new()?, channel(), channel());
    gpu.device.set_device_lost_callback(move |_, why| drop(sender.send(why)));
    let mut wake = None;
    let resumed = Promise::new(&mut |resolve, _| wake = Some(resolve));
    let launch = wake.map(|wake| Launch { canvas, gpu, outcome, wake });
    events.spawn_app(App { launch, state: None, page, lost });
    JsFuture::from(resumed).await.ok();
    opened.try_recv()?
}

/// Held until the event loop runs, since only it can make a window.
struct Launch {
    canvas: HtmlCanvasElement,
    gpu: Gpu,
    outcome: Sender<Result<Rc<RefCell<State>>>>,
    wake: Function,
}

struct App {
    launch: Option<Launch>,
    state: Option<Rc<RefCell<State>>>,
    page: Page,
    /// Receives the reason why the device was lost.
    lost: Receiver<String>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(Launch { canvas, gpu, outcome, wake }) = self.launch.take() else { return };
        // Leave the browser its shortcuts. The page's script prevents the few that the viewer uses.
        let attributes =
            Window::default_attributes().with_canvas(Some(canvas)).with_prevent_default(false);
        let window = events.create_window(attributes).map_err(|error| anyhow!("{error}"));
        let state = window.and_then(|window| Screen::new(Arc::new(window), gpu));
        let state = state.map(|screen| {
            Rc::new(RefCell::new(State { screen, session: None, phase: Phase::FirstFrame }))
        });
        self.state = state.as_ref().ok().cloned();
        outcome.send(state).ok();
        wake.call0(&JsValue::NULL).ok();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, mut event: WindowEvent) {
        // winit calls each finger a device, and egui looks for a pinch within one device.
        if let WindowEvent::Touch(touch) = &mut event {
            touch.device_id = DeviceId::dummy();
        }
        let Some(state) = &self.state else { return };
        let state = &mut *state.borrow_mut();
        state.screen.handle_event(&event);
        if event == WindowEvent::RedrawRequested
            && let Err(error) = self.frame(state)
        {
            self.page.fail(&format!("{error:#}"));
            events.exit();
        }
    }
}

impl App {
    fn frame(&self, State { screen, session, phase }: &mut State) -> Result<()> {
        if let Ok(why) = self.lost.try_recv() {
            bail!("The GPU was lost: {why}");
        }
        let Some(session) = session else { return Ok(()) };
        screen.window.request_redraw();
        if let Phase::Waiting(done) = phase {
            screen.renderer.device().poll(wgpu::PollType::Poll)?;
            if done.try_recv().is_ok() {
                *phase = Phase::Running;
                self.page.shown();
            }
            return Ok(());
        }
        screen.update(session);
        for request in std::mem::take(&mut session.requests) {
            match request {
                Request::Open(preset) => self.page.choose(preset),
                Request::Save => self.page.save(&session.save_as, &session.scene().to_toml()),
                Request::Screenshot => {
                    screen.draw(session, false)?;
                    self.page.screenshot(&file_name(&session.name, "png"));
                }
                Request::RestartGpu | Request::Quit => {}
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
        session.log.drain(..).for_each(|line| console::log_1(&line.into()));
        Ok(())
    }
}

/// What to call a file that is saved from the scene of this name.
pub fn file_name(scene: &str, extension: &str) -> String {
    Path::new(scene).with_extension(extension).display().to_string()
}
