//! Generated ground: landforms laid one over another.
//!
//! A bed is hashed with its sea, so this uses only arithmetic that IEEE 754 fixes.

mod erosion;
mod form;
pub(crate) mod noise;

pub use form::{Form, FormKind};

use glam::{DVec2, dvec2};

/// Heights in metres, in rows of rising Z, and where they lie.
pub(crate) struct Ground {
    /// At least 2 each way.
    pub size: [usize; 2],
    pub heights: Vec<f32>,
    pub origin: DVec2,
    pub extent: DVec2,
}

impl Ground {
    /// Lays the forms in order. Each has noise of its own.
    pub fn sculpt(&mut self, forms: &[Form], seed: u32, progress: &mut dyn FnMut(f64)) {
        for (form, index) in forms.iter().zip(0_u32..) {
            let seed = seed.wrapping_mul(0x0101_0101).wrapping_add(3 * index);
            let report = &mut |done| progress((f64::from(index) + done) / forms.len() as f64);
            if form.kind != FormKind::Erode {
                self.visit(form, seed, report, |_, height, own, weight| {
                    let ground = f64::from(*height);
                    *height = (ground + weight * (form.shape(ground, own) - ground)) as f32;
                });
                continue;
            }
            let (mut shares, mut worn) = (vec![0.0; self.heights.len()], self.heights.clone());
            self.visit(form, seed, report, |index, _, own, weight| {
                shares[index] = (weight * own.clamp(0.0, 1.0)) as f32;
            });
            erosion::erode(&mut worn, self.size[0], &shares, seed);
            for ((height, worn), share) in self.heights.iter_mut().zip(worn).zip(shares) {
                *height += share * (worn - *height);
            }
        }
    }

    /// Gives `change` each sample that `form` reaches: its index, its height, the form's height
    /// and the form's weight.
    fn visit(
        &mut self,
        form: &Form,
        seed: u32,
        progress: &mut dyn FnMut(f64),
        mut change: impl FnMut(usize, &mut f32, f64, f64),
    ) {
        let [width, depth] = self.size;
        let cell = self.extent / dvec2((width - 1) as f64, (depth - 1) as f64);
        let octaves = ((form.grain / cell.max_element()) as u32).max(2).ilog2().min(7);
        let [least, most] = form.bounds().map(|corner| (corner - self.origin) / cell);
        let span = |from: f64, to: f64, count| from as usize..((to + 1.0) as usize).min(count);
        for row in span(least.y, most.y, depth) {
            for column in span(least.x, most.x, width) {
                let point = self.origin + cell * dvec2(column as f64, row as f64);
                if let Some((own, weight)) = form.at(point, seed, octaves) {
                    let index = row * width + column;
                    change(index, &mut self.heights[index], own, weight);
                }
            }
            progress(row as f64 / depth as f64);
        }
    }
}
