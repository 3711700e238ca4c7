//! Random moves through random levels, each checked against the promises.
//!
//! The tests run a few seeds; the `soak` example runs as many as it is asked to.

pub mod generate;
pub mod oracle;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sidle::glam::DVec2;
use sidle::{Body, Mark, Outcome, Probe, Status, Sweep, Vec2, World};

use oracle::Oracle;

const BODIES: usize = 8;
const HEADINGS: usize = 25;

/// Runs one level. Returns the number of moves, or the first broken promise.
pub fn run(seed: u64) -> Result<u64, String> {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let world = generate::world(rng);
    let trial = Trial { oracle: Oracle::new(&world), world };
    let mut moves = 0;
    for _ in 0..BODIES {
        let mut body =
            Body::new(generate::point(rng, &trial.world), generate::shape(rng, &trial.world));
        let blame = |body: Body, motion: Vec2, broken: String| {
            format!(
                "seed {seed}: {broken}\n  {:?} from {} by {motion} in {:?}",
                body.shape(),
                body.position,
                trial.world
            )
        };
        moves += 1;
        match trial.spawn(rng, body).map_err(|broken| blame(body, Vec2::ZERO, broken))? {
            Some(position) => body.position = position,
            None => continue,
        }
        for _ in 0..HEADINGS {
            let motion = generate::motion(rng, &trial.world, body.position);
            let response = generate::pick(rng, &[0, 0, 0, 0, 0, 0, 0, 1, 2, 3]);
            for _ in 0..generate::pick(rng, &[1, 2, 6, 20]) {
                moves += 1;
                let end = trial
                    .step(response, body, motion)
                    .map_err(|broken| blame(body, motion, broken))?;
                if std::mem::replace(&mut body.position, end) == end {
                    break;
                }
            }
        }
    }
    Ok(moves)
}

macro_rules! promise {
    ($holds:expr, $($broken:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($broken)*));
        }
    };
}

struct Trial {
    world: World,
    oracle: Oracle,
}

impl Trial {
    /// Drops a body anywhere. Returns where it was put, unless it is embedded.
    fn spawn(&self, rng: &mut Pcg64Mcg, body: Body) -> Result<Option<Vec2>, String> {
        let (oracle, shape, start) = (&self.oracle, body.shape(), body.position.as_dvec2());
        let outcome = self.world.move_body(&Sweep::new(), body, Vec2::ZERO);
        let (end, tolerance) = (outcome.position().as_dvec2(), oracle.tolerance(start));
        let reach = f64::from(shape.size().max_element() + self.world.tile_size().max_element());
        let is_embedded = outcome.status() == Status::Embedded;
        if is_embedded || oracle.depth(shape, start) <= 0.0 {
            promise!(end == start, "moved to {end} with no motion");
        } else {
            promise!(
                oracle.depth(shape, end) <= oracle.tolerance(end),
                "freed into a wall at {end}"
            );
            promise!(end.distance(start) <= reach + tolerance, "freed beyond its reach, to {end}");
            promise!(
                !oracle.crosses_other_wall(start, end, tolerance) || self.grazes(start, end),
                "freed through a wall, to {end}"
            );
        }
        let within = if is_embedded { reach } else { end.distance(start) } - 2.0 * tolerance;
        for _ in 0..if within > 0.0 { 40 } else { 0 } {
            let other = start
                + generate::direction(rng).as_dvec2() * within * rng.random::<f64>().powf(0.2);
            let is_better = oracle.depth(shape, other) <= 0.0
                && !oracle.crosses_other_wall(start, other, -tolerance);
            promise!(
                !is_better,
                "{} at {end}, though {other} is free and nearer",
                outcome.status()
            );
        }
        Ok((!is_embedded).then_some(outcome.position()))
    }

    /// Whether a way out that seems to cross a wall misses it within the rounding of its end.
    fn grazes(&self, start: DVec2, end: DVec2) -> bool {
        let tolerance = self.oracle.tolerance(end);
        let aside = (end - start).normalize().perp() * tolerance;
        [end + aside, end - aside]
            .iter()
            .any(|&end| !self.oracle.crosses_other_wall(start, end, tolerance))
    }

    /// Moves a body that starts clear. Returns where it ends.
    fn step(&self, response: u8, body: Body, motion: Vec2) -> Result<Vec2, String> {
        let sweep = match response {
            0 => Sweep::new(),
            1 => Sweep::stopping(),
            2 => Sweep::bouncing(0.5).unwrap(),
            _ => Sweep::new().with_nudge(0.3 * self.world.tile_size().x).unwrap(),
        };
        let outcome = self.world.move_body(&sweep, body, motion);
        let checked = self
            .check_end(body, motion, &outcome)
            .and_then(|()| self.check_path(&sweep, body, motion, &outcome));
        let checked = checked.and_then(|()| {
            if response == 0 { self.check_slide(body, motion, &outcome) } else { Ok(()) }
        });
        checked
            .map(|()| outcome.position())
            .map_err(|broken| format!("{broken}\n  {sweep:?} gave {outcome:?}"))
    }

