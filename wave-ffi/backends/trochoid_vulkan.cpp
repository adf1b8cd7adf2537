// Runs the renderer's command lists on Vulkan. trochoid_vulkan.h says how to use it. MIT or Apache-2.0.
//
// The renderer's own images stay in VK_IMAGE_LAYOUT_GENERAL, so one memory barrier between passes orders them all.

#include "trochoid_vulkan.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#define TROCHOID_VULKAN_FUNCTIONS(F)                                                                                 \
    F(AllocateDescriptorSets) F(AllocateMemory) F(BindBufferMemory) F(BindImageMemory) F(CmdBeginRenderPass)         \
    F(CmdBindDescriptorSets) F(CmdBindIndexBuffer) F(CmdBindPipeline) F(CmdBindVertexBuffers) F(CmdClearColorImage)  \
    F(CmdCopyBuffer) F(CmdCopyBufferToImage) F(CmdDispatch) F(CmdDraw) F(CmdDrawIndexed) F(CmdEndRenderPass)         \
    F(CmdPipelineBarrier) F(CmdSetScissor) F(CmdSetViewport) F(CreateBuffer) F(CreateComputePipelines)               \
    F(CreateDescriptorPool) F(CreateDescriptorSetLayout) F(CreateFramebuffer) F(CreateGraphicsPipelines)             \
    F(CreateImage) F(CreateImageView) F(CreatePipelineLayout) F(CreateRenderPass) F(CreateSampler)                   \
    F(CreateShaderModule) F(DestroyBuffer) F(DestroyDescriptorPool) F(DestroyDescriptorSetLayout)                    \
    F(DestroyFramebuffer) F(DestroyImage) F(DestroyImageView) F(DestroyPipeline) F(DestroyPipelineLayout)            \
    F(DestroyRenderPass) F(DestroySampler) F(DestroyShaderModule) F(FreeMemory) F(GetBufferMemoryRequirements)       \
    F(GetImageMemoryRequirements) F(MapMemory) F(UpdateDescriptorSets)

// Returns from the function that it is in, unless a call gives VK_SUCCESS.
#define TROCHOID_TRY(call)                                                                                           \
    if (const VkResult result = (call); result != VK_SUCCESS) return result

namespace {

// By their WAVE_FORMAT_ constants.
constexpr VkFormat FORMATS[] = {
    VK_FORMAT_UNDEFINED, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_UNORM,
    VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_B10G11R11_UFLOAT_PACK32,
    VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_D16_UNORM, VK_FORMAT_X8_D24_UNORM_PACK32,
    VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D32_SFLOAT, VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_R16G16_SFLOAT,
    VK_FORMAT_R8_UNORM, VK_FORMAT_R16_SFLOAT, VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT, VK_FORMAT_R32G32B32A32_SINT};

// By their WAVE_BINDING_ constants.
constexpr VkDescriptorType DESCRIPTORS[] = {
    VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,          VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
    VK_DESCRIPTOR_TYPE_SAMPLER};

// A staging buffer grows to hold a frame's uploads. One that is larger than this, as for a site, is not kept.
constexpr VkDeviceSize KEPT_STAGING = 4 << 20;
// Buffers up to this size share blocks of memory, since a device allows as few as 4,096 allocations.
constexpr VkDeviceSize SMALL_BUFFER = 256, SMALL_BUFFERS_IN_BLOCK = 256;

wave_status fail(wave_status status, const std::string &message) { return wave_report_error(status, message.c_str()); }

// A struct of zeros with its type.
template <class Info> Info info(VkStructureType type) {
    Info made = {};
    made.sType = type;
    return made;
}

uint32_t flag_if(bool condition, uint32_t flag) { return condition ? flag : 0; }

VkImageAspectFlags aspect(uint32_t format) {
    const bool is_depth = format >= WAVE_FORMAT_DEPTH16 && format <= WAVE_FORMAT_DEPTH32F_STENCIL8;
    return is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

// A place for one small buffer.
struct Slot {
    VkDeviceMemory block;
    VkDeviceSize offset;
};

// The objects behind one id. Most are null.
struct Resource {
    // The command that made it. What that points to is gone.
    wave_command made = {WAVE_DESTROY, 0, {}};
    VkDeviceMemory memory = {};
    Slot slot = {};
    VkBuffer buffer = {};
    VkImage image = {};
    VkImageView view = {};
    VkFramebuffer framebuffer = {};
    VkSampler sampler = {};
    VkDescriptorPool pool = {};
    VkDescriptorSet set = {};
    VkPipelineLayout layout = {};
    VkPipeline pipeline = {};
    // A texture's WAVE_FORMAT_ constant, and the layout in which it is read.
    uint32_t format = 0;
    VkImageLayout image_layout = VK_IMAGE_LAYOUT_GENERAL;
    // How many of a group's bindings take the dynamic offset.
    uint32_t dynamic_count = 0;
    // A bit for each of a pipeline's groups that has bindings.
    uint32_t used_groups = 0;
    // How many barriers had been recorded when it was last uploaded to.
    uint64_t uploaded_at = 0;
    // A staging buffer's memory.
    char *mapped = nullptr;
    VkDeviceSize capacity = 0;
};

// What belongs to one frame in flight.
struct Flight {
    Resource staging;
    // What it was the last to use.
    std::vector<Resource> retired;
};

// Each binding's number, kind and stages.
using Signature = std::vector<std::array<uint32_t, 3>>;

} // namespace

struct trochoid_vulkan : trochoid_vulkan_desc {
#define F(name) PFN_vk##name vk##name = nullptr;
    TROCHOID_VULKAN_FUNCTIONS(F)
#undef F
    VkPhysicalDeviceMemoryProperties memory_types = {};
    wave_renderer *renderer = nullptr;
    std::vector<Resource> resources;
    std::vector<Flight> flights;
    std::map<Signature, VkDescriptorSetLayout> set_layouts;
    std::map<std::pair<uint32_t, bool>, VkRenderPass> render_passes;
    std::vector<VkDeviceMemory> blocks;
    std::vector<Slot> free_slots;
    VkDescriptorSetLayout materials_layout = {};
    uint64_t frame_count = 0, barrier_count = 1;
    bool has_failed = false;

