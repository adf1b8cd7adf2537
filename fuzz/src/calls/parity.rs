//! Calls of the parity kit.

use super::outcome::{checked_output, handle, list, ok};
use super::{Host, take};
use std::slice;
use trochoid::parity::*;

impl Host<'_> {
    pub fn use_parity_kit(&mut self) {
        let args = &mut self.args;
        let (dialect, flags) = (args.choice(5), args.choice(2));
        // A whole shader is slow to print, so it is rare.
        let part = if args.rarely() { args.choice(2) } else { WAVE_PARITY_FUNCTION };
        let (kind, seed) = (args.choice(WAVE_PARITY_KINDS), args.number(1e9).to_bits());
        let mut case = handle(|out| wave_parity_create(kind, seed, out)).unwrap_or_default();
        assert_eq!(case.is_null(), kind >= WAVE_PARITY_KINDS);
        // SAFETY: the handle is live or null, and each array is as long as is said.
        unsafe {
            list(args, 1, |text, capacity, count| {
                wave_parity_shader(dialect, flags, part, text, capacity, count)
            });
            let data = checked_output(args.record(), |out| wave_parity_read(case.as_ref(), out));
            if let Some(data) = data.filter(|data: &wave_parity_data| data.word_bytes > 0) {
                let mut words = slice::from_raw_parts(data.expected, data.word_bytes / 4).to_vec();
                let (change, bytes) = (args.below(4) as i32, args.count(data.word_bytes));
                words[args.below(256) * 16 + args.below(16)] ^= change;
                let bytes = bytes.min(data.word_bytes);
                let passed = ok(wave_parity_compare(case.as_ref(), words.as_ptr().cast(), bytes));
                assert_eq!(passed, change == 0 && bytes == data.word_bytes);
            }
        }
        wave_parity_destroy(take(&mut case));
    }
}
