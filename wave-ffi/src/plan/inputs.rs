//! A host's frame as the renderers take it.

use super::camera::{self, Clip};
use crate::frame::wave_frame;
use crate::memory::{at_most, read_each};
use crate::status::{Failure, Result, choose, given_length};
use crate::textures::wave_texture;
use bumpalo::Bump;
use bumpalo::collections::Vec as List;
use wave_core::axes::Axes;
use wave_core::glam::{Mat3, Vec3};
use wave_render::plan::{Device, Texture};
use wave_render::{CloudMap, DebugView, Host, ShadowMap, SkyImage};

const ROLES: [&str; 6] = ["colour", "depth", "sky", "shadow", "mirror", "clouds"];

/// The host's texture in one role. While it stays the same it keeps its id, and so its bind groups.
pub struct Import {
    pub given: wave_texture,
    pub texture: Texture,
    /// Whether the back end has been told of it.
    pub is_announced: bool,
}

/// In the order of `ROLES`.
#[derive(Default)]
pub struct Imports(pub [Option<Import>; ROLES.len()]);

impl Imports {
    pub fn update(&mut self, device: &Device, frame: &wave_frame) -> Result {
        let all = [frame.colour, frame.depth, frame.sky, frame.shadow, frame.mirror, frame.clouds];
        for ((import, given), role) in self.0.iter_mut().zip(all).zip(ROLES) {
            import.take_if(|import| import.given != given);
            if import.is_none() && given.handle != 0 {
                let texture =
                    device.import_texture(given.describe().map_err(|error| error.of(role))?);
                *import = Some(Import { given, texture, is_announced: false });
            }
        }
        Ok(())
    }
}

/// # Safety
/// The frame's cascades, lights and objects, and their shapes, live for `'a`.
pub unsafe fn host<'a>(
    frame: &wave_frame,
    imports: &'a Imports,
    (axes, clip): (Axes, Clip),
    arena: &'a Bump,
) -> Result<Host<'a>> {
    let [colour, depth, sky, shadow, mirror, clouds] =
        imports.0.each_ref().map(|import| import.as_ref().map(|import| &import.texture));
    let missing = |role| Failure::null(&format!("{role}: handle"));
    let mut host =
        Host::new(colour.ok_or_else(|| missing("colour"))?, depth.ok_or_else(|| missing("depth"))?);
    let to = axes.inward();

    let sun = frame.sun_direction.given().map(|direction| to.direction(direction).as_vec3());
    host.sun_direction = sun.unwrap_or(host.sun_direction);
    host.sun_irradiance =
        frame.sun_irradiance.given().map_or(host.sun_irradiance, |light| light.as_vec3());
    host.sky_irradiance =
        frame.sky_irradiance.given().map_or(host.sky_irradiance, |light| light.as_vec3());
    let moon = frame.moon_direction.given().map(|direction| to.direction(direction).as_vec3());
    host.moon_direction = moon.unwrap_or(host.moon_direction);
    host.moon_irradiance = frame.moon_irradiance.given().unwrap_or_default().as_vec3();
    let [origin, extent] =
        [frame.cloud_origin, frame.cloud_extent].map(|given| to.planar(given.into()));
    host.clouds = clouds.map(|texture| CloudMap::new(texture, origin, extent));
    at_most(frame.light_count, 4096, "lights")?;
    let mut lights = List::with_capacity_in(frame.light_count, arena);
    // SAFETY: the caller's promise.
    for light in unsafe { read_each(frame.lights, frame.light_count, "lights")? } {
        lights.push(light?.to_core(axes));
    }
    host.lights = lights.into_bump_slice();
    host.fog_colour = frame.fog_colour.given().map(|light| light.as_vec3());
    host.fog_density = (frame.fog_density / axes.unit()) as f32;
    (host.exposure, host.sky_intensity) = (frame.exposure as f32, frame.sky_intensity as f32);
    (host.mirror, host.mirror_level) = (mirror, given_length(frame.mirror_level, to));
    host.jitter = frame.jitter.into();
    // Draws always name their viewport, so that a back end need not know the target's size.
    let whole = [0, 0, frame.colour.width, frame.colour.height];
    host.viewport = Some(if frame.viewport == [0; 4] { whole } else { frame.viewport });
    let debug = choose("debug", frame.debug, &[0, 1, 2, 3, 4, 5, 6, 7_usize])?;
    host.debug = debug.checked_sub(1).map(|index| DebugView::ALL[index].1);

    if let Some(texture) = sky.cloned() {
        let second = if axes.flips() { -1.0 } else { 1.0 };
        (host.sky, host.sky_rotation) = match frame.sky.layers {
            6 => (Some(SkyImage::Cube(texture)), camera::outward(axes).as_mat3()),
            _ => (
                Some(SkyImage::Panorama(texture)),
                Mat3::from_diagonal(Vec3::new(1.0, 1.0, second)),
            ),
        };
    }
    if let Some(texture) = shadow {
        if !(1..=8).contains(&frame.cascade_count) {
            let rule = "cascades must number from 1 to 8 with a shadow map";
            return Err(Failure::value(format_args!("{rule}, got {}", frame.cascade_count)));
        }
        let mut cascades = List::new_in(arena);
        // SAFETY: the caller's promise.
        for cascade in unsafe { read_each(frame.cascades, frame.cascade_count, "cascades")? } {
            cascades.push(camera::cascade(&cascade?, frame, axes, clip));
        }
        let mut shadow = ShadowMap::cascaded(texture, cascades.into_bump_slice());
        shadow.is_reversed = frame.shadow_is_reversed != 0;
        host.shadow = Some(shadow);
    }
    if !frame.objects.is_null() || frame.object_count > 0 {
        at_most(frame.object_count, 100_000, "objects")?;
        let mut objects = List::with_capacity_in(frame.object_count, arena);
        // SAFETY: the caller's promise.
        let given = unsafe { read_each(frame.objects, frame.object_count, "objects")? };
        for (index, object) in given.enumerate() {
            // SAFETY: the caller's promise.
            objects.push(
                unsafe { object?.to_core(axes) }.map_err(|error| error.within("object", index))?,
            );
        }
        let mut ids = List::from_iter_in(objects.iter().map(|object| object.id), arena);
        ids.sort_unstable();
        if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Failure::value(format_args!(
                "objects must each have an id of their own, but two have {}",
                pair[0]
            )));
        }
        host.objects = Some(objects.into_bump_slice());
    }
    Ok(host)
}
