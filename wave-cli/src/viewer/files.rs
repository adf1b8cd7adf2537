//! All of the viewer's files: the scene and the shaders that it watches, and what it saves.

use super::session::{Session, Source, load_assets};
use crate::scene;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use wave_gpu::stage::Stage;
use wave_io::Scene;
use wave_scene::{AnimationEncoder, Assets, Offscreen, Renderer, SceneState};

/// How often files are polled. A change counts once two polls agree, so that a file is not read
/// while it is being written.
const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// The largest shader that is read, in bytes.
const SHADER_BYTES: u64 = 1 << 20;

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
    /// Watches nothing for a preset.
    scene: Watch,
    shaders: Watch,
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
        let is_preset = Scene::presets().any(|preset| scene.as_os_str() == preset);
        let watch = Watch::new(if is_preset { Vec::new() } else { vec![scene.to_owned()] });
        let (name, world, assets) = load(scene, time)?;
        let mut session = Session::new(name, world);
        session.save_as = unused_name(scene, "toml").display().to_string();
        if let Some(folder) = shaders.filter(|folder| !folder.is_dir()) {
            write_shaders(folder)
                .with_context(|| format!("shaders: cannot make {}", folder.display()))?;
            session.notify(format!("Wrote the built-in shaders to {}", folder.display()));
        }
        let mut shaders = Watch::new(paths);
        // Shaders that are already in the folder are loaded by the first poll.
        shaders.loaded.fill(None);
        Ok((Self { scene: watch, shaders, polled: Instant::now() }, session, assets))
    }

    pub fn open_preset(
        &mut self,
        preset: &str,
        session: &mut Session,
        renderer: &mut Renderer,
    ) -> Result<()> {
        let (name, world, assets) = load(preset.as_ref(), 0.0)?;
        renderer.set_assets(assets)?;
        session.open(name, world);
        session.save_as = unused_name(preset.as_ref(), "toml").display().to_string();
        session.report(Source::Scene, Ok(()));
        session.notify(format!("Opened {preset}"));
        self.scene = Watch::new(Vec::new());
        Ok(())
    }

    /// Makes the next poll load the shaders again, for a new renderer.
    pub fn invalidate_shaders(&mut self) {
        self.shaders.loaded.fill(None);
    }

    /// Reloads whatever has changed. A broken file is reported, and changes nothing.
    pub fn poll(&mut self, session: &mut Session, renderer: &mut Renderer) {
        if self.polled.elapsed() < POLL_INTERVAL {
            return;
        }
        self.polled = Instant::now();
        session.save_replaces = Path::new(&session.save_as).exists();
        if self.scene.changed() {
            let outcome = reload_scene(&self.scene.paths[0], session, renderer);
            session.report(Source::Scene, outcome);
        }
        if self.shaders.changed() {
            let outcome = self.reload_shaders(session, renderer);
            session.report(Source::Shaders, outcome);
        }
    }

    fn reload_shaders(&self, session: &mut Session, renderer: &mut Renderer) -> Result<()> {
        let mut texts = HashMap::new();
        let files = Stage::SHADERS.iter().zip(&self.shaders.paths).zip(&self.shaders.seen);
        for (((name, _), path), stamp) in files {
            let Some((_, bytes)) = stamp else { continue };
            ensure!(*bytes <= SHADER_BYTES, "{}: the file must be at most 1 MiB", path.display());
            let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
            texts.insert(*name, text);
        }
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
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok((name, scene::state_at(scene, time)?, assets))
}

fn reload_scene(path: &Path, session: &mut Session, renderer: &mut Renderer) -> Result<()> {
    let scene = Scene::load(path)?;
    let old = renderer.set_assets(load_assets(&scene)?)?;
    if let Err(error) = session.reload(scene) {
        renderer.set_assets(old)?;
        return Err(error);
    }
    session.notify(format!("Reloaded {}", path.display()));
    Ok(())
}

pub fn save(session: &mut Session) -> Result<()> {
    ensure!(!session.save_as.is_empty(), "the scene needs a file name");
    session.scene().save(&session.save_as)?;
    session.notify(format!("Saved {}", session.save_as));
    Ok(())
}

/// Saves the scene under a new name, before the viewer exits with an error.
pub fn save_recovery(session: &mut Session) -> Result<()> {
    session.save_as = unused_name(session.name.as_ref(), "toml").display().to_string();
    save(session)
}

/// Saves the picture without the panel.
pub fn screenshot(session: &mut Session, renderer: &mut Renderer, size: [u32; 2]) -> Result<()> {
    let mut target = Offscreen::new(renderer, size)?;
    target.draw(renderer, &session.world, &session.frame(size)?)?;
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
