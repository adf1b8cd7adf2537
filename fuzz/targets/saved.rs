//! Fuzzes saved seas and changes of weather.

#![cfg_attr(fuzzing, no_main)]

fuzz::target!(saved);
