//! Sunlight scattered by air, haze and ozone round a spherical Earth. Lengths are in kilometres.
//!
//! The coefficients are those measured for Earth (Bruneton, 2017). It runs on the CPU, into a
//! small table, so that the lights and the picture of the sky come from one formula.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::{ClearSky, direction, smoothstep};

const EARTH: f32 = 6360.0;
const TOP: f32 = 70.0;
/// Scattering by air at sea level, per km.
const AIR: Vec3 = vec3(5.8e-3, 13.6e-3, 33.1e-3);
/// Absorption where ozone is densest, per km. It keeps the zenith blue at sunset.
const OZONE: Vec3 = vec3(1.8e-3, 2.45e-3, 0.11e-3);
/// Above the air: what leaves about π, and nearly white, at sea level at noon.
const SUN: Vec3 = vec3(3.38, 3.58, 3.85);
/// The eye sees a sky as brighter, beside sunlit things, than a meter does.
const SKY_GAIN: f32 = 1.5;

const HEIGHTS: usize = 24;
const ANGLES: usize = 64;
/// The sine of the steepest downward ray, from the top, that misses the ground.
const LOWEST_SINE: f32 = -0.16;

/// Air, haze and ozone, each as a share of its greatest density.
fn densities(height: f32) -> Vec3 {
    let height = height.max(0.0);
    vec3(
        (-height / 8.0).exp(),
        (-height / 1.7).exp(),
        (1.0 - (height - 25.0).abs() / 15.0).max(0.0),
    )
}

/// Points on a ray to the top of the air, crowded near its start: distance, height and length.
fn march(height: f32, sine: f32, steps: u16) -> impl Iterator<Item = (f32, f32, f32)> {
    let start = EARTH + height;
    let rise = (TOP - height) * (2.0 * EARTH + TOP + height);
    let length = ((start * sine).powi(2) + rise).sqrt() - start * sine;
    (0..steps).map(move |step| {
        let share = (f32::from(step) + 0.5) / f32::from(steps);
        let distance = length * share * share;
        let radius = (start * start + distance * (distance + 2.0 * start * sine)).sqrt();
        (distance, radius - EARTH, 2.0 * length * share / f32::from(steps))
    })
}

/// How much of each of the three lies between a point and space. No setting changes it.
pub struct Columns(Vec<Vec3>);

impl Columns {
    pub fn new() -> Self {
        let column = |index: usize| {
            let share = |index: usize, count: usize| (index as f32 / (count - 1) as f32).powi(2);
            let height = TOP * share(index / ANGLES, HEIGHTS);
            let sine = LOWEST_SINE + (1.0 - LOWEST_SINE) * share(index % ANGLES, ANGLES);
            march(height, sine, 24).map(|(_, height, length)| densities(height) * length).sum()
        };
        Self((0..HEIGHTS * ANGLES).map(column).collect())
    }

    fn at(&self, height: f32, sine: f32) -> Vec3 {
        let place = |share: f32, count: usize| {
            let at = share.clamp(0.0, 0.9999).sqrt() * (count - 1) as f32;
            (at as usize, at.fract())
        };
        let (row, up) = place(height / TOP, HEIGHTS);
        let (column, across) = place((sine - LOWEST_SINE) / (1.0 - LOWEST_SINE), ANGLES);
        let along = |start: usize| self.0[start + column].lerp(self.0[start + column + 1], across);
        along(row * ANGLES).lerp(along((row + 1) * ANGLES), up)
    }
}

pub struct Atmosphere<'a> {
    columns: &'a Columns,
    sun: Vec3,
    /// Scattering by haze at sea level, per km.
    haze: Vec3,
}

impl<'a> Atmosphere<'a> {
    pub fn new(columns: &'a Columns, elevation: f32, haze: f32) -> Self {
        let haze = vec3(0.8, 1.0, 1.35) * 0.005 * 40f32.powf(haze);
        Self { columns, sun: direction(0.0, elevation.to_radians()), haze }
    }

    fn extinction(&self, amounts: Vec3) -> Vec3 {
        // Haze absorbs a tenth as much as it scatters.
        AIR * amounts.x + self.haze * (1.1 * amounts.y) + OZONE * amounts.z
    }

    fn sun_at(&self, height: f32, sine: f32) -> Vec3 {
        let horizon = -(2.0 * height.max(0.0) / EARTH).sqrt();
        // The disc takes half a degree to set.
        let risen = smoothstep(-0.008, 0.004, sine - horizon);
        SUN * risen * (-self.extinction(self.columns.at(height, sine))).exp()
    }

    /// Mean radiance of light that has already been scattered. Most comes from the air overhead,
    /// so it is blue and outlasts the sun.
    fn skylight(&self, sine: f32) -> Vec3 {
        let day = smoothstep(0.0, 0.55, sine);
        let colour = vec3(0.0026, 0.0046, 0.0105).lerp(vec3(0.034, 0.047, 0.066), day);
        SUN * colour * (32.0 * sine.min(0.0)).exp()
    }
}

impl ClearSky for Atmosphere<'_> {
    fn radiance(&self, ray: Vec3) -> [Vec3; 2] {
        let cosine = ray.dot(self.sun);
        let air_phase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
        let (mut smooth, mut halo, mut seen) = (Vec3::ZERO, Vec3::ZERO, Vec3::splat(SKY_GAIN));
        // The lowest half degree is a muddy band that sea haze hides in life.
        for (distance, height, length) in march(0.0, ray.y.hypot(0.012), 20) {
            let sine = (EARTH * self.sun.y + distance * cosine) / (EARTH + height);
            let (sun, amounts) = (self.sun_at(height, sine), densities(height));
            let extinction = self.extinction(amounts);
            let through = (-extinction * length).exp();
            let weight = seen * (1.0 - through) / extinction;
            let (air, haze) = (AIR * amounts.x, self.haze * amounts.y);
            smooth += weight * (air * air_phase * sun + (air + haze) * self.skylight(sine));
            // Thick haze passes the sun's light on from drop to drop, and so glows white.
            smooth += weight * haze * sun * (0.05 * sine.max(0.0));
            halo += weight * haze * sun;
            seen *= through;
        }
        [smooth, halo]
    }

    fn sunlight(&self, height: f32) -> Vec3 {
        self.sun_at(height, self.sun.y)
    }
}