    explicit trochoid_vulkan(const trochoid_vulkan_desc &desc) : trochoid_vulkan_desc(desc), flights(desc.frames_in_flight) {}

    ~trochoid_vulkan() {
        if (!renderer) return;
        for (Resource &each : resources) destroy(each);
        for (Flight &flight : flights) {
            destroy(flight.staging);
            for (Resource &each : flight.retired) destroy(each);
        }
        for (auto &each : set_layouts) vkDestroyDescriptorSetLayout(device, each.second, allocator);
        for (auto &each : render_passes) vkDestroyRenderPass(device, each.second, allocator);
        for (VkDeviceMemory block : blocks) vkFreeMemory(device, block, allocator);
        wave_renderer_destroy(renderer);
    }

    void destroy(Resource &old) {
        vkDestroyPipeline(device, old.pipeline, allocator);
        vkDestroyPipelineLayout(device, old.layout, allocator);
        vkDestroyDescriptorPool(device, old.pool, allocator);
        vkDestroySampler(device, old.sampler, allocator);
        vkDestroyFramebuffer(device, old.framebuffer, allocator);
        vkDestroyImageView(device, old.view, allocator);
        if (old.made.kind != WAVE_IMPORT_TEXTURE) vkDestroyImage(device, old.image, allocator);
        vkDestroyBuffer(device, old.buffer, allocator);
        vkFreeMemory(device, old.memory, allocator);
        if (old.slot.block) free_slots.push_back(old.slot);
        old = {};
    }

    Flight &flight() { return flights[frame_count % flights.size()]; }

    // ---- Resources

    VkResult allocate(const VkMemoryRequirements &needs, VkMemoryPropertyFlags properties, VkDeviceMemory &memory) {
        auto allocation = info<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
        allocation.allocationSize = needs.size;
        for (uint32_t &type = allocation.memoryTypeIndex; type < memory_types.memoryTypeCount; type++)
            if (needs.memoryTypeBits >> type & 1 && (memory_types.memoryTypes[type].propertyFlags & properties) == properties)
                return vkAllocateMemory(device, &allocation, allocator, &memory);
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }

    VkResult create_buffer(Resource &made, VkDeviceSize bytes, VkBufferUsageFlags usage, VkMemoryPropertyFlags properties) {
        auto buffer = info<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
        buffer.size = bytes, buffer.usage = usage;
        TROCHOID_TRY(vkCreateBuffer(device, &buffer, allocator, &made.buffer));
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(device, made.buffer, &needs);
        // Buffers of one usage take the same types of memory.
        const bool is_uniform = usage == (VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        if (!is_uniform || needs.size > SMALL_BUFFER || needs.alignment > SMALL_BUFFER) {
            TROCHOID_TRY(allocate(needs, properties, made.memory));
            return vkBindBufferMemory(device, made.buffer, made.memory, 0);
        }
        if (free_slots.empty()) {
            needs.size = SMALL_BUFFER * SMALL_BUFFERS_IN_BLOCK;
            TROCHOID_TRY(allocate(needs, properties, blocks.emplace_back()));
            for (VkDeviceSize offset = 0; offset < needs.size; offset += SMALL_BUFFER) free_slots.push_back({blocks.back(), offset});
        }
        made.slot = free_slots.back();
        free_slots.pop_back();
        return vkBindBufferMemory(device, made.buffer, made.slot.block, made.slot.offset);
    }

    VkResult create_texture(VkCommandBuffer commands, Resource &made, const wave_texture_desc &t) {
        if (t.format >= std::size(FORMATS)) return VK_ERROR_FORMAT_NOT_SUPPORTED;
        const bool is_3d = t.dimension == WAVE_DIMENSION_3D;
        auto image = info<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
        image.imageType = is_3d ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
        image.format = FORMATS[made.format = t.format];
        image.extent = {t.width, t.height, is_3d ? t.depth : 1};
        image.mipLevels = t.levels, image.arrayLayers = is_3d ? 1 : t.depth, image.samples = VK_SAMPLE_COUNT_1_BIT;
        const bool is_colour = aspect(t.format) == VK_IMAGE_ASPECT_COLOR_BIT;
        image.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                      flag_if(t.usage & WAVE_USAGE_STORAGE, VK_IMAGE_USAGE_STORAGE_BIT) |
                      flag_if(t.usage & WAVE_USAGE_ATTACHMENT && is_colour, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
        TROCHOID_TRY(vkCreateImage(device, &image, allocator, &made.image));
        VkMemoryRequirements needs;
        vkGetImageMemoryRequirements(device, made.image, &needs);
        TROCHOID_TRY(allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, made.memory));
        TROCHOID_TRY(vkBindImageMemory(device, made.image, made.memory, 0));

        auto change = info<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
        change.dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT, change.newLayout = VK_IMAGE_LAYOUT_GENERAL;
        change.srcQueueFamilyIndex = change.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
        change.image = made.image, change.subresourceRange = {aspect(t.format), 0, t.levels, 0, image.arrayLayers};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 1, &change);
        const VkClearColorValue zeros = {};
        if (is_colour) vkCmdClearColorImage(commands, made.image, VK_IMAGE_LAYOUT_GENERAL, &zeros, 1, &change.subresourceRange);
        made.uploaded_at = barrier_count;
        return VK_SUCCESS;
    }

