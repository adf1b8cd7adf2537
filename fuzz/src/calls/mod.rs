//! Sequences of C calls. Each pointer is null or valid, and all else may be anything.

#![allow(unsafe_code, reason = "these are the C functions")]

mod arguments;
mod back_end;
mod bodies;
pub mod frames;
mod outcome;
mod parity;
mod queries;
mod renderer;
mod seas;
mod world;

use crate::Rng;
use arguments::Arguments;
use std::ptr;
use trochoid::geometry::wave_axes;
use trochoid::hull::{wave_hull, wave_hull_destroy};
use trochoid::sea::{wave_sea, wave_sea_destroy};
use trochoid::surface::{wave_surface, wave_surface_destroy};

/// A C program's variables. Each handle is live or null, and may outlive those it was made from.
struct Host<'a> {
    args: Arguments<'a>,
    axes: Option<wave_axes>,
    sea: *mut wave_sea,
    other: *mut wave_sea,
    surface: *mut wave_surface,
    hull: *mut wave_hull,
}

/// A call that fails says why and writes nothing, and one that succeeds writes no NaN.
pub fn check(input: &[u8]) -> bool {
    let mut host = Host::new(input);
    host.create_hull();
    let started = !host.surface.is_null() && !host.hull.is_null();
    for _ in 0..16 {
        if host.args.0.is_empty() {
            break;
        }
        match host.args.below(20) {
            0 => host.create_sea(),
            1 => host.set_site(),
            2 | 3 => host.change_weather(),
            4 => host.copy_sea(),
            5 => host.describe_sea(),
            6 => host.move_surface(),
            7 => host.describe_surface(),
            8 => host.query_one(),
            9 => host.query_batch(),
            10 => host.create_hull(),
            11 => host.describe_hull(),
            12..15 => host.float(),
            15 => host.render(2),
            16 => host.use_parity_kit(),
            17 | 18 => host.use_world(),
            _ => {
                let which = host.args.below(4);
                host.destroy(which);
            }
        }
    }
    let first = host.args.below(4);
    (first..first + 4).for_each(|which| host.destroy(which % 4));
    started
}

impl<'a> Host<'a> {
    /// It starts with a sea and a surface, unless those are refused.
    fn new(input: &'a [u8]) -> Self {
        let mut args = Arguments(input);
        let axes = (args.below(4) == 3).then(|| wave_axes {
            up: args.choice(2),
            handedness: args.choice(2),
            unit: args.number(1.0),
        });
        let (sea, other, surface, hull) =
            (ptr::null_mut(), ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
        let mut host = Host { args, axes, sea, other, surface, hull };
        host.create_sea();
        host.move_surface();
        host
    }

    fn destroy(&mut self, which: usize) {
        match which {
            0 => wave_sea_destroy(take(&mut self.sea)),
            1 => wave_sea_destroy(take(&mut self.other)),
            2 => wave_surface_destroy(take(&mut self.surface)),
            _ => wave_hull_destroy(take(&mut self.hull)),
        }
    }
}

fn take<T>(handle: &mut *mut T) -> Option<Box<T>> {
    let handle = std::mem::replace(handle, ptr::null_mut());
    // SAFETY: a handle is a box that the library gave up, and this was its only copy.
    (!handle.is_null()).then(|| unsafe { Box::from_raw(handle) })
}

/// Programs whose every number is a usual one.
pub fn seeds() -> Vec<Vec<u8>> {
    programs(32, 260)
}

fn programs(count: u32, bytes: usize) -> Vec<Vec<u8>> {
    let program = |seed| {
        let mut rng = Rng::new(seed);
        (0..bytes).map(|_| rng.below(arguments::UNUSUAL.into()) as u8).collect()
    };
    (0..count).map(program).collect()
}

/// Makes one number unusual.
pub fn mutate(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = input.to_vec();
    if let Some(pair) = bytes.chunks_exact_mut(2).nth(rng.below(input.len() / 2 + 1)) {
        pair.copy_from_slice(&[arguments::UNUSUAL + rng.below(32) as u8, rng.below(256) as u8]);
    }
    bytes
}
