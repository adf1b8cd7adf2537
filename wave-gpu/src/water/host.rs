//! What a host tells the water about its own frame.

use glam::{Mat4, Vec3};
use wgpu::{Texture, TextureFormat, TextureSampleType, TextureUsages};

use super::object::Object;
use crate::error::{Error, check};

/// The attachments of the pass that the water is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// Any float, normalised or sRGB colour format. It receives linear radiance.
    pub colour: TextureFormat,
    /// Any depth format. The water tests and writes depth in the direction of the view's projection.
    pub depth: TextureFormat,
    /// 1, or 4 for MSAA.
    pub samples: u32,
    /// Whether the pass has a second colour attachment, of [`Target::MOTION`], that receives how
    /// far each pixel's water has moved since the last frame, in texture coordinates.
    pub motion: bool,
}

impl Target {
    /// The format of motion vectors.
    pub const MOTION: TextureFormat = TextureFormat::Rg16Float;

    /// One sample, and no motion vectors.
    pub fn new(colour: TextureFormat, depth: TextureFormat) -> Self {
        Self { colour, depth, samples: 1, motion: false }
    }

    pub(crate) fn check(&self, device: &wgpu::Device) -> Result<(), Error> {
        let is_float =
            matches!(self.colour.sample_type(None, None), Some(TextureSampleType::Float { .. }));
        for (setting, format, is_right_kind) in [
            ("colour", self.colour, is_float),
            ("depth", self.depth, self.depth.has_depth_aspect()),
        ] {
            if !(is_right_kind && crate::adapter::can_draw_to(device, format)) {
                let rule = format!(
                    "must be a {setting} format that this device can draw to, got {format:?}"
                );
                let error = if is_right_kind { Error::unsupported } else { Error::new };
                return Err(error(setting, rule));
            }
            let features = format.guaranteed_format_features(device.features());
            if !(self.samples == 1 || self.samples == 4 && features.flags.sample_count_supported(4))
            {
                return Err(Error::unsupported(
                    "samples",
                    format!("must be 1, or 4 where {format:?} allows it, got {}", self.samples),
                ));
            }
        }
        Ok(())
    }
}

/// The sky, as linear radiance. Only what is above the horizon is used, and it needs no mip maps.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SkyImage {
    /// A direction lies at u = atan2(z, x)/2π + ½, v = acos(y)/π.
    Panorama(Texture),
    /// Six square layers.
    Cube(Texture),
}

/// A picture of one of the water's signals, in place of its colour. Alpha is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugView {
    /// Position minus the eye, in metres. A target that is not float gets each metre's fraction.
    Position,
    /// The shading normal, from 0 to 1.
    Normals,
    /// The crest factor.
    Crest,
    /// Foam's memory: what lingers in red, and what is fresh in green. All other foam is in blue.
    Foam,
    /// White.
    Mask,
    /// A colour for each level of detail, with its cells.
    Rings,
    /// Red where the lens is under water. The surface adds green from above, or blue from below.
    Underwater,
}

impl DebugView {
    /// Every view, with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("position", Self::Position),
        ("normals", Self::Normals),
        ("crest", Self::Crest),
        ("foam", Self::Foam),
        ("mask", Self::Mask),
        ("rings", Self::Rings),
        ("underwater", Self::Underwater),
    ];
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

/// The host's frame so far. Start from [`Host::new`] and set what you have.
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
            |setting, texture, kind, layers| check_texture(device, setting, texture, kind, layers);
        sampled("colour", self.colour, Kind::Scene, 1)?;
        sampled("depth", self.depth, Kind::SceneDepth, 1)?;
        if self.colour.size() != self.depth.size() {
            return Err(Error::new("depth", "must be the size of colour"));
        }
        match &self.sky {
            Some(SkyImage::Panorama(texture)) => sampled("sky", texture, Kind::Picture, 1)?,
            Some(SkyImage::Cube(texture)) if texture.width() == texture.height() => {
                sampled("sky", texture, Kind::Picture, 6)?
            }
            Some(SkyImage::Cube(_)) => return Err(Error::new("sky", "must have square faces")),
            None => {}
        }
        if let Some(ShadowMap { texture: map, to_clip: matrix }) = self.shadow {
            sampled("shadow", map, Kind::Shadow, 1)?;
            if !matrix.is_finite() {
                return Err(Error::new("shadow", "must have a finite matrix"));
            }
        }
        self.mirror.map_or(Ok(()), |mirror| sampled("mirror", mirror, Kind::Picture, 1))?;
        check("mirror_level", self.mirror_level.unwrap_or(0.0), -1e9..=1e9, "m")?;
        let objects = self.objects.unwrap_or_default();
        check("objects", objects.len(), 0..=100_000, "in number")?;
        objects.iter().try_for_each(Object::check)?;

        if self.sun_direction.try_normalize().is_none() {
            return Err(Error::new("sun_direction", "must be finite and not zero"));
        }
        let fog = self.fog_colour.unwrap_or_default();
        for (setting, light) in [
            ("sun_irradiance", self.sun_irradiance),
            ("sky_irradiance", self.sky_irradiance),
            ("fog_colour", fog),
        ] {
            // Half floats hold the copies of the sky.
            light
                .to_array()
                .into_iter()
                .try_for_each(|channel| check(setting, channel, 0.0..=20_000.0, ""))?;
        }
        check("fog_density", self.fog_density, 0.0..=100.0, "per metre")
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Scene,
    SceneDepth,
    Picture,
    Shadow,
}

fn check_texture(
    device: &wgpu::Device,
    setting: &'static str,
    texture: &Texture,
    kind: Kind,
    layers: u32,
) -> Result<(), Error> {
    let (format, is_single) = (texture.format(), texture.sample_count() == 1);
    let sample_type = format.sample_type(None, Some(device.features()));
    let (fits, what) = match kind {
        Kind::Scene => {
            (matches!(sample_type, Some(TextureSampleType::Float { .. })), "colour texture")
        }
        Kind::SceneDepth => (format.has_depth_aspect(), "depth texture"),
        Kind::Picture => (
            is_single && sample_type == Some(crate::gpu::FILTERED),
            "filterable colour texture with one sample",
        ),
        Kind::Shadow => (is_single && format.has_depth_aspect(), "depth texture with one sample"),
    };
    let is_flat = texture.dimension() == wgpu::TextureDimension::D2
        && texture.depth_or_array_layers() == layers;
    if fits && is_flat && texture.usage().contains(TextureUsages::TEXTURE_BINDING) {
        return Ok(());
    }
    Err(Error::new(
        setting,
        format!("must be a 2D {what}, {layers} deep, with TEXTURE_BINDING usage; got {format:?}"),
    ))
}
