//! Many bodies in one call. Small ones share a query of the sea, which fills its SIMD lanes.

use super::contact::Contact;
use super::dynamics::{self, Surroundings, Workspace};
use super::load::Integrator;
use super::walls::OUTLINE;
use super::wetted::WaterSample;
use super::{Body, Hull, Load, Locks, Mover, Response, State, Step, v1};
use crate::{Error, Physics, Sea, Series, Surface, Water, limits};
use alloc::vec::Vec;
use core::ops::Range;
use glam::DVec3;

/// Bodies share a query up to this many sample points, which fit the L1 cache.
const GROUP: usize = 256;

/// The sea at one time: a surface, or a series of a single time.
pub(super) trait WaterSource {
    fn sea(&self) -> &Sea;
    fn water_into(&self, points: &[DVec3], out: &mut [Water]) -> Result<(), Error>;
    /// The air's velocity at a point, or nothing if that is out of range.
    fn wind(&self, point: DVec3) -> DVec3;
}

macro_rules! water_source {
    ($($Type:ident),*) => {$(
        impl WaterSource for $Type<'_> {
            fn sea(&self) -> &Sea {
                self.sea
            }

            fn water_into(&self, points: &[DVec3], out: &mut [Water]) -> Result<(), Error> {
                $Type::water_into(self, points, out)
            }

            fn wind(&self, point: DVec3) -> DVec3 {
                let mut wind = [DVec3::ZERO];
                self.wind_into(&[point], &mut wind).map_or(DVec3::ZERO, |()| wind[0])
            }
        }
    )*};
}

water_source!(Surface, Series);

/// Working memory for one thread. It grows to fit the largest hull, and after that no step
/// allocates. Nothing in it carries over from one call to the next.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    positions: Vec<DVec3>,
    water: Vec<Water>,
    samples: Vec<WaterSample>,
    workspace: Workspace,
    contacts: Vec<Contact>,
}

impl Scratch {
    /// Allocates for this hull now, so that not even the first step allocates.
    pub fn reserve(&mut self, hull: &Hull) {
        self.reserve_samples(hull.sample_count());
    }

    fn reserve_samples(&mut self, count: usize) {
        let count = count.max(GROUP);
        if self.water.len() < count {
            self.positions.reserve(count);
            self.contacts.reserve(2 * count + OUTLINE);
            self.water.resize(count, Water::default());
            self.samples.resize(count, WaterSample::default());
            self.workspace.depths.resize(count, 0.0);
            self.workspace.columns.resize(count / 2, Default::default());
            self.workspace.jets.reserve(limits::FITTINGS);
        }
    }

    /// Samples the water for each body, and returns the samples one body after another.
    pub(super) fn read(
        &mut self,
        source: &dyn WaterSource,
        bodies: &[Body],
    ) -> Result<&[WaterSample], Error> {
        let count = bodies.iter().map(|body| body.hull.sample_count()).sum();
        self.positions.clear();
        self.reserve_samples(count);
        for body in bodies {
            let (hull, axes, first) = (&body.hull, body.axes(), self.positions.len());
            hull.geometry.positions(axes, &mut self.positions);
            self.positions
                .extend(hull.fittings.iter().map(|fitting| axes.to_world(fitting.position())));
            if let Some(tables) = &hull.tables {
                self.positions.extend(dynamics::lattice_points(body, tables, axes));
            }
            let centre = body.state.position + axes.to_world(hull.centre);
            self.positions[first..].iter_mut().for_each(|position| *position += centre);
        }
        source.water_into(&self.positions, &mut self.water[..count])?;

        let mut found = self.positions.iter().zip(&self.water).zip(&mut self.samples);
        for body in bodies {
            let axes = body.axes();
            for ((position, water), sample) in found.by_ref().take(body.hull.sample_count()) {
                let (depth, head) = (
                    water.surface_height - position.y,
                    water.pressure * (1.0 / (water.density * crate::GRAVITY)),
                );
                *sample = WaterSample { depth, head, flow: axes.to_body(water.velocity) };
            }
        }
        Ok(&self.samples[..count])
    }

    /// The load and new state of the body whose samples start at `first`. Advances `first` past
    /// them.
    fn respond(
        &mut self,
        (source, body): (&dyn WaterSource, &Body),
        first: &mut usize,
        step: Step,
        by: Integrator,
    ) -> (Load, State) {
        let own = *first..*first + body.hull.sample_count();
        *first = own.end;
        self.contacts.clear();
        let (samples, water) = (&self.samples[own.clone()], &self.water[own.clone()]);
        let found = (&self.positions[own], water);
        if step.grounding {
            body.find_contacts(source.sea(), found, step.seconds, &mut self.contacts);
        }
        let Some(tables) = &body.hull.tables else {
            return v1::respond(
                body,
                samples,
                (&mut self.workspace.depths, &mut self.contacts),
                step,
                by,
            );
        };
        if step.grounding {
            body.find_walls(source.sea(), found, step.seconds, &mut self.contacts);
        }
        // Part of a hull may lie over another basin, so its deepest point says which water it is in.
        let others = if source.sea().site().is_some() { 1..samples.len() } else { 0..0 };
        let deepest =
            others.fold(0, |a, b| if samples[b].depth > samples[a].depth { b } else { a });
        let (density, wind) = (water[deepest].density, &|point| source.wind(point));
        let scratch = (&mut self.workspace, &mut self.contacts[..]);
        dynamics::respond(
            (body, tables),
            Surroundings { samples, density, wind },
            scratch,
            step,
            by,
        )
    }
}

