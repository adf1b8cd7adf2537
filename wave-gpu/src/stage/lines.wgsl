// Debug lines, which keep their brightness whatever the exposure.

#import common.wgsl

struct End {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

@vertex
fn place_end(@location(0) position: vec3f, @location(1) colour: vec3f) -> End {
    return End(globals.to_clip * vec4f(position, 1.0), colour);
}

@fragment
fn paint_line(end: End) -> @location(0) vec4f {
    return vec4f(end.colour, 1.0);
}
