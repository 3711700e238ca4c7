//! A circle in a maze whose tunnels it fits exactly, with the area that each move searches.

use std::collections::VecDeque;
use std::process::ExitCode;

use ggez::Context;
use ggez::input::keyboard::KeyCode;
use ggez::winit::event::MouseButton;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::classic::ClampCircle;
use sidle::{Body, IVec2, Mark, Material, Probe, Rect, Resolver, Sweep, Vec2, World};
use sidle_demos::palette::{AMBER, BLUE, GREEN, PINK, faded};
use sidle_demos::{DT, Demo, Painter, Result, STAGE, View, pointer, steering};

const RESOLVERS: [(&str, &dyn Resolver); 2] =
    [("clamp-circle", &ClampCircle::new()), ("sweep", &Sweep::new())];
const SIZE: IVec2 = IVec2::new(33, 21);
const START: Vec2 = Vec2::splat(1.5);
const EXIT: Vec2 = Vec2::new(SIZE.x as f32 - 1.5, SIZE.y as f32 - 1.5);
/// In tiles a second.
const SPEED: f32 = 5.0;
const TRAIL_STEPS: usize = 240;

struct Maze {
    number: u64,
    world: World,
    player: Body,
    resolver: usize,
    marks: Vec<Mark>,
    trail: VecDeque<Vec2>,
    view: View,
    is_following: bool,
    /// The point of the maze that the mouse holds.
    grip: Option<Vec2>,
}

impl Demo for Maze {
    const NAME: &str = "maze";
    const KEYS: &str =
        "WASD move · Space follow · drag pan · wheel zoom · Tab resolver · N next maze";

    fn new(_: &Context) -> Result<Self> {
        let world = carve(1)?;
        Ok(Self {
            number: 1,
            view: View::of(&world),
            world,
            player: Body::circle(START, 0.5)?,
            resolver: 0,
            marks: Vec::new(),
            trail: VecDeque::new(),
            is_following: false,
            grip: None,
        })
    }

    fn step(&mut self, ctx: &Context) -> Result {
        let (_, resolver) = RESOLVERS[self.resolver];
        let motion = steering(ctx) * SPEED * DT;

        // A game would call `move_body`. The probe is here to show the resolver's working.
        self.marks.clear();
        let mut keep = |_label, mark| self.marks.push(mark);
        let probe = &mut Probe::off().with_marks(&mut keep);
        let outcome = self.world.move_body_probed(resolver, self.player, motion, probe);
        self.player.position = outcome.position();

        self.trail.push_front(self.player.position);
        self.trail.truncate(TRAIL_STEPS);
        if self.player.position.distance(EXIT) < 0.5 {
            self.next_maze()?;
        }
        self.move_camera(ctx);
        Ok(())
    }

    fn key(&mut self, key: KeyCode) -> Result {
        match key {
            KeyCode::Space => self.is_following = !self.is_following,
            KeyCode::Tab => self.resolver = (self.resolver + 1) % RESOLVERS.len(),
            KeyCode::KeyN => self.next_maze()?,
            _ => {}
        }
        Ok(())
    }

    fn wheel(&mut self, notches: f32, pointer: Vec2) {
        let fixed = self.view.to_world(pointer);
        let scale = (self.view.scale * 1.1_f32.powf(notches)).clamp(8.0, 300.0);
        self.view = View { origin: pointer - fixed * scale, scale };
    }

    fn draw(&self, painter: &mut Painter<'_>) {
        painter.set_view(self.view);
        painter.walls(&self.world);
        painter.rect(Rect::around(EXIT, [0.32; 2]), GREEN);
        for (age, &place) in self.trail.iter().enumerate().step_by(4) {
            let left = 1.0 - age as f32 / TRAIL_STEPS as f32;
            painter.disc(place, 0.1 * left, faded(AMBER, 0.5 * left));
        }
        for mark in &self.marks {
            if let Mark::Area(searched) = *mark {
                painter.rect(searched, faded(BLUE, 0.08));
                painter.frame(searched, 0.05, BLUE);
            }
        }
        painter.disc(self.player.position, self.player.shape().radius(), AMBER);
        for mark in &self.marks {
            if let Mark::Point(nearest) = *mark {
                painter.disc(nearest, 0.1, PINK);
            }
        }
    }

    fn status(&self) -> String {
        let (resolver, _) = RESOLVERS[self.resolver];
        let camera = if self.is_following { "following" } else { "free" };
        let (number, cell) = (self.number, self.world.cell_at(self.player.position));
        let zoom = self.view.scale / View::of(&self.world).scale * 100.0;
        format!("maze {number} · {resolver} · tile {cell} · camera {camera} · zoom {zoom:.0}%")
    }
}

impl Maze {
    fn next_maze(&mut self) -> Result {
        self.number += 1;
        self.world = carve(self.number)?;
        self.player.position = START;
        self.trail.clear();
        Ok(())
    }

    fn move_camera(&mut self, ctx: &Context) {
        let buttons = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
        if buttons.into_iter().any(|button| ctx.mouse.button_pressed(button)) {
            let grip = *self.grip.get_or_insert(self.view.to_world(pointer(ctx)));
            self.view.origin = pointer(ctx) - grip * self.view.scale;
            self.is_following = false;
        } else {
            self.grip = None;
        }
        if self.is_following {
            let centred = STAGE / 2.0 - self.player.position * self.view.scale;
            self.view.origin = self.view.origin.lerp(centred, 0.15);
        }
    }
}

/// Digs tunnels by a random walk that backs up at dead ends, then opens a few halls.
fn carve(seed: u64) -> Result<World> {
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut world = World::from_fn(SIZE.x as u32, SIZE.y as u32, |_, _| true)?;
    let mut path = vec![IVec2::ONE];
    while let Some(&cell) = path.last() {
        world.set_tile(cell, Material::EMPTY)?;
        let mut ways = vec![IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        ways.retain(|&way| {
            let next = cell + 2 * way;
            next.min_element() > 0 && next.cmplt(SIZE).all() && world.tile(next) == Material::SOLID
        });
        match ways.choose(&mut rng) {
            Some(&way) => {
                world.set_tile(cell + way, Material::EMPTY)?;
                path.push(cell + 2 * way);
            }
            None => path.truncate(path.len() - 1),
        }
    }
    for hall in 0..7 {
        let anywhere = IVec2::from(SIZE.to_array().map(|side| rng.random_range(0..side / 2 - 2)));
        let corner = if hall == 0 { IVec2::ONE } else { 2 * anywhere + 1 };
        for tile in 0..15 {
            world.set_tile(corner + IVec2::new(tile % 5, tile / 5), Material::EMPTY)?;
        }
    }
    Ok(world)
}

fn main() -> ExitCode {
    sidle_demos::run::<Maze>()
}
