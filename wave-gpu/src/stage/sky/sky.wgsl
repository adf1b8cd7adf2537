// The sky along a ray: the clear sky from its table, then cirrus, then cumulus.

#import gpu/math.wgsl
#import gpu/texel.wgsl
#import common.wgsl
#import sky/clouds.wgsl
#binding clamped, clear_table

fn clear_sky(ray: vec3f) -> vec3f {
    let sun = globals.sky.true_sun;
    let turn = dot(ray.xz, sun.xz) / max(length(ray.xz) * length(sun.xz), 1e-12);
    let place = vec2f(acos(clamp(turn, -1.0, 1.0)) / PI, sqrt(asin(saturate(ray.y)) * 2.0 / PI));
    let size = vec2f(textureDimensions(clear_table));
    let uv = (place * (size * vec2f(1.0, 0.5) - 1.0) + 0.5) / size;
    let even = textureSampleLevel(clear_table, clamped, uv, 0.0).rgb;
    let halo = textureSampleLevel(clear_table, clamped, uv + vec2f(0.0, 0.5), 0.0).rgb;
    // Haze has a broad glow, and a tight one from its largest drops.
    let cosine = dot(ray, sun);
    let moon_halo = globals.sky.sun_irradiance * (0.03 * f32(globals.sky.moon_phase > 0.0) * phase(dot(ray, globals.sky.sun_direction), 0.8));
    return even + halo * (0.75 * phase(cosine, 0.55) + 0.2 * phase(cosine, 0.88)) + moon_halo;
}

// Radiance, and the share of the sun that would get through.
fn sky_along(direction: vec3f, drift: f32, stride: f32) -> vec4f {
    // The nudge keeps a ray straight down from vanishing.
    let ray = normalize(vec3f(direction.x + 1e-7, max(direction.y, 0.0), direction.z));
    let clear = clear_sky(ray);
    if ray.y <= 0.0 || globals.sky.cloud_cover <= 0.0 {
        return vec4f(clear, 1.0);
    }
    let high = cirrus(ray, drift);
    let low = cumulus(ray, drift, stride, clear);
    return vec4f((clear * high.a + high.rgb) * low.a + low.rgb, low.a);
}

fn paint_view(texel: Texel) -> vec4f {
    return sky_along(view_ray(texel.uv), globals.sky.drift, 1.0);
}

// Reflections are blurred and broken, so the panorama takes longer strides through the clouds.
fn paint_panorama(texel: Texel) -> vec4f {
    let azimuth = 2.0 * PI * (texel.uv.x - 0.5);
    let polar = PI * min(texel.uv.y, 0.501);
    let ray = vec3f(cos(azimuth) * sin(polar), cos(polar), sin(azimuth) * sin(polar));
    return vec4f(sky_along(ray, globals.sky.panorama_drift, 2.0).rgb, 1.0);
}
