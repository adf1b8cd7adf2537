//! Loads and steps

use crate::body::{wave_body, wave_state};
use crate::geometry::wave_vec3;
use crate::memory::{OutArray, read, read_each, records};
use crate::scratch::{wave_scratch, with_bodies};
use crate::status::wave_status;
use crate::surface::wave_surface;
use wave_core::Surface;
use wave_core::axes::Conversion;
use wave_core::float::{self, Load, Step};

/// The step that a physics engine is about to take.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_step {
    /// Set by WAVE_STEP_INIT.
    pub size: usize,
    /// Its length, from 1e-6 to 1.
    pub seconds: f64,
    /// Into how many parts the engine splits it while it holds the force constant. The default of 1
    /// is right for Bullet and Jolt.
    pub substeps: u32,
    /// Unless it is 0, loads include the bed's push. The default is 0, for an engine with its own terrain.
    pub grounding: u32,
}

/// What the water does to a body over one step, in the world's frame. Gravity is not included.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct wave_load {
    /// Set by WAVE_LOAD_INIT.
    pub size: usize,
    /// Apply it at the centre of mass: pressure, drag, damping, added mass, foils and propellers.
    pub force: wave_vec3,
    /// Apply it with the force.
    pub torque: wave_vec3,
    /// The force of pressure alone, as on a body held still.
    pub pressure_force: wave_vec3,
    /// The torque of that pressure.
    pub pressure_torque: wave_vec3,
    /// The propellers' part of the force.
    pub thrust: wave_vec3,
    /// The bed's part of it.
    pub ground_force: wave_vec3,
    /// In units^3.
    pub displaced_volume: f64,
    /// The centre of that volume, or the centre of mass if there is none.
    pub centre_of_buoyancy: wave_vec3,
    /// In units^2.
    pub wetted_area: f64,
    /// The water's mean velocity over that area, in units/s.
    pub water_velocity: wave_vec3,
}

records!(wave_step, wave_load);

/// For a physics engine: the load on each body during a step that starts at the surface's time.
/// Turn the engine's own damping off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_bodies_load(
    surface: Option<&wave_surface>,
    bodies: *const wave_body,
    count: usize,
    step: *const wave_step,
    loads: *mut wave_load,
    scratch: Option<&mut wave_scratch>,
) -> wave_status {
    let work = |surface: &Surface<'_>, to: Conversion, scratch: &mut wave_scratch| {
        // SAFETY: the caller passes a record, and has room for a load for each body.
        let (step, out) =
            unsafe { (read(step, "step")?, OutArray::records(loads, count, 0, "loads")?) };
        float::loads(
            surface,
            &scratch.bodies,
            step.to_core(),
            &mut scratch.loads,
            &mut scratch.core,
        )?;
        out.put(0, scratch.loads.iter().map(|load| wave_load::new(load, to)));
        Ok(())
    };
    // SAFETY: the caller passes that many bodies, with live hulls.
    unsafe { with_bodies(surface, (bodies, count), scratch, work) }
}

/// Without an engine: moves each body on by `seconds` from the surface's time. `loads` may be NULL.
/// Bodies run aground, but do not collide. Each gets the bits that it would get alone, on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_bodies_step(
    surface: Option<&wave_surface>,
    bodies: *mut wave_body,
    count: usize,
    seconds: f64,
    loads: *mut wave_load,
    scratch: Option<&mut wave_scratch>,
) -> wave_status {
    let work = |surface: &Surface<'_>, to: Conversion, scratch: &mut wave_scratch| {
        // SAFETY: the caller has room for a load for each body if it wants them, and the bodies
        // may be written.
        let (out, moved, before) = unsafe {
            (
                OutArray::records(loads, if loads.is_null() { 0 } else { count }, 0, "loads")?,
                OutArray::records(bodies, count, 0, "bodies")?,
                read_each(bodies, count, "bodies")?,
            )
        };
        float::step(
            surface,
            &mut scratch.bodies,
            seconds,
            Some(&mut scratch.loads),
            &mut scratch.core,
        )?;
        out.put(0, scratch.loads.iter().map(|load| wave_load::new(load, to)));
        let after = before.flatten().zip(&scratch.bodies);
        moved.put(
            0,
            after.map(|(body, ours)| wave_body { state: wave_state::new(ours.state, to), ..body }),
        );
        Ok(())
    };
    // SAFETY: the caller passes that many bodies, with live hulls.
    unsafe { with_bodies(surface, (bodies, count), scratch, work) }
}

impl Default for wave_step {
    fn default() -> Self {
        Self { size: 0, seconds: 0.0, substeps: 1, grounding: 0 }
    }
}

impl wave_step {
    pub(crate) fn to_core(self) -> Step {
        Step::new(self.seconds).substeps(self.substeps as usize).grounding(self.grounding != 0)
    }
}

impl wave_load {
    pub(crate) fn new(load: &Load, to: Conversion) -> Self {
        Self {
            size: 0,
            force: to.vector(load.force).into(),
            torque: to.torque(load.torque).into(),
            pressure_force: to.vector(load.pressure_force).into(),
            pressure_torque: to.torque(load.pressure_torque).into(),
            thrust: to.vector(load.thrust).into(),
            ground_force: to.vector(load.ground_force).into(),
            displaced_volume: to.volume(load.displaced_volume),
            centre_of_buoyancy: to.vector(load.centre_of_buoyancy).into(),
            wetted_area: to.area(load.wetted_area),
            water_velocity: to.vector(load.water_velocity).into(),
        }
    }
}
