//! Evaluates queries on rows of points. Each row has one time, and in a batch its own sea.

use crate::error::{Error, Result, choose};
use crate::gpu::Sampler;
use crate::hull::Hull;
use crate::motion::{StateRow, read_state};
use crate::sea::{Seas, disturbed};
use crate::workers::{lock, run_jobs};
use bytemuck::{cast_slice, cast_slice_mut};
use numpy::{PyReadonlyArray1, PyReadonlyArray3, PyReadwriteArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::sync::Arc;
use wave_core::disturbance::Disturbances;
use wave_core::glam::{DVec2, DVec3};
use wave_core::{Breaker, Precise, Sample, Sea, Series, Surface, Water};
use wave_gpu::{Object, ObjectShape};

/// Points in one job: at least a tenth of a millisecond of work.
const JOB_POINTS: usize = 4096;

/// Shorter rows are concatenated into one series, with a time for each point.
const LONG_ROW: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Displacement,
    Height,
    Sample,
    SampleRest,
    Water,
    Wind,
    Breaker,
}

/// Each kind, with how many numbers it takes and gives for a point.
const KINDS: &[(&str, (Kind, usize, usize))] = &[
    ("displacement", (Kind::Displacement, 2, 3)),
    ("height", (Kind::Height, 2, 1)),
    ("sample", (Kind::Sample, 2, 19)),
    ("sample_rest", (Kind::SampleRest, 2, 19)),
    ("water", (Kind::Water, 3, 7)),
    ("wind", (Kind::Wind, 3, 3)),
    ("breaker", (Kind::Breaker, 2, 6)),
];

/// The layouts of `Sample`, `Water` and `Breaker` in `_results.py`.
fn sample_row(sample: &Sample) -> [f64; 19] {
    let Sample { position: p, rest, normal: n, velocity: v, current, .. } = *sample;
    let Sample { crest, depth, level, residual, folded, wet, .. } = *sample;
    let [folded, wet] = [folded, wet].map(f64::from);
    #[rustfmt::skip]
    return [
        p.x, p.y, p.z, rest.x, rest.y, n.x, n.y, n.z, v.x, v.y, v.z,
        crest, folded, wet, depth, level, current.x, current.y, residual,
    ];
}

fn water_row(water: &Water) -> [f64; 7] {
    let Water { surface_height, bed_height, pressure, velocity: v, density, .. } = *water;
    [surface_height, bed_height, pressure, v.x, v.y, v.z, density]
}

fn breaker_row(breaker: &Breaker) -> [f64; 6] {
    let Breaker { intensity, broken, height, phase, direction, .. } = *breaker;
    [intensity, broken, height, phase, direction.x, direction.y]
}

/// Runs `find`, and flattens its results into rows of `out`.
fn as_rows<T: Clone + Default, const N: usize>(
    out: &mut [f64],
    row: fn(&T) -> [f64; N],
    find: impl FnOnce(&mut [T]) -> Result,
) -> Result {
    let mut found = vec![T::default(); out.len() / N];
    find(&mut found)?;
    out.as_chunks_mut().0.iter_mut().zip(&found).for_each(|(out, found)| *out = row(found));
    Ok(())
}

