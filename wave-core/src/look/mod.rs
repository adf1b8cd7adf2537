//! How water is drawn, as plain data. None of it moves the surface or changes a query.
//!
//! Colours are sRGB from 0 to 1, as a colour picker gives them.

mod cartoon;
mod detail;
mod effects;
mod gloss;
mod images;
mod light;
mod realistic;
mod sky;
mod terrain;
mod water;

pub use cartoon::{Cartoon, Finish};
pub use detail::{Detail, DetailKind, Green, Layer};
pub use effects::{Effects, Shore, Underwater, Wakes};
pub use gloss::Stop;
pub use images::{GreyImage, NormalMap, Panorama};
pub use light::Light;
pub use realistic::Realistic;
pub use sky::{Sky, SunSource};
pub use terrain::{Terrain, TerrainKind};
pub use water::{BasinLook, WaterKind};

use crate::error::check;
use crate::{Error, limits};
use alloc::vec::Vec;
use core::ops::RangeInclusive;

/// Red, green and blue in sRGB, each from 0 to 1.
pub type Colour = [f32; 3];

/// A number that shapes a look, with its range: enough to check it or to give it a slider.
#[derive(Debug)]
#[non_exhaustive]
pub struct Setting<'a> {
    /// Its key in a scene file.
    pub name: &'static str,
    /// The number.
    pub value: &'a mut f32,
    /// What it may be.
    pub range: RangeInclusive<f32>,
    /// Its unit, or nothing.
    pub unit: &'static str,
}

/// A table of a look, whose numbers and colours can be listed.
pub trait Settings: sealed::Sealed {
    /// Every field's name and meaning.
    ///
    /// **Experimental.**
    const MEANINGS: &'static [(&'static str, &'static str)];

    /// Every number, in the order of the manual.
    fn numbers(&mut self) -> impl Iterator<Item = Setting<'_>>;

