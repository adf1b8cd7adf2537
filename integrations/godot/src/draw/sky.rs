//! Godot's sky, as a panorama. Godot gives it only by way of the CPU, so it is read only when it may have changed.

use super::light::Lighting;
use crate::convert;
use godot::classes::environment::{AmbientSource, BgMode};
use godot::classes::{Environment, Image, ImageTexture, RenderingServer, image::Format};
use godot::prelude::*;
use std::f32::consts::PI;
use wave_core::glam::{Mat3, Vec3};

const SIZE: Vector2i = Vector2i::new(512, 256);

/// Frames from one look at the sky's settings to the next.
const INTERVAL: u64 = 10;

/// After a change it is read in this many frames, since Godot draws it first.
const READINGS: u32 = 2;

#[derive(Default)]
pub struct Sky {
    settings: VarArray,
    /// The frames in which it was last compared and last read, and how many readings are due.
    compared: Option<u64>,
    read: u64,
    due: u32,
    panorama: Option<Gd<ImageTexture>>,
    irradiance: Vec3,
}

/// The value of each of a resource's properties.
fn values(resource: &Gd<Resource>) -> impl Iterator<Item = Variant> {
    let names =
        Vec::from_iter(resource.get_property_list().iter_shared().map(|it| it.get_or_nil("name")));
    names.into_iter().map(|name| resource.get(&name.to_string()))
}

/// On a level surface.
fn irradiance(panorama: &Image) -> Vec3 {
    let (mut sum, mut weights) = (Vec3::ZERO, 0.0);
    for row in (2..SIZE.y / 2).step_by(4) {
        let weight = (2.0 * PI * row as f32 / SIZE.y as f32).sin();
        for column in (0..SIZE.x).step_by(8) {
            let Color { r, g, b, .. } = panorama.get_pixel(column, row);
            (sum, weights) = (sum + Vec3::new(r, g, b) * weight, weights + weight);
        }
    }
    PI * sum / weights
}

impl Sky {
    /// Adds the sky to the frame's other light. `frame` counts those in which the water was drawn.
    pub fn add_to(
        &mut self,
        lighting: &mut Lighting,
        environment: Option<&Gd<Environment>>,
        (frame, is_animated): (u64, bool),
    ) {
        if self.compared.is_none_or(|last| frame - last >= INTERVAL) {
            let sky = environment.and_then(|it| it.get_sky());
            let material = sky.as_ref().and_then(|sky| sky.get_material());
            let resources = [
                environment.cloned().map(Gd::upcast),
                sky.map(Gd::upcast),
                material.map(Gd::upcast),
            ];
            let suns = lighting
                .distant
                .as_flattened()
                .iter()
                .map(|it| Vector3::from_array(it.to_array()).to_variant());
            let settings: VarArray =
                resources.iter().flatten().flat_map(values).chain(suns).collect();
            self.due =
                if settings != self.settings { READINGS } else { self.due.max(is_animated.into()) };
            (self.settings, self.compared) = (settings, Some(frame));
        }
        if self.panorama.is_none() || (self.due > 0 && frame != self.read) {
            (self.read, self.due) = (frame, self.due.saturating_sub(1));
            self.read(environment);
        }
        lighting.sky_irradiance = self.irradiance;
        let mut turn = Mat3::IDENTITY;
        if let Some(environment) = environment {
            let colour = PI
                * convert::linear(environment.get_ambient_light_color())
                * environment.get_ambient_light_energy();
            lighting.sky_irradiance = match environment.get_ambient_source() {
                AmbientSource::COLOR => colour,
                _ => colour.lerp(self.irradiance, environment.get_ambient_light_sky_contribution()),
            };
            let rotation = Basis::from_euler(EulerOrder::YXZ, environment.get_sky_rotation());
            turn = Mat3::from_quat(convert::rotation(rotation).as_quat().inverse());
        }
        lighting.sky_irradiance = lighting.sky_irradiance.max(Vec3::ZERO).min(Vec3::splat(1e6));
        // Godot's panorama has X where the water's has Z.
        let turn = Mat3::from_cols(Vec3::Z, Vec3::Y, Vec3::X) * turn;
        lighting.sky = self.panorama.as_ref().map(|texture| (texture.get_rid(), turn));
    }

    fn read(&mut self, environment: Option<&Gd<Environment>>) {
        let mut server = RenderingServer::singleton();
        let energy = environment.map_or(1.0, |it| it.get_bg_energy_multiplier());
        let sky =
            environment.filter(|it| it.get_background() == BgMode::SKY).and_then(|it| it.get_sky());
        let image = match sky {
            Some(sky) => server.sky_bake_panorama(sky.get_rid(), energy, false, SIZE),
            None => Image::create_empty(SIZE.x, SIZE.y, false, Format::RGBAH).map(|mut image| {
                let own = environment.filter(|it| it.get_background() == BgMode::COLOR);
                let colour =
                    own.map_or_else(|| server.get_default_clear_color(), |it| it.get_bg_color());
                image.fill(colour.srgb_to_linear() * energy);
                image
            }),
        };
        let Some(mut image) = image else { return };
        self.irradiance = irradiance(&image);
        image.convert(Format::RGBAH);
        match &mut self.panorama {
            Some(texture) => texture.update(&image),
            None => self.panorama = ImageTexture::create_from_image(&image),
        }
    }
}
