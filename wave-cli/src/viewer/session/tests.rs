//! The session, driven with no window.

use super::*;
use wave_core::glam::{DVec2, Vec3Swizzles};
use wave_core::{Sea, SeaDesc};

/// How far over the water a crate is let go, in metres.
const DROP_HEIGHT: f64 = 3.0;

const SIZE: [u32; 2] = [300, 200];

fn session() -> Session {
    let mut scene = Scene::default();
    scene.sea = SeaDesc::from_wind(4.0);
    Session::new("test".into(), scene::state_at(scene, 0.0).unwrap())
}

fn run(session: &mut Session, seconds: u32) {
    (0..4 * seconds).for_each(|_| session.tick(0.25));
    assert_eq!(session.problems.values().next(), None);
}

fn height(session: &Session) -> f64 {
    session.world.surface().unwrap().height(DVec2::ONE)
}

#[test]
fn a_crate_lands_under_the_pointer_and_not_in_the_sky() {
    let (mut session, point) = (session(), Vec2::new(0.5, -0.6));
    session.centre = Vec2::new(0.3, 0.1);
    session.drop_crate(SIZE, Vec2::Y).unwrap();
    session.drop_crate(SIZE, point).unwrap();
    let [body] = &session.world.scene.bodies[..] else { panic!("expected one crate") };
    let view = session.frame(SIZE).unwrap().view;
    let splash = (body.state.position - DROP_HEIGHT * DVec3::Y - view.eye).as_vec3();
    assert!(view.to_clip().project_point3(splash).truncate().abs_diff_eq(point, 1e-3));
    run(&mut session, 6);
    assert!(session.world.body_states().all(|state| state.position.y.abs() < 1.0));
}

#[test]
fn scrubbing_replays_the_past_and_playing_on_rewrites_it() {
    let mut session = session();
    run(&mut session, 1);
    session.drop_crate(SIZE, Vec2::ZERO).unwrap();
    session.set_sea(SeaDesc::from_wind(8.0)).unwrap();
    session.tick(1.3);
    let snapshot =
        |session: &Session| (height(session), session.world.body_states().collect::<Vec<_>>());
    let then = snapshot(&session);
    run(&mut session, 2);
    session.seek(0.5).unwrap();
    assert_eq!(session.world.body_states().count(), 0);
    session.seek(2.3).unwrap();
    assert_eq!(snapshot(&session), then);

    session.seek(0.5).unwrap();
    session.paused = false;
    run(&mut session, 1);
    assert_eq!(session.world.body_states().count(), 1, "the crate is dropped again");
    assert!(session.seek(f64::NAN).is_err());
    session.seek(-1e6).unwrap();
    assert_eq!(session.world.time(), -1e6);
}

#[test]
fn weather_blends_unless_paused_and_its_far_past_is_forgotten() {
    let (mut session, mut gale) = (session(), SeaDesc::from_wind(15.0));
    let calm = height(&session);
    session.set_sea(gale.clone()).unwrap();
    assert!((height(&session) - calm).abs() < 1e-3);
    assert!(session.set_sea(SeaDesc::from_wind(-1.0)).is_err());
    assert_eq!(session.scene().unwrap().sea, gale);
    run(&mut session, 200);
    assert!(session.world.sea.at(1.0).is_err());

    (session.paused, gale.seed) = (true, 9);
    session.set_sea(gale.clone()).unwrap();
    assert_eq!(height(&session), Sea::new(&gale).unwrap().at(200.0).unwrap().height(DVec2::ONE));
}

#[test]
fn a_launched_speedboat_is_the_one_that_is_driven() {
    let mut session = session();
    session.set_mode(Mode::Boat).unwrap();
    session.launch_speedboat().unwrap();
    drive(&mut session);
    let speeds = Vec::from_iter(session.world.body_states().map(|state| state.velocity.length()));
    assert!(speeds[0] < 1.0 && speeds[1] > 10.0, "{speeds:?}");
}

/// Eight seconds at full throttle, turning to starboard.
fn drive(session: &mut Session) {
    session.set_mode(Mode::Boat).unwrap();
    for _ in 0..32 {
        session.steer(DVec2::new(0.3, 1.0), 0.25);
        session.tick(0.25);
    }
}