enum Engine<'a> {
    Series(Series<'a>),
    Filtered(&'a Surface<'a>),
    Precise(Precise),
    Gpu(&'a mut wave_gpu::Sampler, &'a Surface<'a>),
}

impl Engine<'_> {
    fn evaluate(self, kind: Kind, points: &[f64], out: &mut [f64]) -> Result {
        macro_rules! dispatch {
            ($batch:ident, $single:ident, $out:expr) => {{
                let (points, out): (&[DVec2], _) = (cast_slice(points), $out);
                match self {
                    Self::Series(series) => Ok(series.$batch(points, out)?),
                    Self::Filtered(surface) => Ok(surface.$batch(points, out)?),
                    Self::Precise(precise) => {
                        wave_core::check_points(points)?;
                        points.iter().zip(out).for_each(|(&at, out)| *out = precise.$single(at));
                        Ok(())
                    }
                    Self::Gpu(sampler, surface) => {
                        wave_core::check_points(points)?;
                        sampler.$batch(surface, points, out).map_err(Error::gpu)
                    }
                }
            }};
        }
        match kind {
            Kind::Displacement => {
                dispatch!(displacement_into, displacement, cast_slice_mut::<_, DVec3>(out))
            }
            Kind::Height => dispatch!(height_into, height, out),
            Kind::Sample => as_rows(out, sample_row, |found| dispatch!(sample_into, sample, found)),
            Kind::SampleRest => {
                as_rows(out, sample_row, |found| dispatch!(sample_rest_into, sample_rest, found))
            }
            Kind::Water => as_rows(out, water_row, |found| match self {
                Self::Series(series) => Ok(series.water_into(cast_slice(points), found)?),
                Self::Filtered(surface) => Ok(surface.water_into(cast_slice(points), found)?),
                _ => Err(Error::value("engine must be \"exact\" under the surface")),
            }),
            Kind::Breaker => as_rows(out, breaker_row, |found| match self {
                Self::Series(series) => Ok(series.breaker_into(cast_slice(points), found)?),
                _ => Err(Error::value("breakers take no engine and no filter")),
            }),
            Kind::Wind => match self {
                Self::Series(series) => {
                    Ok(series.wind_into(cast_slice(points), cast_slice_mut(out))?)
                }
                _ => Err(Error::value("the wind takes no engine and no filter")),
            },
        }
    }
}

/// The entry at `index`, or the only entry of a list of one.
pub fn broadcast_get<T>(list: &[T], index: usize) -> &T {
    &list[if list.len() == 1 { 0 } else { index }]
}

struct Rows<'a> {
    seas: &'a [Arc<Sea>],
    disturbances: Option<&'a Disturbances>,
    times: &'a [f64],
    /// The numbers of every row's points, or of one row that serves for all.
    points: &'a [f64],
    /// Points in a row, and numbers in a point and in its result.
    sizes: [usize; 3],
    kind: Kind,
    cutoff: f64,
    precise: bool,
    gpu: Option<&'a Sampler>,
}

impl Rows<'_> {
    fn needs_surface(&self) -> bool {
        self.precise || self.gpu.is_some() || self.cutoff != 0.0 || self.disturbances.is_some()
    }

    /// Evaluates the points from `first` on, counting through all the rows.
    fn evaluate(&self, first: usize, mut out: &mut [f64], gathered: &mut [Vec<f64>; 2]) -> Result {
        let [length, inputs, outputs] = self.sizes;
        let gathers = length < LONG_ROW && self.seas.len() == 1 && !self.needs_surface();
        let [all_points, times] = gathered;
        if gathers && length == 1 && self.times.len() > 1 {
            // A plain time series borrows its times: copying them would be much of its cost.
            let own = first..first + out.len() / outputs;
            let points = if self.points.len() == inputs {
                *all_points = self.points.repeat(own.len());
                all_points
            } else {
                &self.points[own.start * inputs..own.end * inputs]
            };
            let series = self.seas[0].series(&self.times[own])?;
            return Engine::Series(series).evaluate(self.kind, points, out);
        }

        all_points.clear();
        times.clear();
        let (mut row, mut column) = (first / length, first % length);
        let mut left = out.len() / outputs;
        while left > 0 {
            let count = left.min(length - column);
            let start = if self.points.len() == length * inputs { 0 } else { row * length };
            let points = &self.points[(start + column) * inputs..][..count * inputs];
            let time = *broadcast_get(self.times, row);
            if gathers {
                all_points.extend_from_slice(points);
                times.resize(times.len() + count, time);
            } else {
                let own;
                (own, out) = out.split_at_mut(count * outputs);
                self.evaluate_row(broadcast_get::<Arc<Sea>>(self.seas, row), time, points, own)?;
            }
            (row, column, left) = (row + 1, 0, left - count);
        }
        if gathers {
            Engine::Series(self.seas[0].series(times)?).evaluate(self.kind, all_points, out)?;
        }
        Ok(())
    }

    fn evaluate_row(&self, sea: &Sea, time: f64, points: &[f64], out: &mut [f64]) -> Result {
        if !self.needs_surface() {
            return Engine::Series(sea.series(&[time])?).evaluate(self.kind, points, out);
        }
        let surface = disturbed(sea.at(time)?, self.disturbances)
            .without_waves_below(self.cutoff)
            .map_err(|error| Error::value(format_args!("without_waves_below {}", error.rule())))?;
        match self.gpu {
            Some(gpu) => Engine::Gpu(&mut lock(&gpu.0), &surface).evaluate(self.kind, points, out),
            None if self.precise => {
                Engine::Precise(Precise::new(&surface)).evaluate(self.kind, points, out)
            }
            None => Engine::Filtered(&surface).evaluate(self.kind, points, out),
        }
    }
}

