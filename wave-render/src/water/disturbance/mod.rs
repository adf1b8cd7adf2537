//! Draws a surface's disturbances. The mesh takes the waves that its cells resolve, and the wake map
//! takes the slopes of all that its texels do, for the normals.

pub mod bow;

use crate::gpu::{self, BindGroup, Cached, Recorder, RenderContext, TextureView};
use crate::gpu::{TextureJob, TexturePass, TextureTarget};
use crate::kernel::{self, DisturbanceTexture, SiteMaps, WaveTable};

gpu::bind_group! {
    /// Group 2 of the pass that fills the wake map.
    struct Inputs(on_site: bool) {
        trochoid_second: gpu::uniform(&kernel::block_type()),
        trochoid_maps if on_site: SiteMaps::BINDING,
        trochoid_disturbances: DisturbanceTexture::BINDING,
    }
}

/// The pass that starts the wake map with the disturbances' slopes and foam.
#[derive(Default)]
pub struct SlopePass {
    /// Keyed by whether there is a site.
    pass: Cached<bool, TexturePass>,
    /// Keyed by the site's maps and the disturbances.
    inputs: Cached<(Option<TextureView>, TextureView), BindGroup>,
}

impl SlopePass {
    pub fn warm_up(&mut self, context: &RenderContext, on_site: bool, map_size: u32) {
        self.pass.get_or_make(on_site, |_| {
            let shader = context
                .shader("water/disturbance/slopes.wgsl")
                .provide("kernel", kernel::disturbances_alone(on_site))
                .constant("WAKE_MAP_SIZE", map_size as f32);
            TexturePass::new(context, shader, "wake_texel", Some(Inputs::layout(on_site)), gpu::HDR)
        });
    }

    /// Chooses what the next [`SlopePass::record`] reads. `table` is any basin's, and always the same.
    pub fn bind(
        &mut self,
        context: &RenderContext,
        table: &WaveTable,
        maps: Option<&SiteMaps>,
        texels: &TextureView,
    ) {
        let Some(pass) = self.pass.get() else { return };
        self.inputs.get_or_make((maps.map(|maps| maps.view.clone()), texels.clone()), |_| {
            Inputs {
                trochoid_second: &table.bindings()[1],
                trochoid_maps: &maps,
                trochoid_disturbances: texels,
            }
            .bind(&context.device, &pass.inputs)
        });
    }

    pub fn record(&self, recorder: &mut Recorder, map: &TextureTarget) {
        if let Some(pass) = self.pass.get() {
            pass.record(recorder, "water disturbances", [TextureJob::new(map, self.inputs.get())]);
        }
    }
}
