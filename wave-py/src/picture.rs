//! Draws frames with wave-scene, into an array or a file.

use crate::describe::Fields;
use crate::error::{Error, Result, choose};
use crate::gpu::Device;
use crate::hull::Hull;
use crate::motion::{StateRow, read_state};
use crate::sea::Sea;
use numpy::{PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use wave_core::disturbance::{Disturbances, Event};
use wave_io::Scene;
use wave_scene::image::DynamicImage;
use wave_scene::{AnimationEncoder, Assets, FrameDesc, Offscreen, Renderer, SceneState, Show};
use wgpu::TextureFormat;

/// The least time between reports while bodies are simulated, since each takes the GIL.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// In the share that is done, drawing a frame counts as this many seconds of simulation.
const FRAME_WORK: f64 = 4.0;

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

/// Draws the frame of this number.
type DrawFrame<'a> = &'a mut dyn FnMut(u32) -> Result<DynamicImage>;

impl Request<'_> {
    fn scene(&self) -> Result<Scene> {
        let mut scene = self.scene.get().scene.clone();
        if let Some(hulls) = &self.hulls {
            scene.bodies = hulls.iter().map(|hull| hull.get().drawn()).collect();
            // Their states are given, so start the simulation too late to run.
            scene.start = self.times.last().copied();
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
        is_float: bool,
        consume: impl FnOnce(DrawFrame<'_>) -> Result + Send,
    ) -> Result<Vec<String>> {
        let Self { sea, size, times, eyes, targets, hulls, later, events, report, .. } = self;
        let (scene, warnings) = (self.scene()?, &self.scene.get().warnings);
        let show = choose("show", &self.show, &Show::all())?;
        let states: &[StateRow] = self.states.as_slice()?.as_chunks().0;
        let hulls = hulls.as_deref().unwrap_or_default();
        Offscreen::check_size(&on.device.limits(), *size)?;
        let Some((&first, &last)) = times.first().zip(times.last()) else { return Ok(Vec::new()) };

        self.states.py().detach(|| {
            sea.get().0.at(last)?;
            let assets = Assets::load(&scene)?;
            let mut state = SceneState::at_start(scene, (*sea.get().0).clone(), first)?;
            let start = if state.scene.bodies.is_empty() { last } else { state.bodies.time() };
            state.disturbances = events.as_ref().map(|_| Disturbances::default());
            let mut events = events.iter().flatten().peekable();
            let mut progress = Progress {
                callback: report,
                reported: Instant::now(),
                simulated: [start.min(last), last],
                frames: times.len(),
            };
            // A renderer keeps the history of foam and wakes, so each call has a new one.
            let format =
                if is_float { TextureFormat::Rgba32Float } else { TextureFormat::Rgba8Unorm };
            let (device, queue) = on.drawing_to(format)?;
            let mut renderer = Renderer::new(&device, &queue, format).map_err(Error::gpu)?;
            renderer.set_assets(assets)?;
            let mut target = Offscreen::new(&renderer, *size)?;
            consume(&mut |index| {
                let (index, mut camera) = (index as usize, state.scene.camera);
                let given = |all: &Option<Vec<[f64; 3]>>| Some(all.as_ref()?[index].into());
                camera.eye = given(eyes).unwrap_or(camera.eye);
                camera.target = given(targets).unwrap_or(camera.target);
                let mut frame = FrameDesc::new(camera, *size)?;
                (frame.show, frame.linear) = (show, is_float);
                progress.advance(&mut state, times[index], index)?;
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
                target.draw(&mut renderer, &state, &frame).map_err(Error::gpu)?;
                let image = target.read_back().map_err(Error::gpu)?;
                progress.report(times[index], index + 1)?;
                Ok(image)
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
    request.render(on, is_float, |frame| {
        for (place, index) in out.chunks_mut(length).zip(0..) {
            let picture = frame(index)?;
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
    request.render(on, encoder.is_float(), |frame| encoder.write(frame))
}
