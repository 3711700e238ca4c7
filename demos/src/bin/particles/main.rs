//! Balls that bounce off each other, with a choice of bounce and of the way that pairs are found.

mod figures;

use std::f32::consts::TAU;
use std::process::ExitCode;

use ggez::Context;
use ggez::input::keyboard::KeyCode;
use ggez::winit::event::MouseButton;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::pairs::{self, AllPairs, BspTree, PairFinder, SpatialHash};
use sidle::{Body, Rect, Vec2};
use sidle_demos::palette::{AMBER, BLUE, GREEN, PINK, TEXT, faded};
use sidle_demos::{DT, Demo, Painter, Result, STAGE, pointer, steering};

use figures::Figures;

type Bounce = fn(Body, Vec2, Body, Vec2) -> (Vec2, Vec2);

const BOUNCES: [(&str, Bounce); 2] =
    [("elastic", pairs::elastic_bounce), ("arcade", pairs::arcade_bounce)];
const BALLS: usize = 500;
const FIELD: Vec2 = Vec2::new(720.0, STAGE.y);
/// The share of its velocity that a ball keeps from one step to the next.
const DAMPING: f32 = 0.996;
const SHAKE_RADIUS: f32 = 110.0;
const SHAKE_SPEED: f32 = 70.0;

struct Ball {
    body: Body,
    velocity: Vec2,
    /// 1 at a bounce, and fading to 0.
    flash: f32,
}

struct Particles {
    balls: Vec<Ball>,
    bounce: usize,
    /// The first is in use.
    finders: [(&'static str, Box<dyn PairFinder>); 3],
    pairs: Vec<(usize, usize)>,
    tests: u64,
    shaken_at: Option<Vec2>,
    rng: Pcg32,
    figures: Figures,
}

impl Demo for Particles {
    const NAME: &str = "particles";
    const KEYS: &str =
        "hold the mouse to shake · B bounce · F way to find pairs · WASD move the figure";

    fn new(_: &Context) -> Result<Self> {
        let mut rng = Pcg32::seed_from_u64(1);
        let mut balls = Vec::new();
        for _ in 0..BALLS {
            let radius = 3.5 + 19.0 * rng.random::<f32>().powi(7);
            let position = FIELD * Vec2::new(rng.random(), rng.random());
            let body = Body::circle(position, radius)?.with_weight(radius * radius)?;
            balls.push(Ball { body, velocity: any_way(&mut rng) * 120.0, flash: 0.0 });
        }
        Ok(Self {
            balls,
            bounce: 0,
            finders: [
                ("spatial hash", Box::new(SpatialHash::new())),
                ("BSP tree", Box::new(BspTree::new())),
                ("all pairs", Box::new(AllPairs::new())),
            ],
            pairs: Vec::new(),
            tests: 0,
            shaken_at: None,
            rng,
            figures: Figures::new(Rect::new([FIELD.x, 0.0], STAGE)),
        })
    }

    fn step(&mut self, ctx: &Context) -> Result {
        self.shaken_at = ctx.mouse.button_pressed(MouseButton::Left).then(|| pointer(ctx));
        for Ball { body, velocity, flash } in &mut self.balls {
            if self
                .shaken_at
                .is_some_and(|at| pairs::point_in_circle(body.position, at, SHAKE_RADIUS))
            {
                *velocity += any_way(&mut self.rng) * SHAKE_SPEED;
            }
            *velocity *= DAMPING;
            *flash *= 0.9;
            // A ball wraps once it is wholly out of sight.
            let margin = body.shape().radius();
            body.position =
                (body.position + *velocity * DT + margin).rem_euclid(FIELD + 2.0 * margin) - margin;
        }
        self.collide()?;
        self.figures.step(steering(ctx));
        Ok(())
    }

    fn key(&mut self, key: KeyCode) -> Result {
        match key {
            KeyCode::KeyB => self.bounce = (self.bounce + 1) % BOUNCES.len(),
            KeyCode::KeyF => self.finders.rotate_left(1),
            _ => {}
        }
        Ok(())
    }

    fn draw(&self, painter: &mut Painter<'_>) {
        if let Some(centre) = self.shaken_at {
            painter.disc(centre, SHAKE_RADIUS, faded(TEXT, 0.03));
        }
        for Ball { body, flash, .. } in &self.balls {
            let radius = body.shape().radius();
            let colour = [BLUE, GREEN, AMBER, PINK][((radius / 5.0) as usize).min(3)];
            painter.disc(body.position, radius, faded(colour, 0.45 + 0.55 * flash));
        }
        self.figures.draw(painter);
    }

    fn status(&self) -> String {
        let ((bounce, _), (finder, _)) = (BOUNCES[self.bounce], &self.finders[0]);
        let (tests, hits) = (self.tests, self.figures.hits().len());
        format!(
            "{BALLS} balls · {bounce} bounce · {finder}: {tests:>6} tests a step · hit boxes met: {hits}"
        )
    }
}

impl Particles {
    fn collide(&mut self) -> Result {
        let boxes: Vec<Rect> = self.balls.iter().map(|ball| ball.body.bounds()).collect();
        self.tests = self.finders[0].1.find(&boxes, &mut self.pairs);
        let (_, bounce) = BOUNCES[self.bounce];
        for &(a, b) in &self.pairs {
            let [a, b] = self.balls.get_disjoint_mut([a, b])?;
            // Two balls can miss where their boxes overlap.
            let Some(overlap) = pairs::overlap(a.body, b.body) else { continue };
            (a.velocity, b.velocity) = bounce(a.body, a.velocity, b.body, b.velocity);
            (a.flash, b.flash) = (1.0, 1.0);

            let share = b.body.weight() / (a.body.weight() + b.body.weight());
            a.body.position += overlap.normal * overlap.depth * share;
            b.body.position -= overlap.normal * overlap.depth * (1.0 - share);
        }
        Ok(())
    }
}

fn any_way(rng: &mut Pcg32) -> Vec2 {
    Vec2::from_angle(rng.random_range(0.0..TAU))
}

fn main() -> ExitCode {
    sidle_demos::run::<Particles>()
}
