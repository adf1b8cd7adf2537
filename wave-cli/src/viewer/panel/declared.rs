//! Rows for physical settings, as the core declares them.

use super::widgets::{coordinates, free_number, number, optional, row, seed};
use egui::Ui;
use wave_core::Physics;
use wave_core::settings::{Declared, Field};

/// A row for each setting. One with no usual range gets a field and no slider.
pub fn rows(ui: &mut Ui, desc: &mut impl Declared) {
    rows_under(ui, desc, Physics::V2);
}

/// The same, less the settings that this physics does not have.
pub fn rows_under(ui: &mut Ui, desc: &mut impl Declared, physics: Physics) {
    rows_where(ui, desc, |since| since <= physics);
}

/// Only the settings that came with this physics.
pub fn rows_since(ui: &mut Ui, desc: &mut impl Declared, physics: Physics) {
    rows_where(ui, desc, |since| since == physics);
}

fn rows_where(ui: &mut Ui, desc: &mut impl Declared, shown: impl Fn(Physics) -> bool) {
    for (setting, field) in desc.fields().filter(|(setting, _)| shown(setting.since)) {
        let (name, unit) = (setting.name, setting.unit);
        let range = setting.slider.clone().or(setting.range.clone()).unwrap_or(0.0..=1.0);
        let counts = *range.start() as usize..=*range.end() as usize;
        match field {
            Field::Number(value) if setting.slider.is_some() => {
                free_number(ui, name, value, range, unit)
            }
            Field::Number(value) => coordinates(ui, name, std::array::from_mut(value)),
            Field::OptionalNumber(value) => {
                optional(ui, [&format!("set {name}"), name], value, setting.first, range, unit);
            }
            Field::Count(count) | Field::OptionalCount(Some(count)) => {
                number(ui, name, count, counts, unit)
            }
            Field::OptionalCount(None) => {}
            Field::Seed(value) => seed(ui, value),
            Field::Switch(on) => drop(row(ui, name, |ui| ui.checkbox(on, ""))),
            Field::Point(point) => coordinates(ui, name, point.as_mut()),
            Field::Vector(vector) => coordinates(ui, name, vector.as_mut()),
        }
    }
}
