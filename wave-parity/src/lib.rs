//! The parity kit: proves that the shader library, on your GPU and through your graphics API, gives
//! the CPU's bits.
//!
//! Compile a [`TestShader`] once. For each [`ParityCase`], upload its table, texels and points, run
//! the shader once for each point, and give the words that it wrote to [`ParityCase::compare`].
//! The kit itself calls no graphics API.
//!
//! **Experimental.** Take the cases and the shader from one release.

#![no_std]

extern crate alloc;

mod call;
mod case;
mod error;
mod shader;

pub use case::{GROUP_SIZE, MAX_POSITIONS, ParityCase, Point};
pub use error::{Difference, Error};
pub use shader::TestShader;
pub use wave_core::cases::Kind;
