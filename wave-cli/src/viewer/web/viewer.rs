//! What the viewer's page can ask for.

use super::app::{self, Phase, State};
use super::source::{self, SceneSource};
use super::{Page, gpu, js_error};
use crate::viewer::Session;
use crate::viewer::panel::NARROW;
use crate::viewer::session::load_assets;
use anyhow::{Context, Result};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wave_scene::SceneState;
use web_sys::HtmlCanvasElement;
use web_time::{Duration, Instant};

/// How long bodies are simulated before the page gets to repaint its progress bar.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

/// The viewer on a canvas. A page may have one.
#[wasm_bindgen]
pub struct Viewer {
    state: Rc<RefCell<State>>,
    page: Page,
    api: &'static str,
}

#[wasm_bindgen]
impl Viewer {
    /// Opens the best GPU that the browser offers. Nothing is drawn until a scene is opened.
    pub async fn start(canvas: HtmlCanvasElement, page: Page) -> Result<Self, JsError> {
        let (api, gpu) = gpu::best(&canvas).await.map_err(js_error)?;
        let state = app::start(canvas, gpu, page.clone()).await.map_err(js_error)?;
        Ok(Self { state, page, api: api.name() })
    }

    /// `WebGPU` or `WebGL2`.
    #[wasm_bindgen(getter)]
    pub fn api(&self) -> String {
        self.api.into()
    }

    /// Builds a scene and shows it. After a failure there is none. Open one at a time.
    pub async fn open(&self, source: SceneSource) -> Result<(), JsError> {
        let name = source.name.clone();
        self.build(source).await.context(name).map_err(js_error)
    }

    /// What follows the `#` in a link to the scene as it is now.
    pub fn link(&self) -> Result<String, JsError> {
        let scene = self.state.borrow().session.as_ref().map(Session::scene);
        scene.context("no scene is open").and_then(|scene| source::pack(&scene)).map_err(js_error)
    }

    /// Shows or hides the panel.
    #[wasm_bindgen(js_name = togglePanel)]
    pub fn toggle_panel(&self) {
        if let Some(session) = &mut self.state.borrow_mut().session {
            session.panel ^= true;
        }
    }
}

impl Viewer {
    async fn build(&self, source: SceneSource) -> Result<()> {
        let page = &self.page;
        self.state.borrow_mut().session = None;
        let sea = source.sea(page, 0.5).await?;
        page.progress("Building models", 0.5).await;
        let assets = load_assets(&source.scene)?;
        page.progress("Floating bodies", 0.65).await;
        let mut world = SceneState::at_start(source.scene, sea, 0.0)?;
        let (start, mut painted) = (world.time(), Instant::now());
        while !world.advance_towards(0.0)? {
            if painted.elapsed() >= PROGRESS_INTERVAL {
                page.progress("Floating bodies", 0.8 - 0.15 * world.time() / start).await;
                painted = Instant::now();
            }
        }
        let mut session = Session::new(source.name, world);
        session.save_as = app::file_name(&session.name, "toml");
        session.log.extend_from_slice(session.world.bodies.notes());
        session.log.extend_from_slice(assets.warnings());
        page.progress("Compiling shaders", 0.8).await;

        let state = &mut *self.state.borrow_mut();
        state.screen.renderer.set_assets(assets)?;
        // On a phone the panel would hide the water.
        let window = &state.screen.window;
        session.panel =
            window.inner_size().to_logical::<f32>(window.scale_factor()).width >= NARROW;
        window.request_redraw();
        (state.session, state.phase) = (Some(session), Phase::FirstFrame);
        Ok(())
    }
}
