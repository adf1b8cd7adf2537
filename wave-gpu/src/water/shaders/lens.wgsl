// The view from under the surface. `lens.rs` explains the mask.

@group(2) @binding(6) var patterns: texture_2d<f32>;
@group(2) @binding(13) var lens_heights: texture_2d<u32>;

// Where a pixel's ray starts.
fn on_lens(uv: vec2f) -> vec3f {
    let place = water.from_clip * vec4f(uv_to_clip(uv), 1.0 - water.far_depth, 1.0);
    return place.xyz / place.w;
}

fn lens_height(texel: vec2i) -> f32 {
    let bits = textureLoad(lens_heights, texel, 0).r;
    return select(bitcast<f32>(bits), -1e3, bits == 0u);
}

// How many pixels under the waterline this one is. It is negative in the air.
fn submersion(start: vec3f) -> f32 {
    if water.lens.z == 0.0 {
        return 1e6;
    }
    let place = (0.5 + 0.5 * (start.xz - water.lens.xy) * water.lens.z) * LENS_SIZE - 0.5;
    let texel = vec2i(place);
    let share = place - vec2f(texel);
    let near = mix(lens_height(texel), lens_height(texel + vec2(1, 0)), share.x);
    let far = mix(lens_height(texel + vec2(0, 1)), lens_height(texel + vec2(1, 1)), share.x);
    let depth = mix(near, far, share.y) - start.y;
    return depth / max(length(vec2f(dpdx(depth), dpdy(depth))), 1e-12);
}

// Shafts of sunlight, as a factor about 1: what the waves let through, at a few ranges along a ray.
fn shafts(ray: vec3f, path: f32) -> f32 {
    let sun = water.medium.sun.xyz;
    let slant = ray.xz - sun.xz * (ray.y / sun.y);
    var sum = 0.0;
    for (var range = 2.5; range < select(4.0, 12.0, REFINED); range *= 2.0) {
        let uv = along_wind(slant * range) + water.pattern_place + vec2f(cycle(7.0), range * 0.37);
        sum += (textureSampleLevel(patterns, tiled, uv * 0.5, 3.0).g - 0.5) * saturate(path / range - 0.5);
    }
    let sunny = dot(water.level_sun, LUMA) / max(dot(water.level_sun + water.sky_irradiance / PI, LUMA), 1e-6);
    let aslant = 1.0 - pow(abs(dot(ray, sun)), 8.0);
    return 1.0 + 0.55 * sum * sunny * aslant * saturate(0.9 + 1.2 * ray.y);
}

// Something `path` metres along `ray` from the lens and `depth` metres down, at a pixel that is
// `under` pixels below the waterline.
fn seen_under_water(colour: vec3f, ray: vec3f, path: f32, depth: f32, under: f32) -> vec3f {
    let scattered = trochoid_scattered(water.medium, ray, water.lens.w) * shafts(ray, path);
    let seen = trochoid_through_water(water.medium, colour, path, depth, scattered);
    // Water climbs the glass, and bends a bright thread and a dark band of light into the lens.
    let across = max(under, 0.0) * water.pixel_size.y / max(0.009 * water.meniscus, 1e-9);
    let dark = 1.0 - 0.55 * (1.0 - smoothstep(0.45, 1.3, across));
    let bright = (1.0 - smoothstep(0.1, 0.4, across)) * f32(water.meniscus > 0.0);
    return min(mix(seen * dark, 0.9 * water.medium.haze.rgb + 0.7 * water.sky_irradiance / PI, 0.7 * bright), vec3f(6e4));
}
