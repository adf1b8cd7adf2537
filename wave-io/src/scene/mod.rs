//! Scene files: one TOML format for every front end.
//!
//! Each top-level table has a module with a `read` that takes the root [`Table`] and a `write` that
//! takes the [`Writer`]. A new one adds its name to [`KEYS`], a field to [`Scene`], and a call to
//! each of `parse` and `write`.

mod body;
mod camera;
mod declared;
mod format;
mod from_value;
mod lights;
mod look;
mod measured;
mod origin;
mod presets;
mod scenery;
mod sea;
mod settings;
mod site;
mod sky;
mod spectrum;
mod table;
mod value;
mod weather;
mod world;
mod writer;

pub use camera::Camera;
pub use lights::Lamp;
pub use value::Value;

use crate::limits::SCENE_BYTES;
use crate::picture::Images;
use crate::site::SiteSource;
use crate::{Error, Prop, Scatter, input, write_atomic};
use declared::keys;
use format::Format;
use origin::Origin;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use table::{Document, Table};
use wave_core::look::{Look, Sky, Terrain, Tier};
use wave_core::{Change, SeaDesc, limits};
use writer::Writer;

const KEYS: &[&str] = &[
    "format",
    "start",
    "sea",
    "weather",
    "site",
    "bed",
    "lake",
    "river",
    "body",
    "camera",
    "look",
    "sky",
    "ground",
    "terrain",
    "prop",
    "scatter",
    "light",
    "line",
    "splash",
    "great_wave",
    "calm",
];

/// All that a scene file describes. The default is flat water.
///
/// A scene that was read has been checked, but for what only its maps and models can show.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The water. Files of measured spectra have been read into it.
    pub sea: SeaDesc,
    /// How it changes. Each target takes the level, depth, density and `repeat` of `sea`.
    pub weather: Vec<Change>,
    /// Its bed, shores, lakes and rivers. Their maps are read only when the sea is built.
    pub site: SiteSource,
    /// What floats. Their model files are read only when they are floated or drawn.
    pub bodies: Vec<crate::body::BodyDesc>,
    /// The lines that hold them. A body's id is its place in `bodies`. **Experimental.**
    pub lines: Vec<wave_core::world::Line>,
    /// Great waves, calm zones and splashes. A wake among them is not saved. **Experimental.**
    pub events: Vec<wave_core::disturbance::Event>,
    /// When bodies and foam start for a picture, in seconds. `None` is 20 s before the first frame.
    pub start: Option<f64>,
    /// Where pictures are taken from.
    pub camera: Camera,
    /// How the water is drawn. A gloss ramp's image has been read into it.
    pub look: Look,
    /// How much of the GPU the water takes.
    pub tier: Tier,
    /// The sun and the weather.
    pub sky: Sky,
    /// Point and spot lights. **Experimental.**
    pub lights: Vec<Lamp>,
    /// Mean height of an endless sandy bed, in metres. It is only drawn.
    pub ground: Option<f64>,
    /// How the bed is painted.
    pub terrain: Terrain,
    /// Models that stand still.
    pub props: Vec<Prop>,
    /// Models that are strewn over the bed.
    pub scatters: Vec<Scatter>,
    /// The images that the look and the sky use.
    pub images: Images,
    origin: Origin,
}

