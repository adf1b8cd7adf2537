//! The sky's lighting, and its table of clear-sky radiance.

use std::f32::consts::{FRAC_PI_2, PI};

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3, vec3};
use half::f16;
use wave_core::look::SunSource;

use super::atmosphere::{Atmosphere, ColumnDensities};
use super::cartoon::CartoonSky;
use super::image_light::ImageLight;
use super::night::{HANDOVER, Night};
use super::{ClearSky, Sky, direction, smoothstep};

/// Columns run from the sun's azimuth to its opposite. Rows run up by the square root of
/// elevation, once for each of the two parts of [`ClearSky::radiance`].
pub const TABLE: [u32; 2] = [AZIMUTHS, 2 * ELEVATIONS];
const AZIMUTHS: u32 = 20;
const ELEVATIONS: u32 = 48;

pub const LUMA: Vec3 = vec3(0.2126, 0.7152, 0.0722);

/// The scene's lighting, in linear RGB. A white Lambertian surface has a radiance of irradiance /
/// π, which is about 1 when it faces the noon sun.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Daylight {
    /// The unit vector towards the sun, or at night the moon.
    pub sun_direction: Vec3,
    /// Irradiance on a surface that faces the sun, attenuated by the atmosphere and clouds.
    pub sun_irradiance: Vec3,
    /// Irradiance on a horizontal surface from the sky, without the sun.
    pub sky_irradiance: Vec3,
    /// Per metre: over a distance d, fog replaces 1 − exp(−density·d) of a colour.
    pub fog_density: f32,
    /// The factor applied to radiance before tone mapping.
    pub exposure: f32,
}

/// `Sky` in `common.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SkyUniform {
    sun_direction: Vec3,
    pub(super) fog_density: f32,
    sun_irradiance: Vec3,
    exposure: f32,
    sky_irradiance: Vec3,
    cloud_cover: f32,
    cumulus_sun: Vec3,
    overcast: f32,
    cirrus_sun: Vec3,
    cartoon: u32,
    cloud_ambient: Vec3,
    pub(super) drift: f32,
    deck: Vec3,
    pub(super) panorama_drift: f32,
    rotation: f32,
    pub(super) cloud_shadows: f32,
    pub(super) cloud_origin: Vec2,
    true_sun: Vec3,
    darkness: f32,
    moon_phase: f32,
    parting: f32,
    padding: Vec2,
}

impl SkyUniform {
    pub(super) fn daylight(&self) -> Daylight {
        let Self { sun_direction, sun_irradiance, sky_irradiance, fog_density, exposure, .. } =
            *self;
        Daylight { sun_direction, sun_irradiance, sky_irradiance, fog_density, exposure }
    }
}

/// The sky's uniform, and the texels of its [`TABLE`].
pub fn evaluate(sky: &Sky, columns: &ColumnDensities) -> (SkyUniform, Vec<u16>) {
    let clear: &dyn ClearSky = if sky.cartoon {
        &CartoonSky::new(sky.sun_elevation)
    } else {
        &Atmosphere::new(columns, sky.sun_elevation, sky.haze)
    };
    let rays = (0..AZIMUTHS * ELEVATIONS).map(|index| {
        let across = (index % AZIMUTHS) as f32 / (AZIMUTHS - 1) as f32;
        let up = (index / AZIMUTHS) as f32 / (ELEVATIONS - 1) as f32;
        direction(PI * across, FRAC_PI_2 * up * up)
    });
    let night = Night::new(sky);
    let sample = |ray| {
        let [smooth, halo] = clear.radiance(ray);
        (ray, [smooth + night.radiance(ray), halo])
    };
    let samples: Vec<_> = rays.map(sample).collect();
    let uniform = light(sky, (clear, &night), mean_radiance(&samples));

    // When overcast, blend to the cloud deck's radiance, brighter towards the horizon.
    let smooth = samples.iter().map(|(ray, [smooth, _])| {
        let grey = uniform.deck * (1.0 + 0.6 * (-8.0 * ray.y).exp() + 0.15 * ray.x);
        smooth.lerp(grey, uniform.overcast)
    });
    let halo = samples.iter().map(|(_, [_, halo])| *halo * (1.0 - uniform.overcast).powi(2));
    let channels = smooth.chain(halo).flat_map(|colour| colour.extend(1.0).to_array());
    (uniform, channels.map(|channel| f16::from_f32(channel).to_bits()).collect())
}

