//! Rayleigh and Mie scattering and ozone absorption round a spherical Earth. Lengths are in km.
//!
//! The coefficients are Earth's (Bruneton, 2017). It is evaluated on the CPU into a small table, so
//! that the lighting and the drawn sky share one model.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::{ClearSky, direction, smoothstep};

const EARTH_RADIUS: f32 = 6360.0;
const TOP: f32 = 70.0;
/// Rayleigh scattering at sea level, per km.
const RAYLEIGH: Vec3 = vec3(5.8e-3, 13.6e-3, 33.1e-3);
/// Absorption where ozone is densest, per km. It keeps the zenith blue at sunset.
const OZONE: Vec3 = vec3(1.8e-3, 2.45e-3, 0.11e-3);
/// Irradiance above the atmosphere, chosen to give about π, nearly white, at sea level at noon.
const SUN: Vec3 = vec3(3.38, 3.58, 3.85);
/// An artistic gain on the sky's radiance, relative to sunlit surfaces.
const SKY_GAIN: f32 = 1.5;

const HEIGHTS: usize = 24;
const ANGLES: usize = 64;
/// The sine of the steepest downward ray, from the top, that misses the ground.
const LOWEST_SINE: f32 = -0.16;

/// The densities of air, haze and ozone, each relative to its maximum.
fn densities(height: f32) -> Vec3 {
    let height = height.max(0.0);
    vec3(
        (-height / 8.0).exp(),
        (-height / 1.7).exp(),
        (1.0 - (height - 25.0).abs() / 15.0).max(0.0),
    )
}

/// Ray-march steps to the top of the atmosphere, spaced quadratically: distance, height and length.
fn march(height: f32, sine: f32, steps: u16) -> impl Iterator<Item = (f32, f32, f32)> {
    let start = EARTH_RADIUS + height;
    let rise = (TOP - height) * (2.0 * EARTH_RADIUS + TOP + height);
    let length = ((start * sine).powi(2) + rise).sqrt() - start * sine;
    (0..steps).map(move |step| {
        let fraction = (f32::from(step) + 0.5) / f32::from(steps);
        let distance = length * fraction * fraction;
        let radius = (start * start + distance * (distance + 2.0 * start * sine)).sqrt();
        (distance, radius - EARTH_RADIUS, 2.0 * length * fraction / f32::from(steps))
    })
}

/// A table of the column density of air, haze and ozone from a point to space. It is constant.
pub struct ColumnDensities(Vec<Vec3>);

impl ColumnDensities {
    pub fn new() -> Self {
        let column = |index: usize| {
            let fraction = |index: usize, count: usize| (index as f32 / (count - 1) as f32).powi(2);
            let height = TOP * fraction(index / ANGLES, HEIGHTS);
            let sine = LOWEST_SINE + (1.0 - LOWEST_SINE) * fraction(index % ANGLES, ANGLES);
            march(height, sine, 24).map(|(_, height, length)| densities(height) * length).sum()
        };
        Self((0..HEIGHTS * ANGLES).map(column).collect())
    }

    fn at(&self, height: f32, sine: f32) -> Vec3 {
        let lookup = |fraction: f32, count: usize| {
            let at = fraction.clamp(0.0, 0.9999).sqrt() * (count - 1) as f32;
            (at as usize, at.fract())
        };
        let (row, up) = lookup(height / TOP, HEIGHTS);
        let (column, across) = lookup((sine - LOWEST_SINE) / (1.0 - LOWEST_SINE), ANGLES);
        let along = |start: usize| self.0[start + column].lerp(self.0[start + column + 1], across);
        along(row * ANGLES).lerp(along((row + 1) * ANGLES), up)
    }
}

pub struct Atmosphere<'a> {
    columns: &'a ColumnDensities,
    sun: Vec3,
    /// Mie scattering at sea level, per km.
    haze: Vec3,
}

impl<'a> Atmosphere<'a> {
    pub fn new(columns: &'a ColumnDensities, elevation: f32, haze: f32) -> Self {
        let haze = vec3(0.8, 1.0, 1.35) * 0.005 * 40f32.powf(haze);
        Self { columns, sun: direction(0.0, elevation.to_radians()), haze }
    }

    fn extinction(&self, amounts: Vec3) -> Vec3 {
        // Haze absorbs a tenth as much as it scatters.
        RAYLEIGH * amounts.x + self.haze * (1.1 * amounts.y) + OZONE * amounts.z
    }

    fn sun_at(&self, height: f32, sine: f32) -> Vec3 {
        let horizon = -(2.0 * height.max(0.0) / EARTH_RADIUS).sqrt();
        // The disc takes half a degree to set.
        let risen = smoothstep(-0.008, 0.004, sine - horizon);
        SUN * risen * (-self.extinction(self.columns.at(height, sine))).exp()
    }

    /// Approximate mean radiance of multiple scattering. Most comes from overhead, so it is blue
    /// and persists after sunset.
    fn multiple_scattering(&self, sine: f32) -> Vec3 {
        let day = smoothstep(0.0, 0.55, sine);
        let colour = vec3(0.0026, 0.0046, 0.0105).lerp(vec3(0.034, 0.047, 0.066), day);
        SUN * colour * (22.0 * sine.min(0.0)).exp()
    }
}

impl ClearSky for Atmosphere<'_> {
    fn radiance(&self, ray: Vec3) -> [Vec3; 2] {
        let cosine = ray.dot(self.sun);
        let rayleigh_phase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
        let (mut smooth, mut halo, mut transmittance) =
            (Vec3::ZERO, Vec3::ZERO, Vec3::splat(SKY_GAIN));
        // Rays stay 0.7° above the horizon, below which the model gives a brown band.
        for (distance, height, length) in march(0.0, ray.y.hypot(0.012), 20) {
            let sine = (EARTH_RADIUS * self.sun.y + distance * cosine) / (EARTH_RADIUS + height);
            let (sun, amounts) = (self.sun_at(height, sine), densities(height));
            let extinction = self.extinction(amounts);
            let step_transmittance = (-extinction * length).exp();
            let weight = transmittance * (1.0 - step_transmittance) / extinction;
            let (air, haze) = (RAYLEIGH * amounts.x, self.haze * amounts.y);
            smooth += weight
                * (air * rayleigh_phase * sun + (air + haze) * self.multiple_scattering(sine));
            // Approximates multiple Mie scattering, which whitens thick haze.
            smooth += weight * haze * sun * (0.05 * sine.max(0.0));
            halo += weight * haze * sun;
            transmittance *= step_transmittance;
        }
        [smooth, halo]
    }

    fn sunlight(&self, height: f32) -> Vec3 {
        self.sun_at(height, self.sun.y)
    }
}
