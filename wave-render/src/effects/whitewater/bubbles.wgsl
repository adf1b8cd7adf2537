// A burst of bubbles. Its first few sprites are the cloud of those too small to see, and the rest are
// one bubble each. They are driven down, and then rise at a speed that grows with their size.

#import effects/noise.wgsl
#import effects/whitewater/common.wgsl
#import effects/whitewater/spray.wgsl
#import gpu/math.wgsl
#binding patterns, tiled
#const TICK

const CLOUD_SPRITES = 2u;

@vertex
fn bubble_vertex(burst: Burst, @builtin(vertex_index) index: u32) -> Sprite {
    let parameters = burst.seed_life_scatter_kind;
    let key = vec3f(parameters.x, f32(index / 6u), 0.0);
    let random_values = hash3(key, vec3f(1e6), 2u);
    let aim = 2.0 * hash3(key, vec3f(1e6), 3u) - 1.0;
    let is_cloud = index < 6u * CLOUD_SPRITES;
    let is_cartoon = whitewater.cartoon != 0u;
    let age = max(burst.origin_and_age.w - random_values.x * TICK, 0.0);
    let life_share = saturate(age / (parameters.y * (0.6 + 0.4 * random_values.y)));

    let size = random_values.z * random_values.z * random_values.z * f32(!is_cloud);
    let plunge = 0.7 * (1.0 - exp(-age / 0.7));
    let velocity = burst.velocity_and_radius.xyz;
    // A plume narrows as it goes down.
    let spread = aim * (burst.velocity_and_radius.w + parameters.z * plunge) * (1.0 - 0.7 * random_values.y);
    let height = velocity.y * plunge * (1.2 * random_values.y * random_values.y) + (0.06 + 0.3 * size) * age;
    let sway = 0.03 * size * sin(9.0 * age + TAU * aim.zyx);
    let centre = burst.origin_and_age.xyz + vec3f(velocity.x * age, height, velocity.z * age) + spread * vec3f(1.0, 0.4, 1.0) + sway;

    let fade = saturate(8.0 * life_share) * (1.0 - life_share * life_share);
    var radius = (0.006 + 0.03 * size) * select(1.0, 3.0 * fade, is_cartoon);
    if is_cloud {
        radius = burst.velocity_and_radius.w * (0.35 + 0.5 * life_share);
    }
    let drawn = max(radius, 1.3 * pixel_width(centre));
    let light = underwater_light(centre);
    let nearness = saturate(length(centre) / drawn * 0.4 - 1.0);
    let opacity = burst.span_and_opacity.w * light.a * fade * nearness * radius / drawn;
    let corner = quad_corner(index);
    let position = billboard(centre, vec2f(1.0, 0.0), drawn * corner * f32(opacity > 0.004));
    return Sprite(whitewater.to_clip * vec4f(position, 1.0), position, vec4f(corner, aim.xz), vec4f(light.rgb, opacity), vec4f(life_share, drawn, f32(is_cloud), 0.0));
}

@fragment
fn shade_bubble(sprite: Sprite) -> @location(0) vec4f {
    let corner = sprite.coord.xy;
    let pattern = textureSample(patterns, tiled, sprite.coord.zw + 0.25 * corner);
    let pixel = fwidth(corner.x);
    let ahead = clearance(sprite.clip.xy, sprite.position);
    let out = length(corner);
    // A bubble is clear in the middle, and mirrors the bright surface round its rim and on its crown.
    let rim = saturate((1.0 - out) / pixel) * (0.15 + 0.85 * smoothstep(0.75 - 2.0 * pixel, 0.9 - pixel, out));
    let bubble = max(rim, thin_line(distance(corner, vec2f(-0.25, 0.4)), 0.2, pixel));
    let ragged = saturate(1.0 - out * out) * saturate(3.2 * pattern.r - 0.9);
    let cloud = (0.16 * ragged + 0.8 * pattern.g * sqrt(ragged)) * saturate(ahead / sprite.state.y) * (1.0 - sprite.state.x);
    let brightness = mix(1.5 + 0.7 * corner.y, 1.0, sprite.state.z);
    return premultiplied(sprite.light.rgb * brightness, mix(bubble * f32(ahead > 0.0), cloud, sprite.state.z) * sprite.light.a);
}
