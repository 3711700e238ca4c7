//! Catches a guess that takes a few stray things and leaves the floor out.

use std::collections::HashMap;

use glam::{DVec2, I64Vec2};

use super::inventory::{Item, Kind, Shapes};
use super::{Chooser, Verdict, Why};
use crate::Role;
use crate::marks::{Mark, Marks, SCENERY};

/// The part of a map from which tiles are a backdrop or a floor seen from above, and not walls.
pub(super) const FULL: f64 = 0.9;
/// How many of the things taken are looked at, to see what they stand on.
const SAMPLES: usize = 1024;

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
        let mut area = 0.0;
        let mut grounded = HashMap::new();
        self.inventory.source.visit(&mut |at, [min, max]| {
            if verdicts[at].is_solid() {
                let size = max - min;
                area += size.element_product().max(size.max_element()).max(1.0);
                if grounded.len() < SAMPLES {
                    grounded.insert(cell(min + size.min(DVec2::ONE) / 2.0), false);
                }
            }
        });
        let mut rows = HashMap::<i64, Vec<I64Vec2>>::new();
        for &cell in grounded.keys() {
            // A tile that replaces the ground on its layer still has ground in the row above.
            for y in [cell.y, cell.y.saturating_sub(1)] {
                rows.entry(y).or_default().push(cell);
            }
        }
        self.inventory.source.visit(&mut |at, [min, max]| {
            let Some(cells) = rows.get(&cell(min + 0.5).y).filter(|_| is_under(at)) else { return };
            for &cell in cells.iter().filter(|c| (min.x..max.x).contains(&(c.x as f64 + 0.5))) {
                grounded.insert(cell, true);
            }
        });
        (area, 2 * grounded.values().filter(|&&is| is).count() > grounded.len())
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

fn cell(point: DVec2) -> I64Vec2 {
    point.floor().as_i64vec2()
}
