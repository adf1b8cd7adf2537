//! The still water that disturbances run over.

use super::map::{Cell, basin};
use crate::kernel::backend::Backend;
use crate::kernel::query::with_current;
use crate::kernel::sum::{At, Waves};
use crate::kernel::units::FINE_PER_GRID_BITS;
use crate::kernel::value::Int;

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
                level: [zero; 3],
                current,
            };
        };
        waves.out_of_line(
            #[inline(always)]
            move || {
                let cell = Cell::at(waves, place);
                let depth = cell.effective_depth(cell.ground(waves));
                let depth = depth.clamp(0, DEEP << FINE_PER_GRID_BITS).clamp_gradient(1 << 18);
                let (level, current) = cell.level_and_current(waves);
                Self {
                    depth: [depth.value >> FINE_PER_GRID_BITS, depth.x >> 6, depth.z >> 6],
                    basin: basin(waves, place),
                    level: [level.value, level.x, level.z],
                    current: with_current(waves, current),
                }
            },
        )
    }
}
