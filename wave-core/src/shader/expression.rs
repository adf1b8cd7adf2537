//! The printer's values: pieces of text that know their type and their precedence.
//!
//! The kernel is inlined whole into its back end, so these methods are `inline(never)` to save size.

use super::dialect::{Dialect, Type, identifier};
use super::printer::Printer;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// An index into the printer's expressions.
pub(super) type Id = usize;

/// An expression's operator precedence. Shifts and bit operations have the lowest, since WGSL
/// requires parentheses round them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Precedence {
    Lowest,
    Sum,
    Product,
    Call,
    Name,
}

#[derive(Clone)]
pub(super) struct Expression {
    pub text: String,
    pub kind: Type,
    pub precedence: Precedence,
    /// Its two terms, if it is a sum.
    pub terms: Option<[Id; 2]>,
    /// The vector or struct that it is a member of.
    pub whole: Option<Id>,
    /// The unsigned value that it is a cast of.
    unsigned: Option<Id>,
}

impl Printer {
    #[inline(never)]
    pub fn push(&self, text: String, kind: Type, precedence: Precedence) -> Id {
        let mut expressions = self.expressions.borrow_mut();
        expressions.push(Expression {
            text,
            kind,
            precedence,
            terms: None,
            whole: None,
            unsigned: None,
        });
        expressions.len() - 1
    }

    /// An expression that needs no parentheses.
    #[inline(never)]
    pub fn term(&self, text: String, kind: Type) -> Id {
        self.push(text, kind, Precedence::Call)
    }

    #[inline(never)]
    pub fn get(&self, id: Id) -> Expression {
        self.expressions.borrow()[id].clone()
    }

    #[inline(never)]
    pub fn text(&self, id: Id) -> String {
        self.get(id).text
    }

    #[inline(never)]
    fn operand(&self, id: Id, least: Precedence) -> String {
        let Expression { text, precedence, .. } = self.get(id);
        if precedence < least { format!("({text})") } else { text }
    }

    #[inline(never)]
    pub fn is_name(&self, id: Id) -> bool {
        self.get(id).precedence == Precedence::Name
    }

    /// A component of a vector, or a field of a struct.
    #[inline(never)]
    pub fn member(&self, whole: Id, name: &str, kind: Type) -> Id {
        let precedence = if self.is_name(whole) { Precedence::Name } else { Precedence::Call };
        let text = format!("{}.{}", self.operand(whole, Precedence::Call), identifier(name, 1));
        let id = self.push(text, kind, precedence);
        self.expressions.borrow_mut()[id].whole = Some(whole);
        id
    }

    /// An operation that has the type of `a`.
    #[inline(never)]
    pub fn infix(&self, a: Id, operator: &str, b: Id) -> Id {
        let (precedence, left, right) = match operator {
            "+" | "-" => (Precedence::Sum, Precedence::Sum, Precedence::Product),
            "*" | "/" => (Precedence::Product, Precedence::Product, Precedence::Call),
            _ => (Precedence::Lowest, Precedence::Call, Precedence::Call),
        };
        let text = format!("{} {operator} {}", self.operand(a, left), self.operand(b, right));
        let id = self.push(text, self.get(a).kind, precedence);
        self.expressions.borrow_mut()[id].terms = (operator == "+").then_some([a, b]);
        id
    }

    /// [`Printer::infix`] for what may overflow. Only WGSL defines signed wrapping, so other
    /// dialects compute in unsigned.
    #[inline(never)]
    pub fn wrapping(&self, a: Id, operator: &str, b: Id) -> Id {
        if self.dialect == Dialect::Wgsl {
            return self.infix(a, operator, b);
        }
        let width = self.get(a).kind.width();
        let [a, b] = [a, b].map(|id| {
            self.get(id).unsigned.unwrap_or_else(|| self.construct(Type::Unsigned(width), &[id]))
        });
        let unsigned = self.infix(a, operator, b);
        let id = self.construct(Type::Int(width), &[unsigned]);
        self.expressions.borrow_mut()[id].unsigned = Some(unsigned);
        id
    }

    #[inline(never)]
    pub fn negate(&self, a: Id) -> Id {
        let operand = self.operand(a, Precedence::Call);
        let text = operand.strip_prefix('-').map_or_else(|| format!("-{operand}"), String::from);
        self.push(text, self.get(a).kind, Precedence::Product)
    }

    #[inline(never)]
    pub fn shift(&self, a: Id, operator: &str, bits: u32) -> Id {
        let kind = self.get(a).kind;
        let count = self.term(self.dialect.shift_count(bits, kind.width()), Type::Int(1));
        if self.dialect == Dialect::Msl && operator == "<<" {
            // Metal is C++14, which may not shift a negative number left.
            let unsigned = self.construct(Type::Unsigned(kind.width()), &[a]);
            return self.construct(kind, &[self.infix(unsigned, operator, count)]);
        }
        self.infix(a, operator, count)
    }

    /// `if test { yes } else { no }`
    #[inline(never)]
    pub fn select(&self, test: Id, yes: Id, no: Id) -> Id {
        if self.dialect == Dialect::Wgsl {
            return self.built_in("select", &[no, yes, test]);
        }
        let [a, b] = [yes, no].map(|id| self.operand(id, Precedence::Sum));
        self.push(
            format!("{} ? {a} : {b}", self.text(test)),
            self.get(yes).kind,
            Precedence::Lowest,
        )
    }

    #[inline(never)]
    fn apply(&self, function: &str, first: &str, arguments: &[Id], kind: Type) -> Id {
        let arguments: Vec<String> = arguments.iter().map(|&id| self.text(id)).collect();
        self.term(format!("{function}({first}{})", arguments.join(", ")), kind)
    }

    /// A function of the language that returns the type of its first argument.
    #[inline(never)]
    pub fn built_in(&self, function: &str, arguments: &[Id]) -> Id {
        self.apply(function, "", arguments, self.get(arguments[0]).kind)
    }

    /// A cast, or a vector of these parts.
    #[inline(never)]
    pub fn construct(&self, kind: Type, arguments: &[Id]) -> Id {
        self.apply(&self.dialect.type_name(&kind), "", arguments, kind)
    }

    /// A function of the library or of its host, named without the prefix.
    #[inline(never)]
    pub fn call(&self, name: &str, arguments: &[Id]) -> Id {
        let (kind, reads) = self.callee(name);
        let host = if reads && self.dialect == Dialect::Msl { "host, " } else { "" };
        self.apply(&format!("trochoid_{name}"), host, arguments, kind)
    }
}
