//! A world as bytes.

use super::bytes::{Reader, Writer, damaged, hash};
use super::record::{Layout, Tag};
use crate::error::check;
use crate::float::{Body, Hull, Input, MassProperties, State};
use crate::world::{Behaviour, Clock, Form, Line, Member, Track, World};
use crate::{Error, Physics, limits};
use alloc::sync::Arc;
use alloc::vec::Vec;
use glam::{DMat3, DVec2, DVec3};

const CLOCK: Tag = *b"CLCK";
const BODIES: Tag = *b"BODY";
const LINES: Tag = *b"LINE";
const EVENTS: Tag = *b"EVTS";

const WORLD: Layout = Layout {
    tag: *b"TWLD",
    sections: &[CLOCK, BODIES, LINES, EVENTS],
    wrong_tag: "are not a saved world",
};

/// Tells most hulls apart, so that bytes are not loaded onto another shape.
fn fingerprint(hull: &Hull) -> [u8; 4] {
    let (mut writer, [low, high]) = (Writer::new(Physics::V2), hull.bounds());
    writer.numbers(&[hull.volume(), hull.physics().number().into(), hull.points().len() as f64]);
    writer.numbers([low.to_array(), high.to_array()].as_flattened());
    (hash(&writer.bytes) as u32).to_le_bytes()
}

impl Writer {
    fn member(&mut self, member: &Member) {
        let Member { id, body, hull, form, behaviour, applied, track, .. } = member;
        let Body { mass, state, input, .. } = body;
        self.count(*id as usize);
        self.count(*hull);
        self.raw(&fingerprint(&body.hull));
        self.raw(&state.to_bytes());
        self.numbers(&[mass.mass]);
        self.numbers(
            [mass.centre, input.force, input.torque].map(|it| it.to_array()).as_flattened(),
        );
        self.numbers(&mass.inertia.to_cols_array());
        self.numbers([input.controls, *applied].as_flattened());
        self.settings(behaviour);
        self.numbers([form.size, track.through, track.over].map(|it| it.to_array()).as_flattened());
        self.numbers(&[form.draft, track.seconds, track.pressing, track.fall]);
    }
}

impl Reader<'_> {
    fn member(&mut self, hulls: &[Arc<Hull>]) -> Result<Member, Error> {
        let (id, number, print) = (self.count()? as u32, self.count()?, self.take()?);
        let Some(hull) = hulls.get(number).filter(|hull| fingerprint(hull) == print) else {
            let rule = "must be the saved world's, added in the same order: this one differs or is missing";
            return Err(Error::new("hulls", rule).got(number as f64));
        };
        let (state, mass) = (State::from_bytes(&self.take()?)?, self.number()?);
        let mut vector = || self.numbers().map(DVec3::from_array);
        let (centre, force, torque) = (vector()?, vector()?, vector()?);
        let mass =
            MassProperties { mass, centre, inertia: DMat3::from_cols_array(&self.numbers()?) };
        let input = Input { force, torque, controls: self.numbers()? };
        let body = Body { input, ..Body::new(hull.clone(), mass).state(state) };
        let (applied, behaviour) = (self.numbers()?, self.settings::<Behaviour>()?);
        body.check().and(behaviour.check()).and(Input { controls: applied, ..input }.check())?;

        let numbers: [f64; 10] = self.numbers()?;
        let [size, through, over] = [0, 2, 4].map(|at| DVec2::from_slice(&numbers[at..]));
        let [.., draft, seconds, pressing, fall] = numbers;
        if !numbers.iter().all(|number| number.abs() < 1e12) || seconds < 0.0 {
            return Err(damaged());
        }
        let (form, track) =
            (Form { size, draft }, Track { through, over, seconds, pressing, fall });
        Ok(Member { applied, track, ..Member::new(id, (body, number), form, behaviour) })
    }

    fn required<T>(
        &mut self,
        tag: Tag,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.section(tag, read)?.ok_or_else(damaged)
    }
}

impl World {
    /// All that its later steps depend on, but for the sea and the hulls, as bytes that are the same
    /// on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::record(&WORLD, Physics::V2);
        writer.section(CLOCK, |writer| {
            writer.numbers(&[self.clock.origin, self.clock.step]);
            writer.raw(&self.clock.steps.to_le_bytes());
        });
        writer.section(BODIES, |writer| {
            writer.count(self.members.len());
            self.members.iter().for_each(|member| writer.member(member));
        });
        writer.section(LINES, |writer| {
            writer.count(self.lines.len());
            for (id, line, _) in &self.lines {
                writer.count(*id as usize);
                writer.settings(line);
            }
        });
        writer.section(EVENTS, |writer| {
            writer.numbers(&[self.disturbances.horizon()]);
            writer.count(self.disturbances.events().len());
            self.disturbances.events().for_each(|event| writer.event(event));
        });
        writer.finish()
    }

    /// A hash of [`World::to_bytes`]. Peers whose hashes agree, and whose seas' do, stay alike.
    pub fn hash(&self) -> u64 {
        hash(&self.to_bytes())
    }

    /// Becomes the world that was saved, to roll back or to join late. It must know that world's hulls:
    /// see [`World::add_hull`]. Loads, tensions and new events are empty until the next step.
    ///
    /// # Errors
    /// If the bytes are damaged or out of range, or a hull is missing. Nothing has changed then.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mut world = Reader::later_record(&WORLD, bytes)?.all(|reader| self.read(reader))?;
        world.hulls = core::mem::take(&mut self.hulls);
        *self = world;
        Ok(())
    }

    fn read(&self, reader: &mut Reader) -> Result<Self, Error> {
        let clock = reader.required(CLOCK, |reader| {
            let [origin, step] = reader.numbers()?;
            Ok(Clock { origin, step, steps: u64::from_le_bytes(reader.take()?) })
        })?;
        let mut world = Self::new(clock.time())?;
        check("step", clock.step, 0.0..=*limits::STEP.end(), "s")?;
        world.clock = clock;

        world.members = reader
            .required(BODIES, |reader| reader.list(limits::BODIES, |it| it.member(&self.hulls)))?;
        let line = |reader: &mut Reader| Ok((reader.count()? as u32, reader.settings::<Line>()?));
        let lines = reader.required(LINES, |reader| reader.list(limits::LINES, line))?;
        if !world.members.is_sorted_by(|a, b| a.id < b.id) || !lines.is_sorted_by(|a, b| a.0 < b.0)
        {
            return Err(damaged());
        }
        lines.into_iter().try_for_each(|(id, line)| world.set_line(id, line))?;

        let (horizon, events) = reader.required(EVENTS, |reader| {
            Ok((reader.number()?, reader.list(limits::EVENTS, Reader::event)?))
        })?;
        world.disturbances.forget_before(horizon);
        events.into_iter().try_for_each(|event| world.disturbances.add(event))?;
        Ok(world)
    }
}
