//! Tests that run the `trochoid` binary. Those with `--gpu` or `parity` need an adapter.

mod describe;
mod failures;
mod float;
mod gpu;
mod kit;
#[cfg(target_os = "linux")]
mod manual;
mod render;
mod sample;
mod site;
mod usage;
mod warnings;

use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

/// One trochoid, 64 m long and 1 m high, over a level of 2 m. The length divides the sea's repeat,
/// so snapping leaves it alone.
const ONE_WAVE: &str = "format = 1\nsea.level = 2\n[[sea.wave]]\nwavelength = 64\namplitude = 1\n";
const K: f64 = std::f64::consts::TAU / 64.0;

fn omega() -> f64 {
    (9.80665 * K).sqrt()
}

/// A folder of files to run the command in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    /// `args` is split at spaces.
    fn trochoid(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trochoid"));
        command.args(args.split_whitespace()).current_dir(&self.0);
        command
    }
}

/// What a command that must succeed prints.
#[track_caller]
fn stdout(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Asserts that a command exits with `code`, prints no data, and says `words`.
#[track_caller]
fn fails(command: &mut Command, code: i32, words: &str) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let message = String::from_utf8_lossy(&stderr);
    assert!(message.contains(words), "expected {words:?} in: {message}");
    assert_eq!((status.code(), stdout.len()), (Some(code), 0), "{message}");
}

/// The numbers of a CSV that must have this header.
#[track_caller]
fn rows(csv: &str, header: &str) -> Vec<Vec<f64>> {
    let mut lines = csv.lines();
    assert_eq!(lines.next(), Some(header));
    lines.map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

#[track_caller]
fn assert_near(got: &[f64], wanted: &[f64], tolerance: f64) {
    let near = got.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near && got.len() == wanted.len(), "got {got:?}, wanted {wanted:?}");
}

/// A CSV of `count` points, scattered from the origin out to thousands of kilometres.
fn scattered(count: u32) -> String {
    let row = |i: u32| {
        let reach = 10_f64.powi((i % 8) as i32);
        format!("{},{}\n", reach * f64::from(i).sin(), reach * f64::from(3 * i).cos())
    };
    "x,z\n".to_owned() + &(0..count).map(row).collect::<String>()
}

/// The folder of other people's files. CONTRIBUTING.md says how to mark a test that reads it.
fn outside() -> std::path::PathBuf {
    std::env::var_os("TROCHOID_OUTSIDE").expect("TROCHOID_OUTSIDE is not set").into()
}
