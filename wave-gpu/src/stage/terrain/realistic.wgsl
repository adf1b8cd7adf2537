// The terrain in the realistic style.

#import common.wgsl
#import sand.wgsl
#import surface.wgsl
#import terrain/classify.wgsl
#import materials
#binding noise, pebbles, turf

fn realistic_palette() -> Palette {
    if globals.terrain.kind == TROPICAL {
        return Palette(pair(0xE6D6B4u, 0xCDB68Cu), pair(0xA89C88u, 0x5A5146u), pair(0x6C8434u, 0x2F4E1Eu), hex(0x9A9450u), hex(0x6E5638u));
    }
    if globals.terrain.kind == ALPINE {
        return Palette(pair(0xB2AA9Au, 0x878072u), pair(0xA6A39Eu, 0x55555Au), pair(0x6F7E3Au, 0x36502Au), hex(0x968A54u), hex(0x5C4E3Cu));
    }
    return Palette(pair(0xBCA984u, 0x8E7C5Cu), pair(0x9C9284u, 0x4E463Eu), pair(0x70863Au, 0x385424u), hex(0x9C9250u), hex(0x5E4A32u));
}

// A material layer at a pixel. `ao` is ambient occlusion: 1 is unoccluded.
struct Layer {
    colour: vec3f,
    slope: vec3f,
    ao: f32,
}

fn blend_layers(under: Layer, over: Layer, fraction: f32) -> Layer {
    return Layer(mix(under.colour, over.colour, fraction), mix(under.slope, over.slope, fraction), mix(under.ao, over.ao, fraction));
}

// The transition widens with the pixel footprint, as its noise is filtered out.
fn layer_mask(signal: f32, ground: GroundSample) -> f32 {
    let soft = 0.22 + min(2.0 * ground.spot.footprint, 0.6);
    return smoothstep(-soft, soft, signal);
}

fn sand_layer(ground: GroundSample, soak: TrochoidSoak, palette: Palette) -> Layer {
    let grain = read_tiles(noise, ground.spot, 331.0);
    let dimples = read_tiles(turf, ground.spot, 37.0);
    // Ripples under water, smooth in the swash zone, and dimpled where dry.
    let deep = smoothstep(0.1, 0.6, soak.still_depth);
    let dry = (1.0 - deep) * (1.0 - saturate(1.5 * soak.damp));
    let ripples = sand_ripples(ground.spot, ground.broad, ground.middling) * (deep + 0.4 * dry);
    let slope = ripples.xy + dimples.xy * (0.02 + 0.2 * dry);
    var colour = mix_shades(palette.sand, 0.55 + 2.2 * (ground.broad.b - 0.5) + 1.5 * (ground.middling.r - 0.5));
    colour *= 0.82 + 0.36 * grain.a + 0.06 * ripples.z;
    // Patches of weed in deeper water.
    let weed = 0.6 * ground.broad.r + 0.25 * ground.broad.a + 0.15 * ground.middling.a + 0.3 * (dimples.z - 0.5) * 0.3;
    colour = mix(colour, 0.5 * palette.grass[1] + 0.3 * palette.earth * dimples.z, 0.85 * smoothstep(0.55, 0.6, weed - 0.2 * saturate(1.0 - 0.45 * soak.still_depth)));
    return Layer(colour, vec3f(slope.x, 0.0, slope.y), 1.0);
}

fn shingle_layer(ground: GroundSample, palette: Palette) -> Layer {
    let stones = read_tiles(pebbles, ground.spot, 131.0);
    let rusty = smoothstep(0.55, 0.9, fract(3.0 * stones.w));
    let colour = mix(mix_shades(palette.rock, 1.5 * stones.w - 0.15), palette.sand[1] * vec3f(1.05, 0.85, 0.7), 0.2 + 0.5 * rusty);
    let ao = saturate(1.9 * stones.z);
    return Layer(colour * (0.3 + 0.85 * ao), vec3f(stones.x, 0.0, stones.y), ao);
}

