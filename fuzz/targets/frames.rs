//! Fuzzes sequences of renderer calls.

#![cfg_attr(fuzzing, no_main)]

fuzz::target!(frames);
