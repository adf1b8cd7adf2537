//! Chooses adapters and opens devices, as `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` allow.

use anyhow::{Context, Result, bail};
use pollster::block_on;
use wgpu::{
    Adapter, AdapterInfo, Backend, Device, DeviceType, Instance, InstanceDescriptor, Queue,
    TextureFormat,
};

pub fn instance(mut descriptor: InstanceDescriptor) -> Instance {
    // Validation layers are for hosts that debug their own use of the GPU.
    descriptor.flags = wgpu::InstanceFlags::empty();
    Instance::new(descriptor.with_env())
}

/// Every adapter that the environment allows, best first. There is at least one.
pub fn adapters() -> Result<Vec<Adapter>> {
    adapters_of(&instance(InstanceDescriptor::new_without_display_handle()))
}

/// As [`adapters`], for an instance that may know of a display.
pub fn adapters_of(instance: &Instance) -> Result<Vec<Adapter>> {
    let mut adapters = block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| wave_gpu::check_adapter(&adapter.get_info()).is_ok());
    if adapters.is_empty() {
        if let Ok(backend) = std::env::var("WGPU_BACKEND") {
            bail!(
                "no GPU adapter for WGPU_BACKEND={backend:?}: unset it, or choose another of \
                 vulkan, metal, dx12 and gl"
            );
        }
        bail!(
            "no GPU adapter: install a Vulkan or OpenGL driver. Without a GPU, Mesa's llvmpipe \
             will do (on Debian: libegl1 and libgl1-mesa-dri)"
        );
    }
    if let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") {
        let all = adapters.iter().map(name).collect::<Vec<_>>().join("; ");
        adapters.retain(|a| a.get_info().name.to_lowercase().contains(&wanted.to_lowercase()));
        if adapters.is_empty() {
            bail!("no GPU adapter matches WGPU_ADAPTER_NAME={wanted:?}; the adapters are: {all}");
        }
    }
    adapters.sort_by_key(|adapter| rank(&adapter.get_info()));
    Ok(adapters)
}

/// The best is the least.
fn rank(info: &AdapterInfo) -> impl Ord + use<> {
    let kind = match info.device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    };
    (leaks(info), kind, info.backend == Backend::Gl)
}

/// Mesa 22's software Vulkan compiles a shader again at each draw, with its uniforms written in, and
/// never frees the copies. That is several megabytes a frame. Its OpenGL is sound.
fn leaks(info: &AdapterInfo) -> bool {
    info.backend == Backend::Vulkan
        && info.driver == "llvmpipe"
        && info.driver_info.starts_with("Mesa 22.")
}

/// Tells the user what will draw, and warns if it cannot keep that up.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn announce(adapter: &Adapter) {
    use crate::output;

    output::note(format_args!("Drawing with {}", name(adapter)));
    if leaks(&adapter.get_info()) {
        output::note(
            "warning: this driver loses memory with every frame. For a long run, use Mesa 25 or \
             later, or, except for an EXR, Mesa's OpenGL (WGPU_BACKEND=gl)",
        );
    }
}

/// The best adapter that the environment allows.
pub fn best_adapter() -> Result<Adapter> {
    Ok(adapters()?.remove(0))
}

/// Whether the adapter can draw to textures of `format`.
pub fn draws_to(adapter: &Adapter, format: TextureFormat) -> bool {
    let usages = adapter.get_texture_format_features(format).allowed_usages;
    usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
}

/// The best adapter that can draw to `format`. Some OpenGL drivers cannot draw 32-bit floats.
pub fn best_adapter_for(format: TextureFormat) -> Result<Adapter> {
    let adapters = adapters()?;
    adapters.iter().find(|adapter| draws_to(adapter, format)).cloned().with_context(|| {
        format!(
            "{} cannot draw to {format:?}, which this picture needs: use a Vulkan driver (on \
             Debian with no GPU: mesa-vulkan-drivers)",
            name(&adapters[0])
        )
    })
}

/// A device with all of the adapter's limits, and timestamps if it has them.
pub fn open(adapter: &Adapter) -> Result<(Device, Queue)> {
    block_on(request(adapter))
}

/// As [`open`], where nothing may block.
pub async fn request(adapter: &Adapter) -> Result<(Device, Queue)> {
    let descriptor = wgpu::DeviceDescriptor {
        label: Some("trochoid"),
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        required_limits: adapter.limits(),
        ..Default::default()
    };
    adapter
        .request_device(&descriptor)
        .await
        .with_context(|| format!("cannot open {}", name(adapter)))
}

/// The adapter's name and its back end.
pub fn name(adapter: &Adapter) -> String {
    let info = adapter.get_info();
    format!("{} on {}", info.name, info.backend)
}

/// Whether this is the error of a device that has been lost.
pub fn is_lost(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(wave_gpu::Error::is_device_lost)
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
