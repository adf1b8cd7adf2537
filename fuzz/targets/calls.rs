//! Fuzzes sequences of C calls.

#![cfg_attr(fuzzing, no_main)]

fuzz::target!(calls);
