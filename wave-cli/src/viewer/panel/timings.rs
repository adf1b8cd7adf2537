//! The Speed page: the tier and frame timings.

use super::widgets::{ACCENT, heading, row, segments};
use egui::{Sense, Ui, vec2};
use std::collections::VecDeque;
use std::time::Duration;
use wave_core::look::Tier;
use wave_scene::Renderer;

/// How many frames the graph shows.
const FRAMES: usize = 120;

pub struct Timings {
    adapter: String,
    tiers: Vec<(&'static str, Option<Tier>)>,
    /// Milliseconds from each frame to the next, newest first.
    frames: VecDeque<f32>,
    /// Each pass's milliseconds on the GPU, smoothed enough to be read.
    passes: Vec<(&'static str, f32)>,
    size: [u32; 2],
    water_bytes: u64,
}

fn milliseconds(time: Duration) -> f32 {
    1e3 * time.as_secs_f32()
}

impl Timings {
    pub fn new(adapter: String, only_low: bool) -> Self {
        let offered = Tier::ALL.iter().filter(|(_, tier)| !only_low || *tier == Tier::Low);
        let offered = offered.map(|&(name, tier)| (name, Some(tier)));
        let tiers = [("auto", None)].into_iter().chain(offered).collect();
        Self {
            adapter,
            tiers,
            frames: VecDeque::new(),
            passes: Vec::new(),
            size: [0; 2],
            water_bytes: 0,
        }
    }

    pub fn add(&mut self, frame: Duration, size: [u32; 2], renderer: &mut Renderer) {
        self.frames.push_front(milliseconds(frame));
        self.frames.truncate(FRAMES);
        (self.size, self.water_bytes) = (size, renderer.water_memory());
        let weight = (4.0 * frame.as_secs_f32()).min(1.0);
        let smooth = |&(name, time): &(&'static str, Duration)| {
            let (new, known) = (milliseconds(time), self.passes.iter().find(|pass| pass.0 == name));
            (name, known.map_or(new, |&(_, old)| old + weight * (new - old)))
        };
        self.passes = renderer.timings().iter().map(smooth).collect();
    }

    fn mean(&self) -> f32 {
        let count = self.frames.len().clamp(1, 20);
        self.frames.iter().take(count).sum::<f32>() / count as f32
    }

    pub fn rate(&self) -> String {
        format!("{:.0} fps", 1e3 / self.mean().max(0.1))
    }

    pub fn show(&self, ui: &mut Ui, chosen: &mut Option<Tier>, drawn: Tier) {
        heading(ui, "Tier");
        segments(ui, chosen, &self.tiers);
        let [width, height] = self.size;
        row(ui, "drawn", |ui| ui.label(format!("{drawn:?}, at {width} × {height}")));
        heading(ui, "Frames");
        ui.weak(&self.adapter);
        self.graph(ui);
        row(ui, "frame", |ui| ui.label(format!("{:.1} ms", self.mean())));
        row(ui, "water's memory", |ui| {
            ui.label(format!("{:.1} MB", self.water_bytes as f64 / 1e6))
        });

        heading(ui, "Passes on the GPU");
        if self.passes.is_empty() {
            ui.weak("This adapter has given no timestamps.");
            return;
        }
        let sum = |prefix| {
            self.passes.iter().filter(|pass| pass.0.starts_with(prefix)).map(|pass| pass.1).sum()
        };
        let total: f32 = sum("");
        for &(name, time) in
            self.passes.iter().chain(&[("all water", sum("water")), ("all", total)])
        {
            let bar = egui::ProgressBar::new(time / total.max(1e-6)).corner_radius(3);
            row(ui, name, |ui| ui.add(bar.desired_height(16.0).text(format!("{time:.2} ms"))));
        }
    }

    fn graph(&self, ui: &mut Ui) {
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::hover());
        ui.painter().rect_filled(area, 4, ui.visuals().extreme_bg_color);
        let top = 2.0 * self.mean().max(0.1);
        let point = |(age, time): (usize, &f32)| {
            area.lerp_inside([1.0 - age as f32 / FRAMES as f32, (1.0 - time / top).max(0.0)])
        };
        ui.painter().line(self.frames.iter().enumerate().map(point).collect(), (1.0, ACCENT));
    }
}
