//! Where the panel goes in a window of any size, and what it leaves free.

use super::widgets::{BAR, GAP, WIDTH};
use egui::{Rect, Vec2, vec2};

/// In a window narrower than this, in points, there is little room beside the panel.
pub const NARROW: f32 = WIDTH + 7.0 * GAP + 260.0;
/// And in one narrower than this there is none, even on a phone that is turned on its side.
const NARROWEST: f32 = WIDTH + 7.0 * GAP + 150.0;

/// A row's label, slider and field need this width. In less, the panel runs off the window.
const LEAST_WIDTH: f32 = 240.0;

/// The share of the window's height that the panel takes when it lies along the bottom.
const SHEET_SHARE: f32 = 0.55;

pub struct Layout {
    /// Whether the panel lies along the bottom, with the time bar in it, and not down the left.
    pub sheet: bool,
    /// The size of the panel's contents.
    pub panel: Vec2,
    /// The part of the window that neither the panel nor the time bar covers.
    pub free: Rect,
}

impl Layout {
    pub fn new(window: Rect, panel_shown: bool) -> Self {
        let size = window.size();
        let sheet = size.x < if size.x < size.y { NARROW } else { NARROWEST };
        let outer = if sheet { vec2(size.x, SHEET_SHARE * size.y) } else { vec2(0.0, size.y) };
        let mut panel = (outer - Vec2::splat(4.0 * GAP)).max(Vec2::ZERO);
        let mut free = window;
        panel.x = if sheet { panel.x.max(LEAST_WIDTH) } else { WIDTH };
        if panel_shown && sheet {
            free.max.y -= panel.y + 3.0 * GAP;
        } else if panel_shown {
            (free.min.x, free.max.y) = (free.min.x + WIDTH + 3.0 * GAP, free.max.y - BAR);
        }
        Self { sheet, panel, free }
    }
}
