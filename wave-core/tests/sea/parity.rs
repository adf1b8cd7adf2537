//! Every CPU path gives the same bits.

use crate::{samples, seeded};
use proptest::prelude::*;
use wave_core::glam::{DVec2, DVec3};
use wave_core::{Breaker, Sample, Simd, Surface, Water, strategy};

type Answers = (Vec<DVec3>, Vec<f64>, Vec<Sample>, Vec<Sample>, Vec<Water>, Vec<Breaker>);

fn below(surface: &Surface<'_>, points: &[DVec2]) -> Vec<DVec3> {
    let depth = |index: usize| 0.01 * (index * index) as f64 - 1.0;
    points
        .iter()
        .enumerate()
        .map(|(i, p)| DVec3::new(p.x, surface.level() - depth(i), p.y))
        .collect()
}

fn singly(surface: &Surface<'_>, points: &[DVec2]) -> Answers {
    (
        points.iter().map(|&point| surface.displacement(point)).collect(),
        points.iter().map(|&point| surface.height(point)).collect(),
        points.iter().map(|&point| surface.sample(point)).collect(),
        points.iter().map(|&point| surface.sample_rest(point)).collect(),
        below(surface, points).into_iter().map(|point| surface.water(point)).collect(),
        points.iter().map(|&point| surface.breaker(point)).collect(),
    )
}

fn in_batches(surface: &Surface<'_>, points: &[DVec2]) -> Answers {
    let n = points.len();
    let mut out = (
        vec![DVec3::NAN; n],
        vec![f64::NAN; n],
        samples(surface, points),
        vec![Sample::default(); n],
        vec![Water::default(); n],
        vec![Breaker::default(); n],
    );
    surface.displacement_into(points, &mut out.0).unwrap();
    surface.height_into(points, &mut out.1).unwrap();
    surface.sample_rest_into(points, &mut out.3).unwrap();
    surface.water_into(&below(surface, points), &mut out.4).unwrap();
    surface.breaker_into(points, &mut out.5).unwrap();
    out
}

fn any_case(points: usize) -> impl Strategy<Value = strategy::Case> {
    prop_oneof![
        strategy::case(points),
        strategy::site_case(points),
        strategy::disturbed_case(points)
    ]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_level_agrees_singly_and_in_batches(case in any_case(80)) {
        let sea = case.sea().unwrap();
        let surface = case.surface(&sea).unwrap();
        // Debug prints every digit and the sign of zero, so equal text is equal bits.
        let expected = format!("{:?}", singly(&surface.clone().with_simd(Simd::SCALAR), &case.points));
        for simd in Simd::available() {
            let surface = surface.clone().with_simd(simd);
            prop_assert!(format!("{:?}", singly(&surface, &case.points)) == expected, "single, {}", simd.name());
            prop_assert!(format!("{:?}", in_batches(&surface, &case.points)) == expected, "batch, {}", simd.name());
        }
    }

    #[test]
    fn queries_agree_with_each_other_and_stay_sane(case in any_case(80)) {
        let sea = case.sea().unwrap();
        let surface = case.surface(&sea).unwrap();
        let (offsets, heights, world, rest, water, breakers) = in_batches(&surface, &case.points);
        for i in 0..case.points.len() {
            prop_assert_eq!(heights[i], world[i].position.y);
            if case.site.is_none() {
                prop_assert_eq!(heights[i], water[i].surface_height);
                prop_assert_eq!(offsets[i].y + surface.level(), rest[i].position.y);
            } else {
                prop_assert_eq!(heights[i], water[i].surface_height.max(water[i].bed_height));
                prop_assert_eq!(world[i].wet, water[i].surface_height > water[i].bed_height);
                let above = offsets[i].y + surface.level() - rest[i].position.y;
                prop_assert!(above < 1e-9 && (!rest[i].wet || above > -1e-9));
            }
            prop_assert!((0.0..=world[i].crest).contains(&breakers[i].intensity) || !case.events.is_empty());
            for sample in [world[i], rest[i]] {
                prop_assert!(sample.normal.y > 0.0 && (sample.normal.length() - 1.0).abs() < 1e-6, "{sample:?}");
                prop_assert!((0.0..=1.0).contains(&sample.crest) && sample.position.is_finite());
            }
        }
    }

    #[test]
    fn a_filter_shorter_than_every_wave_keeps_the_bits(case in any_case(20)) {
        let sea = case.sea().unwrap();
        let whole = sea.at(case.time).unwrap();
        let filtered = whole.clone().without_waves_below(0.02).unwrap();
        prop_assert_eq!(in_batches(&filtered, &case.points), in_batches(&whole, &case.points));
    }
}

#[test]
fn the_largest_sea_overflows_nothing() {
    use wave_core::{Change, Sea, SeaDesc, Wave};
    for wavelength in [0.05, 3.0, 2000.0] {
        // All in phase at the origin, which is the worst case for every sum.
        let desc = |direction: f64| {
            let wave = Wave::new(wavelength)
                .amplitude(50.0)
                .steepness(1.0)
                .speed(1000.0)
                .direction(direction);
            (0..256).fold(SeaDesc::default().depth(0.01), |desc, _| desc.wave(wave))
        };
        let mut sea = Sea::new(&desc(0.0)).unwrap();
        let crest = sea.at(0.0).unwrap().with_simd(Simd::SCALAR).height(DVec2::ZERO);
        crate::assert_near(crest, 256.0 * 50.0, 3.2);
        sea.apply(&Change::new(desc(180.0), -0.005, 0.01)).unwrap();
        let surface = sea.at(0.0).unwrap();
        let points = crate::scatter(DVec2::ZERO, wavelength, 200);
        assert_eq!(
            singly(&surface.clone().with_simd(Simd::SCALAR), &points),
            in_batches(&surface, &points)
        );
    }
}
