//! The level, its lifts, and what its triggers do.

use sidle::{Material, ObstacleId, Sensor, SensorEvent, ShapeId, Vec2, World};
use sidle_demos::{DT, Result};
use sidle_levels::{Level, LoadOptions, Object, Units};

use crate::player::{Keys, Player};

// The tags of the level's materials.
pub const ICE: u32 = 1;
pub const CONVEYOR: u32 = 2;
pub const SPIKES: u32 = 3;
pub const GEM: u32 = 4;
pub const FLAG: u32 = 5;

pub fn load_level() -> Result<Level> {
    let options = LoadOptions::default()
        .with_units(Units::Pixels)
        .with_material("tiles:ice".parse()?, Material::SOLID.with_tag(ICE))
        .with_material("tiles:conveyor".parse()?, Material::SOLID.with_tag(CONVEYOR))
        .with_material("tiles:spikes".parse()?, Material::TRIGGER.with_tag(SPIKES))
        .with_material("objects:gem".parse()?, Material::TRIGGER.with_tag(GEM))
        .with_material("objects:flag".parse()?, Material::TRIGGER.with_tag(FLAG));
    Ok(Level::from_bytes("level.tmx", include_bytes!("level.tmx"), &options)?)
}

/// A shape that goes to and fro along a line.
#[derive(Clone)]
struct Lift {
    id: ShapeId,
    way: Vec2,
    /// There and back.
    seconds: f32,
    gone: Vec2,
}

impl Lift {
    fn new(level: &Level, object: &Object) -> Option<Self> {
        let path: Vec<Vec2> = level.object(object.property("path")?)?.polyline().collect();
        Some(Self {
            id: *object.shapes().first()?,
            way: path.last()? - path.first()?,
            seconds: object.property("seconds")?.parse().ok()?,
            gone: Vec2::ZERO,
        })
    }

    fn offset_at(&self, time: f32) -> Vec2 {
        self.way * (0.5 - 0.5 * (std::f32::consts::TAU * time / self.seconds).cos()) - self.gone
    }
}

#[derive(Clone)]
pub struct Game {
    pub world: World,
    pub player: Player,
    pub gems: u32,
    pub deaths: u32,
    pub is_won: bool,
    spawn: Vec2,
    lifts: Vec<Lift>,
    sensor: Sensor,
    time: f32,
}

impl Game {
    pub fn new(level: &Level) -> Result<Self> {
        let lifts = level.objects().iter().filter(|object| object.class() == "lift");
        let lifts: Option<_> = lifts.map(|object| Lift::new(level, object)).collect();
        Ok(Self {
            world: level.world().clone(),
            player: Player::new(level.spawn())?,
            gems: 0,
            deaths: 0,
            is_won: false,
            spawn: level.spawn(),
            lifts: lifts.ok_or("a lift needs a shape, a path and its seconds")?,
            sensor: Sensor::new(),
            time: 0.0,
        })
    }

    /// The player moves, then the lifts, and last the sensor sees what came of both.
    pub fn step(&mut self, keys: Keys) -> Result {
        self.time += DT;
        self.player.step(&self.world, keys);
        let mut is_dead = false;
        for lift in &mut self.lifts {
            let offset = lift.offset_at(self.time);
            let moved = self.world.move_platform(lift.id, offset, [&mut self.player.body])?;
            lift.gone += moved.motion();
            if moved.carried().next().is_some() {
                self.player.lift = moved.motion() / DT;
            }
            is_dead |= moved.crushed().next().is_some();
        }
        for event in self.sensor.update(&self.world, self.player.body) {
            let SensorEvent::Entered(trigger, material) = event else { continue };
            match (material.tag(), trigger) {
                (GEM, ObstacleId::Shape(gem)) => {
                    self.world.remove_shape(gem)?;
                    self.gems += 1;
                }
                (FLAG, _) => self.is_won = true,
                (tag, _) => is_dead |= tag == SPIKES,
            }
        }
        if is_dead {
            (self.player, self.deaths) = (Player::new(self.spawn)?, self.deaths + 1);
            self.sensor.teleport();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashSet, VecDeque};

    use super::*;

    fn play(game: &mut Game, keys: Keys, steps: u32) {
        (0..steps).for_each(|_| game.step(keys).unwrap());
    }

    fn settled() -> Game {
        let mut game = Game::new(&load_level().unwrap()).unwrap();
        play(&mut game, Keys::default(), 10);
        game
    }

    #[test]
    fn the_flag_can_be_reached_alive() {
        let (mut open, mut seen) = (VecDeque::from([settled()]), HashSet::new());
        while let Some(game) = open.pop_front() {
            for (run, jump) in [-1.0, 0.0, 1.0].into_iter().flat_map(|it| [(it, false), (it, true)])
            {
                let mut next = game.clone();
                if jump {
                    next.player.press_jump();
                }
                play(&mut next, Keys { run, jump, down: false }, 10);
                if next.is_won {
                    return;
                }
                let place = (next.player.body.position / 8.0).as_ivec2();
                if next.deaths == 0 && seen.insert((place, next.player.velocity.y < 0.0)) {
                    open.push_back(next);
                }
            }
        }
        panic!("no way to the flag, among {} places", seen.len());
    }

    #[test]
    fn a_tap_jumps_lower_than_a_hold() {
        let [tap, hold] = [false, true].map(|jump| {
            let mut game = settled();
            game.player.press_jump();
            play(&mut game, Keys { jump, ..Keys::default() }, 12);
            260.0 - game.player.body.position.y
        });
        assert!(tap > 8.0 && hold > 2.0 * tap, "{tap} and {hold}");
    }

    #[test]
    fn a_jump_counts_a_little_late_and_a_little_early() {
        let jumps_after = |start: [f32; 2], run: f32, is_grounded: bool, delay: u32| {
            let (mut game, keys) = (settled(), Keys { run, jump: true, down: false });
            game.player.body.position = start.into();
            play(&mut game, Keys::default(), 1);
            while is_grounded && game.player.ground.is_some() {
                play(&mut game, keys, 1);
            }
            play(&mut game, keys, delay);
            game.player.press_jump();
            (0..15).any(|_| {
                play(&mut game, keys, 1);
                game.player.velocity.y < 0.0
            })
        };
        assert_eq!([3, 9].map(|late| jumps_after([50.0, 212.0], 1.0, true, late)), [true, false]);
        // It lands after 18 steps.
        assert_eq!([13, 7].map(|fall| jumps_after([40.0, 170.0], 0.0, false, fall)), [true, false]);
    }

    #[test]
    fn spikes_and_the_press_send_the_player_back() {
        for place in [[328.0, 280.0], [400.0, 260.0]] {
            let mut game = settled();
            game.player.body.position = place.into();
            game.sensor.teleport();
            play(&mut game, Keys::default(), 90);
            assert_eq!((game.deaths, game.player.body.position), (1, game.spawn));
        }
    }
}
