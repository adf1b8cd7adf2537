//! Each field of an output is the core's field of that name, where no closed form would tell.

use crate::*;
use trochoid::body::*;
use trochoid::geometry::*;
use trochoid::places::*;
use trochoid::query::*;
use trochoid::sea::*;
use trochoid::shader::*;
use trochoid::surface::*;
use trochoid::weather::*;
use wave_core::axes::{Axes, Handedness, Up};
use wave_core::float::{Scratch, Step};
use wave_core::glam::{dvec2, dvec3};
use wave_core::{Change, Sea, SeaDesc, shader};
use wave_io::Scene;
use wave_io::body::Simulation;

fn assert_same<T: PartialEq + std::fmt::Debug>(got: T, expected: impl Into<T>, field: &str) {
    assert_eq!(got, expected.into(), "{field}");
}

/// The fields are equal, and no two have the same value.
macro_rules! assert_fields {
    ($got:expr, $expected:expr; $($field:ident)*) => {{
        let mut values = std::collections::BTreeSet::new();
        $(
            assert_same($got.$field, $expected.$field, stringify!($field));
            assert!(values.insert(format!("{:?}", $got.$field)), stringify!($field));
        )*
    }};
}

/// One scene from the core, and through C.
fn both() -> (Scene, Sea, (&'static mut wave_sea, &'static mut wave_surface, wave_body)) {
    let scene = Scene::parse(SCENE.to_str().unwrap(), "").unwrap();
    let sea = scene.build_sea(&mut |_| ()).unwrap();
    (scene, sea, handles())
}

#[test]
fn loads() {
    let (scene, sea, (_, surface, mut body)) = both();
    let mut ours = Simulation::new(&scene, &sea, 0.0, 1.0).unwrap().bodies.remove(0);
    (ours.input.force, ours.input.torque) = (dvec3(1e3, 2e3, 3e3), dvec3(4e3, 5e3, 6e3));
    (body.force, body.torque) = (ours.input.force.into(), ours.input.torque.into());
    let expected = ours
        .load(&sea.at(TIME).unwrap(), Step::new(0.03).substeps(4), &mut Scratch::default())
        .unwrap();
    let (step, mut load) =
        (wave_step { seconds: 0.03, substeps: 4, ..wave_step::init() }, wave_load::init());
    // SAFETY: there is one body and one load.
    ok(unsafe { wave_bodies_load(Some(surface), &body, 1, &step, &mut load, None) });
    assert_fields!(load, expected; force torque pressure_force pressure_torque thrust ground_force
        displaced_volume centre_of_buoyancy wetted_area water_velocity);
}

#[test]
fn summaries_and_components_in_changing_weather() {
    let (_, mut sea, (handle, surface, _)) = both();
    let change = Change::new(SeaDesc::from_wind(9.0).level(0.5), 10.0, 8.0);
    sea.apply(&change).unwrap();
    let (message, ours) = (change.to_bytes(), sea.at(TIME).unwrap());
    let (mut summary, mut components) = (wave_summary::init(), [wave_component::init(); 128]);
    // SAFETY: each array has the length that is passed.
    unsafe {
        ok(wave_sea_apply_message(handle, message.as_ptr(), message.len()));
        ok(wave_surface_set(Some(surface), Some(handle), TIME));
        ok(wave_surface_summary(Some(surface), &mut summary));
        got(|count| wave_surface_waves(Some(surface), components.as_mut_ptr(), 128, count));
    }
    assert_eq!(got(|out| wave_sea_hash(Some(handle), out)), sea.hash());
    assert_fields!(summary, ours.summary(); significant_height peak_period energy_period mean_period
        zero_crossing_period steepness_scale lift amplitude_sum horizontal_sum displacement_error height_error);
    let (index, choppy) =
        ours.waves().enumerate().find(|(_, wave)| wave.horizontal > wave.amplitude).unwrap();
    assert_fields!(components[index], choppy; wave_vector omega phase amplitude horizontal lift
        amplitude_rate horizontal_rate lift_rate);
}

#[test]
fn places_and_samples_of_a_site() {
    let (_, sea, (handle, surface, _)) = both();
    let points = [dvec2(-15.0, -1.0), dvec2(-22.0, 5.0)];
    let array =
        wave_points { first: points.as_ptr().cast(), count: 2, stride: 0, format: WAVE_DOUBLE2 };
    let (mut places, mut samples) = ([wave_place::init(); 2], [wave_sample::init(); 2]);
    // SAFETY: there is an output for each point.
    unsafe {
        ok(wave_sea_place_batch(Some(handle), array, places.as_mut_ptr(), 0));
        ok(wave_surface_sample_batch(Some(surface), array, samples.as_mut_ptr(), 0));
    }
    let (site, ours) = (sea.site().unwrap(), sea.at(TIME).unwrap());
    assert_fields!(places[0], site.place(points[0]); bed_normal level shore current stream);
    assert_fields!(places[1], site.place(points[1]); level shore lag surf);
    assert_fields!(samples[0], ours.sample(points[0]); position rest normal velocity depth level current);
}

#[test]
fn each_dialect_in_a_hosts_axes() {
    let unreal = wave_axes { up: WAVE_Z_UP, handedness: WAVE_LEFT_HANDED, unit: 0.01 };
    let names = [
        (WAVE_WGSL, "wgsl"),
        (WAVE_GLSL, "glsl"),
        (WAVE_HLSL, "hlsl"),
        (WAVE_MSL, "msl"),
        (WAVE_GODOT, "godot"),
    ];
    for (dialect, name) in names {
        let library = shader::Library::new(name.parse().unwrap()).site(true);
        let expected =
            library.axes(Axes::new(Up::Z, Handedness::Left, 0.01).unwrap()).text() + "\0";
        let mut text = vec![1_u8; expected.len()];
        let (first, capacity) = (text.as_mut_ptr().cast(), text.len());
        // SAFETY: the text has the length that is passed.
        got(|count| unsafe {
            wave_shader_text(dialect, WAVE_SHADER_SITE, Some(&unreal), first, capacity, count)
        });
        assert!(text == expected.as_bytes(), "{name}");
    }
}

#[test]
fn what_a_shader_is_given() {
    let (_, sea, (handle, surface, _)) = both();
    let (ours, point) = (sea.at(TIME).unwrap().without_waves_below(3.0).unwrap(), dvec2(7.0, -9.0));
    let maps = shader::texels(sea.site().unwrap()).as_flattened();
    let (mut table, mut words) = (vec![0; 8 * WAVE_TABLE_ROWS], vec![0; maps.len()]);
    let mut anchor = wave_anchor::init();
    ok(wave_surface_drop_waves_below(Some(surface), 3.0));
    // SAFETY: each array has the length that is passed.
    unsafe {
        got(|count| wave_surface_table(Some(surface), table.as_mut_ptr(), table.len(), count));
        got(|count| wave_sea_texels(Some(handle), words.as_mut_ptr(), words.len(), count));
        ok(wave_surface_anchor(Some(surface), point.into(), &mut anchor));
    }
    assert!(
        table == shader::Table::new(&ours).blocks().as_flattened().as_flattened() && words == maps
    );
    assert_eq!((anchor.position, anchor.cutoff, anchor.level), ([7 << 12, -9 << 12], 3 << 12, 0.5));
    assert_eq!(anchor.place, shader::place(&ours, point));
}
