//! The kernel against f64.

use crate::{assert_near, samples, scatter, seeded};
use proptest::collection::vec;
use proptest::prelude::*;
use std::f64::consts::TAU;
use wave_core::glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use wave_core::{Precise, Sea, SeaDesc, Spectrum, Surface, Wave, strategy};

/// The largest share of each bound that is used: displacement, then world height.
fn share_of_bounds(surface: &Surface<'_>, centre: DVec2, count: usize) -> [f64; 2] {
    let size: f64 = surface.waves().map(|wave| wave.amplitude.max(wave.horizontal)).sum();
    let bounds = [0.3e-3 + 2.5e-4 * size, 0.5e-3 + 6e-4 * size];
    let precise = Precise::new(surface);
    let longest = surface.waves().map(|wave| wave.wavelength()).fold(1.0, f64::max);
    let can_fold =
        surface.waves().map(|wave| wave.wave_number() * wave.horizontal).sum::<f64>() >= 1.0;
    let mut worst = [0.0_f64; 2];
    for rest in scatter(centre, 20.0 * longest, count) {
        let offset = precise.displacement(rest);
        worst[0] =
            worst[0].max((surface.displacement(rest) - offset).abs().max_element() / bounds[0]);
        // Going forward from a rest point gives the true height with no solver at all.
        let sample = surface.sample(rest + offset.xz());
        let error = (sample.position.y - surface.level() - offset.y).abs() / bounds[1];
        if precise.least_stretch(rest) >= 0.1
            && !(error > 1.0 && can_fold && is_folded_over(&precise, rest, sample.rest))
        {
            worst[1] = worst[1].max(error);
        }
    }
    worst
}

/// Whether the surface turns inside out between two rest points.
fn is_folded_over(precise: &Precise, a: DVec2, b: DVec2) -> bool {
    (0..=200).any(|step| precise.least_stretch(a.lerp(b, f64::from(step) / 200.0)) < 0.0)
}

/// Trochoids whose steepnesses sum to 0.9.
fn steep_set(count: usize) -> impl Strategy<Value = SeaDesc> {
    let fan = prop_oneof![Just(0.0), 0.0..360.0_f64];
    (
        vec((0.0..1.0, 0.05..1.0_f64, 0.0..1.0_f64, 0.0..360.0), count),
        0.0..1.0_f64,
        0.0..360.0_f64,
        fan,
    )
        .prop_map(|(waves, top, direction, fan)| {
            let total: f64 = waves.iter().map(|wave| wave.1).sum();
            waves.into_iter().fold(SeaDesc::default(), |desc, (length, share, aside, phase)| {
                let wavelength = (340.0 * 0.001_f64.powf(top) * 0.01_f64.powf(length)).max(0.05);
                desc.wave(
                    Wave::new(wavelength)
                        .steepness(0.9 * share / total)
                        .direction(direction + fan * aside)
                        .phase(phase),
                )
            })
        })
}

fn check_bounds(
    desc: &SeaDesc,
    time: f64,
    centre: DVec2,
    count: usize,
) -> Result<(), TestCaseError> {
    let sea = Sea::new(desc).unwrap();
    let shares = share_of_bounds(&sea.at(time).unwrap(), centre, count);
    if std::env::var_os("TROCHOID_PRINT_ERRORS").is_some() {
        println!("share of bounds: {:.3} {:.3}", shares[0], shares[1]);
    }
    // The manual gives these shares.
    prop_assert!(shares[0] <= 0.99 && shares[1] <= 0.99, "{shares:?}");
    Ok(())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn steep_listed_waves_hold_the_bounds(
        desc in prop_oneof![steep_set(1), steep_set(4), steep_set(12)],
        time in strategy::time(),
        centre in strategy::point(),
    ) {
        check_bounds(&desc, time, centre, 3000)?;
    }

    #[test]
    fn spectra_hold_the_bounds(
        (height, slope) in (0.05..15.0_f64, 0.005..0.07_f64),
        (spread, choppiness, waves) in (0.0..90.0, 0.0..3.0, prop_oneof![1..=256_usize, Just(256)]),
        seed: u64,
        time in strategy::time(),
        centre in strategy::point(),
    ) {
        let period = (TAU * height / (9.81 * slope)).sqrt();
        let spectrum = Spectrum::jonswap(height, period).spread(spread).choppiness(choppiness).waves(waves);
        check_bounds(&SeaDesc::default().spectrum(spectrum).seed(seed), time, centre, 400)?;
    }
}

fn choppy() -> SeaDesc {
    SeaDesc::default().spectrum(Spectrum::jonswap(4.0, 9.0).choppiness(1.2)).seed(3).level(2.0)
}

