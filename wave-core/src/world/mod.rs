//! Bodies, lines and disturbances, stepped together: the unit of saving, hashing and rollback.
//!
//! **Experimental.**
//!
//! ```
//! use wave_core::float::{Body, Hull, HullDesc, State, Weight};
//! use wave_core::world::{Behaviour, World};
//! use wave_core::{Physics, Sea, SeaDesc, glam::DQuat, glam::dvec2, glam::dvec3, mesh::Solid};
//!
//! let sea = Sea::new(&SeaDesc::default().physics(Physics::V2))?;
//! let hull = Hull::new(&Solid::cuboid(dvec3(2.0, 1.0, 2.0))?, &HullDesc::default())?;
//! let mass = hull.mass(Weight::Draft(0.4))?;
//! let mut world = World::new(0.0)?;
//! let high = State::at(dvec3(0.0, 3.0, 0.0), DQuat::IDENTITY);
//! world.add_body(7, Body::new(hull, mass).state(high), Behaviour::default())?;
//! let saved = world.to_bytes();
//! for _ in 0..300 {
//!     world.step(&sea, 1.0 / 60.0)?;
//! }
//! assert_ne!(world.surface(&sea)?.height(dvec2(4.0, 0.0)), 0.0);
//! world.restore(&saved)?;
//! assert_eq!(world.surface(&sea)?.height(dvec2(4.0, 0.0)), 0.0);
//! # Ok::<(), wave_core::Error>(())
//! ```

mod line;
mod member;
mod step;
mod tension;

pub use crate::float::Mover;
pub use line::{Line, Tension};
pub use member::Behaviour;
pub(crate) use member::{Form, Member, Track};
pub use step::Part;

use crate::disturbance::{Disturbances, Event};
use crate::error::check;
use crate::float::{Body, Hull, Input, Load, State};
use crate::settings::check_ranges;
use crate::{Error, Physics, Sea, Surface, limits};
use alloc::sync::Arc;
use alloc::vec::Vec;

/// The time, as a whole number of equal steps from an origin, so that rounding does not add up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub origin: f64,
    pub step: f64,
    pub steps: u64,
}

impl Clock {
    pub fn time(&self) -> f64 {
        self.origin + self.steps as f64 * self.step
    }

    fn after(self, step: f64) -> Self {
        let steps = self.steps.checked_add(1).filter(|_| step == self.step);
        steps.map_or(Self { origin: self.time(), step, steps: 1 }, |steps| Self { steps, ..self })
    }
}

/// What bodies do to the water and to each other, over a [`Sea`] that is kept apart from it. A clone
/// is a snapshot.
///
/// You choose each body's and each line's id. In a step every body reads the water before any
/// changes it, so neither their order nor the number of threads changes a bit. Bodies pass through
/// each other.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) clock: Clock,
    /// Every hull that it has been given. A saved world names them by their places here.
    pub(crate) hulls: Vec<Arc<Hull>>,
    /// By rising id, as are the lines.
    pub(crate) members: Vec<Member>,
    pub(crate) lines: Vec<(u32, Line, Tension)>,
    pub(crate) disturbances: Disturbances,
    new_events: Vec<Event>,
    workspace: step::Workspace,
}

fn no_body(id: u32) -> Error {
    Error::new("body", "must be the id of one in the world").got(id.into())
}

impl World {
    /// An empty world at a time in seconds.
    ///
    /// # Errors
    /// If the time is out of range.
    pub fn new(time: f64) -> Result<Self, Error> {
        Ok(Self {
            clock: Clock { origin: check("time", time, limits::TIME, "s")?, ..Clock::default() },
            hulls: Vec::new(),
            members: Vec::new(),
            lines: Vec::new(),
            disturbances: Disturbances::default(),
            new_events: Vec::new(),
            workspace: step::Workspace::default(),
        })
    }

    /// The time of the bodies' states, in seconds.
    pub fn time(&self) -> f64 {
        self.clock.time()
    }

    /// Moves the clock without a step.
    ///
    /// # Errors
    /// If the time is out of range.
    pub fn set_time(&mut self, time: f64) -> Result<(), Error> {
        self.clock = Self::new(time)?.clock;
        Ok(())
    }

