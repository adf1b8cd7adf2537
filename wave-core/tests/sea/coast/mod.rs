//! Coasts under physics 2. The limits that `assert_worst` holds are the manual's figures.

mod baking;
mod breaking;
mod derivatives;
mod models;
mod refraction;
mod shelter;
mod tide;

use crate::calm;
use crate::site::{baked, line};
use std::f64::consts::TAU;
use wave_core::glam::{DVec2, dvec2};
use wave_core::site::{Edge, HeightMap, SiteDesc};
use wave_core::{Sea, SeaDesc, Spectrum, Wave};

fn jonswap(height: f64, period: f64, spread: f64) -> SeaDesc {
    calm().spectrum(Spectrum::jonswap(height, period).spread(spread)).seed(5)
}

/// One wave with no sideways motion.
fn regular(height: f64, period: f64, degrees: f64) -> SeaDesc {
    calm().wave(Wave::with_period(period).amplitude(0.5 * height).steepness(0.0).direction(degrees))
}

/// An endless coast with this depth at each x, between two values of x.
fn profile([from, to]: [f64; 2], depth: impl Fn(f64) -> f64) -> SiteDesc {
    let size = [(to - from) as usize + 1, 2];
    let bed = HeightMap::from_fn(size, dvec2(from, -6.0), dvec2(to - from, 12.0), |p| -depth(p.x));
    SiteDesc::default().bed(bed.unwrap()).edge(Edge::Extend).coast_cell(3.0)
}

/// A beach of this slope whose waterline is x = 0, from a depth of `deepest`.
fn beach(slope: f64, deepest: f64) -> SiteDesc {
    profile([(-deepest / slope).round(), (5.0 / slope).round()], |x| -x * slope)
}

/// A square map round the origin, with a sample every 2 m.
fn map(half: f64, depth: impl Fn(DVec2) -> f64) -> SiteDesc {
    let corner = DVec2::splat(half);
    let bed = HeightMap::from_fn([half as usize + 1; 2], -corner, 2.0 * corner, |p| -depth(p));
    SiteDesc::default().bed(bed.unwrap())
}

/// Other waves on a site that is already baked.
fn on_site_of(other: &Sea, desc: &SeaDesc) -> Sea {
    Sea::new(desc).unwrap().with_site_of(other).unwrap()
}

/// For each point, its heights at `count` times that are `step` seconds apart.
fn records(sea: &Sea, points: &[DVec2], step: f64, count: usize) -> Vec<Vec<f64>> {
    let (mut records, mut heights) = (vec![Vec::new(); points.len()], vec![0.0; points.len()]);
    for index in 0..count {
        sea.at(index as f64 * step).unwrap().height_into(points, &mut heights).unwrap();
        records.iter_mut().zip(&heights).for_each(|(record, &height)| record.push(height));
    }
    records
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn rms(values: impl IntoIterator<Item = f64>) -> f64 {
    mean(values.into_iter().map(|value| value * value)).sqrt()
}

fn deviation(record: &[f64]) -> f64 {
    let middle = mean(record.iter().copied());
    rms(record.iter().map(|value| value - middle))
}

/// Four standard deviations of the height at each point, over 40 minutes.
fn significant_heights(sea: &Sea, points: &[DVec2]) -> Vec<f64> {
    records(sea, points, 1.37, 1750).iter().map(|record| 4.0 * deviation(record)).collect()
}

/// The complex amplitude of a sea of one wave, at each point.
fn amplitudes(sea: &Sea, points: &[DVec2]) -> Vec<DVec2> {
    let period = TAU / sea.at(0.0).unwrap().waves().next().unwrap().omega;
    let records = records(sea, points, period / 4.0, 4);
    records.iter().map(|at| 0.5 * dvec2(at[0] - at[2], at[1] - at[3])).collect()
}

/// The amplitude and the wave vector of a sea of one wave, at each point.
fn local_waves(sea: &Sea, points: &[DVec2]) -> Vec<(f64, DVec2)> {
    let steps = [DVec2::ZERO, DVec2::X, -DVec2::X, DVec2::Y, -DVec2::Y];
    let around: Vec<_> =
        points.iter().flat_map(|&point| steps.map(|step| point + 1.5 * step)).collect();
    let wave = |z: &[DVec2]| (z[0].length(), dvec2(z[2].angle_to(z[1]), z[4].angle_to(z[3])) / 3.0);
    amplitudes(sea, &around).chunks(5).map(wave).collect()
}
