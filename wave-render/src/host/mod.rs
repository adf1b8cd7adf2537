//! What a host tells the water about its own frame.

mod clouds;
pub mod depth;
mod lights;
mod shadow;
mod target;
mod textures;

use glam::{Mat3, Mat4, Vec2, Vec3};
use wave_core::Surface;
use wave_core::look::Light;

pub use clouds::CloudMap;
pub use lights::Lights;
pub use shadow::{ShadowBindings, ShadowCascade, ShadowMap};
pub use target::Target;

use crate::error::{Error, check};
use crate::gpu::{Device, Texture};
use crate::{DebugView, Object, View};
use textures::{Role, check_texture};

/// The brightest light that the water's half-float textures can hold, with its glints.
const MAX_UNSCALED_LIGHT: f32 = 20_000.0;

/// The sky, as linear radiance. Only what is above the horizon is used, and it needs no mip maps.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SkyImage {
    /// A direction lies at u = atan2(z, x)/2π + ½, v = acos(y)/π.
    Panorama(Texture),
    /// Six square layers.
    Cube(Texture),
}

/// The host's frame so far: its colour, depth, light and objects. Start from [`Host::new`] and set
/// what you have.
///
/// Light is linear RGB in any unit, such as the lux: a white matt surface shows its irradiance over π,
/// times the exposure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Host<'a, T = Texture, Sky = SkyImage> {
    /// The opaque scene. The water copies it, so it may be the very texture that is drawn into.
    pub colour: &'a T,
    /// Its depth, of the same size. Either may be multisampled.
    pub depth: &'a T,
    /// Towards the sun. It gives no light from below the horizon.
    pub sun_direction: Vec3,
    /// On a surface that faces the sun.
    pub sun_irradiance: Vec3,
    /// On a level surface, from the rest of the sky.
    pub sky_irradiance: Vec3,
    /// What the water reflects. With none it makes a clear sky from the light.
    pub sky: Option<Sky>,
    /// The shadow of the sun, or of the moon when that is brighter.
    pub shadow: Option<ShadowMap<'a, T>>,
    /// Towards the moon. **Experimental.**
    pub moon_direction: Vec3,
    /// On a surface that faces the moon. **Experimental.**
    pub moon_irradiance: Vec3,
    /// Point and spot lights, at most 4,096. A view is lit by the 32 that are brightest at its eye,
    /// of those that reach into it. **Experimental.**
    pub lights: &'a [Light],
    /// The shadows of clouds. **Experimental.**
    pub clouds: Option<CloudMap<'a, T>>,
    /// Per metre: over a distance d, fog replaces 1 − exp(−density·d) of a colour.
    pub fog_density: f32,
    /// The fog's radiance. With none it is the sky's at the horizon.
    pub fog_colour: Option<Vec3>,
    /// For planar reflections: what is above the water, drawn with [`View::mirrored`] at any size.
    /// Colour and alpha are 0 where it shows only sky.
    ///
    /// [`View::mirrored`]: crate::View::mirrored
    pub mirror: Option<&'a T>,
    /// The height in metres that `mirror` was drawn about, if it is not the sea's level. Water at
    /// any other level reflects what is on the screen instead.
    pub mirror_level: Option<f64>,
    /// What stands, floats or moves in the water, at most 100,000. Foam round them comes from their
    /// shapes, and round anything else from `depth`. With no list there are no wakes or dry hulls.
    pub objects: Option<&'a [Object<'a>]>,
    /// Whether `objects` has all that meets the water, so that by default no foam comes from `depth`.
    /// **Experimental.**
    pub lists_all_objects: bool,
    /// Draws a signal in place of the water's colour.
    pub debug: Option<DebugView>,
    /// The part of `colour`, `depth` and the target that the view fills: its first column and row,
    /// its width and its height. With none it is all of `colour`. **Experimental.**
    pub viewport: Option<[u32; 4]>,
    /// How far the picture is shifted along columns and rows for temporal antialiasing, in pixels.
    /// Leave it out of the view's projection, so that motion vectors have none. **Experimental.**
    pub jitter: Vec2,
    /// The factor from light, fog and the sky to what `colour`, `mirror` and the target hold.
    /// **Experimental.**
    pub exposure: f32,
    /// The factor from the sky's image to radiance. **Experimental.**
    pub sky_intensity: f32,
    /// Takes a direction in the world to that at which the sky's image is read. **Experimental.**
    pub sky_rotation: Mat3,
}

