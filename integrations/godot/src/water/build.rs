//! From a scene, resources and child nodes to a sea and its look.

use crate::draw::Images;
use crate::site::{self, TrochoidBed};
use crate::{Result, convert};
use godot::classes::{Engine, FileAccess, ProjectSettings, file_access::ModeFlags};
use godot::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;
use wave_core::look::Look;
use wave_core::site::HeightMap;
use wave_core::{Sea, SeaDesc};
use wave_io::{Scene, Value, limits::SCENE_BYTES};

/// All that the water is built from. It is quick to gather and to compare.
#[derive(Clone, Default, PartialEq)]
pub struct Source {
    pub preset: GString,
    /// Its path, and when it was written.
    pub file: (GString, u64),
    /// The tables `sea` and `look`, to lay over the scene's.
    pub tables: VarDictionary,
    pub inland: Vec<(StringName, VarDictionary)>,
    pub beds: Vec<(Gd<TrochoidBed>, VarArray)>,
}

impl Source {
    fn scene(&self) -> Result<(Scene, Vec<String>)> {
        let (text, folder) = match self.preset.to_string().as_str() {
            _ if !self.file.0.is_empty() => self.read_file()?,
            "none" => ("format = 2".into(), PathBuf::new()),
            name if Scene::presets().any(|preset| preset == name) => {
                (Scene::open(name)?.to_toml(), PathBuf::new())
            }
            name => {
                return Err(format!("preset must be none or a preset's name, got {name:?}").into());
            }
        };
        // It is read alone first, so that a fault in it has its line.
        let in_file = |error: wave_io::Error| format!("{}: {error}", self.file.0);
        Scene::parse(&text, &folder).map_err(in_file)?;
        let mut values = Value::parse(&text)?;
        values.merge(convert::table(&self.tables)?);
        let mut scene = Scene::from_values(&values, folder)?;
        for (name, part) in &self.inland {
            site::add_inland(&mut scene, part).map_err(|error| format!("{name}: {error}"))?;
        }
        let mut warnings = Vec::from_iter(scene.warnings().iter().map(ToString::to_string));
        if self.beds.len() > 1 {
            warnings.push("Only the first TrochoidBed is used.".into());
        }
        Ok((scene, warnings))
    }

    /// Its text, and the folder that its paths start from.
    fn read_file(&self) -> Result<(String, PathBuf)> {
        let path = &self.file.0;
        let file =
            FileAccess::open(path, ModeFlags::READ).ok_or(format!("{path}: cannot be read"))?;
        if file.get_length() > SCENE_BYTES {
            return Err(format!("{path}: must be at most {SCENE_BYTES} bytes").into());
        }
        let folder = ProjectSettings::singleton().globalize_path(&file.get_path().get_base_dir());
        Ok((file.get_as_text().to_string(), folder.to_string().into()))
    }
}

pub struct Built {
    pub sea: Arc<Sea>,
    pub look: Look,
    pub images: Arc<Images>,
    /// What it was last built from, whether or not that worked, and what was wrong with it.
    source: Option<Source>,
    pub faults: Vec<String>,
    /// What was last built, and its bed.
    pub scene: Scene,
    beds: Vec<(Gd<TrochoidBed>, VarArray)>,
}

impl Default for Built {
    fn default() -> Self {
        let sea = Sea::new(&SeaDesc::default()).expect("flat water is in range").into();
        let (look, images, source, faults, scene, beds) = Default::default();
        Self { sea, look, images, source, faults, scene, beds }
    }
}

/// What a change of the source has done.
#[derive(PartialEq)]
pub enum Change {
    Nothing,
    Look,
    Sea,
    /// The water is as it was.
    Refused,
}

impl Built {
    pub fn beds(&self) -> Option<&[(Gd<TrochoidBed>, VarArray)]> {
        self.source.as_ref().map(|source| &source.beds[..])
    }

    /// Whether the bed is the scene's, and the scene would draw it.
    pub fn has_own_bed(&self) -> bool {
        self.beds.is_empty() && self.scene.site.bed.as_ref().is_some_and(|bed| bed.drawn)
    }

    pub fn update(&mut self, source: Source, is_forced: bool) -> Change {
        if !is_forced && self.source.as_ref() == Some(&source) {
            return Change::Nothing;
        }
        let outcome = self.build(&source, is_forced || self.source.is_none());
        self.source = Some(source);
        outcome.unwrap_or_else(|error| {
            self.faults = vec![error.to_string()];
            Change::Refused
        })
    }

    fn build(&mut self, source: &Source, is_forced: bool) -> Result<Change> {
        let (scene, warnings) = source.scene()?;
        let is_same_images = !is_forced && scene.images == self.scene.images;
        let images =
            if is_same_images { self.images.clone() } else { Images::read(&scene.images)?.into() };
        let old = &self.scene;
        let is_same_site = !is_forced
            && (&scene.site, &scene.props, &source.beds) == (&old.site, &old.props, &self.beds);
        let is_same_sea = is_same_site
            && (&scene.sea, &scene.weather, &scene.events) == (&old.sea, &old.weather, &old.events);
        if !is_same_sea {
            // The editor keeps the baked site while a slider moves. A game bakes it, so that peers agree.
            let kept = (is_same_site && Engine::singleton().is_editor_hint())
                .then(|| self.on_same_site(&scene));
            self.sea = kept.flatten().map_or_else(|| bake(&scene, source), Ok)?.into();
        }
        (self.look, self.images, self.faults) = (scene.look.clone(), images, warnings);
        (self.scene, self.beds) = (scene, source.beds.clone());
        Ok(if is_same_sea { Change::Look } else { Change::Sea })
    }

    fn on_same_site(&self, scene: &Scene) -> Option<Sea> {
        let mut open = scene.clone();
        open.site = Default::default();
        open.build_sea(&mut |_| ()).ok()?.with_site_of(&self.sea).ok()
    }
}

fn bake(scene: &Scene, source: &Source) -> Result<Sea> {
    let Some((node, _)) = source.beds.first() else {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        return Ok(scene.build_sea_on_threads(threads, &mut |_| ())?);
    };
    let bed: HeightMap =
        node.bind().build().map_err(|error| format!("{}: {error}", node.get_name()))?;
    let mut scene = scene.clone();
    scene.site.bed = Some(Default::default());
    Ok(scene.build_sea_on(Some(bed), &mut |_| ())?)
}
