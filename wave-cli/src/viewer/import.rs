//! Files that the user drops: what each is, and what it does to the scene.

use super::session::{Session, with_assets};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use wave_core::float::Weight;
use wave_core::glam::{DVec2, DVec3, dvec3};
use wave_core::look::{DetailKind, SunSource};
use wave_io::body::{BodyDesc, Shape};
use wave_io::buoy::BuoyFile;
use wave_io::map::{Fill, HeightFile};
use wave_io::mesh::{Import, MeshFile};
use wave_io::site::Bed;
use wave_io::{Scene, picture};
use wave_scene::Renderer;

/// The lengths in a model's own units up to which those are taken as metres and as centimetres, with
/// their scales. A longer one is in millimetres.
const UNITS: [(f64, f64); 2] = [(400.0, 1.0), (2000.0, 0.01)];
/// A dropped model's density, in kg/m³. It floats a quarter deep, as a boat does.
const DENSITY: f64 = 250.0;

/// For a height map that does not say: its longer side, and the heights of black and of white over
/// the sea's level, in metres.
const MAP_SIDE: f64 = 512.0;
const MAP_RANGE: [f64; 2] = [-15.0, 35.0];

const KINDS: &str = "a file must be a scene (.toml), a model (.glb, .gltf, .obj, .stl), a height map \
                     (.png, .tif, .asc, .exr, .raw, .r16, .r32), a buoy's records (.txt, .gz, \
                     .data_spec), a spectrum (.csv), a sky twice as wide as it is high, or a normal map";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Scene,
    Model,
    HeightMap,
    Buoy,
    Spectrum,
    Sky,
    NormalMap,
}

impl Kind {
    fn of_name(path: &Path) -> Option<Self> {
        Some(match extension(path).as_str() {
            "toml" => Self::Scene,
            "glb" | "gltf" | "obj" | "stl" => Self::Model,
            "png" | "tif" | "tiff" | "asc" | "exr" | "raw" | "r16" | "r32" => Self::HeightMap,
            "txt" | "gz" | "data_spec" | "swden" => Self::Buoy,
            "csv" => Self::Spectrum,
            _ => return None,
        })
    }

