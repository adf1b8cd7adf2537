//! Writing frames to files.

use std::io;
use wave_scene::image::{self, DynamicImage, RgbImage};
use wave_scene::{AnimationEncoder, Error, ErrorKind};

fn grey(level: u32) -> DynamicImage {
    RgbImage::from_pixel(4, 2, [level as u8; 3].into()).into()
}

#[test]
fn only_an_animation_numbers_its_files() {
    let folder = tempfile::tempdir().unwrap();
    for frames in [Some(2), None] {
        let encoder = AnimationEncoder::new(folder.path().join("#a##.png"), [4, 2], frames, 30.0);
        encoder.unwrap().write(|index| Ok::<_, Error>(grey(7 + index))).unwrap();
    }
    for (name, level) in [("#a00.png", 7), ("#a01.png", 8), ("#a##.png", 7)] {
        assert_eq!(image::open(folder.path().join(name)).unwrap(), grey(level));
    }
}

#[test]
fn a_wrong_frame_or_the_callers_error_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let encoder = |name| AnimationEncoder::new(folder.path().join(name), [4, 2], Some(2), 30.0);
    for name in ["a.png", "a.gif"] {
        for wrong in [DynamicImage::new_rgb8(2, 4), DynamicImage::new_rgb32f(4, 2)] {
            let frames = [grey(0), wrong];
            let written = encoder(name).unwrap().write(|index| Ok(frames[index as usize].clone()));
            assert_eq!(written.map_err(|error: Error| error.kind()), Err(ErrorKind::InvalidInput));
        }
        let stop = |index| if index == 0 { Ok(grey(0)) } else { Err("stop".into()) };
        let stopped: Box<dyn std::error::Error> = encoder(name).unwrap().write(stop).unwrap_err();
        assert_eq!(stopped.to_string(), "stop");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert_eq!(encoder("none/a.png").unwrap_err().kind(), ErrorKind::Io(io::ErrorKind::NotFound));
}
