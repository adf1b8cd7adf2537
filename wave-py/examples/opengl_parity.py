"""Proves that this machine's GPU gives the CPU's bits, on OpenGL ES 3.1 with no window.

Run it with PYOPENGL_PLATFORM=egl. Where there is no display, add EGL_PLATFORM=surfaceless.
Mesa's software driver takes minutes to compile the shader for sites, so the argument `open` checks
only open water.
"""

import ctypes
import sys

from OpenGL import EGL
from OpenGL import GLES3 as gl

import trochoid

is_whole = sys.argv[1:] != ["open"]
display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
EGL.eglInitialize(display, None, None)
version = (EGL.EGLint * 3)(EGL.EGL_CONTEXT_MAJOR_VERSION, 3, EGL.EGL_NONE)
EGL.eglMakeCurrent(display, None, None, EGL.eglCreateContext(display, None, None, version))

shader, program = gl.glCreateShader(gl.GL_COMPUTE_SHADER), gl.glCreateProgram()
gl.glShaderSource(shader, trochoid.parity_shader("glsl", site=is_whole, disturbances=is_whole))
gl.glCompileShader(shader)
gl.glAttachShader(program, shader)
gl.glLinkProgram(program)
gl.glUseProgram(program)

STORAGE, buffers = gl.GL_SHADER_STORAGE_BUFFER, gl.glGenBuffers(4)
for case in trochoid.parity_cases(kinds=None if is_whole else ["open", "weather"]):
    # The output starts with every word wrong.
    for binding, array in enumerate([case.table, case.texels, case.points, ~case.expected]):
        gl.glBindBufferBase(STORAGE, binding, buffers[binding])
        gl.glBufferData(STORAGE, array.nbytes, array, gl.GL_STREAM_READ)
    gl.glDispatchCompute(len(case.points) // 64, 1, 1)
    gl.glMemoryBarrier(gl.GL_BUFFER_UPDATE_BARRIER_BIT)
    words = gl.glMapBufferRange(STORAGE, 0, case.expected.nbytes, gl.GL_MAP_READ_BIT)
    assert words, "the buffer cannot be mapped"
    case.compare(ctypes.string_at(words, case.expected.nbytes))
    gl.glUnmapBuffer(STORAGE)
print("No word differs on", gl.glGetString(gl.GL_RENDERER).decode())
