//! The compile-time assertions that the files in `api` are made of. Generics go in square brackets.

/// Gives an item a scope of its own, so that its name may be used again.
macro_rules! item {
    ($item:item) => {
        const _: () = { $item };
    };
}

/// The type has these traits.
macro_rules! implements {
    ([$($generics:tt)*] $type:ty, [$($traits:tt)*] $(, [$($clause:tt)*])?) => {
        const _: () = {
            fn check<$($generics)*>(value: $type) -> impl Sized + $($traits)* $($($clause)*)? {
                value
            }
        };
    };
    ($type:ty, [$($traits:tt)*]) => {
        implements!([] $type, [$($traits)*]);
    };
}

/// The struct or variant has these public fields, of just these types.
macro_rules! fields {
    ($([$($generics:tt)*])? $($path:ident)::+ { $($field:tt: $type:ty),* }) => {
        item!(fn check$(<$($generics)*>)?() {
            if let Some($($path)::+ { $($field: _,)* .. }) = None {}
            fields!(@each [$($path)::+] $($field: $type),*);
        });
    };
    (@each [$path:path] $($field:tt: $type:ty),*) => {$(
        if let Some($path { $field: ref mut value, .. }) = None {
            let _: *mut $type = &raw mut *value;
        }
    )*};
}

/// The struct or variant has these fields and no others, so that users can write it as a literal.
macro_rules! only_fields {
    ($([$($generics:tt)*])? $($path:ident)::+ { $($field:tt: $type:ty),* }) => {
        fields!($([$($generics)*])? $($path)::+ { $($field: $type),* });
        item!(fn check() {
            $($path)::+ { $($field: todo!()),* };
        });
    };
}

/// The enum has no other variants, so that users can match it with no wildcard.
macro_rules! only_variants {
    ($type:path: $($variant:ident),*) => {
        item!(fn check(value: $type) {
            use $type as Enum;
            match value {
                $(Enum::$variant { .. } => {})*
            }
        });
    };
}

/// The enum's variants have no fields, and cast to these numbers.
macro_rules! numbered {
    ($type:path: $($variant:ident = $number:literal),*) => {
        $(const _: () = assert!(<$type>::$variant as isize == $number);)*
    };
}
