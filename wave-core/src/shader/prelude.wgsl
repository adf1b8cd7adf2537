// Trochoid's water surface. Generated from the kernel that the CPU runs, so do not edit it.
//
// The host supplies the wave table, two blocks of 1,024 rows:
//
//     fn trochoid_row(block: i32, row: i32) -> vec4<i32>
//
// and calls trochoid_displacement, trochoid_height, trochoid_sample or trochoid_sample_rest. Each
// has a twin, ending in _filtered, that leaves out short waves. The rest is not for hosts.
//
// Points and cutoffs are in grid units of 2^-12 m, and points wrap. Offsets, heights, velocities,
// crest factors and residuals are in units of 2^-16; normals in units of 2^-22. Heights are
// measured from the water's level. These integers are the same on every CPU and GPU.

// Metres to grid units. Far from the origin, add this for the offset from the camera to the
// camera's own grid position, worked out on the CPU.
fn trochoid_grid(metres: vec2<f32>) -> vec2<i32> {
    return vec2<i32>(round(clamp(metres * 4096.0, vec2(-2.0e9), vec2(2.0e9))));
}

// An offset or a velocity in metres, or metres a second.
fn trochoid_metres(value: vec3<i32>) -> vec3<f32> {
    return vec3<f32>(value) * (1.0 / 65536.0);
}

// A normal as a unit vector.
fn trochoid_unit(normal: vec3<i32>) -> vec3<f32> {
    return vec3<f32>(normal) * (1.0 / 4194304.0);
}

// The rounded product of Q15 fractions, for two waves.
fn trochoid_mul(a: vec2<i32>, b: vec2<i32>) -> vec2<i32> {
    return (a * b + 16384) >> vec2(15u);
}

// Two waves' fractions times their 16-bit coefficients, summed.
fn trochoid_dot(a: vec2<i32>, halves: i32) -> i32 {
    return a.x * ((halves << 16u) >> 16u) + a.y * (halves >> 16u);
}
