//! The panel, the time bar and the messages.

mod bodies;
mod colour;
mod declared;
mod land;
mod layout;
mod look;
mod messages;
mod site;
mod stick;
mod timings;
mod waves;
mod widgets;

#[cfg(target_arch = "wasm32")]
pub use layout::NARROW;
pub use stick::stick;
pub use widgets::set_style;

use super::controls::{HELP, TOUCH_HELP};
use super::rig::Mode;
use super::session::{Request, Session};
use super::{IN_BROWSER, handles};
use bodies::Bodies;
use egui::{
    Align2, DragValue, Popup, Rect, RichText, ScrollArea, Slider, SliderClamping, TextEdit, Ui,
};
use layout::Layout;
use timings::Timings;
use wave_core::glam::vec2;
use wave_io::Scene;
use wave_scene::Show;
use widgets::{ACCENT, GAP, card, heading, menu, number, row, segments};

/// The width of the button that pauses, in points.
const PAUSE: f32 = 56.0;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Scene,
    Waves,
    Bodies,
    Site,
    Land,
    Sky,
    Look,
    Speed,
}

const TABS: &[(&str, Tab)] = &[
    ("scene", Tab::Scene),
    ("waves", Tab::Waves),
    ("bodies", Tab::Bodies),
    ("site", Tab::Site),
    ("land", Tab::Land),
    ("sky", Tab::Sky),
    ("look", Tab::Look),
    ("speed", Tab::Speed),
];

pub struct Panel {
    tab: Tab,
    bodies: Bodies,
    pub timings: Timings,
    /// The part that a finger would scroll, as last laid out.
    pub page: Rect,
}

impl Panel {
    /// For a device that draws every tier, or `only_low`.
    pub fn new(adapter: String, only_low: bool) -> Self {
        let timings = Timings::new(adapter, only_low);
        Self { tab: Tab::Scene, bodies: Bodies::default(), timings, page: Rect::NOTHING }
    }

    /// The picture fills `picture`, and is `size` pixels.
    pub fn show(&mut self, picture: &Ui, session: &mut Session, size: [u32; 2]) {
        let (context, window) = (picture.ctx(), picture.max_rect());
        let layout = Layout::new(window, session.panel);
        let offset =
            2.0 * (layout.free.center() - window.center()) / window.size().max([1.0; 2].into());
        session.centre = vec2(offset.x, -offset.y);
        if std::mem::take(&mut session.reveal_selected) {
            self.tab = Tab::Bodies;
            self.bodies.forget();
        }
        if !IN_BROWSER {
            messages::show(context, session, layout.free);
        }
        self.page = Rect::NOTHING;
        if !session.panel {
            if session.touch {
                card(context, "pause", Align2::LEFT_BOTTOM, PAUSE, |ui| pause(ui, session));
            }
            return;
        }
        if self.tab == Tab::Bodies {
            handles::mark_selected(picture.painter(), window, session, size);
        }
        if !layout.sheet {
            let width = layout.free.width() - 4.0 * GAP;
            card(context, "time", Align2::RIGHT_BOTTOM, width, |ui| time_bar(ui, session));
        }
        let corner = if layout.sheet { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
        card(context, "panel", corner, layout.panel.x, |ui| {
            ui.set_height(layout.panel.y);
            if layout.sheet {
                time_bar(ui, session)
            } else {
                self.title(ui, session)
            }
            segments(ui, &mut self.tab, TABS);
            ui.separator();
            let page = ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false);
            let page = page.min_scrolled_height(0.0).show(ui, |ui| self.show_page(ui, session));
            if !Popup::is_any_open(context) {
                self.page = page.inner_rect;
            }
        });
    }

