// A site with a coast, whose surf is the kernel's own. `no_coast.wgsl` has the same functions.
//
// A vertex passes on one vector. Its angle is the waves' phase. Its length grows to `STIRRED` as they
// near breaking, and by 1 more as they break.

#import gpu/math.wgsl
#import water/basin/types.wgsl
#import water/common.wgsl
#import water/mesh/vertex.wgsl
#import kernel
#const GRID

const STIRRED = 0.5;
// The length of the kernel's `amplitude` at which waves begin to break.
const BREAKING = 0.39;
// The phase of a broken wave's toe, in radians.
const TOE = 1.6;
// Waves up to this long, in metres, must keep their sideways motion for open water's whitecaps to fit them.
const WHITECAP_LENGTH = 12.0;

// How much of a wall the bed is, from the still depth and the distance to shore.
fn steepness(ground: vec2f) -> f32 {
    return saturate(2.5 * (abs(ground.x) + 0.1) / (abs(ground.y) + 0.5) - 0.6);
}

fn sample_site(point: vec2i, on_site: vec2i, ground: vec2f, cutoff: i32) -> Displaced {
    let found = trochoid_site_surf_rest(point, on_site, cutoff);
    let amplitude = vec2f(found.amplitude) / 65536.0;
    let size = length(amplitude);
    let nearing = smoothstep(0.4 * BREAKING, BREAKING, size) * saturate(2.5 * trochoid_length(found.wave_height) + 0.1);
    // Foam drifts out from a wall, by a few times the height of the waves that reach it.
    let height = trochoid_length(found.wave_height);
    let drifted = steepness(ground) * saturate(0.4 * height - 0.15) * saturate(1.0 - ground.y / (3.0 * height + 2.0 * water.wave_height + 0.1));
    let broken = max(f32(found.broken) / 65536.0, drifted);
    let surf = amplitude / max(size, 1e-4) * (STIRRED * max(nearing, saturate(5.0 * broken)) + broken);
    // The mesh hardly moves sideways here, so foam and ripples are carried in and out instead.
    let surge = vec2f(-found.excursion) / 65536.0 * saturate(4.0 * size - 0.2);
    let calm = 0.55 * water.coast.x * saturate(1.0 - f32(found.unattenuated) / (GRID * WHITECAP_LENGTH));
    return Displaced(found.offset, found.normal, found.velocity, found.crest, found.level, surge, surf, calm);
}

// `ground` is the still depth and the distance to shore. `noise` is broad and then fine, from about -1 to 1.
fn set_surf(shore: ptr<function, Shore>, vertex: Vertex, ground: vec2f, noise: vec2f) {
    let size = length(vertex.local.xy);
    let broken = saturate((size - STIRRED) * (1.15 + 0.3 * noise.x));
    // Periods since the front passed.
    let age = fract((TOE + 0.1 * noise.y - atan2(vertex.local.y, vertex.local.x)) / TAU);
    // The crest factor is at least the intensity of breaking. The water ahead of a crest is shallower,
    // and so counts as broken sooner, but a face stays clear until its lip lands.
    let steep = steepness(ground);
    let ahead = saturate(3.0 - age / 0.09) * (1.0 - steep);
    let landed = mix(broken, saturate(4.0 * broken - 3.0), ahead);
    let roller = smoothstep(0.3, 0.85, vertex.shape.x + 0.12 * noise.y) * saturate(3.0 * landed);
    // The front leaves a carpet of foam, which opens into lace that lasts until the next.
    let carpet = smoothstep(0.0, 0.05, age) * (0.75 * exp(-age / 0.27) + 0.16 * (1.0 - age));
    var trail = sqrt(broken) * 0.23 + landed * carpet + 0.14 * broken * noise.x;
    // A wall has a skirt of foam, which is widest as the water drains off it.
    let reach = water.wave_height * (0.95 + 0.35 * noise.x + 0.5 * sin(TAU * (age - 0.3)));
    let skirt = steep * saturate(2.5 * broken) * exp(-max(ground.y, 0.0) / max(reach, 0.1));
    trail = max(trail, steep * saturate(4.0 * broken) * (0.36 + 0.14 * noise.x) + 0.95 * skirt);
    (*shore).roller = max(roller, skirt) * min(water.shore.y, 1.0);
    (*shore).whitewater = water.shore.y * max(roller, trail);
    (*shore).stirred = saturate(1.3 * size - 0.45) * min(water.shore.y, 1.0);
    let face = saturate(size / STIRRED) * (1.0 - steep) * saturate(1.0 - abs(fract(age + 0.5) - 0.62) / 0.16);
    (*shore).face = face * (1.0 - 2.0 * smoothstep(0.15, 0.6, broken)) * (1.0 - landed);

    // The edge has a lip of foam, which is widest as it runs up.
    let running = exp(-age / 0.3);
    let width = (0.05 + 0.5 * saturate(size - 0.3)) * (1.0 + 0.3 * noise.x) * (0.5 + 1.6 * running);
    let lip = max(1.1 * exp(-(*shore).edge / width), 0.5 * exp(-0.25 * (*shore).edge / width));
    (*shore).swash = lip * water.shore.x * saturate(1.2 * size) * (0.6 + 0.4 * running);
}
