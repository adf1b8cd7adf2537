//! The parts of a scene that only pictures use.

use crate::refused;
use glam::dvec3;
use image::{GrayImage, ImageBuffer, Luma, Rgb, RgbImage};
use std::fs;
use wave_core::float::State;
use wave_core::look::{DetailKind, Finish, Green, Reflections, Settings, Style, Tier};
use wave_core::site::Basin;
use wave_io::{Error, PropSource, Scene, picture};

/// Reads `body`, whose first line is the file's second.
fn parse(body: &str) -> Result<Scene, Error> {
    Scene::parse(&format!("format = 1\n{body}"), "")
}

const DRESSED: &str = r##"
sky = { sun_elevation = 4, cartoon = true }
ground.height = -3
[look]
style = "Cartoon"
tier = "low"
reflections = "planar"
patch = [-4, -2, 4, 2]
realistic.colour = [0.1, 0.2, 0.3]
realistic.gloss = [{ at = 0.5, opacity = 0.25 }]
foam.contact_source = "both"
detail.layer = [{ tile = 0.05 }]
[look.cartoon]
lit = true
near = "#FF8000"
gloss = [{ at = 0, opacity = 0.1 }, { at = 1, opacity = 1, colour = "#000000" }]
[[prop]]
model = "rock"
seed = 3
position = [1, 2, 3]
scale = 2
[[prop]]
mesh = "pier.glb"
up = "z"
scale = [0.01, 0.02, 0.01]
[[prop]]
box = [1, 5, 1]
"##;

#[test]
fn every_kind_of_setting_is_read() {
    let scene = parse(DRESSED).unwrap();
    let look = &scene.look;
    assert_eq!((scene.sky.sun_elevation, scene.sky.cartoon, scene.ground), (4.0, true, Some(-3.0)));
    assert_eq!((look.style, look.reflections), (Style::Cartoon, Reflections::Planar));
    assert_eq!((scene.tier, look.patch), (Tier::Low, Some([-4.0, -2.0, 4.0, 2.0])));
    assert_eq!(look.realistic.colour, [0.1, 0.2, 0.3]);
    assert_eq!((look.cartoon.lit, look.cartoon.near), (true, [1.0, 128.0 / 255.0, 0.0]));
    assert_eq!((look.cartoon.gloss[0].colour, look.cartoon.gloss[1].colour), ([1.0; 3], [0.0; 3]));
    assert_eq!(look.detail.layers[0].tile, 0.05);
    assert_eq!(look.detail.layers[1], Scene::default().look.detail.layers[1]);
    let prop = &scene.props[0];
    assert_eq!(prop.source, PropSource::Scenery(wave_io::model::Scenery::Rock, 3));
    assert_eq!((prop.position, prop.scale), (dvec3(1.0, 2.0, 3.0), dvec3(2.0, 2.0, 2.0)));
}

#[test]
fn every_setting_writes_back() {
    fn disturb(table: &mut impl Settings) {
        for setting in table.numbers() {
            *setting.value = 0.377 * setting.range.start() + 0.623 * setting.range.end();
        }
        table.colours().for_each(|(_, colour)| colour[1] = 1.0 / 7.0);
    }
    let mut scene = parse(DRESSED).unwrap();
    let text = scene.to_toml();
    assert!(text.contains("near = \"#ff8000\"\n") && text.contains("tile = 0.05\n"), "{text}");
    disturb(&mut scene.sky);
    disturb(&mut scene.look);
    disturb(&mut scene.look.foam);
    disturb(&mut scene.look.shore);
    disturb(&mut scene.look.wakes);
    disturb(&mut scene.look.underwater);
    disturb(&mut scene.look.effects);
    disturb(&mut scene.look.detail);
    disturb(&mut scene.look.detail.layers[1]);
    disturb(&mut scene.look.realistic);
    disturb(&mut scene.look.cartoon);
    assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
}

