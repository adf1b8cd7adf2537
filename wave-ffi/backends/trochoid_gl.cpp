// Runs the renderer's command lists on OpenGL. trochoid_gl.h says how to use it. MIT or Apache-2.0.

#include "trochoid_gl.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace {

// ---- The part of OpenGL that is used. Its names have no prefix, so that they cannot clash with a loader's.

using Name = unsigned;
using Enum = unsigned;
using Flag = unsigned char;

enum : Enum {
    TRIANGLES = 4, TRIANGLE_STRIP = 5, ONE_MINUS_SRC_ALPHA = 0x303, LEQUAL = 0x203, GEQUAL = 0x206, ALWAYS = 0x207,
    FRONT_AND_BACK = 0x408, CW = 0x900, POLYGON_MODE = 0xB40, CULL_FACE = 0xB44, FRONT_FACE = 0xB46,
    DEPTH_RANGE = 0xB70, DEPTH_TEST = 0xB71, DEPTH_WRITEMASK = 0xB72, DEPTH_FUNC = 0xB74, STENCIL_TEST = 0xB90,
    VIEWPORT = 0xBA2, DITHER = 0xBD0, BLEND = 0xBE2, COLOR_LOGIC_OP = 0xBF2, SCISSOR_TEST = 0xC11,
    COLOR_WRITEMASK = 0xC23, UNPACK_SWAP_BYTES = 0xCF0, UNPACK_ROW_LENGTH = 0xCF2, UNPACK_SKIP_ROWS = 0xCF3,
    UNPACK_SKIP_PIXELS = 0xCF4, UNPACK_ALIGNMENT = 0xCF5, MAX_TEXTURE_SIZE = 0xD33, TEXTURE_2D = 0xDE1,
    UNSIGNED_BYTE = 0x1401, UNSIGNED_SHORT = 0x1403, INT_TYPE = 0x1404, UNSIGNED_INT = 0x1405, FLOAT_TYPE = 0x1406,
    HALF_FLOAT = 0x140B, TEXTURE = 0x1702, COLOR = 0x1800, DEPTH_COMPONENT = 0x1902, RED = 0x1903, RGBA = 0x1908,
    FILL = 0x1B02, VERSION_STRING = 0x1F02, EXTENSIONS = 0x1F03, NEAREST = 0x2600, LINEAR = 0x2601,
    NEAREST_MIPMAP_NEAREST = 0x2700, LINEAR_MIPMAP_LINEAR = 0x2703, TEXTURE_MAG_FILTER = 0x2800,
    TEXTURE_MIN_FILTER = 0x2801, TEXTURE_WRAP_S = 0x2802, TEXTURE_WRAP_T = 0x2803, REPEAT = 0x2901,
    CLIP_DISTANCE0 = 0x3000, FUNC_ADD = 0x8006, FUNC_MAX = 0x8008, BLEND_EQUATION_RGB = 0x8009,
    POLYGON_OFFSET_FILL = 0x8037, RGBA8 = 0x8058, TEXTURE_BINDING_2D = 0x8069, TEXTURE_BINDING_3D = 0x806A,
    UNPACK_SKIP_IMAGES = 0x806D, UNPACK_IMAGE_HEIGHT = 0x806E, TEXTURE_3D = 0x806F, TEXTURE_WRAP_R = 0x8072,
    SAMPLE_ALPHA_TO_COVERAGE = 0x809E, SAMPLE_COVERAGE = 0x80A0, BLEND_DST_RGB = 0x80C8, BLEND_SRC_RGB = 0x80C9,
    BLEND_DST_ALPHA = 0x80CA, BLEND_SRC_ALPHA = 0x80CB, CLAMP_TO_EDGE = 0x812F, TEXTURE_BASE_LEVEL = 0x813C,
    TEXTURE_MAX_LEVEL = 0x813D, MAJOR_VERSION = 0x821B, MINOR_VERSION = 0x821C, NUM_EXTENSIONS = 0x821D, RG = 0x8227,
    RG_INTEGER = 0x8228, R8 = 0x8229, R16F = 0x822D, RG16F = 0x822F, R32UI = 0x8236, RG32UI = 0x823C,
    TEXTURE0 = 0x84C0, ACTIVE_TEXTURE = 0x84E0, TEXTURE_CUBE_MAP = 0x8513, TEXTURE_BINDING_CUBE_MAP = 0x8514,
    VERTEX_ARRAY_BINDING = 0x85B5, DEPTH_CLAMP = 0x864F, RGBA16F = 0x881A, DRAW_BUFFER0 = 0x8825,
    BLEND_EQUATION_ALPHA = 0x883D, TEXTURE_COMPARE_MODE = 0x884C, TEXTURE_COMPARE_FUNC = 0x884D,
    COMPARE_REF_TO_TEXTURE = 0x884E, TEXTURE_CUBE_MAP_SEAMLESS = 0x884F, ARRAY_BUFFER = 0x8892,
    ELEMENT_ARRAY_BUFFER = 0x8893, ARRAY_BUFFER_BINDING = 0x8894, WRITE_ONLY = 0x88B9, STATIC_DRAW = 0x88E4,
    PIXEL_UNPACK_BUFFER = 0x88EC, PIXEL_UNPACK_BUFFER_BINDING = 0x88EF, SAMPLER_BINDING = 0x8919,
    UNIFORM_BUFFER = 0x8A11, UNIFORM_BUFFER_BINDING = 0x8A28, FRAGMENT_SHADER = 0x8B30, VERTEX_SHADER = 0x8B31,
    COMPILE_STATUS = 0x8B81, LINK_STATUS = 0x8B82, CURRENT_PROGRAM = 0x8B8D, TEXTURE_2D_ARRAY = 0x8C1A,
    TEXTURE_BINDING_2D_ARRAY = 0x8C1D, SRGB8_ALPHA8 = 0x8C43, RASTERIZER_DISCARD = 0x8C89, LOWER_LEFT = 0x8CA1,
    DRAW_FRAMEBUFFER_BINDING = 0x8CA6, DRAW_FRAMEBUFFER = 0x8CA9, DEPTH_COMPONENT32F = 0x8CAC,
    ATTACHMENT_OBJECT_TYPE = 0x8CD0, ATTACHMENT_OBJECT_NAME = 0x8CD1, FRAMEBUFFER_COMPLETE = 0x8CD5,
    COLOR_ATTACHMENT0 = 0x8CE0, DEPTH_ATTACHMENT = 0x8D00, STENCIL_ATTACHMENT = 0x8D20, RGBA32I = 0x8D82,
    RED_INTEGER = 0x8D94, RGBA_INTEGER = 0x8D99, FRAMEBUFFER_SRGB = 0x8DB9, MAX_DRAW_BUFFERS = 0x8824,
    IMAGE_BINDING_NAME = 0x8F3A, PRIMITIVE_RESTART = 0x8F9D, IMAGE_BINDING_FORMAT = 0x906E,
    SHADER_STORAGE_BUFFER = 0x90D2, SHADER_STORAGE_BUFFER_BINDING = 0x90D3, TEXTURE_2D_MULTISAMPLE = 0x9100,
    TEXTURE_BINDING_2D_MULTISAMPLE = 0x9104, COMPUTE_SHADER = 0x91B9, CLIP_ORIGIN = 0x935C, CLIP_DEPTH_MODE = 0x935D,
    NEGATIVE_ONE_TO_ONE = 0x935E, MAX_COMBINED_TEXTURE_IMAGE_UNITS = 0x8B4D, MAX_UNIFORM_BUFFER_BINDINGS = 0x8A2F,
    // Vertex attributes, texture fetches, images, buffer updates and storage buffers.
    COMPUTE_RESULTS = 0x1 | 0x8 | 0x20 | 0x200 | 0x2000,
};

