//! All of the viewer's files: the scene and the shaders that it watches, and what it saves.

use super::import::file_name;
use super::rewrite;
use super::session::{Request, Session, Source, load_assets, with_assets, with_toml_extension};
use crate::{scene, shaders};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use wave_gpu::stage::Stage;
use wave_io::Scene;
use wave_io::limits::SCENE_BYTES;
use wave_scene::{AnimationEncoder, Assets, Offscreen, Renderer, SceneState};

/// How often files are polled. A change counts once two polls agree, so that a file is not read
/// while it is being written.
const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// Each file's modification time and length, if it exists.
type Stamps = Vec<Option<(SystemTime, u64)>>;

/// Notices when any of some files changes, appears or goes.
struct Watch {
    paths: Vec<PathBuf>,
    /// At the last poll.
    seen: Stamps,
    /// When the files were last loaded.
    loaded: Stamps,
}

impl Watch {
    fn new(paths: Vec<PathBuf>) -> Self {
        let seen = Self::stamps(&paths);
        Self { paths, loaded: seen.clone(), seen }
    }

    /// Watches nothing for a preset.
    fn scene(scene: &Path) -> Self {
        let is_preset = Scene::presets().any(|preset| scene.as_os_str() == preset);
        Self::new(if is_preset { Vec::new() } else { vec![scene.to_owned()] })
    }

    fn stamps(paths: &[PathBuf]) -> Stamps {
        let stamp = |path| fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len())));
        paths.iter().map(|path| stamp(path).ok()).collect()
    }

    fn changed(&mut self) -> bool {
        let before = std::mem::replace(&mut self.seen, Self::stamps(&self.paths));
        let changed = self.seen == before && self.seen != self.loaded;
        if changed {
            self.loaded = before;
        }
        changed
    }
}

pub struct Files {
    scene: Watch,
    shaders: Watch,
    shader_folder: Option<PathBuf>,
    polled: Instant,
}

impl Files {
    /// Opens a scene file or a preset at a time in seconds, and starts to watch it and the folder.
    pub fn open(
        scene: &Path,
        time: f64,
        shaders: Option<&Path>,
    ) -> Result<(Self, Session, Assets)> {
        let files =
            |folder: &Path| Stage::SHADERS.iter().map(|(name, _)| folder.join(name)).collect();
        let paths: Vec<PathBuf> = shaders.map(files).unwrap_or_default();
        let watch = Watch::scene(scene);
        let (name, world, assets) = load(scene, time)?;
        let mut session = Session::new(name, world);
        session.save_as = unused_name(scene, "toml").display().to_string();
        if let Some(folder) = shaders.filter(|folder| !folder.is_dir()) {
            write_shaders(folder)
                .with_context(|| format!("shaders: cannot make {}", folder.display()))?;
            session.notify(format!("Wrote the built-in shaders to {}", folder.display()));
        }
        let (shader_folder, mut shaders) = (shaders.map(Path::to_owned), Watch::new(paths));
        // Shaders that are already in the folder are loaded by the first poll.
        shaders.loaded.fill(None);
        Ok((Self { scene: watch, shaders, shader_folder, polled: Instant::now() }, session, assets))
    }

    /// Switches to another scene file or preset. A failure changes nothing.
    pub fn switch(
        &mut self,
        scene: &Path,
        session: &mut Session,
        renderer: &mut Renderer,
    ) -> Result<()> {
        let watch = Watch::scene(scene);
        let (name, world, assets) = load(scene, 0.0)?;
        renderer.set_assets(assets)?;
        session.open(name, world);
        session.save_as = unused_name(scene, "toml").display().to_string();
        session.notify(format!("Opened {}", session.name));
        self.scene = watch;
        Ok(())
    }

    /// What the scene's file holds now.
    pub fn read_scene(&self) -> Result<Scene> {
        Ok(Scene::load(self.scene.paths.first().context("a preset has no file")?)?)
    }

    /// Applies the scene's file. A broken one changes nothing.
    pub fn reload(&self, session: &mut Session, renderer: &mut Renderer) -> Result<()> {
        let scene = self.read_scene()?;
        with_assets(renderer, &session.after_reload(&scene), || session.reload(scene))?;
        session.notify(format!("Reloaded {}", self.scene.paths[0].display()));
        Ok(())
    }

