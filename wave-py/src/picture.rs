//! Draws frames with wave-scene, into an array or a file.

use crate::describe::Fields;
use crate::error::{Error, Result, choose};
use crate::gpu::Device;
use crate::hull::Hull;
use crate::labels::Labels;
use crate::motion::{StateRow, read_state};
use crate::sea::Sea;
use crate::workers::lock;
use numpy::{PyArray1, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use wave_core::disturbance::{Disturbances, Event};
use wave_core::glam::DQuat;
use wave_io::Scene;
use wave_scene::image::DynamicImage;
use wave_scene::{
    AnimationEncoder, Assets, FrameDesc, Offscreen, Pinhole, Renderer, SceneState, Show,
};
use wgpu::TextureFormat;

/// The least time between reports while bodies are simulated, since each takes the GIL.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// In the share that is done, drawing a frame counts as this many seconds of simulation.
const FRAME_WORK: f64 = 4.0;

type Mounted = ([f64; 3], [f64; 4], [f64; 4], Option<usize>);

/// The frames that `_picture.py` asks for. Each per-frame list has an entry for each time.
#[derive(FromPyObject)]
pub struct Request<'py> {
    sea: Py<Sea>,
    scene: Py<crate::scene::Scene>,
    size: [u32; 2],
    show: String,
    /// In rising order.
    times: Vec<f64>,
    eyes: Option<Vec<[f64; 3]>>,
    targets: Option<Vec<[f64; 3]>>,
    /// In place of those: a position, a rotation, fx, fy, cx and cy, and any body that it is fixed to.
    camera: Option<Mounted>,
    /// Bodies in place of the scene's, with a state for each in each frame, and by how many
    /// seconds the frame is later than those states.
    hulls: Option<Vec<Py<Hull>>>,
    states: PyReadonlyArrayDyn<'py, f64>,
    later: Vec<f64>,
    /// For bodies that were in a world: its lines, and the message of each event by the time at
    /// which the world had it, in rising order.
    lines: Vec<Bound<'py, PyAny>>,
    events: Option<Vec<(f64, Vec<u8>)>>,
    /// Called with the share of the work that is done, from 0 to 1.
    report: Py<PyAny>,
}

/// Reports progress to Python, and raises what Ctrl-C or the callback raises.
struct Progress<'a> {
    callback: &'a Py<PyAny>,
    reported: Instant,
    /// The first and last times over which bodies are simulated. They are equal if there are none.
    simulated: [f64; 2],
    frames: usize,
}

impl Progress<'_> {
    fn report(&mut self, time: f64, frames_drawn: usize) -> Result {
        let [start, end] = self.simulated;
        let work = |time: f64, frames| time.clamp(start, end) - start + FRAME_WORK * frames as f64;
        let share = work(time, frames_drawn) / work(end, self.frames);
        Python::attach(|py| {
            py.check_signals()?;
            self.callback.call1(py, (share,)).map(drop)
        })?;
        self.reported = Instant::now();
        Ok(())
    }

    /// Moves `state` to `time`, with reports on the way.
    fn advance(&mut self, state: &mut SceneState, time: f64, frames_drawn: usize) -> Result {
        while !state.advance_towards(time)? {
            if self.reported.elapsed() >= REPORT_INTERVAL {
                self.report(state.time(), frames_drawn)?;
            }
        }
        Ok(())
    }
}

/// What the frames of one scene share. The renderer keeps the history of foam and wakes.
struct Drawing {
    state: SceneState,
    renderer: Renderer,
    target: Offscreen,
}

/// Keeps a [`Drawing`] from call to call, for requests with the same scene, hulls, lines and size.
#[pyclass(frozen, module = "trochoid._trochoid")]
#[derive(Default)]
pub struct Session(Mutex<Option<Drawing>>);

#[pymethods]
impl Session {
    #[new]
    fn new() -> Self {
        Self::default()
    }
}

