// An engine on Vulkan, with no window.
#include "vulkan_device.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <unistd.h>

namespace {

// To count its objects and to read its vertices, the back end is given these in place of some of Vulkan's functions.
long live_objects = 0;
VkBuffer bound_buffer, vertex_buffer;
VkDeviceSize vertex_offset, vertex_bytes;
// A vertex of the compute pass starts with its position and, one word on, its rest. A tile has 81, and 384 indices.
constexpr size_t VERTEX_BYTES = 80;

template <auto create> struct Counted;
template <class Info, class Object, VkResult (*create)(VkDevice, const Info *, const VkAllocationCallbacks *, Object *)> struct Counted<create> {
    static VkResult call(VkDevice device, const Info *given, const VkAllocationCallbacks *allocator, Object *object) {
        Info info = *given;
        if constexpr (std::is_same_v<Info, VkBufferCreateInfo>)
            if (info.usage & VK_BUFFER_USAGE_VERTEX_BUFFER_BIT) info.usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
        return live_objects++, create(device, &info, allocator, object);
    }
};
template <class Object, void (*destroy)(VkDevice, Object, const VkAllocationCallbacks *)> struct Counted<destroy> {
    static void call(VkDevice device, Object object, const VkAllocationCallbacks *allocator) {
        live_objects -= object != VK_NULL_HANDLE, destroy(device, object, allocator);
    }
};

void bind_vertices(VkCommandBuffer commands, uint32_t first, uint32_t count, const VkBuffer *buffers, const VkDeviceSize *offsets) {
    bound_buffer = buffers[0], vertex_offset = offsets[0];
    vkCmdBindVertexBuffers(commands, first, count, buffers, offsets);
}

void draw_indexed(VkCommandBuffer commands, uint32_t count, uint32_t instances, uint32_t first, int32_t base, uint32_t first_instance) {
    vertex_buffer = bound_buffer, vertex_bytes = vertex_offset + count / 384 * 81 * VERTEX_BYTES;
    vkCmdDrawIndexed(commands, count, instances, first, base, first_instance);
}

PFN_vkVoidFunction find_in_device(VkDevice device, const char *name) {
#define REPLACE(function, by) if (std::strcmp(name, #function) == 0) return PFN_vkVoidFunction(by);
#define COUNT(Kind) REPLACE(vkCreate##Kind, Counted<vkCreate##Kind>::call) REPLACE(vkDestroy##Kind, Counted<vkDestroy##Kind>::call)
    COUNT(Buffer) COUNT(Image) COUNT(ImageView) COUNT(Sampler) COUNT(Framebuffer) COUNT(DescriptorPool) COUNT(PipelineLayout) COUNT(ShaderModule)
    REPLACE(vkAllocateMemory, Counted<vkAllocateMemory>::call) REPLACE(vkFreeMemory, Counted<vkFreeMemory>::call)
    REPLACE(vkCmdBindVertexBuffers, bind_vertices) REPLACE(vkCmdDrawIndexed, draw_indexed)
    return vkGetDeviceProcAddr(device, name);
}

PFN_vkVoidFunction find_in_instance(VkInstance instance, const char *name) {
    REPLACE(vkGetDeviceProcAddr, find_in_device)
    return vkGetInstanceProcAddr(instance, name);
}

std::string spirv(const std::string &stage, const std::string &text) {
    const std::string path = std::filesystem::temp_directory_path() / ("trochoid-" + std::to_string(getpid()) + "." + stage);
    setenv("SHADER", path.c_str(), true);
    std::ofstream(path) << "#version 450\n" << text;
    require(std::system("glslangValidator --quiet -V -o \"$SHADER\" \"$SHADER\"") == 0, "the scene's shader compiles");
    std::ifstream file(path, std::ios::binary);
    std::filesystem::remove(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

struct VulkanHost : Host, Device {
    const Setup setup;
    std::vector<Texture> uploaded;

    explicit VulkanHost(const Setup &given) : Device(given.validates, given.has_direct3d_clip, given.desc.has_motion), setup(given) {}

    wave_texture upload(const Image &image) override {
        Texture &texture = uploaded.emplace_back(make_texture(image, 1, false));
        transfer(image.bytes, [&](VkBuffer buffer) {
            const VkBufferImageCopy all = {0, 0, 0, {texture.aspects, 0, 0, image.layers}, {}, {image.width, image.height, 1}};
            change(texture, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
            vkCmdCopyBufferToImage(commands, buffer, texture.image, texture.layout, 1, &all);
            change(texture, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        });
        return texture.described;
    }

    std::unique_ptr<View> make_view() override;

    size_t finish() override {
        ok(vkDeviceWaitIdle(device));
        require(messages == 0, "the validation layers are silent");
        return live_objects;
    }
};

// A render pass that loads and stores its attachments, the last of which may be of depth.
struct Pass {
    std::vector<Texture *> attachments;
    bool has_depth;
    VkRenderPass pass = {};
    VkFramebuffer framebuffer = {};

    uint32_t colours() const { return attachments.size() - has_depth; }
    VkImageLayout layout(uint32_t index) const {
        return index < colours() ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    }
};

struct VulkanView : View {
    VulkanHost &host;
    const wave_renderer_desc &desc = host.setup.desc;
    const bool is_dynamic = host.setup.has_direct3d_clip;
    Texture colour, motion, depth;
    Pass scene = {{&colour, &depth}, true}, water = scene, spray = {{&colour}, false};
    trochoid::Handle<trochoid_vulkan, trochoid_vulkan_destroy> vulkan;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkDescriptorSet set;
    VkQueryPool stamps;

    explicit VulkanView(VulkanHost &owner) : host(owner) {
        if (desc.has_motion) water.attachments = {&colour, &motion, &depth};
        resize(1, 1);
        trochoid_vulkan_desc device = {find_in_instance, host.instance, host.physical, host.device, 2};
        if (!is_dynamic) device.water_pass = water.pass, device.spray_pass = spray.pass;
        device.has_negative_viewport = host.setup.has_direct3d_clip;
        trochoid::check(trochoid_vulkan_create(&device, &desc, vulkan.out()));
        stamps = host.own(vkCreateQueryPool, vkDestroyQueryPool, VkQueryPoolCreateInfo{VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 4});
        make_scene_set();
        make_scene_pipeline();
    }

    ~VulkanView() override { vkDeviceWaitIdle(host.device); }

    void make_scene_set() {
        const VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        const VkDescriptorSetLayoutBinding bindings[] = {{0, type, 1, VK_SHADER_STAGE_FRAGMENT_BIT}, {1, type, 1, VK_SHADER_STAGE_FRAGMENT_BIT}};
        const VkDescriptorSetLayout layouts[] = {
            host.own(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                     VkDescriptorSetLayoutCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 2, bindings}),
            trochoid_vulkan_materials_layout(vulkan)};
        layout = host.own(vkCreatePipelineLayout, vkDestroyPipelineLayout, VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 2, layouts});
        const VkDescriptorPoolSize size = {type, 2};
        const auto pool = host.own(vkCreateDescriptorPool, vkDestroyDescriptorPool, VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size});
        const VkDescriptorSetAllocateInfo one = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, layouts};
        ok(vkAllocateDescriptorSets(host.device, &one, &set));
        const auto sampler = host.own(vkCreateSampler, vkDestroySampler, VkSamplerCreateInfo{VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO});
        // The ground and the paint are the first to be uploaded.
        for (uint32_t binding : {0, 1}) {
            const VkDescriptorImageInfo image = {sampler, host.uploaded[binding].view, host.uploaded[binding].layout};
            const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, binding, 0, 1, type, &image};
            vkUpdateDescriptorSets(host.device, 1, &write, 0, nullptr);
        }
    }

