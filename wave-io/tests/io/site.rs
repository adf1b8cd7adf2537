//! A scene's bed, lakes, rivers and scenery.

use crate::refused;
use glam::{DVec2, Vec3Swizzles, dvec2};
use image::{GrayImage, ImageBuffer, Luma, Rgb, RgbImage};
use std::fs;
use wave_core::Sea;
use wave_core::site::{Basin, HeightMap};
use wave_io::{Error, Scene};

fn parse(text: &str) -> Result<Scene, Error> {
    Scene::parse(&format!("format = 1\n{text}"), "")
}

fn build(scene: &Scene) -> Sea {
    scene.build_sea(&mut |_| {}).unwrap()
}

fn bed(text: &str) -> HeightMap {
    parse(text).unwrap().build_bed(&mut |_| {}).unwrap().unwrap()
}

const EVERY_KEY: &str = r#"format = 1
site.cell = 1.0
terrain = { kind = "alpine", cliff = 30, image = "maps/flow.png" }
sea.surf = { strength = 0.5, period = 7, reach = 20 }
sea.noise = { file = "maps/noise.png", tile = 40, amplitude = 0.1, velocity = [1, 2] }

[bed]
file = "maps/bed.png"
range = [-5, 5]
origin = [0, 0]
extent = [100, 100]
edge = "extend"
seed = 4
form = [{ kind = "add", points = [[90, 0, 90]], profile = [[0, 1, 0.5]], fade = 5, wander = 1, grain = 9, ridged = 1 }]

[[lake]]
level = 6
circle = [80, 20, 10]
depth = 2
seed = 3
surf.strength = 0.25
wave = [{ wavelength = 2, amplitude = 0.01 }]
spectrum = [{ kind = "wind", speed = 2, fetch = 50, waves = 4 }]

[[lake]]
level = 7
rectangle = [70, 40, 90, 50]

[[river]]
wave = []
point = [
    { position = [95, 70], width = 6, level = 4, speed = 2, depth = 0.5 },
    { position = [60, 70], width = 6, speed = 2 },
]

[[river]]
carve = false
flow = { file = "maps/flow.png", origin = [55, 0], extent = [8, 30], speed = 1.5, level = 3, depth = 2 }
wave = [{ wavelength = 3, amplitude = 0.01 }]

[[prop]]
model = "cabin"
position = [75, 1, 85]
heading = 90
grounded = true

[[scatter]]
model = "pine"
count = 30
within = [70, 80, 15]
clearings = [[75, 85, 5]]
height = [2, 3]
inland = [1, inf]
"#;

#[test]
fn every_key_reaches_the_sea_and_is_saved_with_its_files_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("maps")).unwrap();
    // A beach of 1 in 10, whose waterline is at x = 50.
    ImageBuffer::from_fn(2, 2, |x, _| Luma([65535 * x as u16])).save(path("maps/bed.png")).unwrap();
    RgbImage::from_pixel(2, 2, Rgb([128, 255, 0])).save(path("maps/flow.png")).unwrap();
    GrayImage::new(2, 2).save(path("maps/noise.png")).unwrap();
    fs::write(path("a.toml"), EVERY_KEY).unwrap();
    let scene = Scene::load(path("a.toml")).unwrap();
    scene.save(path("b.toml")).unwrap();
    assert_eq!(Scene::load(path("b.toml")).unwrap(), scene);
    assert!(fs::read_to_string(path("b.toml")).unwrap().contains("file = \"maps/bed.png\""));

    let mut shares = Vec::new();
    let sea = scene.build_sea(&mut |done| shares.push(done)).unwrap();
    assert!(shares.is_sorted() && shares.len() > 10 && shares.last() == Some(&1.0));
    let site = sea.site().unwrap();
    for (x, z, basin, level, current) in [
        (20.0, 50.0, Basin::Sea, 0.0, DVec2::ZERO),
        (80.0, 20.0, Basin::Lake(0), 6.0, DVec2::ZERO),
        (80.0, 45.0, Basin::Lake(1), 7.0, DVec2::ZERO),
        (59.0, 15.0, Basin::River(1), 3.0, dvec2(0.0, 1.5)),
    ] {
        let place = site.place(dvec2(x, z));
        assert_eq!(place.basin, basin);
        assert!(
            (place.level - level).abs() < 0.01 && place.current.distance(current) < 0.05,
            "{place:?}"
        );
    }
    assert!(site.place(dvec2(80.0, 70.0)).current.distance(dvec2(-2.0, 0.0)) < 0.1);
    // Black noise lowers the sea by its amplitude.
    assert!((sea.at(0.0).unwrap().height(dvec2(1.0, 50.0)) + 0.1).abs() < 0.02);

    let scenery = scene.scenery(&sea);
    assert!((scenery[0].position.y - 3.5).abs() < 0.01 && scenery.len() == 31);
    assert!((scenery[0].rotation * glam::DVec3::X).z > 0.999);
    for pine in scenery[1..].iter().map(|prop| prop.position) {
        assert!(
            (2.0..=3.0).contains(&pine.y)
                && (pine.y - site.place(pine.xz()).bed_height).abs() < 1e-9
        );
        assert!(
            pine.xz().distance(dvec2(70.0, 80.0)) <= 15.0
                && pine.xz().distance(dvec2(75.0, 85.0)) > 5.0
        );
    }
}

