//! Picks the tier and the resolution that hold the frame rate.

use wave_core::look::Tier;

/// Each step's tier and share of the window's width and height, best first.
const STEPS: &[(Tier, f32)] = &[
    (Tier::High, 1.0),
    (Tier::Medium, 1.0),
    (Tier::Medium, 0.75),
    (Tier::Low, 0.75),
    (Tier::Low, 0.5),
    (Tier::Low, 0.35),
];
const LOW_STEPS: &[(Tier, f32)] =
    &[(Tier::Low, 1.0), (Tier::Low, 0.75), (Tier::Low, 0.5), (Tier::Low, 0.35)];

/// The picture's shorter side is not reduced below this, in pixels.
const LEAST_SIDE: f32 = 360.0;

/// The longest frame that holds the rate, in seconds.
const BUDGET: f64 = 1.0 / 45.0;

/// A step is judged by the median of at least this many frames and seconds, which passes over the
/// frame in which its shaders are compiled.
const SAMPLE_FRAMES: usize = 5;
const SAMPLE_TIME: f64 = 1.0;

/// Seconds at the full rate before the next better step is first tried. Vsync hides how much time
/// is spare, so trying is the only way to know. Each failure makes the wait this many times longer.
const FIRST_WAIT: f64 = 2.0;
const BACKOFF: f64 = 4.0;

/// Frame times within this ratio count as equal.
const MARGIN: f64 = 1.15;

pub struct Governor {
    steps: &'static [(Tier, f32)],
    step: usize,
    /// The frames of the sample that is being taken, in seconds.
    frames: Vec<f64>,
    /// The frame time of each step that was left as too slow, since the rate was last held.
    too_slow: Vec<(usize, f64)>,
    budget: f64,
    /// Seconds for which the rate has been held, and must be before a better step is tried.
    held: f64,
    wait: f64,
}

impl Governor {
    /// For a device that draws every tier, or `only_low`.
    pub fn new(only_low: bool) -> Self {
        Self::at(if only_low { LOW_STEPS } else { STEPS }, 0)
    }

    fn at(steps: &'static [(Tier, f32)], step: usize) -> Self {
        let (frames, too_slow) = Default::default();
        Self { steps, step, frames, too_slow, budget: BUDGET, held: 0.0, wait: FIRST_WAIT }
    }

    /// Forgets what has been measured, for another scene or size of window.
    pub fn restart(&mut self) {
        *self = Self::at(self.steps, self.step);
    }

    pub fn tier(&self) -> Tier {
        self.steps[self.step].0
    }

    /// The size to draw at in a window of this size, in pixels.
    pub fn size(&self, window: [u32; 2]) -> [u32; 2] {
        let least = LEAST_SIDE / window[0].min(window[1]) as f32;
        let scale = self.steps[self.step].1.max(least).min(1.0);
        window.map(|side| (scale * side as f32).round() as u32)
    }

    /// Takes the time from the last frame to this one, in seconds.
    pub fn add(&mut self, seconds: f64) {
        self.frames.push(seconds);
        if self.frames.len() < SAMPLE_FRAMES || self.frames.iter().sum::<f64>() < SAMPLE_TIME {
            return;
        }
        self.frames.sort_by(f64::total_cmp);
        let median = self.frames[self.frames.len() / 2];
        self.frames.clear();
        if median <= self.budget {
            self.too_slow.clear();
            self.held += SAMPLE_TIME;
            if self.held >= self.wait && self.step > 0 {
                (self.step, self.held) = (self.step - 1, 0.0);
            }
            return;
        }
        if self.too_slow.is_empty() {
            self.wait *= BACKOFF;
        }
        self.held = 0.0;
        self.too_slow.push((self.step, median));
        if self.step + 1 < self.steps.len() {
            self.step += 1;
        } else {
            // Even the last step is too slow, perhaps for the CPU or a 30 Hz display. Settle for
            // its rate, on the best step that gives as much.
            let as_fast = self.too_slow.iter().find(|(_, time)| *time <= MARGIN * median);
            self.step = as_fast.map_or(self.step, |(step, _)| *step);
            self.budget = MARGIN * MARGIN * median;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: [u32; 2] = [2000, 1000];

    /// Runs for ten minutes on a display of this rate, with a GPU that takes `cost` seconds at the
    /// high tier and full size. Gives the share of the time that ran at the display's rate.
    fn run(governor: &mut Governor, hertz: f64, cost: f64) -> f64 {
        let (mut time, mut smooth) = (0.0, 0.0);
        while time < 600.0 {
            let pixels = (f64::from(governor.size(WINDOW)[0]) / 2000.0).powi(2);
            let tier = [(Tier::Low, 0.5), (Tier::Medium, 0.8), (Tier::High, 1.0)];
            let share = tier.iter().find(|(tier, _)| *tier == governor.tier()).unwrap().1;
            let refreshes = (cost * share * pixels * hertz).ceil();
            governor.add(refreshes / hertz);
            time += refreshes / hertz;
            smooth += if refreshes == 1.0 { 1.0 / hertz } else { 0.0 };
        }
        smooth / time
    }

    #[test]
    fn it_settles_on_the_best_step_that_holds_the_rate_and_comes_back_for_a_light_scene() {
        let mut governor = Governor::new(false);
        assert!(run(&mut governor, 60.0, 0.05) > 0.98);
        assert_eq!((governor.tier(), governor.size(WINDOW)), (Tier::Low, [1500, 750]));
        governor.restart();
        assert_eq!(run(&mut governor, 60.0, 0.01), 1.0);
        assert_eq!((governor.tier(), governor.size(WINDOW)), (Tier::High, WINDOW));
    }

    #[test]
    fn a_slow_display_keeps_the_best_step_and_a_hopeless_gpu_the_least_size() {
        let mut governor = Governor::new(false);
        run(&mut governor, 30.0, 0.01);
        assert_eq!((governor.tier(), governor.size(WINDOW)), (Tier::High, WINDOW));
        let mut governor = Governor::new(true);
        run(&mut governor, 60.0, 2.0);
        assert_eq!((governor.size(WINDOW), governor.size([300, 200])), ([720, 360], [300, 200]));
    }
}
