//! Materials' alpha: holes, and blending over land and water.

use std::sync::Arc;

use glam::{DVec3, Vec4, Vec4Swizzles, dvec3};
use wave_core::look::{Look, Style};
use wave_core::model::{Alpha, Model, Texture};
use wave_gpu::stage::{Frame, Water};

use crate::harness::StageHarness;
use crate::{add, calm, hdr_harness, noon, placed, tile};

const RED: [f32; 3] = [1.0, 0.0, 0.0];
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];

fn pane(colour: [f32; 3], alpha: Alpha) -> Model {
    let mut model = tile(colour);
    model.parts[0].material.alpha = alpha;
    model
}

/// The middle of a frame that has each model at its height, in this order.
fn middle(harness: &mut StageHarness, frame: Frame, models: &[(&Model, f64)]) -> Vec4 {
    let place = |&(model, y): &(&Model, f64)| placed(add(harness, model), DVec3::Y * y);
    let instances = Vec::from_iter(models.iter().map(place));
    let mut frame = frame;
    frame.instances = &instances;
    harness.render(&frame).unwrap().at(0.5, 0.5)
}

/// Looks down, with the sun so low that no pane shades another.
fn from_above() -> Frame<'static> {
    let mut frame = noon(dvec3(0.0, 9.0, 0.1), DVec3::ZERO);
    frame.sky.sun_elevation = 15.0;
    frame
}

#[test]
fn panes_blend_from_the_farthest_by_their_opacity() {
    let harness = &mut hdr_harness();
    let mut view = |models: &[(&Model, f64)]| middle(harness, from_above(), models).xyz();
    let (floor, glass) = (tile([0.0, 0.0, 1.0]), Alpha::Blend { opacity: 0.25 });
    let blue = view(&[(&floor, -2.0)]);
    let [red, green] = [RED, GREEN].map(|colour| view(&[(&tile(colour), 0.0)]));
    let (near, far) = (pane(RED, glass), pane(GREEN, glass));
    // Porter and Duff's "over", twice.
    let expected = blue.lerp(green, 0.25).lerp(red, 0.25);
    for panes in [[(&near, 1.0), (&far, 0.0)], [(&far, 0.0), (&near, 1.0)]] {
        let got = view(&[panes[0], panes[1], (&floor, -2.0)]);
        assert!(got.abs_diff_eq(expected, 0.02 * expected.max_element()), "{got} {expected}");
    }
    assert!(view(&[(&near, -3.0), (&floor, -2.0)]).abs_diff_eq(blue, 1e-3));
}

#[test]
fn a_pane_seen_at_60_degrees_hides_as_much_as_two() {
    let (harness, glass) = (&mut hdr_harness(), pane([0.0; 3], Alpha::Blend { opacity: 0.5 }));
    let (mut frame, mut lamp) = (noon(dvec3(0.0, 2.0, 12_f64.sqrt()), DVec3::ZERO), tile([0.0; 3]));
    (frame.sky.sun_elevation, lamp.parts[0].material.emission) = (15.0, [100.0; 3]);
    let bare = middle(harness, frame, &[(&lamp, -0.05)]).x;
    let covered = middle(harness, frame, &[(&lamp, -0.05), (&glass, 0.0)]).x;
    assert!((covered / bare - 0.25).abs() < 0.02, "{covered} of {bare}");
}

#[test]
fn a_texel_is_a_hole_only_under_its_materials_cutoff() {
    let harness = &mut hdr_harness();
    for (alpha, is_drawn) in [
        (Alpha::Opaque, true),
        (Alpha::Mask { cutoff: 0.2 }, true),
        (Alpha::Mask { cutoff: 0.3 }, false),
    ] {
        let mut model = pane(RED, alpha);
        model.parts[0].material.texture =
            Some(Arc::new(Texture::new([1, 1], vec![255, 255, 255, 64])));
        let seen = middle(harness, from_above(), &[(&model, 0.0), (&tile(GREEN), -2.0)]);
        assert_eq!(seen.x > seen.y, is_drawn, "{alpha:?}: {seen}");
    }
    let model = pane(RED, Alpha::Blend { opacity: f32::NAN });
    let error = harness.stage.add_model(&harness.device, &harness.queue, &model).unwrap_err();
    assert!(error.to_string().starts_with("alpha must be"), "{error}");
}

#[test]
fn glass_shows_over_water_and_fades_with_depth_under_it() {
    let (harness, sea, glass) =
        (&mut hdr_harness(), calm(), pane(RED, Alpha::Blend { opacity: 0.5 }));
    let surface = sea.at(0.0).unwrap();
    for style in [Style::Realistic, Style::Cartoon] {
        let mut look = Look::default();
        look.style = style;
        let mut frame = from_above();
        frame.water = Some(Water::new(&surface, &look));
        // Foam is as bright in red as the glass is, so red is measured against green.
        let mut redness = |models: &[(&Model, f64)]| {
            let seen = middle(harness, frame, models);
            seen.x - seen.y
        };
        let bare = redness(&[]);
        let [over, shallow, deep] = [0.5, -0.3, -6.0].map(|y| redness(&[(&glass, y)]) - bare);
        assert!(over > shallow && shallow > 0.2 * over, "{style:?}: {over} {shallow}");
        assert!(deep.abs() < 0.3 * shallow, "{style:?}: {shallow} {deep}");
    }
}

#[test]
fn from_under_water_glass_in_the_air_shows_through_the_surface_and_behind_glass_in_the_water() {
    let (harness, sea, look) = (&mut hdr_harness(), calm(), Look::default());
    let surface = sea.at(0.0).unwrap();
    let [green, black] = [50.0, 0.0].map(|glow| {
        let mut glass = pane([0.0; 3], Alpha::Blend { opacity: 0.5 });
        glass.parts[0].material.emission = [0.0, glow, 0.0];
        glass
    });
    let mut seen = |depth: f64, models: &[(&Model, f64)]| {
        let mut frame = noon(dvec3(0.0, -depth, 0.1), DVec3::ZERO);
        (frame.water, frame.sky.sun_elevation) = (Some(Water::new(&surface, &look)), 15.0);
        middle(harness, frame, models).y
    };
    let [near, far] = [1.0, 6.0].map(|depth| seen(depth, &[(&green, 1.0)]));
    // Five more metres of the default water pass 61% of green light, and the glass fades with it.
    assert!(near > 15.0 && (0.3..0.61).contains(&(far / near)), "{near} {far}");
    let covered = seen(1.0, &[(&black, -0.5), (&green, 1.0)]);
    assert!((covered / near - 0.5).abs() < 0.05, "{covered} of {near}");
}
