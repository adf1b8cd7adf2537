//! Builds wave-core for a microcontroller, which fails if the standard library leaks in.

use crate::shell::{Result, run};
use crate::target::Target;

pub fn check() -> Result {
    let target = Target::ensure("thumbv7em-none-eabihf")?;
    run(&mut target.cargo("build --package wave-core --no-default-features"))?;
    run(&mut target.cargo("check --package wave-core --no-default-features --features alloc"))
}
