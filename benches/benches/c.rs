//! Batches through the C ABI, against the same queries from Rust.

#![allow(unsafe_code, reason = "it calls the C functions")]

use benches::{Baseline, Runner, TIME, points, sea};
use std::hint::black_box;
use std::mem::MaybeUninit;
use trochoid::Record;
use trochoid::geometry::*;
use trochoid::query::*;
use trochoid::status::wave_status::{self, WAVE_OK};
use trochoid::surface::{wave_surface, wave_surface_create};
use wave_core::glam::{DVec3, Vec3Swizzles};
use wave_core::{Sample, Water};

const POINTS: usize = 4096;

type Batch<T> =
    unsafe extern "C" fn(Option<&wave_surface>, wave_points, *mut T, usize) -> wave_status;

/// The benchmarks' sea, for a host with these axes.
fn surface_for(axes: Option<&wave_axes>) -> &'static wave_surface {
    let bytes = sea(64).to_bytes();
    let (mut sea, mut surface) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each handle is read after the call that makes it has succeeded, and never destroyed.
    unsafe {
        assert_eq!(
            trochoid::sea::wave_sea_from_bytes(bytes.as_ptr(), bytes.len(), axes, Some(&mut sea)),
            WAVE_OK
        );
        assert_eq!(
            wave_surface_create(sea.assume_init().as_ref(), TIME, Some(&mut surface)),
            WAVE_OK
        );
        &*surface.assume_init()
    }
}

/// Times one query from Rust, through C on the same doubles, and through C on an engine's own points.
fn compare<A: Clone + Default, T: Clone>(
    runner: &mut Runner,
    name: &str,
    rust: impl Fn(&mut [A]) -> Result<(), wave_core::Error>,
    (batch, blank): (Batch<T>, T),
    hosts: [(&wave_surface, wave_points); 2],
) {
    let (mut answers, mut out) = (vec![A::default(); POINTS], vec![blank; POINTS]);
    let rust = Baseline::new("Rust", POINTS, || rust(black_box(&mut answers)).unwrap());
    for (side, (surface, points)) in ["packed", "converted"].into_iter().zip(hosts) {
        runner.run(&format!("{name}/{side}"), POINTS, &[&rust], || {
            // SAFETY: there are as many outputs as points.
            let status = unsafe { black_box(batch)(Some(surface), points, out.as_mut_ptr(), 0) };
            assert_eq!(status, WAVE_OK);
        });
    }
}

fn main() {
    let (sea, level) = (sea(64), points(POINTS));
    let surface = sea.at(TIME).unwrap();
    let deep: Vec<_> = level.iter().map(|point| point.extend(-2.0).xzy()).collect();
    // As Unreal's vertices might be: floats in centimetres with Z up, among other attributes.
    let vertices: Vec<[f32; 8]> = level
        .iter()
        .map(|p| [p.x, p.y, -2.0, 0.0, 0.0, 0.0, 0.0, 0.0].map(|v| 100.0 * v as f32))
        .collect();
    let unreal =
        surface_for(Some(&wave_axes { up: WAVE_Z_UP, handedness: WAVE_LEFT_HANDED, unit: 0.01 }));
    let array = |first: *const u8, stride, format| wave_points {
        first: first.cast(),
        count: POINTS,
        stride,
        format,
    };
    let converted = (unreal, array(vertices.as_ptr().cast(), 32, WAVE_FLOAT3));
    let planar = [(surface_for(None), array(level.as_ptr().cast(), 0, WAVE_DOUBLE2)), converted];
    let spatial = [(planar[0].0, array(deep.as_ptr().cast(), 0, WAVE_DOUBLE3)), converted];

    let mut runner = Runner::from_args();
    let displacement = |out: &mut [DVec3]| surface.displacement_into(&level, out);
    let height = |out: &mut [f64]| surface.height_into(&level, out);
    let sample = |out: &mut [Sample]| surface.sample_into(&level, out);
    let sample_rest = |out: &mut [Sample]| surface.sample_rest_into(&level, out);
    let water = |out: &mut [Water]| surface.water_into(&deep, out);
    let (offset, blank) = (wave_vec3::default(), wave_sample::init());
    compare(
        &mut runner,
        "displacement",
        displacement,
        (wave_surface_displacement_batch, offset),
        planar,
    );
    compare(&mut runner, "height", height, (wave_surface_height_batch, 0.0), planar);
    compare(&mut runner, "sample", sample, (wave_surface_sample_batch, blank), planar);
    compare(
        &mut runner,
        "sample_rest",
        sample_rest,
        (wave_surface_sample_rest_batch, blank),
        planar,
    );
    compare(&mut runner, "water", water, (wave_surface_water_batch, wave_water::init()), spatial);
    runner.report("a point through C");
}
