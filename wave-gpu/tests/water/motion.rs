//! Flicker: how a moving picture differs from the same one supersampled.

use glam::{DVec3, Vec4Swizzles, dvec3};
use wave_core::look::{Finish, Style, Tier};
use wave_core::{Sea, Surface};
use wave_gpu::View;

use crate::water_harness::WaterHarness;
use crate::{ocean, sea, view};

const SIZE: [usize; 2] = [96, 54];
const FRAMES: u32 = 5;
/// The reference has this many samples along each side of a pixel.
const SAMPLES: usize = 4;

/// One frame's displayed brightness, from 0 to 255.
fn shown(harness: &mut WaterHarness, surface: &Surface, view: &View, samples: usize) -> Vec<f32> {
    let screen = harness.screen(SIZE.map(|side| (side * samples) as u32));
    let texels = harness.render_with(&screen, surface, view, &screen.host(None)).unwrap().texels;
    let mut shown = vec![0.0; SIZE[0] * SIZE[1]];
    for (at, texel) in texels.iter().enumerate() {
        let (row, column) = (at / (SIZE[0] * samples), at % (SIZE[0] * samples));
        let light = texel.xyz().dot(glam::vec3(0.2126, 0.7152, 0.0722));
        let brightness = 255.0 * (1.0 - (-1.4 * light).exp()).sqrt();
        shown[row / samples * SIZE[0] + column / samples] +=
            brightness / (samples * samples) as f32;
    }
    shown
}

/// How much the error against the supersampled run changes from frame to frame, as a root mean square.
/// The camera moves at 2 m/s and 60 frames a second. Real motion is in both runs, and cancels.
fn flicker(harness: &mut WaterHarness, sea: &Sea, [eye, target]: [DVec3; 2]) -> f32 {
    let errors = Vec::from_iter((0..FRAMES).map(|index| {
        let time = f64::from(index) / 60.0;
        let moved = dvec3(-1.6, 0.0, -1.2) * time;
        // So narrow a view gives each pixel the angle that it has at 720 rows and 45°.
        let (view, surface) =
            (view(eye + moved, target + moved, 3.56), sea.at(20.0 + time).unwrap());
        let [plain, reference] =
            [1, SAMPLES].map(|samples| shown(harness, &surface, &view, samples));
        Vec::from_iter(plain.iter().zip(reference).map(|(plain, reference)| plain - reference))
    }));
    let changes = errors
        .windows(2)
        .flat_map(|pair| pair[0].iter().zip(&pair[1]).map(|(a, b)| (a - b).powi(2)));
    (changes.sum::<f32>() / ((errors.len() - 1) * errors[0].len()) as f32).sqrt()
}

#[test]
fn moving_water_flickers_little_against_a_supersampled_run() {
    let sea = sea(&ocean());
    let from =
        |height: f64, range: f64, towards: DVec3| [DVec3::Y * height, towards.normalize() * range];
    let (sunward, away) = (dvec3(-0.5, 0.0, -0.6), dvec3(-0.8, 0.0, 0.5));
    // Chop, the horizon, the sun's path, and whitecaps from the air.
    let views = [
        from(5.0, 25.0, away),
        from(5.0, 200.0, away),
        from(12.0, 30.0, sunward),
        from(1000.0, 600.0, away),
    ];
    let mut found = Vec::new();
    for (tier, style, finish) in [
        (Tier::High, Style::Realistic, Finish::Crisp),
        (Tier::Low, Style::Realistic, Finish::Crisp),
        (Tier::Low, Style::Cartoon, Finish::Crisp),
        (Tier::Low, Style::Cartoon, Finish::Painterly),
    ] {
        let mut harness = WaterHarness::hdr(tier);
        (harness.look.style, harness.look.cartoon.finish) = (style, finish);
        // Foam is simulated again from one lifetime back for each view.
        harness.look.foam.lifetime = 1.0;
        let flickers = views.map(|camera| flicker(&mut harness, &sea, camera));
        println!("{tier:?} {style:?} {finish:?}: {flickers:.1?}");
        found.extend(flickers.into_iter().zip([8.0, 5.5, 9.0, 1.5]));
    }
    assert!(found.iter().all(|(flicker, limit)| flicker < limit), "{found:?}");
}
