//! `hull` and `float`.

use crate::*;
use serde_json::Value;

/// 4 × 1.5 × 2 m, with its bottom on y = 0, and no lid yet.
const TRAY: &str = "v -2 0 -1\nv -2 0 1\nv 2 0 1\nv 2 0 -1\nv -2 1.5 -1\nv -2 1.5 1\nv 2 1.5 1\nv 2 1.5 -1\n\
    f 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

fn folder() -> Folder {
    let two = "format = 1\n[[body]]\nbox = [4, 1, 2]\ndensity = 205\nposition = [3, 1, 0]\n\
        [[body]]\nmesh = 'tray.obj'\nmass = 4100\n";
    let closed = TRAY.to_owned() + "f 5 6 7 8\n";
    let flat = "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n";
    Folder::with(&[("tray.obj", TRAY), ("box.obj", &closed), ("flat.obj", flat), ("two.toml", two)])
}

fn report(args: &str) -> Value {
    serde_json::from_str(&stdout(&mut folder().trochoid(&format!("hull {args} --json")))).unwrap()
}

fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().map_or_else(
        || vec![value.as_f64().unwrap()],
        |list| list.iter().flat_map(numbers).collect(),
    )
}

#[test]
fn hull_gives_a_heeled_pose_as_trimesh_does() {
    let found =
        report("box.obj --position -7,-0.2328,0 --rotation 0.130526192220052,0,0,0.99144486137381");
    assert_near(&numbers(&found["displaced_volume"]), &[1.93351428406011], 1e-9);
    assert_near(
        &numbers(&found["centre_of_buoyancy"]),
        &[-7.0, -0.163873015034, 0.398253050232],
        1e-9,
    );
    assert_near(&numbers(&found["waterplane"]["area"]), &[7.86590472164], 1e-9);
    assert_eq!(found["diagnosis"]["is_proxy"], false);

    let dry = report("box.obj --position 0,1,0");
    assert!(
        dry["displaced_volume"] == 0.0
            && dry["centre_of_buoyancy"].is_null()
            && dry["stability"].is_null()
    );
}

#[test]
fn hull_gives_the_stability_of_a_box_and_warns_when_there_is_none() {
    let stability = &report("box.obj --draft 0.5 --centre-of-mass 0,0.6,0")["stability"];
    assert_near(&numbers(&stability["mass"]), &[4100.0], 1e-6);
    assert_near(
        &numbers(&stability["metacentric_heights"]),
        &[0.316666666667, 2.316666666667],
        1e-9,
    );
    assert_near(&numbers(&stability["righting_arms"][2]), &[20.0, 0.12340934199422], 1e-9);

    let top_heavy =
        folder().trochoid("hull box.obj --draft 0.5 --centre-of-mass 0,1.5,0").output().unwrap();
    assert!(String::from_utf8_lossy(&top_heavy.stderr).contains("warning: it is unstable upright"));
    assert!(String::from_utf8_lossy(&top_heavy.stdout).contains("floats upright        false"));
}

#[test]
fn hull_scales_turns_and_closes_a_mesh() {
    assert_near(
        &numbers(&report("box.obj --scale 2 --up z")["bounds"]),
        &[-4.0, -2.0, -3.0, 4.0, 2.0, 0.0],
        1e-12,
    );
    let tray = report("tray.obj --position 0,-0.5,0");
    assert!(tray["diagnosis"]["summary"].as_str().unwrap().contains("closed proxy"));
    assert_near(&numbers(&tray["displaced_volume"]), &[4.0], 0.01);
}

#[test]
fn float_prints_every_body_at_every_step_and_says_when_a_proxy_floats() {
    let output = folder().trochoid("float two.toml --duration 30 --step 0.1").output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("note: body 2: the mesh is not watertight")
    );
    let rows = rows(&String::from_utf8(output.stdout).unwrap(), "time,body,x,y,z,qx,qy,qz,qw");
    assert_eq!(
        (rows.len(), &rows[0][..]),
        (602, &[0.0, 0.0, 3.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0][..])
    );
    assert_near(&rows[600], &[30.0, 0.0, 3.0, 0.3, 0.0, 0.0, 0.0, 0.0, 1.0], 0.01);
    assert_near(&rows[601], &[30.0, 1.0, 0.0, -0.5, 0.0, 0.0, 0.0, 0.0, 1.0], 0.01);
    assert_eq!(
        stdout(&mut folder().trochoid("float two.toml --duration 1 --every 30")).lines().count(),
        7
    );
}

#[test]
fn bad_input_is_refused_by_name() {
    let folder = folder();
    fails(&mut folder.trochoid("hull flat.obj"), 1, "flat.obj: mesh is flat");
    fails(&mut folder.trochoid("hull box.obj --mass -5"), 1, "mass must be");
    fails(&mut folder.trochoid("hull box.obj --rotation 0,0,0,0"), 1, "rotation must be");
    fails(&mut folder.trochoid("hull box.obj --position 1,2"), 2, "must be 3 numbers");
    fails(&mut folder.trochoid("hull box.obj --mass 5 --draft 1"), 2, "cannot be used with");
    fails(&mut folder.trochoid("float two.toml --duration 1 --step 0"), 1, "step must be");
    fails(&mut folder.trochoid("float two.toml --duration -1"), 1, "duration must be");
}
