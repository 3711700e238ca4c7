//! How a command line names a level, and the commands that replay a case on it.

use sidle::{Shape, Vec2};
use sidle_text::escape;

use super::case::{Case, Leg};
use crate::{Choice, SideView};

/// What a level is called in reports, and the words that load it on a command line.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) name: String,
    /// Each flag with its value is one group, so that a long command breaks between groups.
    groups: Vec<Vec<String>>,
}

impl Source {
    /// A level's path, or the name of a built-in one.
    pub fn new(level: impl Into<String>) -> Self {
        let name = level.into();
        let word = if name.starts_with('-') { format!("./{name}") } else { name.clone() };
        Self { name, groups: vec![vec![word]] }
    }

    /// The same level, loaded with a flag such as `--solid` and its value, if it takes one.
    #[must_use]
    pub fn with_flag(mut self, flag: &str, value: Option<&str>) -> Self {
        self.groups.push(group(flag, value));
        self
    }
}

fn group(flag: &str, value: Option<&str>) -> Vec<String> {
    match value {
        Some(value) if value.starts_with('-') => vec![format!("{flag}={value}")],
        _ => [flag].into_iter().chain(value).map(String::from).collect(),
    }
}

/// The commands that show one case again.
#[derive(Clone, Debug)]
pub(super) struct Replay {
    view: Vec<Vec<String>>,
    trace: Vec<Vec<String>>,
    judge: Vec<Vec<String>>,
    /// The lines of a file of moves.
    moves: Vec<String>,
}

/// All that a replay needs but the case.
pub(super) struct Stagehand<'a> {
    pub program: &'a str,
    pub source: &'a Source,
    pub choice: &'a Choice,
    pub shape: Shape,
    pub fps: f64,
}

impl Stagehand<'_> {
    pub fn replay(&self, case: &Case) -> Replay {
        self.replay_with(self.choice.to_string(), case)
    }

    /// The same, with a second pane in the viewer.
    pub fn replay_beside(&self, other: &Choice, case: &Case) -> Replay {
        let view = self.replay_with(format!("{},{other}", self.choice), case).view;
        Replay { view, ..self.replay(case) }
    }

    fn replay_with(&self, ids: String, case: &Case) -> Replay {
        let flag = |name: &str, value: String| vec![name.to_owned(), value];
        let command = |name: &str, rest: &[&[Vec<String>]]| {
            let head = [vec![self.program.to_owned(), name.to_owned()]];
            [&head[..], &self.source.groups, &rest.concat()].concat()
        };
        let line = |leg: &Leg| {
            let drop = if leg.is_dropping { ",1" } else { "" };
            format!("{},{}{drop}", pair(leg.motion.into()), leg.count)
        };
        let mut moves: Vec<String> = case.legs.iter().map(line).collect();
        let move_flags: Vec<_> = moves.iter().map(|leg| flag("--move", leg.clone())).collect();
        if case.legs.iter().any(|leg| leg.is_dropping) {
            moves.insert(0, "dx,dy,count,drop".into());
        }
        let mut shape: Vec<_> =
            shape_flags(self.shape).map(|(name, value)| flag(name, value)).collect();
        if let Some(slope) = self.choice.side_view().map(|view| view.slope()) {
            shape.push(vec!["--side-view".into()]);
            shape.extend((slope != SideView::SLOPE).then(|| flag("--slope", slope.to_string())));
        }
        let mut resolver = vec![flag("-r", ids)];
        resolver.extend(self.choice.entry().flag.iter().map(|[name, it]| group(name, Some(it))));
        let start = [flag("--start", pair(case.start))];
        let fps = [flag("--fps", self.fps.to_string())];
        let step = [flag("--step", case.steps().to_string())];
        Replay {
            view: command("view", &[&resolver, &shape, &fps, &start, &move_flags, &step]),
            trace: command("trace", &[&resolver, &shape, &start]),
            judge: command("judge", &[&[vec!["-".to_owned()]], &shape]),
            moves,
        }
    }
}

impl Replay {
    /// The viewer's command, word by word and unquoted.
    pub fn view_words(&self) -> Vec<String> {
        self.view.concat()
    }

    /// The viewer's command for a POSIX shell, in pieces that a line should not break inside.
    pub fn view_pieces(&self) -> impl Iterator<Item = String> {
        quoted(&self.view)
    }

    pub fn view(&self) -> String {
        line(&self.view)
    }

    pub fn serialize_view<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.view())
    }

    /// A pipeline that needs no window, and prints the judge's verdict.
    pub fn headless(&self) -> String {
        let (trace, judge) = (line(&self.trace), line(&self.judge));
        format!(r"printf '%s\n' {} | {trace} | {judge}", self.moves.join(" "))
    }
}

fn quoted(groups: &[Vec<String>]) -> impl Iterator<Item = String> {
    groups
        .iter()
        .map(|group| group.iter().map(|word| escape::shell(word)).collect::<Vec<_>>().join(" "))
}

fn line(groups: &[Vec<String>]) -> String {
    quoted(groups).collect::<Vec<_>>().join(" ")
}

pub(super) fn pair(vector: Vec2) -> String {
    format!("{},{}", vector.x, vector.y)
}

/// The flags that give this shape again, to the bit.
fn shape_flags(shape: Shape) -> impl Iterator<Item = (&'static str, String)> {
    let size = (!shape.is_circle()).then(|| ("--size", pair(size_of(shape))));
    let radius = (shape.is_circle() || shape.radius() > 0.0).then(|| shape.radius().to_string());
    size.into_iter().chain(radius.map(|radius| ("--radius", radius)))
}

/// The size that the shape was made from. Adding its radius back can be off by a rounding.
pub fn size_of(shape: Shape) -> Vec2 {
    let side = |axis: usize| {
        let near = shape.size()[axis];
        let gives_shape = |side: &f32| side * 0.5 - shape.radius() == shape.inner_half_size()[axis];
        let sides = [near, near.next_down(), near.next_up()].into_iter().filter(gives_shape);
        sides.min_by_key(|side| side.to_string().len()).unwrap_or(near)
    };
    Vec2::new(side(0), side(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rounded_box_is_rebuilt_to_the_bit_from_its_printed_size() {
        for (width, radius) in (10..300).flat_map(|width| (0..=width / 2).map(move |r| (width, r)))
        {
            let size = [width as f32 / 100.0, 3.1];
            let shape = Shape::rounded(size, radius as f32 / 100.0).unwrap();
            assert_eq!(Shape::rounded(size_of(shape), shape.radius()).unwrap(), shape);
        }
    }
}