// Each function, with the versions of OpenGL and of OpenGL ES that have it. 99 is none.
#define TROCHOID_GL_FUNCTIONS(F)                                                                                     \
    F(33, 30, void, ActiveTexture, Enum)                                                                             \
    F(33, 30, void, AttachShader, Name, Name)                                                                        \
    F(33, 30, void, BindBuffer, Enum, Name)                                                                          \
    F(33, 30, void, BindBufferBase, Enum, unsigned, Name)                                                            \
    F(33, 30, void, BindBufferRange, Enum, unsigned, Name, intptr_t, intptr_t)                                       \
    F(33, 30, void, BindFramebuffer, Enum, Name)                                                                     \
    F(42, 99, void, BindImageTexture, unsigned, Name, int, Flag, int, Enum, Enum)                                    \
    F(33, 30, void, BindSampler, unsigned, Name)                                                                     \
    F(33, 30, void, BindTexture, Enum, Name)                                                                         \
    F(33, 30, void, BindVertexArray, Name)                                                                           \
    F(33, 30, void, BlendEquationSeparate, Enum, Enum)                                                               \
    F(40, 32, void, BlendEquationSeparatei, unsigned, Enum, Enum)                                                    \
    F(33, 30, void, BlendFuncSeparate, Enum, Enum, Enum, Enum)                                                       \
    F(40, 32, void, BlendFuncSeparatei, unsigned, Enum, Enum, Enum, Enum)                                            \
    F(33, 30, void, BufferData, Enum, intptr_t, const void *, Enum)                                                  \
    F(33, 30, void, BufferSubData, Enum, intptr_t, intptr_t, const void *)                                           \
    F(33, 30, Enum, CheckFramebufferStatus, Enum)                                                                    \
    F(33, 30, void, ClearBufferfv, Enum, int, const float *)                                                         \
    F(33, 30, void, ClearBufferuiv, Enum, int, const unsigned *)                                                     \
    F(45, 99, void, ClipControl, Enum, Enum)                                                                         \
    F(33, 30, void, ColorMask, Flag, Flag, Flag, Flag)                                                               \
    F(33, 32, void, ColorMaski, unsigned, Flag, Flag, Flag, Flag)                                                    \
    F(33, 30, void, CompileShader, Name)                                                                             \
    F(33, 30, Name, CreateProgram, void)                                                                             \
    F(33, 30, Name, CreateShader, Enum)                                                                              \
    F(33, 30, void, DeleteBuffers, int, const Name *)                                                                \
    F(33, 30, void, DeleteFramebuffers, int, const Name *)                                                           \
    F(33, 30, void, DeleteProgram, Name)                                                                             \
    F(33, 30, void, DeleteSamplers, int, const Name *)                                                               \
    F(33, 30, void, DeleteShader, Name)                                                                              \
    F(33, 30, void, DeleteTextures, int, const Name *)                                                               \
    F(33, 30, void, DeleteVertexArrays, int, const Name *)                                                           \
    F(33, 30, void, DepthFunc, Enum)                                                                                 \
    F(33, 30, void, DepthMask, Flag)                                                                                 \
    F(33, 99, void, DepthRange, double, double)                                                                      \
    F(99, 30, void, DepthRangef, float, float)                                                                       \
    F(33, 30, void, Disable, Enum)                                                                                   \
    F(33, 32, void, Disablei, Enum, unsigned)                                                                        \
    F(33, 30, void, DisableVertexAttribArray, unsigned)                                                              \
    F(43, 99, void, DispatchCompute, unsigned, unsigned, unsigned)                                                   \
    F(33, 30, void, DrawArraysInstanced, Enum, int, int, int)                                                        \
    F(33, 30, void, DrawBuffers, int, const Enum *)                                                                  \
    F(33, 30, void, DrawElementsInstanced, Enum, int, Enum, const void *, int)                                       \
    F(33, 30, void, Enable, Enum)                                                                                    \
    F(33, 32, void, Enablei, Enum, unsigned)                                                                         \
    F(33, 30, void, EnableVertexAttribArray, unsigned)                                                               \
    F(33, 30, void, FramebufferTexture2D, Enum, Enum, Enum, Name, int)                                               \
    F(33, 30, void, FramebufferTextureLayer, Enum, Enum, Name, int, int)                                             \
    F(33, 30, void, FrontFace, Enum)                                                                                 \
    F(33, 30, void, GenBuffers, int, Name *)                                                                         \
    F(33, 30, void, GenFramebuffers, int, Name *)                                                                    \
    F(33, 30, void, GenSamplers, int, Name *)                                                                        \
    F(33, 30, void, GenTextures, int, Name *)                                                                        \
    F(33, 30, void, GenVertexArrays, int, Name *)                                                                    \
    F(33, 30, void, GetFloatv, Enum, float *)                                                                        \
    F(33, 30, void, GetFramebufferAttachmentParameteriv, Enum, Enum, Enum, int *)                                    \
    F(33, 30, void, GetInteger64i_v, Enum, unsigned, int64_t *)                                                      \
    F(33, 30, void, GetIntegeri_v, Enum, unsigned, int *)                                                            \
    F(33, 30, void, GetIntegerv, Enum, int *)                                                                        \
    F(33, 30, void, GetProgramInfoLog, Name, int, int *, char *)                                                     \
    F(33, 30, void, GetProgramiv, Name, Enum, int *)                                                                 \
    F(33, 30, void, GetShaderInfoLog, Name, int, int *, char *)                                                      \
    F(33, 30, void, GetShaderiv, Name, Enum, int *)                                                                  \
    F(33, 30, const char *, GetString, Enum)                                                                         \
    F(33, 30, const char *, GetStringi, Enum, unsigned)                                                              \
    F(33, 30, unsigned, GetUniformBlockIndex, Name, const char *)                                                    \
    F(33, 30, int, GetUniformLocation, Name, const char *)                                                           \
    F(33, 30, Flag, IsEnabled, Enum)                                                                                 \
    F(33, 32, Flag, IsEnabledi, Enum, unsigned)                                                                      \
    F(33, 30, Flag, IsTexture, Name)                                                                                 \
    F(33, 30, void, LinkProgram, Name)                                                                               \
    F(42, 99, void, MemoryBarrier, unsigned)                                                                         \
    F(33, 30, void, PixelStorei, Enum, int)                                                                          \
    F(33, 99, void, PolygonMode, Enum, Enum)                                                                         \
    F(33, 30, void, SamplerParameteri, Name, Enum, int)                                                              \
    F(33, 30, void, ShaderSource, Name, int, const char *const *, const int *)                                       \
    F(33, 99, void, TexImage2D, Enum, int, int, int, int, int, Enum, Enum, const void *)                             \
    F(33, 99, void, TexImage3D, Enum, int, int, int, int, int, int, Enum, Enum, const void *)                        \
    F(33, 30, void, TexParameteri, Enum, Enum, int)                                                                  \
    F(42, 30, void, TexStorage2D, Enum, int, Enum, int, int)                                                         \
    F(42, 30, void, TexStorage3D, Enum, int, Enum, int, int, int)                                                    \
    F(33, 30, void, TexSubImage2D, Enum, int, int, int, int, int, Enum, Enum, const void *)                          \
    F(33, 30, void, TexSubImage3D, Enum, int, int, int, int, int, int, int, Enum, Enum, const void *)                \
    F(43, 99, void, TextureView, Name, Enum, Name, Enum, unsigned, unsigned, unsigned, unsigned)                     \
    F(33, 30, void, Uniform1i, int, int)                                                                             \
    F(33, 30, void, UniformBlockBinding, Name, unsigned, unsigned)                                                   \
    F(33, 30, void, UseProgram, Name)                                                                                \
    F(33, 30, void, VertexAttribDivisor, unsigned, unsigned)                                                         \
    F(33, 30, void, VertexAttribIPointer, unsigned, int, Enum, int, const void *)                                    \
    F(33, 30, void, VertexAttribPointer, unsigned, int, Enum, Flag, int, const void *)                               \
    F(33, 30, void, Viewport, int, int, int, int)

