//! The shading languages, and the syntax of each.

use crate::Error;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

/// A shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// WebGPU's and wgpu's.
    Wgsl,
    /// OpenGL's, from 3.30 and from ES 3.00. The host writes the `#version` line.
    Glsl,
    /// Direct3D's, Unity's and Unreal's.
    Hlsl,
    /// Metal's.
    Msl,
    /// Godot 4's.
    Godot,
}

impl Dialect {
    /// Every dialect, with its name, which [`str::parse`] reads.
    pub const ALL: &[(&str, Self)] = &[
        ("wgsl", Self::Wgsl),
        ("glsl", Self::Glsl),
        ("hlsl", Self::Hlsl),
        ("msl", Self::Msl),
        ("godot", Self::Godot),
    ];
}

impl FromStr for Dialect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found
            .map(|(_, dialect)| *dialect)
            .ok_or(Error::new("dialect", "must be wgsl, glsl, hlsl, msl or godot"))
    }
}

/// A scalar (width 1), a vector of the given width, or a struct.
#[derive(Clone)]
pub(super) enum Type {
    Int(usize),
    Unsigned(usize),
    Float(usize),
    Struct(String),
}

impl Type {
    pub fn width(&self) -> usize {
        match *self {
            Self::Int(width) | Self::Unsigned(width) | Self::Float(width) => width,
            Self::Struct(_) => 1,
        }
    }
}

/// Words that some dialect reserves and that the kernel might use as names.
/// Godot lets no variable share a name with a built-in function.
const RESERVED: &str = "abs active all any ceil clamp common constant cos cross degrees device \
    distance dot equal exp far filter final fixed flat floor frac fract fragment from global half \
    host input instance inverse kernel length lerp light line linear lit log long matrix max min \
    mix mod near noise output packed partition pass patch point pow precise radians reflect result \
    round sample saturate set shared short sign sin smooth sqrt step tan target texture thread \
    triangle type vector vertex";

/// The name for the `nth` thing of this name in a scope, counting from 1. It is numbered unless it
/// is the first, and free in every dialect.
pub(super) fn identifier(name: &str, nth: usize) -> String {
    let is_free = nth == 1 && RESERVED.split(' ').all(|word| word != name);
    if is_free { name.into() } else { format!("{name}_{nth}") }
}

impl Dialect {
    pub(super) fn type_name(self, kind: &Type) -> String {
        let (wgsl, scalar, prefix) = match kind {
            Type::Int(_) => ("i32", "int", "i"),
            Type::Unsigned(_) => ("u32", "uint", "u"),
            Type::Float(_) => ("f32", "float", ""),
            Type::Struct(name) => return name.clone(),
        };
        match (self, kind.width()) {
            (Self::Wgsl, 1) => wgsl.into(),
            (Self::Wgsl, width) => format!("vec{width}<{wgsl}>"),
            (_, 1) => scalar.into(),
            (Self::Glsl | Self::Godot, width) => format!("{prefix}vec{width}"),
            (Self::Hlsl | Self::Msl, width) => format!("{scalar}{width}"),
        }
    }

    /// A vector of two equal components.
    pub(super) fn splat2(self, kind: &Type, value: &str) -> String {
        match self {
            Self::Wgsl => format!("vec2({value})"),
            Self::Hlsl => format!("{}({value}, {value})", self.type_name(kind)),
            _ => format!("{}({value})", self.type_name(kind)),
        }
    }

    pub(super) fn float(self, value: f64) -> String {
        let digits = format!("{}", value as f32);
        let point = if digits.contains('.') { "" } else { ".0" };
        format!("{digits}{point}{}", if self == Self::Msl { "f" } else { "" })
    }

    /// The function that rounds ties to even, as the CPU does.
    pub(super) fn round(self) -> &'static str {
        match self {
            Self::Wgsl | Self::Hlsl => "round",
            Self::Glsl | Self::Godot => "roundEven",
            Self::Msl => "rint",
        }
    }

    /// Only WGSL's counts are unsigned. In HLSL that could make the shift itself unsigned.
    pub(super) fn shift_count(self, bits: u32, width: usize) -> String {
        match (self, width) {
            (Self::Wgsl, 1) => format!("{bits}u"),
            (Self::Wgsl, _) => format!("vec{width}({bits}u)"),
            _ => format!("{bits}"),
        }
    }

    fn typed(self, name: &str, kind: &Type) -> String {
        match self {
            Self::Wgsl => format!("{name}: {}", self.type_name(kind)),
            _ => format!("{} {name}", self.type_name(kind)),
        }
    }

    /// The left side of a declaration. GLSL 3.30 keeps `const` for what the compiler can work out.
    pub(super) fn declaration(self, is_mutable: bool, name: &str, kind: &Type) -> String {
        match self {
            Self::Wgsl => format!("{} {name}", if is_mutable { "var" } else { "let" }),
            _ => self.typed(name, kind),
        }
    }

    pub(super) fn if_head(self, test: &str) -> String {
        if self == Self::Wgsl { format!("if {test}") } else { format!("if ({test})") }
    }

    pub(super) fn for_head(self, counter: &str, start: &str, test: &str) -> String {
        // Left to itself, Direct3D's older compiler unrolls the solver's 24 steps.
        let hint = if self == Self::Hlsl { "[loop] " } else { "" };
        let declaration = self.declaration(true, counter, &Type::Int(1));
        format!("{hint}for ({declaration} = {start}; {test}; {counter}++)")
    }

    /// `reads` says whether the function reads the table or the maps. Metal has no globals to bind
    /// them to, so they are passed as an argument.
    pub(super) fn function_head(
        self,
        name: &str,
        reads: bool,
        inputs: &[(String, Type)],
        output: &Type,
    ) -> String {
        let host = (self == Self::Msl && reads).then(|| "TrochoidHost host".into());
        let inputs = inputs.iter().map(|(name, kind)| self.typed(name, kind));
        let inputs = host.into_iter().chain(inputs).collect::<Vec<_>>().join(", ");
        let output = self.type_name(output);
        match self {
            Self::Wgsl => format!("fn trochoid_{name}({inputs}) -> {output}"),
            Self::Msl => format!("inline {output} trochoid_{name}({inputs})"),
            _ => format!("{output} trochoid_{name}({inputs})"),
        }
    }

    pub(super) fn struct_definition(self, name: &str, fields: &[(&str, Type)]) -> String {
        let (after_field, after) = if self == Self::Wgsl { (",", "") } else { (";", ";") };
        let field = |(name, kind): &(&str, Type)| {
            format!("    {}{after_field}\n", self.typed(&identifier(name, 1), kind))
        };
        format!("struct {name} {{\n{}}}{after}\n", fields.iter().map(field).collect::<String>())
    }

    /// The lines that return a struct of these values.
    pub(super) fn return_struct(self, name: &str, values: &[String]) -> String {
        let values = values.join(",\n    ");
        match self {
            Self::Hlsl => format!("{name} result = {{\n    {values}\n}};\nreturn result;"),
            Self::Msl => format!("return {name} {{\n    {values}\n}};"),
            _ => format!("return {name}(\n    {values}\n);"),
        }
    }
}
