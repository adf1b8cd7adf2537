//! The wind: its description, its profile with height, and the query.

mod gusts;

use crate::query::point::Point;
use crate::sea::Weather;
use crate::settings::declare;
use crate::waves::checked::{heading, radians};
use crate::weather::SeaState;
use crate::{Error, Physics, Sea, Spectrum, SpectrumKind, Surface, limits};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// The height at which a wind's speed is given, in metres.
const REFERENCE_HEIGHT: f64 = 10.0;

/// Above this height in metres the wind grows no more.
const BOUNDARY_LAYER: f64 = 500.0;

/// Von Kármán's constant.
const KARMAN: f64 = 0.4;

declare! {
    /// The wind over the water. It pushes boats and drives ripples, foam and spray, but raises no
    /// waves. What is left out follows from each basin's spectra. Any of it needs physics 2.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Wind;
    settings {
        /// Mean speed 10 m above the water.
        speed: Option<f64> = None, limits::WIND_SPEED, "m/s"
            => unset("from the spectra").slider(0.0..=35.0).first(8.0).since(Physics::V2);
        /// Where it blows to: 0 along +X, 90 along +Z.
        direction: Option<f64> = None, limits::ANGLE, "degrees"
            => unset("from the spectra").slider(-180.0..=360.0).since(Physics::V2);
        /// Standard deviation of its speed, over the mean. About 0.1 is usual at sea.
        gusts: f64 = 0.0, 0.0..=1.0, "" => slider(0.0..=0.4).since(Physics::V2);
    }
}

impl Default for Wind {
    fn default() -> Self {
        Self::new()
    }
}

impl Wind {
    /// The wind that follows from the spectra, with no gusts.
    pub const fn new() -> Self {
        Self::with_defaults()
    }

    /// Sets the mean speed at 10 m, in m/s.
    pub const fn speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Sets where it blows to, in degrees.
    pub const fn direction(self, degrees: f64) -> Self {
        Self { direction: Some(degrees), ..self }
    }

    /// Sets the turbulence intensity.
    pub const fn gusts(self, gusts: f64) -> Self {
        Self { gusts, ..self }
    }

    /// The mean velocity, with what was left out taken from `natural`.
    pub(crate) fn over(&self, natural: DVec2) -> DVec2 {
        if self.speed.is_none() && self.direction.is_none() {
            return natural;
        }
        let (speed, along) = polar(natural);
        self.direction.map_or(along, |to| heading(radians(to))) * self.speed.unwrap_or(speed)
    }
}

/// A velocity's speed and unit vector, which in a calm is +X.
fn polar(velocity: DVec2) -> (f64, DVec2) {
    let speed = libm::sqrt(velocity.length_squared());
    (speed, if speed > 0.0 { velocity / speed } else { DVec2::X })
}

/// The strongest wind that a spectrum names.
pub(crate) fn of_spectra(spectra: &[Spectrum]) -> Option<DVec2> {
    let winds = spectra.iter().filter_map(|spectrum| match spectrum.kind {
        SpectrumKind::Wind { speed, .. } => Some(heading(spectrum.direction.to_radians()) * speed),
        _ => None,
    });
    winds.reduce(|a, b| if b.length_squared() > a.length_squared() { b } else { a })
}

/// A wind part of the way to another. It turns the short way round, and keeps its strength.
pub(crate) fn veer([old, new]: [DVec2; 2], progress: f64) -> DVec2 {
    let [(from, start), (to, end)] = [old, new].map(polar);
    if old == new || from * to == 0.0 {
        return old + (new - old) * progress;
    }
    let turn = libm::atan2(start.perp_dot(end), start.dot(end));
    start.rotate(heading(turn * progress)) * (from + (to - from) * progress)
}

/// The mean speed at a height over that at 10 m: the logarithmic law of a neutral atmosphere, with
/// the roughness length that Wu's (1982) drag coefficient implies.
fn profile(height: f64, speed: f64) -> f64 {
    let drag = (0.8 + 0.065 * speed) * 1e-3;
    let log_ratio = KARMAN / libm::sqrt(drag);
    let height = height.clamp(0.0, BOUNDARY_LAYER) / REFERENCE_HEIGHT;
    (1.0 + libm::log(height) / log_ratio).max(0.0)
}

/// The wind's part of the weather at one time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Air<'a> {
    /// The states that the weather is between, and how far it is from the first to the second.
    pub ends: [&'a SeaState; 2],
    pub progress: f64,
    /// How fast that grows, per second.
    pub rate: f64,
    /// How far the mean wind has carried the gusts, in metres.
    pub drift: DVec2,
}

impl Air<'_> {
    /// The mean wind over a lake or a river whose waves suggest `natural`.
    pub fn inland(&self, natural: DVec2) -> DVec2 {
        veer(self.ends.map(|state| state.desc.wind.over(natural)), self.progress)
    }
}

/// The air's velocity at a sound point. `within` is the basin that answers, unless the point picks
/// its own.
pub(crate) fn velocity(
    sea: &Sea,
    weather: &Weather<'_>,
    within: Option<u8>,
    point: DVec3,
    time: f64,
) -> DVec3 {
    let (inland, level) = sea.site().map_or((None, sea.level), |site| {
        site.wind_and_level(within.unwrap_or_else(|| site.index_at(point.xz())), point.xz())
    });
    let level =
        level + inland.map_or_else(|| crate::tide::at(weather.air.as_ref(), time)[0], |_| 0.0);
    let mean = inland.map_or_else(|| weather.blend.wind(), |natural| weather.inland_wind(natural));
    let ((speed, along), height) = (polar(mean), point.y - level);
    let gust = weather.air.map_or(DVec3::ZERO, |air| air.gust(point, time));
    let flat = along * (1.0 + gust.x) + along.perp() * gust.z;
    // The water stops vertical eddies that are larger than their distance from it.
    let rise = gust.y * (height / REFERENCE_HEIGHT).clamp(0.0, 1.0);
    DVec3::new(flat.x, rise, flat.y) * (speed * profile(height, speed)) + 0.0
}

impl Surface<'_> {
    /// The air's velocity at a point in the world, in m/s, with the same bits on every CPU. It is
    /// [`Surface::wind`] at 10 m above still water, less below that, and has the sea's gusts.
    pub fn wind_at(&self, point: DVec3) -> DVec3 {
        velocity(self.sea, &self.weather, self.within, point.tamed(), self.time)
    }

    /// [`Surface::wind_at`] for many points.
    pub fn wind_into(&self, points: &[DVec3], out: &mut [DVec3]) -> Result<(), Error> {
        crate::query::surface::check_batch(self.simd, points, out.len())?;
        points.iter().zip(out).for_each(|(&point, wind)| *wind = self.wind_at(point));
        Ok(())
    }
}
