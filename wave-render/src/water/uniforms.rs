//! The uniforms that every pass of the water reads. Their WGSL struct is generated from here.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};
use wave_core::look::{Colour, ContactSource, Look, Style};
use wave_core::site::Basin;

use super::detail::{foam::LEVELS, ripples::BANDS};
use super::disturbance::bow::MAX_BOWS;
use super::mesh::{GRID, Mesh, anchor};
use super::objects::{dry_hulls::MAX_HULLS, wake_map::WAKE_LEVELS};
use super::underwater::Medium;
use crate::gpu::TextureFormat;
use crate::{Host, Lights, Target, View};

/// A little under the largest half float.
const MAX_HALF: f32 = 6e4;

trait Wgsl {
    const ALIGNMENT: usize;
    fn wgsl() -> String;
}

macro_rules! wgsl_types {
    ($($Type:ty, $name:literal, $alignment:literal;)*) => {
        $(impl Wgsl for $Type {
            const ALIGNMENT: usize = $alignment;
            fn wgsl() -> String {
                $name.into()
            }
        })*
    };
}

wgsl_types! {
    f32, "f32", 4; u32, "u32", 4; Vec2, "vec2f", 8; [i32; 2], "vec2i", 8;
    Vec3, "vec3f", 16; Vec4, "vec4f", 16; [i32; 4], "vec4i", 16; Mat4, "mat4x4f", 16;
    Medium, "TrochoidMedium", 16; Lights, "Lights", 16;
}

/// An array of four-component vectors.
#[repr(transparent)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Rows<T, const N: usize>(pub [T; N]);

impl<T: Wgsl, const N: usize> Wgsl for Rows<T, N> {
    const ALIGNMENT: usize = 16;
    fn wgsl() -> String {
        format!("array<{}, {N}>", T::wgsl())
    }
}

