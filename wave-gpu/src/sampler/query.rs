//! The queries that a sampler runs, and the shader text for each.

use crate::gpu::Shader;
use wave_render::kernel;

/// A function of the shader library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Query {
    /// As [`Surface::displacement`](wave_core::Surface::displacement).
    Displacement,
    /// As [`Surface::height`](wave_core::Surface::height).
    Height,
    /// As [`Surface::sample`](wave_core::Surface::sample).
    Sample,
    /// As [`Surface::sample_rest`](wave_core::Surface::sample_rest).
    SampleRest,
    /// The number of the basin that a point lies in, as [`Site::basins`] counts them.
    ///
    /// [`Site::basins`]: wave_core::site::Site::basins
    Basin,
}

/// Which variant of a library function a surface needs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variant {
    Unfiltered,
    Filtered,
    OnSite { has_coast: bool },
    Disturbed,
    DisturbedOnSite { has_coast: bool },
}

impl Variant {
    pub fn on_site(self) -> bool {
        self.ground() != kernel::Ground::Open
    }

    /// A site with no coast gets the shorter library, which is much quicker to compile.
    fn ground(self) -> kernel::Ground {
        match self {
            Self::OnSite { has_coast } | Self::DisturbedOnSite { has_coast } => {
                kernel::Ground::new(true, has_coast)
            }
            _ => kernel::Ground::Open,
        }
    }

    pub fn is_disturbed(self) -> bool {
        matches!(self, Self::Disturbed | Self::DisturbedOnSite { .. })
    }
}

impl Query {
    /// Rows of four integers in an answer.
    pub(super) fn rows(self, variant: Variant) -> u32 {
        match self {
            Self::Displacement | Self::Height | Self::Basin => 1,
            Self::Sample | Self::SampleRest => 3 + u32::from(variant.on_site()),
        }
    }

    /// A shader that provides the import `query`: the library, and a function `answer` that runs
    /// this query. A point's z is the wavelength cutoff.
    pub(super) fn shader(self, variant: Variant) -> Shader {
        let on_site = variant.on_site();
        let sample_rows = "vec4(a.offset, a.normal.x), vec4(a.normal.yz, a.velocity.xy), \
                     vec4(a.velocity.z, a.crest, a.folded, a.residual)";
        let site_row = if on_site { ", vec4(a.bed, a.level, a.current)" } else { "" };
        let sample_rows = format!("{sample_rows}{site_row}");
        let (function, rows) = match self {
            Self::Displacement => ("displacement", "vec4(a, 0)"),
            Self::Height if on_site => ("height", "vec4(a.height, a.bed, 0, 0)"),
            Self::Height | Self::Basin => ("height", "vec4(a, 0, 0, 0)"),
            Self::Sample => ("sample", sample_rows.as_str()),
            Self::SampleRest => ("sample_rest", sample_rows.as_str()),
        };
        let call = match (self, variant) {
            (Self::Basin, _) if on_site => "trochoid_site_basin(on_site.xy)".into(),
            (Self::Basin, _) => "0".into(),
            (_, Variant::Unfiltered) => format!("trochoid_{function}(point.xy)"),
            (_, Variant::Filtered) => format!("trochoid_{function}_filtered(point.xy, point.z)"),
            (_, Variant::OnSite { .. }) => {
                format!("trochoid_site_{function}(point.xy, on_site.xy, point.z)")
            }
            (_, Variant::Disturbed) => format!("trochoid_disturbed_{function}(point.xy, point.z)"),
            (_, Variant::DisturbedOnSite { .. }) => {
                format!("trochoid_site_disturbed_{function}(point.xy, on_site.xy, point.z)")
            }
        };
        let ground = variant.ground();
        let query = format!(
            "{}#const ROWS
fn answer(point: vec4<i32>, on_site: vec4<i32>) -> array<vec4<i32>, ROWS> {{
    let a = {call};
    return array<vec4<i32>, ROWS>({rows});
}}",
            if variant.is_disturbed() {
                kernel::disturbed_wgsl(ground)
            } else {
                kernel::wgsl(ground)
            }
        );
        Shader::default().provide("query", query).constant("ROWS", self.rows(variant))
    }
}
