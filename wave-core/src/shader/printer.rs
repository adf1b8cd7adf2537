//! The back end that writes WGSL. Its values are expressions, and running the kernel prints it.

use crate::kernel::backend::{Backend, Field, Function};
use crate::kernel::sum::At;
use crate::kernel::value::{Int, Pair};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;

/// How tightly an expression holds together. WGSL wants brackets round any shift or bit operation.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Loose,
    Sum,
    Product,
    Call,
    Name,
}

/// The function that is being printed.
#[derive(Default)]
struct Body {
    text: String,
    depth: usize,
    names: Vec<String>,
    /// The variables that were taken apart, with their widths.
    vectors: Vec<(String, usize)>,
}

#[derive(Default)]
pub(super) struct Printer {
    expressions: RefCell<Vec<(String, Binding)>>,
    body: RefCell<Body>,
    declared: RefCell<Vec<String>>,
    pub finished: RefCell<String>,
}

/// An index into the printer's expressions.
pub(super) type Id = usize;

/// A function's name without the prefix, what it does, and its parameters and results.
pub(super) struct Signature<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    pub inputs: &'a [Field],
    pub outputs: &'a [(&'a str, usize)],
    /// The name of the struct that several results go in.
    pub record: &'a str,
    /// Whether the results are pairs.
    pub pairs: bool,
}

impl<'a> From<&'a Function> for Signature<'a> {
    fn from(&Function { name, doc, inputs, outputs }: &'a Function) -> Self {
        // Rest and world samples are the same type.
        Self { name, doc, inputs, outputs, record: name.trim_end_matches("_rest"), pairs: false }
    }
}

pub(super) const COLUMNS: [&str; 4] = [".x", ".y", ".z", ".w"];

fn type_of(width: usize) -> String {
    if width == 1 { "i32".into() } else { format!("vec{width}<i32>") }
}

fn camel_case(name: &str) -> String {
    name.split('_').flat_map(|word| [word[..1].to_uppercase(), word[1..].into()]).collect()
}

impl Printer {
    fn push(&self, text: String, binding: Binding) -> Id {
        let mut expressions = self.expressions.borrow_mut();
        expressions.push((text, binding));
        expressions.len() - 1
    }

    /// An expression that needs no brackets.
    pub fn term(&self, text: String) -> Id {
        self.push(text, Binding::Call)
    }

    pub fn text(&self, id: Id) -> String {
        self.operand(id, Binding::Loose)
    }

    fn operand(&self, id: Id, least: Binding) -> String {
        let (text, binding) = &self.expressions.borrow()[id];
        if *binding < least { format!("({text})") } else { text.clone() }
    }

    fn is_name(&self, id: Id) -> bool {
        self.expressions.borrow()[id].1 == Binding::Name
    }

    fn infix(&self, a: Id, operator: &str, b: Id) -> Id {
        let (binding, left, right) = match operator {
            "+" | "-" => (Binding::Sum, Binding::Sum, Binding::Product),
            "*" => (Binding::Product, Binding::Product, Binding::Call),
            _ => (Binding::Loose, Binding::Call, Binding::Call),
        };
        self.push(
            format!("{} {operator} {}", self.operand(a, left), self.operand(b, right)),
            binding,
        )
    }

    fn call(&self, function: &str, arguments: &[Id]) -> Id {
        let arguments: Vec<String> = arguments.iter().map(|&id| self.text(id)).collect();
        self.term(format!("{function}({})", arguments.join(", ")))
    }

    pub fn shift_right(&self, a: Id, bits: String) -> Id {
        self.infix(a, ">>", self.term(bits))
    }

    pub fn line(&self, line: &str) {
        let body = &mut *self.body.borrow_mut();
        body.text += &format!("{}{line}\n", "    ".repeat(body.depth + 1));
    }

    /// Prints `head { … }` round whatever `inside` prints.
    pub fn block(&self, head: &str, inside: impl FnOnce()) {
        self.line(&format!("{head} {{"));
        self.body.borrow_mut().depth += 1;
        inside();
        self.body.borrow_mut().depth -= 1;
        self.line("}");
    }

