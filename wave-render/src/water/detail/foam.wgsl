// One step of foam accumulation. The levels lie side by side. R: foam that lingers. G: fresh foam.

#import gpu/math.wgsl
#import gpu/texel.wgsl
#import water/common.wgsl
#import crest_at
#import kernel
#binding clamped, foam_step, previous_foam
#const FOAM_LEVELS

// Water that has just come into a level takes the foam of the next coarser one.
fn previous_value(level: i32, texel: vec2f, size: f32) -> vec2f {
    let shift = water.foam_shifts[level];
    let shifted = texel + shift.xy * foam_step.z;
    if is_inside(shifted, size) {
        return textureLoad(previous_foam, vec2i(shifted) + vec2(level * i32(size), 0), 0).rg;
    }
    let next = min(level + 1, FOAM_LEVELS - 1);
    let coarser = shift.zw + texel * (water.foam_mappings[next].z / water.foam_mappings[level].z);
    let uv = (coarser + vec2f(f32(next) * size, 0.0)) / vec2f(textureDimensions(previous_foam));
    return textureSampleLevel(previous_foam, clamped, uv, 0.0).rg * f32(is_inside(coarser, size));
}

fn accumulate(at: Texel) -> vec4f {
    let size = f32(textureDimensions(previous_foam).y);
    let level = i32(at.centre.x / size);
    let texel = at.centre - vec2f(f32(level) * size, 0.0);
    let grid = water.foam_grids[level];
    // A whitecap spills down the wave's face, so water foams just before the crest reaches it.
    let upwind = trochoid_grid(water.wind_heading * min(0.012 * water.wavelength, 3.0));
    let crest = f32(crest_at(grid.xy + vec2i(texel) * grid.z + trochoid_drift() - upwind, grid.w)) / 65536.0;
    let threshold = water.foam_mappings[level].w;
    // A soft band round the threshold hides the texel grid.
    let born = smoothstep(0.76 * threshold, 1.25 * threshold, crest);
    return vec4f(max(previous_value(level, texel, size) - foam_step.xy, vec2f(born, born * born)), 0.0, 1.0);
}
