//! A horde that chases the player through tight rooms, seen over a slow network.
//!
//! A pretend server moves the horde. Each zombie's position reaches the screen after a delay of its
//! own, so positions from different moments arrive together, and overlap. The screen has a second
//! crowd, which walks towards those positions and keeps its bodies apart.
//!
//! The player aims at the nearest zombie, and a shot sends all that it pierces back to their lairs.

mod level;

use std::collections::VecDeque;
use std::process::ExitCode;

use ggez::Context;
use ggez::input::keyboard::KeyCode;
use ggez::winit::event::MouseButton;
use sidle::classic::CentroidDisk;
use sidle::{Body, BodyIndex, Crowd, Layers, ObstacleId, Rect, Resolver, Sweep, Vec2, pairs};
use sidle_demos::palette::{AMBER, BAR, FAINT, GREEN, PINK, TEXT, faded};
use sidle_demos::{DT, Demo, Painter, Result, View, pointer, steering};

use level::Level;

const RESOLVERS: [(&str, &dyn Resolver); 2] =
    [("centroid-disk", &CentroidDisk::new()), ("sweep", &Sweep::new())];
const ZOMBIES: usize = 80;
const RADIUS: f32 = 0.36;
/// The walls are on the default layer. A bullet meets those and the horde, but not the player.
const HORDE: Layers = Layers::from_bits(2);
const PLAYER: Layers = Layers::from_bits(4);
/// Of the gun, in tiles.
const RANGE: f32 = 6.0;
/// In tiles a second.
const PLAYER_SPEED: f32 = 5.0;
const ZOMBIE_SPEED: f32 = 1.8;
/// A zombie this many tiles from where the server has it is stuck behind something, and jumps there.
const SNAP_DISTANCE: f32 = 3.0;
/// In seconds.
const MAX_DELAY: f32 = 1.0;
const SLIDER: Rect = Rect { min: Vec2::new(790.0, 616.0), max: Vec2::new(1000.0, 632.0) };

struct Zombies {
    level: Level,
    resolver: usize,
    crowd: Crowd,
    /// In all of these the player comes first.
    server: Vec<Body>,
    /// What the server had on each step, the latest first.
    history: VecDeque<Vec<Body>>,
    arrived: Vec<Body>,
    shown: Vec<Body>,
    /// Of the bodies that are shown.
    index: BodyIndex,
    delay: f32,
    is_sliding: bool,
}

impl Demo for Zombies {
    const NAME: &str = "zombies";
    const KEYS: &str = "WASD run · Space shoot · Tab resolver · drag the slider or turn the wheel for delay · R restart";

    fn new(_: &Context) -> Result<Self> {
        let level = Level::new(Body::circle(Vec2::ZERO, RADIUS)?)?;
        let bodies = spawn(&level)?;
        Ok(Self {
            level,
            resolver: 0,
            crowd: Crowd::new(),
            server: bodies.clone(),
            history: VecDeque::new(),
            arrived: bodies.clone(),
            shown: bodies,
            index: BodyIndex::new(),
            delay: 0.0,
            is_sliding: false,
        })
    }

    fn step(&mut self, ctx: &Context) -> Result {
        self.drag_slider(ctx);
        self.step_server()?;
        self.receive();
        self.step_screen(steering(ctx))?;
        self.index.update(&self.shown);
        Ok(())
    }

    fn key(&mut self, key: KeyCode) -> Result {
        match key {
            KeyCode::Tab => self.resolver = (self.resolver + 1) % RESOLVERS.len(),
            KeyCode::Space => self.shoot()?,
            KeyCode::KeyR => {
                self.shown = spawn(&self.level)?;
                self.server.clone_from(&self.shown);
                self.history.clear();
            }
            _ => {}
        }
        Ok(())
    }

    fn wheel(&mut self, notches: f32, _: Vec2) {
        self.delay = (self.delay + 0.025 * notches).clamp(0.0, MAX_DELAY);
    }

    fn draw(&self, painter: &mut Painter<'_>) {
        painter.set_view(View::of(&self.level.world));
        painter.walls(&self.level.world);
        let player = self.shown[0].position;
        for zombie in &self.shown[1..] {
            painter.disc(zombie.position, RADIUS, faded(GREEN, 0.75));
            let look = (player - zombie.position).normalize_or_zero() * RADIUS;
            for side in [-0.35, 0.35] {
                painter.disc(zombie.position + look * 0.5 + look.perp() * side, 0.06, BAR);
            }
        }
        for (late, zombie) in
            self.arrived.iter().zip(&self.shown).skip(1).filter(|_| self.delay > 0.0)
        {
            painter.line(zombie.position, late.position, 0.04, PINK);
            painter.disc(late.position, 0.07, PINK);
        }
        if let Some((bullet, flight)) = self.aim() {
            let hit = self.index.cast_body(&self.level.world, bullet, flight);
            painter.line(
                player,
                hit.map_or(player + flight, |hit| hit.point),
                0.04,
                faded(AMBER, 0.5),
            );
        }
        painter.disc(player, RADIUS, AMBER);

        painter.set_view(View::STAGE);
        let knob =
            Vec2::new(SLIDER.min.x + SLIDER.size().x * self.delay / MAX_DELAY, SLIDER.centre().y);
        painter.rect(
            Rect::new(SLIDER.min - Vec2::new(136.0, 4.0), SLIDER.max + Vec2::new(16.0, 4.0)),
            BAR,
        );
        painter.line(knob, knob.with_x(SLIDER.max.x), 4.0, FAINT);
        painter.line(knob, knob.with_x(SLIDER.min.x), 4.0, PINK);
        painter.disc(knob, 8.0, TEXT);
        painter.text(SLIDER.min - Vec2::new(126.0, 0.0), 15.0, "network delay", TEXT);
    }

