//! Refraction and shoaling, against Snell's law, Berkhoff's shoal and each wave's own eikonal.

use super::models::{eikonal, parabolic, snell, travel};
use super::*;
use crate::{assert_worst, rows, scatter};

/// From deep water to the shore, with a gentle slope where the waves feel the bed.
fn depth_at(x: f64) -> f64 {
    if x > -750.0 { -x / 30.0 } else { 25.0 + (-750.0 - x) / 4.0 }
}

fn place_of(depth: f64) -> DVec2 {
    dvec2(if depth < 25.0 { -30.0 * depth } else { -750.0 - 4.0 * (depth - 25.0) }, 0.0)
}

fn long_beach() -> SiteDesc {
    profile([-1400.0, 60.0], depth_at)
}

/// The errors in height, angle and wave number on the rows of the table that are a metre deep or more.
fn table_errors(beach: impl Fn(f64) -> Sea, turn: f64) -> [Vec<f64>; 3] {
    let mut errors = [vec![], vec![], vec![]];
    let table = rows::<8>(include_str!("../data/beach.csv"));
    for rows in table.chunk_by(|a, b| a[0] == b[0]) {
        let site = beach(rows[0][0]);
        for &[period, depth, offshore, k, _, angle, _, ratio] in
            rows.iter().filter(|row| row[1] >= 1.0)
        {
            let sea = on_site_of(&site, &regular(0.04, period, offshore + turn));
            let point = DVec2::from_angle(turn.to_radians()).rotate(place_of(depth));
            let (amplitude, wave_vector) = local_waves(&sea, &[point])[0];
            errors[0].push(amplitude / 0.02 / ratio - 1.0);
            errors[1].push(
                DVec2::from_angle((angle + turn).to_radians()).angle_to(wave_vector).to_degrees(),
            );
            errors[2].push(wave_vector.length() / k - 1.0);
        }
    }
    errors
}

fn assert_table(what: &str, errors: [Vec<f64>; 3], limits: [f64; 3]) {
    for ((name, errors), limit) in
        ["height", "angle", "wave number"].into_iter().zip(errors).zip(limits)
    {
        assert_worst(&format!("{what}, {name}"), errors, limit);
    }
}

#[test]
fn single_waves_follow_the_table_of_a_straight_beach() {
    let site = baked(&calm(), &long_beach());
    assert_table("a beach", table_errors(|_| site.clone(), 0.0), [0.08, 2.5, 0.12]);
    let tuned = |period: f64| {
        let mut site = long_beach();
        site.coast_period = if period < 5.0 {
            period * 3.375
        } else if period < 10.0 {
            period * 1.5
        } else {
            period
        };
        baked(&calm(), &site)
    };
    assert_table("bands at the waves' periods", table_errors(tuned, 0.0), [0.03, 2.0, 0.08]);
}

#[test]
fn a_beach_may_face_any_way() {
    for turn in [210.0_f64, 90.0] {
        let onshore = DVec2::from_angle(turn.to_radians());
        let [least, most] = [DVec2::min, DVec2::max].map(|end| end(-900.0 * onshore, DVec2::ZERO));
        let extent = most - least + 120.0;
        let size = (extent / 2.0).to_array().map(|side| side as usize);
        let bed = HeightMap::from_fn(size, least - 60.0, extent, |p| -depth_at(p.dot(onshore)));
        let site = baked(&calm(), &SiteDesc::default().bed(bed.unwrap()).edge(Edge::Extend));
        assert_table(
            &format!("a beach that faces {turn}"),
            table_errors(|_| site.clone(), turn),
            [0.08, 2.5, 0.12],
        );
    }
}

