//! The float SIMD baseline: the plain loop's sum at the widest SIMD level, with a polynomial sine
//! and fused multiply-adds. Points are a structure of arrays, its fastest layout.

use benches::Plain;
use pulp::{Arch, Simd, WithSimd};
use std::f32::consts::TAU;

/// Vectors of points in flight, to hide latency.
const VECTORS: usize = 2;

/// Polynomials in x² for sin(2πx)/x and cos(2πx), with |x| ≤ 1/2. They have the lowest degrees that
/// are as accurate as the exact kernel's.
const SINE: [f32; 5] = [6.283_054, -41.331_12, 81.365_47, -74.470_79, 32.768_528];
const COSINE: [f32; 5] = [0.999_959, -19.730_94, 64.671_4, -82.390_526, 45.620_407];

pub struct FloatSimd {
    arch: Arch,
    /// Turns for each metre of X and Z, phase in turns, and the displacement's three coefficients.
    waves: Vec<[f32; 6]>,
    lift: f32,
}

impl FloatSimd {
    pub fn new(plain: &Plain) -> Self {
        let waves = plain.waves.iter().map(|wave| {
            let (turns, sideways) = (wave.wave_vector / TAU, -wave.horizontal);
            [turns.x, turns.y, wave.phase / TAU, sideways.x, wave.amplitude, sideways.y]
        });
        Self { arch: Arch::new(), waves: waves.collect(), lift: plain.lift }
    }

    /// The count of points must be a multiple of 32.
    pub fn displacement_into(&self, rest: &[Vec<f32>; 2], out: &mut [Vec<f32>; 3]) {
        self.arch.dispatch(Batch { sea: self, rest, out });
    }
}

struct Batch<'a> {
    sea: &'a FloatSimd,
    rest: &'a [Vec<f32>; 2],
    out: &'a mut [Vec<f32>; 3],
}

#[inline(always)]
fn horner<S: Simd>(simd: S, coefficients: [f32; 5], x: S::f32s) -> S::f32s {
    let mut sum = simd.splat_f32s(coefficients[4]);
    for &coefficient in coefficients[..4].iter().rev() {
        sum = simd.mul_add_e_f32s(sum, x, simd.splat_f32s(coefficient));
    }
    sum
}

impl WithSimd for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let [xs, zs] = self.rest.each_ref().map(|axis| S::as_simd_f32s(axis).0.as_chunks().0);
        let mut out = self.out.each_mut().map(|axis| S::as_mut_simd_f32s(axis).0);
        // Adding 1.5·2²³ and taking it away again rounds to whole turns.
        let (zero, rounder) = (simd.splat_f32s(0.0), simd.splat_f32s(12_582_912.0));

        for (index, (x, z)) in xs.iter().zip(zs).enumerate() {
            let (x, z): (&[_; VECTORS], &[_; VECTORS]) = (x, z);
            let mut sums = [[zero, simd.splat_f32s(self.sea.lift), zero]; VECTORS];
            for wave in &self.sea.waves {
                for (v, sums) in sums.iter_mut().enumerate() {
                    let turns = simd.splat_f32s(wave[2]);
                    let turns = simd.mul_add_e_f32s(x[v], simd.splat_f32s(wave[0]), turns);
                    let turns = simd.mul_add_e_f32s(z[v], simd.splat_f32s(wave[1]), turns);
                    let whole = simd.sub_f32s(simd.add_f32s(turns, rounder), rounder);
                    let part = simd.sub_f32s(turns, whole);
                    let square = simd.mul_f32s(part, part);
                    let sin = simd.mul_f32s(horner(simd, SINE, square), part);
                    let cos = horner(simd, COSINE, square);
                    for (axis, factor) in [sin, cos, sin].into_iter().enumerate() {
                        let size = simd.splat_f32s(wave[3 + axis]);
                        sums[axis] = simd.mul_add_e_f32s(factor, size, sums[axis]);
                    }
                }
            }
            for (v, sums) in sums.into_iter().enumerate() {
                for (out, sum) in out.iter_mut().zip(sums) {
                    out[VECTORS * index + v] = sum;
                }
            }
        }
    }
}
