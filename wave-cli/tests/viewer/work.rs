//! No work is lost.

use crate::window::Window;
use crate::{SCENE, count, tab};
use std::fs;
use wave_core::glam::Vec3Swizzles;
use wave_core::look::Style;
use wave_io::Scene;

const ERROR: [u8; 3] = [0xFF, 0x8E, 0x7C];
const NOTICE: [u8; 3] = [0x6C, 0xD0, 0xE4];

#[test]
fn edits_outlast_wrong_files_and_nothing_discards_them_unasked() {
    let window = Window::open(SCENE, "");
    window.xdotool("key v c");
    window.resize(640, 400);
    window.drop_file("typo.toml", "format = 2\nsky.hase = 0.5");
    window.expect("typo.toml:2: sky: unknown key \"hase\"; did you mean haze?");
    window.drop_file("photo.png", "not a picture");
    window.expect("photo.png: must be a whole PNG");
    window.drop_file("notes.pdf", "%PDF");
    window.expect("notes.pdf: a file must be a scene");
    window.screenshot();
    window.frames(1);
    let picture = window.picture("problem");
    let corner = [360, 0, 640, 250];
    assert!(count(&picture, corner, ERROR) > 0 && count(&picture, corner, NOTICE) > 0);

    let answer = |question: &str, keys: &[&str]| {
        window.expect(question);
        window.frames(2);
        window.picture("question");
        for key in keys {
            window.xdotool(&format!("key {key}"));
            window.frames(1);
        }
    };
    window.xdotool("mousemove 45 119 click 1");
    answer("Opening ocean would discard unsaved edits", &["Escape"]);
    window.drop_file("b.toml", SCENE);
    answer("Opening b.toml would discard", &["Escape"]);
    fs::write(window.path("a.toml"), format!("sky.haze = 0.75\n{SCENE}")).unwrap();
    answer("Reloading it would discard", &["Escape"]);
    window.neighbour().close();
    answer("Quitting would discard", &["Escape"]);
    let scene = window.saved();
    assert!(scene.look.style == Style::Cartoon && scene.sky.haze != 0.75);

    window.xdotool("key c");
    window.drop_file("b.toml", format!("sky.haze = 0.5\n{SCENE}"));
    answer("Opening b.toml would discard", &["Tab"]);
    window.xdotool("key Return");
    window.expect("Opened b.toml");
    window.xdotool("key c ctrl+q");
    answer("Quitting would discard", &[]);
    window.xdotool("key Return");
    window.expect("Saved");
    let scene = Scene::load(window.path("b-1.toml")).unwrap();
    assert_eq!((scene.look.style, scene.sky.haze), (Style::Cartoon, 0.5));
    window.wait_for_exit();
}

#[test]
fn a_driven_course_stays_and_is_saved_among_the_files_comments() {
    let text = format!("# A trial.\n{SCENE}\n# Ours.\n[[body]]\nmodel = 'boat' # Blue.\n");
    let window = Window::open(&text, "");
    let reach = || window.saved().camera.target.xz().length();
    window.xdotool("key v 3 space keydown w");
    assert!((0..1000).any(|_| reach() > 6.0), "the boat never moved");
    window.xdotool("keyup w key space");
    window.resize(640, 400);

    let steps = |key: &str, count: usize| {
        window.xdotool(&format!("key --delay 1 --repeat {count} {key}"));
        window.frames(1);
        reach()
    };
    assert!(steps("comma", 70) < 1.5);
    let far = steps("period", 12);
    assert!(far > 6.0, "stepping past the bar's start erased the course");
    window.click(tab::WAVES, tab::Y);
    window.hold(150, 288);
    assert_ne!(window.saved().sea, Scene::parse(&text, "").unwrap().sea);
    assert!(steps("comma", 12) < 1.5 && steps("period", 12) > 6.0, "an edit erased the course");

    window.click(tab::SCENE, tab::Y);
    window.click(100, 315);
    window.xdotool("key ctrl+a");
    window.neighbour().offer("CLIPBOARD", "a", || drop(window.xdotool("key ctrl+v")));
    let scene = window.saved();
    let written = fs::read_to_string(window.path("a.toml")).unwrap();
    assert!(written.starts_with("# A trial.\nformat = 1\nlook.tier = 'low'\n"), "{written}");
    assert!(written.contains("# Ours.\n[[body]]\nmodel = 'boat' # Blue.\nposition"), "{written}");
    let boat = scene.bodies[0].state.position;
    assert!(boat.length() > 6.0 && boat.distance(scene.camera.target) < 2.0, "{written}");
    window.quit();
}