    VkResult create_view(Resource &made, const wave_view_desc &v) {
        constexpr VkImageViewType types[] = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_CUBE};
        const Resource &texture = resources[v.texture];
        auto view = info<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
        view.image = texture.image, view.viewType = types[v.dimension], view.format = FORMATS[texture.format];
        view.subresourceRange = {aspect(texture.format), v.first_level, v.levels, v.first_layer, v.layers};
        made.image_layout = texture.image_layout;
        return vkCreateImageView(device, &view, allocator, &made.view);
    }

    VkResult create_sampler(Resource &made, const wave_sampler_desc &s) {
        const auto mode = [](uint32_t repeats) { return repeats ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE; };
        auto sampler = info<VkSamplerCreateInfo>(VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO);
        sampler.minFilter = sampler.magFilter = s.is_linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
        sampler.mipmapMode = s.is_linear && !s.compares ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST;
        sampler.addressModeU = mode(s.repeats[0]);
        sampler.addressModeV = sampler.addressModeW = mode(s.repeats[1]);
        sampler.compareEnable = s.compares, sampler.compareOp = VK_COMPARE_OP_LESS_OR_EQUAL;
        sampler.maxLod = VK_LOD_CLAMP_NONE;
        return vkCreateSampler(device, &sampler, allocator, &made.sampler);
    }

    VkResult find_set_layout(const Signature &signature, VkDescriptorSetLayout &found) {
        VkDescriptorSetLayout &known = set_layouts[signature];
        if (!known) {
            std::vector<VkDescriptorSetLayoutBinding> bindings;
            for (auto [number, kind, stages] : signature) {
                const VkShaderStageFlags flags = flag_if(stages & WAVE_SHADER_VERTEX, VK_SHADER_STAGE_VERTEX_BIT) |
                                                 flag_if(stages & WAVE_SHADER_FRAGMENT, VK_SHADER_STAGE_FRAGMENT_BIT) |
                                                 flag_if(stages & WAVE_SHADER_COMPUTE, VK_SHADER_STAGE_COMPUTE_BIT);
                bindings.push_back({number, DESCRIPTORS[kind], 1, flags, nullptr});
            }
            auto layout = info<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
            layout.bindingCount = uint32_t(bindings.size()), layout.pBindings = bindings.data();
            TROCHOID_TRY(vkCreateDescriptorSetLayout(device, &layout, allocator, &known));
        }
        found = known;
        return VK_SUCCESS;
    }

    static Signature signature(const wave_binding *bindings, size_t count, uint32_t group) {
        Signature all;
        for (const wave_binding *each = bindings; each < bindings + count; each++)
            if (each->group == group) all.push_back({each->binding, each->kind, each->stages});
        return all;
    }

