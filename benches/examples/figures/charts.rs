//! The page's charts.

use std::path::Path;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use sidle_benches::{MAP_SIDES, rounded};
use sidle_lab::bench::{Report, Workload};
use sidle_lab::{Entry, Registry};

use crate::tables::find;

const INK: RGBColor = RGBColor(0x24, 0x29, 0x2f);
const GRID: RGBColor = RGBColor(0xe1, 0xe4, 0xe8);
const WIDTH: u32 = 900;

/// A panel for each workload, with a dot for each resolver. The scale is logarithmic and has no
/// zero, so bars would mislead.
pub fn costs(path: &Path, report: &Report, registry: &Registry) -> anyhow::Result<()> {
    const ROW: i32 = 24;
    const TOP: i32 = 58;
    let (entries, workloads) = (crate::usual(registry), Workload::standard());
    let bottom = TOP + ROW * entries.len() as i32;
    let root = SVGBackend::new(path, (WIDTH, bottom as u32 + 28)).into_drawing_area();
    root.fill(&WHITE)?;
    let title = "Nanoseconds for one body and one step (log scale). A hollow dot entered walls or barely moved.";
    root.draw_text(title, &text(HPos::Left), (12, 18))?;

    let (names, panels) = root.split_horizontally(116);
    let middle = |row: usize| TOP + ROW * row as i32 + ROW / 2;
    for (row, entry) in entries.iter().enumerate() {
        names.draw_text(entry.id(), &text(HPos::Left), (12, middle(row)))?;
    }
    let decades = decades(report).end;
    for (panel, workload) in panels.split_evenly((1, workloads.len())).iter().zip(&workloads) {
        let width = f64::from(panel.dim_in_pixel().0) - 28.0;
        let across = |ns: f64| 6 + (ns.log10().max(0.0) / f64::from(decades) * width) as i32;
        let heading = text(HPos::Left).font.style(FontStyle::Bold);
        let heading = TextStyle { font: heading, ..text(HPos::Left) };
        panel.draw_text(workload.name(), &heading, (6, TOP - 12))?;
        for decade in 0..=decades {
            let (ns, x) = (10_f64.powi(decade), across(10_f64.powi(decade)));
            panel.draw(&PathElement::new([(x, TOP), (x, bottom)], GRID))?;
            if decade % 2 == 0 {
                panel.draw_text(&tick(ns), &text(HPos::Center), (x, bottom + 12))?;
            }
        }
        for (row, entry) in entries.iter().enumerate() {
            let Some(one) = find(report, workload.name(), entry.id()) else { continue };
            let (x, y) = (across(one.ns_per_body_step), middle(row));
            let style = colour(entry).stroke_width(2);
            let style = if one.answers.doubt().is_some() { style } else { style.filled() };
            panel.draw(&Circle::new((x, y), 5, style))?;
            let is_far = f64::from(x) > 0.65 * width;
            let (side, offset) = if is_far { (HPos::Right, -9) } else { (HPos::Left, 9) };
            panel.draw_text(&rounded(one.ns_per_body_step), &text(side), (x + offset, y))?;
        }
    }
    Ok(root.present()?)
}

/// A line for each resolver, named at its end.
pub fn map_size(path: &Path, report: &Report, registry: &Registry) -> anyhow::Result<()> {
    const LABEL_HEIGHT: i32 = 15;
    let root = SVGBackend::new(path, (WIDTH, 460)).into_drawing_area();
    root.fill(&WHITE)?;
    let title =
        "Nanoseconds for one body and one step of the walk, against the map's size (log scales)";
    root.draw_text(title, &text(HPos::Left), (12, 18))?;

    let decades = decades(report);
    let costs = 10_f64.powi(decades.start)..10_f64.powi(decades.end);
    let mut chart = (ChartBuilder::on(&root).margin_top(44).margin_right(150))
        .x_label_area_size(34)
        .y_label_area_size(60)
        .build_cartesian_2d(0..MAP_SIDES.len() - 1, costs.log_scale())?;
    (chart.configure_mesh().light_line_style(TRANSPARENT).bold_line_style(GRID).axis_style(GRID))
        .label_style(text(HPos::Left))
        .x_label_formatter(&|&index| format!("{}²", MAP_SIDES[index]))
        .y_label_formatter(&|&ns| tick(ns))
        .draw()?;

    let mut ends = Vec::new();
    let entries = crate::usual(registry);
    for entry in &entries {
        let results = report.results.iter().filter(|one| one.resolver == entry.id());
        let points: Vec<_> = results.map(|one| one.ns_per_body_step).enumerate().collect();
        ends.extend(points.last().map(|last| (chart.backend_coord(last), entry)));
        chart.draw_series(LineSeries::new(points, colour(entry).stroke_width(2)))?;
    }
    // From the bottom up, each name is lifted clear of the one below it.
    ends.sort_by_key(|((_, y), _)| -y);
    let mut lowest = i32::MAX;
    for ((x, y), entry) in ends {
        let level = y.min(lowest);
        let leader = [(x, y), (x + 18, level), (x + 28, level)];
        root.draw(&PathElement::new(leader, colour(entry).stroke_width(2)))?;
        root.draw_text(entry.id(), &text(HPos::Left), (x + 33, level))?;
        lowest = level - LABEL_HEIGHT;
    }
    Ok(root.present()?)
}

/// The powers of ten that hold every time in the report.
fn decades(report: &Report) -> std::ops::Range<i32> {
    let powers = || report.results.iter().map(|one| one.ns_per_body_step.log10());
    powers().fold(f64::MAX, f64::min).floor() as i32..powers().fold(1.0, f64::max).ceil() as i32
}

fn tick(ns: f64) -> String {
    match ns {
        ..999.0 => format!("{ns:.0}"),
        ..999e3 => format!("{:.0}k", ns / 1e3),
        _ => format!("{:.0}M", ns / 1e6),
    }
}

fn colour(entry: &Entry) -> RGBColor {
    let [red, green, blue] = entry.colour().rgb();
    RGBColor(red, green, blue)
}

pub fn text(side: HPos) -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK).pos(Pos::new(side, VPos::Center))
}
