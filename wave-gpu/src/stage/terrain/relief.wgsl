// Surveys a map of heights once, for what shading needs of it.

#import gpu/math.wgsl
#import gpu/screen.wgsl
#import terrain/mesh.wgsl
#binding heights

// The sine of the mean angle to the ground in eight directions: at the highest, and close by.
fn skyline(place: vec2f, height: f32) -> vec2f {
    var sum = vec2f(0.0);
    for (var turn = 0.5; turn < 8.0; turn += 1.0) {
        let heading = vec2f(cos(turn * PI / 4.0), sin(turn * PI / 4.0));
        var highest = -1.0;
        for (var cells = 1.5; cells < 50.0; cells *= 2.3) {
            let rise = textureLoad(heights, vec2i(clamp(place + heading * cells + 0.5, vec2f(0.0), last_sample())), 0).r - height;
            highest = max(highest, rise / length(vec2f(rise, cells * land.cell)));
        }
        sum.x += max(highest, 0.0) * max(highest, 0.0);
        let rise = height_at(place + 3.0 * heading) - height;
        sum.y += rise / length(vec2f(rise, 3.0 * land.cell));
    }
    return sum / 8.0;
}

// The normal's x and z; the distance to the waterline; and how hollow the ground is, from about -1 on
// a peak to 1 in a pit.
@fragment
fn survey(screen: Screen) -> @location(0) vec4f {
    let place = floor(screen.pixel.xy);
    let here = textureLoad(heights, vec2i(place), 0);
    let step = vec2f(1.0, 0.0);
    let fall = vec2f(height_at(place - step) - height_at(place + step), height_at(place - step.yx) - height_at(place + step.yx));
    let normal = normalize(vec3f(fall, 2.0 * land.cell));
    let sky = skyline(place, here.r);
    return vec4f(normal.xy, here.g, 2.5 * sky.y + 1.2 * (sky.x - 0.5 * (1.0 - normal.z)));
}