    // Each group has a pool of its own, which then cannot run out or fragment.
    VkResult create_group(Resource &made, const wave_group_desc &group) {
        if (!group.count) return VK_SUCCESS;
        Signature entries;
        std::vector<VkDescriptorPoolSize> sizes;
        for (const wave_group_entry *each = group.entries; each < group.entries + group.count; each++) {
            entries.push_back({each->binding, each->kind, each->stages});
            sizes.push_back({DESCRIPTORS[each->kind], 1});
            made.dynamic_count += each->kind == WAVE_BINDING_DYNAMIC_UNIFORM;
        }
        VkDescriptorSetLayout layout;
        TROCHOID_TRY(find_set_layout(entries, layout));
        auto pool = info<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
        pool.maxSets = 1, pool.poolSizeCount = uint32_t(sizes.size()), pool.pPoolSizes = sizes.data();
        TROCHOID_TRY(vkCreateDescriptorPool(device, &pool, allocator, &made.pool));
        auto set = info<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
        set.descriptorPool = made.pool, set.descriptorSetCount = 1, set.pSetLayouts = &layout;
        TROCHOID_TRY(vkAllocateDescriptorSets(device, &set, &made.set));

        for (const wave_group_entry *each = group.entries; each < group.entries + group.count; each++) {
            const Resource &bound = resources[each->resource];
            const VkDescriptorBufferInfo buffer = {bound.buffer, each->offset, each->bytes};
            const VkDescriptorImageInfo image = {bound.sampler, bound.view, bound.image_layout};
            auto write = info<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
            write.dstSet = made.set, write.dstBinding = each->binding;
            write.descriptorCount = 1, write.descriptorType = DESCRIPTORS[each->kind];
            if (bound.buffer) write.pBufferInfo = &buffer;
            else write.pImageInfo = &image;
            vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
        }
        return VK_SUCCESS;
    }

    // A pass that clears one of the renderer's textures and draws into it.
    // Passes that differ only in `loads` are compatible, so they share pipelines and framebuffers.
    VkResult find_render_pass(uint32_t format, bool loads, VkRenderPass &found) {
        VkRenderPass &known = render_passes[{format, loads}];
        if (!known) {
            VkAttachmentDescription colour = {};
            colour.format = FORMATS[format], colour.samples = VK_SAMPLE_COUNT_1_BIT;
            colour.loadOp = loads ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR;
            colour.initialLayout = colour.finalLayout = VK_IMAGE_LAYOUT_GENERAL;
            const VkAttachmentReference reference = {0, VK_IMAGE_LAYOUT_GENERAL};
            VkSubpassDescription subpass = {};
            subpass.colorAttachmentCount = 1, subpass.pColorAttachments = &reference;
            auto pass = info<VkRenderPassCreateInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO);
            pass.attachmentCount = pass.subpassCount = 1, pass.pAttachments = &colour, pass.pSubpasses = &subpass;
            TROCHOID_TRY(vkCreateRenderPass(device, &pass, allocator, &known));
        }
        found = known;
        return VK_SUCCESS;
    }

    VkResult create_graphics_pipeline(Resource &made, const wave_pipeline &p, const VkPipelineShaderStageCreateInfo *stages) {
        // By type, for one component. Vulkan's formats of 32-bit components follow at steps of 3.
        constexpr VkFormat scalars[] = {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32_SINT, VK_FORMAT_R32_UINT};
        std::vector<VkVertexInputAttributeDescription> attributes;
        for (uint32_t location = 0; location < p.attribute_count; location++) {
            const wave_attribute &a = p.attributes[location];
            attributes.push_back({location, 0, VkFormat(scalars[a.type] + 3 * (a.components - 1)), a.offset});
        }
        const VkVertexInputBindingDescription buffer = {0, p.stride, p.is_instanced ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
        auto input = info<VkPipelineVertexInputStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO);
        input.vertexBindingDescriptionCount = !attributes.empty(), input.pVertexBindingDescriptions = &buffer;
        input.vertexAttributeDescriptionCount = uint32_t(attributes.size()), input.pVertexAttributeDescriptions = attributes.data();
        auto assembly = info<VkPipelineInputAssemblyStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
        assembly.topology = p.is_strip ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
        auto viewport = info<VkPipelineViewportStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO);
        viewport.viewportCount = viewport.scissorCount = 1;
        auto raster = info<VkPipelineRasterizationStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
        raster.frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE, raster.lineWidth = 1;
        auto samples = info<VkPipelineMultisampleStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
        samples.rasterizationSamples = VkSampleCountFlagBits(p.samples);
        constexpr VkCompareOp tests[] = {VK_COMPARE_OP_ALWAYS, VK_COMPARE_OP_LESS_OR_EQUAL, VK_COMPARE_OP_GREATER_OR_EQUAL};
        auto depth = info<VkPipelineDepthStencilStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO);
        depth.depthTestEnable = p.depth_format != WAVE_FORMAT_NONE, depth.depthWriteEnable = p.writes_depth != 0;
        depth.depthCompareOp = tests[p.depth_test];

        VkPipelineColorBlendAttachmentState targets[2] = {};
        const VkBlendFactor kept = p.blend == WAVE_BLEND_PREMULTIPLIED ? VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA : VK_BLEND_FACTOR_ONE;
        const VkBlendOp alpha = p.blend == WAVE_BLEND_ADD_MAX_ALPHA ? VK_BLEND_OP_MAX : VK_BLEND_OP_ADD;
        targets[0] = targets[1] = {p.blend != WAVE_BLEND_NONE, VK_BLEND_FACTOR_ONE, kept, VK_BLEND_OP_ADD, VK_BLEND_FACTOR_ONE, kept, alpha, 0xF};
        if (!p.writes_motion) targets[1].colorWriteMask = 0;
        auto blend = info<VkPipelineColorBlendStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO);
        blend.attachmentCount = p.motion_format ? 2 : 1, blend.pAttachments = targets;
        const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
        auto dynamic = info<VkPipelineDynamicStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO);
        dynamic.dynamicStateCount = 2, dynamic.pDynamicStates = states;

        auto pipeline = info<VkGraphicsPipelineCreateInfo>(VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO);
        pipeline.stageCount = 2, pipeline.pStages = stages, pipeline.layout = made.layout;
        pipeline.pVertexInputState = &input, pipeline.pInputAssemblyState = &assembly, pipeline.pViewportState = &viewport;
        pipeline.pRasterizationState = &raster, pipeline.pMultisampleState = &samples, pipeline.pDepthStencilState = &depth;
        pipeline.pColorBlendState = &blend, pipeline.pDynamicState = &dynamic;
        if (p.stage == WAVE_STAGE_WATER) pipeline.renderPass = water_pass, pipeline.subpass = water_subpass;
        else if (p.stage == WAVE_STAGE_SPRAY) pipeline.renderPass = spray_pass, pipeline.subpass = spray_subpass;
        else TROCHOID_TRY(find_render_pass(p.colour_format, false, pipeline.renderPass));