    /// Declares a `let` or a `var`, numbering its name if the function has used that already.
    pub fn declare(&self, keyword: &str, name: &str, value: Id) -> Id {
        let uses = self.body.borrow().names.iter().filter(|used| *used == name).count();
        self.body.borrow_mut().names.push(name.into());
        let name = if uses == 0 { name.into() } else { format!("{name}_{}", uses + 1) };
        self.line(&format!("{keyword} {name} = {};", self.text(value)));
        self.push(name, Binding::Name)
    }

    pub fn assign(&self, variable: Id, value: Id) {
        let (variable, value) = (self.text(variable), self.text(value));
        // Sums wrap, so the order of their terms does not matter.
        match value.strip_prefix(&format!("{variable} + ")) {
            Some(more) => self.line(&format!("{variable} += {more};")),
            None => self.line(&format!("{variable} = {value};")),
        }
    }

    /// The scalars of a variable that is `width` wide.
    pub fn unpack(&self, name: &str, width: usize) -> Vec<Id> {
        self.body.borrow_mut().vectors.push((name.into(), width));
        let columns = if width == 1 { &[""] } else { &COLUMNS[..width] };
        columns.iter().map(|column| self.push(format!("{name}{column}"), Binding::Name)).collect()
    }

    /// Gathers scalars into one expression for each of `fields`.
    fn pack(&self, fields: &[(&str, usize)], mut scalars: &[Id]) -> Vec<Id> {
        let packed = fields.iter().map(|&(_, width)| {
            let parts;
            (parts, scalars) = scalars.split_at(width);
            if width == 1 { parts[0] } else { self.vector(parts) }
        });
        packed.collect()
    }

    /// A vector of these parts: the variable that they came from, if they are its own.
    fn vector(&self, parts: &[Id]) -> Id {
        let first = self.text(parts[0]);
        let whole = first.strip_suffix(COLUMNS[0]).filter(|&whole| {
            let is_own = |(&part, column)| self.text(part) == format!("{whole}{column}");
            self.body.borrow().vectors.contains(&(whole.into(), parts.len()))
                && parts.iter().zip(COLUMNS).all(is_own)
        });
        match whole {
            Some(whole) => self.push(whole.into(), Binding::Name),
            None => self.call(&type_of(parts.len()), parts),
        }
    }

    fn is_new(&self, name: &str) -> bool {
        let mut declared = self.declared.borrow_mut();
        let is_new = !declared.iter().any(|known| known == name);
        declared.push(name.into());
        is_new
    }

    fn define(&self, signature: &Signature<'_>, body: impl FnOnce(&[Id]) -> Vec<Id>) {
        let Signature { name, doc, inputs, outputs, record, pairs } = *signature;
        let names = inputs.iter().map(|(name, _)| name.to_string()).collect();
        let caller = self.body.replace(Body { names, ..Body::default() });
        let parameters: Vec<Id> =
            inputs.iter().flat_map(|&(name, width)| self.unpack(name, width)).collect();
        let results = self.pack(outputs, &body(&parameters));

        let output_type = |width: usize| type_of(if pairs { 2 } else { width });
        let mut head = String::new();
        let returns = if let [(_, width)] = *outputs {
            self.line(&format!("return {};", self.text(results[0])));
            output_type(width)
        } else {
            let record = format!("Trochoid{}", camel_case(record));
            self.line(&format!("return {record}("));
            results.iter().for_each(|&result| self.line(&format!("    {},", self.text(result))));
            self.line(");");
            if self.is_new(&record) {
                let fields = outputs
                    .iter()
                    .map(|&(name, width)| format!("    {name}: {},\n", output_type(width)));
                head = format!("\nstruct {record} {{\n{}}}\n", fields.collect::<String>());
            }
            record
        };
        let inputs: Vec<String> =
            inputs.iter().map(|&(name, width)| format!("{name}: {}", type_of(width))).collect();
        let (inputs, text) = (inputs.join(", "), self.body.replace(caller).text);
        *self.finished.borrow_mut() +=
            &format!("{head}\n// {doc}\nfn trochoid_{name}({inputs}) -> {returns} {{\n{text}}}\n");
    }

