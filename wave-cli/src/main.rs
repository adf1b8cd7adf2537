//! The `trochoid` command.

fn main() {}
