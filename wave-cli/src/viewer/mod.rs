//! The viewer. A [`Session`] holds its state, the panel and the controls edit that through egui,
//! and `screen` draws it. `files` and `window` are for desktops only, and `web` for browsers.

mod baker;
mod controls;
#[cfg(not(target_arch = "wasm32"))]
mod files;
mod handles;
mod history;
mod import;
mod overlay;
mod panel;
mod quality;
mod rewrite;
mod rig;
mod screen;
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page reloads no files"))]
mod session;
mod swipe;
mod wave_map;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;

pub use session::Session;
#[cfg(not(target_arch = "wasm32"))]
pub use {files::Files, window::run};

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
