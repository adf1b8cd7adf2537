//! The API and the programs of release 0.1.0. If this fails, so do users' programs.

#![allow(unused, deprecated, clippy::all, reason = "this code is frozen")]

#[macro_use]
mod assertions;

#[rustfmt::skip]
mod api {
    mod core;
    mod gpu;
    mod io;
}

mod programs {
    mod godot;
    mod host;
    mod manual;
    mod rapier;
}
