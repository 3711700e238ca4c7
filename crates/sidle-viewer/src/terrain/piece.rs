//! One square of the level as an image: its floor or its art, and what blocks.

use egui::Color32;
use sidle::{IVec2, ObstacleId, Rect, Vec2};

use super::{Ground, Raster};
use crate::theme;

/// Texels along a side.
const SIDE: i32 = 256;

/// How a view's pieces are made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Grain {
    /// A texel is two to this power of tiles or, with art, of its pixels.
    pub power: i32,
    /// Whether all that blocks is in the piece. From near, shapes are drawn over it, and with art
    /// so are tiles.
    pub is_whole: bool,
}

impl Grain {
    /// The finest whose texel is no smaller than one of the screen's pixels.
    pub fn fitting(ground: &Ground<'_>, screen_pixel: f32, is_whole: bool) -> Self {
        let power = (screen_pixel / unit(ground).min_element()).log2().ceil() as i32;
        let needs_finer = is_whole && ground.world.shapes().next().is_some();
        Self { power: power.clamp(if needs_finer { -24 } else { 0 }, 60), is_whole }
    }

    /// Whether an edit to the world changes its pieces.
    pub fn shows_world(self, ground: &Ground<'_>) -> bool {
        self.is_whole || ground.art.is_none()
    }

    /// The places of the pieces that cover an area.
    pub fn places(self, ground: &Ground<'_>, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let (min, max) = (area.min.max(ground.extent.min), area.max.min(ground.extent.max));
        let span = self.texel(ground) * SIDE as f32;
        let [first, last] = [min, max].map(|at| (at - ground.world.bounds().min) / span);
        let first = first.floor().as_ivec2();
        let end = if min.cmplt(max).all() { last.ceil().as_ivec2() } else { first };
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| IVec2::new(x, y)))
    }

    pub fn paint(self, ground: &Ground<'_>, place: IVec2) -> Raster {
        let (world, texel) = (ground.world, self.texel(ground));
        let corner = world.bounds().min + place.as_vec2() * SIDE as f32 * texel;
        let size = ((ground.extent.max - corner) / texel).ceil().as_ivec2();
        let mut raster = Raster::new(corner, texel, size.clamp(IVec2::ONE, IVec2::splat(SIDE)));
        if let Some(art) = ground.art {
            raster.paint(world.bounds(), |_| theme::FLOOR);
            let pixel = unit(ground);
            (raster.corner, raster.texel) = (corner / pixel, texel / pixel);
            art.paint(&mut raster);
            (raster.corner, raster.texel) = (corner, texel);
            raster.paint(world.bounds(), |_| theme::ART_VEIL);
        }
        let has_art = ground.art.is_some();
        let fill_of = |material| match self.is_whole {
            true => theme::far_fill(material, has_art),
            false => theme::fill_of(material),
        };
        if self.shows_world(ground) {
            let fill_at = |point: Vec2| {
                let inner = world.bounds().grown(world.tile_size() * -0.5);
                fill_of(world.tile(world.cell_at(point.max(inner.min).min(inner.max))))
            };
            let is_blend = texel.cmpgt(world.tile_size()).any();
            raster.paint(world.bounds(), |middle| match is_blend {
                true => mean(Rect::around(middle, texel / 4.0).corners().map(fill_at)),
                false => fill_at(middle),
            });
        }
        if self.is_whole && world.shapes().next().is_some() {
            let mut corners = Vec::new();
            // Looking up an area visits its tiles too, and from afar those are millions.
            let is_wide = raster.area().size().cmpgt(world.tile_size() * SIDE as f32).any();
            let area = raster.area();
            let shapes: &mut dyn Iterator<Item = _> = match is_wide {
                true => &mut world.shapes().filter(|shape| shape.bounds().touches(area)),
                false => &mut world.obstacles_near(area),
            };
            for shape in shapes.filter(|shape| matches!(shape.id(), ObstacleId::Shape(_))) {
                corners.clear();
                corners.extend(shape.vertices());
                let is_block = corners.len() > 2 && !shape.material().is_trigger();
                let fill = match is_block {
                    true => fill_of(shape.material()),
                    false => theme::shape_fill(&shape, has_art),
                };
                raster.fill(&corners, fill);
            }
        }
        raster
    }

    fn texel(self, ground: &Ground<'_>) -> Vec2 {
        unit(ground) * 2.0_f32.powi(self.power)
    }
}

/// The smallest thing that a piece can show, shapes apart.
fn unit(ground: &Ground<'_>) -> Vec2 {
    let tile = ground.world.tile_size();
    ground.art.map_or(tile, |art| Vec2::splat(art.pixel(tile.x)))
}

fn mean(colours: [Color32; 4]) -> Color32 {
    let channel =
        |at: usize| (colours.iter().map(|colour| u16::from(colour[at])).sum::<u16>() / 4) as u8;
    Color32::from_rgba_premultiplied(channel(0), channel(1), channel(2), channel(3))
}

#[cfg(test)]
mod tests {
    use sidle::{Material, World};

    use super::*;

    #[test]
    fn from_afar_a_one_way_tile_stands_out_from_the_floor_and_from_a_wall() {
        let mut world = World::from_rows(["#.."]).unwrap();
        world.set_tile([1, 0], Material::one_way(Vec2::NEG_Y)).unwrap();
        let ground = Ground { extent: world.bounds(), world: &world.into(), art: None };
        let raster = Grain { power: 0, is_whole: true }.paint(&ground, IVec2::ZERO);
        let [wall, one_way, floor] = [0, 1, 2].map(|x| raster.image.pixels[x].intensity());
        assert!(one_way > wall + 0.15 && wall > floor + 0.15, "{wall} {one_way} {floor}");
    }
}
