//! The table of steady weather, which is made once and needs only its phases at each time.

use super::{GROUP_PAIRS, Group, MAX_GROUPS, Phases, Rows, SETTINGS, Table};
use crate::waves::blend::Blend;
use crate::waves::clock::Moment;
use crate::waves::component::Beat;
use crate::waves::set::WaveSet;
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use glam::DVec2;

#[derive(Clone, Debug)]
pub(crate) struct SteadyTable {
    pub groups: Vec<Group>,
    /// For each group, laid out as its [`Phases`] are.
    pub beats: Vec<[[Beat; GROUP_PAIRS]; 2]>,
    pub settings: [i32; SETTINGS],
}

impl SteadyTable {
    /// The most groups that one set fills.
    pub const GROUPS: usize = MAX_GROUPS / 2;

    pub fn new(set: &WaveSet, depth: Option<f64>, current: DVec2) -> Self {
        let mut table = super::boxed(Table::empty);
        table.fill(
            Blend::Steady(set).by_length(),
            depth,
            current,
            Moment { ticks: 0, drift: [0; 2] },
        );
        let mut beats = alloc::vec![[[Beat::default(); GROUP_PAIRS]; 2]; table.groups.len()];
        for rank in 0..set.len() {
            let pair = rank / 2;
            beats[pair / GROUP_PAIRS][rank % 2][pair % GROUP_PAIRS] =
                set.by_length(rank).map_or_else(Beat::default, |wave| wave.0.beat());
        }
        Self { groups: table.groups.to_vec(), beats, settings: table.settings }
    }

    fn phases(&self, Moment { ticks, drift }: Moment) -> impl Iterator<Item = Phases> {
        self.beats.iter().zip(&self.groups).map(move |(beats, group)| {
            let mut phases = [[0; GROUP_PAIRS]; 2];
            for (phase, beat) in phases.as_flattened_mut().iter_mut().zip(beats.as_flattened()) {
                *phase = beat.phase_at(ticks);
            }
            group.carry(&mut phases, drift);
            phases
        })
    }

    /// A view of the table at a time. `phases` must be empty, and receives the phases.
    pub fn rows<'a>(
        &'a self,
        moment: Moment,
        phases: &'a mut ArrayVec<Phases, { Self::GROUPS }>,
    ) -> Rows<'a> {
        phases.extend(self.phases(moment));
        Rows { groups: &self.groups, phases, settings: &self.settings }
    }

    /// Fills an empty table with this one at a time.
    pub fn copy_to(&self, table: &mut Table, moment: Moment) {
        table.groups.extend(self.groups.iter().cloned());
        table.phases.extend(self.phases(moment));
        table.settings = self.settings;
    }
}
