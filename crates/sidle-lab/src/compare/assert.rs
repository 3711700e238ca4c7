//! The hunt as one line of somebody's own tests.

use sidle::{Resolver, Shape, World};
use sidle_judge::FaultKind;

use super::{Comparison, Source};
use crate::Entry;

/// Panics unless the resolver moves a body of this shape through this world with no fault, at 5
/// tiles a second and 60 steps a second. The message gives the shortest case of each kind.
///
/// The world's unit must be the width of a tile. For another speed, or to accept some kinds of
/// fault, use [`Comparison::assert_none`].
///
/// ```
/// use sidle::{Shape, Sweep, World};
///
/// let world = World::from_rows(["....", ".#..", "..#.", "...."])?;
/// sidle_lab::assert_no_faults(Sweep::new(), &world, Shape::circle(0.4)?);
/// # Ok::<(), sidle::Error>(())
/// ```
#[track_caller]
pub fn assert_no_faults(
    resolver: impl Resolver + Send + Sync + 'static,
    world: &World,
    shape: Shape,
) {
    let choice = Entry::new("the resolver", "", resolver).choice();
    Comparison::new([choice]).with_shape(shape).assert_none(FaultKind::ALL, world);
}

impl Comparison {
    /// Hunts on this world, and panics if any resolver has a fault of one of these kinds. It times
    /// nothing, so its result is the same on any machine.
    #[track_caller]
    pub fn assert_none(&self, kinds: &[FaultKind], world: &World) {
        match self.complaints(kinds, world) {
            Ok(complaints) => assert!(complaints.is_empty(), "{complaints}"),
            Err(error) => panic!("the hunt cannot run: {error}"),
        }
    }

    fn complaints(&self, kinds: &[FaultKind], world: &World) -> Result<String, crate::Error> {
        let field = self.field(Some((world, Source::new("LEVEL"))))?;
        let mut lines = Vec::new();
        for choice in &self.resolvers {
            let contender = field
                .contender(choice)?
                .ok_or_else(|| crate::Error::Unsupported(choice.to_string()))?;
            let tally = field.hunt(&contender, || ());
            for &kind in kinds.iter().filter(|kind| tally.counts.get(kind) > Some(&0)) {
                let (count, moves) = (tally.counts[&kind], tally.moves);
                lines.push(format!(
                    "{choice} has {kind} on {count} of {moves} moves: {}",
                    kind.meaning()
                ));
                let found = tally.worst.values().filter(|(_, fault)| fault.kind == kind);
                let shrunk =
                    found.filter_map(|(case, fault)| field.finding(&contender, case, *fault, None));
                if let Some(case) = shrunk.min_by_key(|case| case.trail.len()) {
                    let legs = case.moves.iter().map(|leg| {
                        let drop = if leg.is_dropping { " as a drop" } else { "" };
                        format!("{} x {:?}{drop}", leg.count, leg.motion)
                    });
                    let legs = legs.collect::<Vec<_>>().join(", then ");
                    lines.push(format!("  from {:?}, moving {legs}: {case}", case.start));
                }
            }
        }
        Ok(lines.join("\n"))
    }
}
