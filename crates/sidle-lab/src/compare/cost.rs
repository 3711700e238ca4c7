//! Costs and crowds, from the benchmarks' own workloads with the user's level, body and speed.

use std::sync::Arc;

use sidle::World;

use super::Comparison;
use crate::bench::{Bench, Measurement, Workload};
use crate::{Choice, Error};

/// Enough that the branch predictor cannot learn their moves.
const WALKERS: usize = 1_000;
/// A crowd is far more work than the walkers are.
const CROWD_TIME_FACTOR: f64 = 6.0;

/// One resolver's `walk` and `crowd`. A resolver that does not support one has none.
pub(super) struct Costs(Vec<Measurement>);

impl Costs {
    /// With no level, the workloads run on their own maps.
    pub fn measure(
        settings: &Comparison,
        resolvers: &[Choice],
        level: Option<&World>,
        progress: impl Fn(f64, &str) + Sync,
    ) -> Result<Self, Error> {
        let level = level.cloned().map(Arc::new);
        let mut plans = vec![("walk", WALKERS, settings.seconds)];
        plans.extend(
            settings.bodies.map(|bodies| ("crowd", bodies, settings.seconds * CROWD_TIME_FACTOR)),
        );

        let mut results = Vec::new();
        for (index, &(name, bodies, seconds)) in plans.iter().enumerate() {
            let own_map = Workload::named(name)?
                .in_view(settings.view)
                .with_bodies(bodies)
                .with_right_of_way(settings.has_right_of_way);
            let own_map =
                own_map.with_shape(settings.shape()?)?.with_pace(settings.speed, settings.fps)?;
            let workload =
                level.clone().and_then(|level| own_map.on_level(level)).unwrap_or(own_map);
            let bench = Bench::new(&[workload], resolvers).with_seconds(seconds);
            let progress =
                |done, what: &str| progress((index as f64 + done) / plans.len() as f64, what);
            results.extend(bench.run(progress)?.results);
        }
        Ok(Self(results))
    }

    pub fn of(&self, resolver: &str, workload: &str) -> Option<&Measurement> {
        self.0.iter().find(|result| result.resolver == resolver && result.workload == workload)
    }
}
