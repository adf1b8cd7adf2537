//! What the viewer's page can ask for.

use super::app::{self, Phase, State};
use super::choice::{self, Choice};
use super::{Page, gpu, thrown};
use crate::studio::{Assets, World};
use crate::viewer::Session;
use crate::viewer::panel::NARROW;
use crate::viewer::session::{BOAT, CRATE};
use anyhow::{Context, Result};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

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
        let (api, gpu) = gpu::best(&canvas).await.map_err(thrown)?;
        let state = app::start(canvas, gpu, page.clone()).await.map_err(thrown)?;
        Ok(Self { state, page, api: api.name() })
    }

    /// `WebGPU` or `WebGL2`.
    #[wasm_bindgen(getter)]
    pub fn api(&self) -> String {
        self.api.into()
    }

    /// Builds a scene and shows it. After a failure there is none. Open one at a time.
    pub async fn open(&self, choice: Choice) -> Result<(), JsError> {
        let name = choice.name.clone();
        self.build(choice).await.context(name).map_err(thrown)
    }

    /// What follows the `#` in a link to the scene as it is now.
    pub fn link(&self) -> Result<String, JsError> {
        let scene = self.state.borrow().session.as_ref().map(Session::scene);
        scene.context("no scene is open").and_then(|scene| choice::pack(&scene)).map_err(thrown)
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
    async fn build(&self, choice: Choice) -> Result<()> {
        let page = &self.page;
        self.state.borrow_mut().session = None;
        let sea = choice.sea(page, 0.5).await?;
        page.progress("Building models", 0.5).await;
        let assets = Assets::load(&choice.scene, &[BOAT, CRATE])?;
        page.progress("Floating bodies", 0.65).await;
        let mut session = Session::new(choice.name, World::with_sea(choice.scene, sea, 0.0)?);
        session.save_as = app::file_name(&session.name, "toml");
        session.log.extend_from_slice(session.world.bodies.notes());
        page.progress("Compiling shaders", 0.8).await;

        let state = &mut *self.state.borrow_mut();
        state.screen.studio.dress(assets)?;
        // On a phone the panel would hide the water.
        let window = &state.screen.window;
        session.panel =
            window.inner_size().to_logical::<f32>(window.scale_factor()).width >= NARROW;
        window.request_redraw();
        (state.session, state.phase) = (Some(session), Phase::Fresh);
        Ok(())
    }
}
