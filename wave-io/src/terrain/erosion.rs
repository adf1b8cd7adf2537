//! Rain that cuts gullies and leaves fans of silt: drops run downhill one by one, each taking up
//! soil while it is steep and laying it down where it is not (Beyer, 2015).

use crate::model::noise::random;
use glam::{Vec2, vec2};

const DROPS_TO_A_SAMPLE: f32 = 0.4;
/// Steps of one cell that a drop lasts.
const LIFE: u32 = 36;
const INERTIA: f32 = 0.15;
/// Soil that a drop can carry, over its fall in a step.
const CAPACITY: f32 = 3.0;
/// The share of the gap to its capacity that a drop closes in a step.
const UPTAKE: f32 = 0.25;

/// Wears `heights`, which are rows of `width`. Rain falls only where `wet` is above 0.
pub fn erode(heights: &mut [f32], width: usize, wet: &[f32], seed: u32) {
    let last = vec2(width as f32, (heights.len() / width) as f32) - 2.0;
    for drop in 0..(DROPS_TO_A_SAMPLE * heights.len() as f32) as u32 {
        let key = seed.wrapping_mul(0x9e37_79b1).wrapping_add(2 * drop);
        let start = vec2(random(key), random(key.wrapping_add(1))) * last;
        if wet[start.y as usize * width + start.x as usize] > 0.0 {
            run(heights, width, start, last);
        }
    }
}

fn run(heights: &mut [f32], width: usize, mut place: Vec2, last: Vec2) {
    let inside = |place: Vec2| place.cmpge(Vec2::ONE).all() && place.cmplt(last).all();
    if !inside(place) {
        return;
    }
    let (mut heading, mut load) = (Vec2::ZERO, 0.0);
    for step in 0..LIFE {
        let (height, slope) = ground(heights, width, place);
        let Some(next) = (INERTIA * heading - slope).try_normalize() else { return };
        heading = next;
        if !inside(place + heading) {
            return;
        }
        let fall = height - ground(heights, width, place + heading).0;
        let spare = CAPACITY * fall * (1.0 - step as f32 / LIFE as f32) - load;
        let taken = if fall < 0.0 { fall.max(-load) } else { (UPTAKE * spare).min(fall) };
        load += taken;
        // A wide brush keeps the gullies from being single samples.
        let centre = (place.y + 0.5) as usize * width + (place.x + 0.5) as usize;
        for (row, weight) in [(centre - width, 0.25), (centre, 0.5), (centre + width, 0.25)] {
            for (sample, share) in heights[row - 1..=row + 1].iter_mut().zip([0.25, 0.5, 0.25]) {
                *sample -= taken * weight * share;
            }
        }
        place += heading;
    }
}

/// Height, and its rise over a cell each way.
fn ground(heights: &[f32], width: usize, place: Vec2) -> (f32, Vec2) {
    let (column, row) = (place.x as usize, place.y as usize);
    let (x, z, first) = (place.x - column as f32, place.y - row as f32, row * width + column);
    let (a, b) = (heights[first], heights[first + 1]);
    let (c, d) = (heights[first + width], heights[first + width + 1]);
    let (near, far) = (a + (b - a) * x, c + (d - c) * x);
    (near + (far - near) * z, vec2((b - a) + (d - c - b + a) * z, far - near))
}
