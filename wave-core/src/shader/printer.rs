//! Prints statements and functions. A function is printed when it is first called, so each comes
//! before its callers and no dialect needs a forward declaration.

use super::dialect::{Dialect, Type, identifier};
use super::expression::{Expression, Id, Precedence};
use super::library::Part;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;

/// The function that is being printed.
#[derive(Default)]
struct FunctionBody {
    /// Each statement, with the variable that it sets if that is all that it does.
    statements: Vec<(String, Option<String>)>,
    depth: usize,
    names: Vec<String>,
    /// Whether it reads the table or the maps.
    reads: bool,
}

impl FunctionBody {
    /// Its text after dead-store elimination: a host's compiler would warn of unused variables.
    fn text(mut self) -> String {
        loop {
            let mut read = BTreeSet::new();
            for (text, set) in &self.statements {
                let paths = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
                let names = paths.filter_map(|path| path.split('.').next());
                read.extend(names.filter(|&name| Some(name) != set.as_deref()).map(String::from));
            }
            let count = self.statements.len();
            self.statements.retain(|(_, set)| set.as_ref().is_none_or(|name| read.contains(name)));
            if self.statements.len() == count {
                return self.statements.into_iter().map(|(text, _)| text).collect();
            }
        }
    }
}

pub(super) struct Printer {
    pub dialect: Dialect,
    part: Part,
    pub has_coasts: bool,
    pub expressions: RefCell<Vec<Expression>>,
    pub output: RefCell<String>,
    body: RefCell<FunctionBody>,
    /// What each function returns, and whether it reads the table or the maps.
    functions: RefCell<BTreeMap<String, (Type, bool)>>,
    structs: RefCell<BTreeSet<String>>,
}

/// A function's name without the prefix, what it does, and its parameters and results.
pub(super) struct Definition<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    pub inputs: &'a [(&'a str, Type)],
    pub outputs: &'a [(&'a str, Type)],
}

/// The struct that a function's several results go in. The forms of one query share it.
pub(super) fn struct_name_of(function: &str) -> String {
    let stem = function.trim_end_matches("_filtered").trim_end_matches("_rest");
    stem.replace("disturbed_", "").replace("site_disturbance", "disturbance")
}

fn camel_case(name: &str) -> String {
    name.split('_').flat_map(|word| [word[..1].to_uppercase(), word[1..].into()]).collect()
}

impl Printer {
    pub fn new(dialect: Dialect, part: Part, has_coasts: bool) -> Self {
        let hosts = ["row", "texel", super::disturbances::HOST];
        let hosts = hosts.map(|name| (name.into(), (Type::Int(4), true)));
        Self {
            dialect,
            part,
            has_coasts,
            expressions: RefCell::default(),
            output: RefCell::default(),
            body: RefCell::default(),
            functions: RefCell::new(hosts.into()),
            structs: RefCell::default(),
        }
    }

    pub fn line(&self, lines: &str) {
        self.statement(lines, None);
    }

    #[inline(never)]
    fn statement(&self, lines: &str, sets: Option<Id>) {
        let sets = sets.map(|variable| self.text(variable)).filter(|name| !name.contains('.'));
        let body = &mut *self.body.borrow_mut();
        let indent = "    ".repeat(body.depth + 1);
        body.statements
            .push((lines.lines().map(|line| format!("{indent}{line}\n")).collect(), sets));
    }

    /// Prints `head { … }` round whatever `inside` prints.
    fn block(&self, head: &str, inside: impl FnOnce()) {
        self.line(&format!("{head} {{"));
        self.body.borrow_mut().depth += 1;
        inside();
        self.body.borrow_mut().depth -= 1;
        self.line("}");
    }

    pub fn if_block(&self, test: Id, inside: impl FnOnce()) {
        self.block(&self.dialect.if_head(&self.text(test)), inside);
    }

    /// Counts up from `start` for as long as `test` of the counter holds.
    pub fn for_loop(
        &self,
        name: &str,
        start: Id,
        test: impl FnOnce(&str) -> String,
        inside: impl FnOnce(Id),
    ) {
        let counter = self.fresh(name, Type::Int(1));
        let name = self.text(counter);
        let head = self.dialect.for_head(&name, &self.text(start), &test(&name));
        self.block(&head, || inside(counter));
    }

    /// A variable whose name the function has not used.
    #[inline(never)]
    fn fresh(&self, name: &str, kind: Type) -> Id {
        let names = &mut self.body.borrow_mut().names;
        names.push(name.into());
        let uses = names.iter().filter(|used| *used == name).count();
        self.push(identifier(name, uses), kind, Precedence::Name)
    }

    #[inline(never)]
    fn declare(&self, is_mutable: bool, name: &str, value: Id) -> Id {
        let Expression { text, kind, .. } = self.get(value);
        let variable = self.fresh(name, kind.clone());
        let left = self.dialect.declaration(is_mutable, &self.text(variable), &kind);
        self.statement(&format!("{left} = {text};"), Some(variable));
        variable
    }

    /// Declares an immutable variable.
    pub fn bind(&self, name: &str, value: Id) -> Id {
        self.declare(false, name, value)
    }

    /// Declares a mutable variable, for [`Printer::assign`].
    pub fn variable(&self, name: &str, value: Id) -> Id {
        self.declare(true, name, value)
    }

    #[inline(never)]
    pub fn assign(&self, variable: Id, value: Id) {
        let (operator, value) = match self.get(value).terms {
            Some([first, more]) if first == variable => ("+=", more),
            _ => ("=", value),
        };
        let text = format!("{} {operator} {};", self.text(variable), self.text(value));
        self.statement(&text, Some(variable));
    }

    pub fn has(&self, function: &str) -> bool {
        self.functions.borrow().contains_key(function)
    }

    /// Records a call. Returns its type, and whether it reads the table or the maps.
    pub fn callee(&self, function: &str) -> (Type, bool) {
        let (kind, reads) = self.functions.borrow()[function].clone();
        self.body.borrow_mut().reads |= reads;
        (kind, reads)
    }

    /// Prints a function. `body` turns its parameters into its results.
    #[inline(never)]
    pub fn define(&self, definition: &Definition<'_>, body: &mut dyn FnMut(&[Id]) -> Vec<Id>) {
        let Definition { name, doc, inputs, outputs } = *definition;
        let caller = self.body.take();
        let parameters: Vec<Id> =
            inputs.iter().map(|(name, kind)| self.fresh(name, kind.clone())).collect();
        let results: Vec<String> = body(&parameters).iter().map(|&id| self.text(id)).collect();

        let mut printed = self.output.borrow_mut();
        let output = if let [(_, kind)] = outputs {
            self.line(&format!("return {};", results[0]));
            kind.clone()
        } else {
            let record = format!("Trochoid{}", camel_case(&struct_name_of(name)));
            self.line(&self.dialect.return_struct(&record, &results));
            if self.structs.borrow_mut().insert(record.clone()) && self.part != Part::Functions {
                *printed += &format!("\n{}", self.dialect.struct_definition(&record, outputs));
            }
            Type::Struct(record)
        };
        let body = self.body.replace(caller);
        let (reads, text) = (body.reads, body.text());
        let inputs: Vec<_> =
            parameters.iter().map(|&id| (self.text(id), self.get(id).kind)).collect();
        let head = self.dialect.function_head(name, reads, &inputs, &output);
        if self.part != Part::Types {
            *printed += &format!("\n// {}\n{head} {{\n{text}}}\n", doc.replace('\n', "\n// "));
        }
        self.functions.borrow_mut().insert(name.into(), (output, reads));
    }
}
