//! The waves that a towed hull leaves, against Kelvin's closed forms, a spectral solution and two
//! empirical formulas.

use super::*;
use std::f64::consts::{PI, TAU};
use wave_core::Precise;

/// A Wigley hull of this length, beam and draft.
fn wigley([length, beam, draft]: [f64; 3]) -> Body {
    let solid = scaled(&reference_mesh("wigley.obj"), dvec3(length / 10.0, draft / 0.625, beam));
    afloat(hull(&solid), Weight::Draft(draft))
}

/// Where a hull is at a time, and its heading. At time 0 it is at the origin, heading along +X.
fn track(speed: f64, curvature: f64, time: f64) -> (DVec2, DVec2) {
    let heading = DVec2::from_angle(curvature * speed * time);
    let arc = if curvature == 0.0 {
        DVec2::X * speed * time
    } else {
        dvec2(heading.y, 1.0 - heading.x) / curvature
    };
    (arc, heading)
}

/// The world at `end`, in which a host has towed the hull for its wake's whole life, until time 0.
fn towed(body: &Body, speed: f64, curvature: f64, end: f64) -> World {
    let ([low, high], sea) = (body.hull.bounds(), still());
    let step = ((high.x - low.x) / G).sqrt() / 54.0;
    let mut world = world_of([body.clone()], Behaviour::default());
    world.set_time(-1600.0 * step).unwrap();
    while world.time() < end - 0.5 * step {
        let (place, heading) = track(speed, curvature, world.time().min(0.0));
        let velocity = heading * if world.time() < 0.0 { speed } else { 0.0 };
        let pose = State {
            position: dvec3(place.x, body.state.position.y, place.y),
            rotation: DQuat::from_rotation_y(-heading.to_angle()),
            velocity: dvec3(velocity.x, 0.0, velocity.y),
            ..State::default()
        };
        world.set_state(0, pose).unwrap();
        world.step_for_host(&sea, Step::new(step)).unwrap();
    }
    world
}

fn wake(world: &World, points: &[DVec2]) -> Vec<f64> {
    heights(&world.surface(&still()).unwrap(), points)
}

fn speed_of(froude: f64, length: f64) -> f64 {
    froude * (G * length).sqrt()
}

const LAUNCH: [f64; 3] = [8.0, 2.4, 0.5];

/// The greatest height in each tenth of a degree from the track, over a range astern.
fn envelope([near, far]: [f64; 2], heights: impl Fn([DVec2; 2], [u32; 2]) -> Vec<f64>) -> Vec<f64> {
    let (corners, counts) = ([dvec2(-far, 0.0), dvec2(-near, 0.45 * far)], [200, 700]);
    let mut highest = vec![0.0; 240];
    for (point, height) in grid(corners, counts).into_iter().zip(heights(corners, counts)) {
        let tenths = (10.0 * (point.y / -point.x).atan().to_degrees()) as usize;
        if let Some(most) = highest.get_mut(tenths) {
            *most = height.abs().max(*most);
        }
    }
    highest
}

/// A launch that is scaled to have this Froude number at this speed, and its length.
fn towed_at(froude: f64, speed: f64) -> (World, f64) {
    let length = (speed / froude).powi(2) / G;
    (towed(&wigley(LAUNCH.map(|size| size * length / 8.0)), speed, 0.0, 0.0), length)
}

#[test]
fn transverse_waves_are_as_long_as_kelvins() {
    let rows = rows(include_str!("../data/kelvin.csv"), 5);
    let errors = rows[1..4].iter().map(|row| {
        // A faster hull's wake has faded after two or three of them.
        let (world, length) = towed_at(0.29, row.get("speed_m_s"));
        let points = grid([dvec2(-1.25 * length, 0.0), dvec2(-3.0 * length, 0.0)], [8000, 1]);
        let heights = wake(&world, &points);
        let crossings = (1..8000).filter(|&n| (heights[n - 1] > 0.0) != (heights[n] > 0.0));
        let crossings = Vec::from_iter(crossings.map(|n| points[n].x));
        let waves = (crossings.len() - 1) / 2;
        let wavelength = (crossings[0] - crossings[2 * waves]) / waves as f64;
        wavelength / row.get("transverse_wavelength_m") - 1.0
    });
    assert_worst("transverse wavelength, relative", errors, 0.005);
}

