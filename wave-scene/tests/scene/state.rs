//! Bringing a scene to a time.

use crate::{scene, state_at};
use wave_core::Sea;
use wave_core::float::State;
use wave_core::glam::{DQuat, DVec3};
use wave_io::body::Simulation;
use wave_scene::{ErrorKind, SceneState};

const RAFTS: &str = "start = 1\nsea.wave = [{ wavelength = 20, amplitude = 0.3 }]\n\
                     body = [{ box = [2, 1, 2] }, { box = [3, 1, 1], position = [9, 0, 0] }]";

fn at_start(lines: &str, first_frame: f64) -> SceneState {
    let scene = scene(lines);
    let sea = Sea::new(&scene.sea).unwrap();
    SceneState::at_start(scene, sea, first_frame).unwrap()
}

#[test]
fn advancing_in_slices_takes_the_steps_of_one_plain_simulation() {
    for time in [0.0, 1.0, 1.2, 3.0, 7.777] {
        let mut state = at_start(RAFTS, time);
        let mut plain = Simulation::new(&state.scene, &state.sea, 1.0, 1.0 / 60.0).unwrap();
        plain.advance_to(&state.sea, time).unwrap();
        let mut times = vec![state.time()];
        while !state.advance_towards(time).unwrap() {
            times.push(state.time());
        }
        assert!(state.time() == time && state.body_states().eq(plain.states_at(time)), "{time}");
        times.push(time);
        assert!(times.is_sorted_by(|a, b| (0.0..0.25).contains(&(b - a))), "{times:?}");
    }
}

#[test]
fn a_time_that_needs_no_steps_or_too_many_is_settled_by_the_first_call() {
    assert_eq!(at_start("start = 0", 5e4).advance_towards(5e4), Ok(true));
    for (time, words) in [(1e5, "at most 86400 s after"), (f64::NAN, "time must be from")] {
        let mut state = at_start(RAFTS, 1.0);
        let error = state.advance_towards(time).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains(words));
        assert_eq!(state.time(), 1.0);
    }
}

#[test]
fn poses_replace_the_first_bodies_states() {
    let mut state = state_at(&scene(RAFTS), 2.0);
    let second = state.body_states().nth(1).unwrap();
    let pose = State::at(DVec3::splat(5.0), DQuat::IDENTITY);
    state.poses = vec![pose];
    assert_eq!(Vec::from_iter(state.body_states()), [pose, second]);
}
