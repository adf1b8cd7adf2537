//! Models, maps and buoy files that are dropped on the window.

use crate::SCENE;
use crate::window::Window;
use image::{ImageBuffer, Luma, Rgb};
use std::fs;
use wave_core::SpectrumKind;
use wave_core::float::Weight;
use wave_core::glam::dvec3;
use wave_io::Scene;
use wave_io::body::Shape;
use wave_io::mesh::FileUp;

/// A box with no lid, of 6 by 2 by 1 m, in millimetres with Z up and far from its origin.
const BARGE: &str = "v 90000 0 0\nv 96000 0 0\nv 96000 2000 0\nv 90000 2000 0\n\
                     v 90000 0 1000\nv 96000 0 1000\nv 96000 2000 1000\nv 90000 2000 1000\n\
                     f 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

const BUOY: &str = "YYYY MM DD hh .05 .10 .15\n2003 02 01 06 1.5 8.25 2.0\n\
                    2003 02 01 07 0.5 4.0 1.0\n2003 02 01 08 999.0 999.0 999.0\n";

#[test]
fn a_model_floats_a_map_is_the_bed_and_a_buoy_file_is_the_sea() {
    let window = Window::open(SCENE, "");
    // The fifth debug view is the water's mask.
    window.xdotool("key v v v v v");
    window.resize(640, 400);
    window.drop_file("barge.obj", BARGE);
    window.expect("Floated barge.obj");
    let import = |scene: &Scene| match &scene.bodies[..] {
        [body] if let Shape::Mesh(_, import) = body.shape => (import.scale, import.up),
        bodies => panic!("expected the barge, got {bodies:?}"),
    };
    assert_eq!(import(&window.saved()), (0.001, FileUp::Y));
    window.frames(1);
    let scene = window.click(300, 175);
    assert_eq!(import(&scene), (0.001, FileUp::Z));
    // At 250 kg/m³ in sea water, a quarter of its metre is under water.
    let middle = scene.bodies[0].state.position + dvec3(93.0, 0.0, -1.0);
    assert!(
        (middle.y + 0.25).abs() < 0.4 && middle.distance(scene.camera.target) < 1.0,
        "{middle}"
    );
    window.hold(240, 200);
    let weight = window.saved().bodies[0].weight;
    assert!(matches!(weight, Some(Weight::Mass(3500.0..12_300.0))), "{weight:?}");
    window.picture("model");
    assert_eq!(window.click(230, 95).bodies, []);

    window.drop_file("46042w2003.txt", BUOY);
    window.expect("The sea is that of 46042w2003.txt at 2003-02-01T07:00");
    let kind = &window.saved().sea.spectra[0].kind;
    assert!(matches!(kind, SpectrumKind::Table { density, .. } if *density == [0.5, 4.0, 1.0]));

    window.xdotool("key h");
    let hill = |x: u32, z: u32| Luma([65_535 - 2_500 * (x.abs_diff(16) + z.abs_diff(8)) as u16]);
    ImageBuffer::from_fn(33, 17, hill).save(window.path("hill.png")).unwrap();
    ImageBuffer::from_pixel(16, 8, Rgb([90_u8, 60, 30])).save(window.path("dusk.png")).unwrap();
    fs::write(window.path("hill.prj"), "").unwrap();
    window.neighbour().drop_files(&["hill.prj", "hill.png"].map(|name| window.path(name)));
    window.expect("hill.png is the bed, 512 by 256 m");
    let is_dry = || window.screenshot().get_pixel(320, 200)[0] < 128;
    assert!((0..1000).any(|_| is_dry()), "no land rose");
    window.neighbour().drop_files(&[window.path("dusk.png")]);
    window.expect("dusk.png is the sky");
    assert_eq!(window.saved().files(), ["hill.png", "dusk.png"].map(|name| window.path(name)));
    window.quit();
}
