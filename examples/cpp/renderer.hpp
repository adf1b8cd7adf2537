// The engine's frame: a shadow map, a mirror, solids, sky and water in multisampled HDR, and tone mapping.
#pragma once

#include "shaders.hpp"
#include "water.hpp"

struct Solid {
    const Mesh &mesh;
    mat4 pose;
    bool is_afloat;
};

class Renderer {
  public:
    Renderer() {
        glGenVertexArrays(1, &no_vertices);
        for (GLuint *name : {&sky_target, &shadow_target, &mirror_target, &scene_target}) glGenFramebuffers(1, name);
        glBindFramebuffer(GL_FRAMEBUFFER, shadow_target);
        glDrawBuffer(GL_NONE), glReadBuffer(GL_NONE);
        textures.shadow.attach(GL_DEPTH_ATTACHMENT, 4096, 4096);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glBindFramebuffer(GL_FRAMEBUFFER, sky_target);
        textures.sky.attach(GL_COLOR_ATTACHMENT0, 512, 256);
        begin_pass(sky_target, textures.sky);
        use(panorama_program), fill_screen();
        glEnable(GL_DEPTH_TEST), glDepthFunc(GL_LEQUAL), glPolygonOffset(2, 4);
    }

    void draw(const wave_surface *surface, const std::vector<wave_object> &objects, const std::vector<Solid> &solids,
              const Camera &camera, int width, int height) {
        auto &[colour, depth, sky, shadow, mirror] = textures;
        if (width != colour.width || height != colour.height) {
            glBindFramebuffer(GL_FRAMEBUFFER, scene_target);
            colour.attach(GL_COLOR_ATTACHMENT0, width, height, true);
            depth.attach(GL_DEPTH_ATTACHMENT, width, height, true);
            glBindFramebuffer(GL_FRAMEBUFFER, mirror_target);
            mirror.attach(GL_COLOR_ATTACHMENT0, width / 2 + 1, height / 2 + 1);
            mirror_depth.attach(GL_DEPTH_ATTACHMENT, mirror.width, mirror.height);
        }
        water.begin_frame(surface, objects, camera, textures);

        begin_pass(shadow_target, shadow);
        glEnable(GL_POLYGON_OFFSET_FILL);
        use(shadow_program), shadow_program.set("lowest", -1000);
        draw_solids(shadow_program, solids, SUN_TO_CLIP);
        glDisable(GL_POLYGON_OFFSET_FILL);

        use(solid_program), solid_program.set("eye", camera.eye);
        glBindTexture(GL_TEXTURE_2D, shadow.name);
        water.bind_materials();

        // The mirror shows what is above the sea's level, upside down. Its alpha stays 0 where there is only sky.
        const mat4 to_clip = camera.projection * camera.view;
        begin_pass(mirror_target, mirror);
        glEnable(GL_CLIP_DISTANCE0), glFrontFace(GL_CW), solid_program.set("lowest", 0);
        draw_solids(solid_program, solids, glm::scale(to_clip, {1, 1, -1}));
        glDisable(GL_CLIP_DISTANCE0), glFrontFace(GL_CCW), solid_program.set("lowest", -1000);

        begin_pass(scene_target, colour);
        draw_solids(solid_program, solids, to_clip);
        use(sky_program), sky_program.set("to_ray", glm::inverse(camera.projection * mat4(glm::mat3(camera.view))));
        fill_screen();
        water.draw();

        begin_pass(0, colour);
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, colour.name);
        use(tone_map_program), fill_screen();
    }

  private:
    static void begin_pass(GLuint target, const Texture &size) {
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glViewport(0, 0, size.width, size.height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    static void use(const Program &program) {
        glUseProgram(program.name);
        program.set("sun", SUN), program.set("sun_to_clip", SUN_TO_CLIP), program.set("fog_density", FOG_DENSITY);
        program.set("sun_irradiance", SUN_IRRADIANCE), program.set("sky_irradiance", SKY_IRRADIANCE);
        program.set("samples", SAMPLES);
    }

    static void draw_solids(const Program &program, const std::vector<Solid> &solids, const mat4 &to_clip) {
        for (const Solid &solid : solids) {
            program.set("to_clip", to_clip), program.set("pose", solid.pose), program.set("afloat", solid.is_afloat);
            glBindVertexArray(solid.mesh.array);
            glDrawElements(GL_TRIANGLES, solid.mesh.indices.size(), GL_UNSIGNED_INT, nullptr);
        }
    }

    void fill_screen() const { glBindVertexArray(no_vertices), glDrawArrays(GL_TRIANGLES, 0, 3); }

    Water water;
    Textures textures;
    Texture mirror_depth;
    GLuint no_vertices, sky_target, shadow_target, mirror_target, scene_target;
    Program shadow_program{SOLID_VERTEX, "void main() {}"};
    Program solid_program{SOLID_VERTEX, Water::materials_text() + SOLID_FRAGMENT};
    Program sky_program{SCREEN_VERTEX, SKY_FRAGMENT}, panorama_program{SCREEN_VERTEX, PANORAMA_FRAGMENT};
    Program tone_map_program{SCREEN_VERTEX, TONE_MAP_FRAGMENT};
};
