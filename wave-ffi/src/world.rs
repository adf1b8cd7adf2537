//! Worlds
//!
//! Experimental. A world holds bodies, the lines between them, and the wakes and splashes that they
//! make. It is the unit of saving, hashing and rollback, and its sea is kept apart from it. You choose
//! each body's and each line's id. Bodies pass through each other. A world's calls allocate.

use crate::body::{wave_body, wave_load, wave_state, wave_step};
use crate::fenv::Environment;
use crate::fittings::WAVE_CONTROLS;
use crate::geometry::{read_axes, wave_axes, wave_vec3};
use crate::hull::wave_hull;
use crate::memory::{Out, at_most, create, need, read, read_or_default, read_slice, records};
use crate::memory::{write_bytes, write_output, write_record};
use crate::sea::wave_sea;
use crate::status::{Failure, Result, guard, wave_status};
use std::ffi::c_void;
use wave_core::axes::Axes;
use wave_core::float::Body;
use wave_core::world::{Behaviour, Mover, Part, World};

/// Bodies, lines and disturbances at one time.
#[derive(Clone)]
pub struct wave_world {
    pub(crate) world: World,
    pub(crate) axes: Axes,
}

/// How a body behaves in a world. NULL in its place is the defaults.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_behaviour {
    /// Set by WAVE_BEHAVIOUR_INIT.
    pub size: usize,
    /// Events in each hull length, from 2 to 16. More leave fewer false ripples on its track.
    pub wake_density: f64,
    /// The time in which its thrusters cover 63% of a change of throttle, in s.
    pub lag: f64,
    /// Unless it is 0, the body makes a wake, and a splash when it falls in.
    pub wake: u32,
}

/// A world's time, and how much it holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct wave_world_info {
    /// Set by WAVE_WORLD_INFO_INIT.
    pub size: usize,
    /// Of its bodies' states, in s.
    pub time: f64,
    pub body_count: usize,
    pub line_count: usize,
    pub event_count: usize,
    /// How many of the events its bodies made in the last step.
    pub new_event_count: usize,
}

/// Your own threads, for a step or a bake. NULL in its place is the calling thread. The bits are the same.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_threads {
    /// Set by WAVE_THREADS_INIT.
    pub size: usize,
    /// The most parts to split the work into.
    pub count: usize,
    /// Calls work(parts, index) at most once for each index under `count`, on any threads, and
    /// returns when those calls have. It must not use the world.
    pub run: Option<
        unsafe extern "C" fn(
            work: unsafe extern "C" fn(parts: *mut c_void, index: usize),
            parts: *mut c_void,
            count: usize,
            context: *mut c_void,
        ),
    >,
    /// Passed to it.
    pub context: *mut c_void,
}

records!(wave_behaviour, wave_world_info, wave_threads);

/// Makes an empty world at a time in s. Its hulls must have the same axes.
#[unsafe(no_mangle)]
pub extern "C" fn wave_world_create(
    time: f64,
    axes: Option<&wave_axes>,
    world: Out<*mut wave_world>,
) -> wave_status {
    guard(|| {
        create(world, "world", || {
            Ok(wave_world { world: World::new(time)?, axes: read_axes(axes)? })
        })
    })
}

/// Copies a world, which is the quickest snapshot for a rollback.
#[unsafe(no_mangle)]
pub extern "C" fn wave_world_clone(
    world: Option<&wave_world>,
    copy: Out<*mut wave_world>,
) -> wave_status {
    guard(|| create(copy, "copy", || need(world, "world").cloned()))
}

/// Destroys a world.
#[unsafe(no_mangle)]
pub extern "C" fn wave_world_destroy(world: Option<Box<wave_world>>) {
    drop(world);
}

/// A world's time and counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_describe(
    world: Option<&wave_world>,
    info: *mut wave_world_info,
) -> wave_status {
    let describe = || {
        let world = &need(world, "world")?.world;
        Ok(wave_world_info {
            size: 0,
            time: world.time(),
            body_count: world.bodies().len(),
            line_count: world.lines().count(),
            event_count: world.disturbances().events().len(),
            new_event_count: world.new_events().len(),
        })
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(info, "info", describe) })
}

/// Adds a body. The world keeps its hull alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_add_body(
    world: Option<&mut wave_world>,
    id: u32,
    body: *const wave_body,
    behaviour: *const wave_behaviour,
) -> wave_status {
    guard(|| {
        let world = need(world, "world")?;
        // SAFETY: the caller passes a body with a live hull, and a record or null.
        let (body, given) =
            unsafe { (world.read_body(body)?, read_or_default(behaviour, "behaviour")?) };
        let mut behaviour = Behaviour::default().wake(given.wake != 0).lag(given.lag);
        behaviour.wake_density = given.wake_density;
        Ok(world.world.add_body(id, body, behaviour)?)
    })
}

