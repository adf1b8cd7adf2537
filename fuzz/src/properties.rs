//! Invariants of every error, sea, body and world.

use crate::Rng;
use std::fmt::Display;
use wave_core::disturbance::Disturbance;
use wave_core::float::{Body, Load, Scratch};
use wave_core::glam::{DVec2, DVec3, dvec2};
use wave_core::world::World;
use wave_core::{Sample, Sea, Simd, Surface};

/// Returns the value of a success. Asserts that an error's message is neither empty nor huge.
pub fn accepted<T>(outcome: Result<T, impl Display>) -> Option<T> {
    let check = |error: &dyn Display| {
        let message = error.to_string();
        assert!(!message.is_empty() && message.len() < 1 << 16, "{message}");
    };
    outcome.inspect_err(|error| check(error)).ok()
}

/// Samples are finite, and have the same bits alone, in a batch, and without SIMD.
pub fn check_sea(sea: &Sea, time: f64, rng: &mut Rng) {
    let Some(surface) = accepted(sea.at(time)) else { return };
    check_surface(&surface, vec![[DVec2::splat(-300.0), DVec2::splat(300.0)]], rng);
}

fn check_surface(surface: &Surface, mut areas: Vec<[DVec2; 2]>, rng: &mut Rng) {
    if let Some(site) = surface.sea().site() {
        let grid = site.grid();
        areas.push([grid.origin - 0.1 * grid.extent(), grid.origin + 1.1 * grid.extent()]);
        areas.extend(site.basins().filter_map(|basin| site.bounds(basin)));
    }
    let mut points = vec![dvec2(1e9, -1e9)];
    points.extend((0..15).map(|_| {
        let [low, high] = areas[rng.below(areas.len())];
        let fraction = dvec2(rng.below(257) as f64, rng.below(257) as f64) / 256.0;
        (low + fraction * (high - low)).clamp(DVec2::splat(-1e9), DVec2::splat(1e9))
    }));

    let mut samples = [Sample::default(); 16];
    surface.sample_into(&points, &mut samples).unwrap();
    for sample in &samples {
        let finite = [sample.position, sample.velocity].iter().all(|vector| vector.is_finite());
        assert!(finite && sample.crest.is_finite() && sample.current.is_finite(), "{sample:?}");
        assert!(sample.normal.y > 0.0 && (sample.normal.length() - 1.0).abs() < 0.01, "{sample:?}");
    }
    let index = rng.below(16);
    let (point, sample) = (points[index], samples[index]);
    assert_eq!(surface.sample(point), sample);
    assert_eq!(surface.clone().with_simd(Simd::SCALAR).sample(point), sample);
    assert_eq!(surface.height(point), sample.position.y);
    assert!(surface.displacement(point).is_finite());
    let coast = format!("{:?} {:?}", surface.breaker(point), surface.local_waves(point));
    assert!(!coast.contains("NaN") && !coast.contains("inf"), "{coast}");
    let water = surface.water(sample.position - DVec3::Y);
    assert!(surface.wind_at(sample.position + DVec3::Y).is_finite());
    assert!(water.pressure.is_finite() && water.velocity.is_finite(), "{water:?}");
    let summary = format!("{:?}", surface.summary());
    assert!(!summary.contains("NaN") && !summary.contains("inf"), "{summary}");
}

/// A step gives a finite load and state, or else is refused and moves nothing.
pub fn check_step(body: &mut Body, surface: &Surface, seconds: f64) {
    let (before, scratch) = (body.state, &mut Scratch::default());
    let Some(load) = accepted(body.step(surface, seconds, scratch)) else {
        return assert_eq!(body.state.to_bytes(), before.to_bytes());
    };
    let (Load { force, torque, displaced_volume, .. }, state) = (load, body.state);
    let vectors = [force, torque, state.position, state.velocity, state.angular_velocity];
    assert!(vectors.iter().all(|vector| vector.is_finite()), "{load:?} {state:?}");
    assert!(displaced_volume.is_finite() && state.rotation.is_normalized(), "{load:?} {state:?}");
    if let Some(mut waterline) = accepted(body.waterline(surface, scratch)) {
        assert!(waterline.all(|[from, to]| from.is_finite() && to.is_finite()));
    }
}

/// A step gives finite states or changes nothing, the disturbed water is sound, and a world that was
/// saved goes on as the original does.
pub fn check_world(mut world: World, sea: &Sea, rng: &mut Rng) {
    for seconds in [1.0 / 60.0, 0.1, 1.0, 0.1] {
        let (saved, mut restored) = (world.to_bytes(), world.clone());
        if accepted(world.step(sea, seconds)).is_none() {
            assert_eq!(world.to_bytes(), saved);
            break;
        }
        restored.restore(&saved).and_then(|()| restored.step(sea, seconds)).unwrap();
        assert_eq!(restored.hash(), world.hash());
        let states = Vec::from_iter(world.bodies().map(|(_, body)| body.state));
        let told = format!("{states:?} {:?}", Vec::from_iter(world.lines()));
        assert!(!told.contains("NaN") && !told.contains("inf"), "{told}");
    }
    let places = world.disturbances().events().map(|event| match event.disturbance {
        Disturbance::Wake(wake) => wake.position,
        Disturbance::Splash(splash) => splash.position,
        Disturbance::GreatWave(wave) => wave.position,
        _ => DVec2::ZERO,
    });
    let areas = places.chain([DVec2::ZERO]).map(|place| [place - 12.0, place + 12.0]).collect();
    let Some(surface) = accepted(world.surface(sea)) else { return };
    check_surface(&surface, areas, rng);
}
