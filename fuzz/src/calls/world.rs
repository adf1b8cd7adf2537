//! Calls that fill a world, step it and roll it back.

use super::outcome::{checked_output, checked_value, handle, list, ok};
use super::{Host, take};
use std::ptr;
use trochoid::Record;
use trochoid::body::wave_step;
use trochoid::events::*;
use trochoid::lines::*;
use trochoid::world::*;

impl Host<'_> {
    /// It leaves its disturbances on the surface, for later calls to query and draw.
    pub fn use_world(&mut self) {
        let (bodies, args) = ([self.body(), self.body()], &mut self.args);
        let created = handle(|out| wave_world_create(args.number(1.0), self.axes.as_ref(), out));
        let Some(mut world) = created else { return };
        let behaviour = wave_behaviour {
            wake_density: args.number(2.0),
            lag: args.number(0.4),
            ..args.record()
        };
        let line = wave_line {
            point: args.vec3([0.5; 3]),
            to_body: i64::from(args.choice(3)) - 1,
            to: args.vec3([1.0, -4.0, 0.0]),
            length: args.optional(2.0),
            stiffness: args.number(1e5),
            damping: args.optional(50.0),
            pushes: args.choice(2),
            ..args.record()
        };
        let event = wave_event {
            kind: args.choice(3),
            position: args.vec2([1.0, 2.0]),
            time: args.number(0.5),
            radius: args.number(2.0),
            depth: args.optional(1.0),
            height: args.number(1.0),
            wavelength: args.optional(30.0),
            width: args.optional(40.0),
            rise: args.optional(9.0),
            scale: args.number(0.2),
            edge: args.number(0.5),
            start: args.optional(0.0),
            ..args.record()
        };
        let step = wave_step { seconds: args.number(0.05), ..wave_step::init() };
        // SAFETY: the handles are live or null, and each array is as long as is said.
        unsafe {
            let (sea, id) = (self.sea.as_ref(), args.choice(2));
            for (id, body) in (0..).zip(&bodies) {
                ok(wave_world_add_body(world.as_mut(), id, body, &behaviour));
            }
            ok(wave_world_set_line(world.as_mut(), 0, &line));
            let message = list(args, 0, |bytes, capacity, count| {
                wave_world_encode_event(world.as_ref(), &event, bytes, capacity, count)
            });
            let message = message.unwrap_or_default();
            ok(wave_world_apply_message(world.as_mut(), message.as_ptr(), message.len()));
            ok(wave_world_add_event(world.as_mut(), &event));
            ok(wave_world_set_controls(world.as_mut(), id, &args.number(0.5), 1));
            ok(wave_world_step_for_host(world.as_mut(), sea, &step, ptr::null()));
            ok(wave_world_step(world.as_mut(), sea, step.seconds, ptr::null()));
            checked_value(bodies[0].state, |out| wave_world_state(world.as_ref(), id, out));
            checked_output(args.record(), |out| wave_world_load(world.as_ref(), id, out));
            checked_output(args.record(), |out| wave_world_tension(world.as_ref(), 0, out));
            let saved = list(args, 0, |bytes, capacity, count| {
                wave_world_to_bytes(world.as_ref(), bytes, capacity, count)
            });
            let saved = saved.unwrap_or_default();
            ok(wave_world_remove_body(world.as_mut(), id));
            ok(wave_world_restore(world.as_mut(), saved.as_ptr(), saved.len()));
            ok(wave_surface_disturb(self.surface.as_mut(), world.as_ref()));
        }
        wave_world_destroy(take(&mut world));
    }
}
