//! The uniforms of spray, bubbles, rain and waterfalls.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use wave_core::Surface;
use wave_core::look::{Finish, Style};

use super::particles::Particles;
use crate::effects::{basin_at_eye, eye_depth};
use crate::water::{Medium, foam_colour, linear};
use crate::{FrameInputs, Lights, View};

/// `clock` in `common.wgsl` wraps after this many seconds.
const CLOCK: f64 = 16.0;

/// `WhitewaterUniforms` in `common.wgsl`, which documents the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniforms {
    to_clip: Mat4,
    from_clip: Mat4,
    viewport: Vec4,
    waterline: Vec4,
    sun_direction: Vec3,
    fog_density: f32,
    sun_irradiance: Vec3,
    far_depth: f32,
    sky_irradiance: Vec3,
    eye_depth: f32,
    foam_colour: Vec3,
    cartoon: u32,
    water_colour: Vec3,
    falls: f32,
    wind: Vec3,
    clock: f32,
    forward: Vec3,
    perspective: f32,
    right: Vec3,
    pixel: f32,
    up: Vec3,
    has_image: u32,
    particles: Particles,
    medium: Medium,
    lights: Lights,
}

impl Uniforms {
    pub fn new(inputs: &FrameInputs, particles: Particles, has_image: bool) -> Self {
        let &FrameInputs { surface, view, look, host } = inputs;
        let basin = basin_at_eye(inputs);
        let (real, toon) = look.styles_of(basin);
        let (view, host) = (host.jittered(view), host.exposed(1.0));
        let [[x, y], [width, height]] = host.region();
        let is_cartoon = look.style == Style::Cartoon;
        let axis = |row| view.rotation.row(row).truncate().normalize_or_zero();
        // Just above the waves, the wind has about half of its speed at 10 m.
        let wind = 0.45 * surface.wind().as_vec2();
        Self {
            to_clip: view.to_clip(),
            from_clip: view.from_clip(),
            viewport: Vec4::from([x, y, width, height].map(|pixels| pixels as f32)),
            waterline: waterline(surface, &view),
            sun_direction: host.sun_direction.normalize(),
            fog_density: host.fog_density,
            sun_irradiance: host.sun_irradiance,
            far_depth: f32::from(!view.is_reversed_z()),
            sky_irradiance: host.sky_irradiance,
            eye_depth: eye_depth(inputs) as f32,
            foam_colour: foam_colour(look, &host),
            // The painterly finish has soft edges, as realistic spray does.
            cartoon: (is_cartoon && toon.finish == Finish::Crisp).into(),
            water_colour: match is_cartoon {
                true => linear(toon.near).midpoint(linear(toon.crest)),
                false => linear(real.colour) + 0.3 * linear(real.tint),
            },
            falls: look.effects.falls,
            wind: Vec3::new(wind.x, 0.0, wind.y),
            clock: (surface.time() / CLOCK).rem_euclid(1.0) as f32,
            forward: view.forward(),
            perspective: f32::from(!view.is_orthographic()),
            right: axis(0),
            pixel: 2.0 / (view.projection.y_axis.y.abs() * height as f32).max(1e-9),
            up: axis(1),
            has_image: has_image.into(),
            particles,
            medium: Medium::new(look, basin, &host),
            lights: inputs.host.lamps(1.0, &view, surface),
        }
    }
}

/// The plane that touches the surface at the eye, in clip space. It is positive in the air.
fn waterline(surface: &Surface, view: &View) -> Vec4 {
    // An orthographic near plane is too wide for one plane to fit the waves.
    if view.is_orthographic() {
        return Vec4::W;
    }
    let sample = surface.sample(glam::dvec2(view.eye.x, view.eye.z));
    let plane = sample.normal.extend(sample.normal.dot(view.eye - sample.position));
    view.from_clip().transpose() * plane.as_vec4()
}
