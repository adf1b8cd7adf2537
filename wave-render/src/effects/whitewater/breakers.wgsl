// A breaker's lip and its roller: one cross-section, swept along a piece of crest.
//
// As the wave breaks, a jet leaves its crest and falls on its face. It is clear at its root and frays
// at its tip. It then swells into a heap of white water that tumbles down the face.

#import effects/whitewater/common.wgsl
#import gpu/math.wgsl
#binding patterns, tiled
#const BREAKER_CELLS

// How far a wave has broken when its lip lands, and when that has become a roller.
const LANDED = 0.6;
const ROLLED = 0.92;

// Two of `Section` in `breakers.rs`, which documents it.
struct CrestPiece {
    @location(0) first_crest: vec4f,
    @location(1) first_toe: vec4f,
    @location(2) first_state: vec4f,
    @location(3) second_crest: vec4f,
    @location(4) second_toe: vec4f,
    @location(5) second_state: vec4f,
}

struct BreakerPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Its point in the patterns, its share of the way from root to tip, and how much it is a roller.
    @location(2) coord: vec4f,
    // Its opacity, the wave's height, the sun's visibility, and how far it stands out of its heap.
    @location(3) state: vec4f,
    @location(4) lamplight: vec3f,
}

// Metres across a tile of the patterns.
const TILE = 11.0;

// `width` is the cross-section's length in metres. The clock moves it by whole tiles.
fn breaker_coord(along: f32, across: f32, width: f32) -> vec2f {
    return vec2f(along, (across - 0.5) * width) / TILE - vec2f(0.0, 3.0 * whitewater.clock);
}

fn section_width(crest: vec4f, toe: vec4f) -> f32 {
    return 1.2 * distance(crest.xz, toe.xz) + 1.5 * toe.w;
}

fn lumps(coord: vec2f) -> f32 {
    return textureSampleLevel(patterns, tiled, coord, 2.0).b + 0.45 * textureSampleLevel(patterns, tiled, coord * vec2f(3.0, 2.0), 2.5).b - 0.725;
}

// A point of the cross-section, `across` of the way from root to tip.
fn section_point(crest: vec4f, toe: vec4f, state: vec4f, across: f32) -> vec3f {
    let height = toe.w;
    let reach = toe.xz - crest.xz;
    let forward = vec3f(reach, 0.0).xzy / max(length(reach), 1e-3);
    let noise = lumps(breaker_coord(state.x, across, section_width(crest, toe)));
    let ragged = textureSampleLevel(patterns, tiled, vec2f(state.x / 29.0, whitewater.clock), 2.0).b - 0.5;

    // The jet follows an ellipse, from behind the crest over its top and down to the face.
    let flown = saturate(crest.w / LANDED * (1.0 + 0.6 * ragged));
    let angle = mix(-0.9, mix(0.5, 1.85, flown), across);
    let grown = sqrt(flown) * (0.35 + 0.65 * state.y);
    let thrown = (sin(angle) + 0.62) * 1.05 * height * grown;
    let jet = crest.xyz + forward * thrown + vec3f(0.0, height * (grown * (0.9 * cos(angle) - 0.58) + 0.16 * noise * across * flown), 0.0);

    // The roller lies on the face, which is a parabola through three heights of the exact surface.
    let down = 1.15 * across - 0.25;
    let on_face = saturate(down);
    let face = mix(mix(crest.y, 2.0 * state.w - 0.5 * (crest.y + toe.y), on_face), mix(2.0 * state.w - 0.5 * (crest.y + toe.y), toe.y, on_face), on_face);
    // The splash-up is highest just after the lip has landed.
    let splash = 1.0 + 0.9 * state.y * saturate(4.0 - 4.0 * crest.w);
    let heap = sqrt(saturate(4.0 * across * (1.0 - across))) * (0.3 * splash + 1.0 * noise + 0.4 * ragged) - 0.06;
    let roller = vec3f(crest.xz + reach * down, face + height * heap).xzy + forward * (0.5 * height * heap);
    return mix(jet, roller, smoothstep(LANDED, ROLLED, crest.w + 0.2 * ragged));
}

