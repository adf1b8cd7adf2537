//! Procedural terrain: landforms applied in order to a height field.
//!
//! A bed is part of its sea's hash, so this uses only correctly rounded IEEE 754 operations.

mod erosion;
mod form;
pub(crate) mod noise;
mod sampler;

pub use form::{Form, FormKind};

use glam::{DVec2, dvec2};
use sampler::{Sampler, TILE};

/// Heights in metres, in rows of rising Z, and where they lie.
pub(crate) struct Heightfield {
    /// At least 2 each way.
    pub size: [usize; 2],
    pub heights: Vec<f32>,
    pub origin: DVec2,
    pub extent: DVec2,
}

impl Heightfield {
    /// Applies the forms in order. Each has noise of its own.
    pub fn apply(&mut self, forms: &[Form], seed: u32, progress: &mut dyn FnMut(f64)) {
        for (form, index) in forms.iter().zip(0_u32..) {
            let seed = seed.wrapping_mul(0x0101_0101).wrapping_add(3 * index);
            let mut report = |done| progress((f64::from(index) + done) / forms.len() as f64);
            if form.kind != FormKind::Erode {
                self.visit(form, seed, &mut report, |_, height, form_height, weight| {
                    let ground = f64::from(*height);
                    *height =
                        (ground + weight * (form.combine(ground, form_height) - ground)) as f32;
                });
                continue;
            }
            let (mut rain, mut eroded) = (vec![0.0; self.heights.len()], self.heights.clone());
            self.visit(
                form,
                seed,
                &mut |done| report(0.5 * done),
                |index, _, form_height, weight| {
                    rain[index] = (weight * form_height.clamp(0.0, 1.0)) as f32;
                },
            );
            let report = &mut |done| report(0.5 + 0.5 * done);
            erosion::erode(&mut eroded, self.size[0], &rain, seed, report);
            for ((height, eroded), strength) in self.heights.iter_mut().zip(eroded).zip(rain) {
                *height += strength * (eroded - *height);
            }
        }
    }

    /// Calls `change` for each sample that `form` affects, with its index, its height, the form's
    /// height and the form's weight.
    fn visit(
        &mut self,
        form: &Form,
        seed: u32,
        progress: &mut dyn FnMut(f64),
        mut change: impl FnMut(usize, &mut f32, f64, f64),
    ) {
        let [width, depth] = self.size;
        let cell = self.extent / dvec2((width - 1) as f64, (depth - 1) as f64);
        let Some(sampler) = Sampler::new(form, seed, cell.max_element()) else { return };
        let [least, most] = form.bounds().map(|corner| (corner - self.origin) / cell);
        let [columns, rows] = [0, 1]
            .map(|axis| least[axis] as usize..((most[axis] + 1.0) as usize).min(self.size[axis]));
        let coordinates = |axis: usize, first: usize| {
            std::array::from_fn(|step| self.origin[axis] + cell[axis] * (first + step) as f64)
        };
        for top in rows.clone().step_by(TILE) {
            for left in columns.clone().step_by(TILE) {
                let tile = sampler.tile(coordinates(0, left), coordinates(1, top));
                let Some(tile) = &tile else { continue };
                for (row, samples) in (top..rows.end).zip(tile.chunks(TILE)) {
                    for (column, &sample) in (left..columns.end).zip(samples) {
                        let Some((form_height, weight)) = sample else { continue };
                        let index = row * width + column;
                        change(index, &mut self.heights[index], form_height, weight);
                    }
                }
            }
            progress(top as f64 / depth as f64);
        }
    }
}
