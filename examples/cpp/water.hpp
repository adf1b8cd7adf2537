// Draws the sea with the library's own GLSL, and reads its vertices back.
#pragma once

#include "gl.hpp"
#include <trochoid.hpp>

#include <cmath>
#include <cstring>

// All that the library asks of its host: the rows of the wave table.
inline const char *const TABLE = R"(
layout(std140) uniform Block0 { ivec4 block0[1024]; };
layout(std140) uniform Block1 { ivec4 block1[1024]; };
ivec4 trochoid_row(int block, int row) { return block == 0 ? block0[row] : block1[row]; }
uniform ivec2 anchor;
)";

inline const char *const WATER_VERTEX = R"(
layout(location = 0) in vec3 position;  // at rest, from the anchor
layout(location = 1) in vec3 extra;     // x: the longest wave that is too short for the mesh here
uniform vec3 anchor_from_eye;
out vec3 from_eye;
out vec2 rest;
flat out ivec4 words0, words1, words2;

void main() {
    TrochoidSample s = trochoid_sample_rest_filtered(trochoid_point_from(anchor, position.xy), trochoid_cutoff(extra.x, 1.0));
    rest = position.xy;
    from_eye = anchor_from_eye + position + trochoid_vector(s.offset);
    gl_Position = project(from_eye);
    words0 = ivec4(s.offset, s.normal.x);
    words1 = ivec4(s.normal.yz, s.velocity.xy);
    words2 = ivec4(s.velocity.z, s.crest, s.folded, s.residual);
}
)";

inline const char *const WATER_FRAGMENT = R"(
in vec3 from_eye;
in vec2 rest;
out vec4 colour;

// Value noise that moves with the water, with cells 2^bits grid units wide.
float value_noise(ivec2 point, int bits) {
    uvec4 cell = uvec2(point >> bits).xyxy + uvec4(0, 0, 1, 1);
    uvec4 hash = (cell.xzxz * 1597334677u ^ cell.yyww * 3812015801u) * 1597334677u;
    vec4 corners = vec4((hash ^ hash >> 15) * 2246822519u >> 16) / 65535.0;
    vec2 part = smoothstep(0.0, 1.0, vec2(point & (1 << bits) - 1) / float(1 << bits));
    return mix(mix(corners.x, corners.y, part.x), mix(corners.z, corners.w, part.x), part.y);
}

void main() {
    ivec2 point = trochoid_point_from(anchor, rest);
    float footprint = length(fwidth(rest));
    TrochoidSample s = trochoid_sample_rest_filtered(point, trochoid_cutoff(footprint, 1.0));
    vec3 normal = trochoid_normal(s.normal), ray = normalize(from_eye), mirrored = reflect(ray, normal);
    float crest = float(s.crest) / 65536.0, height = trochoid_vector(s.offset).z;

    float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(-dot(ray, normal), 0.0, 1.0), 5.0);
    vec3 body = mix(vec3(0.002, 0.022, 0.055), vec3(0.005, 0.11, 0.13), smoothstep(-0.6, 1.6, height + crest));
    vec3 light = mix(body, sky(mirrored), 0.8 * fresnel) + 30.0 * fresnel * pow(max(dot(mirrored, SUN), 0.0), 900.0);
    float breakup = 0.4 * value_noise(point, 11) + 0.35 * value_noise(point, 9) + 0.25 * value_noise(point, 8);
    float foam = smoothstep(0.0, 0.25, crest - 0.25 - 0.55 * mix(breakup, 0.5, min(footprint, 1.0)));
    light = mix(light, vec3(0.8 + 0.8 * dot(normal, SUN)), foam);
    colour = tone_map(mix(sky(vec3(ray.xy, 0.0)), light, exp(-length(from_eye) / 3000.0)));
}
)";

