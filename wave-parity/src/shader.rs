//! The test shader's text.

use crate::call::{CALLS, Call, Returns};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use wave_core::shader::{Dialect, Library};

/// The line of a ready shader that the library and `trochoid_parity` replace.
const MARKER: &str = "// LIBRARY\n";

const ABOUT: &str = "\
// Trochoid's parity test, which comes after the library. Generated, so do not edit it.
//
// A case has two rows of four integers for each point. trochoid_parity takes them, calls the function
// of the library that they name, and returns the point's 16 words.
";

/// A shader that makes the calls of a [`ParityCase`](crate::ParityCase). One serves every case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TestShader {
    dialect: Dialect,
    site: bool,
    disturbances: bool,
}

impl TestShader {
    /// The shader for every kind of case.
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, site: true, disturbances: true }
    }

    /// Whether it calls the functions for sites. Without them it fails every case that has a site.
    #[must_use]
    pub fn site(self, site: bool) -> Self {
        Self { site, ..self }
    }

    /// Whether it calls the disturbed functions. Without them it fails every case that has disturbances.
    #[must_use]
    pub fn disturbances(self, disturbances: bool) -> Self {
        Self { disturbances, ..self }
    }

    /// A whole shader, ready to compile. Its opening comment says what to bind and how to run it.
    pub fn ready(self) -> String {
        let template = match self.dialect {
            Dialect::Glsl => include_str!("ready/parity.glsl"),
            Dialect::Hlsl => include_str!("ready/parity.hlsl"),
            Dialect::Msl => include_str!("ready/parity.metal"),
            Dialect::Godot => include_str!("ready/parity.gdshader"),
            _ => include_str!("ready/parity.wgsl"),
        };
        let library = Library::new(self.dialect).site(self.site).disturbances(self.disturbances);
        // A checkout on Windows may have given the template other line endings.
        template.replace('\r', "").replace(MARKER, &format!("{library}\n{}", self.function()))
    }

    /// Only the function `trochoid_parity(first, second)` and its struct `TrochoidWords`, which bind
    /// nothing. Put them after your own copy of the library, in any stage.
    pub fn function(self) -> String {
        let [int2, int4] = [2, 4].map(|width| self.vector(width));
        let rows = |line: &dyn Fn(usize) -> String| (0..4).map(line).collect::<String>();
        let head = if self.dialect == Dialect::Wgsl {
            format!(
                "struct TrochoidWords {{\n{}}}\n\n\
                 fn trochoid_parity(first: {int4}, second: {int4}) -> TrochoidWords {{\n    \
                 var words: TrochoidWords;\n",
                rows(&|row| format!("    row{row}: {int4},\n"))
            )
        } else {
            let (inline, host) = if self.dialect == Dialect::Msl {
                ("inline ", "TrochoidHost host, ")
            } else {
                ("", "")
            };
            format!(
                "struct TrochoidWords {{\n{}}};\n\n\
                 {inline}TrochoidWords trochoid_parity({host}{int4} first, {int4} second) {{\n    \
                 TrochoidWords words;\n{}",
                rows(&|row| format!("    {int4} row{row};\n")),
                rows(&|row| format!("    words.row{row} = {int4}(0, 0, 0, 0);\n"))
            )
        };
        let mut text = format!("{ABOUT}{head}");
        let mut define = |kind: &str, name: &str, value: &str| {
            text += &format!("    {} {name} = {value};\n", self.declaration(kind));
        };
        define(&int2, "position", &format!("{int2}(first.x, first.y)"));
        define("int", "cutoff", "first.z");
        if self.site {
            define(&int2, "place", &format!("{int2}(second.x, second.y)"));
        }
        for (number, call) in CALLS.into_iter().enumerate() {
            if (self.site || !call.form.on_site())
                && (self.disturbances || !call.form.is_disturbed())
            {
                text += &format!("    if (first.w == {number}) {{\n{}    }}\n", self.body(call));
            }
        }
        text + "    return words;\n}\n"
    }

    /// The statements that make a call and store its words.
    fn body(self, call: Call) -> String {
        let kind = match call.returns {
            Returns::Int => "int".into(),
            Returns::Int3 => self.vector(3),
            Returns::Struct(name, _) => name.into(),
        };
        let host = if self.dialect == Dialect::Msl { "host, " } else { "" };
        let (kind, name, arguments) = (self.declaration(&kind), call.name(), call.arguments());
        let mut text = format!("        {kind} result = {name}({host}{arguments});\n");
        for (row, words) in call.words().chunks(4).enumerate() {
            let words = words.iter().map(String::as_str).chain(["0"; 3]).take(4);
            let words = Vec::from_iter(words).join(", ");
            text += &format!("        words.row{row} = {}({words});\n", self.vector(4));
        }
        text
    }

    /// The type of a vector of integers.
    fn vector(self, width: usize) -> String {
        match self.dialect {
            Dialect::Wgsl => format!("vec{width}<i32>"),
            Dialect::Hlsl | Dialect::Msl => format!("int{width}"),
            _ => format!("ivec{width}"),
        }
    }

    /// What comes before the name of a new variable of this type.
    fn declaration(self, kind: &str) -> &str {
        if self.dialect == Dialect::Wgsl { "let" } else { kind }
    }
}
