//! Draws a [`Scene`]: to pixels, to an animation, or to a target of your own.
//!
//! ```
//! let scene = wave_io::Scene::parse("format = 1\nlook.tier = 'low'", ".")?;
//! let image = wave_scene::render(&scene, 12.0, [32, 18])?;
//! assert_eq!(image.dimensions(), (32, 18));
//! # Ok::<(), wave_scene::Error>(())
//! ```
//!
//! [`render`] sets everything up for one picture. For a run of frames, keep the parts:
//!
//! | Type | Holds | Changes |
//! |---|---|---|
//! | [`Assets`] | The scene's models and images, in memory | With the scene |
//! | [`Renderer`] | Pipelines and assets on a device | With the device or the target's format |
//! | [`SceneState`] | The scene, its sea and its bodies at a time | As time passes |
//! | [`FrameDesc`] | The camera, the size, and what to show | With each frame |
//! | [`Offscreen`] | A texture to draw to and read back | With the size |
//! | [`AnimationEncoder`] | Where the frames go | With the file |
//!
//! The crate builds for browsers. There, leave out what waits for the GPU: [`render`],
//! [`Offscreen`], [`Renderer::with_shaders`] and the blocking parts of [`gpu`] and [`sampling`].

mod animation;
mod assets;
mod error;
mod forces;
mod frame;
pub mod gpu;
mod instances;
mod objects;
mod offscreen;
pub mod parity;
mod pinhole;
mod renderer;
pub mod sampling;
mod state;

pub use animation::AnimationEncoder;
pub use assets::Assets;
pub use error::{Error, ErrorKind};
pub use frame::{FrameDesc, Show};
pub use offscreen::Offscreen;
pub use pinhole::Pinhole;
pub use renderer::Renderer;
pub use state::SceneState;
pub use {image, wave_core, wave_gpu, wave_io, wgpu};

use error::Result;
use wave_io::Scene;

/// Draws one sRGB picture from the scene's camera, on the best adapter. `time` is in seconds, and
/// `size` is the width and height in pixels.
///
/// # Errors
/// If there is no adapter, a file cannot be read, or an argument is out of range.
pub fn render(scene: &Scene, time: f64, size: [u32; 2]) -> Result<image::RgbImage> {
    let (device, queue) = gpu::open(&gpu::best_adapter()?)?;
    let mut renderer = Renderer::new(&device, &queue, wgpu::TextureFormat::Rgba8Unorm)?;
    let mut target = Offscreen::new(&renderer, size)?;
    let frame = FrameDesc::new(scene.camera, size)?;
    renderer.set_assets(Assets::load(scene)?)?;
    let state = SceneState::new(scene.clone(), scene.build_sea(&mut |_| ())?, time)?;
    target.draw(&mut renderer, &state, &frame)?;
    Ok(target.read_back()?.into_rgb8())
}