#[test]
fn waves_between_bands_and_whole_spectra_follow_snell() {
    let (site, depths) = (baked(&calm(), &long_beach()), [20.0, 10.0, 5.0, 2.0, 1.0]);
    let points = depths.map(place_of);
    let errors = scatter(DVec2::ZERO, 1.0, 120).into_iter().flat_map(|random| {
        let (period, degrees) = (7.5 * 4_f64.powf(random.x), 110.0 * random.y);
        let found = amplitudes(&on_site_of(&site, &regular(0.04, period, degrees)), &points);
        (0..5).map(move |at| {
            found[at].length() / 0.02 / snell(period, degrees.to_radians(), depths[at]).0 - 1.0
        })
    });
    assert_worst("600 waves between bands, RMS", [rms(errors)], 0.08);

    let (mut heights, mut angles) = (vec![], vec![]);
    for (period, direction, spread) in [(7.0, 0.0, 15.0), (10.0, 25.0, 12.0), (12.0, -40.0, 10.0)] {
        let mut desc = jonswap(0.1, period, spread);
        desc.spectra[0].direction = direction;
        let sea = on_site_of(&site, &desc);
        let (surface, found) = (sea.at(0.0).unwrap(), significant_heights(&sea, &points));
        for (at, depth) in depths.into_iter().enumerate() {
            let (mut energy, mut flux) = (0.0, DVec2::ZERO);
            for wave in surface.waves() {
                let (gain, angle) = snell(TAU / wave.omega, wave.wave_vector.to_angle(), depth);
                energy += 0.5 * (gain * wave.amplitude).powi(2);
                flux += DVec2::from_angle(angle) * (gain * wave.amplitude).powi(2);
            }
            let local = surface.local_waves(points[at]);
            heights.extend(
                [found[at], local.significant_height]
                    .map(|found| found / (4.0 * energy.sqrt()) - 1.0),
            );
            angles.push(flux.angle_to(local.direction).to_degrees());
        }
    }
    assert_worst("spectra on a beach, height", heights, 0.04);
    assert_worst("spectra on a beach, direction", angles, 2.0);
}

/// The depth in Berkhoff, Booy and Radder's basin, in its own metres.
fn berkhoff_depth(point: DVec2) -> f64 {
    let turned = DVec2::from_angle(20_f64.to_radians()).rotate(point);
    let on_shoal = (turned / dvec2(3.0, 4.0)).length() <= 1.0;
    let shoal = if on_shoal {
        0.5 * (1.0 - (turned / dvec2(3.75, 5.0)).length_squared()).sqrt() - 0.3
    } else {
        0.0
    };
    (0.45 - (turned.x + 5.82).max(0.0) / 50.0 - shoal).max(0.05)
}

/// The gains at points of the basin, which is Froude-scaled from a period of 1 s to one of 9 s.
fn berkhoff_gains(points: &[DVec2]) -> Vec<f64> {
    const SCALE: f64 = 81.0;
    let (corner, extent) = (dvec2(-10.0, -8.0) * SCALE, dvec2(22.0, 16.0) * SCALE);
    let bed =
        HeightMap::from_fn([441, 321], corner, extent, |p| -SCALE * berkhoff_depth(p / SCALE));
    let site = SiteDesc::default().bed(bed.unwrap()).edge(Edge::Extend).coast_cell(8.0);
    let sea = baked(&regular(0.1, 9.0, 0.0).depth(0.45 * SCALE), &site);
    let points: Vec<_> = points.iter().map(|point| *point * SCALE).collect();
    amplitudes(&sea, &points).iter().map(|amplitude| amplitude.length() / 0.05).collect()
}

#[test]
fn a_shoal_focuses_waves_as_in_the_parabolic_model() {
    let across = [3.0, 5.0, 9.0].map(|x| line(dvec2(x, -4.5), dvec2(x, 4.5), 18));
    let points = [across.concat(), line(dvec2(0.5, 0.0), dvec2(10.5, 0.0), 20)].concat();
    let (first, step) = (dvec2(-10.0, -14.0), 0.1);
    let fan = (-3..=3).map(|member| {
        parabolic(
            1.0,
            (f64::from(member) * 30.0 / 7.0).to_radians(),
            (first, step, [206, 281]),
            berkhoff_depth,
        )
    });
    let fan: Vec<_> = fan.collect();
    let expected = |point: DVec2| {
        let [i, j] = ((point - first) / step).round().to_array().map(|index| index as usize);
        rms(fan.iter().map(|gains| gains[i - 1][j]))
    };
    let errors = berkhoff_gains(&points)
        .into_iter()
        .zip(&points)
        .map(|(gain, &point)| gain - expected(point));
    assert_worst("Berkhoff's shoal against the parabolic model, RMS", [rms(errors)], 0.12);
}

#[test]
#[ignore = "needs the measurements in $TROCHOID_OUTSIDE/berkhoff"]
fn outside_a_shoal_focuses_waves_as_berkhoff_measured() {
    let folder = std::env::var("TROCHOID_OUTSIDE").unwrap();
    let (mut points, mut measured) = (vec![], vec![]);
    for (section, x) in [(2, Some(3.0)), (3, Some(5.0)), (5, Some(9.0)), (7, None)] {
        let text = std::fs::read_to_string(format!("{folder}/berkhoff/section-{section}")).unwrap();
        let numbers: Vec<f64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        for pair in numbers.chunks(2) {
            points.push(x.map_or(dvec2(pair[0], 0.0), |x| dvec2(x, -pair[0])));
            measured.push(pair[1]);
        }
    }
    let errors =
        berkhoff_gains(&points).into_iter().zip(measured).map(|(gain, measured)| gain - measured);
    assert_worst("Berkhoff's measurements, RMS", [rms(errors)], 0.35);
}

