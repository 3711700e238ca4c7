//! A crowd in a world, and measures of it that share no code with the crate.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::glam::DVec2;
use sidle::{Body, Crowd, Material, Rect, Resolver, Shape, Sweep, Vec2, World};

/// Five tiles a second at 60 steps a second.
pub const STEP: f32 = 5.0 / 60.0;

/// How deep `Sweep` may leave a body in a wall, in tiles.
pub const TOLERANCE: f64 = 1e-4;

#[derive(Clone)]
pub struct Scene {
    pub world: World,
    pub bodies: Vec<Body>,
    pub crowd: Crowd,
}

impl Scene {
    pub fn new(world: World, bodies: impl IntoIterator<Item = Body>) -> Self {
        Self { world, bodies: bodies.into_iter().collect(), crowd: Crowd::new() }
    }

    /// With no walls at all.
    pub fn open(bodies: impl IntoIterator<Item = Body>) -> Self {
        Self::new(World::new(0, 0).unwrap().with_open(true), bodies)
    }

    /// A fifth of the tiles solid, and discs over 30% of the floor.
    pub fn rubble(count: usize, random: &mut Pcg32) -> Self {
        let side = (count as f32 * 2.1).sqrt().ceil() as u32;
        let world = World::from_fn(side, side, |_, _| random.random_bool(0.2)).unwrap();
        let cells = (0..side * side).map(|at| [(at % side) as i32, (at / side) as i32]);
        let mut floor: Vec<_> = cells.filter(|&cell| world.tile(cell) == Material::EMPTY).collect();
        floor.sort_by_cached_key(|_| random.random::<u32>());
        let bodies: Vec<_> =
            floor[..count].iter().map(|&[x, y]| disc(x as f32 + 0.5, y as f32 + 0.5)).collect();
        Self::new(world, bodies)
    }

    /// Gives the bodies all kinds of shape and weight, none larger than the disc that it replaces.
    pub fn mixed(mut self, random: &mut Pcg32) -> Self {
        for body in &mut self.bodies {
            let size = Vec2::new(random.random_range(0.1..0.8), random.random_range(0.1..0.8));
            let shapes = [Shape::circle(size.x / 2.0), Shape::rect(size), Shape::capsule(size)];
            let shape = shapes[random.random_range(0..3)].clone().unwrap();
            *body = body.with_shape(shape).with_weight(random.random_range(0.5..5.0)).unwrap();
        }
        self
    }

    /// One step of `Sweep`. Returns the furthest that any body moved.
    pub fn step(&mut self, motion: impl FnMut(usize, &Body) -> Vec2) -> f32 {
        self.step_with(&Sweep::new(), motion)
    }

    pub fn step_with(
        &mut self,
        resolver: &dyn Resolver,
        mut motion: impl FnMut(usize, &Body) -> Vec2,
    ) -> f32 {
        let before = self.bodies.clone();
        let motions: Vec<_> =
            before.iter().enumerate().map(|(at, body)| motion(at, body)).collect();
        self.crowd.step(&self.world, resolver, &mut self.bodies, &motions).unwrap();
        let moves = before.iter().zip(&self.bodies).map(|(a, b)| a.position.distance(b.position));
        moves.fold(0.0, f32::max)
    }

    pub fn run(&mut self, steps: usize, motions: &[[f32; 2]]) {
        for _ in 0..steps {
            self.step(|index, _| motions[index].into());
        }
    }

    /// Steps with no input until nothing moves. Returns the longest move on the way.
    pub fn settle(&mut self, most_steps: usize) -> f32 {
        let mut fastest = 0.0_f32;
        for _ in 0..most_steps {
            let furthest = self.step(|_, _| Vec2::ZERO);
            self.assert_clear_of_walls();
            if furthest == 0.0 {
                return fastest;
            }
            fastest = fastest.max(furthest);
        }
        panic!("still moving after {most_steps} steps");
    }

    pub fn positions(&self) -> Vec<Vec2> {
        self.bodies.iter().map(|body| body.position).collect()
    }

    pub fn touching(&self) -> Vec<(usize, usize)> {
        let mut pairs: Vec<_> = self.crowd.touching().collect();
        pairs.sort_unstable();
        pairs
    }

    /// Every pair that overlaps, and how deep.
    pub fn overlaps(&self) -> Vec<((usize, usize), f64)> {
        let mut order: Vec<_> = self.bodies.iter().enumerate().collect();
        order.sort_by(|a, b| a.1.bounds().min.x.total_cmp(&b.1.bounds().min.x));
        let mut overlaps = Vec::new();
        for (rank, &(index, body)) in order.iter().enumerate() {
            let later = order[rank + 1..].iter();
            for &(other, near) in later.take_while(|it| it.1.bounds().min.x <= body.bounds().max.x)
            {
                let depth = depth(body, near);
                if depth > 0.0 {
                    overlaps.push(((index.min(other), index.max(other)), depth));
                }
            }
        }
        overlaps
    }

    pub fn worst_overlap(&self) -> f64 {
        self.overlaps().iter().map(|overlap| overlap.1).fold(0.0, f64::max)
    }

    pub fn assert_clear_of_walls(&self) {
        let tolerance = TOLERANCE * f64::from(self.world.tile_size().min_element());
        for (index, body) in self.bodies.iter().enumerate() {
            let Rect { min, max } = body.bounds();
            let (first, last) = (self.world.cell_at(min), self.world.cell_at(max));
            let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| [x, y]));
            for cell in cells.filter(|&cell| self.world.tile(cell) == Material::SOLID) {
                let tile = self.world.cell_bounds(cell);
                let depth = depth(body, &Body::rect(tile.centre(), tile.size()).unwrap());
                assert!(depth <= tolerance, "body {index} is {depth} into the tile {cell:?}");
            }
        }
    }
}

/// How deep two bodies are in each other: negative when they are apart.
pub fn depth(a: &Body, b: &Body) -> f64 {
    let half = a.shape().inner_half_size().as_dvec2() + b.shape().inner_half_size().as_dvec2();
    let past = (a.position.as_dvec2() - b.position.as_dvec2()).abs() - half;
    let distance = past.max(DVec2::ZERO).length() + past.max_element().min(0.0);
    f64::from(a.shape().radius()) + f64::from(b.shape().radius()) - distance
}

pub fn disc(x: f32, y: f32) -> Body {
    Body::circle([x, y], 0.4).unwrap()
}

pub fn seeded(seed: u64) -> Pcg32 {
    Pcg32::seed_from_u64(seed)
}

/// A motion of this length for each of `count` bodies.
pub fn headings(count: usize, length: f32, random: &mut Pcg32) -> Vec<Vec2> {
    let mut heading = || loop {
        let point = Vec2::new(random.random_range(-1.0..1.0), random.random_range(-1.0..1.0));
        if point.length_squared() <= 1.0 {
            break point.normalize_or(Vec2::X) * length;
        }
    };
    (0..count).map(|_| heading()).collect()
}

pub fn towards(goal: impl Into<Vec2>, body: &Body) -> Vec2 {
    (goal.into() - body.position).clamp_length_max(STEP)
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: [f32; 2], tolerance: f32) {
    assert!(found.distance(expected.into()) <= tolerance, "{found} is not at {expected:?}");
}
