//! The report as one HTML page that needs no other file, no network and no script.

mod canvas;
mod chart;
mod level;
mod pictures;
mod walls;

use sidle_judge::FaultKind;
use sidle_text::escape::markup;

pub use level::level_picture;
pub use pictures::illustrate;

use super::{Figures, Finding, Report, Sheet, Verdict};
use crate::Error;
use canvas::Canvas;

const STYLE: &str = include_str!("style.css");
/// Lets nothing load or run, whatever a level is called.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// In pixels: of a level's map, and of a scenario's.
const MAP_WIDTH: f32 = 720.0;
const SMALL_MAP_WIDTH: f32 = 272.0;

impl Report {
    /// The whole report as a page.
    pub fn html(&self) -> Result<String, Error> {
        let title = markup(self.level.as_deref().unwrap_or("the built-in scenarios"));
        let headline = markup(&self.headline());
        let picks = self.picks();
        let sheets: String = self.sheets().iter().map(|sheet| self.table(sheet)).collect();
        let notes: String =
            self.notes.iter().map(|note| format!("<p class=note>{}</p>\n", markup(note))).collect();
        let charts: String = self.charts()?.into_iter().map(|(_, svg)| svg).collect();
        let kinds: String = FaultKind::in_view(self.side_view.is_some())
            .iter()
            .map(|&kind| {
                format!(
                    "<li>{} <b>{kind}</b>: {}</li>\n",
                    pictures::legend_symbol(kind),
                    markup(kind.meaning())
                )
            })
            .collect();
        let walls: String = (0..self.courses.len()).map(|course| self.walls(course)).collect();
        let sections: String = self
            .resolvers
            .iter()
            .enumerate()
            .map(|(index, one)| self.section(index, one))
            .collect();
        Ok(format!(
            "<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta http-equiv=Content-Security-Policy content=\"{POLICY}\">
<meta name=viewport content=\"width=device-width, initial-scale=1\">
<title>Sidle: {title}</title>
<style>\n{STYLE}</style>
<svg class=store aria-hidden=true><defs>\n{walls}</defs></svg>
<main>
<h1>Which resolver to use</h1>
<p class=headline>{headline}</p>
<div class=picks>\n{picks}</div>
{sheets}{notes}<div class=charts>\n{charts}</div>
<h2>Where each one fails</h2>
<ul class=kinds>\n{kinds}</ul>
<p class=key>In each picture the thin outline is the start, the arrow is the input, the filled body is
where it ended, and the dashed one is where its last step was to take it. Sizes are in tiles. One
click selects a command.</p>
{sections}</main>
</html>
"
        ))
    }

    fn picks(&self) -> String {
        let pick = |(title, id, reason): (&str, &Option<String>, &Option<String>)| {
            let verdict = self.resolver(id.as_deref()?)?;
            Some(format!(
                "<div style=\"border-color:{}\"><span>{title}</span><b>{}</b><p>{}</p></div>\n",
                verdict.colour,
                markup(&verdict.id),
                markup(reason.as_deref()?)
            ))
        };
        let picks = [
            ("Recommended", &self.recommended, &self.reason),
            ("To write your own, in any language", &self.recommended_classic, &self.classic_reason),
        ];
        picks.into_iter().filter_map(pick).collect()
    }

    fn table(&self, sheet: &Sheet) -> String {
        let header: String = sheet.header.iter().map(|name| format!("<th>{name}")).collect();
        let mut rows = String::new();
        for (index, (row, verdict)) in sheet.rows.iter().zip(&self.resolvers).enumerate() {
            rows += &format!("<tr><th><a href=#r{index}>{}</a>", name(verdict));
            let span = sheet.header.len() + 1 - row.len();
            for cell in &row[1..] {
                let attribute = match cell.as_str() {
                    _ if span > 1 => format!(" colspan={span} class=absent"),
                    "0" => " class=zero".into(),
                    _ => String::new(),
                };
                rows += &format!("<td{attribute}>{}", markup(cell));
            }
            rows += "\n";
        }
        let Sheet { title, key, .. } = sheet;
        format!(
            "<h2>{title}</h2>\n<div class=wide><table>\n<tr>{header}\n{rows}</table></div>\n<p class=key>{key}</p>\n"
        )
    }