class Water {
  public:
    explicit Water(const wave_axes &axes) {
        const std::string library = trochoid::shader_text(WAVE_GLSL, 0, &axes) + TABLE;
        program = compile(library + WATER_VERTEX, library + WATER_FRAGMENT, {"words0", "words1", "words2"});
        glGenBuffers(2, blocks);
        glGenBuffers(1, &feedback);
        glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Block0"), 0);
        glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Block1"), 1);

        // Rings round the eye. In 256ths of a metre, floats and the library's grid both hold them exactly.
        const auto snap = [](double metres) { return float(std::round(metres * 256) / 256); };
        for (uint32_t ring = 0; ring < RINGS; ring++) {
            const double radius = 4 * std::expm1(ring * 0.04), spacing = 0.04 * (radius + 4);
            for (uint32_t spoke = 0; spoke < SPOKES; spoke++) {
                const double angle = SIMD_2_PI * spoke / SPOKES;
                mesh.vertices.push_back({{snap(radius * std::cos(angle)), snap(radius * std::sin(angle)), 0}, {snap(2 * spacing)}});
                const uint32_t here = ring * SPOKES + spoke, next = ring * SPOKES + (spoke + 1) % SPOKES;
                if (ring > 0) mesh.quad(here - SPOKES, here, next, next - SPOKES);
            }
        }
        array = mesh.upload();
    }

    // `origin` is where the engine's own origin lies in the sea. Only doubles ever hold that.
    void draw(const trochoid::Surface &surface, const Camera &camera, wave_vec2 origin) {
        size_t count;
        trochoid::check(wave_surface_table(surface, table.data(), table.size(), &count));
        for (GLuint block : {0, 1}) {
            glBindBufferBase(GL_UNIFORM_BUFFER, block, blocks[block]);
            glBufferData(GL_UNIFORM_BUFFER, 16 * WAVE_TABLE_ROWS, &table[block * count / 2], GL_STREAM_DRAW);
        }
        centre = {std::round(origin.x + camera.eye.x()), std::round(origin.y + camera.eye.y())};
        wave_anchor anchor = WAVE_ANCHOR_INIT;
        trochoid::check(wave_surface_anchor(surface, centre, &anchor));
        camera.use(program);
        glUniform2iv(glGetUniformLocation(program, "anchor"), 1, anchor.position);
        glUniform3f(glGetUniformLocation(program, "anchor_from_eye"), centre.x - origin.x - camera.eye.x(),
                    centre.y - origin.y - camera.eye.y(), anchor.level - camera.eye.z());
        glBindVertexArray(array);
        glDrawElements(GL_TRIANGLES, mesh.indices.size(), GL_UNSIGNED_INT, nullptr);
    }

    size_t vertex_count() const { return mesh.vertices.size(); }

    // How many of the vertices last drawn differ, in any bit, from the library's samples at this time.
    size_t count_differences(const trochoid::Sea &sea, double time) const {
        std::vector<int32_t> words(12 * vertex_count());
        glUseProgram(program);
        glBindVertexArray(array);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, feedback);
        glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 4 * words.size(), nullptr, GL_STREAM_READ);
        glEnable(GL_RASTERIZER_DISCARD);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, vertex_count());
        glEndTransformFeedback();
        glDisable(GL_RASTERIZER_DISCARD);
        glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 4 * words.size(), words.data());

        // Each ring leaves out more waves than the one before.
        trochoid::Surface surface(sea, time);
        size_t differences = 0;
        for (size_t i = 0; i < vertex_count(); i++) {
            const Vertex &vertex = mesh.vertices[i];
            const wave_vec2 rest = {centre.x + vertex.position[0], centre.y + vertex.position[1]};
            wave_sample cpu = WAVE_SAMPLE_INIT, gpu = WAVE_SAMPLE_INIT;
            if (i % SPOKES == 0) trochoid::check(wave_surface_drop_waves_below(surface, vertex.extra[0]));
            trochoid::check(wave_surface_sample_rest(surface, rest, &cpu));
            trochoid::check(wave_surface_read_sample_rest(surface, rest, &words[12 * i], 12, &gpu));
            differences += std::memcmp(&cpu, &gpu, sizeof cpu) != 0;
        }
        return differences;
    }

  private:
    static constexpr uint32_t RINGS = 200, SPOKES = 160;
    Mesh mesh;
    GLuint program, array, blocks[2], feedback;
    std::vector<int32_t> table = std::vector<int32_t>(2 * WAVE_TABLE_ROWS * 4);
    wave_vec2 centre = {0, 0};
};
