// Bakes normals, shore distance and concavity from the height map, once.

#import gpu/math.wgsl
#import gpu/screen.wgsl
#import common.wgsl
#import terrain/mesh.wgsl
#binding heights

// Means over eight directions. X: sin² of the horizon angle. Y: the sine of the slope over 3 cells.
fn horizon_angles(coord: vec2f, height: f32) -> vec2f {
    var sum = vec2f(0.0);
    for (var turn = 0.5; turn < 8.0; turn += 1.0) {
        let heading = vec2f(cos(turn * PI / 4.0), sin(turn * PI / 4.0));
        var highest = -1.0;
        for (var cells = 1.5; cells < 50.0; cells *= 2.3) {
            let rise = textureLoad(heights, vec2i(clamp(coord + heading * cells + 0.5, vec2f(0.0), last_sample())), 0).r - height;
            highest = max(highest, rise / length(vec2f(rise, cells * globals.terrain.cell)));
        }
        sum.x += max(highest, 0.0) * max(highest, 0.0);
        let rise = height_at(coord + 3.0 * heading) - height;
        sum.y += rise / length(vec2f(rise, 3.0 * globals.terrain.cell));
    }
    return sum / 8.0;
}

// RG: the normal's x and z. B: distance to the waterline. A: concavity, from about -1 on a peak to
// 1 in a pit.
@fragment
fn bake_relief(screen: Screen) -> @location(0) vec4f {
    let coord = floor(screen.pixel.xy);
    let here = textureLoad(heights, vec2i(coord), 0);
    let step = vec2f(1.0, 0.0);
    let fall = vec2f(height_at(coord - step) - height_at(coord + step), height_at(coord - step.yx) - height_at(coord + step.yx));
    let normal = normalize(vec3f(fall, 2.0 * globals.terrain.cell));
    let sky = horizon_angles(coord, here.r);
    return vec4f(normal.xy, here.g, 2.5 * sky.y + 1.2 * (sky.x - 0.5 * (1.0 - normal.z)));
}
