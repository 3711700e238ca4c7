//! `sweep` against the faster engine, for each level, body and pace.

use std::sync::Arc;

use anyhow::Context;
use sidle::Shape;
use sidle_benches::{LEVELS, rounded, table};
use sidle_lab::Choice;
use sidle_lab::bench::{Bench, Workload};

/// A name, a size and the radius of the corners, in tiles.
const BODIES: [(&str, [f32; 2], f32); 4] = [
    ("circle", [0.8, 0.8], 0.4),
    ("box", [0.75, 0.9], 0.0),
    ("capsule", [0.7, 1.6], 0.35),
    ("large", [1.8, 1.8], 0.9),
];

/// A name, tiles a second and steps a second.
const PACES: [(&str, f64, f64); 2] = [("walk", 5.0, 60.0), ("run", 10.0, 30.0)];

/// As `sidle compare` times its walk.
const WALKERS: usize = 1_000;
const SECONDS: f64 = 3.0;

/// By level, then by body, then by pace.
pub struct Matrix(Vec<Cell>);

pub struct Cell {
    /// Its level, body and pace.
    pub name: String,
    /// Its body and pace.
    case: String,
    /// Of `sweep`.
    pub ns: f64,
    pub ratio: f64,
}

impl Matrix {
    /// `resolvers` are `sweep` and then the engines.
    pub fn measure(resolvers: &[Choice]) -> anyhow::Result<Self> {
        let mut cells = Vec::new();
        for level in LEVELS {
            eprintln!("measuring the matrix on {}", level.name);
            let walk = Workload::named("walk")?.with_bodies(WALKERS);
            let walk = walk.on_level(Arc::new((level.build)()?)).context("walk has its own map")?;
            for (body, size, radius) in BODIES {
                let walk = walk.clone().with_shape(Shape::rounded(size, radius)?)?;
                for (pace, speed, fps) in PACES {
                    let bench = Bench::new(&[walk.clone().with_pace(speed, fps)?], resolvers);
                    let sweep = bench.with_seconds(SECONDS).run(|_, _| ())?.results.swap_remove(0);
                    let name = format!("{}, {body}, {pace}", level.name);
                    if let Some(doubt) = sweep.answers.doubt() {
                        anyhow::bail!("sweep {doubt} in the cell {name}");
                    }
                    let ratio =
                        sweep.versus_engine.with_context(|| format!("no engine ran {name}"))?;
                    cells.push(Cell {
                        name,
                        case: format!("{body}, {pace}"),
                        ns: sweep.ns_per_body_step,
                        ratio,
                    });
                }
            }
        }
        Ok(Self(cells))
    }

    pub fn cells(&self) -> usize {
        self.0.len()
    }

    /// The geometric mean of a figure over the cells.
    pub fn typical(&self, figure: fn(&Cell) -> f64) -> f64 {
        (self.0.iter().map(|cell| figure(cell).ln()).sum::<f64>() / self.0.len() as f64).exp()
    }

    pub fn worst(&self) -> &Cell {
        self.0.iter().min_by(|a, b| a.ratio.total_cmp(&b.ratio)).expect("there are levels")
    }

    /// A row for each body and pace, and a column for each level.
    pub fn table(&self) -> String {
        let cases = BODIES.len() * PACES.len();
        let rows = self.0[..cases].iter().enumerate().map(|(index, first)| {
            let cells = self.0[index..].iter().step_by(cases);
            let cells =
                cells.map(|cell| format!("**{}x**, {} ns", rounded(cell.ratio), rounded(cell.ns)));
            [first.case.clone()].into_iter().chain(cells).collect()
        });
        format!(
            "{}\nThe geometric mean is **{}x**, and the worst cell is **{}x**.",
            table("Body and pace", LEVELS.map(|level| level.name.to_owned()), rows),
            rounded(self.typical(|cell| cell.ratio)),
            rounded(self.worst().ratio),
        )
    }
}
