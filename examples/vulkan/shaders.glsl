#version 450
// All the example's shaders. The build defines the name of the one to compile. Positions are from the eye.
#extension GL_GOOGLE_include_directive : require
#include "shared.h"
const float PI = 3.14159265;

float noise(vec2 p) {
    uvec4 cell = uvec2(ivec2(floor(p))).xyxy + uvec4(0, 0, 1, 1);
    uvec4 hash = (cell.xzxz * 1597334677u ^ cell.yyww * 3812015801u) * 1597334677u;
    vec4 corners = vec4((hash ^ hash >> 15) * 2246822519u >> 16) / 65535.0;
    vec2 part = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(corners.x, corners.y, part.x), mix(corners.z, corners.w, part.x), part.y);
}

vec3 rotate(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }

// It has no sun's disc, since the water draws the sun's glitter itself.
vec3 clear_sky(vec3 ray) {
    float up = max(ray.y, 0.0), glow = exp(9.0 * (dot(ray, TO_SUN) - 1.0));
    vec3 blue = mix(vec3(0.04, 0.13, 0.4), vec3(0.16, 0.39, 0.75), exp(-3.5 * up));
    return mix(blue, vec3(0.8, 0.8, 0.8), exp(-15.0 * up)) + 0.1 * glow * SUN_IRRADIANCE;
}

#if defined(screen_vert)
layout(location = 0) out vec2 clip;

// One triangle that covers the screen, at the farthest depth.
void main() {
    clip = 4.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) - 1.0;
    gl_Position = vec4(clip, 0.0, 1.0);
}

#elif defined(sky_frag)
layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 colour;

float cloud(vec2 p) {
    float sum = 0.0;
    for (float weight = 0.5; weight > 0.01; weight *= 0.5, p = mat2(1.7, 1.2, -1.2, 1.7) * p) sum += weight * noise(p);
    return sum;
}

// Draws the sky on the screen, or as the panorama that the water reflects.
void main() {
    vec2 angles = clip * vec2(PI, -PI / 2.0);
    vec3 ray = is_panorama != 0 ? vec3(cos(angles.x) * cos(angles.y), sin(angles.y), sin(angles.x) * cos(angles.y))
                                : normalize((inverse(to_clip) * vec4(clip, 1.0, 1.0)).xyz);
    vec2 p = 1.7 * ray.xz / (abs(ray.y) + 0.14) + vec2(3.0, 11.0);
    float density = cloud(p), lit = clamp(0.7 + 4.0 * (density - cloud(p + 0.15 * TO_SUN.xz)), 0.0, 1.0);
    float cover = smoothstep(0.52, 0.72, density) * smoothstep(0.0, 0.12, ray.y);
    vec3 light = mix(clear_sky(ray), mix(vec3(0.5, 0.58, 0.72), vec3(1.45, 1.35, 1.22), lit), cover);
    if (is_panorama == 0) light += 20.0 * SUN_IRRADIANCE * smoothstep(0.99990, 0.99996, dot(ray, TO_SUN));
    colour = vec4(light, 1.0);
}

#elif defined(cargo_vert)
layout(location = 0) in vec3 vertex;
layout(location = 0) centroid out vec3 local;

void main() {
    local = vertex;
    gl_Position = to_clip * vec4(position + rotate(vertex), 1.0);
}

#elif defined(cargo_frag)
#include "materials.glsl"
layout(location = 0) centroid in vec3 local;
layout(location = 0) out vec4 colour;

// 1 where x is within `width` of 0, with an edge one pixel wide.
float stripe(float x, float width) { return clamp((width - abs(x)) / length(fwidth(local)) * 1.5 + 0.5, 0.0, 1.0); }

// Boards 15 cm wide that run along y.
vec3 boards(vec2 p) {
    float board = p.x / 0.15, grain = noise(vec2(45.0, 3.0) * p + 7.0 * floor(board));
    float seam = stripe(0.15 * (board - round(board)), 0.004);
    return paint * (0.55 + 0.5 * noise(floor(board) + half_size.xy) + 0.35 * grain) * (1.0 - 0.8 * seam);
}

