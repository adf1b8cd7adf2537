//! Bodies
//!
//! A body is your own struct, and nothing is remembered between steps: to roll back, restore its
//! state. Its hull must have the surface's axes. Gravity is 9.80665 m/s^2 and the water 1025 kg/m^3.

use crate::fittings::WAVE_CONTROLS;
use crate::geometry::{wave_quat, wave_vec3};
use crate::hull::wave_hull;
use crate::mass::wave_mass;
use crate::memory::{Column, Out, answer, at_most, create, need, read, read_each, records};
use crate::status::{Failure, Result, guard, wave_status};
use crate::surface::{open, wave_surface};
use wave_core::Surface;
use wave_core::axes::{Axes, Conversion};
use wave_core::float::{self, Body, Load, Scratch, State, Step};
use wave_core::limits;

/// Most bodies in one call.
pub const WAVE_MAX_BODIES: usize = 1048576;

/// Working memory for one thread. It grows to fit, and after that no call that uses it allocates.
/// Wherever one is taken, NULL allocates for that call alone.
#[derive(Default)]
pub struct wave_scratch {
    core: Scratch,
    bodies: Vec<Body>,
    loads: Vec<Load>,
    ends: Vec<wave_vec3>,
    probes: Vec<wave_probe_state>,
}

/// All that changes as a body moves, in the world's frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct wave_state {
    /// Of the origin of the body's own frame.
    pub position: wave_vec3,
    /// From the body's frame to the world's.
    pub rotation: wave_quat,
    /// Of the centre of mass, in units/s, as physics engines report it.
    pub velocity: wave_vec3,
    /// About the world's axes, in radians/s.
    pub angular_velocity: wave_vec3,
}

/// A rigid body that floats. It starts at rest at the origin, and needs a hull and a mass.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_body {
    /// Set by WAVE_BODY_INIT.
    pub size: usize,
    /// Its shape.
    pub hull: *const wave_hull,
    /// From wave_hull_mass, or your engine's own.
    pub mass: wave_mass,
    /// Its pose and velocity.
    pub state: wave_state,
    /// The sum of your own forces but gravity, at the centre of mass. The stepper applies it. With a
    /// physics engine you do, and it is given here so that the water's inertia can resist it.
    pub force: wave_vec3,
    /// Likewise your own torques, in kg*unit^2/s^2.
    pub torque: wave_vec3,
    /// Levers from -1 to 1 for propellers and foils.
    pub controls: [f64; WAVE_CONTROLS],
}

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

/// One probe as the water finds it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_probe_state {
    /// Set by WAVE_PROBE_STATE_INIT.
    pub size: usize,
    /// Its centre in the world.
    pub position: wave_vec3,
    /// How far that is under the surface, in units. It is negative in the air.
    pub depth: f64,
    /// The share of its volume that is under water, from 0 to 1.
    pub immersion: f64,
    /// At its centre, in units/s.
    pub water_velocity: wave_vec3,
}

records!(wave_body, wave_step, wave_load, wave_probe_state);

/// Makes working memory.
#[unsafe(no_mangle)]
pub extern "C" fn wave_scratch_create(scratch: Out<*mut wave_scratch>) -> wave_status {
    guard(|| create(scratch, "scratch", || Ok(wave_scratch::default())))
}

/// Makes room for this hull and this many bodies now, so that not even the first step allocates.
#[unsafe(no_mangle)]
pub extern "C" fn wave_scratch_reserve(
    scratch: Option<&mut wave_scratch>,
    hull: Option<&wave_hull>,
    body_count: usize,
) -> wave_status {
    guard(|| {
        let (scratch, hull) = (need(scratch, "scratch")?, need(hull, "hull")?);
        at_most(body_count, WAVE_MAX_BODIES, "bodies")?;
        scratch.core.reserve(&hull.hull);
        scratch.bodies.reserve(body_count);
        scratch.loads.clear();
        scratch.loads.reserve(body_count);
        Ok(())
    })
}

/// Ends working memory.
#[unsafe(no_mangle)]
pub extern "C" fn wave_scratch_destroy(scratch: Option<Box<wave_scratch>>) {
    drop(scratch);
}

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
            unsafe { (read(step, "step")?, Column::records(loads, count, 0, "loads")?) };
        let step =
            Step::new(step.seconds).substeps(step.substeps as usize).grounding(step.grounding != 0);
        float::loads(surface, &scratch.bodies, step, &mut scratch.loads, &mut scratch.core)?;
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
                Column::records(loads, if loads.is_null() { 0 } else { count }, 0, "loads")?,
                Column::records(bodies, count, 0, "bodies")?,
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

/// The state of a body after it coasts for `seconds`. The stepper moves bodies so, and a negative
/// time gives the pose at any moment within the latest step, for drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_body_coast(
    body: *const wave_body,
    seconds: f64,
    state: Out<wave_state>,
) -> wave_status {
    let coast = || {
        // SAFETY: the caller passes a body with a live hull.
        let (body, axes) = unsafe { read(body, "body")?.to_core()? };
        body.check()?;
        if !limits::TIME.contains(&seconds) {
            let most = limits::TIME.end();
            return Err(Failure::value(format_args!(
                "seconds must be within {most:e}, got {seconds}"
            )));
        }
        Ok(wave_state::new(body.state.coasted(body.mass.centre, seconds), axes.outward()))
    };
    guard(|| answer(state, "state", coast))
}

