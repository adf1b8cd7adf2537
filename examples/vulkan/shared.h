// What C++ and GLSL share. The scene and the water take the same light.
#ifdef __cplusplus
#pragma once
#include <glm/glm.hpp>
using glm::mat4, glm::vec3, glm::vec4;
struct Constants
#else
layout(push_constant) uniform Constants
#endif
{
    mat4 to_clip;
    vec4 rotation;
    vec3 position; int material;
    vec3 half_size; int is_panorama;
    vec3 paint;
};
const int CRATE = 0, BARREL = 1, DRUM = 2;
const vec3 TO_SUN = normalize(vec3(-0.8, 0.46, -0.38));
const vec3 SUN_IRRADIANCE = vec3(6.0, 4.9, 3.5), SKY_IRRADIANCE = vec3(0.7, 0.95, 1.35);
