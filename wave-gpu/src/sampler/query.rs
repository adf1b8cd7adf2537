//! The questions that a sampler puts, and the shader text for each.

use crate::{SiteMaps, WaveTable};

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

/// Which twin of a function a surface needs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Twin {
    Whole,
    Filtered,
    OnSite,
}

impl Query {
    /// Rows of four integers in an answer.
    pub(super) fn rows(self, twin: Twin) -> u32 {
        match self {
            Self::Displacement | Self::Height | Self::Basin => 1,
            Self::Sample | Self::SampleRest => 3 + u32::from(twin == Twin::OnSite),
        }
    }

    /// The library, and `answer`: the query at a point whose z is the cutoff.
    pub(super) fn wgsl(self, twin: Twin) -> String {
        let on_site = twin == Twin::OnSite;
        let whole = "vec4(a.offset, a.normal.x), vec4(a.normal.yz, a.velocity.xy), \
                     vec4(a.velocity.z, a.crest, a.folded, a.residual)";
        let whole =
            format!("{whole}{}", if on_site { ", vec4(a.bed, a.level, a.current)" } else { "" });
        let (function, rows) = match self {
            Self::Displacement => ("displacement", "vec4(a, 0)"),
            Self::Height if on_site => ("height", "vec4(a.height, a.bed, 0, 0)"),
            Self::Height | Self::Basin => ("height", "vec4(a, 0, 0, 0)"),
            Self::Sample => ("sample", whole.as_str()),
            Self::SampleRest => ("sample_rest", whole.as_str()),
        };
        let call = match (self, twin) {
            (Self::Basin, Twin::OnSite) => "trochoid_site_basin(place.xy)".into(),
            (Self::Basin, _) => "0".into(),
            (_, Twin::Whole) => format!("trochoid_{function}(point.xy)"),
            (_, Twin::Filtered) => format!("trochoid_{function}_filtered(point.xy, point.z)"),
            (_, Twin::OnSite) => format!("trochoid_site_{function}(point.xy, place.xy, point.z)"),
        };
        let library = match on_site {
            true => WaveTable::wgsl_with_site(0, 0) + &SiteMaps::wgsl(1, 0),
            false => WaveTable::wgsl(0, 0),
        };
        format!(
            "{library}const ROWS = {}u;
fn answer(point: vec4<i32>, place: vec4<i32>) -> array<vec4<i32>, ROWS> {{
    let a = {call};
    return array<vec4<i32>, ROWS>({rows});
}}
",
            self.rows(twin)
        )
    }
}
