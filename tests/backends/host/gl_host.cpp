// An engine on OpenGL, with no window.
#include "gl_state.hpp"
#include "host.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <trochoid_gl.h>

#include <cstring>
#include <map>
#include <optional>

namespace {

struct Format {
    GLenum internal, layout, type;
    size_t bytes;
};

const std::map<uint32_t, Format> FORMATS = {
    {WAVE_FORMAT_RGBA8, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4}},
    {WAVE_FORMAT_RGBA8_SRGB, {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4}},
    {WAVE_FORMAT_RGBA16F, {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8}},
    {WAVE_FORMAT_RGBA32F, {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16}},
    {WAVE_FORMAT_RG16F, {GL_RG16F, GL_RG, GL_HALF_FLOAT, 4}},
    {WAVE_FORMAT_DEPTH16, {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2}},
    {WAVE_FORMAT_DEPTH32F, {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4}},
    {WAVE_FORMAT_DEPTH32F_STENCIL8, {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8}},
};

// To read the water's vertices, the loader gives the back end these in place of two of OpenGL's functions.
std::vector<DrawnVertex> *captured = nullptr;

void link_for_capture(GLuint program) {
    const char *outputs[] = {"_vs2fs_location0", "_vs2fs_location1"};
    GLuint shaders[2];
    GLsizei count;
    std::vector<char> text(1 << 20);
    glGetAttachedShaders(program, 2, &count, shaders);
    for (GLsizei i = 0; i < count; i++) {
        glGetShaderSource(shaders[i], text.size(), nullptr, text.data());
        if (std::strstr(text.data(), "out vec3 _vs2fs_location7")) glTransformFeedbackVaryings(program, 2, outputs, GL_INTERLEAVED_ATTRIBS);
    }
    glLinkProgram(program);
}

void draw_and_capture(GLenum mode, GLsizei count, GLenum type, const void *offset, GLsizei instances) {
    glDrawElementsInstanced(mode, count, type, offset, instances);
    GLint program, outputs = 0;
    if (captured) glGetIntegerv(GL_CURRENT_PROGRAM, &program), glGetProgramiv(program, GL_TRANSFORM_FEEDBACK_VARYINGS, &outputs);
    if (!outputs) return;
    // OpenGL ES captures no indexed draw. A tile has 81 vertices and 384 indices.
    const size_t points = count / 384 * 81, bytes = sizeof(DrawnVertex) * points * instances;
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArraysInstanced(GL_POINTS, 0, points, instances);
    glEndTransformFeedback();
    const auto *vertices = static_cast<DrawnVertex *>(glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, GL_MAP_READ_BIT));
    captured->insert(captured->end(), vertices, vertices + points * instances);
    glDeleteBuffers(1, &buffer);
}

trochoid_gl_function load_for_capture(const char *name) {
    if (std::strcmp(name, "glLinkProgram") == 0) return trochoid_gl_function(link_for_capture);
    if (std::strcmp(name, "glDrawElementsInstanced") == 0) return trochoid_gl_function(draw_and_capture);
    return eglGetProcAddress(name);
}

