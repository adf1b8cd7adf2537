//! Georeferenced height maps: GeoTIFF, and ESRI ASCII grids with their `.prj`.

use crate::refused;
use flate2::{Compression, write::ZlibEncoder};
use glam::{DVec2, dvec2};
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use wave_core::site::HeightMap;
use wave_io::{Error, Scene};

/// Three columns from west to east, in two rows from north to south.
const HEIGHTS: [f32; 6] = [1.0, 2.0, 3.0, 10.0, 20.0, 30.0];

const GRID: &str = "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 2.5\n\
                    NODATA_value -9999\n1 2.0 3\n10 20 30\n";

const US_FOOT: f64 = 1200.0 / 3937.0;

/// The bed of a scene that names the first of these files, and the scene's warnings. The scene is
/// saved and loaded again on the way.
pub fn load(files: &[(&str, &[u8])], keys: &str) -> Result<(HeightMap, String), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    files.iter().for_each(|(name, bytes)| fs::write(path(name), bytes).unwrap());
    let text = format!("format = 1\n[bed]\nfile = '{}'\n{keys}", files[0].0);
    fs::write(path("a.toml"), text).unwrap();
    let scene = Scene::load(path("a.toml"))?;
    scene.save(path("b.toml")).unwrap();
    assert_eq!(Scene::load(path("b.toml")).unwrap(), scene);
    Ok((scene.build_bed(&mut |_| {})?.unwrap(), scene.warnings().join("\n")))
}

fn grid(text: &str, keys: &str) -> Result<(HeightMap, String), Error> {
    load(&[("a.asc", text.as_bytes())], keys)
}

/// Asserts that a map is centred, has these cells, and has [`HEIGHTS`] times `unit`.
#[track_caller]
fn assert_map((map, warnings): (HeightMap, String), cell: DVec2, unit: f64, warning: &str) {
    assert!(map.extent().abs_diff_eq(cell * dvec2(2.0, 1.0), 1e-9), "{map:?}");
    assert_eq!((map.size(), map.origin()), ([3, 2], -map.extent() / 2.0));
    for (&got, wanted) in map.heights().iter().zip(HEIGHTS) {
        assert!(
            (f64::from(got) / (unit * f64::from(wanted)) - 1.0).abs() < 1e-7,
            "{:?}",
            map.heights()
        );
    }
    assert!(warnings.contains(warning) && warnings.is_empty() == warning.is_empty(), "{warnings}");
}

#[derive(Clone)]
enum Field {
    Shorts(Vec<u16>),
    Longs(Vec<u32>),
    Doubles(Vec<f64>),
    Text(&'static str),
}

/// A TIFF, written as its specification says and without the crate that reads it.
#[derive(Clone)]
pub struct Tiff {
    tags: BTreeMap<u16, Field>,
    /// The strips or tiles.
    chunks: Vec<Vec<u8>>,
    big_endian: bool,
    bigtiff: bool,
}

impl Tiff {
    /// [`HEIGHTS`] as floats in one strip, in UTM with cells of 2 by 4 m.
    pub fn new() -> Self {
        let chunks = vec![HEIGHTS.map(f32::to_le_bytes).concat()];
        Self { tags: BTreeMap::new(), chunks, big_endian: false, bigtiff: false }
            .shorts(&[(256, 3), (257, 2), (258, 32), (262, 1), (339, 3)])
            .tag(33550, Field::Doubles(vec![2.0, 4.0, 0.0]))
            .keys(&[(1024, 1), (1025, 1), (3072, 32631), (3076, 9001)])
    }

    fn tag(mut self, tag: u16, field: Field) -> Self {
        self.tags.insert(tag, field);
        self
    }

    fn without(mut self, tag: u16) -> Self {
        self.tags.remove(&tag);
        self
    }

    pub fn shorts(self, tags: &[(u16, u16)]) -> Self {
        tags.iter().fold(self, |tiff, &(tag, value)| tiff.tag(tag, Field::Shorts(vec![value])))
    }

    fn keys(self, keys: &[(u16, u16)]) -> Self {
        let entries = keys.iter().flat_map(|&(key, value)| [key, 0, 1, value]);
        let directory = [1, 1, 0, keys.len() as u16].into_iter().chain(entries);
        self.tag(34735, Field::Shorts(directory.collect()))
    }

