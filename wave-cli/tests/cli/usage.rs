//! Usage errors, help and exit codes.

use crate::{Folder, fails, scattered, stdout};
use std::io::Read;
use std::process::Stdio;

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::with(&[]);
    for (args, words) in [
        ("", "Usage: trochoid"),
        ("smaple", "'sample'"),
        ("sample ocean", "--points <FILE>"),
        ("sample ocean --points p.csv --time soon", "--time"),
        ("info ocean --jsno", "--json"),
        ("waves", "<SCENE>"),
        ("shader --dialect cobol", "wgsl"),
    ] {
        fails(&mut folder.trochoid(args), 2, words);
    }
}

#[cfg(all(feature = "viewer", target_os = "linux"))]
#[test]
fn a_viewer_with_no_display_points_to_render() {
    let folder = Folder::with(&[]);
    fails(folder.trochoid("view ocean").env_remove("DISPLAY"), 1, "use `trochoid render`");
}

#[test]
fn help_lists_the_presets() {
    assert!(stdout(&mut Folder::with(&[]).trochoid("info --help")).contains("ocean, storm"));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::with(&[("p.csv", &scattered(20_000))]);
    let mut command = folder.trochoid("sample ocean --points p.csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    fails(Folder::with(&[]).trochoid("waves ocean").stdout(full), 1, "cannot write");
}
