//! How the bed attenuates the waves at a rest point. On a coast that is only their sideways motion.

use super::map::Cell;
use super::{SiteSetting, coast, ground, water};
use crate::kernel::arithmetic::mul_q16;
use crate::kernel::backend::{Backend, Function};
use crate::kernel::sum::{At, Bands, Part, Waves};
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
        let [x, z, unattenuated, b, c, d, a, gradient_x, gradient_z, bed_slope] =
            waves.shared(Fields, [rest.x, rest.z, map_x, map_z]);
        let at = At { unattenuated: Some(unattenuated), ..At::new(x, z, rest.cutoff) };
        Self {
            at,
            unattenuated_gradient: [gradient_x, gradient_z],
            bed_slope,
            stream_jacobian: [a, b, c, d],
        }
    }

    /// [`Shoaling::at`](field@Shoaling::at) alone.
    #[inline(always)]
    pub fn point(waves: impl Waves<B>, rest: At<B>) -> At<B> {
        let [map_x, map_z] = rest.map_position();
        let [x, z, unattenuated] = waves.shared(Fields, [rest.x, rest.z, map_x, map_z]);
        At { unattenuated: Some(unattenuated), ..At::new(x, z, rest.cutoff) }
    }
}

/// The first `O` of: the point, the unattenuated wavelength, and the other outputs of [`SHOAL`].
/// What is not asked for is not computed.
#[derive(Clone, Copy)]
struct Fields;

const NAMES: &[&str; 10] = &[
    "along",
    "across",
    "along_x",
    "along_z",
    "across_x",
    "across_z",
    "unattenuated",
    "gradient_x",
    "gradient_z",
    "bed_slope",
];

impl<const O: usize> Part<4, O> for Fields {
    #[inline(always)]
    fn run<B: Backend>(self, waves: impl Bands<B>, inputs: [Int<B>; 4]) -> [Int<B>; O] {
        let mut all = inputs[0].0.function(
            &SHOAL,
            inputs,
            #[inline(always)]
            |[x, z, map_x, map_z]| {
                if !waves.has_coasts() {
                    return by_depth(waves, [x, z], [map_x, map_z]);
                }
                let (zero, one) = (Int::constant(x.0, 0), Int::constant(x.0, ONE));
                let start = waves.site(SiteSetting::CoastStart);
                let words = x.0.when(
                    NAMES,
                    1 - start,
                    [zero; 10],
                    #[inline(always)]
                    || by_depth(waves, [x, z], [map_x, map_z]),
                );
                x.0.when(
                    NAMES,
                    start,
                    words,
                    #[inline(always)]
                    || {
                        let [length, along_x, along_z] =
                            coast::sideways_limit(waves, [map_x, map_z]);
                        let (along_x, along_z) =
                            (along_x.named("along_x"), along_z.named("along_z"));
                        // Past the longest wave's length it changes nothing.
                        let slope =
                            ((along_x.abs() + along_z.abs()) >> 3) & length.if_less(LONGEST, -1, 0);
                        [x, z, one, zero, zero, one, length, along_x, along_z, slope]
                    },
                )
            },
        );
        all.swap(2, 6);
        let mut wanted = [all[0]; O];
        wanted.copy_from_slice(&all[..O]);
        wanted
    }
}

/// More than any wavelength, in grid units.
const LONGEST: i32 = 2048 << 12;

/// Attenuation by the effective depth, and in a lake by the fetch.
#[inline(always)]
fn by_depth<B: Backend>(
    waves: impl Waves<B>,
    [x, z]: [Int<B>; 2],
    place: [Int<B>; 2],
) -> [Int<B>; 10] {
    let cell = Cell::at(waves, place);
    let corners = cell.ground(waves);
    let depth = cell.effective_depth(waves, corners).clamp(0, waves.setting(Setting::ShoalEnd));
    let depth = depth.clamp_gradient(ONE);
    let (slope_x, slope_z) = (depth.x.named("slope_x"), depth.z.named("slope_z"));
    let square = mul_q16(depth.value, waves.setting(Setting::ShoalSquare));
    let factor = (waves.setting(Setting::ShoalLinear) + square).named("factor");
    let (zero, one) = (Int::constant(x.0, 0), Int::constant(x.0, ONE));
    let mut words = [x, z, one, zero, zero, one, zero, zero, zero, zero];
    words[6] = mul_q16(depth.value, factor).round_shift(FINE_PER_GRID_BITS).named("unattenuated");
    (words[7], words[8]) = (mul_q16(slope_x, factor + square), mul_q16(slope_z, factor + square));
    words[9] = (slope_x.abs() + slope_z.abs()).min(ONE).named("bed_slope");

    let is_river = waves.site(SiteSetting::IsRiver);
    x.0.when(
        NAMES,
        (is_river & 1) + waves.site(SiteSetting::HasFetch),
        words,
        #[inline(always)]
        move || {
            let along = cell.read(corners.channel(ground::LAG));
            let across = cell.read(cell.water(waves).channel(water::ACROSS));
            let mut stream = [along.value, across.value, along.x, along.z, across.x, across.z];
            unroll!(i < 4 => {
                stream[i + 2] = (stream[i + 2] << FINE_PER_GRID_BITS).clamp(-4 * ONE, 4 * ONE).named("gradient");
            });
            let fetch = [across.value.max(0), stream[4], stream[5], words[9].max((stream[4].abs() + stream[5].abs()) >> 3)];
            let excess = ((fetch[0] - words[6]) & (-1 - is_river)).named("excess");
            unroll!(i < 6 => { words[i] = is_river.if_less(0, stream[i], words[i]); });
            unroll!(i < 4 => { words[6 + i] = excess.if_less(0, fetch[i], words[6 + i]); });
            words
        },
    )
}
