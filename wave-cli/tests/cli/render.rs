//! `render` and `bench`.

use crate::{Folder, ONE_WAVE, fails, rows, stdout};
use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder, DynamicImage};
use std::fs;
use std::io::{BufRead, BufReader, Cursor};
use std::process::Stdio;
use std::time::Duration;

impl Folder {
    /// Runs `trochoid render` with `args` to the file `name`, 48 by 32 unless they say, and reads it.
    #[track_caller]
    pub fn render(&self, args: &str, name: &str) -> DynamicImage {
        let size = if args.contains("--size") { "" } else { "--size 48x32" };
        assert_eq!(
            stdout(&mut self.trochoid(&format!("render {args} {size} --tier low -o {name}"))),
            ""
        );
        image::open(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_tall_picture_has_sky_above_and_shows_its_props() {
    let rock = "format = 1\nsky.cloud_cover = 0\n[[prop]]\nmodel = 'rock'\nposition = [0, 9, 0]";
    let folder = Folder::with(&[("rock.toml", rock)]);
    // Taller than one copy of the read back, and with padding in its rows.
    let args = "rock.toml --size 5x600 --eye -6,9,0 --target 0,9,0 --fov 60";
    let picture = folder.render(args, "rock.png").into_rgb8();
    assert_eq!(picture.dimensions(), (5, 600));
    let (sky, stone) = (picture.get_pixel(2, 10), picture.get_pixel(2, 290));
    assert!(sky[2] > sky[0] + 30 && stone[0] > stone[2], "{sky:?} {stone:?}");
    assert_ne!(picture.get_pixel(4, 599).0, [0; 3]);
}

/// Checks that a scene's drawn water lies on its sampled heights, under a sky of NaN.
fn assert_drawn_as_sampled(folder: &Folder, scene: &str, tolerance: f64) {
    let args =
        format!("{scene} --time 3 --eye 100,20,-50 --target 110,15,-50 --fov 80 --debug position");
    let picture = folder.render(&args, "p.exr").into_rgb32f();
    assert!(picture.get_pixel(24, 0).0.iter().all(|value| value.is_nan()));
    let drawn: Vec<_> = (0..48).map(|x| picture.get_pixel(x, 31).0.map(f64::from)).collect();
    let points: String =
        drawn.iter().map(|[x, _, z]| format!("{},{}\n", x + 100.0, z - 50.0)).collect();
    fs::write(folder.0.path().join("p.csv"), points).unwrap();
    let csv = stdout(&mut folder.trochoid(&format!("sample {scene} --time 3 --points p.csv")));
    let samples = rows(&csv, "x,z,height,nx,ny,nz,vx,vy,vz,crest,folded,wet");
    assert_eq!(samples.len(), drawn.len());
    for (sample, [_, y, _]) in samples.iter().zip(drawn) {
        assert!((sample[2] - 20.0 - y).abs() < tolerance, "drawn at {y}, sampled {sample:?}");
    }
}

#[test]
fn positions_in_an_exr_lie_on_the_sampled_surface() {
    assert_drawn_as_sampled(&Folder::with(&[("a.toml", ONE_WAVE)]), "a.toml", 0.02);
}

#[test]
#[ignore = "needs TROCHOID_OUTSIDE"]
fn outside_storm_record_is_drawn() {
    let scene = "format = 1\n[[sea.spectrum]]\nkind = 'buoy'\nfile = 'storm.txt'\nrow = 1";
    let folder = Folder::with(&[("a.toml", scene)]);
    let record = crate::outside().join("buoy/mhkit_2018_storm.txt");
    fs::copy(record, folder.0.path().join("storm.txt")).unwrap();
    assert_drawn_as_sampled(&folder, "a.toml", 0.3);
    let picture = folder.render("a.toml", "a.png").into_luma8();
    let water = || (0..48).map(|x| picture.get_pixel(x, 28)[0]);
    assert!(water().max().unwrap() > water().min().unwrap() + 10, "the water has no shading");
}

#[test]
fn bodies_are_drawn_where_they_have_floated_to_with_their_forces() {
    let scene = "format = 1\n[[body]]\nbox = [2, 2, 2]\nposition = [0, 9, 0]\ndraft = 0.5";
    let folder = Folder::with(&[("a.toml", scene), ("late.toml", &format!("start = 0\n{scene}"))]);
    let camera = "--eye 6,2,0 --target 0,0.5,0";
    let middle = |scene| {
        folder.render(&format!("{scene} {camera} --debug mask"), "a.png").into_rgb8()[(24, 16)].0
    };
    assert_eq!((middle("a.toml"), middle("late.toml")), ([0; 3], [255; 3]));
    let forces = folder.render(&format!("a.toml {camera} --debug forces"), "a.exr").into_rgb32f();
    for channel in 0..2 {
        let pure = |pixel: &image::Rgb<f32>| {
            pixel[channel] > 0.0 && pixel[channel] == pixel.0.iter().sum::<f32>()
        };
        assert!(forces.pixels().any(pure), "weight is red and pressure green");
    }
}

#[test]
fn a_long_simulation_reports_its_progress() {
    // A day of fifty boats: it is still running at the second line, however fast the machine.
    let scene = format!("start = -86000\n{ONE_WAVE}{}", "[[body]]\nmodel = 'boat'\n".repeat(50));
    let folder = Folder::with(&[("a.toml", &scene)]);
    let mut runs = vec![
        ("render a.toml --time 400 -o a.png", "86400 s"),
        ("bench a.toml", "86000 s"),
        ("float a.toml --duration 9e5 --every 100000000", "900000 s"),
    ];
    runs.extend(cfg!(feature = "viewer").then_some(("view a.toml --time -1000", "85000 s")));
    let spawn = |(args, total)| {
        (folder.trochoid(args).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap(), total)
    };
    let children: Vec<_> = runs.into_iter().map(spawn).collect();
    let reports = children.into_iter().map(|(mut child, total)| {
        let lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let reports = lines.filter_map(|line| {
            let (done, total) = line.strip_prefix("Simulating the bodies: ")?.split_once(" of ")?;
            Some((done.parse::<u32>().ok()?, total.to_owned()))
        });
        let reports: Vec<_> = reports.take(2).collect();
        child.kill().and_then(|()| child.wait()).unwrap();
        (reports, total)
    });
    for (reports, total) in Vec::from_iter(reports) {
        assert!(matches!(&reports[..], [a, b] if a.0 <= b.0 && b.1 == total), "{reports:?}");
    }
}

#[test]
fn a_height_map_tilts_the_normals() {
    let scene = "format = 1\nlook.detail.layer = [{ image = 'ridges.png', tile = 8, height = 1 }]";
    let folder = Folder::with(&[("a.toml", scene)]);
    let normals = |rise: u32| {
        let map = image::GrayImage::from_fn(32, 32, |x, _| [(rise * x.abs_diff(16)) as u8].into());
        map.save(folder.0.path().join("ridges.png")).unwrap();
        let picture = folder.render("a.toml --eye 0,9,0 --target 0,0,0 --debug normals", "a.exr");
        let tilt = |normal: &image::Rgb<f32>| (normal[0] - 0.5).hypot(normal[2] - 0.5);
        picture.into_rgb32f().pixels().map(tilt).fold(0.0, f32::max)
    };
    let (flat, ridged) = (normals(0), normals(15));
    assert!(flat < 0.01 && ridged > 0.05, "{flat} {ridged}");
}

#[test]
fn a_panorama_is_what_the_water_reflects() {
    let folder = Folder::with(&[("a.toml", "format = 1\nsky.panorama = 'red.exr'")]);
    let red = image::ImageBuffer::from_pixel(8, 4, image::Rgb([50.0_f32, 0.0, 0.0]));
    red.save(folder.0.path().join("red.exr")).unwrap();
    let [r, _, b] = folder.render("a.toml", "a.exr").into_rgb32f().get_pixel(24, 18).0;
    assert!(r > 2.0 && r > 5.0 * b, "{r} {b}");
}

#[test]
fn bench_reports_the_queries_and_each_pass() {
    let folder = Folder::with(&[("a.toml", ONE_WAVE)]);
    let text =
        stdout(&mut folder.trochoid("bench a.toml --json --size 32x18 --tier low --frames 1"));
    let report: serde_json::Value = serde_json::from_str(&text).unwrap();
    let (low, number) =
        (&report["tiers"]["low"], |value: &serde_json::Value| value.as_f64().unwrap());
    let passes = low["pass_ms"].as_object().unwrap().iter();
    let water: f64 =
        passes.filter(|pass| pass.0.starts_with("water")).map(|pass| number(pass.1)).sum();
    assert!((water - number(&low["water_ms"])).abs() < 1e-6 && water < number(&low["gpu_ms"]));
    assert!(number(&low["water_bytes"]) > 0.0 && number(&report["query_ns"]["batch_height"]) > 0.0);
    assert!(
        report["waves"] == 1 && report["adapter"].is_string() && report["tiers"]["high"].is_null()
    );
}

#[test]
fn animations_hold_each_frame_at_their_pace() {
    let folder = Folder::with(&[("a.toml", ONE_WAVE)]);
    let args = "a.toml --frames 3 --fps 0.5";
    folder.render(args, "a.png");
    folder.render(args, "a.gif");
    let bytes = |name| Cursor::new(fs::read(folder.0.path().join(name)).unwrap());
    let png = PngDecoder::new(bytes("a.png")).unwrap().apng().unwrap().into_frames();
    let gif = GifDecoder::new(bytes("a.gif")).unwrap().into_frames();
    let [png, gif] = [png, gif].map(|frames| frames.collect_frames().unwrap());
    for frames in [&png, &gif] {
        assert_eq!(frames.len(), 3);
        assert_ne!(frames[0].buffer(), frames[2].buffer());
        assert_eq!(Duration::from(frames[1].delay()), Duration::from_secs(2));
    }
    let output = folder
        .trochoid(&format!("render {args} --size 48x32 --tier low -o a_##.png"))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("frame 3 of 3"));
    let last = image::open(folder.0.path().join("a_02.png")).unwrap();
    assert_eq!(&last.into_rgba8(), png[2].buffer());
}

#[test]
fn a_refused_picture_leaves_the_old_file() {
    let folder = Folder::with(&[("a.png", "old"), ("bad.toml", "format = 1\nsky.haze = 3")]);
    for (args, code, words) in [
        ("-o a.png --size 100000x10", 1, "size must be from 1 to"),
        ("-o a.png --size 0x10", 1, "size must be from 1 to"),
        ("-o a.png --size big", 2, "1280x720"),
        ("-o a.png --eye 1,2", 2, "three numbers"),
        ("-o a.png --eye nan,2,3", 1, "eye must be from"),
        ("-o a.png --eye 1,2,3 --target 1,2,3", 1, "target must differ"),
        ("-o a.png --fov 180", 1, "fov must be from"),
        ("-o a.png --time inf", 1, "time must be from"),
        ("-o a.png --tier ultra", 2, "medium"),
        ("-o a.png --frames 0", 1, "frames must be from"),
        ("-o a.png --frames 99999", 1, "numbered files"),
        ("-o a.gif --frames 2 --fps 60", 1, "fps must be from 0.1 to 50"),
        ("-o a.exr --frames 2", 1, "an EXR holds one frame"),
        ("-o a.bmp", 1, "must end in .png"),
        ("-o nowhere/a.png", 1, "there is no folder nowhere"),
        ("bad.toml -o a.png", 1, "bad.toml:2: sky: haze must be"),
    ] {
        fails(&mut folder.trochoid(&format!("render {args}")), code, words);
    }
    assert_eq!(fs::read(folder.0.path().join("a.png")).unwrap(), b"old");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

#[test]
fn flags_for_the_look_and_the_weather_draw_what_their_keys_draw() {
    let keys = "sky.cloud_cover = 0.9
        look = { style = 'cartoon', water = 'muddy', cartoon.finish = 'painterly', effects.rain = 30 }";
    let keyed = format!("format = 2\n{keys}");
    let folder = Folder::with(&[("plain.toml", "format = 2"), ("keyed.toml", &keyed)]);
    let wanted = folder.render("keyed.toml", "a.png");
    let flags = "plain.toml --finish painterly --water muddy --clouds 0.9";
    assert!(folder.render(&format!("{flags} --rain 30"), "a.png") == wanted);
    assert!(folder.render(flags, "a.png") != wanted);
}
