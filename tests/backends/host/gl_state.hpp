// All of an OpenGL context's state, found by asking for every enumerant.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <array>
#include <functional>
#include <vector>

class StateWatch {
  public:
    explicit StateWatch(bool is_es);

    // Calls `work` in a state that would spoil any careless drawing, and throws if it changes anything.
    void watch(const std::function<void()> &work) const;

  private:
    struct Value {
        GLenum name;
        int index;
        std::array<GLint, 4> numbers;
    };

    std::vector<Value> snapshot() const;
    void set_awkward(bool on) const;

    bool is_es;
    std::vector<GLenum> plain, indexed;
    GLuint buffer = 0, sampler = 0, textures[2] = {};
};
