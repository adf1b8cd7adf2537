//! The viewer in a real window on a display of its own, with a pointer and a keyboard.

use crate::neighbour::Neighbour;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use tempfile::TempDir;
use wave_io::Scene;

/// Only ends a test that would otherwise hang.
const TIMEOUT: Duration = Duration::from_secs(300);

/// A child process that is killed when the test ends, pass or fail.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Window {
    viewer: Process,
    _server: Process,
    display: String,
    id: String,
    messages: Receiver<String>,
    folder: TempDir,
}

impl Window {
    /// Views `scene`, paused, as `a.toml` in a folder of its own and in a window of 480 by 300.
    pub fn open(scene: &str, args: &str) -> Self {
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 800x500x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Process(server.expect("Xvfb is needed: run cargo xtask test viewer"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb did not start").unwrap());

        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.toml"), scene).unwrap();
        let viewer = Command::new(env!("CARGO_BIN_EXE_trochoid"))
            .args(
                format!("view a.toml --paused --tier low --size 480x300 {args}").split_whitespace(),
            )
            .current_dir(&folder)
            .envs([("DISPLAY", display.as_str()), ("WINIT_X11_SCALE_FACTOR", "1")])
            .stderr(Stdio::piped())
            .spawn();
        let mut viewer = Process(viewer.unwrap());
        let lines = BufReader::new(viewer.0.stderr.take().unwrap()).lines();
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });

        let mut window =
            Self { viewer, _server: server, display, id: String::new(), messages, folder };
        window.expect("Drawing with");
        window.id = window.xdotool("search --name Trochoid");
        // With no window manager, nothing else gives it the keyboard.
        window.xdotool("windowfocus --sync WINDOW");
        // egui measures what it shows in one frame, and shows it in the next.
        window.saved();
        window.saved();
        window
    }

    /// Runs xdotool, with `WINDOW` standing for the viewer's, and gives what it prints.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        let words = words.replace("WINDOW", &self.id);
        let output =
            Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("xdotool is needed: run cargo xtask test viewer");
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Waits for a message that holds `words`. Any other error fails the test.
    #[track_caller]
    pub fn expect(&self, words: &str) -> String {
        loop {
            let Ok(line) = self.messages.recv_timeout(TIMEOUT) else {
                panic!("the viewer never said {words:?}");
            };
            eprintln!("{line}");
            if line.contains(words) {
                return line;
            }
            assert!(!line.starts_with("error") || line.contains("XDG_RUNTIME_DIR"), "{line}");
        }
    }

    /// Another program on the same display.
    pub fn neighbour(&self) -> Neighbour {
        Neighbour::new(&self.display, self.id.parse().unwrap())
    }

    /// Writes a file in the viewer's folder, and drags it onto the window.
    pub fn drop_file(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
        self.neighbour().drop_files(&[self.path(name)]);
    }

    /// Resizes the window, and waits for the panel to be laid out again.
    pub fn resize(&self, width: u32, height: u32) {
        self.xdotool(&format!("windowsize --sync WINDOW {width} {height}"));
        self.frames(2);
    }

    /// Waits for this many frames that start after all earlier input.
    pub fn frames(&self, count: usize) {
        let neighbour = self.neighbour();
        (0..=count).for_each(|_| neighbour.wait_for_frame());
    }

    /// What the window shows, with the panel. It is kept under `target/tmp` for people to look at.
    pub fn picture(&self, name: &str) -> image::RgbImage {
        let picture = self.neighbour().photograph();
        picture.save(format!("{}/viewer-{name}.png", env!("CARGO_TARGET_TMPDIR"))).unwrap();
        picture
    }

    /// The viewer's resident memory, in MiB.
    pub fn resident(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.viewer.0.id())).unwrap();
        let kibibytes = status.split_once("VmRSS:").unwrap().1.split_whitespace().next().unwrap();
        kibibytes.parse::<f64>().unwrap() / 1024.0
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[track_caller]
    fn save(&self, keys: &str) -> PathBuf {
        self.xdotool(&format!("key {keys}"));
        self.path(self.expect("Saved ").trim_start_matches("Saved "))
    }

    /// Saves the scene. All earlier input has then had its effect.
    #[track_caller]
    pub fn saved(&self) -> Scene {
        Scene::load(self.save("ctrl+s")).unwrap()
    }

    /// Clicks, and gives the scene after that.
    #[track_caller]
    pub fn click(&self, x: u32, y: u32) -> Scene {
        self.xdotool(&format!("mousemove {x} {y} click 1"));
        self.saved();
        self.saved()
    }

    /// Presses a slider for a frame, since it takes no click.
    pub fn hold(&self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove {x} {y} mousedown 1"));
        self.frames(1);
        self.xdotool("mouseup 1");
        self.frames(1);
    }

    #[track_caller]
    pub fn screenshot(&self) -> image::RgbImage {
        image::open(self.save("p")).unwrap().into_rgb8()
    }

    /// Saves the scene, so that nothing is asked, and quits.
    pub fn quit(self) {
        self.xdotool("key ctrl+s ctrl+q");
        self.wait_for_exit();
    }

    pub fn wait_for_exit(mut self) {
        assert!(self.viewer.0.wait().unwrap().success());
    }
}
