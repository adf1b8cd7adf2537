// The little that this engine needs of OpenGL 3.3. Its objects last as long as the window.
#pragma once

// Linux's libGL exports every function. Elsewhere, include your loader instead.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <LinearMath/btTransform.h>

#include <stdexcept>
#include <string>
#include <vector>

// A vertex is six floats: two attributes of three.
struct Vertex {
    float position[3], extra[3];
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;

    void quad(uint32_t a, uint32_t b, uint32_t c, uint32_t d) { indices.insert(indices.end(), {a, b, c, a, c, d}); }

    GLuint upload() const {
        GLuint array, buffers[2];
        glGenVertexArrays(1, &array);
        glGenBuffers(2, buffers);
        glBindVertexArray(array);
        glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
        glBufferData(GL_ARRAY_BUFFER, vertices.size() * sizeof(Vertex), vertices.data(), GL_STATIC_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size() * 4, indices.data(), GL_STATIC_DRAW);
        for (size_t attribute : {0, 1}) {
            glEnableVertexAttribArray(attribute);
            glVertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)(12 * attribute));
        }
        return array;
    }
};

// What every shader shares. Positions are measured from the eye, and Z is up.
inline const std::string COMMON = R"(
uniform mat3 view;      // columns: right, up, forward
uniform vec2 zoom;
const vec3 SUN = vec3(0.30, 0.82, 0.49);

vec4 project(vec3 from_eye) {
    vec3 seen = from_eye * view;
    return vec4(seen.xy * zoom, seen.z - 1.0, seen.z);
}

vec3 sky(vec3 direction) {
    vec3 air = mix(vec3(0.10, 0.26, 0.62), vec3(0.66, 0.78, 0.90), exp(-6.0 * abs(direction.z)));
    return air + vec3(1.0, 0.85, 0.6) * 0.5 * pow(max(dot(direction, SUN), 0.0), 12.0);
}

vec4 tone_map(vec3 light) { return vec4(pow(1.0 - exp(-1.5 * light), vec3(1.0 / 2.2)), 1.0); }
)";

struct Camera {
    btVector3 eye, target;
    float aspect;

    void use(GLuint program) const {
        const btVector3 forward = (target - eye).normalized(), right = forward.cross({0, 0, 1}).normalized();
        const btVector3 up = right.cross(forward);
        const float view[9] = {right[0], right[1], right[2], up[0], up[1], up[2], forward[0], forward[1], forward[2]};
        glUseProgram(program);
        glUniformMatrix3fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view);
        glUniform2f(glGetUniformLocation(program, "zoom"), 2.2f / aspect, 2.2f);
    }
};

// `captured` names the vertex shader's outputs that transform feedback can read back.
inline GLuint compile(const std::string &vertex, const std::string &fragment, std::vector<const char *> captured = {}) {
    const GLuint program = glCreateProgram();
    char log[4096] = "";
    GLint ok;
    for (GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const char *parts[] = {"#version 330 core\n", COMMON.c_str(), (stage == GL_VERTEX_SHADER ? vertex : fragment).c_str()};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 3, parts, nullptr);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
        glGetShaderInfoLog(shader, sizeof log, nullptr, log);
        if (!ok) throw std::runtime_error(log);
        glAttachShader(program, shader);
    }
    glTransformFeedbackVaryings(program, captured.size(), captured.data(), GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program, sizeof log, nullptr, log);
    if (!ok) throw std::runtime_error(log);
    return program;
}
