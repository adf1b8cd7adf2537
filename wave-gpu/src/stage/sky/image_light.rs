//! The light that a panorama gives: a sun, if it has one, and the rest of its sky.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec3;
use wave_core::look::Panorama;

use super::daylight::LUMA;
use super::direction;

/// Only what is this many times as bright as the sky's mean can be the sun.
const SUN_CONTRAST: f32 = 8.0;
/// The sun takes in its glare as far as this from the brightest texel, in radians.
const SUN_REACH: f32 = 0.14;
/// The most irradiance that the water takes from a host.
const MAX_IRRADIANCE: f32 = 1e6;
/// Keeps every sum finite. It is more than the sun's disc, in candelas per square metre.
const MAX_RADIANCE: f32 = 1e10;

/// An equirectangular image of linear radiance.
pub struct Radiance {
    pub size: [u32; 2],
    pub texels: Vec<Vec3>,
}

impl Radiance {
    /// A panorama, halved until neither side is over `limit`.
    pub fn fitted(panorama: &Panorama, limit: u32) -> Self {
        let mut size = panorama.size;
        while size[0].max(size[1]) > limit {
            size = halved(size);
        }
        Self::reduced(panorama.size, bytemuck::cast_slice(&panorama.rgb), size)
    }

    /// The next mip level, if there is one.
    pub fn halved(&self) -> Option<Self> {
        (self.size != [1; 2]).then(|| Self::reduced(self.size, &self.texels, halved(self.size)))
    }

    /// Each new texel is the mean of those that it covers.
    fn reduced(from: [u32; 2], texels: &[Vec3], size: [u32; 2]) -> Self {
        let span =
            |axis: usize, at: u32| at * from[axis] / size[axis]..(at + 1) * from[axis] / size[axis];
        let mean = |index: u32| {
            let (columns, rows) = (span(0, index % size[0]), span(1, index / size[0]));
            let (mut sum, count) = (Vec3::ZERO, columns.len() * rows.len());
            for row in rows {
                for column in columns.clone() {
                    sum += texels[(row * from[0] + column) as usize].min(Vec3::splat(MAX_RADIANCE));
                }
            }
            sum / count as f32
        };
        Self { size, texels: (0..size[0] * size[1]).map(mean).collect() }
    }

    /// The part of each texel that is above the horizon, in the order of `texels`.
    fn patches(&self) -> Vec<Patch> {
        let [width, height] = self.size;
        let patch = |index: u32| {
            let polar = |row: u32| (PI * row as f32 / height as f32).min(FRAC_PI_2);
            let (top, bottom) = (polar(index / width), polar(index / width + 1));
            let azimuth = TAU * (((index % width) as f32 + 0.5) / width as f32 - 0.5);
            let solid_angle = TAU / width as f32 * (top.cos() - bottom.cos());
            Patch {
                direction: direction(azimuth, FRAC_PI_2 - top.midpoint(bottom)),
                solid_angle,
                projected: solid_angle * top.cos().midpoint(bottom.cos()).max(0.0),
            }
        };
        (0..width * height.div_ceil(2)).map(patch).collect()
    }
}

fn halved(size: [u32; 2]) -> [u32; 2] {
    size.map(|side| (side / 2).max(1))
}

struct Patch {
    direction: Vec3,
    solid_angle: f32,
    /// The solid angle times its mean cosine from the zenith.
    projected: f32,
}

/// As [`Daylight`](super::Daylight)'s fields, before the image is turned.
pub struct ImageLight {
    pub sun_direction: Vec3,
    pub sun_irradiance: Vec3,
    pub sky_irradiance: Vec3,
}

impl ImageLight {
    /// Measures the image's light, and takes the sun out of the image so that it is not counted twice.
    pub fn extract(image: &mut Radiance) -> Self {
        let (patches, texels) = (image.patches(), &mut image.texels);
        let sky = || patches.iter().zip(&*texels).map(|(patch, texel)| (patch, texel.dot(LUMA)));
        let mean = sky().map(|(patch, luminance)| patch.solid_angle * luminance).sum::<f32>() / TAU;
        let brightest =
            sky().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Vec3::Y, |it| it.0.direction);

        let (mut sun, mut towards_sun, mut sky) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        for (patch, texel) in patches.iter().zip(texels) {
            let (luminance, limit) = (texel.dot(LUMA), SUN_CONTRAST * mean);
            if luminance > limit && patch.direction.dot(brightest) > SUN_REACH.cos() {
                let rest = *texel * (limit / luminance);
                sun += (*texel - rest) * patch.solid_angle;
                towards_sun += patch.direction * ((luminance - limit) * patch.solid_angle);
                *texel = rest;
            }
            sky += *texel * patch.projected;
        }
        let limit = Vec3::splat(MAX_IRRADIANCE);
        Self {
            sun_direction: towards_sun.normalize_or(brightest),
            sun_irradiance: sun.clamp(Vec3::ZERO, limit),
            sky_irradiance: sky.min(limit),
        }
    }
}
