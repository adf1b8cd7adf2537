//! Prints the loops that walk a coast's waves band by band.

use super::printer::Printer;
use super::sums::snake_case;
use super::table::Slot;
use crate::kernel::backend::{Backend, Function};
use crate::kernel::sum::Bands;
use crate::kernel::value::{Int, Pair};
use crate::table::{GROUP_PAIRS, Word};
use alloc::format;

const LISTED: Function = Function {
    name: "site_coast_listed",
    doc: "An entry of the list that sorts the waves into bands. A row holds eight.",
    inputs: &[("index", 1)],
    outputs: &[("entry", 1)],
};

impl<'a> Bands<&'a Printer> for &'a Printer {
    #[inline(never)]
    fn listed(self, index: Int<Self>, [stride, offset]: [usize; 2]) -> Int<Self> {
        let index = if stride == 1 { index } else { index * stride as i32 };
        let index = if offset == 0 { index } else { index + offset as i32 };
        let [entry] = self.function(&LISTED, [index], |[index]| {
            let Slot { block, row, .. } = Slot::of_listed(0);
            let words = self.call("row", &[self.int(block as i32), ((index >> 3) + row as i32).1]);
            let words = self.unpack(self.bind("words", words), 4);
            let [a, b, c, d] = core::array::from_fn(|column| Int(self, words[column]));
            let odd = (index & 2).named("odd");
            let word =
                (index & 4).if_less(1, odd.if_less(1, a, b), odd.if_less(1, c, d)).named("word");
            [(index & 1).if_less(1, word & 0xFFFF, word >> 16)]
        });
        entry
    }

    #[inline(never)]
    fn entry(self, wave: Int<Self>, word: Word) -> Int<Self> {
        let [first, second] = [0, 1].map(|which| {
            Int(self, self.read(Slot::of_word(word as usize + which), Some((wave >> 1).1)))
        });
        Int(
            self,
            self.bind(
                snake_case(word).trim_end_matches('0'),
                (wave & 1).if_less(1, first, second).1,
            ),
        )
    }

    #[inline(never)]
    fn term(self, wave: Int<Self>, word: Word, factor: Pair<Self>, half: usize) -> Int<Self> {
        let packed = self.read(Slot::of_word(word as usize), Some((wave >> 1).1));
        let packed = Int(self, self.bind(&format!("pair_{}", snake_case(word)), packed));
        let own = (wave & 1).if_less(1, packed << 16, packed) >> 16;
        let product = own * Int(self, self.unpack(factor.named("factor").1, 2)[half]);
        Int(self, self.unscale(word, (wave >> (2 * GROUP_PAIRS).ilog2()).1, product.1))
            .named("term")
    }

    fn each<const N: usize>(
        self,
        (counter, names): (&'static str, &'static [&'static str; N]),
        [start, end]: [Int<Self>; 2],
        state: [Int<Self>; N],
        mut step: impl FnMut(Int<Self>, [Int<Self>; N]) -> [Int<Self>; N],
    ) -> [Int<Self>; N] {
        let state = self.variables(names, state);
        let end = self.text(end.named("end").1);
        self.for_loop(
            counter,
            start.1,
            |index| format!("{index} < {end}"),
            |index| {
                self.update(state, step(Int(self, index), state));
            },
        );
        state
    }

    fn stop_if_filtered(self, wave: Int<Self>, cutoff: Option<Int<Self>>) {
        if let Some(cutoff) = cutoff {
            let length = self.entry(wave, Word::Length0);
            self.if_block(self.infix(length.1, "<=", cutoff.1), || self.line("break;"));
        }
    }
}

impl Printer {
    fn variables<'a, const N: usize>(
        &'a self,
        names: &[&str; N],
        start: [Int<&'a Self>; N],
    ) -> [Int<&'a Self>; N] {
        core::array::from_fn(|i| Int(self, self.variable(names[i], start[i].1)))
    }

    /// No new value may read another's variable.
    fn update<const N: usize>(&self, state: [Int<&Self>; N], next: [Int<&Self>; N]) {
        for (old, new) in state.iter().zip(next).filter(|(old, new)| old.1 != new.1) {
            self.assign(old.1, new.1);
        }
    }
}
