//! The terrain, and the water's effects on the stage.

use glam::camera::rh::proj::directx;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, dvec2, dvec3};
use wave_core::look::Terrain;
use wave_core::look::{Look, TerrainKind, Tier};
use wave_core::model::Texture;
use wave_core::site::{Edge, HeightMap, River, RiverPoint, SiteDesc};
use wave_core::{Sea, SeaDesc, Surface};
use wave_gpu::View;
use wave_gpu::stage::{Frame, Water};
use wgpu::{Backends, TextureFormat};

use crate::creation_counter::count_created;
use crate::harness::{Picture, StageHarness};
use crate::{add, hdr_harness, noon, placed, sea_with_site, tile};

/// A square 64 m wide from `origin`, over a sea that lies far below.
fn upland(origin: DVec2, edge: Edge, height: fn(DVec2) -> f64) -> SiteDesc {
    let bed = HeightMap::from_fn([129; 2], origin, DVec2::splat(64.0), |at| height(at - origin));
    SiteDesc::default().bed(bed.unwrap()).edge(edge)
}

fn hills(at: DVec2) -> f64 {
    200.0 + 2.0 * (0.2 * at.x).sin() * (0.15 * at.y).cos()
}

fn with_terrain<'a>(mut frame: Frame<'a>, surface: &'a Surface, look: &'a Look) -> Frame<'a> {
    let mut water = Water::new(surface, look);
    water.tier = Tier::Low;
    (frame.water, frame.terrain) = (Some(water), Some(Terrain::default()));
    frame
}

/// The world position of each pixel of a depth buffer.
fn points(depth: &Picture, view: &View) -> Vec<DVec3> {
    let (width, height, from_clip) =
        (depth.width, depth.texels.len() / depth.width, view.from_clip());
    let point = |(index, texel): (usize, &glam::Vec4)| {
        let [x, y] = [(index % width, width), (index / width, height)]
            .map(|(at, side)| (at as f32 + 0.5) / side as f32);
        view.eye
            + from_clip.project_point3(Vec3::new(2.0 * x - 1.0, 1.0 - 2.0 * y, texel.x)).as_dvec3()
    };
    depth.texels.iter().enumerate().map(point).collect()
}

#[test]
fn the_drawn_ground_is_the_sites_bed_on_the_map_and_beyond_it() {
    let (mut harness, look, origin) = (hdr_harness(), Look::default(), dvec2(9e6, -9e6));
    let world = |at: DVec3| at + dvec3(origin.x, 0.0, origin.y);
    for edge in [Edge::Extend, Edge::Sink] {
        let sea = sea_with_site(&SeaDesc::default(), &upland(origin, edge, hills));
        let (surface, site) = (sea.at(0.0).unwrap(), sea.site().unwrap());
        for (eye, target) in [
            (dvec3(30.0, 208.0, 40.0), dvec3(33.0, 200.0, 32.0)),
            (dvec3(-20.0, 230.0, -20.0), dvec3(-8.0, 195.0, -8.0)),
        ] {
            let mut frame = with_terrain(noon(world(eye), world(target)), &surface, &look);
            frame.size = [160, 120];
            harness.render(&frame).unwrap();
            for point in points(&harness.read(harness.stage.scene()[1]), &frame.view) {
                // A hole would show the sea. Cells, and so errors, grow with distance.
                let (error, range) =
                    (point.y - site.place(point.xz()).bed_height, point.distance(frame.view.eye));
                assert!(error.abs() < 0.002 * range, "{edge:?}: {error} m off at {range} m");
            }
        }
    }
}

#[test]
fn a_rivers_channel_is_drawn_and_so_is_the_users_picture() {
    let points_of_river =
        [4.0, 60.0].map(|z| RiverPoint::new(dvec2(32.0, z), 8.0).level(199.5).depth(2.0));
    let site =
        upland(DVec2::ZERO, Edge::Extend, |_| 200.0).river(River::spline(points_of_river.into()));
    let (mut harness, look, sea) =
        (hdr_harness(), Look::default(), sea_with_site(&SeaDesc::default(), &site));
    let surface = sea.at(0.0).unwrap();
    let mut frame =
        with_terrain(noon(dvec3(32.0, 210.0, 32.0), dvec3(32.0, 0.0, 32.0)), &surface, &look);
    frame.view.projection = directx::orthographic(-40.0, 40.0, -30.0, 30.0, 100.0, 0.0);
    // The mirror has no water in it, and sees the ground from below.
    frame.mirror = Some(190.0);
    let (red, clear) = ([255, 0, 0, 255], [0; 4]);
    let rgba = [[red; 8], [clear; 8]].as_flattened().as_flattened().to_vec();
    harness
        .stage
        .set_terrain_texture(&harness.device, &harness.queue, Some(&Texture::new([16, 1], rgba)))
        .unwrap();
    let picture = harness.render(&frame).unwrap();
    let ground = points(&harness.read(harness.stage.mirror()[1]), &frame.view.mirrored(190.0));
    assert!(ground.iter().any(|point| point.y < 198.0));
    assert!(
        ground
            .iter()
            .all(|point| (point.y - sea.site().unwrap().place(point.xz()).bed_height).abs() < 0.1)
    );

    let is_red = |u| picture.at(u, 0.5).x > 5.0 * picture.at(u, 0.5).y;
    assert_eq!([0.03, 0.25, 0.75].map(is_red), [false, true, false]);
    let broken = Texture::new([2, 2], vec![0; 4]);
    let refused = harness.stage.set_terrain_texture(&harness.device, &harness.queue, Some(&broken));
    assert_eq!(refused.unwrap_err().field(), "texture");
}

