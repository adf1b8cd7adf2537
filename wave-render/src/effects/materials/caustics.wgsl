// Draws a tile of caustics. Each vertex of a grid is a ray, which lands where the ripples refract it.
// Irradiance is the inverse of the area that a cell then covers.

#import gpu/math.wgsl
#import gpu/screen.wgsl
#binding irradiance, ripples, tiled
#const CELLS, RIPPLES

// Rays from this far outside the tile can land in it.
const MARGIN = 0.09;
// A fold would be infinitely bright, but for the width of the sun.
const SUN_BLUR = 0.11;
// Makes up for the light that the blur loses.
const BLUR_GAIN = 1.12;

struct Ray {
    @builtin(position) clip: vec4f,
    // The symmetric Jacobian: xx, xz, zz.
    @location(0) jacobian: vec3f,
}

@vertex
fn refract_ray(@builtin(vertex_index) index: u32) -> Ray {
    let corner = vec2f(vec2(index % (CELLS + 1u), index / (CELLS + 1u)));
    let start = corner * ((1.0 + 2.0 * MARGIN) / f32(CELLS)) - MARGIN;
    var end = start;
    var jacobian = vec3f(1.0, 0.0, 1.0);
    for (var each = 0; each < RIPPLES; each++) {
        let ripple = ripples[each];
        let phase = 2.0 * PI * fract(dot(ripple.xy, start) + ripple.z);
        end -= ripple.xy * (ripple.w * sin(phase) / (2.0 * PI));
        jacobian -= ripple.xxy * ripple.xyy * (ripple.w * cos(phase));
    }
    return Ray(vec4f(uv_to_clip(end), 0.0, 1.0), jacobian);
}

@fragment
fn accumulate_ray(ray: Ray) -> @location(0) vec4f {
    let area = ray.jacobian.x * ray.jacobian.z - ray.jacobian.y * ray.jacobian.y;
    return vec4f(BLUR_GAIN * inverseSqrt(area * area + SUN_BLUR * SUN_BLUR));
}

fn softened(uv: vec2f, texel: vec2f) -> f32 {
    let reach = vec2f(0.5, -0.5) * texel;
    return 0.5 * (textureSampleLevel(irradiance, tiled, uv + reach, 0.0).r + textureSampleLevel(irradiance, tiled, uv - reach, 0.0).r);
}

// Blue bends more than red, which fringes each line.
@fragment
fn disperse(screen: Screen) -> @location(0) vec4f {
    let texel = 1.0 / vec2f(textureDimensions(irradiance));
    let first = softened(screen.uv + 0.5 * texel, texel);
    let second = softened(screen.uv - 0.5 * texel, texel);
    return vec4f(mix(vec3f(first), vec3f(second), vec3f(0.1, 0.5, 0.9)), 1.0);
}
