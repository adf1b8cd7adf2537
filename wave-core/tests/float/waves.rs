//! Bodies in waves.

use crate::*;
use std::f64::consts::TAU;
use wave_core::Wave;
use wave_core::float::Step;
use wave_core::glam::{dvec2, dvec3};

fn swell(wavelength: f64, amplitude: f64) -> Sea {
    Sea::new(&SeaDesc::default().wave(Wave::new(wavelength).amplitude(amplitude))).unwrap()
}

/// How far a floater strays in one period from Gerstner's circle, as a share of its radius.
fn orbit_error(mut floater: Body, depth: f64, step: f64) -> f64 {
    let (k, amplitude) = (TAU / 60.0, 0.15);
    let (omega, radius) = ((G * k).sqrt(), amplitude * (-k * depth).exp());
    let orbit = |time: f64| {
        dvec3(radius * (omega * time).sin(), radius * (omega * time).cos() - depth, 0.0)
    };
    floater.state.position = orbit(0.0);
    floater.state.velocity = (orbit(0.0) - orbit(-step)) / step;
    let mut worst: f64 = 0.0;
    run(&mut floater, &swell(60.0, amplitude), TAU / omega, step, |floater, time| {
        worst = worst.max(floater.state.position.distance(orbit(time)) / radius);
    });
    worst
}

#[test]
fn a_small_neutral_floater_follows_the_orbit_of_the_water() {
    for physics in [Physics::V1, Physics::V2] {
        let errors = |hull: Hull| {
            [(RHO, 1.0), (RHO, 2.0), (0.5 * RHO, 0.0)].into_iter().flat_map(
                move |(density, depth)| {
                    let floater = body(hull.clone(), Weight::Density(density), 0.0);
                    [1.0 / 60.0, 0.1].map(|step| orbit_error(floater.clone(), depth, step))
                },
            )
        };
        assert_worst(
            "ball off its orbit, in radii",
            errors(airless(&Solid::sphere(0.15).unwrap(), physics)),
            if physics == Physics::V1 { 0.064 } else { 0.12 },
        );
        let slab = Solid::cuboid(dvec3(1.0, 0.6, 1.0)).unwrap();
        let probes = Hull::new(&slab, &HullDesc::default().physics(physics).probes(4)).unwrap();
        assert_worst(
            "four probes off their orbit, in radii",
            errors(probes),
            if physics == Physics::V1 { 0.19 } else { 0.23 },
        );
    }
}

#[test]
fn a_raft_takes_the_slope_of_a_long_wave_and_a_deep_spar_ignores_a_short_one() {
    for (physics, limit) in [(Physics::V1, 0.03), (Physics::V2, 0.05)] {
        let sea = swell(100.0, 1.0);
        let mut raft = body(airless_box(dvec3(3.0, 0.4, 3.0), physics), Weight::Draft(0.2), 1.0);
        run(&mut raft, &sea, 40.0, 1.0 / 60.0, |raft, time| {
            let here =
                sea.at(time).unwrap().sample(dvec2(raft.state.position.x, raft.state.position.z));
            assert!(time < 10.0 || (raft.state.position.y - here.position.y).abs() < 0.03);
            assert!(
                time < 10.0 || (raft.state.rotation * DVec3::Y).angle_between(here.normal) < 0.01
            );
        });

        let mut spar = body(airless_box(dvec3(1.0, 14.0, 1.0), physics), Weight::Draft(10.0), -3.0);
        spar.mass.centre.y = -5.0;
        run(&mut spar, &swell(10.0, 0.2), 40.0, 1.0 / 60.0, |spar, _| {
            assert_near(spar.state.position.y, -3.0, limit)
        });
    }
}

#[test]
fn triangles_are_split_for_the_waves_that_they_will_meet() {
    // Each end of this barge is on a crest, but along its length the waves cancel.
    let (sea, solid) = (swell(10.0, 0.1), Solid::cuboid(dvec3(80.0, 1.0, 4.0)).unwrap());
    let surface = sea.at(0.0).unwrap();
    let surplus = |desc: HullDesc| {
        let barge = body(Hull::new(&solid, &desc).unwrap(), Weight::Draft(0.5), 0.0);
        assert!(barge.hull.triangles().len() <= desc.triangles);
        barge.load(&surface, Step::new(0.01), &mut Scratch::default()).unwrap().displaced_volume
            / 320.0
            - 0.5
    };
    assert_near(surplus(HullDesc::default().triangles(12)), 0.1, 0.001);
    assert_near(surplus(HullDesc::default().for_waves(&surface)), 0.0, 0.005);
}

