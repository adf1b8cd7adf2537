//! When each change blends. One runs at a time, so at most two sets of waves are alive.

use super::state::SeaState;
use super::timeline::Entry;
use super::transition::Transition;
use super::{Change, impossible};
use crate::sea::Weather;
use crate::waves::blend::Blend;
use crate::waves::clock::Clock;
use crate::wind::Air;
use crate::{Error, SeaDesc, limits};
use alloc::sync::Arc;
use alloc::vec::Vec;
use glam::{DVec4, Vec4Swizzles};

/// The progress of a blend over an interval: a cubic that comes to rest at its end. Times are in
/// seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ramp {
    /// The start of the change that made it. It begins then, or after waiting.
    pub start: f64,
    pub begin: f64,
    pub duration: f64,
    /// The progress at its beginning, and the rate then. Both are 0 unless it hurries a blend.
    pub from: f64,
    pub rate: f64,
    /// The progress at its end: 1, or 0 if it takes a blend back.
    pub to: f64,
    /// How far the water and the air have drifted at its beginning, as in [`SeaState::flow`].
    pub drift: DVec4,
}

impl Ramp {
    fn end(&self) -> f64 {
        self.begin + self.duration
    }

    /// The progress at a time within it, its rate, and its integral since the beginning.
    fn at(&self, time: f64) -> [f64; 3] {
        let x = ((time - self.begin) / self.duration).min(1.0);
        let (slope, rise) = (self.rate * self.duration, self.to - self.from);
        let (square, cube) = (3.0 * rise - 2.0 * slope, slope - 2.0 * rise);
        [
            (self.from + x * (slope + x * (square + x * cube))).clamp(0.0, 1.0),
            (slope + x * (2.0 * square + 3.0 * x * cube)) / self.duration,
            self.duration
                * x
                * (self.from + x * (slope / 2.0 + x * (square / 3.0 + x * cube / 4.0))),
        ]
    }

    /// Whether a schedule could have made it.
    fn is_valid(&self) -> bool {
        let longest = *limits::TIME.end();
        limits::TIME.contains(&self.start)
            && (self.start..=self.start + 2.0 * longest).contains(&self.begin)
            && (0.005..=longest).contains(&self.duration)
            && (0.0..=1.0).contains(&self.from)
            && (self.rate * self.duration).abs() <= 4.0
            && (self.to == 0.0 || self.to == 1.0)
            && is_drift(self.drift)
    }
}

fn is_drift(drift: DVec4) -> bool {
    drift.abs().cmple(DVec4::splat(1e15)).all()
}

/// A ramp between two states. It lasts until its end, or until the next segment begins.
#[derive(Clone, Debug)]
struct Segment {
    ramp: Ramp,
    ends: [Arc<SeaState>; 2],
    /// It is costly, so it is made only once the segment has survived a replay.
    transition: Option<Arc<Transition>>,
}

impl Segment {
    fn outcome(&self) -> &Arc<SeaState> {
        &self.ends[self.ramp.to as usize]
    }

    fn drift(&self, time: f64) -> DVec4 {
        let [old, new] = self.ends.each_ref().map(|state| state.flow());
        self.ramp.drift + old * (time - self.ramp.begin) + (new - old) * self.ramp.at(time)[2]
    }

    /// After its end, the drift is this plus the flow times the time.
    fn origin(&self) -> DVec4 {
        self.drift(self.ramp.end()) - self.outcome().flow() * self.ramp.end()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// The state before the first segment, and the origin of its drift.
    first: Arc<SeaState>,
    origin: DVec4,
    /// In the order that they begin.
    segments: Vec<Segment>,
}

impl Schedule {
    pub(super) fn new(first: Arc<SeaState>) -> Self {
        Self { first, origin: DVec4::ZERO, segments: Vec::new() }
    }

    /// A schedule from what [`Schedule::past`] gave.
    pub fn resume(
        horizon: f64,
        (first, origin): (&SeaDesc, DVec4),
        past: &[(SeaDesc, Ramp)],
    ) -> Result<Self, Error> {
        let is_ordered = past.windows(2).all(|pair| pair[0].1.end() <= pair[1].1.begin);
        let is_past = |(_, ramp): &(_, Ramp)| ramp.is_valid() && ramp.start < horizon;
        if past.len() > 2 || !is_ordered || !past.iter().all(is_past) || !is_drift(origin) {
            return Err(impossible());
        }
        let mut schedule = Self { origin, ..Self::new(SeaState::new(first)?) };
        for (target, ramp) in past {
            Change::new(target.clone(), ramp.start, 1.0).check(first)?;
            let ends = [schedule.settled(usize::MAX).0.clone(), SeaState::new(target)?];
            schedule.segments.push(Segment { ramp: *ramp, ends, transition: None });
        }
        schedule.make_transitions();
        Ok(schedule)
    }

