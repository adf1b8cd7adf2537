//! Each back end draws wgpu's picture. Between them, the cases have every kind of host.

use std::path::Path;

use backends::{Case, Scenery, draw_with_program, draw_with_wgpu};
use wave_scene::wave_core::axes::{Axes, Handedness, Up};
use wave_scene::wave_core::glam::{dvec3, vec2};
use wave_scene::wave_core::look::{Style, Tier};
use wave_scene::wgpu::TextureFormat;

/// The pictures are left in target/tmp, to look at.
fn compare(name: &str, case: Case) {
    let scenery = Scenery::new(case);
    let (expected, folder) = (draw_with_wgpu(&scenery), Path::new(env!("CARGO_TARGET_TMPDIR")));
    expected.picture.save(folder.join(format!("{name}-wgpu.png"))).unwrap();
    // OpenGL ES 3.0 has no multisampled textures.
    let apis = &["vulkan", "gl43", "gl33", "es30"][..if case.target.samples > 1 { 3 } else { 4 }];
    let mut wrong = Vec::new();
    for api in apis {
        let drawn = draw_with_program(&scenery, api);
        drawn.picture.save(folder.join(format!("{name}-{api}.png"))).unwrap();
        let [mean, worst] = drawn.difference(&expected);
        println!("{name} on {api}: {mean:.3} on average, and {worst:.2} in the worst square");
        if mean >= 1.0 || worst >= 8.0 {
            wrong.push(api);
        }

        let apart: f32 =
            drawn.motion.iter().zip(&expected.motion).map(|(a, b)| (a - b).abs()).sum();
        let moved: f32 = expected.motion.iter().map(|part| part.abs()).sum();
        assert_eq!((drawn.motion.len(), moved > 0.0), (expected.motion.len(), case.target.motion));
        assert!(apart <= 0.01 * moved, "{api}'s motion is out by {apart} of {moved}");
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
#[ignore = "`cargo xtask test back-ends` builds the C++ host and runs it"]
fn the_ocean_with_a_boat() {
    compare("ocean", Case { has_boat: true, ..Case::new("ocean") });
}

#[test]
#[ignore = "`cargo xtask test back-ends` builds the C++ host and runs it"]
fn a_boat_in_a_splash() {
    compare("splash", Case { has_boat: true, has_splash: true, ..Case::new("ocean") });
}

#[test]
#[ignore = "`cargo xtask test back-ends` builds the C++ host and runs it"]
fn the_island_with_msaa_in_left_handed_centimetres() {
    let axes = Axes::new(Up::Z, Handedness::Left, 0.01).unwrap();
    let mut case = Case { axes, has_direct3d_clip: true, ..Case::new("island") };
    (case.target.samples, case.target.depth) = (4, TextureFormat::Depth32FloatStencil8);
    compare("island", case);
}

#[test]
#[ignore = "`cargo xtask test back-ends` builds the C++ host and runs it"]
fn the_river_in_a_viewport_with_jitter_and_motion() {
    let (viewport, jitter) = (Some([16, 8, 224, 120]), vec2(0.3, -0.4));
    let mut case = Case { viewport, jitter, tier: Tier::Medium, ..Case::new("river") };
    case.target.motion = true;
    compare("river", case);
}

#[test]
#[ignore = "`cargo xtask test back-ends` builds the C++ host and runs it"]
fn a_cartoon_in_srgb_with_standard_depth() {
    let axes = Axes::new(Up::Z, Handedness::Right, 1.0).unwrap();
    let mut case = Case { style: Style::Cartoon, axes, is_reversed: false, ..Case::new("island") };
    (case.tier, case.target.colour) = (Tier::Low, TextureFormat::Rgba8UnormSrgb);
    compare("cartoon", case);
}

#[test]
#[ignore = "`cargo xtask test back-ends` builds the C++ host and runs it"]
fn under_water_with_light_in_lux() {
    let camera = Some([dvec3(50.0, -1.6, 80.0), dvec3(20.0, -2.0, 45.0)]);
    compare(
        "under",
        Case { camera, exposure: 1.0 / 30_000.0, has_direct3d_clip: true, ..Case::new("island") },
    );
}