#[test]
fn the_wedge_is_as_wide_as_kelvins() {
    // Airy's function falls to 66% of its peak on the caustic.
    let edge = |heights: Vec<f64>| {
        let least = 0.66 * largest(heights.clone());
        (heights.iter().rposition(|&height| height > least).unwrap() as f64 + 0.5) / 10.0
    };
    let (world, range) = (towed(&wigley(LAUNCH), 5.0, 0.0, 0.0), [20.0, 60.0]);
    let ours = edge(envelope(range, |corners, counts| wake(&world, &grid(corners, counts))));
    let theirs = edge(envelope(range, |corners, counts| spectral(5.0, 0.0, corners, counts)));
    let kelvin = rows(include_str!("../data/kelvin.csv"), 5)[2].get("half_angle_deg");
    assert_worst("edge of the wedge, degrees", [ours - kelvin, theirs - kelvin], 0.3);
}

/// The same linear problem by its Fourier transform, on a grid: each mode is an oscillator that the
/// hull's pressure has driven along its track. Old waves fade as the rings do.
fn spectral(speed: f64, curvature: f64, corners: [DVec2; 2], counts: [u32; 2]) -> Vec<f64> {
    let ([length, beam, draft], life) = (LAUNCH, 24.0);
    let smooth = |x: f64| x.clamp(0.0, 1.0).powi(2) * (3.0 - 2.0 * x.clamp(0.0, 1.0));
    let transform = |k: DVec2| {
        let (q, p) = ((0.5 * k.x * length).abs().max(0.01), (k.length() * draft).max(0.01));
        let sections =
            1.5 * (1.0 / p - 2.0 / p.powi(3) + 2.0 * (-p).exp() * (p.powi(-2) + p.powi(-3)));
        let waterlines = 3.0 * (q.sin() - q * q.cos()) / q.powi(3);
        4.0 / 9.0
            * length
            * beam
            * draft
            * waterlines
            * sections
            * (-(k.y * beam).powi(2) / 40.0).exp()
    };
    let side =
        if curvature == 0.0 { dvec2(life * speed + 150.0, 200.0) } else { DVec2::splat(260.0) };
    let (most, steps) = (16.0 * PI / length, (life * (8.0 + 6.3 * speed) / 5.0) as u32);
    let past = Vec::from_iter((0..steps).map(|n| {
        let age = (f64::from(n) + 0.5) * life / f64::from(steps);
        (
            age,
            track(speed, curvature, -age),
            smooth(2.0 - 2.0 * age / life) * life / f64::from(steps),
        )
    }));
    let (points, modes) =
        (grid(corners, counts), (most * side / TAU).to_array().map(|count| count as i32));
    let mut heights = vec![0.0; points.len()];
    for j in 0..modes[1] {
        let mut columns = vec![DVec2::ZERO; counts[0] as usize];
        for i in -modes[0]..modes[0] {
            let k = TAU * dvec2(i.into(), j.into()) / side;
            let (omega, kept) =
                ((G * k.length()).sqrt(), smooth((1.0 - (k.length() / most).sqrt()) / 0.3));
            let straight = transform(k);
            let term = |&(age, (place, heading), weight): &(f64, (DVec2, DVec2), f64)| {
                let size = if curvature == 0.0 {
                    straight
                } else {
                    transform(dvec2(k.dot(heading), heading.perp_dot(k)))
                };
                DVec2::from_angle(-k.dot(place)) * (-weight * omega * (omega * age).sin() * size)
            };
            if kept > 0.0 {
                let mode = past.iter().map(term).sum::<DVec2>() * kept;
                columns
                    .iter_mut()
                    .zip(&points)
                    .for_each(|(sum, at)| *sum += mode.rotate(DVec2::from_angle(k.x * at.x)));
            }
        }
        for (n, height) in heights.iter_mut().enumerate() {
            let turn = DVec2::from_angle(TAU * f64::from(j) / side.y * points[n].y);
            *height += columns[n % columns.len()].rotate(turn).x * if j == 0 { 1.0 } else { 2.0 }
                / side.element_product();
        }
    }
    heights
}

#[test]
fn a_wake_is_that_of_the_spectral_solution() {
    let hull = wigley(LAUNCH);
    for (froude, curvature, least) in
        [(0.5, 0.0, 0.95), (1.2, 0.0, 0.95), (0.5, 1.0 / 30.0, 0.95), (0.3, 0.0, 0.88)]
    {
        let speed = speed_of(froude, 8.0);
        let corners = if curvature == 0.0 {
            [dvec2(-20.0 * speed, -35.0), dvec2(0.0, 35.0)]
        } else {
            [dvec2(-70.0, -30.0), dvec2(30.0, 90.0)]
        };
        let points = grid(corners, [70, 50]);
        let got = wake(&towed(&hull, speed, curvature, 0.0), &points);
        let pairs = got.into_iter().zip(spectral(speed, curvature, corners, [70, 50])).zip(points);
        let sums = pairs
            .filter(|(_, point)| point.length() > 20.0)
            .map(|((a, b), _)| dvec3(a * b, a * a, b * b));
        let sums = sums.sum::<DVec3>();
        assert_worst("1 − correlation", [1.0 - sums.x / (sums.y * sums.z).sqrt()], 1.0 - least);
        assert_worst("rms height, relative", [(sums.y / sums.z).sqrt() - 1.0], 0.15);
    }
}

