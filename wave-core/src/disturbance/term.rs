//! What an event is at one time: rings and patches, in floats. They are rounded for the kernel, and
//! [`Precise`](crate::Precise) evaluates them as they are.

use super::smoothstep;
use super::spectrum::Spectrum;
use crate::GRAVITY;
use crate::kernel::disturbance::Kind;
use alloc::sync::Arc;
use core::f64::consts::{PI, SQRT_2, TAU};
use glam::DVec2;

/// A fading ring ends when its height, in metres, and its slope are both under these.
const LEAST_HEIGHT: f64 = 2.5e-4;
const LEAST_SLOPE: f64 = 2e-3;

/// The rings of a wake or a splash, at any age.
#[derive(Clone, Debug)]
pub(super) struct Rings {
    pub position: DVec2,
    pub time: f64,
    pub spectrum: Arc<Spectrum>,
    /// The greatest frequency, in rad/s.
    top: f64,
    /// The amplitude times the age, in m·s.
    size: f64,
    /// The ages at which the waves begin to rise, are whole, and are gone.
    ages: [f64; 3],
    velocity: DVec2,
    interval: f64,
}

impl Rings {
    /// The rings of a volume that is pushed down for a time, whose product is `impulse`. The
    /// spectrum's frequencies are in radians for each `unit` of time.
    pub fn new(
        (position, time): (DVec2, f64),
        (spectrum, unit): (Arc<Spectrum>, f64),
        impulse: f64,
        ages: [f64; 3],
    ) -> Self {
        let top = spectrum.top / unit;
        let k = top * top / GRAVITY;
        let size = -SQRT_2 / PI * impulse * k * k * spectrum.peak;
        Self { position, time, spectrum, top, size, ages, velocity: DVec2::ZERO, interval: 0.0 }
    }

    /// The same, as one of a row that a hull with this velocity leaves at this interval.
    pub fn gated(self, velocity: DVec2, interval: f64) -> Self {
        Self { velocity, interval, ..self }
    }

    pub fn with_span(self) -> ([f64; 2], Option<Self>) {
        ([self.time + self.ages[0], self.time + self.ages[2]], Some(self))
    }

    /// The amplitude once the waves are whole, in metres.
    pub fn strength(&self) -> f64 {
        self.size.abs() / self.ages[1]
    }

    pub fn at(&self, centre: DVec2, age: f64) -> Option<Ring> {
        let ([born, whole, gone], top) = (self.ages, self.top);
        if age <= born {
            return None;
        }
        let life = smoothstep((age - born) / (whole - born)) * smoothstep(2.0 - 2.0 * age / gone);
        // The kernel's amplitudes end at 5 m, 5 m/s and a slope of 5.
        let most = 5.0 / top.max(top * top / GRAVITY).max(1.0);
        let amplitude = (self.size * life / age).clamp(-most, most);
        // The oldest rings cover the most water, so they are left out once they are too low to matter.
        let is_felt =
            amplitude.abs() * (top * top / GRAVITY).max(LEAST_SLOPE / LEAST_HEIGHT) > LEAST_SLOPE;
        (is_felt || age < 0.5 * gone).then(|| Ring {
            centre,
            age,
            top,
            amplitude,
            velocity: self.velocity,
            interval: self.interval.min(4.5 * TAU / top),
            spectrum: self.spectrum.clone(),
        })
    }
}

/// Rings at one age.
#[derive(Clone, Debug)]
pub(super) struct Ring {
    pub centre: DVec2,
    pub age: f64,
    pub top: f64,
    pub amplitude: f64,
    pub velocity: DVec2,
    pub interval: f64,
    pub spectrum: Arc<Spectrum>,
}

impl Ring {
    /// Where its shortest waves are, in metres.
    pub fn inner_radius(&self) -> f64 {
        0.5 * GRAVITY * self.age / self.top
    }
}

/// amplitude·envelope·cos(k·x + phase), with x along `direction` from the centre. With no `omega` it
/// has no cosine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub centre: DVec2,
    pub direction: DVec2,
    /// The envelope's half axes, along the direction and across it.
    pub half: DVec2,
    /// It is a smoothstep of this times 1 − r², where r is 1 on its rim.
    pub edge: f64,
    pub amplitude: f64,
    /// The amplitude's rate.
    pub growth: f64,
    /// The filter, the bed and depth weaken it as they do a wave of this length.
    pub wavelength: f64,
    pub phase: f64,
    pub omega: f64,
    /// Of the envelope.
    pub speed: f64,
}

impl Patch {
    /// A round one that stands still, with no amplitude yet.
    pub fn round(centre: DVec2, radius: f64) -> Self {
        Self {
            centre,
            direction: DVec2::X,
            half: DVec2::splat(radius),
            edge: 1.0,
            amplitude: 0.0,
            growth: 0.0,
            wavelength: radius,
            phase: 0.0,
            omega: 0.0,
            speed: 0.0,
        }
    }

    pub fn wave_number(&self) -> f64 {
        if self.omega > 0.0 { TAU / self.wavelength } else { 0.0 }
    }

    /// Its value `delay` seconds from now, to first order in that.
    fn at(&self, point: DVec2, delay: f64) -> f64 {
        let offset = point - self.centre;
        let along = offset.dot(self.direction);
        let local = DVec2::new(along - self.speed * delay, self.direction.perp_dot(offset));
        let envelope = smoothstep(self.edge * (1.0 - (local / self.half).length_squared()));
        let carrier = libm::cos(self.wave_number() * along + self.phase - self.omega * delay);
        (self.amplitude + self.growth * delay) * envelope * carrier
    }
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Ring(Ring),
    Patch(Patch),
    Calm(Patch),
}

/// One leaf of the tree.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(super) form: Form,
    /// The index of the only basin that it disturbs. A calm zone acts in all.
    pub(super) basin: u8,
}

/// What terms add at a point.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sum {
    pub height: f64,
    pub flow: DVec2,
    pub calm: f64,
}

impl Term {
    pub(super) fn kind(&self) -> Kind {
        match self.form {
            Form::Ring(_) => Kind::Ring,
            Form::Patch(_) => Kind::Patch,
            Form::Calm(_) => Kind::Calm,
        }
    }

    /// Adds its part at a point of this basin and depth, `delay` seconds from now. The delay is
    /// small, and only a ring's phase follows it.
    pub(crate) fn add(&self, (point, basin, depth): (DVec2, u8, f64), delay: f64, sum: &mut Sum) {
        let (height, flow, wavelength) = match &self.form {
            Form::Calm(patch) => return sum.calm += patch.at(point, delay),
            _ if basin != self.basin => return,
            Form::Patch(patch) => {
                (patch.at(point, delay), patch.direction * patch.omega, patch.wavelength)
            }
            Form::Ring(ring) => {
                let range = ring.centre.distance(point).max(ring.inner_radius());
                let (out, omega) =
                    ((point - ring.centre) / range, 0.5 * GRAVITY * ring.age / range);
                let k = omega * omega / GRAVITY;
                let mismatch = (omega - k * ring.velocity.dot(out)).abs() * ring.interval / TAU;
                let size = ring.spectrum.at(omega / ring.top) * smoothstep((0.8 - mismatch) / 0.6);
                let phase = omega * (0.5 * ring.age + delay);
                (ring.amplitude * size * libm::sin(phase), out * omega, TAU / k)
            }
        };
        let shallow = (1.0 - 8.0 * depth / wavelength).max(0.0);
        let height = height * (1.0 - shallow * shallow);
        sum.height += height;
        sum.flow += flow * height;
    }
}