#ifdef VK_KHR_dynamic_rendering
        const VkFormat formats[] = {FORMATS[p.colour_format], FORMATS[p.motion_format]};
        auto rendering = info<VkPipelineRenderingCreateInfoKHR>(VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO_KHR);
        rendering.colorAttachmentCount = blend.attachmentCount, rendering.pColorAttachmentFormats = formats;
        rendering.depthAttachmentFormat = FORMATS[p.depth_format];
        if (!pipeline.renderPass) pipeline.pNext = &rendering;
#endif
        return vkCreateGraphicsPipelines(device, pipeline_cache, 1, &pipeline, allocator, &made.pipeline);
    }

    VkResult create_pipeline(Resource &made, const wave_pipeline &p) {
        VkDescriptorSetLayout sets[4];
        for (uint32_t group = 0; group < p.group_count; group++) {
            const Signature bindings = signature(p.bindings, p.binding_count, group);
            made.used_groups |= uint32_t(!bindings.empty()) << group;
            TROCHOID_TRY(find_set_layout(bindings, sets[group]));
        }
        auto layout = info<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
        layout.setLayoutCount = p.group_count, layout.pSetLayouts = sets;
        VkResult outcome = vkCreatePipelineLayout(device, &layout, allocator, &made.layout);

        std::vector<VkPipelineShaderStageCreateInfo> stages;
        for (auto [kind, code] : {std::pair{VK_SHADER_STAGE_VERTEX_BIT, p.vertex}, {VK_SHADER_STAGE_FRAGMENT_BIT, p.fragment},
                                  {VK_SHADER_STAGE_COMPUTE_BIT, p.compute}}) {
            if (!code.data || outcome != VK_SUCCESS) continue;
            auto &stage = stages.emplace_back(info<VkPipelineShaderStageCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO));
            stage.stage = kind, stage.pName = code.entry_point;
            auto shader = info<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
            shader.codeSize = code.bytes, shader.pCode = static_cast<const uint32_t *>(code.data);
            outcome = vkCreateShaderModule(device, &shader, allocator, &stage.module);
        }
        if (outcome == VK_SUCCESS && p.compute.data) {
            auto pipeline = info<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
            pipeline.stage = stages[0], pipeline.layout = made.layout;
            outcome = vkCreateComputePipelines(device, pipeline_cache, 1, &pipeline, allocator, &made.pipeline);
        } else if (outcome == VK_SUCCESS) {
            outcome = create_graphics_pipeline(made, p, stages.data());
        }
        for (auto &stage : stages) vkDestroyShaderModule(device, stage.module, allocator);
        return outcome;
    }

    VkResult create(VkCommandBuffer commands, const wave_command &command) {
        if (resources.size() <= command.id) resources.resize(command.id + 1);
        Resource &made = resources[command.id];
        const wave_arguments &with = (made.made = command).with;
        switch (command.kind) {
        case WAVE_CREATE_BUFFER: {
            const VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                             flag_if(with.buffer.usage & WAVE_USAGE_VERTEX, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT) |
                                             flag_if(with.buffer.usage & WAVE_USAGE_INDEX, VK_BUFFER_USAGE_INDEX_BUFFER_BIT) |
                                             flag_if(with.buffer.usage & WAVE_USAGE_UNIFORM, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT) |
                                             flag_if(with.buffer.usage & WAVE_USAGE_STORAGE, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
            return create_buffer(made, with.buffer.bytes, usage, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
        }
        case WAVE_CREATE_TEXTURE: return create_texture(commands, made, with.texture);
        case WAVE_CREATE_VIEW: return create_view(made, with.view);
        case WAVE_CREATE_SAMPLER: return create_sampler(made, with.sampler);
        case WAVE_CREATE_GROUP: return create_group(made, with.group);
        case WAVE_CREATE_PIPELINE: return create_pipeline(made, *with.pipeline);
        case WAVE_IMPORT_TEXTURE:
            made.image = (VkImage)with.host_texture.handle, made.format = with.host_texture.format;
            made.image_layout = with.host_texture.state ? VkImageLayout(with.host_texture.state) : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
            return VK_SUCCESS;
        default: return VK_ERROR_FEATURE_NOT_PRESENT;
        }
    }

    // ---- Uploads and passes

    // All later work waits for all earlier work, and sees what it wrote.
    void barrier(VkCommandBuffer commands) {
        const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT |
                                            VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
                                            VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
        auto memory = info<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
        memory.srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
        memory.dstAccessMask = memory.srcAccessMask | VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT |
                               VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT;
        vkCmdPipelineBarrier(commands, stages, stages, 0, 1, &memory, 0, nullptr, 0, nullptr);
        barrier_count++;
    }

    // A copy to an image must start at a multiple of its texel's size.
    static VkDeviceSize staged_size(const wave_write &write) { return (write.bytes + 15) / 16 * 16; }

    // Takes over from the frame that the GPU has finished, with room for this list's uploads.
    VkResult begin_flight(const wave_command *list, size_t count) {
        frame_count++;
        for (Resource &each : flight().retired) destroy(each);
        flight().retired.clear();
        VkDeviceSize bytes = 0;
        for (const wave_command *each = list; each < list + count; each++)
            if (each->kind == WAVE_WRITE_BUFFER || each->kind == WAVE_WRITE_TEXTURE) bytes += staged_size(each->with.write);
        Resource &staging = flight().staging;
        if (bytes <= staging.capacity && staging.capacity <= std::max(KEPT_STAGING, 2 * bytes)) return VK_SUCCESS;
        destroy(staging);
        const VkDeviceSize capacity = std::max<VkDeviceSize>(bytes + std::min(bytes, KEPT_STAGING / 2), 256 << 10);
        const VkMemoryPropertyFlags mappable = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        TROCHOID_TRY(create_buffer(staging, capacity, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, mappable));
        staging.capacity = capacity;
        return vkMapMemory(device, staging.memory, 0, VK_WHOLE_SIZE, 0, reinterpret_cast<void **>(&staging.mapped));
    }

    void upload(VkCommandBuffer commands, Resource &to, const wave_write &write, VkDeviceSize &staged) {
        const Resource &staging = flight().staging;
        std::memcpy(staging.mapped + staged, write.data, write.bytes);
        if (to.uploaded_at == barrier_count) barrier(commands);
        to.uploaded_at = barrier_count;
        if (to.buffer) {
            const VkBufferCopy copy = {staged, write.offset, write.bytes};
            vkCmdCopyBuffer(commands, staging.buffer, to.buffer, 1, &copy);
        } else {
            VkBufferImageCopy copy = {staged, 0, 0, {aspect(to.format), write.level, 0, 1}, {}, {write.extent[0], write.extent[1], 1}};
            if (to.made.with.texture.dimension == WAVE_DIMENSION_3D) copy.imageOffset.z = write.first, copy.imageExtent.depth = write.extent[2];
            else copy.imageSubresource.baseArrayLayer = write.first, copy.imageSubresource.layerCount = write.extent[2];
            vkCmdCopyBufferToImage(commands, staging.buffer, to.image, VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
        }
        staged += staged_size(write);
    }

    void set_viewport(VkCommandBuffer commands, const VkRect2D &area) {
        const VkViewport viewport = {float(area.offset.x), float(area.offset.y), float(area.extent.width), float(area.extent.height), 0, 1};
        vkCmdSetViewport(commands, 0, 1, &viewport);
        vkCmdSetScissor(commands, 0, 1, &area);
    }

    VkResult begin_render(VkCommandBuffer commands, Resource &view, bool loads) {
        const wave_texture_desc &t = resources[view.made.with.view.texture].made.with.texture;
        const uint32_t level = view.made.with.view.first_level;
        auto begin = info<VkRenderPassBeginInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO);
        begin.renderArea.extent = {std::max(t.width >> level, 1u), std::max(t.height >> level, 1u)};
        TROCHOID_TRY(find_render_pass(t.format, loads, begin.renderPass));
        if (!view.framebuffer) {
            auto framebuffer = info<VkFramebufferCreateInfo>(VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO);
            framebuffer.renderPass = begin.renderPass, framebuffer.attachmentCount = framebuffer.layers = 1;
            framebuffer.pAttachments = &view.view;
            framebuffer.width = begin.renderArea.extent.width, framebuffer.height = begin.renderArea.extent.height;
            TROCHOID_TRY(vkCreateFramebuffer(device, &framebuffer, allocator, &view.framebuffer));
        }
        const VkClearValue zeros = {};
        begin.framebuffer = view.framebuffer, begin.clearValueCount = 1, begin.pClearValues = &zeros;
        vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
        set_viewport(commands, begin.renderArea);
        return VK_SUCCESS;
    }

    void bind(VkCommandBuffer commands, VkPipelineBindPoint point, const Resource &pipeline, const uint32_t *groups, uint32_t offset) {
        vkCmdBindPipeline(commands, point, pipeline.pipeline);
        // Every device allows 8 dynamic uniform buffers.
        const uint32_t offsets[8] = {offset, offset, offset, offset, offset, offset, offset, offset};
        for (uint32_t index = 0; index < 4; index++) {
            if (!(pipeline.used_groups >> index & 1)) continue;
            const Resource &group = resources[groups[index]];
            vkCmdBindDescriptorSets(commands, point, pipeline.layout, index, 1, &group.set, group.dynamic_count, offsets);
        }
    }

    void draw(VkCommandBuffer commands, const Resource &pipeline, const wave_draw &d) {
        bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline, d.groups, d.dynamic_offset);
        if (d.viewport[2]) set_viewport(commands, {{int32_t(d.viewport[0]), int32_t(d.viewport[1])}, {d.viewport[2], d.viewport[3]}});
        const VkDeviceSize offset = d.vertex_offset;
        if (d.vertex_buffer) vkCmdBindVertexBuffers(commands, 0, 1, &resources[d.vertex_buffer].buffer, &offset);
        if (!d.index_buffer) return vkCmdDraw(commands, d.count, d.instances, 0, 0);
        vkCmdBindIndexBuffer(commands, resources[d.index_buffer].buffer, 0, VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(commands, d.count, d.instances, 0, 0, 0);
    }

    VkResult record(VkCommandBuffer commands, uint32_t stage, const wave_command *list, size_t count) {
        if (stage == WAVE_STAGE_BEFORE_SCENE) {
            TROCHOID_TRY(begin_flight(list, count));
            // The frame before may still be reading what this one writes.
            barrier(commands);
        }
        VkDeviceSize staged = 0;
        bool is_rendering = false, has_dispatched = false, has_uploads = stage == WAVE_STAGE_BEFORE_SCENE;
        for (const wave_command *command = list; command < list + count; command++) {
            const wave_arguments &with = command->with;
            const bool begins_pass = command->kind == WAVE_BEGIN_RENDER || command->kind == WAVE_BEGIN_COMPUTE;
            if (begins_pass && has_uploads) barrier(commands), has_uploads = false;
            switch (command->kind) {
            case WAVE_DESTROY:
                if (command->id < resources.size()) flight().retired.push_back(std::exchange(resources[command->id], {}));
                break;
            case WAVE_WRITE_BUFFER:
            case WAVE_WRITE_TEXTURE: upload(commands, resources[command->id], with.write, staged); break;
            case WAVE_BEGIN_RENDER:
                TROCHOID_TRY(begin_render(commands, resources[command->id], with.pass.loads));
                is_rendering = true;
                break;
            case WAVE_BEGIN_COMPUTE: break;
            case WAVE_END_PASS:
                if (is_rendering) vkCmdEndRenderPass(commands);
                barrier(commands);
                is_rendering = has_dispatched = false;
                break;
            case WAVE_DRAW: draw(commands, resources[command->id], with.draw); break;
            case WAVE_DISPATCH:
                if (has_dispatched && !with.dispatch.is_independent) barrier(commands);
                bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE, resources[command->id], with.dispatch.groups, with.dispatch.dynamic_offset);
                vkCmdDispatch(commands, with.dispatch.workgroups[0], with.dispatch.workgroups[1], 1);
                has_dispatched = true;
                break;
            default: TROCHOID_TRY(create(commands, *command));
            }
        }
        if (has_uploads) barrier(commands);
        return VK_SUCCESS;
    }

    wave_status report(VkResult result) {
        if (result == VK_SUCCESS) return WAVE_OK;
        has_failed = true;
        return fail(WAVE_ERROR_GRAPHICS, "Vulkan could not make one of the renderer's objects: VkResult " + std::to_string(result));
    }
};

