//! What the bed does to the waves at a rest point.

use super::map::Cell;
use super::{SiteSetting, ground, water};
use crate::kernel::arithmetic::times;
use crate::kernel::backend::{Backend, Function};
use crate::kernel::sum::{At, Waves};
use crate::kernel::units::{FINE_PER_GRID_BITS, ONE};
use crate::kernel::value::Int;
use crate::table::Setting;

pub(in crate::kernel) struct Shoal<B: Backend> {
    /// Where to sum the waves, with their room. In a river that is along and across the stream.
    pub at: At<B>,
    /// The room's gradient.
    pub widening: [Int<B>; 2],
    /// The slope of the depth that waves feel, up to 1; 0 where none feels it.
    pub shelving: Int<B>,
    /// The gradient of the first coordinate of `at`, and then that of the second.
    pub bend: [Int<B>; 4],
}

const SHOAL: Function = Function {
    name: "site_shoal",
    doc: "The longest wave that does not feel the bed at `rest`, and the point to sum the waves at.",
    inputs: &[("rest", 2), ("place", 2)],
    outputs: &[("point", 2), ("bend", 4), ("room", 1), ("widening", 2), ("shelving", 1)],
};

impl<B: Backend> Shoal<B> {
    #[inline(always)]
    pub fn under(waves: impl Waves<B>, rest: At<B>) -> Self {
        let [place_x, place_z] = rest.place();
        let [x, z, a, b, c, d, room, wider_x, wider_z, shelving] = rest.x.0.function(
            &SHOAL,
            [rest.x, rest.z, place_x, place_z],
            #[inline(always)]
            |[x, z, place_x, place_z]| {
                let cell = Cell::at(waves, [place_x, place_z]);
                let corners = cell.ground(waves);
                let depth = cell.felt(corners).clamp(0, waves.setting(Setting::ShoalEnd));
                let depth = depth.with_slope_under(ONE);
                let (slope_x, slope_z) = (depth.x.named("slope_x"), depth.z.named("slope_z"));
                let square = times(depth.value, waves.setting(Setting::ShoalSquare));
                let factor = (waves.setting(Setting::ShoalLinear) + square).named("factor");

                let (zero, one) = (Int::constant(x.0, 0), Int::constant(x.0, ONE));
                let [x, z, a, b, c, d] = x.0.when(
                    &["along", "across", "along_x", "along_z", "across_x", "across_z"],
                    waves.site(SiteSetting::IsRiver) & 1,
                    [x, z, one, zero, zero, one],
                    #[inline(always)]
                    || {
                        let along = cell.read(corners.whole(ground::LAG));
                        let across = cell.read(cell.water(waves).whole(water::ACROSS));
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
                    times(depth.value, factor).round_shift(FINE_PER_GRID_BITS),
                    times(slope_x, factor + square),
                    times(slope_z, factor + square),
                    (slope_x.abs() + slope_z.abs()).min(ONE),
                ]
            },
        );
        let at = At { room: Some(room), ..At::new(x, z, rest.cutoff) };
        Self { at, widening: [wider_x, wider_z], shelving, bend: [a, b, c, d] }
    }
}
