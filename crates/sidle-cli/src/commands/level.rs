//! `sidle level`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use sidle::Layers;
use sidle_lab::Registry;
use sidle_lab::compare::level_picture;
use sidle_levels::{Finding, Level, Role, is_wall, tile_rows};
use sidle_text::escape;

use crate::args::LevelOptions;
use crate::level_json::{LevelJson, flag, is_tile, obstacles};
use crate::output::{Output, Table, counted};

/// Findings of one kind that are printed. JSON has them all.
const LISTED: usize = 40;
const RULES_LISTED: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, or the name of a built-in level
    #[arg(value_name = "LEVEL")]
    level: PathBuf,
    #[command(flatten)]
    options: LevelOptions,
    /// Print JSON, with every tile and shape
    #[arg(long)]
    json: bool,
    /// Draw the level to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: Args, _: &Registry, out: &mut Output) -> anyhow::Result<ExitCode> {
    let level = args.options.load(&args.level)?;
    if let Some(path) = &args.svg {
        draw(&level, path)?;
    }
    if args.json {
        // Compact, since a pretty printer would give each coordinate a line.
        serde_json::to_writer(&mut *out, &LevelJson::of(&level))?;
        writeln!(out)?;
    } else {
        describe(&level, out)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn draw(level: &Level, path: &Path) -> anyhow::Result<()> {
    let shown = escape::terminal(&path.to_string_lossy());
    if level.is_read_from(path) {
        bail!("{shown} is part of the level: give --svg another file");
    }
    std::fs::write(path, level_picture(level)).with_context(|| format!("cannot write {shown}"))
}

fn describe(level: &Level, out: &mut Output) -> anyhow::Result<()> {
    let (world, report) = (level.world(), level.report());
    let mut size = format!("{} x {} tiles", world.columns(), world.rows());
    if world.tile_size().y != world.tile_size().x {
        size += &format!(", each 1 x {}", world.tile_size().y);
    }
    if world.origin() != sidle::IVec2::ZERO {
        size += &format!(", from tile {},{}", world.origin().x, world.origin().y);
    }
    let outside = if world.is_open() { "floor" } else { "solid" };
    let walls = tile_rows(world).map(|row| row.matches('#').count()).sum();
    let spawn = format!("{},{}", level.spawn().x, level.spawn().y);

    let mut facts = Table::default();
    facts.row(["Level", &format!("{} ({})", level.name(), level.format())]);
    facts.row(["Size", &format!("{size}; outside is {outside}")]);
    let amounts = |tiles, shapes| {
        format!("{}, {}", counted(tiles, "tile", "tiles"), counted(shapes, "shape", "shapes"))
    };
    facts.row(["Solid", &amounts(walls, world.shapes().filter(|s| is_wall(s.material())).count())]);
    for (heading, role) in [("One-way", Role::OneWay), ("Triggers", Role::Trigger)] {
        let all = obstacles(level, world, role).count();
        let tiles = obstacles(level, world, role).filter(is_tile).count();
        if all > 0 {
            facts.row([heading, &amounts(tiles, all - tiles)]);
        }
    }
    let is_free = world.obstacles_at(level.spawn(), Layers::ALL).all(|at| !is_wall(at.material()));
    let chosen = if is_free { "chosen on open floor" } else { "the middle of the map" };
    facts.row(["Spawn", &format!("{spawn} ({})", report.spawn().unwrap_or(chosen))]);
    if !report.rules().is_empty() {
        let shown = report.rules().iter().take(RULES_LISTED);
        let mut rules: Vec<_> = shown.map(|rule| escape::shell(&rule.to_string())).collect();
        if report.rules().len() > RULES_LISTED {
            rules.push(format!("and {} more", report.rules().len() - RULES_LISTED));
        }
        let source = if report.is_guessed() { " (guessed; --solid replaces them)" } else { "" };
        facts.row(["Rules", &format!("{}{source}", rules.join(" "))]);
    }
    write!(out, "{facts}")?;
    list(out, "Taken as solid", report.taken(), |_| "by".into())?;
    list(out, "Taken as one-way", report.taken_as(Role::OneWay), |_| "by".into())?;
    list(out, "Taken as triggers", report.taken_as(Role::Trigger), |_| "by".into())?;
    list(out, "Left out", report.left_out(), |role| format!("to take: {}", flag(role)))
}

fn list(
    out: &mut Output,
    heading: &str,
    findings: &[Finding],
    rule_label: fn(Role) -> String,
) -> anyhow::Result<()> {
    if !findings.is_empty() {
        writeln!(out, "\n{heading}")?;
    }
    for finding in findings.iter().take(LISTED) {
        let rule = finding.rule().map(|rule| {
            format!(" ({} {})", rule_label(finding.role()), escape::shell(&rule.to_string()))
        });
        writeln!(out, "  {finding}{}", rule.unwrap_or_default())?;
    }
    if findings.len() > LISTED {
        writeln!(out, "  and {} more, which --json lists", findings.len() - LISTED)?;
    }
    Ok(())
}
