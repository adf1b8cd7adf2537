//! The sea through its public API.
//!
//! The tables in `data` were computed apart from this code, with mpmath and scipy.

mod accuracy;
mod coast;
#[path = "../common/mod.rs"]
mod common;
mod current;
mod depth;
mod directions;
mod disturbances;
mod limits;
mod parity;
mod physics;
mod rays;
mod reference;
mod refusals;
mod repeat;
mod saving;
mod series;
mod site;
mod snapshots;
mod spectra;
mod transitions;
mod weather;
mod wind;

use common::{assert_near, assert_worst};
use proptest::test_runner::{Config, RngSeed};
use wave_core::glam::{DVec2, dvec2};
use wave_core::{Change, Physics, Sample, Sea, SeaDesc, Surface};

/// Flat, deep water under physics 2.
fn calm() -> SeaDesc {
    SeaDesc::default().physics(Physics::V2)
}

fn with_changes<'a>(desc: &SeaDesc, changes: impl IntoIterator<Item = &'a Change>) -> Sea {
    let mut sea = Sea::new(desc).unwrap();
    changes.into_iter().for_each(|change| sea.apply(change).unwrap());
    sea
}

fn probe(sea: &Sea, time: f64) -> Vec<Sample> {
    samples(&sea.at(time).unwrap(), &scatter(DVec2::ZERO, 400.0, 16))
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Points spread evenly, with no pattern that a wave could share, over a square round `centre`.
fn scatter(centre: DVec2, side: f64, count: usize) -> Vec<DVec2> {
    let step = dvec2(0.754_877_666_246_692_8, 0.569_840_290_998_053_3);
    (1..=count).map(|n| centre + ((step * n as f64).map(f64::fract) - 0.5) * side).collect()
}

fn samples(surface: &Surface<'_>, points: &[DVec2]) -> Vec<Sample> {
    let mut samples = vec![Sample::default(); points.len()];
    surface.sample_into(points, &mut samples).unwrap();
    samples
}

/// The rows of a CSV table, without its header. Cells that are not numbers read as NaN.
fn rows<const N: usize>(table: &str) -> Vec<[f64; N]> {
    let row = |line: &str| {
        line.split(',').map(|cell| cell.parse().unwrap_or(f64::NAN)).collect::<Vec<_>>()
    };
    let rows: Vec<_> = table.lines().skip(1).map(|line| row(line).try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}
