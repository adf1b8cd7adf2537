// Starts the wake map with the slopes of the disturbances, and the foam where their crests break.

#import gpu/texel.wgsl
#import water/common.wgsl
#import water/disturbance/bow.wgsl
#import kernel
#const GRID, WAKE_LEVELS, WAKE_MAP_SIZE

// A wave is gone from a level at this many texels long, and whole at twice as many.
const TEXELS_PER_WAVE = 2.2;

fn wake_texel(texel: Texel) -> vec4f {
    let across = texel.uv.x * f32(WAKE_LEVELS);
    let level = water.wake_mappings[i32(across)];
    let xz = level.xy + (2.0 * vec2f(fract(across), texel.uv.y) - 1.0) / level.z;
    let width = 2.0 / (level.z * WAKE_MAP_SIZE);
    let point = trochoid_grid(xz - water.anchor_offset);
    let place = water.site_anchor + clamp(point, vec2(-0x3fffffff), vec2(0x3fffffff));
    let found = disturbance_at(water.anchor + point, place, i32(min(max(TEXELS_PER_WAVE * width, water.min_cutoff), 1e5) * GRID));
    let bow = sloping_bow_waves(xz, width);
    let breaking = 0.7 * smoothstep(0.12, 0.36, f32(found.crest) / 65536.0);
    return vec4f(vec2f(found.slope) / 65536.0 + bow.yz, max(breaking, bow.w) * water.trails, 0.0);
}
