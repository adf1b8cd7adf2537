// Fills the environment map from each kind of source. The corners outside the disc repeat the horizon.

#import gpu/math.wgsl
#import gpu/texel.wgsl
#import water/common.wgsl
#import clouds
#binding clamped, sky_cube, sky_panorama, tiled

// `lowest` keeps a source's first row under the horizon, which may be ground or sea, out of the map.
fn environment_direction(uv: vec2f, lowest: f32) -> vec3f {
    let disc = (uv - 0.5) / 0.49;
    let spread = dot(disc, disc);
    let up = max((1.0 - spread) / (1.0 + spread), min(lowest, 0.9));
    let across = disc * inverseSqrt(max(spread, 1e-12)) * sqrt(1.0 - up * up);
    return vec3f(across.x, up, across.y);
}

// The inverse of `cloud_uv`.
fn cloud_shadow(at: Texel) -> f32 {
    let out = 2.0 * at.uv - 1.0;
    let stretch = 1.0 / (1.0 - abs(out));
    let width = 2.0 * CLOUD_REACH * stretch * stretch * (at.uv / at.centre) * abs(water.cloud_mapping.zw);
    return saturate(read_clouds(water.cloud_mapping.xy + CLOUD_REACH * out * stretch * water.cloud_mapping.zw, max(width.x, width.y)));
}

// The water draws the sun's highlight itself, so a sun in the source is clamped away.
fn without_sun(at: Texel, radiance: vec3f) -> vec4f {
    let limit = min(4.0 * dot(water.sun_irradiance + water.sky_irradiance, LUMA) + 4.0, MAX_RADIANCE);
    return vec4f(clamp_radiance(radiance, limit), cloud_shadow(at));
}

// The direction at which the host's image is read.
fn image_direction(uv: vec2f, lowest: f32) -> vec3f {
    let columns = water.sky_rotation;
    return mat3x3f(columns[0].xyz, columns[1].xyz, columns[2].xyz) * environment_direction(uv, lowest);
}

fn from_panorama(at: Texel) -> vec4f {
    let ray = image_direction(at.uv, 1.7 / f32(textureDimensions(sky_panorama).y));
    // The nudge keeps atan2 defined straight up.
    let uv = vec2f(atan2(ray.z, ray.x + 1e-12) / TAU + 0.5, max(acos(clamp(ray.y, -1.0, 1.0)) / PI, 0.5 / f32(textureDimensions(sky_panorama).y)));
    return without_sun(at, water.sky_intensity * textureSampleLevel(sky_panorama, tiled, uv, 0.0).rgb);
}

fn from_cube(at: Texel) -> vec4f {
    return without_sun(at, water.sky_intensity * textureSampleLevel(sky_cube, clamped, image_direction(at.uv, 1.1 / f32(textureDimensions(sky_cube).y)), 0.0).rgb);
}

// A clear sky that gives about the host's irradiance: deep overhead, pale at the horizon, and
// warm round the sun.
fn from_light(at: Texel) -> vec4f {
    let ray = environment_direction(at.uv, 0.0);
    let mean = water.sky_irradiance / PI;
    let pale = 2.2 * mix(mean, vec3f(dot(mean, LUMA)), 0.6);
    let haze = exp(-5.0 * ray.y);
    let halo = exp(6.0 * (dot(ray, water.sun_direction) - 1.0)) * (0.03 + 0.12 * haze);
    return without_sun(at, mix(0.85 * mean, pale, haze) + halo * water.sun_irradiance);
}
