//! A long run of the viewer: `cargo xtask test memory`.

use crate::SCENE;
use crate::window::Window;
use std::time::{Duration, Instant};

const ROUNDS: u32 = 30;
const ROUND: Duration = Duration::from_secs(10);

/// The round by which the histories of the bodies and of the weather are full.
const SETTLED: usize = 18;

/// The growth that counts as a leak, in MiB. The allocators' own drift is less.
const GROWTH: f64 = 4.0;

#[test]
#[ignore = "it takes five minutes"]
fn memory_stays_level_while_the_viewer_plays_and_reloads() {
    let scene = |round: u32| {
        format!(
            "{SCENE}direction = {round}\n[[body]]\nmodel = 'boat'\nthrottle = 0.5\nrudder = 1\n"
        )
    };
    let window = Window::open(&scene(0), "");
    window.xdotool("windowsize --sync WINDOW 160 100");
    window.xdotool("key space");
    let mut resident = Vec::new();
    for round in 1..=ROUNDS {
        let start = Instant::now();
        std::fs::write(window.path("a.toml"), scene(round)).unwrap();
        window.expect("Reloaded");
        window.screenshot();
        std::thread::sleep(ROUND.saturating_sub(start.elapsed()));
        resident.push(window.resident());
        println!("round {round}: {:.1} MiB", window.resident());
    }
    assert_eq!(window.xdotool("getwindowname WINDOW"), "a.toml - Trochoid");
    let least = |rounds: &[f64]| rounds[..3].iter().copied().fold(f64::MAX, f64::min);
    let growth = least(&resident[resident.len() - 3..]) - least(&resident[SETTLED - 3..]);
    assert!(growth < GROWTH, "it grew by {growth} MiB: {resident:?}");
    window.quit();
}
