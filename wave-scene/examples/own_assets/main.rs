//! A scene that is drawn from an artist's own images. This program stands in for the artist.
//!
//! `cargo run --release -p wave-scene --example own_assets FOLDER` writes the images and `scene.toml`
//! there, and a picture in each style. Then try `trochoid view FOLDER/scene.toml`.

mod images;

use std::error::Error;
use std::path::PathBuf;
use wave_core::look::Style;
use wave_io::Scene;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write to")?);
    let mut scene = Scene::load(images::write_scene(&folder, 512)?)?;
    for &(name, style) in Style::ALL {
        scene.look.style = style;
        let path = folder.join(name).with_extension("png");
        wave_scene::render(&scene, 6.0, [1280, 720])?.save(&path)?;
        println!("{}", path.display());
    }
    Ok(())
}
