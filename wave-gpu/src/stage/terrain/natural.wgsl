// The terrain in the realistic style.

#import lighting.wgsl
#import sand.wgsl
#import terrain/land.wgsl
#import terrain/mesh.wgsl
#import materials
#binding noise, pebbles, turf

fn natural_palette() -> Palette {
    if land.kind == TROPICAL {
        return Palette(pair(0xE6D6B4u, 0xCDB68Cu), pair(0xA89C88u, 0x5A5146u), pair(0x6C8434u, 0x2F4E1Eu), hex(0x9A9450u), hex(0x6E5638u));
    }
    if land.kind == ALPINE {
        return Palette(pair(0xB2AA9Au, 0x878072u), pair(0xA6A39Eu, 0x55555Au), pair(0x6F7E3Au, 0x36502Au), hex(0x968A54u), hex(0x5C4E3Cu));
    }
    return Palette(pair(0xBCA984u, 0x8E7C5Cu), pair(0x9C9284u, 0x4E463Eu), pair(0x70863Au, 0x385424u), hex(0x9C9250u), hex(0x5E4A32u));
}

// A material at a pixel.
struct Coat {
    colour: vec3f,
    slope: vec3f,
    open: f32,
}

fn covered(under: Coat, over: Coat, share: f32) -> Coat {
    return Coat(mix(under.colour, over.colour, share), mix(under.slope, over.slope, share), mix(under.open, over.open, share));
}

// Borders soften with distance, where their ragged detail has blurred.
fn border(signal: f32, lie: Lie) -> f32 {
    let soft = 0.22 + min(2.0 * lie.spot.footprint, 0.6);
    return smoothstep(-soft, soft, signal);
}

fn sand_coat(lie: Lie, soak: TrochoidSoak, palette: Palette) -> Coat {
    let grain = read_tiles(noise, lie.spot, 331.0);
    let dimples = read_tiles(turf, lie.spot, 37.0);
    // Waves ripple the bed, the swash smooths it, and dry sand is trodden and blown.
    let deep = smoothstep(0.1, 0.6, soak.still_depth);
    let dry = (1.0 - deep) * (1.0 - saturate(1.5 * soak.damp));
    let ripples = sand_ripples(lie.spot, lie.broad, lie.middling) * (deep + 0.4 * dry);
    let slope = ripples.xy + dimples.xy * (0.02 + 0.2 * dry);
    var colour = between(palette.sand, 0.55 + 2.2 * (lie.broad.b - 0.5) + 1.5 * (lie.middling.r - 0.5));
    colour *= 0.82 + 0.36 * grain.a + 0.06 * ripples.z;
    // Weed grows in patches where the water is deep enough to be still.
    let weed = 0.6 * lie.broad.r + 0.25 * lie.broad.a + 0.15 * lie.middling.a + 0.3 * (dimples.z - 0.5) * 0.3;
    colour = mix(colour, 0.5 * palette.grass[1] + 0.3 * palette.earth * dimples.z, 0.85 * smoothstep(0.55, 0.6, weed - 0.2 * saturate(1.0 - 0.45 * soak.still_depth)));
    return Coat(colour, vec3f(slope.x, 0.0, slope.y), 1.0);
}

fn shingle_coat(lie: Lie, palette: Palette) -> Coat {
    let stones = read_tiles(pebbles, lie.spot, 131.0);
    let rusty = smoothstep(0.55, 0.9, fract(3.0 * stones.w));
    let colour = mix(between(palette.rock, 1.5 * stones.w - 0.15), palette.sand[1] * vec3f(1.05, 0.85, 0.7), 0.2 + 0.5 * rusty);
    let open = saturate(1.9 * stones.z);
    return Coat(colour * (0.3 + 0.85 * open), vec3f(stones.x, 0.0, stones.y), open);
}

