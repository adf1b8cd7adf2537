// Waterfalls: sheets that arc from the lip to the foot, and the foam that spreads from there.
// Pattern scales and thresholds were set by eye. Those along time are whole cycles of the clock.

#import effects/whitewater/common.wgsl
#import gpu/math.wgsl
#binding fall_image, patterns, tiled
#const CELLS, USE_TEXTURE

// `SheetLayer` in `falls.rs`, which documents it.
struct SheetLayer {
    @location(0) left_and_seconds: vec4f,
    @location(1) right_and_layer: vec4f,
    @location(2) run_and_reach: vec4f,
}

struct Sheet {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Metres across the sheet, and the time at which this water left the lip, in half seconds.
    @location(2) water: vec2f,
    // Metres from the nearer side, the share of the way down in time, and the layer from 0 to 1.
    @location(3) coord: vec3f,
    @location(4) lamplight: vec3f,
}

// A sheet's displacement, from about -1 to 1. It moves with the water, so it stretches as that speeds up.
fn displacement(water: vec2f) -> f32 {
    if !USE_TEXTURE {
        let phase = PI * water.y;
        return 0.5 * sin(2.3 * water.x + 1.5 * sin(phase + 0.7 * water.x)) + 0.4 * sin(5.1 * water.x + 2.0 * phase);
    }
    let uv = water * vec2f(0.11, 0.125);
    if whitewater.has_image != 0u {
        let level = max(log2(f32(textureDimensions(fall_image).x)) - 6.0, 0.0);
        return 2.0 * textureSampleLevel(fall_image, tiled, uv, level).r - 1.0;
    }
    return 5.0 * (textureSampleLevel(patterns, tiled, uv, 1.0).b - 0.5);
}

@vertex
fn sheet_vertex(sheet_layer: SheetLayer, @builtin(vertex_index) index: u32) -> Sheet {
    let corner = vec2f(vec2(index % (CELLS + 1u), index / (CELLS + 1u))) / f32(CELLS);
    let lip = sheet_layer.right_and_layer.xyz - sheet_layer.left_and_seconds.xyz;
    let width = max(length(lip), 1e-3);
    let run = sheet_layer.run_and_reach.xyz;
    let layer = sheet_layer.right_and_layer.w;
    // It starts a little upstream, to grow out of the river, and ends under the pool.
    let t = 1.16 * corner.y - 0.12;
    let fallen = max(t, 0.0);
    let tangent = normalize(vec3f(run.x, 2.0 * run.y * fallen - 1e-4, run.z));
    var normal = normalize(cross(tangent, lip) + 1e-9);
    normal *= select(-1.0, 1.0, dot(normal, vec3f(run.x, 1.0, run.z)) > 0.0);

    let water = vec2f(corner.x * width + 31.0 * layer, 2.0 * t * sheet_layer.left_and_seconds.w - 32.0 * whitewater.clock);
    let amplitude = (0.03 - 0.045 * run.y * fallen) * (0.6 + 0.6 * layer);
    let here = displacement(water);
    let slopes = vec2f(displacement(water + vec2f(0.15, 0.0)), displacement(water + vec2f(0.0, 0.1))) - here;
    let across = 0.5 + (corner.x - 0.5) * (1.0 + 0.12 * fallen * layer);
    let arc = sheet_layer.left_and_seconds.xyz + lip * across + run * vec3f(t, fallen * fallen, t);
    let position = arc + normal * (0.04 + amplitude * (here + 0.8 + 2.2 * layer));
    let bent = normalize(normal - lip * (2.0 * slopes.x / width) - tangent * slopes.y);
    let coord = vec3f((0.5 - abs(corner.x - 0.5)) * width, t, layer);
    return Sheet(whitewater.to_clip * vec4f(position, 1.0), position, bent, water, coord, lamplight(position));
}

