use super::{is_within_limits, rejected};
use crate::{Crowding, Error, Move, Outcome, Probe, Resolver, Status};

/// Cuts each move into equal parts, and gives them to another resolver one after another.
///
/// It is the usual cure for a method that fails on long steps, and is the same as running that
/// method at a higher frame rate. So it raises the speed at which a body jumps walls, and shortens
/// the distance by which it stops short or sinks in. It costs as many moves as it has parts.
///
/// - **It cures nothing that happens at any speed**, such as a method that never slides.
/// - **In a crowd**, every part sees the neighbours at the targets of their whole moves.
///
/// ```
/// use sidle::classic::{Substeps, TileEdge};
/// use sidle::{Body, World};
///
/// let world = World::from_rows(["..#.."])?;
/// let body = Body::rect([1.0, 0.5], [0.5, 0.5])?;
/// let careful = Substeps::new(TileEdge::new(), 4)?;
/// assert_eq!(world.move_body(&TileEdge::new(), body, [3.0, 0.0]).position().x, 4.0);
/// assert_eq!(world.move_body(&careful, body, [3.0, 0.0]).position().x, 1.75);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Substeps<R> {
    resolver: R,
    count: u32,
}

impl<R: Resolver> Substeps<R> {
    /// `resolver`, with each move cut into this many parts: from 1 to 256.
    pub fn new(resolver: R, count: u32) -> Result<Self, Error> {
        let is_valid = (1..=256).contains(&count);
        Error::require(is_valid, "the number of substeps", count as f32, "from 1 to 256")?;
        Ok(Self { resolver, count })
    }
}

impl<R: Resolver> Resolver for Substeps<R> {
    /// The status and the normals are those of the last part that was not clear.
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        if !is_within_limits(request.target()) {
            return rejected(request);
        }
        let motion = request.motion() / self.count as f32;
        let mut whole = Outcome::clear(request.position());
        for index in 0..self.count {
            if index > 0 {
                probe.waypoint(whole.position());
            }
            let part = request.part(whole.position(), motion).run(&self.resolver, probe);
            whole = match part.status() {
                Status::Clear => whole.with_position(part.position()),
                Status::Rejected | Status::Unsupported => {
                    return part.with_position(request.position());
                }
                _ => part,
            };
        }
        whole
    }

    fn crowding(&self) -> Crowding {
        self.resolver.crowding()
    }

    fn detour(&self, request: &Move<'_>) -> f32 {
        self.resolver.detour(request)
    }
}
