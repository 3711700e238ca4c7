//! What the criterion benchmarks share.

use std::time::Duration;

use criterion::Criterion;

/// Short runs of this many samples, since there are hundreds of benchmarks.
pub fn criterion(samples: usize) -> Criterion {
    Criterion::default()
        .sample_size(samples)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args()
}
