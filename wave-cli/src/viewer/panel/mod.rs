//! The panel, the time bar and the notices.

mod declared;
mod land;
mod look;
mod site;
mod stick;
mod timings;
mod waves;
mod widgets;

pub use stick::stick;
pub use widgets::set_style;

use super::IN_BROWSER;
use super::controls::{HELP, TOUCH_HELP};
use super::rig::Mode;
use super::session::{Request, Session, Source};
use egui::{
    Align2, Context, DragValue, RichText, ScrollArea, Slider, SliderClamping, TextEdit, Ui,
};
use timings::Timings;
use wave_core::look::Tier;
use wave_io::Scene;
use wave_scene::Show;
use widgets::{ACCENT, BAR, GAP, WIDTH, card, heading, menu, number, row, segments};

/// In a window narrower than this, in points, there is no room beside the panel.
pub const NARROW: f32 = WIDTH + 7.0 * GAP + 260.0;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Scene,
    Waves,
    Site,
    Land,
    Sky,
    Look,
    Speed,
}

const TABS: &[(&str, Tab)] = &[
    ("scene", Tab::Scene),
    ("waves", Tab::Waves),
    ("site", Tab::Site),
    ("land", Tab::Land),
    ("sky", Tab::Sky),
    ("look", Tab::Look),
    ("speed", Tab::Speed),
];

pub struct Panel {
    tab: Tab,
    pub timings: Timings,
}

impl Panel {
    /// `tier` is the only one to offer, if there is no choice.
    pub fn new(adapter: String, tier: Option<Tier>) -> Self {
        Self { tab: Tab::Scene, timings: Timings::new(adapter, tier) }
    }

    pub fn show(&mut self, context: &Context, session: &mut Session) {
        let screen = context.content_rect().size();
        let narrow = screen.x < NARROW;
        // The width of a card beside the panel, or below it in a narrow window.
        let beside =
            (screen.x - 4.0 * GAP - if narrow { 0.0 } else { WIDTH + 3.0 * GAP }).max(200.0);
        if !session.problems.is_empty() {
            card(context, "problems", Align2::RIGHT_TOP, beside.min(640.0), |ui| {
                ui.set_max_height(0.6 * screen.y);
                ScrollArea::vertical().show(ui, |ui| problems(ui, session));
            });
        } else if let Some(percent) = session.baking() {
            card(context, "notice", Align2::RIGHT_TOP, 200.0, |ui| {
                ui.colored_label(ACCENT, format!("Baking the site: {percent}%"));
            });
        } else if let Some((notice, _)) = &session.notice {
            card(context, "notice", Align2::RIGHT_TOP, 200.0, |ui| {
                ui.colored_label(ACCENT, notice);
            });
        }
        if !session.panel {
            return;
        }
        card(context, "time", Align2::RIGHT_BOTTOM, beside, |ui| time_bar(ui, session));
        card(context, "panel", Align2::LEFT_TOP, WIDTH, |ui| {
            ui.set_height((screen.y - 4.0 * GAP - if narrow { BAR } else { 0.0 }).max(0.0));
            ui.horizontal(|ui| {
                // A page has the name above the canvas already.
                let name = if IN_BROWSER { "Settings" } else { "Trochoid" };
                ui.label(RichText::new(name).size(19.0).strong());
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    ui.weak(self.timings.rate());
                    ui.add(egui::Label::new(RichText::new(&session.name).color(ACCENT)).truncate());
                });
            });
            segments(ui, &mut self.tab, TABS);
            ui.separator();
            let page = ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false);
            page.show(ui, |ui| match self.tab {
                Tab::Scene => scene(ui, session),
                Tab::Waves => waves::show(ui, session),
                Tab::Site => site::show(ui, session),
                Tab::Land => land::show(ui, session),
                Tab::Sky => look::sky(ui, &mut session.world.scene),
                Tab::Look => look::show(ui, session),
                Tab::Speed => self.timings.show(ui, &mut session.world.scene.tier),
            });
        });
    }
}

fn problems(ui: &mut Ui, session: &mut Session) {
    session.problems.retain(|source, text| {
        let title = match source {
            Source::Scene => "The scene file is broken, so the last good one stays",
            Source::Shaders => "A shader is broken, so the last good ones stay",
            Source::Drawing => "This cannot be drawn",
            Source::Site => "The site cannot be baked, so the last good one stays",
            Source::Action => "That was not done",
        };
        let dismissed = ui.horizontal(|ui| {
            let dismissed = ui.small_button("×").on_hover_text("Dismiss").clicked();
            ui.colored_label(ui.visuals().error_fg_color, title);
            dismissed
        });
        ui.monospace(text.trim_end());
        !dismissed.inner
    });
}

fn time_bar(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        let button = egui::Button::new(if session.paused { "Play" } else { "Pause" });
        session.paused ^= ui.add_sized([56.0, 20.0], button.selected(session.paused)).clicked();
        let mut time = session.world.time();
        ui.spacing_mut().slider_width = (ui.available_width() - 150.0).max(20.0);
        let slider = Slider::new(&mut time, session.span()).clamping(SliderClamping::Edits);
        let dragged = ui.add(slider.smart_aim(false).show_value(false)).changed();
        let field = DragValue::new(&mut time).speed(0.02).fixed_decimals(2).suffix(" s");
        if ui.add_sized([80.0, 20.0], field.update_while_editing(false)).changed() || dragged {
            session.attempt(|session| session.seek(time));
        }
        let time_scale =
            DragValue::new(&mut session.time_scale).range(0.05..=4.0).speed(0.01).suffix("×");
        ui.add_sized([50.0, 20.0], time_scale.max_decimals(2)).on_hover_text("How fast time runs");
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
        ui.add(TextEdit::singleline(&mut session.save_as).desired_width(WIDTH - 160.0));
        if ui.button(if session.save_replaces { "Replace" } else { "Save" }).clicked() {
            session.requests.push(Request::Save);
        }
        if ui.button("Screenshot").clicked() {
            session.requests.push(Request::Screenshot);
        }
    });

    heading(ui, "Controls");
    ui.spacing_mut().interact_size.y = 12.0;
    let touch = if ui.input(egui::InputState::has_touch_screen) { TOUCH_HELP } else { &[] };
    for (control, effect) in touch.iter().chain(HELP) {
        row(ui, control, |ui| ui.weak(*effect));
    }
}
