//! The panel's style, and the few kinds of row that it is made of.

use super::colour::colour;
use egui::emath::Numeric;
use egui::{Align, Align2, Color32, Context, Layout, RichText, Slider, SliderClamping, Ui, vec2};
use std::ops::RangeInclusive;
use wave_core::limits::POSITION;
use wave_core::look::Settings;

/// In points: the panel's contents, a row's label and its number, and the space round a card.
pub const WIDTH: f32 = 320.0;
const LABEL: f32 = 112.0;
const FIELD: f32 = 68.0;
pub const GAP: f32 = 10.0;
/// The height of the time bar, with the space below it.
pub const BAR: f32 = 20.0 + 3.0 * GAP;

pub const ACCENT: Color32 = Color32::from_rgb(0x6C, 0xD0, 0xE4);

pub fn set_style(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.spacing.slider_rail_height = 4.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.window_fill = Color32::from_rgba_unmultiplied(0x10, 0x19, 0x23, 240);
        visuals.extreme_bg_color = Color32::from_rgb(0x09, 0x0F, 0x16);
        visuals.error_fg_color = Color32::from_rgb(0xFF, 0x8E, 0x7C);
        visuals.selection.bg_fill = Color32::from_rgb(0x17, 0x74, 0x8E);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.55 };
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(0x2A, 0x38, 0x47);
        widgets.noninteractive.fg_stroke.color = Color32::from_rgb(0xC4, 0xD0, 0xDA);
        widgets.inactive.fg_stroke.color = Color32::from_rgb(0xDA, 0xE4, 0xEC);
        for (widget, fill) in [
            (&mut widgets.inactive, Color32::from_rgb(0x26, 0x35, 0x45)),
            (&mut widgets.open, Color32::from_rgb(0x26, 0x35, 0x45)),
            (&mut widgets.hovered, Color32::from_rgb(0x34, 0x4A, 0x60)),
            (&mut widgets.active, Color32::from_rgb(0x17, 0x74, 0x8E)),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) = (fill, fill, 4.into());
        }
    });
}

/// A rounded box in a corner of the window, whose contents are `width` across.
pub fn card(context: &Context, id: &str, corner: Align2, width: f32, add: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(egui::Id::unique(id)).anchor(corner, -GAP * corner.to_sign());
    area.fade_in(false).show(context, |ui| {
        let frame = egui::Frame::new().fill(ui.visuals().window_fill);
        frame.corner_radius(8).inner_margin(GAP).show(ui, |ui| {
            ui.set_width(width);
            add(ui);
        });
    });
}

/// A key as a label: `sun_azimuth` is "Sun azimuth".
pub fn title(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(1.0).color(ACCENT));
}

pub fn row<R>(ui: &mut Ui, key: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let size = vec2(LABEL, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(LABEL);
            ui.add(egui::Label::new(title(key)).truncate());
        });
        add(ui)
    });
    row.inner
}

/// A slider over `range`, and a field that is clamped to it.
pub fn number<T: Numeric>(
    ui: &mut Ui,
    key: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    unit: &str,
) {
    slider(ui, key, value, range.clone(), range, unit);
}

/// A slider over the usual `range`, and a field that takes any number. The core validates it.
pub fn free_number<T: Numeric>(
    ui: &mut Ui,
    key: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    unit: &str,
) {
    slider(ui, key, value, range, T::MIN..=T::MAX, unit);
}

fn slider<T: Numeric>(
    ui: &mut Ui,
    key: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    allowed: RangeInclusive<T>,
    unit: &str,
) {
    let (low, high) = (range.start().to_f64(), range.end().to_f64());
    let logarithmic = low > 0.0 && high > 50.0 * low;
    let suffix = match unit {
        "" => String::new(),
        "degrees" => "°".into(),
        _ => format!(" {unit}"),
    };
    let step = if logarithmic { value.to_f64().max(low) / 100.0 } else { (high - low) / 300.0 };
    let mut edited = *value;
    let changed = row(ui, key, |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - FIELD - 12.0;
        let slider = Slider::new(&mut edited, range).clamping(SliderClamping::Edits);
        let dragged = ui.add(slider.logarithmic(logarithmic).show_value(false)).changed();
        let field = egui::DragValue::new(&mut edited).range(allowed).clamp_existing_to_range(false);
        let field = field.speed(step).suffix(suffix).update_while_editing(false);
        dragged | ui.add_sized([FIELD, 20.0], field).changed()
    });
    if changed && edited.to_f64().is_finite() {
        *value = edited;
    }
}

