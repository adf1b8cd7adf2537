//! Drives `trochoid view` under Xvfb with xdotool. `cargo xtask test viewer` installs both.

mod layout;
mod memory;
mod neighbour;
mod own_files;
mod window;
mod work;

use std::fs;
use wave_core::SpectrumKind;
use wave_core::look::Style;
use wave_io::Scene;
use wave_io::body::{Generated, Shape};
use wave_io::site::CourseSource;
use window::Window;

const SCENE: &str = "format = 1\nlook.tier = 'low'\nsky.cloud_cover = 0\n\
                     [[sea.spectrum]]\nkind = 'jonswap'\nheight = 0.5\nperiod = 5\nwaves = 8\n";

/// Where the panel's tabs are, when it is down the left.
mod tab {
    pub const Y: u32 = 58;
    pub const SCENE: u32 = 40;
    pub const WAVES: u32 = 85;
    pub const LOOK: u32 = 275;
}

/// How many pixels in a box, from its left and top to its right and bottom, are nearly this colour.
fn count(
    picture: &image::RgbImage,
    [left, top, right, bottom]: [u32; 4],
    colour: [u8; 3],
) -> usize {
    let is_near = |pixel: &image::Rgb<u8>| (0..3).all(|i| pixel[i].abs_diff(colour[i]) < 24);
    let pixels = picture.enumerate_pixels();
    pixels
        .filter(|(x, y, p)| (left..right).contains(x) && (top..bottom).contains(y) && is_near(p))
        .count()
}

#[test]
fn the_panel_edits_the_scene_and_keeps_clicks_from_the_water() {
    let window = Window::open(SCENE, "");
    window.resize(540, 400);
    let before = window.screenshot();
    assert_eq!(before.dimensions(), (540, 400));
    assert_eq!(
        window.click(tab::WAVES, tab::Y).sea,
        Scene::parse(SCENE, "").unwrap().sea,
        "the waves' tab"
    );
    window.hold(200, 288);
    let kind = &window.saved().sea.spectra[0].kind;
    assert!(matches!(kind, SpectrumKind::Jonswap { height: 7.0..9.0, .. }), "{kind:?}");
    assert_ne!(window.screenshot(), before);
    window.click(tab::LOOK, tab::Y);
    let scene = window.click(255, 120);
    assert_eq!((scene.look.style, scene.bodies.len()), (Style::Cartoon, 0));

    window.click(tab::SCENE, tab::Y);
    window.xdotool("mousemove 45 119 click 1");
    window.expect("Opened ocean");
    // The device's tier is not saved.
    assert_eq!(window.saved(), Scene::open("ocean").unwrap());
    assert_eq!(fs::read_to_string(window.path("a.toml")).unwrap(), SCENE);
    window.quit();
}

#[test]
fn the_pointer_and_the_keys_move_cameras_crates_and_the_boat() {
    let window = Window::open(SCENE, "");
    window.xdotool("key h");
    let start = window.saved().camera;
    let bodies = window.click(240, 150).bodies;
    assert_eq!((bodies.len(), &bodies[0].shape), (1, &Shape::Model(Generated::Crate)));
    assert!(bodies[0].state.position.with_y(0.0).length() < 3.0, "{bodies:?}");

    for step in ["mousedown 1", "mousemove 280 150", "mousemove 320 150"] {
        window.xdotool(step);
        window.saved();
    }
    window.xdotool("mouseup 1");
    let orbited = window.saved();
    assert_eq!((orbited.camera.target, orbited.bodies.len()), (start.target, 1));
    assert!(orbited.camera.eye.distance(start.eye) > 5.0);

    // Wait for a frame with a screenshot, since the Ctrl of saving would release the controls.
    window.xdotool("key 2 keydown e");
    window.screenshot();
    window.xdotool("keyup e");
    assert!(window.saved().camera.eye.y > orbited.camera.eye.y);

    window.xdotool("key 3 space keydown w");
    let launched = window.saved();
    assert_eq!(launched.bodies[1].shape, Shape::Model(Generated::Boat));
    let under_way = || (window.saved().camera.target - launched.camera.target).x > 1.5;
    assert!((0..1000).any(|_| under_way()), "the boat never moved");
    window.xdotool("keyup w key space");
    window.quit();
}

#[test]
fn time_pauses_and_scrubs() {
    let window = Window::open(SCENE, "");
    assert_eq!(window.xdotool("getwindowname WINDOW"), "a.toml (paused) - Trochoid");
    // The first of the debug views, position, does not depend on earlier frames.
    window.xdotool("key v");
    let start = window.screenshot();
    window.xdotool("key period");
    assert_ne!(window.screenshot(), start);
    window.xdotool("key comma");
    assert!(window.screenshot() == start);
    window.xdotool("key space");
    window.saved();
    assert_ne!(window.screenshot(), start);
    assert_eq!(window.xdotool("getwindowname WINDOW"), "a.toml - Trochoid");
    window.quit();
}