#[test]
fn faults_are_named_on_their_lines() {
    for (body, words) in [
        ("[sky]\nhaze = 2", "sky: haze must be from 0 to 1, got 2"),
        ("[sky]\nsun_elevaton = 2", "did you mean sun_elevation?"),
        ("[sky]\npanorama = 'none.hdr'", "none.hdr: cannot read"),
        ("[look]\nstyle = 'toon'", "style is an unknown choice `toon`, expected `realistic` or"),
        ("[look]\ntier = 'ultra'", "tier must be one of low, medium, high"),
        ("[look]\npatch = [1, 1, 0, 0]", "patch must give its least"),
        ("[look]\nfoam = 3", "foam must be one table"),
        ("[look.foam]\nlifetime = nan", "look.foam: lifetime must be from"),
        ("[look.realistic]\ncolour = '#12345'", "colour must be \"#rrggbb\" or a list"),
        ("[look.realistic]\ncolour = [0, 0, 255]", "colour must be from 0 to 1 in each channel"),
        ("[look.cartoon]\nlit = 'yes'", "lit must be true or false"),
        ("[look.cartoon]\ngloss = []", "gloss must be from 1 to 256"),
        ("[[look.cartoon.gloss]]\nopacity = 2\nat = 0", "gloss 1: opacity must be from 0 to 1"),
        ("[[look.realistic.gloss]]\nat = 2\nopacity = 0", "gloss 1: at must be from 0 to 1"),
        ("look.realistic.mask_angle = 9\nlook.cartoon.mask_angle = 91", "look.cartoon: mask_angle"),
        (
            "look.cartoon.mask_angle = 9\nlook.realistic.mask_angle = 91",
            "look.realistic: mask_angle",
        ),
        ("[look.foam]\ncontact_source = 'all'", "contact_source is an unknown choice `all`"),
        ("[[look.detail.layer]]\ngreen = 'left'", "expected `up` or `down`"),
        ("[sky]\ncube = ['a.png']", "cube must be an image's name, or a table of right"),
        ("[sky]\ncube = 'a.png'\npanorama = 'a.png'", "cube cannot be given with panorama"),
        ("[sky]\ncube = {}", "right is missing"),
        ("[[look.detail.layer]]\ntile = 0", "layer 1: tile must be from"),
        ("[look.detail]\nkind = 'maps'", "maps needs an image"),
        ("[[prop]]\nmodel = 'oak'", "model must be one of rock, palm"),
        ("[[prop]]\nbox = [1, 1, 1]\nmodel = 'rock'", "box cannot be given with model"),
        ("[ground]\nheight = inf", "ground: height must be from"),
        ("[[prop]]\nscale = [1, 0, 1]\nmodel = 'rock'", "prop 1: scale must be from"),
        ("[[prop]]\nrotation = [0, 0, 0, 0]\nmodel = 'rock'", "rotation must be a finite"),
    ] {
        refused(parse(body), Some(3), words);
    }
}

#[test]
fn images_keep_their_values_and_move_with_their_scene() {
    let root = tempfile::tempdir().unwrap();
    let (old, new) = (root.path().join("old"), root.path().join("new"));
    fs::create_dir(&old).unwrap();
    let map = ImageBuffer::from_fn(3, 2, |x, y| Luma([(1000 * x + y) as u16]));
    map.save(old.join("map.png")).unwrap();
    ImageBuffer::from_pixel(2, 1, Rgb([40.0, -1.0, f32::NAN])).save(old.join("sky.exr")).unwrap();
    let ramp = RgbImage::from_fn(5, 1, |x, _| Rgb([0, if x < 3 { 0 } else { 51 }, 0]));
    ramp.save(old.join("ramp.png")).unwrap();
    let text = "format = 1\nsky.panorama = 'sky.exr'\n[look]\nfoam.image = 'map.png'\n\
                cartoon.gloss = 'ramp.png'\ndetail.layer = [{ image = 'map.png' }]";
    Scene::parse(text, &old).unwrap().save(old.join("scene.toml")).unwrap();
    fs::rename(&old, &new).unwrap();

    let Scene { images, look, .. } = Scene::load(new.join("scene.toml")).unwrap();
    assert_eq!((look.detail.kind, &images.layers[0]), (DetailKind::Maps, &images.foam));
    assert_eq!(picture::grey(images.foam.unwrap()).unwrap().values(), map.as_raw());
    assert_eq!(picture::panorama(images.panorama.unwrap()).unwrap().rgb[..3], [40.0, 0.0, 0.0]);
    let stops: Vec<_> = look.cartoon.gloss.iter().map(|stop| (stop.at, stop.opacity)).collect();
    assert_eq!(stops, [(0.0, 0.0), (0.5, 0.0), (0.75, 0.2), (1.0, 0.2)]);
    assert_eq!(look.cartoon.gloss[3].colour, [0.0, 1.0, 0.0]);
    let ordinary = picture::panorama(new.join("ramp.png")).unwrap();
    assert!((ordinary.rgb[13] - 0.0331).abs() < 1e-4, "sRGB becomes linear");
}

#[test]
fn a_normal_map_is_read_as_normal_and_warned_of_as_image() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, image: RgbImage| image.save(folder.path().join(name)).unwrap();
    save("normal.png", RgbImage::from_fn(9, 4, |x, _| Rgb([88 + 10 * x as u8, 140, 250])));
    // Its three equal channels make a unit vector too.
    save("pale.png", RgbImage::from_pixel(4, 4, Rgb([201; 3])));
    save("blue.png", RgbImage::from_pixel(4, 4, Rgb([10, 60, 200])));
    GrayImage::new(4, 4).save(folder.path().join("grey.png")).unwrap();
    let parse = |keys: &str| {
        Scene::parse(&format!("format = 2\n[[look.detail.layer]]\n{keys}"), folder.path())
    };

    let scene = parse("normal = 'normal.png'\ngreen = 'down'").unwrap();
    let detail = &scene.look.detail;
    assert_eq!((detail.kind, detail.layers[0].green), (DetailKind::Maps, Green::Down));
    assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
    let map = picture::normal_map(scene.images.normals[0].as_ref().unwrap()).unwrap();
    assert_eq!((map.size(), map.values()[1]), ([9, 4], [98 * 257, 140 * 257]));
    refused(parse("normal = 'grey.png'"), Some(3), "a normal map must have colour");

    for (keys, warning) in [
        ("image = 'normal.png'", Some("image looks like a normal map")),
        ("normal = 'normal.png'\n[look.foam]\npeak_threshold = 0.5", Some("gives no foam")),
        ("image = 'grey.png'\nnormal = 'normal.png'\n[look.foam]\npeak_threshold = 0.5", None),
        ("image = 'pale.png'", None),
        ("image = 'blue.png'", None),
    ] {
        let warnings = parse(keys).unwrap().warnings();
        assert_eq!(warnings.len(), warning.iter().len(), "{keys}: {warnings:?}");
        assert!(warning.is_none_or(|words| warnings[0].contains(words)), "{warnings:?}");
    }
}

