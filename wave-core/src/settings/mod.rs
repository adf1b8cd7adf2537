//! Physical settings, each declared once with its name, meaning, default, range and unit.
//!
//! **Experimental.** Range checks, saved bytes, scene files, Python, the viewer and the manual's
//! tables all follow from the declarations. An editor can list them in the same way:
//!
//! ```
//! use wave_core::Wave;
//! use wave_core::settings::{Declared, Field};
//!
//! let mut wave = Wave::new(50.0);
//! for (setting, field) in wave.fields() {
//!     if let (Field::Number(value), "degrees") = (field, setting.unit) {
//!         *value = 90.0;
//!     }
//! }
//! assert_eq!((wave.direction, wave.phase), (90.0, 90.0));
//! ```

mod declaration;
mod value;

pub use declaration::Declaration;
pub(crate) use value::Type;
pub use value::{Field, Value};

use crate::Error;
#[cfg(feature = "alloc")]
use crate::Physics;

/// A description whose settings can be listed. Lists, maps and nested descriptions are not
/// settings.
pub trait Declared: Sealed + Sized {
    /// Its settings, in the order of the manual.
    const SETTINGS: &'static [Declaration];

    /// The description with every default, and zero for each setting that is required.
    fn blank() -> Self;

    /// Each setting with its value.
    fn values(&self) -> impl Iterator<Item = (&'static Declaration, Value)>;

    /// Each setting with its field, to edit.
    fn fields(&mut self) -> impl Iterator<Item = (&'static Declaration, Field<'_>)>;
}

mod sealed {
    /// Keeps `Declared` to this crate's types, so that it can gain items.
    pub trait Sealed {}
}
pub(crate) use sealed::Sealed;

/// Refuses the first setting that is out of its range.
pub(crate) fn check_ranges(desc: &impl Declared) -> Result<(), Error> {
    desc.values().try_for_each(|(setting, value)| setting.check(value))
}

/// The settings that `physics` lacks and that are not at their defaults.
#[cfg(feature = "alloc")]
pub(crate) fn beyond<T: Declared>(
    desc: &T,
    physics: Physics,
) -> impl Iterator<Item = (&'static Declaration, Value)> {
    let is_default = |index, value| T::blank().values().nth(index).is_some_and(|v| v.1 == value);
    let values = desc.values().enumerate();
    values
        .filter(move |&(index, (setting, value))| {
            setting.since > physics && !is_default(index, value)
        })
        .map(|(_, pair)| pair)
}

/// Refuses a setting that needs a later physics, so that none is ever ignored.
#[cfg(feature = "alloc")]
pub(crate) fn check_physics<'a, T: Declared + 'a>(
    descs: impl IntoIterator<Item = &'a T>,
    physics: Physics,
) -> Result<(), Error> {
    match descs.into_iter().find_map(|desc| beyond(desc, physics).next()) {
        Some((setting, _)) => Err(Error::new(setting.name, "needs physics 2")),
        None => Ok(()),
    }
}

/// Declares a description: its struct, its defaults and its [`Declared`] implementation.
///
/// A setting is written `name: Type = default, range, "unit" => options;`. Without a default it is
/// required. The range and the options, which are [`Declaration`]'s builders, may be left out.
/// `others` are the fields that are not settings. They are the arguments of `with_defaults`, and
/// their values here are for [`Declared::blank`].
///
/// The order of a physics' settings is part of its saved bytes, so add new ones at the end.
macro_rules! declare {
    (
        $(#[$attribute:meta])* $Desc:ident;
        settings {$(
            $(#[doc = $doc:literal])+
            $name:ident: $Type:ty $(= $default:expr)? $(, $range:expr, $unit:literal)?
            $(=> $($option:ident($($argument:expr),*)).+)?;
        )*}
        $(others {$($(#[$other_doc:meta])* $other:ident: $Other:ty = $blank:expr;)*})?
    ) => {
        $(#[$attribute])*
        #[non_exhaustive]
        pub struct $Desc {
            $($($(#[$other_doc])* pub $other: $Other,)*)?
            $(
                $(#[doc = $doc])+
                #[doc = ""]
                $(#[doc = concat!(" Range: `", stringify!($range), "` ", $unit)])?
                #[doc = ""]
                $(#[doc = concat!(" Default: `", stringify!($default), "`")])?
                pub $name: $Type,
            )*
        }

        impl $Desc {
            #[allow(clippy::too_many_arguments, reason = "one for each field that is not a setting")]
            pub(crate) const fn with_defaults($($($other: $Other),*)?) -> Self {
                Self {
                    $($($other,)*)?
                    $($name: [$($default,)? <$Type as $crate::settings::Type>::ZERO][0],)*
                }
            }
        }

        impl $crate::settings::Sealed for $Desc {}

        impl $crate::settings::Declared for $Desc {
            const SETTINGS: &'static [$crate::settings::Declaration] = &[$(
                $crate::settings::Declaration::new(stringify!($name), concat!($($doc),+))
                    .required(stringify!($($default)?).is_empty())
                    $(.range($range, $unit))?
                    $($(.$option($($argument),*))+)?,
            )*];

            fn blank() -> Self {
                Self::with_defaults($($($blank),*)?)
            }

            fn values(
                &self,
            ) -> impl Iterator<Item = (&'static $crate::settings::Declaration, $crate::settings::Value)> {
                Self::SETTINGS.iter().zip([$($crate::settings::Type::value(self.$name)),*])
            }

            fn fields(
                &mut self,
            ) -> impl Iterator<Item = (&'static $crate::settings::Declaration, $crate::settings::Field<'_>)> {
                Self::SETTINGS.iter().zip([$($crate::settings::Type::field(&mut self.$name)),*])
            }
        }
    };
}
pub(crate) use declare;

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use alloc::string::ToString;

    declare! {
        /// A description that has gained a setting.
        #[derive(Clone, Copy, Debug, PartialEq)]
        Grown;
        settings {
            /// It is in every physics.
            old: f64 = 1.0, 0.0..=2.0, "m";
            /// It came with physics 2.
            new: f64 = 3.0, 0.0..=9.0, "s" => since(Physics::V2);
        }
    }

    #[test]
    fn a_setting_of_physics_2_is_refused_by_name_under_1() {
        let (usual, set) = (Grown::blank(), Grown { new: 4.0, ..Grown::blank() });
        assert_eq!(check_physics([&Grown { old: 0.5, ..usual }], Physics::V1), Ok(()));
        assert_eq!(check_physics([&set], Physics::V2), Ok(()));
        let error = check_physics([&usual, &set], Physics::V1).unwrap_err();
        assert_eq!(error.to_string(), "new needs physics 2");
    }
}
