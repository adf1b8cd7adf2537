// Adds disturbances to a vertex. `undisturbed.wgsl` has the same function.

#import water/basin/types.wgsl
#import water/common.wgsl
#import water/disturbance/bow.wgsl
#import kernel
#const GRID

fn disturb(sea: Displaced, point: vec2i, rest: vec2f, cutoff: i32) -> Moved {
    let world = point + ((sea.offset.xz + 8) >> vec2(4u));
    let place = water.site_anchor + clamp(world, vec2(-0x3fffffff), vec2(0x3fffffff));
    let found = disturbance_at(water.anchor + world, place, cutoff);
    let height = trochoid_raise(sea.offset.y, found.level.x, found.calm.x, found.height);
    var offset = trochoid_vector(vec3i(sea.offset.x, height, sea.offset.z));
    let bow = sloping_bow_waves(rest + offset.xz, 0.45 * f32(cutoff) / GRID);
    offset.y += bow.x;

    let calm = vec3f(found.calm.xyz) / 65536.0;
    let slope = clamp(vec2f(found.slope) / 65536.0 + bow.yz, vec2f(-1.0), vec2f(1.0));
    let own = trochoid_normal(sea.normal);
    let tilt = (slope - calm.yz * (f32(sea.offset.y - sea.level) / 65536.0)) * own.y;
    let normal = normalize(vec3f(own.xz * (1.0 - calm.x) - tilt, own.y).xzy);
    // In a calm zone the mesh still slides to and fro, so ripples and foam are held still against it.
    let velocity = trochoid_vector(sea.velocity) * (1.0 - calm.x) + trochoid_vector(vec3i(0, found.rate, 0));
    return Moved(offset, normal, velocity, f32(sea.crest) / 65536.0 * (1.0 - calm.x), offset.xz * calm.x, vec3f(slope, calm.x));
}