#[test]
fn normal_velocity_and_crest_are_the_derivatives_of_displacement() {
    let mut sea = Sea::new(&choppy()).unwrap();
    sea.apply(&wave_core::Change::new(SeaDesc::from_wind(14.0).level(2.0), 100.0, 2.0)).unwrap();
    for time in [50.0, 100.7] {
        let surface = sea.at(time).unwrap();
        let at = |time: f64| Precise::new(&sea.at(time).unwrap());
        let (h, now) = (1e-4, at(time));
        let (before, after) = (at(time - h), at(time + h));
        for sample in samples(&surface, &scatter(DVec2::ZERO, 900.0, 2000)) {
            let rest = sample.rest;
            let tangent = |axis: DVec2| {
                (now.displacement(rest + axis * h) - now.displacement(rest - axis * h)) / (2.0 * h)
            };
            let cross = (tangent(DVec2::Y) + DVec3::Z).cross(tangent(DVec2::X) + DVec3::X);
            let velocity = (after.displacement(rest) - before.displacement(rest)) / (2.0 * h);
            let precise = now.sample_rest(rest);
            assert!(
                precise.normal.distance(cross.normalize()) < 1e-6
                    && precise.velocity.distance(velocity) < 1e-6
            );
            assert!(sample.normal.distance(cross.normalize()) < 2e-3, "{sample:?}");
            assert!(sample.velocity.distance(velocity) < 2e-3, "{sample:?}");
            assert_near(sample.crest, (1.0 - cross.y).clamp(0.0, 1.0), 1e-3);
            let miss =
                (rest + now.displacement(rest).xz() - sample.position.xz()).abs().max_element();
            assert_near(sample.residual, miss, 1e-3);
            assert!(sample.residual < 5e-3);
        }
    }
}

#[test]
fn flat_water_is_flat() {
    let sea = Sea::new(&SeaDesc::default().level(-3.25)).unwrap();
    let sample = sea.at(9.0).unwrap().sample(dvec2(4.5, 1e6));
    assert_eq!((sample.position, sample.normal), (DVec3::new(4.5, -3.25, 1e6), DVec3::Y));
    assert_eq!(
        (sample.velocity, sample.crest, sample.folded, sample.wet),
        (DVec3::ZERO, 0.0, false, true)
    );
}

#[test]
fn listed_waves_are_budgeted_and_never_loop() {
    let wave = |index: i32| Wave::new(10.0 + 7.0 * f64::from(index)).amplitude(0.5).steepness(0.6);
    let sea =
        Sea::new(&(0..3).fold(SeaDesc::default(), |desc, index| desc.wave(wave(index)))).unwrap();
    let surface = sea.at(0.0).unwrap();
    assert_near(surface.summary().steepness_scale, 0.99 / 1.8, 1e-4);
    assert!(surface.waves().all(|wave| wave.amplitude == 0.5));
    // All three crests meet at the origin.
    for sample in samples(&surface, &scatter(DVec2::ZERO, 8.0, 4000)) {
        assert!(!sample.folded && sample.residual < 2e-3, "{sample:?}");
    }
}

#[test]
fn a_spectrum_that_folds_says_so() {
    let spectrum = Spectrum::jonswap(6.0, 8.0).choppiness(10.0).spread(0.0);
    let sea = Sea::new(&SeaDesc::default().spectrum(spectrum)).unwrap();
    let surface = sea.at(3.0).unwrap();
    let rms = surface
        .waves()
        .map(|wave| (wave.wave_number() * wave.horizontal).powi(2) / 2.0)
        .sum::<f64>()
        .sqrt();
    assert_near(rms, 0.3, 1e-12);

    let precise = Precise::new(&surface);
    let (mut folds, mut reported) = (0, 0);
    for rest in scatter(DVec2::ZERO, 1e6, 200_000) {
        let sample = surface.sample_rest(rest);
        if sample.crest > 0.9 {
            let least = precise.least_stretch(rest);
            assert!(least.abs() < 1e-3 || sample.folded == (least < 0.0));
            let world = surface.sample(sample.position.xz());
            assert!(world.normal.y > 0.0 && world.residual < 0.01, "{world:?}");
            let sheet = precise.least_stretch(world.rest);
            assert!((sheet - 0.1).abs() < 1e-3 || world.folded == (sheet < 0.1));
            folds += i32::from(sample.folded);
            reported += i32::from(sample.folded && world.folded);
        }
    }
    assert!(folds > 20 && reported > 10, "{reported} of {folds}");
}

#[test]
fn the_filter_leaves_out_short_waves_only() {
    let (long, short) =
        (Wave::new(80.0).amplitude(1.0), Wave::new(9.0).amplitude(0.3).direction(50.0));
    let both = Sea::from_waves(&[short, long], 0.0, None).unwrap();
    let alone = Sea::from_waves(&[long], 0.0, None).unwrap();
    let filtered = both.at(4.0).unwrap().without_waves_below(10.0).unwrap();
    let precise = Precise::new(&alone.at(4.0).unwrap());
    for point in scatter(DVec2::ZERO, 300.0, 200) {
        assert_near(filtered.height(point), precise.height(point), 1e-3);
    }
    let sea = Sea::new(&choppy()).unwrap();
    assert_eq!(sea.at(0.0).unwrap().without_waves_below(2000.0).unwrap().height(DVec2::ONE), 2.0);
}

#[test]
fn the_filter_drops_its_own_length_and_keeps_twice_that_whole() {
    let kept = |wavelength: f64| {
        let sea = Sea::from_waves(&[Wave::new(wavelength).amplitude(0.5)], 0.0, None).unwrap();
        let (whole, point) = (sea.at(0.0).unwrap(), dvec2(1.0, 0.0));
        whole.clone().without_waves_below(8.0).unwrap().displacement(point).y
            / whole.displacement(point).y
    };
    assert_eq!([8.0, 16.0].map(kept), [0.0, 1.0]);
    assert!(
        0.0 < kept(8.5) && kept(8.5) < kept(12.0) && kept(12.0) < kept(15.0) && kept(15.0) < 1.0
    );
}
