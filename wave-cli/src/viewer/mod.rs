//! The viewer. A [`Session`] is its state, which the panel and the controls edit through egui.
//! `disk` alone touches files, and `window` alone knows the platform.

mod baker;
mod controls;
mod disk;
mod handles;
mod history;
mod overlay;
mod panel;
mod rig;
mod session;
mod window;

pub use disk::Disk;
pub use session::Session;
pub use window::run;
