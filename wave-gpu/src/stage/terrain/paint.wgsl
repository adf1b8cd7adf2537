// The fragment shaders of the terrain, and of models that are shaded as terrain.

#import common.wgsl
#import instance.wgsl
#import lighting.wgsl
#import terrain/cartoon.wgsl
#import terrain/land.wgsl
#import terrain/mesh.wgsl
#import terrain/natural.wgsl
#import terrain/pool.wgsl
#import terrain/relief.wgsl
#import materials
#binding clamped, drape

fn painted(lie: Lie, soak: TrochoidSoak) -> Surface {
    if globals.banded != 0u {
        return cartoon(lie, soak);
    }
    return natural(lie, soak);
}

@fragment
fn paint_landscape(point: Point) -> @location(0) vec4f {
    let soak = trochoid_soak(point.position, false);
    let form = Form(normalize(point.normal + 1e-20), -1e3, 0.0);
    let surface = painted(lie_of(point.position, form, soak), soak);
    if point.position.y < globals.lowest {
        discard;
    }
    return shade(surface, soak);
}

@fragment
fn paint_land(ground: Ground) -> @location(0) vec4f {
    let soak = trochoid_soak(ground.position, false);
    let lie = lie_of(ground.position, surveyed(ground.position, soak.footprint), soak);
    var surface = painted(lie, soak);
    if land.kind == POOL {
        surface = pool(lie, surface, normalize(cross(dpdy(ground.position), dpdx(ground.position)) + 1e-20));
    }
    if land.has_drape != 0u {
        let uv = land.drape.xy + ground.position.xz * land.drape.zw;
        let texel = textureSample(drape, clamped, uv);
        surface.colour = mix(surface.colour, texel.rgb, texel.a * f32(all(uv == saturate(uv))));
    }
    if ground.position.y < globals.lowest {
        discard;
    }
    return shade(surface, soak);
}
