//! A hull's response amplitude operators (RAOs), measured as in a wave tank.

use super::{Body, Input, Scratch, State, step_at};
use crate::error::check;
use crate::{Change, Error, GRAVITY, Physics, Sea, SeaDesc, Wave};
use core::f64::consts::TAU;
use glam::{DQuat, DVec2, DVec3};

/// The wave grows for this many periods, and the motion is measured for as many more.
const PERIODS: u32 = 8;

/// The fewest steps in a period and the most.
const STEPS: [f64; 2] = [32.0, 512.0];

/// The step in units of √(length/g), and its limit in seconds. With a longer one, a small hull's
/// pitch and roll would lag a long wave by a step.
const STEP: f64 = 0.08;
const LONGEST_STEP: f64 = 0.5;

/// The default amplitude, as a share of the hull's draft: so small that the response is linear.
const LINEAR: f64 = 0.004;

/// A regular wave to measure a response in.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RegularWave {
    /// From 0.1 to 100 seconds.
    pub period: f64,
    /// Where it travels to, in degrees: 180 is a head sea, and 90 runs to starboard.
    pub direction: f64,
    /// In metres. By default it is so small that the response is linear.
    pub amplitude: Option<f64>,
    /// Of the water, in metres. By default it is deep.
    pub depth: Option<f64>,
}

impl RegularWave {
    /// A small wave in deep water.
    pub fn new(period: f64, direction: f64) -> Self {
        Self { period, direction, amplitude: None, depth: None }
    }

    fn sea(&self, amplitude: f64) -> SeaDesc {
        let wave = Wave::with_period(self.period).direction(self.direction).amplitude(amplitude);
        SeaDesc { depth: self.depth, ..SeaDesc::default().physics(Physics::V2).wave(wave) }
    }
}

/// One motion's response: `amplitude`·cos(ωt + `phase`) in a wave that lifts the origin by cos ωt.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rao {
    /// In metres or degrees, for each metre of the wave's amplitude.
    pub amplitude: f64,
    /// In degrees, from −180 to 180.
    pub phase: f64,
}

impl Body {
    /// Its response when it floats free and idle at the origin, in the order of
    /// [`Locks::NAMES`](super::Locks::NAMES). Surge, sway and heave are those of the centre of
    /// mass, and the angles have the signs of [`State::rotation_of`].
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// If it sinks, or the wave is out of range.
    pub fn response(&self, wave: RegularWave, scratch: &mut Scratch) -> Result<[Rao; 6], Error> {
        let period = check("period", wave.period, 0.1..=100.0, "s")?;
        let upright = self.hull.upright(&self.mass)?;
        let upright = upright.ok_or_else(|| Error::new("hull", "must float to have a response"))?;
        let amplitude = wave.amplitude.unwrap_or((LINEAR * upright.hydrostatics.draft).max(1e-3));
        check("amplitude", amplitude, 1e-3..=100.0, "m")?;
        let calm = Sea::new(&wave.sea(0.0))?;
        let mut sea = calm.clone();
        sea.apply(&Change::new(wave.sea(amplitude), 0.0, f64::from(PERIODS) * period))?;

        // A twin in calm water settles to the same trim and heel, which the difference leaves out.
        let state = State::at(DVec3::Y * upright.height, DQuat::IDENTITY);
        let mut twins = [(); 2].map(|()| [Self { state, input: Input::default(), ..self.clone() }]);
        let [low, high] = self.hull.bounds();
        let step = (STEP * libm::sqrt((high - low).max_element() / GRAVITY)).min(LONGEST_STEP);
        let steps = libm::ceil(period / step).clamp(STEPS[0], STEPS[1]);
        let (seconds, half) = (period / steps, PERIODS * steps as u32);
        let mut sums = [DVec2::ZERO; 6];
        for count in 0..2 * half {
            for (sea, body) in [&sea, &calm].into_iter().zip(&mut twins) {
                step_at(sea, f64::from(count) * seconds, body, seconds, None, scratch)?;
            }
            // A Hann window keeps out drift and the natural frequencies.
            let measured = f64::from((count + 1).saturating_sub(half)) / f64::from(half);
            let (sin, cos) = libm::sincos(TAU * f64::from(count + 1) / steps);
            let weight = DVec2::new(cos, -sin) * (1.0 - libm::cos(TAU * measured));
            let [moved, still] = twins.each_ref().map(|[body]| body.motions());
            (0..6).for_each(|i| sums[i] += weight * (moved[i] - still[i]));
        }
        Ok(sums.map(|sum| Rao {
            amplitude: 2.0 * sum.length() / (f64::from(half) * amplitude),
            phase: libm::atan2(sum.y, sum.x).to_degrees(),
        }))
    }

    /// The centre of mass along X, Z and Y, then roll, pitch and heading in degrees.
    fn motions(&self) -> [f64; 6] {
        let centre = self.state.position + self.state.rotation * self.mass.centre;
        let [heading, pitch, roll] = State::angles_of(self.state.rotation);
        [centre.x, centre.z, centre.y, roll, pitch, heading]
    }
}