    /// The sea at the world's time, with its disturbances. For a frame between steps, use
    /// [`Surface::with_disturbances`]: events are kept for a second after they end.
    ///
    /// # Errors
    /// As [`Sea::at`].
    pub fn surface<'a>(&self, sea: &'a Sea) -> Result<Surface<'a>, Error> {
        Ok(sea.at(self.time())?.with_disturbances(&self.disturbances))
    }

    /// Its wakes, splashes and placed waves.
    pub fn disturbances(&self) -> &Disturbances {
        &self.disturbances
    }

    /// The same, to add your own and those that peers send.
    pub fn disturbances_mut(&mut self) -> &mut Disturbances {
        &mut self.disturbances
    }

    /// The events that bodies made in the last step, to send to peers that do not step those bodies.
    pub fn new_events(&self) -> &[Event] {
        &self.new_events
    }

    /// Makes a hull known, and returns its number. [`World::add_body`] does so too. To restore a
    /// world that a peer saved, give the same hulls in the same order.
    ///
    /// # Errors
    /// Past [`limits::BODIES`] different hulls.
    pub fn add_hull(&mut self, hull: &Arc<Hull>) -> Result<usize, Error> {
        if let Some(number) = self.hulls.iter().rposition(|known| Arc::ptr_eq(known, hull)) {
            return Ok(number);
        }
        check("hulls", (self.hulls.len() + 1) as f64, 0.0..=limits::BODIES as f64, "")?;
        self.hulls.push(hull.clone());
        Ok(self.hulls.len() - 1)
    }

    pub(crate) fn place(&self, id: u32) -> Result<usize, usize> {
        self.members.binary_search_by_key(&id, |member| member.id)
    }

    fn member_mut(&mut self, id: u32) -> Result<&mut Member, Error> {
        let place = self.place(id).map_err(|_| no_body(id))?;
        Ok(&mut self.members[place])
    }

    /// Adds a body. Its thrusters start at what its controls ask for.
    ///
    /// # Errors
    /// If the id is taken, the body fails [`Body::check`], a setting is out of range, or there would
    /// be more than [`limits::BODIES`].
    pub fn add_body(&mut self, id: u32, body: Body, behaviour: Behaviour) -> Result<(), Error> {
        let Err(place) = self.place(id) else {
            return Err(Error::new("id", "is taken by another body").got(id.into()));
        };
        check("bodies", (self.members.len() + 1) as f64, 0.0..=limits::BODIES as f64, "")?;
        check_ranges(&behaviour).and_then(|()| body.check())?;
        let mut recent = self.members[..place].iter().rev().take(64);
        let alike = recent.find(|other| other.is_built_as(&body) && other.behaviour == behaviour);
        let form = alike.map_or_else(|| Form::of(&body, behaviour), |other| Ok(other.form))?;
        let hull = self.add_hull(&body.hull)?;
        self.members.insert(place, Member::new(id, (body, hull), form, behaviour));
        Ok(())
    }

    /// Gives a body another hull, mass, state and input. It keeps its lines and its wake.
    ///
    /// # Errors
    /// If there is no such body, or the new one fails [`Body::check`], or has a line and follows physics 1.
    pub fn replace_body(&mut self, id: u32, body: &Body) -> Result<(), Error> {
        body.check()?;
        if !self.member_mut(id)?.is_built_as(body) {
            if self.lines.iter().any(|(_, line, _)| line.holds(id)) {
                check_holds_lines(body)?;
            }
            let form = Form::of(body, self.member_mut(id)?.behaviour)?;
            let hull = self.add_hull(&body.hull)?;
            let member = self.member_mut(id)?;
            (member.form, member.hull) = (form, hull);
        }
        self.member_mut(id)?.body.clone_from(body);
        Ok(())
    }

    /// Removes a body and its lines. Its wake runs on.
    pub fn remove_body(&mut self, id: u32) -> Option<Body> {
        let member = self.members.remove(self.place(id).ok()?);
        self.lines.retain(|(_, line, _)| !line.holds(id));
        Some(member.body)
    }

    /// The body with this id.
    pub fn body(&self, id: u32) -> Option<&Body> {
        Some(&self.members[self.place(id).ok()?].body)
    }

    /// Each body with its id, from the lowest.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = (u32, &Body)> {
        self.members.iter().map(|member| (member.id, &member.body))
    }

    /// The load on a body in the last step, with the pull of its lines. It is zero before a first one.
    pub fn load(&self, id: u32) -> Option<&Load> {
        Some(&self.members[self.place(id).ok()?].load)
    }

    /// Sets a body's pose and velocity, as a host's physics engine does before each step.
    ///
    /// # Errors
    /// If there is no such body, or the state fails [`State::check`].
    pub fn set_state(&mut self, id: u32, state: State) -> Result<(), Error> {
        state.check()?;
        self.member_mut(id).map(|member| member.body.state = state)
    }

    /// Sets a body's controls, and your own forces on it. They hold until you change them.
    ///
    /// # Errors
    /// If there is no such body, or a number is out of range.
    pub fn set_input(&mut self, id: u32, input: Input) -> Result<(), Error> {
        input.check()?;
        self.member_mut(id).map(|member| member.body.input = input)
    }

    /// Adds a line, or replaces the one with this id, as a winch would.
    ///
    /// # Errors
    /// If a setting is out of range, a body is missing or follows physics 1, or there would be more
    /// than [`limits::LINES`].
    pub fn set_line(&mut self, id: u32, mut line: Line) -> Result<(), Error> {
        line.check()?;
        for body in line.ends().into_iter().filter_map(|(body, _)| body) {
            check_holds_lines(self.body(body).ok_or_else(|| no_body(body))?)?;
        }
        let [from, to] = self.ends_of(&line);
        line.length = line.length.or(Some(from.distance(to)));
        line.check()?;
        match self.lines.binary_search_by_key(&id, |line| line.0) {
            Ok(place) => self.lines[place].1 = line,
            Err(place) => {
                check("lines", (self.lines.len() + 1) as f64, 0.0..=limits::LINES as f64, "")?;
                self.lines.insert(place, (id, line, Tension::default()));
            }
        }
        Ok(())
    }

    /// Removes a line.
    pub fn remove_line(&mut self, id: u32) -> Option<Line> {
        let place = self.lines.binary_search_by_key(&id, |line| line.0).ok()?;
        Some(self.lines.remove(place).1)
    }

    /// Each line with its id, from the lowest, and its tension in the last step.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = (u32, &Line, Tension)> {
        self.lines.iter().map(|(id, line, tension)| (*id, line, *tension))
    }

    /// A line's tension in the last step.
    pub fn tension(&self, id: u32) -> Option<Tension> {
        Some(self.lines[self.lines.binary_search_by_key(&id, |line| line.0).ok()?].2)
    }

    fn ends_of(&self, line: &Line) -> [glam::DVec3; 2] {
        line.ends_in_world(|id| self.body(id).map(|body| body.state))
    }
}

fn check_holds_lines(body: &Body) -> Result<(), Error> {
    if body.hull.physics() == Physics::V1 {
        return Err(Error::new("line", "needs physics 2 in each hull that it holds"));
    }
    Ok(())
}
