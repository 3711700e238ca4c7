use glam::DVec2;
use sidle::Material;

use crate::draft::Draft;
use crate::error::Result;
use crate::{Format, LoadOptions, level, text};

/// A level that is compiled into this crate. [`Level::builtin`](crate::Level::builtin) loads one.
#[derive(Debug)]
pub struct Builtin {
    name: &'static str,
    summary: &'static str,
    grid: &'static str,
    /// Convex polygons and segments, in tiles.
    shapes: &'static [&'static [[f64; 2]]],
    /// The corners of a one-way line that faces up.
    bridge: &'static [[f64; 2]],
}

static ALL: [Builtin; 5] = [
    Builtin {
        name: "playground",
        summary: "a long wall, corners, corridors, doors, pillars, a pinch, slopes and thin walls",
        grid: include_str!("../levels/playground.txt"),
        shapes: &[
            // A slope up to the block, and a steeper one down from it.
            &[[15.0, 16.0], [21.0, 12.0], [21.0, 16.0]],
            &[[23.0, 12.0], [27.0, 16.0], [23.0, 16.0]],
            // A thin wall.
            &[[18.0, 7.5], [18.125, 7.5], [18.125, 11.5], [18.0, 11.5]],
            // A wall of no width, which makes a sharp corner with the long wall.
            &[[22.0, 9.0], [29.0, 6.0]],
            // A pillar on its corner.
            &[[25.5, 2.0], [26.5, 3.0], [25.5, 4.0], [24.5, 3.0]],
        ],
        bridge: &[],
    },
    Builtin {
        name: "maze",
        summary: "tunnels one tile wide",
        grid: include_str!("../levels/maze.txt"),
        shapes: &[],
        bridge: &[],
    },
    Builtin {
        name: "rooms",
        summary: "tight rooms of odd shapes, joined by narrow doors",
        grid: include_str!("../levels/rooms.txt"),
        shapes: &[
            // The octagonal room.
            &[[1.0, 1.0], [4.0, 1.0], [1.0, 4.0]],
            &[[8.0, 1.0], [11.0, 1.0], [11.0, 4.0]],
            &[[11.0, 8.0], [11.0, 11.0], [8.0, 11.0]],
            &[[1.0, 8.0], [4.0, 11.0], [1.0, 11.0]],
            &[[6.0, 5.0], [7.0, 6.0], [6.0, 7.0], [5.0, 6.0]],
            // The wedge-shaped room.
            &[[25.0, 1.0], [35.0, 1.0], [35.0, 7.0]],
            // A table at an angle, and a screen.
            &[[26.0, 15.0], [30.0, 13.5], [30.45, 14.7], [26.45, 16.2]],
            &[[14.5, 16.5], [17.5, 18.5]],
            &[[31.0, 20.0], [35.0, 17.0], [35.0, 20.0]],
        ],
        bridge: &[],
    },
    Builtin {
        name: "arena",
        summary: "open floor with a little cover, for crowds",
        grid: include_str!("../levels/arena.txt"),
        shapes: &[],
        bridge: &[],
    },
    Builtin {
        name: "hills",
        summary: "for a side view: slopes, brows, stairs, ceilings, one-way ledges and a bridge",
        grid: include_str!("../levels/hills.txt"),
        shapes: &[
            // A gentle ramp up to the block, and stairs of a quarter tile down from it.
            &[[19.0, 15.0], [25.0, 13.0], [25.0, 15.0]],
            &[[27.0, 13.25], [27.5, 13.25], [27.5, 13.5], [27.0, 13.5]],
            &[[27.0, 13.5], [28.0, 13.5], [28.0, 13.75], [27.0, 13.75]],
            &[[27.0, 13.75], [28.5, 13.75], [28.5, 14.0], [27.0, 14.0]],
            &[[27.0, 14.0], [29.0, 14.0], [29.0, 14.25], [27.0, 14.25]],
            &[[27.0, 14.25], [29.5, 14.25], [29.5, 14.5], [27.0, 14.5]],
            &[[27.0, 14.5], [30.0, 14.5], [30.0, 14.75], [27.0, 14.75]],
            &[[27.0, 14.75], [30.5, 14.75], [30.5, 15.0], [27.0, 15.0]],
            // Slopes of 60 degrees, too steep to walk, with a V between them.
            &[[33.75, 15.0], [35.5, 12.0], [37.25, 15.0]],
            &[[37.25, 15.0], [39.0, 12.0], [39.0, 15.0]],
            // A slanted ceiling, and a thin floor.
            &[[25.0, 9.0], [27.0, 9.0], [25.0, 10.0]],
            &[[33.0, 7.0], [38.0, 7.0], [38.0, 7.125], [33.0, 7.125]],
        ],
        bridge: &[[14.0, 6.0], [17.0, 7.0], [20.0, 7.25], [23.0, 7.0], [26.0, 6.0]],
    },
];

impl Builtin {
    /// All of them. The first is the default.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// The name to load it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What is in it, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|builtin| builtin.name == name)
    }

    pub(crate) fn draft(&self, options: &LoadOptions) -> Result<Draft> {
        level::check_options(Format::Code, options)?;
        let mut draft = text::read_characters(self.grid, options)?;
        for shape in self.shapes {
            draft.add_piece(shape.iter().copied().map(DVec2::from), Material::SOLID)?;
        }
        for ends in self.bridge.windows(2) {
            let ends = ends.iter().copied().map(DVec2::from);
            draft.add_piece(ends, Material::one_way([0.0, -1.0]))?;
        }
        Ok(draft)
    }
}
