//! Loads and steps for arrays of bodies. Each body is a row of states and a row of inputs.

use crate::error::{Error, Result, choose};
use crate::hull::Hull;
use crate::query::broadcast_get;
use crate::sea::{Sea, Seas};
use crate::workers::run_jobs;
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use std::ops::Range;
use wave_core::axes::{Axes, Conversion, Handedness, Up};
use wave_core::float::{self, Body, CONTROLS, Input, Load, Scratch, State, Step};
use wave_core::glam::{DQuat, DVec3, EulerRot};

/// The most bodies in a job.
const JOB_BODIES: usize = 64;

/// The layouts of `State` and `Load` in `_results.py`. An input is a force, a torque and controls.
pub type StateRow = [f64; 13];
pub type InputRow = [f64; 6 + CONTROLS];
type LoadRow = [f64; 26];

pub fn state_row(state: &State) -> StateRow {
    let mut row = [0.0; 13];
    state.position.write_to_slice(&mut row);
    state.rotation.write_to_slice(&mut row[3..]);
    state.velocity.write_to_slice(&mut row[7..]);
    state.angular_velocity.write_to_slice(&mut row[10..]);
    row
}

pub fn read_state(row: &StateRow) -> State {
    State {
        position: DVec3::from_slice(row),
        rotation: DQuat::from_slice(&row[3..]),
        velocity: DVec3::from_slice(&row[7..]),
        angular_velocity: DVec3::from_slice(&row[10..]),
    }
}

pub fn input_row(input: &Input) -> InputRow {
    let mut row = [0.0; 6 + CONTROLS];
    input.force.write_to_slice(&mut row);
    input.torque.write_to_slice(&mut row[3..]);
    row[6..].copy_from_slice(&input.controls);
    row
}

pub fn read_input(row: &InputRow) -> Input {
    let mut input = Input::default();
    (input.force, input.torque) = (DVec3::from_slice(row), DVec3::from_slice(&row[3..]));
    input.controls.copy_from_slice(&row[6..]);
    input
}

pub fn load_row(load: &Load, to: Option<Conversion>) -> LoadRow {
    let vectors = [
        load.force,
        load.torque,
        load.pressure_force,
        load.pressure_torque,
        load.thrust,
        load.ground_force,
        load.centre_of_buoyancy,
        load.water_velocity,
    ];
    let mut row = [0.0; 26];
    for (place, vector) in row.as_chunks_mut().0.iter_mut().zip(vectors) {
        // Only right-handed axes are offered, in which a torque transforms as a vector.
        *place = to.map_or(vector, |to| to.vector(vector)).to_array();
    }
    (row[24], row[25]) = (load.displaced_volume, load.wetted_area);
    row
}

/// A hull for each body, or one for all.
#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct Hulls(Vec<Body>);

#[pymethods]
impl Hulls {
    #[new]
    fn new(hulls: Vec<Bound<'_, Hull>>) -> Self {
        Self(hulls.iter().map(|hull| hull.get().body.clone()).collect())
    }
}

/// The arrays of one call.
struct Bodies<'a> {
    hulls: &'a [Body],
    states: &'a [StateRow],
    inputs: &'a [InputRow],
    from: Option<Conversion>,
}

/// One thread's scratch memory.
#[derive(Default)]
struct Workspace {
    bodies: Vec<Body>,
    loads: Vec<Load>,
    scratch: Scratch,
}

impl<'a> Bodies<'a> {
    fn new(
        hulls: &'a Hulls,
        states: &'a PyReadonlyArray2<'_, f64>,
        inputs: &'a PyReadonlyArray2<'_, f64>,
    ) -> Result<Self> {
        let (states, inputs) = (states.as_slice()?.as_chunks().0, inputs.as_slice()?.as_chunks().0);
        let bodies = Self { hulls: &hulls.0, states, inputs, from: None };
        bodies.check_count([hulls.0.len(), inputs.len()])?;
        Ok(bodies)
    }

    fn check_count<const N: usize>(&self, counts: [usize; N]) -> Result {
        let fits = counts.iter().all(|&count| count == 1 || count == self.states.len());
        if fits { Ok(()) } else { Err(Error::value("the arrays of bodies must agree in length")) }
    }

