//! Random moves under gravity through random levels, each checked against the promises.
//!
//! The tests run a few seeds; the `soak` example runs as many as it is asked to.

// The levels and the geometry that judges them are those of `Sweep`'s soak, which uses more of them.
#[allow(dead_code)]
#[path = "../sweep/soak/generate.rs"]
pub mod generate;
#[allow(dead_code)]
#[path = "../sweep/soak/one_way.rs"]
mod one_way;
#[allow(dead_code)]
#[path = "../sweep/soak/oracle.rs"]
mod oracle;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sidle::glam::DVec2;
use sidle::{
    Body, Mark, Move, ObstacleId, Outcome, Platformer, Probe, Resolver, Status, Vec2, Walk, World,
};

use generate::{magnitude, pick};
use one_way::Watch;
use oracle::Oracle;

const BODIES: usize = 8;
const HEADINGS: usize = 25;

macro_rules! promise {
    ($holds:expr, $($broken:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($broken)*));
        }
    };
}

/// Runs one level. Returns the number of moves, or the first broken promise.
pub fn run(seed: u64) -> Result<u64, String> {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let is_fine = seed % 5 == 4;
    let mut world = match seed % 5 {
        0 | 2 => generate::world(rng),
        1 | 3 => generate::mixed_world(rng),
        _ => generate::fine_world(rng),
    };
    let mut moves = 0;
    for _ in 0..BODIES {
        let body = Body::new(generate::point(rng, &world), generate::shape(rng, &world));
        let (body, settings) = (body.with_mask(generate::mask(rng)), Settings::random(rng, &world));
        let (oracle, watch) = (Oracle::new(&world, body.mask()), Watch::new(&world, body));
        let (world, motion) = (&mut world, Vec2::ZERO);
        let mut trial = Trial { world, oracle, watch, settings, body, motion, is_grounded: false };
        moves += trial.run(rng, !is_fine).map_err(|broken| {
            let Trial { body, motion, world, settings, .. } = trial;
            format!("platformer, seed {seed}: {broken}\n  {body:?} by {motion} in {world:?}\n  {settings:?}")
        })?;
    }
    Ok(moves)
}

#[derive(Clone, Copy, Debug)]
struct Settings {
    up: Vec2,
    slope: f32,
    step: f32,
    snap: Option<f32>,
    corner: f32,
    is_horizontal: bool,
}

impl Settings {
    fn random(rng: &mut Pcg64Mcg, world: &World) -> Self {
        let (tile, up, any) = (world.tile_size().y, Vec2::NEG_Y, generate::direction(rng));
        Self {
            up: pick(rng, &[up, up, up, up, up, Vec2::Y, Vec2::X, any]),
            slope: pick(rng, &[50.0, 50.0, 50.0, 50.0, 45.0, 0.0, 20.0, 70.0, 89.0]),
            step: tile * pick(rng, &[0.0, 0.0, 0.25, 0.5, 1.0]),
            snap: pick(rng, &[None, None, None, None, Some(0.0), Some(0.5 * tile)]),
            corner: tile * pick(rng, &[0.0, 0.0, 0.25]),
            is_horizontal: rng.random_bool(0.2),
        }
    }

    fn build(&self) -> Platformer {
        let platformer = Platformer::new().with_horizontal_speed(self.is_horizontal);
        (platformer.with_up(self.up))
            .and_then(|it| {
                it.with_slope(self.slope)?.with_step(self.step)?.with_corner(self.corner)
            })
            .and_then(|it| self.snap.map_or(Ok(it), |snap| it.with_snap(snap)))
            .unwrap()
    }
}

/// The general route alone.
struct General(Platformer);

impl Resolver for General {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        self.0.resolve_generally(request, probe)
    }
}

/// One body in a level.
struct Trial<'a> {
    world: &'a mut World,
    oracle: Oracle,
    watch: Watch,
    settings: Settings,
    /// The move that is being checked.
    body: Body,
    motion: Vec2,
    /// Whether the last move ended on the ground.
    is_grounded: bool,
}

