//! Sharing the window out among the panes.

use egui::{Rect, vec2};

const GAP: f32 = 4.0;

/// The width over the height that suits a pane best.
const ASPECT: f32 = 1.25;

/// The cells of the grid that gives `count` panes most room, row by row. There may be spare ones.
pub(super) fn cells(room: Rect, count: usize) -> Vec<Rect> {
    let room = room.shrink(GAP / 2.0);
    let cell = |columns: usize| room.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    let merit = |columns: &usize| (cell(*columns).x / ASPECT).min(cell(*columns).y);
    let columns = (1..=count).rev().max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(1);
    let place = |index: usize| {
        let corner =
            room.min + vec2((index % columns) as f32, (index / columns) as f32) * cell(columns);
        let cell = Rect::from_min_size(corner, cell(columns)).shrink(GAP / 2.0);
        Rect::from_min_max(cell.min.round(), cell.max.round())
    };
    (0..columns * count.div_ceil(columns)).map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pane_gets_a_cell_of_its_own_inside_the_room() {
        for size in [vec2(800.0, 480.0), vec2(500.0, 1000.0), vec2(3400.0, 700.0)] {
            let room = Rect::from_min_size(egui::pos2(10.0, 40.0), size);
            for count in 1..=9 {
                let cells = cells(room, count);
                assert!(cells.len() >= count);
                for (index, cell) in cells.iter().enumerate() {
                    assert!(room.contains_rect(*cell) && cell.size().min_elem() > 140.0);
                    assert!(cells[..index].iter().all(|other| !other.intersects(*cell)));
                }
            }
        }
    }
}
