// What point and spot lights do to the water.

#import host/lights.wgsl
#import water/common.wgsl

fn is_submerged(index: u32) -> bool {
    return ((water.lights.submerged >> index) & 1u) != 0u;
}

// The light that one lamp scatters into `path` metres of a ray through water. The inverse square law
// is integrated in closed form, and all else is taken at the ray's closest point.
fn lamp_glow(light: Light, start: vec3f, ray: vec3f, path: f32) -> vec3f {
    let offset = light.position - start;
    let along = dot(offset, ray);
    let closest = clamp(along, 0.0, path);
    let gap = distance(offset, ray * closest);
    let miss = sqrt(max(dot(offset, offset) - along * along, 0.0) + light.radius * light.radius);
    let integral = atan2(miss * path, miss * miss + along * (along - path)) / miss;
    let intensity = incident(light, start + ray * closest).irradiance * (gap * gap + light.radius * light.radius);
    return intensity * integral * water.medium.scattering.rgb * exp(-water.medium.absorption.rgb * (closest + gap));
}

// The same for all the lamps under water.
fn lamps_glow(start: vec3f, ray: vec3f, path: f32) -> vec3f {
    var sum = vec3f(0.0);
    for (var index = 0u; (water.lights.submerged >> index) != 0u && index < 32u; index++) {
        if is_submerged(index) {
            sum += lamp_glow(water.lights.all[index], start, ray, path);
        }
    }
    return sum;
}
