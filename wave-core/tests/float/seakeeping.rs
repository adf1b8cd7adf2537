//! Five hulls in regular waves and in free decay, against Capytaine. Nothing was fitted to them.

#[path = "plot.rs"]
mod plot;

use crate::*;
use std::f64::consts::TAU;
use wave_core::Spectrum;
use wave_core::float::{Locks, RegularWave};
use wave_core::glam::{dvec2, dvec3};

const HULLS: [&str; 5] = ["barge", "semi", "spar", "sphere", "wigley"];

/// The motions that each sea excites.
const CURVES: [(&str, &str); 4] =
    [("head", "heave"), ("head", "pitch"), ("beam", "heave"), ("beam", "roll")];

fn particulars(name: &str) -> Row {
    rows(include_str!("data/seakeeping/bodies.csv"), 5)
        .into_iter()
        .find(|row| row.0["name"] == name)
        .unwrap()
}

fn vessel(name: &str) -> Body {
    let row = particulars(name);
    let mut vessel = afloat(hull(&reference_solid(name)), Weight::Mass(row.get("mass")));
    let radii = row.vector(["k_roll", "k_yaw", "k_pitch"]);
    vessel.mass.centre = DVec3::Y * row.get("com_y");
    vessel.mass.inertia = DMat3::from_diagonal(radii * radii * row.get("mass"));
    vessel
}

/// The heave of the centre of mass in metres, and the roll and pitch in degrees.
fn motions(body: &Body) -> DVec3 {
    let [trim, heel] = trim_and_heel(body);
    dvec3((body.state.position + body.state.rotation * body.mass.centre).y, heel, trim)
}

/// For each of [`CURVES`]: the period, Capytaine's response and ours.
fn curves(name: &str) -> [Vec<[f64; 3]>; 4] {
    let (vessel, mut curves) = (vessel(name), [const { Vec::new() }; 4]);
    for row in rows(include_str!("data/seakeeping/responses.csv"), 140)
        .iter()
        .filter(|row| row.0["name"] == name)
    {
        let direction = if row.0["sea"] == "head" { 180.0 } else { 90.0 };
        let wave = RegularWave::new(row.get("period"), direction);
        let ours = vessel.response(wave, &mut Scratch::default()).unwrap().map(|it| it.amplitude);
        for (curve, (sea, motion)) in curves.iter_mut().zip(CURVES) {
            let axis = Locks::NAMES.iter().position(|&known| known == motion).unwrap();
            curve.extend(
                (sea == row.0["sea"]).then(|| [row.get("period"), row.get(motion), ours[axis]]),
            );
        }
    }
    curves
}

/// The sorted relative errors. It leaves out what is within 10% of a resonance with a damping ratio
/// under 0.03, where viscosity rules, and then what is under a fifth of its curve's peak.
fn errors(name: &str, curves: &[Vec<[f64; 3]>; 4]) -> Vec<f64> {
    let (row, mut errors) = (particulars(name), Vec::new());
    for (curve, (_, motion)) in curves.iter().zip(CURVES) {
        let [natural, ratio] = ["T", "zeta"].map(|prefix| row.get(&format!("{prefix}_{motion}")));
        let counted =
            curve.iter().filter(|point| ratio >= 0.03 || (point[0] / natural - 1.0).abs() > 0.1);
        let peak = counted.clone().fold(0.0, |peak, point| point[1].max(peak));
        errors.extend(
            counted
                .filter(|point| point[1] >= 0.2 * peak)
                .map(|point| (point[2] / point[1] - 1.0).abs()),
        );
    }
    errors.sort_by(f64::total_cmp);
    errors
}

#[test]
fn responses_in_head_and_beam_seas_match_capytaines() {
    let all = HULLS.map(curves);
    let figures = HULLS.iter().zip(&all).map(|(name, curves)| {
        let errors = errors(name, curves);
        let [median, ninth] = [0.5, 0.9].map(|share| errors[(share * errors.len() as f64).ceil() as usize - 1]);
        println!("{name}: of {} responses, the median error is {median:.3} and nine in ten are within {ninth:.3}", errors.len());
        [median, ninth]
    });
    let figures: Vec<_> = figures.collect();
    for ([median, ninth], limits) in
        figures.into_iter().zip([[0.04, 0.2], [0.06, 0.26], [0.04, 0.1], [0.02, 0.1], [0.04, 0.15]])
    {
        assert!(median <= limits[0] && ninth <= limits[1]);
    }
    plot::check(&HULLS, &CURVES, &all);
}