    void make_scene_pipeline() {
        const auto stage = [&](VkShaderStageFlagBits kind, const std::string &words) {
            const VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, words.size(), reinterpret_cast<const uint32_t *>(words.data())};
            return VkPipelineShaderStageCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, host.own(vkCreateShaderModule, vkDestroyShaderModule, code), "main"};
        };
        const VkPipelineShaderStageCreateInfo stages[] = {
            stage(VK_SHADER_STAGE_VERTEX_BIT, spirv("vert", "void main() { gl_Position = vec4(ivec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0.5, 1); }")),
            stage(VK_SHADER_STAGE_FRAGMENT_BIT, spirv("frag", trochoid::materials_text(WAVE_LANGUAGE_SPIRV, 1, &host.setup.axes) +
                  "layout(binding = 0) uniform sampler2D ground;\nlayout(binding = 1) uniform sampler2D paint;\n" + scene_shader(host.setup.axes)))};
        const VkPipelineVertexInputStateCreateInfo input = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
        const VkPipelineInputAssemblyStateCreateInfo assembly = {VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, nullptr, 0, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
        const VkPipelineViewportStateCreateInfo viewport = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, nullptr, 1};
        VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO};
        raster.lineWidth = 1;
        const VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, nullptr, 0, VkSampleCountFlagBits(desc.samples)};
        const VkPipelineDepthStencilStateCreateInfo writes = {VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, nullptr, 0, true, true, VK_COMPARE_OP_ALWAYS};
        VkPipelineColorBlendAttachmentState target = {};
        target.colorWriteMask = 0xF;
        const VkPipelineColorBlendStateCreateInfo blend = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, nullptr, 0, false, {}, 1, &target};
        const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
        const VkPipelineDynamicStateCreateInfo dynamic = {VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2, states};
        const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, nullptr, 0, 2, stages, &input, &assembly, nullptr,
                                                   &viewport, &raster, &samples, &writes, &blend, &dynamic, layout, scene.pass};
        ok(vkCreateGraphicsPipelines(host.device, {}, 1, &info, nullptr, &pipeline));
        host.own(pipeline);
    }

    void resize(uint32_t width, uint32_t height) override {
        for (auto [texture, format] : {std::pair{&colour, desc.colour_format}, {&motion, WAVE_FORMAT_RG16F}, {&depth, desc.depth_format}})
            *texture = host.make_texture({format, width, height, 1, {}}, desc.samples, true);
        // A layout other than the default.
        depth.described.state = VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
        for (Pass *pass : {&scene, &water, &spray}) {
            std::vector<VkAttachmentDescription> attachments;
            std::vector<VkAttachmentReference> references;
            std::vector<VkImageView> views;
            for (const Texture *texture : pass->attachments) {
                const VkImageLayout kept = pass->layout(views.size());
                // A GPU culls by coarse depth only once that has been cleared, as every engine's is.
                const VkAttachmentLoadOp load = pass == &scene ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
                attachments.push_back({0, vulkan_format(texture->described.format), VkSampleCountFlagBits(desc.samples), load, {}, {}, {}, kept, kept});
                references.push_back({uint32_t(views.size()), kept});
                views.push_back(texture->view);
            }
            const VkSubpassDescription subpass = {0, {}, 0, nullptr, pass->colours(), references.data(), nullptr, pass->has_depth ? &references.back() : nullptr};
            const uint32_t count = views.size();
            if (!pass->pass)
                pass->pass = host.own(vkCreateRenderPass, vkDestroyRenderPass, VkRenderPassCreateInfo{VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, count, attachments.data(), 1, &subpass});
            pass->framebuffer = host.own(vkCreateFramebuffer, vkDestroyFramebuffer,
                                         VkFramebufferCreateInfo{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass->pass, count, views.data(), width, height, 1});
        }
    }

    template <class Draw> void in_pass(const Pass &pass, Draw draw) {
        const VkRect2D area = {{}, {colour.described.width, colour.described.height}};
        VkRenderingAttachmentInfo attachments[3];
        for (uint32_t i = 0; i < pass.attachments.size(); i++) {
            host.change(*pass.attachments[i], pass.layout(i));
            attachments[i] = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, nullptr, pass.attachments[i]->view, pass.layout(i)};
        }
        if (is_dynamic && &pass != &scene) {
            const VkRenderingInfo info = {VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, 0, area, 1, 0, pass.colours(), attachments, pass.has_depth ? &attachments[pass.colours()] : nullptr};
            vkCmdBeginRendering(host.commands, &info), draw(area), vkCmdEndRendering(host.commands);
        } else {
            const VkClearValue zeros[3] = {};
            const VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pass.pass, pass.framebuffer, area, 3, zeros};
            vkCmdBeginRenderPass(host.commands, &info, VK_SUBPASS_CONTENTS_INLINE), draw(area), vkCmdEndRenderPass(host.commands);
        }
    }

    void draw(wave_frame frame) override {
        frame.colour = colour.described, frame.depth = depth.described;
        host.begin();
        const VkCommandBuffer commands = host.commands;
        const auto stamp = [&](uint32_t index) { vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps, index); };
        vkCmdResetQueryPool(commands, stamps, 0, 4);
        stamp(0);
        trochoid::check(trochoid_vulkan_begin_frame(vulkan, commands, &frame));
        stamp(1);
        in_pass(scene, [&](VkRect2D area) {
            const VkViewport viewport = {0, 0, float(area.extent.width), float(area.extent.height), 0, 1};
            const VkDescriptorSet sets[] = {set, trochoid_vulkan_materials_set(vulkan)};
            vkCmdSetViewport(commands, 0, 1, &viewport);
            vkCmdSetScissor(commands, 0, 1, &area);
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 2, sets, 0, nullptr);
            vkCmdDraw(commands, 3, 1, 0, 0);
        });
        if (desc.has_motion) {
            const VkClearColorValue zeros = {};
            const VkImageSubresourceRange all = {motion.aspects, 0, 1, 0, 1};
            host.change(motion, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
            vkCmdClearColorImage(commands, motion.image, motion.layout, &zeros, 1, &all);
        }
        stamp(2);
        host.change(colour, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        host.change(depth, VkImageLayout(depth.described.state));
        trochoid::check(trochoid_vulkan_prepare_water(vulkan, commands));
        in_pass(water, [&](VkRect2D) { trochoid::check(trochoid_vulkan_draw_water(vulkan, commands)); });
        host.change(depth, VkImageLayout(depth.described.state));
        in_pass(spray, [&](VkRect2D) { trochoid::check(trochoid_vulkan_draw_spray(vulkan, commands)); });
        stamp(3);
        host.submit();
    }

    std::vector<DrawnVertex> capture(const wave_frame &frame) override {
        draw(frame);
        ok(vkDeviceWaitIdle(host.device));
        const VkBufferCopy all = {0, 0, vertex_bytes};
        const auto bytes = host.transfer(std::vector<char>(vertex_bytes), [&](VkBuffer to) { vkCmdCopyBuffer(host.commands, vertex_buffer, to, 1, &all); });
        std::vector<DrawnVertex> vertices(bytes.size() / VERTEX_BYTES);
        for (size_t i = 0; i < vertices.size(); i++) {
            std::memcpy(vertices[i].position, &bytes[i * VERTEX_BYTES], 12);
            std::memcpy(vertices[i].rest, &bytes[i * VERTEX_BYTES + 16], 8);
        }
        return vertices;
    }

    std::vector<char> read(uint32_t attachment) override {
        Texture *from = attachment ? &motion : &colour;
        const wave_texture t = from->described;
        Texture resolved = host.make_texture({t.format, t.width, t.height, 1, {}}, 1, true);
        const VkImageSubresourceLayers layer = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
        return host.transfer(std::vector<char>(t.width * t.height * (t.format == WAVE_FORMAT_RGBA16F ? 8 : 4)), [&](VkBuffer to) {
            host.change(*from, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
            if (t.samples > 1) {
                const VkImageResolve all = {layer, {}, layer, {}, {t.width, t.height, 1}};
                host.change(resolved, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
                vkCmdResolveImage(host.commands, from->image, from->layout, resolved.image, resolved.layout, 1, &all);
                host.change(*(from = &resolved), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
            }
            const VkBufferImageCopy all = {0, 0, 0, layer, {}, {t.width, t.height, 1}};
            vkCmdCopyImageToBuffer(host.commands, from->image, from->layout, to, 1, &all);
        });
    }

    double milliseconds() override {
        uint64_t at[4];
        ok(vkDeviceWaitIdle(host.device));
        ok(vkGetQueryPoolResults(host.device, stamps, 0, 4, sizeof at, at, 8, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
        return (at[1] - at[0] + at[3] - at[2]) * 1e-6 * host.properties.limits.timestampPeriod;
    }

    wave_status run_alone(uint32_t stage) override {
        host.begin();
        return (stage == WAVE_STAGE_SPRAY ? trochoid_vulkan_draw_spray : trochoid_vulkan_prepare_water)(vulkan, host.commands);
    }
};

std::unique_ptr<View> VulkanHost::make_view() { return std::make_unique<VulkanView>(*this); }

} // namespace

std::unique_ptr<Host> make_vulkan_host(const Setup &setup) { return std::make_unique<VulkanHost>(setup); }