impl<'a, T, Sky> Host<'a, T, Sky> {
    /// An afternoon sun in which white shows as about 1, and nothing else.
    pub fn new(colour: &'a T, depth: &'a T) -> Self {
        Self {
            colour,
            depth,
            sun_direction: Vec3::new(-0.5, 0.6, -0.6),
            sun_irradiance: Vec3::new(2.9, 2.7, 2.4),
            sky_irradiance: Vec3::new(0.45, 0.7, 1.1),
            sky: None,
            shadow: None,
            moon_direction: Vec3::Y,
            moon_irradiance: Vec3::ZERO,
            lights: &[],
            clouds: None,
            fog_density: 0.0,
            fog_colour: None,
            mirror: None,
            mirror_level: None,
            objects: None,
            lists_all_objects: false,
            debug: None,
            viewport: None,
            jitter: Vec2::ZERO,
            exposure: 1.0,
            sky_intensity: 1.0,
            sky_rotation: Mat3::IDENTITY,
        }
    }

    /// The same frame with a back end's textures in place of its own.
    #[doc(hidden)]
    pub fn with_textures(
        &self,
        texture: impl Fn(&T) -> &'a Texture,
        sky: Option<SkyImage>,
    ) -> Host<'a> {
        let shadow =
            self.shadow.map(|ShadowMap { texture: map, to_clip, cascades, is_reversed }| {
                ShadowMap { texture: texture(map), to_clip, cascades, is_reversed }
            });
        Host {
            colour: texture(self.colour),
            depth: texture(self.depth),
            sky,
            shadow,
            clouds: (self.clouds)
                .map(|map| CloudMap::new(texture(map.texture), map.origin, map.extent)),
            mirror: self.mirror.map(texture),
            moon_direction: self.moon_direction,
            moon_irradiance: self.moon_irradiance,
            lights: self.lights,
            sun_direction: self.sun_direction,
            sun_irradiance: self.sun_irradiance,
            sky_irradiance: self.sky_irradiance,
            fog_density: self.fog_density,
            fog_colour: self.fog_colour,
            mirror_level: self.mirror_level,
            objects: self.objects,
            lists_all_objects: self.lists_all_objects,
            debug: self.debug,
            viewport: self.viewport,
            jitter: self.jitter,
            exposure: self.exposure,
            sky_intensity: self.sky_intensity,
            sky_rotation: self.sky_rotation,
        }
    }
}