/// Lists where the surface meets a hull's triangles, as pairs of points in the world. The segments
/// come in no order and join into loops. There is at most one for each triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_body_waterline(
    surface: Option<&wave_surface>,
    body: *const wave_body,
    scratch: Option<&mut wave_scratch>,
    ends: *mut wave_vec3,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    let work = |surface: &Surface<'_>, to: Conversion, scratch: &mut wave_scratch| {
        let segments = scratch.bodies[0].waterline(surface, &mut scratch.core)?;
        scratch.ends.clear();
        scratch.ends.reserve(2 * scratch.bodies[0].hull.triangles().len());
        scratch.ends.extend(segments.flatten().map(|end| wave_vec3::from(to.vector(end))));
        // SAFETY: the caller has room for `capacity` points.
        unsafe { Column::plain(ends, capacity, 0, "ends")? }
            .list(scratch.ends.iter().copied(), count)
    };
    // SAFETY: the caller passes a body with a live hull.
    unsafe { with_bodies(surface, (body, 1), scratch, work) }
}

/// Lists the state of each probe, in the order of wave_hull_points. A hull of triangles has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_body_probes(
    surface: Option<&wave_surface>,
    body: *const wave_body,
    scratch: Option<&mut wave_scratch>,
    probes: *mut wave_probe_state,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    let work = |surface: &Surface<'_>, to: Conversion, scratch: &mut wave_scratch| {
        let found = scratch.bodies[0].probes(surface, &mut scratch.core)?;
        scratch.probes.clear();
        scratch.probes.extend(found.map(|probe| wave_probe_state {
            size: 0,
            position: to.vector(probe.position).into(),
            depth: to.length(probe.depth),
            immersion: probe.immersion,
            water_velocity: to.vector(probe.water_velocity).into(),
        }));
        // SAFETY: the caller has room for `capacity` records.
        unsafe { Column::records(probes, capacity, 0, "probes")? }
            .list(scratch.probes.iter().copied(), count)
    };
    // SAFETY: the caller passes a body with a live hull.
    unsafe { with_bodies(surface, (body, 1), scratch, work) }
}

/// Does `work` with the bodies in the scratch, in our axes, and a load's room for each.
///
/// # Safety
/// As [`read_each`], and each body's hull is null or live.
unsafe fn with_bodies(
    surface: Option<&wave_surface>,
    (first, count): (*const wave_body, usize),
    scratch: Option<&mut wave_scratch>,
    work: impl FnOnce(&Surface<'_>, Conversion, &mut wave_scratch) -> Result,
) -> wave_status {
    let mut own = wave_scratch::default();
    let scratch = scratch.unwrap_or(&mut own);
    let status = guard(|| {
        let (surface, axes) = open(surface)?;
        at_most(count, WAVE_MAX_BODIES, "bodies")?;
        let name = if count == 1 { "body" } else { "bodies" };
        // SAFETY: the caller's promise.
        for (index, body) in unsafe { read_each(first, count, name)? }.enumerate() {
            // SAFETY: likewise.
            let (body, own) = unsafe { body?.to_core() }.map_err(|e| e.within("body", index))?;
            if own != axes {
                return Err(
                    Failure::value("hull must have the surface's axes").within("body", index)
                );
            }
            scratch.bodies.push(body);
        }
        scratch.loads.resize(count, Load::default());
        work(surface, axes.outward(), scratch)
    });
    scratch.bodies.clear();
    status
}

impl Default for wave_step {
    fn default() -> Self {
        Self { size: 0, seconds: 0.0, substeps: 1, grounding: 0 }
    }
}

impl wave_state {
    pub(crate) fn new(state: State, to: Conversion) -> Self {
        let State { position, rotation, velocity, angular_velocity } = convert(state, to);
        Self {
            position: position.into(),
            rotation: rotation.into(),
            velocity: velocity.into(),
            angular_velocity: angular_velocity.into(),
        }
    }

    fn to_core(self, to: Conversion) -> State {
        let mut state = State::at(self.position.into(), self.rotation.into());
        (state.velocity, state.angular_velocity) =
            (self.velocity.into(), self.angular_velocity.into());
        convert(state, to)
    }
}

fn convert(state: State, to: Conversion) -> State {
    State {
        position: to.vector(state.position),
        rotation: to.rotation(state.rotation),
        velocity: to.vector(state.velocity),
        angular_velocity: to.spin(state.angular_velocity),
    }
}

impl wave_body {
    pub(crate) fn new(body: &Body, hull: &wave_hull) -> Self {
        let to = hull.axes.outward();
        Self {
            size: 0,
            hull,
            mass: wave_mass::new(body.mass, to),
            state: wave_state::new(body.state, to),
            force: to.vector(body.input.force).into(),
            torque: to.torque(body.input.torque).into(),
            controls: body.input.controls,
        }
    }

    /// The body, and the axes of its hull.
    ///
    /// # Safety
    /// The hull is null or live.
    unsafe fn to_core(self) -> Result<(Body, Axes)> {
        // SAFETY: the caller's promise.
        let wave_hull { hull, axes, .. } = need(unsafe { self.hull.as_ref() }, "hull")?;
        let to = axes.inward();
        let mut body = Body::new(hull.clone(), self.mass.to_core(to)).state(self.state.to_core(to));
        body.input.force = to.vector(self.force.into());
        body.input.torque = to.torque(self.torque.into());
        body.input.controls = self.controls;
        Ok((body, *axes))
    }
}

impl wave_load {
    fn new(load: &Load, to: Conversion) -> Self {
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
