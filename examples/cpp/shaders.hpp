// The engine's own GLSL. Only the four calls to trochoid_ functions have to do with water.
#pragma once

#include <string>

inline const std::string SKY = R"(
uniform vec3 sun, sun_irradiance, sky_irradiance;
out vec4 colour;
const float PI = 3.14159265;

float value_noise(vec2 p) {
    uvec4 cell = uvec2(ivec2(floor(p))).xyxy + uvec4(0, 0, 1, 1);
    uvec4 hash = (cell.xzxz * 1597334677u ^ cell.yyww * 3812015801u) * 1597334677u;
    vec4 corners = vec4((hash ^ hash >> 15) * 2246822519u >> 16) / 65535.0;
    vec2 part = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(corners.x, corners.y, part.x), mix(corners.z, corners.w, part.x), part.y);
}

float fractal(vec2 p) {
    float sum = 0.0;
    for (float gain = 0.46; gain > 0.02; gain *= 0.55, p = mat2(1.7, 1.3, -1.3, 1.7) * p) sum += gain * value_noise(p);
    return sum;
}

vec3 clear_sky(vec3 ray) {
    vec3 air = mix(vec3(0.03, 0.17, 0.55), vec3(0.46, 0.66, 0.88), exp(-9.0 * abs(ray.z)));
    return air + vec3(0.5, 0.42, 0.3) * pow(max(dot(ray, sun), 0.0), 10.0);
}

// It has no sun's disc, since the water adds the sun's glitter itself.
vec3 cloudy_sky(vec3 ray) {
    vec2 p = 1.5 * ray.xy / (abs(ray.z) + 0.16) + vec2(3.0, 11.0);
    float cloud = fractal(p), lit = smoothstep(-0.1, 0.1, cloud - fractal(0.985 * p + 0.1 * sun.xy));
    float cover = smoothstep(0.52, 0.68, cloud) * smoothstep(0.0, 0.07, ray.z);
    return mix(clear_sky(ray), mix(vec3(0.62, 0.7, 0.84), vec3(1.3, 1.25, 1.18), lit), cover);
}
)";

inline const std::string SCREEN_VERTEX = R"(
out vec2 clip;
void main() { clip = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, gl_Position = vec4(clip, 1.0, 1.0); }
)";

inline const std::string SKY_FRAGMENT = SKY + R"(
uniform mat4 to_ray;
in vec2 clip;
void main() { colour = vec4(cloudy_sky(normalize((to_ray * vec4(clip, 1.0, 1.0)).xyz)), 1.0); }
)";

// The same sky as wave_frame.sky takes it: the first row is the zenith, and the middle column is +X.
inline const std::string PANORAMA_FRAGMENT = SKY + R"(
in vec2 clip;
void main() {
    float azimuth = PI * clip.x, elevation = -0.5 * PI * clip.y;
    colour = vec4(cloudy_sky(vec3(cos(elevation) * vec2(cos(azimuth), sin(azimuth)), sin(elevation))), 1.0);
}
)";

inline const std::string SOLID_VERTEX = R"(
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec3 in_paint;
uniform mat4 pose, to_clip;
uniform float lowest;
out vec3 position, smooth_normal, paint;
void main() {
    position = (pose * vec4(in_position, 1.0)).xyz, smooth_normal = mat3(pose) * in_normal, paint = in_paint;
    gl_Position = to_clip * vec4(position, 1.0), gl_ClipDistance[0] = position.z - lowest;
}
)";

inline const std::string SOLID_FRAGMENT = SKY + R"(
uniform sampler2DShadow shadow;
uniform mat4 sun_to_clip;
uniform vec3 eye;
uniform float fog_density, afloat;
in vec3 position, smooth_normal, paint;

