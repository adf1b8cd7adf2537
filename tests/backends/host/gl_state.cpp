#include "gl_state.hpp"

#include "host.hpp"

#include <sstream>

namespace {

// Room for the longest list that a query returns.
GLint numbers[4096];

// The time, and the free memory that some drivers report.
bool changes_by_itself(GLenum name) {
    return name == GL_TIMESTAMP || (name >= 0x9047 && name <= 0x904B) || (name >= 0x87FB && name <= 0x87FD);
}

} // namespace

StateWatch::StateWatch(bool is_es) : is_es(is_es) {
    for (GLenum name = 0xB00; name < 0x9400; name++) {
        if (changes_by_itself(name)) continue;
        glGetIntegerv(name, numbers);
        if (glGetError() == GL_NO_ERROR) plain.push_back(name);
        glGetIntegeri_v(name, 3, numbers);
        if (glGetError() == GL_NO_ERROR) indexed.push_back(name);
    }
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 1024, nullptr, GL_STATIC_DRAW);
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenTextures(2, textures);
    watch([] {});
}

std::vector<StateWatch::Value> StateWatch::snapshot() const {
    require(glGetError() == GL_NO_ERROR, "OpenGL reports no error");
    std::vector<Value> all;
    const auto note = [&](GLenum name, int index) {
        all.push_back({name, index, {numbers[0], numbers[1], numbers[2], numbers[3]}});
        std::fill_n(numbers, 4, 0);
    };
    std::fill_n(numbers, 4, 0);
    for (GLenum name : plain) glGetIntegerv(name, numbers), note(name, -1);
    for (int index = 0; index < 8; index++)
        for (GLenum name : indexed) glGetIntegeri_v(name, index, numbers), note(name, index);
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < 32; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (GLenum name : {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_3D, GL_TEXTURE_BINDING_2D_ARRAY,
                            GL_TEXTURE_BINDING_CUBE_MAP, GL_TEXTURE_BINDING_2D_MULTISAMPLE, GL_SAMPLER_BINDING})
            glGetIntegerv(name, numbers), note(name, unit);
    }
    glActiveTexture(active);
    for (GLenum place : {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT})
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, place, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, numbers), note(place, -1);
    // Some of those queries do not exist in every version.
    while (glGetError() != GL_NO_ERROR) continue;
    return all;
}

void StateWatch::set_awkward(bool on) const {
    const auto enable = on ? glEnable : glDisable;
    for (GLenum capability : {GL_BLEND, GL_CULL_FACE, GL_STENCIL_TEST, GL_SCISSOR_TEST, GL_POLYGON_OFFSET_FILL,
                              GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE})
        enable(capability);
    glBlendFuncSeparate(GL_ZERO, GL_DST_COLOR, GL_SRC_ALPHA, GL_ZERO);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glCullFace(GL_FRONT_AND_BACK);
    glStencilFunc(GL_NEVER, 0, 0);
    glScissor(1, 2, 3, 4);
    glPolygonOffset(50, 5000);
    glColorMask(!on, true, !on, true);
    glDepthMask(!on);
    glDepthFunc(on ? GL_NEVER : GL_ALWAYS);
    glDepthRangef(on ? 0.25f : 0, on ? 0.5f : 1);
    glViewport(5, 6, 7, 8);
    glPixelStorei(GL_UNPACK_ALIGNMENT, on ? 8 : 4);
    for (GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}) glPixelStorei(name, 3 * on);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, on ? buffer : 0);
    for (GLuint index = 0; index < 16; index++) {
        glActiveTexture(GL_TEXTURE0 + index);
        glBindTexture(GL_TEXTURE_2D, textures[0]);
        glBindTexture(GL_TEXTURE_2D_ARRAY, textures[1]);
        glBindSampler(index, on ? sampler : 0);
        if (index % 2) glBindBufferRange(GL_UNIFORM_BUFFER, index, buffer, 256, 512);
        else glBindBufferBase(GL_UNIFORM_BUFFER, index, buffer);
    }
    if (is_es) return;
    for (GLenum capability : {GL_CLIP_DISTANCE0, GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP, GL_DEPTH_CLAMP}) enable(capability);
    glPolygonMode(GL_FRONT_AND_BACK, on ? GL_LINE : GL_FILL);
    glPrimitiveRestartIndex(10);
    glLogicOp(GL_CLEAR);
    glDisablei(GL_BLEND, 2);
    glColorMaski(1, false, false, false, on);
}

void StateWatch::watch(const std::function<void()> &work) const {
    set_awkward(true);
    const std::vector<Value> before = snapshot();
    work();
    const std::vector<Value> after = snapshot();
    set_awkward(false);
    std::ostringstream changed;
    for (size_t i = 0; i < before.size(); i++)
        if (before[i].numbers != after[i].numbers) changed << " 0x" << std::hex << before[i].name << std::dec << "[" << before[i].index << "]";
    require(changed.str().empty(), "OpenGL's state is kept, but these changed:" + changed.str());
}
