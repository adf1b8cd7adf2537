//! `[sky]`.

use super::look::{image, section};
use super::{Scene, Table, Writer, settings};
use crate::Error;
use crate::picture::CubeFiles;
use std::path::PathBuf;
use wave_core::look::SunSource;

pub(super) fn read(root: &Table<'_>, Scene { sky, images, .. }: &mut Scene) -> Result<(), Error> {
    let Some(table) = section(root, "sky", sky, &["panorama", "cube"])? else { return Ok(()) };
    sky.check().map_err(|error| table.blame_core(&error))?;
    if table.has("panorama") && table.has("cube") {
        return Err(table.refuse("cube", "cannot be given with panorama"));
    }
    (images.panorama, images.cube) = (image(&table, "panorama")?, read_cube(&table)?);
    let has_image = images.panorama.is_some() || images.cube.is_some();
    if has_image && !table.has("sun") && (table.has("sun_azimuth") || table.has("sun_elevation")) {
        sky.sun = SunSource::Angles;
    }
    Ok(())
}

/// `cube` is one image's name, or a table with one for each face.
fn read_cube(sky: &Table<'_>) -> Result<Option<CubeFiles>, Error> {
    let files = if let Ok(Some(_)) = sky.get::<String>("cube") {
        CubeFiles::Whole(sky.absolute_path("cube")?)
    } else {
        let rule =
            "must be an image's name, or a table of right, left, top, bottom, front and back";
        let table = sky.open_table("cube").map_err(|_| sky.refuse("cube", rule))?;
        let Some(table) = table else { return Ok(None) };
        table.allow(&CubeFiles::FACES)?;
        let mut paths: [PathBuf; 6] = Default::default();
        for (path, face) in paths.iter_mut().zip(CubeFiles::FACES) {
            *path = image(&table, face)?.ok_or_else(|| table.refuse(face, "is missing"))?;
        }
        CubeFiles::Faces(paths)
    };
    files.layout().map_err(|error| sky.blame("cube", error))?;
    Ok(Some(files))
}

pub(super) fn write(out: &mut Writer, Scene { sky, images, .. }: &Scene) {
    out.table("sky");
    settings::write(out, sky);
    out.set_path("panorama", images.panorama.as_deref());
    match &images.cube {
        Some(CubeFiles::Whole(path)) => out.set_path("cube", Some(path)),
        Some(CubeFiles::Faces(paths)) => {
            out.table("sky.cube");
            CubeFiles::FACES
                .iter()
                .zip(paths)
                .for_each(|(face, path)| out.set_path(face, Some(path)));
        }
        None => {}
    }
}
