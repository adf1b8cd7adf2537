//! Fuzzes the readers of buoy records, spectra and points.

#![cfg_attr(fuzzing, no_main)]

fuzz::target!(tables);
