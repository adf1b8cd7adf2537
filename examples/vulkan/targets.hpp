// The camera, and the images and passes that the scene and the water share.
#pragma once

#include "gpu.hpp"
#include "shared.h"

struct Camera {
    vec3 eye;
    // The view only rotates, since all is drawn relative to the eye.
    mat4 view, projection;
};

// Each pass leaves its images ready for shaders to read.
struct Targets {
    static constexpr auto COLOUR = vk::Format::eR16G16B16A16Sfloat, DEPTH = vk::Format::eD32Sfloat;
    static constexpr auto SAMPLES = vk::SampleCountFlagBits::e4;
    Image colour, depth, sky;
    Pass sky_pass, scene_pass, water_pass, spray_pass;
    // How many times colour and depth have been made.
    uint32_t version = 0;

    explicit Targets(const Gpu &gpu)
        : sky(gpu.image(COLOUR, {512, 256}, vk::SampleCountFlagBits::e1)),
          sky_pass(gpu.pass({COLOUR}, vk::SampleCountFlagBits::e1, Layout::eUndefined)),
          scene_pass(gpu.pass({COLOUR, DEPTH}, SAMPLES, Layout::eUndefined)),
          water_pass(gpu.pass({COLOUR, DEPTH}, SAMPLES, Layout::eShaderReadOnlyOptimal)),
          spray_pass(gpu.pass({COLOUR}, SAMPLES, Layout::eShaderReadOnlyOptimal)) {
        sky_pass.attach({512, 256}, {*sky.view});
    }

    void resize(const Gpu &gpu, vk::Extent2D size) {
        for (Pass *pass : {&scene_pass, &water_pass, &spray_pass}) pass->framebuffers.clear();
        colour = gpu.image(COLOUR, size, SAMPLES), depth = gpu.image(DEPTH, size, SAMPLES), version++;
        for (Pass *pass : {&scene_pass, &water_pass}) pass->attach(size, {*colour.view, *depth.view});
        spray_pass.attach(size, {*colour.view});
    }
};
