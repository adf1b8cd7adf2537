//! A wake, as Cauchy-Poisson rings dropped along a hull's track. Their sum is Kelvin's pattern.

use super::spectrum::{Shape, Spectrum};
use super::term::Rings;
use crate::error::check;
use crate::settings::{check_ranges, declare};
use crate::waves::checked::{heading, radians};
use crate::{Error, GRAVITY, limits};
use alloc::sync::Arc;
use core::f64::consts::PI;
use glam::DVec2;

/// A slower hull leaves no wake.
pub(crate) const LEAST_FROUDE: f64 = 0.13;

/// A faster hull's waves are those of this Froude number.
const MOST_FROUDE: f64 = 7.0;

/// Steps in an octave of the numbers that a wake is sent with.
const STEPS: f64 = 1024.0;

declare! {
    /// A short stretch of a hull's track. A world makes these for its bodies. They are kept to 0.04%.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Wake;
    settings {
        /// Where the hull's middle was halfway along the stretch: x and z.
        position: DVec2, limits::POSITION, "m";
        /// When it was there.
        time: f64, limits::TIME, "s";
        /// The way that it moved through the water: 0 along +X, 90 along +Z.
        direction: f64, limits::ANGLE, "degrees";
        /// Its speed through the water.
        speed: f64, 0.01..=1000.0, "m/s";
        /// How long it took. It should cover at most half its length.
        duration: f64, 1e-6..=1000.0, "s";
        /// The hull's length on the waterline, along its motion.
        length: f64, limits::WAKE_LENGTH, "m";
        /// Its width across that.
        beam: f64, limits::BODY_SIZE, "m";
        /// Its draft.
        draft: f64, limits::BODY_SIZE, "m";
        /// The volume of water that has its weight.
        volume: f64, 1e-9..=1e9, "m³";
    }
}

/// How far a hull moves between events, in metres. The track must resolve its length, and its
/// transverse waves.
pub(crate) fn spacing(length: f64, speed: f64, events_per_length: f64) -> f64 {
    let transverse = 2.0 * PI * speed * speed / GRAVITY;
    // The steep waves of a fast hull leave close to its track, where sparse events would alias.
    let froude = speed / libm::sqrt(GRAVITY * length);
    length.min(transverse) / (events_per_length * (froude / 0.6).clamp(1.0, 2.0))
}

/// A positive number as it is sent, and back.
fn to_code(value: f64) -> u16 {
    (libm::round(libm::log2(value) * STEPS) + 32768.0) as u16
}

fn from_code(code: u16) -> f64 {
    libm::exp2((f64::from(code) - 32768.0) / STEPS)
}

/// A positive number brought within a range, with room for [`Wake::checked`] to round it.
pub(crate) fn rounded(value: f64, range: core::ops::RangeInclusive<f64>) -> f64 {
    value.clamp(1.001 * range.start(), 0.999 * range.end())
}

impl Wake {
    /// Its direction, and then its speed, duration, length, beam, draft and volume, in 16 bits each.
    pub(crate) fn codes(&self) -> [u16; 7] {
        let Self { speed, duration, length, beam, draft, volume, .. } = *self;
        let [a, b, c, d, e, f] = [speed, duration, length, beam, draft, volume].map(to_code);
        [libm::round(self.direction * (65536.0 / 360.0)) as i64 as u16, a, b, c, d, e, f]
    }

    pub(crate) fn from_codes(position: DVec2, time: f64, [turn, codes @ ..]: [u16; 7]) -> Self {
        let [speed, duration, length, beam, draft, volume] = codes.map(from_code);
        let direction = f64::from(turn) * (360.0 / 65536.0);
        Self { position, time, direction, speed, duration, length, beam, draft, volume }
    }

    /// Rounded to what its bytes hold, so that a sender and a receiver have the same.
    pub(super) fn checked(&self) -> Result<Self, Error> {
        check_ranges(self)?;
        let kept = Self::from_codes(self.position, self.time, self.codes());
        check_ranges(&kept)?;
        check("speed over √(g·length)", kept.froude(), 0.99 * LEAST_FROUDE..=f64::MAX, "")?;
        Ok(kept)
    }

    fn froude(&self) -> f64 {
        self.speed / libm::sqrt(GRAVITY * self.length)
    }

    pub(super) fn rings(&self, find: impl FnOnce(Shape) -> Arc<Spectrum>) -> Rings {
        let (length, froude) = (self.length, self.froude().min(MOST_FROUDE));
        let ratio = |size: f64| (size / length).clamp(1e-3, 100.0);
        let spectrum = find(Shape::of_hull([froude, ratio(self.beam), ratio(self.draft)]));
        // The hull has left by the time that its waves rise, so it needs no mask against its own wake.
        let unit = libm::sqrt(length / GRAVITY);
        let passage = unit / froude;
        let life = (26.6 * unit).clamp(6.0 * passage, 40.0 * passage);
        Rings::new(
            (self.position, self.time),
            (spectrum, unit),
            self.volume * self.duration,
            [passage, 2.5 * passage, life],
        )
        .gated(heading(radians(self.direction)) * (froude * length / unit), self.duration)
    }
}
