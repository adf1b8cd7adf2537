//! Height maps: GeoTIFF, ESRI ASCII grids with a `.prj`, and samples with no header.
//!
//! An input's first byte chooses the format, and its second the options. In a grid, what follows a
//! `|` is the `.prj`.

use crate::mutation::{self, Rng};
use crate::properties::accepted;
use std::io::Cursor;
use std::sync::LazyLock;
use tiff::encoder::{Compression, Predictor, TiffEncoder, colortype};
use tiff::tags::Tag;
use wave_core::glam::DVec2;
use wave_io::map::{ByteOrder, Fill, HeightFile};

const FORMATS: [&str; 4] = ["tif", "asc", "r16", "r32"];
const TIFF: u8 = 0;
const GRID: u8 = 1;

/// What loads is finite, and flipping its rows does nothing else.
pub fn check(input: &[u8]) -> bool {
    let &[format, options, ref bytes @ ..] = input else { return false };
    let (format, folder) = (format % 4, tempfile::tempdir().unwrap());
    let path = folder.path().join("map").with_extension(FORMATS[usize::from(format)]);
    let bar = bytes.iter().position(|&byte| byte == b'|' && format == GRID);
    std::fs::write(&path, &bytes[..bar.unwrap_or(bytes.len())]).unwrap();
    bar.inspect(|bar| std::fs::write(path.with_extension("prj"), &bytes[bar + 1..]).unwrap());

    let (mut file, has) = (HeightFile::new(path), |bit: u8| options & 1 << bit != 0);
    file.range = has(0).then_some([-20.0, 80.0]);
    file.fill = has(1).then_some(if has(2) { Fill::Height(-5.0) } else { Fill::Nearest });
    file.no_data = has(3).then_some(0.0);
    file.channel = (has(4) && format == TIFF).then(|| "2".into());
    file.byte_order = (has(4) && format > GRID).then_some(ByteOrder::Big);
    accepted(file.warnings(true));
    let extent = accepted(file.extent()).unwrap_or(DVec2::ONE);
    let Some(map) = accepted(file.load(-extent / 2.0, extent)) else { return false };
    assert!(map.heights().iter().all(|height| height.is_finite()));
    file.flip_rows = true;
    let (flipped, width) = (file.load(map.origin(), extent).unwrap(), map.size()[0]);
    assert!(flipped.heights().chunks(width).rev().eq(map.heights().chunks(width)));
    true
}

fn geotiff(compression: Compression, predictor: Predictor, keys: &[u16]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let encoder = TiffEncoder::new(&mut file).unwrap();
    let mut encoder = encoder.with_compression(compression).with_predictor(predictor);
    let mut image = encoder.new_image::<colortype::GrayI16>(4, 3).unwrap();
    image.rows_per_strip(2).unwrap();
    let tags = image.encoder();
    tags.write_tag(Tag::ModelPixelScaleTag, &[2.0, 3.0, 0.0][..]).unwrap();
    tags.write_tag(Tag::GeoKeyDirectoryTag, &[&[1, 1, 0, 2], keys].concat()[..]).unwrap();
    tags.write_tag(Tag::GdalNodata, "-9999").unwrap();
    tags.write_tag(Tag::Unknown(42112), "<Item sample=\"0\" role=\"scale\">0.5</Item>").unwrap();
    image.write_data(&[1, 2, 3, 4, -5, -9999, 7, 8, 9, 10, 11, 12]).unwrap();
    [vec![TIFF, 2], file.into_inner()].concat()
}

/// Each format and compression, and each kind of `.prj`.
pub fn seeds() -> Vec<Vec<u8>> {
    let grid = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 2.5\nNODATA_value -9999\n\
                1 2.5 -9999\n4 5 6\n";
    let prjs = [
        "",
        "|PROJCS[\"a\",\nGEOGCS[\"b\",UNIT[\"Degree\",0.01745]],\nUNIT[\"Foot\",0.3048]],\n\
         VERTCS[\"c\",\nPARAMETER[\"Direction\",-1.0],\nUNIT[\"Meter\",1.0]]",
        "|Projection UTM\nZunits FEET\nUnits METERS\n",
    ];
    let mut seeds =
        Vec::from(prjs.map(|prj| [&[GRID, 2], grid.as_bytes(), prj.as_bytes()].concat()));
    let (metres, feet) = ([1024, 0, 1, 1, 3076, 0, 1, 9001], [3076, 0, 1, 9003, 4096, 0, 1, 6360]);
    seeds.extend([
        geotiff(Compression::Uncompressed, Predictor::None, &metres),
        geotiff(Compression::Lzw, Predictor::Horizontal, &feet),
        geotiff(Compression::Deflate(Default::default()), Predictor::None, &metres),
        geotiff(Compression::Packbits, Predictor::None, &feet),
        [2, 1].into_iter().chain((0..16_u16).flat_map(|code| (300 * code).to_le_bytes())).collect(),
        [3, 6]
            .into_iter()
            .chain([1.5, f32::NAN, -3.0, 8.0].map(f32::to_le_bytes).concat())
            .collect(),
    ]);
    seeds
}

/// Changes a number or a line of a grid, or else a small field of a binary file.
pub fn mutate(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    static GRIDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
        seeds().iter().filter(|seed| seed[0] == GRID).map(|seed| seed[2..].to_vec()).collect()
    });
    let Some((head, body)) = input.split_at_checked(2).filter(|(_, body)| !body.is_empty()) else {
        return seeds().swap_remove(0);
    };
    if head[0] % 4 == GRID {
        return [head, &mutation::text(body, &GRIDS, rng)].concat();
    }
    let mut changed = input.to_vec();
    changed[2 + rng.below(body.len())] = [0, 1, 2, 3, 4, 8, 16, 32, 64, 255][rng.below(10)];
    changed
}
