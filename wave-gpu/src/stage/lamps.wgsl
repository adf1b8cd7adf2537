// Each light as a glowing disc, with a halo in the haze.

#import gpu/math.wgsl
#import host/lights.wgsl
#import common.wgsl

// The halo's radius over the lamp's, and the least radius of a lamp, in clip space.
const HALO = 7.0;
const LEAST_RADIUS = 0.004;
// The exposed radiance of the brightest lamp. More would only flash under bloom.
const BRIGHTEST = 12.0;

struct Lamp {
    @builtin(position) clip: vec4f,
    // In radii of the lamp.
    @location(0) offset: vec2f,
    @location(1) radiance: vec3f,
}

@vertex
fn place_lamp(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Lamp {
    let light = globals.lights.all[index];
    let range = length(light.position) + 1e-6;
    // It stands a little in front of whatever holds it.
    let centre = globals.to_clip * vec4f(light.position * max(1.0 - (0.3 + 2.0 * light.radius) / range, 0.5), 1.0);
    let rows = transpose(globals.to_clip);
    let scale = vec2f(length(rows[0].xyz), length(rows[1].xyz));
    let radius = max(light.radius, LEAST_RADIUS * centre.w / scale.y);
    let offset = HALO * (2.0 * vec2f(vec2(corner & 1u, corner >> 1u)) - 1.0);

    // A spot light's lamp is dim from outside its beam.
    let beam = max(saturate(light.cone_offset - dot(light.axis, light.position) / range), 0.1);
    let radiance = light.intensity * (beam * beam * exp(-globals.sky.fog_density * range) / (PI * radius * radius));
    let is_in_air = ((globals.lights.submerged >> index) & 1u) == 0u;
    let shown = radiance / (1.0 + dot(radiance, LUMA) * globals.sky.exposure / BRIGHTEST);
    return Lamp(centre + vec4f(offset * scale * radius * f32(is_in_air), 0.0, 0.0), offset, shown);
}

@fragment
fn paint_lamp(lamp: Lamp) -> @location(0) vec4f {
    let square = dot(lamp.offset, lamp.offset);
    let halo = 0.05 / (1.0 + square) * saturate(1.0 - square / (HALO * HALO));
    return vec4f(lamp.radiance * (exp(-1.5 * square) + halo), 0.0);
}
