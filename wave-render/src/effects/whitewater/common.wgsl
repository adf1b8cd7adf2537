// What spray and waterfalls share. Positions are in metres from the eye, along the world's axes.

#import gpu/math.wgsl
#import host/shadow.wgsl
#import host_depth
#binding whitewater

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

fn pixel_to_clip(pixel: vec2f) -> vec2f {
    return uv_to_clip((pixel - whitewater.viewport.xy) / whitewater.viewport.zw);
}

// The position of what the host and the water have drawn at a pixel.
fn scene_position(pixel: vec2f) -> vec3f {
    let depth = depth_at(vec2i(pixel));
    let coord = whitewater.from_clip * vec4f(pixel_to_clip(pixel), depth, 1.0);
    return select(coord.xyz / max(coord.w, 1e-9), whitewater.forward * 1e9, depth == whitewater.far_depth);
}

// Metres by which a position is in front of that. Nothing is, where the view starts under water.
fn clearance(pixel: vec2f, position: vec3f) -> f32 {
    let is_submerged = dot(whitewater.waterline, vec4f(pixel_to_clip(pixel), 1.0 - whitewater.far_depth, 1.0)) < 0.0;
    return select(dot(scene_position(pixel) - position, whitewater.forward), -1e6, is_submerged);
}

fn to_viewer(position: vec3f) -> vec3f {
    return -normalize(mix(whitewater.forward, position + 1e-6, whitewater.perspective));
}

// The radiance of foam that takes this share of the sun.
fn foam_light(sunshine: f32) -> vec3f {
    return whitewater.foam_colour * (whitewater.sun_irradiance * sunshine + 1.2 * whitewater.sky_irradiance) / PI;
}

// Spray fades out with fog instead of taking its colour, since what is behind is already fogged.
fn fog_transmittance(position: vec3f) -> f32 {
    return exp(-whitewater.fog_density * length(position));
}

// The cap keeps a half-float target finite.
fn premultiplied(radiance: vec3f, alpha: f32) -> vec4f {
    return vec4f(min(radiance, vec3f(MAX_RADIANCE)), 1.0) * saturate(alpha);
}
