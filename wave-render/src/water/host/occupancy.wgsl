// Marks the cells of the screen that show anything that may be over the water.

#import gpu/texel.wgsl
#import water/common.wgsl
#import water/host/scene.wgsl
#const BEARING_COLUMNS, BEARING_ROWS

// It reads every other row and column.
fn occupied(at: Texel) -> vec4f {
    let size = water.scene_size / vec2f(BEARING_COLUMNS, BEARING_ROWS);
    let first = floor(at.centre) * size;
    var highest = -SKY_RANGE;
    for (var y = 0.5; y < size.y + 1.0; y += 2.0) {
        for (var x = 0.5; x < size.x + 1.0; x += 2.0) {
            let hit = read_scene((first + vec2f(x, y)) / water.scene_size);
            highest = max(highest, select(hit.position.y, -SKY_RANGE, hit.range >= SKY_RANGE));
        }
    }
    return vec4f(f32(highest > water.lowest_water));
}
