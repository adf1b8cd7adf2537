// What spray and waterfalls share. Positions are in metres from the eye, along the world's axes.

struct Air {
    to_clip: mat4x4f,
    from_clip: mat4x4f,
    to_shadow: mat4x4f,
    sun_direction: vec3f,
    fog_density: f32,
    sun_irradiance: vec3f,
    // The depth of the far plane.
    far_depth: f32,
    sky_irradiance: vec3f,
    has_shadow: u32,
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
}

@group(0) @binding(0) var<uniform> air: Air;
@group(0) @binding(1) var tiled: sampler;
@group(0) @binding(2) var compared: sampler_comparison;

@group(1) @binding(0) var host_depth: Depth;
@group(1) @binding(1) var shadow_map: texture_depth_2d;
// As `froth.wgsl` paints it.
@group(1) @binding(2) var froth: texture_2d<f32>;
@group(1) @binding(3) var fall_image: texture_2d<f32>;
@group(1) @binding(4) var depth_sampler: sampler;

// What the host and the water have drawn at a pixel.
fn solid_at(pixel: vec2f) -> vec3f {
    let depth = depth_at(vec2i(pixel));
    let place = air.from_clip * vec4f(uv_to_clip(pixel / vec2f(textureDimensions(host_depth))), depth, 1.0);
    return select(place.xyz / max(place.w, 1e-9), air.forward * 1e9, depth == air.far_depth);
}

// Metres by which a position is in front of that.
fn clearance(pixel: vec2f, position: vec3f) -> f32 {
    return dot(solid_at(pixel) - position, air.forward);
}

fn to_viewer(position: vec3f) -> vec3f {
    return -normalize(mix(air.forward, position + 1e-6, air.perspective));
}

fn sunlit(position: vec3f) -> f32 {
    let clip = air.to_shadow * vec4f(position, 1.0);
    if air.has_shadow == 0u || any(abs(clip.xyz) >= vec3f(clip.w)) {
        return 1.0;
    }
    let place = clip.xyz / clip.w;
    return textureSampleCompareLevel(shadow_map, compared, place.xy * vec2f(0.5, -0.5) + 0.5, place.z);
}

// The radiance of foam that takes this share of the sun.
fn foam_light(sunshine: f32) -> vec3f {
    return air.foam_colour * (air.sun_irradiance * sunshine + 1.2 * air.sky_irradiance) / PI;
}

// Fog is let in by fading, since what is behind is already fogged.
fn unfogged(position: vec3f) -> f32 {
    return exp(-air.fog_density * length(position));
}

// 1 where `signal` is positive, with an edge one pixel wide.
fn crisp(signal: f32) -> f32 {
    return saturate(0.5 + signal / max(fwidth(signal), 1e-5));
}

// The cap keeps a half-float target finite.
fn premultiplied(radiance: vec3f, alpha: f32) -> vec4f {
    return vec4f(min(radiance, vec3f(6e4)), 1.0) * saturate(alpha);
}
