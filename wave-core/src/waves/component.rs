//! A wave once it has been checked: as floats, and snapped to the kernel's integers.

use crate::kernel::units::{HERTZ, REPEAT, TICKS, round};
use core::f64::consts::TAU;
use glam::DVec2;

/// One wave in plain numbers. With θ = k·p − ω·t + φ, the water that rests at p rises by
/// `amplitude`·cos θ and moves by −`horizontal`·sin θ along the wave vector.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Component {
    /// The wave vector k along X and Z, in rad/m.
    pub wave_vector: DVec2,
    /// Angular frequency ω at a fixed point, in rad/s. A current U adds k·U to it.
    pub omega: f64,
    /// Phase φ at the origin at time 0, in radians.
    pub phase: f64,
    /// Vertical amplitude, in metres.
    pub amplitude: f64,
    /// Sideways amplitude, in metres.
    pub horizontal: f64,
    /// How fast changing weather grows `amplitude`, in m/s.
    pub amplitude_rate: f64,
    /// How fast changing weather grows `horizontal`, in m/s.
    pub horizontal_rate: f64,
    /// What the wave adds to the level, in metres. A spectrum's waves make up for the amount by
    /// which trochoids lower the mean surface; listed waves add nothing.
    pub lift: f64,
    /// How fast changing weather grows `lift`, in m/s.
    pub lift_rate: f64,
}

impl Component {
    /// The length of the wave vector, in rad/m.
    pub fn wave_number(&self) -> f64 {
        libm::sqrt(self.wave_vector.length_squared())
    }

    /// Distance from crest to crest, in metres.
    pub fn wavelength(&self) -> f64 {
        TAU / self.wave_number()
    }
}

/// All that fixes a wave's phase. Waves with equal carriers blend in place. Longer ones sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Carrier {
    cycles_squared: i64,
    /// Whole cycles along X and Z in the distance after which the sea repeats.
    pub cycles: [i32; 2],
    frequency: i64,
    /// In turns of 2³².
    phase: i32,
    /// Whether the wave comes from a spectrum.
    pub lifted: bool,
}

impl Carrier {
    /// Snaps a wave vector, and then takes the frequency that `omega` gives its new length.
    pub fn snap(wave_vector: DVec2, omega: impl Fn(f64) -> f64, phase: f64, lifted: bool) -> Self {
        let cycles = wave_vector.to_array().map(|k| round(k * (REPEAT / TAU)));
        let cycles_squared = cycles.iter().map(|&n| i64::from(n).pow(2)).sum();
        let phase = round(phase / TAU * 4_294_967_296.0);
        let still = Self { cycles_squared, cycles, frequency: 0, phase, lifted };
        Self { frequency: libm::rint(omega(still.wave_number()) / TAU * HERTZ) as i64, ..still }
    }

    pub fn wave_number(&self) -> f64 {
        libm::sqrt(self.cycles_squared as f64) * (TAU / REPEAT)
    }

    pub fn wave_vector(&self) -> DVec2 {
        DVec2::from(self.cycles.map(f64::from)) * (TAU / REPEAT)
    }

    /// The angular frequency through the water, in rad/s.
    pub fn omega(&self) -> f64 {
        self.frequency as f64 * (TAU / HERTZ)
    }

    /// The carrier whose frequency at a fixed point, in this current, is the nearest that makes
    /// whole cycles in `period`. A wave that moved through the water still does.
    #[cfg(feature = "alloc")]
    pub fn repeating(self, period: f64, current: DVec2) -> Self {
        let doppler = self.wave_vector().dot(current) / TAU;
        let mut own = super::clock::whole_cycles(self.omega() / TAU + doppler, period) - doppler;
        if own <= 0.0 && self.frequency > 0 {
            own += 1.0 / period;
        }
        Self { frequency: libm::rint(own * HERTZ) as i64, ..self }
    }

    #[inline]
    pub fn beat(&self) -> Beat {
        Beat { frequency: self.frequency, phase: self.phase }
    }
}

/// The part of a [`Carrier`] that time acts on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Beat {
    frequency: i64,
    phase: i32,
}

impl Beat {
    /// The phase at the origin, in turns of 2³².
    #[inline(always)]
    pub fn phase_at(self, ticks: i64) -> i32 {
        self.phase.wrapping_sub((self.frequency.wrapping_mul(ticks) >> 32) as i32)
    }
}

pub(crate) fn to_ticks(seconds: f64) -> i64 {
    libm::rint(seconds * TICKS) as i64
}

/// A carrier with its amplitudes (vertical, sideways) in metres, and their rates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Snapped {
    pub carrier: Carrier,
    pub size: DVec2,
    pub rate: DVec2,
}

impl Snapped {
    pub fn component(&self) -> Component {
        let Self { carrier, size, rate } = *self;
        let half_k = if carrier.lifted { 0.5 * carrier.wave_number() } else { 0.0 };
        Component {
            wave_vector: carrier.wave_vector(),
            omega: carrier.omega(),
            phase: f64::from(carrier.phase) * (TAU / 4_294_967_296.0),
            amplitude: size.x,
            horizontal: size.y,
            amplitude_rate: rate.x,
            horizontal_rate: rate.y,
            lift: half_k * size.x * size.y,
            lift_rate: half_k * (rate.x * size.y + size.x * rate.y),
        }
    }
}