namespace {

wave_status check_usable(const trochoid_vulkan *vulkan, VkCommandBuffer commands) {
    if (!vulkan || !commands) return fail(WAVE_ERROR_NULL, "vulkan and commands must not be NULL");
    return vulkan->has_failed ? fail(WAVE_ERROR_GRAPHICS, "the back end has failed, and must be destroyed") : WAVE_OK;
}

// Says which of this back end's calls was out of order. The renderer knows only of its own.
wave_status explain(wave_status status) {
    if (status != WAVE_ERROR_ORDER) return status;
    return fail(status, "trochoid_vulkan_prepare_water must be called once after each trochoid_vulkan_begin_frame "
                        "that succeeds, and before the water or the spray is drawn");
}

wave_status run(trochoid_vulkan *vulkan, VkCommandBuffer commands, uint32_t stage) {
    const wave_command *list;
    size_t count;
    if (wave_status status = check_usable(vulkan, commands)) return status;
    if (wave_status status = explain(wave_renderer_commands(vulkan->renderer, stage, &list, &count))) return status;
    return vulkan->report(vulkan->record(commands, stage, list, count));
}

} // namespace

wave_status trochoid_vulkan_create(const trochoid_vulkan_desc *desc, const wave_renderer_desc *renderer, trochoid_vulkan **made) {
    if (made) *made = nullptr;
    if (!desc || !renderer || !made) return fail(WAVE_ERROR_NULL, "desc, renderer and vulkan must not be NULL");
    if (!desc->get_instance_proc_addr || !desc->instance || !desc->physical_device || !desc->device)
        return fail(WAVE_ERROR_NULL, "get_instance_proc_addr, instance, physical_device and device must not be NULL");
    if (desc->frames_in_flight < 1 || desc->frames_in_flight > 8)
        return fail(WAVE_ERROR_VALUE, "frames_in_flight must be from 1 to 8, got " + std::to_string(desc->frames_in_flight));
    if (!desc->water_pass != !desc->spray_pass) return fail(WAVE_ERROR_NULL, "water_pass and spray_pass must both be given, or neither");
    if (renderer->size != sizeof *renderer) return fail(WAVE_ERROR_SIZE, "renderer: size must be set by WAVE_RENDERER_DESC_INIT");

    auto vulkan = std::make_unique<trochoid_vulkan>(*desc);
#define TROCHOID_FIND(name) reinterpret_cast<PFN_##name>(desc->get_instance_proc_addr(desc->instance, #name))
    VkPhysicalDeviceProperties properties;
    TROCHOID_FIND(vkGetPhysicalDeviceProperties)(desc->physical_device, &properties);
    TROCHOID_FIND(vkGetPhysicalDeviceMemoryProperties)(desc->physical_device, &vulkan->memory_types);
    const auto find_in_device = TROCHOID_FIND(vkGetDeviceProcAddr);
#undef TROCHOID_FIND
#define F(name) vulkan->vk##name = reinterpret_cast<PFN_vk##name>(find_in_device(desc->device, "vk" #name));
    TROCHOID_VULKAN_FUNCTIONS(F)
#undef F
    if (properties.apiVersion < VK_API_VERSION_1_1) return fail(WAVE_ERROR_GRAPHICS, "the device must have Vulkan 1.1");
    if (renderer->samples && !(renderer->samples & properties.limits.framebufferDepthSampleCounts))
        return fail(WAVE_ERROR_VALUE, "samples must be a count that the device has, got " + std::to_string(renderer->samples));

    wave_renderer_desc filled = *renderer;
    filled.clip = desc->has_negative_viewport ? 0 : WAVE_CLIP_VULKAN;
    filled.language = WAVE_LANGUAGE_SPIRV, filled.has_compute = 1, filled.max_texture_size = properties.limits.maxImageDimension2D;
    wave_materials materials;
    if (wave_status status = wave_renderer_create(&filled, &vulkan->renderer)) return status;
    if (wave_status status = wave_renderer_materials(vulkan->renderer, &materials)) return status;
    const Signature bindings = trochoid_vulkan::signature(materials.bindings, materials.binding_count, 0);
    if (wave_status status = vulkan->report(vulkan->find_set_layout(bindings, vulkan->materials_layout))) return status;
    *made = vulkan.release();
    return WAVE_OK;
}