impl Scene {
    /// The preset of this name, or else the file at this path. `./ocean` is always a file.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name.as_ref();
        if let Some(text) = path.to_str().and_then(presets::text) {
            return Self::parse(text, "");
        }
        let bare_word = path.extension().is_none() && path.parent() == Some(Path::new(""));
        Self::load(path).map_err(|error| match error.io_kind() {
            Some(ErrorKind::NotFound) if bare_word && error.line().is_none() => {
                let presets = Self::presets().collect::<Vec<_>>().join(", ");
                let reason = format!("no such file, and the presets are {presets}");
                Error::io("read", &std::io::Error::new(ErrorKind::NotFound, reason)).in_file(path)
            }
            _ => error,
        })
    }

    /// The names of the built-in scenes, for [`open`](Self::open).
    pub fn presets() -> impl Iterator<Item = &'static str> {
        presets::names()
    }

    /// Reads a scene file and the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut scene =
            input::parse_file(path, SCENE_BYTES, |text| Self::parse(text, folder_of(path)))?;
        scene.origin.path = Some(path.to_owned());
        Ok(scene)
    }

    /// Reads a scene's text. The paths in it are relative to `folder`.
    pub fn parse(text: &str, folder: impl AsRef<Path>) -> Result<Self, Error> {
        input::check_size(text.len() as u64, SCENE_BYTES)?;
        let values = &Value::parse(text)?;
        Self::read(Document::new(values, Some(text), folder.as_ref()))
    }

    /// Reads a scene from a table of values, with the checks of [`parse`](Self::parse).
    ///
    /// **Experimental.** Its errors have no line.
    pub fn from_values(values: &Value, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(Document::new(values, None, folder.as_ref()))
    }

    fn read(document: Document<'_>) -> Result<Self, Error> {
        let root = document.root()?;
        // A newer format may have keys that are unknown here, so its number is reported first.
        let format = Format::read(&root)?;
        root.allow(KEYS)?;
        let missing = || root.refuse("format", "is missing: start the file with format = 2");
        let format = format.ok_or_else(missing)?;
        let (sea, context) = sea::read(&root, format)?;
        let mut scene = Self {
            start: root.get_in("start", limits::TIME, "s")?,
            bodies: body::read(&root, format)?,
            camera: camera::read(&root, sea.level)?,
            weather: weather::read(&root, &sea, context)?,
            sea,
            ..Self::default()
        };
        world::read(&root, &mut scene, context)?;
        sky::read(&root, &mut scene)?;
        lights::read(&root, &mut scene)?;
        look::read(&root, &mut scene)?;
        scenery::read(&root, &mut scene)?;
        scene.site = site::read(&root, &scene.props, context)?;
        scene.origin = Origin::of(document);
        Ok(scene)
    }

    /// The scene as text that reads back to an equal scene. Measured spectra are written into it,
    /// so it needs no buoy file. It is format 1 if the sea and every hull follow physics 1.
    pub fn to_toml(&self) -> String {
        self.write(None).finish()
    }

    /// As [`to_toml`](Self::to_toml), for a file at `path`: the files in its folder are named
    /// relative to it.
    ///
    /// **Experimental.**
    pub fn to_toml_at(&self, path: impl AsRef<Path>) -> String {
        let folder = std::path::absolute(path).ok().map(|path| folder_of(&path).to_owned());
        self.write(folder).finish()
    }

    /// The models, maps and images that the scene's text names, and which must go with it.
    ///
    /// **Experimental.**
    pub fn files(&self) -> Vec<PathBuf> {
        self.write(None).files
    }

    fn write(&self, folder: Option<PathBuf>) -> Writer {
        let mut out = Writer::new(folder);
        let format = Format::of(self);
        out.set_u64("format", format as u64);
        out.set_some("start", self.start);
        sea::write(&mut out, &self.sea, format);
        site::write(&mut out, &self.site);
        weather::write(&mut out, &self.sea, &self.weather);
        body::write(&mut out, &self.bodies, format);
        world::write(&mut out, self);
        camera::write(&mut out, &self.camera);
        scenery::write(&mut out, self);
        sky::write(&mut out, self);
        lights::write(&mut out, self);
        look::write(&mut out, self);
        out
    }

    /// Writes the scene to a file, whole or not at all. A scene that would not load is refused.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let text = self.to_toml_at(path);
        Self::parse(&text, folder_of(path))
            .map_err(|e| Error::new(format_args!("not saved: {}", e.message())).in_file(path))?;
        write_atomic(path, text)
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
