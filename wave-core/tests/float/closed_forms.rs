//! Boxes, for which there are formulas and boundary-element results.

use crate::*;
use wave_core::Wave;
use wave_core::float::Step;
use wave_core::glam::dvec3;

/// The row's box, at rest at its draft.
fn barge(row: &Row) -> Body {
    let (size, draft) = (row.vector(["length_m", "height_m", "beam_m"]), row.get("draft_m"));
    let mut barge = body(cuboid(size), Weight::Draft(draft), 0.5 * size.y - draft);
    barge.mass.centre.y = row.get("kg_m") - 0.5 * size.y;
    barge
}

#[test]
fn a_square_beam_settles_at_its_heel() {
    for (physics, limit) in [(Physics::V1, 0.001), (Physics::V2, 0.02)] {
        let hull = airless_box(dvec3(6.0, 1.0, 1.0), physics);
        let errors = rows(include_str!("data/square_beam.csv"), 25).into_iter().map(|row| {
            let ratio = row.get("density_ratio");
            let mut beam = body(hull.clone(), Weight::Density(ratio * RHO), 0.5 - ratio);
            beam.state.rotation = DQuat::from_rotation_x(5_f64.to_radians());
            // It must have stopped there, not be swinging past.
            let mut worst: f64 = 0.0;
            run(&mut beam, &calm(), 300.0, 0.05, |beam, time| {
                let heel = 45.0 - (tilt(beam) % 90.0 - 45.0).abs();
                worst =
                    worst.max(if time > 280.0 { (heel - row.get("heel_deg")).abs() } else { 0.0 });
            });
            worst
        });
        assert_worst("square beam's heel, degrees", errors, limit);
    }
}

#[test]
fn metacentric_heights_match() {
    for row in rows(include_str!("data/box.csv"), 5) {
        let barge = barge(&row);
        let upright = barge.hull.upright(&barge.mass).unwrap().unwrap();
        assert_near(barge.mass.mass / row.get("mass_kg"), 1.0, 1e-12);
        assert_near(upright.height, barge.state.position.y, 1e-9);
        assert_near(upright.metacentric_heights[0], row.get("gm_t_m"), 1e-9);
        assert_near(upright.metacentric_heights[1], row.get("gm_l_m"), 1e-9);
        assert_near(
            RHO * G * upright.hydrostatics.waterplane_area / row.get("heave_stiffness_n_m"),
            1.0,
            1e-12,
        );
    }
}

#[test]
fn righting_arms_match_whichever_way_the_hull_lies() {
    let errors = rows(include_str!("data/box_gz.csv"), 19).into_iter().flat_map(|row| {
        let barge = barge(&row);
        let athwart = cuboid(row.vector(["beam_m", "height_m", "length_m"]));
        let arm =
            |hull: &Hull| hull.righting_arm(&barge.mass, row.get("heel_deg")).unwrap().unwrap();
        [arm(&barge.hull), arm(&athwart)].map(|arm| arm - row.get("gz_m"))
    });
    assert_worst("righting arm, metres", errors, 1e-14);
}

#[test]
fn pressure_on_a_fixed_box_is_the_froude_krylov_force() {
    let errors = rows(include_str!("data/box_wave_force.csv"), 15).into_iter().map(|row| {
        let (plan, draft) = (row.vector(["length_m", "draft_m", "beam_m"]), row.get("draft_m"));
        let fixed = body(cuboid(plan.with_y(2.0 * draft)), Weight::Draft(draft), 0.0);
        let amplitude = row.get("wavelength_m") / 1000.0;
        let lift = |phase: f64| {
            let wave = Wave::new(row.get("wavelength_m")).amplitude(amplitude).phase(phase);
            let sea = Sea::new(&SeaDesc::default().wave(wave)).unwrap();
            fixed
                .load(&sea.at(0.0).unwrap(), Step::new(0.01), &mut Scratch::default())
                .unwrap()
                .pressure_force
                .y
        };
        let force = 0.5 * (lift(0.0) - lift(180.0)).hypot(lift(90.0) - lift(270.0)) / amplitude;
        let expected = row.get("force_per_amp_fk_n_m");
        (force - expected) / f64::max(0.05 * expected, 0.005 * RHO * G * plan.x * plan.z)
    });
    assert_worst("Froude-Krylov force, as a share of its allowance", errors, 0.5);
}

/// The period and the damping ratio of a small free heave, from its first two peaks.
fn free_decay(mut barge: Body, row: &Row) -> (f64, f64) {
    let (rest, lift) = (barge.state.position.y, 0.01 * row.get("draft_m"));
    barge.state.position.y += lift;
    let (expected, mut crest) = (row.get("heave_period_bem_s"), (0.0, 0.0));
    run(&mut barge, &calm(), 1.4 * expected, expected / 1000.0, |barge, time| {
        if time > 0.3 * expected && barge.state.position.y - rest > crest.1 {
            crest = (time, barge.state.position.y - rest);
        }
    });
    (crest.0, (lift / crest.1).ln() / std::f64::consts::TAU)
}

#[test]
fn heave_matches_the_boundary_element_period_and_damping() {
    let (periods, dampings): (Vec<_>, Vec<_>) = rows(include_str!("data/box.csv"), 5)
        .iter()
        .map(|row| {
            let (period, damping) = free_decay(barge(row), row);
            (
                period / row.get("heave_period_bem_s") - 1.0,
                damping / row.get("damping_ratio_bem") - 1.0,
            )
        })
        .unzip();
    assert_worst("heave period, relative", periods, 0.065);
    assert_worst("heave damping ratio, relative", dampings, 0.094);
}

#[test]
fn with_no_added_mass_or_damping_heave_has_the_dry_period() {
    for row in rows(include_str!("data/box.csv"), 5) {
        let mut desc = HullDesc::default();
        (desc.coefficients.added_mass, desc.coefficients.wave_damping) = (0.0, 0.0);
        let solid = Solid::cuboid(row.vector(["length_m", "height_m", "beam_m"])).unwrap();
        let mut barge = barge(&row);
        barge.hull = Hull::new(&solid, &desc).unwrap().into();
        assert_near(free_decay(barge, &row).0 / row.get("heave_period_dry_s"), 1.0, 0.005);
    }
}
