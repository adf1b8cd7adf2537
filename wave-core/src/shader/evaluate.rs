//! The integers that the library's exact functions return, worked out on the CPU.

use super::Words;
use crate::Surface;
use crate::kernel::cpu::{AcrossPoints, Query, Source};
use crate::kernel::scalar::Scalar;
use crate::kernel::site;
use crate::kernel::value::Int;
use crate::query::breaker::BreakerQuery;
use crate::query::point::Point;
use crate::query::sample::{DisplacementQuery, HeightQuery, SampleQuery};
use glam::DVec2;

/// An exact function of the library.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Function {
    /// `trochoid_displacement`.
    Displacement,
    /// `trochoid_height`.
    Height,
    /// `trochoid_sample`.
    Sample,
    /// `trochoid_sample_rest`.
    SampleRest,
    /// `trochoid_site_place`. Without a site it gives zeros.
    Place,
    /// `trochoid_site_basin`. Without a site it gives 0.
    Basin,
    /// `trochoid_site_breaker`. Without a site it gives zeros.
    Breaker,
}

/// What a function returns at a point in metres, given the surface's [`Table`](super::Table) and
/// [`cutoff`](super::cutoff): its integers in the order of its fields, and then zeros. On a site
/// this is the function's `trochoid_site_` form, and with disturbances its `disturbed_` form. It runs
/// on the scalar CPU.
///
/// **Experimental.**
pub fn evaluate(surface: &Surface<'_>, function: Function, point: DVec2) -> Words {
    let (source, point) = (&surface.source(), point.tamed());
    let ([x, z], [map_x, map_z]) = (super::position(point), super::place(surface, point));
    let inputs = [x, z, 0, map_x, map_z];
    let (maps, place) = (AcrossPoints(Scalar, source), [Int(Scalar, map_x), Int(Scalar, map_z)]);
    match function {
        Function::Displacement => run(source, DisplacementQuery, inputs),
        Function::Height => run(source, HeightQuery, inputs),
        Function::Sample => run(source, SampleQuery::<true>, inputs),
        Function::SampleRest => run(source, SampleQuery::<false>, inputs),
        Function::Breaker => run(source, BreakerQuery, inputs),
        Function::Place | Function::Basin if source.maps.is_none() => Words::default(),
        Function::Place => padded(&site::query::place(maps, place)),
        Function::Basin => padded(&[site::basin(maps, place)]),
    }
}

/// Each query has a stack frame of its own, which in an unoptimised build is large.
#[inline(never)]
fn run<Q: Query<O>, const O: usize>(source: &Source, query: Q, inputs: [i32; 5]) -> Words {
    padded(&source.words(Scalar, query, inputs).map(|word| Int(Scalar, word)))
}

fn padded(outputs: &[Int<Scalar>]) -> Words {
    core::array::from_fn(|index| outputs.get(index).map_or(0, |word| word.1))
}
