//! The Bodies page: one body at a time, with its scale, its weight and its hull's diagnosis.

use super::widgets::{coordinates, free_number, heading, row, segments, title};
use crate::viewer::import::file_name;
use crate::viewer::session::{Request, Session};
use anyhow::Result;
use egui::{Button, DragValue, Ui};
use wave_core::float::{Body, Weight};
use wave_core::mesh::Solid;
use wave_core::{Physics, WATER_DENSITY};
use wave_io::body::{BodyDesc, Shape};
use wave_io::mesh::{FileUp, MeshFile};

#[derive(Default)]
pub struct Bodies {
    /// The body while a slider is held. Building a hull can take seconds, so that waits for the release.
    draft: Option<(usize, BodyDesc)>,
    /// The body that the page last showed, and how it floats.
    report: Option<(BodyDesc, Report)>,
}

struct Report {
    /// Of its mesh, if it has one.
    diagnosis: Option<String>,
    draft: Option<f64>,
    /// Why it sinks or capsizes.
    warning: Option<String>,
}

impl Bodies {
    /// Makes the page diagnose the mesh again, whose file may have changed.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.show_selected(ui, session);
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            if ui.button("Drive a speedboat").clicked() {
                session.requests.push(Request::LaunchSpeedboat);
            }
            if session.world.sea.physics() == Physics::V1 {
                return;
            }
            if ui.button("Splash").clicked() {
                session.attempt(Session::splash);
            }
            if ui.button("Great wave").clicked() {
                session.attempt(Session::send_great_wave);
            }
        });
    }

    fn show_selected(&mut self, ui: &mut Ui, session: &mut Session) {
        let count = session.world.scene.bodies.len();
        if count > 0 {
            selector(ui, session, count);
        }
        let index = session.selected;
        let Some(desc) = session.world.scene.bodies.get(index) else {
            ui.weak("Nothing floats here. Click the water for a crate, or drop a model on it.");
            return;
        };
        let Some(body) = session.world.bodies.bodies.get(index) else {
            ui.weak("It is added at a later time.");
            return;
        };
        let held = self.draft.take().filter(|(held, _)| *held == index);
        let mut draft = held.map_or_else(|| desc.clone(), |(_, draft)| draft);
        controls(ui, &mut draft, desc, body);
        if session.world.sea.physics() != Physics::V1 {
            super::declared::rows(ui, &mut draft.behaviour);
        }
        self.show_report(ui, desc, body);
        if draft != *desc && ui.input(|input| input.pointer.any_down()) {
            self.draft = Some((index, draft));
        } else if draft != *desc {
            session.requests.push(Request::SetBody(index, draft.into()));
        }
    }

    fn show_report(&mut self, ui: &mut Ui, desc: &BodyDesc, body: &Body) {
        let old = self.report.take_if(|(old, _)| old != desc);
        let (_, report) = self.report.get_or_insert_with(|| {
            let same_mesh =
                old.filter(|(old, _)| (&old.shape, &old.hull) == (&desc.shape, &desc.hull));
            let diagnose = || diagnosis(desc).unwrap_or_else(|error| Some(format!("{error:#}")));
            let upright = body.hull.upright(&body.mass).ok().flatten();
            let report = Report {
                diagnosis: same_mesh.map_or_else(diagnose, |(_, old)| old.diagnosis),
                draft: upright.map(|upright| upright.hydrostatics.draft),
                warning: body.hull.warning(&body.mass).ok().flatten().map(|why| why.to_string()),
            };
            (desc.clone(), report)
        });
        heading(ui, "Hull");
        let [least, most] = body.hull.bounds();
        let [length, height, width] = (most - least).to_array();
        let draft = report.draft.map(|draft| format!(", draft {draft:.2} m")).unwrap_or_default();
        ui.label(format!("{length:.2} × {width:.2} m, {height:.2} m high{draft}"));
        report.diagnosis.iter().for_each(|diagnosis| drop(ui.label(diagnosis)));
        if let Some(warning) = &report.warning {
            ui.colored_label(ui.visuals().warn_fg_color, title(warning));
        }
    }
}