#[test]
fn faults_name_their_key_and_line() {
    let plain = "[bed]\nheight = 0\nextent = [9, 9]\n";
    let form = format!("{plain}[[bed.form]]\npoints = [[0, 0, 0]]\n");
    let point = |x: i32, level: i32| {
        format!("[[river.point]]\nposition = [{x}, 0]\nwidth = 2\nlevel = {level}\n")
    };
    let pond = "[[lake]]\nlevel = 0\ncircle = [0, 0, 5]\n";
    for (text, line, words) in [
        ("[bed]\nheight = 0".into(), 2, "bed: extent is missing"),
        ("[bed]\nextent = [9, 9]".into(), 2, "bed: file or height must be given"),
        ("[bed]\nextent = [9, 9]\nfile = 'no.png'".into(), 4, "no.png: cannot read"),
        (format!("{plain}size = [8193, 2]"), 5, "size must be from 2 to 8192"),
        (format!("{plain}range = [0, 1]"), 5, "range goes only with file"),
        (format!("{form}profile = [[5, 0, 0], [1, 0, 0]]"), 7, "form 1: profile must be in order"),
        (format!("{form}profile = [[0, nan, 0]]"), 7, "profile must be from"),
        (format!("{form}profile = [[0, 1]]"), 7, "each of 3 numbers"),
        (format!("{form}profile = []"), 7, "profile must be from 1 to 64"),
        (format!("[[river]]\n{}", point(0, 1)), 2, "river 1: points must be from 2"),
        (format!("[[river]]\n{}{}", point(0, 1), point(9, 2)), 10, "point 2: level must not"),
        ("[[river]]".into(), 2, "river 1: point is missing"),
        (
            format!("{pond}[[lake]]\nlevel = 0\noutline = [[0, 0], [1, 1]]"),
            7,
            "lake 2: outline must",
        ),
        (format!("{pond}rectangle = [0, 0, 1, 1]"), 4, "circle cannot be given with rectangle"),
        (format!("{pond}[[lake.wave]]\nwavelength = 2\namplitude = -1"), 7, "amplitude must be"),
        (format!("{pond}surf.strength = 9"), 5, "lake.surf: strength must be"),
        ("[sea.noise]\ntile = 0".into(), 3, "sea.noise: tile must be"),
        ("site.cell = 0".into(), 2, "site: cell must be"),
        ("[[prop]]\nmodel = 'palm'\ngrounded = true".into(), 4, "grounded needs a [bed]"),
        ("[[prop]]\nmodel = 'palm'\nbed = true".into(), 4, "bed goes only with"),
        (format!("{plain}[[scatter]]\nmodel = 'palm'\ncount = 70000"), 7, "at most 65536"),
        (
            format!("{plain}[[scatter]]\nmodel = 'palm'\ncount = 1\nslope = [9, 1]"),
            8,
            "least first",
        ),
    ] {
        refused(parse(&text), Some(line), words);
    }
}

