//! The rules most likely to be right for a level that does not say.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use glam::DVec2;

use super::account::is_value;
use super::floor::{FULL, is_trinket};
use super::inventory::{Kind, Shapes};
use super::menu::{Basis, Offer};
use super::{Chooser, Verdict, Why};
use crate::marks::{Mark, SCENERY, SENSORS, WALL_LIKE};
use crate::properties::Meaning;
use crate::{Role, SolidRule};

/// The most rules of one role that a suggestion holds.
const MOST_RULES: usize = 12;
/// What Tiled's CSV export writes for no tile.
const NO_TILE: i64 = -1;

/// How likely an offer is to be the walls, the likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Odds {
    Walls,
    Ground,
    Values,
    Platforms,
    Tiles,
    Shapes,
    /// An id that rings the map.
    Border,
    Id,
    Objects,
    Scenery,
}

/// Where an item lies.
#[derive(Clone, Copy, Default)]
struct Cover {
    /// In tiles.
    area: f64,
    /// Of that area, along the edge of all that the level has.
    on_border: f64,
    holds_spawn: bool,
}

impl<'a> Chooser<'a> {
    pub(super) fn suggest(
        &self,
        offers: &[Offer],
        verdicts: &[Verdict<'a>],
    ) -> Option<Vec<(Role, SolidRule)>> {
        let items = &self.inventory.items;
        let (covers, border) = self.covers();
        let spare: Vec<_> = items.iter().zip(verdicts).map(|(i, &v)| self.is_spare(i, v)).collect();
        let spares = |offer: &Offer| -> Vec<usize> {
            offer.items.iter().copied().filter(|&at| spare[at]).collect()
        };
        let sum = |list: &[usize], of: fn(&Cover) -> f64| -> f64 {
            list.iter().map(|&at| of(&covers[at])).sum()
        };
        let has_values = items.iter().any(|item| is_value(item) && item.count > 0);
        let is_export = items.iter().any(|item| item.value() == Some(NO_TILE));

        let mut ranked = Vec::new();
        for offer in offers {
            let list = spares(offer);
            let area = sum(&list, |cover| cover.area);
            let leaves_room =
                area < FULL * self.inventory.area && !list.iter().any(|&at| covers[at].holds_spawn);
            let on_border = sum(&list, |cover| cover.on_border);
            let inside = (area - on_border) / (self.inventory.area - border).max(1.0);
            let odds = match self.odds(offer, has_values, is_export) {
                Some(Odds::Id) if 2.0 * on_border > border && inside < 0.5 => Some(Odds::Border),
                // Whatever there is most of is usually the ground.
                Some(Odds::Id) if 2.0 * area > self.inventory.area => Some(Odds::Scenery),
                odds => odds,
            };
            ranked
                .extend(odds.filter(|_| leaves_room && !list.is_empty()).map(|o| (o, area, offer)));
        }
        ranked.sort_by_key(|&(odds, area, _)| (odds, Reverse(area as u64)));
        let &(mut best, mut largest, mut first) = ranked.first()?;
        // A barrier or two add to the ground, and do not stand in for it.
        if let Some(&ground) = ranked.iter().find(|(odds, ..)| *odds > Odds::Walls)
            && best == Odds::Walls
            && ground.0 <= Odds::Platforms
            && 4.0 * largest < ground.1
        {
            (best, largest, first) = ground;
        }

        let layer_of = |offer: &Offer| items[offer.items[0]].layer;
        let belongs = |&&(odds, area, offer): &&(Odds, f64, &Offer)| match odds {
            Odds::Walls => true,
            Odds::Ground => best == Odds::Ground,
            Odds::Values => {
                best <= Odds::Values
                    && is_value(&items[first.items[0]])
                    && layer_of(offer) == layer_of(first)
            }
            _ => odds == best && area == largest && std::ptr::eq(offer, first),
        };
        let mut is_in = vec![false; items.len()];
        let (mut area, mut chosen) = (0.0, Vec::new());
        for &(_, _, offer) in ranked.iter().filter(belongs) {
            let new: Vec<_> = spares(offer).into_iter().filter(|&at| !is_in[at]).collect();
            let more = sum(&new, |cover| cover.area);
            if !new.is_empty() && area + more < FULL * self.inventory.area {
                area += more;
                offer.items.iter().for_each(|&at| is_in[at] = true);
                chosen.push(offer);
            }
        }
        let platforms = ranked.iter().filter(|(odds, _, offer)| {
            *odds == Odds::Platforms && !offer.items.iter().any(|&at| is_in[at])
        });
        // A layer of objects called platforms is as likely to hold their paths.
        let platforms = platforms.filter(|(.., offer)| {
            offer.basis != Basis::Layer || !items[offer.items[0]].is_object()
        });
        let platforms = platforms.map(|(.., offer)| offer.rule.clone()).collect();
        Some(self.rules(&chosen, &is_in, platforms, verdicts))
    }

    fn odds(&self, offer: &Offer, has_values: bool, is_export: bool) -> Option<Odds> {
        let item = &self.inventory.items[offer.items[0]];
        let (layer, marks) = (&self.layers[item.layer], offer.marks);
        Some(match offer.basis {
            _ if marks.has(SENSORS | Mark::OneWay | Mark::Player | Mark::Enemy) => return None,
            Basis::Id => match item.kind {
                Kind::Number { value: NO_TILE, .. } => return None,
                Kind::Number { .. } if is_export => Odds::Walls,
                Kind::Number { value: 0, .. } => return None,
                _ => Odds::Id,
            },
            Basis::Property(Meaning::Hint) if !marks.has(Mark::Passable | Mark::Wall) => {
                Odds::Shapes
            }
            Basis::Property(Meaning::Hint) => Odds::Walls,
            Basis::Property(_) => return None,
            Basis::Shapes => Odds::Shapes,
            Basis::Layer | Basis::Value if layer.all.has(SCENERY) => Odds::Scenery,
            _ if marks.has(Mark::Water) => Odds::Scenery,
            // Beside an IntGrid, LDtk's tiles are art.
            Basis::Layer if has_values && !item.is_object() => Odds::Tiles,
            _ if marks.has(WALL_LIKE) => Odds::Walls,
            _ if marks.has(Mark::Platform) => Odds::Platforms,
            Basis::Value if layer.solid.is_some() => Odds::Walls,
            Basis::Class if !item.is_object() => Odds::Id,
            _ if marks.has(Mark::Ground) => Odds::Ground,
            _ if item.is_object() => Odds::Objects,
            Basis::Value => Odds::Values,
            _ => Odds::Tiles,
        })
    }

    /// The rules for the chosen offers, and for what the marks say of the things in and beside them.
    fn rules(
        &self,
        chosen: &[&Offer],
        is_in: &[bool],
        mut one_way: Vec<SolidRule>,
        verdicts: &[Verdict<'a>],
    ) -> Vec<(Role, SolidRule)> {
        let items = &self.inventory.items;
        let is_unwanted = |&at: &usize| {
            self.read(&items[at]).no().is_some() || is_trinket(&items[at], verdicts[at])
        };
        let (mut solid, mut values) = (Vec::new(), BTreeMap::<usize, BTreeSet<i64>>::new());
        for offer in chosen {
            // A rule takes all that it names, so tiles that say no are kept out by listing the rest.
            let by_value = matches!(offer.basis, Basis::Value | Basis::Id)
                || offer.items.iter().any(is_unwanted);
            if by_value && offer.items.iter().all(|&at| items[at].value().is_some()) {
                for item in offer.items.iter().filter(|at| !is_unwanted(at)).map(|&at| &items[at]) {
                    values.entry(item.layer).or_default().extend(item.value());
                }
            } else {
                solid.push(offer.rule.clone());
            }
        }
        let by_values = |(layer, values): (usize, BTreeSet<i64>)| {
            self.value_rule(layer, values.into_iter().collect())
        };
        solid.extend(values.into_iter().map(by_values));

        let mut triggers = Vec::new();
        // A rule for one-way things replaces the guess, so with one comes a rule for each.
        let (mut guessed, mut needs_rules) = (Vec::new(), !one_way.is_empty());
        for (at, item) in items.iter().enumerate().filter(|(_, item)| item.count > 0) {
            let rule = |why| self.explain(item, why).1;
            match verdicts[at] {
                Verdict::Taken(_, Why::Rule(_) | Why::LayerRule(_)) => {}
                Verdict::Taken(Role::OneWay, why) => {
                    guessed.extend(rule(why));
                    needs_rules |= !is_in[at];
                }
                // `shapes` would bring the coins back.
                Verdict::Taken(_, Why::Shapes) if is_trinket(item, verdicts[at]) => {}
                Verdict::Taken(_, Why::Shapes) if !is_in[at] => solid.extend(rule(Why::Value)),
                Verdict::Taken(_, why) if !is_in[at] => solid.extend(rule(why)),
                Verdict::Unmarked if is_in[at] && item.has_extent() => {
                    triggers.extend(self.read(item).sensor().and_then(rule))
                }
                _ => {}
            }
        }
        one_way.extend(guessed.into_iter().filter(|_| needs_rules));
        let distinct = |(role, rules): (Role, Vec<SolidRule>)| {
            let mut seen = HashSet::new();
            let rules = rules.into_iter().filter(move |rule| seen.insert(rule.clone()));
            rules.take(MOST_RULES).map(move |rule| (role, rule))
        };
        let all = [(Role::Solid, solid), (Role::OneWay, one_way), (Role::Trigger, triggers)];
        all.into_iter().flat_map(distinct).collect()
    }

    /// Each item's cover, and the length of the border.
    fn covers(&self) -> (Vec<Cover>, f64) {
        let items = &self.inventory.items;
        let [mut low, mut high] = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        self.inventory.visit(|at, [min, max]| {
            if !items[at].is_object() {
                [low, high] = [low.min(min), high.max(max)];
            }
        });
        let area = |min: DVec2, max: DVec2| (max - min).max(DVec2::ZERO).element_product();
        let mut covers = vec![Cover::default(); items.len()];
        self.inventory.visit(|at, [min, max]| {
            let cover = &mut covers[at];
            cover.area += area(min, max);
            cover.on_border += area(min, max) - area(min.max(low + 1.0), max.min(high - 1.0));
            // A spawn on the top edge stands on it, and one in a shaped tile may be clear of it.
            let holds = |spawn: DVec2| {
                (min.x..max.x).contains(&spawn.x) && min.y < spawn.y && spawn.y < max.y
            };
            cover.holds_spawn |=
                items[at].shapes() == Shapes::None && self.inventory.spawn.is_some_and(holds);
        });
        (covers, area(low, high) - area(low + 1.0, high - 1.0))
    }
}
