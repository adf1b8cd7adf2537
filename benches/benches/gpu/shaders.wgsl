// Both shaders displace a square of points that they work out themselves, so nothing is uploaded.

struct FloatWave {
    // Wave vector, phase and amplitude.
    parameters: vec4<f32>,
    horizontal: vec4<f32>,
}

struct FloatSea {
    // How many waves there are, and the lift.
    head: vec4<f32>,
    waves: array<FloatWave, 256>,
}

@group(0) @binding(2) var<uniform> sea: FloatSea;
@group(0) @binding(3) var<storage, read_write> offsets: array<vec4<f32>>;

const SPACING = 0.125;

fn store(id: vec3<u32>, groups: vec3<u32>, offset: vec3<f32>) {
    offsets[id.y * groups.x * 256u + id.x] = vec4(offset, 0.0);
}

@compute @workgroup_size(256)
fn exact(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let rest = trochoid_grid(vec2<f32>(id.xy) * SPACING);
    store(id, groups, trochoid_vector(trochoid_displacement(rest)));
}

@compute @workgroup_size(256)
fn exact_height(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let world = trochoid_grid(vec2<f32>(id.xy) * SPACING);
    store(id, groups, trochoid_vector(vec3(0, trochoid_height(world), 0)));
}

@compute @workgroup_size(256)
fn built_in(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let rest = vec2<f32>(id.xy) * SPACING;
    var offset = vec3(0.0, sea.head.y, 0.0);
    let count = u32(sea.head.x);
    for (var index = 0u; index < count; index++) {
        let wave = sea.waves[index];
        let angle = wave.parameters.x * rest.x + (wave.parameters.y * rest.y + wave.parameters.z);
        let aside = wave.horizontal.xy * sin(angle);
        offset += vec3(-aside.x, wave.parameters.w * cos(angle), -aside.y);
    }
    store(id, groups, offset);
}
