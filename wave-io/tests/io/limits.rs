//! Each reader's limits, tried under a cap on the heap.

use crate::grids::Tiff;
use crate::meshes::{ONE_NODE, binary_stl, glb, gltf};
use crate::refused;
use glam::DVec2;
use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;
use wave_io::buoy::BuoyFile;
use wave_io::map::{self, FlowFile, HeightFile};
use wave_io::mesh::{Import, MeshFile};
use wave_io::{Error, Scene, picture, points, spectrum};

pub const MIB: u64 = 1 << 20;

/// Runs `work`, which must never hold more than `cap` bytes.
#[track_caller]
pub fn under<T>(cap: u64, work: impl FnOnce() -> T) -> T {
    let mut outcome = None;
    let most = allocation_counter::measure(|| outcome = Some(work())).bytes_max;
    assert!(most <= cap, "it took {most} bytes, and the cap is {cap}");
    outcome.unwrap()
}

type Reader = fn(&Path) -> Result<(), Error>;

const MESH: Reader = |path| MeshFile::load(path, Import::default())?.model().map(drop);
const HEIGHTS: Reader =
    |path| HeightFile::new(path).range([0.0, 1.0]).load(DVec2::ZERO, DVec2::ONE).map(drop);
const IMAGES: [Reader; 6] = [
    |path| picture::grey(path).map(drop),
    |path| picture::colours(path).map(drop),
    |path| picture::ramp(path).map(drop),
    |path| picture::panorama(path).map(drop),
    |path| FlowFile::new(path, DVec2::ZERO, DVec2::ONE).load().map(drop),
    |path| map::noise(path, 9.0, 1.0, DVec2::ZERO).map(drop),
];

/// Asserts that a file of these bytes is refused with `words`, and with no more than 1 MiB taken.
#[track_caller]
fn cheaply_refused(read: Reader, name: &str, bytes: impl AsRef<[u8]>, words: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    refused(under(MIB, || read(&path)), None, words);
}

