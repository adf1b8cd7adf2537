//! Queries on a sea: the surface at one time, the points that go in and the answers that come out.

pub(crate) mod breaker;
pub(crate) mod point;
#[cfg(feature = "alloc")]
pub(crate) mod precise;
pub(crate) mod ray;
pub(crate) mod sample;
#[cfg(feature = "alloc")]
pub(crate) mod series;
#[cfg(feature = "alloc")]
pub(crate) mod snapshot;
pub(crate) mod surface;