    fn chunks(self, chunks: impl IntoIterator<Item = Vec<u8>>) -> Self {
        Self { chunks: chunks.into_iter().collect(), ..self }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let number = |value: u64, size: usize| {
            let bytes = value.to_le_bytes().into_iter().take(size);
            if self.big_endian { bytes.rev().collect() } else { Vec::from_iter(bytes) }
        };
        let word = if self.bigtiff { 8 } else { 4 };
        let (mut body, mut offsets) = (Vec::new(), Vec::new());
        for chunk in &self.chunks {
            offsets.push((2 * word + body.len()) as u32);
            body.extend(chunk);
        }
        let lengths = Field::Longs(self.chunks.iter().map(|chunk| chunk.len() as u32).collect());
        let [at, length] = if self.tags.contains_key(&322) { [324, 325] } else { [273, 279] };
        let tags = self.clone().tag(at, Field::Longs(offsets)).tag(length, lengths).tags;

        let mut directory = number(tags.len() as u64, if self.bigtiff { 8 } else { 2 });
        for (tag, field) in tags {
            let (kind, size, values): (_, _, Vec<u64>) = match field {
                Field::Text(text) => (2, 1, text.bytes().chain([0]).map(u64::from).collect()),
                Field::Shorts(values) => (3, 2, values.into_iter().map(u64::from).collect()),
                Field::Longs(values) => (4, 4, values.into_iter().map(u64::from).collect()),
                Field::Doubles(values) => (12, 8, values.into_iter().map(f64::to_bits).collect()),
            };
            let mut data: Vec<u8> = values.iter().flat_map(|&value| number(value, size)).collect();
            if data.len() > word {
                let offset = number((2 * word + body.len()) as u64, word);
                body.extend(std::mem::replace(&mut data, offset));
            }
            data.resize(word, 0);
            let count = number(values.len() as u64, word);
            directory.extend([number(tag.into(), 2), number(kind, 2), count, data].concat());
        }
        let order = if self.big_endian { b"MM" } else { b"II" }.to_vec();
        let version = if self.bigtiff { &[43, 8, 0][..] } else { &[42] };
        let version = version.iter().flat_map(|&value| number(value, 2)).collect();
        let start = number((2 * word + body.len()) as u64, word);
        [order, version, start, body, directory, number(0, word)].concat()
    }

