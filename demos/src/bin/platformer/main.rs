//! A small platformer, on a level made in Tiled.

mod game;
mod player;

use std::process::ExitCode;

use ggez::Context;
use ggez::graphics::Image;
use ggez::input::keyboard::KeyCode;
use sidle::{IVec2, Obstacle, Rect, Vec2};
use sidle_demos::palette::{AMBER, BAR, BLUE, FAINT, GREEN, TEXT};
use sidle_demos::{Demo, Painter, Result, View, steering};
use sidle_levels::Level;

use game::{FLAG, GEM, Game};
use player::Keys;

const JUMP_KEYS: [KeyCode; 3] = [KeyCode::Space, KeyCode::KeyW, KeyCode::ArrowUp];

struct Cave {
    tileset: Image,
    level: Level,
    game: Game,
}

impl Demo for Cave {
    const NAME: &str = "platformer";
    const KEYS: &str = "A D run · Space jump, also off walls · S drop · R start again";

    fn new(ctx: &Context) -> Result<Self> {
        let (tileset, level) =
            (Image::from_bytes(ctx, include_bytes!("tileset.png"))?, game::load_level()?);
        Ok(Self { tileset, game: Game::new(&level)?, level })
    }

    fn step(&mut self, ctx: &Context) -> Result {
        let way = steering(ctx);
        let jump = JUMP_KEYS.iter().any(|&key| ctx.keyboard.is_physical_key_pressed(&key.into()));
        self.game.step(Keys { run: way.x.round(), jump, down: way.y > 0.0 })
    }

    fn key(&mut self, key: KeyCode) -> Result {
        if JUMP_KEYS.contains(&key) {
            self.game.player.press_jump();
        } else if key == KeyCode::KeyR {
            self.game = Game::new(&self.level)?;
        }
        Ok(())
    }

    fn draw(&self, painter: &mut Painter<'_>) {
        let Game { world, player, .. } = &self.game;
        painter.set_view(View::of(world));
        for object in self.level.objects() {
            let shapes = object.shapes().iter().filter_map(|&id| world.shape(id));
            shapes.for_each(|shape| draw_thing(painter, &shape));
        }
        let size = IVec2::new(world.columns() as i32, world.rows() as i32);
        let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        // A level lists only the tiles that have a class or a property, so each has a class.
        let tiles = cells.flat_map(|cell| {
            self.level
                .tiles_at(cell)
                .map(move |tile| (tile.id() as u8 - 1, world.cell_bounds(cell)))
        });
        painter.sprites(&self.tileset, tiles);

        // It stretches with its speed, and keeps its feet where they are.
        let stretch = Vec2::new(-1.0, 1.5) * (player.velocity.y.abs() / 250.0).min(1.0);
        let centre = player.body.position - Vec2::Y * stretch.y;
        painter.rect(Rect::around(centre, player.body.shape().half_size() + stretch), AMBER);
        for eye in [0.0, 3.5] {
            painter
                .rect(Rect::around(centre + Vec2::new(eye * player.facing, -6.0), [0.9, 1.8]), BAR);
        }
    }

    fn status(&self) -> String {
        let Game { player, gems, deaths, is_won, .. } = &self.game;
        let task = if *is_won { "you made it" } else { "reach the flag" };
        let (state, place) = (player.state(), player.body.position.round());
        format!("{task} · gems {gems} · deaths {deaths} · {state} at {place}")
    }
}

fn draw_thing(painter: &mut Painter<'_>, shape: &Obstacle<'_>) {
    let Rect { min, max } = shape.bounds();
    match shape.material().tag() {
        GEM => {
            let centre = min.midpoint(max);
            let ways = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X];
            painter.polygon(ways.map(|way| centre + way * Vec2::new(4.0, 6.0)), BLUE);
        }
        FLAG => {
            painter.line(min, min.with_y(max.y), 1.5, TEXT);
            painter.polygon([min, Vec2::new(max.x, min.y + 5.0), min.with_y(min.y + 10.0)], GREEN);
        }
        _ => painter.polygon(shape.vertices(), FAINT),
    }
}

fn main() -> ExitCode {
    sidle_demos::run::<Cave>()
}