/// Fills `out`, of shape (rows, points, numbers). `seas`, `times` and `points` each have one entry
/// for each row, or one for all.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the arguments of Python's queries")]
pub fn query(
    py: Python<'_>,
    kind: &str,
    seas: &Seas,
    times: PyReadonlyArray1<'_, f64>,
    points: PyReadonlyArray3<'_, f64>,
    mut out: PyReadwriteArray3<'_, f64>,
    cutoff: f64,
    precise: bool,
    gpu: Option<&Sampler>,
    threads: usize,
) -> Result {
    let (kind, inputs, outputs) = choose("kind", kind, KINDS)?;
    let (count, length) = (out.shape()[0], out.shape()[1]);
    let fits = [seas.0.len(), times.len(), points.shape()[0]].iter().all(|&n| n == 1 || n == count);
    if !(fits && points.shape()[1..] == [length, inputs] && out.shape()[2] == outputs) {
        return Err(Error::value("the arrays of a query must agree in shape"));
    }
    if precise && cutoff != 0.0 {
        return Err(Error::value("without_waves_below does not go with engine=\"precise\""));
    }
    let disturbances = seas.1.as_ref();
    let (seas, times, points) = (&seas.0[..], times.as_slice()?, points.as_slice()?);
    let sizes = [length, inputs, outputs];
    let rows = Rows { seas, disturbances, times, points, sizes, kind, cutoff, precise, gpu };
    let (job, threads) = match gpu {
        Some(_) => (length.clamp(1, wave_gpu::Sampler::BATCH), 1),
        None if precise || seas.len() > 1 => (JOB_POINTS / 8, threads),
        None => (JOB_POINTS, threads),
    };
    let jobs = out.as_slice_mut()?.chunks_mut(job * outputs).enumerate();
    run_jobs(py, threads, jobs, |gathered, (index, out)| rows.evaluate(index * job, out, gathered))
}

/// Whether each point is in water, given these hulls that keep it out.
#[pyfunction]
pub fn in_water(
    py: Python<'_>,
    sea: &crate::sea::Sea,
    time: f64,
    points: PyReadonlyArray1<'_, f64>,
    dry: Vec<(Py<Hull>, StateRow)>,
) -> Result<Vec<bool>> {
    let (surface, points): (_, &[DVec3]) = (sea.0.at(time)?, cast_slice(points.as_slice()?));
    py.detach(|| {
        let shape = |(hull, _): &(Py<Hull>, _)| ObjectShape::of_hull(&hull.get().body.hull);
        let shapes: Vec<_> =
            dry.iter().map(shape).collect::<std::result::Result<_, _>>().map_err(Error::value)?;
        let objects = Vec::from_iter(
            shapes.iter().zip(&dry).map(|(shape, (_, row))| Object::new(0, shape, read_state(row))),
        );
        objects.iter().try_for_each(Object::check).map_err(Error::value)?;
        if !points.iter().all(|point| point.is_finite()) {
            return Err(Error::value("points must be finite"));
        }
        Ok(points.iter().map(|&point| wave_gpu::is_in_water(&surface, &objects, point)).collect())
    })
}
