// The host's scene, as `scene_shader` in host/host.hpp has it.

@group(0) @binding(0) var ground: texture_2d<f32>;
@group(0) @binding(1) var paint: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.5, 1.0);
}

struct Output {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn shade(@builtin(position) pixel: vec4f) -> Output {
    let place = textureLoad(ground, vec2i(pixel.xy), 0);
    let base = textureLoad(paint, vec2i(pixel.xy), 0);
    let soak = trochoid_soak(place.xyz, false);
    let lit = trochoid_wet_colour(soak, base.rgb) * (0.3 + 0.7 * trochoid_caustics(soak, place.xyz, vec3f(0.0, 1.0, 0.0), 1.0));
    return Output(vec4f(mix(base.rgb, lit, base.a), 1.0), place.w);
}
