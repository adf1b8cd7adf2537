// Compiles the blocks of docs/engines.md.
#include <trochoid.hpp>
#include <trochoid_gl.h>
#include <trochoid_vulkan.h>

#include <cstdlib>
#include <cstring>

void on_opengl(trochoid_gl_loader glfwGetProcAddress, void draw_opaque_scene_and_sky(), wave_vec3 eye,
               wave_vec3 towards_sun, const float *view, const float *projection, unsigned colour_texture,
               unsigned depth_texture, uint32_t width, uint32_t height, double seconds) {
#include "opengl.inc"
}

void on_vulkan(VkInstance instance, VkPhysicalDevice physical_device, VkDevice device, VkRenderPass water_pass,
               VkRenderPass spray_pass, VkCommandBuffer commands, VkImage colour_image, VkImage depth_image,
               uint32_t width, uint32_t height, wave_frame frame, void draw_opaque_scene_and_sky(),
               void make_readable(VkImage), void begin(VkRenderPass)) {
#include "vulkan.inc"
}

void with_objects(wave_frame frame, const wave_shape *boat_shape, wave_state boat_state) {
#include "objects.inc"
    (void)frame;
}

void with_materials(trochoid_gl *water, wave_axes axes) {
#include "materials.inc"
}
