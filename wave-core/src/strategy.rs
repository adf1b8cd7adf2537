//! proptest strategies for the inputs that Trochoid's own parity tests use. Test a shader of your
//! own with them: upload the [`Table`](crate::shader::Table) of a [`Case`], and compare.
//!
//! A failing input shrinks to shorter lists, and then to rounder numbers.

use crate::cases::{Generator, Kind};
use crate::site::SiteDesc;
use crate::{Physics, SeaDesc, Spectrum, Wave};
use core::fmt::Debug;
use glam::DVec2;
use proptest::num::u32::BinarySearch;
use proptest::prelude::*;
use proptest::strategy::NewTree;
use proptest::test_runner::TestRunner;

pub use crate::cases::Case;
pub use proptest;

/// Always starts as this number, and shrinks towards 0.
#[derive(Debug)]
struct ShrinkFrom(u32);

impl Strategy for ShrinkFrom {
    type Tree = BinarySearch;
    type Value = u32;

    fn new_tree(&self, _: &mut TestRunner) -> NewTree<Self> {
        Ok(BinarySearch::new(self.0))
    }
}

fn drawn<T: Debug>(draw: impl Fn(&mut Generator) -> T) -> impl Strategy<Value = T> {
    (any::<u64>().no_shrink(), Generator::FULL_DETAIL.map(ShrinkFrom))
        .prop_map(move |(seed, detail)| draw(&mut Generator::simplified(seed, detail)))
}

/// A listed wave: mostly plausible, sometimes as steep or as fast as the limits allow.
pub fn wave() -> impl Strategy<Value = Wave> {
    drawn(Generator::wave)
}

/// A spectrum of any kind, with up to `waves` waves.
pub fn spectrum(waves: usize) -> impl Strategy<Value = Spectrum> {
    drawn(move |random| random.spectrum(waves))
}

/// A valid description, from flat water to 256 waves.
pub fn desc() -> impl Strategy<Value = SeaDesc> {
    drawn(Generator::desc)
}

/// A world point in metres, out to 10,000 km.
pub fn point() -> impl Strategy<Value = DVec2> {
    drawn(Generator::point)
}

/// A time in seconds, out to 100 years either way.
pub fn time() -> impl Strategy<Value = f64> {
    drawn(Generator::time)
}

/// A site for a sea at this level, in the square of this side in metres round `centre`: perhaps a
/// bed from gentle to cliffs, up to two lakes and two rivers, and noise. A few have a river that
/// cannot be baked.
pub fn site(level: f64, centre: DVec2, side: f64) -> impl Strategy<Value = SiteDesc> {
    drawn(move |random| random.site(level, centre, side))
}

fn physics(random: &mut Generator) -> Physics {
    if random.chance(0.6) { Physics::V2 } else { Physics::V1 }
}

/// A case in open water under either physics, with up to `points` points. Half of the cases have
/// changing weather.
pub fn case(points: usize) -> impl Strategy<Value = Case> {
    drawn(move |random| {
        let kind = if random.chance(0.5) { Kind::Weather } else { Kind::Open };
        let physics = physics(random);
        random.case(kind, physics, [1, points])
    })
}

/// As [`case`], with a site. Most of its points lie on the site's maps or just beyond them.
pub fn site_case(points: usize) -> impl Strategy<Value = Case> {
    drawn(move |random| {
        let physics = physics(random);
        random.case(Kind::Site, physics, [1, points])
    })
}

/// As [`case`] or [`site_case`], with wakes, splashes and placed waves among its points.
///
/// **Experimental.**
pub fn disturbed_case(points: usize) -> impl Strategy<Value = Case> {
    drawn(move |random| random.case(Kind::Disturbed, Physics::V2, [1, points]))
}
