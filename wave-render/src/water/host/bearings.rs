//! A coarse map of the directions in which a screen-space reflection can find anything.

use wave_core::look::{Look, Reflections};

use crate::Host;
use crate::gpu::{self, BindGroup, Cached, Recorder, RenderContext, TextureView};
use crate::gpu::{TextureJob, TexturePass, TextureTarget};

/// Cells across the screen, and down it.
pub const CELLS: [u32; 2] = [128, 72];

/// Each pass's file, its function and its rows. Each reads the one before.
const PASSES: [(&str, &str, u32); 3] = [
    ("water/host/occupancy.wgsl", "occupied", CELLS[1]),
    ("water/host/bearings.wgsl", "extents", 1),
    ("water/host/bearings.wgsl", "bearings", CELLS[1]),
];

gpu::bind_group! {
    struct Inputs(is_first: bool, is_later: bool) {
        scene_copy if is_first: gpu::UINT_TEXTURE,
        last_pass if is_later: gpu::TEXTURE_2D,
    }
}

pub struct Bearings {
    passes: [(TexturePass, TextureTarget); 3],
    inputs: Cached<TextureView, [BindGroup; 3]>,
}

impl Bearings {
    /// Whether a frame has the map. It takes the binding of the host's mirror, since there is none to spare.
    pub fn are_used(look: &Look, host: &Host) -> bool {
        look.reflections == Reflections::Screen
            || look.reflections == Reflections::Planar && host.mirror.is_none()
    }

    pub fn new(context: &RenderContext) -> Self {
        let passes = [0, 1, 2].map(|index| {
            let ((file, function, rows), inputs) =
                (PASSES[index], Inputs::layout(index == 0, index > 0));
            let pass =
                TexturePass::new(context, context.shader(file), function, Some(inputs), gpu::HDR);
            let desc = gpu::texture_desc("water bearings", [CELLS[0], rows], gpu::HDR);
            (pass, TextureTarget::create(context, desc))
        });
        Self { passes, inputs: Cached::default() }
    }

    /// Fills the map from the copy of the host's scene.
    pub fn record(
        &mut self,
        context: &RenderContext,
        recorder: &mut Recorder,
        scene: &TextureView,
    ) -> TextureView {
        let passes = &self.passes;
        let inputs = self.inputs.get_or_make(scene.clone(), |scene| {
            [0, 1, 2].map(|index: usize| {
                let last = index.checked_sub(1).map(|last| &passes[last].1.view);
                Inputs { scene_copy: &last.is_none().then_some(scene), last_pass: &last }
                    .bind(&context.device, &passes[index].0.inputs)
            })
        });
        for ((pass, target), inputs) in passes.iter().zip(inputs.iter()) {
            pass.record(recorder, "water bearings", [TextureJob::new(target, Some(inputs))]);
        }
        passes[2].1.view.clone()
    }
}