/// Gives a body another hull, mass, state, forces and controls. It keeps its lines and its wake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_set_body(
    world: Option<&mut wave_world>,
    id: u32,
    body: *const wave_body,
) -> wave_status {
    guard(|| {
        let world = need(world, "world")?;
        // SAFETY: the caller passes a body with a live hull.
        let body = unsafe { world.read_body(body)? };
        Ok(world.world.replace_body(id, &body)?)
    })
}

/// Removes a body and its lines. Its wake runs on.
#[unsafe(no_mangle)]
pub extern "C" fn wave_world_remove_body(world: Option<&mut wave_world>, id: u32) -> wave_status {
    guard(|| found(need(world, "world")?.world.remove_body(id), "body", id).map(drop))
}

/// A body's pose and velocity.
#[unsafe(no_mangle)]
pub extern "C" fn wave_world_state(
    world: Option<&wave_world>,
    id: u32,
    state: Out<wave_state>,
) -> wave_status {
    let find = || {
        let wave_world { world, axes } = need(world, "world")?;
        Ok(wave_state::new(found(world.body(id), "body", id)?.state, axes.outward()))
    };
    guard(|| write_output(state, "state", find))
}

/// Sets them, as a physics engine does before each step.
#[unsafe(no_mangle)]
pub extern "C" fn wave_world_set_state(
    world: Option<&mut wave_world>,
    id: u32,
    state: Option<&wave_state>,
) -> wave_status {
    guard(|| {
        let wave_world { world, axes } = need(world, "world")?;
        Ok(world.set_state(id, need(state, "state")?.to_core(axes.inward()))?)
    })
}

/// Sets a body's first `count` controls, each from -1 to 1. They hold until you change them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_set_controls(
    world: Option<&mut wave_world>,
    id: u32,
    controls: *const f64,
    count: usize,
) -> wave_status {
    guard(|| {
        let world = &mut need(world, "world")?.world;
        let mut input = found(world.body(id), "body", id)?.input;
        at_most(count, WAVE_CONTROLS, "controls")?;
        // SAFETY: the caller passes that many.
        input.controls[..count]
            .copy_from_slice(unsafe { read_slice(controls, count, "controls")? });
        Ok(world.set_input(id, input)?)
    })
}

/// Sets your own force and torque on a body, as in wave_body. They hold until you change them.
#[unsafe(no_mangle)]
pub extern "C" fn wave_world_set_force(
    world: Option<&mut wave_world>,
    id: u32,
    force: wave_vec3,
    torque: wave_vec3,
) -> wave_status {
    guard(|| {
        let wave_world { world, axes } = need(world, "world")?;
        let (mut input, to) = (found(world.body(id), "body", id)?.input, axes.inward());
        (input.force, input.torque) = (to.vector(force.into()), to.torque(torque.into()));
        Ok(world.set_input(id, input)?)
    })
}

/// Moves the world on by `seconds`. Give it the same sea at every step. On failure nothing has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_step(
    world: Option<&mut wave_world>,
    sea: Option<&wave_sea>,
    seconds: f64,
    threads: *const wave_threads,
) -> wave_status {
    let host = Environment::current();
    // SAFETY: the caller passes a record or null.
    guard(|| unsafe { need(world, "world")?.step(sea, Mover::World(seconds), (threads, host)) })
}

/// For a physics engine: moves on all but the bodies' states. Set each body's state first, and apply
/// each one's wave_world_load during the engine's step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_step_for_host(
    world: Option<&mut wave_world>,
    sea: Option<&wave_sea>,
    step: *const wave_step,
    threads: *const wave_threads,
) -> wave_status {
    let host = Environment::current();
    // SAFETY: the caller passes a record, and another or null.
    guard(|| unsafe {
        let mover = Mover::Host(read(step, "step")?.to_core());
        need(world, "world")?.step(sea, mover, (threads, host))
    })
}

/// The load on a body in the last step, with the pull of its lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_load(
    world: Option<&wave_world>,
    id: u32,
    load: *mut wave_load,
) -> wave_status {
    let find = || {
        let wave_world { world, axes } = need(world, "world")?;
        Ok(wave_load::new(found(world.load(id), "body", id)?, axes.outward()))
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(load, "load", find) })
}