#[test]
fn the_waterline_is_a_closed_loop_on_the_surface() {
    let (sea, mut scratch) = (swell(20.0, 0.4), Scratch::default());
    let surface = sea.at(1.0).unwrap();
    let mut barge = body(cuboid(dvec3(8.0, 3.0, 3.0)), Weight::Draft(1.5), 0.0);
    barge.state = State::at(dvec3(300.0, 0.0, -40.0), DQuat::from_rotation_y(0.5));
    let segments: Vec<_> = barge.waterline(&surface, &mut scratch).unwrap().collect();
    for &[from, to] in &segments {
        assert_near(from.y, surface.height(dvec2(from.x, from.z)), 0.01);
        assert!(segments.iter().any(|next| next[0].distance(to) < 1e-9));
    }
    assert_near(segments.iter().map(|[a, b]| (*a - *b).with_y(0.0).length()).sum(), 22.0, 1e-6);
    assert_eq!(barge.probes(&surface, &mut scratch).unwrap().count(), 0);
}

#[test]
fn a_hull_5000_km_out_behaves_as_at_the_origin() {
    let path = |sea: &Sea, origin: DVec3| {
        let (mut boat, mut path) = (golden::bodies::launch(), Vec::new());
        boat.state.position += origin + dvec3(0.0, 1.0, 0.0);
        run(&mut boat, sea, 30.0, 1.0 / 60.0, |boat, _| path.push(boat.state.position - origin));
        path
    };
    let gaps = |sea: Sea, far: DVec3| {
        path(&sea, DVec3::ZERO).into_iter().zip(path(&sea, far)).map(|(a, b)| a.distance(b))
    };
    assert_worst("5,000 km out in a calm, metres", gaps(calm(), dvec3(5e6, 0.0, -5e6)), 1e-6);
    // The sea repeats every 2²⁰ m, so 5,243 km out the waves are the same.
    let far = Vec::from_iter(gaps(storm(), dvec3(5.0, 0.0, -5.0) * 1_048_576.0));
    assert_worst("5,243 km out in a storm for 10 s, metres", far[..600].iter().copied(), 1e-3);
    // Out there an f64 resolves a nanometre, and a storm magnifies that wherever the boat is.
    let nudged = [2e-9, 4e-9, 6e-9].into_iter().flat_map(|x| gaps(storm(), DVec3::X * x));
    assert_worst("the same for 30 s, metres", far, 1.7e-3);
    let spread = nudged.fold(0.0, f64::max);
    println!("at the origin, after a shift of 2 to 6 nm: {spread:.3e}");
    assert_near(spread, 1.4e-3, 0.05e-3);
}

#[test]
fn an_hour_in_a_storm_has_no_spike() {
    // The storm's wind would blow it away.
    let foam =
        |physics| body(airless_box(dvec3(1.0, 0.5, 1.0), physics), Weight::Density(10.0), 0.0);
    let bodies = [
        ("boat", golden::bodies::launch(), 0.9),
        ("crate", body(cuboid(DVec3::ONE), Weight::Density(400.0), 0.0), 3.0),
        ("foam block", foam(Physics::V1), 3.0),
        ("foam block under physics 2", foam(Physics::V2), 3.0),
    ];
    let (sea, step) = (storm(), 0.05);
    for (name, mut body, limit) in bodies {
        let surface = sea.at(0.0).unwrap();
        body.state.position.y += surface.height(dvec2(0.0, 0.0));
        body.state.velocity = surface.sample(dvec2(0.0, 0.0)).velocity;
        let (mut before, mut accelerations, mut gaps) =
            (body.state.velocity, Vec::new(), Vec::new());
        run(&mut body, &sea, 3600.0, step, |body, time| {
            let State { position, velocity, .. } = body.state;
            accelerations.push(velocity.distance(before) / step / G);
            before = velocity;
            if accelerations.len() % 10 == 0 {
                gaps.push(position.y - sea.at(time).unwrap().height(dvec2(position.x, position.z)));
            }
        });
        assert_worst(&format!("{name} in a storm, acceleration in g"), accelerations, limit);
        assert_worst(&format!("{name} in a storm, metres off the surface"), gaps, 1.5);
    }
}