void main() {
    vec3 inset = half_size - abs(local), normal, albedo;
    float roughness = material == DRUM ? 0.4 : 0.7;
    if (material == CRATE) {
        vec3 face = step(inset, min(inset.yzx, inset.zxy));
        vec2 p = face.x > 0.0 ? local.zy : face.y > 0.0 ? local.xz : local.xy;
        float rim = dot(inset, vec3(1.0)) - max(inset.x, max(inset.y, inset.z));
        float batten = min(rim - 0.11, 0.707 * abs(p.x - p.y) - 0.055);
        albedo = batten < 0.0 ? paint * (1.05 + 0.3 * noise(9.0 * p)) : boards(p) * min(0.4 + 9.0 * batten, 0.85);
        albedo *= 1.0 - 0.6 * stripe(batten, 0.005);
        normal = sign(local) * smoothstep(0.025, 0.0, inset);
    } else {
        float lid = step(inset.y, 0.002), y = abs(local.y) / half_size.y, radius = length(local.xz);
        vec2 p = lid > 0.0 ? local.xz : vec2(1.5 / PI * atan(local.z, local.x), local.y);
        float hoop = stripe(abs(y - 0.64) - 0.27, 0.06) * (1.0 - lid), rib = stripe(y - 0.34, 0.04);
        float rust = smoothstep(0.62, 0.85, 0.6 * noise(7.0 * p) + 0.3 * noise(31.0 * p) + 0.2 * pow(y, 12.0));
        vec3 steel = mix(mix(paint, vec3(0.6), stripe(y, 0.3) * step(0.1, paint.r)), vec3(0.12, 0.04, 0.015), rust);
        albedo = material == BARREL ? mix(boards(p), vec3(0.03), hoop) : steel;
        albedo *= 1.0 - 0.6 * lid * stripe(radius - (material == BARREL ? 0.33 : 0.36), 0.012);
        float slope = material == BARREL ? 0.6 * local.y : 20.0 * rib * (y - 0.34) * sign(local.y);
        normal = lid > 0.0 ? vec3(0.0, local.y, 0.0) : vec3(local.x / radius, slope, local.z / radius);
    }
    normal = normalize(rotate(normal));

    // The water darkens and glosses what it has wetted, and throws caustics on what is under it.
    vec3 from_eye = position + rotate(local);
    TrochoidSoak soak = trochoid_soak(from_eye, true);
    albedo = trochoid_wet_colour(soak, albedo);
    roughness = trochoid_wet_roughness(soak, roughness);
    vec3 sun = SUN_IRRADIANCE * max(dot(normal, TO_SUN), 0.0) * trochoid_caustics(soak, from_eye, normal, 1.0);

    vec3 ray = normalize(from_eye), ambient = SKY_IRRADIANCE * (0.7 + 0.3 * normal.y) + 0.09 * SUN_IRRADIANCE;
    float power = 2.0 / pow(roughness, 4.0), fresnel = 0.04 + 0.96 * pow(1.0 - min(abs(dot(ray, normal)), 1.0), 5.0);
    float highlight = 0.04 * (power + 8.0) / 8.0 * pow(max(dot(normal, normalize(TO_SUN - ray)), 0.0), power);
    vec3 mirrored = fresnel * (1.0 - roughness) * (1.0 - roughness) * clear_sky(reflect(ray, normal));
    colour = vec4((albedo * (sun + ambient) + highlight * sun) / PI + mirrored, 1.0);
}

#elif defined(tone_map_frag)
layout(set = 1, binding = 0) uniform sampler2DMS scene;
layout(location = 0) out vec4 colour;

// Samples are averaged after the curve, so that bright edges stay smooth. The target encodes sRGB.
void main() {
    colour = vec4(0.0, 0.0, 0.0, 1.0);
    for (int i = 0; i < textureSamples(scene); i++) {
        vec3 light = texelFetch(scene, ivec2(gl_FragCoord.xy), i).rgb;
        colour.rgb += pow(1.0 - exp(-1.8 * max(light, 0.0)), vec3(1.15)) / textureSamples(scene);
    }
}
#endif