#ifdef _WIN32
#define TROCHOID_GL_CALL __stdcall
#else
#define TROCHOID_GL_CALL
#endif

wave_status fail(wave_status status, const std::string &message) { return wave_report_error(status, message.c_str()); }

// A context's functions. One that it lacks is null.
struct Functions {
#define F(desktop, es, Result, name, ...) Result(TROCHOID_GL_CALL *gl##name)(__VA_ARGS__) = nullptr;
    TROCHOID_GL_FUNCTIONS(F)
#undef F
    bool is_es = false;
    int version = 0;

    template <class Function> static bool find(trochoid_gl_loader load, const char *name, Function &function) {
        return (function = reinterpret_cast<Function>(load(name))) != nullptr;
    }

    wave_status find_all(trochoid_gl_loader load) {
        const bool found = find(load, "glGetString", glGetString) && find(load, "glGetIntegerv", glGetIntegerv);
        const char *text = found ? glGetString(VERSION_STRING) : nullptr;
        if (!text) return fail(WAVE_ERROR_GRAPHICS, "an OpenGL context must be current");
        is_es = std::strncmp(text, "OpenGL ES", 9) == 0;
        version = 10 * get(MAJOR_VERSION) + get(MINOR_VERSION);
        if (version < (is_es ? 30 : 33))
            return fail(WAVE_ERROR_GRAPHICS, std::string("OpenGL must be at least 3.3 or ES 3.0, got ") + text);
#define F(desktop, es, Result, name, ...)                                                                            \
    if (version >= (is_es ? es : desktop) && !find(load, "gl" #name, gl##name))                                      \
        return fail(WAVE_ERROR_GRAPHICS, "the loader must find gl" #name);
        TROCHOID_GL_FUNCTIONS(F)
#undef F
        if (has("GL_ARB_clip_control")) find(load, "glClipControl", glClipControl);
        if (is_es && has("GL_EXT_clip_control")) find(load, "glClipControlEXT", glClipControl);
        if (is_es && version < 32 && !has("GL_EXT_color_buffer_float") && !has("GL_EXT_color_buffer_half_float"))
            return fail(WAVE_ERROR_GRAPHICS, "OpenGL ES must have EXT_color_buffer_float or _half_float");
        return WAVE_OK;
    }

    bool has(const char *extension) const {
        for (int index = get(NUM_EXTENSIONS); index-- > 0;)
            if (std::strcmp(glGetStringi(EXTENSIONS, index), extension) == 0) return true;
        return false;
    }

    int get(Enum name) const {
        int values[2] = {};
        glGetIntegerv(name, values);
        return values[0];
    }

    int get(Enum name, unsigned index) const {
        int value = 0;
        glGetIntegeri_v(name, index, &value);
        return value;
    }

    void enable(Enum capability, bool on) const { (on ? glEnable : glDisable)(capability); }

    // The context's convention, as in wave_renderer_desc.
    uint32_t clip() const {
        if (!glClipControl) return WAVE_CLIP_OPENGL;
        return (get(CLIP_ORIGIN) == LOWER_LEFT ? WAVE_CLIP_FLIPPED_Y : 0) |
               (get(CLIP_DEPTH_MODE) == NEGATIVE_ONE_TO_ONE ? WAVE_CLIP_SIGNED_DEPTH : 0);
    }
};

// ---- The host's state

// How the first draw buffer is blended, in the order of glBlendFuncSeparate and glBlendEquationSeparate.
struct Blend {
    bool is_on;
    Enum values[6];
};

// A binding of the host's that has been replaced.
struct Replaced {
    // A texture's target, UNIFORM_BUFFER, SHADER_STORAGE_BUFFER, SAMPLER_BINDING or IMAGE_BINDING_NAME.
    Enum target;
    unsigned index;
    int64_t values[6];
};

// While it lives, the context is in the state that the commands assume. Then the host's comes back.
class StateGuard {
  public:
    // `memory` is only lent, so that a frame allocates nothing.
    StateGuard(const Functions &functions, std::vector<Replaced> &memory, uint32_t clip) : f(functions), replaced(memory) {
        replaced.clear();
        for (size_t i = 0; i < capability_count(); i++) {
            enabled[i] = f.glIsEnabled(CAPABILITIES[i]);
            f.enable(CAPABILITIES[i], CAPABILITIES[i] == TEXTURE_CUBE_MAP_SEAMLESS);
        }
        for (size_t i = 0; i < unpack_count(); i++) {
            unpack[i] = f.get(UNPACKING[i]);
            f.glPixelStorei(UNPACKING[i], UNPACKING[i] == UNPACK_ALIGNMENT);
        }
        for (unsigned i = 0; i < 6; i++)
            blend.values[i] = f.glBlendFuncSeparatei ? f.get(BLENDING[i], 0) : f.get(BLENDING[i]);
        blend.is_on = f.glIsEnabled(BLEND);
        for (unsigned buffer = 0; buffer < 2; buffer++) {
            if (f.glColorMaski) f.glGetIntegeri_v(COLOR_WRITEMASK, buffer, colour_masks[buffer]);
            else f.glGetIntegerv(COLOR_WRITEMASK, colour_masks[buffer]);
        }
        blends_second = f.glIsEnabledi && f.glIsEnabledi(BLEND, 1);
        f.glGetIntegerv(VIEWPORT, viewport);
        f.glGetFloatv(DEPTH_RANGE, depth_range);

        static const int all[2][4] = {{1, 1, 1, 1}, {1, 1, 1, 1}};
        static const float whole[2] = {0, 1};
        set_uncommon(all, false, whole, FILL);
        // The shaders negate y, which puts +Y at the first row and turns triangles over.
        f.glFrontFace(CW);
        const Enum depth_mode = NEGATIVE_ONE_TO_ONE + !(clip & WAVE_CLIP_SIGNED_DEPTH);
        if (f.glClipControl) f.glClipControl(LOWER_LEFT, depth_mode);
        f.glBindBuffer(PIXEL_UNPACK_BUFFER, 0);
    }

    StateGuard(const StateGuard &) = delete;

    ~StateGuard() {
        for (const Replaced &each : replaced) put_back(each);
        for (size_t i = 0; i < capability_count(); i++) f.enable(CAPABILITIES[i], enabled[i]);
        for (size_t i = 0; i < unpack_count(); i++) f.glPixelStorei(UNPACKING[i], unpack[i]);
        set_blend(blend);
        set_uncommon(colour_masks, blends_second, depth_range, polygon_mode);
        if (f.glClipControl) f.glClipControl(clip_origin, clip_depth_mode);
        if (f.glDispatchCompute) f.glBindBuffer(SHADER_STORAGE_BUFFER, storage_buffer);
        f.glBindBuffer(UNIFORM_BUFFER, uniform_buffer);
        f.glBindBuffer(ARRAY_BUFFER, array_buffer);
        f.glBindBuffer(PIXEL_UNPACK_BUFFER, unpack_buffer);
        f.glBindFramebuffer(DRAW_FRAMEBUFFER, framebuffer);
        f.glBindVertexArray(vertex_array);
        f.glUseProgram(program);
        f.glActiveTexture(active_texture);
        f.glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        f.glFrontFace(front_face);
        f.glDepthFunc(depth_function);
        f.glDepthMask(depth_mask);
    }

    void set_blend(const Blend &to) const {
        const Enum *v = to.values;
        if (f.glEnablei) (to.is_on ? f.glEnablei : f.glDisablei)(BLEND, 0);
        else f.enable(BLEND, to.is_on);
        if (f.glBlendFuncSeparatei) f.glBlendFuncSeparatei(0, v[0], v[1], v[2], v[3]), f.glBlendEquationSeparatei(0, v[4], v[5]);
        else f.glBlendFuncSeparate(v[0], v[1], v[2], v[3]), f.glBlendEquationSeparate(v[4], v[5]);
    }

    // Call it before a binding is changed. For a texture or a sampler it also makes the unit active.
    void keep(Enum target, unsigned index) {
        const Enum query = target == TEXTURE_2D               ? TEXTURE_BINDING_2D
                           : target == TEXTURE_3D             ? TEXTURE_BINDING_3D
                           : target == TEXTURE_2D_ARRAY       ? TEXTURE_BINDING_2D_ARRAY
                           : target == TEXTURE_CUBE_MAP       ? TEXTURE_BINDING_CUBE_MAP
                           : target == TEXTURE_2D_MULTISAMPLE ? TEXTURE_BINDING_2D_MULTISAMPLE
                           : target == UNIFORM_BUFFER         ? UNIFORM_BUFFER_BINDING
                           : target == SHADER_STORAGE_BUFFER  ? SHADER_STORAGE_BUFFER_BINDING
                                                              : target;
        const bool is_buffer = target == UNIFORM_BUFFER || target == SHADER_STORAGE_BUFFER;
        if (!is_buffer && target != IMAGE_BINDING_NAME) f.glActiveTexture(TEXTURE0 + index);
        for (const Replaced &each : replaced)
            if (each.target == target && each.index == index) return;
        Replaced old = {target, index, {}};
        // OpenGL numbers the queries of one binding in a row: a name, a start and a size, and likewise for an image.
        if (is_buffer) {
            for (unsigned i = 0; i < 3; i++) f.glGetInteger64i_v(query + i, index, &old.values[i]);
        } else if (target == IMAGE_BINDING_NAME) {
            for (unsigned i = 0; i < 6; i++) old.values[i] = f.get(i < 5 ? query + i : IMAGE_BINDING_FORMAT, index);
        } else {
            old.values[0] = f.get(query);
        }
        replaced.push_back(old);
    }

    Name host_framebuffer() const { return framebuffer; }

  private:
    // OpenGL ES has only the first of each list.
    static constexpr Enum CAPABILITIES[] = {
        CULL_FACE, DEPTH_TEST, STENCIL_TEST, SCISSOR_TEST, DITHER, POLYGON_OFFSET_FILL, RASTERIZER_DISCARD,
        SAMPLE_ALPHA_TO_COVERAGE, SAMPLE_COVERAGE,
        FRAMEBUFFER_SRGB, DEPTH_CLAMP, COLOR_LOGIC_OP, PRIMITIVE_RESTART, TEXTURE_CUBE_MAP_SEAMLESS,
        CLIP_DISTANCE0, CLIP_DISTANCE0 + 1, CLIP_DISTANCE0 + 2, CLIP_DISTANCE0 + 3,
        CLIP_DISTANCE0 + 4, CLIP_DISTANCE0 + 5, CLIP_DISTANCE0 + 6, CLIP_DISTANCE0 + 7};
    static constexpr Enum UNPACKING[] = {UNPACK_ALIGNMENT, UNPACK_ROW_LENGTH, UNPACK_IMAGE_HEIGHT, UNPACK_SKIP_PIXELS,
                                         UNPACK_SKIP_ROWS, UNPACK_SKIP_IMAGES, UNPACK_SWAP_BYTES};
    static constexpr Enum BLENDING[] = {BLEND_SRC_RGB,   BLEND_DST_RGB,      BLEND_SRC_ALPHA,
                                        BLEND_DST_ALPHA, BLEND_EQUATION_RGB, BLEND_EQUATION_ALPHA};
    size_t capability_count() const { return f.is_es ? 9 : std::size(CAPABILITIES); }
    size_t unpack_count() const { return f.is_es ? 6 : std::size(UNPACKING); }

    // Sets the state whose functions differ between versions.
    void set_uncommon(const int masks[2][4], bool blend_second, const float range[2], Enum polygons) const {
        for (unsigned buffer = 0; buffer < 2; buffer++) {
            const int *m = masks[buffer];
            if (f.glColorMaski) f.glColorMaski(buffer, m[0] != 0, m[1] != 0, m[2] != 0, m[3] != 0);
            else f.glColorMask(m[0] != 0, m[1] != 0, m[2] != 0, m[3] != 0);
        }
        if (f.glEnablei) (blend_second ? f.glEnablei : f.glDisablei)(BLEND, 1);
        if (f.is_es) f.glDepthRangef(range[0], range[1]);
        else f.glDepthRange(range[0], range[1]), f.glPolygonMode(FRONT_AND_BACK, polygons);
    }

    void put_back(const Replaced &old) const {
        const int64_t *v = old.values;
        const Name name = Name(v[0]);
        if (old.target == UNIFORM_BUFFER || old.target == SHADER_STORAGE_BUFFER) {
            if (name && v[2]) f.glBindBufferRange(old.target, old.index, name, intptr_t(v[1]), intptr_t(v[2]));
            else f.glBindBufferBase(old.target, old.index, name);
        } else if (old.target == IMAGE_BINDING_NAME) {
            f.glBindImageTexture(old.index, name, int(v[1]), v[2] != 0, int(v[3]), Enum(v[4]), Enum(v[5]));
        } else if (old.target == SAMPLER_BINDING) {
            f.glBindSampler(old.index, name);
        } else {
            f.glActiveTexture(TEXTURE0 + old.index);
            f.glBindTexture(old.target, name);
        }
    }

    const Functions &f;
    std::vector<Replaced> &replaced;
    const int program = f.get(CURRENT_PROGRAM), vertex_array = f.get(VERTEX_ARRAY_BINDING),
              framebuffer = f.get(DRAW_FRAMEBUFFER_BINDING), active_texture = f.get(ACTIVE_TEXTURE),
              array_buffer = f.get(ARRAY_BUFFER_BINDING), uniform_buffer = f.get(UNIFORM_BUFFER_BINDING),
              unpack_buffer = f.get(PIXEL_UNPACK_BUFFER_BINDING),
              storage_buffer = f.glDispatchCompute ? f.get(SHADER_STORAGE_BUFFER_BINDING) : 0,
              front_face = f.get(FRONT_FACE), depth_function = f.get(DEPTH_FUNC),
              polygon_mode = f.is_es ? 0 : f.get(POLYGON_MODE), clip_origin = f.glClipControl ? f.get(CLIP_ORIGIN) : 0,
              clip_depth_mode = f.glClipControl ? f.get(CLIP_DEPTH_MODE) : 0;
    const bool depth_mask = f.get(DEPTH_WRITEMASK) != 0;
    bool enabled[std::size(CAPABILITIES)], blends_second;
    int unpack[std::size(UNPACKING)], viewport[4], colour_masks[2][4];
    float depth_range[2];
    Blend blend;
};

// ---- Resources

// How one of the renderer's own textures is stored and uploaded.
struct Format {
    Enum internal, layout, type;
    size_t bytes;
};

Format own_format(uint32_t format) {
    switch (format) {
    case WAVE_FORMAT_RGBA8: return {RGBA8, RGBA, UNSIGNED_BYTE, 4};
    case WAVE_FORMAT_RGBA8_SRGB: return {SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE, 4};
    case WAVE_FORMAT_RGBA16F: return {RGBA16F, RGBA, HALF_FLOAT, 8};
    case WAVE_FORMAT_DEPTH32F: return {DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT_TYPE, 4};
    case WAVE_FORMAT_RG16F: return {RG16F, RG, HALF_FLOAT, 4};
    case WAVE_FORMAT_R8: return {R8, RED, UNSIGNED_BYTE, 1};
    case WAVE_FORMAT_R16F: return {R16F, RED, HALF_FLOAT, 2};
    case WAVE_FORMAT_R32_UINT: return {R32UI, RED_INTEGER, UNSIGNED_INT, 4};
    case WAVE_FORMAT_RG32_UINT: return {RG32UI, RG_INTEGER, UNSIGNED_INT, 8};
    case WAVE_FORMAT_RGBA32_SINT: return {RGBA32I, RGBA_INTEGER, INT_TYPE, 16};
    default: return {};
    }
}

constexpr Enum TARGETS[] = {TEXTURE_2D, TEXTURE_2D_ARRAY, TEXTURE_3D, TEXTURE_CUBE_MAP};

struct Resource {
    // The command that made it. What that points to is copied into the lists below.
    wave_command made = {WAVE_DESTROY, 0, {}};
    // A buffer, a texture, a texture view, a program, or a sampler that reads one level.
    Name name = 0;
    // A view's framebuffer, or a sampler that reads mip levels.
    Name second_name = 0;
    // The levels that a texture is now limited to: the first, and how many.
    uint32_t levels[2] = {};
    wave_pipeline pipeline = {};
    std::vector<wave_binding> bindings;
    std::vector<wave_attribute> attributes;
    std::vector<wave_group_entry> entries;
};

} // namespace

struct trochoid_gl : Functions {
    wave_renderer_desc desc = WAVE_RENDERER_DESC_INIT;
    wave_renderer *renderer = nullptr;
    std::vector<Resource> resources;
    // For textures that are read without a sampler. Integer ones are incomplete unless they are unfiltered.
    Resource nearest;
    Name vertex_array = 0, host_depth = 0;
    size_t enabled_attributes = 0;
    std::vector<Replaced> replaced;
    bool has_failed = false;

    ~trochoid_gl() {
        for (Resource &each : resources) destroy(each);
        destroy(nearest);
        if (vertex_array) glDeleteVertexArrays(1, &vertex_array);
        wave_renderer_destroy(renderer);
    }

    void destroy(Resource &old) {
        switch (old.made.kind) {
        case WAVE_CREATE_BUFFER: glDeleteBuffers(1, &old.name); break;
        case WAVE_CREATE_TEXTURE: glDeleteTextures(1, &old.name); break;
        case WAVE_CREATE_VIEW: glDeleteTextures(1, &old.name), glDeleteFramebuffers(1, &old.second_name); break;
        case WAVE_CREATE_SAMPLER: glDeleteSamplers(1, &old.name), glDeleteSamplers(1, &old.second_name); break;
        case WAVE_CREATE_PIPELINE: glDeleteProgram(old.name); break;
        }
        old = {};
    }

    // WebGL keeps index buffers apart from all others.
    Enum bind_buffer(const Resource &buffer) {
        const Enum target = buffer.made.with.buffer.usage & WAVE_USAGE_INDEX ? ELEMENT_ARRAY_BUFFER : ARRAY_BUFFER;
        glBindBuffer(target, buffer.name);
        return target;
    }

    void write_texture(StateGuard &state, const Resource &texture, const wave_write &write) {
        const Enum target = TARGETS[texture.made.with.texture.dimension];
        const Format format = own_format(texture.made.with.texture.format);
        const auto [width, height, depth] = write.extent;
        state.keep(target, 0);
        glBindTexture(target, texture.name);
        if (target == TEXTURE_2D) glTexSubImage2D(target, write.level, 0, 0, width, height, format.layout, format.type, write.data);
        else glTexSubImage3D(target, write.level, 0, 0, write.first, width, height, depth, format.layout, format.type, write.data);
    }

    wave_status create_texture(StateGuard &state, Resource &texture) {
        const wave_texture_desc &t = texture.made.with.texture;
        const Enum target = TARGETS[t.dimension];
        const Format format = own_format(t.format);
        if (!format.bytes) return fail(WAVE_ERROR_GRAPHICS, "trochoid_gl.cpp must be as new as the library");
        glGenTextures(1, &texture.name);
        state.keep(target, 0);
        glBindTexture(target, texture.name);
        if (glTexStorage2D && target == TEXTURE_2D) glTexStorage2D(target, t.levels, format.internal, t.width, t.height);
        else if (glTexStorage3D) glTexStorage3D(target, t.levels, format.internal, t.width, t.height, t.depth);
        glTexParameteri(target, TEXTURE_MAX_LEVEL, t.levels - 1);
        texture.levels[1] = t.levels;

        const std::vector<char> zeros(format.bytes * t.width * t.height * t.depth);
        for (uint32_t level = 0; level < t.levels; level++) {
            const uint32_t width = std::max(t.width >> level, 1u), height = std::max(t.height >> level, 1u);
            const uint32_t depth = target == TEXTURE_3D ? std::max(t.depth >> level, 1u) : t.depth;
            if (glTexStorage2D) write_texture(state, texture, {zeros.data(), 0, 0, level, 0, {width, height, depth}});
            else if (target == TEXTURE_2D) glTexImage2D(target, level, format.internal, width, height, 0, format.layout, format.type, zeros.data());
            else glTexImage3D(target, level, format.internal, width, height, depth, 0, format.layout, format.type, zeros.data());
        }
        return WAVE_OK;
    }

    // A compute shader can write only the levels that its texture is limited to, so there a view of some levels
    // is a texture of its own. Otherwise bind_view sets the limits.
    void create_view(Resource &view) {
        const wave_view_desc &v = view.made.with.view;
        const Resource &texture = resources[v.texture];
        if (!desc.has_compute || texture.made.kind == WAVE_IMPORT_TEXTURE || v.levels == texture.made.with.texture.levels) return;
        glGenTextures(1, &view.name);
        const Enum format = own_format(texture.made.with.texture.format).internal;
        glTextureView(view.name, TARGETS[v.dimension], texture.name, format, v.first_level, v.levels, v.first_layer, v.layers);
    }

    void create_sampler(Resource &sampler) {
        const wave_sampler_desc &s = sampler.made.with.sampler;
        const Enum filter = s.is_linear ? LINEAR : NEAREST, mipmapped = s.is_linear ? LINEAR_MIPMAP_LINEAR : NEAREST_MIPMAP_NEAREST;
        for (Name *name : {&sampler.name, &sampler.second_name}) {
            glGenSamplers(1, name);
            glSamplerParameteri(*name, TEXTURE_MIN_FILTER, name == &sampler.name ? filter : mipmapped);
            glSamplerParameteri(*name, TEXTURE_MAG_FILTER, filter);
            for (Enum axis : {TEXTURE_WRAP_S, TEXTURE_WRAP_T, TEXTURE_WRAP_R})
                glSamplerParameteri(*name, axis, s.repeats[axis != TEXTURE_WRAP_S] ? REPEAT : CLAMP_TO_EDGE);
            glSamplerParameteri(*name, TEXTURE_COMPARE_MODE, s.compares ? int(COMPARE_REF_TO_TEXTURE) : 0);
            glSamplerParameteri(*name, TEXTURE_COMPARE_FUNC, LEQUAL);
        }
    }

    wave_status create_pipeline(Resource &made) {
        const wave_pipeline &p = made.pipeline = *made.made.with.pipeline;
        made.bindings.assign(p.bindings, p.bindings + p.binding_count);
        made.attributes.assign(p.attributes, p.attributes + p.attribute_count);
        made.name = glCreateProgram();
        char log[800] = "";
        int is_valid = 1;
        for (auto [stage, code] : {std::pair{VERTEX_SHADER, p.vertex}, {FRAGMENT_SHADER, p.fragment}, {COMPUTE_SHADER, p.compute}}) {
            if (!code.data || !is_valid) continue;
            const Name shader = glCreateShader(stage);
            const char *text = static_cast<const char *>(code.data);
            glShaderSource(shader, 1, &text, nullptr);
            glCompileShader(shader);
            glGetShaderiv(shader, COMPILE_STATUS, &is_valid);
            glGetShaderInfoLog(shader, sizeof log, nullptr, log);
            glAttachShader(made.name, shader);
            glDeleteShader(shader);
        }
        if (is_valid) {
            glLinkProgram(made.name);
            glGetProgramiv(made.name, LINK_STATUS, &is_valid);
            glGetProgramInfoLog(made.name, sizeof log, nullptr, log);
        }
        if (!is_valid) return fail(WAVE_ERROR_GRAPHICS, std::string("OpenGL refused the shader ") + p.name + ": " + log);
        glUseProgram(made.name);
        for (const wave_binding &binding : made.bindings) assign_slot(made.name, binding, binding.slot);
        return WAVE_OK;
    }

    // Storage buffers and images have their slots in the text. `program` is in use.
    void assign_slot(Name program, const wave_binding &binding, uint32_t slot) {
        if (!binding.name) return;
        if (binding.kind == WAVE_BINDING_TEXTURE) glUniform1i(glGetUniformLocation(program, binding.name), slot);
        if (binding.kind != WAVE_BINDING_UNIFORM && binding.kind != WAVE_BINDING_DYNAMIC_UNIFORM) return;
        const unsigned block = glGetUniformBlockIndex(program, binding.name);
        if (block != ~0u) glUniformBlockBinding(program, block, slot);
    }

    wave_status create(StateGuard &state, const wave_command &command) {
        if (resources.size() <= command.id) resources.resize(command.id + 1);
        Resource &made = resources[command.id];
        made.made = command;
        switch (command.kind) {
        case WAVE_CREATE_BUFFER:
            glGenBuffers(1, &made.name);
            glBufferData(bind_buffer(made), intptr_t(command.with.buffer.bytes), nullptr, STATIC_DRAW);
            break;
        case WAVE_CREATE_TEXTURE: return create_texture(state, made);
        case WAVE_CREATE_VIEW: create_view(made); break;
        case WAVE_CREATE_SAMPLER: create_sampler(made); break;
        case WAVE_CREATE_GROUP: made.entries.assign(command.with.group.entries, command.with.group.entries + command.with.group.count); break;
        case WAVE_CREATE_PIPELINE: return create_pipeline(made);
        case WAVE_IMPORT_TEXTURE: made.name = Name(command.with.host_texture.handle); break;
        }
        return WAVE_OK;
    }

    // ---- Passes

    const wave_group_entry &entry(const uint32_t *groups, const wave_binding &binding) const {
        const auto &entries = resources[groups[binding.group]].entries;
        return *std::find_if(entries.begin(), entries.end(), [&](auto &each) { return each.binding == binding.binding; });
    }

    Enum view_target(const Resource &view) const {
        const wave_command &texture = resources[view.made.with.view.texture].made;
        const bool has_samples = texture.kind == WAVE_IMPORT_TEXTURE && texture.with.host_texture.samples > 1;
        return has_samples ? Enum(TEXTURE_2D_MULTISAMPLE) : TARGETS[view.made.with.view.dimension];
    }

    // Binds the texture of binding `index` and its sampler to the active unit, which is `unit`.
    void bind_view(const uint32_t *groups, const wave_binding *bindings, size_t index, uint32_t unit) {
        const Resource &view = resources[entry(groups, bindings[index]).resource];
        const wave_view_desc &v = view.made.with.view;
        Resource &texture = resources[v.texture];
        const Enum target = view_target(view);
        glBindTexture(target, view.name ? view.name : texture.name);
        const bool is_limited = texture.levels[0] == v.first_level && texture.levels[1] == v.levels;
        if (!view.name && texture.made.kind == WAVE_CREATE_TEXTURE && !is_limited) {
            glTexParameteri(target, TEXTURE_BASE_LEVEL, texture.levels[0] = v.first_level);
            glTexParameteri(target, TEXTURE_MAX_LEVEL, v.first_level + (texture.levels[1] = v.levels) - 1);
        }
        const int32_t which = bindings[index].sampler;
        const Resource &sampler = which < 0 ? nearest : resources[entry(groups, bindings[which]).resource];
        glBindSampler(unit, v.levels > 1 ? sampler.second_name : sampler.name);
    }

    void bind_pipeline(StateGuard &state, const Resource &pipeline, const uint32_t *groups, uint32_t dynamic_offset) {
        glUseProgram(pipeline.name);
        for (size_t index = 0; index < pipeline.bindings.size(); index++) {
            const wave_binding &binding = pipeline.bindings[index];
            if (!binding.name) continue;
            const wave_group_entry &bound = entry(groups, binding);
            const Resource &resource = resources[bound.resource];
            if (binding.kind == WAVE_BINDING_TEXTURE) {
                state.keep(view_target(resource), binding.slot);
                state.keep(SAMPLER_BINDING, binding.slot);
                bind_view(groups, pipeline.bindings.data(), index, binding.slot);
            } else if (binding.kind == WAVE_BINDING_STORAGE_TEXTURE) {
                const wave_view_desc &v = resource.made.with.view;
                const Resource &texture = resources[v.texture];
                state.keep(IMAGE_BINDING_NAME, binding.slot);
                const Enum format = own_format(texture.made.with.texture.format).internal;
                glBindImageTexture(binding.slot, texture.name, v.first_level, false, v.first_layer, WRITE_ONLY, format);
            } else {
                const bool is_dynamic = binding.kind == WAVE_BINDING_DYNAMIC_UNIFORM;
                const Enum target = is_dynamic || binding.kind == WAVE_BINDING_UNIFORM ? UNIFORM_BUFFER : SHADER_STORAGE_BUFFER;
                state.keep(target, binding.slot);
                const uint64_t offset = bound.offset + (is_dynamic ? dynamic_offset : 0);
                glBindBufferRange(target, binding.slot, resource.name, intptr_t(offset), intptr_t(bound.bytes));
            }
        }
    }

    wave_status begin_render(Resource &view, bool loads) {
        const wave_view_desc &v = view.made.with.view;
        const Resource &texture = resources[v.texture];
        const wave_texture_desc &t = texture.made.with.texture;
        const bool is_new = !view.second_name;
        if (is_new) glGenFramebuffers(1, &view.second_name);
        glBindFramebuffer(DRAW_FRAMEBUFFER, view.second_name);
        if (is_new) {
            if (t.dimension == WAVE_DIMENSION_2D) glFramebufferTexture2D(DRAW_FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, texture.name, v.first_level);
            else glFramebufferTextureLayer(DRAW_FRAMEBUFFER, COLOR_ATTACHMENT0, texture.name, v.first_level, v.first_layer);
            if (glCheckFramebufferStatus(DRAW_FRAMEBUFFER) != FRAMEBUFFER_COMPLETE)
                return fail(WAVE_ERROR_GRAPHICS, "OpenGL cannot draw to format " + std::to_string(t.format));
        }
        glViewport(0, 0, std::max(t.width >> v.first_level, 1u), std::max(t.height >> v.first_level, 1u));
        if (loads) return WAVE_OK;
        const float zeros[4] = {};
        const unsigned integer_zeros[4] = {};
        if (own_format(t.format).type == UNSIGNED_INT) glClearBufferuiv(COLOR, 0, integer_zeros);
        else glClearBufferfv(COLOR, 0, zeros);
        return WAVE_OK;
    }

    void draw(StateGuard &state, const Resource &pipeline, const wave_draw &d) {
        static const Blend blends[] = {
            {false, {1, 0, 1, 0, FUNC_ADD, FUNC_ADD}},
            {true, {1, 1, 1, 1, FUNC_ADD, FUNC_ADD}},
            {true, {1, 1, 1, 1, FUNC_ADD, FUNC_MAX}},
            {true, {1, ONE_MINUS_SRC_ALPHA, 1, ONE_MINUS_SRC_ALPHA, FUNC_ADD, FUNC_ADD}},
        };
        static const Enum tests[] = {ALWAYS, LEQUAL, GEQUAL}, types[] = {FLOAT_TYPE, INT_TYPE, UNSIGNED_INT};
        const wave_pipeline &p = pipeline.pipeline;
        bind_pipeline(state, pipeline, d.groups, d.dynamic_offset);
        state.set_blend(blends[p.blend]);
        enable(DEPTH_TEST, p.depth_format != WAVE_FORMAT_NONE);
        glDepthFunc(tests[p.depth_test]);
        glDepthMask(p.writes_depth != 0);
        if (!is_es) enable(FRAMEBUFFER_SRGB, p.colour_format == WAVE_FORMAT_RGBA8_SRGB || p.colour_format == WAVE_FORMAT_BGRA8_SRGB);
        if (d.viewport[2]) glViewport(d.viewport[0], d.viewport[1], d.viewport[2], d.viewport[3]);

        if (d.vertex_buffer) bind_buffer(resources[d.vertex_buffer]);
        for (unsigned location = 0; location < pipeline.attributes.size(); location++) {
            const wave_attribute &a = pipeline.attributes[location];
            const void *offset = reinterpret_cast<const void *>(uintptr_t(d.vertex_offset + a.offset));
            glEnableVertexAttribArray(location);
            glVertexAttribDivisor(location, p.is_instanced != 0);
            if (a.type == WAVE_ATTRIBUTE_FLOAT) glVertexAttribPointer(location, a.components, FLOAT_TYPE, false, p.stride, offset);
            else glVertexAttribIPointer(location, a.components, types[a.type], p.stride, offset);
        }
        while (enabled_attributes > pipeline.attributes.size()) glDisableVertexAttribArray(unsigned(--enabled_attributes));
        enabled_attributes = pipeline.attributes.size();

        const Enum mode = p.is_strip ? TRIANGLE_STRIP : TRIANGLES;
        if (!d.index_buffer) return glDrawArraysInstanced(mode, 0, d.count, d.instances);
        bind_buffer(resources[d.index_buffer]);
        glDrawElementsInstanced(mode, d.count, UNSIGNED_SHORT, nullptr, d.instances);
    }

    // Runs a list that is outside the host's pass.
    wave_status run(StateGuard &state, const wave_command *commands, size_t count) {
        bool has_dispatched = false;
        glBindVertexArray(vertex_array);
        for (const wave_command *command = commands; command < commands + count; command++) {
            const wave_arguments &with = command->with;
            wave_status status = WAVE_OK;
            switch (command->kind) {
            case WAVE_DESTROY:
                if (command->id < resources.size()) destroy(resources[command->id]);
                break;
            case WAVE_WRITE_BUFFER:
                glBufferSubData(bind_buffer(resources[command->id]), intptr_t(with.write.offset), intptr_t(with.write.bytes), with.write.data);
                break;
            case WAVE_WRITE_TEXTURE: write_texture(state, resources[command->id], with.write); break;
            case WAVE_BEGIN_RENDER: status = begin_render(resources[command->id], with.pass.loads); break;
            case WAVE_BEGIN_COMPUTE: break;
            case WAVE_END_PASS:
                if (has_dispatched) glMemoryBarrier(COMPUTE_RESULTS);
                has_dispatched = false;
                break;
            case WAVE_DRAW: draw(state, resources[command->id], with.draw); break;
            case WAVE_DISPATCH:
                if (has_dispatched && !with.dispatch.is_independent) glMemoryBarrier(COMPUTE_RESULTS);
                bind_pipeline(state, resources[command->id], with.dispatch.groups, with.dispatch.dynamic_offset);
                glDispatchCompute(with.dispatch.workgroups[0], with.dispatch.workgroups[1], 1);
                has_dispatched = true;
                break;
            default: status = create(state, *command);
            }
            if (status != WAVE_OK) return has_failed = true, status;
        }
        return WAVE_OK;
    }

    // Runs a list of draws in the host's framebuffer, with only the draw buffers that each one writes.
    wave_status draw_in_host_pass(StateGuard &state, const wave_command *commands, size_t count) {
        glBindFramebuffer(DRAW_FRAMEBUFFER, state.host_framebuffer());
        if (glCheckFramebufferStatus(DRAW_FRAMEBUFFER) != FRAMEBUFFER_COMPLETE)
            return fail(WAVE_ERROR_VALUE, "the framebuffer that is bound must be complete");
        if (state.host_framebuffer() && is_attached(COLOR_ATTACHMENT0, host_depth))
            return fail(WAVE_ERROR_VALUE, "depth: handle must not name the framebuffer's colour");
        glBindVertexArray(vertex_array);
        Enum buffers[8] = {};
        int used = 0;
        for (int i = 0; state.host_framebuffer() && i < std::min(get(MAX_DRAW_BUFFERS), 8); i++)
            if ((buffers[i] = get(DRAW_BUFFER0 + i))) used = i + 1;
        for (const wave_command *command = commands; command < commands + count; command++) {
            const Resource &pipeline = resources[command->id];
            if (used > 1) glDrawBuffers(pipeline.pipeline.writes_motion ? 2 : 1, buffers);
            draw(state, pipeline, command->with.draw);
        }
        if (used > 1) glDrawBuffers(used, buffers);
        return WAVE_OK;
    }

    bool is_attached(Enum attachment, Name texture) const {
        int type = 0, name = 0;
        glGetFramebufferAttachmentParameteriv(DRAW_FRAMEBUFFER, attachment, ATTACHMENT_OBJECT_TYPE, &type);
        if (type == TEXTURE) glGetFramebufferAttachmentParameteriv(DRAW_FRAMEBUFFER, attachment, ATTACHMENT_OBJECT_NAME, &name);
        return type == TEXTURE && Name(name) == texture;
    }
};

namespace {

wave_status check_usable(const trochoid_gl *gl) {
    if (!gl) return fail(WAVE_ERROR_NULL, "gl must not be NULL");
    return gl->has_failed ? fail(WAVE_ERROR_GRAPHICS, "the back end has failed, and must be destroyed") : WAVE_OK;
}

// Says which of this back end's calls was out of order. The renderer knows only of its own.
wave_status explain(wave_status status) {
    if (status != WAVE_ERROR_ORDER) return status;
    return fail(status, "trochoid_gl_draw_water must be called once after each trochoid_gl_begin_frame that "
                        "succeeds, and before trochoid_gl_draw_spray");
}

// One of the renderer's lists.
struct List {
    const wave_command *commands = nullptr;
    size_t count = 0;

    wave_status take(trochoid_gl *gl, uint32_t stage) {
        if (wave_status status = check_usable(gl)) return status;
        return explain(wave_renderer_commands(gl->renderer, stage, &commands, &count));
    }
};

} // namespace

wave_status trochoid_gl_create(trochoid_gl_loader load, const wave_renderer_desc *desc, trochoid_gl **made) {
    if (made) *made = nullptr;
    if (!load || !desc || !made) return fail(WAVE_ERROR_NULL, "load, desc and gl must not be NULL");
    if (desc->size != sizeof *desc) return fail(WAVE_ERROR_SIZE, "desc: size must be set by WAVE_RENDERER_DESC_INIT");
    auto gl = std::make_unique<trochoid_gl>();
    if (wave_status status = gl->find_all(load)) return status;
    gl->desc = *desc;
    gl->desc.has_compute = gl->glDispatchCompute && desc->language != WAVE_LANGUAGE_GLSL_330;
    gl->desc.language = gl->is_es ? WAVE_LANGUAGE_GLSL_ES_300 : gl->desc.has_compute ? WAVE_LANGUAGE_GLSL_430 : WAVE_LANGUAGE_GLSL_330;
    gl->desc.clip = gl->clip();
    gl->desc.max_texture_size = gl->get(MAX_TEXTURE_SIZE);
    if (wave_status status = wave_renderer_create(&gl->desc, &gl->renderer)) return status;
    gl->glGenVertexArrays(1, &gl->vertex_array);
    gl->nearest.made.kind = WAVE_CREATE_SAMPLER;
    gl->nearest.made.with.sampler = {};
    gl->create_sampler(gl->nearest);
    *made = gl.release();
    return WAVE_OK;
}

void trochoid_gl_destroy(trochoid_gl *gl) { delete gl; }

wave_status trochoid_gl_begin_frame(trochoid_gl *gl, const wave_frame *frame) {
    if (wave_status status = check_usable(gl)) return status;
    if (!frame) return fail(WAVE_ERROR_NULL, "frame must not be NULL");
    if (frame->size != sizeof *frame) return fail(WAVE_ERROR_SIZE, "frame: size must be set by WAVE_FRAME_INIT");
    for (auto [role, texture] : {std::pair{"colour", frame->colour}, {"depth", frame->depth}, {"sky", frame->sky},
                                 {"shadow", frame->shadow}, {"mirror", frame->mirror}}) {
        if (texture.handle && (texture.handle > ~0u || !gl->glIsTexture(Name(texture.handle))))
            return fail(WAVE_ERROR_VALUE, std::string(role) + ": handle must name an OpenGL texture");
        if (texture.handle && texture.samples > 1 && gl->is_es)
            return fail(WAVE_ERROR_VALUE, std::string(role) + ": samples must be 1 on OpenGL ES");
    }
    if (wave_status status = explain(wave_renderer_plan(gl->renderer, frame))) return status;
    List list;
    if (wave_status status = list.take(gl, WAVE_STAGE_BEFORE_SCENE)) return status;
    gl->host_depth = Name(frame->depth.handle);
    StateGuard state(*gl, gl->replaced, gl->desc.clip);
    return gl->run(state, list.commands, list.count);
}

wave_status trochoid_gl_bind_materials(trochoid_gl *gl, uint32_t first_unit, uint32_t buffer_binding) {
    wave_materials materials;
    if (wave_status status = check_usable(gl)) return status;
    if (wave_status status = wave_renderer_materials(gl->renderer, &materials)) return status;
    const Name program = gl->get(CURRENT_PROGRAM), active_texture = gl->get(ACTIVE_TEXTURE);
    if (!materials.group || !program) return fail(WAVE_ERROR_ORDER, "a frame must have begun, and a program must be in use");
    if (first_unit > Name(gl->get(MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 3))
        return fail(WAVE_ERROR_VALUE, "first_unit must count from 0, and leave room for three texture units");
    if (buffer_binding >= Name(gl->get(MAX_UNIFORM_BUFFER_BINDINGS)))
        return fail(WAVE_ERROR_VALUE, "buffer_binding must be under GL_MAX_UNIFORM_BUFFER_BINDINGS");
    for (size_t index = 0; index < materials.binding_count; index++) {
        const wave_binding &binding = materials.bindings[index];
        if (binding.kind == WAVE_BINDING_TEXTURE) {
            gl->assign_slot(program, binding, first_unit + binding.slot);
            gl->glActiveTexture(TEXTURE0 + first_unit + binding.slot);
            gl->bind_view(&materials.group, materials.bindings, index, first_unit + binding.slot);
        } else if (binding.kind == WAVE_BINDING_UNIFORM) {
            const Name bound = gl->get(UNIFORM_BUFFER_BINDING);
            gl->assign_slot(program, binding, buffer_binding);
            gl->glBindBufferBase(UNIFORM_BUFFER, buffer_binding, gl->resources[gl->entry(&materials.group, binding).resource].name);
            gl->glBindBuffer(UNIFORM_BUFFER, bound);
        }
    }
    gl->glActiveTexture(active_texture);
    return WAVE_OK;
}

wave_status trochoid_gl_draw_water(trochoid_gl *gl) {
    List passes, draws;
    if (wave_status status = check_usable(gl)) return status;
    if (gl->clip() != gl->desc.clip) return fail(WAVE_ERROR_ORDER, "glClipControl must be as it was when the back end was made");
    if (wave_status status = passes.take(gl, WAVE_STAGE_BEFORE_WATER)) return status;
    if (wave_status status = draws.take(gl, WAVE_STAGE_WATER)) return status;
    StateGuard state(*gl, gl->replaced, gl->desc.clip);
    if (wave_status status = gl->run(state, passes.commands, passes.count)) return status;
    return gl->draw_in_host_pass(state, draws.commands, draws.count);
}

wave_status trochoid_gl_draw_spray(trochoid_gl *gl) {
    List draws;
    if (wave_status status = draws.take(gl, WAVE_STAGE_SPRAY); status || !draws.count) return status;
    StateGuard state(*gl, gl->replaced, gl->desc.clip);
    // Spray reads the host's depth, and a texture may not be read while it is attached.
    const Enum target = gl->desc.samples > 1 ? TEXTURE_2D_MULTISAMPLE : TEXTURE_2D, places[2] = {DEPTH_ATTACHMENT, STENCIL_ATTACHMENT};
    bool is_detached[2];
    for (int i : {0, 1})
        if ((is_detached[i] = state.host_framebuffer() && gl->is_attached(places[i], gl->host_depth)))
            gl->glFramebufferTexture2D(DRAW_FRAMEBUFFER, places[i], target, 0, 0);
    const wave_status status = gl->draw_in_host_pass(state, draws.commands, draws.count);
    for (int i : {0, 1})
        if (is_detached[i]) gl->glFramebufferTexture2D(DRAW_FRAMEBUFFER, places[i], target, gl->host_depth, 0);
    return status;
}
