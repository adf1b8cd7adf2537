//! The parity check, on whatever the browser offers.

use super::gpu::Api;
use super::source::SceneSource;
use super::{Page, js_error};
use crate::viewer::screen::Gpu;
use anyhow::{Result, bail};
use js_sys::{Function, Promise};
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::mpsc::channel;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wave_core::site::Site;
use wave_core::{Sample, Sea, Simd};
use wave_gpu::{Sampler, SamplerStage};
use wave_scene::parity::{self, SAMPLE_BITS};
use wave_scene::sampling::{self, Engine};
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(call: &Function);
}

/// Compares each path with the scalar CPU, and reports it to the page. Each API takes one of the
/// two canvases.
#[wasm_bindgen]
pub async fn parity(
    source: SceneSource,
    canvases: Vec<HtmlCanvasElement>,
    page: Page,
) -> Result<(), JsError> {
    check(&source, &canvases, &page).await.map_err(js_error)
}

async fn check(source: &SceneSource, canvases: &[HtmlCanvasElement], page: &Page) -> Result<()> {
    let sea = source.sea(page, 0.3).await?;
    page.progress("Sampling on the CPU", 0.3).await;
    let wanted = parity::samples(&sea, Engine::Cpu(Simd::SCALAR))?;
    let report = |mut row: Value, got: Result<Vec<Sample>>| {
        match got {
            Ok(got) => row["differing"] = parity::differences(&got, &wanted).sum::<u32>().into(),
            Err(error) => row["error"] = format!("{error:#}").into(),
        }
        row["bits"] = (SAMPLE_BITS * wanted.len()).into();
        page.report(&row.to_string());
    };
    for simd in parity::simd_levels() {
        let path = format!("CPU, {}", simd.name());
        let row = json!({ "path": path, "adapter": "WebAssembly", "offered": true });
        report(row, parity::samples(&sea, Engine::Cpu(simd)).map_err(Into::into));
    }
    for ((api, canvas), done) in Api::ALL.into_iter().zip(canvases).zip([0.45, 0.8]) {
        page.progress(&format!("Sampling on {}", api.name()), done).await;
        let gpu = match api.open(canvas).await.and_then(|gpu| able_to_sample(&sea, api, gpu)) {
            Ok(gpu) => gpu,
            Err(error) => {
                report(json!({ "path": api.name(), "adapter": "" }), Err(error));
                continue;
            }
        };
        for &stage in sampling::stages(&gpu.adapter) {
            let path = format!("{}, {} stage", api.name(), format!("{stage:?}").to_lowercase());
            let row = json!({ "path": path, "adapter": gpu.name, "offered": true, "gpu": true });
            report(row, samples(&sea, &gpu, stage).await);
        }
    }
    Ok(())
}

/// Chromium's software GPU takes over 10 GB to compile a coast's sample from GLSL, and does not finish.
fn able_to_sample(sea: &Sea, api: Api, gpu: Gpu) -> Result<Gpu> {
    let is_swiftshader = gpu.name.to_lowercase().contains("swiftshader");
    if matches!(api, Api::WebGl2) && is_swiftshader && sea.site().is_some_and(Site::has_coast) {
        bail!("not run, since SwiftShader cannot compile a coast's shader for WebGL2");
    }
    Ok(gpu)
}

async fn samples(sea: &Sea, gpu: &Gpu, stage: SamplerStage) -> Result<Vec<Sample>> {
    // A shader that the browser refuses gives zeros. Report the error, not differing bits.
    let (sender, gpu_errors) = channel();
    gpu.device.on_uncaptured_error(Arc::new(move |error| drop(sender.send(error.to_string()))));
    let mut sampler = Sampler::new(&gpu.device, &gpu.queue, stage)?;
    let got = parity::samples_async(sea, async |surface, points, rest| {
        let mut out = vec![Sample::default(); points.len()];
        match rest {
            true => sampler.sample_rest_async(surface, points, &mut out, yield_to_browser).await?,
            false => sampler.sample_async(surface, points, &mut out, yield_to_browser).await?,
        }
        Ok(out)
    });
    match (got.await, gpu_errors.try_recv()) {
        (_, Ok(error)) => bail!(error),
        (got, Err(_)) => Ok(got?),
    }
}

async fn yield_to_browser() {
    JsFuture::from(Promise::new(&mut |resolve, _| set_timeout(&resolve))).await.ok();
}
