//! A user's own matrices, resistance curve and inertia.

use crate::*;
use std::array::from_fn;
use wave_core::float::{Fitting, Foil, Thruster};
use wave_core::glam::dvec3;

fn diagonal(entries: [f64; 6]) -> [[f64; 6]; 6] {
    from_fn(|i| from_fn(|j| if i == j { entries[i] } else { 0.0 }))
}

fn build(edit: impl FnOnce(&mut HullDesc)) -> Result<Hull, wave_core::Error> {
    let mut desc = HullDesc::default();
    edit(&mut desc);
    Hull::new(&Solid::cuboid(dvec3(4.0, 1.0, 2.0))?, &desc)
}

#[test]
fn matrices_give_the_oscillator_that_they_describe() {
    let (mass, added, damping) = (4.0 * RHO, 9000.0, 6000.0);
    let hull = build(|desc| {
        desc.added_mass_matrix = Some(diagonal([500.0, added, 2000.0, 800.0, 2000.0, 5000.0]));
        desc.damping_matrix = Some(diagonal([920.0, damping, 0.0, 0.0, 0.0, 0.0]));
        (desc.coefficients.pressure_drag, desc.coefficients.skin_drag) = (0.0, 0.0);
    });
    let mut raft = afloat(hull.unwrap(), Weight::Mass(mass));
    (raft.state.position.y, raft.state.velocity.x) = (0.05, 0.1);
    let rate = 0.5 * damping / (mass + added);
    let omega = (8.0 * RHO * G / (mass + added) - rate * rate).sqrt();
    run(&mut raft, &calm(), 8.0, 1.0 / 60.0, |raft, time| {
        let swing = (omega * time).cos() + rate / omega * (omega * time).sin();
        assert_near(raft.state.position.y, 0.05 * (-rate * time).exp() * swing, 2e-4);
        assert_near(raft.state.velocity.x, 0.1 * (-0.2 * time).exp(), 2e-4);
    });
}

#[test]
fn a_matrix_is_about_the_bodys_origin_whichever_way_the_hull_lies() {
    let solid =
        Solid::cuboid(dvec3(1.0, 1.0, 5.0)).unwrap().translated(dvec3(1.0, 0.2, -2.0)).unwrap();
    let added =
        |hull: Hull, y: f64| hull.hydrostatics(DVec3::Y * y, DQuat::IDENTITY).unwrap().added_mass;
    let (given, mut desc) = (added(hull(&solid), -0.4), HullDesc::default());
    desc.added_mass_matrix = Some(given);
    let found = added(Hull::new(&solid, &desc).unwrap(), 0.0);
    given
        .as_flattened()
        .iter()
        .zip(found.as_flattened())
        .for_each(|(&a, &b)| assert_near(a, b, 1e-6));
}

#[test]
fn a_resistance_curve_replaces_the_estimate() {
    let hull = build(|desc| {
        (desc.resistance, desc.coefficients.windage) =
            (vec![[1.0, 50.0], [2.0, 150.0], [4.0, 950.0]], 0.0);
    })
    .unwrap();
    let mut raft = afloat(hull, Weight::Draft(0.2));
    for (speed, force) in [(0.5, 12.5), (2.0, 150.0), (3.0, 550.0), (8.0, 3800.0), (-2.0, -150.0)] {
        raft.state.velocity.x = speed;
        assert_near(-captive_load(&raft, &calm()).force.x / force, 1.0, 0.01);
    }
}

#[test]
fn bad_numbers_are_refused_by_name_and_so_is_each_under_physics_1() {
    type Edit = fn(&mut HullDesc);
    fn with(i: usize, j: usize, value: f64) -> Option<[[f64; 6]; 6]> {
        let mut matrix = diagonal([100.0; 6]);
        matrix[i][j] = value;
        Some(matrix)
    }
    fn thruster(thrust: Option<f64>, power: Option<f64>) -> Vec<Fitting> {
        let mut thruster = Thruster::with_thrust(DVec3::ZERO, 0.3, 1.0);
        (thruster.thrust, thruster.power) = (thrust, power);
        vec![Fitting::Thruster(thruster)]
    }
    let faults: [(Edit, &str); _] = [
        (|desc| desc.added_mass_matrix = with(0, 1, 50.0), "added_mass_matrix must be symmetric"),
        (|desc| desc.added_mass_matrix = with(2, 2, -1.0), "added_mass_matrix must be positive"),
        (|desc| desc.damping_matrix = with(0, 1, 500.0), "damping_matrix must be positive"),
        (|desc| desc.damping_matrix = with(3, 3, f64::NAN), "damping_matrix must be from"),
        (
            |desc| desc.resistance = vec![[2.0, 5.0], [1.0, 9.0]],
            "resistance must have rising speeds",
        ),
        (|desc| desc.resistance = vec![[2.0, -5.0]], "resistance must be from 0"),
        (|desc| desc.resistance = vec![[2.0, 5.0]; 257], "resistance must be from 0 to 256 points"),
        (|desc| desc.fittings = thruster(None, None), "fitting 1: thrust is missing"),
        (|desc| desc.fittings = thruster(Some(1.0), Some(1.0)), "fitting 1: power cannot"),
        (
            |desc| desc.fittings = vec![Fitting::Sail(Foil::keel(DVec3::Y, 1.0, 1.0)); 65],
            "fittings must be",
        ),
        (|desc| desc.coefficients.windage = -1.0, "windage must be from"),
    ];
    for (edit, beginning) in faults {
        let message = build(edit).unwrap_err().to_string();
        assert!(message.starts_with(beginning), "{message}");
    }
    let new: [(Edit, &str); _] = [
        (|desc| desc.added_mass_matrix = with(0, 0, 1.0), "added_mass_matrix"),
        (|desc| desc.damping_matrix = with(0, 0, 1.0), "damping_matrix"),
        (|desc| desc.resistance = vec![[1.0, 1.0]], "resistance"),
        (|desc| desc.fittings = thruster(Some(1.0), None), "fitting"),
        (|desc| desc.coefficients.windage = 0.0, "windage"),
    ];
    for (edit, field) in new {
        let error = build(|desc| {
            desc.physics = Physics::V1;
            edit(desc);
        });
        assert_eq!(error.unwrap_err().to_string(), format!("{field} needs physics 2"));
    }
}

#[test]
fn an_inertia_that_no_body_has_is_refused() {
    let turn = DMat3::from_rotation_z(0.6);
    for (physics, moments, is_accepted) in [
        (Physics::V2, [1.0, 2.0, 3.0], true),
        (Physics::V2, [1.0, 2.0, 3.2], false),
        (Physics::V2, [5.0, 1.0, 1.0], false),
        (Physics::V1, [5.0, 1.0, 1.0], true),
    ] {
        let mut raft = afloat(build(|desc| desc.physics = physics).unwrap(), Weight::Mass(100.0));
        raft.mass.inertia = turn * DMat3::from_diagonal(moments.into()) * turn.transpose();
        assert_eq!(
            raft.check().map_err(|error| error.field()),
            if is_accepted { Ok(()) } else { Err("inertia") }
        );
    }
}
