//! What each of `sweep`'s quick routes saves, on the workload that it is there for.

use sidle::{Move, Outcome, Probe, Resolver, Route, Shape, Sweep};
use sidle_benches::{rounded, table};
use sidle_lab::bench::{Bench, Workload};
use sidle_lab::{Entry, Registry};

/// `sweep` with a route left out.
struct Without(Route);

impl Resolver for Without {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let mut routes = Route::ALL.into_iter().filter(|route| *route != self.0);
        let outcome = routes.find_map(|route| route.resolve(&Sweep::new(), request, probe));
        outcome.expect("the general route takes every move")
    }
}

pub fn measure() -> anyhow::Result<String> {
    let capsules = Workload::named("open")?.with_shape(Shape::capsule([0.7, 1.6])?)?;
    let cases = [
        (Route::TileKernel, "tile kernel", "`walk`", Workload::named("walk")?),
        (Route::OpenFloor, "open floor", "`open`, with capsules", capsules),
        (Route::Projection, "projection", "`shapes`", Workload::named("shapes")?),
        (Route::TileMarch, "tile march", "`dash`", Workload::named("dash")?),
    ];
    let mut rows = Vec::new();
    for (route, name, shown, workload) in cases {
        let registry = Registry::builtin().with(Entry::new("without", name, Without(route)))?;
        let choices = [registry.choose("sweep")?, registry.choose("without")?];
        let report = Bench::new(&[workload], &choices).run(|_, _| ())?;
        let [with, without] = [0, 1].map(|rank| report.results[rank].ns_per_body_step);
        let gain = format!("{}x", rounded(without / with));
        rows.push(vec![name.into(), shown.into(), rounded(with), rounded(without), gain]);
    }
    Ok(table("Route", ["Workload", "With it, ns", "Without, ns", "Gain"].map(String::from), rows))
}