#[test]
fn the_driven_course_outlasts_steps_jumps_and_edits() {
    let mut session = session();
    session.drop_crate(SIZE, Vec2::new(-0.8, -0.8)).unwrap();
    drive(&mut session);
    let end = session.world.body_states().last().unwrap();
    let edits: [fn(&mut Session); 6] = [
        |session| (0..12).for_each(|_| session.step(-1.0).unwrap()),
        |session| session.seek(-500.0).unwrap(),
        |session| session.seek(100.0).unwrap(),
        |session| session.set_sea(SeaDesc::from_wind(5.0)).unwrap(),
        |session| {
            let mut site = session.world.scene.site.clone();
            site.noise = Some(Default::default());
            session.set_site(site);
            wait_for_bake(session);
        },
        |session| session.remove_body(0).unwrap(),
    ];
    for edit in edits {
        edit(&mut session);
        session.seek(3.0).unwrap();
        assert_eq!(session.span(), 0.0..=90.0);
        session.seek(8.0).unwrap();
        assert_eq!(session.world.body_states().last().unwrap(), end);
    }
    assert_eq!(session.world.body_states().count(), 1);
}

#[test]
fn a_splash_and_a_great_wave_outlast_a_rewind_and_need_physics_2() {
    assert!(session().splash().unwrap_err().to_string().contains("physics 2"));
    let scene = Scene::parse("format = 2\ncamera = { eye = [20, 9, 0], target = [1, 0, 1] }", ".");
    let mut session = Session::new("test".into(), scene::state_at(scene.unwrap(), 0.0).unwrap());
    session.splash().unwrap();
    session.send_great_wave().unwrap();
    session.seek(0.3).unwrap();
    let cavity = height(&session);
    // It is 2.3 m high, and peaks after 10 s.
    session.seek(10.0).unwrap();
    assert!(cavity < -0.3 && height(&session) > 2.0);
    session.seek(0.3).unwrap();
    assert_eq!((height(&session), session.world.scene.events.len()), (cavity, 2));
}

#[test]
fn a_scene_saved_after_driving_opens_on_the_boat() {
    for throttle in [0.0, 0.8] {
        let mut session = session();
        session.set_mode(Mode::Boat).unwrap();
        session.world.scene.bodies[0].throttle = throttle;
        drive(&mut session);
        let left = session.world.body_states().next().unwrap();
        let scene = Scene::parse(&session.scene().unwrap().to_toml(), "").unwrap();
        let world = scene::state_at(scene, 0.0).unwrap();
        let found = world.body_states().next().unwrap();
        assert!(
            left.position.length() > 10.0 && found.rotation.angle_between(left.rotation) < 0.01
        );
        assert!(found.position.distance(world.scene.camera.target) < 2.5, "{found:?}");
    }
}

#[test]
fn a_travelling_body_is_saved_where_it_starts_unless_the_camera_follows_it() {
    let mut session = session();
    session.set_mode(Mode::Boat).unwrap();
    session.set_mode(Mode::Orbit).unwrap();
    session.world.scene.bodies[0].throttle = 1.0;
    session.world.bodies.bodies[0].input.controls[wave_core::float::THROTTLE] = 1.0;
    run(&mut session, 6);
    assert!(session.world.body_states().all(|boat| boat.position.x > 5.0));
    assert_eq!(session.scene().unwrap().bodies, session.world.scene.bodies);
    session.look_at(0);
    let scene = session.scene().unwrap();
    assert!(scene.bodies[0].state.position.distance(scene.camera.target) < 2.0);
}

#[test]
fn a_body_is_launched_on_open_water_clear_of_the_others() {
    let mut session = inland();
    for _ in 0..2 {
        session.rig.camera.target = DVec3::new(-20.0, 4.0, 0.0);
        session.launch(BodyDesc::new(Shape::Sphere(1.0))).unwrap();
    }
    let [first, second] = [0, 1].map(|index| session.world.scene.bodies[index].state.position);
    assert!(first.distance(second) > 2.0 && session.rig.camera.target.distance(second) < 0.1);
    assert!([first, second].iter().all(|at| (at.y - 5.0).abs() < 0.2 && at.z < -10.0), "{first}");
}

#[test]
fn a_notice_goes_away_and_a_problem_stays_above_it() {
    let mut session = session();
    session.notify("Done".into());
    session.attempt(|session| session.seek(f64::NAN));
    let problems =
        |session: &Session| Vec::from_iter(session.messages().iter().map(|m| m.problem.is_some()));
    assert_eq!(problems(&session), [true, false]);
    session.tick(5.0);
    assert_eq!(problems(&session), [true]);
}

#[test]
fn the_boat_responds_to_its_controls_and_the_camera_follows() {
    let mut session = session();
    drive(&mut session);
    let boat = session.world.body_states().next().unwrap();
    // Starboard of +X is +Z.
    assert!(boat.position.x > 5.0 && (boat.rotation * DVec3::X).z > 0.1, "{boat:?}");
    assert!(session.rig.camera.target.xz().distance(boat.position.xz()) < 1e-6);
}