impl Host<'_> {
    /// The viewport's first column and row, and its size.
    pub(crate) fn region(&self) -> [[u32; 2]; 2] {
        let whole = [0, 0, self.colour.width(), self.colour.height()];
        bytemuck::cast(self.viewport.unwrap_or(whole))
    }

    /// The camera that the scene was drawn with.
    pub(crate) fn jittered(&self, view: &View) -> View {
        if self.jitter == Vec2::ZERO {
            return *view;
        }
        let size = Vec2::from(self.region()[1].map(|side| side as f32));
        let shift = Vec2::new(2.0, -2.0) * self.jitter / size;
        View { projection: Mat4::from_translation(shift.extend(0.0)) * view.projection, ..*view }
    }

    /// The direction and the irradiance of the brighter of the sun and the moon, and of the other.
    fn sun_and_moon(&self) -> [(Vec3, Vec3); 2] {
        let both = [
            (self.sun_direction, self.sun_irradiance),
            (self.moon_direction, self.moon_irradiance),
        ];
        let [sun, moon] = both.map(|(direction, irradiance)| {
            let direction = direction.normalize();
            // Each fades out in the first degree below the horizon.
            (direction, irradiance * (1.0 + direction.y.to_degrees()).clamp(0.0, 1.0))
        });
        if moon.1.element_sum() > sun.1.element_sum() { [moon, sun] } else { [sun, moon] }
    }

    /// The point and spot lights in the target's unit, times `scale`. The fainter of the sun and the
    /// moon is among them, unless it is too faint to see.
    pub(crate) fn lamps(&self, scale: f32, view: &View, surface: &Surface) -> Lights {
        let (factor, [(_, main), (direction, other)]) =
            (self.exposure * scale, self.sun_and_moon());
        let mut lights = Lights::new(self.lights, factor, view, Some(surface));
        if other.element_sum() > 0.01 * main.element_sum() {
            lights.add_distant(direction, other * factor);
        }
        lights
    }

    /// The same frame with its light in the target's unit, times `scale`. Its sun is the moon, if that
    /// is brighter.
    pub(crate) fn exposed(&self, scale: f32) -> Self {
        let (factor, [(sun_direction, sun_irradiance), _]) =
            (self.exposure * scale, self.sun_and_moon());
        Self {
            sun_direction,
            sun_irradiance: sun_irradiance * factor,
            sky_irradiance: self.sky_irradiance * factor,
            fog_colour: self.fog_colour.map(|colour| colour * factor),
            sky_intensity: self.sky_intensity * factor,
            exposure: 1.0,
            ..self.clone()
        }
    }

    /// The factor from the target's unit of light to that of the water's own textures. It is 1
    /// unless they would overflow, and otherwise a power of two, which rounds nothing.
    pub(crate) fn light_scale(&self) -> f32 {
        let light = self.sun_irradiance.max(self.sky_irradiance).max(self.moon_irradiance);
        let brightest =
            light.max(self.fog_colour.unwrap_or_default()).max_element() * self.exposure;
        if brightest > MAX_UNSCALED_LIGHT { (2.0 - brightest.log2().ceil()).exp2() } else { 1.0 }
    }

    pub(crate) fn check(&self, device: &Device) -> Result<(), Error> {
        self.check_textures(device)?;
        check("mirror_level", self.mirror_level.unwrap_or(0.0), -1e9..=1e9, "m")?;
        let objects = self.objects.unwrap_or_default();
        check("objects", objects.len(), 0..=100_000, "in number")?;
        objects.iter().try_for_each(Object::check)?;

        let [origin, size] = self.region();
        for (axis, side) in [self.colour.width(), self.colour.height()].into_iter().enumerate() {
            if size[axis] == 0 || origin[axis].saturating_add(size[axis]) > side {
                return Err(Error::new("viewport", "must lie within colour, and not be empty"));
            }
            check("jitter", self.jitter[axis], -4.0..=4.0, "pixels")?;
        }
        self.check_light()
    }

    fn check_textures(&self, device: &Device) -> Result<(), Error> {
        let sampled =
            |field, texture, role, layers| check_texture(device, field, texture, role, layers);
        sampled("colour", self.colour, Role::Scene, 1)?;
        sampled("depth", self.depth, Role::SceneDepth, 1)?;
        if self.colour.desc.size != self.depth.desc.size {
            return Err(Error::new("depth", "must be the size of colour"));
        }
        match &self.sky {
            Some(SkyImage::Panorama(texture)) => sampled("sky", texture, Role::Filterable, 1)?,
            Some(SkyImage::Cube(texture)) if texture.width() == texture.height() => {
                sampled("sky", texture, Role::Filterable, 6)?
            }
            Some(SkyImage::Cube(_)) => return Err(Error::new("sky", "must have square faces")),
            None => {}
        }
        self.shadow.map_or(Ok(()), |shadow| shadow.check(device))?;
        self.clouds.map_or(Ok(()), |clouds| clouds.check(device))?;
        self.mirror.map_or(Ok(()), |mirror| sampled("mirror", mirror, Role::Filterable, 1))
    }

    fn check_light(&self) -> Result<(), Error> {
        for (field, direction) in
            [("sun_direction", self.sun_direction), ("moon_direction", self.moon_direction)]
        {
            direction
                .try_normalize()
                .ok_or_else(|| Error::new(field, "must be finite and not zero"))?;
        }
        Lights::check(self.lights)?;
        check("exposure", self.exposure, 1e-9..=1e6, "")?;
        check("sky_intensity", self.sky_intensity, 0.0..=1e9, "")?;
        for (field, light) in [
            ("sun_irradiance", self.sun_irradiance),
            ("moon_irradiance", self.moon_irradiance),
            ("sky_irradiance", self.sky_irradiance),
            ("fog_colour", self.fog_colour.unwrap_or_default()),
        ] {
            (light.to_array().into_iter())
                .try_for_each(|channel| check(field, channel, 0.0..=1e6, ""))?;
        }
        if !(self.sky_rotation * self.sky_rotation.transpose()).abs_diff_eq(Mat3::IDENTITY, 1e-3) {
            return Err(Error::new("sky_rotation", "must be a rotation or a reflection"));
        }
        check("fog_density", self.fog_density, 0.0..=100.0, "per metre")
    }
}
