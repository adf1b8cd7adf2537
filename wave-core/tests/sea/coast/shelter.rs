//! Lees, cliffs, harbours and lakes.

use super::models::RoundIsland;
use super::*;
use crate::{assert_worst, scatter};
use wave_core::site::Lake;

/// The error in the significant height over that offshore, at each point round a circular island in 20 m of water.
fn island_errors(
    points: &[DVec2],
    [inner, outer]: [f64; 2],
    absorbs: bool,
    depth: impl Fn(f64) -> f64 + Copy,
) -> Vec<f64> {
    let mut desc = jonswap(0.1, 9.0, 20.0).depth(20.0);
    desc.spectra[0].waves = 48;
    let sea = baked(&desc, &map(420.0, |p| depth(p.length())).coast_cell(4.0));
    let (surface, mut energies, mut offshore) =
        (sea.at(0.0).unwrap(), vec![0.0; points.len()], 0.0);
    // The few waves under 3 s have a hundredth of the energy, and would take most of the time.
    for wave in surface.waves().filter(|wave| wave.omega < TAU / 3.0) {
        let island = RoundIsland::new(TAU / wave.omega, [inner, outer], absorbs, depth);
        let back = DVec2::from_angle(-wave.wave_vector.to_angle());
        for (energy, &point) in energies.iter_mut().zip(points) {
            *energy += (wave.amplitude * island.gain(back.rotate(point))).powi(2);
        }
        offshore += wave.amplitude.powi(2);
    }
    let found = significant_heights(&sea, points);
    found
        .iter()
        .zip(energies)
        .map(|(found, energy)| found / 0.1 - (energy / offshore).sqrt())
        .collect()
}

fn is_in_lee(point: DVec2) -> bool {
    point.x > 0.0 && point.y.abs() < 80.0
}

#[test]
fn an_island_casts_the_lee_of_the_mild_slope_equation() {
    let mut points = scatter(DVec2::ZERO, 700.0, 500);
    points.retain(|point| (100.0..350.0).contains(&point.length()));
    let errors =
        island_errors(&points, [84.0, 352.0], true, |radius| ((radius - 80.0) / 10.0).min(20.0));
    let lee =
        errors.iter().zip(&points).filter(|(_, point)| is_in_lee(**point)).map(|(error, _)| *error);
    assert_worst("a sloping island's lee, RMS", [rms(lee)], 0.05);
    assert_worst("a sloping island, RMS", [rms(errors)], 0.03);

    let mut points = scatter(dvec2(200.0, 0.0), 300.0, 200);
    points.retain(|&point| is_in_lee(point) && (85.0..350.0).contains(&point.length()));
    let errors =
        island_errors(
            &points,
            [80.0, 352.0],
            false,
            |radius| if radius < 80.0 { -10.0 } else { 20.0 },
        );
    assert_worst("the lee of an island of cliffs, RMS", [rms(errors)], 0.2);
}

#[test]
fn waves_keep_their_height_up_to_a_cliff_and_lose_it_behind() {
    for slope in [20.0, 2.0] {
        let site = map(300.0, |p| ((p.length() - 100.0) * slope).clamp(-15.0, 25.0));
        let sea = baked(&jonswap(2.0, 7.0, 15.0), &site);
        let [weather, lee] =
            significant_heights(&sea, &[dvec2(-106.0, 0.0), dvec2(135.0, 0.0)])[..]
        else {
            unreachable!()
        };
        println!("cliffs of {slope}: {:.2} before, {:.2} behind", weather / 2.0, lee / 2.0);
        assert!((0.85..1.4).contains(&(weather / 2.0)) && (0.1..0.45).contains(&(lee / 2.0)));

        let hardest = |point| {
            (0..400)
                .map(|step| sea.at(0.3 * f64::from(step)).unwrap().breaker(point).intensity)
                .fold(0.0, f64::max)
        };
        assert!(
            hardest(dvec2(-101.0, 0.0)) > 0.3
                && hardest(dvec2(-140.0, 0.0)) == 0.0
                && hardest(dvec2(101.0, 0.0)) < 0.05
        );
    }
}

#[test]
fn a_harbour_is_calm_but_not_dead_and_enclosed_water_is_still() {
    let inside = scatter(dvec2(10.0, 0.0), 120.0, 60);
    let heights = |mouth: f64, thickness: f64| {
        // The mouth faces across the waves.
        let is_wall = |p: DVec2| {
            (p.abs().max_element() - 90.0).abs() < 0.5 * thickness
                && !(p.y > 0.0 && p.x.abs() < 0.5 * mouth)
        };
        let sea =
            baked(&jonswap(3.0, 8.0, 20.0), &map(180.0, |p| if is_wall(p) { -5.0 } else { 10.0 }));
        significant_heights(&sea, &inside)
            .into_iter()
            .map(|height| height / 3.0)
            .collect::<Vec<_>>()
    };
    let open = heights(30.0, 12.0);
    let [least, most] = [f64::min, f64::max].map(|end| open.iter().copied().reduce(end).unwrap());
    println!(
        "in a harbour: {least:.3} to {most:.3}, and {:.3} on average",
        mean(open.iter().copied())
    );
    assert!(least > 0.01 && most < 0.4 && mean(open) < 0.15);
    for thickness in [12.0, 2.5] {
        assert_eq!(heights(0.0, thickness), [0.0; 60]);
    }
}

#[test]
fn a_lake_is_calmer_under_its_windward_shore_and_behind_an_island() {
    let depth = |p: DVec2| {
        (p.distance(dvec2(20.0, 0.0)) - 25.0).min(190.0 - p.length()).min(20.0) / 4.0 - 50.0
    };
    let outline = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|corner| DVec2::from(corner) * 195.0);
    let lake = Lake::new(50.0, outline.to_vec()).spectrum(Spectrum::jonswap(0.3, 2.2).spread(20.0));
    let sea = baked(&calm(), &map(200.0, depth).lake(lake));
    let points = [(100.0, 120.0), (-178.0, 0.0), (57.0, 0.0)].map(DVec2::from);
    let [exposed, windward, lee] = significant_heights(&sea, &points)[..] else { unreachable!() };
    println!("in a lake: {exposed:.3} {windward:.3} {lee:.3}");
    assert!((exposed / 0.3 - 1.0).abs() < 0.1 && windward < 0.6 * exposed && lee < 0.7 * exposed);
}