    fn tolerance(&self, body: Body, outcome: &Outcome) -> f64 {
        self.oracle.tolerance(body.position.abs().max(outcome.position().abs()).as_dvec2())
    }

    fn check_end(&self, body: Body, motion: Vec2, outcome: &Outcome) -> Result<(), String> {
        let (shape, start, end) =
            (body.shape(), body.position.as_dvec2(), outcome.position().as_dvec2());
        let (depth, tolerance) = (self.oracle.depth(shape, end), self.tolerance(body, outcome));
        promise!(
            matches!(outcome.status(), Status::Clear | Status::Blocked),
            "it lost its footing"
        );
        promise!(depth <= self.oracle.tolerance(end), "it ends {depth} deep");
        promise!(
            outcome.normals().count() == 0 || depth >= -tolerance,
            "it rests {} short",
            -depth
        );
        let asked = motion.as_dvec2().length();
        promise!(end.distance(start) <= 1.01 * asked + tolerance, "it went further than asked");
        let target = body.position + motion;
        if outcome.position() != target && asked < 20.0 * f64::from(self.world.tile_size().x) {
            let in_the_way = self.oracle.swept_depth(shape, start, start + motion.as_dvec2());
            let is_near = end.distance(target.as_dvec2()) <= tolerance;
            // A radius within the tolerance is squared off, so such a corner may catch within it.
            let is_squared_off = shape.radius() > 0.0 && f64::from(shape.radius()) < tolerance;
            promise!(
                in_the_way > 0.0 || (is_near || is_squared_off) && in_the_way > -tolerance,
                "its path was clear by {}",
                -in_the_way
            );
        }
        Ok(())
    }

    /// Takes the path that the mover claims as a witness, and checks that it is free and short.
    fn check_path(
        &self,
        sweep: &Sweep,
        body: Body,
        motion: Vec2,
        outcome: &Outcome,
    ) -> Result<(), String> {
        let mut path = vec![body.position];
        let mut listen = |label, mark| match mark {
            Mark::Arrow(from, to) if label == "path" => path.extend([from, to]),
            _ => {}
        };
        let heard = self.world.move_body_probed(
            sweep,
            body,
            motion,
            &mut Probe::off().with_marks(&mut listen),
        );
        promise!(heard == *outcome, "listening changed the outcome to {heard:?}");
        path.push(outcome.position());
        path.dedup();

        let tolerance = self.tolerance(body, outcome);
        // The witness is rounded, and goes round a corner in straight pieces.
        let allowed = 2.0 * tolerance + 0.01 * f64::from(body.shape().radius());
        let mut length = 0.0;
        for leg in path.windows(2) {
            let (from, to) = (leg[0].as_dvec2(), leg[1].as_dvec2());
            let depth = self.oracle.swept_depth(body.shape(), from, to);
            let thickness = f64::from(body.shape().half_size().min_element());
            promise!(
                depth <= allowed.min(0.99 * thickness).max(tolerance),
                "it went {depth} deep from {from} to {to}"
            );
            length += from.distance(to) - tolerance;
        }
        promise!(length <= 1.01 * motion.as_dvec2().length(), "its path is {length} long");
        Ok(())
    }

    fn check_slide(&self, body: Body, motion: Vec2, outcome: &Outcome) -> Result<(), String> {
        let (shape, start, end) =
            (body.shape(), body.position.as_dvec2(), outcome.position().as_dvec2());
        let (heading, asked) = motion.as_dvec2().normalize_and_length();
        let tolerance = self.tolerance(body, outcome);
        if asked < 50.0 * tolerance {
            return Ok(());
        }
        // Every part of a slide gains ground, so it cannot shake.
        promise!((end - start).dot(heading) >= -tolerance, "it went backwards");
        let stride = (0.05 * f64::from(shape.half_size().min_element())).min(asked);
        // A round corner aimed exactly at another balances on it, however small its radius.
        let is_head_on = |normal: Vec2| normal.as_dvec2().perp_dot(heading).abs() < 1e-7;
        let is_balanced = shape.radius() > 0.0 && outcome.normals().any(is_head_on);
        if end == start && stride > 20.0 * tolerance && !is_balanced {
            for turn in -13..=13 {
                let aside = end + DVec2::from_angle(0.1 * f64::from(turn)).rotate(heading) * stride;
                let is_open =
                    self.oracle.depth(shape, aside) < 0.0 && self.oracle.is_open(shape, end, aside);
                promise!(!is_open, "it snagged, though it could have gone to {aside}");
            }
        }
        Ok(())
    }
}
