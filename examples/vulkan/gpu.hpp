// Vulkan's boilerplate: a device, a swapchain, images, passes and pipelines. None of it is about water.
#pragma once

#include <vulkan/vulkan.hpp>
#include <GLFW/glfw3.h>

#include <vector>

using Layout = vk::ImageLayout;
using Stage = vk::PipelineStageFlagBits;
using Access = vk::AccessFlagBits;
using Usage = vk::ImageUsageFlagBits;
constexpr uint32_t FRAMES_IN_FLIGHT = 2;

struct Image {
    vk::UniqueDeviceMemory memory;
    vk::UniqueImage image;
    vk::UniqueImageView view;
};

struct Buffer {
    vk::UniqueDeviceMemory memory;
    vk::UniqueBuffer buffer;
    void *mapped;
};

// A render pass of one subpass, and its framebuffers. Depth is reversed, so it is cleared to 0.
struct Pass {
    vk::UniqueRenderPass pass;
    vk::SampleCountFlagBits samples;
    std::vector<vk::UniqueFramebuffer> framebuffers = {};
    vk::Extent2D size = {};

    void attach(vk::Extent2D extent, const std::vector<vk::ImageView> &views) {
        const vk::FramebufferCreateInfo info({}, *pass, views, extent.width, extent.height, 1);
        framebuffers.push_back(pass.getOwner().createFramebufferUnique(info)), size = extent;
    }

    template <class Draw> void run(vk::CommandBuffer commands, Draw draw, uint32_t framebuffer = 0) const {
        const vk::ClearValue zeros[2];
        commands.beginRenderPass({*pass, *framebuffers[framebuffer], {{}, size}, 2, zeros}, {});
        commands.setViewport(0, vk::Viewport(0, 0, float(size.width), float(size.height), 0, 1));
        commands.setScissor(0, vk::Rect2D({}, size));
        draw();
        commands.endRenderPass();
    }
};

struct Gpu {
    vk::UniqueInstance instance;
    vk::UniqueSurfaceKHR surface;
    vk::PhysicalDevice physical;
    vk::UniqueDevice device;
    vk::Queue queue;
    vk::UniqueCommandPool pool;
    struct Flight {
        vk::CommandBuffer commands;
        vk::UniqueFence finished;
        vk::UniqueSemaphore acquired;
    } flights[FRAMES_IN_FLIGHT];
    vk::SurfaceFormatKHR format;
    vk::UniqueSwapchainKHR swapchain;
    std::vector<vk::Image> images;
    std::vector<vk::UniqueImageView> views;
    std::vector<vk::UniqueSemaphore> drawn;
    Pass screen;
    uint32_t frame_count = 0, image_index = 0;
    bool is_stale = true;

    Gpu(GLFWwindow *window, bool validates) {
        uint32_t count = 0, family = 0;
        const char **names = glfwGetRequiredInstanceExtensions(&count), *layer = "VK_LAYER_KHRONOS_validation";
        std::vector<const char *> extensions(names, names + count);
        if (validates) extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
        const vk::ApplicationInfo application("cargo", 0, nullptr, 0, VK_API_VERSION_1_1);
        const auto synchronisation = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
        const vk::ValidationFeaturesEXT checks(1, &synchronisation);
        vk::InstanceCreateInfo info({}, &application, validates, &layer, extensions.size(), extensions.data());
        instance = vk::createInstanceUnique(info.setPNext(validates ? &checks : nullptr));
        VkSurfaceKHR raw;
        if (glfwCreateWindowSurface(*instance, window, nullptr, &raw)) throw std::runtime_error("no Vulkan surface");
        surface = vk::UniqueSurfaceKHR(raw, *instance);

        // The first queue that can draw, compute and present in sRGB.
        const auto needs = vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute;
        for (vk::PhysicalDevice each : instance->enumeratePhysicalDevices()) {
            const auto families = each.getQueueFamilyProperties();
            for (uint32_t i = 0; i < families.size() && !physical; i++) {
                if ((families[i].queueFlags & needs) != needs || !each.getSurfaceSupportKHR(i, *surface)) continue;
                for (vk::SurfaceFormatKHR offered : each.getSurfaceFormatsKHR(*surface))
                    if (offered.format == vk::Format::eB8G8R8A8Srgb) physical = each, family = i, format = offered;
            }
        }
        if (!physical) throw std::runtime_error("no Vulkan device can draw to this window in 8-bit sRGB");
        const float priority = 1;
        const vk::DeviceQueueCreateInfo queues({}, family, 1, &priority);
        const char *extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
        device = physical.createDeviceUnique({{}, 1, &queues, 0, nullptr, 1, &extension});
        queue = device->getQueue(family, 0);
        pool = device->createCommandPoolUnique({vk::CommandPoolCreateFlagBits::eResetCommandBuffer, family});
        for (Flight &flight : flights)
            flight = {device->allocateCommandBuffers({*pool, vk::CommandBufferLevel::ePrimary, 1})[0],
                      device->createFenceUnique({vk::FenceCreateFlagBits::eSignaled}),
                      device->createSemaphoreUnique({})};
        screen = pass({format.format}, vk::SampleCountFlagBits::e1, Layout::eUndefined, Layout::ePresentSrcKHR);
    }

