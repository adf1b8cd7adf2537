//! The Sky and Look pages.

use super::colour::colour;
use super::widgets::{coordinates, heading, list, number, optional, row, segments, settings};
use crate::viewer::Session;
use egui::Ui;
use wave_core::glam::DVec3;
use wave_core::look::{
    ContactSource, Detail, DetailKind, Finish, Green, Reflections, Stop, Style, SunSource,
    WaterKind,
};
use wave_io::picture::Images;
use wave_io::{Lamp, Scene};

/// A new light goes over `target`.
pub fn sky(ui: &mut Ui, scene: &mut Scene, target: DVec3) {
    heading(ui, "Sun, moon and clouds");
    settings(ui, &mut scene.sky);
    row(ui, "painted", |ui| ui.checkbox(&mut scene.sky.cartoon, ""));
    if scene.images.panorama.is_some() || scene.images.cube.is_some() {
        heading(ui, "Sun comes from");
        segments(ui, &mut scene.sky.sun, SunSource::ALL);
    }
    heading(ui, "Ground");
    let level = scene.sea.level;
    optional(
        ui,
        ["sandy bed", "height"],
        &mut scene.ground,
        level - 4.0,
        level - 40.0..=level + 1.0,
        "m",
    );
    heading(ui, "Lights");
    list(ui, "Light", &mut scene.lights, |ui, Lamp { light, .. }| {
        let mut edited = *light;
        coordinates(ui, "position", &mut edited.position);
        coordinates(ui, "direction", &mut edited.direction);
        settings(ui, &mut edited);
        *light = edited.check().map_or(*light, |()| edited);
    });
    if ui.button("Add a light").clicked() {
        let mut lamp = Lamp::default();
        lamp.light.position = [target.x, target.y.max(level) + 4.0, target.z];
        scene.lights.push(lamp);
    }
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    let scene = &session.world.scene;
    let mut look = scene.look.clone();
    heading(ui, "Style");
    segments(ui, &mut look.style, Style::ALL);
    ui.horizontal_wrapped(|ui| {
        for (_, kind) in WaterKind::ALL.iter().filter(|(name, _)| ui.button(*name).clicked()) {
            kind.apply(&mut look.realistic, &mut look.cartoon);
        }
    });
    if look.style == Style::Cartoon {
        segments(ui, &mut look.cartoon.finish, Finish::ALL);
        row(ui, "lit", |ui| ui.checkbox(&mut look.cartoon.lit, ""));
        settings(ui, &mut look.cartoon);
        ui.collapsing("Gloss ramp", |ui| gloss(ui, &mut look.cartoon.gloss));
    } else {
        settings(ui, &mut look.realistic);
        ui.collapsing("Gloss ramp", |ui| optional_gloss(ui, &mut look.realistic.gloss));
    }
    heading(ui, "Reflections");
    segments(ui, &mut look.reflections, Reflections::ALL);
    settings(ui, &mut look);
    heading(ui, "Foam");
    settings(ui, &mut look.foam);
    heading(ui, "Contact foam comes from");
    segments(ui, &mut look.foam.contact_source, ContactSource::ALL);
    heading(ui, "Ripples");
    detail(ui, &mut look.detail, &scene.images);
    heading(ui, "Shores and rivers");
    settings(ui, &mut look.shore);
    heading(ui, "Wakes");
    settings(ui, &mut look.wakes);
    heading(ui, "Under the surface");
    settings(ui, &mut look.underwater);
    heading(ui, "Caustics, wetness, spray and rain");
    settings(ui, &mut look.effects);

    if look != scene.look {
        session.attempt(|session| {
            look.check()?;
            session.world.scene.look = look;
            Ok(())
        });
    }
}

fn detail(ui: &mut Ui, detail: &mut Detail, images: &Images) {
    let has_maps = images.layers[0].is_some() || images.normals[0].is_some();
    let mut kinds = DetailKind::ALL.to_vec();
    kinds.retain(|(_, kind)| has_maps || *kind != DetailKind::Maps);
    segments(ui, &mut detail.kind, &kinds);
    settings(ui, detail);
    if detail.kind != DetailKind::Waves {
        for ((layer, normal), number) in detail.layers.iter_mut().zip(&images.normals).zip(1..) {
            heading(ui, &format!("Layer {number}"));
            settings(ui, layer);
            if normal.is_some() {
                ui.label("Green points");
                segments(ui, &mut layer.green, Green::ALL);
            }
        }
    }
}

/// With no stops, the water reflects as Fresnel's equations say. A new ramp starts close to that.
fn optional_gloss(ui: &mut Ui, stops: &mut Vec<Stop>) {
    let mut has_ramp = !stops.is_empty();
    if row(ui, "replace Fresnel", |ui| ui.checkbox(&mut has_ramp, "")).changed() {
        let fresnel = [(0.0, 0.02), (0.2, 0.09), (0.6, 0.44), (1.0, 1.0)].into_iter();
        let ramp = fresnel.map(|(at, opacity)| Stop::new(at, [1.0; 3], opacity));
        *stops = ramp.filter(|_| has_ramp).collect();
    }
    if has_ramp {
        gloss(ui, stops);
    }
}

fn gloss(ui: &mut Ui, stops: &mut Vec<Stop>) {
    let (area, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 18.0), egui::Sense::hover());
    let ends = [moved(stops[0], 0.0), moved(stops[stops.len() - 1], 1.0)];
    let mut strip = egui::Mesh::default();
    for (stop, index) in ends[..1].iter().chain(&*stops).chain(&ends[1..]).zip(0..) {
        let [r, g, b] = stop.colour.map(|channel| (255.0 * channel * stop.opacity) as u8);
        for y in [0.0, 1.0] {
            strip.colored_vertex(area.lerp_inside([stop.at, y]), egui::Color32::from_rgb(r, g, b));
        }
        if index > 0 {
            strip.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            strip.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    ui.painter().add(strip);

    // A stop that is dragged is clamped between its neighbours, which keeps the ramp in order.
    let bounds: Vec<f32> =
        [0.0].into_iter().chain(stops.iter().map(|stop| stop.at)).chain([1.0]).collect();
    let before = stops.clone();
    list(ui, "Stop", stops, |ui, stop| {
        number(ui, "at", &mut stop.at, 0.0..=1.0, "");
        number(ui, "opacity", &mut stop.opacity, 0.0..=1.0, "");
        row(ui, "colour", |ui| colour(ui, &mut stop.colour));
    });
    if stops.len() == before.len() {
        for (stop, near) in stops.iter_mut().zip(bounds.windows(3)) {
            stop.at = stop.at.clamp(near[0], near[2]);
        }
    }
    if ui.button("Add a stop").clicked() {
        let gaps = bounds.windows(2).enumerate();
        let widest = gaps.max_by(|(_, a), (_, b)| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
        if let Some((index, gap)) = widest {
            let at = gap[0].midpoint(gap[1]);
            stops.insert(index, moved(before[index.saturating_sub(1)], at));
        }
    }
}

fn moved(mut stop: Stop, at: f32) -> Stop {
    stop.at = at;
    stop
}
