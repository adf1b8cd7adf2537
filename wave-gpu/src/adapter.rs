//! Adapters on which wgpu is known to give wrong answers.

use crate::Error;

/// Refuses NVIDIA's OpenGL 3.3 context, which is what wgpu opens there; Vulkan on the same GPU is
/// sound. Seeing its extensions, wgpu takes shaders to name their own bindings, which GLSL 3.30
/// cannot, and so every uniform silently reads the first buffer.
pub fn check_adapter(info: &wgpu::AdapterInfo) -> Result<(), Error> {
    let driver = &info.driver_info;
    if info.backend == wgpu::Backend::Gl && driver.starts_with("3.") && driver.contains("NVIDIA") {
        let rule = "must not be NVIDIA's OpenGL 3.3, where wgpu mixes up bindings: use Vulkan";
        return Err(Error::new("adapter", rule));
    }
    Ok(())
}
