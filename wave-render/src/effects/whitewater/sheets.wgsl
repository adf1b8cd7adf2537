// Sheets of thrown water. Each is whole where it leaves the surface, and tears into fingers and drops.

#import effects/whitewater/common.wgsl
#import gpu/math.wgsl
#binding patterns, tiled

// `Patch` in `sheets.rs`, which documents it.
struct SheetPatch {
    @location(0) first: vec4f,
    @location(1) second: vec4f,
    @location(2) third: vec4f,
    @location(3) fourth: vec4f,
    @location(4) flown: vec4f,
    @location(5) coords: vec4f,
}

struct ThrownWater {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // Its point in the patterns, the share of its flight that it has flown, and its thickness.
    @location(1) state: vec4f,
    // Radiance, and the fog's transmittance.
    @location(2) light: vec4f,
}

@vertex
fn thrown_vertex(piece: SheetPatch, @builtin(vertex_index) index: u32) -> ThrownWater {
    let is_far_side = (index & 1u) == 1u;
    let is_older = index >= 2u;
    let corner = select(select(piece.first, piece.second, is_far_side), select(piece.third, piece.fourth, is_far_side), is_older);
    let flown = select(piece.flown.xy, piece.flown.zw, is_older);
    let coord = select(piece.coords.xz, piece.coords.yw, vec2(is_far_side, is_older));
    // It scatters mostly forward, so it shines against the sun.
    let onward = saturate(0.5 - 0.5 * dot(to_viewer(corner.xyz), whitewater.sun_direction));
    let sunshine = (0.7 + 0.5 * pow(onward, 4.0) * f32(whitewater.cartoon == 0u)) * (0.55 + 0.45 * sun_visibility(corner.xyz));
    let state = vec4f(coord, select(flown.x, flown.y, is_far_side), corner.w);
    return ThrownWater(whitewater.to_clip * vec4f(corner.xyz, 1.0), corner.xyz, state, vec4f(foam_light(sunshine) + lamplight(corner.xyz), fog_transmittance(corner.xyz)));
}

@fragment
fn shade_thrown(sheet: ThrownWater) -> @location(0) vec4f {
    let flown = sheet.state.z;
    let coarse = textureSample(patterns, tiled, sheet.state.xy);
    let fine = textureSample(patterns, tiled, sheet.state.xy * vec2f(3.0, 4.0));
    let ahead = clearance(sheet.clip.xy, sheet.position);
    let body = sheet.state.w * (1.0 - flown * flown);
    if whitewater.cartoon != 0u {
        // A solid sheet with a scalloped edge, which is pale water at its root.
        let cover = aastep(body + 0.9 * (coarse.b - 0.5) - 0.27) * saturate(12.0 * body);
        let root = aastep(body - 0.72 + 0.7 * (coarse.b - 0.5));
        return premultiplied(sheet.light.rgb * mix(vec3f(1.0), 0.55 + 0.45 * whitewater.water_colour, root), cover * sheet.light.a * f32(ahead > 0.0));
    }
    let film = 0.9 * body + 1.5 * (coarse.r - 0.5) + 1.0 * (fine.r - 0.5);
    let whole = smoothstep(0.25, 0.8, film) * saturate(6.0 * body);
    let drops = smoothstep(0.56, 0.72, fine.g) * smoothstep(-0.15, 0.25, film) * saturate(5.0 * body);
    // Thin water is darker and greener than where it has frothed.
    let froth = saturate(0.3 + 2.2 * (fine.r - 0.5) + 1.6 * (coarse.r - 0.5) + 0.9 * flown + drops);
    let colour = sheet.light.rgb * mix(0.3 + 0.7 * whitewater.water_colour, vec3f(0.8 + 0.45 * coarse.r), froth);
    return premultiplied(colour, max(whole * (0.5 + 0.45 * froth), drops) * sheet.light.a * saturate(ahead / (0.004 * length(sheet.position))));
}
