//! The report's figures as text, the same in the terminal, on the page and in the manual.

use std::fmt;

use sidle::Shape;
use sidle_judge::FaultKind;

use super::report::by_harm;
use super::source::size_of;
use super::{Figures, Finding, Report, Verdict};

const NOT_SUPPORTED: &str = "not supported";

/// A table of text, with one row for each resolver, in the [ranked](Report::ranked) order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// What it shows.
    pub title: &'static str,
    /// The columns' names. The first column holds the id.
    pub header: Vec<&'static str>,
    /// A resolver with no figures has two cells, the second of which says so.
    pub rows: Vec<Vec<String>>,
    /// What the columns mean.
    pub key: &'static str,
}

impl Report {
    /// What was compared, in a sentence.
    pub fn headline(&self) -> String {
        let level = self.level.as_deref().unwrap_or("The built-in scenarios");
        let Self { body, speed, fps, seed, .. } = self;
        let view = self.side_view.map_or(String::new(), |view| {
            let (slope, gravity, jump) = (view.slope(), view.gravity(), view.jump());
            format!(" A side view: ground of up to {slope} degrees, gravity {gravity}, jumps of {jump} tiles.")
        });
        format!(
            "{level}: {body} at {speed} tiles a second, {fps} steps a second, seed {seed}.{view}"
        )
    }

    /// The faults, the costs and limits, and the crowd if there was one.
    pub fn sheets(&self) -> Vec<Sheet> {
        let mut sheets = vec![self.fault_sheet(), self.limit_sheet()];
        if self.resolvers.iter().any(|verdict| verdict.crowd.is_some()) {
            sheets.push(self.crowd_sheet());
        }
        sheets
    }

    fn fault_sheet(&self) -> Sheet {
        let kinds = self.kinds().into_iter();
        Sheet {
            title: "Faults per 1,000 moves",
            header: ["resolver", "moves"]
                .into_iter()
                .chain(kinds.clone().map(FaultKind::name))
                .collect(),
            rows: self.rows(|verdict| {
                let figures = verdict.figures.as_ref()?;
                let rates = kinds.clone().map(|kind| number(figures.rate(kind)));
                Some([whole(figures.moves as f64)].into_iter().chain(rates).collect())
            }),
            key: "The least harmful resolver is first. Most moves are aimed at awkward places, so a \
                  player meets these faults less often.",
        }
    }

    fn limit_sheet(&self) -> Sheet {
        Sheet {
            title: "Cost and limits",
            header: vec![
                "resolver",
                "ns a move",
                "safe speed",
                "leak-free speed",
                "mean shift",
                "worst shift",
                "harm",
            ],
            rows: self.rows(|verdict| {
                let figures = verdict.figures.as_ref()?;
                Some(vec![
                    number(figures.ns_per_step),
                    speed(figures.safe_speed, figures.unsafe_speed),
                    speed(figures.leak_free_speed, figures.leak_speed),
                    number(figures.frame_rate_shift.mean),
                    number(figures.frame_rate_shift.worst),
                    number(figures.harm),
                ])
            }),
            key: "Speeds are in tiles a second. Up to the safe speed it was not seen to enter a wall \
                  or to tunnel, and up to the leak-free speed not to cross a wall; + marks the highest speed tried. \
                  Shift is how far apart, in tiles, the same input ends at 30, 60 and 144 steps a \
                  second. Harm weighs all its faults, from 0 for none to 100 for useless.",
        }
    }

    fn crowd_sheet(&self) -> Sheet {
        Sheet {
            title: "In a crowd",
            header: vec![
                "resolver",
                "bodies",
                "ns a body",
                "mean overlap",
                "99%",
                "worst",
                "in walls",
                "covered",
            ],
            rows: self.rows(|verdict| {
                let crowd = verdict.crowd.as_ref()?;
                let overlap = crowd.answers.overlap?;
                let depths = [overlap.mean, overlap.p99, overlap.worst, crowd.answers.penetration];
                let mut cells = vec![whole(crowd.bodies as f64), number(crowd.ns_per_body_step)];
                cells.extend(depths.map(number));
                cells.push(format!("{:.0}%", 100.0 * crowd.answers.covered));
                Some(cells)
            }),
            key: "Depths are in tiles: of bodies in each other, and the deepest in a wall. Covered \
                  is the part of the distance asked that the bodies moved.",
        }
    }

    fn rows(&self, cells: impl Fn(&Verdict) -> Option<Vec<String>>) -> Vec<Vec<String>> {
        let row = |verdict: &Verdict| {
            let cells = cells(verdict).unwrap_or_else(|| {
                let is_external = verdict.figures.iter().any(|one| one.likeness.is_some());
                vec![if is_external { "not measured" } else { NOT_SUPPORTED }.into()]
            });
            [verdict.id.clone()].into_iter().chain(cells).collect()
        };
        self.ranked().into_iter().map(row).collect()
    }
}

/// The fault, its size and its place, as in "snag of 0.083 at a narrow gap (3.50,4.00)".
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fault, place) = (self.fault, self.place.phrase());
        write!(
            f,
            "{} of {} {place} ({:.2},{:.2})",
            fault.kind,
            number(fault.amount),
            fault.x,
            fault.y
        )?;
        self.at_speed.map_or(Ok(()), |speed| write!(f, ", at {speed} tiles a second"))
    }
}

impl Figures {
    /// The kinds of fault that the hunt found, with their rates, or "no fault".
    pub(super) fn fault_list(&self) -> String {
        let found = by_harm().filter(|&kind| self.rate(kind) > 0.0);
        let rates = found.map(|kind| format!("{kind} on {}", number(self.rate(kind))));
        match rates.collect::<Vec<_>>().split_last() {
            None => format!("no fault in {} moves", whole(self.moves as f64)),
            Some((only, [])) => format!("{only} of every 1,000 moves"),
            Some((last, rest)) => format!("{} and {last} of every 1,000 moves", rest.join(", ")),
        }
    }
}

pub(super) fn body(shape: Shape) -> String {
    let (size, radius) = (size_of(shape), shape.radius());
    if shape.is_circle() {
        format!("a circle of radius {radius}")
    } else if radius > 0.0 {
        format!("a box of {} x {} with corners of radius {radius}", size.x, size.y)
    } else {
        format!("a box of {} x {}", size.x, size.y)
    }
}

/// Two significant digits, or more for a whole number. Only a true zero prints as 0.
pub(super) fn number(value: f64) -> String {
    match value {
        _ if value.is_nan() => "-".into(),
        0.0 => "0".into(),
        ..0.001 => "<0.001".into(),
        ..0.0995 => format!("{value:.3}"),
        ..0.995 => format!("{value:.2}"),
        ..9.95 => format!("{value:.1}"),
        _ => whole(value),
    }
}

/// Rounded, with commas between the thousands.
pub(super) fn whole(value: f64) -> String {
    let digits = format!("{value:.0}");
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

fn speed(highest_sound: f64, first_failed: Option<f64>) -> String {
    format!("{highest_sound}{}", if first_failed.is_none() { "+" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_fault_never_prints_as_none() {
        let printed = [0.0, 0.0004, 0.0208, 0.25, 9.96, 1234567.8].map(number);
        assert_eq!(printed, ["0", "<0.001", "0.021", "0.25", "10", "1,234,568"]);
    }
}
