// Each burst is a few sprites, whose flight is worked out from their age alone.

#import effects/noise.wgsl
#import effects/whitewater/common.wgsl
#import gpu/math.wgsl
#binding patterns, tiled
#const TICK

// `Burst` in `bursts.rs`, which documents it.
struct Burst {
    @location(0) origin_and_age: vec4f,
    @location(1) velocity_and_radius: vec4f,
    @location(2) span_and_opacity: vec4f,
    @location(3) seed_life_scatter_mist: vec4f,
}

struct Sprite {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // From -1 to 1 across the sprite, and the same point in the patterns.
    @location(1) coord: vec4f,
    // Radiance, and opacity.
    @location(2) light: vec4f,
    // The share of its life that has gone, or in a cartoon how full its drops are; its radius, and 1 for mist.
    @location(3) state: vec3f,
}

@vertex
fn sprite_vertex(burst: Burst, @builtin(vertex_index) index: u32) -> Sprite {
    let parameters = burst.seed_life_scatter_mist;
    let key = vec3f(parameters.x, f32(index / 6u), 0.0);
    let random_values = hash3(key, vec3f(1e6), 0u);
    let aim = 2.0 * hash3(key, vec3f(1e6), 1u) - 1.0;
    let mist = parameters.w;
    // Births are spread over the tick, so that spray leaves in a stream.
    let age = burst.origin_and_age.w - random_values.x * TICK;
    let life_share = age / (parameters.y * (0.7 + 0.3 * random_values.y));
    if life_share <= 0.0 || life_share >= 1.0 {
        return Sprite(vec4f(2.0, 2.0, 2.0, 1.0), vec3f(0.0), vec4f(0.0), vec4f(0.0), vec3f(0.0));
    }

    // Drag in proportion to the speed through the air brings each to its terminal velocity.
    let drag = mix(0.5 + 0.9 * random_values.z, 1.3, mist);
    let terminal = whitewater.wind + vec3f(0.0, mix(-GRAVITY / drag, 0.35, mist), 0.0);
    let launch = burst.velocity_and_radius.xyz * (0.65 + 0.45 * random_values.y) + parameters.z * aim;
    let remaining = exp(-drag * age);
    let start = burst.origin_and_age.xyz + burst.span_and_opacity.xyz * (2.0 * fract(7.0 * random_values.x + random_values.z) - 1.0);
    let is_cartoon = whitewater.cartoon != 0u;
    let centre = start + (terminal * age + (launch - terminal) * ((1.0 - remaining) / drag)) * (1.0 - 0.7 * mist * f32(is_cartoon));
    let velocity = mix(terminal, launch, remaining);

    var radius = burst.velocity_and_radius.w * (0.6 + 0.6 * random_values.z) * (0.3 + 0.9 * sqrt(life_share));
    var opacity = burst.span_and_opacity.w * fog_transmittance(centre);
    var fullness = life_share;
    if is_cartoon {
        // Solid drops, and a low bank of billows for mist. They shrink away instead of fading.
        let swollen = saturate(12.0 * life_share) * saturate(1.0 - life_share * life_share * mix(1.0, 7.0, mist));
        radius *= mix(0.7, 0.55 * swollen, mist);
        fullness = swollen * sqrt(saturate(opacity));
        opacity = fog_transmittance(centre);
    }
    // A sprite is at least three pixels wide, and fades out before it can fill the screen.
    let w = (whitewater.to_clip * vec4f(centre, 1.0)).w;
    let drawn = max(radius, 1.5 * whitewater.pixel * w);
    opacity *= (radius * radius) / (drawn * drawn) * mix(1.0, saturate(0.4 * w / drawn - 1.0), whitewater.perspective);

    // Motion blur: drops are stretched along their flight, to at most twice their length.
    let seen = vec2f(dot(velocity, whitewater.right), dot(velocity, whitewater.up)) + 1e-4;
    let along = normalize(mix(seen, aim.xy, mist) + 1e-6);
    let stretch = 1.0 + (1.0 - mist) * min(select(0.07, 0.025, is_cartoon) * length(seen) / drawn, 1.0);
    let corner = 2.0 * vec2f(vec2(0x16u >> (index % 6u), 0x34u >> (index % 6u)) & vec2(1u)) - 1.0;
    let offset = drawn * (along * corner.x * stretch + vec2f(-along.y, along.x) * corner.y) * f32(opacity > 0.0);
    let position = centre + offset.x * whitewater.right + offset.y * whitewater.up;

    // Drops scatter mostly forward, so spray shines against the sun.
    let onward = saturate(0.5 - 0.5 * dot(to_viewer(centre), whitewater.sun_direction));
    let sunshine = 0.62 + select(0.9 * pow(onward, 4.0), 0.13, is_cartoon);
    let light = foam_light(sunshine * select(0.75 + 0.6 * random_values.y, 1.0, is_cartoon) * mix(0.2 + 0.8 * sun_visibility(centre), 1.0, 0.6 * f32(is_cartoon)));
    var coord = vec4f(corner, aim.xz + corner * mix(0.2, 0.11, mist));
    if is_cartoon {
        coord = vec4f(corner, select(offset / drawn, round(99.0 * aim.xz), mist == 0.0));
    }
    return Sprite(whitewater.to_clip * vec4f(position, 1.0), position, coord, vec4f(light, opacity), vec3f(fullness, drawn, mist));
}

