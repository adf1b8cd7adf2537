//! The still water that disturbances run over.

use super::map::{Cell, basin};
use crate::kernel::backend::Backend;
use crate::kernel::query::with_current;
use crate::kernel::sum::{At, Bands, Part, Waves};
use crate::kernel::units::FINE_PER_GRID_BITS;
use crate::kernel::value::Int;
use crate::table::Setting;

/// Water this deep, in grid units, weakens no disturbance.
pub(crate) const DEEP: i32 = 1 << 24;

/// Still water at a world point.
#[derive(Clone, Copy)]
pub(crate) struct Ground<B: Backend> {
    /// The depth that weakens waves, in grid units, and its gradient in Q10.
    pub depth: [Int<B>; 3],
    pub basin: Int<B>,
    /// Its height above the basin's level with its gradient, and its current, in fine units.
    pub level: [Int<B>; 3],
    pub current: [Int<B>; 2],
}

impl<B: Backend> Ground<B> {
    /// A point with no map position is in open water of the depth given.
    #[cfg_attr(optimised, inline(always))]
    pub fn at(waves: impl Waves<B>, world: At<B>, open_depth: Int<B>) -> Self {
        let zero = Int::constant(world.x.0, 0);
        let Some(place) = world.map_position else {
            let current = with_current(waves, [zero; 2]);
            return Self {
                depth: [open_depth, zero, zero],
                basin: zero,
                level: [waves.setting(Setting::Tide), zero, zero],
                current,
            };
        };
        let [a, b, c, basin, d, e, f, current @ ..] = waves.shared(OnSite, place);
        Self { depth: [a, b, c], basin, level: [d, e, f], current }
    }
}

/// The fields of a [`Ground`] in order.
#[derive(Clone, Copy)]
struct OnSite;

impl Part<2, 9> for OnSite {
    #[inline(always)]
    fn run<B: Backend>(self, waves: impl Bands<B>, place: [Int<B>; 2]) -> [Int<B>; 9] {
        let cell = Cell::at(waves, place);
        let depth = cell.effective_depth(waves, cell.ground(waves));
        let depth = depth.clamp(0, DEEP << FINE_PER_GRID_BITS).clamp_gradient(1 << 18);
        let (level, _, current) = cell.still_water(waves, true);
        let ([x, z], basin) = (with_current(waves, current), basin(waves, place));
        let deep = depth.value >> FINE_PER_GRID_BITS;
        [deep, depth.x >> 6, depth.z >> 6, basin, level.value, level.x, level.z, x, z]
    }
}
