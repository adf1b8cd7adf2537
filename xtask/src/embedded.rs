//! Builds for a microcontroller, which fails if the standard library or an allocator leaks in.

use crate::shell::{Result, run};
use crate::target::Target;

pub const TRIPLE: &str = "thumbv7em-none-eabihf";

pub fn check() -> Result {
    let target = Target::ensure(TRIPLE)?;
    run(&mut target.cargo("build --package example-bare-metal"))?;
    run(&mut target.cargo("check --package released"))?;
    run(&mut target.cargo("check --package wave-core --no-default-features --features alloc"))
}
