// The host's sky, shadow and fog.

#import gpu/math.wgsl
#import host/shadow.wgsl
#import water/common.wgsl
#import water/shading/pixel.wgsl
#binding clamped, environment
#const ENVIRONMENT_SIZE

// `spread` is the width of the cone, in radians. A ray that points down would strike another wave
// and come back up, so it is bent there.
fn sky_radiance(ray: vec3f, spread: f32) -> vec3f {
    let level = log2(max(spread * ENVIRONMENT_SIZE * 0.3, 1.0));
    return textureSampleLevel(environment, clamped, environment_uv(vec3f(ray.x, abs(ray.y), ray.z)), level).rgb;
}

fn apply_fog(pixel: Pixel, radiance: vec3f) -> vec3f {
    var fog = water.fog_colour;
    if fog.r < 0.0 {
        // Thin fog makes do with the mean sky, and saves a tap.
        fog = water.sky_irradiance / PI;
        let thick = saturate(50.0 * (0.98 - pixel.fog_transmittance));
        if thick > 0.0 {
            let horizon = safe_normalize(vec3f(-pixel.to_viewer.x, 1e-6, -pixel.to_viewer.z));
            fog = mix(fog, textureSampleLevel(environment, clamped, environment_uv(horizon), 0.0).rgb, thick);
        }
    }
    return mix(fog, radiance, pixel.fog_transmittance);
}
