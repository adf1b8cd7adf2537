//! Height maps, flow maps and noise from files.

use crate::grids::load;
use crate::refused;
use exr::prelude::{
    AnyChannel, AnyChannels, Encoding, FlatSamples, Image, ImageAttributes, IntegerBounds, Layer,
    LayerAttributes, SpecificChannels, Vec2, WritableImage, f16,
};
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
    GrayImage::from_fn(3, 2, |x, z| Luma([51 * at(x, z) as u8])).save(path("8.png")).unwrap();
    fs::write(path("words.raw"), CODES.map(u16::to_le_bytes).concat()).unwrap();
    fs::write(path("floats.r32"), HEIGHTS.map(f32::to_le_bytes).concat()).unwrap();

    let ranged = |name| HeightFile::new(path(name)).range([-10.0, 40.0]);
    for file in [
        ranged("grey.png"),
        ranged("rgb.PNG"),
        ranged("8.png"),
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
        (file("colour.png"), "must be grey"),
        (file("photo.jpg"), "must be a .tif, .asc, .png, .exr, .raw, .r16 or .r32 file"),
        (file("wide.png"), "8192 pixels a side, got 8193 by 2"),
        (file("thin.png"), "got 1 by 4"),
        (file("long.exr"), "8192 pixels a side, got 2 by 8193"),
        (file("vast.r16"), "got 8193 by 8193"),
        (file("nan.exr"), "nan.exr: fill is missing"),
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

/// The heights of a scene's bed, which is this file.
fn heights(name: &str, bytes: &[u8], keys: &str) -> Result<Vec<f32>, wave_io::Error> {
    let keys = format!("{keys}\nextent = [9, 9]");
    load(&[(name, bytes)], &keys).map(|(map, _)| map.heights().to_vec())
}

/// A map of 33 by 33 samples.
fn square<T>(height: impl Fn(f32, f32) -> T) -> Vec<T> {
    (0..33 * 33).map(|index| height((index % 33) as f32, (index / 33) as f32)).collect()
}

#[test]
fn eight_bits_are_read_with_a_warning_about_steps() {
    let mut png = std::io::Cursor::new(Vec::new());
    GrayImage::new(2, 2).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let (_, warning) =
        load(&[("a.png", png.get_ref())], "range = [0, 51]\nextent = [9, 9]").unwrap();
    assert!(
        warning.contains("a.toml:3: bed: ") && warning.contains("steps 0.200 m high"),
        "{warning}"
    );
}

#[test]
fn big_endian_samples_are_refused_until_the_order_is_given() {
    let range = "range = [0, 65535]";
    let hill = |x: f32, z: f32| 30_000.0 + 20_000.0 * (x / 30.0).sin() * (z / 40.0).cos();
    let islet = |x: f32, z: f32| (3000.0 - 300.0 * (x - 16.0).hypot(z - 16.0)).max(0.0);
    for ground in [square(hill), square(islet), square(|_, z| 700.0 * z)] {
        let ground: Vec<f32> = ground.into_iter().map(f32::round).collect();
        let words: Vec<u8> = ground.iter().flat_map(|&at| (at as u16).to_be_bytes()).collect();
        refused(heights("a.raw", &words, range), Some(3), "Set byte_order = \"big\"");
        let read = heights("a.raw", &words, &format!("{range}\nbyte_order = 'big'")).unwrap();
        assert!(read.iter().zip(&ground).all(|(got, wanted)| (got - wanted).abs() < 0.01));
        heights("a.raw", &words, &format!("{range}\nbyte_order = 'little'")).unwrap();

        let floats: Vec<u8> = ground.iter().flat_map(|at| at.to_be_bytes()).collect();
        refused(heights("a.r32", &floats, ""), Some(3), "Set byte_order = \"big\"");
        assert_eq!(heights("a.r32", &floats, "byte_order = 'big'").unwrap(), ground);
    }
}

#[test]
fn unusual_little_endian_ground_is_not_suspected() {
    let noise = |x: f32, z: f32| ((x * 33.0 + z) as u32).pow(3).wrapping_mul(0x9e37_79b1) >> 16;
    for words in [
        square(|x, z| noise(x, z) as u16),
        square(|x, z| noise(x, z) as u16 & 0xFF00),
        square(|x, _| if x % 8.0 < 4.0 { 0 } else { 0xFF01 }),
        square(|x, _| 2049 * x.min(31.0) as u16),
        square(|_, _| 256),
    ] {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        heights("a.r16", &bytes, "range = [0, 1]").unwrap();
    }
    // A bell whose tails underflow, and a trench that is truly 9,999 m deep.
    for ground in [square(|x, z| (-x * x - z * z).exp()), square(|x, _| 300.0 * x - 9999.0)] {
        let bytes: Vec<u8> = ground.iter().flat_map(|height| height.to_le_bytes()).collect();
        assert_eq!(heights("a.r32", &bytes, "").unwrap(), ground);
    }
}

#[test]
fn a_usual_marker_of_missing_data_is_no_height_unless_the_scene_says_so() {
    for marker in [-9999.0, -32768.0, -999.0_f32] {
        let bytes = [-5.0, marker, marker, -8.0, -5.0, marker, marker, -8.0].map(f32::to_le_bytes);
        let read =
            |keys: &str| heights("a.r32", &bytes.concat(), &format!("size = [4, 2]\n{keys}"));
        refused(read(""), Some(3), &format!("Set no_data = {marker} and fill"));
        refused(read(&format!("no_data = {marker}")), Some(3), "fill is missing");
        let filled = |fill| read(&format!("no_data = {marker}\nfill = {fill}")).unwrap();
        assert_eq!(filled("'nearest'")[..4], [-5.0, -5.0, -8.0, -8.0]);
        assert_eq!(filled("2")[..4], [-5.0, 2.0, 2.0, -8.0]);
        assert_eq!(read("no_data = nan").unwrap()[1], marker);
    }
    let black = [0_u16, 65535, 65535, 65535].map(u16::to_le_bytes).concat();
    let keys = "range = [0, 9]\nno_data = 0\nfill = -3\nflip_rows = true";
    assert_eq!(heights("a.raw", &black, keys).unwrap(), [9.0, 9.0, -3.0, 9.0]);
    refused(heights("a.raw", &black, "range = [0, 9]\nfill = 'zero'"), Some(5), "or \"nearest\"");
    refused(heights("a.raw", &black, "range = [0, 9]\nchannel = 'R'"), Some(5), "goes only with");
}

#[test]
fn an_exrs_heights_are_in_the_channel_that_is_named_or_plainly_holds_them() {
    // Each channel holds the length of its name, plus 100 for each part before its own.
    let read = |parts: &[(&str, &[&str])], keys: &str| {
        let layers = parts.iter().zip(0_u8..).map(|(&(part, names), index)| {
            let channel = |name: &&str| {
                let value = f16::from(100 * index + name.len() as u8);
                AnyChannel::new(*name, FlatSamples::F16(vec![value; 4]))
            };
            let channels = AnyChannels::sort(names.iter().map(channel).collect());
            Layer::new((2, 2), LayerAttributes::named(part), Encoding::FAST_LOSSLESS, channels)
        });
        let (bounds, mut file) =
            (IntegerBounds::from_dimensions((2, 2)), std::io::Cursor::new(vec![]));
        let image = Image::from_layers(ImageAttributes::new(bounds), Vec::from_iter(layers));
        image.write().to_buffered(&mut file).unwrap();
        heights("a.exr", file.get_ref(), keys).map(|heights| heights[0])
    };
    assert_eq!(read(&[("a", &["height", "mask"])], ""), Ok(6.0));
    assert_eq!(read(&[("a", &["height", "mask"])], "channel = 'Mask'"), Ok(4.0));
    assert_eq!(read(&[("a", &["A", "B", "G", "R", "flow"])], ""), Ok(1.0));
    assert_eq!(read(&[("a", &["A", "bed"])], ""), Ok(3.0));
    assert_eq!(read(&[("mask", &["Y"]), ("height", &["Y"])], ""), Ok(101.0));
    refused(read(&[("a", &["bed", "mask"])], ""), Some(3), "heights: \"bed\", \"mask\"");
    refused(read(&[("a", &["R", "height"])], ""), Some(3), "channel is missing");
    refused(read(&[("a", &["R"])], "channel = 'Z'"), Some(4), "must be one of \"R\", got \"Z\"");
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
    let mut file = FlowFile::new(path("a.png"), ORIGIN, EXTENT);
    (file.speed, file.flip_rows) = (2.0, true);
    let flipped = [&velocity[2..], &velocity[..2]].concat();
    assert!(file.load() == Ok(FlowMap::new([2, 2], flipped, ORIGIN, EXTENT, None, 1.0).unwrap()));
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