#[test]
fn oversized_and_damaged_images_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    GrayImage::new(8193, 1).save(&path).unwrap();
    let scene = Scene::parse("format = 1\nlook.foam.image = 'map.png'", folder.path());
    refused(scene, Some(2), "from 1 to 8192 pixels a side, got 8193 by 1");
    GrayImage::from_fn(64, 64, |x, y| Luma([(x * y) as u8])).save(&path).unwrap();
    fs::write(&path, &fs::read(&path).unwrap()[..200]).unwrap();
    refused(picture::grey(&path), None, "map.png: must be a whole PNG");
}

const LAKES: &str =
    "[[lake]]\nlevel = 1\ncircle = [0, 0, 5]\n[[lake]]\nlevel = 2\ncircle = [20, 0, 5]\n";

#[test]
fn a_kind_of_water_gives_defaults_and_a_basin_starts_from_the_look() {
    let text = "[look]\nwater = ' Peat'\nrealistic = { clarity = 3, glow = 2 }\n\
                [[look.basin]]\nlake = 1\nwater = 'muddy'\ncartoon.finish = 'painterly'\n";
    let scene = parse(&format!("{text}{LAKES}")).unwrap();
    let [first, second] = [0, 1].map(|lake| scene.look.styles_of(Basin::Lake(lake)));
    // Peat passes red light best, where the default ocean passes blue.
    assert!(first.0.tint[0] > first.0.tint[2] && first.0.clarity == 3.0);
    assert_eq!((second.0.clarity, second.0.glow), (0.15, 2.0));
    assert_eq!((first.1.finish, second.1.finish), (Finish::Crisp, Finish::Painterly));
    assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
}

#[test]
fn a_basins_look_is_refused_by_its_line() {
    for (text, line, words) in [
        ("water = 'peat'", 2, "lake is missing"),
        ("lake = 2", 3, "must be under 2, since lakes are numbered from 0"),
        ("river = 0", 3, "must be under 0"),
        ("lake = 0\nwater = 'milk'", 4, "one of ocean, tropical, coastal, peat, muddy"),
        ("lake = 0\nrealistic.clarity = 0", 4, "clarity must be from 0.05"),
        ("lake = 0\ncartoon.gloss = []", 4, "cannot differ between basins"),
        ("lake = 0\n[[look.basin]]\nlake = 0", 5, "has a look already"),
    ] {
        refused(parse(&format!("[[look.basin]]\n{text}\n{LAKES}")), Some(line), words);
    }
}

#[test]
fn a_light_is_read_saved_and_carried_by_its_body() {
    let text = "[[body]]\nbox = [1, 1, 1]\n[[light]]\nbody = 0\nposition = [2, 1, 0]\n\
                direction = [1, 0, 0]\ncone = 20\ncolour = '#FF0000'\n";
    let scene = parse(text).unwrap();
    assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
    let turned = State::at(dvec3(10.0, 0.0, 0.0), State::rotation_of(90.0, 0.0, 0.0));
    let light = scene.lights[0].placed(&[turned]).unwrap();
    assert!(dvec3(10.0, 1.0, 2.0).abs_diff_eq(light.position.into(), 1e-12), "{light:?}");
    assert!(dvec3(0.0, 0.0, 1.0).abs_diff_eq(light.direction.into(), 1e-12), "{light:?}");
    assert_eq!(
        (light.colour, light.cone, scene.lights[0].placed(&[])),
        ([1.0, 0.0, 0.0], 20.0, None)
    );

    for (text, line, words) in [
        ("intensity = 1", 2, "position is missing"),
        ("position = [0, 0, 0]\nrange = 0", 4, "range must be from 0.1"),
        ("position = [0, 0, 0]\ndirection = [0, 0, 0]", 4, "direction must be finite and not zero"),
        ("position = [0, 0, 0]\nbody = 0", 4, "body must be under 0"),
    ] {
        refused(parse(&format!("[[light]]\n{text}")), Some(line), words);
    }
    let many = "[[light]]\nposition = [0, 0, 0]\n".repeat(4097);
    assert!(parse(&many).unwrap_err().to_string().contains("4096"));
}