    /// What changes before the horizon left: the first state with the origin of its drift, and then
    /// a blend that is running and one that is waiting, if there are such.
    pub fn past(&self, horizon: f64) -> ((&SeaDesc, DVec4), Vec<(&SeaDesc, Ramp)>) {
        let past = self.segments.iter().take_while(|segment| segment.ramp.start < horizon);
        (
            (&self.first.desc, self.origin),
            past.map(|each| (&each.ends[1].desc, each.ramp)).collect(),
        )
    }

    /// Every state that it is in at some time.
    pub(super) fn states(&self) -> impl Iterator<Item = &SeaState> {
        self.segments.iter().map(|segment| &*segment.ends[1]).chain([&*self.first])
    }

    pub(super) fn last(&self) -> &SeaState {
        self.segments.last().map_or(&self.first, |segment| segment.outcome())
    }

    /// How many segments begin before `time`.
    fn begun(&self, time: f64) -> usize {
        self.segments.partition_point(|segment| segment.ramp.begin < time)
    }

    /// The state that the first `count` segments leave, and the origin of its drift.
    fn settled(&self, count: usize) -> (&Arc<SeaState>, DVec4) {
        let last = self.segments[..count.min(self.segments.len())].last();
        last.map_or((&self.first, self.origin), |segment| (segment.outcome(), segment.origin()))
    }

    pub(super) fn at(&self, time: f64) -> Weather<'_> {
        let begun = self.begun(time);
        if let Some(segment) = self.segments[..begun].last().filter(|last| time < last.ramp.end())
            && let Some(transition) = &segment.transition
        {
            let (ends, [progress, rate, _]) =
                (segment.ends.each_ref().map(|state| &**state), segment.ramp.at(time));
            let [old, new] = ends.map(|state| state.desc.current);
            let (current, drift) = (old + (new - old) * progress, segment.drift(time));
            return Weather {
                blend: Blend::Changing(transition.at(ends.map(|end| &end.set), progress, rate)),
                clock: Clock { repeat: None, current, origin: drift.xy() - current * time },
                air: Some(Air { ends, progress, rate, drift: drift.zw() }),
            };
        }
        let (state, origin) = self.settled(begun);
        let SeaDesc { repeat, current, .. } = state.desc;
        let drift = origin.zw() + state.set.wind * time;
        Weather {
            blend: Blend::Steady(&state.set),
            clock: Clock { repeat, current, origin: origin.xy() },
            air: Some(Air { ends: [state; 2], progress: 0.0, rate: 0.0, drift }),
        }
    }

    /// Schedules changes in order. They replace whatever begins with the first of them or later.
    pub(super) fn extend(&mut self, changes: &[Entry]) {
        changes.iter().for_each(|change| self.push(change));
        self.make_transitions();
    }

    fn push(&mut self, &Entry { start, duration, ref state, .. }: &Entry) {
        self.segments.truncate(self.begun(start));
        if let Some(running) = self.segments.last().filter(|it| it.ramp.end() > start + duration) {
            // It is too slow to wait for, so it is hurried to its nearer end.
            let [from, rate, _] = running.ramp.at(start);
            let (to, drift) = (libm::round(from), running.drift(start));
            let ramp =
                Ramp { start, begin: start, duration: duration / 2.0, from, rate, to, drift };
            self.segments.push(Segment { ramp, ..running.clone() });
        }
        let begin = self.segments.last().map_or(start, |last| last.ramp.end().max(start));
        let duration = (duration - (begin - start)).max(duration / 2.0);
        let (old, origin) = self.settled(usize::MAX);
        let drift = origin + old.flow() * begin;
        let ramp = Ramp { start, begin, duration, from: 0.0, rate: 0.0, to: 1.0, drift };
        self.segments.push(Segment { ramp, ends: [old.clone(), state.clone()], transition: None });
    }

    fn make_transitions(&mut self) {
        for segment in self.segments.iter_mut().rev().take_while(|it| it.transition.is_none()) {
            let [old, new] = &segment.ends;
            segment.transition =
                Some(Arc::new(Transition::new([&old.set, &new.set], new.desc.depth)));
        }
    }

    pub(super) fn forget_before(&mut self, time: f64) {
        let mut ended = self.begun(time);
        (self.first, self.origin) = match self.segments[..ended].last() {
            Some(running) if running.ramp.end() > time => {
                ended -= 1;
                (running.ends[0].clone(), DVec4::ZERO)
            }
            _ => {
                let (state, origin) = self.settled(ended);
                (state.clone(), origin)
            }
        };
        self.segments.drain(..ended);
    }
}
