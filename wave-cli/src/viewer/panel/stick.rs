//! An on-screen joystick, which drives the boat on a touch screen.

use super::layout::Layout;
use super::widgets::{ACCENT, GAP};
use egui::{Align2, Area, Context, Id, Sense, Vec2, vec2};
use wave_core::glam::{DVec2, dvec2};

/// In points: the knob's radius, and how far it travels.
const KNOB: f32 = 22.0;
const TRAVEL: f32 = 36.0;

/// Shows the stick, and gives how far it is pushed right and up, from −1 to 1.
pub fn stick(context: &Context, panel_shown: bool) -> DVec2 {
    let window = context.content_rect();
    let covered = window.bottom() - Layout::new(window, panel_shown).free.bottom();
    let area =
        Area::new(Id::unique("stick")).anchor(Align2::RIGHT_BOTTOM, vec2(-GAP, -covered - GAP));
    let shown = area.fade_in(false).show(context, |ui| {
        let (base, held) = ui.allocate_exact_size(Vec2::splat(2.0 * (KNOB + TRAVEL)), Sense::DRAG);
        let pull = held.interact_pointer_pos().map_or(Vec2::ZERO, |at| at - base.center());
        let push = pull / pull.length().max(TRAVEL);
        let fill = ui.visuals().window_fill.gamma_multiply(0.7);
        ui.painter().circle_filled(base.center(), KNOB + TRAVEL, fill);
        ui.painter().circle_filled(base.center() + TRAVEL * push, KNOB, ACCENT);
        push
    });
    dvec2(shown.inner.x.into(), (-shown.inner.y).into())
}