/// A checkbox for an optional number, which starts at `first`, and a slider while it is set.
pub fn optional(
    ui: &mut Ui,
    [switch, key]: [&str; 2],
    value: &mut Option<f64>,
    first: f64,
    range: RangeInclusive<f64>,
    unit: &str,
) {
    let mut given = value.is_some();
    if row(ui, switch, |ui| ui.checkbox(&mut given, "")).changed() {
        *value = given.then_some(first);
    }
    if let Some(value) = value {
        free_number(ui, key, value, range, unit);
    }
}

/// A field for each of a few lengths, with no slider.
pub fn coordinates<const N: usize>(ui: &mut Ui, key: &str, values: &mut [f64; N]) {
    row(ui, key, |ui| {
        let width = (ui.available_width() / N as f32 - 6.0).min(FIELD - 8.0);
        ui.spacing_mut().button_padding.x = 2.0;
        for value in values {
            let field = egui::DragValue::new(value).speed(0.05).max_decimals(2).range(POSITION);
            ui.add_sized([width, 20.0], field.update_while_editing(false));
        }
    });
}

/// A seed, and a button that increments it.
pub fn seed<T: Copy + Into<u64> + TryFrom<u64>>(ui: &mut Ui, seed: &mut T) {
    row(ui, "seed", |ui| {
        let number: u64 = (*seed).into();
        ui.label(number.to_string());
        if ui.small_button("Next").clicked() {
            *seed = T::try_from(number.wrapping_add(1)).or(T::try_from(0)).unwrap_or(*seed);
        }
    });
}

/// A row for each number and colour that the core lists.
pub fn settings(ui: &mut Ui, table: &mut impl Settings) {
    for setting in table.numbers() {
        number(ui, setting.name, setting.value, setting.range, setting.unit);
    }
    for (key, value) in table.colours() {
        row(ui, key, |ui| colour(ui, value));
    }
}

/// A button for each choice, which together fill the line. Where equal ones would not fit, each is
/// as wide as its name, in smaller letters if need be.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, all: &[(&str, T)]) {
    const PADDING: f32 = 2.0;
    const SPACING: f32 = 2.0;
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (SPACING, 0.0);
        let (font, count) = (egui::TextStyle::Button.resolve(ui.style()), all.len() as f32);
        let measure =
            |name| ui.painter().layout_no_wrap(title(name), font.clone(), ACCENT).size().x;
        let names: Vec<f32> = all.iter().map(|(name, _)| measure(name)).collect();
        let room = ui.available_width() - count * (SPACING + 2.0 * PADDING);
        let (equal, total) =
            (names.iter().all(|name| count * name <= room), names.iter().sum::<f32>());
        let scale = (room / total).clamp(0.5, 1.0);
        for (&(name, choice), own) in all.iter().zip(names) {
            let width =
                if equal { room / count } else { scale * own + (room - scale * total) / count };
            let text = RichText::new(title(name)).size(scale * font.size);
            let button = egui::Button::new(text).wrap_mode(egui::TextWrapMode::Extend);
            if ui
                .add_sized([width + 2.0 * PADDING, 22.0], button.selected(*value == choice))
                .clicked()
            {
                *value = choice;
            }
        }
    });
}

pub fn menu<T: Copy + PartialEq>(ui: &mut Ui, id: &str, value: &mut T, all: &[(&str, T)]) {
    let current = all.iter().find(|(_, choice)| choice == value).map_or("", |(name, _)| name);
    let menu = egui::ComboBox::from_id_salt(id).width(ui.available_width() - 6.0).height(400.0);
    menu.selected_text(title(current)).show_ui(ui, |ui| {
        for &(name, choice) in all {
            ui.selectable_value(value, choice, title(name));
        }
    });
}

/// A folding section for each item, with a button that removes it.
pub fn list<T>(ui: &mut Ui, name: &str, items: &mut Vec<T>, mut edit: impl FnMut(&mut Ui, &mut T)) {
    let (mut number, few) = (0, items.len() <= 2);
    items.retain_mut(|item| {
        number += 1;
        let section = egui::CollapsingHeader::new(format!("{name} {number}")).default_open(few);
        let removed = section.show_unindented(ui, |ui| {
            edit(ui, item);
            row(ui, "", |ui| ui.small_button("Remove").clicked())
        });
        removed.body_returned != Some(true)
    });
}