GLuint compile(const std::string &vertex, const std::string &fragment) {
    const GLuint program = glCreateProgram();
    char log[2000] = "";
    GLint is_valid;
    for (auto [stage, text] : {std::pair{GL_VERTEX_SHADER, vertex.c_str()}, {GL_FRAGMENT_SHADER, fragment.c_str()}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &is_valid);
        glGetShaderInfoLog(shader, sizeof log, nullptr, log);
        require(is_valid, log);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

// Its mip maps are missing and its filter needs them, as a careless host's might.
wave_texture make_texture(const Image &image, uint32_t samples = 1) {
    const Format &format = FORMATS.at(image.format);
    const char *bytes = image.bytes.empty() ? nullptr : image.bytes.data();
    const GLenum target = samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : image.layers == 6 ? GL_TEXTURE_CUBE_MAP : image.layers > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    const auto fill = [&](GLenum face, const char *from) {
        glTexImage2D(face, 0, format.internal, image.width, image.height, 0, format.layout, format.type, from);
    };
    if (samples > 1) glTexImage2DMultisample(target, samples, format.internal, image.width, image.height, true);
    else if (image.layers == 1) fill(target, bytes);
    else if (image.layers == 6) for (int face = 0; face < 6; face++) fill(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, bytes + image.bytes.size() / 6 * face);
    else glTexImage3D(target, 0, format.internal, image.width, image.height, image.layers, 0, format.layout, format.type, bytes);
    wave_texture texture = wave_texture_2d(name, image.format, image.width, image.height);
    texture.layers = image.layers, texture.samples = samples;
    return texture;
}

struct GlHost : Host {
    const Setup setup;
    const bool is_es;
    EGLDisplay display;
    EGLContext context;
    GLuint scene, vertex_array, nearest;
    std::optional<StateWatch> state;

    GlHost(const std::string &api, const Setup &given) : setup(given), is_es(api == "es30") {
        require(is_es || api == "gl33" || api == "gl43", "the API is gl33, gl43, es30 or vulkan");
        // Mesa would give its latest version, whatever is asked for.
        setenv(is_es ? "MESA_GLES_VERSION_OVERRIDE" : "MESA_GL_VERSION_OVERRIDE", std::string{api[2], '.', api[3]}.c_str(), true);
        EGLDeviceEXT device;
        EGLint count = 0;
        PFNEGLQUERYDEVICESEXTPROC(eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &count);
        require(count == 1, "EGL has a device");
        display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        require(eglInitialize(display, nullptr, nullptr) && eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API), "EGL starts");
        const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, api[2] - '0', EGL_CONTEXT_MINOR_VERSION, api[3] - '0', EGL_NONE};
        context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
        require(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "there is a context");
        if (setup.has_direct3d_clip)
            PFNGLCLIPCONTROLPROC(eglGetProcAddress(is_es ? "glClipControlEXT" : "glClipControl"))(GL_UPPER_LEFT, GL_ZERO_TO_ONE);

        const std::string head = is_es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 330 core\n";
        const uint32_t language = is_es ? WAVE_LANGUAGE_GLSL_ES_300 : WAVE_LANGUAGE_GLSL_330;
        scene = compile(head + "void main() { gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0.5, 1); }",
                        head + trochoid::materials_text(language, 0, &setup.axes) + "uniform highp sampler2D ground, paint;\n" + scene_shader(setup.axes));
        glGenVertexArrays(1, &vertex_array);
        glBindVertexArray(vertex_array);
        glGenSamplers(1, &nearest);
        for (GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) glSamplerParameteri(nearest, filter, GL_NEAREST);
        if (setup.validates) state.emplace(is_es);
    }

    ~GlHost() override {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
    }

    wave_texture upload(const Image &image) override { return make_texture(image); }
    std::unique_ptr<View> make_view() override;

    size_t finish() override {
        glFinish();
        require(glGetError() == GL_NO_ERROR, "OpenGL reports no error");
        size_t count = 0;
        for (GLuint name = 1; name < 20000; name++) {
            for (auto is : {glIsBuffer, glIsTexture, glIsSampler, glIsFramebuffer, glIsVertexArray}) count += is(name);
            // Mesa holds on to the last program that had transform feedback, even once it is deleted.
            GLint is_deleted = true;
            if (glIsProgram(name)) glGetProgramiv(name, GL_DELETE_STATUS, &is_deleted);
            if (glIsShader(name)) glGetShaderiv(name, GL_DELETE_STATUS, &is_deleted);
            count += !is_deleted;
        }
        return count;
    }
};

struct GlView : View {
    GlHost &host;
    const wave_renderer_desc &desc = host.setup.desc;
    trochoid::Handle<trochoid_gl, trochoid_gl_destroy> gl;
    GLuint framebuffer, stamps[4];
    wave_texture colour = {}, motion = {}, depth = {};

    explicit GlView(GlHost &owner) : host(owner) {
        trochoid::check(trochoid_gl_create(host.state ? load_for_capture : eglGetProcAddress, &desc, gl.out()));
        glGenFramebuffers(1, &framebuffer);
        glGenQueries(4, stamps);
    }

    ~GlView() override {
        delete_textures();
        glDeleteFramebuffers(1, &framebuffer);
    }

    void delete_textures() {
        const GLuint names[] = {GLuint(colour.handle), GLuint(motion.handle), GLuint(depth.handle)};
        glDeleteTextures(3, names);
    }