/// The times and the sizes of the extremes of one of the [`motions`], after a start away from rest.
fn extremes(mut body: Body, axis: usize, lift: f64, duration: f64, step: f64) -> Vec<(f64, f64)> {
    let rest = motions(&body)[axis];
    match axis {
        0 => body.state.position.y += lift,
        _ => body.state.rotation = DQuat::from_rotation_x(lift.to_radians()),
    }
    let (mut last, mut found) = ([lift; 2], Vec::new());
    run(&mut body, &calm(), duration, step, |body, time| {
        let ([a, b], c) = (last, motions(body)[axis] - rest);
        if (b - a) * (c - b) < 0.0 {
            // The vertex of the parabola through three steps.
            let shift = 0.5 * (a - c) / (a - 2.0 * b + c);
            found.push((time + (shift - 1.0) * step, b - 0.25 * (a - c) * shift));
        }
        last = [b, c];
    });
    found
}

/// The damping ratio, from the logarithmic decrement over one cycle.
fn damping_ratio(extremes: &[(f64, f64)]) -> f64 {
    let decrement = (extremes[0].1 / extremes[2].1).ln();
    decrement / TAU.hypot(decrement)
}

#[test]
fn heave_decays_at_capytaines_rate() {
    let errors = ["barge", "sphere", "wigley"].map(|name| {
        let (row, period) = (particulars(name), particulars(name).get("T_heave"));
        damping_ratio(&extremes(vessel(name), 0, 0.01, 2.0 * period, period / 100.0))
            / row.get("zeta_heave")
            - 1.0
    });

    assert_worst("heave damping ratio, relative", errors, 0.04);
}

#[test]
#[ignore = "needs TROCHOID_OUTSIDE"]
fn outside_a_dropped_sphere_decays_as_in_six_other_codes() {
    let folder = std::path::PathBuf::from(std::env::var_os("TROCHOID_OUTSIDE").unwrap());
    let table =
        std::fs::read_to_string(folder.join("sphere-drop/oes10_sphere_decay_1m_extrema.csv"))
            .unwrap();
    let (rows, ours) =
        (rows(table.leak(), 48), extremes(vessel("sphere"), 0, 1.0, 19.0, 1.0 / 60.0));
    let errors = (0..8).map(|index| {
        let codes = rows.iter().filter(|row| row.get("extremum") == (index + 1) as f64);
        ours[index].1 - codes.map(|row| row.get("heave")).sum::<f64>() / 6.0
    });
    let errors: Vec<_> = errors.collect();

    assert_worst("the fourth crest, metres", [errors[7]], 0.02);
    assert_worst("the first eight extremes, metres", errors, 0.15);
}

#[test]
fn decay_does_not_depend_on_the_step() {
    let punt = afloat(cuboid(dvec3(3.0, 0.8, 1.2)), Weight::Draft(0.25));
    let cases = [
        (vessel("sphere"), 0, 0.1, 8.0),
        (vessel("wigley"), 0, 0.1, 5.0),
        (vessel("wigley"), 1, 2.0, 8.0),
        (punt.clone(), 0, 0.03, 3.0),
        (punt, 1, 2.0, 5.0),
    ];
    let errors = cases.map(|(body, axis, lift, duration)| {
        let [long, short] = [30.0, 240.0]
            .map(|rate| damping_ratio(&extremes(body.clone(), axis, lift, duration, 1.0 / rate)));

        long / short - 1.0
    });
    assert_worst("damping ratio at 1/30 s over that at 1/240 s", errors, 0.005);
}

fn two_metre_sea() -> Sea {
    sea_2(SeaDesc::default().spectrum(Spectrum::jonswap(2.0, 7.0)))
}

fn box_for(sea: &Sea, size: DVec3, density: f64) -> Body {
    let desc = HullDesc::default().for_waves(&sea.at(0.0).unwrap());
    afloat(Hull::new(&Solid::cuboid(size).unwrap(), &desc).unwrap(), Weight::Density(density))
}

#[test]
fn a_wide_barge_keeps_its_mean_draft_in_waves() {
    let sea = two_metre_sea();
    let (mut barge, mut drafts) = (box_for(&sea, dvec3(100.0, 3.0, 30.0), 330.0), Vec::new());
    run(&mut barge, &sea, 200.0, 0.05, |barge, _| drafts.push(1.5 - barge.state.position.y));
    let mean = drafts.iter().sum::<f64>() / drafts.len() as f64;

    assert_worst("mean draft, relative", [mean / (3.0 * 330.0 / RHO) - 1.0], 0.02);
}

#[test]
fn a_sheet_of_plywood_stays_on_the_surface() {
    let sea = two_metre_sea();
    let (mut sheet, mut gaps) = (box_for(&sea, dvec3(2.4, 0.012, 1.2), 600.0), Vec::new());
    run(&mut sheet, &sea, 120.0, 1.0 / 60.0, |sheet, time| {
        let position = sheet.state.position;
        gaps.extend(
            (time > 20.0)
                .then(|| position.y - sea.at(time).unwrap().height(dvec2(position.x, position.z))),
        );
    });
    // The surface is not flat under it: the shortest waves are less than half its length.
    assert_worst(
        "mean metres off the surface",
        [gaps.iter().sum::<f64>() / gaps.len() as f64],
        0.01,
    );
    assert_worst("metres off the surface", gaps, 0.1);
}
