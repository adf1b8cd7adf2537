//! Sequences of renderer calls alone. They need no hull, which is most of the other calls' time.

use super::Host;
use crate::Rng;

/// As [`super::check`], and each frame's commands keep the rules of a back end.
pub fn check(input: &[u8]) -> bool {
    let mut host = Host::new(input);
    if host.args.below(4) == 0 {
        host.set_site();
    }
    let started = !host.surface.is_null();
    host.render(6);
    (0..4).for_each(|which| host.destroy(which));
    started
}

/// Programs whose every number is a usual one.
pub fn seeds() -> Vec<Vec<u8>> {
    super::programs(8, 3000)
}

/// Makes one number unusual.
pub fn mutate(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    super::mutate(input, rng)
}
