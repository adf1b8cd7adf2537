// The debug views, in the order of `DebugView`.

#import gpu/math.wgsl
#import water/common.wgsl
#import water/mesh/vertex.wgsl
#import water/shading/pixel.wgsl
#const DEBUG_VIEW, FLOAT_TARGET, SUBMERGED

// A hue for each level of detail, with dark lines between its cells.
fn rings(cell: vec3f) -> vec3f {
    let hue = 0.55 + 0.4 * cos(TAU * (0.17 * cell.z + vec3f(0.0, 0.33, 0.67)));
    let to_line = abs(fract(cell.xy + 0.5) - 0.5) / max(fwidth(cell.xy), vec2f(1e-6));
    return hue * hue * (0.35 + 0.65 * saturate(min(to_line.x, to_line.y)));
}

fn shade(pixel: Pixel, vertex: Vertex) -> vec3f {
    let grid = rings(vertex.cell);
    switch DEBUG_VIEW {
        case 0: { return select(fract(vertex.position), vertex.position, FLOAT_TARGET); }
        case 1: { return 0.5 + 0.5 * pixel.normal; }
        case 2: { return vec3f(vertex.shape.x); }
        case 3: { return vec3f(read_foam(pixel), max(max(max(pixel.whitewater, pixel.shore.swash), peak_foam(pixel)), saturate(1.0 - pixel.contact / max(water.contact, 1e-4)))); }
        case 4: { return vec3f(1.0); }
        case 6: { return vec3f(f32(SUBMERGED && pixel.submersion > 0.0), f32(!pixel.shows_back), f32(pixel.shows_back)); }
        default: { return grid; }
    }
}
