//! What is simpler to check from Rust. The tests in `../c` use the installed package.

#![allow(unsafe_code, reason = "they call the C functions")]

mod allocation;
mod header;
mod outputs;
mod renderer;
mod settings;

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr;
use trochoid::Record;
use trochoid::body::wave_body;
use trochoid::scene::*;
use trochoid::sea::wave_sea;
use trochoid::status::wave_status;
use trochoid::surface::{wave_surface, wave_surface_create};

/// A boat under way at the foot of a river, with weather on the sea beyond.
const SCENE: &CStr = c"format = 1
sea = { level = 0.5, spectrum = [{ kind = 'jonswap', height = 1, period = 5, direction = 20, choppiness = 4 }] }
bed = { extent = [80, 80], size = [41, 41], height = -3 }
river = [{ point = [{ position = [-30, -9], width = 9, level = 2 }, { position = [0, 2], width = 12, level = 1 }] }]
[[body]]
box = [4, 1, 2]
position = [-15, 0.7, -3]
velocity = [1, 0, 0.5]
throttle = 1
propeller = [{ position = [-2, -0.5, 0.1], diameter = 0.3, thrust = 900 }]";

const TIME: f64 = 12.5;

#[track_caller]
fn ok(status: wave_status) {
    assert_eq!(status, wave_status::WAVE_OK);
}

/// What a function writes to its last argument.
#[track_caller]
fn got<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> wave_status) -> T {
    let mut out = MaybeUninit::uninit();
    ok(call(Some(&mut out)));
    // SAFETY: a call that succeeds writes its output.
    unsafe { out.assume_init() }
}

/// The scene's sea, its surface and its body. They are never destroyed.
fn handles() -> (&'static mut wave_sea, &'static mut wave_surface, wave_body) {
    let mut body = wave_body::init();
    // SAFETY: the handles are live, and there is room for the one body.
    unsafe {
        let scene = got(|out| wave_scene_parse(SCENE.as_ptr(), ptr::null(), None, out)).as_ref();
        got(|count| wave_scene_bodies(scene, &mut body, 1, count));
        let sea = &mut *got(|out| wave_scene_sea(scene, out));
        let surface = &mut *got(|out| wave_surface_create(Some(sea), TIME, out));
        (sea, surface, body)
    }
}
