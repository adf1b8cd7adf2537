//! Fuzzes model files, their repair and their clipping.

#![cfg_attr(fuzzing, no_main)]

fuzz::target!(mesh);
