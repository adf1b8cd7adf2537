//! Finds the leaves of the tree of disturbances that reach some points, and sums them.

use super::jobs::Block;
use crate::kernel::disturbance::{
    HEADER, Kind, Leaf, ROOT, SPECTRUM, SUMS, Tree, add_leaf, locate,
};
use crate::kernel::simd::Lanes;
use crate::kernel::site::{Ground, Texel};
use crate::kernel::sum::At;
use crate::kernel::units::GRID;
use crate::kernel::value::Int;
use pulp::bytemuck;

/// The most leaves in a block's list.
pub(super) const MOST_NEAR: usize = 256;

/// Points that span more than this, in grid units, do better to walk the tree a few at a time.
const WIDEST: i64 = 40 * GRID as i64;

#[inline(always)]
fn kind_of(link: i32) -> Kind {
    [Kind::Branch, Kind::Ring, Kind::Patch, Kind::Calm][(link & 3) as usize]
}

/// Lists the leaves that may reach a block of points, unless they are too many or the points are far
/// apart. Any other leaf would add zero.
pub(super) fn near_leaves<'a>(
    texels: &[Texel],
    points: [&Block; 2],
    room: &'a mut [i32; MOST_NEAR],
) -> Option<&'a [i32]> {
    // Positions wrap, so the box is found from the offsets to the first point.
    let [x, z] = points.map(|along| {
        let offsets = along.iter().map(|it| it.wrapping_sub(along[0]));
        let (low, high) = offsets.fold((0, 0), |(low, high), it| (it.min(low), it.max(high)));
        (along[0].wrapping_add(low.midpoint(high)), (i64::from(high) - i64::from(low)) / 2 + 1)
    });
    if 2 * x.1.max(z.1) > WIDEST {
        return None;
    }
    let gap = |(middle, half): (i32, i64), minus_centre: i32| {
        (i64::from(middle.wrapping_add(minus_centre)).abs() - half).max(0)
    };
    let (mut index, mut count) = (ROOT, 0);
    while index < texels[HEADER as usize][0] {
        let [node_x, node_z, half, link] = texels[index as usize];
        let (gap_x, gap_z, half, kind) =
            (gap(x, node_x), gap(z, node_z), i64::from(half), kind_of(link));
        // A ring ends on the circle within its square, but for the rounding of its radius.
        let radius = half + (half >> 8) + 2;
        let is_near = (gap_x.max(gap_z) < half)
            & ((kind != Kind::Ring) | (gap_x * gap_x < radius * radius - gap_z * gap_z));
        *room.get_mut(count)? = index;
        count += usize::from(is_near & (kind != Kind::Branch));
        index = if is_near & (kind == Kind::Branch) { index + 1 } else { link >> 2 };
    }
    Some(&room[..count])
}

/// Walks the tree with a point in each lane, into every node that holds any of them.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a, B> {
    pub backend: B,
    pub texels: &'a [Texel],
    /// The indices of the only leaves that can, if those are known.
    pub near: Option<&'a [i32]>,
    pub has_rings: bool,
}

impl<B: Lanes> Walk<'_, B> {
    #[inline(always)]
    pub fn holds(self, [_, _, inside]: [Int<B>; 3]) -> bool {
        !self.backend.all(inside.if_less(1, 1, 0).1)
    }
}

impl<B: Lanes> Tree<B> for Walk<'_, B> {
    #[inline(always)]
    fn texel(self, index: i32) -> [Int<B>; 4] {
        let ([a, b, c, d], backend) = (self.texels[index as usize], self.backend);
        [
            Int::constant(backend, a),
            Int::constant(backend, b),
            Int::constant(backend, c),
            Int::constant(backend, d),
        ]
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum(self, at: At<B>, ground: Ground<B>) -> [Int<B>; SUMS] {
        let (mut totals, mut index) = ([Int::constant(self.backend, 0); SUMS], ROOT);
        let mut near = self.near.map(<[i32]>::iter);
        loop {
            match near.as_mut().map(Iterator::next) {
                Some(Some(&leaf)) => index = leaf,
                None if index < self.texels[HEADER as usize][0] => {}
                _ => return totals,
            }
            let (link, located) = (self.texels[index as usize][3], locate(at, self.texel(index)));
            let (leaf, point) = (Record(self, index + 1), (at, ground));
            index = link >> 2;
            if !self.holds(located) {
                continue;
            }
            match kind_of(link) {
                Kind::Branch => index = leaf.1,
                Kind::Ring if !self.has_rings => {}
                Kind::Ring => add_leaf((Kind::Ring, leaf), located, point, &mut totals),
                Kind::Patch => add_leaf((Kind::Patch, leaf), located, point, &mut totals),
                Kind::Calm => add_leaf((Kind::Calm, leaf), located, point, &mut totals),
            }
        }
    }
}

/// The leaf whose texels begin at this index.
#[derive(Clone, Copy)]
struct Record<'a, B>(Walk<'a, B>, i32);

impl<B: Lanes> Leaf<B> for Record<'_, B> {
    #[inline(always)]
    fn texel(self, index: i32) -> [Int<B>; 4] {
        self.0.texel(self.1 + index)
    }

    #[inline(always)]
    fn spectrum(self, start: Int<B>, index: Int<B>) -> Int<B> {
        let Walk { backend, texels, .. } = self.0;
        // Every lane has the same start.
        let start = bytemuck::cast_slice::<_, i32>(core::slice::from_ref(&start.1))[0] as usize;
        let table = texels[start..].as_flattened().first_chunk().unwrap_or(&[0; SPECTRUM]);
        Int(backend, backend.look_up(table, index.1))
    }
}
