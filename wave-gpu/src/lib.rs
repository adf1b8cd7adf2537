//! Trochoid on wgpu.
