// Point and spot lights. It binds nothing: each renderer has `Lights` among its own uniforms.

struct Light {
    position: vec3f,
    inverse_square_range: f32,
    intensity: vec3f,
    radius: f32,
    // A spot light's share is the square of dot(axis, ray) + cone_offset, from 0 to 1.
    axis: vec3f,
    cone_offset: f32,
}

struct Lights {
    count: u32,
    // A bit for each light that is under water.
    submerged: u32,
    all: array<Light, 32>,
}

// The light that reaches a point.
struct Incident {
    to_light: vec3f,
    // On a surface that faces the light.
    irradiance: vec3f,
    // The square of the lamp's angular radius.
    size: f32,
}

fn is_in_range(light: Light, position: vec3f) -> bool {
    let offset = light.position - position;
    return dot(offset, offset) * light.inverse_square_range < 1.0;
}

// The inverse square law, in a window that reaches 0 at the light's range (Karis, 2013).
fn incident(light: Light, position: vec3f) -> Incident {
    let offset = light.position - position;
    let square = dot(offset, offset) + 1e-9;
    let to_light = offset * inverseSqrt(square);
    let reach = square * light.inverse_square_range;
    let window = saturate(1.0 - reach * reach) * saturate(light.cone_offset - dot(light.axis, to_light));
    let falloff = 1.0 / (square + light.radius * light.radius);
    return Incident(to_light, light.intensity * (window * window * falloff), light.radius * light.radius * falloff);
}
