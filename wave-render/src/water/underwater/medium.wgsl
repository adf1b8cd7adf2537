// Absorption and scattering in water, seen from above or from within. It binds nothing.

// `Medium` in `medium.rs`. Each member's w is unused.
struct TrochoidMedium {
    // Per metre.
    absorption: vec4f,
    // The radiance of endless water, straight down and sideways, just under the surface.
    deep: vec4f,
    haze: vec4f,
    // Towards the sun, after refraction.
    sun: vec4f,
    // Per metre and steradian.
    scattering: vec4f,
}

// The light that endless water scatters back along `ray`, to an eye `eye_depth` metres down.
fn trochoid_scattered(medium: TrochoidMedium, ray: vec3f, eye_depth: f32) -> vec3f {
    // Scattering is mostly forward, and fades from `haze` at the horizontal to `deep` straight down.
    let forward = 0.5 + 0.5 * dot(ray, medium.sun.xyz);
    let haze = medium.haze.rgb * (0.8 + 1.1 * forward * forward * forward);
    let level = saturate(1.0 + ray.y);
    let dimmed = exp(-0.45 * medium.absorption.rgb * max(eye_depth, 0.0));
    return mix(medium.deep.rgb, haze, level * sqrt(level)) * dimmed;
}

// A solid lit as if in air, `depth` metres down and behind `path` metres of water. What is absorbed
// gives way to `scattered` light.
fn trochoid_through_water(medium: TrochoidMedium, colour: vec3f, path: f32, depth: f32, scattered: vec3f) -> vec3f {
    let clear = exp(-medium.absorption.rgb * path);
    let scattered_share = 1.0 - clear * exp(-medium.absorption.b * path);
    return colour * clear * exp(-medium.absorption.rgb * max(depth, 0.0)) + scattered * scattered_share;
}
