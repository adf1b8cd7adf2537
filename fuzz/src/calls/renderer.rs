//! Calls that make a renderer, and plan a few frames.

use super::back_end::BackEnd;
use super::outcome::{checked_value, handle, ok};
use super::{Arguments, Host, take};
use std::mem::MaybeUninit;
use std::{ptr, slice};
use trochoid::frame::*;
use trochoid::geometry::{WAVE_FLOAT3, wave_points, wave_vec2};
use trochoid::lights::*;
use trochoid::look::*;
use trochoid::objects::*;
use trochoid::renderer::*;
use trochoid::textures::*;

impl Host<'_> {
    pub fn render(&mut self, frames: usize) {
        let args = &mut self.args;
        let desc = wave_renderer_desc {
            colour_format: WAVE_FORMAT_RGBA8 + args.choice(8),
            depth_format: WAVE_FORMAT_DEPTH16 + args.choice(5),
            samples: 1 + args.choice(2),
            has_motion: args.choice(2),
            tier: args.choice(3),
            clip: args.choice(4),
            has_compute: args.choice(2),
            ..args.record()
        };
        let corners = [(); 9].map(|()| args.number(2.0) as f32);
        let vertices = wave_points {
            first: corners.as_ptr().cast(),
            count: 3,
            stride: 0,
            format: WAVE_FLOAT3,
        };
        let indices = [0, 1, args.choice(3)];
        // SAFETY: each pointer is null or live, and each array is as long as is said.
        unsafe {
            let mut renderer = handle(|out| wave_renderer_create(&desc, out)).unwrap_or_default();
            let mut look = handle(|out| wave_look_create(out)).unwrap_or_default();
            let mut shapes = [
                handle(|out| {
                    wave_shape_create(vertices, indices.as_ptr(), 3, 1, self.axes.as_ref(), out)
                }),
                handle(|out| wave_shape_from_hull(self.hull.as_ref(), out)),
            ]
            .map(Option::unwrap_or_default);
            let mut back_end = BackEnd::default();
            for _ in 0..frames {
                change_look(&mut self.args, look);
                self.move_surface();
                if self.args.below(2) == 0 {
                    self.use_world();
                }
                let args = &mut self.args;
                let objects = shapes.map(|shape| object(args, shape));
                let cascades = [wave_cascade {
                    to_clip: matrix(args, IDENTITY),
                    layer: args.choice(1),
                    ..args.record()
                }];
                let lights = [0.5, -1.0].map(|height| light(args, height));
                let frame = wave_frame {
                    lights: lights.as_ptr(),
                    light_count: args.below(3),
                    surface: self.surface,
                    look,
                    objects: objects.as_ptr(),
                    object_count: args.below(3),
                    cascades: cascades.as_ptr(),
                    cascade_count: cascades.len(),
                    ..frame(args)
                };
                checked_value(0.0, |level| wave_frame_mirror_level(&frame, desc.clip, level));
                checked_value(0, |out| {
                    wave_is_in_water(
                        self.surface.as_ref(),
                        frame.objects,
                        frame.object_count,
                        frame.eye,
                        out,
                    )
                });
                ok(wave_renderer_plan(renderer.as_mut(), &frame));
                for stage in 0..4 {
                    let stage = if args.rarely() { args.choice(4) } else { stage };
                    let (mut first, mut count) =
                        (MaybeUninit::new(ptr::null()), MaybeUninit::new(0));
                    if ok(wave_renderer_commands(
                        renderer.as_mut(),
                        stage,
                        Some(&mut first),
                        Some(&mut count),
                    )) {
                        back_end.run(
                            slice::from_raw_parts(first.assume_init(), count.assume_init()),
                            stage >= WAVE_STAGE_WATER,
                        );
                    }
                }
            }
            shapes.iter_mut().for_each(|shape| wave_shape_destroy(take(shape)));
            wave_look_destroy(take(&mut look));
            wave_renderer_destroy(take(&mut renderer));
        }
    }
}

const IDENTITY: [f64; 16] = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.];
const PERSPECTIVE: [f64; 16] = [1., 0., 0., 0., 0., 2., 0., 0., 0., 0., 0., -1., 0., 0., 0.1, 0.];

/// Sometimes one of its numbers is another.
fn matrix(args: &mut Arguments, mut numbers: [f64; 16]) -> [f32; 16] {
    if args.rarely() {
        numbers[args.below(16)] = args.number(1.0);
    }
    numbers.map(|number| number as f32)
}

fn object(args: &mut Arguments, shape: *const wave_shape) -> wave_object {
    let mut object =
        wave_object { shape, id: shape as u64, scale: args.vec3([1.0; 3]), ..args.record() };
    (object.state.position, object.state.velocity) =
        (args.vec3([1.0, 0.1, -6.0]), args.vec3([4.0, -1.0, 0.0]));
    object
}

