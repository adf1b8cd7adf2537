//! Draws the sky: into a panorama for lighting, and behind the scene.

use crate::gpu::AddressMode::{ClampToEdge, Repeat};
use crate::gpu::{Pipeline, TextureView};
use bytemuck::Zeroable;
use glam::{DVec2, DVec3, Vec3Swizzles};
use wave_core::look::Panorama;
use wave_render::CloudMap;

use super::Sky;
use super::atmosphere::ColumnDensities;
use super::daylight::{self, Daylight, SkyUniform};
use super::image::ImageSky;
use super::passes::{Backdrop, SkyPasses};
use crate::gpu::{self, MipPyramid, PipelineDesc, Recorder, RenderContext, cleared};
use crate::gpu::{BindGroup, TextureJob, TexturePass, TextureTarget};
use crate::stage::Frame;

gpu::bind_group! {
    /// Group 2 of `sky.wgsl` and `clouds.wgsl`.
    struct SkyTextures {
        clear_table: gpu::TEXTURE_2D,
        noise: gpu::TEXTURE_2D,
        billows: gpu::TEXTURE_3D,
    }
}

gpu::bind_group! {
    struct CloudMapInputs {
        noise: gpu::TEXTURE_2D,
    }
}

const PANORAMA: [u32; 2] = [1024, 512];
const NOISE: [u32; 2] = [512, 512];
/// `SLICES` in `noise.wgsl`.
const BILLOWS: u32 = 64;
const BILLOW_FORMAT: gpu::TextureFormat = gpu::TextureFormat::R16Float;
/// Speed of the clouds, in m/s.
const WIND: f64 = 9.0;
/// `CLOUD_TILE` in `cloud_cover.wgsl`: every pattern repeats after drifting this many metres.
const CLOUD_TILE: f64 = 36_000.0;
/// The panorama is redrawn when clouds overhead have drifted half of one of its texels, in metres.
const PANORAMA_STEP: f64 = 4.0;

pub struct SkyRenderer {
    context: RenderContext,
    columns: ColumnDensities,
    table: TextureView,
    noise: MipPyramid,
    billows: TextureView,
    /// One slice of them, to draw in. On WebGPU, wgpu 30 forgets an attachment's `depth_slice`.
    slice: TextureView,
    panorama: MipPyramid,
    generated: SkyPasses,
    /// The shadows of the clouds round the eye, for the water.
    cloud_map: (TextureTarget, TexturePass, BindGroup),
    /// It replaces the generated sky.
    image: Option<ImageSky>,
    paint_noise: Pipeline,
    paint_billows: Pipeline,
    /// With the rain, in mm/h.
    settings: Option<(Sky, f32)>,
    uniform: SkyUniform,
    noise_is_stale: bool,
    panorama_is_stale: bool,
}

impl SkyRenderer {
    pub fn new(context: &RenderContext) -> Self {
        let device = &context.device;
        let table =
            gpu::texture(device, &gpu::texture_desc("clear sky", daylight::TABLE, gpu::HDR));
        let noise = MipPyramid::blurred(context, "noise", NOISE, [Repeat; 2]);
        let mut cube = gpu::texture_desc("billows", [BILLOWS; 2], BILLOW_FORMAT);
        let slice = gpu::texture(device, &cube);
        (cube.dimension, cube.size.depth_or_array_layers) = (gpu::TextureDimension::D3, BILLOWS);
        let billows = gpu::texture(device, &cube);

        let noises = context.module(context.shader("sky/noise.wgsl"));
        let fill = |fragment| PipelineDesc { fragment, ..Default::default() };
        let sliced = PipelineDesc { target: Some(BILLOW_FORMAT.into()), ..fill("paint_billows") };
        let (shader, inputs) =
            (context.shader("sky/cloud_cover.wgsl"), Some(CloudMapInputs::layout()));
        let shadows = TexturePass::new(context, shader, "paint_cloud_map", inputs, gpu::HDR);
        let inputs = CloudMapInputs { noise: &noise.view }.bind(device, &shadows.inputs);
        let map =
            TextureTarget::create(context, gpu::texture_desc("cloud shadows", NOISE, gpu::HDR));
        Self {
            cloud_map: (map, shadows, inputs),
            columns: ColumnDensities::new(),
            context: context.clone(),
            generated: SkyPasses::new(context, "sky/sky.wgsl", SkyTextures::layout(), |layout| {
                SkyTextures { clear_table: &table, noise: &noise.view, billows: &billows }
                    .bind(device, layout)
            }),
            image: None,
            panorama: MipPyramid::blurred(context, "panorama", PANORAMA, [Repeat, ClampToEdge]),
            paint_noise: noises.fullscreen_pipeline("paint_noise"),
            paint_billows: noises.render_pipeline(sliced),
            table,
            noise,
            billows,
            slice,
            settings: None,
            uniform: SkyUniform::zeroed(),
            noise_is_stale: true,
            panorama_is_stale: true,
        }
    }

