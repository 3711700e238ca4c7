//! Catches a guess that takes a few stray things and leaves the floor out.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use glam::DVec2;

use super::inventory::{Inventory, Item, Kind, Shapes};
use super::{Chooser, Verdict, Why};
use crate::Role;
use crate::marks::{Mark, Marks, SCENERY};

/// The part of a map from which tiles are a backdrop or a floor seen from above, and not walls.
pub(super) const FULL: f64 = 0.9;
/// How many of the things taken are looked at, to see what they stand on. They are the first,
/// so that only the top of a large map is read again.
const SAMPLES: usize = 48;

impl<'a> Chooser<'a> {
    /// Whether tiles that could be the walls are still unclaimed.
    pub(super) fn has_floor(&self, verdicts: &[Verdict<'a>]) -> bool {
        let totals = self.layer_totals();
        self.inventory.items.iter().zip(verdicts).any(|(item, &verdict)| {
            let is_named = self.floor_marks(item).has(Mark::Ground | Mark::Wall | Mark::Obstacle);
            let is_likely = !item.is_object() && !self.is_full(totals[item.layer]) || is_named;
            is_likely && !self.layers[item.layer].all.has(SCENERY) && self.is_spare(item, verdict)
        })
    }

    /// Why the guess cannot be the level's walls, if it cannot.
    pub(super) fn missed_floor(&self, verdicts: &[Verdict<'a>]) -> Option<String> {
        let items = &self.inventory.items;
        let solids = || items.iter().zip(verdicts).filter(|(i, v)| v.is_solid() && i.count > 0);
        let is_deliberate = |(_, verdict): (_, &Verdict<'_>)| {
            matches!(verdict, Verdict::Taken(_, Why::Layer(_) | Why::LayerProperty(_) | Why::Value))
        };
        let taken: u64 = solids().map(|(item, _)| item.count).sum();
        if taken == 0 || solids().any(is_deliberate) {
            return None;
        }
        let are_trinkets = solids().all(|(item, &verdict)| is_trinket(item, verdict));
        // Walls round a floor of `n` tiles take at least four times its square root.
        let is_few = |size: f64, floor: f64| match are_trinkets {
            true => 2.0 * size <= floor,
            false => 4.0 * size <= floor && size < 2.0 * floor.sqrt(),
        };

        let spare: Vec<bool> = (items.iter().zip(verdicts))
            .map(|(item, &verdict)| !item.is_object() && self.is_spare(item, verdict))
            .collect();
        let totals = self.layer_totals();
        let is_scenery = |item: &Item<'_>| self.layers[item.layer].all.has(SCENERY);
        let names = [Some(Mark::Wall.into()), Some(Mark::Ground | Mark::Platform), None];
        let (layer, floor) = names.into_iter().find_map(|name: Option<Marks>| {
            let is_floor = |item: &Item<'a>| {
                !is_scenery(item) && name.map_or(are_trinkets, |n| self.floor_marks(item).has(n))
            };
            let floor = || items.iter().zip(&spare).filter(|&(item, &is)| is && is_floor(item));
            let size = floor().map(|(item, _)| item.count).sum::<u64>() as f64;
            let (largest, _) = floor().max_by_key(|(item, _)| item.count)?;
            // A layer called `Ground` may be a side view's, or lie under a view from above.
            let is_under = |at: usize| match name {
                Some(name) if name.has(Mark::Wall) => false,
                Some(_) => spare[at] && !is_scenery(&items[at]),
                None => spare[at],
            };
            let is_covered =
                || (0..items.len()).any(|at| is_under(at) && self.is_full(totals[items[at].layer]));
            if !is_few(taken as f64, size) || is_covered() {
                return None;
            }
            let (area, stands_on_floor) = self.survey(verdicts, is_under);
            (is_few(area, size) && !stands_on_floor).then_some((largest.layer, size))
        })?;
        let layer = self.inventory.layers[layer].describe();
        let things = if taken == 1 { "thing is" } else { "things are" };
        Some(format!(
            "only {taken} {things} marked as solid, and not the {floor} tiles that look like the \
             floor or walls, on {layer}"
        ))
    }

    /// How much the solid things cover, in tiles, and whether most have ground under or behind
    /// them, as trees seen from above have and coins in the air have not.
    fn survey(&self, verdicts: &[Verdict<'a>], is_under: impl Fn(usize) -> bool) -> (f64, bool) {
        let Inventory { items, source, .. } = self.inventory;
        let layers_of = |is_wanted: &dyn Fn(usize) -> bool| -> BTreeSet<usize> {
            (0..items.len()).filter(|&at| is_wanted(at)).map(|at| items[at].layer).collect()
        };
        let go_on = |is_on| if is_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };

        let tiles = items.iter().zip(verdicts).filter(|(i, v)| v.is_solid() && !i.is_object());
        let mut area = tiles.map(|(item, _)| item.count as f64).sum();
        let mut samples: Vec<(DVec2, bool)> = Vec::new();
        for layer in layers_of(&|at| verdicts[at].is_solid()) {
            source.visit(layer, &mut |at, [min, max]| {
                let (size, is_solid) = (max - min, verdicts[at].is_solid());
                if is_solid && items[at].is_object() {
                    area += size.element_product().max(size.max_element()).max(1.0);
                }
                if is_solid && samples.len() < SAMPLES {
                    samples.push((min + size.min(DVec2::ONE) / 2.0, false));
                }
                go_on(samples.len() < SAMPLES)
            });
        }

        samples.sort_by(|(a, _), (b, _)| a.y.total_cmp(&b.y));
        for layer in layers_of(&is_under) {
            source.visit(layer, &mut |at, [min, max]| {
                let above = samples.partition_point(|(point, _)| point.y < min.y);
                // A tile that replaces the ground on its layer still has ground just above it.
                let near = samples[above..].iter_mut().take_while(|(at, _)| at.y < max.y + 1.0);
                for (point, is_grounded) in near {
                    *is_grounded |= (min.x..max.x).contains(&point.x) && is_under(at);
                }
                go_on(above < samples.len())
            });
        }
        (area, 2 * samples.iter().filter(|(_, is_grounded)| *is_grounded).count() > samples.len())
    }

    /// How many tiles each layer has.
    pub(super) fn layer_totals(&self) -> Vec<u64> {
        let mut totals = vec![0; self.layers.len()];
        for item in self.inventory.items.iter().filter(|item| !item.is_object()) {
            totals[item.layer] += item.count;
        }
        totals
    }

    pub(super) fn is_full(&self, tiles: u64) -> bool {
        tiles as f64 >= FULL * self.inventory.area
    }

    /// The marks by which an item could be the floor: its layer's, and a value's own.
    fn floor_marks(&self, item: &Item<'a>) -> Marks {
        let is_value = matches!(item.kind, Kind::Value { .. });
        self.layers[item.layer].all | if is_value { item.label.marks() } else { Marks::NONE }
    }
}

/// Whether all that makes the item solid is a shape like a coin's.
pub(super) fn is_trinket(item: &Item<'_>, verdict: Verdict<'_>) -> bool {
    matches!(verdict, Verdict::Taken(Role::Solid, Why::Shapes)) && item.shapes() == Shapes::Islands
}
