//! Sound movers of different schools, on unit tiles. They share no geometry with the judge.

use glam::DVec2;

pub struct Level {
    pub rows: Vec<String>,
}

impl Level {
    pub fn new(rows: &[&str]) -> Self {
        Self { rows: rows.iter().map(|row| row.to_string()).collect() }
    }

    /// The least corner of each solid tile within `reach` of `at` along both axes.
    fn solid_near(&self, at: DVec2, reach: DVec2) -> impl Iterator<Item = DVec2> {
        let (first, last) = ((at - reach).floor().as_ivec2(), (at + reach).floor().as_ivec2());
        let cells = (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| (x, y)));
        let tile = |(x, y): (i32, i32)| self.rows.get(y as usize)?.as_bytes().get(x as usize);
        let solid = cells.filter(move |&cell| tile(cell) != Some(&b'.'));
        solid.map(|(x, y)| DVec2::new(x.into(), y.into()))
    }

    /// A circle that takes small steps, and after each is pushed out of the nearest tile first.
    pub fn push_out(&self, radius: f64, mut at: DVec2, motion: DVec2) -> DVec2 {
        let pieces = (motion.length() / (radius / 8.0)).ceil().max(1.0);
        for _ in 0..pieces as usize {
            at += motion / pieces;
            for _ in 0..50 {
                let near = self.solid_near(at, DVec2::splat(radius));
                let offsets = near.map(|tile| at - at.clamp(tile, tile + 1.0));
                let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length()));
                let Some(offset) = nearest.filter(|it| it.length() < radius - 1e-12) else { break };
                at += offset.normalize() * radius - offset;
            }
        }
        at
    }

    /// A box that is swept along x and then along y, and keeps `skin` from the walls.
    pub fn axis_by_axis(&self, half: f64, skin: f64, mut at: DVec2, motion: DVec2) -> DVec2 {
        for (axis, other) in [(0, 1), (1, 0)] {
            let sign = motion[axis].signum();
            let mut room = motion[axis].abs();
            for tile in self.solid_near(at, motion.abs() + half + skin) {
                let offset = tile + 0.5 - at;
                if offset[other].abs() < half + 0.5 - 1e-9 && offset[axis] * sign > 0.0 {
                    room = room.min((offset[axis].abs() - half - 0.5 - skin).max(0.0));
                }
            }
            at[axis] += sign * room;
        }
        at
    }

    /// A box that is swept to the first wall, and then along it with what is left of the motion.
    pub fn collide_and_slide(&self, half: f64, mut at: DVec2, mut motion: DVec2) -> DVec2 {
        for _ in 0..3 {
            let hits = self.solid_near(at, motion.abs() + half).filter_map(|tile| {
                let reach = DVec2::splat(half + 0.5 - 1e-9);
                let [a, b] = [-reach, reach].map(|side| (tile + 0.5 + side - at) / motion);
                let (enter, leave) = (a.min(b), a.max(b).min_element());
                let time = enter.max_element();
                // Of tiles met at once the nearest counts, or the box would catch on the seams.
                let order = time + 1e-6 * at.distance(tile + 0.5);
                (time >= 0.0 && time < leave.min(1.0)).then_some((
                    order,
                    time,
                    enter.max_position(),
                ))
            });
            let Some((_, time, axis)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                return at + motion;
            };
            at += motion * time;
            at[axis] -= 1e-9 * motion[axis].signum();
            motion *= 1.0 - time;
            motion[axis] = 0.0;
        }
        at
    }
}