    pub fn panorama(&self) -> &TextureView {
        &self.panorama.view
    }

    /// Four kinds of tiling noise, as `noise.wgsl` lists them.
    pub fn noise(&self) -> &TextureView {
        &self.noise.view
    }

    pub fn uniform(&self) -> SkyUniform {
        self.uniform
    }

    pub fn daylight(&self) -> Daylight {
        self.uniform.daylight()
    }

    pub fn cloud_map(&self, eye: DVec3) -> Option<CloudMap<'_>> {
        let (texture, extent) = (self.cloud_map.0.view.texture(), DVec2::splat(CLOUD_TILE));
        (self.uniform.cloud_shadows > 0.0)
            .then(|| CloudMap::new(texture, eye.xz() - 0.5 * extent, extent))
    }

    pub fn set_image(&mut self, panorama: Option<&Panorama>) {
        self.image = panorama.map(|panorama| ImageSky::new(&self.context, panorama, PANORAMA[0]));
        self.settings = None;
    }

    pub fn prepare(&mut self, &Frame { ref sky, time, view, water, .. }: &Frame) {
        let rain = water.map_or(0.0, |water| water.look.effects.rain);
        if self.settings.replace((*sky, rain)) != Some((*sky, rain)) {
            if let Some(image) = &self.image {
                self.uniform = daylight::under_image(sky, &self.columns, &image.light);
            } else {
                let texels;
                (self.uniform, texels) = daylight::evaluate(sky, &self.columns);
                self.table.texture().write(0, 0, bytemuck::cast_slice(&texels));
            }
            // Extinction by rain, after Atlas (1953).
            self.uniform.fog_density += 0.25e-3 * rain.powf(0.63);
            self.panorama_is_stale = true;
        }
        self.uniform.cloud_origin = view.eye.xz().rem_euclid(DVec2::splat(CLOUD_TILE)).as_vec2();
        // Stepping by time, not by frames, makes a picture independent of those before it.
        let has_clouds = sky.cloud_cover > 0.0 && self.image.is_none();
        let drift = if has_clouds { (WIND * time).rem_euclid(CLOUD_TILE) } else { 0.0 };
        let stepped = ((drift / PANORAMA_STEP).round() * PANORAMA_STEP) as f32;
        self.panorama_is_stale |= stepped != self.uniform.panorama_drift;
        (self.uniform.drift, self.uniform.panorama_drift) = (drift as f32, stepped);
    }

    /// Paints the noise and the panorama, if they are out of date.
    pub fn record(&mut self, recorder: &mut Recorder) {
        if std::mem::take(&mut self.noise_is_stale) {
            self.record_noise(recorder);
        }
        if std::mem::take(&mut self.panorama_is_stale) {
            self.passes().record_panorama(recorder, &self.panorama);
        }
        if self.uniform.cloud_shadows > 0.0 {
            let (map, pass, inputs) = &self.cloud_map;
            pass.record(recorder, "sky", [TextureJob::new(map, Some(inputs))]);
        }
    }

    /// Call it once the scene's depth is drawn.
    pub fn record_backdrop(&self, recorder: &mut Recorder, backdrop: &Backdrop) {
        self.passes().record_view(recorder, backdrop);
    }

    fn passes(&self) -> &SkyPasses {
        self.image.as_ref().map_or(&self.generated, |image| &image.passes)
    }

    fn record_noise(&self, recorder: &mut Recorder) {
        for slice in 0..BILLOWS {
            let mut pass = recorder.pass("noise", Some(cleared(&self.slice)), None);
            pass.set_pipeline(&self.paint_billows);
            pass.set_first_instance(slice);
            pass.draw(3, 1);
            drop(pass);
            recorder.copy_to_slice(self.slice.texture(), self.billows.texture(), slice);
        }
        self.noise.draw(recorder, "noise", &self.paint_noise, None);
    }
}
