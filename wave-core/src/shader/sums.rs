//! Prints the loops that sum over the wave table.

use super::calls::{COLUMNS, Signature};
use super::dialect::{Dialect, Type};
use super::expression::Id;
use super::printer::Printer;
use super::table::{SHADER_WORDS, Slot};
use crate::kernel::backend::Backend;
use crate::kernel::site::SiteSetting;
use crate::kernel::sum::{At, Part, Sums, Waves, add_group, add_pair};
use crate::kernel::value::Int;
use crate::table::{GROUP_PAIRS, Setting, Word};
use alloc::format;
use alloc::string::String;
use core::fmt::Debug;

/// `StrainXZ` as `strain_xz`.
pub(super) fn snake_case(word: impl Debug) -> String {
    let mut name = String::new();
    let mut after_lower = false;
    for letter in format!("{word:?}").chars() {
        if after_lower && letter.is_ascii_uppercase() {
            name.push('_');
        }
        after_lower = letter.is_ascii_lowercase();
        name.push(letter.to_ascii_lowercase());
    }
    name
}

impl Printer {
    /// An entry of the pair or the group `index`. A setting has none.
    #[inline(never)]
    pub fn read(&self, Slot { block, stride, row, column }: Slot, index: Option<Id>) -> Id {
        let start = index.map(|index| self.mul(self.int(stride as i32), index));
        let row = match (start, self.int(row as i32)) {
            (Some(start), _) if row == 0 => start,
            (Some(start), row) => self.add(start, row),
            (None, row) => row,
        };
        let row = self.call("row", &[self.int(block as i32), row]);
        self.member(row, COLUMNS[column], Type::Int(1))
    }

    /// Names an entry of a pair. Those that only the CPU reads are never used.
    #[inline(never)]
    fn entry(&self, word: Word, pair: Id) -> Id {
        if word as usize >= SHADER_WORDS {
            return self.int(0);
        }
        let value = self.read(Slot::of_word(word as usize), Some(pair));
        self.bind(&format!("pair_{}", snake_case(word)), value)
    }

    /// Adds the pairs of a group to `partial`.
    fn sum_group<'a, const N: usize>(
        &'a self,
        sums: &Sums<N>,
        at: At<&'a Self>,
        [group, pairs]: [Int<&'a Self>; 2],
        partial: [Int<&'a Self>; N],
    ) {
        let start = (Int::constant(self, GROUP_PAIRS as i32) * group).named("start");
        let end = self.text((start + GROUP_PAIRS as i32).min(pairs).named("end").1);
        self.for_loop(
            "pair",
            start.1,
            |pair| format!("{pair} < {end}"),
            |pair| {
                if let Some(cutoff) = at.cutoff {
                    // Waves come longest first, so all later ones are filtered out too.
                    let length = self.read(Slot::of_word(Word::Length0 as usize), Some(pair));
                    self.if_block(self.infix(length, "<=", cutoff.1), || self.line("break;"));
                }
                let mut next = partial;
                add_pair(sums, at, |word| Int(self, self.entry(word, pair)), &mut next);
                for (old, new) in partial.iter().zip(next).filter(|(old, new)| old.1 != new.1) {
                    self.assign(old.1, new.1);
                }
            },
        );
    }

    /// Adds a group's sum of `word` to its total.
    #[inline(never)]
    fn close_group(&self, word: Word, group: Id, partial: Id, total: Id) {
        let shifted = Int(self, self.unscale(word, group, partial));
        self.assign(total, add_group(Int(self, total), shifted).1);
    }

    /// Undoes a group's scale for a sum of `word`.
    #[inline(never)]
    pub fn unscale(&self, word: Word, group: Id, sum: Id) -> Id {
        let mut bits = self.read(Slot::of_shift(word as usize), Some(group));
        if self.dialect == Dialect::Wgsl {
            bits = self.construct(Type::Unsigned(1), &[bits]);
        }
        self.infix(sum, ">>", bits)
    }
}

impl<'a> Waves<&'a Printer> for &'a Printer {
    #[inline(never)]
    fn setting(self, setting: Setting) -> Int<Self> {
        let value = self.read(Slot::of_setting(setting as usize), None);
        Int(self, self.bind(&snake_case(setting), value))
    }

    #[inline(never)]
    fn site(self, setting: SiteSetting) -> Int<Self> {
        let value = self.read(Slot::of_site_setting(setting as usize), None);
        Int(self, self.bind(&snake_case(setting), value))
    }

    #[inline(never)]
    fn texel(self, index: Int<Self>) -> [Int<Self>; 4] {
        let channels = self.unpack(self.bind("texel", self.call("texel", &[index.1])), 4);
        core::array::from_fn(|channel| Int(self, channels[channel]))
    }

    fn shared<const I: usize, const O: usize>(
        self,
        part: impl Part<I, O>,
        inputs: [Int<Self>; I],
    ) -> [Int<Self>; O] {
        part.run(self, inputs)
    }

    fn has_coasts(self) -> bool {
        self.has_coasts
    }

    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<Self>) -> [Int<Self>; N] {
        let names = sums.words.map(snake_case);
        let (prefix, inputs): (_, &[_]) = match at.unattenuated {
            Some(_) => ("site_", &[("rest", 2), ("unattenuated", 1), ("cutoff", 1)]),
            None => ("", &[("rest", 2), ("cutoff", 1)]),
        };
        let signature = Signature {
            name: &format!("{prefix}sum_{}", sums.name),
            doc: "Sums over the waves at a rest point: in pairs, within groups that each have a scale.",
            inputs,
            outputs: &names.each_ref().map(|name| (name.as_str(), 1)),
            pairs: false,
        };
        let zeros = |prefix: &str| {
            let zero = |name| Int(self, self.variable(&format!("{prefix}{name}"), self.int(0)));
            names.each_ref().map(zero)
        };
        self.invoke_at(signature, at, |at| {
            let (pairs, totals) = (self.setting(Setting::Pairs), zeros(""));
            let test = |group: &str| format!("{GROUP_PAIRS} * {group} < {}", self.text(pairs.1));
            self.for_loop("group", self.int(0), test, |group| {
                let partial = zeros("group_");
                self.sum_group(sums, at, [Int(self, group), pairs], partial);
                self.line("// The table says how far to shift each sum to undo the group's scale.");
                for ((total, partial), word) in totals.into_iter().zip(partial).zip(sums.words) {
                    self.close_group(word, group, at.signed(word, partial).1, total.1);
                }
            });
            totals
        })
    }
}
