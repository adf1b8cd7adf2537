//! Where things are in windows of several sizes, and the panel's fields.

use crate::window::Window;
use crate::{SCENE, tab};
use image::RgbImage;
use wave_io::Scene;

/// The middle of what is not water, in the water's mask, right of `left` and between two rows.
fn hole(mask: &RgbImage, left: u32, [top, bottom]: [u32; 2]) -> [u32; 2] {
    let is_hole = |&(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
        x > left && (top..bottom).contains(&y) && pixel.0 == [0; 3]
    };
    let pixels: Vec<_> = mask.enumerate_pixels().filter(is_hole).map(|(x, y, _)| [x, y]).collect();
    [0, 1].map(|axis| pixels.iter().map(|pixel| pixel[axis]).sum::<u32>() / pixels.len() as u32)
}

#[test]
fn the_target_is_centred_in_the_free_part_and_a_picker_closes_without_a_crate() {
    let ball = "start = 0\ncamera.eye = [0, 30, 0.01]\nbody = [{ sphere = 2, density = 100 }]";
    let window = Window::open(&format!("{ball}\n{SCENE}"), "");
    window.xdotool("key v v v v v");
    // Beside the panel and above the time bar, and then above a panel along the bottom.
    for ([width, height], left, middle) in
        [([800, 500], 350, [575, 225]), ([320, 500], 0, [160, 117])]
    {
        window.resize(width, height);
        let found =
            hole(&window.picture(&format!("{width}x{height}")), left, [60, 2 * middle[1] - 20]);
        assert!((0..2).all(|axis| found[axis].abs_diff(middle[axis]) < 8), "{found:?}");
    }

    window.resize(640, 400);
    window.click(tab::LOOK, tab::Y);
    window.click(157, 296);
    window.picture("picker");
    let before = window.click(560, 300);
    assert_eq!(before.bodies.len(), 1);
    window.click(215, 296);
    window.xdotool("key ctrl+a");
    window.xdotool("type #1a2B3c");
    window.frames(1);
    let scene = window.click(560, 300);
    let changed = |scene: &Scene| scene.to_toml().contains("#1a2b3c");
    assert!(changed(&scene) && !changed(&before) && scene.bodies.len() == 1);
    assert_eq!(window.click(560, 300).bodies.len(), 2);
    window.quit();
}

#[test]
fn pages_survive_a_window_that_is_narrower_than_their_rows() {
    let window = Window::open(&format!("{SCENE}\n[[body]]\nmodel = 'crate'"), "");
    let before = window.saved();
    // The first seven pages' tabs.
    for x in [tab::SCENE, tab::WAVES, 130, 168, 205, 240, tab::LOOK] {
        window.resize(540, 400);
        window.click(x, tab::Y);
        window.resize(120, 100);
        assert_eq!(window.saved().sea, before.sea);
    }
    window.quit();
}
