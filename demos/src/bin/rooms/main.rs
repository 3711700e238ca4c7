//! A top-down room in pixels, with a door, a plate that opens it, and a wall that can be broken.

use std::collections::HashMap;
use std::process::ExitCode;

use ggez::Context;
use ggez::graphics::Image;
use ggez::input::keyboard::KeyCode;
use sidle::{Body, Convex, IVec2, Layers, Material, ObstacleId, Rect, ShapeId, Sweep, Vec2, World};
use sidle_demos::palette::{BAR, faded};
use sidle_demos::{DT, Demo, Painter, Result, steering};

const TILE: f32 = 64.0;
/// In pixels a second.
const SPEED: f32 = 260.0;
const DOOR_SPEED: f32 = 160.0;
const SECONDS_A_TILE: f32 = 0.22;
const SHUT_DOOR: Rect = Rect { min: Vec2::new(532.0, 192.0), max: Vec2::new(556.0, 256.0) };

// The numbers in `level.txt` count along `tileset.png`.
const FLOOR: u8 = 0;
const PLATE: u8 = 2;
const GEM: u8 = 3;
const RUBBLE: u8 = 4;
const FIRST_SOLID: u8 = 5;
const CRACKED: u8 = 7;
const CRUMBLING: u8 = 8;
const DOOR: u8 = 11;
const HERO: u8 = 12;

/// A step from tile to tile, under way.
struct Stride {
    from: Vec2,
    to: Vec2,
    progress: f32,
}

struct Rooms {
    tileset: Image,
    numbers: HashMap<IVec2, u8>,
    world: World,
    sweep: Sweep,
    hero: Body,
    facing: Vec2,
    is_stepping: bool,
    stride: Option<Stride>,
    door: ShapeId,
    door_area: Rect,
    is_door_open: bool,
}

impl Demo for Rooms {
    const NAME: &str = "rooms";
    const KEYS: &str = "WASD move · Space strike · Tab free movement or tile by tile";

    fn new(ctx: &Context) -> Result<Self> {
        let mut world = World::new(16, 10)?.with_tile_size([TILE, TILE])?;
        let door = world
            .add_shape(Convex::rect_between(SHUT_DOOR.min, SHUT_DOOR.max)?, Material::SOLID)?;
        let mut rooms = Self {
            tileset: Image::from_bytes(ctx, include_bytes!("tileset.png"))?,
            numbers: HashMap::new(),
            hero: Body::rect(world.cell_bounds([3, 3]).centre(), [44.0, 52.0])?,
            world,
            // The nudge eases the hero into a doorway that it just misses.
            sweep: Sweep::new().with_nudge(18.0)?,
            facing: Vec2::Y,
            is_stepping: false,
            stride: None,
            door,
            door_area: SHUT_DOOR,
            is_door_open: false,
        };
        for (row, line) in (0..).zip(include_str!("level.txt").lines()) {
            for (column, number) in (0..).zip(line.split_whitespace()) {
                rooms.set_tile(IVec2::new(column, row), number.parse()?)?;
            }
        }
        Ok(rooms)
    }

    fn step(&mut self, ctx: &Context) -> Result {
        self.slide_door()?;
        let way = steering(ctx);
        // Of a diagonal, the hero faces along the horizontal.
        self.facing = if way.x == 0.0 { way } else { way.with_y(0.0) }.normalize_or(self.facing);
        let motion =
            if self.is_stepping { self.stride(way != Vec2::ZERO) } else { way * SPEED * DT };

        let mut entered = Vec::new();
        let outcome =
            self.world.move_body_with_contacts(&self.sweep, self.hero, motion, |contact| {
                if let (true, ObstacleId::Tile(cell)) = (contact.is_trigger, contact.obstacle) {
                    entered.push(cell);
                }
            });
        self.hero.position = outcome.position();
        for cell in entered {
            match self.numbers[&cell] {
                PLATE => self.is_door_open = !self.is_door_open,
                _ => self.set_tile(cell, FLOOR)?,
            }
        }
        Ok(())
    }

    fn key(&mut self, key: KeyCode) -> Result {
        match key {
            KeyCode::Space => self.strike()?,
            KeyCode::Tab => {
                self.is_stepping = !self.is_stepping;
                let (from, to) = (self.hero.position, self.own_tile());
                self.stride = Some(Stride { from, to, progress: 0.0 });
            }
            _ => {}
        }
        Ok(())
    }