/// The uniform of a sky that is an image. The image has its own clouds, and is shown as bright as it is.
pub fn under_image(sky: &Sky, columns: &ColumnDensities, image: &ImageLight) -> SkyUniform {
    let mut cloudless = *sky;
    cloudless.cloud_cover = 0.0;
    let mut uniform = evaluate(&cloudless, columns).0;
    (uniform.sky_irradiance, uniform.exposure) = (image.sky_irradiance, sky.exposure.exp2());
    if sky.sun == SunSource::Image {
        uniform.sun_irradiance = image.sun_irradiance;
        uniform.sun_direction =
            Quat::from_rotation_y(-sky.rotation.to_radians()) * image.sun_direction;
    }
    uniform
}

/// The cosine-weighted mean over the hemisphere. The halo takes an isotropic phase function.
fn mean_radiance(samples: &[(Vec3, [Vec3; 2])]) -> Vec3 {
    let (mut sum, mut total) = (Vec3::ZERO, 0.0);
    for &(ray, [smooth, halo]) in samples {
        let weight = ray.y * ray.x.hypot(ray.z) * ray.y.min(1.0).asin().sqrt();
        sum += weight * (smooth + halo / (4.0 * PI));
        total += weight;
    }
    sum / total
}

fn light(sky: &Sky, (clear, night): (&dyn ClearSky, &Night), clear_radiance: Vec3) -> SkyUniform {
    let (true_sun, is_day) = (super::sun_direction(sky), sky.sun_elevation > HANDOVER);
    let sun_direction = if is_day { true_sun } else { night.moon_direction };
    // Clouds lose the sun before the moon takes its place, so that their shading does not jump.
    let parting = smoothstep(0.0, 1.5, (sky.sun_elevation - HANDOVER).abs());
    let sunlight = |height| if is_day { clear.sunlight(height) * parting } else { night.moonlight };
    let overcast = smoothstep(0.55, 0.88, sky.cloud_cover);
    let cumulus_sun = sunlight(1.8) / PI;
    let above = clear_radiance + cumulus_sun * sun_direction.y.max(0.05);

    // Multiple scattering desaturates the light, and a thicker deck transmits less.
    let storm = smoothstep(0.8, 1.0, sky.cloud_cover);
    let (transmitted, tint) = if sky.cartoon {
        (0.5 - 0.25 * storm, vec3(0.72, 0.92, 1.35))
    } else {
        (0.42 - 0.28 * storm, vec3(0.95, 1.0, 1.1).lerp(vec3(0.86, 1.0, 1.2), storm))
    };
    let deck = above.lerp(Vec3::splat(above.dot(LUMA)), 0.7) * tint * transmitted;

    let sun_irradiance = sunlight(0.0) * (1.0 - overcast).powi(2);
    let cumulus = 0.3 * cumulus_sun + 0.8 * clear_radiance;
    let broken = clear_radiance.lerp(cumulus, 0.6 * sky.cloud_cover);
    let sky_irradiance = PI * broken.lerp(deck, overcast);

    // Partial auto-exposure, so that dusk and storms still look dark.
    let key = (sky_irradiance + sun_irradiance * (0.25 + 0.75 * sun_direction.y.max(-0.1)))
        .dot(LUMA)
        / PI;
    let twilight = 1.0 + 0.9 * smoothstep(0.0, -3.0, sky.sun_elevation) + 0.5 * night.darkness;
    let physical = (1.3 - 0.3 * storm) * twilight * (key + 1e-4).powf(-0.36);
    let adapted = if sky.cartoon { 1.0 } else { physical };
    SkyUniform {
        sun_direction,
        fog_density: 2e-5 * 100f32.powf(sky.haze) * (1.0 + 2.0 * storm * (1.0 - sky.haze)),
        sun_irradiance,
        exposure: adapted * sky.exposure.exp2(),
        sky_irradiance,
        cloud_cover: sky.cloud_cover,
        cumulus_sun,
        overcast,
        cirrus_sun: sunlight(9.0) / PI,
        cartoon: sky.cartoon.into(),
        cloud_ambient: clear_radiance,
        drift: 0.0,
        deck,
        panorama_drift: 0.0,
        rotation: sky.rotation / 360.0,
        cloud_shadows: sky.cloud_shadows * f32::from(sky.cloud_cover > 0.0 && overcast < 1.0),
        cloud_origin: Vec2::ZERO,
        true_sun,
        darkness: night.darkness,
        moon_phase: sky.moon_phase * f32::from(!is_day),
        parting,
        padding: Vec2::ZERO,
    }
}
