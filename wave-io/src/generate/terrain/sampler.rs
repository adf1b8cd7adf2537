//! Evaluates a landform on a square tile of samples at a time.

use super::Form;
use super::noise::{PEAK, Points, fractals};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::f64::consts::SQRT_2;

/// Samples along a side of a tile.
pub const TILE: usize = 8;
const SAMPLES: usize = TILE * TILE;

/// A tile's samples, in rows: the form's height and its weight, where it has any effect.
pub type Tile = [Option<(f64, f64)>; SAMPLES];

/// A line from one of a form's points to the next.
struct Segment {
    from: DVec3,
    to: DVec3,
    span: DVec2,
    length_squared: f64,
}

impl Segment {
    /// The parameter, from 0 to 1, of the nearest point on the segment, and the squared distance.
    #[inline(always)]
    fn project(&self, x: f64, z: f64) -> (f64, f64) {
        let (x, z) = (x - self.from.x, z - self.from.z);
        let along = ((x * self.span.x + z * self.span.y) / self.length_squared).clamp(0.0, 1.0);
        let (x, z) = (x - along * self.span.x, z - along * self.span.y);
        (along, x * x + z * z)
    }

    /// Whether a ray along +X from a point crosses it.
    #[inline(always)]
    fn is_crossed(&self, x: f64, z: f64) -> bool {
        let side = self.span.x * (z - self.from.z) - self.span.y * (x - self.from.x);
        ((self.from.z > z) != (self.to.z > z)) & ((side > 0.0) == (self.span.y > 0.0))
    }
}

/// A form, prepared for one map.
pub struct Sampler<'a> {
    form: &'a Form,
    seed: u32,
    /// How many of the noise's octaves the map's cells can resolve.
    octaves: u32,
    segments: Vec<Segment>,
    /// The profile's slope at each of its rows.
    slopes: Vec<f64>,
    /// Whether every point's y is 0, so that only the nearest segment matters.
    is_level: bool,
    is_rough: bool,
}

impl<'a> Sampler<'a> {
    /// `cell` is the map's widest spacing. A form with no points or no profile has no sampler.
    pub fn new(form: &'a Form, seed: u32, cell: f64) -> Option<Self> {
        let (points, profile) = (&form.points, &form.profile);
        let count = if form.closed { points.len() } else { points.len().checked_sub(1)?.max(1) };
        let segment = |first: usize| {
            let (from, to) = (points[first], points[(first + 1) % points.len()]);
            let span = to.xz() - from.xz();
            Segment { from, to, span, length_squared: span.length_squared().max(1e-12) }
        };
        // Harmonic means of the secants, with which a cubic never overshoots (Fritsch and Butland).
        let secant = |end: usize| {
            let (from, to) = (profile.get(end.wrapping_sub(1))?, profile.get(end)?);
            Some((to[1] - from[1]) / (to[0] - from[0]))
        };
        let slope = |row: usize| match (secant(row), secant(row + 1)) {
            (Some(left), Some(right)) if left * right > 0.0 => 2.0 * left * right / (left + right),
            _ => 0.0,
        };
        (count > 0 && !profile.is_empty()).then(|| Self {
            form,
            seed,
            octaves: ((form.grain / cell) as u32).max(2).ilog2().min(7),
            segments: (0..count).map(segment).collect(),
            slopes: (0..profile.len()).map(slope).collect(),
            is_level: points.iter().all(|point| point.y == 0.0),
            is_rough: profile.iter().any(|row| row[2] != 0.0),
        })
    }

    /// The form on the grid of these x and z, which rise. `None` if it affects none of it.
    pub fn tile(&self, x: [f64; TILE], z: [f64; TILE]) -> Option<Tile> {
        // Wider vectors give the same bits: every lane does the same IEEE operations in order.
        vectorized(
            #[inline(always)]
            || self.evaluate(x, z),
        )
    }

