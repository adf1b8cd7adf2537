//! What one frame shows of a scene, and from where.

use crate::error::Result;
use wave_gpu::{DebugView, View};
use wave_io::Camera;

/// The finished picture, or a debug view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// The finished picture.
    #[default]
    Picture,
    /// One of the water's signals, and nothing else.
    Signal(DebugView),
    /// The picture, with bodies' probes, waterlines and forces over it.
    Forces,
}

impl Show {
    /// Every choice with its name, starting with the picture.
    pub fn all() -> Vec<(&'static str, Self)> {
        let signals = DebugView::ALL.iter().map(|&(name, view)| (name, Self::Signal(view)));
        [("picture", Self::Picture)]
            .into_iter()
            .chain(signals)
            .chain([("forces", Self::Forces)])
            .collect()
    }
}

/// The camera, size and content of one frame. Start from a constructor, and set what differs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameDesc {
    /// The camera.
    pub view: View,
    /// The target's width and height, in pixels.
    pub size: [u32; 2],
    /// The finished picture, or a debug view.
    pub show: Show,
    /// Whether to write linear radiance, with no exposure, bloom, tone mapping or antialiasing.
    pub linear: bool,
}

impl FrameDesc {
    /// The finished picture from an upright camera, such as a scene's own.
    ///
    /// # Errors
    /// If the camera or the aspect ratio is out of range.
    pub fn new(camera: Camera, size @ [width, height]: [u32; 2]) -> Result<Self> {
        let aspect = width as f32 / height as f32;
        let view = View::look_at(camera.eye, camera.target, camera.fov as f32, aspect)?;
        Ok(Self::from_view(view, size))
    }

    /// The finished picture from any pose and projection.
    pub fn from_view(view: View, size: [u32; 2]) -> Self {
        Self { view, size, show: Show::Picture, linear: false }
    }
}
