//! A sample of each thing that every pane can show, whatever its resolver.

use egui::{Painter, Rect, Stroke, StrokeKind, vec2};
use sidle::Vec2;

use super::Easel;
use crate::camera::View;
use crate::theme;

#[derive(Clone, Copy)]
pub(crate) enum Sign {
    Wall,
    OneWay,
    Trigger,
    Heading,
    Trail,
    Fault,
}

impl Sign {
    pub const ALL: [(Self, &str); 6] = [
        (Self::Wall, "wall"),
        (Self::OneWay, "one-way edge"),
        (Self::Trigger, "trigger"),
        (Self::Heading, "asked to go"),
        (Self::Trail, "trail, by step"),
        (Self::Fault, "fault"),
    ];

    pub fn draw(self, painter: &Painter, place: Rect) {
        let easel =
            Easel::new(painter, View { screen: place.expand(2.0), centre: Vec2::ZERO, scale: 1.0 });
        let block = |fill, edge| painter.rect(place, 0.0, fill, (1.0, edge), StrokeKind::Inside);
        let (left, right) = (place.left_center(), place.right_center());
        match self {
            Self::Wall => _ = block(theme::WALL, theme::WALL_EDGE),
            Self::Trigger => _ = block(theme::TRIGGER, theme::TRIGGER_EDGE),
            Self::OneWay => {
                block(theme::ONE_WAY, theme::ONE_WAY);
                easel.one_way_edge([place.left_top(), place.right_top()], vec2(0.0, -1.0));
            }
            Self::Heading => easel.arrow(left, right, Stroke::new(1.5, theme::DIM_TEXT)),
            Self::Trail => {
                painter.line_segment([left, right], (1.8, theme::DIM_TEXT));
                for share in [0.15, 0.5, 0.85] {
                    painter.circle_filled(left.lerp(right, share), 2.0, theme::DIM_TEXT);
                }
            }
            Self::Fault => easel.cross(place.center()),
        }
    }
}
