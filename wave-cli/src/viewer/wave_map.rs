//! Arrows over the water that show the waves' direction, coloured by their height.

use super::Session;
use super::handles::Viewport;
use egui::{Align2, Color32, FontId, Pos2, Stroke, Ui, Vec2};
use wave_core::Surface;
use wave_core::glam::{DVec2, dvec3};

/// The distance between arrows, in points.
const SPACING: f32 = 34.0;

/// The colours of a height of 0, half that offshore, all of it, and half as much again.
const COLOURS: [Color32; 4] = [
    Color32::from_rgb(0x40, 0x30, 0xC0),
    Color32::from_rgb(0x20, 0xD0, 0xC0),
    Color32::from_rgb(0xFF, 0xF0, 0x50),
    Color32::from_rgb(0xFF, 0x30, 0x20),
];

fn colour(share: f64) -> Color32 {
    let position = (2.0 * share as f32).clamp(0.0, 2.999);
    COLOURS[position as usize].lerp_to_gamma(COLOURS[position as usize + 1], position.fract())
}

/// The direction on the screen and the significant height of the waves under a point of the window.
fn waves_under(viewport: &Viewport, surface: &Surface, at: Pos2) -> Option<(Vec2, f64)> {
    let level = surface.level() + surface.tide();
    let point = viewport.to_plane(at, level)?;
    let place = surface.sea().site().map(|site| site.place(point));
    if place
        .is_some_and(|place| place.bed_height > level || place.basin != wave_core::site::Basin::Sea)
    {
        return None;
    }
    let waves = surface.local_waves(point);
    let ahead: DVec2 =
        point + waves.direction * (0.01 * viewport.0.eye.distance(dvec3(point.x, level, point.y)));
    let towards = viewport.to_window(dvec3(ahead.x, level, ahead.y))? - at;
    Some((towards.normalized(), waves.significant_height))
}

/// Draws them, and a key. The picture fills `ui`, and is `size` pixels.
pub fn show(ui: &Ui, session: &Session, size: [u32; 2]) -> Option<()> {
    let (area, painter) = (ui.max_rect(), ui.painter());
    let viewport = Viewport(session.frame(size).ok()?.view, area);
    let surface = session.world.sea.at(session.world.time()).ok()?;
    let offshore = surface.summary().significant_height.max(1e-6);
    let [columns, rows] = [area.width(), area.height()].map(|side| (side / SPACING) as u16);
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let at = area.min + (Vec2::new(column.into(), row.into()) + Vec2::splat(0.5)) * SPACING;
        if let Some((heading, height)) = waves_under(&viewport, &surface, at) {
            let arrow = heading * (SPACING * (0.3 + 0.4 * (height / offshore).min(1.5) as f32));
            painter.arrow(at - 0.5 * arrow, arrow, Stroke::new(2.0, colour(height / offshore)));
        }
    }
    for step in 0..4_u8 {
        let (share, at) = (
            0.5 * f64::from(step),
            area.right_top() + Vec2::new(-12.0, 20.0 + 18.0 * f32::from(3 - step)),
        );
        let key = egui::Rect::from_min_size(at - Vec2::new(58.0, 9.0), Vec2::new(62.0, 18.0));
        painter.rect_filled(key, 0.0, Color32::from_black_alpha(190));
        painter.text(
            at,
            Align2::RIGHT_CENTER,
            format!("{:.2} m", share * offshore),
            FontId::proportional(13.0),
            colour(share),
        );
    }
    Some(())
}