impl Trial<'_> {
    fn run(&mut self, rng: &mut Pcg64Mcg, has_edits: bool) -> Result<u64, String> {
        let mut moves = 1;
        if !self.free()? {
            return Ok(moves);
        }
        for _ in 0..HEADINGS {
            self.motion = self.random_motion(rng);
            let (mut places, mut ground) = (vec![self.body.position], None);
            for _ in 0..pick(rng, &[1, 2, 6, 20, 40]) {
                self.body = self.body.with_drop(rng.random_bool(0.01));
                let walk = self.step()?;
                let (end, is_drop) = (walk.outcome().position(), self.body.is_dropping());
                (moves, ground) = (moves + 1, walk.ground());
                if end == self.body.position {
                    break;
                }
                promise!(!places.contains(&end), "it shakes, back to {end}");
                places.push(end);
                self.body = self.body.with_position(end).with_drop(false);
                if is_drop {
                    self.watch = Watch::new(self.world, self.body);
                }
            }
            self.body = self.body.with_drop(false);
            for _ in 0..if has_edits { pick(rng, &[0, 0, 1, 3]) } else { 0 } {
                moves += 1;
                if !self.move_a_shape(rng, ground.map(|ground| ground.obstacle))? {
                    return Ok(moves);
                }
            }
        }
        Ok(moves)
    }

    /// Mostly what a game asks for: a run, and a jump, a fall or one frame of gravity.
    fn random_motion(&self, rng: &mut Pcg64Mcg) -> Vec2 {
        if rng.random_bool(0.25) {
            return generate::motion(rng, self.world, self.body.position);
        }
        let any = magnitude(rng, 0.005, 1.5);
        let run = pick(rng, &[0.0, 0.125, 0.1, any, any]) * pick(rng, &[-1.0, 1.0]);
        let any = magnitude(rng, 0.01, 2.0);
        let rise = pick(rng, &[0.0, -0.0007, -0.011, -0.011, -0.4, -any, any, any]);
        (self.settings.up.perp() * run + self.settings.up * rise) * self.world.tile_size().y
    }

    /// Has the body put out of whatever it is in. Returns whether that could be done.
    fn free(&mut self) -> Result<bool, String> {
        let walk = self.settings.build().walk(self.world, &mut self.body, Vec2::ZERO);
        let (end, is_free) =
            (self.body.position.as_dvec2(), walk.outcome().status() != Status::Embedded);
        let depth = self.oracle.depth(self.body.shape(), end);
        promise!(!is_free || depth <= self.oracle.tolerance(end), "freed into a wall");
        Ok(is_free)
    }

    /// Moves what the body stands on, or some shape towards it. Returns whether the body is free.
    fn move_a_shape(
        &mut self,
        rng: &mut Pcg64Mcg,
        ground: Option<ObstacleId>,
    ) -> Result<bool, String> {
        let (ids, start, shape) =
            (generate::shape_ids(self.world), self.body.position, self.body.shape());
        let distance = magnitude(rng, 1e-4, 3.0) * self.world.tile_size().y;
        let (id, way) = match ground {
            Some(ObstacleId::Shape(lift)) if rng.random() => (lift, generate::direction(rng)),
            _ if ids.is_empty() => return Ok(true),
            _ => {
                let way_to_body = |id| start - self.world.shape(id).unwrap().nearest_point(start);
                let few = [(); 3].map(|()| pick(rng, &ids)).map(|id| (id, way_to_body(id)));
                few.into_iter().min_by_key(|it| it.1.length().to_bits()).unwrap()
            }
        };
        let (offset, mut body) = (way.normalize_or_zero() * distance, self.body);
        let (platformer, mut rest) = (self.settings.build(), self.world.clone());
        // Rounding can shrink a tiny shape to a point, which is refused.
        let Ok(moved) = platformer.move_platform(self.world, id, offset, [&mut body]) else {
            return Ok(true);
        };
        (self.motion, self.is_grounded) = (offset, false);
        let (end, is_crushed) = (body.position.as_dvec2(), moved.crushed().count() > 0);
        // The shape's corners and the body are rounded apart.
        let tolerance = 2.0
            * self.oracle.tolerance(
                end.abs().max(start.abs().as_dvec2()) + 4.0 * f64::from(self.world.tile_size().x),
            );
        rest.remove_shape(id).unwrap();
        let depth = Oracle::new(&rest, body.mask()).depth(shape, end);
        promise!(depth <= tolerance, "{id:?} put it {depth} deep in a wall, at {end}: {moved:?}");
        self.oracle = Oracle::new(self.world, body.mask());
        let depth = self.oracle.depth(shape, end);
        promise!(is_crushed || depth <= tolerance, "{id:?} ends {depth} deep in it: {moved:?}");
        let gone = end.distance(start.as_dvec2());
        promise!(gone <= 1.7 * f64::from(distance) + tolerance, "{id:?} threw it to {end}");
        self.body = body;
        let is_free = self.free()?;
        self.watch = Watch::new(self.world, self.body);
        Ok(is_free)
    }

    /// Moves a body that starts clear.
    fn step(&mut self) -> Result<Walk, String> {
        let walk = self.settings.build().walk(self.world, &mut { self.body }, self.motion);
        let mut check = || {
            self.check_path(&walk.outcome())?;
            self.check_reports(&walk)?;
            self.check_gait(&walk)
        };
        check().map_err(|broken| format!("{broken}\n  {walk:?}"))?;
        self.is_grounded = walk.ground().is_some() && !self.body.is_dropping();
        Ok(walk)
    }

    fn tolerance(&self, outcome: &Outcome) -> f64 {
        self.oracle.tolerance(self.body.position.abs().max(outcome.position().abs()).as_dvec2())
    }

    /// Takes the path that the mover claims as a witness, and checks that it is free.
    fn check_path(&mut self, outcome: &Outcome) -> Result<(), String> {
        let (body, motion, end) = (self.body, self.motion, outcome.position().as_dvec2());
        promise!(
            matches!(outcome.status(), Status::Clear | Status::Blocked),
            "it lost its footing"
        );
        let depth = self.oracle.depth(body.shape(), end);
        promise!(depth <= self.oracle.tolerance(end), "it ends {depth} deep");

        let (mut path, platformer) = (vec![body.position], self.settings.build());
        let mut listen = |label, mark| match mark {
            Mark::Arrow(from, to) if label == "path" => path.extend([from, to]),
            _ => {}
        };
        let mut probe = Probe::off().with_marks(&mut listen);
        let heard = self.world.move_body_probed(&platformer, body, motion, &mut probe);
        promise!(heard == *outcome, "listening changed the outcome to {heard:?}");
        let tolerance = self.tolerance(outcome);
        let general = self.world.move_body(&General(platformer), body, motion);
        // A round body's short step round a corner is straight.
        let (run, radius) = (motion.perp_dot(self.settings.up).abs(), body.shape().radius());
        let straight = if run <= 0.25 * radius { 0.04 * f64::from(run) } else { 0.0 };
        promise!(
            general.position().as_dvec2().distance(end) <= 4.0 * tolerance + straight,
            "the general route gives {general:?}"
        );
        path.extend((outcome.position() != body.position).then_some(outcome.position()));
        path.dedup();
        for leg in path.windows(2) {
            let (from, to) = (leg[0].as_dvec2(), leg[1].as_dvec2());
            let depth = self.oracle.swept_depth(body.shape(), from, to);
            let thickness = f64::from(body.shape().half_size().min_element());
            let allowed = (2.0 * tolerance).min(0.99 * thickness).max(tolerance);
            promise!(depth <= allowed, "it went {depth} deep from {from} to {to}");
            if !body.is_dropping() {
                self.watch.follow(from, to, tolerance)?;
            }
        }
        Ok(())
    }

    fn check_reports(&self, walk: &Walk) -> Result<(), String> {
        let (up, end) = (
            self.settings.up.as_dvec2().normalize().as_vec2(),
            walk.outcome().position().as_dvec2(),
        );
        let surfaces = [walk.ground(), walk.wall(), walk.ceiling()].into_iter().flatten();
        let normals = surfaces.clone().map(|surface| surface.normal).take(2);
        promise!(normals.eq(walk.outcome().normals()), "a surface has no obstacle");
        for surface in surfaces {
            let faces = |facing: Vec2| facing.dot(surface.normal) > 0.499 || surface.normal == up;
            let material = surface.material;
            promise!(
                material.blocks(self.body.mask()) && material.facing().is_none_or(faces),
                "it met no wall"
            );
        }
        if let Some(ground) = walk.ground() {
            let gap = -self.oracle.swept_depth_in_any(self.body.shape(), end, end);
            promise!(
                gap <= 2.0 * self.tolerance(&walk.outcome()),
                "it stands {gap} over the ground"
            );
            promise!(ground.normal.dot(up) > 0.0, "it stands on a wall");
        }
        Ok(())
    }

    /// The faults of a side view: creeping, climbing, hanging in the air and snagging.
    fn check_gait(&self, walk: &Walk) -> Result<(), String> {
        let (shape, tolerance) = (self.body.shape(), self.tolerance(&walk.outcome()));
        let (start, end) = (self.body.position.as_dvec2(), walk.outcome().position().as_dvec2());
        let (up, motion) = (self.settings.up.as_dvec2(), self.motion.as_dvec2());
        let (run, rise) = (motion.dot(up.perp()), motion.dot(up));
        let is_plain = !self.body.is_dropping() && self.settings.snap.is_none();
        if self.is_grounded && is_plain && run == 0.0 && rise <= 0.0 && walk.ground().is_some() {
            promise!(end.distance(start) <= 2.0 * tolerance, "it crept");
        }
        let tile = f64::from(self.world.tile_size().y);
        if self.settings.step == 0.0 && run.abs() < 0.2 * tile {
            let slope = f64::from(self.settings.slope + 0.02).to_radians().tan();
            let most = rise.max(0.0) + (run.abs() + 4.0 * tolerance) * slope + tile / 32.0;
            promise!((end - start).dot(up) <= most, "it climbed");
        }
        let stride = 0.05 * f64::from(shape.half_size().min_element());
        if end == start && rise < -50.0 * tolerance && self.settings.slope >= 20.0 {
            promise!(walk.ground().is_some(), "it hangs in the air");
        }
        if end == start && run.abs() > 50.0 * tolerance && stride > 20.0 * tolerance {
            let ahead: DVec2 = end + up.perp() * stride.copysign(run);
            let is_open = self.oracle.depth(shape, ahead) < 0.0
                && self.oracle.is_open(shape, end, ahead)
                && self.oracle.passes_one_ways(shape, end, ahead);
            promise!(!is_open, "it snagged, though it could have gone to {ahead}");
        }
        Ok(())
    }
}
