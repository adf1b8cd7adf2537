// Proves that this machine's GPU gives the CPU's bits, on OpenGL ES 3.1 with no window. Mesa's software
// driver takes minutes to compile the shader for sites, so the argument `open` checks only open water.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <stdio.h>
#include <string.h>
#include <trochoid.h>

static void upload(GLuint binding, const void *data, size_t bytes) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, binding + 1);  // OpenGL ES makes the buffer.
    glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, data, GL_STREAM_READ);
}

int main(int count, char **arguments) {
    const int is_open = count > 1 && strcmp(arguments[1], "open") == 0;
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    eglInitialize(display, NULL, NULL);
    EGLContext context = eglCreateContext(display, NULL, NULL, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    if (!context || !eglMakeCurrent(display, NULL, NULL, context)) return puts("There is no OpenGL ES 3."), 1;

    static char text[1 << 20];
    const uint32_t flags = is_open ? 0 : WAVE_SHADER_SITE | WAVE_SHADER_DISTURBANCES;
    const uint32_t kinds = is_open ? WAVE_PARITY_SITE : WAVE_PARITY_KINDS;
    if (wave_parity_shader(WAVE_GLSL, flags, WAVE_PARITY_READY, text, sizeof text, &(size_t){0}))
        return puts(wave_last_error()), 1;
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &(const char *){text});
    glUseProgram(program);
    if (glGetError()) return glGetProgramInfoLog(program, sizeof text, NULL, text), puts(text), 1;

    for (uint32_t seed = 0; seed < 96; seed++) {
        wave_parity_case *parity;
        wave_parity_data data = WAVE_PARITY_DATA_INIT;
        if (wave_parity_create(seed % kinds, seed, &parity) || wave_parity_read(parity, &data))
            return puts(wave_last_error()), 1;
        upload(0, data.table, data.table_bytes);
        upload(1, data.texels, data.texel_bytes);
        upload(2, data.points, data.point_bytes);
        upload(3, NULL, data.word_bytes);
        glDispatchCompute(data.group_count, 1, 1);
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        const void *words = glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, data.word_bytes, GL_MAP_READ_BIT);
        if (wave_parity_compare(parity, words, data.word_bytes)) return puts(wave_last_error()), 1;
        glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
        wave_parity_destroy(parity);
    }
    printf("No word differs on %s\n", (const char *)glGetString(GL_RENDERER));
}
