//! Bar charts on a logarithmic scale, since costs and speeds span several powers of ten.

use plotters::prelude::*;

use crate::compare::words::number;
use crate::compare::{Report, Verdict};
use crate::{Colour, Error};

/// In pixels.
const WIDTH: u32 = 560;
const ROW: u32 = 24;

struct Bar<'a> {
    id: &'a str,
    colour: Colour,
    value: f64,
}

impl Report {
    /// SVG charts, each with its title: the cost of a move, the safe speed, and a crowd's cost if
    /// there was one.
    pub fn charts(&self) -> Result<Vec<(&'static str, String)>, Error> {
        type Measure = fn(&Verdict) -> Option<f64>;
        let measures: [(_, Measure); 3] = [
            ("Nanoseconds a move (less is better)", |one| Some(one.figures.as_ref()?.ns_per_step)),
            ("Safe speed, in tiles a second (more is better)", |one| {
                Some(one.figures.as_ref()?.safe_speed)
            }),
            ("Nanoseconds a body in a crowd (less is better)", |one| {
                Some(one.crowd.as_ref()?.ns_per_body_step)
            }),
        ];
        let mut charts = Vec::new();
        for (title, measure) in measures {
            let bars = self.ranked().into_iter().filter_map(|verdict| {
                let value = measure(verdict).filter(|value| value.is_finite())?;
                Some(Bar { id: &verdict.id, colour: verdict.colour, value })
            });
            let bars: Vec<_> = bars.collect();
            if !bars.is_empty() {
                let mut svg = String::new();
                draw(title, &bars, &mut svg).map_err(|error| Error::other(error.to_string()))?;
                charts.push((title, svg));
            }
        }
        Ok(charts)
    }
}

fn draw(title: &str, bars: &[Bar<'_>], svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
    let rows = bars.len() as u32;
    let area = SVGBackend::with_string(svg, (WIDTH, ROW * rows + 70)).into_drawing_area();
    area.fill(&WHITE)?;

    let powers = || bars.iter().filter(|bar| bar.value > 0.0).map(|bar| bar.value.log10());
    let least = (powers().reduce(f64::min).unwrap_or(1.0) - 0.1).floor();
    let most = powers().reduce(f64::max).unwrap_or(1.0);
    // Room for the figure at the end of the longest bar.
    let scale = 10_f64.powf(least)..10_f64.powf(least + (most - least) * 1.2);
    let left = scale.start;
    let label_width = bars.iter().map(|bar| bar.id.len() as u32).max().unwrap_or(0) * 7 + 16;

    let font = |size| TextStyle::from(("sans-serif", size)).color(&RGBColor(0x1f, 0x24, 0x30));
    let mut chart = ChartBuilder::on(&area)
        .caption(title, font(19))
        .margin(8)
        .x_label_area_size(24)
        .y_label_area_size(label_width.min(WIDTH / 2))
        .build_cartesian_2d(scale.log_scale(), f64::from(rows)..0.0)?;
    (chart.configure_mesh().disable_y_mesh().disable_y_axis())
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.12))
        .x_labels(8)
        .x_label_style(font(14))
        .x_label_formatter(&|value| if *value < 10.0 { value.to_string() } else { number(*value) })
        .draw()?;

    use plotters::style::text_anchor::{HPos, Pos, VPos};
    let label = |side| font(16).pos(Pos::new(side, VPos::Center));
    for (row, bar) in bars.iter().enumerate() {
        let (middle, end) = (row as f64 + 0.5, bar.value.max(left));
        let [red, green, blue] = bar.colour.rgb();
        let corners = [(left, middle - 0.35), (end, middle + 0.35)];
        chart.draw_series([Rectangle::new(corners, RGBColor(red, green, blue).filled())])?;
        let ((start, y), (end, _)) =
            (chart.backend_coord(&(left, middle)), chart.backend_coord(&(end, middle)));
        area.draw_text(bar.id, &label(HPos::Right), (start - 8, y))?;
        area.draw_text(&number(bar.value), &label(HPos::Left), (end + 5, y))?;
    }
    Ok(area.present()?)
}
