//! The two passes that paint a sky, generated or the user's own.

use crate::gpu::{self, BindGroup, GroupLayout, MipPyramid, Recorder, RenderContext};
use crate::gpu::{TextureJob, TexturePass, TextureTarget, TextureView};

gpu::bind_group! {
    struct Occluders {
        scene_depth: gpu::unfiltered(false),
    }
}

fn occluders(context: &RenderContext) -> GroupLayout {
    Occluders::layout().visible_to(context.texture_pass_stage())
}

/// The sky as the camera sees it, with how much of the sun gets through in alpha.
pub struct Backdrop {
    pub target: TextureTarget,
    occluders: BindGroup,
}

impl Backdrop {
    /// What `scene_depth` hides may be left unpainted.
    pub fn new(context: &RenderContext, size: [u32; 2], scene_depth: &TextureView) -> Self {
        Self {
            target: TextureTarget::create(context, gpu::texture_desc("backdrop", size, gpu::HDR)),
            occluders: Occluders { scene_depth }.bind(&context.device, &occluders(context)),
        }
    }
}

pub struct SkyPasses {
    panorama: TexturePass,
    view: TexturePass,
    inputs: BindGroup,
}

impl SkyPasses {
    /// `file` has the functions `paint_panorama` and `paint_view`. `bind` makes the group of `layout`.
    pub fn new(
        context: &RenderContext,
        file: &'static str,
        layout: GroupLayout,
        bind: impl FnOnce(&GroupLayout) -> BindGroup,
    ) -> Self {
        let panorama = TexturePass::new(
            context,
            context.shader(file),
            "paint_panorama",
            Some(layout.clone()),
            gpu::HDR,
        );
        let shader = context.shader("sky/view.wgsl").select("sky", file);
        let groups = [layout, occluders(context)].map(Some);
        let view = TexturePass::with_shared(context, shader, "paint_visible", groups, gpu::HDR);
        Self { inputs: bind(&view.inputs), panorama, view }
    }

    pub fn record_panorama(&self, recorder: &mut Recorder, panorama: &MipPyramid) {
        panorama.fill(recorder, "panorama", &self.panorama, Some(&self.inputs));
    }

    pub fn record_view(&self, recorder: &mut Recorder, backdrop: &Backdrop) {
        let job = TextureJob::new(&backdrop.target, Some(&self.inputs));
        self.view.record(
            recorder,
            "sky",
            [TextureJob { shared: Some(&backdrop.occluders), ..job }],
        );
    }
}
