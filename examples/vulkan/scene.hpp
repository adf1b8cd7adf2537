// Draws a frame: the sky and the cargo, then the water, then tone mapping.
#pragma once

#include "cargo.hpp"
#include "water.hpp"

#include "cargo_frag.h"
#include "cargo_vert.h"
#include "screen_vert.h"
#include "sky_frag.h"
#include "tone_map_frag.h"

struct Scene {
    static constexpr auto STAGES = vk::ShaderStageFlagBits::eAllGraphics;
    static constexpr auto TEXTURE = vk::DescriptorType::eCombinedImageSampler;
    const Gpu &gpu;
    Targets targets{gpu};
    Water water{gpu, targets};
    vk::UniqueSampler sampler = gpu.device->createSamplerUnique({});
    vk::UniqueDescriptorSetLayout colour_layout;
    vk::UniqueDescriptorPool pool;
    vk::DescriptorSet colour_set;
    vk::UniquePipelineLayout layout;
    vk::UniquePipeline panorama, sky, solid, tone_map;
    std::vector<Buffer> meshes;
    std::vector<wave_object> objects;

    Scene(const Gpu &gpu, const Cargo &cargo) : gpu(gpu) {
        const vk::DescriptorSetLayoutBinding binding(0, TEXTURE, 1, STAGES, &*sampler);
        const vk::DescriptorPoolSize room(TEXTURE, 1);
        colour_layout = gpu.device->createDescriptorSetLayoutUnique({{}, binding});
        pool = gpu.device->createDescriptorPoolUnique({{}, 1, room});
        colour_set = gpu.device->allocateDescriptorSets({*pool, *colour_layout})[0];
        // Set 0 is for the library's functions in cargo_frag.
        const vk::DescriptorSetLayout sets[] = {trochoid_vulkan_materials_layout(water.vulkan), *colour_layout};
        const vk::PushConstantRange constants(STAGES, 0, sizeof(Constants));
        layout = gpu.device->createPipelineLayoutUnique({{}, sets, constants});
        panorama = gpu.pipeline(targets.sky_pass, *layout, screen_vert, sky_frag);
        sky = gpu.pipeline(targets.scene_pass, *layout, screen_vert, sky_frag);
        solid = gpu.pipeline(targets.scene_pass, *layout, cargo_vert, cargo_frag, true);
        tone_map = gpu.pipeline(gpu.screen, *layout, screen_vert, tone_map_frag);
        for (const Model &model : cargo.models) {
            const size_t bytes = model.triangles.size() * sizeof(vec3);
            meshes.push_back(gpu.buffer(bytes, vk::BufferUsageFlagBits::eVertexBuffer));
            std::memcpy(meshes.back().mapped, model.triangles.data(), bytes);
        }
    }
    ~Scene() { vkDeviceWaitIdle(*gpu.device); }

    void resize() {
        targets.resize(gpu, gpu.screen.size);
        const vk::DescriptorImageInfo image({}, *targets.colour.view, Layout::eShaderReadOnlyOptimal);
        gpu.device->updateDescriptorSets(vk::WriteDescriptorSet(colour_set, 0, 0, TEXTURE, image), {});
    }

    void draw(vk::CommandBuffer commands, const Camera &camera, const wave_surface *surface, const Cargo &cargo,
              double time) {
        Constants constants = {camera.projection * camera.view, {}, {}, 0, {}, true, {}};
        const auto draw_with = [&](const vk::UniquePipeline &pipeline, uint32_t vertices) {
            commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline);
            commands.pushConstants(*layout, STAGES, 0, sizeof constants, &constants);
            commands.draw(vertices, 1, 0, 0);
        };
        if (gpu.frame_count == 0) targets.sky_pass.run(commands, [&] { draw_with(panorama, 3); });
        constants.is_panorama = false;

        cargo.list(time, objects);
        water.begin_frame(commands, targets, camera, surface, objects);
        targets.scene_pass.run(commands, [&] {
            const vk::DescriptorSet materials = trochoid_vulkan_materials_set(water.vulkan);
            commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout, 0, materials, {});
            for (size_t i = 0; i < objects.size(); i++) {
                const vec3 paints[2][3] = {{{0.52, 0.3, 0.12}, {0.36, 0.17, 0.06}, {0.55, 0.37, 0.17}},
                                           {{0.85, 0.45, 0.02}, {0.6, 0.035, 0.02}, {0.02, 0.2, 0.16}}};
                const Model &model = cargo.model(i);
                const auto &[p, q, velocity, spin] = objects[i].state;
                constants.position = vec3(p.x, p.y, p.z) - camera.eye, constants.rotation = {q.x, q.y, q.z, q.w};
                constants.material = model.material, constants.half_size = model.half_size;
                constants.paint = paints[model.material == DRUM][i % 3];
                commands.bindVertexBuffers(0, *meshes[&model - cargo.models].buffer, vk::DeviceSize(0));
                draw_with(solid, model.triangles.size());
            }
            draw_with(sky, 3);
        });
        water.draw(commands, targets);
        commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout, 1, colour_set, {});
        gpu.screen.run(commands, [&] { draw_with(tone_map, 3); }, gpu.image_index);
    }
};
