//! A world's step: every body reads the water, lines pull, and then every body writes to it.

use super::{World, tension};
use crate::float::{self, Body, Mover, Response, Scratch, Step};
use crate::{Error, Sea, Surface};
use alloc::vec::Vec;

/// Events are kept for this many seconds after they end, for frames that are drawn between steps.
const KEPT: f64 = 1.0;

/// Working memory. Nothing in it carries over, so a snapshot leaves it out.
#[derive(Debug, Default)]
pub(super) struct Workspace {
    bodies: Vec<Body>,
    responses: Vec<Response>,
    scratches: Vec<Scratch>,
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Some of a step's bodies, to run on any thread.
#[derive(Debug)]
pub struct Part<'a> {
    surface: &'a Surface<'a>,
    mover: Mover,
    bodies: &'a [Body],
    responses: &'a mut [Response],
    scratch: &'a mut Scratch,
    outcome: Option<Result<(), Error>>,
}

impl Part<'_> {
    /// Does its work, unless that is done.
    pub fn run(&mut self) {
        let Self { surface, mover, bodies, responses, scratch, outcome } = self;
        outcome.get_or_insert_with(|| float::respond(surface, bodies, *mover, responses, scratch));
    }
}

impl World {
    /// Advances the world by `seconds`. Give it the same sea at every step.
    ///
    /// # Errors
    /// If the step or the time is out of range, or a body has left its range. Nothing has changed then.
    pub fn step(&mut self, sea: &Sea, seconds: f64) -> Result<(), Error> {
        self.step_on(&mut sea.at(self.time())?, Mover::World(seconds), 1, |_| ())
    }

    /// Advances all but the bodies' states, which a physics engine moves. Give it each body's state
    /// first, and apply each one's [`load`](World::load) during the engine's `step`.
    ///
    /// # Errors
    /// As [`World::step`].
    pub fn step_for_host(&mut self, sea: &Sea, step: Step) -> Result<(), Error> {
        self.step_on(&mut sea.at(self.time())?, Mover::Host(step), 1, |_| ())
    }

    /// Either step, with the bodies split into at most `parts`. `run` may [run](Part::run) those on
    /// threads of its own; any that it leaves are run here. The bits are the same. It keeps its
    /// surface on the heap, so it also suits a small stack.
    ///
    /// # Errors
    /// As [`World::step`].
    pub fn step_in_parts(
        &mut self,
        sea: &Sea,
        mover: Mover,
        parts: usize,
        run: impl FnOnce(&mut [Part<'_>]),
    ) -> Result<(), Error> {
        self.step_on(&mut *sea.boxed_at(self.time())?, mover, parts, run)
    }

    /// With one part, no lines and no events, it does not allocate once its workspace has grown.
    fn step_on(
        &mut self,
        surface: &mut Surface,
        mover: Mover,
        parts: usize,
        run: impl FnOnce(&mut [Part<'_>]),
    ) -> Result<(), Error> {
        if self.disturbances.events().len() > 0 {
            surface.disturb(&self.disturbances);
        }
        let (step, surface) = (mover.step(), &*surface);
        let Workspace { bodies, responses, scratches } = &mut self.workspace;
        step.check()?;
        bodies.clear();
        bodies.extend(self.members.iter().map(|member| member.lagging(step.seconds)));
        float::check_all(bodies, step, bodies.len())?;

        let size = bodies.len().div_ceil(parts.max(1)).max(1);
        responses.resize(bodies.len(), Response::default());
        scratches.resize_with(bodies.len().div_ceil(size), Scratch::default);
        let chunks = bodies.chunks(size).zip(responses.chunks_mut(size)).zip(scratches);
        let mut each = chunks.map(|((bodies, responses), scratch)| Part {
            surface,
            mover,
            bodies,
            responses,
            scratch,
            outcome: None,
        });
        let (mut only, mut several) = (None, Vec::new());
        if parts > 1 {
            several.extend(each)
        } else {
            only = each.next()
        }
        let parts = if parts > 1 { &mut several[..] } else { only.as_mut_slice() };
        run(parts);
        for part in parts {
            part.run();
            part.outcome.take().transpose()?;
        }
        self.finish(surface, mover);
        Ok(())
    }

    fn finish(&mut self, surface: &Surface, mover: Mover) {
        let (Workspace { bodies, responses, .. }, seconds) =
            (&mut self.workspace, mover.step().seconds);
        if !self.lines.is_empty() {
            tension::pull(&self.members, responses, &mut self.lines, mover);
        }
        self.new_events.clear();
        for ((member, response), stepped) in self.members.iter_mut().zip(responses).zip(bodies) {
            (member.load, member.applied) = (response.load, stepped.input.controls);
            self.new_events.extend(member.disturb(surface, seconds).into_iter().flatten());
            if let Mover::World(_) = mover {
                member.body.state = response.state;
            }
        }
        self.new_events.retain(|&event| self.disturbances.add(event).is_ok());
        self.clock = self.clock.after(seconds);
        self.disturbances.forget_before(self.clock.time() - KEPT);
    }
}