@fragment
fn shade_sheet(sheet: Sheet) -> @location(0) vec4f {
    let t = sheet.coord.y;
    let layer = sheet.coord.z;
    // The patterns at four scales, from long ropes to single specks.
    let ropes = textureSample(patterns, tiled, sheet.water * vec2f(0.13, 0.03125));
    let clumps = textureSample(patterns, tiled, sheet.water * vec2f(0.2, 0.1875) + 0.08 * ropes.b);
    let threads = textureSample(patterns, tiled, sheet.water * vec2f(0.37, 0.0625));
    let specks = textureSample(patterns, tiled, sheet.water * vec2f(0.55, 0.5));
    let ahead = clearance(sheet.clip.xy, sheet.position);
    let normal = normalize(sheet.normal);
    let viewer = to_viewer(sheet.position);
    let lit = sun_visibility(sheet.position + 0.3 * normal);
    let fade = fog_transmittance(sheet.position);

    if whitewater.cartoon != 0u {
        // One opaque sheet with long pale streaks, and a few white ones thrown clear of it.
        let streak = 0.85 * threads.b + 0.15 * clumps.b + 0.1 * (whitewater.falls - 1.0);
        let pale = aastep(streak - 0.5 + 0.06 * t);
        let white = max(aastep(streak - 0.6 + 0.1 * t * t), aastep(t - 0.93 + 0.45 * (threads.b - 0.5)));
        let rim = sheet.coord.x - 0.1 + 1.2 * (clumps.b - 0.5);
        let tint = mix(whitewater.water_colour, vec3f(1.0), max(0.35 * pale, max(white, aastep(0.22 - rim))));
        let shown = min(min(rim, t + 0.03 + 0.5 * (ropes.b - 0.5)), select(1.0, streak - 0.68 + 0.12 * t, layer > 0.0));
        return premultiplied(tint * (foam_light(0.55 + 0.2 * lit) + sheet.lamplight), aastep(shown) * fade * f32(ahead > 0.0));
    }

    // Glassy at the lip, then white with air, and at last torn into clumps and drops.
    let streak = mix(ropes.r - 0.5 + 0.6 * (threads.r - 0.5), clumps.r - 0.5 + 0.7 * (specks.r - 0.5), 0.2 + 0.55 * saturate(t));
    let aerated = smoothstep(0.0, 1.0, whitewater.falls * (0.22 + 1.7 * t + 0.5 * layer) + 4.5 * streak);
    let thick = 0.95 - 0.8 * layer - 0.3 * t + 5.0 * streak + 2.0 * (ropes.b - 0.5);
    let sides = saturate(sheet.coord.x / (0.25 + 0.9 * saturate(t)));
    let torn = thick - 1.3 * (1.0 - sides);
    let cover = smoothstep(0.0, 0.8, torn) + specks.g * smoothstep(-0.7, 0.0, torn) * saturate(2.0 * t);

    // Light passes through the sheet, so it is never dark on the side away from the sun.
    let facing = dot(normal, whitewater.sun_direction);
    let white = (foam_light(lit * (0.65 + 0.45 * facing)) + sheet.lamplight) * mix(0.25 + 0.5 * whitewater.water_colour, vec3f(1.0), saturate(0.5 + 0.4 * layer + 3.5 * streak));
    let glancing = pow(1.0 - min(abs(dot(normal, viewer)), 0.999), 4.0);
    let glint = pow(max(dot(normal, normalize(viewer + whitewater.sun_direction + 1e-6)), 1e-4), 90.0);
    let glass = whitewater.water_colour * foam_light(0.4 * lit) + (0.05 + 0.6 * glancing) * whitewater.sky_irradiance / PI + whitewater.sun_irradiance * (0.3 * glint * lit);
    let grown = smoothstep(-0.12 + 0.3 * layer, 0.08 + 0.45 * layer, t) * saturate(8.0 * sheet.coord.x);
    return premultiplied(mix(glass, white, aerated), saturate(cover) * mix(0.7, 0.97, aerated) * grown * fade * saturate(6.0 * ahead));
}

