//! Noise as waves: its significant height and its crest factor.

use super::{baked, beach, swell};
use crate::{assert_near, assert_worst, samples, scatter};
use std::f64::consts::TAU;
use wave_core::glam::{DVec2, dvec2};
use wave_core::site::{Basin, Lake, Noise, SiteDesc};
use wave_core::{Physics, Precise, Sea, SeaDesc, Wave};

fn noisy(desc: SeaDesc, noise: Noise) -> Sea {
    baked(&desc.physics(Physics::V2), &SiteDesc::default().noise(noise))
}

/// Four waves along X in a tile of 64 m, about a mean that is not 0. They are 0.5 m in amplitude.
fn ridges() -> Noise {
    let value = |index: usize| 0.25 + 0.5 * (4.0 * TAU * (index % 256) as f64 / 256.0).cos() as f32;
    Noise::new(256, (0..256 * 256).map(value).collect(), 64.0, 1.0, DVec2::ZERO)
}

#[test]
fn the_significant_height_is_four_deviations_of_the_sampled_heights() {
    let generated = |amplitude| Noise::generated(3, 50.0, amplitude, dvec2(1.0, 2.0));
    let coarse = Noise::new(2, vec![1.0, -1.0, 0.2, 0.6], 30.0, 1.0, DVec2::ZERO);
    for (desc, noise) in [
        (SeaDesc::default(), generated(1.5)),
        (SeaDesc::default(), coarse),
        (swell(1.5, 7.0), generated(1.5)),
        // Only a bed limits it, and the sea's own depth does not.
        (SeaDesc::default().depth(4.0), generated(3.0)),
    ] {
        let sea = noisy(desc, noise);
        let surface = sea.at(5.0).unwrap();
        let found = samples(&surface, &scatter(dvec2(9e3, 0.0), 6000.0, 40_000));
        let mean = |of: &dyn Fn(f64) -> f64| {
            found.iter().map(|sample| of(sample.position.y)).sum::<f64>() / found.len() as f64
        };
        let measured = 4.0 * (mean(&|y| y * y) - mean(&|y| y).powi(2)).sqrt();
        assert_near(surface.summary().significant_height / measured, 1.0, 0.02);
    }
}

#[test]
fn a_sinusoid_has_the_height_and_crest_factor_of_the_gerstner_wave_like_it() {
    let sea = noisy(SeaDesc::default(), ridges());
    let wave = Sea::new(&SeaDesc::default().wave(Wave::new(16.0).amplitude(0.5))).unwrap();
    let (surface, wave) = (sea.at(0.0).unwrap(), wave.at(0.0).unwrap());
    assert_near(surface.summary().significant_height, 2_f64.sqrt(), 0.002);
    assert_near(surface.noise_waves().unwrap().wave_number, TAU / 16.0, 0.001);
    for point in scatter(DVec2::ZERO, 200.0, 500) {
        let expected = (0.5 * TAU / 16.0 * (TAU * point.x / 16.0).cos()).max(0.0);
        assert_near(surface.sample(point).crest, expected, 0.001);
        assert_near(wave.sample_rest(point).crest, expected, 0.001);
    }
}

#[test]
fn the_crest_factor_follows_f64_into_the_shallows() {
    let site = beach().noise(Noise::generated(1, 30.0, 0.8, dvec2(2.0, 1.0)));
    let sea = baked(&SeaDesc::default().physics(Physics::V2), &site);
    let surface = sea.at(77.7).unwrap();
    let (precise, points) = (Precise::new(&surface), scatter(dvec2(-90.0, 0.0), 170.0, 3000));
    let error = |&point| (surface.sample(point).crest - precise.sample(point).crest).abs();
    assert_worst("the crest factor of noise", points.iter().map(error), 3e-3);
}

#[test]
fn it_counts_only_on_the_sea_and_under_physics_2() {
    let outline = [(0.0, 0.0), (40.0, 0.0), (40.0, 40.0), (0.0, 40.0)].map(DVec2::from);
    let site = SiteDesc::default().noise(ridges()).lake(Lake::new(1.0, outline.to_vec()));
    let second = baked(&SeaDesc::default().physics(Physics::V2), &site);
    // A site takes the physics of the sea that it is given to.
    let first = Sea::new(&SeaDesc::default()).unwrap().with_site_of(&second).unwrap();
    let [first, second] = [&first, &second].map(|sea| sea.at(0.0).unwrap());
    let crest = dvec2(-1600.0, 0.0);
    assert_eq!(first.height(crest), second.height(crest));
    assert!(second.sample(crest).crest > 0.19 && first.sample(crest).crest == 0.0);
    assert_near(second.shore_waves().unwrap().height, 2_f64.sqrt(), 0.002);
    for surface in [first, second.within(Basin::Lake(0)).unwrap()] {
        let heights = [surface.summary().significant_height, surface.shore_waves().unwrap().height];
        assert_eq!((surface.noise_waves(), heights), (None, [0.0; 2]));
    }
}

#[test]
fn flat_noise_and_the_steepest_noise_stay_in_range() {
    let chequer = (0..1024 * 1024).map(|index| [1.0, -1.0][(index + index / 1024) % 2]).collect();
    for (size, values, steepest) in [(2, vec![0.7; 4], 0.0), (1024, chequer, 1.0)] {
        let sea = noisy(SeaDesc::default(), Noise::new(size, values, 1.0, 50.0, DVec2::ONE));
        let found = samples(&sea.at(3.3).unwrap(), &scatter(dvec2(5e3, 0.0), 10.0, 500));
        assert_eq!(found.iter().map(|sample| sample.crest).fold(0.0, f64::max), steepest);
    }
}
