//! Runs a query on steady open water with SIMD across points that each have their own time.

use super::sums::sum_across_points;
use super::{Datum, Query};
use crate::kernel::simd::{Job, Lanes, MAX_WIDTH};
use crate::kernel::site::SiteSetting;
use crate::kernel::sum::{At, Part, Sums, Waves};
use crate::kernel::units::to_grid;
use crate::kernel::value::Int;
use crate::query::point::Point;
use crate::table::{GROUP_PAIRS, Setting, SteadyTable, Word};
use crate::waves::clock::Clock;

/// A group's phases, with a lane for each time.
type Phases = [[[i32; MAX_WIDTH]; GROUP_PAIRS]; 2];

/// Each lane is a point at a time.
#[derive(Clone, Copy)]
struct AcrossTimes<'a, B>(B, &'a SteadyTable, &'a [Phases; SteadyTable::GROUPS]);

impl<B: Lanes> Waves<B> for AcrossTimes<'_, B> {
    #[inline(always)]
    fn out_of_line<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.out_of_line(body)
    }

    #[inline(always)]
    fn setting(self, setting: Setting) -> Int<B> {
        Int::constant(self.0, self.1.settings[setting as usize])
    }

    #[inline(always)]
    fn site(self, _: SiteSetting) -> Int<B> {
        Int::constant(self.0, 0)
    }

    #[inline(always)]
    fn shared<const I: usize, const O: usize>(
        self,
        _: impl Part<I, O>,
        _: [Int<B>; I],
    ) -> [Int<B>; O] {
        [Int::constant(self.0, 0); O]
    }

    #[cfg_attr(optimised, inline(always))]
    fn texel(self, _: Int<B>) -> [Int<B>; 4] {
        [Int::constant(self.0, 0); 4]
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<B>) -> [Int<B>; N] {
        let Self(backend, steady, phases) = self;
        // A series has no filter. Saying so here lets the compiler drop that branch inside
        // `out_of_line`.
        sum_across_points(
            (sums, At { cutoff: None, ..at }),
            (&steady.groups, phases),
            #[inline(always)]
            |group, phases, word, pair| match word {
                Word::Phase0 => Int(backend, backend.load(&phases[0][pair])),
                Word::Phase1 => Int(backend, backend.load(&phases[1][pair])),
                _ => Int::constant(backend, group.static_entries(word)[pair]),
            },
        )
    }
}

/// A query at many points, each at its own time. `points`, `times` and `answers` have the same
/// length.
pub(crate) struct Timed<'a, Q: Query<O>, const O: usize> {
    pub steady: &'a SteadyTable,
    pub clock: Clock,
    pub datum: Datum,
    pub query: Q,
    pub points: &'a [Q::Point],
    pub times: &'a [f64],
    pub answers: &'a mut [Q::Answer],
}

impl<Q: Query<O>, const O: usize> Job for Timed<'_, Q, O> {
    type Output = ();

    #[inline(always)]
    fn run<B: Lanes>(self, backend: B) {
        let Self { steady, clock, datum, query, points, times, answers } = self;
        let mut phases = [[[[0; MAX_WIDTH]; GROUP_PAIRS]; 2]; SteadyTable::GROUPS];
        let (mut ticks, mut inputs) = ([0; MAX_WIDTH], [[0; MAX_WIDTH]; 3]);
        let mut outputs = [[0; MAX_WIDTH]; O];

        let vectors = points.chunks(B::WIDTH).zip(times.chunks(B::WIDTH));
        for ((points, times), answers) in vectors.zip(answers.chunks_mut(B::WIDTH)) {
            for (lane, (&point, &time)) in points.iter().zip(times).enumerate() {
                // Moving the point back gives the bits of moving the waves on.
                let (flat, moment) = (point.flat(), clock.at(time));
                inputs[0][lane] = to_grid(flat.x).wrapping_sub(moment.drift[0]);
                inputs[1][lane] = to_grid(flat.y).wrapping_sub(moment.drift[1]);
                (inputs[2][lane], ticks[lane]) = (query.height(datum, point), moment.ticks);
            }
            set_phases(backend, steady, &ticks, &mut phases);
            let mut lanes = [Int::constant(backend, 0); 3];
            unroll!(i < 3 => { lanes[i].1 = backend.load(&inputs[i]); });
            let [x, z, y] = lanes;
            let words =
                query.run(AcrossTimes(backend, steady, &phases), At::new(x, z, None), y, datum);
            unroll!(i < O => { backend.store(words[i].1, &mut outputs[i]); });
            for (lane, (&point, answer)) in points.iter().zip(answers).enumerate() {
                let mut words = [0; O];
                unroll!(i < O => { words[i] = outputs[i][lane]; });
                *answer = query.decode(datum, point, words);
            }
        }
    }
}

/// Each wave's phase at each lane's time. It is auto-vectorised, under the back end's target
/// features.
#[inline(always)]
fn set_phases<B: Lanes>(
    backend: B,
    steady: &SteadyTable,
    ticks: &[i64; MAX_WIDTH],
    phases: &mut [Phases; SteadyTable::GROUPS],
) {
    backend.out_of_line(
        #[inline(always)]
        move || {
            let ticks = *ticks;
            for ((group, beats), phases) in steady.groups.iter().zip(&steady.beats).zip(phases) {
                for (beats, phases) in beats.iter().zip(phases) {
                    for (&beat, lanes) in beats[..group.pairs()].iter().zip(phases) {
                        let mut found = [0; MAX_WIDTH];
                        for lane in 0..B::WIDTH {
                            found[lane] = beat.phase_at(ticks[lane]);
                        }
                        backend.store(backend.load(&found), lanes);
                    }
                }
            }
        },
    );
}
