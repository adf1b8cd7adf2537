//! Scenes. A `Sea` keeps its scene as text, which pickles, and which is read only when the sea is
//! drawn or its bodies are floated: another process may not have the files that it names.

use crate::error::Result;
use crate::hull::Hull;
use crate::motion::{StateRow, state_row};
use crate::sea::Sea;
use crate::values;
use crate::workers::run_interruptibly;
use crate::world::BehaviourRow;
use pyo3::prelude::*;
use pyo3::types::PyMapping;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use wave_core::Physics;
use wave_core::look::WaterKind;
use wave_io::Value;

/// The names of the built-in scenes, which `Sea.load` takes.
#[pyfunction]
pub fn presets() -> Vec<&'static str> {
    wave_io::Scene::presets().collect()
}

/// A scene's sea, the scene as text with absolute paths, and its warnings. `physics` replaces that
/// of the sea and of every hull.
#[pyfunction]
pub fn load_scene(
    py: Python<'_>,
    name: PathBuf,
    physics: Option<u64>,
) -> Result<(Sea, String, Vec<String>)> {
    let physics = physics.map(Physics::from_number).transpose()?;
    let load = move |progress: &mut dyn FnMut(f64)| -> std::result::Result<_, wave_io::Error> {
        let mut scene = wave_io::Scene::open(&name)?;
        if let Some(physics) = physics {
            scene.sea.physics = physics;
            scene.bodies.iter_mut().for_each(|body| body.hull.desc.physics = physics);
            if physics == Physics::V1 {
                (scene.lines, scene.events) = Default::default();
                scene.bodies.iter_mut().for_each(|body| body.behaviour = Default::default());
            }
        }
        Ok((scene.build_sea(progress)?.into(), scene.to_toml(), scene.warnings()))
    };
    Ok(run_interruptibly(py, load)??)
}

/// Reads the text of a scene that `load_scene` or a pickle gave. Its lines would mean nothing to
/// the user, so errors have none.
pub fn read_text(text: &str) -> Result<wave_io::Scene> {
    Ok(wave_io::Scene::from_values(&Value::parse(text)?, "")?)
}

/// A scene to draw.
#[pyclass(frozen, module = "trochoid._trochoid")]
pub struct Scene {
    pub scene: wave_io::Scene,
    /// Those that the overrides raise. The others were given when the scene was loaded.
    pub warnings: Vec<String>,
}

#[pymethods]
impl Scene {
    /// The scene of `text`, with the tables of `overrides` merged into it.
    #[new]
    fn new(py: Python<'_>, text: &str, overrides: &Bound<'_, PyMapping>) -> Result<Self> {
        let mut values = Value::parse(text)?;
        // The text gives every colour, and those would override a kind of water.
        if let Ok(kind) = overrides.get_item("look").and_then(|look| look.get_item("water"))
            && !text.is_empty()
        {
            let (mut scene, name) =
                (read_text(text)?, kind.extract::<String>().unwrap_or_default());
            let kinds =
                WaterKind::ALL.iter().filter(|kind| kind.0.eq_ignore_ascii_case(name.trim()));
            kinds.for_each(|(_, kind)| {
                kind.apply(&mut scene.look.realistic, &mut scene.look.cartoon)
            });
            values = Value::parse(&scene.to_toml())?;
        }
        values.merge(values::table(overrides)?);
        py.detach(|| {
            let scene = wave_io::Scene::from_values(&values, "")?;
            let mut warnings = scene.warnings();
            if !warnings.is_empty() {
                let given = read_text(text).map(|loaded| loaded.warnings()).unwrap_or_default();
                warnings.retain(|warning| !given.contains(warning));
            }
            Ok(Self { scene, warnings })
        })
    }
}

/// A hull, a state, controls, and how it behaves in a world.
type SceneBody<'py> = (Bound<'py, Hull>, StateRow, [f64; wave_core::float::CONTROLS], BehaviourRow);

/// Each body of a scene, with a hull that resolves the sea's waves at `time`. Bodies that differ
/// only in state, controls and behaviour share one `Hull`. The flag is whether it has lines or events.
#[pyfunction]
pub fn scene_bodies<'py>(
    py: Python<'py>,
    text: &str,
    sea: &Sea,
    time: f64,
) -> Result<(Vec<SceneBody<'py>>, bool)> {
    let (surface, mut hulls) = (sea.0.at(time)?, HashMap::new());
    let body = |mut desc: wave_io::body::BodyDesc| {
        let (state, controls) = (desc.state, desc.controls());
        let own = desc.behaviour_in(&sea.0);
        (desc.state, desc.behaviour) = Default::default();
        desc.set_controls(Default::default());
        if desc.hull.desc.shortest_wave.is_none() && desc.hull.probes.is_empty() {
            desc.hull.desc = desc.hull.desc.for_waves(&surface);
        }
        let hull = match hulls.entry(format!("{desc:?}")) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Bound::new(py, Hull::build(py, desc)?)?),
        };
        Ok((hull.clone(), state_row(&state), controls, (own.wake, own.wake_density, own.lag)))
    };
    let scene = read_text(text)?;
    let needs_world = !(scene.lines.is_empty() && scene.events.is_empty());
    Ok((scene.bodies.into_iter().map(body).collect::<Result<_>>()?, needs_world))
}
