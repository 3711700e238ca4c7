//! The protocol: the level and the body in one line, then a line each way for every move.

use std::sync::Arc;

use serde::Serialize;
use sidle::{Body, Shape, Vec2};
use sidle_lab::compare::size_of;
use sidle_lab::{Error, External};
use sidle_text::escape;

use super::process::Process;

/// Processes kept for one level. A viewer's slider makes many bodies, one after another.
const MAX_BODIES: usize = 8;
/// Of a line that is quoted in an error, in characters.
const QUOTED: usize = 200;

/// The program on one level, with a process for each shape of body.
pub struct Talk {
    words: Arc<[String]>,
    /// The object of `sidle level --json`.
    level: String,
    /// Started at once, so that a command that is missing fails before any move.
    spare: Option<Process>,
    /// The oldest first.
    running: Vec<(Shape, Process)>,
}

#[derive(Serialize)]
struct BodyJson {
    size: [f32; 2],
    radius: f32,
}

impl Talk {
    pub fn start(words: Arc<[String]>, level: String) -> Result<Self, Error> {
        Ok(Self { spare: Some(spawn(&words)?), words, level, running: Vec::new() })
    }

    /// The process for this shape, and the first line for it if it is new.
    fn process_for(&mut self, shape: Shape) -> Result<(&mut Process, Option<String>), Error> {
        if let Some(index) = self.running.iter().position(|(known, _)| *known == shape) {
            return Ok((&mut self.running[index].1, None));
        }
        if self.running.len() == MAX_BODIES {
            self.running.remove(0);
        }
        let process = self.spare.take().map_or_else(|| spawn(&self.words), Ok)?;
        let body = BodyJson { size: size_of(shape).into(), radius: shape.radius() };
        let body = serde_json::to_string(&body).map_err(Error::other)?;
        // A level can be far too large to parse and print again for the sake of one more field.
        let fields = self.level.strip_suffix('}').unwrap_or(&self.level);
        let opening = format!("{fields},\"body\":{body}}}");
        Ok((&mut self.running.push_mut((shape, process)).1, Some(opening)))
    }
}

impl External for Talk {
    fn ask(&mut self, body: Body, motion: Vec2) -> Result<Vec2, Error> {
        let Vec2 { x, y } = body.position;
        let drop = if body.is_dropping() { ",1" } else { "" };
        let question = format!("{x},{y},{},{}{drop}", motion.x, motion.y);
        let (process, opening) = self.process_for(body.shape())?;
        exchange(process, opening, &question).map_err(|fault| {
            let mut message = format!("on the move {question}, the program {fault}");
            let errors = process.finish();
            if !errors.trim().is_empty() {
                message += &format!("\nThe end of its standard error:\n{}", errors.trim_end());
            }
            Error::other(message)
        })
    }
}

/// The answer, or what the program did in its place.
fn exchange(
    process: &mut Process,
    opening: Option<String>,
    question: &str,
) -> Result<Vec2, String> {
    const ADVICE: &str = "Print anything else to standard error.";
    // Taken for the next answer, a line too many would put every later one out of step.
    if let Some(line) = process.unasked_line() {
        return Err(format!("had printed {}, which answers no move. {ADVICE}", quote(&line)));
    }
    let sent = opening.as_deref().into_iter().chain([question]).try_for_each(|it| process.send(it));
    let line = sent.and_then(|()| process.receive()).map_err(|silence| silence.to_string())?;
    // NaN is a position like any other here: it is for the judge to find fault with.
    let number = |text: &str| text.trim().trim_start_matches('\u{feff}').parse().ok();
    (line.split_once(',').and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?))))
        .ok_or_else(|| format!("answered {}, which is not x,y. {ADVICE}", quote(&line)))
}

fn quote(line: &str) -> String {
    format!("{:?}", line.trim_end().chars().take(QUOTED).collect::<String>())
}

fn spawn(words: &[String]) -> Result<Process, Error> {
    Process::spawn(words).map_err(|error| {
        Error::other(format!("cannot start the program {}: {error}", escape::shell(&words[0])))
    })
}
