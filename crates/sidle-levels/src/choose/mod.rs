//! Decides what each tile and object of a level is, whatever its format.
//!
//! A reader lists them in an [`Inventory`]. The user's rules come first, and `guess` reads the
//! marks on the rest. `floor` checks that guess, and `account` writes the report. When the user
//! has to choose, `menu` writes the refusal and `suggest` its command.

mod account;
mod floor;
mod guess;
mod inventory;
mod menu;
mod suggest;

use std::path::Path;

use glam::{DMat2, DVec2};
use sidle::{Layers, Material};

pub(crate) use inventory::{Inventory, Item, Kind, Layer, Shapes, Source, Visitor};

use crate::error::Result;
use crate::label::{Label, Name};
use crate::marks::{Mark, Marks};
use crate::properties::Property;
use crate::{LoadOptions, Report, Role, SolidRule};
use guess::{LayerMarks, Pass, Reading};

pub(crate) struct Choice {
    /// For each item of the inventory.
    pub fills: Vec<Option<Fill>>,
    pub report: Report,
    /// Whether the walls were guessed from a layer that is there to hold them.
    pub is_by_layer: bool,
}

/// What an item adds to the world.
#[derive(Clone, Copy)]
pub(crate) enum Fill {
    Plain(Material),
    /// It blocks from these sides, which turn with it.
    OneWay(Marks),
}

impl Fill {
    /// One material for each copy of the outline. `turn` is how the item is flipped or rotated.
    pub fn materials(self, turn: DMat2) -> impl Iterator<Item = Material> {
        const FACINGS: [(Mark, DVec2); 4] = [
            (Mark::Up, DVec2::NEG_Y),
            (Mark::Down, DVec2::Y),
            (Mark::Left, DVec2::NEG_X),
            (Mark::Right, DVec2::X),
        ];
        let (plain, sides) = match self {
            Self::Plain(material) => (Some(material), Marks::NONE),
            Self::OneWay(sides) => (None, sides),
        };
        // Adding zero turns -0 into 0.
        let one_way = move |(_, facing): (Mark, DVec2)| {
            Material::one_way(((turn * facing).normalize_or(facing) + 0.0).as_vec2())
        };
        plain.into_iter().chain(FACINGS.into_iter().filter(move |f| sides.has(f.0)).map(one_way))
    }
}

#[derive(Clone, Copy)]
enum Verdict<'a> {
    Taken(Role, Why<'a>),
    /// It is marked, and something else says no.
    Refused(Why<'a>),
    Unmarked,
}

impl Verdict<'_> {
    fn is_solid(&self) -> bool {
        matches!(self, Self::Taken(Role::Solid, _))
    }
}

