//! Chooses adapters and opens devices, as `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` allow.

use anyhow::{Context, Result, bail};
use pollster::block_on;
use wgpu::{Adapter, Backend, Device, DeviceType, Instance, InstanceDescriptor, Queue};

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
             will do (on Debian: mesa-vulkan-drivers)"
        );
    }
    if let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") {
        let all = adapters.iter().map(name).collect::<Vec<_>>().join("; ");
        adapters.retain(|a| a.get_info().name.to_lowercase().contains(&wanted.to_lowercase()));
        if adapters.is_empty() {
            bail!("no GPU adapter matches WGPU_ADAPTER_NAME={wanted:?}; the adapters are: {all}");
        }
    }
    adapters.sort_by_key(|adapter| {
        let info = adapter.get_info();
        let kind = match info.device_type {
            DeviceType::DiscreteGpu => 0,
            DeviceType::IntegratedGpu => 1,
            DeviceType::VirtualGpu | DeviceType::Other => 2,
            DeviceType::Cpu => 3,
        };
        (kind, info.backend == Backend::Gl)
    });
    Ok(adapters)
}

/// The best adapter that the environment allows.
pub fn best_adapter() -> Result<Adapter> {
    Ok(adapters()?.remove(0))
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