    vk::UniqueDeviceMemory allocate(vk::MemoryRequirements needs, vk::MemoryPropertyFlags flags) const {
        const auto memory = physical.getMemoryProperties();
        for (uint32_t type = 0; type < memory.memoryTypeCount; type++)
            if (needs.memoryTypeBits >> type & 1 && (memory.memoryTypes[type].propertyFlags & flags) == flags)
                return device->allocateMemoryUnique({needs.size, type});
        throw std::runtime_error("no suitable type of memory");
    }

    Buffer buffer(size_t bytes, vk::BufferUsageFlags usage) const {
        Buffer made = {{}, device->createBufferUnique({{}, bytes, usage}), nullptr};
        const auto mappable = vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent;
        made.memory = allocate(device->getBufferMemoryRequirements(*made.buffer), mappable);
        device->bindBufferMemory(*made.buffer, *made.memory, 0);
        made.mapped = device->mapMemory(*made.memory, 0, bytes);
        return made;
    }

    vk::UniqueImageView view(vk::Image image, vk::Format of) const {
        const auto aspect = of == vk::Format::eD32Sfloat ? vk::ImageAspectFlagBits::eDepth
                                                         : vk::ImageAspectFlagBits::eColor;
        return device->createImageViewUnique({{}, image, vk::ImageViewType::e2D, of, {}, {aspect, 0, 1, 0, 1}});
    }

    // An attachment that shaders can read.
    Image image(vk::Format of, vk::Extent2D size, vk::SampleCountFlagBits samples) const {
        const Usage usage = of == vk::Format::eD32Sfloat ? Usage::eDepthStencilAttachment : Usage::eColorAttachment;
        Image made;
        made.image = device->createImageUnique({{}, vk::ImageType::e2D, of, vk::Extent3D(size, 1), 1, 1, samples,
                                                vk::ImageTiling::eOptimal, usage | Usage::eSampled});
        made.memory = allocate(device->getImageMemoryRequirements(*made.image),
                               vk::MemoryPropertyFlagBits::eDeviceLocal);
        device->bindImageMemory(*made.image, *made.memory, 0);
        made.view = view(*made.image, of);
        return made;
    }

    // Of colour, and perhaps depth. It clears them if `before` is undefined, and otherwise loads them.
    Pass pass(const std::vector<vk::Format> &formats, vk::SampleCountFlagBits samples, Layout before,
              Layout after = Layout::eShaderReadOnlyOptimal) const {
        const auto load = before == Layout::eUndefined ? vk::AttachmentLoadOp::eClear : vk::AttachmentLoadOp::eLoad;
        std::vector<vk::AttachmentDescription> attachments;
        for (vk::Format each : formats)
            attachments.push_back({{}, each, samples, load, vk::AttachmentStoreOp::eStore,
                                   vk::AttachmentLoadOp::eDontCare, vk::AttachmentStoreOp::eDontCare, before, after});
        const vk::AttachmentReference colour(0, Layout::eColorAttachmentOptimal);
        const vk::AttachmentReference depth(1, Layout::eDepthStencilAttachmentOptimal);
        const vk::SubpassDescription subpass({}, {}, {}, colour, {}, formats.size() > 1 ? &depth : nullptr);
        // It waits for all earlier work, and all later work waits for it.
        const auto writes = Access::eColorAttachmentWrite | Access::eDepthStencilAttachmentWrite;
        const auto uses = writes | Access::eColorAttachmentRead | Access::eDepthStencilAttachmentRead;
        const vk::SubpassDependency order[] = {
            {VK_SUBPASS_EXTERNAL, 0, Stage::eAllCommands, Stage::eAllGraphics, writes, uses},
            {0, VK_SUBPASS_EXTERNAL, Stage::eAllGraphics, Stage::eAllCommands, writes, uses | Access::eShaderRead}};
        return {device->createRenderPassUnique({{}, attachments, subpass, order}), samples};
    }