    /// Images and `.txt` files are told apart by what they hold.
    fn of(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "txt" if HeightFile::new(path).warnings(false).is_ok() => Some(Self::HeightMap),
            "png" | "jpg" | "jpeg" | "exr" | "hdr" if picture::resembles_panorama(path) => {
                Some(Self::Sky)
            }
            "png" | "jpg" | "jpeg" | "exr" if picture::resembles_normal_map(path) => {
                Some(Self::NormalMap)
            }
            _ => Self::of_name(path),
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The one file among those dropped together that is acted on. The rest are there for it to name.
pub struct Dropped {
    kind: Kind,
    pub path: PathBuf,
}

impl Dropped {
    /// Picks the scene, or else the model, or else the one file of any other known kind.
    pub fn among(paths: &[PathBuf]) -> Result<Self> {
        let named = |kind| {
            let paths = paths.iter().filter(|path| Kind::of_name(path) == Some(kind));
            Some(paths.map(|path| (kind, path)).collect::<Vec<_>>()).filter(|all| !all.is_empty())
        };
        let known = || paths.iter().filter_map(|path| Some((Kind::of(path)?, path))).collect();
        match named(Kind::Scene).or_else(|| named(Kind::Model)).unwrap_or_else(known)[..] {
            [(kind, path)] => Ok(Self { kind, path: path.clone() }),
            [(_, first), (_, second), ..] => {
                let (first, second) = (file_name(first), file_name(second));
                bail!(
                    "{first} and {second} must be dropped one at a time, or with a scene that names them"
                )
            }
            [] => bail!("{}: {KINDS}", file_name(paths.first().context("there is no file")?)),
        }
    }

    pub fn is_scene(&self) -> bool {
        self.kind == Kind::Scene
    }

    /// Whether it would replace something that has unsaved edits.
    pub fn discards_edits(&self, session: &Session) -> bool {
        let (scene, saved) = (&session.world.scene, session.saved());
        match self.kind {
            Kind::Scene => session.is_edited(),
            Kind::HeightMap => scene.site.bed != saved.site.bed,
            Kind::Buoy | Kind::Spectrum => {
                (&scene.sea.spectra, &scene.sea.waves) != (&saved.sea.spectra, &saved.sea.waves)
            }
            Kind::Model | Kind::Sky | Kind::NormalMap => false,
        }
    }

    /// Adds any file but a scene to the session. A failure changes nothing.
    pub fn apply(&self, session: &mut Session, renderer: &mut Renderer) -> Result<()> {
        let (path, name) = (&self.path, file_name(&self.path));
        let notice = match self.kind {
            Kind::Scene => bail!("{name} is a scene, which cannot be added to another"),
            Kind::Model => model(path, session, renderer).map(|()| format!("Floated {name}"))?,
            Kind::HeightMap => {
                let DVec2 { x, y } = height_map(path, session)?;
                format!("{name} is the bed, {x:.0} by {y:.0} m. Adjust it on the Land page")
            }
            Kind::Buoy => {
                let file = BuoyFile::load(path)?;
                let mut rows: Vec<_> = file.times().zip(1..).collect();
                rows.sort_unstable();
                let latest = rows.iter().rfind(|(_, row)| file.row(*row).is_ok());
                let (time, row) = latest.unwrap_or(&rows[0]);
                spectrum(file.row(*row)?, session)?;
                format!("The sea is that of {name} at {time}")
            }
            Kind::Spectrum => {
                spectrum(wave_io::spectrum::load(path)?, session)?;
                format!("The sea is that of {name}")
            }
            Kind::Sky => {
                images(session, renderer, |scene| {
                    (scene.images.panorama, scene.images.cube) = (Some(path.clone()), None);
                    scene.sky.sun = SunSource::default();
                })?;
                format!("{name} is the sky")
            }
            Kind::NormalMap => {
                images(session, renderer, |scene| {
                    scene.images.normals[0] = Some(path.clone());
                    scene.look.detail.kind = DetailKind::Maps;
                })?;
                format!("{name} is the first layer of ripples")
            }
        };
        session.notify(notice);
        Ok(())
    }
}

fn model(path: &Path, session: &mut Session, renderer: &mut Renderer) -> Result<()> {
    // The smallest unit keeps the file's coordinates within a mesh's limits.
    const MILLIMETRE: f64 = 0.001;
    let mesh = MeshFile::load(path, Import::default().scale(MILLIMETRE))?.mesh::<&str>(&[])?;
    let corner = |pick: fn(DVec3, DVec3) -> DVec3| mesh.vertices().iter().copied().reduce(pick);
    let extent = corner(DVec3::max).zip(corner(DVec3::min)).map(|(most, least)| most - least);
    let length = extent.unwrap_or_default().max_element() / MILLIMETRE;
    let scale = UNITS.iter().find(|(longest, _)| length <= *longest).map(|(_, scale)| *scale);
    let import = Import::default().scale(scale.unwrap_or(MILLIMETRE));

    let mut body = BodyDesc::new(Shape::Mesh(path.into(), import));
    body.weight = Some(Weight::Density(DENSITY));
    let mut scene = session.world.scene.clone();
    scene.bodies.push(body.clone());
    with_assets(renderer, &scene, || session.launch(body).with_context(|| file_name(path)))?;
    (session.panel, session.reveal_selected) = (true, true);
    Ok(())
}

/// Makes it the bed, centred on the origin, and gives its extent.
fn height_map(path: &Path, session: &mut Session) -> Result<DVec2> {
    let level = session.world.scene.sea.level;
    let mut in_metres = HeightFile::new(path);
    in_metres.fill = Some(Fill::Nearest);
    let in_greys = in_metres.clone().range(MAP_RANGE.map(|height| level + height));
    let load = |file: &HeightFile| file.load(DVec2::ZERO, DVec2::splat(MAP_SIDE));
    let is_grey = |height: &f32| (0.0..=1.0).contains(height);
    let holds_greys = in_greys.warnings(false).is_ok()
        && (in_metres.warnings(false).is_err() || load(&in_metres)?.heights().iter().all(is_grey));
    let file = if holds_greys { in_greys } else { in_metres };
    let map = load(&file)?;
    let cells = DVec2::from(map.size().map(|side| (side - 1) as f64));
    let extent = file.extent().unwrap_or(MAP_SIDE * cells / cells.max_element());
    ensure!(extent.min_element() >= 1.0, "{}: a bed must be at least 1 m wide", file_name(path));
    session.log.extend(file.warnings(true)?.iter().map(|warning| format!("warning: {warning}")));

    let mut bed = Bed::default();
    (bed.file, bed.area, bed.drawn) = (Some(file), Some([-extent / 2.0, extent]), true);
    session.set_bed(bed);
    let lowest = map.heights().iter().copied().fold(f32::MAX, f32::min);
    session.rig.look_at(dvec3(0.0, level.max(lowest.into()), 0.0), 0.8 * extent.max_element());
    Ok(extent)
}

/// Makes it the whole sea. It runs the way that the old one did.
fn spectrum(mut spectrum: wave_core::Spectrum, session: &mut Session) -> Result<()> {
    let mut sea = session.world.scene.sea.clone();
    spectrum.direction = sea.spectra.first().map_or(spectrum.direction, |old| old.direction);
    (sea.spectra, sea.waves) = (vec![spectrum], Vec::new());
    session.set_sea(sea)
}

fn images(session: &mut Session, renderer: &mut Renderer, edit: impl Fn(&mut Scene)) -> Result<()> {
    let mut scene = session.world.scene.clone();
    edit(&mut scene);
    with_assets(renderer, &scene, || Ok(()))?;
    session.world.scene = scene;
    Ok(())
}
