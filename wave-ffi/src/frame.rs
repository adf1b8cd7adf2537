//! Frames
//!
//! Positions, directions and matrices are in the axes and the unit of the frame's surface. A matrix is 16
//! floats in columns, as OpenGL, GLM and a row-vector DirectXMath matrix all have them.

use crate::geometry::{wave_vec2, wave_vec3};
use crate::lights::wave_light;
use crate::look::wave_look;
use crate::memory::{Out, read, records, write_output};
use crate::objects::wave_object;
use crate::plan::camera;
use crate::status::{WAVE_UNSET, guard, wave_status};
use crate::surface::{borrow_surface, wave_surface};
use crate::textures::wave_texture;
use std::ptr;

/// For wave_renderer_desc.clip, which describes your projections and your shadow maps' too. With no flag,
/// they are as in Direct3D, Metal and WebGPU: depth runs from 0 to 1, and +Y is at a texture's first row.
/// With this one, depth runs from -1 to 1.
pub const WAVE_CLIP_SIGNED_DEPTH: u32 = 1;
/// With this one, -Y is at a texture's first row.
pub const WAVE_CLIP_FLIPPED_Y: u32 = 2;
/// OpenGL without glClipControl has both.
pub const WAVE_CLIP_OPENGL: u32 = 3;
/// Vulkan has the second, unless your viewport's height is negative.
pub const WAVE_CLIP_VULKAN: u32 = 2;

/// For wave_frame.debug: the water's colour.
pub const WAVE_DEBUG_NONE: u32 = 0;
/// The signals of the manual's debug views. Vectors are in m, with Y up and right-handed.
pub const WAVE_DEBUG_POSITION: u32 = 1;
pub const WAVE_DEBUG_NORMALS: u32 = 2;
pub const WAVE_DEBUG_CREST: u32 = 3;
pub const WAVE_DEBUG_FOAM: u32 = 4;
pub const WAVE_DEBUG_MASK: u32 = 5;
pub const WAVE_DEBUG_RINGS: u32 = 6;
pub const WAVE_DEBUG_UNDERWATER: u32 = 7;

/// One cascade of the sun's shadow map.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_cascade {
    /// Set by WAVE_CASCADE_INIT.
    pub size: usize,
    /// From a position in the world, minus the frame's shadow_origin, to its clip space.
    pub to_clip: [f32; 16],
    /// Its part of an atlas, in texture coordinates: the least u and v, the width and the height.
    pub region: [f32; 4],
    /// Its layer of the texture.
    pub layer: u32,
}

