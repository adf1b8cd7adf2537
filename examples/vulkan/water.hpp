// All that it takes to draw the water within a Vulkan frame.
#pragma once

#include "targets.hpp"
#include <trochoid.hpp>
#include <trochoid_vulkan.h>

#include <cstring>

struct Water {
    trochoid::Handle<trochoid_vulkan, trochoid_vulkan_destroy> vulkan;
    trochoid::Look look;
    bool is_warm = false;

    Water(const Gpu &gpu, const Targets &targets) {
        trochoid_vulkan_desc desc = {};
        desc.get_instance_proc_addr = vkGetInstanceProcAddr;
        desc.instance = *gpu.instance, desc.physical_device = gpu.physical, desc.device = *gpu.device;
        desc.frames_in_flight = FRAMES_IN_FLIGHT;
        desc.water_pass = *targets.water_pass.pass, desc.spray_pass = *targets.spray_pass.pass;
        wave_renderer_desc renderer = WAVE_RENDERER_DESC_INIT;
        renderer.colour_format = trochoid_vulkan_format(VkFormat(Targets::COLOUR));
        renderer.depth_format = trochoid_vulkan_format(VkFormat(Targets::DEPTH));
        renderer.samples = uint32_t(Targets::SAMPLES);
        trochoid::check(trochoid_vulkan_create(&desc, &renderer, vulkan.out()));
        look.set("reflections", "screen");
        look.set("wakes.trails", 0.6);
        look.set("realistic.glow", 0.5);
    }

    // Before the scene, whose materials read what this draws.
    void begin_frame(vk::CommandBuffer commands, const Targets &targets, const Camera &camera,
                     const wave_surface *surface, const std::vector<wave_object> &objects) {
        const auto vector = [](vec3 v) { return wave_vec3{v.x, v.y, v.z}; };
        const auto texture = [](const Image &image, vk::Format format, const Pass &pass) {
            wave_texture made = trochoid_vulkan_texture(*image.image, VkFormat(format), pass.size.width,
                                                        pass.size.height);
            made.samples = uint32_t(pass.samples);
            return made;
        };
        wave_frame frame = WAVE_FRAME_INIT;
        frame.surface = surface, frame.look = look;
        frame.objects = objects.data(), frame.object_count = objects.size();
        frame.eye = vector(camera.eye);
        std::memcpy(frame.view, &camera.view, sizeof frame.view);
        std::memcpy(frame.projection, &camera.projection, sizeof frame.projection);
        frame.colour = texture(targets.colour, Targets::COLOUR, targets.scene_pass);
        frame.depth = texture(targets.depth, Targets::DEPTH, targets.scene_pass);
        // A new image may get an old one's handle.
        frame.colour.version = frame.depth.version = targets.version;
        frame.sky = texture(targets.sky, Targets::COLOUR, targets.sky_pass);
        frame.sun_direction = vector(TO_SUN);
        frame.sun_irradiance = vector(SUN_IRRADIANCE), frame.sky_irradiance = vector(SKY_IRRADIANCE);
        frame.fog_density = 1.0 / 4000;
        // The first frame makes every pipeline, so that the first splash causes no hitch.
        frame.warm_up = !std::exchange(is_warm, true);
        trochoid::check(trochoid_vulkan_begin_frame(vulkan, commands, &frame));
    }

    // After the opaque scene and the sky.
    void draw(vk::CommandBuffer commands, const Targets &targets) {
        trochoid::check(trochoid_vulkan_prepare_water(vulkan, commands));
        targets.water_pass.run(commands, [&] { trochoid::check(trochoid_vulkan_draw_water(vulkan, commands)); });
        targets.spray_pass.run(commands, [&] { trochoid::check(trochoid_vulkan_draw_spray(vulkan, commands)); });
    }
};