    /// Prints a call, and the function itself the first time.
    pub fn invoke<const O: usize>(
        &self,
        signature: &Signature<'_>,
        arguments: &[Id],
        body: impl FnOnce(&[Id]) -> [Id; O],
    ) -> [Id; O] {
        if self.is_new(signature.name) {
            self.define(signature, |parameters| body(parameters).to_vec());
        }
        let call = self
            .call(&format!("trochoid_{}", signature.name), &self.pack(signature.inputs, arguments));
        let results = if let [(name, width)] = *signature.outputs {
            self.unpack(&self.text(self.declare("let", name, call)), width)
        } else {
            let record = self.text(self.declare("let", &format!("the_{}", signature.record), call));
            let fields = signature.outputs.iter();
            fields
                .flat_map(|&(name, width)| self.unpack(&format!("{record}.{name}"), width))
                .collect()
        };
        core::array::from_fn(|index| results[index])
    }

    /// Invokes a function of a point, whose last input is a cutoff that `at` may lack. On a site
    /// there always is one.
    pub fn invoke_at<'a, const O: usize>(
        &'a self,
        signature: Signature<'_>,
        at: At<&'a Self>,
        body: impl FnOnce(At<&'a Self>) -> [Int<&'a Self>; O],
    ) -> [Int<&'a Self>; O] {
        let optional = at.place.into_iter().flatten().chain(at.room).chain(at.cutoff);
        let arguments: Vec<Id> = [at.x, at.z].into_iter().chain(optional).map(|a| a.1).collect();
        let (name, doc) = match at.cutoff {
            Some(_) if arguments.len() == 3 => (
                format!("{}_filtered", signature.name),
                format!("As trochoid_{}, without waves up to `cutoff`.", signature.name),
            ),
            _ => (signature.name.into(), signature.doc.into()),
        };
        let inputs = &signature.inputs[..signature.inputs.len() - usize::from(at.cutoff.is_none())];
        let signature = Signature { name: &name, doc: &doc, inputs, ..signature };
        let results = self.invoke(&signature, &arguments, |parameters| {
            let mut parameters = parameters.iter();
            let mut next = || Int(self, parameters.next().copied().unwrap_or_default());
            let at = At {
                x: next(),
                z: next(),
                place: at.place.map(|_| [next(), next()]),
                room: at.room.map(|_| next()),
                cutoff: at.cutoff.map(|_| next()),
                half_depth: None,
            };
            body(at).map(|result| result.1)
        });
        results.map(|result| Int(self, result))
    }
}

macro_rules! spellings {
    ($($method:ident $operator:literal),*; $($function:ident $name:literal),*) => {
        $(fn $method(self, a: Id, b: Id) -> Id {
            self.infix(a, $operator, b)
        })*
        $(fn $function(self, a: Id, b: Id) -> Id {
            self.call($name, &[a, b])
        })*
    };
}

impl Backend for &Printer {
    type Int = Id;
    type Pair = Id;

    spellings! {
        add "+", mul "*", and "&", pair_add "+", pair_xor "^";
        min "min", max "max", pair_min "min", pair_max "max", pair_mul "trochoid_mul", dot "trochoid_dot"
    }

    fn int(self, value: i32) -> Id {
        self.push(value.to_string(), Binding::Name)
    }

    fn sub(self, a: Id, b: Id) -> Id {
        match self.text(a).as_str() {
            "0" | "vec2(0)" => {
                self.push(format!("-{}", self.operand(b, Binding::Call)), Binding::Product)
            }
            _ => self.infix(a, "-", b),
        }
    }

    fn pair_sub(self, a: Id, b: Id) -> Id {
        self.sub(a, b)
    }

    fn clamp(self, a: Id, low: Id, high: Id) -> Id {
        self.call("clamp", &[a, low, high])
    }

    fn abs(self, a: Id) -> Id {
        self.call("abs", &[a])
    }

    fn shl(self, a: Id, bits: u32) -> Id {
        self.infix(a, "<<", self.term(format!("{bits}u")))
    }

    fn shr(self, a: Id, bits: u32) -> Id {
        self.shift_right(a, format!("{bits}u"))
    }

    fn if_less(self, a: Id, b: Id, yes: Id, no: Id) -> Id {
        self.call("select", &[no, yes, self.infix(a, "<", b)])
    }

