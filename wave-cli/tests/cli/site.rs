//! Every command, on scenes that have a site.

use crate::{Folder, assert_near, fails, gpu, rows, stdout};
use image::{Rgb, RgbImage};
use serde_json::Value;

/// The user's own terrain: a textured beach of 1 in 10, whose waterline is at x = 0.
const BEACH: &str = "mtllib beach.mtl\nusemtl sand\nv -40 -4 -40\nv -40 -4 40\nv 40 4 40\nv 40 4 -40\n\
                     vt 0 0\nvt 0 1\nvt 1 1\nvt 1 0\nf 1/1 2/2 3/3 4/4\n";

const COAST: &str = "format = 1
sky.cloud_cover = 0
bed.size = [161, 161]
sea.wave = [{ wavelength = 20, amplitude = 0.1 }]
lake = [{ level = 4.5, rectangle = [25, 20, 35, 30] }]
river = [{ point = [{ position = [35, -25], width = 5, speed = 2 }, { position = [-9, -25], width = 5, speed = 2 }] }]
prop = [{ mesh = 'beach.obj', bed = true }, { box = [4, 10, 4], position = [-20, 0, 10], bed = true }]
body = [{ box = [1, 1, 1], position = [20, 4, 5] }, { box = [1, 1, 1], position = [30, 5, 25] }]
";

fn coast() -> Folder {
    let points: String = (0..1000)
        .map(|i| format!("{},{}\n", 2.1 * f64::from(i % 40) - 41.0, 3 * (i / 40) - 37))
        .collect();
    let folder = Folder::with(&[
        ("a.toml", COAST),
        ("beach.obj", BEACH),
        ("beach.mtl", "newmtl sand\nKd 1 1 1\nmap_Kd sand.png\n"),
        ("p.csv", &points),
        ("few.csv", "x,z\n20,5\n-20,10\n30,25\n-30,0\n"),
    ]);
    RgbImage::from_pixel(2, 2, Rgb([255, 0, 255])).save(folder.0.path().join("sand.png")).unwrap();
    folder
}

#[test]
fn the_users_terrain_is_drawn_and_is_the_bed() {
    let folder = coast();
    let text = stdout(&mut folder.trochoid("sample a.toml --points few.csv"));
    let samples = rows(&text, "x,z,height,nx,ny,nz,vx,vy,vz,crest,folded,wet");
    assert_near(&samples[0], &[20.0, 5.0, 2.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], 0.01);
    let heights: Vec<_> = samples.iter().flat_map(|row| [row[2], row[11]]).collect();
    assert_near(&heights[2..], &[5.0, 0.0, 4.5, 1.0, 0.0, 1.0], 0.2);

    let view = "a.toml --eye 0,30,-9.9 --target 0,0,-10 --fov 40";
    let mask = folder.render(&format!("{view} --debug mask"), "mask.png").into_rgb8();
    assert_eq!([4, 44].map(|x| mask.get_pixel(x, 16)[0] > 128), [true, false]);
    let picture = folder.render(&format!("{view} --supersample 2 --sun 0,60"), "a.jpg").into_rgb8();
    let [red, green, blue] = picture.get_pixel(44, 16).0.map(u32::from);
    assert!(picture.dimensions() == (48, 32) && red.min(blue) > green + 60, "{red} {green} {blue}");
}

#[test]
fn bodies_rest_on_the_land_and_float_on_the_lake() {
    let text = stdout(&mut coast().trochoid("float a.toml --duration 20 --every 1200"));
    let poses = rows(&text, "time,body,x,y,z,qx,qy,qz,qw");
    assert_near(&[poses[2][3] - poses[2][2] / 10.0, poses[3][3]], &[0.5, 4.5], 0.15);
}

#[test]
fn the_gpu_gives_the_cpus_bits_at_a_site() {
    let folder = coast();
    gpu::assert_same_text(&folder, "a.toml");
    let text = stdout(&mut folder.trochoid("parity a.toml"));
    assert!(text.lines().all(|line| line.starts_with("0 of 32768 ")), "{text}");
}

#[test]
fn info_and_bench_take_a_site() {
    let folder = coast();
    let json = |args| serde_json::from_str::<Value>(&stdout(&mut folder.trochoid(args))).unwrap();
    let info = json("info a.toml --json");
    assert_eq!([&info["lakes"], &info["rivers"], &info["falls"]], [1, 1, 0]);
    let bench = json("bench a.toml --json --tier low --size 32x32 --frames 1");
    assert!(bench["tiers"]["low"]["wall_ms"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_river_that_the_ground_sends_uphill_is_refused() {
    let folder = coast();
    let uphill = COAST.replace("[35, -25]", "[10, -25]").replace("[-9, -25]", "[38, -25]");
    std::fs::write(folder.0.path().join("a.toml"), uphill).unwrap();
    fails(&mut folder.trochoid("info a.toml"), 1, "river 1: point 2: position must not lie higher");
}

#[test]
fn a_coast_is_baked_to_a_file_and_drawn_with_its_wakes_on_every_back_end() {
    let folder = coast();
    let scene =
        COAST.replace("format = 1", "format = 2\nsea.tide.height = 0.5\nsite.bake = 'a.sea'");
    std::fs::write(folder.0.path().join("a.toml"), scene).unwrap();
    fails(&mut folder.trochoid("info a.toml"), 1, "a.sea");
    stdout(&mut folder.trochoid("bake a.toml -o a.sea"));
    gpu::assert_same_text(&folder, "a.toml");
    for backend in gpu::BACKENDS {
        stdout(folder.trochoid("render a.toml --size 32x32 -o a.png").env("WGPU_BACKEND", backend));
    }
}
