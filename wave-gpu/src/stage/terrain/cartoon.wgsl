// The terrain in the cartoon style: flat colours with hard edges.

#import gpu/math.wgsl
#import common.wgsl
#import sand.wgsl
#import surface.wgsl
#import terrain/classify.wgsl
#import materials
#binding noise, pebbles

fn cartoon_palette() -> Palette {
    if globals.terrain.kind == TROPICAL {
        return Palette(pair(0xFBE7B0u, 0xF0CF8Cu), pair(0xC4A58Eu, 0x8E7078u), pair(0x8FD04Cu, 0x56B048u), hex(0xC2DE5Cu), hex(0x338A4Cu));
    }
    if globals.terrain.kind == ALPINE {
        return Palette(pair(0xE6DCC0u, 0xC9BDA4u), pair(0xAEB0C2u, 0x737694u), pair(0x86C45Cu, 0x4E9E58u), hex(0xB8D46Cu), hex(0x2F7A54u));
    }
    return Palette(pair(0xEED9A4u, 0xD6B884u), pair(0xB8A496u, 0x7E6E7Cu), pair(0x93CA50u, 0x5AA84Au), hex(0xC6D860u), hex(0x37824Au));
}

fn styled_surface(ground: GroundSample, soak: TrochoidSoak) -> Surface {
    let palette = cartoon_palette();
    let near = 1.0 - smoothstep(0.04, 0.14, ground.spot.footprint);
    let stones = read_tiles(pebbles, ground.spot, 59.0);
    let fine_noise = read_tiles(noise, ground.spot, 47.0);

    // Sand, with wavy lines and a few pebbles.
    let phase = dot(ground.spot.place / PERIOD, RIPPLES) / 4.0 + 2.2 * ground.middling.b + 6.0 * ground.broad.b;
    let line = aastep(0.9 * (fine_noise.b - 0.46) - abs(fract(phase) - 0.5));
    var colour = mix_shades(palette.sand, 1.0 - 0.45 * aastep(ground.broad.b + 0.15 * ground.middling.b - 0.6) - 0.55 * line * near);
    let pebble = aastep(stones.z - 0.97 + 0.5 * smoothstep(-1.5, 2.5, ground.shingle) - 0.5 * saturate(0.56 - ground.middling.b));
    colour = mix(colour, mix(mix_shades(palette.rock, 0.3 + stones.w), palette.sand[1], 0.35), pebble * (0.3 + 0.7 * near));

    // Grass in three tones, with tufts, and a dark lip where it ends.
    let patches = ground.broad.b + 0.22 * (ground.middling.b - 0.5) + 0.08 * (fine_noise.b - 0.5) - 0.12 * ground.concavity;
    var grass = mix(mix_shades(palette.grass, 0.3 + 0.7 * aastep(patches - 0.45)), palette.straw, 0.6 * aastep(patches - 0.6));
    grass = mix(grass, palette.earth, 0.3 * near * aastep(fine_noise.r - 0.72));
    let edge = min(ground.grass, -ground.rock) + 1.2 * (fine_noise.b - 0.5);

    // Rock in horizontal bands and flat facets.
    var coarse = ground;
    coarse.spot.footprint = max(ground.spot.footprint, 0.2);
    let facets = triplanar_stone(coarse, 17.0);
    let bed = strata(coarse);
    var rock = mix_shades(palette.rock, 0.25 + 0.4 * aastep(bed - 0.5) + 0.35 * aastep(facets.slope.y - 0.1));
    rock *= 1.0 - 0.22 * aastep(0.8 - facets.ao);
    let rocky = aastep(ground.rock);
    colour = mix(colour, rock, max(rocky, aastep(min(ground.grass, ground.rock + 3.0))));
    colour = mix(colour, palette.earth, aastep(edge + 0.3));
    colour = mix(colour, grass, aastep(edge));
    colour = mix(colour, vec3f(0.92, 0.95, 1.0), aastep(ground.snow));

    var surface = matt(ground.position, perturb_normal(ground.normal, 0.7 * facets.slope * aastep(-edge) * rocky), colour);
    surface.face = ground.normal;
    return surface;
}
