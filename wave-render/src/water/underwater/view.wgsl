// The view from under the surface. `near_plane.rs` explains the mask.

#import gpu/math.wgsl
#import host/shadow.wgsl
#import water/common.wgsl
#import water/objects/dry_hulls.wgsl
#import water/shading/lamps.wgsl
#import water/underwater/medium.wgsl
#binding near_plane_heights, patterns, tiled
#const FULL_SHADING, HAS_LIGHTS, HEIGHTS_SIZE

// The part of a pixel's ray that is in water.
struct Sightline {
    start: vec3f,
    ray: vec3f,
    path: f32,
    // The pixel's place on the screen.
    uv: vec2f,
}

// Where a pixel's ray may first be in water: on the near plane, or as it leaves a dry room.
fn water_entry(uv: vec2f) -> vec3f {
    let point = water.from_clip * vec4f(uv_to_clip(uv), 1.0 - water.far_depth, 1.0);
    let start = point.xyz / point.w;
    if water.room == 0u {
        return start;
    }
    let ray = safe_normalize(mix(water.forward, start, water.perspective));
    return start + ray * hull_exit(water.room - 1u, start, ray);
}

fn height_at(texel: vec2i) -> f32 {
    let bits = textureLoad(near_plane_heights, texel, 0).r;
    return select(bitcast<f32>(bits), -1e3, bits == 0u);
}

// How many pixels under the waterline this one is. It is negative in the air.
fn submersion_at(start: vec3f) -> f32 {
    if water.near_plane.z == 0.0 {
        return 1e6;
    }
    let coord = (0.5 + 0.5 * (start.xz - water.near_plane.xy) * water.near_plane.z) * HEIGHTS_SIZE - 0.5;
    let texel = vec2i(coord);
    let share = coord - vec2f(texel);
    let near = mix(height_at(texel), height_at(texel + vec2(1, 0)), share.x);
    let far = mix(height_at(texel + vec2(0, 1)), height_at(texel + vec2(1, 1)), share.x);
    let depth = mix(near, far, share.y) - start.y;
    return depth / max(length(vec2f(dpdx(depth), dpdy(depth))), 1e-12);
}

// The share of the sun's light that is in shadow along a sightline, weighted towards its start.
fn shadowed_share(line: Sightline) -> f32 {
    const STEPS = 10;
    const REACH = 16.0;
    // The light has been refracted, so the shadow map is read in line with where it came in.
    let sun = water.medium.sun.xyz;
    let lift = sun / sun.y - water.sun_direction / max(water.sun_direction.y, 0.2);
    let start = line.start + lift * (water.near_plane.w - line.start.y);
    let along = line.ray - lift * line.ray.y;
    let cascade = cascade_over(start, start + along * min(line.path, REACH));
    let origin = cascade.to_clip * vec4f(start, 1.0);
    let direction = cascade.to_clip * vec4f(along, 0.0);
    let jitter = dither(line.uv / water.pixel_size);
    var sum = 0.0;
    for (var index = 0; index < STEPS; index++) {
        let share = (f32(index) + jitter) / f32(STEPS);
        let range = REACH * share * (0.3 + 0.7 * share);
        if range >= line.path {
            break;
        }
        sum += (1.0 - abs(clip_visibility(cascade, origin + direction * range))) * saturate(0.7 * (line.path - range)) * (1.3 - share);
    }
    return sum / f32(STEPS);
}

// God rays, as a factor near 1: the noise pattern, projected along the sun, at a few ranges on a ray.
fn light_shafts(line: Sightline) -> f32 {
    let sun = water.medium.sun.xyz;
    let slant = line.ray.xz - sun.xz * (line.ray.y / sun.y);
    var sum = 0.0;
    for (var range = 2.5; range < select(4.0, 12.0, FULL_SHADING); range *= 2.0) {
        let uv = along_wind(slant * range) + water.pattern_offset + vec2f(cycle(7.0), range * 0.37);
        sum += (textureSampleLevel(patterns, tiled, uv * 0.5, 2.0).g - 0.5) * saturate(line.path / range - 0.5);
    }
    let sunny = dot(water.horizontal_sun, LUMA) / max(dot(water.horizontal_sun + water.sky_irradiance / PI, LUMA), 1e-6);
    let obliqueness = 1.0 - pow(abs(dot(line.ray, sun)), 8.0);
    // They fade without direct sun, along the sun's own direction, and looking down.
    let shafts = 1.0 + 0.7 * sum * sunny * obliqueness * saturate(0.9 + 1.2 * line.ray.y);
    if !FULL_SHADING {
        return shafts;
    }
    return shafts * (1.0 - 0.9 * sunny * shadowed_share(line));
}

// The colour of something at the end of a sightline and `depth` metres down, at a pixel that is
// `submersion` pixels below the waterline.
fn seen_under_water(colour: vec3f, line: Sightline, depth: f32, submersion: f32) -> vec3f {
    let scattered = trochoid_scattered(water.medium, line.ray, water.near_plane.w) * light_shafts(line);
    var seen = trochoid_through_water(water.medium, colour, line.path, depth, scattered);
    if HAS_LIGHTS {
        seen += lamps_glow(line.start, line.ray, line.path);
    }
    // The meniscus: a bright line and a dark band under the waterline, 0.9% of the screen's height.
    let across = max(submersion, 0.0) * water.pixel_size.y / max(0.009 * water.meniscus, 1e-9);
    let dark = 1.0 - 0.55 * (1.0 - smoothstep(0.45, 1.3, across));
    let bright = (1.0 - smoothstep(0.1, 0.4, across)) * f32(water.meniscus > 0.0);
    return min(mix(seen * dark, 0.9 * water.medium.haze.rgb + 0.7 * water.sky_irradiance / PI, 0.7 * bright), vec3f(MAX_RADIANCE));
}