// Sand, rock and grass, by height and slope. Rock and grass are bump mapped.
vec3 ground(inout vec3 normal) {
    vec3 p = position, across = dFdx(p), down = dFdy(p);
    float broad = fractal(0.09 * p.xy), fine = fractal(0.9 * p.xy + 0.5 * p.z);
    float strata = fractal(vec2(0.3 * (p.x - p.y), 0.7 * p.z + 0.1 * p.x + 3.0 * broad));
    float steep = 1.0 - smoothstep(0.6, 0.7, normal.z + mix(-0.15, fine - 0.45, smoothstep(2.0, 6.0, p.z)));
    float grass = smoothstep(2.2, 2.7, p.z + 2.0 * fine - 1.0);
    float reef = smoothstep(0.52, 0.62, 0.8 * broad + 0.2 * fine) * smoothstep(1.5, 3.0, -p.z);
    vec2 relief = vec2(mix(0.04 + 0.4 * max(grass, reef), 0.6, steep), steep), bumps = vec2(fine, strata);
    vec3 tilt = dot(dFdx(bumps), relief) * cross(down, normal) + dot(dFdy(bumps), relief) * cross(normal, across);
    normal = normalize(normal - tilt / max(dot(across, cross(down, normal)), 1e-9));
    vec3 soil = mix(vec3(0.8, 0.67, 0.46) * (0.88 + 0.24 * fine), vec3(0.14, 0.15, 0.07) * 2.0 * fine, reef);
    soil = mix(soil, mix(vec3(0.015, 0.06, 0.01), vec3(0.17, 0.25, 0.03), smoothstep(0.1, 0.42, fine * broad)), grass);
    vec3 rock = mix(vec3(0.05, 0.05, 0.05), vec3(0.5, 0.39, 0.26), smoothstep(0.33, 0.66, 0.6 * strata + 0.4 * fine));
    return mix(soil, rock * (0.4 + 0.6 * smoothstep(0.2, 1.8, p.z)), steep);
}

void main() {
    vec3 from_eye = position - eye, ray = normalize(from_eye);
    vec3 normal = normalize(gl_FrontFacing ? smooth_normal : -smooth_normal), albedo = paint;
    vec3 in_map = 0.5 + 0.5 * (sun_to_clip * vec4(position + 0.08 * normal, 1.0)).xyz;
    float lit = in_map == clamp(in_map, 0.0, 1.0) ? texture(shadow, in_map) : 1.0;
    if (paint.r < 0.0) albedo = ground(normal);

    TrochoidSoak soak = trochoid_soak(from_eye, afloat > 0.0);
    albedo = trochoid_wet_colour(soak, albedo);
    float roughness = trochoid_wet_roughness(soak, afloat > 0.0 ? 0.5 : 0.9);
    vec3 sunlight = sun_irradiance * trochoid_caustics(soak, from_eye, normal, lit) * max(dot(normal, sun), 0.0);

    vec3 ambient = mix(0.13 * sun_irradiance, sky_irradiance, 0.6 + 0.4 * normal.z);
    float power = 2.0 / pow(roughness, 4.0), fresnel = 0.03 + pow(1.0 - abs(dot(ray, normal)), 5.0);
    vec3 light = albedo * (sunlight + ambient) / PI;
    light += sunlight * 0.0012 * power * pow(max(dot(normal, normalize(sun - ray)), 0.0), power);
    light = mix(light, clear_sky(reflect(ray, normal)), fresnel * (1.0 - roughness) * (1.0 - roughness));
    colour = vec4(mix(clear_sky(vec3(ray.xy, 0.0)), light, exp(-fog_density * length(from_eye))), 1.0);
}
)";

// Tone mapping comes before the samples are averaged, so that bright edges stay smooth.
inline const std::string TONE_MAP_FRAGMENT = R"(
uniform sampler2DMS scene;
uniform float samples;
out vec4 colour;
void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < int(samples); i++) {
        vec3 light = max(texelFetch(scene, ivec2(gl_FragCoord.xy), i).rgb, 0.0);
        sum += 1.0 - exp(-light * (1.0 + 1.2 * light));
    }
    colour = vec4(pow(sum / samples, vec3(1.0 / 2.2)), 1.0);
}
)";
