// Each burst is a few sprites, whose flight is worked out from their age alone. A sprite is a fan of
// filaments that lies along its flight, and tears into drops.

#import effects/noise.wgsl
#import effects/whitewater/common.wgsl
#import gpu/math.wgsl
#binding patterns, tiled
#const TICK

// `Kind` in `bursts.rs`.
const MIST = 1.0;
const SPINDRIFT = 2.0;

// `Burst` in `bursts.rs`, which documents it.
struct Burst {
    @location(0) origin_and_age: vec4f,
    @location(1) velocity_and_radius: vec4f,
    @location(2) span_and_opacity: vec4f,
    @location(3) seed_life_scatter_kind: vec4f,
}

struct Sprite {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // From -1 to 1 along and across the sprite, and its own place in the patterns.
    @location(1) coord: vec4f,
    // Radiance, and opacity.
    @location(2) light: vec4f,
    // The share of its life that has gone, or in a cartoon how full its drops are; its radius; and 1
    // each for mist and for spindrift.
    @location(3) state: vec4f,
}

// A fan widens from its tail. Mist is round.
fn fan_width(along: f32, mist: f32) -> f32 {
    return mix(0.62 + 0.3 * along, 1.0, mist);
}

@vertex
fn sprite_vertex(burst: Burst, @builtin(vertex_index) index: u32) -> Sprite {
    let parameters = burst.seed_life_scatter_kind;
    let key = vec3f(parameters.x, f32(index / 6u), parameters.w);
    let random_values = hash3(key, vec3f(1e6), 0u);
    let aim = 2.0 * hash3(key, vec3f(1e6), 1u) - 1.0;
    let mist = f32(parameters.w == MIST);
    let spindrift = f32(parameters.w == SPINDRIFT);
    let is_cartoon = whitewater.cartoon != 0u;
    // Births are spread over the tick, so that spray leaves in a stream.
    let age = burst.origin_and_age.w - random_values.x * TICK;
    let life_share = age / (parameters.y * (0.7 + 0.3 * random_values.y));
    // Spindrift is one long sprite, and a cartoon has fewer and bolder ones.
    let is_spare = index >= select(select(24u, 12u, is_cartoon && mist == 0.0), 6u, spindrift > 0.0);
    if life_share <= 0.0 || life_share >= 0.9 + 0.1 * f32(is_cartoon) || is_spare {
        return Sprite(vec4f(2.0, 2.0, 2.0, 1.0), vec3f(0.0), vec4f(0.0), vec4f(0.0), vec4f(0.0));
    }

    // Drag in proportion to the speed through the air brings each to its terminal velocity.
    let drag = mix(mix(0.5 + 0.9 * random_values.z, 1.3, mist), 3.0, spindrift);
    let settling = mix(mix(-GRAVITY / drag, 0.35, mist), -0.4, spindrift);
    let terminal = whitewater.wind * (1.0 + 0.6 * spindrift) + vec3f(0.0, settling, 0.0);
    let launch = burst.velocity_and_radius.xyz * (0.65 + 0.45 * random_values.y) + parameters.z * aim;
    let remaining = exp(-drag * age);
    let start = burst.origin_and_age.xyz + burst.span_and_opacity.xyz * (2.0 * fract(7.0 * random_values.x + random_values.z) - 1.0);
    let flown = (terminal * age + (launch - terminal) * ((1.0 - remaining) / drag)) * (1.0 - 0.7 * mist * f32(is_cartoon));
    let centre = start + flown;

    var radius = burst.velocity_and_radius.w * (0.6 + 0.6 * random_values.z) * (0.3 + 0.9 * sqrt(life_share));
    var opacity = burst.span_and_opacity.w * fog_transmittance(centre);
    var fullness = life_share;
    if is_cartoon {
        // Solid drops, and a low bank of billows for mist. They shrink away instead of fading.
        let swollen = saturate(12.0 * life_share) * saturate(1.0 - life_share * life_share * mix(1.0, 7.0, mist));
        radius *= mix(0.85, 0.55 * swollen, mist);
        fullness = swollen * sqrt(saturate(1.5 * opacity));
        opacity = fog_transmittance(centre);
    }
    // A sprite is at least three pixels wide, and fades out before it can fill the screen.
    let drawn = max(radius, 1.5 * pixel_width(centre));
    let range = pixel_width(centre) / whitewater.pixel;
    opacity *= (radius * radius) / (drawn * drawn) * mix(1.0, saturate(0.4 * range / drawn - 1.0), whitewater.perspective);

    // It points between the way that it has come and the way that it is going, and trails behind.
    let seen = on_screen(0.18 * mix(terminal, launch, remaining) + 0.3 * flown + 0.2 * radius * aim);
    let along = normalize(mix(seen, aim.xy, mist) + 1e-6);
    let stretch = 1.0 + (1.0 - mist) * min(0.7 * length(seen) / drawn, select(1.6, 0.3, is_cartoon) + 3.0 * spindrift);
    var corner = quad_corner(index);
    corner.y *= fan_width(corner.x, mist);
    let offset = drawn * vec2f(corner.x * stretch - 0.6 * (stretch - 1.0), corner.y) * f32(opacity > 0.03);
    let position = billboard(centre, along, offset);

    // Drops scatter mostly forward, so spray shines against the sun.
    let onward = saturate(0.5 - 0.5 * dot(to_viewer(centre), whitewater.sun_direction));
    let sunshine = 0.62 + select(1.3 * pow(onward, 4.0), 0.13, is_cartoon);
    let shadow = mix(0.2 + 0.8 * sun_visibility(centre), 1.0, 0.6 * f32(is_cartoon));
    let light = foam_light(sunshine * select(0.75 + 0.6 * random_values.y, 1.0, is_cartoon) * shadow) + lamplight(centre);
    var coord = vec4f(corner, aim.xz);
    if is_cartoon && mist > 0.0 {
        coord = vec4f(corner, on_screen(position - centre) / drawn);
    }
    return Sprite(whitewater.to_clip * vec4f(position, 1.0), position, coord, vec4f(light, opacity), vec4f(fullness, drawn, mist, spindrift));
}

