//! A resolver whose code runs elsewhere, and so can fail in the middle of a run.

use std::cell::{OnceCell, RefCell};

use sidle::{Body, Move, Outcome, Probe, Resolver, Status, Vec2};

use crate::Error;

/// Code outside this process that says where moves end.
pub trait External {
    /// Where the body's centre ends. After an error it is not asked again.
    fn ask(&mut self, body: Body, motion: Vec2) -> Result<Vec2, Error>;
}

/// One move, and where the external code ended it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub body: Body,
    pub motion: Vec2,
    pub end: Vec2,
}

/// An [`External`] as a resolver. That trait has no errors, so the first is kept for
/// [`check`](Self::check), and every move from then on is rejected.
pub(crate) struct Relay {
    external: RefCell<Box<dyn External>>,
    failure: OnceCell<String>,
    /// `Some` while answers are being recorded.
    answers: RefCell<Option<Vec<Answer>>>,
}

impl Relay {
    /// An end this near the target, in tiles, has arrived. Other code rounds in its own way.
    const ARRIVED: f32 = 1e-4;

    const MAX_RECORDED: usize = 1_000_000;

    pub fn new(external: Box<dyn External>) -> Self {
        Self { external: external.into(), failure: OnceCell::new(), answers: None.into() }
    }

    pub fn check(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |cause| Err(Error::other(cause.clone())))
    }

    pub fn start_recording(&self) {
        self.answers.replace(Some(Vec::new()));
    }

    pub fn stop_recording(&self) -> Vec<Answer> {
        self.answers.take().unwrap_or_default()
    }

    fn ask(&self, body: Body, motion: Vec2) -> Option<Vec2> {
        if self.failure.get().is_some() {
            return None;
        }
        let end = self.external.borrow_mut().ask(body, motion);
        let end = end.map_err(|error| self.failure.set(error.to_string())).ok()?;
        if let Some(answers) = &mut *self.answers.borrow_mut()
            && answers.len() < Self::MAX_RECORDED
        {
            answers.push(Answer { body, motion, end });
        }
        Some(end)
    }
}

impl Resolver for Relay {
    fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
        let Some(end) = self.ask(request.body(), request.motion()) else {
            return Outcome::new(request.position(), Status::Rejected);
        };
        let near = Vec2::splat(Self::ARRIVED * request.tile_size().x);
        let push = end - request.target();
        let push = Vec2::select(push.abs().cmple(near), Vec2::ZERO, push);
        if push == Vec2::ZERO {
            return Outcome::clear(end);
        }
        // A side view needs normals to end a fall, and only the end is known. An axis on which the
        // body stood still counts as a surface, and so does the rest of the push.
        let stopped = Vec2::select((end - request.position()).abs().cmple(near), push, Vec2::ZERO);
        let pushes = [stopped * Vec2::X, stopped * Vec2::Y, push - stopped];
        let normals = pushes.into_iter().map(Vec2::normalize_or_zero);
        normals.fold(Outcome::new(end, Status::Blocked), Outcome::with_normal)
    }
}
