//! Draws frames with the command's studio, into an array or a file.

use crate::error::{Error, Result, choose};
use crate::files::parse;
use crate::gpu::Device;
use crate::hull::Hull;
use crate::motion::{StateRow, read_state};
use crate::sea::Sea;
use numpy::{PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use wave_cli::reel::Reel;
use wave_cli::studio::{Assets, Film, Shot, Show, Studio, World};
use wave_io::Scene;
use wave_io::body::{BodyDesc, Shape};
use wgpu::TextureFormat;

/// All that `_picture.py` has worked out. Each list of frames has an entry for each time.
#[derive(FromPyObject)]
pub struct Take<'py> {
    sea: Py<Sea>,
    scene: String,
    /// Text whose keys replace the scene's.
    settings: String,
    size: [u32; 2],
    show: String,
    /// In rising order.
    times: Vec<f64>,
    eyes: Option<Vec<[f64; 3]>>,
    targets: Option<Vec<[f64; 3]>>,
    /// Bodies in place of the scene's, with a state for each in each frame, and by how many
    /// seconds the frame is later than those states.
    hulls: Option<Vec<Py<Hull>>>,
    states: PyReadonlyArrayDyn<'py, f64>,
    later: Vec<f64>,
    /// It is told the share of the frames that is done.
    report: Py<PyAny>,
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        match error.downcast::<PyErr>() {
            Ok(raised) => raised.into(),
            Err(error) if wave_cli::gpu::is_lost(&error) => Self::gpu(error),
            Err(error) => match error.downcast_ref::<wave_io::Error>() {
                Some(cause) => Self::file(cause, format_args!("{error:#}")),
                None => Self::value(format_args!("{error:#}")),
            },
        }
    }
}

fn merge(into: &mut toml::Table, from: toml::Table) {
    for (key, value) in from {
        match (into.get_mut(&key), value) {
            (Some(toml::Value::Table(into)), toml::Value::Table(from)) => merge(into, from),
            (_, value) => drop(into.insert(key, value)),
        }
    }
}

/// A body to draw. The studio reads models from files, so one that has none gets one in `folder`.
fn drawn(hull: &Hull, folder: &Path) -> Result<BodyDesc> {
    let mut desc = hull.desc.clone();
    if let (Shape::Mesh(path, _), None) = (&desc.shape, &desc.hull.shape)
        && let Some(mesh) = desc.hull.mesh.take().filter(|_| !path.is_file())
    {
        let path = folder.join(format!("{:p}.obj", hull));
        if !path.exists() {
            let mut text = String::new();
            mesh.vertices().iter().for_each(|v| _ = writeln!(text, "v {} {} {}", v.x, v.y, v.z));
            for [a, b, c] in mesh.triangles().iter().map(|corners| corners.map(|index| index + 1)) {
                _ = writeln!(text, "f {a} {b} {c}");
            }
            wave_io::write_atomic(&path, text)?;
        }
        (desc.shape, desc.hull.exclude) = (Shape::Mesh(path, Default::default()), Vec::new());
    }
    Ok(desc)
}

type Frames<'a> = &'a mut dyn FnMut(u32) -> anyhow::Result<image::DynamicImage>;

impl Take<'_> {
    fn scene(&self, folder: &Path) -> Result<Scene> {
        let read = |text: &str| text.parse::<toml::Table>().map_err(|e| Error::value(e.message()));
        let mut table = read(&self.scene)?;
        merge(&mut table, read(&self.settings)?);
        let mut scene = parse(&table.to_string())?;
        if let Some(hulls) = &self.hulls {
            scene.bodies = hulls.iter().map(|h| drawn(h.get(), folder)).collect::<Result<_>>()?;
            // They are posed, so the world's own stepper need never start.
            scene.start = self.times.last().copied();
        }
        Ok(scene)
    }

    /// Lets `keep` ask for each frame in turn, without the GIL.
    fn shoot(
        &self,
        on: &Device,
        is_float: bool,
        keep: impl FnOnce(Frames<'_>) -> anyhow::Result<()> + Send,
    ) -> Result {
        let Self { sea, size, times, eyes, targets, hulls, later, report, .. } = self;
        let folder = tempfile::tempdir().map_err(PyErr::from)?;
        let scene = self.scene(folder.path())?;
        let mut shot = Shot::new(scene.camera, *size);
        (shot.show, shot.linear) = (choose("show", &self.show, &Show::all())?, is_float);
        let states: &[StateRow] = self.states.as_slice()?.as_chunks().0;
        let bodies = hulls.as_deref().unwrap_or_default();
        Film::check_size(&on.device.limits(), *size)?;
        let Some((&first, &last)) = times.first().zip(times.last()) else { return Ok(()) };

        self.states.py().detach(|| {
            sea.get().0.at(last)?;
            let assets = Assets::load(&scene, &[])?;
            let mut world = World::with_sea(scene, (*sea.get().0).clone(), first)?;
            // A studio remembers foam and wakes, so each take has a new one.
            let format =
                if is_float { TextureFormat::Rgba32Float } else { TextureFormat::Rgba8Unorm };
            let (device, queue) = on.drawing_to(format)?;
            let mut studio = Studio::new(device, queue, format).map_err(Error::gpu)?;
            studio.dress(assets)?;
            let film = Film::new(&studio, *size)?;
            let failed = |error| PyErr::from(Error::gpu(error));
            Ok(keep(&mut |index| {
                let index = index as usize;
                let own = |all: &Option<Vec<[f64; 3]>>| Some(all.as_ref()?[index].into());
                shot.camera.eye = own(eyes).unwrap_or(shot.camera.eye);
                shot.camera.target = own(targets).unwrap_or(shot.camera.target);
                shot.view()?;
                world.advance_to(times[index])?;
                let posed =
                    bodies.iter().zip(&states[index * bodies.len()..]).map(|(hull, row)| {
                        read_state(row).coasted(hull.get().body.mass.centre, later[index])
                    });
                world.posed = hulls.is_some().then(|| posed.collect());
                film.expose(&mut studio, &world, &shot).map_err(failed)?;
                let picture = film.develop(&studio, &shot).map_err(failed)?;
                Python::attach(|py| {
                    py.check_signals()?;
                    report.call1(py, ((index + 1) as f64 / times.len() as f64,)).map(drop)
                })?;
                Ok(picture)
            })?)
        })
    }
}

/// Fills the bytes of `out` with each frame's RGB, as `u8` or as `f32`.
#[pyfunction]
pub fn draw(
    on: &Device,
    take: Take<'_>,
    is_float: bool,
    mut out: PyReadwriteArrayDyn<'_, u8>,
) -> Result {
    let out = out.as_slice_mut()?;
    let length = (out.len() / take.times.len().max(1)).max(1);
    take.shoot(on, is_float, |frame| {
        for (place, index) in out.chunks_mut(length).zip(0..) {
            let picture = frame(index)?;
            anyhow::ensure!(picture.as_bytes().len() == length, "out must fit the frames");
            place.copy_from_slice(picture.as_bytes());
        }
        Ok(())
    })
}

/// Writes a still, or with `fps` an animation.
#[pyfunction]
pub fn draw_to(on: &Device, take: Take<'_>, path: PathBuf, fps: Option<f64>) -> Result {
    let frames = fps.map(|_| u32::try_from(take.times.len()).unwrap_or(u32::MAX));
    let reel = Reel::new(&path, take.size, frames, fps.unwrap_or(1.0))?;
    take.shoot(on, reel.is_float(), |frame| reel.write(frame))
}