/// Lists a world's bytes: all that its later steps depend on, but for the sea and the hulls. They are
/// the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_to_bytes(
    world: Option<&wave_world>,
    bytes: *mut u8,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    // SAFETY: the caller has room for `capacity` bytes.
    guard(|| unsafe {
        write_bytes(&need(world, "world")?.world.to_bytes(), (bytes, capacity, count), "bytes")
    })
}

/// A hash of those bytes. Peers whose hashes agree, and whose seas' do, stay alike.
#[unsafe(no_mangle)]
pub extern "C" fn wave_world_hash(world: Option<&wave_world>, hash: Out<u64>) -> wave_status {
    guard(|| write_output(hash, "hash", || Ok(need(world, "world")?.world.hash())))
}

/// Makes a hull known, as adding a body does. To restore a world that a peer saved, give the same hulls
/// in the same order.
#[unsafe(no_mangle)]
pub extern "C" fn wave_world_add_hull(
    world: Option<&mut wave_world>,
    hull: Option<&wave_hull>,
) -> wave_status {
    guard(|| {
        let (world, hull) = (need(world, "world")?, need(hull, "hull")?);
        world.check_axes(hull.axes)?;
        Ok(world.world.add_hull(&hull.hull).map(drop)?)
    })
}

/// Becomes the world that was saved, to roll back or to join late. Damaged bytes are an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_restore(
    world: Option<&mut wave_world>,
    bytes: *const u8,
    count: usize,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes that many bytes.
        Ok(need(world, "world")?.world.restore(unsafe { read_slice(bytes, count, "bytes")? })?)
    })
}

/// Refuses an id that names no body, or no line.
pub(crate) fn found<T>(item: Option<T>, kind: &str, id: u32) -> Result<T> {
    item.ok_or_else(|| {
        Failure::value(format_args!("{kind} must be the id of one in the world, got {id}"))
    })
}

impl wave_world {
    fn check_axes(&self, axes: Axes) -> Result {
        if axes == self.axes {
            Ok(())
        } else {
            Err(Failure::value("hull must have the world's axes"))
        }
    }

    /// # Safety
    /// `body` is null or a record whose hull is null or live.
    unsafe fn read_body(&self, body: *const wave_body) -> Result<Body> {
        // SAFETY: the caller's promise.
        let (body, axes) = unsafe { read(body, "body")?.to_core()? };
        self.check_axes(axes).map(|()| body)
    }

    /// # Safety
    /// `threads` is null or a record whose function does as that says.
    unsafe fn step(
        &mut self,
        sea: Option<&wave_sea>,
        mover: Mover,
        (threads, host): (*const wave_threads, Environment),
    ) -> Result {
        // SAFETY: the caller's promise.
        let threads: wave_threads = unsafe { read_or_default(threads, "threads")? };
        // SAFETY: likewise.
        let spread =
            |parts: &mut [Part<'_>]| unsafe { threads.spread(host, parts, |part| part.run()) };
        Ok(self.world.step_in_parts(&need(sea, "sea")?.now(), mover, threads.count, spread)?)
    }
}

/// A slice's first part, its length, and the work to do on a part.
type Shared<T> = (*mut T, usize, fn(&mut T));

impl wave_threads {
    /// Has the host's threads do `work` on the parts. The caller must do any that they leave.
    ///
    /// # Safety
    /// `run` is null or does as its field says.
    pub(crate) unsafe fn spread<T: Send>(
        self,
        host: Environment,
        parts: &mut [T],
        work: fn(&mut T),
    ) {
        let (Some(run), count) = (self.run, parts.len()) else { return };
        let shared = &mut (parts.as_mut_ptr(), count, work) as *mut Shared<T>;
        // SAFETY: the caller's promise. The parts outlive the call.
        host.call_back(&mut || unsafe { run(run_part::<T>, shared.cast(), count, self.context) });
    }
}

/// # Safety
/// `parts` is a [`Shared`], and no other thread has this index.
unsafe extern "C" fn run_part<T>(parts: *mut c_void, index: usize) {
    // A part that fails keeps its error, and one that panics is run again by the caller.
    guard(|| {
        // SAFETY: the caller's promise.
        let (first, count, work) = unsafe { *parts.cast::<Shared<T>>() };
        if index < count {
            // SAFETY: the index is in range, and this thread's alone.
            work(unsafe { &mut *first.add(index) });
        }
        Ok(())
    });
}

impl Default for wave_behaviour {
    fn default() -> Self {
        let Behaviour { wake, wake_density, lag, .. } = Behaviour::default();
        Self { size: 0, wake_density, lag, wake: wake.into() }
    }
}
