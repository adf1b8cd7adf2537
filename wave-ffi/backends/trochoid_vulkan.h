// Trochoid's back end for Vulkan 1.1 or later. Compile trochoid_vulkan.cpp as C++17 with your own sources: it
// needs Vulkan's headers, and links no library. EXPERIMENTAL. MIT or Apache-2.0.
//
//     trochoid_vulkan_begin_frame(vulkan, commands, &frame);
//     draw_opaque_scene_and_sky();   // and then make frame.colour and frame.depth readable
//     trochoid_vulkan_prepare_water(vulkan, commands);
//     in_water_pass(trochoid_vulkan_draw_water(vulkan, commands));
//     in_spray_pass(trochoid_vulkan_draw_spray(vulkan, commands));
//
// It records into your command buffers, which you must submit in that order to one queue that has graphics and
// compute. It never submits or waits, and needs no extension. Each call may change the bound pipelines, descriptor
// sets, vertex and index buffers, viewport and scissor. Errors are the library's, with their text in
// wave_last_error. After WAVE_ERROR_GRAPHICS, destroy it.

#ifndef TROCHOID_VULKAN_H
#define TROCHOID_VULKAN_H

#include <trochoid_renderer.h>
#include <vulkan/vulkan.h>

#ifdef __cplusplus
extern "C" {
#endif

// A renderer and its Vulkan objects. It serves one view.
typedef struct trochoid_vulkan trochoid_vulkan;

// Your device and passes. Start from zeros. All that it names must outlive the back end.
typedef struct trochoid_vulkan_desc {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    // For motion vectors it must have independentBlend.
    VkDevice device;
    // From 1 to 8. When a frame begins, the GPU must have finished the one that began so many frames before.
    uint32_t frames_in_flight;
    // The water's subpass has colour, any motion vectors, and depth. The spray's has the colour alone. With no
    // render pass, pipelines are made for dynamic rendering, with no stencil attachment.
    VkRenderPass water_pass, spray_pass;
    uint32_t water_subpass, spray_subpass;
    // Not 0 if you draw your scene with a viewport of negative height, so that +Y is up.
    uint32_t has_negative_viewport;
    // These two are optional.
    VkPipelineCache pipeline_cache;
    const VkAllocationCallbacks *allocator;
} trochoid_vulkan_desc;

// Makes a back end. It fills in the last four fields of `renderer` itself.
wave_status trochoid_vulkan_create(const trochoid_vulkan_desc *desc, const wave_renderer_desc *renderer,
                                   trochoid_vulkan **vulkan);

// Destroys a back end and its objects, which the GPU must have finished with. NULL is ignored.
void trochoid_vulkan_destroy(trochoid_vulkan *vulkan);

// The WAVE_FORMAT_ constant for a format, or WAVE_FORMAT_NONE.
uint32_t trochoid_vulkan_format(VkFormat format);

// A texture for a frame, of one layer and one sample. The image must have VK_IMAGE_USAGE_SAMPLED_BIT.
wave_texture trochoid_vulkan_texture(VkImage image, VkFormat format, uint32_t width, uint32_t height);

// Outside any pass: plans a frame, uploads what it needs, and draws what your materials read.
wave_status trochoid_vulkan_begin_frame(trochoid_vulkan *vulkan, VkCommandBuffer commands, const wave_frame *frame);

// The layout of the set that the functions of wave_materials_text read. The back end owns it.
VkDescriptorSetLayout trochoid_vulkan_materials_layout(const trochoid_vulkan *vulkan);

// That set for the frame that has begun, or VK_NULL_HANDLE if none has.
VkDescriptorSet trochoid_vulkan_materials_set(const trochoid_vulkan *vulkan);

// Outside any pass, once for each frame that was begun. Compute and fragment shaders read the frame's colour,
// depth and sky, so each must be visible to those, in the layout that its `state` names.
wave_status trochoid_vulkan_prepare_water(trochoid_vulkan *vulkan, VkCommandBuffer commands);

// In the water's subpass, which loads your colour and depth. Fragment shaders read the shadow map and the mirror.
wave_status trochoid_vulkan_draw_water(trochoid_vulkan *vulkan, VkCommandBuffer commands);

// In the spray's subpass, which loads your colour. Vertex and fragment shaders read the depth and the shadow
// map. It may be left out.
wave_status trochoid_vulkan_draw_spray(trochoid_vulkan *vulkan, VkCommandBuffer commands);

#ifdef __cplusplus
}
#endif

#endif
