//! The report as one HTML page that needs no other file, no network and no script.
//!
//! `report.html` is the layout, and this file gives it its values.

mod canvas;
mod chart;
mod level;
mod pictures;
mod walls;

use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};
use sidle_judge::FaultKind;
use sidle_text::escape;

pub use level::level_picture;
pub use pictures::illustrate;

use super::{Difference, Figures, Finding, Likeness, Report, Sheet, Verdict};
use crate::Error;
use canvas::Canvas;

/// In pixels: of a level's map, and of a scenario's.
const MAP_WIDTH: f32 = 720.0;
const SMALL_MAP_WIDTH: f32 = 272.0;

impl Report {
    /// The whole report as a page.
    pub fn html(&self) -> Result<String, Error> {
        let values = context! {
            title => self.level.as_deref().unwrap_or("the built-in scenarios"),
            style => trusted(include_str!("style.css")),
            walls => list((0..self.courses.len()).map(|course| self.walls(course))),
            headline => self.headline(),
            picks => self.picks(),
            listing => self.listing(),
            kinds => list(self.kinds().into_iter().map(kind)),
            sheets => list(self.sheets().into_iter().map(sheet)),
            notes => list(&self.notes),
            charts => list(self.charts()?.into_iter().map(|(_, svg)| trusted(svg))),
            resolvers => list(self.ranked().into_iter().map(|verdict| self.section(verdict))),
        };
        templates().render_str(include_str!("report.html"), values).map_err(Error::other)
    }

    fn picks(&self) -> Value {
        let pick = |(title, id, reason): (&str, &Option<String>, &Option<String>)| {
            let colour = self.resolver(id.as_deref()?)?.colour.to_string();
            Some(context! { title, id => id.as_deref(), reason => reason.as_deref(), colour })
        };
        let picks = [
            ("Recommended", &self.recommended, &self.reason),
            ("To write your own, in any language", &self.recommended_classic, &self.classic_reason),
        ];
        list(picks.into_iter().filter_map(pick))
    }

    fn listing(&self) -> Option<Value> {
        let (id, listing) = self.recommended_classic.as_ref().zip(self.classic_listing)?;
        let settings = if id.contains(':') { " It has the default settings." } else { "" };
        Some(context! {
            title => format!("{id} in Python, to copy"),
            advice => format!(
                "It is for levels of whole tiles.{settings} Save it as {0}, and check it or your \
                 translation of it with: sidle compare LEVEL --program 'python3 {0}'",
                listing.file
            ),
            lines => list(listing.code.lines()),
        })
    }

    fn blank_map(&self, course: usize) -> Canvas {
        let area = pictures::overview(&self.courses[course].ground);
        let width = if self.courses.len() > 1 { SMALL_MAP_WIDTH } else { MAP_WIDTH };
        Canvas::new(area, (width * (area.size().x / area.size().y).min(1.0)).round())
    }

    /// A level's walls, drawn once for every resolver's map to use.
    fn walls(&self, course: usize) -> Value {
        let mut canvas = self.blank_map(course);
        canvas.walls(&self.courses[course].ground.world);
        trusted(canvas.body)
    }

    fn section(&self, verdict: &Verdict) -> Value {
        let figures = verdict.figures.as_ref();
        let likeness = |likeness: &Likeness| {
            let command = likeness.first_difference.iter().flat_map(Difference::command_pieces);
            let text = likeness.describe(&verdict.id);
            context! { method => &likeness.most_like, text, command => list(command) }
        };
        context! {
            id => &verdict.id,
            colour => verdict.colour.to_string(),
            summary => &verdict.summary,
            likeness => figures.and_then(|figures| figures.likeness.as_ref()).map(likeness),
            hunt => figures.map(|figures| self.hunt(verdict, figures)),
        }
    }

    fn hunt(&self, verdict: &Verdict, figures: &Figures) -> Value {
        let mut worst: Vec<_> = figures.worst_cases().collect();
        let is_worst = |case: &&Finding| worst.iter().any(|one| std::ptr::eq(*one, *case));
        let (limits, others): (Vec<_>, Vec<_>) = figures
            .cases
            .iter()
            .filter(|one| !is_worst(one))
            .partition(|one| one.at_speed.is_some());
        worst.extend(limits);
        let card = |finding: &Finding| {
            context! {
                picture => trusted(self.picture(verdict, finding)),
                caption => finding.to_string(),
                command => list(finding.command_pieces()),
                headless => finding.headless_command(),
            }
        };
        context! {
            found => figures.fault_list(),
            maps => list((0..self.courses.len()).filter_map(|at| self.map(verdict, figures, at))),
            worst => list(worst.into_iter().map(card)),
            others => list(others.into_iter().map(card)),
        }
    }

    /// The map of a course, if the resolver has a fault on it.
    fn map(&self, verdict: &Verdict, figures: &Figures, course: usize) -> Option<Value> {
        let spots = figures.spots.iter().filter(|spot| spot.0 == course).map(|spot| spot.1);
        spots.clone().next()?;
        let level = &self.courses[course].source.name;
        let mut kinds = self.kinds();
        kinds.retain(|&kind| spots.clone().any(|spot| spot.kind == kind));
        let mut canvas = self.blank_map(course);
        canvas.reuse(&format!("w{course}"));
        pictures::spots(&mut canvas, spots, 7.0);
        let picture = trusted(canvas.finish(&format!("Where {} fails in {level}", verdict.id)));
        Some(context! { picture, level, kinds => list(kinds.into_iter().map(kind)) })
    }
}

/// Every value is escaped unless it is [`trusted`], and a name that has no value is an error.
fn templates() -> Environment<'static> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    // The crate's own escaping would let through the characters that reorder text.
    templates.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => Ok(out.write_str(&escape::markup(text))?),
        _ => minijinja::escape_formatter(out, state, value),
    });
    templates
}

/// Markup that Sidle drew itself.
fn trusted(markup: impl Into<String>) -> Value {
    Value::from_safe_string(markup.into())
}

fn list(items: impl IntoIterator<Item: Into<Value>>) -> Value {
    items.into_iter().collect()
}

fn kind(kind: FaultKind) -> Value {
    let symbol = trusted(pictures::legend_symbol(kind));
    context! { name => kind.name(), meaning => kind.meaning(), symbol }
}

fn sheet(Sheet { title, header, rows, key, .. }: Sheet) -> Value {
    context! { title, header => list(header), rows => list(rows.into_iter().map(list)), key }
}