void trochoid_vulkan_destroy(trochoid_vulkan *vulkan) { delete vulkan; }

uint32_t trochoid_vulkan_format(VkFormat format) {
    return uint32_t((std::find(std::begin(FORMATS), std::end(FORMATS), format) - FORMATS) % std::size(FORMATS));
}

wave_texture trochoid_vulkan_texture(VkImage image, VkFormat format, uint32_t width, uint32_t height) {
    return wave_texture_2d((uint64_t)image, trochoid_vulkan_format(format), width, height);
}

wave_status trochoid_vulkan_begin_frame(trochoid_vulkan *vulkan, VkCommandBuffer commands, const wave_frame *frame) {
    if (wave_status status = check_usable(vulkan, commands)) return status;
    if (wave_status status = explain(wave_renderer_plan(vulkan->renderer, frame))) return status;
    return run(vulkan, commands, WAVE_STAGE_BEFORE_SCENE);
}

VkDescriptorSetLayout trochoid_vulkan_materials_layout(const trochoid_vulkan *vulkan) {
    return vulkan ? vulkan->materials_layout : VK_NULL_HANDLE;
}

VkDescriptorSet trochoid_vulkan_materials_set(const trochoid_vulkan *vulkan) {
    wave_materials materials;
    const bool has_set = vulkan && !vulkan->has_failed && wave_renderer_materials(vulkan->renderer, &materials) == WAVE_OK && materials.group;
    return has_set ? vulkan->resources[materials.group].set : VK_NULL_HANDLE;
}

wave_status trochoid_vulkan_prepare_water(trochoid_vulkan *vulkan, VkCommandBuffer commands) {
    return run(vulkan, commands, WAVE_STAGE_BEFORE_WATER);
}

wave_status trochoid_vulkan_draw_water(trochoid_vulkan *vulkan, VkCommandBuffer commands) {
    return run(vulkan, commands, WAVE_STAGE_WATER);
}

wave_status trochoid_vulkan_draw_spray(trochoid_vulkan *vulkan, VkCommandBuffer commands) {
    return run(vulkan, commands, WAVE_STAGE_SPRAY);
}