/// What `trochoid hull` says of the body's model file, with its warnings.
fn diagnosis(desc: &BodyDesc) -> Result<Option<String>> {
    let Shape::Mesh(path, import) = desc.hull.shape.as_ref().unwrap_or(&desc.shape) else {
        return Ok(None);
    };
    let file = MeshFile::load(path, *import)?;
    let (_, diagnosis) = Solid::repair(&file.mesh(&desc.hull.exclude)?, &desc.hull.repair)?;
    Ok(Some([vec![title(&diagnosis.to_string())], file.warnings()].concat().join("\n")))
}

fn selector(ui: &mut Ui, session: &mut Session, count: usize) {
    let mut number = session.selected.min(count - 1) + 1;
    ui.horizontal(|ui| {
        number -= usize::from(ui.add_enabled(number > 1, Button::new("<")).clicked());
        let field = DragValue::new(&mut number).range(1..=count).suffix(format!(" of {count}"));
        ui.add_sized([56.0, 20.0], field.update_while_editing(false));
        number += usize::from(ui.add_enabled(number < count, Button::new(">")).clicked());
        session.selected = number - 1;
        if ui.button("Look at").clicked() {
            session.look_at(number - 1);
        }
        if ui.button("Remove").clicked() {
            session.attempt(|session| session.remove_body(number - 1));
        }
    });
}

/// Edits `draft`, a copy of `desc`, from which `body` was built.
fn controls(ui: &mut Ui, draft: &mut BodyDesc, desc: &BodyDesc, body: &Body) {
    let name = match &desc.shape {
        Shape::Mesh(path, _) => file_name(path),
        Shape::Model(model) => format!("{model:?}"),
        Shape::Box(_) => "Box".into(),
        Shape::Sphere(_) => "Sphere".into(),
        _ => "Capsule".into(),
    };
    row(ui, "shape", |ui| ui.add(egui::Label::new(name).truncate()));
    if let Shape::Mesh(_, import) = &mut draft.shape {
        let old = *import;
        free_number(ui, "scale", &mut import.scale, 1e-4..=100.0, "");
        row(ui, "up axis", |ui| segments(ui, &mut import.up, FileUp::ALL));
        let (ratio, turned) = (import.scale / old.scale, import.up != old.up);
        if ratio != 1.0 || turned {
            // It keeps its density, and floats as it did.
            draft.weight = draft.weight.map(|weight| match weight {
                Weight::Mass(mass) => Weight::Mass(mass * ratio.powi(3)),
                Weight::Draft(draft) => Weight::Draft(draft * ratio),
                other => other,
            });
            draft.centre_of_mass = draft.centre_of_mass.filter(|_| !turned).map(|at| at * ratio);
            draft.inertia = draft.inertia.filter(|_| !turned).map(|of| of * ratio.powi(5));
            draft.inertia_off_diagonal *= if turned { 0.0 } else { ratio.powi(5) };
        }
    }
    let capacity = WATER_DENSITY * body.hull.volume();
    let (unit, kilograms) = if capacity < 5000.0 { ("kg", 1.0) } else { ("t", 1000.0) };
    let mass = match draft.weight {
        Some(Weight::Mass(mass)) => mass / kilograms,
        _ => body.mass.mass / kilograms,
    };
    let (mut edited, most) = (mass, capacity / kilograms);
    free_number(ui, "mass", &mut edited, 0.01 * most..=most, unit);
    if edited != mass {
        draft.weight = Some(Weight::Mass(edited * kilograms));
    }
    let centre = draft.centre_of_mass.unwrap_or(body.mass.centre);
    let mut edited = centre;
    coordinates(ui, "centre of mass", edited.as_mut());
    if edited != centre {
        draft.centre_of_mass = Some(edited);
    }
}
