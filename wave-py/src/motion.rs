//! Loads and steps for arrays of bodies. Each body is a row of states and a row of inputs.

use crate::error::{Error, Result};
use crate::hull::Hull;
use crate::query::broadcast_get;
use crate::sea::{Sea, Seas};
use crate::workers::run_jobs;
use numpy::{PyReadonlyArray2, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use std::num::NonZeroUsize;
use std::ops::Range;
use wave_core::float::{
    self, Acceleration, Body, CONTROLS, Input, Load, Locks, Scratch, State, Step,
};
use wave_core::glam::{DQuat, DVec3};

/// The most bodies in a job.
const JOB_BODIES: usize = 64;

/// The steps in a job whose bodies each have their own sea. Fewer would not pay for a thread.
const JOB_STEPS: usize = 32;

/// The layouts of `State` and `Load` in `_results.py`. An input is a force, a torque and controls.
pub type StateRow = [f64; 13];
pub type InputRow = [f64; 6 + CONTROLS];
type LoadRow = [f64; 26];

/// The numbers in a record: a state, and the acceleration and the load of the step before it.
pub const RECORD: usize = 13 + 6 + 26;

pub fn record_row(state: &State, acceleration: &Acceleration, load: &Load) -> [f64; RECORD] {
    let mut row = [0.0; RECORD];
    row[..13].copy_from_slice(&state_row(state));
    acceleration.linear.write_to_slice(&mut row[13..]);
    acceleration.angular.write_to_slice(&mut row[16..]);
    row[19..].copy_from_slice(&load_row(load));
    row
}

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

fn load_row(load: &Load) -> LoadRow {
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
        *place = vector.to_array();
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
}

/// One thread's scratch memory.
#[derive(Default)]
struct Workspace {
    bodies: Vec<Body>,
    loads: Vec<Load>,
    before: Vec<State>,
    scratch: Scratch,
}

impl<'a> Bodies<'a> {
    fn new(
        hulls: &'a Hulls,
        states: &'a PyReadonlyArray2<'_, f64>,
        inputs: &'a PyReadonlyArray2<'_, f64>,
    ) -> Result<Self> {
        let (states, inputs) = (states.as_slice()?.as_chunks().0, inputs.as_slice()?.as_chunks().0);
        let bodies = Self { hulls: &hulls.0, states, inputs };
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

    /// Fills the workspace with these bodies, checked.
    fn gather(&self, indices: Range<usize>, workspace: &mut Workspace) -> Result {
        workspace.bodies.clear();
        workspace.loads.resize(indices.len(), Load::default());
        for index in indices {
            let mut body =
                broadcast_get(self.hulls, index).clone().state(read_state(&self.states[index]));
            body.input = read_input(broadcast_get(self.inputs, index));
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
    threads: usize,
) -> Result {
    let step = Step::new(step.0).substeps(step.1).grounding(step.2);
    let (bodies, surface) = (Bodies::new(hulls, &states, &inputs)?, sea.0.at(time)?);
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
        rows.zip(&workspace.loads).for_each(|(row, load)| *row = load_row(load));
        Ok(())
    })
}

#[pyfunction]
pub fn check_step(seconds: f64) -> Result {
    Ok(Step::new(seconds).check()?)
}

/// Takes the steps `first..end`, counted from `start`, in one sea. `steps` is `(first, end, every)`.
/// `out` gets each body's record after every `every` steps, and then its last one.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the arguments of Python's method")]
pub fn run(
    py: Python<'_>,
    sea: &Sea,
    start: f64,
    step: (f64, [bool; 6]),
    steps: (usize, usize, NonZeroUsize),
    hulls: &Hulls,
    states: PyReadonlyArray2<'_, f64>,
    inputs: PyReadonlyArray2<'_, f64>,
    mut out: PyReadwriteArrayDyn<'_, f64>,
    threads: usize,
) -> Result {
    let ((first, end, every), bodies) = (steps, Bodies::new(hulls, &states, &inputs)?);
    let (seconds, step) = (step.0, (step.0, Locks(step.1)));
    let records = (end / every).saturating_sub(first / every) + 1;
    let job = bodies.states.len().div_ceil(threads.max(1)).clamp(1, JOB_BODIES);
    let jobs = bodies.jobs(out.as_slice_mut()?, job, records * RECORD)?;
    run_jobs(py, threads, jobs, |workspace: &mut Workspace, (indices, out)| {
        bodies.gather(indices, workspace)?;
        let Workspace { bodies, loads, before, scratch } = workspace;
        let (out, mut slot) = (out.as_chunks_mut().0, 0);
        for count in first..end {
            before.clear();
            before.extend(bodies.iter().map(|body| body.state));
            let time = start + count as f64 * seconds;
            float::step_locked(&sea.0, time, bodies, step, Some(loads), scratch)?;
            let copies = usize::from((count + 1) % every == 0) + usize::from(count + 1 == end);
            if copies > 0 {
                for (index, path) in out.chunks_mut(records).enumerate() {
                    let state = &bodies[index].state;
                    let acceleration = Acceleration::between(&before[index], state, seconds);
                    path[slot..slot + copies].fill(record_row(state, &acceleration, &loads[index]));
                }
                slot += copies;
            }
        }
        Ok(())
    })
}

/// Takes `count` steps with each body in its own sea. `clocks` has a row for each: when it started,
/// and how many steps it has taken. `out` gets each one's last record.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the arguments of Python's method")]
pub fn step_each(
    py: Python<'_>,
    seas: &Seas,
    clocks: PyReadonlyArray2<'_, f64>,
    step: (f64, [bool; 6]),
    count: usize,
    hulls: &Hulls,
    states: PyReadonlyArray2<'_, f64>,
    inputs: PyReadonlyArray2<'_, f64>,
    mut out: PyReadwriteArrayDyn<'_, f64>,
    threads: usize,
) -> Result {
    let (bodies, clocks) =
        (Bodies::new(hulls, &states, &inputs)?, clocks.as_slice()?.as_chunks().0);
    bodies.check_count([seas.0.len(), clocks.len()])?;
    let (seconds, step) = (step.0, (step.0, Locks(step.1)));
    let job = (JOB_STEPS / count.max(1)).max(1);
    let jobs = bodies.jobs(out.as_slice_mut()?, job, RECORD)?;
    run_jobs(py, threads, jobs, |workspace: &mut Workspace, (indices, out)| {
        bodies.gather(indices.clone(), workspace)?;
        let each = indices.zip(workspace.bodies.chunks_mut(1)).zip(out.as_chunks_mut().0);
        for ((index, body), out) in each {
            let (sea, &[start, taken]) =
                (broadcast_get(&seas.0, index), broadcast_get(clocks, index));
            let (mut before, mut load) = (body[0].state, [Load::default()]);
            for done in 0..count {
                let time = start + (taken + done as f64) * seconds;
                before = body[0].state;
                float::step_locked(sea, time, body, step, Some(&mut load), &mut workspace.scratch)?;
            }
            let state = &body[0].state;
            *out = record_row(state, &Acceleration::between(&before, state, seconds), &load[0]);
        }
        Ok(())
    })
}
