//! Clouds, rain and whitecaps.

use std::f32::consts::PI;

use glam::{DVec2, DVec3, Vec3, dvec3};
use wave_core::SeaDesc;
use wave_core::look::{Reflections, Tier};
use wave_gpu::{CloudMap, DebugView};

use crate::water_harness::WaterHarness;
use crate::{SIZE, sea, view};

#[test]
fn a_cloud_shades_the_water_under_it_however_far_out() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::default()));
    (harness.look.reflections, harness.look.realistic.glitter) = (Reflections::Off, 0.0);
    // The first half of its rows are in shade.
    let map = harness.image([64, 64, 1], |row, _| [if row < 32 { 0 } else { 255 }; 4]);
    let (screen, origin) = (harness.screen(SIZE), dvec3(9e6, 0.0, -3e6 + 70.0));
    let mut host = screen.host(None);
    host.sky_irradiance = Vec3::ZERO;
    host.clouds = Some(CloudMap::new(&map, DVec2::new(origin.x, origin.z), DVec2::splat(1000.0)));
    let [shaded, lit, shaded_again] = [250.0, 750.0, 1250.0].map(|z| {
        let view = view(origin + dvec3(0.0, 400.0, 600.0), origin + DVec3::Z * z, 30.0);
        harness.render_with(&screen, &sea.at(0.0).unwrap(), &view, &host).unwrap().at(0.5, 0.5).z
    });
    assert!(lit > 0.01 && shaded.max(shaded_again) < 0.01 * lit, "{shaded} {lit} {shaded_again}");
}

#[test]
fn rain_rings_still_water_and_dulls_the_suns_image() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::default()));
    let (screen, surface) = (harness.screen(SIZE), sea.at(7.0).unwrap());
    let [dry, light, heavy] = [0.0, 1.0, 30.0].map(|rain| {
        harness.look.effects.rain = rain;
        let close = view(DVec3::Y, DVec3::X * 0.1, 60.0);
        let normals =
            harness.render_with(&screen, &surface, &close, &screen.host(Some(DebugView::Normals)));
        let ringed =
            normals.unwrap().texels.iter().filter(|texel| (texel.x - 0.5).abs() > 0.01).count();
        let sunward = view(DVec3::Y * 60.0, dvec3(-50.0, 0.0, -60.0), 20.0);
        (ringed, harness.render(&surface, &sunward).at(0.5, 0.5).x)
    });
    assert!(dry.0 == 0 && light.0 > 0 && heavy.0 > 2 * light.0, "{dry:?} {light:?} {heavy:?}");
    assert!(heavy.1 < 0.2 * dry.1 && heavy.1 < light.1, "{dry:?} {light:?} {heavy:?}");
}

/// Monahan and O'Muircheartaigh (1980) give 3.84e-6 U^3.41, and measurements scatter by a factor of
/// three or more about it.
#[test]
fn whitecaps_have_monahans_cover_and_their_true_size_from_near_and_far() {
    const SIDE: usize = 320;
    let mut harness = WaterHarness::hdr(Tier::Medium);
    let look = &mut harness.look;
    (look.reflections, look.foam.foam_colour) = (Reflections::Off, [1.0; 3]);
    (look.realistic.colour, look.realistic.glow) = ([0.0; 3], 0.0);
    let screen = harness.screen([SIDE as u32; 2]);
    let mut host = screen.host(None);
    // Foam is lit by 1.4 times the sky's mean radiance, so whole foam shows as 1.
    (host.sun_irradiance, host.sky_irradiance) = (Vec3::ZERO, Vec3::splat(PI / 1.4));
    let mut found = Vec::new();
    for wind in [10.0_f32, 12.0] {
        let sea = sea(&SeaDesc::from_wind(wind.into()));
        for (height, width) in [(25.0, 120.0), (2000.0, 480.0)] {
            let (mut cover, mut longest) = (0.0, 0);
            let times = if height < 100.0 { 4 } else { 1 };
            for time in 0..times {
                let eye = dvec3(700.0 * f64::from(time), height, 0.0);
                let fov = 2.0 * (0.5 * width / height).atan().to_degrees() as f32;
                let view =
                    wave_gpu::View::look_at(eye, eye.with_y(0.0) + DVec3::X * 0.01, fov, 1.0)
                        .unwrap();
                let surface = sea.at(31.0 * f64::from(time)).unwrap();
                let texels = harness.render_with(&screen, &surface, &view, &host).unwrap().texels;
                cover += texels.iter().map(|texel| texel.x).sum::<f32>()
                    / (times as usize * SIDE * SIDE) as f32;
                let runs = texels.chunks(SIDE).flat_map(|row| row.split(|texel| texel.x < 0.5));
                longest = runs.map(<[_]>::len).fold(longest, usize::max);
            }
            let (ratio, metres) =
                (cover / (3.84e-6 * wind.powf(3.41)), longest as f64 * width / SIDE as f64);
            println!(
                "{wind} m/s from {height} m: {ratio:.2} of Monahan's cover, up to {metres:.1} m across"
            );
            found.push((ratio, metres));
        }
    }
    assert!(
        found.iter().all(|(ratio, metres)| (0.5..2.0).contains(ratio) && *metres < 20.0),
        "{found:?}"
    );
}
