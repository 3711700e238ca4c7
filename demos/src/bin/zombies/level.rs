//! The rooms, and the way through them to the player.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use sidle::{Body, Convex, IVec2, Material, Vec2, World};
use sidle_demos::Result;

/// A digit is half a tile, solid in that corner of a number pad: 7 is the top left.
const MAP: [&str; 20] = [
    "################################",
    "##7.....9####7....9######7...9##",
    "#7.......9##7......9####7.....9#",
    "#.........##........####.......#",
    "#..............................#",
    "#..............................#",
    "#1.......3##........####1.....3#",
    "##1.....3###1......3#####1...3##",
    "####..#######1....3#######..####",
    "####..#########..#########..####",
    "####..9#######7..9#######7..####",
    "####1..9#####7....9#####7..3####",
    "##7.....9###7......9###7......9#",
    "#7.......###........###........#",
    "#........###...................#",
    "#..............................#",
    "#...................###........#",
    "#1.......###1......3###1.......#",
    "##1.....3####1....3#####1.....3#",
    "################################",
];

const PILLARS: [&[[f32; 2]]; 4] = [
    &[[16.0, 2.9], [17.4, 4.4], [16.0, 5.9], [14.6, 4.4]],
    &[[4.0, 14.2], [6.4, 14.9], [6.1, 16.1], [3.7, 15.4]],
    &[[26.2, 14.0], [28.6, 15.2], [26.5, 16.7]],
    &[[15.3, 13.9], [16.7, 13.9], [17.2, 15.2], [16.0, 16.1], [14.8, 15.2]],
];

pub struct Level {
    pub world: World,
    /// The middle of each tile where a body fits, by its cell.
    floor: HashMap<IVec2, Vec2>,
}

impl Level {
    pub fn new(body: Body) -> Result<Self> {
        let mut world = World::from_fn(32, 20, |column, row| MAP[row].as_bytes()[column] == b'#')?;
        for cell in cells() {
            let tile = MAP[cell.y as usize].as_bytes()[cell.x as usize];
            if let Some(corner) = b"7931".iter().position(|&digit| digit == tile) {
                let corners = world.cell_bounds(cell).corners();
                let half = [corner + 3, corner, corner + 1].map(|index| corners[index % 4]);
                world.add_shape(Convex::polygon(half)?, Material::SOLID)?;
            }
        }
        for pillar in PILLARS {
            world.add_shape(Convex::polygon(pillar.iter().copied())?, Material::SOLID)?;
        }
        let floor = (cells().map(|cell| (cell, world.cell_bounds(cell).centre())))
            .filter(|&(_, middle)| world.overlapping(body.with_position(middle)).next().is_none())
            .collect();
        Ok(Self { world, floor })
    }

    /// The middle of each tile where a body fits, row by row.
    pub fn places(&self) -> impl Iterator<Item = Vec2> {
        cells().filter_map(|cell| self.floor.get(&cell).copied())
    }

    /// For each cell, the point to head for on the way to `goal`: a breadth-first search.
    pub fn ways_to(&self, goal: Vec2) -> HashMap<IVec2, Vec2> {
        let start = self.world.cell_at(goal);
        let (mut ways, mut queue) =
            (HashMap::from([(start, goal)]), VecDeque::from([(start, goal)]));
        while let Some((cell, point)) = queue.pop_front() {
            for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| cell + way) {
                if let Entry::Vacant(way) = ways.entry(next) {
                    way.insert(point);
                    queue.extend(self.floor.get(&next).map(|&middle| (next, middle)));
                }
            }
        }
        ways
    }
}

fn cells() -> impl Iterator<Item = IVec2> {
    (0..20).flat_map(|row| (0..32).map(move |column| IVec2::new(column, row)))
}
