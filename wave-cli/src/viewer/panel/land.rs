//! The Land page: the bed, its landforms and its materials.

use super::widgets::{
    coordinates, heading, list, menu, number, optional, row, seed, segments, settings,
};
use crate::viewer::Session;
use crate::viewer::import::file_name;
use egui::{DragValue, Ui};
use std::path::Path;
use wave_core::glam::{DVec2, Vec3Swizzles};
use wave_core::limits::MAP_SIDE;
use wave_core::look::TerrainKind;
use wave_core::site::Edge;
use wave_io::site::Bed;
use wave_io::terrain::{Form, FormKind};

pub fn show(ui: &mut Ui, session: &mut Session) {
    let (scene, middle) = (&mut session.world.scene, session.rig.camera.target);
    let mut site = scene.site.clone();
    let hill = || {
        let profile =
            vec![[0.0, 6.0, 2.0], [15.0, 0.5, 0.2], [45.0, -1.0, 0.1], [80.0, -13.0, 0.0]];
        let mut form = Form::new(FormKind::Raise, vec![middle], profile);
        (form.wander, form.grain, form.blend) = (6.0, 25.0, 1.0);
        form
    };
    heading(ui, "Bed");
    if let Some(bed) = &mut site.bed {
        map(ui, bed);
        heading(ui, "Landforms");
        seed(ui, &mut bed.seed);
        list(ui, "Form", &mut bed.forms, form);
        if ui.button("Add a hill").clicked() {
            bed.forms.push(hill());
        }
        heading(ui, "Terrain");
        row(ui, "drawn", |ui| ui.checkbox(&mut bed.drawn, ""));
        segments(ui, &mut scene.terrain.kind, TerrainKind::ALL);
        settings(ui, &mut scene.terrain);
    } else if ui.button("Add an island").clicked() {
        let plain = Bed::plain(middle.y - 12.0, middle.xz() - 128.0, DVec2::splat(256.0));
        site.bed.insert(plain).forms.push(hill());
    }
    session.set_site(site);
}

pub fn file(ui: &mut Ui, path: &Path) {
    row(ui, "file", |ui| ui.add(egui::Label::new(file_name(path)).truncate()));
}

fn map(ui: &mut Ui, bed: &mut Bed) {
    if let Some(source) = &mut bed.file {
        file(ui, &source.path);
        source.range.iter_mut().for_each(|range| coordinates(ui, "range", range));
    } else {
        optional(ui, ["set the plain", "height"], &mut bed.height, -10.0, -100.0..=100.0, "m");
        let mut size = bed.size.unwrap_or([513; 2]);
        let mut field = |ui: &mut Ui, axis: usize| {
            ui.add(DragValue::new(&mut size[axis]).range(2..=MAP_SIDE).update_while_editing(false))
                .changed()
        };
        if row(ui, "size", |ui| field(ui, 0) | field(ui, 1)) {
            bed.size = Some(size);
        }
    }
    if let Some([origin, extent]) = &mut bed.area {
        coordinates(ui, "origin", origin.as_mut());
        coordinates(ui, "extent", extent.as_mut());
    }
    row(ui, "edge", |ui| {
        segments(ui, &mut bed.edge, &[("sink", Edge::Sink), ("extend", Edge::Extend)])
    });
}

fn form(ui: &mut Ui, form: &mut Form) {
    row(ui, "kind", |ui| menu(ui, "kind", &mut form.kind, FormKind::ALL));
    if form.points.len() > 2 {
        row(ui, "closed", |ui| ui.checkbox(&mut form.closed, ""));
    }
    number(ui, "fade", &mut form.fade, 0.0..=200.0, "m");
    number(ui, "blend", &mut form.blend, 0.0..=20.0, "m");
    number(ui, "wander", &mut form.wander, 0.0..=50.0, "m");
    number(ui, "grain", &mut form.grain, 1.0..=500.0, "m");
    number(ui, "ridged", &mut form.ridged, 0.0..=1.0, "");
    ui.collapsing("Points", |ui| {
        let least = if form.closed { 3 } else { 1 };
        points(
            ui,
            &mut form.points,
            least,
            |ui, point| coordinates(ui, "point", point.as_mut()),
            |a, b| a.lerp(*b, 0.5),
        );
    });
    ui.collapsing("Profile: distance, height, roughness", |ui| {
        let between = |a: &[f64; 3], b: &[f64; 3]| std::array::from_fn(|i| a[i].midpoint(b[i]));
        let mut profile = form.profile.clone();
        points(ui, &mut profile, 1, |ui, knot| coordinates(ui, "", knot), between);
        if profile.is_sorted_by(|near, far| far[0] - near[0] >= 1e-3) {
            form.profile = profile;
        }
    });
}

/// Edits a polyline's points. Buttons add one halfway to the next, or remove one down to `least`.
pub fn points<T>(
    ui: &mut Ui,
    line: &mut Vec<T>,
    least: usize,
    edit: impl Fn(&mut Ui, &mut T),
    between: impl Fn(&T, &T) -> T,
) {
    let (mut added, mut removed, count) = (None, None, line.len());
    for (index, point) in line.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            edit(ui, point);
            row(ui, "", |ui| {
                if ui.small_button("Add one").clicked() {
                    added = Some(index.min(count.saturating_sub(2)));
                }
                if count > least && ui.small_button("Remove").clicked() {
                    removed = Some(index);
                }
            });
        });
    }
    if let Some(index) = added {
        line.insert(index + 1, between(&line[index], &line[(index + 1) % count]));
    } else if let Some(index) = removed {
        line.remove(index);
    }
}
