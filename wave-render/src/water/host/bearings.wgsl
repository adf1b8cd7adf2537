// Finds in which directions a reflected ray can meet anything on the screen, so that most rays need no
// march. A bearing is a direction up the screen, as `bearing_of` gives it.

#import gpu/texel.wgsl
#import water/common.wgsl
#binding last_pass
#const BEARING_COLUMNS, BEARING_ROWS

// How far a row of cells is down the picture.
fn down(row: f32) -> f32 {
    return row * row_direction();
}

// The highest and the lowest of a column's occupied cells.
fn extents(at: Texel) -> vec4f {
    var extent = vec2f(999.0, -999.0);
    for (var row = 0; row < BEARING_ROWS; row++) {
        let wider = vec2f(min(extent.x, down(f32(row))), max(extent.y, down(f32(row))));
        extent = select(extent, wider, textureLoad(last_pass, vec2(i32(at.centre.x), row), 0).r > 0.0);
    }
    return extent.xyxy;
}

// The least and the greatest bearing from any point of this cell to any occupied point that is further
// up the screen: of those to the left, and then of those to the right.
fn bearings(at: Texel) -> vec4f {
    let own = floor(at.centre);
    var spans = vec4f(2.0, -2.0, 2.0, -2.0);
    for (var column = 0; column < BEARING_COLUMNS; column++) {
        let up = down(own.y) - textureLoad(last_pass, vec2(column, 0), 0).xy;
        let nearest = max(up.y - 1.0, 0.0);
        let across = f32(column) - own.x + vec2f(-1.0, 1.0);
        // A little more, for the rounding of half floats.
        let least = bearing_of(across.x, select(up.x + 1.0, nearest, across.x < 0.0)) - 0.002;
        let most = bearing_of(across.y, select(up.x + 1.0, nearest, across.y > 0.0)) + 0.002;
        if up.x >= 0.0 && across.y <= 0.0 {
            spans = vec4f(min(spans.x, least), max(spans.y, most), spans.zw);
        } else if up.x >= 0.0 {
            spans = vec4f(spans.xy, min(spans.z, least), max(spans.w, most));
        }
    }
    return spans;
}