    fn status(&self) -> String {
        let ((resolver, _), delay) = (RESOLVERS[self.resolver], self.delay * 1000.0);
        let (arrived, shown) = (worst_overlap(&self.arrived), worst_overlap(&self.shown));
        format!(
            "{resolver} · delay {delay:.0} ms · worst overlap {arrived:>3.0}% on arrival, {shown:>3.0}% as shown"
        )
    }
}

impl Zombies {
    fn step_server(&mut self) -> Result {
        let (world, goal) = (&self.level.world, self.shown[0].position);
        let ways = self.level.ways_to(goal);
        let chase = |zombie: &Body| {
            let is_in_sight =
                world.cast_ray(zombie.position, goal - zombie.position, Layers::ALL).is_none();
            let way = ways.get(&world.cell_at(zombie.position)).filter(|_| !is_in_sight);
            (way.unwrap_or(&goal) - zombie.position).normalize_or_zero() * ZOMBIE_SPEED * DT
        };
        self.server[0].position = goal;
        let motions: Vec<Vec2> = self.server.iter().map(chase).collect();
        Ok(self.crowd.step(world, RESOLVERS[self.resolver].1, &mut self.server, &motions)?)
    }

    /// Each zombie is late by its own share of the delay, from none of it to all.
    fn receive(&mut self) {
        self.history.push_front(self.server.clone());
        self.history.truncate((MAX_DELAY / DT) as usize + 1);
        for (index, body) in self.arrived.iter_mut().enumerate() {
            let share = (index as f32 * 0.618).fract();
            let age = ((share * self.delay / DT) as usize).min(self.history.len() - 1);
            *body = self.history[age][index];
        }
    }

    fn step_screen(&mut self, steering: Vec2) -> Result {
        let mut motions = vec![steering * PLAYER_SPEED * DT];
        for (zombie, late) in self.shown.iter_mut().zip(&self.arrived).skip(1) {
            if zombie.position.distance(late.position) > SNAP_DISTANCE {
                zombie.position = late.position;
            }
            let catch_up = (late.position - zombie.position) * 0.15;
            motions.push(catch_up.clamp_length_max(1.5 * ZOMBIE_SPEED * DT));
        }
        let (_, resolver) = RESOLVERS[self.resolver];
        Ok(self.crowd.step(&self.level.world, resolver, &mut self.shown, &motions)?)
    }

    /// A bullet and its flight towards the nearest zombie, if one is in range.
    fn aim(&self) -> Option<(Body, Vec2)> {
        let player = self.shown[0].position;
        let target = self.shown[self.index.nearest(player, RANGE, HORDE)?].position;
        let bullet = Body::circle(player, 0.05).ok()?.with_mask(HORDE | Layers::DEFAULT);
        Some((bullet, (target - player).normalize_or_zero() * RANGE))
    }

    fn shoot(&mut self) -> Result {
        let Some((bullet, flight)) = self.aim() else { return Ok(()) };
        let lairs = spawn(&self.level)?;
        for hit in self.index.cast_body_through(&self.level.world, bullet, flight) {
            if let ObstacleId::Body(zombie) = hit.obstacle {
                self.server[zombie] = lairs[zombie];
            }
        }
        Ok(())
    }

    fn drag_slider(&mut self, ctx: &Context) {
        let is_on_slider = SLIDER.grown([12.0, 8.0]).contains(pointer(ctx));
        self.is_sliding =
            ctx.mouse.button_pressed(MouseButton::Left) && (self.is_sliding || is_on_slider);
        if self.is_sliding {
            let share = (pointer(ctx).x - SLIDER.min.x) / SLIDER.size().x;
            self.delay = share.clamp(0.0, 1.0) * MAX_DELAY;
        }
    }
}

/// The player, heavy enough to shove, and then the horde on the far side of the level.
fn spawn(level: &Level) -> Result<Vec<Body>> {
    let player = Body::circle([5.5, 4.5], RADIUS)?.with_layers(PLAYER);
    let lairs = level.places().filter(|place| place.x > 12.0).step_by(2).take(ZOMBIES);
    let horde = lairs.map(|place| player.with_position(place).with_layers(HORDE));
    Ok([player.with_weight(20.0)?].into_iter().chain(horde).collect())
}

/// The deepest overlap of two bodies, as a percentage of their width.
fn worst_overlap(bodies: &[Body]) -> f32 {
    let mut index = BodyIndex::new();
    index.update(bodies);
    let overlaps = bodies.iter().enumerate().flat_map(|(at, &body)| {
        let earlier = index.overlapping(body).filter(move |&other| other < at);
        earlier.filter_map(move |other| pairs::overlap(body, bodies[other]))
    });
    overlaps.map(|overlap| overlap.depth).fold(0.0, f32::max) / (2.0 * RADIUS) * 100.0
}

fn main() -> ExitCode {
    sidle_demos::run::<Zombies>()
}