#[test]
fn hills_and_models_cast_shadows_near_and_hundreds_of_metres_off() {
    let ridge = |at: DVec2| 200.0 + (30.0 - 3.0 * (at.x - 400.0).abs()).max(0.0);
    let bed = HeightMap::from_fn([257, 2], DVec2::ZERO, dvec2(512.0, 2.0), ridge).unwrap();
    let sea = sea_with_site(&SeaDesc::default(), &SiteDesc::default().bed(bed).edge(Edge::Extend));
    let (mut harness, look, surface) = (hdr_harness(), Look::default(), sea.at(0.0).unwrap());
    let white = Texture::new([1, 1], vec![255; 4]);
    harness.stage.set_terrain_texture(&harness.device, &harness.queue, Some(&white)).unwrap();
    let roof = add(&mut harness, &tile([1.0; 3]));
    // With the sun at 45 degrees, each shades the ground as far towards -X as it is high.
    let instances = [[16.0, 1.0], [120.0, 2.0]].map(|[x, size]| {
        placed(roof, dvec3(x + 20.0, 220.0, 1.0)).scaled(Vec3::splat(size as f32))
    });
    let mut brightness = |x: f64| {
        let eye = dvec3(10.0, 206.0, 1.0);
        let mut frame = with_terrain(noon(eye, DVec3::ZERO), &surface, &look);
        frame.view = View::look_at(eye, dvec3(x, 200.0, 1.0), 0.2, 1.0).unwrap();
        (frame.sky.sun_azimuth, frame.sky.sun_elevation, frame.sky.haze) = (0.0, 45.0, 0.0);
        (frame.instances, frame.size) = (&instances, [33, 33]);
        harness.render(&frame).unwrap().at(0.5, 0.5).x
    };
    for (shaded, lit) in [(16.0, 17.3), (120.0, 125.0), (380.0, 360.0)] {
        let [dark, bright] = [shaded, lit].map(&mut brightness);
        assert!(bright > 2.0 * dark, "{dark} at {shaded} m, and {bright} at {lit} m");
    }
}

#[test]
fn every_kind_is_its_own_and_finite_in_both_styles_and_a_steady_frame_makes_nothing() {
    let shore = |at: DVec2| 0.1 * (at.x - 20.0) + 1.5 * (at.x - 50.0).max(0.0);
    let sea: Sea = sea_with_site(&SeaDesc::from_wind(5.0), &upland(DVec2::ZERO, Edge::Sink, shore));
    let other = if cfg!(target_os = "linux") { Backends::GL } else { Backends::PRIMARY };
    let (mut harness, look) =
        (StageHarness::new(other, TextureFormat::Rgba16Float), Look::default());
    let mut render = |time: f64, kind, banded| {
        let surface = sea.at(time).unwrap();
        let mut frame = with_terrain(
            noon(dvec3(14.0 + time, 9.0, 30.0), dvec3(36.0, 0.0, 32.0)),
            &surface,
            &look,
        );
        frame.terrain.as_mut().unwrap().kind = kind;
        frame.banded = banded;
        harness.render(&frame).unwrap()
    };
    let mut pictures = Vec::<Picture>::new();
    for (&(name, kind), banded) in
        TerrainKind::ALL.iter().flat_map(|kind| [(kind, false), (kind, true)])
    {
        let picture = render(0.0, kind, banded);
        assert!(picture.texels.iter().all(|texel| texel.is_finite()), "{name}");
        assert!(pictures.iter().all(|other| other.difference(&picture) > 0.01), "{name}");
        pictures.push(picture);
    }
    // The one texture is the target that `render` creates.
    assert_eq!(
        [0.02, 0.04].map(|time| count_created(|| drop(render(time, TerrainKind::Alpine, false)))),
        [1, 1]
    );
}

#[test]
fn models_take_caustics_and_a_wet_band_but_not_inside_what_floats() {
    let (mut harness, sea, mut look) = (hdr_harness(), crate::calm(), Look::default());
    let (grey, surface) = (add(&mut harness, &tile([0.4; 3])), sea.at(0.0).unwrap());
    let mut low = tile([0.4; 3]);
    low.parts[0].vertices.iter_mut().for_each(|vertex| vertex.position[1] = -1.0);
    let floor = placed(add(&mut harness, &low), DVec3::ZERO);
    let mut change = |instance| {
        let [without, with] = [0.0, 1.0].map(|amount| {
            (look.effects.caustics, look.effects.wet) = (amount, amount);
            let (instances, mut frame) = ([instance], noon(dvec3(0.0, 1.0, 0.3), DVec3::NEG_Y));
            frame = with_terrain(frame, &surface, &look);
            frame.instances = &instances;
            harness.render(&frame).unwrap()
        });
        with.difference(&without)
    };
    assert!(change(floor) > 0.03 && change(placed(grey, 0.01 * DVec3::Y)) > 0.03);
    assert_eq!([change(floor.afloat()), change(placed(grey, 0.3 * DVec3::Y))], [0.0; 2]);
}
