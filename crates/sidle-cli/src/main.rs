//! The `sidle` binary.

fn main() {}
