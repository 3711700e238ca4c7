//! Two figures made of hit boxes, whose parts light up where they meet.

use sidle::pairs::HitBoxes;
use sidle::{Rect, Vec2};
use sidle_demos::palette::{AMBER, BAR, BLUE, FAINT, PINK, TEXT, faded};
use sidle_demos::{DT, Painter};

/// In pixels a second.
const SPEED: f32 = 140.0;

pub struct Figures {
    panel: Rect,
    player: Vec2,
    rival: Vec2,
    seconds: f32,
}

impl Figures {
    pub fn new(panel: Rect) -> Self {
        let (player, rival) =
            (panel.centre() - Vec2::new(62.0, 14.0), panel.centre() + Vec2::X * 70.0);
        Self { panel, player, rival, seconds: 0.0 }
    }

    pub fn step(&mut self, way: Vec2) {
        let room = self.panel.grown([-64.0, -100.0]);
        self.player = (self.player + way * SPEED * DT).clamp(room.min, room.max);
        self.seconds += DT;
    }

    /// The player holds a guard, and the rival jabs.
    fn poses(&self) -> [HitBoxes; 2] {
        let jab = (3.0 * self.seconds).sin().max(0.0);
        [figure(52.0), figure(-50.0 - 66.0 * jab)]
    }

    /// Each part of the player that meets one of the rival, with that part.
    pub fn hits(&self) -> Vec<(&'static str, &'static str)> {
        let [player, rival] = self.poses();
        player.hits(self.player, &rival, self.rival).map(|(own, other)| (*own, *other)).collect()
    }

    pub fn draw(&self, painter: &mut Painter<'_>) {
        painter.rect(self.panel, BAR);
        let ([player, rival], hits) = (self.poses(), self.hits());
        let is_close = player.bounds_at(self.player).overlaps(rival.bounds_at(self.rival));
        let (own_hit, other_hit): (Vec<_>, Vec<_>) = hits.iter().copied().unzip();
        for (figure, position, colour, hit) in
            [(rival, self.rival, BLUE, other_hit), (player, self.player, AMBER, own_hit)]
        {
            painter.frame(
                figure.bounds_at(position),
                1.0,
                faded(TEXT, if is_close { 0.7 } else { 0.08 }),
            );
            for (name, area) in figure.parts_at(position) {
                painter.rect(
                    area,
                    if hit.contains(name) { faded(PINK, 0.85) } else { faded(colour, 0.25) },
                );
                painter.frame(area, 1.5, colour);
            }
        }
        let note = "Parts are tested only when\nthe boxes round them overlap.";
        painter.text(self.panel.min + 20.0, 15.0, note, FAINT);
        let lines: String =
            hits.iter().map(|(own, other)| format!("{own} meets {other}\n")).collect();
        painter.text(self.panel.min + Vec2::new(20.0, 470.0), 15.0, &lines, PINK);
    }
}

/// A figure whose arm reaches this far to the right, or to the left if that is negative.
fn figure(reach: f32) -> HitBoxes {
    HitBoxes::new()
        .with_part("head", Rect::new([-16.0, -92.0], [16.0, -58.0]))
        .with_part("torso", Rect::new([-24.0, -54.0], [24.0, 16.0]))
        .with_part("arm", Rect::new([27.0_f32.copysign(reach), -50.0], [reach, -34.0]))
        .with_part("left leg", Rect::new([-22.0, 20.0], [-4.0, 90.0]))
        .with_part("right leg", Rect::new([4.0, 20.0], [22.0, 90.0]))
}