fn grass_layer(ground: GroundSample, palette: Palette) -> Layer {
    let fine = read_tiles(turf, ground.spot, 149.0);
    let coarse = read_tiles(turf, turned(ground.spot), 3.0);
    // Greener where concave, and drier where convex.
    var colour = mix_shades(palette.grass, 0.5 + 2.2 * (ground.broad.r - 0.5) + 1.4 * (coarse.w - 0.5) - 0.5 * ground.concavity);
    let parched = smoothstep(0.42, 0.75, 0.55 * ground.broad.g + 0.45 * ground.middling.r - 0.15 * ground.concavity + 0.25 * (fine.w - 0.5));
    colour = mix(colour, palette.straw, max(0.65 * parched, 0.6 * saturate(1.0 - 0.4 * ground.grass)));
    let ao = 0.6 * fine.z + 0.4 * coarse.z;
    // Bare earth near the slope at which rock begins.
    colour = mix(colour, palette.earth, 0.75 * saturate(1.0 + 0.55 * ground.rock - 3.0 * (ao - 0.5)));
    let slope = 0.45 * fine.xy + 0.3 * coarse.xy;
    return Layer(colour * (0.3 + 1.4 * ao), vec3f(slope.x, 0.0, slope.y), saturate(0.4 + ao));
}

fn rock_layer(ground: GroundSample, soak: TrochoidSoak, palette: Palette) -> Layer {
    let large = triplanar_stone(ground, 23.0);
    // Fades from a fine scale to a coarse one with distance.
    var small = triplanar_stone(ground, select(107.0, 4.0, ground.far > 0.3));
    let shown = saturate(abs(ground.far - 0.3) / 0.25);
    small = TriplanarSample(small.slope * shown * (1.0 + ground.far), mix(0.95, small.ao, shown), mix(0.5, small.tone, shown));
    let bed = mix(strata(ground), 0.5, 0.6 * ground.far);
    var colour = mix_shades(palette.rock, 0.5 + 1.0 * (large.tone - 0.5) + 0.7 * (small.tone - 0.5) + 1.6 * (bed - 0.5));
    colour = mix(colour, palette.earth * 1.6, 0.4 * smoothstep(0.5, 0.7, 0.5 * ground.broad.g + 0.5 * bed));
    // Dark streaks on steep faces, and algae near and below the waterline.
    colour *= 1.0 - 0.4 * smoothstep(0.5, 0.7, ground.middling.r) * (1.0 - ground.normal.y);
    colour *= mix(vec3f(1.0), vec3f(0.55, 0.58, 0.45), smoothstep(-0.9, -0.2, soak.still_depth + 1.5 * (large.tone - 0.5)));
    let slope = 1.0 * large.slope + 0.6 * small.slope;
    // Moss on upward-facing ledges.
    let ledge = perturb_normal(ground.normal, slope).y + 1.2 * (ground.broad.a - 0.5) + 0.15 * ground.concavity;
    colour = mix(colour, mix_shades(palette.grass, small.tone), 0.8 * smoothstep(0.8, 0.95, ledge) * saturate(0.5 * ground.grass));
    let ao = large.ao * (0.3 + 0.7 * small.ao);
    return Layer(colour * (0.25 + 0.8 * ao), slope, ao);
}

fn styled_surface(ground: GroundSample, soak: TrochoidSoak) -> Surface {
    let palette = realistic_palette();
    var layer = Layer(palette.earth, vec3f(0.0), 1.0);
    // Each layer is sampled only where its mask may be above 0.
    if ground.rock < 3.0 {
        if ground.grass < 3.0 {
            if ground.shingle < 2.0 {
                layer = sand_layer(ground, soak, palette);
            }
            if ground.shingle > -2.0 {
                let stones = shingle_layer(ground, palette);
                layer = blend_layers(layer, stones, layer_mask(ground.shingle + 2.2 * (stones.ao - 0.5) * (1.0 - 0.25 * abs(ground.shingle)), ground));
            }
        }
        if ground.grass > -3.0 {
            let grass = grass_layer(ground, palette);
            layer = blend_layers(layer, grass, layer_mask(ground.grass + clamp(9.0 * (grass.ao - 0.88), -2.0, 2.0), ground));
        }
    }
    if ground.rock > -3.0 {
        let rock = rock_layer(ground, soak, palette);
        layer = blend_layers(layer, rock, layer_mask(ground.rock + clamp(2.5 * dot(rock.slope, vec3f(0.0, -1.0, 0.0)) + 3.0 * (rock.ao - 0.85), -2.0, 2.0), ground));
    }
    layer = blend_layers(layer, Layer(vec3f(0.82, 0.85, 0.9), 0.15 * layer.slope, 1.0), layer_mask(ground.snow - 3.0 * (layer.ao - 0.8), ground));

    var surface = matt(ground.position, perturb_normal(ground.normal, layer.slope), layer.colour);
    surface.face = ground.normal;
    surface.openness = (0.35 + 0.65 * layer.ao) * (1.0 - 0.55 * saturate(ground.concavity));
    return surface;
}