    fn pair(self, value: i16) -> Id {
        self.term(format!("vec2({value})"))
    }

    fn high_halves(self, first: Id, second: Id) -> Id {
        self.pair_shr(self.call("vec2", &[first, second]), 16)
    }

    fn pair_shr(self, a: Id, bits: u32) -> Id {
        self.shift_right(a, format!("vec2({bits}u)"))
    }

    fn name(self, name: &'static str, value: Id) -> Id {
        if self.is_name(value) { value } else { self.declare("let", name, value) }
    }

    fn name_pair(self, name: &'static str, value: Id) -> Id {
        self.name(name, value)
    }

    fn iterate<const N: usize>(
        self,
        names: &'static [&'static str; N],
        limit: u32,
        start: [Int<Self>; N],
        mut step: impl FnMut([Int<Self>; N]) -> [Int<Self>; N],
    ) -> [Int<Self>; N] {
        let state: [_; N] =
            core::array::from_fn(|i| Int(self, self.declare("var", names[i], start[i].1)));
        self.block(
            &format!("for (var turn = 0; turn < {limit} && {} == 0; turn++)", names[0]),
            || {
                // Every new value is worked out before any old one is lost.
                let next = step(state);
                let next: [_; N] = core::array::from_fn(|i| {
                    let is_settled =
                        self.is_name(next[i].1) && state.iter().all(|old| old.1 != next[i].1);
                    if is_settled {
                        next[i].1
                    } else {
                        self.declare("let", &format!("next_{}", names[i]), next[i].1)
                    }
                });
                state.iter().zip(next).for_each(|(variable, value)| self.assign(variable.1, value));
            },
        );
        state
    }

    fn when<const N: usize>(
        self,
        names: &'static [&'static str; N],
        flag: Int<Self>,
        otherwise: [Int<Self>; N],
        body: impl FnOnce() -> [Int<Self>; N],
    ) -> [Int<Self>; N] {
        let values: [_; N] =
            core::array::from_fn(|i| Int(self, self.declare("var", names[i], otherwise[i].1)));
        self.block(&format!("if {}", self.text(self.infix(flag.1, ">", self.int(0)))), || {
            values
                .iter()
                .zip(body())
                .for_each(|(variable, value)| self.assign(variable.1, value.1));
        });
        values
    }

    fn function<const I: usize, const O: usize>(
        self,
        function: &'static Function,
        arguments: [Int<Self>; I],
        body: impl FnOnce([Int<Self>; I]) -> [Int<Self>; O],
    ) -> [Int<Self>; O] {
        let body =
            |ids: &[Id]| body(core::array::from_fn(|i| Int(self, ids[i]))).map(|result| result.1);
        self.invoke(&function.into(), &arguments.map(|argument| argument.1), body)
            .map(|id| Int(self, id))
    }

    fn pair_function<const I: usize, const O: usize>(
        self,
        function: &'static Function,
        arguments: [Int<Self>; I],
        body: impl FnOnce([Int<Self>; I]) -> [Pair<Self>; O],
    ) -> [Pair<Self>; O] {
        let body =
            |ids: &[Id]| body(core::array::from_fn(|i| Int(self, ids[i]))).map(|result| result.1);
        let signature = Signature { pairs: true, ..function.into() };
        self.invoke(&signature, &arguments.map(|argument| argument.1), body)
            .map(|id| Pair(self, id))
    }

    fn function_of_pair<const O: usize>(
        self,
        function: &'static Function,
        argument: Pair<Self>,
        body: impl FnOnce(Pair<Self>) -> [Pair<Self>; O],
    ) -> [Pair<Self>; O] {
        let argument = self.text(argument.named(function.inputs[0].0).1);
        let parts = self.unpack(&argument, 2);
        self.pair_function(function, [Int(self, parts[0]), Int(self, parts[1])], |_| {
            body(Pair(self, self.push(function.inputs[0].0.into(), Binding::Name)))
        })
    }

    fn point_function<const O: usize>(
        self,
        function: &'static Function,
        at: At<Self>,
        body: impl FnOnce(At<Self>) -> [Int<Self>; O],
    ) -> [Int<Self>; O] {
        self.invoke_at(function.into(), at, body)
    }
}
