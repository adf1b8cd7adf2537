//! The exact kernel on the GPU: the data that the generated shader library reads.

mod site_maps;
mod table;
mod table_slots;

use wave_core::shader::{Dialect, Library};

pub use {site_maps::SiteMaps, table::WaveTable, table::bound_library, table_slots::TableSlots};

/// The shader library with its accessors, which our own shaders import as `kernel`.
///
/// The pipeline must bind a wave table as `trochoid_first` and `trochoid_second`, and on a site a
/// [`SiteMaps`] as `trochoid_maps`.
pub fn wgsl(on_site: bool) -> String {
    let library = Library::new(Dialect::Wgsl).site(on_site);
    let mut text =
        format!("{library}\n#binding trochoid_first, trochoid_second\n{}", table::ACCESSOR);
    if on_site {
        text += &format!("#binding trochoid_maps\n{}", site_maps::accessor());
    }
    text
}

/// The WGSL type of each of a wave table's two blocks.
pub fn block_type() -> String {
    format!("array<vec4<i32>, {}>", wave_core::shader::ROWS)
}