    /// Splits `out`, which has `width` numbers for each body, into jobs of `bodies` bodies.
    fn jobs<'o>(
        &self,
        out: &'o mut [f64],
        bodies: usize,
        width: usize,
    ) -> Result<impl ExactSizeIterator<Item = (Range<usize>, &'o mut [f64])> + use<'o>> {
        if out.len() != self.states.len() * width {
            return Err(Error::value("out must have a row for each body"));
        }
        let jobs = out.chunks_mut(bodies * width).enumerate();
        Ok(jobs.map(move |(job, out)| (job * bodies..job * bodies + out.len() / width, out)))
    }

    /// Fills the workspace with these bodies, checked and in the sea's axes.
    fn gather(&self, indices: Range<usize>, workspace: &mut Workspace) -> Result {
        workspace.bodies.clear();
        workspace.loads.resize(indices.len(), Load::default());
        for index in indices {
            let mut body =
                broadcast_get(self.hulls, index).clone().state(read_state(&self.states[index]));
            body.input = read_input(broadcast_get(self.inputs, index));
            let Body { state, input, .. } = &mut body;
            if let Some(from) = self.from {
                (state.position, state.velocity) =
                    (from.vector(state.position), from.vector(state.velocity));
                (state.rotation, state.angular_velocity) =
                    (from.rotation(state.rotation), from.spin(state.angular_velocity));
                (input.force, input.torque) = (from.vector(input.force), from.torque(input.torque));
            }
            body.check().map_err(|error| match self.states.len() {
                1 => Error::value(error),
                _ => Error::value(format_args!("{error}, at index {index}")),
            })?;
            workspace.bodies.push(body);
        }
        Ok(())
    }
}

/// Fills `out` with the load on each body, for a physics engine's step.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the arguments of Python's method")]
pub fn loads(
    py: Python<'_>,
    sea: &Sea,
    time: f64,
    hulls: &Hulls,
    states: PyReadonlyArray2<'_, f64>,
    inputs: PyReadonlyArray2<'_, f64>,
    mut out: PyReadwriteArrayDyn<'_, f64>,
    step: (f64, usize, bool),
    up: &str,
    threads: usize,
) -> Result {
    let step = Step::new(step.0).substeps(step.1).grounding(step.2);
    let up = choose("up", up, &[("y", None), ("z", Some(Up::Z))])?;
    let axes = up.map(|up| Axes::new(up, Handedness::Right, 1.0)).transpose()?;
    let (from, to) = (axes.map(|axes| axes.inward()), axes.map(|axes| axes.outward()));
    let (bodies, surface) =
        (Bodies { from, ..Bodies::new(hulls, &states, &inputs)? }, sea.0.at(time)?);
    let jobs = bodies.jobs(out.as_slice_mut()?, JOB_BODIES, size_of::<LoadRow>() / 8)?;
    run_jobs(py, threads, jobs, |workspace: &mut Workspace, (indices, out)| {
        bodies.gather(indices, workspace)?;
        float::loads(
            &surface,
            &workspace.bodies,
            step,
            &mut workspace.loads,
            &mut workspace.scratch,
        )?;
        let rows = out.as_chunks_mut().0.iter_mut();
        rows.zip(&workspace.loads).for_each(|(row, load)| *row = load_row(load, to));
        Ok(())
    })
}

#[pyfunction]
pub fn check_step(seconds: f64) -> Result {
    Ok(Step::new(seconds).check()?)
}

