//! The exact kernel on the GPU: the data that the generated shader library reads.

mod disturbances;
mod site_maps;
mod table;
mod table_slots;

use wave_core::shader::{Dialect, Library};

pub use disturbances::DisturbanceTexture;
pub use {site_maps::SiteMaps, table::WaveTable, table::bound_library, table_slots::TableSlots};

/// How much of the library a shader needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    /// Open water.
    Open,
    /// A site with no coast.
    Site,
    /// Any site.
    Coast,
}

impl Ground {
    /// For a sea that may be on a site, which may have a coast.
    pub fn new(on_site: bool, has_coast: bool) -> Self {
        match (on_site, has_coast) {
            (false, _) => Self::Open,
            (true, false) => Self::Site,
            (true, true) => Self::Coast,
        }
    }
}

/// The shader library with its accessors, which our own shaders import as `kernel`.
///
/// The pipeline must bind a wave table as `trochoid_first` and `trochoid_second`, and on a site a
/// [`SiteMaps`] as `trochoid_maps`.
pub fn wgsl(ground: Ground) -> String {
    with_accessors(ground, false, "trochoid_first, trochoid_second", table::ACCESSOR)
}

/// The same with the disturbed functions, for a pipeline that also binds a [`DisturbanceTexture`] as
/// `trochoid_disturbances`.
pub fn disturbed_wgsl(ground: Ground) -> String {
    with_accessors(ground, true, "trochoid_first, trochoid_second", table::ACCESSOR)
}

/// The same for a pipeline that calls only `disturbance_at`, which reads no wave and so does
/// without `trochoid_first`.
pub fn disturbances_alone(on_site: bool) -> String {
    let accessor =
        "fn trochoid_row(block: i32, row: i32) -> vec4<i32> { return trochoid_second[row]; }
";
    with_accessors(Ground::new(on_site, false), true, "trochoid_second", accessor)
}

fn with_accessors(ground: Ground, is_disturbed: bool, blocks: &str, rows: &str) -> String {
    let on_site = ground != Ground::Open;
    let library = Library::new(Dialect::Wgsl).site(on_site).coasts(ground == Ground::Coast);
    let library = library.disturbances(is_disturbed);
    let mut text = format!(
        "{library}
#binding {blocks}
{rows}"
    );
    if on_site {
        text += &format!(
            "#binding trochoid_maps
{}",
            site_maps::accessor()
        );
    }
    if is_disturbed {
        text += &format!(
            "#binding trochoid_disturbances
{}",
            disturbances::accessor(on_site)
        );
    }
    text
}

/// The WGSL type of each of a wave table's two blocks.
pub fn block_type() -> String {
    format!("array<vec4<i32>, {}>", wave_core::shader::ROWS)
}
