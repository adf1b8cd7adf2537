//! Cube maps of the sky, which are read into panoramas.

use super::{Panorama, panorama};
use crate::{Error, raster};
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};
use std::path::{Path, PathBuf};

/// The widest face, in pixels. A panorama is four faces wide, and no image is wider than 8,192.
const MAX_FACE: u32 = crate::limits::IMAGE_SIDE / 4;

/// Where each face lies in a horizontal cross, in faces from its top left corner.
const CROSS: [[u32; 2]; 6] = [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [3, 1]];

/// The direction of each face's middle, and those of its rows and its columns, as seen from inside.
const AXES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::Z],
    [Vec3::NEG_Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y],
];

/// The files of a cube map. Its faces are as a camera sees them from inside, with the front towards
/// −Z and the right towards +X. The top and the bottom join the front.
///
/// **Experimental.**
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CubeFiles {
    /// One image: a cross 4 faces wide and 3 high, or a row or a column in the order of [`Self::FACES`].
    Whole(PathBuf),
    /// A square image for each of [`Self::FACES`], all of one size.
    Faces([PathBuf; 6]),
}

/// One face: its file, and its top left corner there, in faces.
type Face<'a> = (&'a Path, [u32; 2]);

impl CubeFiles {
    /// The faces' names in a scene file.
    pub const FACES: [&str; 6] = ["right", "left", "top", "bottom", "front", "back"];

    /// Reads no more than the headers. Returns a face's side in pixels, and where each face is.
    pub(crate) fn layout(&self) -> Result<(u32, [Face<'_>; 6]), Error> {
        let size = |path: &Path| raster::open(path).map(|header| header.dimensions());
        match self {
            Self::Whole(path) => {
                let (width, height) = size(path)?;
                let (side, corner): (_, fn(usize) -> _) = match () {
                    () if 3 * width == 4 * height => (width / 4, |face| CROSS[face]),
                    () if width == 6 * height => (height, |face| [face as u32, 0]),
                    () if height == 6 * width => (width, |face| [0, face as u32]),
                    () => {
                        let rule = "a cube map must be 4 by 3, 6 by 1 or 1 by 6 square faces";
                        return Err(refusal(rule, path, (width, height)));
                    }
                };
                Ok((side, std::array::from_fn(|face| (path.as_path(), corner(face)))))
            }
            Self::Faces(paths) => {
                let side = size(&paths[0])?.0;
                for path in paths {
                    let own = size(path)?;
                    if own != (side, side) {
                        return Err(refusal(
                            "a cube map's faces must be square and of one size",
                            path,
                            own,
                        ));
                    }
                }
                Ok((side, paths.each_ref().map(|path| (path.as_path(), [0, 0]))))
            }
        }
    }
}

fn refusal(rule: &str, path: &Path, (width, height): (u32, u32)) -> Error {
    Error::new(format_args!("{rule}, got {width} by {height} pixels")).in_file(path)
}

/// Reads a cube map as a panorama that is four faces wide, from 256 to 8,192 pixels. Colours are read
/// as [`panorama`] reads them.
///
/// **Experimental.**
pub fn cube_map(files: &CubeFiles) -> Result<Panorama, Error> {
    let (side, faces) = files.layout()?;
    let [width, height] = [4, 2].map(|faces| faces * side.clamp(64, MAX_FACE));
    let around = |column: u32| Vec2::from_angle(TAU * ((column as f32 + 0.5) / width as f32 - 0.5));
    let columns: Vec<_> = (0..width).map(around).collect();
    let mut rgb = vec![0.0; 3 * (width * height) as usize];
    // One file is in memory at a time.
    let mut loaded: Option<(&Path, Panorama)> = None;
    for ((path, corner), [middle, across, down]) in faces.into_iter().zip(AXES) {
        let image = match loaded.take().filter(|(known, _)| *known == path) {
            Some((_, image)) => image,
            None => panorama(path)?,
        };
        for (pixels, row) in rgb.as_chunks_mut().0.chunks_mut(width as usize).zip(0..) {
            let (level, up) = (PI * (row as f32 + 0.5) / height as f32).sin_cos();
            for (pixel, heading) in pixels.iter_mut().zip(&columns) {
                let ray = Vec3::new(level * heading.x, up, level * heading.y);
                let (depth, offset) = (ray.dot(middle), Vec2::new(ray.dot(across), ray.dot(down)));
                if depth >= offset.abs().max_element() {
                    *pixel = bilinear(&image, corner, side, 0.5 + 0.5 * offset / depth).to_array();
                }
            }
        }
        loaded = Some((path, image));
    }
    Panorama::new([width, height], rgb).map_err(Error::new)
}

/// Reads one face of an image at `uv`, and never the faces beside it.
fn bilinear(image: &Panorama, corner: [u32; 2], side: u32, uv: Vec2) -> Vec3 {
    let at = (uv * side as f32 - 0.5).max(Vec2::ZERO);
    let texel = |right: u32, down: u32| {
        let x = corner[0] * side + (at.x as u32 + right).min(side - 1);
        let y = corner[1] * side + (at.y as u32 + down).min(side - 1);
        // Halving the largest float leaves room for rounding in the blend.
        Vec3::from_slice(&image.rgb[3 * (y * image.size[0] + x) as usize..]).min(Vec3::MAX / 2.0)
    };
    let row = |down| texel(0, down).lerp(texel(1, down), at.x.fract());
    row(0).lerp(row(1), at.y.fract())
}
