use super::*;
use wave_core::Spectrum;
use wave_core::glam::{DQuat, DVec3, dvec2};
use wave_core::look::{Stop, Style};
use wave_core::site::RiverPoint;
use wave_io::body::{BodyDesc, Shape};
use wave_io::site::CourseSource;

/// The text after an edit, which must read back to the edited scene.
#[track_caller]
fn edited(text: &str, edit: impl FnOnce(&mut Scene)) -> String {
    let mut scene = Scene::parse(text, "").unwrap();
    edit(&mut scene);
    let written = over(text, &scene, Path::new("a.toml")).unwrap();
    assert_eq!(Scene::parse(&written, "").unwrap(), scene, "{written}");
    written
}

const HARBOUR: &str = "# A harbour.
format = 2

[sky]
haze = 0.25  # Morning.
sun_elevation = 1_0

# The ferry.
[[body]]
model = 'boat'
# Due east.
heading = 90  # Not quite.

# The marker.
[[body]]
model = 'buoy'

# Cargo.
[[body]]
model = 'crate'
position = [1, 0, 2]

# Calm.
[sea]
wave = [{ wavelength = 30, amplitude = 0.5 }]
";

#[test]
fn only_what_was_edited_changes() {
    assert_eq!(edited(HARBOUR, |_| ()), HARBOUR);
    let written = edited(HARBOUR, |scene| {
        (scene.sky.haze, scene.sea.waves[0].wavelength) = (0.5, 40.0);
        scene.bodies[0].state.rotation = DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0);
        scene.bodies.remove(1);
        scene.bodies[1].state.position.x = 7.0;
        scene.bodies.push(BodyDesc::new(Shape::Sphere(2.0)));
    });
    let ball = "[7.0, 0.0, 2.0]\n\n[[body]]\nsphere = 2.0\nposition = [0.0, 0.0, 0.0]";
    let wanted = (HARBOUR.replace("0.25", "0.5").replace("30", "40.0").replace("[1, 0, 2]", ball))
        .replace("heading = 90", "rotation = [0.0, 1.0, 0.0, 0.0]")
        .replace("# The marker.\n[[body]]\nmodel = 'buoy'\n\n", "");
    assert_eq!(written, wanted);
    let dos = HARBOUR.replace('\n', "\r\n");
    assert_eq!(edited(&dos, |scene| scene.sky.haze = 0.5), dos.replace("0.25", "0.5"));
}

#[test]
fn defaults_that_follow_from_an_edit_and_shorthands_are_written_out() {
    let text = "format = 1 # Old.\nsky.haze = 0.5\nbed = { height = 4, extent = [80, 80] }\n\
                lake = [{ level = 5, rectangle = [-30, -30, -10, -10] }]\n[[river]]\npoint = [\n  \
                # The spring.\n  { position = [0, 20], width = 6 },\n  { position = [30, 20], width = 6 },\n]\n";
    let written = edited(text, |scene| {
        (scene.sea.level, scene.look.style, scene.sky.cloud_cover) = (1.0, Style::Cartoon, 0.0);
        scene.look.cartoon.gloss = vec![Stop::new(0.5, [1.0; 3], 1.0)];
        scene.site.lakes[0].outline[0].x = -35.0;
        let CourseSource::Spline(points) = &mut scene.site.rivers[0].course else { panic!() };
        points.insert(1, RiverPoint::new(dvec2(10.0, 25.0), 5.0));
        scene.bodies.push(BodyDesc::new(Shape::Sphere(1.0)));
    });
    assert!(written.starts_with("format = 2 # Old.\nsky.haze = 0.5\n"), "{written}");
    assert!(written.contains("  # The spring.\n  { position = [0, 20], width = 6 },\n  {"));
}

#[test]
fn every_preset_keeps_its_comments_through_edits_of_each_part() {
    for preset in Scene::presets() {
        let path = format!("{}/../wave-io/presets/{preset}.toml", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let written = edited(&text, |scene| {
            scene.sea.spectra.push(Spectrum::wind(3.0, None).waves(4));
            (scene.start, scene.camera.fov, scene.ground) = (Some(0.0), 33.0, Some(-9.0));
            scene.look.detail.layers[1].height = 0.125;
            scene.bodies.iter_mut().for_each(|body| body.state.position += DVec3::X);
            scene.site.lakes.iter_mut().for_each(|lake| lake.outline[0].x -= 1.0);
        });
        let comments = |text: &str| {
            Vec::from_iter(text.lines().filter(|line| line.contains("# ")).map(String::from))
        };
        assert_eq!(comments(&written), comments(&text), "{preset}");
    }
}

#[test]
fn what_is_no_scene_is_replaced_and_comments_that_cannot_be_kept_are_not_lost() {
    let (scene, path) = (Scene::default(), Path::new("a.toml"));
    assert_eq!(over("format = 9", &scene, path).unwrap(), scene.to_toml());
    // toml_edit takes no integer above 2⁶³ − 1.
    for old in ["# Mine.\nformat = 2\nsea.seed = 18446744073709551615", "format = 9 # Mine."] {
        assert!(over(old, &scene, path).unwrap_err().to_string().contains("give another name"));
    }
}
