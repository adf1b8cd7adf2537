//! What the viewer's page can ask for.

use super::app::{self, Attach, Phase, State};
use super::source::{self, SceneSource};
use super::{Page, gpu, js_error};
use crate::viewer::Session;
use crate::viewer::import::Dropped;
use crate::viewer::panel::NARROW;
use crate::viewer::session::{Source, load_assets, with_toml_extension};
use anyhow::{Context, Result, anyhow};
use js_sys::Uint8Array;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wave_core::look::Tier;
use wave_io::MemoryFiles;
use wave_scene::SceneState;
use web_sys::HtmlCanvasElement;
use web_time::{Duration, Instant};
use winit::event_loop::EventLoopProxy;

/// How long bodies are simulated before the page gets to repaint its progress bar.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

/// The viewer. A page may have one. It must let each call that returns a promise end before the next.
#[wasm_bindgen]
pub struct Viewer {
    state: Rc<RefCell<State>>,
    events: EventLoopProxy<Attach>,
    page: Page,
    /// All that the page has been given and has used.
    files: RefCell<MemoryFiles>,
}

#[wasm_bindgen]
impl Viewer {
    /// Nothing is drawn until it has a canvas and a scene.
    #[wasm_bindgen(constructor)]
    pub fn new(page: Page) -> Result<Self, JsError> {
        let state = Rc::<RefCell<State>>::default();
        let events = app::start(state.clone(), page.clone()).map_err(js_error)?;
        Ok(Self { state, events, page, files: RefCell::default() })
    }

    /// Opens the best GPU that the browser offers on a new canvas, and gives its API's name.
    pub async fn attach(&self, canvas: HtmlCanvasElement) -> Result<String, JsError> {
        let (api, gpu) = gpu::best(&canvas).await.map_err(js_error)?;
        app::attach(&self.events, canvas, gpu).await.map_err(js_error)?;
        Ok(api.name().into())
    }

    /// Builds a scene and shows it, unless the user would rather keep their edits. Gives whether it
    /// did. After a failure the last scene stays.
    pub async fn open(&self, source: SceneSource) -> Result<bool, JsError> {
        self.switch(source).await.map_err(js_error)
    }

    /// Takes files that were dropped or chosen together, and gives whether they replaced the scene.
    pub async fn import(
        &self,
        names: Vec<String>,
        contents: Vec<Uint8Array>,
    ) -> Result<bool, JsError> {
        let (paths, mut files) =
            (Vec::from_iter(names.iter().map(PathBuf::from)), self.files.borrow().clone());
        paths.iter().zip(&contents).for_each(|(path, bytes)| files.insert(path, bytes.to_vec()));
        files.mount();
        let outcome = self.use_files(&paths, &contents).await;
        match outcome {
            Ok(Some(_)) => *self.files.borrow_mut() = files,
            _ => self.files.borrow().mount(),
        }
        Ok(outcome.map_err(js_error)? == Some(true))
    }

    /// What follows the `#` in a link to the scene as it is now.
    pub fn link(&self) -> Result<String, JsError> {
        let link = self.with_session(|session| {
            source::pack(&session.scene()?).inspect(|_| session.mark_saved())
        });
        link.context("no scene is open").flatten().map_err(js_error)
    }

    /// Downloads the scene.
    pub fn save(&self) {
        self.state.borrow_mut().save(&self.page);
    }

    /// Whether the scene has unsaved edits.
    #[wasm_bindgen(getter)]
    pub fn edited(&self) -> bool {
        self.with_session(|session| session.is_edited()).unwrap_or(false)
    }

    /// The scene's name and text, if it has unsaved edits and needs no other file.
    pub fn draft(&self) -> Option<Vec<String>> {
        self.with_session(|session| {
            let scene = session.is_edited().then(|| session.scene().ok())??;
            scene.files().is_empty().then(|| vec![session.name.clone(), scene.to_toml()])
        })?
    }

    /// Counts the scene as edited, since it was opened from a [`draft`](Self::draft).
    #[wasm_bindgen(js_name = markUnsaved)]
    pub fn mark_unsaved(&self) {
        self.with_session(Session::mark_unsaved);
    }