#[test]
fn edits_are_reloaded_and_broken_ones_keep_the_last_good_state() {
    let window = Window::open(SCENE, "--shaders wgsl");
    fs::write(window.path("a.toml"), format!("sky.haze = 0.75\n{SCENE}")).unwrap();
    window.expect("Reloaded a.toml");
    assert_eq!(window.saved().sky.haze, 0.75);
    let good = window.screenshot();

    fs::write(window.path("a.toml"), format!("sky.haze = 7\n{SCENE}")).unwrap();
    window.expect("error: a.toml:1: sky: haze must be");
    let shader = window.path("wgsl/post/common.wgsl");
    let text = fs::read_to_string(&shader).unwrap();
    fs::write(&shader, format!("{text}\nfn broken( {{")).unwrap();
    window.expect("error: shaders");
    window.expect("fn broken");
    assert!(window.saved().sky.haze == 0.75 && window.screenshot() == good);

    fs::write(&shader, text.replace("textureSampleLevel(", "0.5 * textureSampleLevel(")).unwrap();
    window.expect("Loaded");
    assert!(window.screenshot() != good);
    window.quit();
}

#[test]
fn a_rivers_point_is_dragged_and_the_water_follows() {
    // From 100 m up and with this field of view, a metre of the river's level is three pixels.
    let river = "format = 1\nlook.tier = 'low'\nsky.cloud_cover = 0\n\
                 camera = { eye = [0, 102, 0.01], target = [0, 2, 0], fov = 53.13 }\n\
                 bed = { height = 2.5, extent = [200, 200], size = [101, 101] }\n\
                 [[river]]\npoint = [{ position = [-60, 0], width = 10, level = 2 }, \
                 { position = [0, 0], width = 10, level = 2 }, { position = [60, 0], width = 10, level = 2 }]";
    let window = Window::open(river, "");
    // The fifth debug view is the water's mask.
    window.xdotool("key h r v v v v v");
    window.saved();
    let wet = |picture: &image::RgbImage| [150, 240].map(|y| picture.get_pixel(270, y)[0] > 128);
    assert_eq!(wet(&window.screenshot()), [true, false]);
    for step in
        ["mousemove 240 150", "mousedown 1", "mousemove 255 200", "mousemove 270 240", "mouseup 1"]
    {
        window.xdotool(step);
        window.saved();
    }
    let scene = window.saved();
    let CourseSource::Spline(points) = &scene.site.rivers[0].course else { panic!("{scene:?}") };
    assert!(points[1].position.distance([10.0, 30.0].into()) < 0.5, "{points:?}");
    assert_eq!((scene.camera, scene.bodies.len()), (Scene::parse(river, "").unwrap().camera, 0));
    assert!((0..100).any(|_| wet(&window.screenshot()) == [false, true]), "the water stayed");
    window.quit();
}

#[test]
fn the_wave_map_shows_the_open_sea_in_yellow_and_a_lee_in_blue() {
    // The waves run to the right, against a wall that crosses the middle of the window.
    let wall = "format = 2\nsky.cloud_cover = 0\nsite.coast_cell = 8\n\
                camera = { eye = [0, 100, 0.01], target = [0, 0, 0], fov = 53.13 }\n\
                sea.wave = [{ period = 5, amplitude = 0.3 }]\n\
                [bed]\nheight = -30\nextent = [300, 300]\nsize = [76, 76]\n\
                form = [{ points = [[0, 0, -120], [0, 0, 120]], profile = [[6, 4, 0], [12, -30, 0]] }]";
    let window = Window::open(wall, "");
    // The fifth debug view is the water's mask, which has no colour of its own.
    window.xdotool("key h v v v v v");
    let arrows = || {
        window.saved();
        window.frames(2);
        let picture = window.neighbour().photograph();
        let halves = [[0, 100, 150, 300], [300, 100, 480, 300]];
        [[0xFF, 0xF0, 0x50], [0x3C, 0x44, 0xC2]]
            .map(|colour| halves.map(|half| count(&picture, half, colour) > 40))
    };
    assert_eq!(arrows(), [[false; 2]; 2]);
    window.xdotool("key m");
    assert_eq!(arrows(), [[true, false], [false, true]]);
    window.quit();
}

#[test]
fn a_lost_gpu_is_opened_again_with_the_same_scene_and_shaders() {
    let window = Window::open(SCENE, "--shaders wgsl");
    window.xdotool("key h v");
    window.saved();
    window.click(240, 150);
    let (scene, picture) = (window.saved(), window.screenshot());
    assert_eq!(scene.bodies.len(), 1);
    for _ in 0..2 {
        window.xdotool("key ctrl+g");
        window.expect("The GPU was lost, and has been opened again");
        window.expect("Loaded");
        assert!(window.saved() == scene && window.screenshot() == picture);
    }
    window.quit();
}
