//! Fuzzes the readers of height images.

#![cfg_attr(fuzzing, no_main)]

fuzz::target!(images);
