//! Checks for what some adapters get wrong or cannot do.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use crate::{Error, Target};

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

/// Refuses a device that falls short of WebGL2's limits.
pub(crate) fn check_limits(device: &wgpu::Device) -> Result<(), Error> {
    let (limits, needed) = (device.limits(), wgpu::Limits::downlevel_webgl2_defaults());
    let mut too_low = None;
    needed.check_limits_with_fail_fn(&limits, true, |name, _, _| too_low = Some(name));
    too_low.map_or(Ok(()), |limit| {
        let rule = format!("must reach WebGL2's limits, but falls short in {limit}");
        Err(Error::unsupported("device", rule))
    })
}

/// Refuses attachments that the device cannot draw to.
pub(crate) fn check_target(device: &wgpu::Device, target: Target) -> Result<(), Error> {
    target.check()?;
    for (field, format) in [("colour", target.colour), ("depth", target.depth)] {
        check_format(device, field, format)?;
        if target.samples > 1 && !can_draw_to(device, format, target.samples) {
            let rule = format!(
                "must be a count that this device has for {format:?}, got {}. Those other than 4 \
                 need the feature TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES",
                target.samples
            );
            return Err(Error::unsupported("samples", rule));
        }
    }
    Ok(())
}

pub(crate) fn check_format(
    device: &wgpu::Device,
    field: &'static str,
    format: wgpu::TextureFormat,
) -> Result<(), Error> {
    let rule = || format!("must be a format that this device can draw to, got {format:?}");
    if can_draw_to(device, format, 1) { Ok(()) } else { Err(Error::unsupported(field, rule())) }
}

/// Whether the device can draw to textures of `format`. OpenGL may fall short of what WebGPU
/// guarantees, and the only way to find out is to try making such a texture.
fn can_draw_to(device: &wgpu::Device, format: wgpu::TextureFormat, sample_count: u32) -> bool {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
    let guaranteed = format.guaranteed_format_features(device.features());
    let may_have_more =
        device.features().contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
    if !device.features().contains(format.required_features())
        || !guaranteed.allowed_usages.contains(usage)
        || !(may_have_more || guaranteed.flags.sample_count_supported(sample_count))
    {
        return false;
    }
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let _probe = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("probe"),
        size: Default::default(),
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    });
    // Only a browser's WebGPU answers asynchronously, and it keeps the guarantees.
    let refusal = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
    !matches!(refusal, Poll::Ready(Some(_)))
}
