//! What real hosts have: a viewport, jitter, physical light and cascaded shadows.

use glam::camera::rh::{proj::directx, view::look_to_mat4};
use glam::{DVec3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles, dvec3, vec2, vec3};
use wave_core::SeaDesc;
use wave_core::look::Tier;
use wave_gpu::{DebugView, Host, ShadowCascade, ShadowMap, View};
use wgpu::util::DeviceExt;

use crate::harness::Picture;
use crate::water_harness::WaterHarness;
use crate::{SIZE, ocean, sea, view};

fn from_a_deck() -> View {
    view(dvec3(9.0, 5.0, 4.0), DVec3::ZERO, 50.0)
}

/// The sea alone, in a target of this size, with a host that `edit` has changed.
fn draw(size: [u32; 2], edit: impl Fn(&mut Host)) -> Picture {
    let mut harness = WaterHarness::hdr(Tier::Low);
    let screen = harness.screen(size);
    let mut host = screen.host(None);
    edit(&mut host);
    harness.render_with(&screen, &sea(&ocean()).at(4.0).unwrap(), &from_a_deck(), &host).unwrap()
}

#[test]
fn a_viewport_holds_the_whole_picture_and_nothing_is_drawn_outside_it() {
    let ([left, top], [width, height]) = ([40, 12], SIZE.map(|side| side as usize));
    let large =
        draw([192, 96], |host| host.viewport = Some([left as u32, top as u32, SIZE[0], SIZE[1]]));
    let is_inside = |index: usize| {
        (left..left + width).contains(&(index % 192))
            && (top..top + height).contains(&(index / 192))
    };
    let part = |inside| {
        Vec::from_iter(
            (0..large.texels.len())
                .filter(|&index| is_inside(index) == inside)
                .map(|index| large.texels[index]),
        )
    };
    assert!(Picture { width, texels: part(true) }.difference(&draw(SIZE, |_| ())) < 1e-3);
    assert!(part(false).iter().all(|texel| *texel == large.texels[0]));
}

#[test]
fn jitter_moves_the_picture_by_so_many_pixels() {
    let [plain, moved] = [Vec2::ZERO, vec2(3.0, -2.0)].map(|jitter| {
        draw(SIZE, |host| (host.jitter, host.debug) = (jitter, Some(DebugView::Position)))
    });
    for [column, row] in [[30, 60], [64, 50], [100, 40]] {
        let at = |picture: &Picture, column: usize, row: usize| {
            picture.texels[row * picture.width + column].xyz()
        };
        assert!(at(&moved, column + 3, row - 2).distance(at(&plain, column, row)) < 0.02);
        assert!(at(&moved, column, row).distance(at(&plain, column, row)) > 0.2);
    }
}

#[test]
fn light_in_lux_gives_the_same_picture_exposed_or_not() {
    const LUX: f32 = 32_768.0;
    let in_lux = |exposure| {
        draw(SIZE, |host| {
            (host.sun_irradiance, host.sky_irradiance) =
                (host.sun_irradiance * LUX, host.sky_irradiance * LUX);
            host.exposure = exposure;
        })
    };
    let (expected, exposed, mut raw) = (draw(SIZE, |_| ()), in_lux(LUX.recip()), in_lux(1.0));
    assert!(exposed.difference(&expected) < 1e-5);
    // The bottom half is all water. Its glints are too bright for a half float.
    let half = expected.texels.len() / 2;
    raw.texels =
        Vec::from_iter(raw.texels[half..].iter().map(|texel| (texel.xyz() / LUX).extend(texel.w)));
    let expected = Picture { texels: expected.texels[half..].into(), ..expected };
    assert!(raw.texels.iter().all(|texel| texel.is_finite()));
    assert!(raw.difference(&expected) < 1e-3, "{}", raw.difference(&expected));
}

#[test]
fn a_point_is_shaded_by_the_first_cascade_that_holds_it() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::default()));
    let (screen, surface) = (harness.screen(SIZE), sea.at(0.0).unwrap());
    let view = view(DVec3::Y * 10.0, DVec3::ZERO, 60.0);
    let lit = harness.render(&surface, &view);
    for (is_atlas, is_reversed) in [(false, false), (false, true), (true, true)] {
        // The first part of the map holds nothing, and the second a roof 5 m above the water.
        let depths = [1.0, 0.625]
            .map(|depth: f32| (65_535.0 * if is_reversed { 1.0 - depth } else { depth }) as u16);
        let texels = Vec::from_iter((0..2 * 64 * 64).map(|index| depths[index / (64 * 64)]));
        let [height, depth_or_array_layers] = if is_atlas { [128, 1] } else { [64, 2] };
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 64, height, depth_or_array_layers },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Depth16Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let map = harness.device.create_texture_with_data(
            &harness.queue,
            &descriptor,
            Default::default(),
            bytemuck::cast_slice(&texels),
        );
        let [near, far] = if is_reversed { [20.0, -20.0] } else { [-20.0, 20.0] };
        let cascades = [(0, 2.0), (1, 6.0)].map(|(part, reach)| {
            let to_clip: Mat4 = directx::orthographic(-reach, reach, -reach, reach, near, far)
                * look_to_mat4(Vec3::ZERO, Vec3::NEG_Y, Vec3::Z);
            let mut cascade = ShadowCascade::new(to_clip, if is_atlas { 0 } else { part });
            if is_atlas {
                cascade.region = [0.0, 0.5 * part as f32, 1.0, 0.5];
            }
            cascade
        });
        let mut host = screen.host(None);
        host.shadow.insert(ShadowMap::cascaded(&map, &cascades)).is_reversed = is_reversed;
        let shaded = harness.render_with(&screen, &surface, &view, &host).unwrap();
        for (x, is_shaded) in [(0.5, false), (4.0, true), (-4.0, true), (8.5, false)] {
            let u = 0.5 + 0.5 * view.to_clip().project_point3(vec3(x, -10.0, 0.0)).xy().x;
            let share = shaded.at(u, 0.5).z / lit.at(u, 0.5).z;
            assert!(
                if is_shaded { share < 0.85 } else { share > 0.99 },
                "{share} at {x} m, {is_atlas} {is_reversed}"
            );
        }
    }
}
