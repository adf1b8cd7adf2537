//! What a host tells the water about its own frame, and the passes that copy from it.

mod environment;
mod scene_copy;
mod target;

use glam::{Mat4, Vec3};
use wgpu::{Texture, TextureSampleType, TextureUsages};

pub use {environment::EnvironmentMap, scene_copy::SceneCopy, target::Target};

use super::{DebugView, Object};
use crate::error::{Error, check};

/// The sky, as linear radiance. Only what is above the horizon is used, and it needs no mip maps.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SkyImage {
    /// A direction lies at u = atan2(z, x)/2π + ½, v = acos(y)/π.
    Panorama(Texture),
    /// Six square layers.
    Cube(Texture),
}

/// The sun's shadow map. All outside it is lit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShadowMap<'a> {
    /// It holds standard depth: 0 nearest the sun.
    pub texture: &'a Texture,
    /// From a world position minus the eye, in metres, to the map's clip space.
    pub to_clip: Mat4,
}

impl<'a> ShadowMap<'a> {
    /// A map with these fields.
    pub fn new(texture: &'a Texture, to_clip: Mat4) -> Self {
        Self { texture, to_clip }
    }
}

/// The host's frame so far: its colour, depth, light and objects. Start from [`Host::new`] and set
/// what you have.
///
/// Light is linear RGB in any unit: a white matt surface shows its irradiance over π.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Host<'a> {
    /// The opaque scene. The water copies it, so it may be the very texture that is drawn into.
    pub colour: &'a Texture,
    /// Its depth, of the same size. Either may be multisampled.
    pub depth: &'a Texture,
    /// Towards the sun.
    pub sun_direction: Vec3,
    /// On a surface that faces the sun.
    pub sun_irradiance: Vec3,
    /// On a level surface, from the rest of the sky.
    pub sky_irradiance: Vec3,
    /// What the water reflects. With none it makes a clear sky from the light.
    pub sky: Option<SkyImage>,
    /// The sun's shadow.
    pub shadow: Option<ShadowMap<'a>>,
    /// Per metre: over a distance d, fog replaces 1 − exp(−density·d) of a colour.
    pub fog_density: f32,
    /// The fog's radiance. With none it is the sky's at the horizon.
    pub fog_colour: Option<Vec3>,
    /// For planar reflections: what is above the water, drawn with [`View::mirrored`] at any size.
    /// Colour and alpha are 0 where it shows only sky.
    ///
    /// [`View::mirrored`]: crate::View::mirrored
    pub mirror: Option<&'a Texture>,
    /// The height in metres that `mirror` was drawn about, if it is not the sea's level. Water at
    /// any other level reflects what is on the screen instead.
    pub mirror_level: Option<f64>,
    /// What stands, floats or moves in the water, at most 100,000. Foam round them comes from their
    /// shapes. With no list it comes from `depth`, and there are no wakes or dry hulls.
    pub objects: Option<&'a [Object<'a>]>,
    /// Draws a signal in place of the water's colour.
    pub debug: Option<DebugView>,
}

impl<'a> Host<'a> {
    /// An afternoon sun in which white shows as about 1, and nothing else.
    pub fn new(colour: &'a Texture, depth: &'a Texture) -> Self {
        Self {
            colour,
            depth,
            sun_direction: Vec3::new(-0.5, 0.6, -0.6),
            sun_irradiance: Vec3::new(2.9, 2.7, 2.4),
            sky_irradiance: Vec3::new(0.45, 0.7, 1.1),
            sky: None,
            shadow: None,
            fog_density: 0.0,
            fog_colour: None,
            mirror: None,
            mirror_level: None,
            objects: None,
            debug: None,
        }
    }

    pub(crate) fn check(&self, device: &wgpu::Device) -> Result<(), Error> {
        let sampled =
            |field, texture, role, layers| check_texture(device, field, texture, role, layers);
        sampled("colour", self.colour, TextureRole::Scene, 1)?;
        sampled("depth", self.depth, TextureRole::SceneDepth, 1)?;
        if self.colour.size() != self.depth.size() {
            return Err(Error::new("depth", "must be the size of colour"));
        }
        match &self.sky {
            Some(SkyImage::Panorama(texture)) => {
                sampled("sky", texture, TextureRole::Filterable, 1)?
            }
            Some(SkyImage::Cube(texture)) if texture.width() == texture.height() => {
                sampled("sky", texture, TextureRole::Filterable, 6)?
            }
            Some(SkyImage::Cube(_)) => return Err(Error::new("sky", "must have square faces")),
            None => {}
        }
        if let Some(ShadowMap { texture: map, to_clip: matrix }) = self.shadow {
            sampled("shadow", map, TextureRole::Shadow, 1)?;
            if !matrix.is_finite() {
                return Err(Error::new("shadow", "must have a finite matrix"));
            }
        }
        self.mirror
            .map_or(Ok(()), |mirror| sampled("mirror", mirror, TextureRole::Filterable, 1))?;
        check("mirror_level", self.mirror_level.unwrap_or(0.0), -1e9..=1e9, "m")?;
        let objects = self.objects.unwrap_or_default();
        check("objects", objects.len(), 0..=100_000, "in number")?;
        objects.iter().try_for_each(Object::check)?;

        if self.sun_direction.try_normalize().is_none() {
            return Err(Error::new("sun_direction", "must be finite and not zero"));
        }
        let fog = self.fog_colour.unwrap_or_default();
        for (field, light) in [
            ("sun_irradiance", self.sun_irradiance),
            ("sky_irradiance", self.sky_irradiance),
            ("fog_colour", fog),
        ] {
            // The environment map holds half floats.
            light
                .to_array()
                .into_iter()
                .try_for_each(|channel| check(field, channel, 0.0..=20_000.0, ""))?;
        }
        check("fog_density", self.fog_density, 0.0..=100.0, "per metre")
    }
}

#[derive(Clone, Copy)]
enum TextureRole {
    Scene,
    SceneDepth,
    Filterable,
    Shadow,
}

fn check_texture(
    device: &wgpu::Device,
    field: &'static str,
    texture: &Texture,
    role: TextureRole,
    layers: u32,
) -> Result<(), Error> {
    let (format, is_single) = (texture.format(), texture.sample_count() == 1);
    let sample_type = format.sample_type(None, Some(device.features()));
    let (fits, what) = match role {
        TextureRole::Scene => {
            (matches!(sample_type, Some(TextureSampleType::Float { .. })), "colour texture")
        }
        TextureRole::SceneDepth => (format.has_depth_aspect(), "depth texture"),
        TextureRole::Filterable => (
            is_single && sample_type == Some(crate::gpu::FILTERABLE),
            "filterable colour texture with one sample",
        ),
        TextureRole::Shadow => {
            (is_single && format.has_depth_aspect(), "depth texture with one sample")
        }
    };
    let is_2d = texture.dimension() == wgpu::TextureDimension::D2
        && texture.depth_or_array_layers() == layers;
    if fits && is_2d && texture.usage().contains(TextureUsages::TEXTURE_BINDING) {
        return Ok(());
    }
    Err(Error::new(
        field,
        format!("must be a 2D {what}, {layers} deep, with TEXTURE_BINDING usage; got {format:?}"),
    ))
}
