// The material of the terrain, and of models that are shaded as terrain.

#import common.wgsl
#import surface.wgsl
#import terrain/classify.wgsl
#import terrain/pool.wgsl
#import materials
#import terrain_style
#binding clamped, drape

// `bare` has the triangle's normal for `TERRAIN`, and the model's for `LANDSCAPE`.
fn terrain_material(kind: u32, bare: Surface, soak: TrochoidSoak) -> Surface {
    var relief_sample = ReliefSample(bare.normal, -1e3, 0.0);
    if kind == TERRAIN {
        relief_sample = sample_relief(bare.position, soak.footprint);
    }
    let ground = classify_ground(bare.position, relief_sample, soak);
    var surface = styled_surface(ground, soak);
    if kind == TERRAIN && globals.terrain.kind == POOL {
        surface = pool(ground, surface, bare.normal);
    }
    if kind == TERRAIN && globals.terrain.has_drape != 0u {
        let uv = globals.terrain.drape.xy + bare.position.xz * globals.terrain.drape.zw;
        let texels = soak.footprint * globals.terrain.drape.zw * vec2f(textureDimensions(drape));
        let texel = textureSampleLevel(drape, clamped, uv, log2(max(max(texels.x, texels.y), 1.0)));
        surface.colour = mix(surface.colour, texel.rgb, texel.a * f32(all(uv == saturate(uv))));
    }
    return surface;
}
