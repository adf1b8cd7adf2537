//! Runs a query on steady open water with SIMD across points that each have their own time.

use super::cpu::{Datum, Query, sum_across_points};
use super::simd::{Job, Lanes, MAX_WIDTH};
use super::site::SiteSetting;
use super::sum::{At, Sums, Waves};
use super::value::Int;
use crate::kernel::units::to_grid;
use crate::query::point::Point;
use crate::table::{GROUP_PAIRS, Ready, Setting, Word};
use crate::waves::component::to_ticks;

/// A group's phases, with a lane for each time.
type Phases = [[[i32; MAX_WIDTH]; GROUP_PAIRS]; 2];

/// Each lane is a point at a time.
#[derive(Clone, Copy)]
struct AcrossTimes<'a, B>(B, &'a Ready, &'a [Phases; Ready::GROUPS]);

impl<B: Lanes> Waves<B> for AcrossTimes<'_, B> {
    #[inline(always)]
    fn apart<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.apart(body)
    }

    #[inline(always)]
    fn setting(self, setting: Setting) -> Int<B> {
        Int::constant(self.0, self.1.settings[setting as usize])
    }

    #[inline(always)]
    fn site(self, _: SiteSetting) -> Int<B> {
        Int::constant(self.0, 0)
    }

    #[cfg_attr(optimised, inline(always))]
    fn texel(self, _: Int<B>) -> [Int<B>; 4] {
        [Int::constant(self.0, 0); 4]
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<B>) -> [Int<B>; N] {
        let Self(backend, ready, phases) = self;
        // A series has no filter, which the compiler cannot see from inside `apart`.
        sum_across_points(
            (sums, At { cutoff: None, ..at }),
            (&ready.groups, phases),
            #[inline(always)]
            |group, phases, word, pair| match word {
                Word::Phase0 => Int(backend, backend.load(&phases[0][pair])),
                Word::Phase1 => Int(backend, backend.load(&phases[1][pair])),
                _ => Int::constant(backend, group.timeless(word)[pair]),
            },
        )
    }
}

/// `points`, `times` and `answers` have the same length.
pub(crate) struct Timed<'a, Q: Query<O>, const O: usize> {
    pub ready: &'a Ready,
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
        let Self { ready, datum, query, points, times, answers } = self;
        let mut phases = [[[[0; MAX_WIDTH]; GROUP_PAIRS]; 2]; Ready::GROUPS];
        let (mut ticks, mut inputs) = ([0; MAX_WIDTH], [[0; MAX_WIDTH]; 3]);
        let mut outputs = [[0; MAX_WIDTH]; O];

        let vectors = points.chunks(B::WIDTH).zip(times.chunks(B::WIDTH));
        for ((points, times), answers) in vectors.zip(answers.chunks_mut(B::WIDTH)) {
            for (lane, (&point, &time)) in points.iter().zip(times).enumerate() {
                let flat = point.flat();
                (inputs[0][lane], inputs[1][lane]) = (to_grid(flat.x), to_grid(flat.y));
                (inputs[2][lane], ticks[lane]) = (query.height(datum, point), to_ticks(time));
            }
            set_phases(backend, ready, &ticks, &mut phases);
            let mut lanes = [Int::constant(backend, 0); 3];
            unroll!(i < 3 => { lanes[i].1 = backend.load(&inputs[i]); });
            let [x, z, y] = lanes;
            let words =
                query.run(AcrossTimes(backend, ready, &phases), At::new(x, z, None), y, datum);
            unroll!(i < O => { backend.store(words[i].1, &mut outputs[i]); });
            for (lane, (&point, answer)) in points.iter().zip(answers).enumerate() {
                let mut words = [0; O];
                unroll!(i < O => { words[i] = outputs[i][lane]; });
                *answer = query.decode(datum, point, words);
            }
        }
    }
}

/// The compiler vectorises this, for it runs with the back end's instructions.
#[inline(always)]
fn set_phases<B: Lanes>(
    backend: B,
    ready: &Ready,
    ticks: &[i64; MAX_WIDTH],
    phases: &mut [Phases; Ready::GROUPS],
) {
    backend.apart(
        #[inline(always)]
        move || {
            let ticks = *ticks;
            for ((group, beats), phases) in ready.groups.iter().zip(&ready.beats).zip(phases) {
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
