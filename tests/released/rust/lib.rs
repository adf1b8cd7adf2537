//! The part of the released API that needs no allocator. The `embedded` suite builds it so.

#![no_std]
#![allow(unused, deprecated, clippy::all, reason = "this code is frozen, and only compiled")]

#[macro_use]
mod assertions;
#[rustfmt::skip]
#[path = "api/core_without_alloc.rs"]
mod core_without_alloc;
