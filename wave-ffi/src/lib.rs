//! Trochoid: water whose CPU and GPU give the same bits. This is its C interface, for C99 and C++.
//!
//! A wave_sea is the water for all time. A wave_surface is that sea at one time, and answers
//! queries. A wave_hull is a shape that floats, and a wave_body gives it a mass and a pose. A
//! wave_world steps bodies together, with their lines and their wakes.
//!
//! ```c
//! wave_sea *sea = NULL;
//! wave_surface *surface = NULL;
//! wave_vec2 point = {12.0, -3.5};
//! double height;
//! if (wave_sea_open("storm", NULL, &sea) || wave_surface_create(sea, 12.5, &surface) ||
//!     wave_surface_height(surface, point, &height))
//!     puts(wave_last_error());
//! wave_surface_destroy(surface);
//! wave_sea_destroy(sea);
//! ```
//!
//! Errors. A call that can fail returns a wave_status. On failure it has written nothing, and
//! wave_last_error names the field and its rule. A pointer may be NULL only where that is said, or
//! where its count is 0. NaN is always refused.
//!
//! Units. Time is in seconds, mass in kilograms and angles in degrees. A sea and a hull are each
//! made with a wave_axes, and all that goes in or out is then in those axes. "Units" below are its
//! unit of length, and a force is in kg*unit/s^2. What is marked "m" is in metres whatever the axes.
//!
//! Ownership. What you pass is copied during the call. Free each handle that you are given with its
//! destroy function, which accepts NULL, and handles may be destroyed in any order. An output must
//! not overlap an input.
//!
//! Threads. Any number of threads may use a handle at once through const pointers. A call that takes
//! a non-const handle needs it to itself: while a surface is set, no other thread may set or query it.
//! Only a sea's weather and site may change while others use the sea. The library starts no thread
//! and reads no clock.
//!
//! Floating point. On x86 and ARM, no call traps or gives other bits, whatever the thread has set:
//! unmasked exceptions, flush-to-zero, denormals-are-zero, a rounding mode or an x87 precision. Its
//! modes and its exception flags are as you left them on return, and inside your callbacks. Other
//! processors must be in their default modes.
//!
//! Stack. Making and setting a surface, queries, steps, the shader's table and changes of weather run
//! on a stack of 48 KiB, such as a fiber's. Give other calls 256 KiB.
//!
//! Structs. A struct that begins with `size` may gain fields in later releases, and a program built
//! against this header will still work. Start each from its _INIT macro, which sets the size and the
//! defaults. That holds for outputs too, but in an array of outputs only the first needs it. A struct with
//! no `size` never changes.
//!
//! Lists. A function that ends in (items, capacity, count) writes a list and its length. Pass NULL
//! and 0 to learn the length alone. Any other capacity that is too small is an error.

#![allow(non_camel_case_types, reason = "the names are the header's")]
#![cfg_attr(not(feature = "scenes"), allow(dead_code, reason = "only scenes take text"))]
#![allow(unsafe_code, reason = "C passes raw pointers")]
#![allow(clippy::missing_safety_doc, reason = "the rules above hold for every function")]

// Each of these is a section of the header, in this order.
pub mod status;

pub mod geometry;

pub mod waves;

pub mod sea;

pub mod weather;

pub mod surface;

pub mod query;

pub mod wind;

pub mod fittings;

pub mod hull;

pub mod mass;

pub mod body;

pub mod scratch;

pub mod step;

pub mod immersion;

pub mod world;

pub mod lines;

pub mod events;

pub mod surf;

pub mod site;

pub mod places;

pub mod coast;

#[cfg(feature = "scenes")]
pub mod scene;

pub mod shader;

#[cfg(feature = "scenes")]
pub mod parity;

// These are the sections of trochoid_renderer.h.

#[cfg(feature = "renderer")]
pub mod look;

#[cfg(feature = "renderer")]
#[allow(missing_docs, reason = "a comment covers each run of constants")]
pub mod textures;

#[cfg(feature = "renderer")]
pub mod objects;

#[cfg(feature = "renderer")]
pub mod lights;

#[cfg(feature = "renderer")]
#[allow(missing_docs, reason = "a comment covers each run of constants")]
pub mod frame;

#[cfg(feature = "renderer")]
#[allow(missing_docs, reason = "the names say it")]
pub mod pipelines;

#[cfg(feature = "renderer")]
#[allow(missing_docs, reason = "the names say it")]
pub mod commands;

#[cfg(feature = "renderer")]
#[allow(missing_docs, reason = "a comment covers each run of constants")]
pub mod renderer;

mod batch;
mod fenv;
mod memory;
#[cfg(feature = "renderer")]
mod plan;

pub use memory::Record;
