//! Many bodies in one call. Small ones share a query of the sea, which fills its SIMD lanes.

use super::ground::Contact;
use super::load::Integrator;
use super::reaction::WATER_WEIGHT;
use super::wetted::Reading;
use super::{Body, Hull, Load, State, Step};
use crate::{Error, Sea, Series, Surface, Water};
use alloc::vec::Vec;
use core::ops::Range;
use glam::DVec3;

/// Bodies are read together up to this many places, which stay in the first-level cache.
const GROUP: usize = 256;

/// A sea at one time, as bodies read it.
pub(super) trait Waters {
    fn sea(&self) -> &Sea;
    fn water_into(&self, points: &[DVec3], out: &mut [Water]) -> Result<(), Error>;
}

macro_rules! waters {
    ($($Type:ident),*) => {$(
        impl Waters for $Type<'_> {
            fn sea(&self) -> &Sea {
                self.sea
            }

            fn water_into(&self, points: &[DVec3], out: &mut [Water]) -> Result<(), Error> {
                $Type::water_into(self, points, out)
            }
        }
    )*};
}

waters!(Surface, Series);

/// Working memory for one thread. It grows to fit the largest hull, and after that no step
/// allocates. Nothing in it carries over from one call to the next.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    places: Vec<DVec3>,
    water: Vec<Water>,
    readings: Vec<Reading>,
    depths: Vec<f64>,
    contacts: Vec<Contact>,
}

impl Scratch {
    /// Makes room for this hull now, so that not even the first step allocates.
    pub fn reserve(&mut self, hull: &Hull) {
        self.make_room(hull.readings());
    }

    fn make_room(&mut self, count: usize) {
        let count = count.max(GROUP);
        if self.water.len() < count {
            self.places.reserve(count);
            self.contacts.reserve(count);
            self.water.resize(count, Water::default());
            self.readings.resize(count, Reading::default());
            self.depths.resize(count, 0.0);
        }
    }

    /// The bodies' readings, one after another.
    pub(super) fn read(
        &mut self,
        waters: &dyn Waters,
        bodies: &[Body],
    ) -> Result<&[Reading], Error> {
        let count = bodies.iter().map(|body| body.hull.readings()).sum();
        self.places.clear();
        self.make_room(count);
        for body in bodies {
            let (hull, axes, first) = (&body.hull, body.axes(), self.places.len());
            hull.shape.places(axes, &mut self.places);
            let fittings = hull
                .propellers
                .iter()
                .map(|p| p.position)
                .chain(hull.foils.iter().map(|f| f.position));
            self.places.extend(fittings.map(|position| axes.to_world(position)));
            let centre = body.state.position + axes.to_world(hull.centre);
            self.places[first..].iter_mut().for_each(|place| *place += centre);
        }
        waters.water_into(&self.places, &mut self.water[..count])?;

        let mut found = self.places.iter().zip(&self.water).zip(&mut self.readings);
        for body in bodies {
            let axes = body.axes();
            for ((place, water), reading) in found.by_ref().take(body.hull.readings()) {
                let (depth, head) =
                    (water.surface_height - place.y, water.pressure * (1.0 / WATER_WEIGHT));
                *reading = Reading { depth, head, flow: axes.to_body(water.velocity) };
            }
        }
        Ok(&self.readings[..count])
    }

    /// The response of the body whose readings start at `first`, which then moves past them.
    fn respond(
        &mut self,
        (sea, body): (&Sea, &Body),
        first: &mut usize,
        step: Step,
        by: Integrator,
    ) -> (Load, State) {
        let own = *first..*first + body.hull.readings();
        *first = own.end;
        self.contacts.clear();
        if step.grounding {
            let found = (&self.places[own.clone()], &self.water[own.clone()]);
            body.find_contacts(sea, found, step.seconds, &mut self.contacts);
        }
        body.respond(&self.readings[own], (&mut self.depths, &mut self.contacts), step, by)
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
                scratch.respond((surface.sea(), &bodies[index]), first, step, Integrator::Host).0;
        }
    }
    Ok(())
}

/// Moves each body on by `seconds` from the surface's time, under gravity, the water, the bed and its
/// [`Input`](super::Input), and writes the load that it bore if asked. Bodies do not meet each other. Each
/// gets the bits that it would get alone, on every platform.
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
    step_in(surface, bodies, seconds, loads, scratch)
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
    let times = [time];
    let series = sea.series(&times)?;
    if series.is_quick() {
        return step_in(&series, bodies, seconds, loads, scratch);
    }
    step_in_surface(sea, time, bodies, seconds, loads, scratch)
}

/// It keeps a surface off its caller's stack.
#[inline(never)]
fn step_in_surface(
    sea: &Sea,
    time: f64,
    bodies: &mut [Body],
    seconds: f64,
    loads: Option<&mut [Load]>,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    step(&sea.at(time)?, bodies, seconds, loads, scratch)
}

fn step_in(
    waters: &dyn Waters,
    bodies: &mut [Body],
    seconds: f64,
    mut loads: Option<&mut [Load]>,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    let step = Step::new(seconds).grounding(true);
    check_all(bodies, step, loads.as_ref().map_or(bodies.len(), |loads| loads.len()))?;
    let mut group = 0..0;
    while next_group(bodies, &mut group) {
        scratch.read(waters, &bodies[group.clone()])?;
        let first = &mut 0;
        for index in group.clone() {
            let body = &mut bodies[index];
            let (load, state) = scratch.respond((waters.sea(), body), first, step, Integrator::Own);
            body.state = state.coasted(body.mass.centre, seconds);
            if let Some(loads) = &mut loads {
                loads[index] = load;
            }
        }
    }
    Ok(())
}

fn check_all(bodies: &[Body], step: Step, loads: usize) -> Result<(), Error> {
    step.check()?;
    if loads != bodies.len() {
        return Err(Error::new("loads", "must have one place for each body").got(loads as f64));
    }
    let name =
        |error: Error, index| if bodies.len() > 1 { error.within("body", index) } else { error };
    bodies.iter().enumerate().try_for_each(|(index, body)| body.check().map_err(|e| name(e, index)))
}

/// Moves `group` on to the next bodies that are read together, and says whether there are any.
fn next_group(bodies: &[Body], group: &mut Range<usize>) -> bool {
    let mut places = 0;
    let fitting = bodies[group.end..].iter().take_while(|body| {
        places += body.hull.readings();
        places <= GROUP
    });
    *group = group.end..group.end + fitting.count().max(1);
    group.end <= bodies.len()
}
