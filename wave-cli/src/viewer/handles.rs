//! Handles in the picture, by which rivers' points and lakes' corners are dragged, and the ring
//! round the selected body.

use super::Session;
use anyhow::Result;
use egui::{Color32, Id, Painter, Pos2, Rect, Sense, Stroke, Ui};
use wave_core::glam::{DVec2, DVec3, Vec3Swizzles, dvec3, vec2};
use wave_gpu::View;
use wave_io::site::CourseSource;

/// In points.
const RADIUS: f32 = 6.0;
/// How far from the eye a handle may be dragged, in metres.
const FARTHEST: f64 = 20_000.0;

const RIVER: Color32 = Color32::from_rgb(0xFF, 0xB4, 0x3C);
const LAKE: Color32 = Color32::from_rgb(0xF0, 0xF4, 0xF8);

/// The camera, and where its picture lies in the window.
pub struct Viewport(pub View, pub Rect);

impl Viewport {
    pub fn to_window(&self, point: DVec3) -> Option<Pos2> {
        let Self(view, area) = self;
        let clip = view.to_clip() * (point - view.eye).as_vec3().extend(1.0);
        (clip.w > 0.1)
            .then(|| area.center() + area.size() * egui::vec2(clip.x, -clip.y) / (2.0 * clip.w))
    }

    /// Where the ray through a point of the window meets the horizontal plane at `height`.
    pub fn to_plane(&self, pointer: Pos2, height: f64) -> Option<DVec2> {
        let Self(view, area) = self;
        let point = 2.0 * (pointer - area.center()) / area.size();
        let ray = view
            .from_clip()
            .project_point3(vec2(point.x, -point.y).extend(1.0))
            .as_dvec3()
            .normalize();
        let distance = (height - view.eye.y) / ray.y;
        (0.0..FARTHEST).contains(&distance).then(|| (view.eye + distance * ray).xz())
    }

    /// Draws a line of handles, each at a height, and moves the one that is being dragged.
    fn polyline<'a>(
        &self,
        ui: &Ui,
        id: Id,
        colour: Color32,
        points: impl Iterator<Item = (&'a mut DVec2, f64)>,
    ) {
        let mut previous = None;
        for (index, (place, height)) in points.enumerate() {
            let (id, centre) = (id.with(index), self.to_window(dvec3(place.x, height, place.y)));
            if let Some(ends) = std::mem::replace(&mut previous, centre).zip(centre) {
                ui.painter().line_segment(ends.into(), Stroke::new(1.5, colour));
            }
            let Some(centre) = centre else { continue };
            let area = Rect::from_center_size(centre, egui::Vec2::splat(4.0 * RADIUS));
            let handle = ui.interact(area, id, Sense::CLICK | Sense::DRAG);
            let radius = if handle.hovered() || handle.dragged() { 1.4 * RADIUS } else { RADIUS };
            ui.painter().circle(centre, radius, colour, Stroke::new(1.5, Color32::BLACK));
            // Fix the height during a drag: a river that follows the bed changes level with each bake.
            let drag_height = ui.data_mut(|data| {
                let drag_height = data.get_temp_mut_or(id, height);
                *drag_height = if handle.dragged() { *drag_height } else { height };
                *drag_height
            });
            let pointer = handle.interact_pointer_pos().filter(|_| handle.dragged());
            *place =
                pointer.and_then(|pointer| self.to_plane(pointer, drag_height)).unwrap_or(*place);
        }
    }
}

/// Rings the body that the Bodies page shows. The picture fills `area`, and is `size` pixels.
pub fn mark_selected(
    painter: &Painter,
    area: Rect,
    session: &Session,
    size: [u32; 2],
) -> Option<()> {
    let viewport = Viewport(session.frame(size).ok()?.view, area);
    let (middle, diagonal) = session.bounds_of(session.selected)?;
    let up = viewport.0.rotation.row(1).truncate().as_dvec3();
    let (centre, top) =
        (viewport.to_window(middle)?, viewport.to_window(middle + 0.6 * diagonal * up)?);
    let stroke = Stroke::new(1.5, LAKE.gamma_multiply(0.6));
    painter.circle_stroke(centre, centre.distance(top).max(2.0 * RADIUS), stroke);
    Some(())
}

/// Draws the handles and applies drags. The picture fills `ui`, and is `size` pixels.
pub fn show(ui: &Ui, session: &mut Session, size: [u32; 2]) -> Result<()> {
    let viewport = Viewport(session.frame(size)?.view, ui.max_rect());
    let (mut source, sea) = (session.world.scene.site.clone(), &session.world.sea);
    for (index, lake) in source.lakes.iter_mut().enumerate() {
        let level = lake.level;
        viewport.polyline(
            ui,
            Id::unique(("lake", index)),
            LAKE,
            lake.outline.iter_mut().map(|corner| (corner, level)),
        );
    }
    let water = |place| {
        sea.site()
            .map(|site| site.place(place))
            .map_or(sea.level(), |at| at.level.max(at.bed_height))
    };
    for (index, river) in source.rivers.iter_mut().enumerate() {
        let CourseSource::Spline(points) = &mut river.course else { continue };
        let points = points.iter_mut().map(|point| {
            let height = point.level.unwrap_or_else(|| water(point.position));
            (&mut point.position, height)
        });
        viewport.polyline(ui, Id::unique(("river", index)), RIVER, points);
    }
    session.set_site(source);
    Ok(())
}
