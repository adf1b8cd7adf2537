//! How the bed attenuates the waves at a rest point.

use super::map::Cell;
use super::{SiteSetting, ground, water};
use crate::kernel::arithmetic::mul_q16;
use crate::kernel::backend::{Backend, Function};
use crate::kernel::sum::{At, Waves};
use crate::kernel::units::{FINE_PER_GRID_BITS, ONE};
use crate::kernel::value::Int;
use crate::table::Setting;

pub(in crate::kernel) struct Shoaling<B: Backend> {
    /// Where to sum the waves, with the longest unattenuated wavelength there. In a river, the
    /// coordinates are along and across the stream.
    pub at: At<B>,
    /// The gradient of that wavelength, in Q16.
    pub unattenuated_gradient: [Int<B>; 2],
    /// The slope of the effective depth in Q16, up to 1; 0 where no wave is attenuated.
    pub bed_slope: Int<B>,
    /// The Jacobian of `at` with respect to the rest point, by rows, in Q16. It is the identity
    /// except in a river.
    pub stream_jacobian: [Int<B>; 4],
}

const SHOAL: Function = Function {
    name: "site_shoal",
    doc: "The longest unattenuated wavelength at `rest`, and the point to sum the waves at.",
    inputs: &[("rest", 2), ("place", 2)],
    outputs: &[
        ("point", 2),
        ("stream_jacobian", 4),
        ("unattenuated", 1),
        ("unattenuated_gradient", 2),
        ("bed_slope", 1),
    ],
};

impl<B: Backend> Shoaling<B> {
    #[inline(always)]
    pub fn at(waves: impl Waves<B>, rest: At<B>) -> Self {
        let [map_x, map_z] = rest.map_position();
        let [x, z, a, b, c, d, unattenuated, gradient_x, gradient_z, bed_slope] = rest.x.0.function(
            &SHOAL,
            [rest.x, rest.z, map_x, map_z],
            #[inline(always)]
            |[x, z, map_x, map_z]| {
                let cell = Cell::at(waves, [map_x, map_z]);
                let corners = cell.ground(waves);
                let depth = cell.effective_depth(corners).clamp(0, waves.setting(Setting::ShoalEnd));
                let depth = depth.clamp_gradient(ONE);
                let (slope_x, slope_z) = (depth.x.named("slope_x"), depth.z.named("slope_z"));
                let square = mul_q16(depth.value, waves.setting(Setting::ShoalSquare));
                let factor = (waves.setting(Setting::ShoalLinear) + square).named("factor");

                let (zero, one) = (Int::constant(x.0, 0), Int::constant(x.0, ONE));
                let [x, z, a, b, c, d] = x.0.when(
                    &["along", "across", "along_x", "along_z", "across_x", "across_z"],
                    waves.site(SiteSetting::IsRiver) & 1,
                    [x, z, one, zero, zero, one],
                    #[inline(always)]
                    || {
                        let along = cell.read(corners.channel(ground::LAG));
                        let across = cell.read(cell.water(waves).channel(water::ACROSS));
                        let mut words = [along.value, across.value, along.x, along.z, across.x, across.z];
                        unroll!(i < 4 => {
                            words[i + 2] = (words[i + 2] << FINE_PER_GRID_BITS).clamp(-4 * ONE, 4 * ONE);
                        });
                        words
                    },
                );
                [
                    x,
                    z,
                    a,
                    b,
                    c,
                    d,
                    mul_q16(depth.value, factor).round_shift(FINE_PER_GRID_BITS),
                    mul_q16(slope_x, factor + square),
                    mul_q16(slope_z, factor + square),
                    (slope_x.abs() + slope_z.abs()).min(ONE),
                ]
            },
        );
        let at = At { unattenuated: Some(unattenuated), ..At::new(x, z, rest.cutoff) };
        Self {
            at,
            unattenuated_gradient: [gradient_x, gradient_z],
            bed_slope,
            stream_jacobian: [a, b, c, d],
        }
    }
}
