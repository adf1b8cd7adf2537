//! Checks for what some adapters get wrong or cannot do.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use crate::Error;

/// Refuses an adapter that is known to give wrong results.
///
/// There is one: NVIDIA's OpenGL 3.3 context, which is what wgpu opens there. Vulkan on the same
/// GPU works. Seeing the driver's extensions, wgpu assumes that shaders set their own bindings.
/// GLSL 3.30 cannot, so every uniform silently reads the first buffer.
pub fn check_adapter(info: &wgpu::AdapterInfo) -> Result<(), Error> {
    let driver = &info.driver_info;
    if info.backend == wgpu::Backend::Gl && driver.starts_with("3.") && driver.contains("NVIDIA") {
        let rule = "must not be NVIDIA's OpenGL 3.3, where wgpu mixes up bindings: use Vulkan";
        return Err(Error::unsupported("adapter", rule));
    }
    Ok(())
}

/// Whether the device can draw to textures of `format`. OpenGL may fall short of what WebGPU
/// guarantees, and the only way to find out is to try making such a texture.
pub(crate) fn can_draw_to(device: &wgpu::Device, format: wgpu::TextureFormat) -> bool {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
    if !device.features().contains(format.required_features())
        || !format.guaranteed_format_features(device.features()).allowed_usages.contains(usage)
    {
        return false;
    }
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let descriptor =
        wgpu::TextureDescriptor { usage, ..super::texture_desc("probe", [1; 2], format) };
    let _probe = device.create_texture(&descriptor);
    // Only a browser's WebGPU answers asynchronously, and it keeps the guarantees.
    let refusal = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
    !matches!(refusal, Poll::Ready(Some(_)))
}