    fn title(&self, ui: &mut Ui, session: &Session) {
        ui.horizontal(|ui| {
            // A page has the name above the canvas already.
            let name = if IN_BROWSER { "Settings" } else { "Trochoid" };
            ui.label(RichText::new(name).size(19.0).strong());
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.weak(self.timings.rate());
                ui.add(egui::Label::new(RichText::new(&session.name).color(ACCENT)).truncate());
            });
        });
    }

    fn show_page(&mut self, ui: &mut Ui, session: &mut Session) {
        match self.tab {
            Tab::Scene => scene(ui, session),
            Tab::Waves => waves::show(ui, session),
            Tab::Bodies => self.bodies.show(ui, session),
            Tab::Site => site::show(ui, session),
            Tab::Land => land::show(ui, session),
            Tab::Sky => look::sky(ui, &mut session.world.scene, session.rig.camera.target),
            Tab::Look => look::show(ui, session),
            Tab::Speed => self.timings.show(ui, &mut session.tier, session.world.scene.tier),
        }
    }
}

fn pause(ui: &mut Ui, session: &mut Session) {
    let button = egui::Button::new(if session.paused { "Play" } else { "Pause" });
    session.paused ^= ui.add_sized([PAUSE, 20.0], button.selected(session.paused)).clicked();
}

/// A narrow bar leaves out the rate of time, and then the time's field.
fn time_bar(ui: &mut Ui, session: &mut Session) {
    const SLIDER: f32 = 60.0;
    const TIME: f32 = 80.0;
    const RATE: f32 = 50.0;
    ui.horizontal(|ui| {
        pause(ui, session);
        let (mut time, mut room) = (session.world.time(), ui.available_width());
        let [has_time, has_rate] = [TIME, RATE].map(|width| {
            let fits = room >= SLIDER + width + GAP;
            room -= if fits { width + GAP } else { 0.0 };
            fits
        });
        ui.spacing_mut().slider_width = room;
        let slider = Slider::new(&mut time, session.span()).clamping(SliderClamping::Edits);
        let dragged = ui.add(slider.smart_aim(false).show_value(false)).changed();
        let field = DragValue::new(&mut time).speed(0.02).fixed_decimals(2).suffix(" s");
        let field = has_time.then(|| ui.add_sized([TIME, 20.0], field.update_while_editing(false)));
        match field.filter(|field| field.changed()) {
            Some(field) if field.dragged() => {
                session.attempt(|session| session.step(time - session.world.time()));
            }
            None if !dragged => {}
            _ => session.attempt(|session| session.seek(time)),
        }
        if has_rate {
            let rate = DragValue::new(&mut session.time_scale).range(0.05..=4.0).speed(0.01);
            let rate = rate.suffix("×").max_decimals(2);
            ui.add_sized([RATE, 20.0], rate).on_hover_text("How fast time runs");
        }
    });
}

fn scene(ui: &mut Ui, session: &mut Session) {
    heading(ui, "Presets");
    ui.horizontal_wrapped(|ui| {
        for preset in Scene::presets() {
            let button = egui::Button::new(widgets::title(preset)).selected(session.name == preset);
            if ui.add(button).clicked() {
                session.requests.push(Request::Open(preset));
            }
        }
    });

    heading(ui, "Camera");
    let mut mode = session.rig.mode;
    segments(ui, &mut mode, Mode::ALL);
    if mode != session.rig.mode {
        session.attempt(|session| session.set_mode(mode));
    }
    number(ui, "field of view", &mut session.rig.camera.fov, 0.1..=170.0, "degrees");
    row(ui, "show", |ui| menu(ui, "show", &mut session.show, &Show::all()));
    if let Some(boat) = session.boat().and_then(|boat| session.world.body_states().nth(boat)) {
        row(ui, "boat's speed", |ui| {
            ui.label(format!("{:.1} m/s", boat.velocity.with_y(0.0).length()))
        });
    }

    heading(ui, "Save");
    ui.horizontal(|ui| {
        ui.add(
            TextEdit::singleline(&mut session.save_as).desired_width(ui.available_width() - 165.0),
        );
        if ui.button(if session.save_replaces { "Replace" } else { "Save" }).clicked() {
            session.requests.push(Request::Save);
        }
        if ui.button("Screenshot").clicked() {
            session.requests.push(Request::Screenshot);
        }
    });

    heading(ui, "Controls");
    ui.spacing_mut().interact_size.y = 12.0;
    let touch = if session.touch { TOUCH_HELP } else { &[] };
    for (control, effect) in touch.iter().chain(HELP) {
        row(ui, control, |ui| ui.add(egui::Label::new(RichText::new(*effect).weak()).wrap()));
    }
}
