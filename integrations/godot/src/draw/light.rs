//! Godot's lights and fog, in the water's terms.

use crate::convert;
use godot::classes::directional_light_3d::SkyMode;
use godot::classes::environment::FogMode;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, Engine, Environment, Light3D, SpotLight3D};
use godot::prelude::*;
use std::f32::consts::{LN_2, PI};
use wave_core::glam::{Mat3, Vec3};
use wave_core::look::Light;

const GROUP: &str = "_trochoid_lights";

/// The most lamps that the water takes.
const LAMPS: usize = 4096;

#[derive(Default)]
pub struct Lighting {
    /// The direction to each directional light and its irradiance, from the brightest.
    pub distant: Vec<[Vec3; 2]>,
    pub has_shadow: bool,
    pub lamps: Vec<Light>,
    pub sky_irradiance: Vec3,
    /// A panorama of the rendering server's, and the turn from the world to it.
    pub sky: Option<(Rid, Mat3)>,
    /// That of exponential fog that is about as thick as Godot's, if it has any.
    pub fog_density: Option<f32>,
}

/// Keeps every light of a tree in a group, so that no frame has to search for them.
#[derive(GodotClass)]
#[class(tool, init, internal, rename = TrochoidLights)]
pub struct Lights {}

#[godot_api]
impl Lights {
    #[func]
    fn note(&self, mut node: Gd<Node>) {
        if node.is_class("Light3D") {
            node.add_to_group(GROUP);
        }
    }

    /// It does so until it is freed.
    pub fn watching(mut tree: Gd<SceneTree>) -> Gd<Self> {
        let lights = Self::new_gd();
        let present = tree.get_root().map(|root| root.find_children_ex("*").owned(false).done());
        present.unwrap_or_default().iter_shared().for_each(|node| lights.bind().note(node));
        tree.connect("node_added", &lights.callable("note"));
        lights
    }

    /// Those that shine in the node's world. `level` is the sea's.
    pub fn gather(node: &Gd<Node3D>, level: f32) -> Lighting {
        let (mut lighting, mut distant) = (Lighting::default(), Vec::new());
        let all = node.get_tree().get_nodes_in_group(GROUP);
        for light in all.iter_shared().filter_map(|light| light.try_cast::<Light3D>().ok()) {
            let is_on = light.is_visible_in_tree()
                && (!light.is_editor_only() || Engine::singleton().is_editor_hint());
            if !is_on || light.is_negative() || light.get_world_3d() != node.get_world_3d() {
                continue;
            }
            match light.try_cast::<DirectionalLight3D>() {
                Ok(sun) if sun.get_sky_mode() == SkyMode::SKY_ONLY => {}
                Ok(sun) => {
                    let direction = convert::vector(sun.get_global_basis().col_c()).as_vec3();
                    // An energy of 1 shows a white surface as 1.
                    let irradiance =
                        convert::linear(sun.get_color()) * (PI * sun.get_param(Param::ENERGY));
                    distant.push((
                        [
                            direction.normalize_or(Vec3::Y),
                            irradiance.clamp(Vec3::ZERO, Vec3::splat(1e6)),
                        ],
                        sun.has_shadow(),
                    ));
                }
                Err(light) => lighting.lamps.extend(lamp(&light, level)),
            }
        }
        let brightness = |[direction, irradiance]: [Vec3; 2]| {
            irradiance.element_sum() * f32::from(direction.y > 0.0)
        };
        distant.sort_by(|a, b| brightness(b.0).total_cmp(&brightness(a.0)));
        lighting.has_shadow = distant.first().is_some_and(|sun| sun.1);
        lighting.distant = distant.into_iter().map(|sun| sun.0).collect();
        lighting.lamps.truncate(LAMPS);
        lighting
    }
}

/// Godot's light falls off by any power of the distance, and the water's by its square. They are made
/// equal at twice the lamp's height over the water, within its range.
fn lamp(light: &Gd<Light3D>, level: f32) -> Option<Light> {
    let (place, range) =
        (light.get_global_transform(), light.get_param(Param::RANGE).clamp(0.1, 1e4));
    let matched = (2.0 * (place.origin.y - level).abs()).clamp(0.1 * range, 0.5 * range);
    let falloff = matched.powf(2.0 - light.get_param(Param::ATTENUATION));
    let mut lamp = Light::point(
        convert::vector(place.origin),
        (PI * light.get_param(Param::ENERGY) * falloff).min(1e8),
    );
    let Color { r, g, b, .. } = light.get_color();
    (lamp.colour, lamp.range) = ([r, g, b].map(|channel| channel.clamp(0.0, 1.0)), range);
    lamp.radius = lamp.radius.max(light.get_param(Param::SIZE));
    if light.clone().try_cast::<SpotLight3D>().is_ok() {
        lamp = lamp.spot(
            convert::vector(-place.basis.col_c()),
            light.get_param(Param::SPOT_ANGLE).max(1.0),
        );
    }
    lamp.check().ok().map(|()| lamp)
}

pub fn fog_density(environment: &Environment) -> Option<f32> {
    let plain = environment.is_fog_enabled().then(|| match environment.get_fog_mode() {
        FogMode::DEPTH => {
            let halfway =
                0.5 * (environment.get_fog_depth_begin() + environment.get_fog_depth_end());
            environment.get_fog_density() * LN_2 / halfway.max(1.0)
        }
        _ => environment.get_fog_density(),
    });
    let volumetric =
        environment.is_volumetric_fog_enabled().then(|| environment.get_volumetric_fog_density());
    plain.into_iter().chain(volumetric).reduce(|a, b| a + b).map(|sum| sum.clamp(0.0, 100.0))
}
