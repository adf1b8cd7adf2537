//! What a frame makes, and what is refused.

use super::*;
use trochoid::commands::*;
use trochoid::surface::wave_surface_set;
use wave_status::*;

impl Host {
    /// Moves the sea and the boat on to frame `index`, and counts that frame's commands of some kinds.
    fn step(&mut self, index: u32, kinds: impl std::ops::RangeBounds<u32>) -> usize {
        ok(wave_surface_set(Some(self.surface), Some(self.sea), TIME + f64::from(index) / 60.0));
        self.boat.state.position.x += self.boat.state.velocity.x / 60.0;
        let mut count = 0;
        self.run(|command| count += usize::from(kinds.contains(&command.kind)));
        count
    }
}

#[test]
fn a_steady_frame_allocates_and_makes_nothing() {
    for (has_compute, style, height) in
        [(1, c"realistic", 4.0), (0, c"cartoon", 4.0), (1, c"realistic", 0.5)]
    {
        let mut host = Host::new(wave_renderer_desc { has_compute, ..Record::init() });
        host.choose(c"style", style);
        host.choose(c"reflections", c"planar");
        (host.frame.object_count, host.frame.eye.y, host.frame.warm_up) = (1, height, 1);
        host.boat.state.velocity.x = 6.0;
        (0..60).for_each(|index| _ = host.step(index, ..));
        let counted = allocation_counter::measure(|| {
            for index in 60..90 {
                // SAFETY: the key is a string.
                ok(unsafe {
                    wave_look_set_number(
                        Some(host.look),
                        c"foam.amount".as_ptr(),
                        f64::from(index) / 90.0,
                    )
                });
                assert_eq!(host.step(index, ..=WAVE_DESTROY), 0);
            }
        });
        assert_eq!(counted.count_total, 0, "{style:?} from {height} m");
    }
}

#[test]
fn after_a_warm_up_neither_a_dive_nor_a_first_wake_makes_a_pipeline() {
    let made_later = |warm_up, has_compute| {
        let mut host = Host::new(wave_renderer_desc { has_compute, ..Record::init() });
        let pipelines = WAVE_CREATE_PIPELINE..=WAVE_CREATE_PIPELINE;
        host.frame.warm_up = warm_up;
        assert!(host.step(0, pipelines.clone()) > 5);
        (host.frame.warm_up, host.frame.object_count, host.boat.state.velocity.x) = (0, 1, 9.0);
        let dive = |(index, height)| {
            host.frame.eye.y = height;
            host.step(index, pipelines.clone())
        };
        (1..).zip([4.0, 0.5, -2.0]).map(dive).sum::<usize>()
    };
    assert_eq!([made_later(1, 0), made_later(1, 1)], [0, 0]);
    assert!(made_later(0, 1) > 2);
}

#[test]
fn lists_are_taken_in_order() {
    let mut host = Host::new(Record::init());
    let refuses = |host: &mut Host, stage, rule| {
        assert_eq!(host.try_take(stage).err(), Some(WAVE_ERROR_ORDER));
        assert!(last_error().contains(rule), "{}", last_error());
    };
    refuses(&mut host, WAVE_STAGE_BEFORE_SCENE, "must follow a wave_renderer_plan");
    ok(host.try_plan());
    refuses(&mut host, WAVE_STAGE_WATER, "must follow WAVE_STAGE_BEFORE_SCENE");
    assert!(!host.try_take(WAVE_STAGE_BEFORE_SCENE).unwrap().is_empty());
    refuses(&mut host, WAVE_STAGE_BEFORE_SCENE, "only once");
    refuses(&mut host, WAVE_STAGE_SPRAY, "must follow WAVE_STAGE_BEFORE_WATER");
    assert_eq!(host.try_plan(), WAVE_ERROR_ORDER);
    assert!(!host.try_take(WAVE_STAGE_BEFORE_WATER).unwrap().is_empty());
    assert_eq!(host.try_take(4).err(), Some(WAVE_ERROR_VALUE));
    ok(host.try_plan());
}

