// Instances of models, lit and as shadow casters.

#import common.wgsl
#import instance.wgsl
#import lighting.wgsl
#import materials
#binding material, picture, tiled

struct Material {
    colour: vec3f,
    roughness: f32,
    emission: vec3f,
    metallic: f32,
    translucency: f32,
}

// Small mip levels average leaves away, so their alpha is raised to keep distant trees from going bald.
fn read_picture(uv: vec2f) -> vec4f {
    let texels = fwidth(uv * vec2f(textureDimensions(picture)));
    let texel = textureSample(picture, tiled, uv);
    return vec4f(texel.rgb, texel.a * (1.0 + 0.2 * log2(max(0.7 * max(texels.x, texels.y), 1.0))));
}

@fragment
fn cast_shadow(point: Point) {
    if read_picture(point.uv).a < 0.5 {
        discard;
    }
}

@fragment
fn paint_model(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let texel = read_picture(point.uv);
    let is_afloat = point.within.w > 0.5;
    var soak = trochoid_soak(point.position, is_afloat);
    if texel.a < 0.5 || point.position.y < globals.lowest {
        discard;
    }
    let side = select(select(-globals.winding, globals.winding, front), 1.0, material.translucency > 0.0);
    let normal = point.normal * side / max(length(point.normal), 1e-12);
    // The inside of a hull faces its middle, and is dry however low it lies.
    if is_afloat && dot(normal, point.within.xyz) < 0.0 {
        soak = TrochoidSoak();
    }
    var surface = matt(point.position, normal, material.colour * point.colour * texel.rgb);
    surface.roughness = material.roughness;
    surface.metallic = material.metallic;
    surface.translucency = material.translucency;
    surface.emission = material.emission;
    return shade(surface, soak);
}