/// As for [`Device`].
impl Drop for Session {
    fn drop(&mut self) {
        if crate::fork::inherited_gpu() {
            std::mem::forget(lock(&self.0).take());
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Bytes,
    Floats,
    Labelled,
}

/// A frame, and for [`Output::Labelled`] what it shows.
type Frame = (DynamicImage, Option<Labels>);

/// Draws the frame of this number.
type DrawFrame<'a> = &'a mut dyn FnMut(u32) -> Result<Frame>;

impl Request<'_> {
    fn scene(&self) -> Result<Scene> {
        let mut scene = self.scene.get().scene.clone();
        if let Some(hulls) = &self.hulls {
            scene.bodies = hulls.iter().map(|hull| hull.get().drawn()).collect();
            // Their states are given, so start the simulation too late to run.
            scene.start = Some(*wave_core::limits::TIME.end());
            let line = |line: &Bound<'_, PyAny>| Fields(line.clone()).settings();
            scene.lines = self.lines.iter().map(line).collect::<Result<_>>()?;
            scene.events.clear();
        }
        Ok(scene)
    }

    /// Gives `consume` a function that draws each frame in turn, and runs it without the GIL.
    /// Returns the warnings about the settings and the scene's models.
    fn render(
        &self,
        on: &Device,
        (session, output): (&Session, Output),
        consume: impl FnOnce(DrawFrame<'_>) -> Result + Send,
    ) -> Result<Vec<String>> {
        let Self { sea, size, times, eyes, targets, camera, hulls, later, events, report, .. } =
            self;
        let (scene, warnings) = (self.scene()?, &self.scene.get().warnings);
        let show = choose("show", &self.show, &Show::all())?;
        let states: &[StateRow] = self.states.as_slice()?.as_chunks().0;
        let hulls = hulls.as_deref().unwrap_or_default();
        Offscreen::check_size(&on.device.limits(), *size)?;
        let Some((&first, &last)) = times.first().zip(times.last()) else { return Ok(Vec::new()) };

        self.states.py().detach(|| {
            sea.get().0.at(last)?;
            let (mut kept, is_float) = (lock(&session.0), output == Output::Floats);
            let Drawing { state, renderer, target } = match &mut *kept {
                Some(drawing) => drawing,
                None => {
                    let assets = Assets::load(&scene)?;
                    let state = SceneState::at_start(scene, (*sea.get().0).clone(), first)?;
                    let format = if is_float {
                        TextureFormat::Rgba32Float
                    } else {
                        TextureFormat::Rgba8Unorm
                    };
                    let (device, queue) = on.drawing_to(format)?;
                    let mut renderer =
                        Renderer::new(&device, &queue, format).map_err(Error::gpu)?;
                    renderer.set_assets(assets)?;
                    let target = match output {
                        Output::Labelled => Offscreen::labelled(&renderer, *size)?,
                        _ => Offscreen::new(&renderer, *size)?,
                    };
                    kept.insert(Drawing { state, renderer, target })
                }
            };
            let start = if state.scene.bodies.is_empty() { last } else { state.bodies.time() };
            state.disturbances = events.as_ref().map(|_| Disturbances::default());
            let mut events = events.iter().flatten().peekable();
            let mut progress = Progress {
                callback: report,
                reported: Instant::now(),
                simulated: [start.min(last), last],
                frames: times.len(),
            };
            consume(&mut |index| {
                let (index, mut upright) = (index as usize, state.scene.camera);
                let given = |all: &Option<Vec<[f64; 3]>>| Some(all.as_ref()?[index].into());
                upright.eye = given(eyes).unwrap_or(upright.eye);
                upright.target = given(targets).unwrap_or(upright.target);
                progress.advance(state, times[index], index)?;
                let poses = hulls.iter().zip(&states[index * hulls.len()..]).map(|(hull, row)| {
                    read_state(row).coasted(hull.get().body.mass.centre, later[index])
                });
                state.poses = poses.collect();
                if let Some(known) = &mut state.disturbances {
                    known.forget_before(times[index]);
                    let recorded = times[index] - later[index];
                    while let Some((_, message)) =
                        events.next_if(|event| event.0 <= recorded + 1e-9)
                    {
                        known.add(Event::from_bytes(message)?)?;
                    }
                }
                let pinhole = camera.map(|camera| placed(camera, state)).transpose()?;
                let mut frame = match pinhole {
                    Some(pinhole) => FrameDesc::from_view(pinhole.view(*size)?, *size),
                    None => FrameDesc::new(upright, *size)?,
                };
                (frame.show, frame.linear) = (show, is_float);
                target.draw(renderer, state, &frame).map_err(Error::gpu)?;
                let image = target.read_back().map_err(Error::gpu)?;
                let labels = pinhole.filter(|_| output == Output::Labelled).map(|pinhole| {
                    let pixels = target.read_labels(&frame.view).map_err(Error::gpu)?;
                    let bodies = renderer.assets().body_triangles(state)?;
                    Ok::<_, Error>(Labels::new(pixels, *size, pinhole, bodies))
                });
                progress.report(times[index], index + 1)?;
                Ok((image, labels.transpose()?))
            })?;
            Ok([warnings, renderer.assets().warnings()].concat())
        })
    }
}

/// Fills the bytes of `out` with each frame's RGB, as `u8` or as `f32`.
#[pyfunction]
pub fn draw(
    on: &Device,
    request: Request<'_>,
    is_float: bool,
    mut out: PyReadwriteArrayDyn<'_, u8>,
) -> Result<Vec<String>> {
    let out = out.as_slice_mut()?;
    let length = (out.len() / request.times.len().max(1)).max(1);
    let output = if is_float { Output::Floats } else { Output::Bytes };
    request.render(on, (&Session::new(), output), |frame| {
        for (place, index) in out.chunks_mut(length).zip(0..) {
            let (picture, _) = frame(index)?;
            if picture.as_bytes().len() != length {
                return Err(Error::value("out must fit the frames"));
            }
            place.copy_from_slice(picture.as_bytes());
        }
        Ok(())
    })
}

/// Writes a still, or with `fps` an animation.
#[pyfunction]
pub fn draw_to(
    on: &Device,
    request: Request<'_>,
    path: PathBuf,
    fps: Option<f64>,
) -> Result<Vec<String>> {
    let frames = fps.map(|_| u32::try_from(request.times.len()).unwrap_or(u32::MAX));
    let encoder = AnimationEncoder::new(&path, request.size, frames, fps.unwrap_or(1.0))?;
    let output = if encoder.is_float() { Output::Floats } else { Output::Bytes };
    request.render(on, (&Session::new(), output), |frame| {
        encoder.write(|index| frame(index).map(|frame| frame.0))
    })
}

/// Calls `keep` with each frame's RGB and its [`Labels`].
#[pyfunction]
pub fn capture(
    on: &Device,
    session: &Session,
    request: Request<'_>,
    keep: Py<PyAny>,
) -> Result<Vec<String>> {
    let frames = request.times.len() as u32;
    request.render(on, (session, Output::Labelled), |frame| {
        (0..frames).try_for_each(|index| {
            let (picture, labels) = frame(index)?;
            let labels = labels.ok_or_else(|| Error::value("camera must be given"))?;
            Python::attach(|py| {
                let colour = PyArray1::from_vec(py, picture.into_bytes());
                Ok(keep.call1(py, (index, colour, labels.into_arrays(py))).map(drop)?)
            })
        })
    })
}

/// The camera in the world.
fn placed(
    (position, rotation, [fx, fy, cx, cy], body): Mounted,
    state: &SceneState,
) -> Result<Pinhole> {
    let (position, rotation) = (position.into(), DQuat::from_array(rotation));
    let (focal_length, principal_point) = ([fx, fy].into(), [cx, cy].into());
    let camera = Pinhole { position, rotation, focal_length, principal_point };
    let Some(body) = body else { return Ok(camera) };
    let count = state.scene.bodies.len();
    let missing =
        || Error::value(format_args!("body must be below the {count} that are drawn, got {body}"));
    Ok(camera.on(&state.body_states().nth(body).ok_or_else(missing)?))
}
