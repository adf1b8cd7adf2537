// The engine's axes, its place in the sea, its light and its camera.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <trochoid.hpp>

using glm::mat4, glm::vec2, glm::vec3;

constexpr wave_axes AXES = {WAVE_Z_UP, WAVE_RIGHT_HANDED, 1.0};

// Bullet and OpenGL work in floats near their own origin, which lies 5,000 km out. Only doubles ever hold that.
inline wave_vec3 in_sea(vec3 local) { return {3e6 + local.x, -4e6 + local.y, local.z}; }
inline wave_vec3 to_wave(vec3 v) { return {v.x, v.y, v.z}; }

inline const vec3 UP(0, 0, 1), SUN = glm::normalize(vec3(0.72, -0.35, 0.6));
inline const vec3 SUN_IRRADIANCE(3.5, 3.2, 2.7), SKY_IRRADIANCE(0.55, 0.8, 1.2);
constexpr float FOG_DENSITY = 0.0002f;

// The one shadow map covers the island.
inline const mat4 SUN_TO_CLIP = glm::ortho<float>(-130, 130, -100, 100, -200, 200) * glm::lookAt(SUN, vec3(0), UP);

struct Camera {
    vec3 eye;
    mat4 view, projection;
};
