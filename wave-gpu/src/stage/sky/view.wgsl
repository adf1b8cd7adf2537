// Paints the part of the sky that the scene does not hide.

#import gpu/texel.wgsl
#import common.wgsl
#import sky
#binding scene_depth

// Whether any pixel that filters this texel of the backdrop shows the sky.
fn is_visible(texel: Texel) -> bool {
    let size = vec2f(textureDimensions(scene_depth));
    let reach = texel.uv / texel.centre;
    let first = vec2i(max((texel.uv - reach) * size, vec2f(0.0)));
    let last = vec2i(min((texel.uv + reach) * size - 0.5, size - 1.0));
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            if textureLoad(scene_depth, vec2(x, y), 0).r == 0.0 {
                return true;
            }
        }
    }
    return false;
}

fn paint_visible(texel: Texel) -> vec4f {
    // Under the horizon there are no clouds, and the sky costs less than the test.
    if view_ray(texel.uv).y > 0.0 && !is_visible(texel) {
        return vec4f(0.0);
    }
    return paint_view(texel);
}
