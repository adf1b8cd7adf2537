//! `[[light]]`.

use super::{Scene, Table, Writer, settings};
use crate::Error;
use crate::limits::LIGHTS;
use glam::DVec3;
use wave_core::float::State;
use wave_core::look::Light;

/// A scene's light.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Its intensity is in candelas.
    pub light: Light,
    /// The body that carries it, numbered from 0. Its position and direction are then in that body's axes.
    pub body: Option<usize>,
}

impl Lamp {
    /// The light in the world, given each body's state. It is `None` if its body is gone.
    pub fn placed(&self, states: &[State]) -> Option<Light> {
        let mut light = self.light;
        if let Some(body) = self.body {
            let State { position, rotation, .. } = *states.get(body)?;
            light.position = (position + rotation * DVec3::from(light.position)).into();
            light.direction = (rotation * DVec3::from(light.direction)).into();
        }
        Some(light)
    }
}

/// The bodies must have been read.
pub(super) fn read(root: &Table<'_>, scene: &mut Scene) -> Result<(), Error> {
    for table in root.open_tables("light", LIGHTS)? {
        let mut light = Light::default();
        settings::read(&table, &mut light, &["body"])?;
        light.position = table.require("position")?;
        light.direction = table.get("direction")?.unwrap_or(light.direction);
        light.check().map_err(|error| table.blame_core(&error))?;
        if table.has("direction") && !table.has("cone") {
            table.warn("direction", "direction does nothing without a cone under 180 degrees");
        }
        let (body, count) = (table.get::<usize>("body")?, scene.bodies.len());
        if let Some(number) = body.filter(|&number| number >= count) {
            let rule = format_args!(
                "must be under {count}, since bodies are numbered from 0, got {number}"
            );
            return Err(table.refuse("body", rule));
        }
        scene.lights.push(Lamp { light, body });
    }
    Ok(())
}

pub(super) fn write(out: &mut Writer, scene: &Scene) {
    for Lamp { light, body } in &scene.lights {
        out.item("light");
        body.iter().for_each(|&body| out.set_u64("body", body as u64));
        out.set_list("position", light.position);
        if light.direction != Light::default().direction {
            out.set_list("direction", light.direction);
        }
        settings::write(out, light);
    }
}
