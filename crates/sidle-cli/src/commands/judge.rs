//! `sidle judge`: the faults in a trace from anywhere.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use sidle_judge::{Fault, FaultKind, Row, Scene, Shape, Trace};
use sidle_lab::bridge;

use crate::args::{LevelOptions, ShapeArgs, SideViewArgs};
use crate::output::{Output, Table, counted, warn};

const FOUND_A_FAULT: u8 = 1;

/// How many spells the text lists. The JSON has every fault.
const SPELLS_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, or the name of a built-in level
    #[arg(id = "LEVEL")]
    level: PathBuf,
    /// CSV with the columns step, dx, dy, x, y and perhaps body and drop; - for standard input
    #[arg(value_name = "TRACE.csv")]
    trace: PathBuf,
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    options: LevelOptions,
    #[command(flatten)]
    side: SideViewArgs,
    /// The trace is in pixels, this many to a tile's width. The shape and the report stay in tiles
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    pixels: Option<f64>,
    /// The trace's positions are rounded to multiples of this, such as 1 for whole pixels
    #[arg(long, value_name = "STEP", value_parser = parse_positive)]
    rounding: Option<f64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report {
    version: u32,
    bodies: usize,
    /// The moves judged, of all bodies together.
    steps: usize,
    faults: Vec<Fault>,
}

/// Faults of one kind that one body has in consecutive steps.
struct Spell {
    first: Fault,
    last_step: u64,
    worst: f64,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<ExitCode> {
    let shape = bridge::shape(args.shape.required()?)?;
    let per_tile = args.pixels.unwrap_or(1.0);
    let rounding = args.rounding.map_or(0.0, |step| step / per_tile);
    ensure!(rounding <= 0.5, "--rounding is over half a tile; for a trace in pixels add --pixels");
    let view = args.side.view()?;
    let scene =
        bridge::scene_in(args.options.load(&args.level)?.world(), view)?.with_rounding(rounding);
    let trace = read(&args.trace, per_tile)?;

    let mut seen = HashSet::new();
    let starts: Vec<_> = trace.rows().iter().filter(|row| seen.insert(row.body)).collect();
    let steps = trace.rows().len() - starts.len();
    warn_of_bad_starts(&scene, shape, &starts);
    if steps == 0 {
        warn("the trace has a start but no steps, so there is nothing to judge");
    }

    let faults = trace.judge(&scene, shape);
    let report = Report { version: 1, bodies: starts.len(), steps, faults };
    if args.json {
        out.json(&report)?;
    } else {
        report.write(out)?;
    }
    Ok(if report.faults.is_empty() { ExitCode::SUCCESS } else { FOUND_A_FAULT.into() })
}

/// The trace, in tiles.
fn read(path: &Path, per_tile: f64) -> anyhow::Result<Trace> {
    let trace = if path == "-" {
        Trace::from_reader(io::stdin().lock()).context("standard input")?
    } else {
        Trace::load(path)?
    };
    if per_tile == 1.0 {
        return Ok(trace);
    }
    let scaled = |pair: [f64; 2]| pair.map(|value| value / per_tile);
    let in_tiles = |row: &Row| {
        Row::new(row.step, row.body, scaled(row.motion), scaled(row.position))
            .with_drop(row.is_dropping())
    };
    Ok(Trace::from_rows(trace.rows().iter().map(in_tiles).collect())?)
}

/// A start inside a wall is no fault, but is more often a mistake in the trace than meant.
fn warn_of_bad_starts(scene: &Scene, shape: Shape, starts: &[&Row]) {
    const NOTABLE_DEPTH: f64 = 0.05;
    let is_inside = |row: &&&Row| scene.penetration(shape, row.position) > NOTABLE_DEPTH;
    if let Some(Row { body, position: [x, y], .. }) = starts.iter().find(is_inside) {
        warn(format_args!(
            "body {body} starts inside an obstacle, at {x},{y}. If that is not meant: x and y are \
             the body's centre, y grows down, and the unit is the tile unless --pixels is given"
        ));
    }
}

impl Report {
    fn write(&self, out: &mut Output) -> io::Result<()> {
        let (steps, bodies) =
            (counted(self.steps, "step", "steps"), counted(self.bodies, "body", "bodies"));
        if self.faults.is_empty() {
            return writeln!(out, "No faults in {steps} of {bodies}.");
        }
        let faults = counted(self.faults.len(), "fault", "faults");
        writeln!(out, "{faults} in {steps} of {bodies}.\n\n{}", self.by_kind())?;

        let spells = self.spells();
        let mut table = Table::with_numbers(1..6);
        table.row(["kind", "body", "steps", "x", "y", "worst"]);
        for Spell { first, last_step, worst } in spells.iter().take(SPELLS_LISTED) {
            let steps = match first.step {
                only if only == *last_step => only.to_string(),
                step => format!("{step}-{last_step}"),
            };
            let [x, y, worst] = [first.x, first.y, *worst].map(distance);
            table.row([first.kind.to_string(), first.body.to_string(), steps, x, y, worst]);
        }
        write!(out, "{table}")?;
        if spells.len() > SPELLS_LISTED {
            writeln!(out, "... and {} more; --json lists all.", spells.len() - SPELLS_LISTED)?;
        }
        Ok(())
    }

    fn by_kind(&self) -> Table {
        let mut table = Table::with_numbers(1..3);
        table.row(["kind", "count", "worst", "meaning"]);
        for &kind in FaultKind::ALL {
            let faults = self.faults.iter().filter(|fault| fault.kind == kind);
            if let Some(worst) = faults.clone().map(|fault| fault.amount).reduce(f64::max) {
                let (count, worst) = (faults.count().to_string(), distance(worst));
                table.row([kind.name(), &count, &worst, kind.meaning()]);
            }
        }
        table
    }

    fn spells(&self) -> Vec<Spell> {
        let mut spells: Vec<Spell> = Vec::new();
        let mut latest = HashMap::new();
        for &fault in &self.faults {
            let index = latest.entry((fault.body, fault.kind)).or_insert(usize::MAX);
            match spells.get_mut(*index).filter(|spell| spell.last_step + 1 == fault.step) {
                Some(spell) => {
                    (spell.last_step, spell.worst) = (fault.step, spell.worst.max(fault.amount));
                }
                None => {
                    *index = spells.len();
                    spells.push(Spell { first: fault, last_step: fault.step, worst: fault.amount });
                }
            }
        }
        spells
    }
}

fn distance(tiles: f64) -> String {
    if tiles.abs() < 1e7 { format!("{tiles:.4}") } else { format!("{tiles:.2e}") }
}

pub(super) fn parse_positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|value: &f64| value.is_normal() && *value > 0.0)
        .ok_or("expected a number above 0")
}
