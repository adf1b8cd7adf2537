//! Missing samples: finding them, and filling them.

use crate::Error;
use std::collections::VecDeque;

/// What replaces the missing samples of a height map.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fill {
    /// This height, in metres.
    Height(f64),
    /// The height of the nearest sample that is present, by Manhattan distance.
    Nearest,
}

/// Numbers that commonly mark missing samples in files that cannot say so.
const USUAL_MARKERS: [f32; 9] =
    [-999.0, -9999.0, -32767.0, -32768.0, -99999.0, -999_999.0, 9999.0, 32767.0, 99999.0];

const HOW_TO_FILL: &str = "fill to a height in metres or to \"nearest\"";

/// Turns every missing sample into NaN, and refuses them if nothing will `fill` them. `values` are
/// as the file stores them, in rows of `width`.
pub fn mark(
    values: &mut [f32],
    width: usize,
    no_data: Option<f64>,
    fill: Option<Fill>,
) -> Result<(), Error> {
    let marker = no_data.map_or(f32::NAN, |value| value as f32);
    // GDAL and ArcGIS mark floats with the most negative one, which text rounds in various ways.
    for value in values.iter_mut().filter(|value| **value == marker || value.abs() > 1e30) {
        *value = f32::NAN;
    }
    if let Some(marker) = no_data.is_none().then(|| undeclared_marker(values, width)).flatten() {
        return Err(Error::new(format_args!(
            "no_data is missing, and {marker} is far from the other heights, so it may mark \
             missing samples. Set no_data = {marker} and {HOW_TO_FILL}, or no_data = nan if it is \
             a height"
        )));
    }
    match values.iter().position(|value| value.is_nan()).filter(|_| fill.is_none()) {
        Some(first) => {
            let count = values.iter().filter(|value| value.is_nan()).count();
            let (row, column) = (first / width + 1, first % width + 1);
            Err(Error::new(format_args!(
                "fill is missing, and the file has no data for {count} of its samples, the first \
                 in row {row}, column {column}. Set {HOW_TO_FILL}"
            )))
        }
        None => Ok(()),
    }
}

/// A usual marker that is present, and further from every other value than the ground could drop.
fn undeclared_marker(values: &[f32], width: usize) -> Option<f32> {
    USUAL_MARKERS.into_iter().filter(|marker| values.contains(marker)).find(|&marker| {
        // `min` and `max` pass over NaN.
        let others = values.iter().filter(|&&value| value != marker);
        let gap = others.fold(f32::INFINITY, |gap, value| gap.min((value - marker).abs()));
        let across = values.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
        let pairs = across.chain(values.iter().zip(&values[width..]));
        let pairs = pairs.filter(|&(&a, &b)| a != marker && b != marker);
        let steepest = pairs.fold(0.0, |most: f32, (a, b)| most.max((a - b).abs()));
        gap > 100.0 && gap > 2.0 * steepest
    })
}

impl Fill {
    /// Replaces each NaN in `heights`, which are rows of `width`.
    pub(super) fn apply(self, heights: &mut [f32], width: usize) -> Result<(), Error> {
        if let Self::Height(height) = self {
            heights.iter_mut().filter(|old| old.is_nan()).for_each(|old| *old = height as f32);
            return Ok(());
        }
        if heights.iter().all(|height| height.is_nan()) {
            return Err(Error::new("fill cannot be \"nearest\", as the file has no data at all"));
        }
        let count = heights.len();
        let neighbours = |index: usize| {
            let left = (!index.is_multiple_of(width)).then(|| index - 1);
            let right = (!(index + 1).is_multiple_of(width)).then_some(index + 1);
            let below = (index + width < count).then_some(index + width);
            [left, right, index.checked_sub(width), below].into_iter().flatten()
        };
        // Breadth-first search from the edges of the gaps.
        let borders_gap = |&index: &usize| {
            !heights[index].is_nan() && neighbours(index).any(|next| heights[next].is_nan())
        };
        let mut front: VecDeque<usize> = (0..count).filter(borders_gap).collect();
        while let Some(index) = front.pop_front() {
            for next in neighbours(index) {
                if heights[next].is_nan() {
                    heights[next] = heights[index];
                    front.push_back(next);
                }
            }
        }
        Ok(())
    }
}