struct Ring {
    @builtin(position) clip: vec4f,
    // One end of the line where the sheet lands, with how far the foam reaches; and the way to the other.
    @location(0) @interpolate(flat, either) start: vec4f,
    @location(1) @interpolate(flat, either) line: vec3f,
}

// Metres above and below the foot within which water takes the foam.
const RING_DEPTH = 0.6;

// A box round the ring, as one strip.
@vertex
fn ring_vertex(sheet_layer: SheetLayer, @builtin(vertex_index) index: u32) -> Ring {
    let start = sheet_layer.left_and_seconds.xyz + sheet_layer.run_and_reach.xyz;
    let line = sheet_layer.right_and_layer.xyz - sheet_layer.left_and_seconds.xyz;
    let reach = sheet_layer.run_and_reach.w;
    let corner = vec3f((vec3(0x287au, 0x02afu, 0x31e3u) >> vec3(index)) & vec3(1u));
    let margin = vec3f(reach, RING_DEPTH, reach);
    let position = mix(min(start, start + line) - margin, max(start, start + line) + margin, corner);
    return Ring(whitewater.to_clip * vec4f(position, 1.0) * f32(sheet_layer.right_and_layer.w == 0.0), vec4f(start, reach), line);
}

// A deferred decal: it shades whatever the depth buffer holds inside the box, so the foam lies on the waves.
@fragment
fn shade_ring(ring: Ring, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let position = scene_position(ring.clip.xy);
    let offset = clamp(position - ring.start.xyz, vec3f(-1e4), vec3f(1e4));
    let line = ring.line.xz;
    let outward = offset.xz - line * saturate(dot(offset.xz, line) / max(dot(line, line), 1e-6));
    let away = length(outward) / ring.start.w;

    // Flow mapping: two copies drift outward in turn. Noise varies their phase, so that nothing pulses.
    let uv = offset.xz * 0.3;
    let lumps = textureSample(patterns, tiled, 0.4 * uv).b;
    let phase = fract(8.0 * whitewater.clock + 2.5 * lumps + vec2f(0.0, 0.5));
    let drift = outward * (0.3 / (length(outward) + 0.6));
    let first = textureSample(patterns, tiled, uv - drift * (phase.x - 0.5));
    let second = textureSample(patterns, tiled, uv - drift * (phase.y - 0.5) + 0.43);
    let pattern = mix(first, second, abs(2.0 * phase.x - 1.0));

    var cover: f32;
    var sunshine = 0.75;
    if whitewater.cartoon != 0u {
        let ragged = away + 0.35 * (lumps - 0.5) + 0.15 * (pattern.b - 0.5);
        let band = 0.3 * (1.0 - ragged) + 1.2 * (lumps - 0.5) - abs(fract(4.5 * ragged - 10.0 * whitewater.clock) - 0.5);
        cover = max(aastep(0.33 * whitewater.falls - ragged), 0.85 * aastep(min(band, 0.9 - away)));
    } else {
        let density = whitewater.falls * (1.0 - away) * (1.25 - 0.5 * away);
        let foam = density + 1.1 * pattern.a + 0.8 * (pattern.r - 0.5) - 0.85;
        cover = (0.3 * density + 0.8 * smoothstep(0.0, 0.7, foam)) * saturate(5.0 * (1.0 - away));
        sunshine = sun_visibility(position) * saturate(whitewater.sun_direction.y + 0.15) * (0.1 + 1.1 * pattern.r + 0.6 * pattern.a);
    }
    let level = saturate(3.0 - 3.0 * abs(offset.y) / RING_DEPTH);
    return premultiplied(foam_light(sunshine) + lamplight(ring.start.xyz + offset), saturate(cover) * level * fog_transmittance(position) * f32(!front && away < 1.0));
}
