// What spray and waterfalls share. Positions are in metres from the eye, along the world's axes.

#import gpu/math.wgsl
#import host/lights.wgsl
#import host/shadow.wgsl
#import water/underwater/medium.wgsl
#import host_depth
#binding whitewater

// The box that raindrops or specks fill: its corner's offset from the eye in boxes, and its width.
struct Particles {
    offset: vec3f,
    width: f32,
}

struct WhitewaterUniforms {
    to_clip: mat4x4f,
    from_clip: mat4x4f,
    // Its first column and row, and its size.
    viewport: vec4f,
    // The surface near the eye, as a plane in clip space that is positive in the air.
    waterline: vec4f,
    sun_direction: vec3f,
    fog_density: f32,
    sun_irradiance: vec3f,
    // The depth of the far plane.
    far_depth: f32,
    sky_irradiance: vec3f,
    // How far the eye is under the surface, or 0 if it is not in water.
    eye_depth: f32,
    foam_colour: vec3f,
    cartoon: u32,
    // Of a sheet of water with no air in it.
    water_colour: vec3f,
    // How white waterfalls are.
    falls: f32,
    wind: vec3f,
    // From 0 to 1 in 16 s, so whatever reads it makes whole cycles in that time.
    clock: f32,
    forward: vec3f,
    // 1 for a perspective camera and 0 for an orthographic one.
    perspective: f32,
    right: vec3f,
    // Metres across a pixel, for each unit of clip space's w.
    pixel: f32,
    up: vec3f,
    has_image: u32,
    particles: Particles,
    medium: TrochoidMedium,
    lights: Lights,
}

fn pixel_to_clip(pixel: vec2f) -> vec2f {
    return uv_to_clip((pixel - whitewater.viewport.xy) / whitewater.viewport.zw);
}

// The position of what the host and the water have drawn at a pixel.
fn scene_position(pixel: vec2f) -> vec3f {
    let depth = depth_at(vec2i(pixel));
    let coord = whitewater.from_clip * vec4f(pixel_to_clip(pixel), depth, 1.0);
    return select(coord.xyz / max(coord.w, 1e-9), whitewater.forward * 1e9, depth == whitewater.far_depth);
}

// Metres by which a position is in front of that. Nothing is, across the waterline from the eye.
fn clearance(pixel: vec2f, position: vec3f) -> f32 {
    let is_submerged = dot(whitewater.waterline, vec4f(pixel_to_clip(pixel), 1.0 - whitewater.far_depth, 1.0)) < 0.0;
    return select(dot(scene_position(pixel) - position, whitewater.forward), -1e6, is_submerged != (whitewater.eye_depth > 0.0));
}

fn to_viewer(position: vec3f) -> vec3f {
    return -normalize(mix(whitewater.forward, position + 1e-6, whitewater.perspective));
}

// The radiance of foam that takes this share of the sun.
fn foam_light(sunshine: f32) -> vec3f {
    return whitewater.foam_colour * (whitewater.sun_irradiance * sunshine + select(1.4, 1.1, whitewater.cartoon != 0u) * whitewater.sky_irradiance) / PI;
}

// The radiance of foam in the light of the point and spot lights. It scatters mostly forward.
fn lamplight(position: vec3f) -> vec3f {
    var sum = vec3f(0.0);
    for (var index = 0u; index < whitewater.lights.count; index++) {
        let ray = incident(whitewater.lights.all[index], position);
        let onward = saturate(-dot(to_viewer(position), ray.to_light));
        let is_beside = (((whitewater.lights.submerged >> index) & 1u) != 0u) == (whitewater.eye_depth > 0.0);
        sum += ray.irradiance * ((0.6 + 1.5 * onward * onward) * f32(is_beside));
    }
    return whitewater.foam_colour * sum / PI;
}

// The radiance of a white mote under water, and in alpha the share of that which reaches the eye.
fn underwater_light(position: vec3f) -> vec4f {
    let absorption = whitewater.medium.absorption.rgb;
    let sunlight = foam_light(0.6 * sun_visibility(position)) * exp(-absorption * max(whitewater.eye_depth - position.y, 0.0));
    let clear = exp(-absorption * length(position));
    let most = max(clear.r, max(clear.g, clear.b));
    let scattered = trochoid_scattered(whitewater.medium, -to_viewer(position), whitewater.eye_depth);
    return vec4f((sunlight + lamplight(position)) * clear / max(most, 1e-9) + 0.7 * scattered, most * most);
}

// Metres across a pixel at a position.
fn pixel_width(position: vec3f) -> f32 {
    return whitewater.pixel * max((whitewater.to_clip * vec4f(position, 1.0)).w, 1e-3);
}

// A direction as the camera sees it, along its right and its up.
fn on_screen(direction: vec3f) -> vec2f {
    return vec2f(dot(direction, whitewater.right), dot(direction, whitewater.up));
}

// A point of a quad that faces the camera. `along` is its unit x axis on the screen.
fn billboard(centre: vec3f, along: vec2f, offset: vec2f) -> vec3f {
    let turned = along * offset.x + vec2f(-along.y, along.x) * offset.y;
    return centre + turned.x * whitewater.right + turned.y * whitewater.up;
}

// Spray fades out with fog instead of taking its colour, since what is behind is already fogged.
fn fog_transmittance(position: vec3f) -> f32 {
    return exp(-whitewater.fog_density * length(position));
}

// The cap keeps a half-float target finite.
fn premultiplied(radiance: vec3f, alpha: f32) -> vec4f {
    return vec4f(min(radiance, vec3f(MAX_RADIANCE)), 1.0) * saturate(alpha);
}
