//! Bodies float in Rapier as they do in our own stepper, and gain no energy there either.

#[path = "../../../wave-core/tests/float/thrown.rs"]
mod thrown;

use super::*;

/// Steps a body in Rapier from time 0, and shows it to `watch` after each step, with the time.
fn run(body: &mut Body, sea: &Sea, duration: f64, seconds: f64, mut watch: impl FnMut(&Body, f64)) {
    let (mut world, mut scratch) = (world(seconds), Scratch::default());
    let handle = insert(&mut world, body);
    for count in 0..(duration / seconds).round() as u32 {
        let time = f64::from(count) * seconds;
        step(&mut world, handle, body, &sea.at(time).unwrap(), &mut scratch).unwrap();
        watch(body, time + seconds);
    }
}

fn raft(density: f64) -> Body {
    let hull =
        Hull::new(&Solid::cuboid(dvec3(4.0, 1.0, 2.0)).unwrap(), &HullDesc::default()).unwrap();
    let mass = hull.mass(Weight::Density(density)).unwrap();
    Body::new(hull, mass).state(State::at(DVec3::Y, DQuat::from_rotation_x(0.2)))
}

#[test]
fn the_example_runs() {
    assert_eq!(main(), Ok(()));
}

#[test]
fn a_raft_settles_at_archimedes_draft() {
    for (density, seconds) in [(500.0, 1.0 / 60.0), (500.0, 0.1), (10.0, 1.0 / 60.0), (10.0, 0.1)] {
        let mut raft = raft(density);
        run(&mut raft, &Sea::new(&SeaDesc::default()).unwrap(), 30.0, seconds, |_, _| {});
        let draft = 0.5 - raft.state.position.y;
        assert!(
            (draft / (density / 1025.0) - 1.0).abs() < 0.01,
            "{draft} at {density} kg/m³ and {seconds} s"
        );
    }
}

#[test]
fn in_waves_it_stays_close_to_our_own_stepper() {
    let (sea, seconds) = (Sea::new(&SeaDesc::from_wind(8.0)).unwrap(), 1.0 / 120.0);
    let (mut reference, mut scratch) = (raft(500.0), Scratch::default());
    run(&mut raft(500.0), &sea, 15.0, seconds, |raft, time| {
        reference.step(&sea.at(time - seconds).unwrap(), seconds, &mut scratch).unwrap();
        let gap = raft.state.position - reference.state.position;
        assert!(gap.y.abs() < 0.05 && gap.length() < 0.3, "{gap} at {time} s");
    });
}

#[test]
fn a_body_thrown_in_never_has_more_energy_than_at_first() {
    thrown::from_the_air(|body, sea, duration, step, watch| run(body, sea, duration, step, watch));
}

#[test]
fn nor_has_one_that_starts_in_the_water() {
    thrown::from_the_water(
        |body, sea, duration, step, watch| run(body, sea, duration, step, watch),
        false,
    );
}
