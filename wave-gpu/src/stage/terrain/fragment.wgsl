// The fragment shaders of the terrain, and of models that are shaded as terrain.

#import common.wgsl
#import instance.wgsl
#import lighting.wgsl
#import terrain/cartoon.wgsl
#import terrain/classify.wgsl
#import terrain/mesh.wgsl
#import terrain/realistic.wgsl
#import terrain/pool.wgsl
#import terrain/relief.wgsl
#import materials
#binding clamped, drape

fn terrain_surface(ground: GroundSample, soak: TrochoidSoak) -> Surface {
    if globals.banded != 0u {
        return cartoon(ground, soak);
    }
    return realistic_surface(ground, soak);
}

@fragment
fn landscape_fragment(point: Point) -> @location(0) vec4f {
    let soak = trochoid_soak(point.position, false);
    let relief_sample = ReliefSample(normalize(point.normal + 1e-20), -1e3, 0.0);
    let surface = terrain_surface(classify_ground(point.position, relief_sample, soak), soak);
    if point.position.y < globals.lowest {
        discard;
    }
    return shade(surface, soak);
}

@fragment
fn terrain_fragment(varyings: TerrainVaryings) -> @location(0) vec4f {
    let soak = trochoid_soak(varyings.position, false);
    let ground = classify_ground(varyings.position, sample_relief(varyings.position, soak.footprint), soak);
    var surface = terrain_surface(ground, soak);
    if terrain.kind == POOL {
        surface = pool(ground, surface, normalize(cross(dpdy(varyings.position), dpdx(varyings.position)) + 1e-20));
    }
    if terrain.has_drape != 0u {
        let uv = terrain.drape.xy + varyings.position.xz * terrain.drape.zw;
        let texel = textureSample(drape, clamped, uv);
        surface.colour = mix(surface.colour, texel.rgb, texel.a * f32(all(uv == saturate(uv))));
    }
    if varyings.position.y < globals.lowest {
        discard;
    }
    return shade(surface, soak);
}