/// Takes the steps `first..end`, counted from `start`, in one sea. `steps` is `(first, end, every)`.
/// `out` gets each body's state after every `every` steps, and then its last state.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the arguments of Python's method")]
pub fn run(
    py: Python<'_>,
    sea: &Sea,
    start: f64,
    seconds: f64,
    steps: (usize, usize, std::num::NonZeroUsize),
    hulls: &Hulls,
    states: PyReadonlyArray2<'_, f64>,
    inputs: PyReadonlyArray2<'_, f64>,
    mut out: PyReadwriteArrayDyn<'_, f64>,
    threads: usize,
) -> Result {
    let ((first, end, every), bodies) = (steps, Bodies::new(hulls, &states, &inputs)?);
    let records = (end / every).saturating_sub(first / every) + 1;
    let job = bodies.states.len().div_ceil(threads.max(1)).clamp(1, JOB_BODIES);
    let jobs = bodies.jobs(out.as_slice_mut()?, job, records * size_of::<StateRow>() / 8)?;
    run_jobs(py, threads, jobs, |workspace: &mut Workspace, (indices, out)| {
        bodies.gather(indices, workspace)?;
        let (out, mut slot) = (out.as_chunks_mut().0, 0);
        let mut record = |bodies: &[Body]| {
            for (path, body) in out.chunks_mut(records).zip(bodies) {
                path[slot] = state_row(&body.state);
            }
            slot += 1;
        };
        for count in first..end {
            let time = start + count as f64 * seconds;
            float::step_at(
                &sea.0,
                time,
                &mut workspace.bodies,
                seconds,
                None,
                &mut workspace.scratch,
            )?;
            if (count + 1) % every == 0 {
                record(&workspace.bodies);
            }
        }
        record(&workspace.bodies);
        Ok(())
    })
}

/// Takes one step with each body in its own sea and time. `out` gets its state and then its load.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the arguments of Python's method")]
pub fn step_each(
    py: Python<'_>,
    seas: &Seas,
    times: PyReadonlyArray1<'_, f64>,
    seconds: f64,
    hulls: &Hulls,
    states: PyReadonlyArray2<'_, f64>,
    inputs: PyReadonlyArray2<'_, f64>,
    mut out: PyReadwriteArrayDyn<'_, f64>,
    threads: usize,
) -> Result {
    const STATE: usize = size_of::<StateRow>() / 8;
    const WIDTH: usize = STATE + size_of::<LoadRow>() / 8;
    let (bodies, times) = (Bodies::new(hulls, &states, &inputs)?, times.as_slice()?);
    bodies.check_count([seas.0.len(), times.len()])?;
    let jobs = bodies.jobs(out.as_slice_mut()?, JOB_BODIES, WIDTH)?;
    run_jobs(py, threads, jobs, |workspace: &mut Workspace, (indices, out)| {
        bodies.gather(indices.clone(), workspace)?;
        let each = indices.zip(workspace.bodies.chunks_mut(1)).zip(out.chunks_mut(WIDTH));
        for ((index, body), out) in each {
            let (sea, time, mut load) =
                (broadcast_get(&seas.0, index), broadcast_get(times, index), [Load::default()]);
            float::step_at(sea, *time, body, seconds, Some(&mut load), &mut workspace.scratch)?;
            out[..STATE].copy_from_slice(&state_row(&body[0].state));
            out[STATE..].copy_from_slice(&load_row(&load[0], None));
        }
        Ok(())
    })
}

/// About Y, then the body's Z, then its X: yaw, pitch and roll. Heading is minus yaw.
const ORDER: EulerRot = EulerRot::YZX;

/// Heading, pitch and roll in degrees, for each quaternion.
#[pyfunction]
pub fn to_angles<'py>(rotations: PyReadonlyArray1<'py, f64>) -> Result<Bound<'py, PyArray1<f64>>> {
    let angles = rotations.as_slice()?.as_chunks().0.iter().flat_map(|&rotation| {
        let (yaw, pitch, roll) = DQuat::from_array(rotation).normalize().to_euler(ORDER);
        [-yaw, pitch, roll].map(|angle| angle.to_degrees() + 0.0)
    });
    Ok(PyArray1::from_iter(rotations.py(), angles))
}

/// The reverse of [`to_angles`].
#[pyfunction]
pub fn from_angles<'py>(angles: PyReadonlyArray1<'py, f64>) -> Result<Bound<'py, PyArray1<f64>>> {
    let rotations =
        angles.as_slice()?.as_chunks().0.iter().flat_map(|&[heading, pitch, roll]| {
            State::rotation_of(heading, pitch, roll).to_array()
        });
    Ok(PyArray1::from_iter(angles.py(), rotations))
}