fn light(args: &mut Arguments, height: f64) -> wave_light {
    wave_light {
        position: args.vec3([1.0, height, -6.0]),
        direction: args.vec3([1.0; 3]),
        colour: args.vec3([0.5; 3]),
        intensity: args.number(50.0),
        range: args.optional(30.0),
        radius: args.optional(0.1),
        cone: args.number(40.0),
        softness: args.number(0.5),
        ..args.record()
    }
}

fn frame(args: &mut Arguments) -> wave_frame {
    let [width, height] = [64, 48].map(|side| args.count(side) as u32);
    let mut texture = |handle, format| {
        let plain = wave_texture_2d(handle, format + args.choice(1), width, height);
        wave_texture {
            layers: args.choice(2),
            samples: args.choice(2),
            version: args.choice(2),
            ..plain
        }
    };
    let [colour, sky, mirror, clouds] =
        [1, 2, 3, 6].map(|handle| texture(handle, WAVE_FORMAT_RGBA16F));
    let [depth, shadow] = [4, 5].map(|handle| texture(handle, WAVE_FORMAT_DEPTH32F));
    let [height, projection] = [args.below(2), args.below(2)];
    wave_frame {
        colour,
        depth,
        sky,
        mirror,
        shadow,
        eye: args.vec3([1.0, [2.0, -0.2][height], 3.0]),
        view: matrix(args, IDENTITY),
        projection: matrix(args, [PERSPECTIVE, IDENTITY][projection]),
        viewport: [2, 3, 40, 30].map(|number| args.count(number) as u32),
        jitter: [0.2; 2].map(|shift| args.number(shift) as f32),
        sun_direction: args.vec3([1.0; 3]),
        sun_irradiance: args.vec3([3.0; 3]),
        moon_direction: args.vec3([1.0; 3]),
        moon_irradiance: args.vec3([0.1; 3]),
        clouds,
        cloud_origin: wave_vec2 { x: args.number(9.0), y: args.number(9.0) },
        cloud_extent: wave_vec2 { x: args.number(900.0), y: args.number(900.0) },
        exposure: args.number(1.0),
        fog_density: args.number(0.001),
        mirror_level: args.optional(0.0),
        warm_up: args.rarely().into(),
        debug: args.choice(8),
        ..args.record()
    }
}

/// # Safety
/// `look` is null or live.
unsafe fn change_look(args: &mut Arguments, look: *mut wave_look) {
    let number = [
        c"near_range",
        c"foam.tile",
        c"effects.caustics_tile",
        c"detail.layer.2.tile",
        c"foam.",
        c"foam.peak_threshold",
        c"effects.rain",
        c"lake.0.realistic.clarity",
    ][args.below(8)];
    let (key, choice) = [
        (c"style", c"cartoon"),
        (c"reflections", c"planar"),
        (c"reflections", c"screen"),
        (c"style", c""),
        (c"detail.kind", c"maps"),
        (c"detail.layer.1.green", c"down"),
        (c"foam.contact_source", c"both"),
        (c"river.1.water", c"muddy"),
        (c"cartoon.finish", c"painterly"),
    ][args.below(9)];
    let ramp = [c"cartoon.gloss", c"realistic.gloss", c"gloss"][args.below(3)];
    let normal = [c"detail.layer.1.normal", c"detail.layer.2.normal", c"foam.image"][args.below(3)];
    let image =
        [c"foam.image", c"detail.layer.1.image", c"effects.caustics_image", c"effects.falls_image"]
            [args.below(4)];
    let ([width, height], values) =
        ([args.below(5), args.below(5)].map(|side| side as u32), [9000; 32]);
    let stops = [0.1, 0.5].map(|at| wave_gloss_stop {
        at: args.number(at) as f32,
        colour: [0.5; 3],
        opacity: args.number(0.5) as f32,
    });
    let patch = [-9.0, -9.0, 9.0, 9.0].map(|bound| args.number(bound));
    // SAFETY: the caller's promise, and each array is as long as is said.
    ok(unsafe {
        match args.below(7) {
            0 => wave_look_set_number(look.as_mut(), number.as_ptr(), args.number(5.0)),
            1 => wave_look_set_choice(look.as_mut(), key.as_ptr(), choice.as_ptr()),
            2 => wave_look_set_colour(
                look.as_mut(),
                c"cartoon.near".as_ptr(),
                args.number(0.5),
                0.2,
                0.3,
            ),
            3 => wave_look_set_image(look.as_mut(), image.as_ptr(), width, height, values.as_ptr()),
            4 => wave_look_set_gloss(look.as_mut(), ramp.as_ptr(), stops.as_ptr(), args.below(3)),
            5 => wave_look_set_normal_map(
                look.as_mut(),
                normal.as_ptr(),
                width,
                height,
                values.as_ptr(),
            ),
            _ => wave_look_set_patch(look.as_mut(), patch.as_ptr()),
        }
    });
}
