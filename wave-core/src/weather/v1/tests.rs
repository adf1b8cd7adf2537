//! The timeline against a scheduler that replays everything and merges every set, and the work that
//! a late change takes.

extern crate std;

use super::schedule::{Fade, Layer, Schedule, fits};
use crate::waves::random::Random;
use crate::weather::{Change, Plan, Timeline, state::SeaState};
use crate::{SeaDesc, Spectrum, Wave};
use alloc::vec::Vec;
use core::cell::Cell;

std::thread_local! {
    /// Changes scheduled, lookups made and chain links followed by this thread.
    pub(super) static WORK: Cell<usize> = const { Cell::new(0) };
}

fn work_of(action: impl FnOnce()) -> usize {
    WORK.set(0);
    action();
    WORK.get()
}

/// The rule as [`Sea::apply`](crate::Sea::apply) states it, for changes in order.
fn plain_schedule<'a>(
    first: &SeaDesc,
    changes: impl Iterator<Item = (&'a SeaDesc, f64, f64)>,
) -> Schedule {
    let first = Layer { state: SeaState::new(first).unwrap(), fade: Fade::NONE };
    let mut schedule = Schedule(alloc::vec![first]);
    for (target, start, duration) in changes {
        let (state, alive) = (SeaState::new(target).unwrap(), schedule.alive(start));
        let layers = &mut schedule.0;
        layers.truncate(alive.end);
        let kept =
            |&oldest: &usize| fits(layers[oldest..].iter().map(|l| &*l.state).chain([&*state]));
        let (oldest, mut begin) = (alive.clone().find(kept).unwrap(), start);
        if oldest > alive.start {
            layers[oldest].fade.hurried = layers[oldest].fade.hurried.min(start);
            begin = layers[oldest..].iter().map(|l| l.fade.end()).fold(f64::INFINITY, f64::min);
        }
        layers.push(Layer { state, fade: Fade { begin, duration, hurried: f64::INFINITY } });
    }
    schedule
}

fn schedule(timeline: &Timeline) -> &Schedule {
    let Plan::V1(history) = &timeline.plan else { panic!("not physics 1") };
    &history.schedule
}

fn layers(schedule: &Schedule) -> Vec<(&SeaDesc, Fade)> {
    schedule.0.iter().map(|layer| (&layer.state.desc, layer.fade)).collect()
}

/// Listed waves from a pool, so that sets overlap by any amount, and may repeat a wave.
fn random_sea(random: &mut Random, most: usize, pool: usize) -> SeaDesc {
    let count = if random.next() < 0.5 { most } else { (random.next() * most as f64) as usize };
    (0..count).fold(SeaDesc::default(), |desc, _| {
        let pick = (random.next() * pool as f64) as u32;
        desc.wave(Wave::new(5.0 + f64::from(pick / 2)).phase(f64::from(pick % 2)).amplitude(0.01))
    })
}

#[test]
fn any_order_of_arrival_gives_the_schedule_of_a_full_replay() {
    let (mut random, mut hurried) = (Random::new([1, 2]), 0);
    for (most, pool) in
        [(8, 40), (40, 3000), (64, 700), (128, 600), (256, 200), (256, 500), (256, 3000)]
    {
        for (span, longest) in [(2.0, 3.0), (8.0, 1.0), (8.0, 30.0)] {
            let first = random_sea(&mut random, most, pool);
            let mut timeline = Timeline::new(&first).unwrap();
            for count in 0..60 {
                // Starts are on a coarse grid, so that some are equal.
                let start = libm::floor(random.next() * 40.0) / 40.0 * span;
                let target = random_sea(&mut random, most, pool);
                timeline
                    .apply(&Change::new(target, start, 0.01 + longest * random.next()))
                    .unwrap();
                if count % 12 == 11 {
                    let expected = plain_schedule(&first, timeline.changes());
                    assert!(layers(schedule(&timeline)) == layers(&expected), "{most} of {pool}");
                }
            }
            let mut expected = plain_schedule(&first, timeline.changes());
            hurried += expected.0.iter().filter(|layer| layer.fade.hurried.is_finite()).count();

            // After forgetting, a change at the horizon is later than all that are remembered.
            let late = Change::new(random_sea(&mut random, most, pool), 0.49 * span, 1.0);
            let mut whole = timeline.clone();
            whole.apply(&late).unwrap();
            expected = plain_schedule(&first, whole.changes());
            expected.forget_before(late.start);
            timeline.forget_before(late.start);
            timeline.apply(&late).unwrap();
            assert!(layers(schedule(&timeline)) == layers(&expected), "{most} of {pool}");
        }
    }
    assert!(hurried > 50, "only {hurried} layers were hurried");
}

fn slider(waves: usize, tick: f64) -> Change {
    let target = SeaDesc::default().spectrum(Spectrum::wind(5.0 + 0.01 * tick, None).waves(waves));
    Change::new(target, tick / 60.0, 1.0)
}

#[test]
fn a_late_change_costs_in_proportion_to_the_changes_after_it() {
    for waves in [8, 64, 100, 256] {
        let mut timeline = Timeline::new(&SeaDesc::default()).unwrap();
        (0..600).for_each(|tick| timeline.apply(&slider(waves, tick.into())).unwrap());
        for later in [0, 1, 10, 100, 600] {
            let (mut timeline, change) = (timeline.clone(), slider(waves, 599.5 - later as f64));
            let work = work_of(|| timeline.apply(&change).unwrap());
            // Indexing the 512 waves that are alive, and then under a lookup for each wave of each
            // later change. Merging the sets once visits each of them for each of those 512.
            assert!(work > later && work <= 1024 + later * waves / 2, "{waves}, {later}: {work}");
        }
    }
}
