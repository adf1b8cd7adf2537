//! The library's exact functions, in each of their forms: their names, arguments and fields.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use wave_core::shader::Function::{self, *};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Unfiltered,
    Filtered,
    OnSite,
    Disturbed,
    DisturbedOnSite,
}

impl Form {
    pub fn on_site(self) -> bool {
        matches!(self, Self::OnSite | Self::DisturbedOnSite)
    }

    pub fn is_disturbed(self) -> bool {
        matches!(self, Self::Disturbed | Self::DisturbedOnSite)
    }
}

#[derive(Clone, Copy)]
pub struct Call {
    pub function: Function,
    pub form: Form,
    /// Without its prefix and suffix.
    stem: &'static str,
    pub returns: Returns,
}

#[derive(Clone, Copy)]
pub enum Returns {
    Int,
    Int3,
    /// A struct's name, and its fields in order. A vector is followed by its components' letters.
    Struct(&'static str, &'static [&'static str]),
}

const SAMPLE_FIELDS: &str = "offset.xyz normal.xyz velocity.xyz crest folded residual";
const SAMPLE: Returns = Returns::Struct("TrochoidSample", &[SAMPLE_FIELDS]);
const SITE_SAMPLE: Returns =
    Returns::Struct("TrochoidSiteSample", &[SAMPLE_FIELDS, "bed level current.xy"]);
const SITE_HEIGHT: Returns = Returns::Struct("TrochoidSiteHeight", &["height bed"]);
const PLACE: Returns =
    Returns::Struct("TrochoidSitePlace", &["bed.xyz level shore current.xy stream.xy lag surf"]);
const BREAKER: Returns = Returns::Struct(
    "TrochoidSiteBreaker",
    &["intensity broken wave_height amplitude.xy heading.xy excursion.xy"],
);

/// A point names its call by its index here.
pub const CALLS: [Call; 23] = {
    const fn call(function: Function, form: Form, stem: &'static str, returns: Returns) -> Call {
        Call { function, form, stem, returns }
    }
    [
        call(Displacement, Form::Unfiltered, "displacement", Returns::Int3),
        call(Height, Form::Unfiltered, "height", Returns::Int),
        call(SampleRest, Form::Unfiltered, "sample_rest", SAMPLE),
        call(Sample, Form::Unfiltered, "sample", SAMPLE),
        call(Displacement, Form::Filtered, "displacement", Returns::Int3),
        call(Height, Form::Filtered, "height", Returns::Int),
        call(SampleRest, Form::Filtered, "sample_rest", SAMPLE),
        call(Sample, Form::Filtered, "sample", SAMPLE),
        call(Basin, Form::OnSite, "basin", Returns::Int),
        call(Place, Form::OnSite, "place", PLACE),
        call(Displacement, Form::OnSite, "displacement", Returns::Int3),
        call(Height, Form::OnSite, "height", SITE_HEIGHT),
        call(SampleRest, Form::OnSite, "sample_rest", SITE_SAMPLE),
        call(Sample, Form::OnSite, "sample", SITE_SAMPLE),
        call(Displacement, Form::Disturbed, "displacement", Returns::Int3),
        call(Height, Form::Disturbed, "height", Returns::Int),
        call(SampleRest, Form::Disturbed, "sample_rest", SAMPLE),
        call(Sample, Form::Disturbed, "sample", SAMPLE),
        call(Displacement, Form::DisturbedOnSite, "displacement", Returns::Int3),
        call(Height, Form::DisturbedOnSite, "height", SITE_HEIGHT),
        call(SampleRest, Form::DisturbedOnSite, "sample_rest", SITE_SAMPLE),
        call(Sample, Form::DisturbedOnSite, "sample", SITE_SAMPLE),
        call(Breaker, Form::OnSite, "breaker", BREAKER),
    ]
};

impl Call {
    pub fn name(self) -> String {
        match self.form {
            Form::Unfiltered => format!("trochoid_{}", self.stem),
            Form::Filtered => format!("trochoid_{}_filtered", self.stem),
            Form::OnSite => format!("trochoid_site_{}", self.stem),
            Form::Disturbed => format!("trochoid_disturbed_{}", self.stem),
            Form::DisturbedOnSite => format!("trochoid_site_disturbed_{}", self.stem),
        }
    }

    /// As the test shader names them.
    pub fn arguments(self) -> &'static str {
        match (self.function, self.form) {
            (Basin | Place, _) => "place",
            (_, Form::Unfiltered) => "position",
            (_, Form::Filtered | Form::Disturbed) => "position, cutoff",
            (_, Form::OnSite | Form::DisturbedOnSite) => "position, place, cutoff",
        }
    }

    /// An expression for each integer of a variable called `result`, such as `result.normal.y`.
    pub fn words(self) -> Vec<String> {
        let fields = match self.returns {
            Returns::Int => return ["result".into()].into(),
            Returns::Int3 => &["x y z"],
            Returns::Struct(_, fields) => fields,
        };
        let mut words = Vec::new();
        for field in fields.iter().flat_map(|fields| fields.split(' ')) {
            match field.split_once('.') {
                Some((name, letters)) => {
                    words.extend(letters.chars().map(|letter| format!("result.{name}.{letter}")));
                }
                None => words.push(format!("result.{field}")),
            }
        }
        words
    }
}