#[test]
fn forms_follow_their_profiles() {
    let map = bed("[bed]\nheight = 1\nextent = [100, 100]\nsize = [101, 101]\nform = [
        { kind = 'raise', points = [[-20, 0, -20]], profile = [[0, 9, 0], [10, 5, 0], [20, -3, 0]] },
        { kind = 'lower', points = [[10, 0, 20], [40, -6, 20]], profile = [[3, -1, 0], [6, 9, 0]] },
        { kind = 'add', points = [[20, 0, -40], [40, 0, -40], [40, 0, -20], [20, 0, -20]], closed = true, profile = [[-5, 4, 0], [0, 2, 0]], fade = 4 },
    ]");
    for (x, z, height) in [
        (-20.0, -20.0, 9.0),
        (-14.0, -12.0, 5.0),
        (-20.0, -1.0, 1.0),
        (25.0, 22.0, -4.0),
        (25.0, 26.0, 1.0),
        (30.0, -30.0, 5.0),
        (30.0, -20.0, 3.0),
        (30.0, -18.0, 2.0),
        (30.0, -15.0, 1.0),
    ] {
        assert!((map.height(dvec2(x, z)) - height).abs() < 1e-5, "{x}, {z}");
    }
}

#[test]
fn rain_wears_a_hill_down_and_leaves_the_rest() {
    let hill = "[bed]\nheight = 0\nextent = [64, 64]\nsize = [65, 65]\n\
                [[bed.form]]\npoints = [[0, 0, 0]]\nprofile = [[0, 20, 2], [30, 0, 0]]\ngrain = 10\n";
    let rain = "[[bed.form]]\nkind = 'erode'\npoints = [[0, 0, 0]]\nprofile = [[15, 1, 0]]";
    let (before, after) = (bed(hill), bed(&format!("{hill}{rain}")));
    let worn = |x: f64| before.height(dvec2(x, 0.0)) - after.height(dvec2(x, 0.0));
    assert!((0..10).map(f64::from).map(worn).sum::<f64>() > 1.0);
    assert!((16..32).map(f64::from).all(|x| worn(x) == 0.0));
}

#[test]
fn the_bed_is_baked_from_the_users_terrain_and_static_models() {
    let folder = tempfile::tempdir().unwrap();
    // A ramp in decimetres, with Z up, and a block that stands on it.
    let ramp = "v -200 -200 -20\nv 200 -200 20\nv 200 200 20\nv -200 200 -20\nf 1 2 3 4";
    fs::write(folder.path().join("ramp.obj"), ramp).unwrap();
    let text = "format = 1\nbed.size = [81, 81]\n\
                [[prop]]\nmesh = 'ramp.obj'\nup = 'z'\nscale = 0.1\nposition = [100, 0, 0]\nbed = true\n\
                [[prop]]\nbox = [8, 6, 2]\nposition = [90, 0, 0]\nheading = 90\nbed = true\n\
                [[prop]]\nbox = [4, 9, 4]\nposition = [110, 0, 0]";
    let scene = Scene::parse(text, folder.path()).unwrap();
    assert!(!scene.site.bed.as_ref().unwrap().drawn);
    let sea = build(&scene);
    for (x, z, wet, height) in
        [(85.0, 10.0, true, 0.0), (110.0, 0.0, false, 1.0), (90.0, 3.0, false, 3.0)]
    {
        let sample = sea.at(0.0).unwrap().sample(dvec2(x, z));
        assert!(sample.wet == wet && (sample.position.y - height).abs() < 0.01, "{sample:?}");
    }
    assert!((sea.at(0.0).unwrap().sample(dvec2(85.0, 10.0)).depth - 1.5).abs() < 0.01);
}
