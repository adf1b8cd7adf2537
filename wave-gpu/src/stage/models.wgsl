// Instances of models, lit and as shadow casters.

struct Material {
    colour: vec3f,
    roughness: f32,
    emission: vec3f,
    metallic: f32,
    translucency: f32,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var picture: texture_2d<f32>;

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec3f,
    @location(4) origin: vec3f,
    @location(5) rotation: vec4f,
    // With 1 in w if it is afloat.
    @location(6) scale: vec4f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec3f,
    // The offset from the model's origin, and 1 if it is afloat.
    @location(4) within: vec4f,
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

@vertex
fn place_model(corner: Corner) -> Point {
    let offset = rotate(corner.rotation, corner.position * corner.scale.xyz);
    let position = corner.origin + offset;
    let normal = rotate(corner.rotation, corner.normal / corner.scale.xyz);
    return Point(globals.to_clip * vec4f(position, 1.0), position, normal, corner.uv, corner.colour, vec4f(offset, corner.scale.w));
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