@fragment
fn shade_sprite(sprite: Sprite) -> @location(0) vec4f {
    let life_share = sprite.state.x;
    let mist = sprite.state.z;
    let body = 1.0 - dot(sprite.coord.xy, sprite.coord.xy);
    let ahead = clearance(sprite.clip.xy, sprite.position) / sprite.state.y;
    if whitewater.cartoon != 0u {
        // A billow fills its sprite. Drops lie one to a cell, the largest in the middle.
        let cell = round(1.5 * sprite.coord.xy);
        let random_values = hash3(vec3f(cell + round(sprite.coord.zw), 0.0), vec3f(1e3), 0u);
        let size = life_share * (0.12 + 0.38 * random_values.z * random_values.z) * (1.0 - 0.2 * length(cell));
        let drop = size - length(1.5 * sprite.coord.xy - cell - (2.0 * random_values.xy - 1.0) * (0.46 - size));
        let edge = 1.5 * length(fwidth(sprite.coord.xy));
        let cover = mix(saturate(0.5 + 1.4 * drop / edge) * saturate(2.0 * size / edge), aastep(body - 0.15), mist);
        let shaded = mist * aastep(length(sprite.coord.zw - vec2f(-0.15, 0.3)) - 0.98);
        let colour = sprite.light.rgb * mix(vec3f(1.0), 0.62 + 0.38 * whitewater.water_colour, shaded);
        return premultiplied(colour, sprite.light.a * cover * f32(ahead > -0.5));
    }

    // A ragged white core, which thins until only its drops are left.
    let pattern = textureSample(patterns, tiled, sprite.coord.zw);
    let ragged = saturate(body) * (3.2 * pattern.r - 0.7);
    let core = smoothstep(0.0, 1.0, ragged - 0.15 - 0.45 * life_share) * (1.0 - life_share) * (1.0 - life_share);
    let drops = pattern.g * smoothstep(0.0, 0.35, ragged) * (1.0 - life_share * life_share);
    let spray = (0.8 * core + 1.1 * drops) * saturate(25.0 * life_share);
    // 6.75 scales t(1 - t)² to a peak of 1.
    let haze = saturate(body) * saturate(ragged) * 6.75 * life_share * (1.0 - life_share) * (1.0 - life_share);
    let soft = saturate(mix(3.0 * ahead + 0.5, ahead, mist));
    // Thick spray shades itself, and lone drops flash.
    let shading = mix(0.45 + 0.9 * pattern.r + 0.5 * drops, 1.0, mist);
    return premultiplied(sprite.light.rgb * shading, mix(spray, haze, mist) * sprite.light.a * soft);
}