    fn draw(&self, painter: &mut Painter<'_>) {
        let tiles =
            self.numbers.iter().map(|(&cell, &number)| (number, self.world.cell_bounds(cell)));
        let is_wall = |&(number, _): &(u8, Rect)| number >= FIRST_SOLID;
        let floor = tiles.clone().filter(|tile| !is_wall(tile));
        let door = Rect::around(self.door_area.centre(), [TILE / 2.0; 2]);
        painter.sprites(&self.tileset, floor.chain([(DOOR, door)]));
        for (_, wall) in
            tiles.clone().filter(|&(number, _)| (FIRST_SOLID..=CRUMBLING).contains(&number))
        {
            painter.rect(Rect::new(wall.min + 8.0, wall.max + 8.0), faded(BAR, 0.45));
        }
        let look =
            [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X].iter().position(|&way| way == self.facing);
        let hero =
            (HERO + look.unwrap_or(0) as u8, Rect::around(self.hero.position, [TILE / 2.0; 2]));
        painter.sprites(&self.tileset, tiles.filter(is_wall).chain([hero]));
    }

    fn status(&self) -> String {
        let is_left = |wanted| self.numbers.values().any(|&number| number == wanted);
        let task = match () {
            () if !is_left(GEM) => "the gem is yours",
            () if is_left(RUBBLE) => "take the gem",
            () if self.is_door_open => "strike the cracked wall",
            () => "tread on the plate to open the door",
        };
        let mode = if self.is_stepping { "tile by tile" } else { "free movement" };
        format!("{mode} · pixel {} · {task}", self.hero.position.round())
    }
}

impl Rooms {
    fn set_tile(&mut self, cell: IVec2, number: u8) -> Result {
        let material = match number {
            PLATE | GEM => Material::TRIGGER,
            FIRST_SOLID.. => Material::SOLID,
            _ => Material::EMPTY,
        };
        self.numbers.insert(cell, number);
        Ok(self.world.set_tile(cell, material)?)
    }

    /// The middle of the tile that the hero is on.
    fn own_tile(&self) -> Vec2 {
        self.world.cell_bounds(self.world.cell_at(self.hero.position)).centre()
    }

    /// The motion for this step of a stride. A new one starts only if all its way is clear.
    fn stride(&mut self, is_walking: bool) -> Vec2 {
        let (from, to) = (self.hero.position, self.own_tile() + self.facing * TILE);
        self.stride.take_if(|stride| stride.progress == 1.0);
        if self.stride.is_none()
            && is_walking
            && self.world.cast_body(self.hero, to - from).is_none()
        {
            self.stride = Some(Stride { from, to, progress: 0.0 });
        }
        let Some(stride) = &mut self.stride else { return Vec2::ZERO };
        stride.progress = (stride.progress + DT / SECONDS_A_TILE).min(1.0);
        let eased = stride.progress * stride.progress * (3.0 - 2.0 * stride.progress);
        stride.from.lerp(stride.to, eased) - from
    }

    /// The door is a shape, which slides up into the wall. If it shuts on the hero, the next move
    /// puts the hero out of it.
    fn slide_door(&mut self) -> Result {
        let goal = SHUT_DOOR.min.y - if self.is_door_open { TILE } else { 0.0 };
        let shift =
            Vec2::Y * (goal - self.door_area.min.y).clamp(-DOOR_SPEED * DT, DOOR_SPEED * DT);
        self.door_area = Rect::new(self.door_area.min + shift, self.door_area.max + shift);
        Ok(self.world.move_shape(self.door, shift)?)
    }

    fn strike(&mut self) -> Result {
        let (from, reach) = (self.hero.position, self.facing * TILE);
        let hit = self.world.cast_ray(from, reach, Layers::ALL).map(|hit| hit.obstacle);
        match hit {
            Some(ObstacleId::Tile(cell)) if self.numbers[&cell] == CRACKED => {
                self.set_tile(cell, CRUMBLING)
            }
            Some(ObstacleId::Tile(cell)) if self.numbers[&cell] == CRUMBLING => {
                self.set_tile(cell, RUBBLE)
            }
            _ => Ok(()),
        }
    }
}

fn main() -> ExitCode {
    sidle_demos::run::<Rooms>()
}
