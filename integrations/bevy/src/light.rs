//! Bevy's sun, sky and fog, in the terms that the water takes. Light is in lux.

use crate::WaterCamera;
use bevy::ecs::{query::QueryData, system::SystemParam};
use bevy::light::{Atmosphere, Skybox, atmosphere::ScatteringMedium};
use bevy::render::sync_world::RenderEntity;
use bevy::{camera::Exposure, pbr::AtmosphereSettings, prelude::*};
use std::f32::consts::PI;

/// The haze of Bevy's atmosphere at sea level, per metre.
const HAZE: f32 = 4e-5;

/// What a sky's image is taken to average, since its texels are on the GPU.
const MEAN_TEXEL: f32 = 0.5;

/// Steps along a ray through the atmosphere.
const STEPS: u16 = 32;

pub struct Distant {
    /// In the render world.
    pub entity: Entity,
    pub direction: Vec3,
    pub irradiance: Vec3,
}

pub struct Sky {
    pub image: AssetId<Image>,
    pub intensity: f32,
    pub rotation: Quat,
}

pub struct Lighting {
    /// From the brightest.
    pub distant: Vec<Distant>,
    pub sky: Option<Sky>,
    pub sky_irradiance: Vec3,
    pub fog_density: f32,
    pub fog_colour: Option<Vec3>,
}

#[derive(QueryData)]
pub struct Surroundings {
    camera: &'static Camera,
    exposure: Option<&'static Exposure>,
    skybox: Option<&'static Skybox>,
    generated: Option<&'static GeneratedEnvironmentMapLight>,
    environment: Option<&'static EnvironmentMapLight>,
    fog: Option<&'static DistanceFog>,
    has_atmosphere: Has<AtmosphereSettings>,
}

type Sun = (RenderEntity, &'static DirectionalLight, &'static GlobalTransform);

#[derive(SystemParam)]
pub struct Lights<'w, 's> {
    suns: Query<'w, 's, (Sun, &'static InheritedVisibility)>,
    atmospheres: Query<'w, 's, &'static Atmosphere>,
    media: Res<'w, Assets<ScatteringMedium>>,
    clear: Res<'w, ClearColor>,
}

impl Lights<'_, '_> {
    pub fn of(&self, own: &WaterCamera, seen: &SurroundingsItem) -> Lighting {
        let air = self.atmospheres.iter().next().filter(|_| seen.has_atmosphere);
        let air = air.and_then(|air| Some((air, self.media.get(&air.medium)?)));
        let (mut distant, mut scattered) = (Vec::new(), Vec3::ZERO);
        for ((entity, light, transform), _) in self.suns.iter().filter(|sun| sun.1.get()) {
            let direction = transform.back().as_vec3();
            let whole = light.color.to_linear().to_vec3() * light.illuminance;
            let through = |sine| air.map_or(Vec3::ONE, |air| transmittance(air, sine));
            // Half of what the air takes from the beam comes down, and a little does after sunset.
            let sine = (direction.y + 0.05).max(0.0);
            scattered += 0.5 * whole * sine * (1.0 - through(sine));
            distant.push(Distant { entity, direction, irradiance: whole * through(direction.y) });
        }
        distant.sort_by(|a, b| b.irradiance.element_sum().total_cmp(&a.irradiance.element_sum()));

        let exposure = seen.exposure.copied().unwrap_or_default().exposure();
        let radiance = |colour: Color| colour.to_linear().to_vec3() / exposure;
        let sky = sky(seen);
        let estimate = match (&sky, seen.camera.clear_color) {
            _ if air.is_some() => scattered,
            (Some(sky), _) => Vec3::splat(PI * MEAN_TEXEL * sky.intensity),
            (None, ClearColorConfig::Custom(colour)) => PI * radiance(colour),
            (None, _) => PI * radiance(self.clear.0),
        };
        let haze = if air.is_some() { HAZE } else { 0.0 };
        Lighting {
            distant,
            sky,
            sky_irradiance: own.sky_irradiance.unwrap_or(estimate),
            fog_density: seen.fog.map_or(haze, |fog| density(&fog.falloff) * fog.color.alpha()),
            fog_colour: seen.fog.map(|fog| radiance(fog.color)),
        }
    }
}

fn sky(seen: &SurroundingsItem) -> Option<Sky> {
    let skybox = seen.skybox.and_then(|it| Some((it.image.as_ref()?, it.brightness, it.rotation)));
    let generated = seen.generated.map(|it| (&it.environment_map, it.intensity, it.rotation));
    let given = seen.environment.map(|it| (&it.specular_map, it.intensity, it.rotation));
    let (image, intensity, rotation) = skybox.or(generated).or(given)?;
    Some(Sky { image: image.id(), intensity, rotation })
}

/// The density of the exponential fog that is half opaque at the same distance.
fn density(falloff: &FogFalloff) -> f32 {
    use std::f32::consts::LN_2;
    match *falloff {
        FogFalloff::Linear { start, end } => 2.0 * LN_2 / (start + end).max(0.1),
        FogFalloff::Exponential { density } => density,
        FogFalloff::ExponentialSquared { density } => density * LN_2.sqrt(),
        FogFalloff::Atmospheric { extinction, .. } => extinction.element_sum() / 3.0,
    }
}

/// The share of light that reaches the ground from an elevation with this sine. Bevy dims its own
/// sun so, but only in its shaders.
fn transmittance((air, medium): (&Atmosphere, &ScatteringMedium), sine: f32) -> Vec3 {
    let (ground, top) = (air.inner_radius, air.outer_radius);
    let rise = ground * sine.max(0.0);
    let length = (rise * rise + (top - ground) * (top + ground)).sqrt() - rise;
    // The steps grow, since the air is thickest at the start.
    let depths = (0..STEPS).map(|step| {
        let share = (f32::from(step) + 0.5) / f32::from(STEPS);
        let along = length * share * share;
        let height = (ground * ground + along * (along + 2.0 * rise)).sqrt() - ground;
        let lowness = 1.0 - height / (top - ground);
        let terms = medium
            .terms
            .iter()
            .map(|it| (it.absorption + it.scattering) * it.falloff.sample(lowness));
        terms.sum::<Vec3>() * (2.0 * length * share / f32::from(STEPS))
    });
    (-depths.sum::<Vec3>()).exp()
}
