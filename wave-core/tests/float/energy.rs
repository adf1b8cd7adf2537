//! However a body is thrown at the water, the stepper gives it no energy.

use crate::*;

#[test]
fn a_body_thrown_in_never_has_more_energy_than_at_first() {
    thrown::from_the_air(|body, sea, duration, step, watch| run(body, sea, duration, step, watch));
}

#[test]
fn no_step_gains_energy_when_the_added_mass_is_counted() {
    thrown::from_the_water(
        |body, sea, duration, step, watch| run(body, sea, duration, step, watch),
        true,
    );
}

#[test]
fn thrown_into_a_storm_it_goes_no_faster_than_the_fall_and_the_waves_can_make_it() {
    let sea = storm();
    thrown::for_all(-2.0..3.0, 200, |mut body, step| {
        let State { position, velocity, angular_velocity, .. } = body.state;
        let fall = (2.0 * G * (position.y.abs() + 15.0)).sqrt();
        let fastest = velocity.length()
            + angular_velocity.length() * body.hull.bounds()[1].length()
            + fall
            + 15.0;
        run(&mut body, &sea, 100.0 * step, step, |body, time| {
            assert!(body.state.velocity.length() < fastest, "{:?} at {time} s", body.state);
        });
    });
}