/// The load on each body, for a physics engine to apply during `step`, which starts at the
/// surface's time. Each body gets the bits that it would get alone.
///
/// # Errors
/// If the slices differ in length, the step is out of range, or a body fails [`Body::check`].
pub fn loads(
    surface: &Surface<'_>,
    bodies: &[Body],
    step: Step,
    loads: &mut [Load],
    scratch: &mut Scratch,
) -> Result<(), Error> {
    check_all(bodies, step, loads.len())?;
    let mut group = 0..0;
    while next_group(bodies, &mut group) {
        scratch.read(surface, &bodies[group.clone()])?;
        let first = &mut 0;
        for index in group.clone() {
            loads[index] =
                scratch.respond((surface, &bodies[index]), first, step, Integrator::Host).0;
        }
    }
    Ok(())
}

/// Advances each body by `seconds` from the surface's time, under gravity, the water, the bed and
/// its [`Input`](super::Input), and writes its load if asked. Bodies do not collide with each
/// other. Each gets the bits that it would get alone, on every platform.
///
/// # Errors
/// As [`loads`]. No body has moved then.
pub fn step(
    surface: &Surface<'_>,
    bodies: &mut [Body],
    seconds: f64,
    loads: Option<&mut [Load]>,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    step_in(surface, bodies, (seconds, Locks::default()), loads, scratch)
}

/// [`step`] from a time in seconds, with the same bits. It makes no [`Surface`], so it suits many
/// seas that each have a time and a body or two of their own.
///
/// # Errors
/// As [`step`] and [`Sea::at`].
pub fn step_at(
    sea: &Sea,
    time: f64,
    bodies: &mut [Body],
    seconds: f64,
    loads: Option<&mut [Load]>,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    step_locked(sea, time, bodies, (seconds, Locks::default()), loads, scratch)
}

/// [`step_at`] for so many seconds, with each body held in some of its degrees of freedom. A load is
/// the water's on the body as it is held, without the force that holds it.
///
/// **Experimental.**
///
/// # Errors
/// As [`step_at`], and if anything is locked and a hull follows physics 1.
pub fn step_locked(
    sea: &Sea,
    time: f64,
    bodies: &mut [Body],
    step: (f64, Locks),
    loads: Option<&mut [Load]>,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    let times = [time];
    let series = sea.series(&times)?;
    if series.is_quick() {
        return step_in(&series, bodies, step, loads, scratch);
    }
    step_in_surface(sea, time, bodies, step, loads, scratch)
}

/// Not inlined, to keep a surface out of its caller's stack frame.
#[inline(never)]
fn step_in_surface(
    sea: &Sea,
    time: f64,
    bodies: &mut [Body],
    step: (f64, Locks),
    loads: Option<&mut [Load]>,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    step_in(&sea.at(time)?, bodies, step, loads, scratch)
}

fn step_in(
    source: &dyn WaterSource,
    bodies: &mut [Body],
    (seconds, locks): (f64, Locks),
    mut loads: Option<&mut [Load]>,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    let step = Step::new(seconds).grounding(true);
    check_all(bodies, step, loads.as_ref().map_or(bodies.len(), |loads| loads.len()))?;
    let is_held = locks != Locks::default();
    if is_held {
        if bodies.iter().any(|body| body.hull.physics() == Physics::V1) {
            return Err(Error::new("lock", "needs physics 2 in each hull"));
        }
        bodies.iter_mut().for_each(|body| body.state = locks.restrain(body.state));
    }
    let mut group = 0..0;
    while next_group(bodies, &mut group) {
        scratch.read(source, &bodies[group.clone()])?;
        let first = &mut 0;
        for index in group.clone() {
            let body = &mut bodies[index];
            let (mut load, mut state) =
                scratch.respond((source, body), first, step, Integrator::Own);
            if is_held {
                let free = Response { load, state, system: scratch.workspace.system };
                (load, state) = locks.hold(body, &free, seconds);
            }
            body.state = state;
            if let Some(loads) = &mut loads {
                loads[index] = load;
            }
        }
    }
    Ok(())
}

/// Each body's step, for a world, which has checked them.
pub(crate) fn respond(
    surface: &Surface<'_>,
    bodies: &[Body],
    mover: Mover,
    responses: &mut [Response],
    scratch: &mut Scratch,
) -> Result<(), Error> {
    let ((step, integrator), mut group) = (mover.parts(), 0..0);
    // Points that are queried together pay for each other's disturbances, so then each body is alone.
    let alone = |group: &Range<usize>| surface.disturbed().map(|_| bodies.len().min(group.end + 1));
    while next_group(&bodies[..alone(&group).unwrap_or(bodies.len())], &mut group) {
        scratch.read(surface, &bodies[group.clone()])?;
        let first = &mut 0;
        for index in group.clone() {
            let (load, state) = scratch.respond((surface, &bodies[index]), first, step, integrator);
            responses[index] = Response { load, state, system: scratch.workspace.system };
        }
    }
    Ok(())
}

pub(crate) fn check_all(bodies: &[Body], step: Step, loads: usize) -> Result<(), Error> {
    step.check()?;
    if loads != bodies.len() {
        return Err(Error::new("loads", "must have one place for each body").got(loads as f64));
    }
    let name =
        |error: Error, index| if bodies.len() > 1 { error.within("body", index) } else { error };
    bodies.iter().enumerate().try_for_each(|(index, body)| body.check().map_err(|e| name(e, index)))
}

/// Advances `group` to the next bodies that share a query. Returns false after the last.
fn next_group(bodies: &[Body], group: &mut Range<usize>) -> bool {
    let mut positions = 0;
    let fitting = bodies[group.end..].iter().take_while(|body| {
        positions += body.hull.sample_count();
        positions <= GROUP
    });
    *group = group.end..group.end + fitting.count().max(1);
    group.end <= bodies.len()
}