fn grass_coat(lie: Lie, palette: Palette) -> Coat {
    let fine = read_tiles(turf, lie.spot, 149.0);
    let coarse = read_tiles(turf, turned(lie.spot), 3.0);
    // Hollows stay green, and ridges parch.
    var colour = between(palette.grass, 0.5 + 2.2 * (lie.broad.r - 0.5) + 1.4 * (coarse.w - 0.5) - 0.5 * lie.hollow);
    let parched = smoothstep(0.42, 0.75, 0.55 * lie.broad.g + 0.45 * lie.middling.r - 0.15 * lie.hollow + 0.25 * (fine.w - 0.5));
    colour = mix(colour, palette.straw, max(0.65 * parched, 0.6 * saturate(1.0 - 0.4 * lie.grass)));
    let open = 0.6 * fine.z + 0.4 * coarse.z;
    // Earth shows through where it is nearly too steep to hold.
    colour = mix(colour, palette.earth, 0.75 * saturate(1.0 + 0.55 * lie.rock - 3.0 * (open - 0.5)));
    let slope = 0.45 * fine.xy + 0.3 * coarse.xy;
    return Coat(colour * (0.3 + 1.4 * open), vec3f(slope.x, 0.0, slope.y), saturate(0.4 + open));
}

fn rock_coat(lie: Lie, soak: TrochoidSoak, palette: Palette) -> Coat {
    let large = carved(lie, 23.0);
    // Fine cracks give way to crags with distance.
    var small = carved(lie, select(107.0, 4.0, lie.far > 0.3));
    let shown = saturate(abs(lie.far - 0.3) / 0.25);
    small = Carved(small.slope * shown * (1.0 + lie.far), mix(0.95, small.open, shown), mix(0.5, small.tone, shown));
    let bed = mix(strata(lie), 0.5, 0.6 * lie.far);
    var colour = between(palette.rock, 0.5 + 1.0 * (large.tone - 0.5) + 0.7 * (small.tone - 0.5) + 1.6 * (bed - 0.5));
    colour = mix(colour, palette.earth * 1.6, 0.4 * smoothstep(0.5, 0.7, 0.5 * lie.broad.g + 0.5 * bed));
    // Rain leaves dark streaks, and whatever the water reaches grows a dark skin.
    colour *= 1.0 - 0.4 * smoothstep(0.5, 0.7, lie.middling.r) * (1.0 - lie.normal.y);
    colour *= mix(vec3f(1.0), vec3f(0.55, 0.58, 0.45), smoothstep(-0.9, -0.2, soak.still_depth + 1.5 * (large.tone - 0.5)));
    let slope = 1.0 * large.slope + 0.6 * small.slope;
    // Moss and grass hold on to ledges.
    let ledge = bumped(lie.normal, slope).y + 1.2 * (lie.broad.a - 0.5) + 0.15 * lie.hollow;
    colour = mix(colour, between(palette.grass, small.tone), 0.8 * smoothstep(0.8, 0.95, ledge) * saturate(0.5 * lie.grass));
    let open = large.open * (0.3 + 0.7 * small.open);
    return Coat(colour * (0.25 + 0.8 * open), slope, open);
}

fn natural(lie: Lie, soak: TrochoidSoak) -> Surface {
    let palette = natural_palette();
    var coat = Coat(palette.earth, vec3f(0.0), 1.0);
    // Each is read only where it may show.
    if lie.rock < 3.0 {
        if lie.grass < 3.0 {
            if lie.shingle < 2.0 {
                coat = sand_coat(lie, soak, palette);
            }
            if lie.shingle > -2.0 {
                let stones = shingle_coat(lie, palette);
                coat = covered(coat, stones, border(lie.shingle + 2.2 * (stones.open - 0.5) * (1.0 - 0.25 * abs(lie.shingle)), lie));
            }
        }
        if lie.grass > -3.0 {
            let grass = grass_coat(lie, palette);
            coat = covered(coat, grass, border(lie.grass + clamp(9.0 * (grass.open - 0.88), -2.0, 2.0), lie));
        }
    }
    if lie.rock > -3.0 {
        let rock = rock_coat(lie, soak, palette);
        coat = covered(coat, rock, border(lie.rock + clamp(2.5 * dot(rock.slope, vec3f(0.0, -1.0, 0.0)) + 3.0 * (rock.open - 0.85), -2.0, 2.0), lie));
    }
    coat = covered(coat, Coat(vec3f(0.82, 0.85, 0.9), 0.15 * coat.slope, 1.0), border(lie.snow - 3.0 * (coat.open - 0.8), lie));

    var surface = matt(lie.position, bumped(lie.normal, coat.slope), coat.colour);
    surface.face = lie.normal;
    surface.openness = (0.35 + 0.65 * coat.open) * (1.0 - 0.55 * saturate(lie.hollow));
    return surface;
}
