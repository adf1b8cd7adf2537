//! Reads a site's planes, with integer loads and integer interpolation.

use super::dual::Dual;
use super::{MAX_MAP_POSITION, PROFILE, SiteSetting::*, ground, water};
use crate::kernel::arithmetic::mul_q16;
use crate::kernel::backend::{Backend, Function};
use crate::kernel::sum::Waves;
use crate::kernel::units::ONE;
use crate::kernel::value::Int;

/// The cell that holds a map position, or the nearest one.
#[derive(Clone, Copy)]
pub(super) struct Cell<B: Backend> {
    index: Int<B>,
    /// The position within the cell, in Q15.
    fraction: [Int<B>; 2],
    /// Cells per metre, in Q16; 0 along an axis on which the position is outside the map.
    per_metre: [Int<B>; 2],
    width: Int<B>,
    /// How far the ground has dropped beyond the map's edge, at a slope of 1 in 4.
    pub edge_drop: Dual<B>,
}

/// The four texels of a cell, in one plane.
#[derive(Clone, Copy)]
pub(super) struct Corners<B: Backend>([[Int<B>; 4]; 4]);

impl<B: Backend> Corners<B> {
    #[inline(always)]
    pub fn unpack_channel(self, channel: usize, unpack: impl Fn(Int<B>) -> Int<B>) -> [Int<B>; 4] {
        let [a, b, c, d] = self.0;
        [unpack(a[channel]), unpack(b[channel]), unpack(c[channel]), unpack(d[channel])]
    }

    #[inline(always)]
    pub fn channel(self, channel: usize) -> [Int<B>; 4] {
        let [a, b, c, d] = self.0;
        [a[channel], b[channel], c[channel], d[channel]]
    }
}

const CELL: Function = Function {
    name: "site_cell",
    doc: "The cell of the maps that is nearest to `place`, and how far the ground has sunk beyond them.",
    inputs: &[("place", 2)],
    outputs: &[("index", 1), ("fraction", 2), ("per_metre", 2), ("edge_drop", 3)],
};

impl<B: Backend> Cell<B> {
    #[inline(always)]
    pub fn at(waves: impl Waves<B>, map_position: [Int<B>; 2]) -> Self {
        let [index, across, down, per_x, per_z, value, x, z] = map_position[0].0.function(
            &CELL,
            map_position,
            #[inline(always)]
            |map_position| {
                let (per_cell, sinks) = (waves.site(PerCell), waves.site(Sinks));
                let (mut cells, mut beyond, mut per_metre) = (map_position, map_position, map_position);
                unroll!(i < 2 => {
                    let wide = map_position[i].clamp(-MAX_MAP_POSITION, MAX_MAP_POSITION).named("wide");
                    let inside = wide.clamp(0, waves.site([ExtentX, ExtentZ][i])).named("inside");
                    cells[i] = mul_q16(inside, per_cell).min(waves.site([LastX, LastZ][i])).named("cells");
                    // The drop stops growing 32 km from the edge, so that it fits Q16.
                    beyond[i] = (wide - inside).clamp(-(1 << 27), 1 << 27).named("beyond");
                    per_metre[i] = beyond[i].abs().if_less(1, per_cell >> 4, 0);
                });
                [
                    (cells[1] >> 16) * waves.site(Columns) + (cells[0] >> 16),
                    (cells[0] & 0xFFFF) >> 1,
                    (cells[1] & 0xFFFF) >> 1,
                    per_metre[0],
                    per_metre[1],
                    ((beyond[0].abs() + beyond[1].abs()).min(1 << 27) << 2) & sinks,
                    (beyond[0].clamp(-1, 1) * (ONE / 4)) & sinks,
                    (beyond[1].clamp(-1, 1) * (ONE / 4)) & sinks,
                ]
            },
        );
        let (fraction, per_metre) = ([across, down], [per_x, per_z]);
        Self {
            index,
            fraction,
            per_metre,
            width: waves.site(Cell),
            edge_drop: Dual { value, x, z },
        }
    }

    #[inline(always)]
    fn corners(self, waves: impl Waves<B>, first: Int<B>) -> Corners<B> {
        let (near, columns) = (first.named("near"), waves.site(Columns));
        let far = (near + columns).named("far");
        Corners([waves.texel(near), waves.texel(near + 1), waves.texel(far), waves.texel(far + 1)])
    }

    #[inline(always)]
    pub fn ground(self, waves: impl Waves<B>) -> Corners<B> {
        self.corners(waves, self.index + PROFILE)
    }

    #[inline(always)]
    pub fn water(self, waves: impl Waves<B>) -> Corners<B> {
        self.corners(waves, self.index + waves.site(WaterStart))
    }

    #[inline(always)]
    pub fn read(self, corners: [Int<B>; 4]) -> Dual<B> {
        Dual::bilinear(corners, self.fraction, self.per_metre, self.width)
    }

    /// The bed's height above the basin's level.
    #[inline(always)]
    pub fn bed(self, waves: impl Waves<B>, corners: Corners<B>) -> Dual<B> {
        let (rim, edge_drop) = (self.read(corners.channel(ground::BED)), self.edge_drop);
        let edge_drop =
            edge_drop.clamp(0, (rim.value - waves.site(Floor)).max(0).named("to_floor"));
        let value = (rim.value - edge_drop.value + waves.site(Datum)).named("bed");
        Dual { value, x: rim.x - edge_drop.x, z: rim.z - edge_drop.z }
    }

    /// The depth that attenuates waves. It is negative on land.
    #[inline(always)]
    pub fn effective_depth(self, waves: impl Waves<B>, corners: Corners<B>) -> Dual<B> {
        let depth = self.read(corners.channel(ground::EFFECTIVE_DEPTH)) + self.edge_drop;
        Dual { value: depth.value + waves.site(Ebb), ..depth }
    }

