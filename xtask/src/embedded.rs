//! Builds for a microcontroller, which fails if the standard library or an allocator leaks in.

use crate::shell::{Result, run};
use crate::target::Target;

pub fn check() -> Result {
    let target = Target::ensure("thumbv7em-none-eabihf")?;
    run(&mut target.cargo("build --package example-bare-metal"))?;
    run(&mut target.cargo("check --package wave-core --no-default-features --features alloc"))
}
