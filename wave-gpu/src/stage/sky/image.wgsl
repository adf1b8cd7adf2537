// The sky along a ray, from the user's panorama. It has the same functions as `sky.wgsl`.

#import gpu/math.wgsl
#import gpu/texel.wgsl
#import common.wgsl
#binding sunless_sky, whole_sky, wrapped_across

// Alpha is 0, which leaves out the stage's own disc of the sun.
fn paint_view(texel: Texel) -> vec4f {
    let ray = view_ray(texel.uv);
    // The level comes from the ray, since texture coordinates jump at the image's seam.
    let level = log2(max(pixel_angle(texel.uv, texel.centre / texel.uv) * f32(textureDimensions(whole_sky).y) / PI, 1.0));
    let uv = panorama_uv(ray) - vec2f(globals.sky.rotation, 0.0);
    return vec4f(textureSampleLevel(whole_sky, wrapped_across, uv, level).rgb, 0.0);
}

// The last row that is wholly above the horizon continues below it, as the colour of fog.
fn paint_panorama(texel: Texel) -> vec4f {
    let rows = f32(textureDimensions(sunless_sky).y);
    let uv = vec2f(texel.uv.x - globals.sky.rotation, min(texel.uv.y, (floor(0.5 * rows) - 0.5) / rows));
    return vec4f(textureSampleLevel(sunless_sky, wrapped_across, uv, 0.0).rgb, 1.0);
}
