//! A closed pipe, a full disk and a killed process.

use crate::{Folder, ONE_WAVE};
use std::fs;

const PLAIN: &str = "format = 1\nlook.tier = 'low'\nsky.cloud_cover = 0";

fn names(folder: &Folder) -> Vec<String> {
    let names = fs::read_dir(&folder.0).unwrap().map(|file| file.unwrap().file_name());
    let mut names = Vec::from_iter(names.map(|name| name.into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn every_command_ends_quietly_if_nobody_reads_it() {
    let scene = format!("{ONE_WAVE}[[body]]\nbox = [4, 1, 2]\ndraft = 0.2");
    let obj = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    let folder = Folder::with(&[("a.toml", &scene), ("a.obj", obj), ("p.csv", "x,z\n1,2\n")]);
    for args in [
        "--help",
        "info a.toml",
        "info a.toml --json",
        "waves a.toml",
        "sample a.toml --points p.csv",
        "hull a.obj",
        "hull a.obj --json",
        // It would run for weeks if it did not notice.
        "float a.toml --duration 1e9",
        "shader --dialect wgsl",
    ] {
        let closed = || std::io::pipe().unwrap().1;
        let output = folder.trochoid(args).stdout(closed()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &*message), (Some(0), ""), "{args}");
    }
    let refusal = folder.trochoid("info absent.toml").stderr(std::io::pipe().unwrap().1).status();
    assert_eq!(refusal.unwrap().code(), Some(1));
}

/// A limit on the size of files stops a write part way: with an error if its signal is ignored, as a
/// full disk does, and otherwise by killing the process, as an interrupt does.
#[cfg(target_os = "linux")]
#[test]
fn a_write_that_is_cut_short_leaves_the_old_picture_and_nothing_else() {
    let folder = Folder::with(&[("a.toml", PLAIN), ("a.png", "the old picture")]);
    for (trap, code, words) in [("trap '' XFSZ;", Some(1), "a.png: cannot write"), ("", None, "")] {
        let script = format!(
            "{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" render a.toml --size 64x48 -o a.png"
        );
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_trochoid")]).current_dir(&folder.0);
        // The driver's own files must not meet the limit first.
        let output = shell.env("MESA_SHADER_CACHE_DISABLE", "true").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains("Drawing with") && message.contains(words), "{message}");
        assert_eq!(output.status.code(), code, "{message}");
        assert_eq!(fs::read(folder.0.path().join("a.png")).unwrap(), b"the old picture");
        assert_eq!(names(&folder), ["a.png", "a.toml"]);
    }
}
