//! Trochoid's water in Godot 4, as a GDExtension. `docs/godot.md` is its manual.
//!
//! Nodes and resources hold the keys of a scene file, which `wave-io` reads and checks. `wave-render`
//! plans each frame, and [`draw`] runs that plan on Godot's `RenderingDevice`.

mod convert;
mod draw;
mod floater;
mod meshes;
mod resources;
mod settings;
mod site;
mod water;

/// A failure, whose message is for the user.
type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

#[allow(unsafe_code, reason = "the entry point that Godot calls")]
mod entry {
    use crate::{floater, resources, site};
    use godot::prelude::*;

    struct Trochoid;

    // SAFETY: nothing here keeps one of Godot's objects past the extension's end.
    #[gdextension(entry_symbol = trochoid_init)]
    unsafe impl ExtensionLibrary for Trochoid {
        fn on_stage_init(stage: InitStage) {
            let listings = resources::listings().into_iter().chain(site::listings());
            for listing in listings.chain(floater::listings()) {
                match stage {
                    InitStage::Scene => listing.register_properties(),
                    InitStage::Editor => listing.register_help(),
                    _ => {}
                }
            }
        }
    }
}
