//! Fuzzes the readers of height maps.

#![cfg_attr(fuzzing, no_main)]

fuzz::target!(maps);
