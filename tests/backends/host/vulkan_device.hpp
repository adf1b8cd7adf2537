// A Vulkan device with no window, two frames in flight, and the validation layers.
#pragma once

#include "host.hpp"

#include <trochoid_vulkan.h>

#include <cstring>
#include <deque>
#include <functional>
#include <iostream>

inline void ok(VkResult result) {
    if (result != VK_SUCCESS) require(false, "Vulkan succeeds, not " + std::to_string(result));
}

struct Texture {
    VkImage image;
    VkImageView view;
    VkImageAspectFlags aspects;
    wave_texture described;
    VkImageLayout layout;
};

inline VkFormat vulkan_format(uint32_t constant) {
    int format = 1;
    while (trochoid_vulkan_format(VkFormat(format)) != constant) format++;
    return VkFormat(format);
}

class Device {
  public:
    VkInstance instance;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkDevice device;
    VkCommandBuffer commands;
    size_t messages = 0;

    // Only dynamic rendering needs more than Vulkan 1.1.
    Device(bool validates, bool renders_dynamically, bool has_motion) {
        const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, nullptr, "", 0, "", 0,
                                               renders_dynamically ? VK_API_VERSION_1_3 : VK_API_VERSION_1_1};
        const auto report = [](auto, auto, const VkDebugUtilsMessengerCallbackDataEXT *data, void *count) -> VkBool32 {
            // Shaders may leave a varying unread.
            if (std::strstr(data->pMessage, "OutputNotConsumed")) return false;
            if (++*static_cast<size_t *>(count) < 5) std::cerr << data->pMessage << "\n";
            return false;
        };
        const VkDebugUtilsMessengerCreateInfoEXT listener = {
            VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT, nullptr, 0,
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT, report, &messages};
        const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
        const VkValidationFeaturesEXT checks = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1, &synchronisation};
        const char *layer = "VK_LAYER_KHRONOS_validation", *extensions[] = {"VK_EXT_debug_utils", "VK_EXT_validation_features"};
        const VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, validates ? &checks : nullptr, 0, &application,
                                           validates, &layer, 2u * validates, extensions};
        ok(vkCreateInstance(&info, nullptr, &instance));
        if (validates) ok(PFN_vkCreateDebugUtilsMessengerEXT(vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"))(instance, &listener, nullptr, &messenger));
        uint32_t count = 1;
        vkEnumeratePhysicalDevices(instance, &count, &physical);
        require(count == 1, "Vulkan has a device");
        vkGetPhysicalDeviceProperties(physical, &properties);

        const float priority = 1;
        const VkDeviceQueueCreateInfo queues = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        const VkPhysicalDeviceDynamicRenderingFeatures dynamic = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, nullptr, true};
        VkPhysicalDeviceFeatures features = {};
        features.independentBlend = has_motion;
        const VkDeviceCreateInfo wanted = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, renders_dynamically ? &dynamic : nullptr, 0, 1, &queues,
                                           0, nullptr, 0, nullptr, &features};
        ok(vkCreateDevice(physical, &wanted, nullptr, &device));
        vkGetDeviceQueue(device, 0, 0, &queue);
        const auto pool = own(vkCreateCommandPool, vkDestroyCommandPool,
                              VkCommandPoolCreateInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT});
        const VkCommandBufferAllocateInfo both = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 2};
        ok(vkAllocateCommandBuffers(device, &both, buffers));
        for (VkFence &fence : fences)
            fence = own(vkCreateFence, vkDestroyFence, VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT});
    }

    // The layers report any object that is left.
    ~Device() {
        vkDeviceWaitIdle(device);
        for (auto &destroy : destructors) destroy();
        const size_t before = messages;
        vkDestroyDevice(device, nullptr);
        if (messages > before) std::exit(1);
        if (messenger) PFN_vkDestroyDebugUtilsMessengerEXT(vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"))(instance, messenger, nullptr);
        vkDestroyInstance(instance, nullptr);
    }

    // Makes an object that lasts as long as the device.
    template <class Info, class Object>
    Object own(VkResult (*create)(VkDevice, const Info *, const VkAllocationCallbacks *, Object *),
               void (*destroy)(VkDevice, Object, const VkAllocationCallbacks *), const Info &info) {
        Object object;
        ok(create(device, &info, nullptr, &object));
        destructors.push_front([=] { destroy(device, object, nullptr); });
        return object;
    }

    void own(VkPipeline pipeline) {
        destructors.push_front([=] { vkDestroyPipeline(device, pipeline, nullptr); });
    }

    void begin() {
        ok(vkWaitForFences(device, 1, &fences[turn], true, ~0ull));
        const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        ok(vkResetCommandBuffer(commands = buffers[turn], 0));
        ok(vkBeginCommandBuffer(commands, &info));
    }

    void submit() {
        ok(vkEndCommandBuffer(commands));
        const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, &commands};
        ok(vkResetFences(device, 1, &fences[turn]));
        ok(vkQueueSubmit(queue, 1, &info, fences[turn]));
        turn ^= 1;
    }

    VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
        VkPhysicalDeviceMemoryProperties all;
        vkGetPhysicalDeviceMemoryProperties(physical, &all);
        uint32_t type = 0;
        while (!(needs.memoryTypeBits >> type & 1) || (all.memoryTypes[type].propertyFlags & flags) != flags) type++;
        return own(vkAllocateMemory, vkFreeMemory, VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
    }

    // Records a copy to or from a buffer that starts as `bytes`, and returns what it then holds.
    std::vector<char> transfer(std::vector<char> bytes, const std::function<void(VkBuffer)> &record) {
        const auto buffer = own(vkCreateBuffer, vkDestroyBuffer, VkBufferCreateInfo{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, bytes.size(),
                                                                                  VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(device, buffer, &needs);
        const VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        void *mapped;
        ok(vkBindBufferMemory(device, buffer, memory, 0));
        ok(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
        std::memcpy(mapped, bytes.data(), bytes.size());
        begin();
        record(buffer);
        submit();
        ok(vkDeviceWaitIdle(device));
        std::memcpy(bytes.data(), mapped, bytes.size());
        return bytes;
    }

    Texture make_texture(const Image &image, uint32_t samples, bool is_attachment) {
        const bool has_stencil = image.format == WAVE_FORMAT_DEPTH32F_STENCIL8, is_depth = has_stencil || image.format == WAVE_FORMAT_DEPTH32F || image.format == WAVE_FORMAT_DEPTH16;
        const VkFormat format = vulkan_format(image.format);
        Texture made = {};
        made.aspects = (is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT) | has_stencil * VK_IMAGE_ASPECT_STENCIL_BIT;
        VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        if (is_attachment) usage |= is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
        made.image = own(vkCreateImage, vkDestroyImage, VkImageCreateInfo{
            VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, nullptr, image.layers == 6 ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0u, VK_IMAGE_TYPE_2D, format,
            {image.width, image.height, 1}, 1, image.layers, VkSampleCountFlagBits(samples), VK_IMAGE_TILING_OPTIMAL, usage});
        VkMemoryRequirements needs;
        vkGetImageMemoryRequirements(device, made.image, &needs);
        ok(vkBindImageMemory(device, made.image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
        made.view = own(vkCreateImageView, vkDestroyImageView, VkImageViewCreateInfo{
            VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, nullptr, 0, made.image, VK_IMAGE_VIEW_TYPE_2D, format, {}, {made.aspects, 0, 1, 0, 1}});
        made.described = trochoid_vulkan_texture(made.image, format, image.width, image.height);
        made.described.layers = image.layers, made.described.samples = samples;
        return made;
    }

    // It orders this image alone, so that it hides none of the back end's own mistakes.
    void change(Texture &texture, VkImageLayout layout) {
        const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
        const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, nullptr, any, any, std::exchange(texture.layout, layout), layout,
                                              VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED, texture.image, {texture.aspects, 0, 1, 0, texture.described.layers}};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    }

  private:
    VkDebugUtilsMessengerEXT messenger = {};
    VkQueue queue;
    VkCommandBuffer buffers[2];
    VkFence fences[2];
    int turn = 0;
    std::deque<std::function<void()>> destructors;
};