    // With `has_vertices` it reads positions from a vertex buffer.
    template <size_t V, size_t F>
    vk::UniquePipeline pipeline(const Pass &in, vk::PipelineLayout layout, const uint32_t (&vertex_code)[V],
                                const uint32_t (&fragment_code)[F], bool has_vertices = false) const {
        const auto vertex = device->createShaderModuleUnique({{}, sizeof vertex_code, vertex_code});
        const auto fragment = device->createShaderModuleUnique({{}, sizeof fragment_code, fragment_code});
        const vk::PipelineShaderStageCreateInfo stages[] = {
            {{}, vk::ShaderStageFlagBits::eVertex, *vertex, "main"},
            {{}, vk::ShaderStageFlagBits::eFragment, *fragment, "main"}};
        const vk::VertexInputBindingDescription binding(0, 3 * sizeof(float));
        const vk::VertexInputAttributeDescription position(0, 0, vk::Format::eR32G32B32Sfloat);
        const vk::PipelineVertexInputStateCreateInfo input({}, has_vertices, &binding, has_vertices, &position);
        const vk::PipelineInputAssemblyStateCreateInfo assembly({}, vk::PrimitiveTopology::eTriangleList);
        const vk::PipelineViewportStateCreateInfo viewport({}, 1, nullptr, 1, nullptr);
        const auto raster = vk::PipelineRasterizationStateCreateInfo().setLineWidth(1);
        const vk::PipelineMultisampleStateCreateInfo samples({}, in.samples);
        const vk::PipelineDepthStencilStateCreateInfo depth({}, true, true, vk::CompareOp::eGreaterOrEqual);
        const auto opaque = vk::PipelineColorBlendAttachmentState().setColorWriteMask(vk::ColorComponentFlags(0xF));
        const vk::PipelineColorBlendStateCreateInfo blend({}, false, {}, opaque);
        const vk::DynamicState states[] = {vk::DynamicState::eViewport, vk::DynamicState::eScissor};
        const vk::PipelineDynamicStateCreateInfo dynamic({}, states);
        return device->createGraphicsPipelineUnique({}, {{}, stages, &input, &assembly, nullptr, &viewport, &raster,
                                                         &samples, &depth, &blend, &dynamic, layout, *in.pass}).value;
    }

    // Makes a new swapchain if the window needs one, and says whether it did. The GPU is then idle.
    bool resize(vk::Extent2D size) {
        if (!is_stale && size == screen.size) return false;
        device->waitIdle();
        const auto limits = physical.getSurfaceCapabilitiesKHR(*surface);
        if (limits.currentExtent.width != UINT32_MAX) size = limits.currentExtent;
        screen.framebuffers.clear(), views.clear(), drawn.clear(), swapchain.reset(), is_stale = false;
        swapchain = device->createSwapchainKHRUnique(
            {{}, *surface, limits.minImageCount, format.format, format.colorSpace, size, 1,
             Usage::eColorAttachment | Usage::eTransferSrc, {}, 0, nullptr, limits.currentTransform,
             vk::CompositeAlphaFlagBitsKHR::eOpaque, vk::PresentModeKHR::eFifo});
        for (vk::Image each : images = device->getSwapchainImagesKHR(*swapchain)) {
            screen.attach(size, {*views.emplace_back(view(each, format.format))});
            drawn.push_back(device->createSemaphoreUnique({}));
        }
        return true;
    }

    // Has `record` fill a command buffer, and presents the frame. If the swapchain is out of date, it does neither.
    template <class Record> void frame(Record record) {
        const auto &[commands, finished, acquired] = flights[frame_count % FRAMES_IN_FLIGHT];
        try {
            (void)device->waitForFences(*finished, true, UINT64_MAX);
            image_index = device->acquireNextImageKHR(*swapchain, UINT64_MAX, *acquired).value;
            commands.begin({vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
            record(commands);
            commands.end();
            const vk::PipelineStageFlags waits = Stage::eColorAttachmentOutput;
            device->resetFences(*finished);
            queue.submit(vk::SubmitInfo(*acquired, waits, commands, *drawn[image_index]), *finished);
            frame_count++;
            is_stale = queue.presentKHR({*drawn[image_index], *swapchain, image_index}) != vk::Result::eSuccess;
        } catch (const vk::OutOfDateKHRError &) {
            is_stale = true;
        }
    }
};
