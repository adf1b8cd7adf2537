// The vertex shader of a model's instances.

#import common.wgsl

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