#[test]
fn a_bad_frame_names_its_field_and_leaves_nothing_to_draw() {
    type Spoil = fn(&mut Host);
    let cases: [(wave_status, &str, Spoil); 12] = [
        (WAVE_ERROR_SIZE, "frame", |host| host.frame.size = 0),
        (WAVE_ERROR_NULL, "colour", |host| host.frame.colour.handle = 0),
        (WAVE_ERROR_VALUE, "colour: format", |host| host.frame.colour.format = 99),
        (WAVE_ERROR_VALUE, "colour", |host| host.frame.colour.format = WAVE_FORMAT_R32_UINT),
        (WAVE_ERROR_VALUE, "depth", |host| host.frame.depth.format = WAVE_FORMAT_RGBA8),
        (WAVE_ERROR_VALUE, "depth must be the size", |host| host.frame.depth.width = 319),
        (WAVE_ERROR_VALUE, "depth: width", |host| host.frame.depth.width = 0),
        (WAVE_ERROR_VALUE, "view", |host| host.frame.view[0] = 2.0),
        (WAVE_ERROR_VALUE, "eye", |host| host.frame.eye.x = f64::NAN),
        (WAVE_ERROR_VALUE, "sky", |host| {
            host.frame.sky = wave_texture_2d(3, WAVE_FORMAT_RGBA32F, 8, 4)
        }),
        (WAVE_ERROR_VALUE, "cascades", |host| host.frame.shadow = host.frame.depth),
        (WAVE_ERROR_NULL, "object 1: shape", |host| {
            (host.frame.object_count, host.boat.shape) = (1, ptr::null())
        }),
    ];
    let mut host = Host::new(Record::init());
    let good = (host.frame, host.boat);
    for (status, field, spoil) in cases {
        spoil(&mut host);
        assert_eq!(host.try_plan(), status, "{field}");
        assert!(last_error().contains(field), "{}", last_error());
        assert_eq!(host.try_take(WAVE_STAGE_WATER).err(), Some(WAVE_ERROR_ORDER));
        (host.frame, host.boat) = good;
        host.run(|_| ());
    }
}

#[test]
fn two_objects_may_not_share_an_id() {
    let host = Host::new(Record::init());
    let twins = [host.boat; 2];
    let frame = wave_frame {
        surface: &*host.surface,
        objects: twins.as_ptr(),
        object_count: 2,
        ..host.frame
    };
    // SAFETY: all that the frame points to is live.
    let status = unsafe { wave_renderer_plan(Some(host.renderer), &frame) };
    assert_eq!(status, WAVE_ERROR_VALUE);
    assert!(last_error().contains("an id of their own"), "{}", last_error());
}

#[test]
fn a_target_that_cannot_work_is_refused() {
    let good = wave_renderer_desc::init();
    for (field, desc) in [
        ("colour", wave_renderer_desc { colour_format: WAVE_FORMAT_DEPTH16, ..good }),
        ("depth", wave_renderer_desc { depth_format: WAVE_FORMAT_NONE, ..good }),
        ("samples", wave_renderer_desc { samples: 3, ..good }),
        ("tier", wave_renderer_desc { tier: 3, ..good }),
        (
            "has_compute",
            wave_renderer_desc { has_compute: 1, language: WAVE_LANGUAGE_GLSL_330, ..good },
        ),
        ("max_texture_size", wave_renderer_desc { max_texture_size: 1024, ..good }),
    ] {
        // SAFETY: it is a record.
        let status = unsafe { wave_renderer_create(&desc, Some(&mut MaybeUninit::uninit())) };
        assert_eq!(status, WAVE_ERROR_VALUE);
        assert!(last_error().contains(field), "{}", last_error());
    }
}

#[test]
fn lights_and_clouds_are_planned_and_refused_by_name() {
    let mut host = Host::new(Record::init());
    let mut lights = [wave_light::init(); 2];
    lights[1].position = wave_vec3 { x: -15.0, y: 3.0, z: 0.0 };
    host.frame.clouds = wave_texture_2d(9, WAVE_FORMAT_RGBA8, 16, 16);
    assert_eq!(host.try_plan(), wave_status::WAVE_ERROR_VALUE);
    assert!(last_error().contains("extent"), "{}", last_error());
    host.frame.cloud_extent = wave_vec2 { x: 900.0, y: 900.0 };
    (host.frame.lights, host.frame.light_count) = (lights.as_ptr(), lights.len());
    host.run(|_| ());

    let faulty = [lights[0], wave_light { cone: 0.0, ..lights[1] }];
    host.frame.lights = faulty.as_ptr();
    assert_eq!(host.try_plan(), wave_status::WAVE_ERROR_VALUE);
    assert!(last_error().contains("cone of light 2 must be from 1"), "{}", last_error());
}

#[test]
fn a_point_in_a_dry_hull_is_not_in_water() {
    let mut host = Host::new(Record::init());
    host.boat.state.position = wave_vec3 { x: 0.0, y: -2.0, z: 25.0 };
    let found = [(0.0, -2.0), (20.0, -2.0), (20.0, 30.0), (20.0, -8.0)].map(|(x, y)| {
        let point = wave_vec3 { x, y, z: 25.0 };
        // SAFETY: there is one object, whose shape is live.
        got(|out| unsafe { wave_is_in_water(Some(host.surface), &host.boat, 1, point, out) })
    });
    assert_eq!(found, [0, 1, 0, 0]);
}