    #[inline(always)]
    fn evaluate(&self, x: [f64; TILE], z: [f64; TILE]) -> Option<Tile> {
        let form = self.form;
        let end = form.profile[form.profile.len() - 1][0];
        let (first, last) = (DVec2::new(x[0], z[0]), DVec2::new(x[TILE - 1], z[TILE - 1]));
        // This circle holds every sample, however noise displaces it. The millimetre covers rounding.
        let centre = 0.5 * (first + last);
        let radius = centre.distance(last) + SQRT_2 * PEAK * form.wander.max(0.0) + 1e-3;
        let squares = self.segments.iter().map(|segment| segment.project(centre.x, centre.y).1);
        let nearest = squares.fold(f64::INFINITY, f64::min).sqrt();
        let crossed = self.segments.iter().filter(|segment| segment.is_crossed(centre.x, centre.y));
        if nearest - radius > end + form.fade && (!form.closed || crossed.count() % 2 == 0) {
            return None;
        }

        let (mut points, mut scaled) = ([[0.0; SAMPLES]; 2], [[0.0; SAMPLES]; 2]);
        for i in 0..SAMPLES {
            (points[0][i], points[1][i]) = (x[i % TILE], z[i / TILE]);
        }
        for axis in 0..2 {
            for i in 0..SAMPLES {
                scaled[axis][i] = points[axis][i] / form.grain;
            }
        }
        for (points, axis) in points.iter_mut().zip(1..).filter(|_| form.wander > 0.0) {
            let warp = fractals(scaled, self.seed.wrapping_add(axis), self.octaves.min(4), 0.0);
            for i in 0..SAMPLES {
                points[i] += form.wander * warp[i];
            }
        }
        let (mut distance, base) = self.distances(&points, centre, nearest + 2.0 * radius);
        if form.closed {
            self.negate_inside(&mut distance, &points, [centre.y - radius, centre.y + radius]);
        }
        let octaves = if self.is_rough { self.octaves } else { 0 };
        let noise = fractals(scaled, self.seed, octaves, form.ridged);

        let mut tile = [None; SAMPLES];
        for i in 0..SAMPLES {
            let beyond = distance[i] - end;
            if beyond > form.fade {
                continue;
            }
            let left = if beyond > 0.0 { 1.0 - beyond / form.fade } else { 1.0 };
            let (height, roughness) = self.section(distance[i]);
            let noise = if roughness == 0.0 { 0.0 } else { noise[i] };
            tile[i] =
                Some((base[i] + height + roughness * noise, left * left * (3.0 - 2.0 * left)));
        }
        Some(tile)
    }

    /// Each point's distance from the segments, and their height near it. No segment that is
    /// further than `reach` from `centre` is the nearest to any point.
    #[inline(always)]
    fn distances(
        &self,
        [x, z]: &Points<SAMPLES>,
        centre: DVec2,
        reach: f64,
    ) -> ([f64; SAMPLES], [f64; SAMPLES]) {
        let (mut least, mut base) = ([f64::INFINITY; SAMPLES], [0.0; SAMPLES]);
        if self.is_level {
            for segment in &self.segments {
                if segment.project(centre.x, centre.y).1 <= reach * reach {
                    for i in 0..SAMPLES {
                        let square = segment.project(x[i], z[i]).1;
                        least[i] = if square < least[i] { square } else { least[i] };
                    }
                }
            }
        } else {
            // Inverse distance weighting. The nearest segment's height alone would leave a step on
            // the inside of each bend.
            let mut weights = [0.0; SAMPLES];
            for segment in &self.segments {
                let (start, rise) = (segment.from.y, segment.to.y - segment.from.y);
                for i in 0..SAMPLES {
                    let (along, square) = segment.project(x[i], z[i]);
                    least[i] = if square < least[i] { square } else { least[i] };
                    let mut weight = 1.0 / (square + 1e-3);
                    weight *= weight;
                    weight *= weight;
                    weight *= weight;
                    base[i] += weight * (start + rise * along);
                    weights[i] += weight;
                }
            }
            for i in 0..SAMPLES {
                base[i] /= weights[i];
            }
        }
        for square in &mut least {
            *square = square.sqrt();
        }
        (least, base)
    }

    /// Negates the distance of each point within the outline. Their z lie from `low` to `high`.
    #[inline(always)]
    fn negate_inside(
        &self,
        distance: &mut [f64; SAMPLES],
        [x, z]: &Points<SAMPLES>,
        [low, high]: [f64; 2],
    ) {
        for segment in &self.segments {
            let (from, to) = (segment.from.z, segment.to.z);
            if from.max(to) >= low && from.min(to) <= high {
                for i in 0..SAMPLES {
                    let is_crossed = segment.is_crossed(x[i], z[i]);
                    distance[i] = if is_crossed { -distance[i] } else { distance[i] };
                }
            }
        }
    }

    /// The profile's height and roughness at a distance.
    #[inline(always)]
    fn section(&self, distance: f64) -> (f64, f64) {
        let rows = &self.form.profile;
        let next = rows.partition_point(|row| row[0] <= distance);
        if next == 0 || next == rows.len() {
            let [_, height, roughness] = rows[next.saturating_sub(1)];
            return (height, roughness);
        }
        let (from, to) = (rows[next - 1], rows[next]);
        let (span, rise) = (to[0] - from[0], to[1] - from[1]);
        let t = (distance - from[0]) / span;
        let bow = (1.0 - t) * (self.slopes[next - 1] * span - rise)
            - t * (self.slopes[next] * span - rise);
        (from[1] + t * rise + t * (1.0 - t) * bow, from[2] + t * (to[2] - from[2]))
    }
}

/// Runs `work` compiled for the widest instructions that this CPU has. Given to `dispatch` directly,
/// a closure is called through a shim that is not inlined, and so has only the baseline's.
#[inline(always)]
fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
