//! Small programs to read and copy from.