    fn load(&self, keys: &str) -> Result<(HeightMap, String), Error> {
        load(&[("a.tif", &self.bytes())], keys)
    }
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn matrix(x: f64, skew: f64, y: f64) -> Tiff {
    let rows = [[x, skew, 0.0, 5e5], [skew, y, 0.0, 4e6], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
    Tiff::new().without(33550).tag(34264, Field::Doubles(rows.concat()))
}

#[test]
fn every_way_of_storing_a_geotiff_gives_the_same_map() {
    let tiff = Tiff::new;
    let bytes = HEIGHTS.map(|height| height as u8);
    // Nine bits a code: clear, each byte as itself, end.
    let codes = [256].into_iter().chain(bytes.map(u128::from)).chain([257]);
    let lzw = codes.fold(0, |bits, code| bits << 9 | code).to_be_bytes()[7..].to_vec();
    // The floating-point predictor: each row's bytes by significance, then their differences.
    let predicted = HEIGHTS.chunks(3).flat_map(|row| {
        let planes = (0..4).flat_map(|byte| row.iter().map(move |value| value.to_be_bytes()[byte]));
        planes.scan(0, |last, byte| Some(byte.wrapping_sub(std::mem::replace(last, byte))))
    });
    let differences = [1_i16, 1, 1, 10, 10, 10].map(i16::to_le_bytes).concat();
    let big_endian = HEIGHTS.map(|height| f64::from(height).to_be_bytes()).concat();
    let names = "<GDALMetadata><Item name=\"DESCRIPTION\" sample=\"1\" role=\"description\">\
                 Elevation</Item></GDALMetadata>";
    let packing = "<Item name=\"OFFSET\" sample=\"0\" role=\"offset\">-1</Item>\n\
                   <Item name=\"SCALE\" sample=\"0\" role=\"scale\">0.5</Item>";
    let two_bands = || tiff().shorts(&[(277, 2)]).tag(42112, Field::Text(names));
    let unsigned = || tiff().shorts(&[(258, 8), (339, 1)]);
    for tiff in [
        tiff(),
        tiff().keys(&[(1024, 1), (1025, 2), (3072, 32631)]),
        tiff().without(34735),
        tiff().shorts(&[(278, 1)]).chunks(HEIGHTS.chunks(3).map(floats)),
        (tiff().shorts(&[(322, 2), (323, 2)]))
            .chunks([floats(&[1.0, 2.0, 10.0, 20.0]), floats(&[3.0, 0.0, 30.0, 0.0])]),
        Tiff { big_endian: true, bigtiff: true, ..tiff() }
            .shorts(&[(258, 64)])
            .chunks([big_endian]),
        tiff().shorts(&[(259, 8), (317, 3)]).chunks([deflate(&Vec::from_iter(predicted))]),
        tiff().shorts(&[(258, 16), (339, 2), (259, 8), (317, 2)]).chunks([deflate(&differences)]),
        unsigned().shorts(&[(259, 5)]).chunks([lzw]),
        unsigned().shorts(&[(259, 32773)]).chunks([[&[5], &bytes[..]].concat()]),
        unsigned().tag(42112, Field::Text(packing)).chunks([bytes.map(|byte| 2 * byte + 2).into()]),
        two_bands().chunks([floats(HEIGHTS.map(|height| [0.5, height]).as_flattened())]),
        two_bands().shorts(&[(284, 2)]).chunks([floats(&[0.5; 6]), floats(&HEIGHTS)]),
        matrix(2.0, 0.0, 4.0).chunks([floats(&[10.0, 20.0, 30.0, 1.0, 2.0, 3.0])]),
        matrix(-2.0, 0.0, -4.0).chunks([floats(&[3.0, 2.0, 1.0, 30.0, 20.0, 10.0])]),
    ] {
        assert_map(tiff.load("").unwrap(), dvec2(2.0, 4.0), 1.0, "");
    }
}

#[test]
fn an_lzw_tile_whose_last_code_spans_its_padding_is_read() {
    // After a clear code and a 7, each code is one more 7 than the last: 1 + 2 + … + 8 in all.
    let codes = [256, 7].into_iter().chain(258..265).chain([257]);
    let lzw =
        (codes.fold(0_u128, |bits, code| bits << 9 | code) << 38).to_be_bytes()[..12].to_vec();
    let tags = [(257, 6), (258, 8), (339, 1), (259, 5), (322, 6), (323, 6)];
    let (map, _) = Tiff::new().shorts(&tags).chunks([lzw]).load("").unwrap();
    assert_eq!(map.heights(), [7.0; 18]);
}

#[test]
fn a_grid_is_unpacked_by_the_scale_and_offset_that_gdal_writes_beside_it() {
    let packed = GRID.replace("1 2.0 3\n10 20 30", "4 6 8\n22 42 62");
    let with = |band: &str| {
        let xml =
            format!("<PAMDataset><PAMRasterBand band=\"1\">{band}</PAMRasterBand></PAMDataset>");
        load(&[("a.asc", packed.as_bytes()), ("a.asc.aux.xml", xml.as_bytes())], "")
    };
    let unpacked = with("<Offset>-1</Offset><Scale>0.5</Scale>").unwrap();
    assert_map(unpacked, DVec2::splat(2.5), 1.0, "");
    assert_eq!(with("<Metadata/>").unwrap().0.heights()[0], 4.0);
    refused(with("<Scale>half</Scale>"), Some(3), "Scale must be a number");
}

#[test]
fn north_is_at_minus_z_and_the_scene_may_move_or_stretch_a_map() {
    let (map, _) = Tiff::new().load("").unwrap();
    assert_eq!([dvec2(-2.0, -2.0), dvec2(2.0, 2.0)].map(|at| map.height(at)), [1.0, 30.0]);
    let area = |keys| grid(GRID, keys).map(|(map, _)| [map.origin(), map.extent()]).unwrap();
    assert_eq!(area("origin = [7, 8]"), [dvec2(7.0, 8.0), dvec2(5.0, 2.5)]);
    assert_eq!(area("extent = [40, 60]"), [dvec2(-20.0, -30.0), dvec2(40.0, 60.0)]);
    assert_eq!(grid(GRID, "flip_rows = true").unwrap().0.heights()[..3], HEIGHTS[3..]);
}

#[test]
fn a_geotiffs_units_are_converted_and_any_doubt_is_said() {
    let with = |keys: &[(u16, u16)]| Tiff::new().keys(&[&[(1024, 1)], keys].concat());
    let in_feet = "<Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">ft</Item>";
    let compound = Field::Text("NAD83 / California zone 3 (ftUS) + NAVD88 height|");
    for (tiff, keys, length, height, warning) in [
        (with(&[(3076, 9002), (4099, 9002)]), "", 0.3048, 0.3048, ""),
        (with(&[(3076, 9003)]), "", US_FOOT, US_FOOT, "feet are assumed; set scale"),
        (with(&[(3076, 9003)]), "scale = 1", US_FOOT, 1.0, ""),
        (with(&[(3072, 2227), (4096, 5703)]).tag(34737, compound), "", US_FOOT, 1.0, ""),
        (with(&[(3072, 26910), (4096, 6360)]), "", 1.0, US_FOOT, ""),
        (with(&[(3076, 9001), (4096, 5715)]), "", 1.0, -1.0, "its values are depths"),
        (with(&[(3072, 2227)]), "", 1.0, 1.0, "a.toml:3: bed: "),
        (with(&[(3072, 3857), (3076, 9001)]), "", 1.0, 1.0, "Web Mercator"),
        (Tiff::new().tag(42112, Field::Text(in_feet)), "", 1.0, 0.3048, ""),
        (Tiff::new(), "scale = -2", 1.0, -2.0, ""),
    ] {
        assert_map(tiff.load(keys).unwrap(), length * dvec2(2.0, 4.0), height, warning);
    }
}

#[test]
fn a_geotiff_that_cannot_be_used_as_it_is_names_the_cure() {
    let degrees = Tiff::new().keys(&[(1024, 2), (2048, 4326)]);
    let plain = Tiff::new().without(33550).without(34735);
    let levels =
        plain.clone().shorts(&[(258, 8), (339, 1)]).chunks([vec![0, 51, 102, 153, 204, 255]]);
    let two = Tiff::new().shorts(&[(277, 2)]);
    let two = two.chunks([floats(HEIGHTS.map(|height| [0.5, height]).as_flattened())]);
    let holed = Tiff::new().tag(42113, Field::Text("20"));
    let sparse = Tiff::new().shorts(&[(278, 1)]).chunks([floats(&HEIGHTS[..3]), Vec::new()]);
    let clear = two
        .clone()
        .shorts(&[(338, 2)])
        .chunks([floats(&[[4.0, 1.0], [0.0; 2]].concat().repeat(3))]);
    for (tiff, words, cure, heights) in [
        (degrees, "cells are in degrees", "extent = [9, 9]", HEIGHTS),
        (matrix(2.0, 1.0, -4.0), "rotated", "extent = [9, 9]", HEIGHTS),
        (plain, "extent is missing", "extent = [9, 9]", HEIGHTS),
        (
            levels,
            "range is missing",
            "extent = [9, 9]\nrange = [0, 5]",
            [0.0, 1.0, 2.0, 3.0, 4.0, 5.0],
        ),
        (
            two,
            "channel is missing, and any of these could hold the heights: \"1\", \"2\"",
            "channel = 2",
            HEIGHTS,
        ),
        (
            holed,
            "1 of its samples, the first in row 2, column 2",
            "fill = -7",
            [1.0, 2.0, 3.0, 10.0, -7.0, 30.0],
        ),
        (sparse, "fill is missing", "fill = 'nearest'", [1.0, 2.0, 3.0, 1.0, 2.0, 3.0]),
        (clear, "fill is missing", "fill = 1", [4.0, 1.0, 4.0, 1.0, 4.0, 1.0]),
    ] {
        refused(tiff.load(""), Some(3), words);
        assert_eq!(tiff.load(cure).unwrap().0.heights(), heights, "{cure}");
    }
    refused(Tiff::new().shorts(&[(259, 50000)]).load(""), Some(3), "-co COMPRESS=DEFLATE");
    refused(Tiff::new().shorts(&[(258, 12)]).load(""), Some(3), "bits a sample, got 12");
    refused(Tiff::new().shorts(&[(259, 8)]).load(""), Some(3), "must be a whole TIFF");
    refused(Tiff::new().load("range = [0, 1]"), Some(4), "range does not apply");
    let vast = Tiff::new().tag(33550, Field::Doubles(vec![6e4; 2]));
    refused(vast.load(""), Some(3), "to 100000 m a side, got 120000.0 by 60000.0");
}

#[test]
fn an_esri_grid_reads_alike_however_it_is_saved() {
    for text in [
        GRID.into(),
        GRID.to_uppercase().replace('\n', " \r\n\r\n"),
        GRID.replace('\n', "\r").replace("corner", "center"),
        GRID.replace(' ', "\t").replace('.', ","),
        GRID.replace(' ', ",").replace('\n', ",,\n"),
        GRID.replace(' ', ";").replace('.', ","),
        GRID.replace("3\n10 20", "3 10\n20").replace("NODATA_value -9999\n", ""),
        GRID.replace("cellsize 2.5", "dx 2.5\ndy 2.5e0"),
        format!("\u{FEFF}Survey of the harbour, 2019\n\n{GRID}\x1a"),
    ] {
        assert_map(grid(&text, "").unwrap(), DVec2::splat(2.5), 1.0, "");
    }
}

#[test]
fn a_bad_esri_grid_is_refused_with_its_own_line() {
    for (from, to, words) in [
        ("cellsize 2.5\n", "", "header must give cellsize"),
        ("2.5", "0", "a.asc:5: cellsize must be positive"),
        ("2.5", "0.0025", "a cell of 0.0025 with no unit looks like degrees"),
        ("ncols 3", "ncols 3.5", "a.asc:1: ncols must be a whole number"),
        ("nrows 2", "nrows two", "a.asc:2: nrows must be one number, got \"two\""),
        ("nrows 2", "nrows 2\nnrows 2", "a.asc:3: nrows is given twice"),
        (" 30", "", "call for 3 by 2 samples, got 5"),
        (" 30", " 30 40", "a.asc:8: ncols and nrows call for 3 by 2 samples, got more"),
        (" 20", " #N/A", "a.asc:8: a sample must be a plain number"),
        (" 20", " 1,020", "has a comma, but other numbers have a point"),
        (" 20", " -9999", "fill is missing"),
        (" 20", " nan", "fill is missing"),
    ] {
        refused(grid(&GRID.replace(from, to), ""), Some(3), words);
    }
}

#[test]
fn a_prj_gives_a_grids_units() {
    let datum = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],UNIT["Degree",0.0174532925199433]]"#;
    let projected = |unit: &str| {
        format!(r#"PROJCS["Zone (3)",{datum},PARAMETER["False_Easting",5e5],UNIT[{unit}]]"#)
    };
    let (metres, feet) = (projected("\"Meter\",1.0"), projected("\"Foot\",0.3048"));
    let depths = r#"VERTCS["MLLW",PARAMETER["Direction",-1.0],UNIT["Foot",0.3048]]"#;
    let second = r#"COMPOUNDCRS["a + b", PROJCRS["a",
        BASEGEOGCRS["c", DATUM["d", ELLIPSOID["e", 6378137, 298, LENGTHUNIT["metre", 1]]]],
        CONVERSION["f", PARAMETER["False easting", 5, LENGTHUNIT["metre", 1]]],
        AXIS["(E)", east, LENGTHUNIT["foot", 0.3048]]],
        VERTCRS["b", AXIS["(H)", up, LENGTHUNIT["metre", 1]]]]"#;
    let with =
        |prj: &str, text: &str| load(&[("a.asc", text.as_bytes()), ("a.prj", prj.as_bytes())], "");
    for (prj, length, height, warning) in [
        (&*metres, 1.0, 1.0, ""),
        (&feet, 0.3048, 0.3048, "feet are assumed"),
        (&format!("{metres},{depths}"), 1.0, -0.3048, "depths"),
        (second, 0.3048, 1.0, ""),
        (
            "Projection    STATEPLANE\r\nZunits        METERS\r\nUnits         FEET\r\n",
            0.3048,
            1.0,
            "",
        ),
        ("", 1.0, 1.0, ""),
    ] {
        assert_map(with(prj, GRID).unwrap(), DVec2::splat(2.5 * length), height, warning);
    }
    // A model basin's cells are small, and its .prj says that they are metres.
    assert_map(with(&metres, &GRID.replace("2.5", "0.01")).unwrap(), DVec2::splat(0.01), 1.0, "");
    let fine = GRID.replace("cellsize 2.5", "dx 0.005\ndy 0.01");
    assert_map(with(&metres, &fine).unwrap(), dvec2(0.005, 0.01), 1.0, "");
    refused(with(datum, GRID), Some(3), "cells are in degrees");
    refused(with("Projection GEOGRAPHIC\nUnits DD\n", GRID), Some(3), "cells are in degrees");
    refused(with(&metres[..60], GRID), Some(3), "its .prj gives no unit");
}
