//! Criterion benchmarks over the lab's workloads.
