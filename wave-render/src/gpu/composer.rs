//! Composes a WGSL module from a file and what it imports.
//!
//! A line that begins with one of these directives is replaced. Each name is expanded only once in
//! a module, however many files ask for it.
//!
//! | Directive | Gives |
//! |---|---|
//! | `#import water/common.wgsl` | That source file |
//! | `#import kernel` | Text that the pipeline provides, which may hold directives itself |
//! | `#binding ripples, tiled` | The declarations of those bindings, from the pipeline's groups |
//! | `#const BANDS, CELLS` | The declarations of those constants, with the pipeline's values |
//!
//! A directive that cannot be resolved stays in the text with the reason beside it. That is not
//! WGSL, so it is reported with its line, as any other mistake in a shader is.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::GroupLayout;

/// WGSL source files by name, as built in or as replaced by the user. Clones share the text.
#[derive(Clone, Default)]
pub struct ShaderSources(Arc<HashMap<&'static str, Cow<'static, str>>>);

impl ShaderSources {
    pub fn new(
        built_in: &[(&'static str, &'static str)],
        replacement: &dyn Fn(&str) -> Option<String>,
    ) -> Self {
        let choose =
            |&(name, text)| (name, replacement(name).map_or(Cow::Borrowed(text), Cow::Owned));
        Self(Arc::new(built_in.iter().map(choose).collect()))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(AsRef::as_ref)
    }
}

/// A Rust value as a WGSL literal. Only `u32` is given a concrete type.
pub trait Literal: std::fmt::Debug {
    const SUFFIX: &str = "";
}

impl Literal for bool {}
impl Literal for f32 {}
impl Literal for f64 {}
impl Literal for usize {}
impl Literal for u32 {
    const SUFFIX: &str = "u";
}

/// The description of a shader module: its root file, and all that directives may ask for.
#[derive(Clone, Debug, Default)]
pub struct Shader {
    pub(super) root: &'static str,
    /// Numbered from `first_group`.
    pub(super) groups: Vec<GroupLayout>,
    first_group: u32,
    constants: HashMap<&'static str, String>,
    provided: HashMap<&'static str, String>,
}

impl Shader {
    /// Starts from this source file or provided import.
    pub fn root(self, root: &'static str) -> Self {
        Self { root, ..self }
    }

    /// Adds the next bind group.
    pub fn group(mut self, layout: &GroupLayout) -> Self {
        self.groups.push(layout.clone());
        self
    }

    /// Numbers the groups from `first_group`, for text that goes into a host's own shader.
    pub fn first_group(self, first_group: u32) -> Self {
        Self { first_group, ..self }
    }

    pub fn constant<T: Literal>(mut self, name: &'static str, value: T) -> Self {
        self.constants.insert(name, format!("{value:?}{}", T::SUFFIX));
        self
    }

    /// Has `#import name` give this text.
    pub fn provide(mut self, name: &'static str, text: impl Into<String>) -> Self {
        self.provided.insert(name, text.into());
        self
    }

    /// Has `#import name` give this source file.
    pub fn select(self, name: &'static str, file: &str) -> Self {
        self.provide(name, format!("#import {file}"))
    }

    /// The module's WGSL.
    pub fn compose(&self, sources: &ShaderSources) -> String {
        self.expand(sources).text
    }

    /// The names of all that it imports, its root included.
    pub fn imports<'a>(&'a self, sources: &'a ShaderSources) -> impl Iterator<Item = &'a str> {
        let expanded = self.expand(sources).expanded.into_iter();
        expanded.filter(|(directive, _)| *directive == "#import").map(|(_, name)| name)
    }

    fn expand<'a>(&'a self, sources: &'a ShaderSources) -> Expansion<'a> {
        let (text, expanded, importers) = Default::default();
        let mut expansion = Expansion { shader: self, sources, text, expanded, importers };
        expansion.resolve("#import", self.root);
        expansion
    }
}

/// The state of one composition.
struct Expansion<'a> {
    shader: &'a Shader,
    sources: &'a ShaderSources,
    text: String,
    /// Each directive and name that has been seen.
    expanded: HashSet<(&'a str, &'a str)>,
    /// The imports that are being expanded, outermost first.
    importers: Vec<&'a str>,
}

impl<'a> Expansion<'a> {
    fn resolve(&mut self, directive: &'a str, name: &'a str) {
        if directive == "#import" && self.importers.contains(&name) {
            return self.fail(directive, name, "imports itself");
        }
        if !self.expanded.insert((directive, name)) {
            return;
        }
        let shader = self.shader;
        let declaration = match directive {
            "#import" => {
                let provided = shader.provided.get(name).map(String::as_str);
                if let Some(text) = provided.or(self.sources.get(name)) {
                    return self.import(name, text);
                }
                None
            }
            "#binding" => (shader.first_group..=u32::MAX)
                .zip(&shader.groups)
                .find_map(|(number, group)| group.declaration(number, name)),
            "#const" => shader.constants.get(name).map(|value| format!("const {name} = {value};")),
            _ => return self.fail(directive, name, "must be #import, #binding or #const"),
        };
        match declaration {
            Some(declaration) => self.text.extend([&declaration, "\n"]),
            None => self.fail(directive, name, "is not one that this pipeline has"),
        }
    }

    fn import(&mut self, name: &'a str, text: &'a str) {
        self.importers.push(name);
        for line in text.lines() {
            let code = line.split("//").next().unwrap_or_default();
            let mut words = code.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            match words.next().filter(|first| first.starts_with('#')) {
                Some(directive) => words.for_each(|name| self.resolve(directive, name)),
                None => self.text.extend([line, "\n"]),
            }
        }
        self.importers.pop();
    }

    fn fail(&mut self, directive: &str, name: &str, reason: &str) {
        let file = self.importers.last().unwrap_or(&self.shader.root);
        self.text += &format!("{directive} {name} // In {file}: this {reason}.\n");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::{self, Binding};

    fn compose(files: &[(&'static str, &'static str)]) -> String {
        let binding = |name, kind, is_bound| Binding { name, kind, is_bound };
        let group = GroupLayout::new(vec![
            binding("absent", gpu::TEXTURE_2D.into(), false),
            binding("settings", gpu::uniform("vec4f"), true),
        ]);
        let shader = Shader::default().root("a").first_group(2).group(&group);
        let shader =
            shader.constant("SIZE", 8_u32).constant("UNUSED", 1.0_f32).select("style", "b");
        shader.compose(&ShaderSources::new(files, &|_| None))
    }

    #[test]
    fn what_is_asked_for_is_declared_once_and_nothing_else_is() {
        let a = "#import style\r\n  #import b // again\r\n#const SIZE\r\nfn a() {}";
        let b = "#binding settings,settings\n#const\tSIZE\nfn b() {}";
        assert_eq!(
            compose(&[("a", a), ("b", b), ("c", "fn c() {}")]),
            "@group(2) @binding(1) var<uniform> settings: vec4f;\nconst SIZE = 8u;\nfn b() {}\nfn a() {}\n"
        );
    }

    #[test]
    fn a_directive_that_cannot_be_resolved_stays_with_its_file_and_reason() {
        for (line, reason) in [
            ("#import missing", "is not one that this pipeline has"),
            ("#binding missing", "is not one that this pipeline has"),
            ("#const MISSING", "is not one that this pipeline has"),
            ("#include a", "must be #import, #binding or #const"),
            ("#import a", "imports itself"),
        ] {
            let text = compose(&[("a", "#import b"), ("b", line)]);
            assert_eq!(text, format!("{line} // In b: this {reason}.\n"));
        }
    }
}
