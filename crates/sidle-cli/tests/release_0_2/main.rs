//! What release 0.2 adds to the API and the command line.

mod bench;
mod crowds;
