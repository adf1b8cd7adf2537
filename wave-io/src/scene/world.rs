//! `[[line]]`, and the events that a scene places: `[[splash]]`, `[[great_wave]]` and `[[calm]]`.

use super::sea::Context;
use super::{Scene, Table, Writer, keys};
use crate::Error;
use wave_core::disturbance::{Calm, Disturbance, Event, GreatWave, Splash};
use wave_core::settings::Declared;
use wave_core::world::Line;
use wave_core::{Physics, limits};

/// The bodies must have been read.
pub(super) fn read(root: &Table<'_>, scene: &mut Scene, context: Context) -> Result<(), Error> {
    context.need_physics_2(root, &["line", "splash", "great_wave", "calm"])?;
    for (table, body) in root.open_tables("body", crate::limits::BODIES)?.iter().zip(&scene.bodies)
    {
        context.need_physics_2(table, &["wake", "wake_density", "lag"])?;
        if table.has("lag") && body.hull.desc.physics == Physics::V1 {
            return Err(table.refuse("lag", "needs physics 2 in its hull"));
        }
    }
    for table in root.tables("line", &keys::<Line>(&[]), limits::LINES)? {
        let line: Line = table.settings()?;
        line.check().map_err(|error| table.blame_core(&error))?;
        for (key, body) in [("body", Some(line.body)), ("to_body", line.to_body)] {
            let Some(number) = body else { continue };
            match scene.bodies.get(number).map(|body| body.hull.desc.physics) {
                None => {
                    let count = scene.bodies.len();
                    let rule = format_args!(
                        "must be under {count}, since bodies are numbered from 0, got {number}"
                    );
                    return Err(table.refuse(key, rule));
                }
                Some(Physics::V1) => return Err(table.refuse(key, "needs physics 2 in its hull")),
                Some(_) => {}
            }
        }
        scene.lines.push(line);
    }
    scene.events = events::<GreatWave>(root, "great_wave", limits::PLACED)?;
    scene.events.extend(events::<Calm>(root, "calm", limits::PLACED - scene.events.len())?);
    scene.events.extend(events::<Splash>(root, "splash", limits::EVENTS - limits::PLACED)?);
    Ok(())
}

fn events<T: Declared + Into<Event>>(
    root: &Table<'_>,
    key: &'static str,
    most: usize,
) -> Result<Vec<Event>, Error> {
    let event = |table: &Table<'_>| {
        let event: Event = table.settings::<T>()?.into();
        event.check().map(|()| event).map_err(|error| table.blame_core(&error))
    };
    root.tables(key, &keys::<T>(&[]), most)?.iter().map(event).collect()
}

pub(super) fn write(out: &mut Writer, scene: &Scene) {
    fn item(out: &mut Writer, key: &str, desc: &impl Declared) {
        out.item(key);
        out.changed_settings(desc);
    }
    scene.lines.iter().for_each(|line| item(out, "line", line));
    for event in &scene.events {
        match &event.disturbance {
            Disturbance::GreatWave(wave) => item(out, "great_wave", wave),
            Disturbance::Calm(calm) => item(out, "calm", calm),
            Disturbance::Splash(splash) => item(out, "splash", splash),
            _ => {}
        }
    }
}
