//! The sidle command: view, judge and compare 2D collision methods on your own level.
