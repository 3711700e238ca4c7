//! The page's tables, in Markdown.

use sidle_benches::{MAP_SIDES, rounded, table};
use sidle_lab::bench::{Measurement, Report, Workload};
use sidle_lab::{Entry, Registry};

use crate::matrix::Matrix;

/// The README's rows for the standard workloads.
const HEADLINES: [(&str, &str); 5] = [
    ("walk-batch", "best case: small circles walking among plain tiles, in one call for all"),
    ("walk", "the same, in one call for each"),
    ("dash", "dashing three tiles a step"),
    ("shapes", "walking among 5,000 polygons"),
    ("crowd", "in a crowd of 10,000 that push each other"),
];

/// The README's table: the matrix, and then the standard workloads.
pub fn headline(matrix: &Matrix, report: &Report) -> String {
    let (cells, worst) = (matrix.cells(), matrix.worst());
    let of_matrix =
        |what: String, ns, ratio| vec![what, rounded(ns), format!("**{}x**", rounded(ratio))];
    let typical =
        format!("**typical:** the geometric mean of {cells} mixes of level, body and pace");
    let leading = [
        of_matrix(typical, matrix.typical(|cell| cell.ns), matrix.typical(|cell| cell.ratio)),
        of_matrix(format!("**worst** of those: {}", worst.name), worst.ns, worst.ratio),
    ];
    let others = HEADLINES.map(|(workload, what)| {
        let [ns, ratio] = [time, ratio].map(|show| cell(report, workload, "sweep", show));
        vec![what.into(), ns, ratio]
    });
    let header = ["Nanoseconds a body", "Against the faster of Rapier and Box2D"];
    table("`sweep`, on one thread", header.map(String::from), leading.into_iter().chain(others))
}

pub fn ratios(report: &Report, registry: &Registry) -> String {
    let engines = registry.entries().iter().filter(|entry| entry.is_engine()).map(Entry::id);
    let ids: Vec<_> = ["sweep"].into_iter().chain(engines).collect();
    let rows = Workload::standard().into_iter().map(|workload| {
        let times = ids.iter().map(|id| cell(report, workload.name(), id, time));
        let ratio = format!("**{}**", cell(report, workload.name(), "sweep", ratio));
        [code(workload.name())].into_iter().chain(times).chain([ratio]).collect()
    });
    let times = ids.iter().map(|id| format!("`{id}`, ns"));
    table("Workload", times.chain(["Ratio".into()]), rows)
}

pub fn costs(report: &Report, registry: &Registry) -> String {
    by_workload(report, registry, time)
}

pub fn answers(report: &Report, registry: &Registry) -> String {
    by_workload(report, registry, |one| {
        format!("{:.0}%, {}", one.answers.covered * 100.0, depth(one.answers.penetration))
    })
}

pub fn crowd(report: &Report) -> String {
    let rows = report.results.iter().filter_map(|one| {
        let overlap = one.answers.overlap?;
        let depths = [overlap.mean, overlap.p99, overlap.worst].map(|depth| format!("{depth:.3}"));
        Some([code(&one.resolver), one.bodies.to_string()].into_iter().chain(depths).collect())
    });
    table("Resolver", ["Bodies", "Mean", "99th percentile", "Worst"].map(String::from), rows)
}

pub fn map_size(report: &Report, registry: &Registry) -> String {
    let rows = crate::usual(registry).into_iter().map(|entry| {
        let results = report.results.iter().filter(|one| one.resolver == entry.id());
        let times = results.map(|one| rounded(one.ns_per_body_step));
        [code(entry.id())].into_iter().chain(times).collect()
    });
    table("Resolver", MAP_SIDES.map(|side| format!("{side}²")), rows)
}

pub fn contrasts(report: &Report) -> String {
    let rows = report.contrasts.iter().map(|one| {
        let is_same = if one.same_hash { "yes" } else { "no" };
        vec![one.summary.clone(), format!("{:.2}x", one.ratio), is_same.into()]
    });
    table("Contrast", ["Time", "Same bits"].map(String::from), rows)
}

fn by_workload(report: &Report, registry: &Registry, show: fn(&Measurement) -> String) -> String {
    let workloads = Workload::standard();
    let rows = crate::usual(registry).into_iter().map(|entry| {
        let cells = workloads.iter().map(|one| cell(report, one.name(), entry.id(), show));
        [code(entry.id())].into_iter().chain(cells).collect()
    });
    table("Resolver", workloads.iter().map(|one| code(one.name())), rows)
}

pub fn find<'a>(report: &'a Report, workload: &str, id: &str) -> Option<&'a Measurement> {
    report.results.iter().find(|one| one.workload == workload && one.resolver == id)
}

fn cell(report: &Report, workload: &str, id: &str, show: fn(&Measurement) -> String) -> String {
    find(report, workload, id).map_or("not supported".into(), show)
}

fn time(one: &Measurement) -> String {
    let doubt = if one.answers.doubt().is_some() { " †" } else { "" };
    format!("{}{doubt}", rounded(one.ns_per_body_step))
}

fn ratio(one: &Measurement) -> String {
    one.versus_engine.map_or("not measured".into(), |ratio| format!("{}x", rounded(ratio)))
}

fn depth(tiles: f64) -> String {
    match tiles {
        ..1e-4 => "0".into(),
        ..0.1 => format!("{tiles:.4}"),
        ..=8.0 => format!("{tiles:.2}"),
        _ => "over 8".into(),
    }
}

fn code(name: &str) -> String {
    format!("`{name}`")
}
