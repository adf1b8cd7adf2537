//! How a shader walks the wave table.

use super::printer::{COLUMNS, Id, Printer, Signature};
use super::table::{Place, SHADER_WORDS};
use crate::kernel::backend::Backend;
use crate::kernel::site::SiteSetting;
use crate::kernel::sum::{At, Sums, Waves, add_group, add_pair};
use crate::kernel::value::Int;
use crate::table::{GROUP_PAIRS, Setting, Word};
use alloc::format;
use alloc::string::String;
use core::fmt::Debug;

/// `StrainXZ` as `strain_xz`.
fn snake_case(word: impl Debug) -> String {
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
    fn read(&self, Place { block, stride, row, column }: Place, index: &str) -> Id {
        let row = match (stride, row) {
            (0, _) => format!("{row}"),
            (_, 0) => format!("{stride} * {index}"),
            _ => format!("{stride} * {index} + {row}"),
        };
        self.term(format!("trochoid_row({block}, {row}){}", COLUMNS[column]))
    }

    /// Names an entry of the pair at hand. Those that only the CPU reads are never used.
    fn entry(&self, word: Word) -> Id {
        if word as usize >= SHADER_WORDS {
            return self.int(0);
        }
        let value = self.read(Place::of_word(word as usize), "pair");
        self.declare("let", &format!("pair_{}", snake_case(word)), value)
    }
}

impl<'a> Waves<&'a Printer> for &'a Printer {
    fn setting(self, setting: Setting) -> Int<Self> {
        let value = self.read(Place::of_setting(setting as usize), "");
        Int(self, self.declare("let", &snake_case(setting), value))
    }

    fn site(self, setting: SiteSetting) -> Int<Self> {
        let value = self.read(Place::of_site_setting(setting as usize), "");
        Int(self, self.declare("let", &snake_case(setting), value))
    }

    fn texel(self, index: Int<Self>) -> [Int<Self>; 4] {
        let texel = self.term(format!("trochoid_texel({})", self.text(index.1)));
        let channels = self.unpack(&self.text(self.declare("let", "texel", texel)), 4);
        core::array::from_fn(|channel| Int(self, channels[channel]))
    }

    fn sum<const N: usize>(self, sums: &'static Sums<N>, at: At<Self>) -> [Int<Self>; N] {
        let names = sums.words.map(snake_case);
        let (prefix, inputs): (_, &[_]) = match at.room {
            Some(_) => ("site_", &[("rest", 2), ("room", 1), ("cutoff", 1)]),
            None => ("", &[("rest", 2), ("cutoff", 1)]),
        };
        let name = format!("{prefix}sum_{}", sums.name);
        let signature = Signature {
            name: &name,
            doc: "Sums over the waves at a rest point: in pairs, within groups that each have a scale.",
            inputs,
            outputs: &names.each_ref().map(|name| (name.as_str(), 1)),
            record: &name,
            pairs: false,
        };
        let zeros = |prefix: &str| {
            names
                .each_ref()
                .map(|name| Int(self, self.declare("var", &format!("{prefix}{name}"), self.int(0))))
        };
        self.invoke_at(signature, at, |at| {
            self.setting(Setting::Pairs);
            let totals = zeros("");
            self.block(
                &format!("for (var group = 0; {GROUP_PAIRS} * group < pairs; group++)"),
                || {
                    let partial = zeros("group_");
                    self.line(&format!("let end = min({GROUP_PAIRS} * (group + 1), pairs);"));
                    self.block(
                        &format!("for (var pair = {GROUP_PAIRS} * group; pair < end; pair++)"),
                        || {
                            if let Some(cutoff) = at.cutoff {
                                // Waves come longest first, so the rest weigh nothing either.
                                let length =
                                    self.read(Place::of_word(Word::Length0 as usize), "pair");
                                let test =
                                    format!("if {} <= {}", self.text(length), self.text(cutoff.1));
                                self.block(&test, || self.line("break;"));
                            }
                            let mut next = partial;
                            add_pair(sums, at, |word| Int(self, self.entry(word)), &mut next);
                            for (variable, value) in
                                partial.iter().zip(next).filter(|(old, new)| old.1 != new.1)
                            {
                                self.assign(variable.1, value.1);
                            }
                        },
                    );
                    self.line(
                        "// The table says how far to shift each sum to undo the group's scale.",
                    );
                    for ((total, partial), word) in totals.into_iter().zip(partial).zip(sums.words)
                    {
                        let bits = self.text(self.read(Place::of_shift(word as usize), "group"));
                        let shifted =
                            Int(self, self.shift_right(partial.1, format!("u32({bits})")));
                        self.assign(total.1, add_group(total, shifted).1);
                    }
                },
            );
            totals
        })
    }
}