    fn blank_map(&self, course: usize) -> Canvas {
        let area = pictures::overview(&self.courses[course].ground);
        let width = if self.courses.len() > 1 { SMALL_MAP_WIDTH } else { MAP_WIDTH };
        Canvas::new(area, (width * (area.size().x / area.size().y).min(1.0)).round())
    }

    /// A level's walls, drawn once for every resolver's map to use.
    fn walls(&self, course: usize) -> String {
        let mut canvas = self.blank_map(course);
        canvas.walls(&self.courses[course].ground.world);
        format!("<g id=\"w{course}\">\n{}</g>\n", canvas.body)
    }

    fn section(&self, index: usize, verdict: &Verdict) -> String {
        let body = match &verdict.figures {
            None => "<p>It does not support this body on this level.</p>\n".into(),
            Some(figures) => {
                let (worst, others): (Vec<_>, Vec<_>) = figures.cases.iter().partition(|case| {
                    case.at_speed.is_some()
                        || figures.worst_cases().any(|worst| std::ptr::eq(worst, *case))
                });
                let mut body = format!("<p>The hunt found {}.</p>\n", figures.fault_list());
                body += &self.maps(verdict, figures);
                body += &self.cards(verdict, &worst);
                if !others.is_empty() {
                    let (count, cards) = (others.len(), self.cards(verdict, &others));
                    body += &format!(
                        "<details class=more><summary>At other places: {count} more</summary>\n{cards}</details>\n"
                    );
                }
                body
            }
        };
        let (name, summary) = (name(verdict), markup(&verdict.summary));
        format!(
            "<section id=r{index}>\n<h3>{name}</h3>\n<p class=key>{summary}</p>\n{body}</section>\n"
        )
    }

    /// A map of each course on which it has a fault.
    fn maps(&self, verdict: &Verdict, figures: &Figures) -> String {
        let map = |course: usize| {
            let spots = figures.spots.iter().filter(|spot| spot.0 == course).map(|spot| spot.1);
            let level = &self.courses[course].source.name;
            let kinds =
                FaultKind::ALL.iter().filter(|&&kind| spots.clone().any(|spot| spot.kind == kind));
            let kinds: String = kinds
                .map(|&kind| format!(" <span>{}{kind}</span>", pictures::legend_symbol(kind)))
                .collect();
            let mut canvas = self.blank_map(course);
            canvas.body += &format!("<use href=\"#w{course}\"/>\n");
            pictures::spots(&mut canvas, spots, 7.0);
            let svg = canvas.finish(&format!("Where {} fails in {level}", verdict.id));
            let caption = if self.courses.len() > 1 { markup(level) } else { kinds.clone() };
            (!kinds.is_empty())
                .then(|| format!("<figure>{svg}<figcaption>{caption}</figcaption></figure>\n"))
        };
        format!(
            "<div class=maps>\n{}</div>\n",
            (0..self.courses.len()).filter_map(map).collect::<String>()
        )
    }

    fn cards(&self, verdict: &Verdict, findings: &[&Finding]) -> String {
        let card = |finding: &&Finding| {
            format!(
                "<figure>{}<figcaption>{}</figcaption>\n<code>{}</code>\n\
                 <details><summary>With no window</summary><code>{}</code></details></figure>\n",
                self.picture(verdict, finding),
                markup(&finding.to_string()),
                finding
                    .command_pieces()
                    .map(|piece| format!("<span>{}</span>", markup(&piece)))
                    .collect::<Vec<_>>()
                    .join(" "),
                markup(&finding.headless_command()),
            )
        };
        format!("<div class=cases>\n{}</div>\n", findings.iter().map(card).collect::<String>())
    }
}

fn name(verdict: &Verdict) -> String {
    format!("<i style=\"background:{}\"></i>{}", verdict.colour, markup(&verdict.id))
}
