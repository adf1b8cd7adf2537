//! All of the viewer's files: the scene and the shaders that it watches, and what it saves.

use super::session::{BOAT, CRATE, Session, Source};
use crate::reel;
use crate::studio::{Assets, Film, Shot, Studio, World, guarded};
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use wave_gpu::stage::Stage;
use wave_io::Scene;

/// How often files are looked at. A change counts once two looks agree, so that a file which is
/// still being written is left alone.
const LOOK_EVERY: Duration = Duration::from_millis(150);

/// The largest shader that is read, in bytes.
const SHADER_BYTES: u64 = 1 << 20;

type Stamps = Vec<Option<(SystemTime, u64)>>;

/// Notices when any of some files changes, appears or goes.
struct Watch {
    paths: Vec<PathBuf>,
    seen: Stamps,
    taken: Stamps,
}

impl Watch {
    fn new(paths: Vec<PathBuf>) -> Self {
        let seen = Self::stamps(&paths);
        Self { paths, taken: seen.clone(), seen }
    }

    fn stamps(paths: &[PathBuf]) -> Stamps {
        let stamp = |path| fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len())));
        paths.iter().map(|path| stamp(path).ok()).collect()
    }

    fn changed(&mut self) -> bool {
        let before = std::mem::replace(&mut self.seen, Self::stamps(&self.paths));
        let changed = self.seen == before && self.seen != self.taken;
        if changed {
            self.taken = before;
        }
        changed
    }
}

pub struct Disk {
    /// Watches nothing for a preset.
    scene: Watch,
    shaders: Watch,
    looked: Instant,
}

impl Disk {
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
        session.save_as = unused(scene, "toml").display().to_string();
        if let Some(folder) = shaders.filter(|folder| !folder.is_dir()) {
            write_shaders(folder)
                .with_context(|| format!("shaders: cannot make {}", folder.display()))?;
            session.tell(format!("Wrote the built-in shaders to {}", folder.display()));
        }
        let mut shaders = Watch::new(paths);
        // Whatever is there already counts as a change.
        shaders.taken.fill(None);
        Ok((Self { scene: watch, shaders, looked: Instant::now() }, session, assets))
    }

    pub fn open_preset(
        &mut self,
        preset: &str,
        session: &mut Session,
        studio: &mut Studio,
    ) -> Result<()> {
        let (name, world, assets) = load(preset.as_ref(), 0.0)?;
        studio.dress(assets)?;
        session.open(name, world);
        session.save_as = unused(preset.as_ref(), "toml").display().to_string();
        session.report(Source::Scene, Ok(()));
        session.tell(format!("Opened {preset}"));
        self.scene = Watch::new(Vec::new());
        Ok(())
    }

    /// Has the next look load the shaders again, for a new studio.
    pub fn forget_shaders(&mut self) {
        self.shaders.taken.fill(None);
    }

    /// Takes in whatever has changed. What is broken is reported and changes nothing.
    pub fn poll(&mut self, session: &mut Session, studio: &mut Studio) {
        if self.looked.elapsed() < LOOK_EVERY {
            return;
        }
        self.looked = Instant::now();
        session.save_replaces = Path::new(&session.save_as).exists();
        if self.scene.changed() {
            let outcome = reload_scene(&self.scene.paths[0], session, studio);
            session.report(Source::Scene, outcome);
        }
        if self.shaders.changed() {
            let outcome = self.reload_shaders(session, studio);
            session.report(Source::Shaders, outcome);
        }
    }

    fn reload_shaders(&self, session: &mut Session, studio: &mut Studio) -> Result<()> {
        let mut texts = HashMap::new();
        let files = Stage::SHADERS.iter().zip(&self.shaders.paths).zip(&self.shaders.seen);
        for (((name, _), path), stamp) in files {
            let Some((_, bytes)) = stamp else { continue };
            ensure!(*bytes <= SHADER_BYTES, "{}: the file must be at most 1 MiB", path.display());
            let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
            texts.insert(*name, text);
        }
        let trial = Shot { size: [16; 2], ..session.shot([1; 2])? };
        *studio = guarded(&studio.device, || {
            let mut fresh = studio.with_shaders(&|name| texts.get(name).cloned())?;
            Film::new(&fresh, trial.size)?.expose(&mut fresh, &session.world, &trial)?;
            fresh.start_timing()?;
            Ok(fresh)
        })
        .context("shaders")?;
        session.tell(format!("Loaded {} of {} shaders", texts.len(), Stage::SHADERS.len()));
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

fn load(path: &Path, time: f64) -> Result<(String, World, Assets)> {
    let scene = Scene::open(path)?;
    let assets = Assets::load(&scene, &[BOAT, CRATE])?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok((name, World::new(scene, time)?, assets))
}

fn reload_scene(path: &Path, session: &mut Session, studio: &mut Studio) -> Result<()> {
    let scene = Scene::load(path)?;
    let old = studio.dress(Assets::load(&scene, &[BOAT, CRATE])?)?;
    if let Err(error) = session.reload(scene) {
        studio.dress(old)?;
        return Err(error);
    }
    session.tell(format!("Reloaded {}", path.display()));
    Ok(())
}

pub fn save(session: &mut Session) -> Result<()> {
    ensure!(!session.save_as.is_empty(), "the scene needs a file name");
    session.scene().save(&session.save_as)?;
    session.tell(format!("Saved {}", session.save_as));
    Ok(())
}

/// Saves the scene under a new name, for a viewer that cannot go on.
pub fn rescue(session: &mut Session) -> Result<()> {
    session.save_as = unused(session.name.as_ref(), "toml").display().to_string();
    save(session)
}

/// Saves the picture without the panel.
pub fn screenshot(session: &mut Session, studio: &mut Studio, size: [u32; 2]) -> Result<()> {
    let (film, shot) = (Film::new(studio, size)?, session.shot(size)?);
    film.expose(studio, &session.world, &shot)?;
    let path = unused(session.name.as_ref(), "png");
    reel::save(&film.develop(studio, &shot)?, image::ImageFormat::Png, &path)?;
    session.tell(format!("Saved {}", path.display()));
    Ok(())
}

/// The first of `NAME-1.EXTENSION`, `NAME-2.EXTENSION` and so on beside `like` that no file has.
fn unused(like: &Path, extension: &str) -> PathBuf {
    let stem = like.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1_u64..).map(|n| like.with_file_name(format!("{stem}-{n}.{extension}")));
    names.find(|path| !path.exists()).unwrap_or_default()
}
