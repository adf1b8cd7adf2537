// One step of the marks. The maps lie side by side. Red is the surface over still water, and green
// and blue are the highest that it has lately been.

// `Step` in `marks.rs`, which documents it.
struct Step {
    grids: array<vec4i, 4>,
    places: array<vec4i, 4>,
    moves: array<vec4f, 4>,
    kept: vec2f,
    raised: vec2f,
    basin: i32,
}

@group(0) @binding(2) var<uniform> marking: Step;
@group(0) @binding(3) var clamped: sampler;
@group(1) @binding(0) var before: texture_2d<f32>;

fn is_inside(texel: vec2f, size: f32) -> bool {
    return all(texel >= vec2f(0.5)) && all(texel <= vec2f(size - 0.5));
}

// Ground that has just come into a map takes the marks of the next coarser one.
fn remembered(map: i32, texel: vec2f, size: f32) -> vec2f {
    let moved = marking.moves[map];
    let own = texel + moved.xy;
    let coarser = moved.zw + texel / RATIO;
    var place = own + vec2f(f32(map) * size, 0.0);
    if !is_inside(own, size) {
        place = clamp(coarser, vec2f(0.5), vec2f(size - 0.5)) + vec2f(f32(min(map + 1, 3)) * size, 0.0);
    }
    return textureSampleLevel(before, clamped, place / vec2f(textureDimensions(before)), 0.0).gb;
}

// The sea's step comes first, and writes every texel. Another basin's gives an alpha of 0 where the
// texel is not its own.
fn mark(pixel: vec2f) -> vec4f {
    let size = f32(textureDimensions(before).y);
    let map = i32(pixel.x / size);
    let texel = pixel - vec2f(f32(map) * size, 0.0);
    let grid = marking.grids[map];
    let offset = vec2i(texel) * grid.z;
    let place = marking.places[map].xy + offset;
    var height = 0.0;
    if basin_at(place) == marking.basin {
        height = f32(rise_at(grid.xy + offset, place, grid.w)) / 65536.0;
    } else if marking.basin != 0 {
        return vec4f(0.0);
    }
    return vec4f(height, max(remembered(map, texel, size) * marking.kept, height * marking.raised), 1.0);
}