// A cartoon's splash: three teardrops that fan out from the tail. Spindrift is three thin strokes.
fn drawn_splash(sprite: Sprite, pixel: f32) -> f32 {
    let from_tail = sprite.coord.xy + vec2f(1.3, 0.0);
    let finger = clamp(round(3.4 * from_tail.y / from_tail.x), -1.0, 1.0);
    let random_value = fract(91.0 * sprite.coord.z + 0.41 * finger);
    let heading = normalize(vec2f(1.0, finger / 3.4));
    let along = dot(from_tail, heading) - 1.45 - 0.55 * random_value;
    let across = from_tail.y * heading.x - from_tail.x * heading.y;
    let radius = sprite.state.x * (0.2 - 0.06 * abs(finger)) * (1.0 - 0.6 * sprite.state.w);
    let taper = saturate(1.0 + along / (0.2 + sprite.state.x));
    return thin_line(length(vec2f(max(along, 0.0), across)), radius * taper, pixel);
}

@fragment
fn shade_sprite(sprite: Sprite) -> @location(0) vec4f {
    let life_share = sprite.state.x;
    let mist = sprite.state.z;
    let corner = sprite.coord.xy;
    let ahead = clearance(sprite.clip.xy, sprite.position) / sprite.state.y;
    if whitewater.cartoon != 0u {
        let cover = mix(drawn_splash(sprite, length(fwidth(corner))), aastep(0.85 - dot(corner, corner)), mist);
        let shaded = mist * aastep(length(sprite.coord.zw - vec2f(-0.15, 0.3)) - 0.98);
        let colour = sprite.light.rgb * mix(vec3f(1.0), 0.62 + 0.38 * whitewater.water_colour, shaded);
        return premultiplied(colour, sprite.light.a * cover * f32(ahead > -0.5));
    }

    // The filaments spread as the fan does.
    let fanned = corner.y / fan_width(corner.x, mist);
    let filaments = textureSample(patterns, tiled, sprite.coord.zw + mix(vec2f(0.045, 0.15), vec2f(0.11), mist) * vec2f(corner.x, fanned)).r;
    let grain = textureSample(patterns, tiled, sprite.coord.wz + vec2f(0.17, 0.24) * vec2f(corner.x, fanned));
    let body = saturate(1.0 - corner.x * corner.x) * saturate(1.0 - fanned * fanned);
    let thickness = body * (0.25 + 4.5 * (filaments - 0.42) + 2.2 * (grain.r - 0.5));
    let sheet = smoothstep(0.1, 1.1, thickness - 0.55 * life_share) * (1.0 - life_share);
    let drops = grain.g * smoothstep(0.0, 0.3, thickness) * (1.0 - life_share * life_share);
    let spray = (0.75 * sheet + 1.2 * drops) * saturate(25.0 * life_share);
    // 6.75 scales t(1 - t)² to a peak of 1.
    let haze = body * saturate(body * (3.2 * filaments - 0.7)) * 6.75 * life_share * (1.0 - life_share) * (1.0 - life_share);
    let hazy = mist + sprite.state.w;
    let soft = saturate(mix(3.0 * ahead + 0.5, ahead, mist));
    // Thick spray shades itself, and lone drops flash.
    let shading = mix(0.45 + 0.9 * grain.r + 0.5 * drops, 1.0, hazy);
    let streaked = mix(1.0, 0.75 * saturate(2.0 * thickness), sprite.state.w);
    return premultiplied(sprite.light.rgb * shading, mix(spray, haze * streaked, hazy) * sprite.light.a * soft);
}
