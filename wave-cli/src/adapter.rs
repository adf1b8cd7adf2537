//! What the user is told about the GPU.

use crate::output;
use wave_scene::gpu;

/// Names the adapter that will draw, and warns if its driver leaks.
pub fn announce(adapter: &wgpu::Adapter) {
    output::note(format_args!("Drawing with {}", gpu::name(adapter)));
    if gpu::leaks_memory(&adapter.get_info()) {
        output::note(
            "warning: this driver loses memory with every frame. For a long run, use Mesa 25 or \
             later, or, except for an EXR, Mesa's OpenGL (WGPU_BACKEND=gl)",
        );
    }
}
