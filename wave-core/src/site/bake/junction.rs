//! Joins the levels of rivers that continue, fork from or end in one another.
//!
//! Where they overlap, the level is a weighted mean of theirs. A river's weight falls to 0 at the
//! border of its basin, so the level has no step there. Physics 1 does not do this.

use super::course::{Station, station_holding};
use super::grid::smooth;
use super::layers::{Inland, Terrain};
use crate::Physics;
use crate::site::Grid;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

pub struct Junctions<'a> {
    /// Each river's stations, and the basin of the first river.
    courses: &'a [Vec<Station>],
    first_basin: usize,
    /// The summed weight of the rivers that make each node's level. Empty if none can meet.
    weights: Vec<f32>,
    /// Whether two basins' rivers meet, for the pairs that have been found to overlap.
    meetings: BTreeMap<[u8; 2], bool>,
}

impl<'a> Junctions<'a> {
    pub fn new(terrain: &Terrain<'_>, grid: Grid, courses: &'a [Vec<Station>]) -> Self {
        let can_meet = courses.len() > 1 && terrain.sea.physics >= Physics::V2;
        Self {
            courses,
            first_basin: 1 + terrain.desc.lakes.len(),
            weights: vec![0.0; if can_meet { grid.nodes() } else { 0 }],
            meetings: BTreeMap::new(),
        }
    }

    /// Whether both basins are spline rivers, and an end of one lies in the other.
    pub fn meet(&mut self, basins: [u8; 2]) -> bool {
        let course = |basin| self.courses.get(usize::from(basin).checked_sub(self.first_basin)?);
        let (Some(a), Some(b)) = (course(basins[0]), course(basins[1])) else { return false };
        let ends_in = |river: &[Station], other: &[Station]| {
            let ends = [river.first(), river.iter().rfind(|station| !station.is_open)];
            ends.into_iter().flatten().any(|end| station_holding(other, end.position).is_some())
        };
        !self.weights.is_empty()
            && *self.meetings.entry(basins).or_insert_with(|| ends_in(a, b) || ends_in(b, a))
    }

    /// The level of a node that a river takes over from `old`. The node is `share` of the way from
    /// midstream to the border.
    pub fn level(
        &mut self,
        node: usize,
        old: &Inland,
        (basin, level): (u8, f64),
        share: f64,
    ) -> f64 {
        let is_joined = self.meet([basin, old.basin]);
        let Some(total) = self.weights.get_mut(node) else { return level };
        let own = smooth(1.0 - share) * smooth(1.0 - share) + 1e-12;
        let under = if is_joined { f64::from(*total) } else { 0.0 };
        *total = (own + under) as f32;
        level + (f64::from(old.level) - level) * (under / (own + under))
    }
}
