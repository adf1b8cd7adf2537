// The little that this engine needs of OpenGL 3.3. Its objects last as long as the window.
#pragma once

// Linux's libGL exports every function. Elsewhere, include your loader instead.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include "world.hpp"
#include <GLFW/glfw3.h>

#include <cstring>

constexpr int SAMPLES = 4;

struct Texture {
    GLuint name = 0;
    int width = 0, height = 0;

    // Gives it new storage, and attaches it to the bound framebuffer.
    void attach(GLenum place, int new_width, int new_height, bool is_multisampled = false) {
        const bool is_depth = place == GL_DEPTH_ATTACHMENT;
        const GLenum format = is_depth ? GL_DEPTH_COMPONENT32F : GL_RGBA16F;
        const GLenum target = is_multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
        width = new_width, height = new_height;
        if (!name) glGenTextures(1, &name);
        glBindTexture(target, name);
        if (is_multisampled) {
            glTexImage2DMultisample(target, SAMPLES, format, width, height, GL_TRUE);
        } else {
            glTexImage2D(target, 0, format, width, height, 0, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, 0);
            glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        }
        glFramebufferTexture2D(GL_FRAMEBUFFER, place, target, name, 0);
    }
};

struct Vertex {
    vec3 position, normal, paint;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
    GLuint array = 0;

    // Adds a smooth grid of triangles, whose corners are at(column, row).
    template <class Function> void add_grid(uint32_t columns, uint32_t rows, vec3 paint, Function at) {
        for (uint32_t row = 0; row < rows; row++) {
            for (uint32_t column = 0; column < columns; column++) {
                const uint32_t d = vertices.size(), c = d - 1, b = d - columns, a = b - 1;
                vertices.push_back({at(column, row), 1e-9f * UP, paint});
                if (row == 0 || column == 0) continue;
                indices.insert(indices.end(), {a, b, c, b, d, c});
                const auto from = [&](uint32_t i, uint32_t j) { return vertices[j].position - vertices[i].position; };
                for (uint32_t corner : {a, b, c, d}) vertices[corner].normal += glm::cross(from(a, d), from(b, c));
            }
        }
    }

    void upload() {
        GLuint buffers[2];
        glGenVertexArrays(1, &array);
        glGenBuffers(2, buffers);
        glBindVertexArray(array);
        glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
        glBufferData(GL_ARRAY_BUFFER, vertices.size() * sizeof(Vertex), vertices.data(), GL_STATIC_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size() * 4, indices.data(), GL_STATIC_DRAW);
        for (size_t attribute : {0, 1, 2}) {
            glEnableVertexAttribArray(attribute);
            glVertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)(12 * attribute));
        }
    }
};

struct Program {
    GLuint name = glCreateProgram();

    Program(const std::string &vertex, const std::string &fragment) {
        char log[4096] = "";
        for (GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
            const char *parts[] = {"#version 330 core\n", (stage == GL_VERTEX_SHADER ? vertex : fragment).c_str()};
            const GLuint shader = glCreateShader(stage);
            glShaderSource(shader, 2, parts, nullptr);
            glCompileShader(shader);
            glGetShaderInfoLog(shader, 1024, nullptr, log + std::strlen(log));
            glAttachShader(name, shader);
        }
        GLint is_linked;
        glLinkProgram(name);
        glGetProgramiv(name, GL_LINK_STATUS, &is_linked);
        glGetProgramInfoLog(name, 1024, nullptr, log + std::strlen(log));
        if (!is_linked) throw std::runtime_error(log);
    }

    GLint find(const char *key) const { return glGetUniformLocation(name, key); }
    void set(const char *key, float value) const { glUniform1f(find(key), value); }
    void set(const char *key, vec3 value) const { glUniform3fv(find(key), 1, &value.x); }
    void set(const char *key, const mat4 &value) const { glUniformMatrix4fv(find(key), 1, GL_FALSE, &value[0].x); }
};
