//! The reports as Markdown.

use anyhow::Context;
use sidle_lab::compare::{Report, Sheet};

use crate::Situation;

/// The first `text_columns` align to the left, and the rest to the right.
fn table(header: &[&str], text_columns: usize, rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |mut cells: Vec<String>| {
        cells.resize(header.len(), String::new());
        format!("| {} |\n", cells.join(" | ").replace('<', "&lt;"))
    };
    let rule: String = (0..header.len())
        .map(|column| if column < text_columns { "|---" } else { "|--:" })
        .collect();
    format!("| {} |\n{rule}|\n{}", header.join(" | "), rows.map(line).collect::<String>())
}

fn link(id: &str) -> String {
    let folder = if id == "platformer" { "" } else { "methods/" };
    format!("[`{id}`]({folder}{id}.md)")
}

pub fn sheet(sheet: &Sheet) -> String {
    let rows = sheet.rows.iter().map(|row| [&[link(&row[0])], &row[1..]].concat());
    format!("**{}**\n\n{}\n{}\n\n", sheet.title, table(&sheet.header, 1, rows), sheet.key)
}

/// The cell of a report's tables for one resolver, if it has figures.
fn cell(report: &Report, id: &str, column: &str) -> Option<String> {
    report.sheets().into_iter().find_map(|sheet| {
        let index = sheet.header.iter().position(|name| *name == column)?;
        let row = sheet.rows.iter().find(|row| row[0] == id && row.len() == sheet.header.len())?;
        Some(row[index].clone())
    })
}

pub fn situations(situations: &[Situation]) -> String {
    let row = |Situation { name, arguments, report }: &Situation| {
        let pick = |id: &Option<String>| {
            let id = id.as_deref()?;
            Some(format!("{} ({})", link(id), cell(report, id, "harm")?))
        };
        let picks = [&report.recommended, &report.recommended_classic].map(pick);
        let [best, classic] = picks.map(Option::unwrap_or_default);
        vec![name.to_string(), format!("`{arguments}`"), best, classic]
    };
    let header = ["Situation", "`sidle compare ...`", "Best (harm)", "Best classic (harm)"];
    table(&header, header.len(), situations.iter().map(row))
}

pub fn picture(id: &str, scenario: &str) -> String {
    format!(
        "![The path of a body under {id} in the scenario {scenario}](../images/method-{id}.svg)\n\n\
         `sidle view --scenario {scenario} -r {id}`"
    )
}

pub fn method(id: &str, situations: &[Situation]) -> anyhow::Result<String> {
    const COLUMNS: [&str; 4] = ["harm", "safe speed", "leak-free speed", "ns a move"];
    let mut rows = Vec::new();
    for Situation { name, report, .. } in situations {
        let verdict = report.resolver(id).with_context(|| format!("{id} was not compared"))?;
        let faults = verdict.figures.as_ref().map_or("not supported".into(), |figures| {
            let found = figures.faults.iter().filter(|(_, count)| **count > 0);
            let rates = found
                .filter_map(|(kind, _)| Some(format!("{kind} {}", cell(report, id, kind.name())?)));
            rates.reduce(|all, rate| format!("{all}, {rate}")).unwrap_or("none".into())
        });
        let figures = COLUMNS.iter().filter_map(|column| cell(report, id, column));
        rows.push([name.to_string(), faults].into_iter().chain(figures).collect());
    }
    Ok(table(
        &[&["situation", "faults in 1,000 moves"][..], &COLUMNS].concat(),
        2,
        rows.into_iter(),
    ))
}

pub fn cases(id: &str, report: &Report) -> anyhow::Result<String> {
    let figures = report.resolver(id).and_then(|verdict| verdict.figures.as_ref());
    let figures = figures.with_context(|| format!("{id} has no figures"))?;
    let cases: String =
        figures.worst_cases().map(|case| format!("# {case}\n{}\n", case.command())).collect();
    Ok(match cases.is_empty() {
        true => "The hunt finds no fault to replay on the playground.".into(),
        false => format!("Its worst cases on the playground:\n\n```sh\n{cases}```"),
    })
}
