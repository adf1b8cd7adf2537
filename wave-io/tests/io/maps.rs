//! Height maps, flow maps and noise from files.

use crate::refused;
use exr::prelude::{Image, SpecificChannels, Vec2, WritableImage};
use glam::{DVec2, dvec2};
use image::{GrayImage, ImageBuffer, Luma, Rgb, Rgb32FImage, RgbImage, Rgba, RgbaImage};
use std::fs;
use wave_core::site::FlowMap;
use wave_io::map::{self, FlowFile, HeightFile};

const ORIGIN: DVec2 = dvec2(10.0, -4.0);
const EXTENT: DVec2 = dvec2(2.0, 8.0);

/// Three samples along X in each of two rows, and their heights for a range of −10 to 40 m.
const CODES: [u16; 6] = [0, 13107, 26214, 39321, 52428, 65535];
const HEIGHTS: [f32; 6] = [-10.0, 0.0, 10.0, 20.0, 30.0, 40.0];

#[test]
fn every_kind_of_height_map_gives_the_same_ground() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let at = |x: u32, z: u32| (3 * z + x) as usize;
    ImageBuffer::from_fn(3, 2, |x, z| Luma([CODES[at(x, z)]])).save(path("grey.png")).unwrap();
    ImageBuffer::from_fn(3, 2, |x, z| Rgb([CODES[at(x, z)]; 3])).save(path("rgb.PNG")).unwrap();
    Rgb32FImage::from_fn(3, 2, |x, z| Rgb([HEIGHTS[at(x, z)], 0.0, 0.0]))
        .save(path("red.exr"))
        .unwrap();
    let share = |Vec2(x, z): Vec2<usize>| (f32::from(CODES[3 * z + x]) / 65535.0,);
    let channels = SpecificChannels::build().with_channel("Y").with_pixel_fn(share);
    Image::from_channels((3, 2), channels).write().to_file(path("one.exr")).unwrap();
    fs::write(path("words.raw"), CODES.map(u16::to_le_bytes).concat()).unwrap();
    fs::write(path("floats.r32"), HEIGHTS.map(f32::to_le_bytes).concat()).unwrap();

    let ranged = |name| HeightFile::new(path(name)).range([-10.0, 40.0]);
    for file in [
        ranged("grey.png"),
        ranged("rgb.PNG"),
        ranged("one.exr"),
        ranged("words.raw").size([3, 2]),
        HeightFile::new(path("red.exr")),
        HeightFile::new(path("floats.r32")).size([3, 2]),
    ] {
        let map = file.load(ORIGIN, EXTENT).unwrap();
        for (x, z, height) in
            [(10.0, -4.0, -10.0), (12.0, -4.0, 10.0), (10.0, 4.0, 20.0), (11.0, 0.0, 15.0)]
        {
            assert!((map.height(dvec2(x, z)) - height).abs() < 1e-5, "{file:?} at {x}, {z}");
        }
    }
}