macro_rules! uniforms {
    ($($(#[$doc:meta])* $field:ident: $Type:ty,)*) => {
        /// Positions are in metres from the eye, and colours are linear.
        #[repr(C)]
        #[derive(Clone, Copy, Pod, Zeroable)]
        pub struct Uniforms {
            $($(#[$doc])* pub $field: $Type,)*
        }

        $(const _: () = assert!(std::mem::offset_of!(Uniforms, $field) % <$Type>::ALIGNMENT == 0);)*

        impl Uniforms {
            pub fn wgsl() -> String {
                let fields = [$(format!("{}: {}", stringify!($field), <$Type>::wgsl())),*];
                let import = "#import host/lights.wgsl, water/underwater/medium.wgsl";
                format!("{import}\nstruct WaterUniforms {{ {} }}", fields.join(", "))
            }
        }
    };
}

uniforms! {
    to_clip: Mat4,
    from_clip: Mat4,
    to_last_clip: Mat4,
    /// The columns of `Host::sky_rotation`.
    sky_rotation: Rows<Vec4, 3>,
    medium: Medium,
    /// `CellSize` in `mesh/mod.rs`.
    cell_size: Vec4,
    /// Least x and z, then greatest, in grid units from `anchor`: of the tiles, and of the water.
    rim: [i32; 4],
    bounds: [i32; 4],
    /// The grid point nearest the eye, and its offset from the eye in metres.
    anchor: [i32; 2],
    anchor_offset: Vec2,
    /// For each band of ripples: the eye's offset in the tile, tiles per metre, and the logarithm of
    /// its shortest wavelength.
    band_mappings: Rows<Vec4, BANDS>,
    /// For each band: the mean square slope that the wind adds, and that the sea's own waves have;
    /// then both again, summed over all shorter bands.
    band_slopes: Rows<Vec4, BANDS>,
    /// For each scrolling layer: the eye's offset in the tile, tiles per metre, and its slope.
    layers: Rows<Vec4, 2>,
    /// For each layer, the sign of its slopes along z; then for each, its share of their height.
    layer_factors: Vec4,
    /// For each level of foam: its least corner, its texels per metre, and its crest threshold.
    foam_mappings: Rows<Vec4, LEVELS>,
    /// For each level of foam: its least texel on the grid, a texel's width, and its cutoff.
    foam_grids: Rows<[i32; 4], LEVELS>,
    /// For each level of foam: where its least texel lay last frame in that level, then in the next.
    foam_shifts: Rows<Vec4, LEVELS>,
    /// For each level of the wake map: its centre, and the reciprocal of half its width.
    wake_mappings: Rows<Vec4, WAKE_LEVELS>,
    /// For each hull under way, the rows of `Bow::rows`; and in x, how many there are.
    bows: Rows<Vec4, { 3 * MAX_BOWS }>,
    bow_count: [i32; 4],
    /// For each dry hull: three rows that take a position to its voxels, and its first slice.
    hulls: Rows<Vec4, { 4 * MAX_HULLS }>,
    /// The centre of the near plane's height map; the reciprocal of half its width, or 0 if the
    /// whole near plane is under water; and the height of still water there.
    near_plane: Vec4,
    /// The eye's offset from the shore texture's corner, and the reciprocal of that texture's extent.
    shore_mapping: Vec4,
    /// The shore waves' phase, frequency, height and run-up.
    surf: Vec4,
    /// 1 in the sea on a coast, and the tide's height.
    coast: Vec2,
    /// The height of the lowest trough of any basin in view.
    lowest_water: f32,
    unused: f32,
    /// `look.shore`: swash, breakers, rapids, and the reach of lines.
    shore: Vec4,
    /// `anchor` in the site's own grid.
    site_anchor: [i32; 2],
    /// How steeply the ground falls away beyond the shore texture.
    sink_slope: f32,
    /// Whether this basin owns the foam accumulation maps.
    has_foam_map: u32,
    /// The eye's offset in the foam pattern, along and across the wind, and in the gust pattern.
    pattern_offset: Vec2,
    gust_offset: Vec2,
    wind_heading: Vec2,
    pixel_size: Vec2,
    /// Texels in the copy of the scene.
    scene_size: Vec2,
    /// 1 for a perspective camera and 0 for an orthographic one.
    perspective: f32,
    inverse_near_range: f32,
    /// Radiance of a level white surface in the sun's light alone.
    horizontal_sun: Vec3,
    /// Takes a height over the level to about 1 on a high crest.
    rise_scale: f32,
    forward: Vec3,
    /// The depth of the far plane.
    far_depth: f32,
    sun_direction: Vec3,
    fog_density: f32,
    sun_irradiance: Vec3,
    level: f32,
    sky_irradiance: Vec3,
    /// Significant height.
    wave_height: f32,
    /// Negative for the sky's colour.
    fog_colour: Vec3,
    /// Counts towards every distance in the mesh.
    eye_height: f32,
    deep_colour: Vec3,
    glitter: f32,
    distortion: f32,
    meniscus: f32,
    /// Whether the view reverses the winding of triangles.
    is_mirrored: u32,
    refraction: f32,
    glow_colour: Vec3,
    near_range: f32,
    foam_colour: Vec3,
    contact: f32,
    near_colour: Vec3,
    far_distance: f32,
    far_colour: Vec3,
    shallow_depth: f32,
    shallow_colour: Vec3,
    sparkles: f32,
    crest_colour: Vec3,
    cell_pattern: f32,
    trough_colour: Vec3,
    lines: f32,
    subsurface_colour: Vec3,
    subsurface: f32,
    perturbation: f32,
    /// The sine of the style's mask angle.
    mask: f32,
    wobble: f32,
    lit: u32,
    /// Wraps every 600 s, so whatever reads it makes whole cycles in that time.
    clock: f32,
    frame_time: f32,
    /// Tiles per metre.
    pattern_scale: f32,
    gust_scale: f32,
    gusts: f32,
    /// Foam that a gale lays in lines along the wind.
    streaks: f32,
    /// The crest factor at which unfiltered waves break.
    breaking: f32,
    /// The surface's own wavelength cutoff, in metres.
    min_cutoff: f32,
    /// The logarithm of the shortest wave of the last band that the wind adds to.
    longest_ripple: f32,
    has_foam_image: u32,
    /// Whether contact foam comes from listed objects, from the depth behind a pixel, and from the
    /// depth at two taps beside it.
    has_object_contact: u32,
    has_depth_contact: u32,
    has_nearby_contact: u32,
    /// The greatest distance to an object that the wake map holds.
    contact_range: f32,
    trails: f32,
    wake_ripples: f32,
    basin: u32,
    is_river: u32,
    has_wake_map: u32,
    sky_intensity: f32,
    /// From the target's unit of light to that of these uniforms, and back.
    light_scale: f32,
    output_scale: f32,
    /// The most that the target holds.
    max_output: f32,
    /// Whether the realistic style has a gloss ramp.
    has_gloss: u32,
    /// The layers' height at which foam begins, or 1 for none, and how fast it then thickens.
    peak_threshold: f32,
    peak_sharpness: f32,
    /// The viewport's first column and row.
    viewport_origin: Vec2,
    /// The eye's offset in patterns that are `BROAD_TILE` wide, in tiles: along the world's axes, and
    /// along and across the wind.
    broad_offset: Vec2,
    streak_offset: Vec2,
    /// The share of the sea that whitecaps cover, and its typical wavelength.
    whitecap_cover: f32,
    wavelength: f32,
    chop: f32,
    /// From 0 to 1 in a downpour.
    rain: f32,
    /// 1 more than the index of the dry hull that the eye is in, or 0.
    room: u32,
    /// From 0 in a breeze to 1 in a gale.
    gale: f32,
    /// From 0 in sunshine to 1 under a closed deck of cloud.
    gloom: f32,
    /// The reciprocal of the range at which whitecaps come to be scattered, or 0 if there are none.
    scatter_scale: f32,
    /// From a position to the host's map of clouds: an offset, and a scale.
    cloud_mapping: Vec4,
    lights: Lights,
}

/// From sRGB to linear RGB.
pub fn linear(colour: Colour) -> Vec3 {
    Vec3::from(colour)
        .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}

fn gloom(host: &Host) -> f32 {
    let [sun, sky] = [host.sun_irradiance, host.sky_irradiance].map(Vec3::element_sum);
    (1.25 - 2.5 * sun / (sun + sky).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// Linear RGB. A cartoon's foam stays white under a dull sky.
pub fn foam_colour(look: &Look, host: &Host) -> Vec3 {
    let light = host.sun_irradiance + host.sky_irradiance + f32::MIN_POSITIVE;
    let whitening = (0.6 * light.element_sum() / light).min(Vec3::splat(4.0));
    let share = if look.style == Style::Cartoon { 0.7 * gloom(host) } else { 0.0 };
    linear(look.foam.foam_colour) * Vec3::ONE.lerp(whitening, share)
}

/// From 0 with no rain to 1 in the hardest. The number of drops grows about as the rate's square root.
pub fn rain_strength(look: &Look) -> f32 {
    0.1 * look.effects.rain.sqrt()
}

/// A camera and a time.
pub type CameraAtTime = (View, f64);

impl Uniforms {
    pub fn set_camera(
        &mut self,
        (view, time): CameraAtTime,
        (last_view, last_time): CameraAtTime,
        [origin, size]: [[u32; 2]; 2],
    ) {
        self.to_clip = view.to_clip();
        self.from_clip = view.from_clip();
        self.to_last_clip =
            last_view.to_clip() * Mat4::from_translation((view.eye - last_view.eye).as_vec3());
        self.frame_time = (time - last_time) as f32;
        self.clock = time.rem_euclid(600.0) as f32;
        self.perspective = f32::from(!view.is_orthographic());
        (self.forward, self.is_mirrored) = (view.forward(), view.is_mirrored().into());
        self.far_depth = if view.is_reversed_z() { 0.0 } else { 1.0 };
        self.viewport_origin = Vec2::from(origin.map(|at| at as f32));
        self.pixel_size = 1.0 / Vec2::from(size.map(|side| side as f32));
    }

    pub fn set_mesh(&mut self, view: &View, mesh: &Mesh, patch: Option<[f64; 4]>) {
        let anchor = anchor(view);
        self.anchor = wave_core::shader::position(anchor);
        self.anchor_offset = (anchor - DVec3::xz(view.eye)).as_vec2();
        (self.cell_size, self.eye_height, self.rim) = (mesh.cell_size, mesh.height, mesh.rim);
        self.bounds = patch.map_or([i32::MIN, i32::MIN, i32::MAX, i32::MAX], |patch| {
            let corners = [DVec2::new(patch[0], patch[1]), DVec2::new(patch[2], patch[3])];
            bytemuck::cast(corners.map(|corner| {
                ((corner - anchor) * GRID).round().to_array().map(|units| units as i32)
            }))
        });
    }

    /// The host's light has been multiplied by `scale`.
    pub fn set_light(&mut self, host: &Host, scale: f32, target: Target) {
        self.sun_direction = host.sun_direction.normalize();
        (self.sun_irradiance, self.sky_irradiance) = (host.sun_irradiance, host.sky_irradiance);
        (self.fog_density, self.fog_colour) =
            (host.fog_density, host.fog_colour.unwrap_or(Vec3::NEG_ONE));
        self.horizontal_sun =
            host.sun_irradiance * self.sun_direction.y.max(0.0) / std::f32::consts::PI;
        self.gloom = gloom(host);
        self.sky_intensity = host.sky_intensity;
        self.sky_rotation.0 = [0, 1, 2].map(|column| host.sky_rotation.col(column).extend(0.0));
        let is_light = host.debug.is_none();
        (self.light_scale, self.output_scale) = (scale, if is_light { scale.recip() } else { 1.0 });
        self.max_output = match target.colour {
            TextureFormat::Rgb10a2Unorm => 1.0,
            format if is_light && format != TextureFormat::Rgba32Float => MAX_HALF,
            _ => f32::MAX,
        };
    }

    pub fn set_look(&mut self, look: &Look) {
        (self.near_range, self.contact) = (look.near_range, look.foam.contact);
        (self.trails, self.wake_ripples) = (look.wakes.trails, look.wakes.ripples);
        (self.distortion, self.meniscus) = (look.underwater.distortion, look.underwater.meniscus);
        self.inverse_near_range = 1.0 / look.near_range;
        (self.chop, self.rain) = (look.detail.chop, rain_strength(look));
        self.has_gloss = (!look.realistic.gloss.is_empty()).into();
    }

    /// Sets the colours of one basin, and all else that it may have of its own.
    pub fn set_style(&mut self, look: &Look, basin: Basin, host: &Host) {
        let (real, toon) = look.styles_of(basin);
        (self.medium, self.foam_colour) = (Medium::new(look, basin, host), foam_colour(look, host));
        (self.deep_colour, self.glow_colour) =
            (linear(real.colour), linear(real.glow_colour) * real.glow);
        (self.glitter, self.refraction) = (real.glitter, real.refraction);
        [self.near_colour, self.far_colour, self.shallow_colour] =
            [toon.near, toon.far, toon.shallow].map(linear);
        [self.crest_colour, self.trough_colour, self.subsurface_colour] =
            [toon.crest, toon.trough, toon.subsurface_colour].map(linear);
        (self.far_distance, self.shallow_depth, self.subsurface) =
            (toon.far_distance, toon.shallow_depth, toon.subsurface);
        (self.sparkles, self.cell_pattern, self.lines) = (toon.sparkles, toon.pattern, toon.lines);
        (self.perturbation, self.wobble, self.lit) =
            (toon.perturbation, toon.wobble, toon.lit.into());
        let angle = if look.style == Style::Cartoon { toon.mask_angle } else { real.mask_angle };
        self.mask = if angle < 90.0 { angle.to_radians().sin() } else { 2.0 };
    }

    pub fn set_contact_sources(&mut self, source: ContactSource, host: &Host) {
        let is_listed = host.objects.is_some();
        // The nearby taps find hulls that curve under the water, and a list is taken to have those.
        let [objects, depth, nearby] = match source {
            ContactSource::Objects => [is_listed, false, false],
            ContactSource::Depth => [false, true, true],
            ContactSource::Both => [is_listed, true, true],
            _ => [is_listed, !(is_listed && host.lists_all_objects), !is_listed],
        };
        [self.has_object_contact, self.has_depth_contact, self.has_nearby_contact] =
            [objects, depth, nearby].map(u32::from);
    }
}
