// What the tests need of an engine, on any graphics API.
#pragma once

#include <trochoid.hpp>

#include <array>
#include <memory>

inline void require(bool holds, const std::string &what) {
    if (!holds) throw std::runtime_error("expected: " + what);
}

// Counts calls of operator new while it is not negative.
extern thread_local long allocations;

struct Image {
    uint32_t format, width, height, layers;
    std::vector<char> bytes;
};

struct Setup {
    wave_renderer_desc desc = WAVE_RENDERER_DESC_INIT;
    wave_axes axes = {WAVE_Y_UP, WAVE_RIGHT_HANDED, 1.0};
    // Whether clip space is Direct3D's, by glClipControl or a negative viewport. Vulkan then renders dynamically.
    bool has_direct3d_clip = false;
    // Whether to check OpenGL's state, or to run Vulkan's validation layers.
    bool validates = true;
};

// Where a vertex was drawn, and where its water rests. Both are from the eye.
struct DrawnVertex {
    float position[3], rest[2];
};

// A back end and the textures that it draws into.
class View {
  public:
    virtual ~View() = default;
    virtual void resize(uint32_t width, uint32_t height) = 0;
    // Draws the scene and the water. It fills in the frame's colour and depth, unless they have handles.
    virtual void draw(wave_frame frame) = 0;
    // As draw, for a frame whose water is one instanced or indexed draw after another.
    virtual std::vector<DrawnVertex> capture(const wave_frame &frame) = 0;
    // Attachment 0 is the colour, and 1 the motion vectors.
    virtual std::vector<char> read(uint32_t attachment) = 0;
    // The GPU's time for the last frame's water, without the scene.
    virtual double milliseconds() = 0;
    // Calls the back end's function for one of the later stages by itself.
    virtual wave_status run_alone(uint32_t stage) = 0;
};

// A device. Its scene is two images: `ground` has each pixel's position from the eye and its depth, and `paint`
// its colour, with an alpha of 0 for the sky.
class Host {
  public:
    virtual ~Host() = default;
    virtual wave_texture upload(const Image &image) = 0;
    virtual std::unique_ptr<View> make_view() = 0;
    // Waits for the GPU, throws if the API has reported anything, and counts the objects that are alive.
    virtual size_t finish() = 0;

    wave_texture ground = {}, paint = {};
};

// The end of the scene's fragment shader, after `ground`, `paint` and the library's functions. scene.wgsl is the same.
inline std::string scene_shader(const wave_axes &axes) {
    return std::string("const vec3 UP = ") + (axes.up == WAVE_Z_UP ? "vec3(0, 0, 1);" : "vec3(0, 1, 0);") + R"(
layout(location = 0) out vec4 colour;
void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) % textureSize(ground, 0);
    vec4 place = texelFetch(ground, texel, 0), base = texelFetch(paint, texel, 0);
    TrochoidSoak soak = trochoid_soak(place.xyz, false);
    vec3 lit = trochoid_wet_colour(soak, base.rgb) * (0.3 + 0.7 * trochoid_caustics(soak, place.xyz, UP, 1.0));
    colour = vec4(mix(base.rgb, lit, base.a), 1.0);
    gl_FragDepth = place.w;
})";
}

// `api` is gl33, gl43 or es30.
std::unique_ptr<Host> make_gl_host(const std::string &api, const Setup &setup);
std::unique_ptr<Host> make_vulkan_host(const Setup &setup);

inline std::unique_ptr<Host> make_host(const std::string &api, const Setup &setup) {
    return api == "vulkan" ? make_vulkan_host(setup) : make_gl_host(api, setup);
}

// Checks vertices, leaks, allocation and refusals.
void run_checks(const std::string &api);
