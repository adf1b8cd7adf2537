//! What one picture shows of a world.

use anyhow::Result;
use wave_gpu::{DebugView, View};
use wave_io::Camera;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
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

#[derive(Clone, Copy)]
pub struct Shot {
    pub camera: Camera,
    /// Width and height, in pixels.
    pub size: [u32; 2],
    pub show: Show,
    /// Radiance as drawn, with no exposure or tone curve.
    pub linear: bool,
}

impl Shot {
    pub fn new(camera: Camera, size: [u32; 2]) -> Self {
        Self { camera, size, show: Show::Picture, linear: false }
    }

    pub fn view(&self) -> Result<View> {
        let (Camera { eye, target, fov, .. }, [width, height]) = (self.camera, self.size);
        Ok(View::look_at(eye, target, fov as f32, width as f32 / height as f32)?)
    }
}
