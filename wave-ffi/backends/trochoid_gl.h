// Trochoid's back end for OpenGL 3.3 and OpenGL ES 3.0, or later. Compile trochoid_gl.cpp as C++17 with your
// own sources: it needs no OpenGL header or library. EXPERIMENTAL. MIT or Apache-2.0.
//
//     trochoid_gl_begin_frame(gl, &frame);
//     draw_opaque_scene_and_sky();           // into the framebuffer of frame.colour and frame.depth
//     trochoid_gl_draw_water(gl);
//     trochoid_gl_draw_spray(gl);
//
// Every call needs the context in which the back end was made to be current, and leaves its state as it was.
// Errors are the library's, with their text in wave_last_error. After WAVE_ERROR_GRAPHICS, destroy it.

#ifndef TROCHOID_GL_H
#define TROCHOID_GL_H

#include <trochoid_renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

// A renderer and its OpenGL objects. It serves one view.
typedef struct trochoid_gl trochoid_gl;

// Finds an OpenGL function, as glfwGetProcAddress and eglGetProcAddress do. Cast SDL_GL_GetProcAddress to it.
typedef void (*trochoid_gl_function)(void);
typedef trochoid_gl_function (*trochoid_gl_loader)(const char *name);

// Makes a back end. The clip space and the limits come from the context and not from desc, so call any
// glClipControl first. So does the language, unless desc has WAVE_LANGUAGE_GLSL_330, which does without the
// compute shaders of OpenGL 4.3.
// OpenGL ES needs EXT_color_buffer_float or EXT_color_buffer_half_float, and cannot read multisampled textures.
wave_status trochoid_gl_create(trochoid_gl_loader load, const wave_renderer_desc *desc, trochoid_gl **gl);

// Destroys a back end and its objects. NULL is ignored.
void trochoid_gl_destroy(trochoid_gl *gl);

// Plans a frame, and draws what your materials read. A texture's handle is its name. Each must exist now, but
// none is read before trochoid_gl_draw_water.
wave_status trochoid_gl_begin_frame(trochoid_gl *gl, const wave_frame *frame);

// Binds what the functions of wave_materials_text read, for the program that is in use: three textures and
// their samplers from `first_unit` on, and one uniform buffer. This call alone leaves those bindings changed.
wave_status trochoid_gl_bind_materials(trochoid_gl *gl, uint32_t first_unit, uint32_t buffer_binding);

// Reads the frame's textures, and draws the water into the bound framebuffer: colour to its first draw buffer,
// and any motion vectors to its second. Call it once for each frame that was begun.
wave_status trochoid_gl_draw_water(trochoid_gl *gl);

// Blends spray and waterfalls over the bound framebuffer's first draw buffer. It may be left out.
wave_status trochoid_gl_draw_spray(trochoid_gl *gl);

#ifdef __cplusplus
}
#endif

#endif