    /// Shows a notice for a few seconds.
    pub fn notify(&self, notice: String) {
        self.with_session(|session| session.notify(notice));
    }

    /// Shows why something could not be opened, or else done.
    pub fn report(&self, problem: String, opening: bool) {
        let source = if opening { Source::Opening } else { Source::Action };
        self.with_session(|session| session.report(source, Err(anyhow!(problem))));
    }

    /// Removes the problem at this index among the messages.
    pub fn dismiss(&self, index: usize) {
        self.with_session(|session| session.dismiss(index));
    }

    /// Types text into the panel's focused field.
    pub fn paste(&self, text: String) {
        if let Some(screen) = &mut self.state.borrow_mut().screen {
            screen.overlay.paste(text);
        }
    }

    /// Shows or hides the panel.
    #[wasm_bindgen(js_name = togglePanel)]
    pub fn toggle_panel(&self) {
        self.with_session(|session| session.panel ^= true);
    }
}

impl Viewer {
    fn with_session<T>(&self, work: impl FnOnce(&mut Session) -> T) -> Option<T> {
        // The state is still borrowed if a frame has crashed.
        self.state.try_borrow_mut().ok()?.session.as_mut().map(work)
    }

    /// `None` if the user would rather keep their edits, or else whether the scene was replaced.
    async fn use_files(&self, paths: &[PathBuf], contents: &[Uint8Array]) -> Result<Option<bool>> {
        let file = Dropped::among(paths)?;
        if file.is_scene() {
            let bytes = paths.iter().zip(contents).find(|(path, _)| **path == file.path);
            let source = SceneSource::load(
                &file.path,
                &bytes.map(|(_, bytes)| bytes.to_vec()).unwrap_or_default(),
            )?;
            return Ok(self.switch(source).await?.then_some(true));
        }
        let discards = self.with_session(|session| file.discards_edits(session));
        if discards == Some(true) && !self.page.confirm(&file.path.to_string_lossy()) {
            return Ok(None);
        }
        let State { screen: Some(screen), session: Some(session), assets, .. } =
            &mut *self.state.borrow_mut()
        else {
            return Err(anyhow!("no scene is open"));
        };
        file.apply(session, &mut screen.renderer)?;
        *assets = screen.renderer.assets().clone();
        session.report(Source::Opening, Ok(()));
        Ok(Some(false))
    }

    async fn switch(&self, source: SceneSource) -> Result<bool> {
        let name = source.name.clone();
        if self.edited() && !self.page.confirm(&name) {
            return Ok(false);
        }
        self.page.opening();
        self.state.borrow_mut().phase = Phase::Building;
        let outcome = self.build(source).await;
        self.state.borrow_mut().resume();
        outcome.map(|()| true).context(name)
    }

    async fn build(&self, source: SceneSource) -> Result<()> {
        let page = &self.page;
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
        let log = [&world.scene.warnings(), world.bodies.notes(), assets.warnings()].concat();
        page.progress("Compiling shaders", 0.8).await;

        let state = &mut *self.state.borrow_mut();
        // A lost device is found by the next frame, and its successor is given the assets.
        if let Some(Err(error)) =
            state.screen.as_mut().map(|screen| screen.renderer.set_assets(assets.clone()))
            && error.kind() != wave_scene::ErrorKind::DeviceLost
        {
            return Err(error.into());
        }
        state.assets = assets;
        match &mut state.session {
            Some(session) => session.open(source.name, world),
            None => state.session = Some(self.first_session(source.name, world)),
        }
        state.text = source.text;
        if let Some(session) = &mut state.session {
            session.save_as = with_toml_extension(&session.name);
            session.log.extend(log);
        }
        Ok(())
    }

    fn first_session(&self, name: String, world: SceneState) -> Session {
        let (mut session, kept) = (Session::new(name, world), self.page.kept_tier());
        session.tier = Tier::ALL.iter().find(|(name, _)| *name == kept).map(|(_, tier)| *tier);
        session.touch = self.page.is_touch_screen();
        // On a phone the water comes first.
        session.panel = self.page.width() >= NARROW;
        session
    }
}