/// A pond at 5 m and a brook at 8 m, on a plain over the sea.
fn inland() -> Session {
    let text = "format = 1\nbed = { height = 4, extent = [80, 80], size = [81, 81] }\n\
                    lake = [{ level = 5, rectangle = [-30, -30, -10, -10] }]\n\
                    river = [{ point = [{ position = [0, 20], width = 6, level = 8 }, \
                                        { position = [30, 20], width = 6, level = 8 }] }]";
    Session::new("test".into(), scene::state_at(Scene::parse(text, "").unwrap(), 0.0).unwrap())
}

fn wait_for_bake(session: &mut Session) {
    while session.baking().is_some() {
        session.tick(0.0);
        std::thread::yield_now();
    }
}

#[test]
fn a_crate_can_be_dropped_on_each_basin_and_the_camera_can_dive_to_the_bed() {
    let mut session = inland();
    for water in [[-20.0, 5.0, -20.0], [15.0, 8.0, 20.0], [90.0, 0.0, 0.0]].map(DVec3::from) {
        (session.rig.camera.eye, session.rig.camera.target) = (water + 12.0, water);
        session.drop_crate(SIZE, Vec2::ZERO).unwrap();
        let start = session.world.scene.bodies.last().unwrap().state.position;
        assert!(start.distance(water + DROP_HEIGHT * DVec3::Y) < 0.2, "{start} for {water}");
    }
    for (height, allowed) in [(4.5, 4.5), (-9.0, 4.1)] {
        session.rig.camera.eye = DVec3::new(-20.0, height, -20.0);
        assert!((session.frame(SIZE).unwrap().view.eye.y - allowed).abs() < 0.01);
    }
}

#[test]
fn an_edited_site_is_baked_and_a_refused_one_is_undone() {
    let mut session = inland();
    let level = |session: &Session| session.world.surface().unwrap().height(DVec2::splat(-20.0));
    let mut site = session.scene().unwrap().site;
    site.lakes[0].level = 6.0;
    session.set_site(site.clone());
    assert!((level(&session) - 5.0).abs() < 0.01);
    wait_for_bake(&mut session);
    assert!((level(&session) - 6.0).abs() < 0.01);

    let good = site.clone();
    site.lakes[0].outline.truncate(2);
    session.set_site(site);
    wait_for_bake(&mut session);
    assert!(session.problems[&Source::Site].contains("lake 1: outline"));
    assert!(session.scene().unwrap().site == good && (level(&session) - 6.0).abs() < 0.01);

    session.set_sea(SeaDesc::default().level(1.0)).unwrap();
    wait_for_bake(&mut session);
    assert_eq!((session.world.sea.level(), session.problems.len()), (1.0, 0));
    assert!((level(&session) - 6.0).abs() < 0.01);
}

#[test]
fn a_reload_keeps_what_the_file_did_not_change() {
    let mut session = session();
    let mut file = session.scene().unwrap();
    session.drop_crate(SIZE, Vec2::ZERO).unwrap();
    session.rig.zoom(2.0);
    let camera = session.rig.camera;
    file.sky.haze = 0.9;
    assert!(!session.reload_discards_edits(&file));
    session.reload(file.clone()).unwrap();
    assert!(session.is_edited(), "the crate is not in the file");
    let scene = session.scene().unwrap();
    assert_eq!((scene.sky.haze, scene.camera, scene.bodies.len()), (0.9, camera, 1));

    (file.bodies, file.camera.fov) = (vec![BodyDesc::new(Shape::Sphere(1.0))], 20.0);
    assert!(session.reload_discards_edits(&file));
    session.reload(file.clone()).unwrap();
    assert!(session.scene().unwrap() == file && !session.is_edited());
}

#[test]
fn a_long_run_through_changes_of_weather_holds_no_more_memory() {
    let mut session = session();
    session.drop_crate(SIZE, Vec2::ZERO).unwrap();
    let mut play = |changes: std::ops::Range<u64>| {
        for seed in changes {
            let spectrum = wave_core::Spectrum::wind(4.0, None).waves(8);
            session.set_sea(SeaDesc::default().spectrum(spectrum).seed(seed)).unwrap();
            run(&mut session, 10);
        }
    };
    // Fill the longest history first: three minutes of weather.
    play(0..24);
    assert_eq!(allocation_counter::measure(|| play(24..60)).bytes_current, 0);
}
