// Raindrops, or under water specks. `particles.rs` explains their box.

#import effects/noise.wgsl
#import effects/whitewater/common.wgsl
#import gpu/math.wgsl

// A raindrop's speed in m/s, and the seconds of it that its streak shows.
const FALLING = 7.0;
const SHUTTER = 0.035;

struct Particle {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // From -1 to 1 along and across it.
    @location(1) corner: vec2f,
    // Radiance, and opacity.
    @location(2) light: vec4f,
}

@vertex
fn particle_vertex(@builtin(vertex_index) index: u32) -> Particle {
    let key = vec3f(f32(index / 6u), 0.0, 0.0);
    let random_values = hash3(key, vec3f(1e6), 4u);
    let in_box = fract(hash3(key, vec3f(1e6), 5u) + whitewater.particles.offset) - 0.5;
    let boldness = select(1.0, 2.5, whitewater.cartoon != 0u);
    var centre = in_box * whitewater.particles.width;
    var light: vec4f;
    var radius: f32;
    var streak = vec2f(1e-6, 0.0);
    if whitewater.eye_depth > 0.0 {
        centre += 0.05 * sin(TAU * (whitewater.clock * vec3f(1.0, 2.0, 1.0) + random_values));
        light = underwater_light(centre);
        light *= vec4f(vec3f(1.5), saturate(4.0 * (whitewater.eye_depth - centre.y)));
        radius = boldness * (0.002 + 0.006 * random_values.x * random_values.x * random_values.x);
    } else {
        // Each falls for half a second, and starts again.
        let age = fract(32.0 * whitewater.clock + random_values.x) - 0.5;
        let velocity = whitewater.wind - vec3f(0.0, FALLING * (0.8 + 0.4 * random_values.y), 0.0);
        centre += velocity * (0.5 * age);
        light = vec4f(1.4 * foam_light(0.25) + 2.0 * lamplight(centre), 0.55 * saturate(4.0 - 8.0 * abs(age)));
        radius = boldness * (0.0012 + 0.0012 * random_values.z);
        streak += on_screen(velocity) * (0.5 * SHUTTER * sqrt(boldness));
    }
    // Each fades towards the box's sides and the eye. One that is under a pixel wide is drawn fainter.
    let drawn = max(radius, pixel_width(centre));
    let opacity = light.a * saturate(4.0 - 8.0 * length(in_box)) * saturate(2.0 * length(centre) - 0.6) * sqrt(radius / drawn);
    let corner = quad_corner(index);
    let position = billboard(centre, normalize(streak), corner * vec2f(drawn + length(streak), drawn) * f32(opacity > 0.0));
    return Particle(whitewater.to_clip * vec4f(position, 1.0), position, corner, vec4f(light.rgb, opacity));
}

@fragment
fn shade_particle(particle: Particle) -> @location(0) vec4f {
    let cover = saturate(1.0 - dot(particle.corner, particle.corner));
    return premultiplied(particle.light.rgb, particle.light.a * cover * f32(clearance(particle.clip.xy, particle.position) > 0.0));
}
