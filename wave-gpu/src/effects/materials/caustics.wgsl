// Draws a tile of caustics. Each vertex of a grid is a ray, which lands where the ripples bend it;
// light is as bright as the grid is squeezed.

@group(1) @binding(0) var landed: texture_2d<f32>;

// Rays from this far outside the tile can land in it.
const MARGIN = 0.09;
// A fold would be infinitely bright, but for the width of the sun.
const SUN_BLUR = 0.11;
// That blur loses some light.
const MAKE_UP = 1.12;

struct Ray {
    @builtin(position) clip: vec4f,
    // The symmetric Jacobian: xx, xz, zz.
    @location(0) stretch: vec3f,
}

@vertex
fn bend_ray(@builtin(vertex_index) index: u32) -> Ray {
    let corner = vec2f(vec2(index % (CELLS + 1u), index / (CELLS + 1u)));
    let start = corner * ((1.0 + 2.0 * MARGIN) / f32(CELLS)) - MARGIN;
    var end = start;
    var stretch = vec3f(1.0, 0.0, 1.0);
    for (var each = 0; each < RIPPLES; each++) {
        let ripple = ripples[each];
        let phase = 2.0 * PI * fract(dot(ripple.xy, start) + ripple.z);
        end -= ripple.xy * (ripple.w * sin(phase) / (2.0 * PI));
        stretch -= ripple.xxy * ripple.xyy * (ripple.w * cos(phase));
    }
    return Ray(vec4f(uv_to_clip(end), 0.0, 1.0), stretch);
}

@fragment
fn land_ray(ray: Ray) -> @location(0) vec4f {
    let area = ray.stretch.x * ray.stretch.z - ray.stretch.y * ray.stretch.y;
    return vec4f(MAKE_UP * inverseSqrt(area * area + SUN_BLUR * SUN_BLUR));
}

fn softened(uv: vec2f, texel: vec2f) -> f32 {
    let reach = vec2f(0.5, -0.5) * texel;
    return 0.5 * (textureSampleLevel(landed, tiled, uv + reach, 0.0).r + textureSampleLevel(landed, tiled, uv - reach, 0.0).r);
}

// Blue bends more than red, which fringes each line.
@fragment
fn disperse(screen: Screen) -> @location(0) vec4f {
    let texel = 1.0 / vec2f(textureDimensions(landed));
    let first = softened(screen.uv + 0.5 * texel, texel);
    let second = softened(screen.uv - 0.5 * texel, texel);
    return vec4f(mix(vec3f(first), vec3f(second), vec3f(0.1, 0.5, 0.9)), 1.0);
}
