//! Lines
//!
//! Experimental. Anchors, moorings, tows, springs and dampers in a world. Their hulls need physics 2.

use crate::geometry::wave_vec3;
use crate::memory::{need, read, records, write_record};
use crate::status::{Failure, WAVE_UNSET, given, given_length, guard, wave_status};
use crate::world::{found, wave_world};
use wave_core::world::Line;

/// For wave_line.to_body: no body.
pub const WAVE_GROUND: i64 = -1;

/// A straight, weightless line from a body to the ground or to another body.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_line {
    /// Set by WAVE_LINE_INIT.
    pub size: usize,
    /// Where it is made fast, in the first body's frame.
    pub point: wave_vec3,
    /// The id of the body at its other end, or WAVE_GROUND.
    pub to_body: i64,
    /// Where that end is: in the other body's frame, or else in the world.
    pub to: wave_vec3,
    /// Under no load, in units. Unset, it is the distance between its ends now.
    pub length: f64,
    /// The tension for each unit of stretch. In any unit, the number is that of N/m.
    pub stiffness: f64,
    /// The tension for each unit/s at which it stretches. Unset, it is the stiffness times 0.01 s.
    pub damping: f64,
    /// The id of the body at its first end.
    pub body: u32,
    /// Unless it is 0, it pushes when it is short, as a spring or a damper does. Otherwise it goes slack.
    pub pushes: u32,
}

/// A line's tension in a step, in kg*unit/s^2. It is negative in a spring that pushes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_tension {
    /// Set by WAVE_TENSION_INIT.
    pub size: usize,
    /// Its mean.
    pub mean: f64,
    /// Its value of the greatest size. A snatch can be far shorter than a step.
    pub peak: f64,
}

records!(wave_line, wave_tension);

/// Adds a line, or replaces the one with this id, as a winch would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_set_line(
    world: Option<&mut wave_world>,
    id: u32,
    line: *const wave_line,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes a record.
        let (wave_world { world, axes }, from) =
            (need(world, "world")?, unsafe { read(line, "line")? });
        let to = axes.inward();
        let ends = [from.point, from.to].map(|point| to.vector(point.into()));
        let mut line =
            Line::to_ground(from.body, ends[0], ends[1], from.stiffness).pushes(from.pushes != 0);
        if from.to_body != WAVE_GROUND {
            let rule =
                format_args!("to_body must be a body's id or WAVE_GROUND, got {}", from.to_body);
            let other = u32::try_from(from.to_body).map_err(|_| Failure::value(rule))?;
            line.to_body = Some(other as usize);
        }
        (line.length, line.damping) = (given_length(from.length, to), given(from.damping));
        Ok(world.set_line(id, line)?)
    })
}

/// Removes a line.
#[unsafe(no_mangle)]
pub extern "C" fn wave_world_remove_line(world: Option<&mut wave_world>, id: u32) -> wave_status {
    guard(|| found(need(world, "world")?.world.remove_line(id), "line", id).map(drop))
}

/// A line's tension in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_world_tension(
    world: Option<&wave_world>,
    id: u32,
    tension: *mut wave_tension,
) -> wave_status {
    let find = || {
        let wave_world { world, axes } = need(world, "world")?;
        let (ours, to) = (found(world.tension(id), "line", id)?, axes.outward());
        Ok(wave_tension { size: 0, mean: to.length(ours.mean), peak: to.length(ours.peak) })
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(tension, "tension", find) })
}

impl Default for wave_line {
    fn default() -> Self {
        let (point, to) = Default::default();
        let (length, damping) = (WAVE_UNSET, WAVE_UNSET);
        Self {
            size: 0,
            point,
            to_body: WAVE_GROUND,
            to,
            length,
            stiffness: 0.0,
            damping,
            body: 0,
            pushes: 0,
        }
    }
}