@vertex
fn breaker_vertex(piece: CrestPiece, @builtin(vertex_index) index: u32) -> BreakerPoint {
    let grid = vec2f(vec2(index % (BREAKER_CELLS + 1u), index / (BREAKER_CELLS + 1u))) / f32(BREAKER_CELLS);
    let crest = mix(piece.first_crest, piece.second_crest, grid.x);
    let toe = mix(piece.first_toe, piece.second_toe, grid.x);
    let state = mix(piece.first_state, piece.second_state, grid.x);
    // The side that faces the eye is drawn last.
    let reach = toe.xz - crest.xz;
    let across = select(grid.y, 1.0 - grid.y, dot(piece.first_toe.xz - piece.first_crest.xz, piece.first_crest.xz) > 0.0);
    let position = section_point(crest, toe, state, across);

    let tangent = section_point(crest, toe, state, across + 0.04) - section_point(crest, toe, state, across - 0.04);
    let rise = section_point(crest, toe, state + vec4f(0.25, 0.0, 0.0, 0.0), across).y - position.y;
    let sideways = normalize(vec2f(-reach.y, reach.x) + 1e-6);
    let normal = safe_normalize(cross(vec3f(0.25 * sideways, rise).xzy, tangent) + vec3f(0.0, 1e-5, 0.0));

    let coord = breaker_coord(state.x, across, section_width(crest, toe));
    let rolled = smoothstep(LANDED - 0.1, ROLLED - 0.1, crest.w);
    let opacity = state.z * smoothstep(0.02, 0.24, crest.w) * fog_transmittance(position);
    return BreakerPoint(whitewater.to_clip * vec4f(position, 1.0), position, normal, vec4f(coord, across, rolled), vec4f(opacity, toe.w, sun_visibility(position), lumps(coord)), lamplight(position));
}

@fragment
fn shade_breaker(point: BreakerPoint) -> @location(0) vec4f {
    let across = point.coord.z;
    let rolled = point.coord.w;
    // A jet is streaked along its flight, and a roller is lumpy.
    let billows = textureSample(patterns, tiled, point.coord.xy * vec2f(1.0, 1.0));
    let fine = textureSample(patterns, tiled, point.coord.xy * vec2f(5.0, 4.0));
    let streaks = textureSample(patterns, tiled, point.coord.xy * vec2f(4.0, 1.0 / 3.0)).r;
    // Worley cells make its billows, which are lit on their upper sides.
    let relief = billows.a - textureSample(patterns, tiled, point.coord.xy + vec2f(0.0, 0.008)).a;
    let grain = mix(1.5 * (streaks - 0.5) + 0.5 * (fine.r - 0.5), 0.8 * (0.47 - billows.a) + 0.5 * (0.47 - fine.a) + 0.9 * (fine.r - 0.5), rolled);
    let inside = min(across * mix(14.0, 3.2, rolled), (1.0 - across) * mix(6.0, 7.0, rolled));
    let froth = max(rolled, smoothstep(0.55, 0.95, across + 1.3 * grain));
    let ahead = clearance(point.clip.xy, point.position) / point.state.y;
    let facing = dot(normalize(point.normal), whitewater.sun_direction);

    if whitewater.cartoon != 0u {
        // Solid, with a scalloped edge and one tone of shadow. The jet is water with a white tip.
        let cover = aastep(min(inside, 1.0) * point.state.x - 0.35 + 1.6 * (billows.b - 0.5));
        let shaded = aastep(-0.06 - point.state.w - 0.5 * (billows.b - 0.5));
        let white = aastep(max(rolled * 1.4, across) + 1.5 * (billows.b - 0.5) - 0.6);
        let tint = mix(whitewater.water_colour * vec3f(0.7, 1.25, 1.0), mix(vec3f(1.0), 0.6 + 0.4 * whitewater.water_colour, shaded), white);
        return premultiplied((foam_light(0.75) + point.lamplight) * tint, cover * f32(ahead > 0.0));
    }
    let cover = smoothstep(0.15, 0.6, inside + 1.8 * grain) * saturate(6.0 * inside);
    // Light wraps round foam, and its hollows are darker and bluer.
    let hollow = saturate(0.3 - 1.5 * point.state.w - 1.3 * grain);
    let sunshine = point.state.z * saturate(0.5 * facing + 0.55 + 0.6 * grain + 2.2 * relief * rolled);
    let foam = (foam_light(1.15 * sunshine) + point.lamplight) * (1.0 - hollow * vec3f(0.55, 0.4, 0.36));
    let onward = saturate(0.5 - 0.5 * dot(to_viewer(point.position), whitewater.sun_direction));
    let clear = foam_light(point.state.z * (0.5 + 1.2 * onward * onward)) * (whitewater.water_colour * vec3f(0.9, 0.9, 0.85) * (0.45 + 1.3 * across) + 0.12 * saturate(3.0 * grain));
    // The inside of the tube is in the lip's shadow.
    let tube = 1.0 - 0.55 * (1.0 - rolled) * (1.0 - across * across) * saturate(0.3 - 3.0 * dot(normalize(point.normal), to_viewer(point.position)));
    return premultiplied(mix(clear, foam, froth) * tube, cover * mix(0.85 * smoothstep(0.0, 0.25, across), 1.0, froth) * point.state.x * saturate(4.0 * ahead));
}