#[test]
fn the_highest_waves_close_in_on_a_fast_hulls_track() {
    let hull = wigley(LAUNCH);
    let errors = [0.5, 1.0, 1.5, 2.0].map(|froude| {
        let speed = speed_of(froude, 8.0);
        let (world, range) = (towed(&hull, speed, 0.0, 0.0), [7.0 * speed, 11.0 * speed]);
        let ours = envelope(range, |corners, counts| wake(&world, &grid(corners, counts)));
        let theirs = envelope(range, |corners, counts| spectral(speed, 0.0, corners, counts));
        let [angle, expected] = [ours, theirs].map(|heights| {
            (0..heights.len()).max_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap() as f64
                / 10.0
        });
        println!("Froude {froude}: {angle}°, and {expected}° in the spectral solution");
        angle - expected
    });
    assert_worst("angle of the highest waves, degrees", errors, 1.0);
}

/// The greatest height from a crest to the next trough that a gauge sees, this far from the track.
fn gauged(body: &Body, speed: f64, distance: f64) -> f64 {
    let heights = wake(
        &towed(body, speed, 0.0, 0.0),
        &grid([dvec2(0.0, distance), dvec2(-250.0, distance)], [5000, 1]),
    );
    let lobes =
        heights.chunk_by(|a, b| (*a > 0.0) == (*b > 0.0)).map(|lobe| largest(lobe.iter().copied()));
    largest(lobes.collect::<Vec<_>>().windows(2).map(|pair| pair[0] + pair[1]))
}

#[test]
fn heights_are_near_kriebel_and_seeligs_and_maynords() {
    let slender = wigley([10.0, 1.0, 0.625]);
    for froude in [0.35, 0.4, 0.45, 0.5] {
        // In deep water, for an entrance of half the length, at one length from the track.
        let speed = speed_of(froude, 10.0);
        let ratio =
            gauged(&slender, speed, 10.0) / (speed * speed / G * (froude - 0.1_f64).powi(2));
        println!("Froude {froude}: {ratio:.2} of Kriebel and Seelig's");
        assert!((0.6..1.7).contains(&ratio));
    }
    let planing = wigley([5.0, 2.0, 0.25]);
    let unit = (planing.mass.mass / RHO).cbrt();
    for speed in [6.0, 9.0, 13.0] {
        let expected =
            0.82 * (speed / (G * unit).sqrt()).powf(-0.58) * (10.0 / unit).powf(-0.42) * unit;
        let ratio = gauged(&planing, speed, 10.0) / expected;
        println!("{speed} m/s: {ratio:.2} of Maynord's");
        assert!((0.4..1.3).contains(&ratio));
    }
}

#[test]
fn a_hull_is_clear_of_its_wake_until_it_turns_or_stops() {
    let (hull, under) = (wigley(LAUNCH), grid([dvec2(-4.0, -1.2), dvec2(4.0, 1.2)], [33, 5]));
    let worst = |curvature: f64, ends: &[f64]| {
        largest(ends.iter().flat_map(|&end| {
            let (place, heading) = track(5.0, curvature, end.min(0.0));
            let under = Vec::from_iter(under.iter().map(|&point| place + heading.rotate(point)));
            wake(&towed(&hull, 5.0, curvature, end), &under)
        }))
    };
    // These span the time between two events.
    let under_way = [0.0, -0.2, -0.4, -0.6];
    let found =
        [worst(0.0, &under_way), worst(0.1, &under_way), worst(0.0, &[2.0, 2.5, 3.0, 3.5, 4.0])];
    println!("under the hull, straight, turning and stopped: {found:.3?}");
    assert!(found[0] < 0.03 && found[1] > 0.05 && found[2] > 0.2);
}

#[test]
fn the_kernel_follows_the_oracle_under_32_boats() {
    let (mut world, sea) = (fleet(32, 0.1), still());
    advance(&mut world, &sea, 26.0, 0.1, |_| ());
    let (surface, points) =
        (world.surface(&sea).unwrap(), grid([DVec2::splat(-250.0), DVec2::splat(250.0)], [90, 90]));
    let (oracle, found) = (Precise::new(&surface), heights(&surface, &points));
    assert!(largest(found.clone()) > 0.15);
    assert_worst(
        "height",
        points.iter().zip(found).map(|(&point, got)| got - oracle.height(point)),
        0.001,
    );
}
