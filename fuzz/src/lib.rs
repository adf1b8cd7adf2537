//! What the fuzz targets do. Each has a module with three functions:
//!
//! - `check` panics if the product mishandles an input, and says whether it was accepted.
//! - `seeds` gives inputs that are accepted.
//! - `mutate` changes an input in a way that suits its format. It takes turns with libFuzzer's own.

pub mod calls;
pub mod images;
pub mod maps;
pub mod mesh;
pub mod saved;
pub mod scene;
pub mod tables;

mod mutation;
mod properties;

pub use calls::frames;
pub use mutation::Rng;

use std::fs;
use std::path::Path;

/// Defines the fuzz target for the module of this name.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(
            init: $crate::write_corpus(stringify!($name), $crate::$name::seeds()),
            |input: &[u8]| {
                $crate::$name::check(input);
            }
        );

        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
            if seed % 3 == 0 {
                return libfuzzer_sys::fuzzer_mutate(buffer, size, max_size);
            }
            let changed = $crate::$name::mutate(&buffer[..size], &mut $crate::Rng::new(seed));
            let size = changed.len().min(max_size);
            buffer[..size].copy_from_slice(&changed[..size]);
            size
        });

        #[cfg(not(fuzzing))]
        fn main() {
            for path in std::env::args_os().skip(1) {
                let accepted = $crate::$name::check(&std::fs::read(&path).unwrap());
                println!("{}: {}", path.display(), if accepted { "accepted" } else { "refused" });
            }
        }
    };
}

/// Writes a target's seeds to its `cargo fuzz` corpus.
pub fn write_corpus(target: &str, seeds: Vec<Vec<u8>>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
    }
}
