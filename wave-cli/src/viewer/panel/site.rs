//! The page for shores, lakes, rivers and noise.

use super::widgets::{coordinates, free_number, heading, list, optional, row, seed};
use super::{declared, land, waves};
use crate::viewer::Session;
use egui::Ui;
use wave_core::glam::{DVec2, Vec3Swizzles, dvec2};
use wave_core::look::Look;
use wave_core::site::{Basin, Lake, RiverPoint};
use wave_io::Scene;
use wave_io::map::FlowFile;
use wave_io::site::{CourseSource, NoiseSource, RiverSource};

pub fn show(ui: &mut Ui, session: &mut Session) {
    row(ui, "handles", |ui| ui.checkbox(&mut session.handles, "Drag in the picture"));
    let mut site = session.world.scene.site.clone();
    // New things go where the camera looks, at a size that fits the picture.
    let (camera, sea) = (session.rig.camera, &session.world.sea);
    let (middle, size) = (camera.target.xz(), 0.25 * camera.eye.distance(camera.target));
    let ground =
        sea.site().filter(|_| site.bed.is_some()).map(|site| site.place(middle).bed_height);
    let level = ground.unwrap_or(sea.level()).max(sea.level()) + 0.5;

    heading(ui, "Rivers");
    list(ui, "River", &mut site.rivers, river);
    if ui.button("Add a river").clicked() {
        let point = |x: f64| {
            RiverPoint::new(middle + x * size * DVec2::X, (0.3 * size).max(0.5)).level(level)
        };
        site.rivers
            .push(RiverSource::new(CourseSource::Spline([-1.0, 0.0, 1.0].map(point).into())));
        session.handles = true;
    }
    heading(ui, "Lakes and pools");
    list(ui, "Lake", &mut site.lakes, lake);
    if ui.button("Add a lake").clicked() {
        let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
        site.lakes.push(Lake::new(level, corners.map(|corner| middle + size * corner).into()));
        session.handles = true;
    }
    let Scene { site: before, look, .. } = &mut session.world.scene;
    forget_look(look, Basin::River, &before.rivers, &site.rivers);
    forget_look(look, Basin::Lake, &before.lakes, &site.lakes);
    heading(ui, "The sea's shore waves");
    declared::rows(ui, &mut site.surf);
    heading(ui, "Noise");
    let mut noisy = site.noise.is_some();
    if row(ui, "displaces", |ui| ui.checkbox(&mut noisy, "")).changed() {
        site.noise = noisy.then(NoiseSource::default);
    }
    site.noise.iter_mut().for_each(|source| noise(ui, source));
    heading(ui, "Baking");
    let cell = sea.site().map_or(1.0, |site| site.grid().cell);
    optional(ui, ["set the cell", "cell"], &mut site.cell, cell, 0.5 * cell..=4.0 * cell, "m");
    if sea.site().is_some_and(|site| site.has_coast()) {
        heading(ui, "Coast");
        row(ui, "wave map", |ui| ui.checkbox(&mut session.wave_map, "Show height and direction"));
        let mut settings = site.settings();
        declared::rows_since(ui, &mut settings, wave_core::Physics::V2);
        site.set_settings(&settings);
    }
    session.set_site(site);
}

fn noise(ui: &mut Ui, noise: &mut NoiseSource) {
    match &noise.file {
        Some(path) => land::file(ui, path),
        None => seed(ui, &mut noise.seed),
    }
    free_number(ui, "tile", &mut noise.tile, 1.0..=1000.0, "m");
    free_number(ui, "amplitude", &mut noise.amplitude, 0.0..=3.0, "m");
    coordinates(ui, "velocity", noise.velocity.as_mut());
}

fn lake(ui: &mut Ui, lake: &mut Lake) {
    declared::rows(ui, lake);
    ui.collapsing("Outline", |ui| {
        land::points(
            ui,
            &mut lake.outline,
            3,
            |ui, corner| coordinates(ui, "corner", corner.as_mut()),
            |a, b| a.lerp(*b, 0.5),
        );
    });
    ui.collapsing("Shore waves", |ui| declared::rows(ui, &mut lake.surf));
    ui.collapsing("Waves", |ui| {
        waves::spectra(ui, &mut lake.spectra, Some(300.0));
        waves::listed(ui, &mut lake.waves, 2.0);
    });
}

fn river(ui: &mut Ui, river: &mut RiverSource) {
    row(ui, "carves", |ui| ui.checkbox(&mut river.carve, ""));
    free_number(ui, "density", &mut river.density, 990.0..=1250.0, "kg/m³");
    let mut listed = river.waves.is_some();
    if row(ui, "list its waves", |ui| ui.checkbox(&mut listed, "")).changed() {
        river.waves = listed.then(Vec::new);
    }
    river.waves.iter_mut().for_each(|own| waves::listed(ui, own, 3.0));
    match &mut river.course {
        CourseSource::Spline(points) => {
            drop(ui.collapsing("Points", |ui| land::points(ui, points, 2, declared::rows, between)))
        }
        CourseSource::Flow(file) => flow(ui, file),
        _ => {}
    }
}

fn between(from: &RiverPoint, to: &RiverPoint) -> RiverPoint {
    let mut point =
        RiverPoint::new(from.position.midpoint(to.position), from.width.midpoint(to.width));
    point.level = from.level.zip(to.level).map(|(from, to)| from.midpoint(to));
    point.speed(from.speed.midpoint(to.speed)).depth(from.depth.midpoint(to.depth))
}

fn flow(ui: &mut Ui, file: &mut FlowFile) {
    land::file(ui, &file.path);
    coordinates(ui, "origin", file.origin.as_mut());
    coordinates(ui, "extent", file.extent.as_mut());
    free_number(ui, "speed", &mut file.speed, 0.1..=8.0, "m/s");
    free_number(ui, "depth", &mut file.depth, 0.1..=10.0, "m");
    optional(ui, ["set level", "level"], &mut file.level, 0.0, -10.0..=50.0, "m");
}

/// If a lake or a river has just been removed, drops its look and renumbers those of the later ones.
fn forget_look<T: PartialEq>(
    look: &mut Look,
    basin: fn(usize) -> Basin,
    before: &[T],
    after: &[T],
) {
    if after.len() < before.len() {
        let removed = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        look.basins.retain(|own| own.basin != basin(removed));
        for index in removed + 1..before.len() {
            let own = look.basins.iter_mut().find(|own| own.basin == basin(index));
            own.into_iter().for_each(|own| own.basin = basin(index - 1));
        }
    }
}
