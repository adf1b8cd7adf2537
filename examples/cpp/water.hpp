// All that this engine does to draw Trochoid's water. Copy this file, and see Renderer::draw for the order of calls.
#pragma once

#include "gl.hpp"
#include "world.hpp"
#include <trochoid_gl.h>

// What the water reads of the engine's frame. Only the first two are required.
struct Textures {
    Texture colour, depth, sky, shadow, mirror;
};

class Water {
  public:
    Water() {
        wave_renderer_desc desc = WAVE_RENDERER_DESC_INIT;
        desc.colour_format = WAVE_FORMAT_RGBA16F, desc.depth_format = WAVE_FORMAT_DEPTH32F, desc.samples = SAMPLES;
        trochoid::check(trochoid_gl_create(glfwGetProcAddress, &desc, gl.out()));
        look.set("reflections", "planar");
        look.set("realistic.colour", 0.02, 0.24, 0.42);
        look.set("effects.caustics", 0.6);
        look.set("wakes.trails", 1.5);
        look.set("detail.strength", 0.7);
    }

    // Before the opaque scene.
    void begin_frame(const wave_surface *surface, const std::vector<wave_object> &objects, const Camera &camera,
                     const Textures &textures) {
        const auto &[colour, depth, sky, shadow, mirror] = textures;
        wave_frame frame = WAVE_FRAME_INIT;
        frame.surface = surface, frame.look = look;
        frame.objects = objects.data(), frame.object_count = objects.size();
        frame.eye = in_sea(camera.eye);
        std::memcpy(frame.view, &camera.view, sizeof frame.view);
        std::memcpy(frame.projection, &camera.projection, sizeof frame.projection);
        frame.colour = wave_texture_2d(colour.name, WAVE_FORMAT_RGBA16F, colour.width, colour.height);
        frame.depth = wave_texture_2d(depth.name, WAVE_FORMAT_DEPTH32F, depth.width, depth.height);
        frame.colour.samples = frame.depth.samples = SAMPLES;

        frame.sun_direction = to_wave(SUN);
        frame.sun_irradiance = to_wave(SUN_IRRADIANCE), frame.sky_irradiance = to_wave(SKY_IRRADIANCE);
        frame.fog_density = FOG_DENSITY;
        frame.sky = wave_texture_2d(sky.name, WAVE_FORMAT_RGBA16F, sky.width, sky.height);
        frame.mirror = wave_texture_2d(mirror.name, WAVE_FORMAT_RGBA16F, mirror.width, mirror.height);
        wave_cascade cascade = WAVE_CASCADE_INIT;
        std::memcpy(cascade.to_clip, &SUN_TO_CLIP, sizeof cascade.to_clip);
        frame.shadow = wave_texture_2d(shadow.name, WAVE_FORMAT_DEPTH32F, shadow.width, shadow.height);
        frame.cascades = &cascade, frame.cascade_count = 1, frame.shadow_origin = in_sea({0, 0, 0});
        trochoid::check(trochoid_gl_begin_frame(gl, &frame));
    }

    // GLSL that gives a fragment shader caustics and a wet band. See SOLID_FRAGMENT for its use.
    static std::string materials_text() { return trochoid::materials_text(WAVE_LANGUAGE_GLSL_330, 0, &AXES); }

    // While such a shader is in use. It takes texture units 1 to 3, and uniform buffer 0.
    void bind_materials() { trochoid::check(trochoid_gl_bind_materials(gl, 1, 0)); }

    // After the opaque scene and the sky, with their framebuffer still bound.
    void draw() {
        trochoid::check(trochoid_gl_draw_water(gl));
        trochoid::check(trochoid_gl_draw_spray(gl));
    }

  private:
    trochoid::Handle<trochoid_gl, trochoid_gl_destroy> gl;
    trochoid::Look look;
};
