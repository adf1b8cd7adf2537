//! Pointer and keyboard input that the panel does not consume.

use super::rig::Mode;
use super::session::{Request, Session, Source};
use super::{IN_BROWSER, handles, panel, wave_map};
use egui::{Id, InputState, Key, PointerButton, Popup, Sense, Ui};
use wave_core::glam::{DVec2, DVec3, dvec2, dvec3, vec2};
use wave_core::look::Style;
use wave_scene::Show;

/// Each control and what it does, for the panel.
pub const HELP: &[(&str, &str)] = &[
    ("Drag", "Turn the camera"),
    ("Right drag", "Slide it over the water"),
    ("Wheel", "Zoom, or set the speed of flight"),
    ("Click", "Drop a crate"),
    ("Drop a file", "Model, height map, buoy, scene"),
    ("1, 2, 3", "Orbit, fly, boat"),
    ("W A S D", "Move, or drive the boat"),
    ("Q, E, Shift", "Down, up, faster"),
    ("Arrows", "Drive the boat from any camera"),
    ("Space", "Pause"),
    ("Comma, full stop", "A second back or on"),
    ("C, V", "Next style, next view"),
    ("R", "Handles on rivers and lakes"),
    ("H", "Hide the panel"),
    ("P", "Screenshot"),
    if IN_BROWSER {
        ("Ctrl+S", "Save the scene")
    } else {
        ("Ctrl+S, G, Q", "Save the scene, restart the GPU, quit")
    },
];

/// The same for a touch screen.
pub const TOUCH_HELP: &[(&str, &str)] = &[
    ("One finger", "Turn the camera"),
    ("Two fingers", "Slide it, and pinch to zoom"),
    ("Tap", "Drop a crate"),
    ("The stick", "Drive, with the boat camera"),
];

/// Applies one frame's input. The picture fills `ui`, and is `size` pixels.
/// `seconds` have passed since the last frame.
pub fn apply(ui: &mut Ui, session: &mut Session, size: [u32; 2], seconds: f64) {
    let area = ui.max_rect();
    let picture = ui.allocate_rect(area, Sense::CLICK | Sense::DRAG);
    let fingers = ui.input(InputState::multi_touch).filter(|_| picture.is_pointer_button_down_on());
    let drag = fingers.map_or(picture.drag_delta(), |both| both.translation_delta) / area.height();
    let drag = dvec2(drag.x.into(), drag.y.into());
    if picture.dragged_by(PointerButton::Primary) && fingers.is_none() {
        session.rig.turn(drag);
    } else if picture.dragged() || fingers.is_some() {
        session.rig.pan(drag);
    }
    let zoom = ui.input(|input| input.zoom_delta() * (0.003 * input.smooth_scroll_delta.y).exp());
    if (picture.hovered() || fingers.is_some()) && zoom != 1.0 {
        session.rig.zoom(zoom.into());
    }
    let dismisses = press_dismisses(ui);
    if let Some(pointer) =
        picture.interact_pointer_pos().filter(|_| picture.clicked() && !dismisses)
    {
        let point = 2.0 * (pointer - area.center()) / area.size();
        session.attempt(|session| session.drop_crate(size, vec2(point.x, -point.y)));
    }
    if session.wave_map {
        wave_map::show(ui, session, size);
    }
    if session.handles
        && let Err(error) = handles::show(ui, session, size)
    {
        session.report(Source::Action, Err(error));
    }

    session.touch |= ui.input(InputState::has_touch_screen);
    let driving = session.rig.mode == Mode::Boat && session.touch;
    let stick = if driving { panel::stick(ui.ctx(), session.panel) } else { DVec2::ZERO };
    let typing = ui.ctx().egui_wants_keyboard_input() || session.question.is_some();
    ui.input(|input| {
        for event in &input.events {
            if let &egui::Event::Key { key, pressed: true, repeat, modifiers, .. } = event {
                match key {
                    _ if repeat && !matches!(key, Key::Comma | Key::Period) => {}
                    // A page takes this itself, wherever the focus is.
                    Key::S if modifiers.command && !IN_BROWSER => {
                        session.requests.push(Request::Save)
                    }
                    Key::Q if modifiers.command => session.requests.push(Request::Quit),
                    Key::G if modifiers.command => session.requests.push(Request::RestartGpu),
                    _ if typing || modifiers.command => {}
                    _ => on_key_press(key, session),
                }
            }
        }
        if typing || input.modifiers.command {
            session.steer(stick, seconds);
        } else {
            apply_held_keys(input, stick, session, seconds);
        }
    });
}

/// Whether the latest press came while a menu, a picker or a text field was open. It then only
/// closes that.
fn press_dismisses(ui: &Ui) -> bool {
    let is_open = Popup::is_any_open(ui.ctx()) || ui.ctx().text_edit_focused();
    let pressed = ui.input(|input| input.pointer.any_pressed());
    ui.data_mut(|data| {
        let dismisses = data.get_temp_mut_or(Id::unique("dismisses"), false);
        *dismisses = if pressed { is_open } else { *dismisses };
        *dismisses
    })
}

fn on_key_press(key: Key, session: &mut Session) {
    match key {
        Key::Num1 => session.attempt(|session| session.set_mode(Mode::Orbit)),
        Key::Num2 => session.attempt(|session| session.set_mode(Mode::Fly)),
        Key::Num3 => session.attempt(|session| session.set_mode(Mode::Boat)),
        Key::Comma => session.attempt(|session| session.step(-1.0)),
        Key::Period => session.attempt(|session| session.step(1.0)),
        Key::Space => session.paused ^= true,
        Key::M => session.wave_map ^= true,
        Key::R => session.handles ^= true,
        Key::H => session.panel ^= true,
        Key::P => session.requests.push(Request::Screenshot),
        Key::V => cycle(&mut session.show, &Show::all()),
        Key::C => cycle::<Style>(&mut session.world.scene.look.style, Style::ALL),
        _ => {}
    }
}

fn cycle<T: Copy + PartialEq>(value: &mut T, all: &[(&str, T)]) {
    let index = all.iter().position(|(_, choice)| choice == value).unwrap_or(0);
    *value = all[(index + 1) % all.len()].1;
}

fn apply_held_keys(input: &InputState, stick: DVec2, session: &mut Session, seconds: f64) {
    let axis = |less, more| f64::from(input.key_down(more)) - f64::from(input.key_down(less));
    let direction = dvec3(axis(Key::A, Key::D), axis(Key::Q, Key::E), axis(Key::S, Key::W));
    let mut helm = dvec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowDown, Key::ArrowUp));
    if session.rig.mode == Mode::Boat {
        helm = (helm + stick + dvec2(direction.x, direction.z)).clamp(DVec2::NEG_ONE, DVec2::ONE);
    } else if direction != DVec3::ZERO {
        session.rig.travel(direction * seconds * if input.modifiers.shift { 5.0 } else { 1.0 });
    }
    session.steer(helm, seconds);
}
