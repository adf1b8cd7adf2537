//! Fuzzes scene files.

#![cfg_attr(fuzzing, no_main)]

fuzz::target!(scene);
