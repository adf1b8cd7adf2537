// Filters that make a mip level from the one before.

#import gpu/texel.wgsl
#binding finer_level, level_sampler

fn box_filter(texel: Texel) -> vec4f {
    return textureSampleLevel(finer_level, level_sampler, texel.uv, 0.0);
}

// A tent four texels wide, which shows less of the texel grid in small levels than a box does.
fn tent_filter(texel: Texel) -> vec4f {
    let diagonal = 0.75 / vec2f(textureDimensions(finer_level));
    let antidiagonal = vec2f(diagonal.x, -diagonal.y);
    return 0.25 * (textureSampleLevel(finer_level, level_sampler, texel.uv + diagonal, 0.0)
        + textureSampleLevel(finer_level, level_sampler, texel.uv - diagonal, 0.0)
        + textureSampleLevel(finer_level, level_sampler, texel.uv + antidiagonal, 0.0)
        + textureSampleLevel(finer_level, level_sampler, texel.uv - antidiagonal, 0.0));
}

// A little wider, so that a bilinear tap of a coarse level shows no grid even in a mirror.
fn wide_tent_filter(texel: Texel) -> vec4f {
    let radius = 0.8 / vec2f(textureDimensions(finer_level));
    var sum = vec4f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let offset = 2.0 * vec2f(vec2(corner & 1, corner >> 1u)) - 1.0;
        sum += textureSampleLevel(finer_level, level_sampler, texel.uv + offset * radius, 0.0);
    }
    return sum / 4.0;
}
