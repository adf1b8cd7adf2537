//! What to draw, and how the host is set up.

use wave_scene::wave_core::axes::Axes;
use wave_scene::wave_core::glam::{DVec3, Vec2};
use wave_scene::wave_core::look::{Style, Tier};
use wave_scene::wave_gpu::Target;
use wave_scene::wgpu::TextureFormat;

/// A few frames of a preset.
#[derive(Clone, Copy)]
pub struct Case {
    /// The preset whose sea, look and camera are drawn.
    pub preset: &'static str,
    /// In place of the preset's.
    pub style: Style,
    /// The eye and its target, in place of the preset's.
    pub camera: Option<[DVec3; 2]>,
    /// The host's attachments.
    pub target: Target,
    /// The water's tier.
    pub tier: Tier,
    /// Of the attachments.
    pub size: [u32; 2],
    /// The part of them that is drawn, from the top left.
    pub viewport: Option<[u32; 4]>,
    /// In pixels, rightwards and down.
    pub jitter: Vec2,
    /// Whether the projection and the shadow map have reversed depth.
    pub is_reversed: bool,
    /// The light is divided by it, so it must not change the picture.
    pub exposure: f32,
    /// Whether a box drives through the view.
    pub has_boat: bool,
    /// Whether a splash disturbs the surface, where that box starts.
    pub has_splash: bool,
    /// The C++ host's axes.
    pub axes: Axes,
    /// Whether the C++ host has Direct3D's clip space in place of its API's own.
    pub has_direct3d_clip: bool,
    /// How many frames to draw. The last is returned.
    pub frames: u32,
    /// Whether to time them, and not to validate.
    pub is_timed: bool,
}

impl Case {
    /// The time of the first frame, and from each to the next, in seconds.
    pub(crate) const TIMES: [f64; 2] = [12.5, 1.0 / 32.0];

    /// A small picture in a plain HDR host.
    pub fn new(preset: &'static str) -> Self {
        Self {
            preset,
            style: Style::Realistic,
            camera: None,
            target: Target::new(TextureFormat::Rgba16Float, TextureFormat::Depth32Float),
            tier: Tier::High,
            size: [256, 144],
            viewport: None,
            jitter: Vec2::ZERO,
            is_reversed: true,
            exposure: 1.0,
            has_boat: false,
            has_splash: false,
            axes: Axes::NATIVE,
            has_direct3d_clip: false,
            frames: 2,
            is_timed: false,
        }
    }

    pub(crate) fn region(&self) -> [u32; 4] {
        self.viewport.unwrap_or([0, 0, self.size[0], self.size[1]])
    }
}
