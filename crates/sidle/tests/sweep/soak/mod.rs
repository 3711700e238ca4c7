//! Random moves through random levels, each checked against the promises.
//!
//! The tests run a few seeds; the `soak` example runs as many as it is asked to.

pub mod generate;
mod one_way;
pub mod oracle;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sidle::glam::DVec2;
use sidle::{Body, Contact, Mark, ObstacleId, Outcome, Probe, Status, Sweep, Vec2, World};

use one_way::Watch;
use oracle::Oracle;

const BODIES: usize = 8;
const HEADINGS: usize = 25;

/// What a level is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Plain walls that stand still.
    Walls,
    /// One-way edges, layers, triggers and shapes that move, too.
    Mixed,
    /// Those, and finely cut outlines. Nothing moves, which would crack them.
    Fine,
}

/// Runs one level. Returns the number of moves, or the first broken promise.
pub fn run(kind: Kind, seed: u64) -> Result<u64, String> {
    let (rng, is_mixed) = (&mut Pcg64Mcg::seed_from_u64(seed), kind != Kind::Walls);
    let mut world = match kind {
        Kind::Walls => generate::world(rng),
        Kind::Mixed => generate::mixed_world(rng),
        Kind::Fine => generate::fine_world(rng),
    };
    let mut moves = 0;
    for _ in 0..BODIES {
        let mut body = Body::new(generate::point(rng, &world), generate::shape(rng, &world));
        if is_mixed {
            body = body.with_mask(generate::mask(rng));
        }
        let (oracle, watch) = (Oracle::new(&world, body.mask()), Watch::new(&world, body));
        let mut trial = Trial { world: &mut world, oracle, watch, body, motion: Vec2::ZERO };
        moves += trial.run(rng, kind == Kind::Mixed).map_err(|broken| {
            let Trial { body, motion, world, .. } = trial;
            format!("{kind:?}, seed {seed}: {broken}\n  {body:?} by {motion} in {world:?}")
        })?;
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

/// One body in a level.
struct Trial<'a> {
    world: &'a mut World,
    oracle: Oracle,
    watch: Watch,
    /// The move that is being checked.
    body: Body,
    motion: Vec2,
}

impl Trial<'_> {
    fn run(&mut self, rng: &mut Pcg64Mcg, has_edits: bool) -> Result<u64, String> {
        let mut moves = 1;
        if !self.free(rng)? {
            return Ok(moves);
        }
        for _ in 0..HEADINGS {
            self.motion = generate::motion(rng, self.world, self.body.position);
            let response = generate::pick(rng, &[0, 0, 0, 0, 0, 0, 0, 1, 2, 3]);
            let mut last_met = None;
            for _ in 0..generate::pick(rng, &[1, 2, 6, 20]) {
                moves += 1;
                let (end, contacts) = self.step(response)?;
                last_met = contacts.iter().rfind(|contact| !contact.is_trigger).copied();
                if std::mem::replace(&mut self.body.position, end) == end {
                    break;
                }
            }
            for _ in 0..if has_edits { generate::pick(rng, &[0, 0, 1, 3]) } else { 0 } {
                moves += 1;
                self.move_a_shape(rng, last_met)?;
                if !self.free(rng)? {
                    return Ok(moves);
                }
            }
        }
        Ok(moves)
    }

    /// Carries the body on what it last met, or moves some shape towards it.
    fn move_a_shape(
        &mut self,
        rng: &mut Pcg64Mcg,
        last_met: Option<Contact>,
    ) -> Result<(), String> {
        let (ids, start) = (generate::shape_ids(self.world), self.body.position);
        let distance = generate::magnitude(rng, 1e-4, 1.0) * self.world.tile_size().y;
        let (id, was_carried) = match last_met.map(|contact| contact.obstacle) {
            Some(ObstacleId::Shape(lift)) if rng.random() => {
                let offset = generate::direction(rng) * distance;
                // Rounding can shrink a tiny shape to a point, which is refused.
                let is_moved = self.world.carry(lift, offset, [&mut self.body]).is_ok();
                let arrival = (start + offset).as_dvec2();
                let tolerance = self.oracle.tolerance(arrival);
                let is_free = self.oracle.is_clear_but_for(
                    ObstacleId::Shape(lift),
                    self.body.shape(),
                    arrival,
                );
                (
                    lift,
                    is_moved
                        && is_free
                        && self.body.position.as_dvec2().distance(arrival) < tolerance,
                )
            }
            _ if ids.is_empty() => return Ok(()),
            _ => {
                let way_to_body = |id| start - self.world.shape(id).unwrap().nearest_point(start);
                let few =
                    [(); 3].map(|()| generate::pick(rng, &ids)).map(|id| (id, way_to_body(id)));
                let (id, way) = few.into_iter().min_by_key(|it| it.1.length().to_bits()).unwrap();
                _ = self.world.move_shape(id, way.normalize_or_zero() * distance);
                (id, false)
            }
        };
        self.oracle = Oracle::new(self.world, self.body.mask());
        let end = self.body.position.as_dvec2();
        // A carried body's path is not told, so only its lift is watched.
        self.watch.moved(self.world, ObstacleId::Shape(id), was_carried, end != start.as_dvec2());
        self.watch.follow(end, end, self.oracle.tolerance(end))
    }

    /// Has the body put out of whatever it is in. Returns whether that could be done.
    fn free(&mut self, rng: &mut Pcg64Mcg) -> Result<bool, String> {
        self.motion = Vec2::ZERO;
        let body = self.body;
        let (oracle, shape, start) = (&self.oracle, body.shape(), body.position.as_dvec2());
        let outcome = self.world.move_body(&Sweep::new(), body, Vec2::ZERO);
        let (end, tolerance) = (outcome.position().as_dvec2(), oracle.tolerance(start));
        let reach = f64::from(shape.size().max_element() + self.world.tile_size().max_element());
        let is_embedded = outcome.status() == Status::Embedded;
        self.watch.follow(start, end, tolerance.max(oracle.tolerance(end)))?;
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
                && !oracle.crosses_other_wall(start, other, -tolerance)
                && oracle.passes_one_ways(shape, start, other);
            promise!(
                !is_better,
                "{} at {end}, though {other} is free and nearer",
                outcome.status()
            );
        }
        self.body.position = outcome.position();
        Ok(!is_embedded)
    }

    /// Whether a way out that seems to cross a wall misses it within the rounding of its end.
    fn grazes(&self, start: DVec2, end: DVec2) -> bool {
        let tolerance = self.oracle.tolerance(end);
        let aside = (end - start).normalize().perp() * tolerance;
        [end + aside, end - aside]
            .iter()
            .any(|&end| !self.oracle.crosses_other_wall(start, end, tolerance))
    }

    /// Moves a body that starts clear. Returns where it ends, and what it met.
    fn step(&mut self, response: u8) -> Result<(Vec2, Vec<Contact>), String> {
        let Self { body, motion, .. } = *self;
        let sweep = match response {
            0 => Sweep::new(),
            1 => Sweep::stopping(),
            2 => Sweep::bouncing(0.5).unwrap(),
            _ => Sweep::new().with_nudge(0.3 * self.world.tile_size().x).unwrap(),
        };
        let outcome = self.world.move_body(&sweep, body, motion);
        let mut check = || {
            self.check_end(body, motion, &outcome)?;
            let path = self.check_path(&sweep, body, motion, &outcome)?;
            if response == 0 {
                self.check_slide(body, motion, &outcome)?;
            }
            self.check_contacts(&sweep, &path, &outcome)
        };
        let contacts =
            check().map_err(|broken| format!("{broken}\n  {sweep:?} gave {outcome:?}"))?;
        Ok((outcome.position(), contacts))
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
        let gap = -self.oracle.swept_depth_in_any(shape, end, end);
        promise!(outcome.normals().count() == 0 || gap <= tolerance, "it rests {gap} short");
        let asked = motion.as_dvec2().length();
        promise!(end.distance(start) <= 1.01 * asked + tolerance, "it went further than asked");
        let target = body.position + motion;
        if outcome.position() != target && asked < 20.0 * f64::from(self.world.tile_size().x) {
            let in_the_way =
                self.oracle.swept_depth_in_any(shape, start, start + motion.as_dvec2());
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
        &mut self,
        sweep: &Sweep,
        body: Body,
        motion: Vec2,
        outcome: &Outcome,
    ) -> Result<Vec<DVec2>, String> {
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
        // A move that is called off, in a wedge as tight as rounding, does not travel back.
        path.extend((outcome.position() != body.position).then_some(outcome.position()));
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
            self.watch.follow(from, to, tolerance)?;
            length += from.distance(to) - tolerance;
        }
        promise!(length <= 1.01 * motion.as_dvec2().length(), "its path is {length} long");
        Ok(path.iter().map(|point| point.as_dvec2()).collect())
    }

    /// Checks that all which blocked the body could, and that it heard of each trigger on its path.
    fn check_contacts(
        &self,
        sweep: &Sweep,
        path: &[DVec2],
        outcome: &Outcome,
    ) -> Result<Vec<Contact>, String> {
        let (Self { world, body, motion, .. }, mut contacts) = (self, Vec::new());
        let heard = world.move_body_with_contacts(sweep, *body, *motion, |it| contacts.push(it));
        promise!(heard == *outcome, "listening changed the outcome to {heard:?}");
        let is_blocked = contacts.iter().any(|contact| !contact.is_trigger);
        promise!(is_blocked == (outcome.status() == Status::Blocked), "it told of {contacts:?}");
        for contact in &contacts {
            let material = match contact.obstacle {
                ObstacleId::Tile(cell) => world.tile(cell),
                ObstacleId::Shape(id) => world.shape(id).unwrap().material(),
                _ => continue,
            };
            promise!(
                material.layers().intersects(body.mask())
                    && material.is_trigger() == contact.is_trigger
                    && material.facing().is_none_or(|it| it.dot(contact.normal) > 0.499),
                "it was told of {contact:?}, which is {material:?}"
            );
        }
        let tolerance = self.tolerance(*body, outcome);
        for (id, at_start, deepest) in self.oracle.triggers_on(body.shape(), path) {
            let count = contacts.iter().filter(|contact| contact.obstacle == id).count();
            let must = at_start < -tolerance && deepest > 2.0 * tolerance;
            let may = at_start <= tolerance && deepest >= -2.0 * tolerance;
            promise!(
                (usize::from(must)..=usize::from(may)).contains(&count),
                "{id:?} was told {count} times: it starts {at_start} deep and gets {deepest}"
            );
        }
        Ok(contacts)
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
        // The very end of a one-way edge still holds a box, though there is a way round it.
        let is_held = || is_balanced || self.oracle.is_corner_to_corner(shape, end);
        if end == start && stride > 20.0 * tolerance && !is_held() {
            for turn in -13..=13 {
                let aside = end + DVec2::from_angle(0.1 * f64::from(turn)).rotate(heading) * stride;
                let is_open = self.oracle.depth(shape, aside) < 0.0
                    && self.oracle.is_open(shape, end, aside)
                    && self.oracle.passes_one_ways(shape, end, aside);
                promise!(!is_open, "it snagged, though it could have gone to {aside}");
            }
        }
        Ok(())
    }
}
