//! A small image of a part of the level, painted on the processor.

use egui::{Color32, ColorImage};
use sidle::{IVec2, Rect, Vec2};

pub(crate) struct Raster {
    pub corner: Vec2,
    pub texel: Vec2,
    pub image: ColorImage,
}

impl Raster {
    pub fn new(corner: Vec2, texel: Vec2, size: IVec2) -> Self {
        let image = ColorImage::filled([size.x as usize, size.y as usize], Color32::TRANSPARENT);
        Self { corner, texel, image }
    }

    pub fn area(&self) -> Rect {
        Rect::new(self.corner, self.corner + self.size().as_vec2() * self.texel)
    }

    /// Lays a colour over each texel whose middle is in `area`. Returns how many that is.
    pub fn paint(&mut self, area: Rect, mut colour_at: impl FnMut(Vec2) -> Color32) -> usize {
        let [first, end] = [area.min, area.max].map(|at| {
            let texel = ((at - self.corner) / self.texel - 0.5).ceil();
            texel.as_ivec2().clamp(IVec2::ZERO, self.size())
        });
        let width = self.image.width();
        for y in first.y..end.y {
            for x in first.x..end.x {
                let colour =
                    colour_at(self.corner + (IVec2::new(x, y).as_vec2() + 0.5) * self.texel);
                let below = &mut self.image.pixels[y as usize * width + x as usize];
                *below = if colour.is_opaque() { colour } else { below.blend(colour) };
            }
        }
        (end - first).max(IVec2::ZERO).element_product() as usize
    }

    /// Paints every texel that a convex outline enters, so that a wall of no width shows too.
    pub fn fill(&mut self, corners: &[Vec2], colour: Color32) {
        // A side that lies along a texel's border does not enter the next one.
        let (reach, area) = (self.texel * 0.49, self.area());
        let heights = corners.iter().map(|corner| corner.y);
        let (top, bottom) =
            (heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max));
        let row_at = |y: f32| ((y - area.min.y) / self.texel.y) as i32;
        let first = row_at(top + 0.01 * self.texel.y);
        let last = row_at(bottom - 0.01 * self.texel.y).max(first);
        for row in first.max(0)..=last.min(self.size().y - 1) {
            let y = area.min.y + (row as f32 + 0.5) * self.texel.y;
            let band = [y - self.texel.y * 0.52, y + self.texel.y * 0.52];
            if let Some([left, right]) = span(corners, band) {
                let right = right.max(left + 0.04 * self.texel.x);
                self.paint(Rect::new([left, y], [right, y]).grown(reach), |_| colour);
            }
        }
    }

    fn size(&self) -> IVec2 {
        IVec2::new(self.image.width() as i32, self.image.height() as i32)
    }
}

/// How far left and right an outline reaches between two heights.
fn span(corners: &[Vec2], [top, bottom]: [f32; 2]) -> Option<[f32; 2]> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let within = sides.filter(|(a, b)| a.y.min(b.y) <= bottom && a.y.max(b.y) >= top);
    let ends = within.flat_map(|(a, b)| {
        let x_at = |y: f32| a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
        if a.y == b.y { [a.x, b.x] } else { [x_at(top), x_at(bottom)] }
    });
    ends.map(|x| [x, x]).reduce(|[left, right], [x, _]| [left.min(x), right.max(x)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(corners: &[[f32; 2]]) -> String {
        let mut raster = Raster::new(Vec2::ZERO, Vec2::ONE, IVec2::new(4, 3));
        raster.fill(&corners.iter().map(|&at| at.into()).collect::<Vec<_>>(), Color32::WHITE);
        let row =
            |row: &[Color32]| row.iter().map(|at| if at.a() > 0 { '#' } else { '.' }).collect();
        raster.image.pixels.chunks(4).map(row).collect::<Vec<String>>().join("/")
    }

    #[test]
    fn a_box_fills_just_its_texels_and_a_line_on_a_border_still_shows() {
        assert_eq!(picture(&[[1.0, 1.0], [3.0, 1.0], [3.0, 2.0], [1.0, 2.0]]), "..../.##./....");
        assert_eq!(picture(&[[0.0, 1.0], [9.0, 1.0]]), "..../####/....");
        assert_eq!(picture(&[[2.0, -5.0], [2.0, 2.0]]), "..#./..#./....");
    }
}
