//! Errors that are found only when a scene is built still name its file and line.

use image::{GrayImage, ImageBuffer, Luma, Rgb, RgbImage};
use std::fs;
use wave_io::body::Simulation;
use wave_io::{Error, ErrorKind, Scene, picture};

const PLAIN: &str = "[bed]\nheight = 5\nextent = [40, 40]\nsize = [21, 21]\n";

fn build(scene: &Scene) -> Result<(), Error> {
    let sea = scene.build_sea(&mut |_| {})?;
    Simulation::new(scene, &sea, 0.0, 0.1)?;
    scene.models().map(drop)
}

#[test]
fn each_is_on_the_line_of_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    ImageBuffer::from_pixel(2, 2, Rgb([1_u16, 2, 3])).save(path("colour.png")).unwrap();
    ImageBuffer::from_pixel(2, 2, Luma([0_u16])).save(path("black.png")).unwrap();
    RgbImage::from_pixel(2, 2, Rgb([128; 3])).save(path("still.png")).unwrap();
    fs::write(path("holes.r32"), [f32::NAN; 4].map(f32::to_le_bytes).concat()).unwrap();
    let corner = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\n";
    fs::write(path("sheet.obj"), corner).unwrap();
    fs::write(path("solid.obj"), format!("{corner}f 1 2 4\nf 1 4 3\nf 2 3 4\n")).unwrap();

    let map = |keys: &str| format!("[bed]\nextent = [9, 9]\n{keys}");
    let river = |first: &str, last: &str| {
        format!(
            "[[river]]\n[[river.point]]\nwidth = 2\n{first}\n[[river.point]]\nwidth = 2\n{last}\n"
        )
    };
    let pond = |level: i32, x: i32| format!("[[lake]]\ncircle = [{x}, 0, 5]\nlevel = {level}\n");
    // The line that ends in `#` is at fault.
    for (text, words) in [
        (map("file = 'colour.png' #\nrange = [0, 1]"), "colour.png: a height map must be grey"),
        (map("file = 'holes.r32' #"), "fill is missing"),
        (map("file = 'holes.r32'\nfill = 'nearest' #"), "no data at all"),
        (map("file = 'black.png'\nrange = [2e4, 3e4] #"), "heights must be from -10000"),
        (map("size = [2, 2]\nheight = 2e4 #"), "heights must be from -10000"),
        (format!("{PLAIN}[[prop]]\nbed = true\nmesh = 'absent.obj' #"), "absent.obj: cannot read"),
        ("[[prop]]\nbox = [1, 1, 1]\nposition = [0, 2e4, 0]\nbed = true #".into(), "heights must"),
        (
            format!("{PLAIN}[[prop]]\nbox = [9, 9, 9]\nbed = true\nposition = [1e9, 0, 0] #"),
            "each corner must",
        ),
        (format!("{PLAIN}{}{} #", pond(6, 0), pond(20000, 0).trim_end()), "lake 2: level must"),
        (format!("{}{}", pond(1, 0), pond(1, 200_000).replacen("]]", "]] #", 1)), "extent must"),
        (format!("[site]\ncell = 0.01 #\n{}{}", pond(1, 0), pond(1, 900)), "cell must be wide"),
        (
            pond(1, 0).repeat(255)
                + &river("level = 2\nposition = [0, 0]", "level = 1\nposition = [9, 0]")
                    .replacen("]]", "]] #", 1),
            "255 together",
        ),
        (
            PLAIN.to_owned() + &river("position = [0, 0]\nlevel = 1", "position = [9, 0] #"),
            "uphill",
        ),
        (
            format!("{PLAIN}[[river]]\n[river.flow]\nextent = [9, 9]\nfile = 'still.png' #"),
            "zero everywhere",
        ),
        ("[[body]]\nsphere = 1\n[[body]]\nmass = 9\nmesh = 'absent.obj' #".into(), "body 2: "),
        ("[[body]]\nmesh = 'solid.obj'\n[body.hull]\nmesh = 'absent.obj' #".into(), "cannot read"),
        ("[[body]]\nmesh = 'absent.obj' #\n[body.hull]\nsphere = 1".into(), "cannot read"),
        ("[[body]]\nmass = 9\nmesh = 'sheet.obj' #\nhull.proxy = 'never'".into(), "body 1: "),
        ("[[body]]\nmesh = 'solid.obj'\ndraft = 5 #".into(), "draft must"),
    ] {
        let text = format!("format = 1\n{text}");
        let line = 1 + text.lines().position(|line| line.ends_with('#')).unwrap();
        fs::write(path("a.toml"), &text).unwrap();
        let error = build(&Scene::load(path("a.toml")).unwrap()).expect_err(&text);
        assert!(error.message().contains(words), "{error}");
        assert_eq!((error.path(), error.line()), (Some(&*path("a.toml")), Some(line)), "{error}");
        assert_eq!(error.kind() == ErrorKind::Io, error.message().contains("cannot read"));
    }
}

#[test]
fn a_file_that_goes_bad_later_is_found_by_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("a.png");
    GrayImage::new(2, 2).save(&image).unwrap();
    let text = "format = 1\n[[look.detail.layer]]\nimage = 'a.png'\n[sea.noise]\nfile = './a.png'";
    let scene = Scene::parse(text, &folder).unwrap();
    fs::remove_file(&image).unwrap();
    assert_eq!(build(&scene).unwrap_err().line(), Some(5));
    let error = scene.locate(&image, picture::grey(&image).unwrap_err());
    assert_eq!((error.line(), error.kind()), (Some(3), ErrorKind::Io));
    assert!(error.message().contains("a.png: cannot read"), "{error}");
}

#[test]
fn a_scene_that_has_lost_a_table_blames_no_line() {
    let text = "format = 1\n[[body]]\nsphere = 1\n[[body]]\nmesh = 'absent.obj'";
    let mut scene = Scene::parse(text, "").unwrap();
    scene.bodies.remove(0);
    assert_eq!(build(&scene).unwrap_err().line(), None);
}
