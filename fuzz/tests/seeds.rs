//! Each target accepts its seeds, so that a fuzzer starts behind the parsers, and survives a few
//! fixed changes to them.

use fuzz::Rng;

macro_rules! try_seeds {
    ($($target:ident)*) => {$(
        #[test]
        fn $target() {
            for (seed, index) in fuzz::$target::seeds().iter().zip(0..) {
                assert!(fuzz::$target::check(seed), "seed {index} is refused");
                fuzz::$target::check(&fuzz::$target::mutate(seed, &mut Rng::new(index)));
            }
        }
    )*};
}

try_seeds!(saved scene tables maps images mesh calls frames);
