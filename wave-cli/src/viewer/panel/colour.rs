//! A colour's picker, and a field for its hex code.

use egui::color_picker::{Alpha, color_picker_color32};
use egui::{Button, Color32, Popup, PopupCloseBehavior, TextEdit, Ui};
use wave_core::look::Colour;

/// The side of the picker's square, in points.
const PICKER: f32 = 160.0;

pub fn colour(ui: &mut Ui, colour: &mut Colour) {
    let old = colour.map(|channel| (255.0 * channel).round() as u8);
    let mut codes = old;
    picker(ui, &mut codes);
    hex_field(ui, &mut codes);
    if codes != old {
        *colour = codes.map(|code| f32::from(code) / 255.0);
    }
}

/// egui's own button opens a picker that would cover a phone's screen.
fn picker(ui: &mut Ui, codes: &mut [u8; 3]) {
    let mut colour = Color32::from_rgb(codes[0], codes[1], codes[2]);
    let button = ui.add_sized([40.0, 20.0], Button::new("").fill(colour));
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.spacing_mut().slider_width = PICKER;
        if color_picker_color32(ui, &mut colour, Alpha::Opaque) {
            *codes = [colour.r(), colour.g(), colour.b()];
        }
    });
}

/// Takes `#rrggbb` or `#rgb`, with or without the `#`. Other text is shown in red, and changes nothing.
fn hex_field(ui: &mut Ui, codes: &mut [u8; 3]) {
    let parse = |text: &str| {
        let digits = text.trim().trim_start_matches('#');
        Color32::from_hex(&format!("#{digits}")).ok().filter(|_| matches!(digits.len(), 3 | 6))
    };
    let (id, [r, g, b]) = (ui.auto_id_with("hex"), *codes);
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut text = typed.unwrap_or_else(|| format!("#{r:02x}{g:02x}{b:02x}"));
    let tone = parse(&text).is_none().then_some(ui.visuals().error_fg_color);
    let field =
        ui.add(TextEdit::singleline(&mut text).id(id).desired_width(68.0).text_color_opt(tone));
    if let Some(colour) = parse(&text).filter(|_| field.changed()) {
        *codes = [colour.r(), colour.g(), colour.b()];
    }
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
}