    /// The shore waves' envelope.
    #[inline(always)]
    pub fn envelope(self, corners: Corners<B>) -> Dual<B> {
        self.read(corners.unpack_channel(
            ground::SHORE,
            #[inline(always)]
            |word| (word & 0xFFF) << 4,
        ))
    }

    /// Still water's height above the basin's level, what the tide adds to its rate, and the current.
    /// Unless it `has_flow`, only the height is right, which saves reading the map outside a river.
    #[inline(always)]
    pub fn still_water(
        self,
        waves: impl Waves<B>,
        has_flow: bool,
    ) -> (Dual<B>, Int<B>, [Int<B>; 2]) {
        let (zero, tide) = (Int::constant(self.index.0, 0), waves.site(Tide));
        let [value, x, z, rate, current_x, current_z] = zero.0.when(
            &["level", "level_x", "level_z", "level_rate", "current_x", "current_z"],
            if has_flow { waves.site(WaterStart) } else { waves.site(IsRiver) & 1 },
            [tide, zero, zero, zero, zero, zero],
            #[inline(always)]
            || {
                let (corners, is_river) = (self.water(waves), waves.site(IsRiver));
                let level = self.read(corners.channel(water::LEVEL));
                let low = corners.unpack_channel(
                    water::CURRENT,
                    #[inline(always)]
                    |word| (word << 16) >> 10,
                );
                let high = corners.unpack_channel(
                    water::CURRENT,
                    #[inline(always)]
                    |word| (word >> 16) << 6,
                );
                let [added, kept, share] = backwater(waves, level.value & is_river);
                [
                    ((level.value + waves.site(Datum)) & is_river) + added,
                    mul_q16(level.x, kept) & is_river,
                    mul_q16(level.z, kept) & is_river,
                    mul_q16(waves.site(TideRate), share),
                    self.read(low).value,
                    self.read(high).value,
                ]
            },
        );
        (Dual { value, x, z }, rate, [current_x, current_z])
    }
}

/// What the tide adds to still water that stands at `level` above the sea's, the share of its slope
/// that is left, and the share of the tide's rate that it has. A flood fills a river's mouth to the
/// sea's level. An ebb draws it down, less and less upstream.
#[inline(always)]
fn backwater<B: Backend>(waves: impl Waves<B>, level: Int<B>) -> [Int<B>; 3] {
    let (tide, per_reach) = (waves.site(Tide), waves.site(TidePerReach));
    let level = level.clamp(0, 256 * ONE).named("above_sea");
    let drawn = (ONE - mul_q16(level, per_reach)).max(0).named("drawn");
    let flooded = level.if_less(tide, ONE, 0).named("flooded");
    let steepened = level.if_less(1, 0, drawn.if_less(1, 0, mul_q16(tide, per_reach)));
    [
        tide.if_less(0, mul_q16(tide, drawn), (tide - level).max(0)),
        (ONE - tide.if_less(0, steepened, flooded)).named("slope_kept"),
        tide.if_less(1, drawn, flooded),
    ]
}

const BASIN: Function = Function {
    name: "site_basin",
    doc: "The basin that `place` lies in: 0 is the sea, and then come the lakes and the rivers.",
    inputs: &[("place", 2)],
    outputs: &[("basin", 1)],
};

/// The index of the basin at a map position. Each corner of the cell votes for its basin, with its
/// bilinear weight times its distance from the border. So the border lies where the interpolated
/// signed distance is zero.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "a site needs alloc"))]
#[inline(always)]
pub(crate) fn basin<B: Backend>(waves: impl Waves<B>, map_position: [Int<B>; 2]) -> Int<B> {
    let [basin] = map_position[0].0.function(
        &BASIN,
        map_position,
        #[inline(always)]
        |map_position| {
            let zero = Int::constant(map_position[0].0, 0);
            zero.0.when(
                &["basin"],
                waves.site(WaterStart),
                [zero],
                #[inline(always)]
                || {
                    let cell = Cell::at(waves, map_position);
                    let words = cell.water(waves).channel(water::BASIN);
                    if B::PRINTS {
                        return [vote(words, cell.fraction)];
                    }
                    // Nearly every cell lies in one basin, and then the CPU saves the vote.
                    let [a, b, c, d] =
                        [words[0] & 0xFF, words[1] & 0xFF, words[2] & 0xFF, words[3] & 0xFF];
                    let is_shared = a.max(b).max(c.max(d)) - a.min(b).min(c.min(d));
                    zero.0.when(
                        &["basin"],
                        is_shared,
                        [a],
                        #[inline(always)]
                        || [vote(words, cell.fraction)],
                    )
                },
            )
        },
    );
    basin
}

/// The basin that wins among a cell's corners, given their words and a position in the cell.
#[inline(always)]
fn vote<B: Backend>(words: [Int<B>; 4], [across, down]: [Int<B>; 2]) -> Int<B> {
    let (zero, mut basins, mut votes) = (Int::constant(across.0, 0), words, words);
    unroll!(i < 4 => {
        let along_x = if i.is_multiple_of(2) { 32768 - across } else { across };
        let along_z = if i < 2 { 32768 - down } else { down };
        basins[i] = (words[i] & 0xFF).named("owner");
        votes[i] = (((along_x * along_z) >> 15) * (words[i] >> 8)).named("vote");
    });
    let (mut best, mut most, mut last) = (basins[0], zero, zero);
    unroll!(i < 4 => {
        most = most.max(last).named("most");
        let mut total = zero;
        unroll!(j < 4 => {
            total = total + (basins[i] - basins[j]).abs().if_less(1, votes[j], 0);
        });
        last = total.named("total");
        best = most.if_less(last, basins[i], best).named("best");
    });
    best
}
