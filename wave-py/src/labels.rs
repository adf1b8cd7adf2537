//! What a labelled frame shows, in the layout of `Capture` in `_camera.py`.

use numpy::PyArray1;
use pyo3::prelude::*;
use wave_core::glam::{DVec2, DVec3};
use wave_gpu::stage::Label;
use wave_scene::Pinhole;

pub struct Labels {
    depth: Vec<f32>,
    ids: Vec<i32>,
    /// For each body, the box of all of it and that of its pixels.
    boxes: Vec<[Option<[DVec2; 2]>; 2]>,
    camera: Pinhole,
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Depths, ids, boxes, and the camera's right, down, line of sight and position.
type Arrays<'py> = (Array<'py, f32>, Array<'py, i32>, Array<'py, f64>, [[f64; 3]; 4]);

impl Labels {
    pub fn new(
        pixels: Vec<(Label, f32)>,
        [width, height]: [u32; 2],
        camera: Pinhole,
        bodies: Vec<impl Iterator<Item = [DVec3; 3]>>,
    ) -> Self {
        let edges = [DVec2::splat(-0.5), DVec2::new(width.into(), height.into()) - 0.5];
        let in_picture = |triangles| {
            let corners = camera.bounds(triangles)?.map(|it| it.clamp(edges[0], edges[1]));
            corners[0].cmplt(corners[1]).all().then_some(corners)
        };
        let mut boxes = Vec::from_iter(bodies.into_iter().map(|body| [in_picture(body), None]));
        let ids = pixels.iter().zip(0..).map(|(&(label, _), index): (_, u32)| match label {
            Label::Sky => -1,
            Label::Water => -2,
            Label::Scenery => -3,
            Label::Instance(body) => {
                let pixel = DVec2::new((index % width).into(), (index / width).into());
                if let Some([_, seen]) = boxes.get_mut(usize::from(body)) {
                    let [low, high] = seen.unwrap_or([pixel; 2]);
                    *seen = Some([low.min(pixel - 0.5), high.max(pixel + 0.5)]);
                }
                body.into()
            }
        });
        let ids = ids.collect();
        Self { depth: pixels.iter().map(|pixel| pixel.1).collect(), ids, boxes, camera }
    }

    /// A missing box is all zeros.
    pub fn into_arrays(self, py: Python<'_>) -> Arrays<'_> {
        let corners = self.boxes.into_iter().flatten().flat_map(Option::unwrap_or_default);
        let boxes = PyArray1::from_iter(py, corners.flat_map(|corner| corner.to_array()));
        let [right, down, ahead] = self.camera.optical_axes().to_cols_array_2d();
        let pose = [right, down, ahead, self.camera.position.to_array()];
        (PyArray1::from_vec(py, self.depth), PyArray1::from_vec(py, self.ids), boxes, pose)
    }
}
