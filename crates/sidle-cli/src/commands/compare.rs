//! `sidle compare`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use sidle_lab::Registry;
use sidle_lab::compare::{Comparison, Report, Sheet, Source};
use sidle_levels::Level;

use crate::args::{GravityArgs, LevelOptions, ResolverArgs, ShapeArgs, parse_bodies};
use crate::output::{Output, Table, plain, with_progress};
use crate::program::ProgramArgs;

/// Of the terminal.
const COLUMNS: usize = 100;
/// A longer id gets a line of its own, so that the table still fits.
const ID_COLUMNS: usize = 22;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, or the name of a built-in level [default: the built-in scenarios]
    level: Option<PathBuf>,
    #[command(flatten)]
    level_options: LevelOptions,
    #[command(flatten)]
    resolvers: ResolverArgs,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    side: GravityArgs,
    /// The body's speed, in tiles a second
    #[arg(long, value_name = "V", default_value_t = Comparison::SPEED)]
    speed: f64,
    /// Steps a second
    #[arg(long, value_name = "N", default_value_t = Comparison::FPS)]
    fps: f64,
    /// Also measure the overlap and cost of a crowd of this many
    #[arg(long, value_name = "N", value_parser = parse_bodies)]
    bodies: Option<usize>,
    /// In a crowd, have a body wait for the one ahead and step aside from one that it meets head-on
    #[arg(long)]
    right_of_way: bool,
    /// The same seed finds the same faults
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The moves to hunt with, for each resolver: more find rarer faults
    #[arg(long, value_name = "N", default_value_t = Comparison::EFFORT)]
    effort: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also write the report as one page, with maps, pictures and charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: Args, registry: &Registry, out: &mut Output) -> anyhow::Result<ExitCode> {
    let view = args.side.view()?;
    let level = args.level_options.load_if_given(args.level.as_deref())?;
    let registry = &args.program.register(registry, level.as_ref())?;
    let resolvers = args
        .program
        .choices(registry, &args.resolvers)?
        .unwrap_or_else(|| registry.choices_in(view));
    let comparison = Comparison::new(resolvers)
        .in_view(view)
        .with_shape(args.shape.shape()?)
        .with_speed(args.speed)
        .with_fps(args.fps)
        .with_bodies(args.bodies.unwrap_or(1))
        .with_right_of_way(args.right_of_way)
        .with_seed(args.seed)
        .with_effort(args.effort)
        .with_program(program());
    if let Some(page) = &args.html {
        check_destination(page, level.as_ref())?;
    }

    let report = with_progress(|progress| match level.as_ref().zip(args.level.as_deref()) {
        Some((level, path)) => {
            comparison.run(level.world(), source(path, &args.level_options), progress)
        }
        None => comparison.run_scenarios(progress),
    })?;

    if args.json {
        out.json(&report)?;
    } else {
        print(&report, out)?;
    }
    if let Some(page) = &args.html {
        std::fs::write(page, report.html()?)
            .with_context(|| format!("cannot write {}", page.display()))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A resolver from outside can be replayed only by the program that registered it.
fn program() -> String {
    let called = std::env::args_os().next().map(PathBuf::from);
    let other = called.filter(|path| path.file_stem().is_some_and(|name| name != "sidle"));
    other.map_or("sidle".into(), |path| path.display().to_string())
}

fn source(path: &Path, options: &LevelOptions) -> Source {
    let flags = options.load_options().flags().into_iter();
    let source = Source::new(path.display().to_string());
    flags.fold(source, |source, (flag, value)| source.with_flag(flag, value.as_deref()))
}

/// Refuses, before the long run, a page that cannot be written or would replace the level.
fn check_destination(page: &Path, level: Option<&Level>) -> anyhow::Result<()> {
    let name = page.display();
    let folder = page.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "cannot write {name}: there is no folder {}", folder.display());
    ensure!(!page.is_dir(), "cannot write {name}: it is a folder");
    let is_level = level.is_some_and(|level| level.is_read_from(page));
    ensure!(!is_level, "--html would overwrite {name}, which the level is read from");
    Ok(())
}

/// The answer comes last, where the terminal leaves it in view.
fn print(report: &Report, out: &mut Output) -> io::Result<()> {
    writeln!(out, "The faults")?;
    for kind in report.kinds() {
        writeln!(out, "  {kind:<12} {}", kind.meaning())?;
    }
    writeln!(out)?;
    for verdict in report.ranked() {
        let cases: Vec<_> =
            verdict.figures.iter().flat_map(|figures| figures.worst_cases()).collect();
        if !cases.is_empty() {
            writeln!(out, "Worst cases of {}", verdict.id)?;
            for case in cases {
                writeln!(out, "  {case}\n{}", command(case.command_pieces()))?;
            }
            writeln!(out)?;
        }
    }
    writeln!(out, "{}\n", paragraph(&report.headline()))?;
    for sheet in report.sheets() {
        writeln!(out, "{}\n{}{}\n", sheet.title, table(&sheet), paragraph(sheet.key))?;
    }
    for note in &report.notes {
        writeln!(out, "{}\n", paragraph(&format!("Note: {note}")))?;
    }
    match report.recommended.as_ref().zip(report.reason.as_ref()) {
        Some((id, reason)) => writeln!(out, "Recommended: {id}\n{}", paragraph(reason))?,
        None => writeln!(out, "None of these resolvers supports this body on this level.")?,
    }
    if let Some((id, reason)) =
        report.recommended_classic.as_ref().zip(report.classic_reason.as_ref())
    {
        writeln!(out, "\nBest classic, to write your own: {id}\n{}", paragraph(reason))?;
    }
    if let Some(listing) = report.classic_listing {
        writeln!(out, "In Python: demos/ports/{}, which --html also holds.", listing.file)?;
    }
    for verdict in &report.resolvers {
        let Some(likeness) = verdict.figures.as_ref().and_then(|one| one.likeness.as_ref()) else {
            continue;
        };
        writeln!(out, "\n{}", paragraph(&likeness.describe(&verdict.id)))?;
        if let Some(difference) = &likeness.first_difference {
            writeln!(out, "{}", command(difference.command_pieces()))?;
        }
    }
    Ok(())
}

fn command(pieces: impl Iterator<Item = String>) -> String {
    wrap(pieces, "    ", " \\\n      ")
}

fn table(sheet: &Sheet) -> String {
    let is_long = |row: &[String]| row[0].len() > ID_COLUMNS;
    let has_figures = |row: &[String]| row.len() == sheet.header.len();
    let mut table = Table::with_numbers(1..usize::MAX);
    table.row(&sheet.header);
    for row in &sheet.rows {
        let figures = row[1..].iter().map(String::as_str).filter(|_| has_figures(row));
        table.row([if is_long(row) { "" } else { &row[0] }].into_iter().chain(figures));
    }

    let table = table.to_string();
    let mut lines = table.lines();
    let mut text = format!("{}\n", lines.next().unwrap_or_default());
    for (row, line) in sheet.rows.iter().zip(lines) {
        text += &match (has_figures(row), is_long(row)) {
            (false, _) => format!("{:<15}  {}\n", row[0], row[1]),
            (true, true) => format!("{}\n{line}\n", row[0]),
            (true, false) => format!("{line}\n"),
        };
    }
    text
}

fn paragraph(text: &str) -> String {
    wrap(plain(text).split_whitespace().map(String::from), "", "\n")
}

/// Joins pieces with spaces, or with `line_break` where a line would grow too long.
fn wrap(pieces: impl Iterator<Item = String>, indent: &str, line_break: &str) -> String {
    let (ending, next_indent) = line_break.split_once('\n').unwrap_or_default();
    let (mut text, mut column) = (indent.to_owned(), indent.len());
    for (index, piece) in pieces.enumerate() {
        let width = piece.chars().count();
        if index > 0 && column + 1 + width + ending.len() > COLUMNS {
            text += line_break;
            column = next_indent.len();
        } else if index > 0 {
            text.push(' ');
            column += 1;
        }
        text += &piece;
        column += width;
    }
    text
}
