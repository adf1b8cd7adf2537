//! A world: bodies, lines and disturbances, stepped together.

use crate::describe::{Fields, attributes};
use crate::error::{Error, Result};
use crate::hull::Hull;
use crate::motion::{InputRow, StateRow, input_row, read_input, read_state, record_row, state_row};
use crate::scene::read_text;
use crate::sea::{Sea, Seas};
use crate::workers::run_jobs;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use std::collections::HashMap;
use wave_core::disturbance::{Calm, Event, GreatWave, Splash};
use wave_core::float::{Acceleration, Body, Step};
use wave_core::world::{self, Behaviour, Mover};

/// With fewer bodies than this for each, a thread costs more to start than it saves.
const PART_BODIES: usize = 8;

/// A body's wake, its wake's density and its lag.
pub type BehaviourRow = (bool, f64, f64);

type Numbers<'py> = Bound<'py, PyArray1<f64>>;

/// With the acceleration of each body that it moved in its last step.
#[pyclass(module = "trochoid._trochoid")]
pub struct World(world::World, HashMap<u32, Acceleration>);

impl World {
    fn body(&self, id: u32) -> Result<&Body> {
        let missing =
            || Error::value(format_args!("body must be the id of one in the world, got {id}"));
        self.0.body(id).ok_or_else(missing)
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(time: f64) -> Result<Self> {
        Ok(Self(world::World::new(time)?, HashMap::new()))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone(), self.1.clone())
    }

    fn time(&self) -> f64 {
        self.0.time()
    }

    /// The sea with this world's disturbances as they are now, to query.
    fn seas(&self, sea: &Sea) -> Seas {
        Seas(vec![sea.0.clone()], Some(self.0.disturbances().clone()))
    }

    fn add_hull(&mut self, hull: &Hull) -> Result<usize> {
        Ok(self.0.add_hull(&hull.body.hull)?)
    }

    fn add_body(
        &mut self,
        id: u32,
        hull: &Hull,
        state: StateRow,
        input: InputRow,
        behaviour: BehaviourRow,
    ) -> Result {
        let (mut body, mut own) =
            (hull.body.clone().state(read_state(&state)), Behaviour::default());
        (body.input, (own.wake, own.wake_density, own.lag)) = (read_input(&input), behaviour);
        Ok(self.0.add_body(id, body, own)?)
    }

    fn get_body(&self, id: u32) -> Result<(StateRow, InputRow)> {
        self.body(id).map(|body| (state_row(&body.state), input_row(&body.input)))
    }

    fn set_body(&mut self, id: u32, state: StateRow, input: InputRow) -> Result {
        let mut body = self.body(id)?.clone().state(read_state(&state));
        body.input = read_input(&input);
        Ok(self.0.replace_body(id, &body)?)
    }

    fn remove_body(&mut self, id: u32) -> Result {
        self.body(id)?;
        self.0.remove_body(id);
        self.1.remove(&id);
        Ok(())
    }

    fn ids(&self) -> Vec<u32> {
        self.0.bodies().map(|(id, _)| id).collect()
    }

    /// The number of each body's hull.
    fn hull_numbers(&mut self) -> Result<Vec<usize>> {
        let hulls = Vec::from_iter(self.0.bodies().map(|(_, body)| body.hull.clone()));
        hulls.iter().map(|hull| Ok(self.0.add_hull(hull)?)).collect()
    }

    fn records<'py>(&self, py: Python<'py>) -> Numbers<'py> {
        let rows = self.0.bodies().filter_map(|(id, body)| {
            let acceleration = self.1.get(&id).copied().unwrap_or_default();
            Some(record_row(&body.state, &acceleration, self.0.load(id)?))
        });
        PyArray1::from_iter(py, rows.flatten())
    }

    fn set_line(&mut self, id: u32, line: Bound<'_, PyAny>) -> Result {
        Ok(self.0.set_line(id, Fields::of("line", "Line", line)?.settings()?)?)
    }

    fn remove_line(&mut self, id: u32) -> bool {
        self.0.remove_line(id).is_some()
    }

    /// Each line's id and fields.
    fn lines<'py>(&self, py: Python<'py>) -> PyResult<Vec<(u32, Bound<'py, PyDict>)>> {
        self.0.lines().map(|(id, line, _)| Ok((id, attributes(py, line)?))).collect()
    }

    /// Each line's mean and peak.
    fn tensions<'py>(&self, py: Python<'py>) -> Numbers<'py> {
        PyArray1::from_iter(
            py,
            self.0.lines().flat_map(|(.., tension)| [tension.mean, tension.peak]),
        )
    }

    fn hear(&mut self, message: &[u8]) -> Result {
        Ok(self.0.disturbances_mut().add(Event::from_bytes(message)?)?)
    }

    fn forget(&mut self, message: &[u8]) -> Result {
        let event = Event::from_bytes(message)?;
        self.0.disturbances_mut().retain(|other| *other != event);
        Ok(())
    }

    /// The messages of all its events, or of those that the last step made.
    fn events<'py>(&self, py: Python<'py>, only_new: bool) -> Vec<Bound<'py, PyBytes>> {
        let message = |event: &Event| PyBytes::new(py, &event.to_bytes());
        match only_new {
            true => self.0.new_events().iter().map(message).collect(),
            false => self.0.disturbances().events().map(message).collect(),
        }
    }

    /// Adds a scene's lines and events, once its bodies are there.
    fn take_from_scene(&mut self, text: &str) -> Result {
        let scene = read_text(text)?;
        (0..).zip(scene.lines).try_for_each(|(id, line)| self.0.set_line(id, line))?;
        Ok(scene.events.into_iter().try_for_each(|event| self.0.disturbances_mut().add(event))?)
    }

    /// `host` is the substeps of a physics engine that moves the bodies, and whether the bed pushes.
    fn step(
        &mut self,
        py: Python<'_>,
        sea: &Sea,
        seconds: f64,
        host: Option<(usize, bool)>,
        threads: usize,
    ) -> Result {
        let for_host = |(substeps, grounding)| {
            Mover::Host(Step::new(seconds).substeps(substeps).grounding(grounding))
        };
        let (mover, mut outcome) = (host.map_or(Mover::World(seconds), for_host), Ok(()));
        let count = threads.min(self.0.bodies().len() / PART_BODIES).max(1);
        let before = Vec::from_iter(self.0.bodies().map(|(_, body)| body.state));
        self.0.step_in_parts(&sea.0, mover, count, |parts| {
            outcome = run_jobs(py, count, parts.iter_mut(), |(): &mut (), part| {
                part.run();
                Ok(())
            });
        })?;
        let each = self.0.bodies().zip(&before);
        self.1.extend(
            each.map(|((id, body), it)| (id, Acceleration::between(it, &body.state, seconds))),
        );
        outcome
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    fn hash(&self) -> u64 {
        self.0.hash()
    }

    fn restore(&mut self, data: &[u8]) -> Result {
        self.0.restore(data)?;
        self.1.clear();
        Ok(())
    }
}

/// The message of a `Splash`, a `GreatWave` or a `Calm`.
#[pyfunction]
pub fn event_message<'py>(kind: &str, event: Bound<'py, PyAny>) -> Result<Bound<'py, PyBytes>> {
    let (py, fields) = (event.py(), Fields(event));
    let event: Event = match kind {
        "splash" => fields.settings::<Splash>()?.into(),
        "great_wave" => fields.settings::<GreatWave>()?.into(),
        _ => fields.settings::<Calm>()?.into(),
    };
    event.check()?;
    Ok(PyBytes::new(py, &event.to_bytes()))
}
