// One step of the wetness map, whose levels lie side by side. All are heights above still water.
// R: the surface. G, B: the highest that it has recently been, decaying quickly and slowly.

#import gpu/math.wgsl
#import height_query
#binding clamped, previous_wetness, wetness_step
#const RATIO

// `Step` in `wetness.rs`, which documents it.
struct Step {
    grids: array<vec4i, 4>,
    site_origins: array<vec4i, 4>,
    shifts: array<vec4f, 4>,
    retained: vec2f,
    boost: vec2f,
    basin: i32,
}

// A texel that has just come into a level takes its value from the next coarser one.
fn previous_value(level: i32, texel: vec2f, size: f32) -> vec2f {
    let shift = wetness_step.shifts[level];
    let shifted = texel + shift.xy;
    let coarser = shift.zw + texel / RATIO;
    var coord = shifted + vec2f(f32(level) * size, 0.0);
    if !is_inside(shifted, size) {
        coord = clamp(coarser, vec2f(0.5), vec2f(size - 0.5)) + vec2f(f32(min(level + 1, 3)) * size, 0.0);
    }
    return textureSampleLevel(previous_wetness, clamped, coord / vec2f(textureDimensions(previous_wetness)), 0.0).gb;
}

// The sea's step comes first, and writes every texel. Another basin's gives an alpha of 0 where the
// texel is not its own.
fn step_wetness(pixel: vec2f) -> vec4f {
    let size = f32(textureDimensions(previous_wetness).y);
    let level = i32(pixel.x / size);
    let texel = pixel - vec2f(f32(level) * size, 0.0);
    let grid = wetness_step.grids[level];
    let offset = vec2i(texel) * grid.z;
    let on_site = wetness_step.site_origins[level].xy + offset;
    var height = 0.0;
    if basin_at(on_site) == wetness_step.basin {
        height = f32(rise_at(grid.xy + offset, on_site, grid.w)) / 65536.0;
    } else if wetness_step.basin != 0 {
        return vec4f(0.0);
    }
    return vec4f(height, max(previous_value(level, texel, size) * wetness_step.retained, height * wetness_step.boost), 1.0);
}