/// All that one view of one frame is drawn from. It needs a surface, a camera, colour and depth.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_frame {
    /// Set by WAVE_FRAME_INIT.
    pub size: usize,
    /// The sea at the frame's time.
    pub surface: *const wave_surface,
    /// NULL is the default look.
    pub look: *const wave_look,
    /// Where the camera is. The water is drawn relative to it, so it is as fine far out as at the origin.
    pub eye: wave_vec3,
    /// From the world to the view, with X to the right and Y up. Its translation is ignored.
    pub view: [f32; 16],
    /// From the view to clip space, without jitter: perspective, orthographic or off-axis, with standard
    /// or reversed depth.
    pub projection: [f32; 16],
    /// Your opaque scene, in linear light. It is copied, so it may be the texture that is drawn into.
    pub colour: wave_texture,
    /// Its depth, of the same size. Either may be multisampled.
    pub depth: wave_texture,
    /// The part of those and of the target that the view fills: its first column and row, its width and its
    /// height. All zeros is the whole of colour.
    pub viewport: [u32; 4],
    /// How far your picture is shifted along columns and rows for temporal antialiasing, in pixels.
    pub jitter: [f32; 2],
    /// Towards the sun. Until they are set, this and the two irradiances give an afternoon in which white
    /// shows as about 1.
    pub sun_direction: wave_vec3,
    /// Linear RGB on a surface that faces the sun, in any unit, such as the lux.
    pub sun_irradiance: wave_vec3,
    /// On a level surface, from the rest of the sky.
    pub sky_irradiance: wave_vec3,
    /// A white matt surface shows its irradiance over pi, times this.
    pub exposure: f64,
    /// Per unit: over a distance d, fog replaces 1 - exp(-fog_density*d) of a colour.
    pub fog_density: f64,
    /// The fog's radiance. Unset, it is the sky's at the horizon.
    pub fog_colour: wave_vec3,
    /// What the water reflects: a cube map of 6 layers, or else a panorama whose first row is the zenith and
    /// whose u is 1/2 + atan2(second horizontal axis, X)/(2*pi). With none, a clear sky is made from the light.
    pub sky: wave_texture,
    /// The factor from the sky's texels to radiance.
    pub sky_intensity: f64,
    /// The sun's shadow map, if you have one. All outside it is lit.
    pub shadow: wave_texture,
    /// Its 1 to 8 cascades, from the finest. A point takes the first that holds it.
    pub cascades: *const wave_cascade,
    /// How many there are.
    pub cascade_count: usize,
    /// What the cascades' matrices measure from.
    pub shadow_origin: wave_vec3,
    /// For planar reflections: what is above mirror_level, drawn at any size by the camera's mirror image, so
    /// that it lines up with the viewport. Colour and alpha are 0 where it shows only sky. Without it, a look
    /// with planar reflections gets screen-space ones.
    pub mirror: wave_texture,
    /// The height of the mirror, which wave_frame_mirror_level chooses. Unset, it is the sea's level.
    pub mirror_level: f64,
    /// Towards the moon, and its light as for the sun. The shadow map is that of the brighter of the two.
    pub moon_direction: wave_vec3,
    /// Until it is set there is no moon.
    pub moon_irradiance: wave_vec3,
    /// Point and spot lights. The 32 that are brightest at the eye, of those that reach into the view, are used.
    pub lights: *const wave_light,
    /// At most 4,096.
    pub light_count: usize,
    /// The shadows of clouds, if you have them. Red is the share of direct light that gets through. It tiles,
    /// with its columns along X and its rows along the second horizontal axis.
    pub clouds: wave_texture,
    /// Where its first corner lies. Move it to make the shadows drift.
    pub cloud_origin: wave_vec2,
    /// Its size along each axis.
    pub cloud_extent: wave_vec2,
    /// What is in the water. Foam round anything else comes from depth. With NULL there are no wakes.
    pub objects: *const wave_object,
    /// At most 100,000.
    pub object_count: usize,
    /// Not 0 if the shadow map's depth is greatest nearest the sun.
    pub shadow_is_reversed: u32,
    /// Not 0 to make every pipeline that frames like this one can need, so that a dive or a first wake causes
    /// no hitch. They must have the same style, finish, reflections, kind of detail, use of a realistic gloss
    /// ramp or mask, kind of site, and kinds of texture, and be alike in having rain, clouds, lights and a
    /// disturbed surface or not.
    pub warm_up: u32,
    /// Such as WAVE_DEBUG_NORMALS, to draw that in place of the water's colour.
    pub debug: u32,
}

records!(wave_cascade, wave_frame);

impl Default for wave_cascade {
    fn default() -> Self {
        Self { size: 0, to_clip: [0.0; 16], region: [0.0, 0.0, 1.0, 1.0], layer: 0 }
    }
}

impl Default for wave_frame {
    fn default() -> Self {
        let (none, unset) = (wave_texture::default(), wave_vec3::UNSET);
        Self {
            size: 0,
            surface: ptr::null(),
            look: ptr::null(),
            eye: wave_vec3::default(),
            view: [0.0; 16],
            projection: [0.0; 16],
            colour: none,
            depth: none,
            viewport: [0; 4],
            jitter: [0.0; 2],
            sun_direction: unset,
            sun_irradiance: unset,
            sky_irradiance: unset,
            exposure: 1.0,
            fog_density: 0.0,
            fog_colour: unset,
            sky: none,
            sky_intensity: 1.0,
            shadow: none,
            cascades: ptr::null(),
            cascade_count: 0,
            shadow_origin: wave_vec3::default(),
            mirror: none,
            mirror_level: WAVE_UNSET,
            moon_direction: unset,
            moon_irradiance: wave_vec3::default(),
            lights: ptr::null(),
            light_count: 0,
            clouds: none,
            cloud_origin: wave_vec2::default(),
            cloud_extent: wave_vec2::default(),
            objects: ptr::null(),
            object_count: 0,
            shadow_is_reversed: 0,
            warm_up: 0,
            debug: WAVE_DEBUG_NONE,
        }
    }
}

/// The height to draw the mirror about: that of the sea or the lake that fills most of the view. It needs only
/// the frame's surface and camera. `clip` is as in wave_renderer_desc.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_frame_mirror_level(
    frame: *const wave_frame,
    clip: u32,
    level: Out<f64>,
) -> wave_status {
    let find = || {
        // SAFETY: the caller passes a frame with a live surface.
        let (frame, surface) =
            unsafe { read(frame, "frame").map(|frame| (frame, frame.surface.as_ref()))? };
        let (surface, axes) = borrow_surface(surface)?;
        let view = camera::view(&frame, axes, camera::Clip::new(clip)?)?;
        Ok(axes.outward().length(wave_render::mirror_level(surface, &view)))
    };
    guard(|| write_output(level, "level", find))
}
