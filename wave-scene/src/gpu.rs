//! Chooses adapters and opens devices, as `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` allow. A host that
//! has a device needs none of this.

use crate::error::{Error, ErrorKind, Result};
use pollster::block_on;
use wgpu::{
    Adapter, AdapterInfo, Backend, Device, DeviceType, Instance, InstanceDescriptor, Queue,
    TextureFormat, TextureUsages,
};

/// An instance with the environment's settings, and no validation layers unless those ask for them.
#[doc(hidden)]
pub fn instance(mut descriptor: InstanceDescriptor) -> Instance {
    descriptor.flags = wgpu::InstanceFlags::empty();
    Instance::new(descriptor.with_env())
}

/// Every adapter that the environment allows: discrete GPUs first, and software last.
///
/// # Errors
/// [`ErrorKind::NoAdapter`], rather than an empty list.
pub fn adapters() -> Result<Vec<Adapter>> {
    adapters_of(&instance(InstanceDescriptor::new_without_display_handle()))
}

/// As [`adapters`], from an instance of your own, such as one with a display handle.
pub fn adapters_of(instance: &Instance) -> Result<Vec<Adapter>> {
    let mut adapters = block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| wave_gpu::check_adapter(&adapter.get_info()).is_ok());
    if adapters.is_empty() {
        return Err(no_adapter(match std::env::var("WGPU_BACKEND") {
            Ok(backend) => format!(
                "no GPU adapter for WGPU_BACKEND={backend:?}: unset it, or choose another of \
                 vulkan, metal, dx12 and gl"
            ),
            Err(_) => "no GPU adapter: install a Vulkan or OpenGL driver. Without a GPU, Mesa's \
                       llvmpipe will do (on Debian: libegl1 and libgl1-mesa-dri)"
                .into(),
        }));
    }
    if let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") {
        let all = adapters.iter().map(name).collect::<Vec<_>>().join("; ");
        adapters.retain(|a| a.get_info().name.to_lowercase().contains(&wanted.to_lowercase()));
        if adapters.is_empty() {
            return Err(no_adapter(format!(
                "no GPU adapter matches WGPU_ADAPTER_NAME={wanted:?}; the adapters are: {all}"
            )));
        }
    }
    adapters.sort_by_key(|adapter| rank(&adapter.get_info()));
    Ok(adapters)
}

fn no_adapter(message: String) -> Error {
    Error::new(ErrorKind::NoAdapter, message)
}

/// A sort key that puts the best adapter first.
fn rank(info: &AdapterInfo) -> impl Ord + use<> {
    let kind = match info.device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    };
    (leaks_memory(info), kind, info.backend == Backend::Gl)
}

/// Whether the driver is known to leak megabytes with every frame, and so is chosen last.
///
/// Mesa 22's software Vulkan recompiles a shader at each draw, with its uniforms inlined, and never
/// frees the copies. Its OpenGL does not.
#[doc(hidden)]
pub fn leaks_memory(info: &AdapterInfo) -> bool {
    info.backend == Backend::Vulkan
        && info.driver == "llvmpipe"
        && info.driver_info.starts_with("Mesa 22.")
}

/// The first of [`adapters`].
pub fn best_adapter() -> Result<Adapter> {
    Ok(adapters()?.remove(0))
}

/// Whether the adapter can draw to textures of `format`.
#[doc(hidden)]
pub fn draws_to(adapter: &Adapter, format: TextureFormat) -> bool {
    let usages = adapter.get_texture_format_features(format).allowed_usages;
    usages.contains(TextureUsages::RENDER_ATTACHMENT)
}

/// The best adapter that can draw to `format`. Some OpenGL drivers cannot draw 32-bit floats.
pub fn best_adapter_for(format: TextureFormat) -> Result<Adapter> {
    let adapters = adapters()?;
    adapters.iter().find(|adapter| draws_to(adapter, format)).cloned().ok_or_else(|| {
        no_adapter(format!(
            "{} cannot draw to {format:?}, which this picture needs: use a Vulkan driver (on \
             Debian with no GPU: mesa-vulkan-drivers)",
            name(&adapters[0])
        ))
    })
}

/// Opens a device with all of the adapter's limits, and timestamps if it has them.
pub fn open(adapter: &Adapter) -> Result<(Device, Queue)> {
    block_on(open_async(adapter))
}

/// As [`open`], without blocking, for a browser.
pub async fn open_async(adapter: &Adapter) -> Result<(Device, Queue)> {
    let descriptor = wgpu::DeviceDescriptor {
        label: Some("trochoid"),
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        required_limits: adapter.limits(),
        ..Default::default()
    };
    let opened = adapter.request_device(&descriptor).await;
    opened.map_err(|error| Error::gpu(format_args!("cannot open {}: {error}", name(adapter))))
}

/// The adapter's name and its back end, as in `llvmpipe on vulkan`.
#[doc(hidden)]
pub fn name(adapter: &Adapter) -> String {
    let info = adapter.get_info();
    format!("{} on {}", info.name, info.backend)
}

/// Runs `work`, and returns as an error what wgpu would panic at. Running out of memory takes
/// precedence, since every later use of the texture that did not fit is a validation error.
pub(crate) fn catch_errors<T>(device: &Device, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let validation = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let out_of_memory = device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
    let outcome = wave_gpu::unless_lost(device, work).map_err(Error::from).flatten();
    let lost = outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::DeviceLost);
    match (block_on(out_of_memory.pop()), block_on(validation.pop())) {
        (Some(_), _) => {
            Err(Error::new(ErrorKind::OutOfMemory, "size is more than this adapter has memory for"))
        }
        (None, Some(error)) if !lost => Err(Error::gpu(error.to_string().trim())),
        _ => outcome,
    }
}

/// Describes a 2D texture with one sample and no mipmaps.
pub(crate) fn texture_2d(
    label: &'static str,
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, ..Default::default() },
        usage,
        format,
        dimension: wgpu::TextureDimension::D2,
        view_formats: &[],
        sample_count: 1,
        mip_level_count: 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vulkan_comes_before_opengl_unless_it_is_the_driver_that_leaks() {
        let of = |device_type, backend, driver: &str, version: &str| {
            let (driver, driver_info) = (driver.into(), version.into());
            rank(&AdapterInfo { driver, driver_info, ..AdapterInfo::new(device_type, backend) })
        };
        let best_first = [
            of(DeviceType::IntegratedGpu, Backend::Vulkan, "radv", "Mesa 22.3.6"),
            of(DeviceType::Other, Backend::Gl, "", "4.6 (Core Profile) Mesa 22.3.6"),
            of(DeviceType::Cpu, Backend::Vulkan, "llvmpipe", "Mesa 25.0.7 (LLVM 15.0.6)"),
            of(DeviceType::Cpu, Backend::Gl, "", "4.5 (Core Profile) Mesa 22.3.6"),
            of(DeviceType::Cpu, Backend::Vulkan, "llvmpipe", "Mesa 22.3.6 (LLVM 15.0.6)"),
        ];
        assert!(best_first.is_sorted_by(|better, worse| better < worse));
    }
}
