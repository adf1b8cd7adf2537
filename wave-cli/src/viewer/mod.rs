//! The viewer. A [`Session`] is its state, which the panel and the controls edit through egui, and
//! `screen` shows it. Only `disk` and `window` know of a desktop, and only `web` of a browser.

mod baker;
mod controls;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod handles;
mod history;
mod overlay;
mod panel;
mod rig;
mod screen;
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page reloads no files"))]
mod session;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;

pub use session::Session;
#[cfg(not(target_arch = "wasm32"))]
pub use {disk::Disk, window::run};

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