    /// Every colour, by its key in a scene file.
    fn colours(&mut self) -> impl Iterator<Item = (&'static str, &mut Colour)>;
}

mod sealed {
    /// Keeps `Settings` to this crate's tables, so that it can gain methods.
    pub trait Sealed {}
}

/// Declares a table with its defaults and ranges, each stated once.
macro_rules! table {
    (
        $(#[$doc:meta])* $Table:ident;
        numbers { $($(#[doc = $number_doc:literal])+ $number:ident = $default:expr, $range:expr, $unit:literal;)* }
        colours { $($(#[doc = $colour_doc:literal])+ $colour:ident = $hex:literal;)* }
        others { $($(#[doc = $other_doc:literal])+ $(#[cfg_attr($($serde:tt)*)])? $other:ident: $Other:ty = $other_default:expr;)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
        #[non_exhaustive]
        pub struct $Table {
            $(
                $(#[doc = $number_doc])+
                #[doc = concat!("\n\nRange `", stringify!($range), "` ", $unit, "; default ", stringify!($default), ".")]
                pub $number: f32,
            )*
            $($(#[doc = $colour_doc])+ pub $colour: $crate::look::Colour,)*
            $($(#[doc = $other_doc])+ $(#[cfg_attr($($serde)*)])? pub $other: $Other,)*
        }

        impl Default for $Table {
            fn default() -> Self {
                Self {
                    $($number: $default,)*
                    $($colour: $crate::look::hex($hex),)*
                    $($other: $other_default,)*
                }
            }
        }

        impl $crate::look::sealed::Sealed for $Table {}

        impl $crate::look::Settings for $Table {
            const MEANINGS: &'static [(&'static str, &'static str)] = &[
                $((stringify!($other), concat!($($other_doc),+).trim_ascii()),)*
                $((stringify!($colour), concat!($($colour_doc),+).trim_ascii()),)*
                $((stringify!($number), concat!($($number_doc),+).trim_ascii()),)*
            ];

            fn numbers(&mut self) -> impl Iterator<Item = $crate::look::Setting<'_>> {
                use $crate::look::Setting;
                [$(Setting { name: stringify!($number), value: &mut self.$number, range: $range, unit: $unit }),*].into_iter()
            }

            fn colours(&mut self) -> impl Iterator<Item = (&'static str, &mut $crate::look::Colour)> {
                [$((stringify!($colour), &mut self.$colour)),*].into_iter()
            }
        }

        impl $Table {
            pub(super) fn check_own(&self) -> Result<(), $crate::Error> {
                $($crate::look::check_number(stringify!($number), self.$number, $range, $unit)?;)*
                $($crate::look::check_colour(stringify!($colour), self.$colour)?;)*
                Ok(())
            }
        }
    };
}
use table;

/// Declares a choice that files and flags spell in lower case.
macro_rules! choice {
    ($(#[$doc:meta])* $Choice:ident { $($(#[$variant_doc:meta])* $Variant:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $Choice {
            $($(#[$variant_doc])* #[cfg_attr(feature = "serde", serde(rename = $name))] $Variant,)*
        }

        impl $Choice {
            /// Every choice, with its name in files and flags.
            pub const ALL: &[(&str, Self)] = &[$(($name, Self::$Variant)),*];
        }
    };
}
use choice;

const fn hex(rgb: u32) -> Colour {
    let [_, r, g, b] = rgb.to_be_bytes();
    [r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0]
}

/// Rounds to the digits that an `f32` holds, so that a message says 0.1 and not 0.10000000149.
fn widen(value: f32) -> f64 {
    alloc::format!("{value}").parse().unwrap_or(f64::NAN)
}

fn check_number(
    name: &'static str,
    value: f32,
    range: RangeInclusive<f32>,
    unit: &'static str,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    check(name, widen(value), widen(*range.start())..=widen(*range.end()), unit).map(drop)
}

fn check_colour(name: &'static str, colour: Colour) -> Result<(), Error> {
    colour
        .into_iter()
        .try_for_each(|channel| check_number(name, channel, 0.0..=1.0, "in each channel"))
}

choice! {
    /// Which of the two shading models draws the water.
    Style {
        /// Physically based.
        #[default]
        Realistic "realistic",
        /// A chosen palette with crisp edges.
        Cartoon "cartoon",
    }
}

choice! {
    /// What the water mirrors.
    Reflections {
        /// Nothing but the sun.
        Off "off",
        /// The sky alone.
        #[default]
        Sky "sky",
        /// The sky, and whatever is on the screen.
        Screen "screen",
        /// The sky, and a mirrored view that the host draws.
        Planar "planar",
    }
}

choice! {
    /// How much of the GPU the water takes. It never changes a query.
    Tier {
        /// For WebGL2 and phones.
        Low "low",
        /// For laptops.
        Medium "medium",
        /// For desktops and stills.
        #[default]
        High "high",
    }
}

choice! {
    /// Where the foam round things that stand in the water comes from.
    ContactSource {
        /// The listed objects, and the depth buffer unless the host says that its list is complete.
        #[default]
        Auto "auto",
        /// The waterlines of the listed objects alone.
        Objects "objects",
        /// The depth buffer alone.
        Depth "depth",
        /// The listed objects and the depth buffer.
        Both "both",
    }
}

table! {
    /// Foam on crests and round whatever stands in the water.
    Foam;
    numbers {
        /// Crest foam, relative to what the wind would give. Spectra do not break under 4 m/s;
        /// listed waves break near a cusp in any wind.
        amount = 1.0, 0.0..=4.0, "";
        /// How long crest foam lingers.
        lifetime = 7.0, 0.1..=30.0, "s";
        /// Width of one tile of the foam's pattern or image.
        tile = 7.0, 0.1..=200.0, "m";
        /// How far foam reaches from an object in the water; less from one at rest.
        contact = 0.5, 0.0..=10.0, "m";
        /// Foam lies wherever the layers of detail are higher than this, from 0, black, to 1, white,
        /// in any wind. 1 gives none.
        peak_threshold = 1.0, 0.0..=1.0, "";
    }
    colours {
        /// The foam's own colour.
        foam_colour = 0xF6FAFB;
    }
    others {
        /// Contact foam comes from the listed `"objects"`, from the `"depth"` buffer, or from `"both"`.
        /// `"auto"` takes the objects, and depth too unless all are listed, as a scene's are.
        contact_source: ContactSource = ContactSource::Auto;
    }
}

table! {
    /// Everything about how water is drawn. The default is a realistic ocean.
    Look;
    numbers {
        /// Water further away has no screen-space reflection, and is opaque except over a site's
        /// shallows.
        near_range = 300.0, 1.0..=10000.0, "m";
    }
    colours {}
    others {
        /// `"realistic"` or `"cartoon"`. Each has a table of its own.
        style: Style = Style::Realistic;
        /// What the water reflects. `"off"` leaves only the sun. To the `"sky"`, `"screen"` adds what
        /// is on the screen, and `"planar"` a mirrored view, which is cheaper for the water and has
        /// no gaps.
        reflections: Reflections = Reflections::Sky;
        /// Bounds the water to a rectangle, for a lake or a pool: least x and z, then greatest x
        /// and z, in metres. Its edges move with the waves, so tuck them into the bank.
        patch: Option<[f64; 4]> = None;
        /// Waves too short for the mesh.
        detail: Detail = Detail::default();
        /// Foam, in both styles.
        foam: Foam = Foam::default();
        /// Foam along shores and in rivers.
        shore: Shore = Shore::default();
        /// Trails and rings.
        wakes: Wakes = Wakes::default();
        /// The view from under the surface.
        underwater: Underwater = Underwater::default();
        /// Caustics, the wet band, spray, waterfalls and weather.
        effects: Effects = Effects::default();
        /// The realistic style.
        realistic: Realistic = Realistic::default();
        /// The cartoon style.
        cartoon: Cartoon = Cartoon::default();
        /// Lakes and rivers that have colours of their own. **Experimental.**
        #[cfg_attr(feature = "serde", serde(rename = "basin"))]
        basins: Vec<BasinLook> = Vec::new();
    }
}

impl Look {
    /// Refuses, by name, a setting that is out of its range.
    pub fn check(&self) -> Result<(), Error> {
        self.check_own()?;
        self.detail.check()?;
        self.foam.check_own()?;
        self.shore.check_own()?;
        self.wakes.check_own()?;
        self.underwater.check_own()?;
        self.effects.check_own()?;
        self.realistic.check()?;
        self.cartoon.check()?;
        check("basin", self.basins.len() as f64, 0.0..=limits::BASINS as f64, "in number")?;
        for (index, own) in self.basins.iter().enumerate() {
            own.check().map_err(|error| error.within("basin", index))?;
        }
        if let Some(patch @ [least_x, least_z, most_x, most_z]) = self.patch {
            patch
                .into_iter()
                .try_for_each(|edge| check("patch", edge, limits::POSITION, "m").map(drop))?;
            if least_x >= most_x || least_z >= most_z {
                return Err(Error::new("patch", "must give its least x and z before its greatest"));
            }
        }
        Ok(())
    }
}
