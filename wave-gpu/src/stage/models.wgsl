// Instances of models: in the G-buffer, lit as they are drawn, blended, and as shadow casters.

#import gpu/math.wgsl
#import common.wgsl
#import instance.wgsl
#import lighting.wgsl
#import surface.wgsl
#import materials
#binding material, picture, tiled

struct Material {
    colour: vec3f,
    roughness: f32,
    emission: vec3f,
    metallic: f32,
    translucency: f32,
    // Texels with less alpha than this are left out of the opaque pass and of shadows.
    cutoff: f32,
    // Multiplies the alpha of blended texels.
    opacity: f32,
}

// Small mip levels average leaves away, so their alpha is raised to keep distant trees from going bald.
fn read_picture(uv: vec2f) -> vec4f {
    let texels = fwidth(uv * vec2f(textureDimensions(picture)));
    let texel = textureSample(picture, tiled, uv);
    return vec4f(texel.rgb, texel.a * (1.0 + 0.2 * log2(max(0.7 * max(texels.x, texels.y), 1.0))));
}

// A shader that may discard loses early depth writes, so each of these has a form that never does.
@fragment
fn cast_shadow() {}

@fragment
fn cast_cut_shadow(point: Point) {
    if read_picture(point.uv).a < material.cutoff {
        discard;
    }
}

@fragment
fn write_model(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4u {
    return pack_surface(MATERIAL, model_surface(point, front, textureSample(picture, tiled, point.uv)));
}

@fragment
fn write_cut_model(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4u {
    let texel = read_picture(point.uv);
    if texel.a < material.cutoff || point.position.y < globals.lowest {
        discard;
    }
    return pack_surface(MATERIAL, model_surface(point, front, texel));
}

@fragment
fn paint_model(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let texel = read_picture(point.uv);
    let soak = trochoid_soak(point.position, point.within.w > 0.5);
    if texel.a < material.cutoff || point.position.y < globals.lowest {
        discard;
    }
    return shade_model(point, front, texel, soak);
}

// The Beer-Lambert law: a slanted ray has a longer path through the sheet. This shows a shape's faces apart.
fn blended_alpha(point: Point, texel: vec4f) -> f32 {
    let to_viewer = globals.viewer - point.position;
    let cosine = abs(dot(point.normal, to_viewer)) / max(length(point.normal) * length(to_viewer), 1e-12);
    return 1.0 - pow(clamp(1.0 - material.opacity * texel.a, 1e-6, 1.0), 1.0 / max(cosine, 0.2));
}

// Both blended passes give premultiplied colour.
@fragment
fn blend_emerged(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let texel = read_picture(point.uv);
    let soak = trochoid_soak(point.position, point.within.w > 0.5);
    if trochoid_is_behind_water(soak) {
        discard;
    }
    return shade_model(point, front, texel, soak) * blended_alpha(point, texel);
}

@fragment
fn blend_submerged(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let texel = read_picture(point.uv);
    let soak = trochoid_soak(point.position, point.within.w > 0.5);
    if !trochoid_is_behind_water(soak) {
        discard;
    }
    let fogged = trochoid_underwater_fog(soak, point.position, shade_model(point, front, texel, soak).rgb);
    return vec4f(fogged, 1.0) * blended_alpha(point, texel) * trochoid_underwater_opacity(soak, point.position);
}

fn model_surface(point: Point, front: bool, texel: vec4f) -> Surface {
    let side = select(select(-globals.winding, globals.winding, front), 1.0, material.translucency > 0.0);
    let normal = point.normal * side / max(length(point.normal), 1e-12);
    var surface = matt(point.position, normal, material.colour * point.colour * texel.rgb);
    surface.roughness = material.roughness;
    surface.metallic = material.metallic;
    surface.translucency = material.translucency;
    surface.emission = material.emission;
    return surface;
}

fn shade_model(point: Point, front: bool, texel: vec4f, water: TrochoidSoak) -> vec4f {
    var soak = water;
    let surface = model_surface(point, front, texel);
    // The inside of a hull faces its middle, and is dry however low it lies.
    if point.within.w > 0.5 && dot(surface.normal, point.within.xyz) < 0.0 {
        soak = TrochoidSoak();
    }
    return shade(surface, soak);
}
