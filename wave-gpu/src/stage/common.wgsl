// The stage's uniforms. Positions are in metres from the main camera's eye, along the world's axes.

#import gpu/math.wgsl
#import host/lights.wgsl
#import terrain/uniform.wgsl
#binding globals

struct Sky {
    // At night these are the moon's.
    sun_direction: vec3f,
    fog_density: f32,
    sun_irradiance: vec3f,
    exposure: f32,
    sky_irradiance: vec3f,
    cloud_cover: f32,
    // Radiance of a white surface that faces the sun, at the height of each layer of cloud.
    cumulus_sun: vec3f,
    // From 0 to 1 as the clouds close into one deck.
    overcast: f32,
    cirrus_sun: vec3f,
    cartoon: u32,
    // Mean radiance of the clear sky round the clouds.
    cloud_ambient: vec3f,
    // Metres that the clouds have drifted: now, and as the panorama shows them.
    drift: f32,
    // Mean radiance of the underside of a closed deck.
    deck: vec3f,
    panorama_drift: f32,
    // How far a sky image is turned about the vertical, in turns.
    rotation: f32,
    cloud_shadows: f32,
    // The eye's place in the clouds' tile.
    cloud_origin: vec2f,
    // Towards the sun, even when it has set.
    true_sun: vec3f,
    // From 0 at sunset to 1 when the stars are out.
    darkness: f32,
    // 0 by day.
    moon_phase: f32,
    // How far the clouds part round the sun or the moon.
    parting: f32,
}

struct Globals {
    to_clip: mat4x4f,
    from_clip: mat4x4f,
    // The shadow maps from the finest to the widest, metres across their texels, and how many are in use.
    to_shadows: array<mat4x4f, 3>,
    shadow_texels: vec3f,
    shadow_count: u32,
    // The eye of the camera that is drawing, which differs from the main one in the mirror.
    viewer: vec3f,
    // Nothing under this height is drawn.
    lowest: f32,
    // In x and z, the eye's place in the ground's pattern; in y, the ground's height.
    ground_origin: vec3f,
    // -1 in the mirror, where triangles wind the other way.
    winding: f32,
    // The eye's height in the world.
    altitude: f32,
    banded: u32,
    filmic: u32,
    encode_srgb: u32,
    terrain: TerrainUniform,
    sky: Sky,
    lights: Lights,
}

// Works in homogeneous terms, so that it holds with no far plane and with no perspective.
fn view_ray(uv: vec2f) -> vec3f {
    let near = globals.from_clip * vec4f(uv_to_clip(uv), 1.0, 1.0);
    let far = globals.from_clip * vec4f(uv_to_clip(uv), 0.0, 1.0);
    return normalize(far.xyz * near.w - near.xyz * far.w);
}

// The angle across a pixel, in radians, in a picture of this size.
fn pixel_angle(uv: vec2f, size: vec2f) -> f32 {
    return distance(view_ray(uv), view_ray(uv + vec2f(0.0, 1.0 / size.y)));
}

// Where a direction lies in an equirectangular image. The nudge keeps atan2 defined straight up.
fn panorama_uv(direction: vec3f) -> vec2f {
    return vec2f(atan2(direction.z, direction.x + 1e-12) / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

fn greyed(colour: vec3f, share: f32) -> vec3f {
    return mix(colour, vec3f(dot(colour, LUMA)), share);
}
