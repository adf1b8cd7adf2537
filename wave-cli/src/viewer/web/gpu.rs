//! Opens a device on WebGPU or WebGL2.

use crate::viewer::screen::Gpu;
use anyhow::{Context, Result, ensure};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::{Backends, SurfaceTarget, TextureFormat, TextureUsages};

#[wasm_bindgen]
extern "C" {
    /// wgpu passes on only an adapter's description, which most browsers leave empty.
    type NamedDevice;
    #[wasm_bindgen(method, getter, js_name = adapterInfo)]
    fn adapter_info(this: &NamedDevice) -> Option<AdapterInfo>;

    type AdapterInfo;
    #[wasm_bindgen(method, getter)]
    fn vendor(this: &AdapterInfo) -> String;
    #[wasm_bindgen(method, getter)]
    fn architecture(this: &AdapterInfo) -> String;
}

#[derive(Clone, Copy)]
pub enum Api {
    WebGpu,
    WebGl2,
}

impl Api {
    /// The better one first.
    pub const ALL: [Self; 2] = [Self::WebGpu, Self::WebGl2];

    pub fn name(self) -> &'static str {
        match self {
            Self::WebGpu => "WebGPU",
            Self::WebGl2 => "WebGL2",
        }
    }

    /// A canvas is bound to the first context made on it, so the surface is made as late as possible.
    pub async fn open(self, canvas: &HtmlCanvasElement) -> Result<Gpu> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = match self {
            Self::WebGpu => Backends::BROWSER_WEBGPU,
            Self::WebGl2 => Backends::GL,
        };
        let instance = wave_scene::gpu::instance(descriptor);
        let missing = || format!("this browser offers no {}", self.name());
        let surface = || {
            instance.create_surface(SurfaceTarget::Canvas(canvas.clone())).ok().context(missing())
        };
        // WebGL2 needs a surface before it can give an adapter.
        let early = matches!(self, Self::WebGl2).then(surface).transpose()?;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: early.as_ref(),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.ok().with_context(missing)?;
        let (device, queue) = wave_scene::gpu::open_async(&adapter).await?;
        let surface = early.map_or_else(surface, Ok)?;
        Ok(Gpu { name: name(&device), adapter, device, queue, surface })
    }
}

/// Opens WebGPU, or else WebGL2.
pub async fn best(canvas: &HtmlCanvasElement) -> Result<(Api, Gpu)> {
    if let Ok(gpu) = Api::WebGpu.open(canvas).await {
        return Ok((Api::WebGpu, gpu));
    }
    let gpu = Api::WebGl2.open(canvas).await.ok().context(
        "This page needs WebGPU or WebGL2, and this browser offers neither. Turn on its hardware \
         acceleration, or try another browser.",
    )?;
    let usages = gpu.adapter.get_texture_format_features(TextureFormat::Rgba16Float).allowed_usages;
    ensure!(
        usages.contains(TextureUsages::RENDER_ATTACHMENT),
        "This page needs WebGPU, or WebGL2 with EXT_color_buffer_float, and this browser offers neither."
    );
    Ok((Api::WebGl2, gpu))
}

fn name(device: &wgpu::Device) -> String {
    let info = device.as_webgpu().and_then(|raw| raw.unchecked_ref::<NamedDevice>().adapter_info());
    let family = info.map(|info| format!("{} {}", info.vendor(), info.architecture()));
    let mut names = [device.adapter_info().name].into_iter().chain(family);
    names.find(|name| !name.trim().is_empty()).unwrap_or("a GPU that is not named".into())
}