#[test]
fn a_height_map_of_the_wrong_kind_or_size_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    GrayImage::new(4, 4).save(path("coarse.png")).unwrap();
    ImageBuffer::from_pixel(4, 4, Rgb([1_u16, 2, 3])).save(path("colour.png")).unwrap();
    ImageBuffer::from_pixel(8193, 2, Luma([0_u16])).save(path("wide.png")).unwrap();
    ImageBuffer::from_pixel(1, 4, Luma([0_u16])).save(path("thin.png")).unwrap();
    Rgb32FImage::new(2, 8193).save(path("long.exr")).unwrap();
    let hole = |_, z| Rgb([if z == 2 { f32::NAN } else { 0.0 }; 3]);
    Rgb32FImage::from_fn(4, 4, hole).save(path("nan.exr")).unwrap();
    fs::write(path("odd.raw"), [0; 12]).unwrap();
    fs::write(path("square.raw"), [0; 8]).unwrap();
    fs::write(path("text.exr"), "heights").unwrap();
    let whole = fs::read(path("colour.png")).unwrap();
    fs::write(path("cut.png"), &whole[..whole.len() - 20]).unwrap();
    fs::File::create(path("vast.r16")).unwrap().set_len(2 * 8193 * 8193).unwrap();

    let file = |name| HeightFile::new(path(name)).range([0.0, 1.0]);
    for (file, words) in [
        (file("coarse.png"), "coarse.png: a height map must be a PNG of 16 bits"),
        (file("colour.png"), "must be grey"),
        (file("photo.jpg"), "must be a .png, .exr, .raw, .r16 or .r32 file"),
        (file("wide.png"), "8192 pixels a side, got 8193 by 2"),
        (file("thin.png"), "got 1 by 4"),
        (file("long.exr"), "8192 pixels a side, got 2 by 8193"),
        (file("vast.r16"), "got 8193 by 8193"),
        (file("nan.exr"), "nan.exr: row 3: heights must be"),
        (file("odd.raw"), "size is missing"),
        (file("odd.raw").size([2, 2]), "size must fit the file's 12 bytes"),
        (file("nan.exr").size([2, 2]), "size must be the file's"),
        (file("text.exr"), "must be a whole EXR"),
        (file("cut.png"), "must be a whole PNG"),
        (file("absent.raw"), "cannot read"),
        (file("square.raw").range([1.0, 0.0]), "range must be finite and rise"),
        (HeightFile::new(path("square.raw")), "range is missing"),
    ] {
        refused(file.load(ORIGIN, EXTENT), None, words);
    }
}

#[test]
fn a_flow_map_is_still_at_middle_grey_and_where_it_is_clear() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let pixels = [[255, 0, 0, 255], [127, 128, 0, 255], [255, 255, 0, 0], [0, 255, 9, 255]];
    let velocity = [[2.0, -2.0], [0.0; 2], [0.0; 2], [-2.0, 2.0]];
    RgbaImage::from_fn(2, 2, |x, z| Rgba(pixels[(2 * z + x) as usize]))
        .save(path("a.png"))
        .unwrap();
    let float = |x, z| velocity[(2 * z + x) as usize].map(|part: f32| part / 2.0);
    Rgb32FImage::from_fn(2, 2, |x, z| Rgb([float(x, z)[0], float(x, z)[1], 0.0]))
        .save(path("a.exr"))
        .unwrap();
    GrayImage::new(2, 2).save(path("grey.png")).unwrap();
    RgbImage::from_pixel(2, 2, Rgb([128; 3])).save(path("still.png")).unwrap();

    let load = |name| {
        let mut file = FlowFile::new(path(name), ORIGIN, EXTENT);
        file.speed = 2.0;
        file.load()
    };
    let wanted = FlowMap::new([2, 2], velocity.into(), ORIGIN, EXTENT, None, 1.0).unwrap();
    assert!(load("a.png").unwrap() == wanted && load("a.exr").unwrap() == wanted);
    refused(load("grey.png"), None, "grey.png: a flow map must have red and green");
    refused(load("still.png"), None, "must not be zero everywhere");
}

#[test]
fn noise_runs_from_black_to_white_and_must_be_square() {
    let folder = tempfile::tempdir().unwrap();
    let read = |image: GrayImage| {
        image.save(folder.path().join("a.png")).unwrap();
        map::noise(folder.path().join("a.png"), 30.0, 0.5, DVec2::X)
    };
    let noise = read(GrayImage::from_fn(2, 2, |x, _| Luma([255 * x as u8]))).unwrap();
    assert_eq!((noise.size, noise.values), (2, vec![-1.0, 1.0, -1.0, 1.0]));
    refused(read(GrayImage::new(4, 2)), None, "noise must be square");
    refused(read(GrayImage::new(1025, 1025)), None, "to 1024 pixels a side");
}
