//! `sidle list`

use std::io::Write;
use std::process::ExitCode;

use serde_json::{Value, json};
use sidle_lab::bench::Workload;
use sidle_lab::{Entry, Registry, Scenario, Setting};
use sidle_levels::Builtin;

use crate::output::{Output, Table};

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, registry: &Registry, out: &mut Output) -> anyhow::Result<ExitCode> {
    if args.json {
        out.json(&as_json(registry))?;
    } else {
        write!(out, "{}", as_table(registry))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn as_table(registry: &Registry) -> Table {
    let mut table = Table::default();
    let indented = |name: &str, text: &str| [format!("  {name}"), text.to_owned()];

    table.row(["Resolvers"]);
    for entry in registry.entries() {
        table.row(indented(entry.id(), entry.summary()));
        for setting in entry.settings() {
            table.row(indented(&format!("  :{}=N", setting.name()), &describe(setting)));
        }
    }
    let scenarios = Scenario::all().iter().map(|one| (one.name(), one.watch())).collect();
    let levels = Builtin::all().iter().map(|one| (one.name(), one.summary())).collect();
    let workloads = Workload::all().iter().map(|one| (one.name(), one.summary())).collect();
    let sections: [(_, Vec<_>); _] =
        [("Scenarios", scenarios), ("Workloads", workloads), ("Levels", levels)];
    for (heading, rows) in sections {
        table.row([""]);
        table.row([heading]);
        for (name, text) in rows {
            table.row(indented(name, text));
        }
    }
    table
}

fn describe(setting: &Setting) -> String {
    let (least, most) = setting.range().into_inner();
    let default = setting.default().map(|value| format!(", default {value}")).unwrap_or_default();
    format!("{} ({least} to {most}{default})", setting.summary())
}

fn as_json(registry: &Registry) -> Value {
    let scenario = |one: &Scenario| {
        json!({
            "name": one.name(),
            "watch": one.watch(),
            "fault": one.fault(),
            "crowd": one.is_crowd(),
            "side_view": one.is_side_view(),
        })
    };
    let level = |one: &Builtin| json!({ "name": one.name(), "summary": one.summary() });
    let workload = |one: &Workload| json!({ "name": one.name(), "summary": one.summary() });
    json!({
        "version": 1,
        "resolvers": Value::from_iter(registry.entries().iter().map(resolver_json)),
        "scenarios": Value::from_iter(Scenario::all().iter().map(scenario)),
        "workloads": Value::from_iter(Workload::all().iter().map(workload)),
        "levels": Value::from_iter(Builtin::all().iter().map(level)),
    })
}

fn resolver_json(entry: &Entry) -> Value {
    let setting = |one: &Setting| {
        json!({
            "name": one.name(),
            "summary": one.summary(),
            "min": one.range().start(),
            "max": one.range().end(),
            "default": one.default(),
            "whole": one.is_whole(),
        })
    };
    json!({
        "id": entry.id(),
        "summary": entry.summary(),
        "colour": entry.colour().to_string(),
        "classic": entry.is_classic(),
        "engine": entry.is_engine(),
        "settings": Value::from_iter(entry.settings().iter().map(setting)),
    })
}
