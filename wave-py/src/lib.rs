//! The native part of the Python package. It is private: `python/trochoid` has the API and its
//! documentation, turns arguments into dense arrays, and calls this.

mod describe;
mod error;
mod files;
mod fork;
mod gpu;
mod hull;
mod kinematics;
mod kit;
mod labels;
mod missing;
mod motion;
mod picture;
mod query;
mod scene;
mod sea;
mod values;
mod workers;
mod world;

#[pyo3::pymodule]
mod _trochoid {
    #[pymodule_export]
    use crate::error::GpuError;
    #[pymodule_export]
    use crate::files::{Buoy, coming_from, read_spectrum};
    #[pymodule_export]
    use crate::gpu::{Device, Sampler, adapters, parity, shader};
    #[pymodule_export]
    use crate::hull::Hull;
    #[pymodule_export]
    use crate::kinematics::{from_angles, rotate, specific_force, to_angles};
    #[pymodule_export]
    use crate::kit::{Generator, ParityCase, parity_kinds, parity_shader};
    #[pymodule_export]
    use crate::missing::refuse_masked;
    #[pymodule_export]
    use crate::motion::{Hulls, check_step, loads, run, step_each};
    #[pymodule_export]
    use crate::picture::{Session, capture, draw, draw_to};
    #[pymodule_export]
    use crate::query::{in_water, query};
    #[pymodule_export]
    use crate::scene::{Scene, load_scene, presets, scene_bodies};
    #[pymodule_export]
    use crate::sea::{Sea, Seas};
    #[pymodule_export]
    use crate::world::{World, event_message};
    use pyo3::prelude::*;
    use wave_core::float;

    #[pymodule_init]
    fn constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("GRAVITY", wave_core::GRAVITY)?;
        module.add("WATER_DENSITY", wave_core::WATER_DENSITY)?;
        module.add("FRESH_WATER_DENSITY", wave_core::FRESH_WATER_DENSITY)?;
        module.add("NORTH", wave_core::Compass::default().north)?;
        module.add("GAMMA", wave_core::Spectrum::GAMMA)?;
        module.add("CONTROLS", float::CONTROLS)?;
        module.add("CHANGES", wave_core::limits::CHANGES)?;
        module.add("WEATHER_DENSITIES", wave_io::limits::WEATHER_DENSITIES)?;
        module.add("FREEDOMS", float::Locks::NAMES)?;
        module.add("THROTTLE", float::THROTTLE)?;
        module.add("RUDDER", float::RUDDER)
    }
}
