//! Where each entry of the wave table lies in the two blocks that a shader reads.

use crate::Surface;
use crate::kernel::site::{SITE_SETTINGS, coast::list};
use crate::table::{GROUP_PAIRS, MAX_GROUPS, SETTINGS, Word};

/// Rows in each block of a [`Table`]. A block is 16 KiB, the least that WebGL2 lets a uniform be,
/// so this never changes.
pub const ROWS: usize = 1024;

/// Shaders read the words before [`Word::Head`].
pub(super) const SHADER_WORDS: usize = Word::Head as usize;
const WORDS_IN_FIRST_BLOCK: usize = 16;
const SHIFTS_START: usize = SETTINGS.div_ceil(4);
const SHIFT_ROWS: usize = SHADER_WORDS.div_ceil(4);
const SECOND_STRIDE: usize = (SHADER_WORDS - WORDS_IN_FIRST_BLOCK).div_ceil(4);
const PAIRS_START: usize = SHIFTS_START + MAX_GROUPS * SHIFT_ROWS;
const SITE_START: usize = ROWS - SITE_SETTINGS.div_ceil(4);
const LIST_START: usize = SITE_START - list::ENTRIES.div_ceil(8);
const _: () = assert!(PAIRS_START + MAX_GROUPS * GROUP_PAIRS * SECOND_STRIDE <= LIST_START);

/// Where an entry lies: row `stride * index + row` of `block`, for the pair or group `index`.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub block: usize,
    pub stride: usize,
    pub row: usize,
    pub column: usize,
}

impl Slot {
    pub fn of_word(word: usize) -> Self {
        match word.checked_sub(WORDS_IN_FIRST_BLOCK) {
            None => {
                Self { block: 0, stride: WORDS_IN_FIRST_BLOCK / 4, row: word / 4, column: word % 4 }
            }
            Some(word) => Self {
                block: 1,
                stride: SECOND_STRIDE,
                row: PAIRS_START + word / 4,
                column: word % 4,
            },
        }
    }

    pub fn of_shift(word: usize) -> Self {
        Self { block: 1, stride: SHIFT_ROWS, row: SHIFTS_START + word / 4, column: word % 4 }
    }

    pub fn of_setting(setting: usize) -> Self {
        Self { block: 1, stride: 0, row: setting / 4, column: setting % 4 }
    }

    pub fn of_site_setting(setting: usize) -> Self {
        Self::of_setting(4 * SITE_START + setting)
    }

    /// A word of a coast's list, which holds two entries.
    pub fn of_listed(word: usize) -> Self {
        Self::of_setting(4 * LIST_START + word)
    }
}

/// A surface as the rows that `trochoid_row` must return. The layout belongs to the shader text of
/// the same release, so upload it whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table([[[i32; 4]; ROWS]; 2]);

impl Table {
    /// The table of a surface. On a site it is the sea's, or that of the basin that
    /// [`Surface::within`] chose. It does not allocate.
    pub fn new(surface: &Surface<'_>) -> Self {
        let mut blocks = [[[0; 4]; ROWS]; 2];
        let words = blocks.as_flattened_mut().as_flattened_mut();
        Self::write_words(surface, |index, word| words[index] = word);
        Self(blocks)
    }

    /// Calls `write` with the index and the value of words of a surface's table, counting through
    /// both blocks. Every other word is 0. Unlike [`Table::new`] it needs little stack.
    pub fn write_words(surface: &Surface<'_>, mut write: impl FnMut(usize, i32)) {
        let mut put = |Slot { block, stride, row, column }, index: usize, value: i32| {
            write(4 * (ROWS * block + stride * index + row) + column, value);
        };
        for (setting, value) in surface.table.settings.into_iter().enumerate() {
            put(Slot::of_setting(setting), 0, value);
        }
        for (setting, &value) in surface.maps.iter().flat_map(|on| &on.settings).enumerate() {
            put(Slot::of_site_setting(setting), 0, value);
        }
        for (word, entries) in surface.table.bands.chunks(2).enumerate() {
            let packed = entries.iter().rfold(0, |word, &entry| word << 16 | i32::from(entry));
            put(Slot::of_listed(word), 0, packed);
        }
        let rows = surface.table.rows();
        for (index, (group, phases)) in rows.groups.iter().zip(rows.phases).enumerate() {
            for word in 0..SHADER_WORDS {
                put(Slot::of_shift(word), index, group.shift_at(word) as i32);
                for (pair, &value) in group.entries(phases, word).iter().enumerate() {
                    put(Slot::of_word(word), index * GROUP_PAIRS + pair, value);
                }
            }
        }
    }

    /// Both blocks: `trochoid_row(block, row)` is `blocks()[block][row]`.
    pub fn blocks(&self) -> &[[[i32; 4]; ROWS]; 2] {
        &self.0
    }
}