    /// Saves the scene. One that is already in the file keeps its comments and order.
    pub fn save(&mut self, session: &mut Session) -> Result<()> {
        ensure!(!session.save_as.trim().is_empty(), "the scene needs a file name");
        let (path, scene) = (save_path(session), session.scene()?);
        let fits = |file: fs::Metadata| file.is_file() && file.len() <= SCENE_BYTES;
        let old = path.metadata().is_ok_and(fits).then(|| fs::read_to_string(&path).ok()).flatten();
        let text =
            rewrite::over(old.unwrap_or_default().trim_start_matches('\u{feff}'), &scene, &path);
        let before = Watch::stamps(&self.scene.paths);
        wave_io::write_atomic(&path, text.with_context(|| path.display().to_string())?)?;
        if Watch::stamps(&self.scene.paths) != before {
            // Reloading what was just saved would start the bodies again.
            self.scene = Watch::new(self.scene.paths.clone());
            session.mark_written(scene);
            session.report(Source::Scene, Ok(()));
        }
        session.mark_saved();
        session.notify(format!("Saved {}", path.display()));
        Ok(())
    }

    /// Saves the scene under a new name, where the user's own file must not be replaced.
    pub fn save_copy(&mut self, session: &mut Session) -> Result<()> {
        let like = self.scene.paths.first().map_or(session.name.as_ref(), PathBuf::as_path);
        session.save_as = unused_name(like, "toml").display().to_string();
        self.save(session)
    }

    /// Makes the next poll load the shaders again, for a new renderer.
    pub fn invalidate_shaders(&mut self) {
        self.shaders.loaded.fill(None);
    }

    /// Reloads the shaders or asks for the scene to be reloaded, if they have changed.
    pub fn poll(&mut self, session: &mut Session, renderer: &mut Renderer) {
        if self.polled.elapsed() < POLL_INTERVAL {
            return;
        }
        self.polled = Instant::now();
        session.save_replaces = save_path(session).exists();
        if session.question.is_none() && self.scene.changed() {
            session.requests.push(Request::Reload);
        }
        if self.shaders.changed() {
            let outcome = self.reload_shaders(session, renderer);
            session.report(Source::Shaders, outcome);
        }
    }

    fn reload_shaders(&self, session: &mut Session, renderer: &mut Renderer) -> Result<()> {
        let texts =
            self.shader_folder.as_deref().map(shaders::read).transpose()?.unwrap_or_default();
        let trial = session.frame([16; 2])?;
        let fresh =
            renderer.with_shaders(&|name| texts.get(name).cloned()).and_then(|mut fresh| {
                // The water's shaders are compiled by the first frame.
                Offscreen::new(&fresh, trial.size)?.draw(&mut fresh, &session.world, &trial)?;
                fresh.start_timing()?;
                Ok(fresh)
            });
        *renderer = fresh.context("shaders")?;
        session.notify(format!("Loaded {} of {} shaders", texts.len(), Stage::SHADERS.len()));
        Ok(())
    }
}

fn write_shaders(folder: &Path) -> Result<()> {
    fs::create_dir(folder)?;
    Stage::SHADERS.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        Ok(wave_io::write_atomic(path, text)?)
    })
}

fn load(path: &Path, time: f64) -> Result<(String, SceneState, Assets)> {
    let scene = Scene::open(path)?;
    let assets = load_assets(&scene)?;
    Ok((file_name(path), scene::state_at(scene, time)?, assets))
}

/// The name that the user gave, with `.toml` added unless a file has it as it is.
fn save_path(session: &Session) -> PathBuf {
    let given = Path::new(&session.save_as);
    if given.is_file() { given.into() } else { with_toml_extension(&session.save_as).into() }
}

/// Saves the picture without the panel.
pub fn screenshot(session: &mut Session, renderer: &mut Renderer, size: [u32; 2]) -> Result<()> {
    let mut target = Offscreen::new(renderer, size)?;
    target.draw(renderer, &session.world, &session.photograph(size)?)?;
    let path = unused_name(session.name.as_ref(), "png");
    AnimationEncoder::new(&path, size, None, 1.0)?.write(|_| target.read_back())?;
    session.notify(format!("Saved {}", path.display()));
    Ok(())
}

/// The first of `NAME-1.EXTENSION`, `NAME-2.EXTENSION` and so on beside `like` that no file has.
fn unused_name(like: &Path, extension: &str) -> PathBuf {
    let stem = like.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1_u64..).map(|n| like.with_file_name(format!("{stem}-{n}.{extension}")));
    names.find(|path| !path.exists()).unwrap_or_default()
}
