//! The kernel's functions pass scalar integers. In the text they are vectors and structs.

use super::dialect::Type;
use super::expression::Id;
use super::printer::{Definition, Printer, struct_name_of};
use crate::kernel::backend::{Field, Function};
use crate::kernel::sum::At;
use crate::kernel::value::Int;
use alloc::vec::Vec;
use alloc::{format, vec};

pub(super) const COLUMNS: [&str; 4] = ["x", "y", "z", "w"];

/// A [`Function`] whose name may be built at run time.
pub(super) struct Signature<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    pub inputs: &'a [Field],
    pub outputs: &'a [(&'a str, usize)],
    /// Whether the results are pairs.
    pub pairs: bool,
}

impl<'a> From<&'a Function> for Signature<'a> {
    fn from(&Function { name, doc, inputs, outputs }: &'a Function) -> Self {
        Self { name, doc, inputs, outputs, pairs: false }
    }
}

impl Printer {
    /// The parts of a value that is `width` wide.
    #[inline(never)]
    pub fn unpack(&self, whole: Id, width: usize) -> Vec<Id> {
        match width {
            1 => vec![whole],
            _ => COLUMNS[..width].iter().map(|x| self.member(whole, x, Type::Int(1))).collect(),
        }
    }

    /// Gathers scalars into one expression for each of `fields`.
    #[inline(never)]
    fn pack(&self, fields: &[(&str, usize)], mut scalars: &[Id]) -> Vec<Id> {
        let packed = fields.iter().map(|&(_, width)| {
            let parts;
            (parts, scalars) = scalars.split_at(width);
            if width == 1 { parts[0] } else { self.vector(parts) }
        });
        packed.collect()
    }

    /// A vector of these components. If they are one variable's components in order, that variable.
    #[inline(never)]
    pub fn vector(&self, parts: &[Id]) -> Id {
        let whole = self.get(parts[0]).whole.filter(|&whole| {
            let is_own =
                |(&part, column)| self.text(part) == format!("{}.{column}", self.text(whole));
            self.is_name(whole)
                && self.get(whole).kind.width() == parts.len()
                && parts.iter().zip(COLUMNS).all(is_own)
        });
        whole.unwrap_or_else(|| self.construct(Type::Int(parts.len()), parts))
    }

    /// Prints a call, and the function itself the first time.
    pub fn invoke<const O: usize>(
        &self,
        signature: &Signature<'_>,
        arguments: &[Id],
        body: impl FnOnce(&[Id]) -> [Id; O],
    ) -> [Id; O] {
        let mut body = Some(body);
        let results = self.invoke_any(signature, arguments, &mut |parameters| {
            body.take().map_or_else(Vec::new, |body| body(parameters).to_vec())
        });
        core::array::from_fn(|index| results[index])
    }

    /// Not generic, so that it is compiled once.
    #[inline(never)]
    fn invoke_any(
        &self,
        signature: &Signature<'_>,
        arguments: &[Id],
        body: &mut dyn FnMut(&[Id]) -> Vec<Id>,
    ) -> Vec<Id> {
        let Signature { name, doc, inputs, outputs, pairs } = *signature;
        let output_type = |width| Type::Int(if pairs { 2 } else { width });
        if !self.has(name) {
            let definition = Definition {
                name,
                doc,
                inputs: &Vec::from_iter(inputs.iter().map(|&(x, width)| (x, Type::Int(width)))),
                outputs: &Vec::from_iter(outputs.iter().map(|&(x, width)| (x, output_type(width)))),
            };
            self.define(&definition, &mut |parameters| {
                let scalars = parameters.iter().zip(inputs);
                let scalars = scalars.flat_map(|(&whole, &(_, width))| self.unpack(whole, width));
                self.pack(outputs, &body(&scalars.collect::<Vec<_>>()))
            });
        }
        let call = self.call(name, &self.pack(inputs, arguments));
        if let [(name, width)] = *outputs {
            return self.unpack(self.bind(name, call), width);
        }
        let record = self.bind(&format!("the_{}", struct_name_of(name)), call);
        let field =
            |&(name, width)| self.unpack(self.member(record, name, output_type(width)), width);
        outputs.iter().flat_map(field).collect()
    }

    /// Invokes a function of a point, whose last input is a cutoff that `at` may lack. On a site,
    /// and with disturbances, there always is one.
    pub fn invoke_at<'a, const O: usize>(
        &'a self,
        signature: Signature<'_>,
        at: At<&'a Self>,
        body: impl FnOnce(At<&'a Self>) -> [Int<&'a Self>; O],
    ) -> [Int<&'a Self>; O] {
        let optional =
            at.map_position.into_iter().flatten().chain(at.unattenuated).chain(at.cutoff);
        let arguments: Vec<Id> = [at.x, at.z].into_iter().chain(optional).map(|a| a.1).collect();
        let (name, doc) = match at.cutoff {
            Some(_) if arguments.len() == 3 && !signature.name.starts_with("disturb") => (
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
                map_position: at.map_position.map(|_| [next(), next()]),
                unattenuated: at.unattenuated.map(|_| next()),
                cutoff: at.cutoff.map(|_| next()),
                half_depth: None,
                solution: None,
            };
            body(at).map(|result| result.1)
        });
        results.map(|result| Int(self, result))
    }
}