#[test]
fn round_an_irregular_island_each_wave_follows_its_own_eikonal() {
    let depth = |p: DVec2| {
        let shelf = (p.length()
            - 130.0
            - 35.0 * (3.0 * p.to_angle() + 1.0).cos()
            - 15.0 * (5.0 * p.to_angle()).cos())
            / 25.0;
        if shelf > 5.0 { (3.0 * shelf - 10.0).min(25.0) } else { shelf }
    };
    let site = baked(&calm().depth(25.0), &map(500.0, depth).coast_cell(4.0));
    let (cell, side) = (4.0, 251);
    let point = |node: usize| (dvec2((node % side) as f64, (node / side) as f64) - 125.0) * cell;
    let nodes: Vec<_> = (0..side * side)
        .step_by(7)
        .filter(|&node| (1.0..10.0).contains(&depth(point(node))))
        .collect();
    let points: Vec<_> = nodes.iter().map(|&node| point(node)).collect();
    let mut errors = [vec![], vec![]];
    for (period, degrees) in
        [(9.6, 8.0), (8.1, 22.0), (10.4, 13.0), (6.7, 2.0), (5.2, 27.0), (8.8, 36.0)]
    {
        let heading = DVec2::from_angle(f64::to_radians(degrees));
        let expected = eikonal(heading, (cell, side), |p| {
            (depth(p) > 0.0).then(|| travel(period, Some(depth(p).max(0.25))).0)
        });
        let found =
            local_waves(&on_site_of(&site, &regular(0.1, period, degrees).depth(25.0)), &points);
        for (&node, (_, wave_vector)) in nodes.iter().zip(found) {
            errors[usize::from(point(node).dot(heading) > 0.0)]
                .push(expected[node].angle_to(wave_vector).abs().to_degrees());
        }
    }
    for ((mut errors, side), limit) in errors.into_iter().zip(["windward", "lee"]).zip([6.0, 15.0])
    {
        errors.sort_by(f64::total_cmp);
        assert_worst(
            &format!("direction, {side}, 95th percentile"),
            [errors[errors.len() * 95 / 100]],
            limit,
        );
    }
}

#[test]
fn the_rim_shows_no_seam_and_far_away_the_bits_are_open_water() {
    let site = map(200.0, |p| ((p.length() - 60.0) / 8.0).min(12.0)).coast_cell(5.0);
    let sea = baked(&regular(0.2, 8.0, 20.0), &site);
    for outward in [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y] {
        for along in [-150.0, -50.0] {
            let rim = 200.0 * outward + along * outward.perp();
            // The waves vary from place to place, so a seam is a break in their trend.
            let found = local_waves(&sea, &[-18.0, -6.0, 6.0].map(|out| rim + out * outward));
            let kink = |of: fn(&(f64, DVec2)) -> f64| {
                let [far, near, beyond] = [0, 1, 2].map(|index| of(&found[index]));
                ((beyond - near).abs() - (near - far).abs()).max(0.0) / near
            };
            assert_worst("across the rim, height", [kink(|wave| wave.0)], 0.03);
            assert_worst("across the rim, wave number", [kink(|wave| wave.1.length())], 0.06);
        }
    }
    let desc = jonswap(3.0, 9.0, 30.0);
    let (open, sea) = (Sea::new(&desc).unwrap(), on_site_of(&sea, &desc));
    let [open, coast] = [&open, &sea].map(|sea| sea.at(31.0).unwrap());
    for far in (0..40).map(|step| DVec2::from_angle(f64::from(step)) * 12_000.0) {
        let [a, b] = [&open, &coast].map(|surface| {
            (surface.sample(far), surface.water(far.extend(0.0).with_y(-3.0).with_z(far.y)))
        });
        assert_eq!(
            (a.0.position, a.0.normal, a.0.velocity, a.0.crest),
            (b.0.position, b.0.normal, b.0.velocity, b.0.crest)
        );
        assert_eq!((a.1.pressure, a.1.velocity), (b.1.pressure, b.1.velocity));
    }
}
