//! The types that a setting can have.

use glam::{DVec2, DVec3};

pub(crate) trait Type: Copy {
    /// Stands in for a required setting that has not been given yet.
    const ZERO: Self;

    fn value(self) -> Value;

    fn field(&mut self) -> Field<'_>;
}

macro_rules! types {
    ($($(#[$doc:meta])* $Variant:ident($Type:ty) = $zero:expr;)*) => {
        /// A setting's value.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Value {
            $($(#[$doc])* $Variant($Type),)*
        }

        /// A setting's field in a description.
        #[derive(Debug)]
        pub enum Field<'a> {
            $($(#[$doc])* $Variant(&'a mut $Type),)*
        }

        $(impl Type for $Type {
            const ZERO: Self = $zero;

            fn value(self) -> Value {
                Value::$Variant(self)
            }

            fn field(&mut self) -> Field<'_> {
                Field::$Variant(self)
            }
        })*
    };
}

types! {
    /// A quantity.
    Number(f64) = 0.0;
    /// A quantity that may be left out.
    OptionalNumber(Option<f64>) = None;
    /// A count or an index.
    Count(usize) = 0;
    /// A count that may be left out.
    OptionalCount(Option<usize>) = None;
    /// The seed of a random sequence.
    Seed(u64) = 0;
    /// On or off.
    Switch(bool) = false;
    /// x and z.
    Point(DVec2) = DVec2::ZERO;
    /// x, y and z.
    Vector(DVec3) = DVec3::ZERO;
}