    static void attach(GLenum place, const wave_texture &texture) {
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, place, texture.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, texture.handle, 0);
    }

    void resize(uint32_t width, uint32_t height) override {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        delete_textures();
        const auto make = [&](uint32_t format) { return make_texture({format, width, height, 1, {}}, desc.samples); };
        attach(GL_COLOR_ATTACHMENT0, colour = make(desc.colour_format));
        if (desc.has_motion) attach(GL_COLOR_ATTACHMENT1, motion = make(WAVE_FORMAT_RG16F));
        attach(desc.depth_format == WAVE_FORMAT_DEPTH32F ? GL_DEPTH_ATTACHMENT : GL_DEPTH_STENCIL_ATTACHMENT, depth = make(desc.depth_format));
    }

    template <class Call> void call(Call back_end) {
        wave_status status;
        if (host.state) host.state->watch([&] { status = back_end(); });
        else status = back_end();
        trochoid::check(status);
    }

    void stamp(int index) {
        if (!host.is_es) glQueryCounter(stamps[index], GL_TIMESTAMP);
    }

    void draw_scene() {
        const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
        const float zeros[4] = {};
        glColorMask(true, true, true, true);
        glDrawBuffers(1, buffers);
        glViewport(0, 0, colour.width, colour.height);
        glClearBufferfv(GL_DEPTH, 0, zeros);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_ALWAYS);
        if (!host.is_es) glEnable(GL_FRAMEBUFFER_SRGB);
        glUseProgram(host.scene);
        trochoid::check(trochoid_gl_bind_materials(gl, 5, 3));
        for (GLuint unit : {0, 1}) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, (unit ? host.paint : host.ground).handle);
            glBindSampler(unit, host.nearest);
            glUniform1i(glGetUniformLocation(host.scene, unit ? "paint" : "ground"), unit);
        }
        glDrawArrays(GL_TRIANGLES, 0, 3);
        if (!host.is_es) glDisable(GL_FRAMEBUFFER_SRGB);
        glDrawBuffers(1 + desc.has_motion, buffers);
        if (desc.has_motion) glClearBufferfv(GL_COLOR, 1, zeros);
    }

    void draw(wave_frame frame) override {
        frame.colour = colour, frame.depth = depth;
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        stamp(0);
        call([&] { return trochoid_gl_begin_frame(gl, &frame); });
        stamp(1);
        draw_scene();
        stamp(2);
        call([&] { return trochoid_gl_draw_water(gl); });
        call([&] { return trochoid_gl_draw_spray(gl); });
        stamp(3);
    }

    std::vector<DrawnVertex> capture(const wave_frame &frame) override {
        std::vector<DrawnVertex> vertices;
        captured = &vertices;
        draw(frame);
        captured = nullptr;
        return vertices;
    }

    std::vector<char> read(uint32_t attachment) override {
        const wave_texture &from = attachment ? motion : colour;
        const Format &format = FORMATS.at(from.format);
        const GLuint resolved = make_texture({from.format, from.width, from.height, 1, {}}).handle;
        GLuint reader;
        glGenFramebuffers(1, &reader);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, reader);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, resolved, 0);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        glReadBuffer(GL_COLOR_ATTACHMENT0 + attachment);
        glBlitFramebuffer(0, 0, from.width, from.height, 0, 0, from.width, from.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, reader);
        std::vector<char> bytes(format.bytes * from.width * from.height);
        glReadPixels(0, 0, from.width, from.height, format.layout, format.type, bytes.data());
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glDeleteFramebuffers(1, &reader);
        glDeleteTextures(1, &resolved);
        return bytes;
    }

    double milliseconds() override {
        GLuint64 at[4] = {};
        for (int i = 0; i < 4 && !host.is_es; i++) glGetQueryObjectui64v(stamps[i], GL_QUERY_RESULT, &at[i]);
        return (at[1] - at[0] + at[3] - at[2]) * 1e-6;
    }

    wave_status run_alone(uint32_t stage) override { return stage == WAVE_STAGE_SPRAY ? trochoid_gl_draw_spray(gl) : trochoid_gl_draw_water(gl); }
};

std::unique_ptr<View> GlHost::make_view() { return std::make_unique<GlView>(*this); }

} // namespace

std::unique_ptr<Host> make_gl_host(const std::string &api, const Setup &setup) { return std::make_unique<GlHost>(api, setup); }
