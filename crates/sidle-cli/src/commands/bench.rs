//! `sidle bench`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use sidle_lab::bench::{Bench, Measurement, Report, Workload};
use sidle_lab::{Comparison, Registry};

use crate::args::{LevelOptions, ResolverArgs, ShapeArgs, parse_bodies};
use crate::output::{Output, Table, warn, with_progress};

#[derive(clap::Args)]
pub struct Args {
    /// A level file, or the name of a built-in level [default: each workload's own map]
    level: Option<PathBuf>,
    #[command(flatten)]
    level_options: LevelOptions,
    /// The workloads (see `sidle list`) [default: walk,walk-batch,dash,shapes,crowd]
    #[arg(short, long, alias = "workload", value_name = "WORKLOAD,...", value_delimiter = ',')]
    workloads: Vec<String>,
    #[command(flatten)]
    resolvers: ResolverArgs,
    #[command(flatten)]
    shape: ShapeArgs,
    /// The bodies' speed, in tiles a second, on every workload but dash [default: 5]
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    speed: Option<f64>,
    /// Steps a second, on every workload but dash [default: 60]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    fps: Option<f64>,
    /// The number of bodies [default: 10000, 150 for door, or the crowd that LEVEL has room for]
    #[arg(long, value_name = "N", value_parser = parse_bodies)]
    bodies: Option<usize>,
    /// The threads for resolvers that can use several [default: 1, or 2 with --contrasts]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The time to stay within, by giving slow resolvers fewer bodies [default: 60, or 180 with
    /// --bodies]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seconds: Option<u32>,
    /// Time pairs that differ in one thing: shape, kind of tile, nudge, map size, threads, a plain loop
    #[arg(long, conflicts_with_all = ["level", "workloads", "resolvers", "bodies", "seconds", "radius", "size", "speed", "fps"])]
    contrasts: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, registry: &Registry, out: &mut Output) -> anyhow::Result<ExitCode> {
    let bench = plan(&args, registry)?;
    if cfg!(debug_assertions) {
        warn("this is a debug build, so the times mean little; build with --release");
    }
    let report = with_progress(|progress| bench.run(progress))?;
    if args.json {
        out.json(&report)?;
    } else {
        print(&report, out)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn plan(args: &Args, registry: &Registry) -> anyhow::Result<Bench> {
    let workloads = workloads(args)?;
    if args.contrasts {
        return Ok(Bench::contrasts(args.threads.unwrap_or(2).into())?);
    }
    let bench = match args.resolvers.choices(registry)? {
        Some(resolvers) => Bench::new(&workloads, &resolvers),
        None => Bench::of_registry(&workloads, registry),
    };
    // Someone who names a number of bodies would rather wait than get fewer.
    let usual_seconds = Bench::SECONDS * if args.bodies.is_some() { 3.0 } else { 1.0 };
    Ok(bench
        .with_threads(args.threads.unwrap_or(1).into())
        .with_seconds(args.seconds.map_or(usual_seconds, f64::from)))
}

fn workloads(args: &Args) -> anyhow::Result<Vec<Workload>> {
    let named = args.workloads.iter().map(|name| Workload::named(name.trim()));
    let mut workloads = named.collect::<Result<Vec<_>, _>>()?;
    let level = args.level_options.load_if_given(args.level.as_deref())?;
    match level.map(|level| Arc::new(level.into_world())) {
        None if workloads.is_empty() => workloads = Workload::standard(),
        None => {}
        Some(world) if workloads.is_empty() => {
            let standard = Workload::standard();
            workloads.extend(standard.iter().filter_map(|one| one.on_level(world.clone())));
        }
        Some(world) => {
            for workload in &mut workloads {
                match workload.on_level(world.clone()) {
                    Some(moved) => *workload = moved,
                    None => {
                        warn(format_args!("{} runs on its own map, not LEVEL", workload.name()))
                    }
                }
            }
        }
    }
    workloads.into_iter().map(|workload| adjust(workload, args)).collect()
}

/// The workload with the bodies and the pace that were asked for.
fn adjust(mut workload: Workload, args: &Args) -> anyhow::Result<Workload> {
    if let Some(shape) = args.shape.shape()? {
        workload = workload.with_shape(shape)?;
    }
    if args.speed.is_some() || args.fps.is_some() {
        let speed = args.speed.unwrap_or(Comparison::SPEED);
        workload = workload.with_pace(speed, args.fps.unwrap_or(Comparison::FPS))?;
        if workload.has_own_pace() {
            warn(format_args!("{} keeps its own pace, not --speed and --fps", workload.name()));
        }
    }
    Ok(args.bodies.into_iter().fold(workload, Workload::with_bodies))
}

fn print(report: &Report, out: &mut Output) -> std::io::Result<()> {
    let results = &report.results;
    for group in results.chunk_by(|a, b| a.workload == b.workload) {
        writeln!(out, "{}", table(group))?;
    }
    for one in &report.unsupported {
        writeln!(out, "{} on {}: not supported", one.resolver, one.workload)?;
    }
    if !report.contrasts.is_empty() {
        let mut table = Table::with_numbers(1..2);
        table.row(["contrast", "time", "same hash"]);
        for one in &report.contrasts {
            let is_same = if one.same_hash { "yes" } else { "no" };
            table.row([&one.summary, &format!("{:.2}x", one.ratio), is_same]);
        }
        writeln!(out, "{table}")?;
    }

    writeln!(out, "ns: for one body and one step. covered: of the distance asked.")?;
    writeln!(out, "in wall, overlap (mean/99th percentile/worst): depths in tiles.")?;
    if results.iter().any(|one| one.versus_engine.is_some()) {
        writeln!(out, "speed: against the faster engine. The engines also do rotation, any shape")?;
        writeln!(out, "  and real dynamics, which Sidle does not.")?;
    }
    if results.iter().any(|one| one.bodies < one.workload_bodies) {
        writeln!(out, "*: fewer bodies than the workload has, to save time; see --seconds.")?;
    }
    if results.iter().any(|one| one.answers.doubt().is_some()) {
        writeln!(
            out,
            "!: it entered walls or barely moved, so its time is not for the same work."
        )?;
    }
    Ok(())
}

/// The results of one workload.
fn table(results: &[Measurement]) -> Table {
    let has_threads = results.iter().any(|one| one.threads > 1);
    let has_speed = results.iter().any(|one| one.versus_engine.is_some());
    let has_overlap = results[0].answers.overlap.is_some();
    let has_exits = results[0].answers.exits_per_second.is_some();
    let is_shown =
        [true, true, has_threads, true, has_speed, true, true, has_overlap, has_exits, true];
    let shown = |cells: [String; 10]| {
        cells.into_iter().zip(is_shown).filter_map(|(cell, is_shown)| is_shown.then_some(cell))
    };

    let mut table = Table::with_numbers(1..usize::MAX);
    let name = results[0].workload;
    let header = [
        name, "bodies", "threads", "ns ", "speed", "covered", "in wall", "overlap", "exits/s",
        "hash",
    ];
    table.row(shown(header.map(String::from)));
    for one in results {
        let answers = &one.answers;
        let fewer = if one.bodies < one.workload_bodies { "*" } else { "" };
        let doubt = if answers.doubt().is_some() { '!' } else { ' ' };
        let overlap = answers.overlap.unwrap_or_default();
        table.row(shown([
            format!("  {}", one.resolver),
            format!("{fewer}{}", one.bodies),
            one.threads.to_string(),
            format!("{:.1}{doubt}", one.ns_per_body_step),
            one.versus_engine.map_or("-".into(), |ratio| match ratio {
                ..10.0 => format!("{ratio:.2}x"),
                _ => format!("{ratio:.0}x"),
            }),
            format!("{:.1}%", answers.covered * 100.0),
            format!("{:.5}", answers.penetration),
            format!("{:.3}/{:.3}/{:.3}", overlap.mean, overlap.p99, overlap.worst),
            format!("{:.1}", answers.exits_per_second.unwrap_or_default()),
            answers.hash.clone(),
        ]));
    }
    table
}