#[test]
fn a_file_one_byte_too_long_is_not_read() {
    let readers: [(&str, u64, Reader); _] = [
        ("a.toml", 1, |path| Scene::load(path).map(drop)),
        ("a.csv", 16, |path| spectrum::load(path).map(drop)),
        ("a.txt", 64, |path| BuoyFile::load(path).map(drop)),
        ("a.obj", 640, MESH),
        ("a.stl", 640, MESH),
        ("a.gltf", 640, MESH),
        ("a.glb", 640, MESH),
        ("a.csv", 1024, |path| points::load(path).map(drop)),
        ("a.r16", 1024, HEIGHTS),
        ("a.tif", 1024, HEIGHTS),
        ("a.asc", 1024, HEIGHTS),
        ("a.png", 1024, IMAGES[0]),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, mebibytes, read) in readers {
        let path = folder.path().join(name);
        // It is all a hole, and takes no disk.
        File::create(&path).unwrap().set_len(mebibytes * MIB + 1).unwrap();
        refused(under(MIB, || read(&path)), None, &format!("at most {mebibytes} MiB"));
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_stream_with_no_end_is_cut_off() {
    refused(under(128 * MIB, || spectrum::read(std::io::repeat(b' '))), None, "at most 16 MiB");
}

#[test]
fn a_scene_and_a_line_may_be_just_one_mebibyte() {
    let padded = |text: &str, length| format!("{text}{}", " ".repeat(length as usize - text.len()));
    let (scene, line) = (padded("format = 1", MIB), padded("3,4", MIB));
    assert_eq!(under(64 * MIB, || Scene::parse(&scene, "")), Ok(Scene::default()));
    refused(Scene::parse(&(scene + " "), ""), None, "at most 1 MiB");
    let read = |line: &str| points::read(format!("x,z\n{line}\n").as_bytes());
    assert_eq!(under(16 * MIB, || read(&line)), Ok(vec![DVec2::new(3.0, 4.0)]));
    refused(read(&(line + " ")), Some(2), "at most 1 MiB");
}

#[test]
fn a_buoy_file_of_short_rows_is_cut_off() {
    let text = format!("YY MM DD hh .1 .2\n{}", "1 1 1 1\n".repeat(2_000_000));
    refused(under(256 * MIB, || BuoyFile::parse(&text)), Some(524_290), "at most 524288 rows");
}

#[test]
fn a_scenes_lists_may_be_full_but_no_longer() {
    let bed = "bed = { height = 0, extent = [9, 9] }";
    let lists = [
        ("", "[[sea.wave]]\nwavelength = 9\namplitude = 0.01\n", 256),
        ("", "[[prop]]\nmodel = 'rock'\n", 4096),
        ("", "[[body]]\nmodel = 'ball'\n", 16_384),
        ("", "[[lake]]\nlevel = 1\nrectangle = [0, 0, 9, 9]\n", 255),
        ("[[body]]\nbox = [1, 1, 1]", "[[body.probe]]\nposition = [0, 0, 0]\nvolume = 1\n", 4096),
        (bed, "[[scatter]]\nmodel = 'rock'\ncount = 1024\n", 64),
    ];
    for (head, item, most) in lists {
        let parse =
            |count| Scene::parse(&format!("format = 1\n{head}\n{}", item.repeat(count)), "");
        assert_eq!(under(64 * MIB, || parse(most)).err(), None);
        let error = under(64 * MIB, || parse(most + 1)).unwrap_err();
        assert!(error.message().contains(&format!("at most {most} times")), "{error}");
    }
}

#[test]
fn a_scene_that_asks_for_too_much_is_refused_before_it_is_made() {
    let (bed, body) = ("[bed]\nheight = 0\nextent = [900, 900]\n", "[[body]]\nbox = [1, 1, 1]\n");
    let river = "point = [{ position = [0, 0], width = 1, level = 2 }, { position = [2e5, 0], width = 1, level = 1 }]";
    for (text, words) in [
        (format!("{bed}size = [8193, 8192]"), "size must be from 2 to 8192"),
        (format!("{bed}size = [2, 4000000000]"), "size must be"),
        (format!("site.cell = 0.1\n{bed}size = [2, 2]"), "cell must be wide enough"),
        (format!("{bed}[[scatter]]\nmodel = 'rock'\ncount = 65537"), "at most 65536"),
        (format!("{body}hull.triangles = 2000001"), "triangles must be from 12 to 2000000"),
        (format!("{body}hull.probes = 4097"), "probes must be from 4 to 4096"),
        (format!("{body}hull.proxy_triangles = 20001"), "proxy_triangles must be from 12 to 20000"),
        ("[[sea.spectrum]]\nkind = 'wind'\nspeed = 5\nwaves = 4000000000".into(), "waves must"),
        ("[[lake]]\nlevel = 1\nrectangle = [0, 0, 100001, 9]".into(), "to 100000 m"),
        (format!("[[river]]\n{river}"), "at most 100 km"),
    ] {
        let build = || Scene::parse(&format!("format = 1\n{text}"), "")?.build_sea(&mut |_| ());
        let error = under(MIB, build).expect_err(words);
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn a_small_model_that_declares_a_huge_one_is_refused() {
    cheaply_refused(MESH, "a.stl", binary_stl(2_000_001), "to 2000000 triangles, got 2000001");
    cheaply_refused(MESH, "a.stl", binary_stl(2_000_000), "holds 4 of its 2000000 triangles");

    let json = gltf("", ONE_NODE);
    let sparse = r#""count":6000000,"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}}"#;
    for (spoilt, words) in [
        (json.replace(r#""count":4"#, r#""count":6000000"#), "reaches past its buffer view"),
        (json.replace(r#""count":4"#, r#""count":6000001"#), "over 2000000 triangles"),
        (json.replace(r#""byteLength":48"#, r#""byteLength":4000000000"#), "past its buffer"),
        (json.replace(r#""bufferView":0,"#, "").replace(r#""count":4"#, sparse), "no buffer view"),
    ] {
        cheaply_refused(MESH, "a.glb", glb(&spoilt), words);
    }
    // The lengths of the whole file and of its JSON.
    for at in [8, 12] {
        let mut bytes = glb(&json);
        bytes[at..at + 4].fill(0xFF);
        cheaply_refused(MESH, "a.glb", bytes, "not a valid glTF file");
    }
}

#[test]
fn what_a_model_repeats_is_counted_first_or_shared() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.bin"), vec![0; 360_000]).unwrap();
    let load = |nodes: usize| {
        let json = format!(
            r#"{{"asset":{{"version":"2.0"}},"scenes":[{{"nodes":{:?}}}],"nodes":[{}],"images":[{}],
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}}}}]}}],
            "accessors":[{{"bufferView":0,"componentType":5126,"count":30000,"type":"VEC3","min":[0,0,0],"max":[0,0,0]}}],
            "bufferViews":[{{"buffer":0,"byteLength":360000}}],"buffers":[{{"uri":"a.bin","byteLength":360000}}]}}"#,
            Vec::from_iter(0..nodes),
            vec![r#"{"mesh":0}"#; nodes].join(","),
            [r#"{"bufferView":0,"mimeType":"image/png"}"#; 500].join(","),
        );
        fs::write(folder.path().join("a.gltf"), json).unwrap();
        under(4 * MIB, || MeshFile::load(folder.path().join("a.gltf"), Import::default()))
    };
    assert_eq!(load(1).unwrap().mesh::<&str>(&[]).unwrap().triangles().len(), 10_000);
    refused(load(201), None, "to 2000000 triangles, got 2010000");
}

/// An image of 2 by 2 pixels whose header says `side` by `side`.
fn overstated(extension: &str, side: u16) -> Vec<u8> {
    if extension == "hdr" {
        return format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {side} +X {side}\n0123").into();
    }
    let (mut file, black) = (Cursor::new(Vec::new()), image::DynamicImage::new_rgb8(2, 2));
    let image: image::DynamicImage = match extension {
        "png" => black.to_rgb16().into(),
        "exr" => black.to_rgb32f().into(),
        _ => black,
    };
    image.write_to(&mut file, image::ImageFormat::from_extension(extension).unwrap()).unwrap();
    let mut bytes = file.into_inner();
    let after =
        |mark: &[u8]| mark.len() + bytes.windows(mark.len()).position(|w| w == mark).unwrap();
    let (at, size) = match extension {
        "png" => (after(b"IHDR"), u32::from(side).to_be_bytes().repeat(2)),
        "jpg" => (after(&[0xFF, 0xC0]) + 3, side.to_be_bytes().repeat(2)),
        // The display window stays small.
        _ => (after(b"dataWindow\0box2i\0") + 12, u32::from(side - 1).to_le_bytes().repeat(2)),
    };
    let chunks = (extension == "exr").then(|| after(b"chunkCount\0") - 2);
    bytes[at..at + size.len()].copy_from_slice(&size);
    // Under another name, the count of chunks no longer contradicts the size.
    chunks.into_iter().for_each(|at| bytes[at] = b'x');
    if extension == "png" {
        let mut crc = flate2::Crc::new();
        crc.update(&bytes[12..29]);
        bytes[29..33].copy_from_slice(&crc.sum().to_be_bytes());
    }
    bytes
}

#[test]
fn a_small_image_that_declares_a_huge_one_is_refused() {
    let texture_warnings = |name: &str, image: Vec<u8>| {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let obj = "mtllib a.mtl
usemtl a
v 0 0 0
v 1 0 0
v 0 1 0
f 1 2 3
";
        fs::write(path("a.obj"), obj).unwrap();
        fs::write(
            path("a.mtl"),
            format!(
                "newmtl a
map_Kd {name}
"
            ),
        )
        .unwrap();
        fs::write(path(name), image).unwrap();
        MeshFile::load(path("a.obj"), Import::default()).unwrap().model().unwrap().warnings.concat()
    };
    for (side, words) in [(8193, "from 1 to 8192 pixels a side"), (8192, "cannot hold 8192 by")] {
        for extension in ["png", "jpg", "exr", "hdr"] {
            let heights = ["png", "exr"].contains(&extension).then_some(HEIGHTS);
            let warnings = texture_warnings(&format!("a.{extension}"), overstated(extension, side));
            assert!(warnings.contains(words), "{warnings}");
            for read in IMAGES.into_iter().chain(heights) {
                cheaply_refused(
                    read,
                    &format!("a.{extension}"),
                    overstated(extension, side),
                    words,
                );
            }
        }
    }
    cheaply_refused(
        IMAGES[5],
        "a.png",
        [overstated("png", 1025), vec![0; 200]].concat(),
        "to 1024 pixels",
    );
    let raw: Reader =
        |path| HeightFile::new(path).size([8192; 2]).load(DVec2::ZERO, DVec2::ONE).map(drop);
    cheaply_refused(raw, "a.r32", [0; 16], "size must fit the file's 16 bytes");
}

#[test]
fn a_small_grid_that_declares_a_huge_one_is_refused() {
    let read: Reader = |path| HeightFile::new(path).load(DVec2::ZERO, DVec2::ONE).map(drop);
    for (tags, words) in [
        (&[(256, 8193)][..], "8192 pixels a side, got 8193 by 2"),
        (&[(256, 8192), (257, 8192)], "cannot hold 8192 by 8192"),
        (&[(277, 65)], "at most 64 channels"),
        (&[(322, 8193), (323, 16)], "tiles must be at most 8192"),
        (&[(277, 5), (322, 8192), (323, 8192)], "unpack to at most 1024 MiB"),
    ] {
        cheaply_refused(read, "a.tif", Tiff::new().shorts(tags).bytes(), words);
    }
    let grid = |columns: u32, rows: u32| {
        format!("ncols {columns}\nnrows {rows}\ncellsize 1\n{}", "0 ".repeat(9000))
    };
    cheaply_refused(read, "a.asc", grid(8193, 2), "8192 samples a side, got 8193 by 2");
    cheaply_refused(read, "a.asc", grid(8192, 8192), "cannot hold 8192 by 8192");

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.asc"), grid(90, 100)).unwrap();
    File::create(folder.path().join("a.prj")).unwrap().set_len(MIB + 1).unwrap();
    refused(
        under(MIB, || read(&folder.path().join("a.asc"))),
        None,
        "a.prj: the file must be at most 1 MiB",
    );
}

#[test]
fn an_image_may_be_as_wide_as_the_limit_and_as_plain_as_it_likes() {
    let file = tempfile::NamedTempFile::with_suffix(".png").unwrap();
    image::GrayImage::new(8192, 64).save(&file).unwrap();
    assert_eq!(under(8 * MIB, || picture::colours(&file)).unwrap().size, [8192, 64]);
}