/// What a verdict rests on.
#[derive(Clone, Copy)]
enum Why<'a> {
    /// The name or class of its layer, or of a group round that.
    Layer(&'a Label),
    LayerProperty(&'a Property),
    Name(&'a Name),
    Property(&'a Property),
    Shapes,
    Value,
    Rule(&'a SolidRule),
    /// A rule that takes its whole layer.
    LayerRule(&'a SolidRule),
    NoExtent,
}

/// A level with the marks of its layers read, and the options that it is loaded with.
struct Chooser<'a> {
    inventory: &'a Inventory<'a>,
    layers: Vec<LayerMarks<'a>>,
    /// How many layers a `value:` rule means if it names none.
    bare_value_layers: usize,
    path: &'a Path,
    options: &'a LoadOptions,
}

/// `doubt` is a reader's own reason to ask, should no rule say what is solid.
pub(crate) fn choose(
    inventory: &Inventory<'_>,
    path: &Path,
    options: &LoadOptions,
    doubt: Option<String>,
) -> Result<Choice> {
    let layers = inventory.layers.iter().map(LayerMarks::of).collect();
    let bare_value_layers = inventory.layers.iter().filter(|layer| layer.takes_bare_values).count();
    let chooser = Chooser { inventory, layers, bare_value_layers, path, options };
    let ruled = chooser.apply_rules();
    if let Some((role, rule)) = options.rules().find(|(_, rule)| !inventory.has_match(rule)) {
        return Err(chooser.unmatched(role, rule));
    }
    let verdicts = if options.solid.is_empty() { chooser.guess(&ruled, doubt)? } else { ruled };
    let by_layer = |verdict: &Verdict<'_>| {
        matches!(verdict, Verdict::Taken(Role::Solid, Why::Layer(_) | Why::LayerProperty(_)))
    };
    let mut report = chooser.account(&verdicts);
    report.menu = options.wants_menu.then(|| chooser.menu(&chooser.offers(), Vec::new()));
    Ok(Choice {
        fills: inventory.items.iter().zip(&verdicts).map(|(i, &v)| chooser.fill(i, v)).collect(),
        report,
        is_by_layer: verdicts.iter().any(by_layer),
    })
}

impl<'a> Chooser<'a> {
    fn read<'r>(&'r self, item: &'r Item<'a>) -> Reading<'r, 'a> {
        Reading::of(item, &self.layers)
    }

    /// The verdicts of the user's rules, with the one-way guess made within those for solid.
    fn apply_rules(&self) -> Vec<Verdict<'a>> {
        let Self { inventory, options, .. } = *self;
        let on_layers: Vec<Vec<bool>> = (inventory.layers.iter())
            .map(|layer| options.rules().map(|(_, r)| inventory.takes_layer(r, layer)).collect())
            .collect();
        let verdict = |item: &Item<'a>| {
            let mut rules = options.rules().zip(&on_layers[item.layer]);
            let (role, why) = rules.find_map(|((role, rule), &takes_layer)| match takes_layer {
                true => Some((role, Why::LayerRule(rule))),
                false => inventory.takes_item(rule, item).then_some((role, Why::Rule(rule))),
            })?;
            // A rule for a tile does not mean the shape that the tile's author switched off.
            let shape_flag = item.shape.and_then(|shape| shape.properties.flag());
            let switched_off = shape_flag.filter(|flag| flag.meaning.is_no());
            let one_way = || self.read(item).one_way().filter(|_| options.one_way.is_empty());
            Some(match (role, switched_off) {
                _ if !item.has_extent() => Verdict::Refused(Why::NoExtent),
                (Role::Solid | Role::OneWay, Some(flag)) => Verdict::Refused(Why::Property(flag)),
                (Role::Solid, _) if let Some(why) = one_way() => Verdict::Taken(Role::OneWay, why),
                _ => Verdict::Taken(role, why),
            })
        };
        let mut verdicts: Vec<_> =
            inventory.items.iter().map(|item| verdict(item).unwrap_or(Verdict::Unmarked)).collect();
        if options.one_way.is_empty() {
            guess::platforms(inventory, &self.layers, &mut verdicts, false);
        }
        verdicts
    }

    /// The guess for all that no rule took, or the refusal.
    fn guess(&self, ruled: &[Verdict<'a>], doubt: Option<String>) -> Result<Vec<Verdict<'a>>> {
        let items = &self.inventory.items;
        let has_walls = |verdicts: &Vec<Verdict<'_>>| {
            items.iter().zip(verdicts).any(|(item, verdict)| verdict.is_solid() && item.count > 0)
        };
        let first = self.pass(Pass::Marks, ruled);
        if let Some(reason) = doubt.or_else(|| self.open_choice(&first)) {
            return Err(self.undecided(&reason, &first));
        }
        let verdicts = if has_walls(&first) {
            first
        } else {
            let mut passes = Pass::ALL[1..].iter().map(|&pass| (pass, self.pass(pass, ruled)));
            match passes.find(|(_, verdicts)| has_walls(verdicts)) {
                Some((pass, found)) if pass != Pass::Backgrounds => found,
                _ if self.needs_no_walls(&first) => first,
                // A background is the last resort, after any layer that could be suggested.
                Some((_, found)) if !self.has_floor(&first) => found,
                _ => return Err(self.undecided("nothing in this map is marked as solid", &first)),
            }
        };
        match self.missed_floor(&verdicts) {
            Some(reason) => Err(self.undecided(&reason, &verdicts)),
            None => Ok(verdicts),
        }
    }

    fn pass(&self, pass: Pass, ruled: &[Verdict<'a>]) -> Vec<Verdict<'a>> {
        let guesses_one_way = self.options.one_way.is_empty();
        let verdict = |(item, &ruled): (&Item<'a>, &Verdict<'a>)| match ruled {
            Verdict::Unmarked => match self.read(item).guess(pass, guesses_one_way) {
                Verdict::Taken(..) if !item.has_extent() => Verdict::Refused(Why::NoExtent),
                verdict => verdict,
            },
            ruled => ruled,
        };
        let mut verdicts: Vec<_> = self.inventory.items.iter().zip(ruled).map(verdict).collect();
        if guesses_one_way {
            guess::platforms(self.inventory, &self.layers, &mut verdicts, true);
        }
        verdicts
    }

    /// Why a collision layer's values have to be chosen among.
    fn open_choice(&self, verdicts: &[Verdict<'a>]) -> Option<String> {
        let all = || self.inventory.items.iter().zip(verdicts);
        let mut is_settled = vec![false; self.layers.len()];
        all().for_each(|(item, verdict)| is_settled[item.layer] |= verdict.is_solid());
        let (item, _) = all().find(|&(item, &verdict)| {
            matches!(item.kind, Kind::Value { .. })
                && self.layers[item.layer].solid.is_some()
                && !is_settled[item.layer]
                && self.is_spare(item, verdict)
        })?;
        let layer = self.inventory.layers[item.layer].describe();
        Some(format!("{layer} has several values, and none is named as a wall"))
    }

    /// Whether a level in which nothing is solid can be meant so.
    fn needs_no_walls(&self, verdicts: &[Verdict<'a>]) -> bool {
        let blocks = |(item, &verdict): (&Item<'a>, &Verdict<'a>)| match self.fill(item, verdict) {
            Some(Fill::Plain(material)) => material.blocks(Layers::ALL),
            fill => fill.is_some(),
        };
        let is_number = |item: &Item<'_>| matches!(item.kind, Kind::Number { .. });
        let is_mapped = |v: &Verdict<'_>| matches!(v, Verdict::Taken(Role::Material, _));
        // The project says what a wall is, and this level has none.
        verdicts.iter().any(Verdict::is_solid)
            || self.inventory.items.first().is_some_and(is_number)
            || self.inventory.items.iter().zip(verdicts).any(blocks)
                && (verdicts.iter().any(is_mapped) || !self.has_floor(verdicts))
    }

    /// Whether nothing has claimed the item, or says that it cannot be a wall.
    fn is_spare(&self, item: &Item<'a>, verdict: Verdict<'a>) -> bool {
        matches!(verdict, Verdict::Unmarked) && item.count > 0 && item.has_extent() && {
            let reading = self.read(item);
            reading.no().or_else(|| reading.sensor()).is_none()
        }
    }

    fn fill(&self, item: &Item<'a>, verdict: Verdict<'a>) -> Option<Fill> {
        let Verdict::Taken(role, why) = verdict else { return None };
        let material = match (role, why) {
            (Role::OneWay, _) => return Some(Fill::OneWay(self.read(item).sides())),
            (Role::Trigger, _) => Material::TRIGGER,
            (Role::Material, Why::Rule(rule) | Why::LayerRule(rule)) => {
                self.options.materials.iter().find(|(own, _)| own == rule)?.1
            }
            _ => Material::SOLID,
        };
        (material.layers() != Layers::NONE).then_some(Fill::Plain(material))
    }
}
