//! A level drawn in tiles, played facing either way, with any way up and in any unit.

use sidle::{Body, Convex, Material, Platformer, Shape, Vec2, Walk, World};

pub const RATES: [f32; 3] = [10.0, 60.0, 240.0];
pub const GRAVITY: f32 = 40.0;

/// The usual body, in tiles: 12 x 24 among tiles of 16.
pub const SIZE: Vec2 = Vec2::new(0.75, 1.5);

pub type Polygon = Vec<[f32; 2]>;

pub fn rect(left: f32, top: f32, right: f32, bottom: f32) -> Polygon {
    vec![[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// Solid ground under a line, down to y = 30.
pub fn ground(line: &[[f32; 2]]) -> Vec<Polygon> {
    let pieces = line.windows(2).filter(|ends| ends[0][0] != ends[1][0]);
    pieces.map(|ends| vec![ends[0], ends[1], [ends[1][0], 30.0], [ends[0][0], 30.0]]).collect()
}

pub struct Scene {
    pub world: World,
    pub platformer: Platformer,
    pub tile: f32,
    /// Where the drawing's right and down point.
    axes: [Vec2; 2],
    /// As a share of the body's width.
    pub roundness: f32,
}

/// A box, a rounded box and a capsule, each facing both ways, and on their sides or heads.
pub fn every_way(solids: &[Polygon], one_ways: &[Polygon]) -> Vec<Scene> {
    let (x, y) = (Vec2::X, Vec2::Y);
    let views = [(1.0, [x, y]), (16.0, [-x, y]), (16.0, [y, -x]), (1.0, [x, -y])];
    let ways = views.into_iter().flat_map(|view| [0.0, 0.2, 0.5].map(|round| (view, round)));
    ways.map(|((tile, axes), roundness)| {
        let world = World::new(80, 80).unwrap().with_origin([-40, -40]).unwrap();
        let world = world.with_tile_size([tile; 2]).unwrap();
        let platformer = Platformer::new().with_up(-axes[1]).unwrap();
        let mut scene = Scene { world, platformer, tile, axes, roundness };
        for (polygons, material) in
            [(solids, Material::SOLID), (one_ways, Material::one_way(-axes[1]))]
        {
            for corners in polygons {
                let outline = Convex::polygon(corners.iter().map(|&corner| scene.real(corner)));
                scene.world.add_shape(outline.unwrap(), material).unwrap();
            }
        }
        scene
    })
    .collect()
}

impl Scene {
    pub fn real(&self, drawn: impl Into<Vec2>) -> Vec2 {
        let drawn = drawn.into() * self.tile;
        self.axes[0] * drawn.x + self.axes[1] * drawn.y
    }

    pub fn drawn(&self, real: Vec2) -> Vec2 {
        Vec2::from(self.axes.map(|axis| real.dot(axis))) / self.tile
    }

    pub fn shape(&self, size: Vec2) -> Shape {
        Shape::rounded(self.real(size).abs(), self.roundness * SIZE.x * self.tile).unwrap()
    }

    pub fn with_step(mut self, tiles: f32) -> Self {
        self.platformer = self.platformer.with_step(tiles * self.tile).unwrap();
        self
    }

    /// A player with the bottom of its middle here.
    pub fn player(&self, feet: [f32; 2], rate: f32) -> Player<'_> {
        let centre = self.real(Vec2::from(feet) - Vec2::Y * 0.5 * SIZE.y);
        Player {
            scene: self,
            body: Body::new(centre, self.shape(SIZE)),
            velocity: Vec2::ZERO,
            rate,
        }
    }

    /// A player that has fallen from there to the ground.
    pub fn landed(&self, feet: [f32; 2], rate: f32) -> Player<'_> {
        let mut player = self.player(feet, rate);
        assert!(player.play(0.0, 2.0).last().unwrap().ground().is_some(), "{player}");
        player
    }
}

pub struct Player<'a> {
    scene: &'a Scene,
    pub body: Body,
    /// As drawn, in tiles a second.
    pub velocity: Vec2,
    pub rate: f32,
}

impl Player<'_> {
    pub fn feet(&self) -> Vec2 {
        self.scene.drawn(self.body.position) + Vec2::Y * 0.5 * SIZE.y
    }

    /// One frame, as a game would make it.
    pub fn frame(&mut self, run: f32) -> Walk {
        let Scene { world, platformer, .. } = self.scene;
        let velocity = self.scene.real([run, self.velocity.y + GRAVITY / self.rate]);
        let walk = platformer.walk(world, &mut self.body, velocity / self.rate);
        self.velocity = self.scene.drawn(walk.clip_velocity(velocity));
        let is_wall = |it: sidle::Obstacle<'_>| it.material() == Material::SOLID;
        assert!(!world.overlapping(self.body).any(is_wall), "in a wall: {self}");
        walk
    }

    pub fn play(&mut self, run: f32, seconds: f32) -> Vec<Walk> {
        (0..(seconds * self.rate).round() as usize).map(|_| self.frame(run)).collect()
    }

    /// Runs, and never leaves the ground.
    #[track_caller]
    pub fn run_grounded(&mut self, run: f32, seconds: f32) {
        for _ in 0..(seconds * self.rate).round() as usize {
            assert!(self.frame(run).ground().is_some(), "in the air: {self}");
        }
    }

    #[track_caller]
    pub fn assert_at(&self, feet: impl Into<Vec2>, within: f32) {
        let feet = feet.into();
        assert!(self.feet().distance(feet) <= within, "not at {feet}: {self}");
    }
}

impl std::fmt::Display for Player<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Scene { tile, axes, roundness, .. } = self.scene;
        let (feet, rate) = (self.feet(), self.rate);
        write!(f, "feet at {feet}, {rate} a second, roundness {roundness}, tile {tile}, {axes:?}")
    }
}
