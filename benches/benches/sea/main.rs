//! The sea's queries on one thread, against the plain loop, float SIMD and peak throughput.

mod float_simd;
mod peak;

use benches::{Baseline, Plain, Runner, TIME, points, sea};
use float_simd::FloatSimd;
use std::hint::black_box;
use wave_core::glam::{DVec2, DVec3, Vec3};
use wave_core::{Change, Sample, SeaDesc, Simd, Surface, Water};

const POINTS: usize = 4096;

/// Calls a query of one point for each of `points`.
fn each<P: Copy, T>(points: &[P], query: impl Fn(P) -> T) {
    points.iter().for_each(|&point| drop(black_box(query(point))));
}

/// The plain loop's displacement and height, and float SIMD's displacement.
fn baselines(surface: &Surface<'_>, points: &[DVec2]) -> [Baseline<'static>; 3] {
    let (plain, n) = (Plain::new(surface), points.len());
    let points_f32: Vec<_> = points.iter().map(|point| point.as_vec2()).collect();
    let float_simd = FloatSimd::new(&plain);
    let axes = [0, 1].map(|axis| points_f32.iter().map(|point| point[axis]).collect());
    let mut out = [(); 3].map(|()| vec![0.0; n]);

    // A baseline counts only if it computes the same sea.
    float_simd.displacement_into(&axes, &mut out);
    for (index, &point) in points.iter().enumerate() {
        let expected = surface.displacement(point).as_vec3();
        assert!(expected.distance(plain.displacement(points_f32[index])) < 2e-3);
        assert!(expected.distance(Vec3::from(out.each_ref().map(|axis| axis[index]))) < 2e-3);
        assert!((surface.height(point) as f32 - plain.height(points_f32[index])).abs() < 0.1);
    }

    let (plain_copy, points_f32_copy) = (plain.clone(), points_f32.clone());
    [
        Baseline::new("plain", n, move || each(&points_f32, |point| plain.displacement(point))),
        Baseline::new("plain", n, move || each(&points_f32_copy, |point| plain_copy.height(point))),
        Baseline::new("float SIMD", n, move || {
            float_simd.displacement_into(&axes, black_box(&mut out));
        }),
    ]
}

/// The three queries that every instruction set and every size of sea is measured by.
fn headline(
    runner: &mut Runner,
    label: &str,
    [for_offsets, for_heights]: [&[&Baseline<'_>]; 2],
    surface: &Surface<'_>,
    points: &[DVec2],
) {
    let n = points.len();
    let (mut offsets, mut heights) = (vec![DVec3::ZERO; n], vec![0.0; n]);
    runner.run(&format!("{label}/displacement_into"), n, for_offsets, || {
        surface.displacement_into(points, black_box(&mut offsets))
    });
    runner.run(&format!("{label}/height_into"), n, for_heights, || {
        surface.height_into(points, black_box(&mut heights))
    });
    if n == POINTS {
        runner.run(&format!("{label}/height"), n, for_heights, || {
            each(points, |point| surface.height(point));
        });
    }
}

fn other_queries(runner: &mut Runner, surface: &Surface<'_>, points: &[DVec2]) {
    let n = points.len();
    let (mut samples, mut water) = (vec![Sample::default(); n], vec![Water::default(); n]);
    let below: Vec<_> = points.iter().map(|point| DVec3::new(point.x, -1.0, point.y)).collect();
    runner.run("query/displacement", n, &[], || each(points, |point| surface.displacement(point)));
    runner.run("query/sample", n, &[], || each(points, |point| surface.sample(point)));
    runner
        .run("query/sample_into", n, &[], || surface.sample_into(points, black_box(&mut samples)));
    runner.run("query/sample_rest_into", n, &[], || {
        surface.sample_rest_into(points, black_box(&mut samples))
    });
    runner.run("query/water_into", n, &[], || surface.water_into(&below, black_box(&mut water)));
}

fn surfaces(runner: &mut Runner) {
    let mut changing = sea(64);
    changing.apply(&Change::new(SeaDesc::from_wind(18.0), 0.0, 2.0 * TIME)).unwrap();
    for (name, sea) in [("at/steady", sea(64)), ("at/changing", changing)] {
        runner.run(name, 1, &[], || {
            black_box(&sea.at(black_box(TIME)));
        });
    }
}

fn main() {
    let (mut runner, usual, few) = (Runner::from_args(), sea(64), points(POINTS));
    let surface = usual.at(TIME).unwrap();
    let [displacement, height, float_simd] = baselines(&surface, &few);
    for simd in Simd::available() {
        let peak = peak::peak(simd);
        let for_offsets = Vec::from_iter([&displacement, &float_simd].into_iter().chain(&peak));
        let surface = surface.clone().with_simd(simd);
        headline(&mut runner, simd.name(), [&for_offsets, &[&height]], &surface, &few);
    }
    other_queries(&mut runner, &surface, &few);
    for waves in [16, 256] {
        let sea = sea(waves);
        let surface = sea.at(TIME).unwrap();
        let [displacement, height, _] = baselines(&surface, &few);
        headline(
            &mut runner,
            &format!("{waves}_waves"),
            [&[&displacement], &[&height]],
            &surface,
            &few,
        );
    }
    for count in [100_000, 10_000_000] {
        let label = format!("{count}_points");
        headline(&mut runner, &label, [&[&displacement], &[&height]], &surface, &points(count));
    }
    surfaces(&mut runner);
    runner.report("a point or a call of `at`");
}
