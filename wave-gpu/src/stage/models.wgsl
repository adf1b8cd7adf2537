// Instances of models, lit and as shadow casters.

struct Material {
    colour: vec3f,
    roughness: f32,
    emission: vec3f,
    metallic: f32,
}

@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var picture: texture_2d<f32>;

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec3f,
    @location(4) origin: vec3f,
    @location(5) rotation: vec4f,
    @location(6) scale: vec3f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec3f,
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn place(corner: Corner, to_clip: mat4x4f) -> Point {
    let position = corner.origin + rotate(corner.rotation, corner.position * corner.scale);
    let normal = rotate(corner.rotation, corner.normal / corner.scale);
    return Point(to_clip * vec4f(position, 1.0), position, normal, corner.uv, corner.colour);
}

@vertex
fn place_in_view(corner: Corner) -> Point {
    return place(corner, globals.to_clip);
}

@vertex
fn place_in_light(corner: Corner) -> Point {
    return place(corner, globals.to_shadow);
}

@fragment
fn cast_shadow(point: Point) {
    if textureSample(picture, tiled, point.uv).a < 0.5 {
        discard;
    }
}

@fragment
fn paint_model(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let texel = textureSample(picture, tiled, point.uv);
    if texel.a < 0.5 || point.position.y < globals.lowest {
        discard;
    }
    let side = select(-globals.winding, globals.winding, front);
    let normal = point.normal * side / max(length(point.normal), 1e-12);
    let colour = material.colour * point.colour * texel.rgb;
    let surface = Surface(point.position, normal, colour, material.roughness, material.metallic);
    return shade(surface, material.emission);
}
