//! The printer as a back end. Its values are expressions, and running the kernel prints it.

use super::calls::Signature;
use super::dialect::Type;
use super::expression::{Id, Precedence};
use super::printer::{Definition, Printer};
use crate::kernel::backend::{Backend, Function};
use crate::kernel::sum::At;
use crate::kernel::value::{Int, Pair};
use alloc::string::ToString;
use alloc::{format, vec};

const PAIR: Type = Type::Int(2);

const MUL: Definition<'_> = Definition {
    name: "mul",
    doc: "The rounded product of Q15 fractions, for two waves.",
    inputs: &[("a", PAIR), ("b", PAIR)],
    outputs: &[("product", PAIR)],
};

const DOT: Definition<'_> = Definition {
    name: "dot",
    doc: "Two waves' fractions times their 16-bit coefficients, summed.",
    inputs: &[("a", PAIR), ("halves", Type::Int(1))],
    outputs: &[("sum", Type::Int(1))],
};

impl Printer {
    /// Prints the two operations that CPUs have as instructions and shaders do not.
    pub fn define_operations(&self) {
        self.define(&MUL, &mut |inputs| {
            let product = self.infix(inputs[0], "*", inputs[1]);
            vec![self.pair_shr(self.pair_add(product, self.pair(16384)), 15)]
        });
        self.define(&DOT, &mut |inputs| {
            let (a, halves) = (self.unpack(inputs[0], 2), Int(self, inputs[1]));
            vec![(Int(self, a[0]) * ((halves << 16) >> 16) + Int(self, a[1]) * (halves >> 16)).1]
        });
    }

    /// `min` or `max`. Two literals are folded here, since Godot would type that call as a float.
    #[inline(never)]
    fn min_or_max(&self, function: &str, both: &[Id; 2]) -> Id {
        match both.map(|id| self.text(id).parse::<i32>()) {
            [Ok(a), Ok(b)] => self.int(if function == "min" { a.min(b) } else { a.max(b) }),
            _ => self.built_in(function, both),
        }
    }
}

macro_rules! spellings {
    ($($spelling:ident: $($method:ident $text:literal),*;)*) => {
        $($(fn $method(self, a: Id, b: Id) -> Id {
            spellings!(@$spelling self, a, $text, b)
        })*)*
    };
    (@infix $self:ident, $a:ident, $text:literal, $b:ident) => { $self.infix($a, $text, $b) };
    (@wrapping $self:ident, $a:ident, $text:literal, $b:ident) => { $self.wrapping($a, $text, $b) };
    (@$call:ident $self:ident, $a:ident, $text:literal, $b:ident) => { $self.$call($text, &[$a, $b]) };
}

impl Backend for &Printer {
    type Int = Id;
    type Pair = Id;

    const PRINTS: bool = true;

    spellings! {
        infix: add "+", mul "*", and "&", pair_add "+", pair_xor "^";
        wrapping: wrapping_add "+", wrapping_mul "*";
        min_or_max: min "min", max "max";
        built_in: pair_min "min", pair_max "max";
        call: pair_mul "mul", dot "dot";
    }

    #[inline(never)]
    fn int(self, value: i32) -> Id {
        self.push(value.to_string(), Type::Int(1), Precedence::Name)
    }

    #[inline(never)]
    fn sub(self, a: Id, b: Id) -> Id {
        if self.text(a) == "0" { self.negate(b) } else { self.infix(a, "-", b) }
    }

    #[inline(never)]
    fn pair_sub(self, a: Id, b: Id) -> Id {
        if self.text(a) == self.text(self.pair(0)) { self.negate(b) } else { self.infix(a, "-", b) }
    }

    fn clamp(self, a: Id, low: Id, high: Id) -> Id {
        self.built_in("clamp", &[a, low, high])
    }

    fn abs(self, a: Id) -> Id {
        self.built_in("abs", &[a])
    }

    fn shl(self, a: Id, bits: u32) -> Id {
        self.shift(a, "<<", bits)
    }

    fn shr(self, a: Id, bits: u32) -> Id {
        self.shift(a, ">>", bits)
    }

    fn if_less(self, a: Id, b: Id, yes: Id, no: Id) -> Id {
        self.select(self.infix(a, "<", b), yes, no)
    }

    #[inline(never)]
    fn pair(self, value: i16) -> Id {
        self.term(self.dialect.splat2(&PAIR, &value.to_string()), PAIR)
    }

    #[inline(never)]
    fn high_halves(self, first: Id, second: Id) -> Id {
        self.pair_shr(self.construct(PAIR, &[first, second]), 16)
    }

    fn pair_shr(self, a: Id, bits: u32) -> Id {
        self.shift(a, ">>", bits)
    }

    #[inline(never)]
    fn name(self, name: &'static str, value: Id) -> Id {
        if self.is_name(value) { value } else { self.bind(name, value) }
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
            core::array::from_fn(|i| Int(self, self.variable(names[i], start[i].1)));
        let test = |turn: &str| format!("{turn} < {limit} && {} == 0", self.text(state[0].1));
        self.for_loop("turn", self.int(0), test, |_| {
            // A parallel assignment: compute every new value before overwriting any.
            let next = step(state);
            let next: [_; N] = core::array::from_fn(|i| {
                let next = next[i].1;
                let is_settled = self.is_name(next) && state.iter().all(|old| old.1 != next);
                if is_settled { next } else { self.bind(&format!("next_{}", names[i]), next) }
            });
            state.iter().zip(next).for_each(|(variable, value)| self.assign(variable.1, value));
        });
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
            core::array::from_fn(|i| Int(self, self.variable(names[i], otherwise[i].1)));
        self.if_block(self.infix(flag.1, ">", self.int(0)), || {
            for (variable, value) in values.iter().zip(body()) {
                self.assign(variable.1, value.1);
            }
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
        let parts = self.unpack(argument.named(function.inputs[0].0).1, 2);
        self.pair_function(function, [Int(self, parts[0]), Int(self, parts[1])], |parts| {
            body(Pair(self, self.vector(&parts.map(|part| part.1))))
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
