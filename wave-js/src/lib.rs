//! The npm package `trochoid`. It converts JavaScript's values and calls `wave-core`.
//!
//! The doc comments of what is exported become those of the package's types.

#![cfg(target_arch = "wasm32")]

mod body;
mod describe;
mod error;
mod hull;
mod input;
mod output;
mod query;
mod sea;
mod shader;
mod types;
