//! The report: what was taken and why, and what looks like collision and was not.

use super::guess::Pass;
use super::inventory::{Item, Kind, Shapes};
use super::{Chooser, Verdict, Why};
use crate::error::quoted;
use crate::label::Label;
use crate::marks::{self, BLOCKING, Mark, Marks, WALL_LIKE};
use crate::properties::{Meaning, Property};
use crate::report::{Noun, Tally};
use crate::{Report, Role, SolidRule};

impl<'a> Chooser<'a> {
    pub(super) fn account(&self, verdicts: &[Verdict<'a>]) -> Report {
        let (mut taken, mut left_out) = (Tally::default(), Tally::default());
        let hints: Vec<_> = self.inventory.layers.iter().map(|l| layer_hint(l.labels())).collect();
        for (item, &verdict) in self.inventory.items.iter().zip(verdicts) {
            let (tally, role, why) = match verdict {
                Verdict::Taken(role, why) => (&mut taken, role, why),
                Verdict::Refused(why) => (&mut left_out, Role::Solid, why),
                Verdict::Unmarked => match self.doubt(item, hints[item.layer]) {
                    Some((role, why)) => (&mut left_out, role, why),
                    None => continue,
                },
            };
            let (mut detail, mut rule) = self.explain(item, why);
            match verdict {
                Verdict::Taken(Role::OneWay, _) => detail += &facing(self.read(item).sides()),
                Verdict::Taken(Role::Solid, Why::Name(name)) if !is_value(item) => {
                    // One line for `wall 1`, `wall 2` and the rest.
                    let word = marks::word_for(name, BLOCKING | Mark::Wall);
                    let word = word.filter(|word| marks::has_word(name, word));
                    if let (Some(word), Kind::Object { .. }) = (word, item.kind) {
                        let place = self.describe(item);
                        detail = format!("{place} with {} in the name or class", quoted(word));
                        rule = Some(SolidRule::objects(word));
                    }
                }
                _ => {}
            }
            tally.add_as(role, item.count, noun(item), detail, rule);
        }
        let mut report = Report::new(&self.options.solid, taken, left_out);
        let items = self.inventory.items.iter().zip(verdicts);
        let square_slopes = items.filter(|&(item, verdict)| {
            verdict.is_solid()
                && !item.is_object()
                && item.shapes() == Shapes::None
                && item.label.marks().has(Mark::Slope)
        });
        match square_slopes.map(|(item, _)| item.count).sum::<u64>() {
            0 => {}
            count => report.warn(&format!(
                "slopes with no collision shape are taken as whole tiles: there are {count}"
            )),
        }
        report
    }

    /// Why a reader might have expected an item to be taken, and as what.
    fn doubt(&self, item: &Item<'a>, layer_hint: Option<Why<'a>>) -> Option<(Role, Why<'a>)> {
        let (reading, layer) = (self.read(item), &self.layers[item.layer]);
        if !item.has_extent() {
            return None;
        }
        let water = || {
            let mut labels = self.inventory.layers[item.layer].labels();
            let by_layer = labels.find(|label| label.marks().has(Mark::Water)).map(Why::Layer);
            by_layer.or_else(|| reading.classed(Mark::Water.into()))
        };
        let has_shapes = matches!(item.kind, Kind::Object { has_shapes: true, .. });
        let own_hint = || {
            (reading.classed(WALL_LIKE | Mark::Slope))
                .or_else(|| reading.property(|m| matches!(m, Meaning::Hint | Meaning::Directional)))
                .or((has_shapes || item.shapes() != Shapes::None).then_some(Why::Shapes))
        };
        // Among the things on a layer of walls, the ones that were passed over are worth naming.
        let on_layer = || {
            let name = item.label.names().next().filter(|_| item.is_object());
            layer_hint.map(|hint| name.map_or(hint, Why::Name))
        };
        let as_role = |role| move |why| (role, why);
        let is_platform_layer = layer.all.has(Mark::Platform) && !layer.all.has(WALL_LIKE);
        let layer_role = if is_platform_layer { Role::OneWay } else { Role::Solid };
        (layer.sensor.map(Why::Layer).or_else(|| reading.sensor()).map(as_role(Role::Trigger)))
            .or_else(|| reading.one_way().map(as_role(Role::OneWay)))
            .or_else(|| reading.solid(Pass::Marks).map(as_role(Role::Solid)))
            .or_else(|| reading.platform().map(as_role(Role::OneWay)))
            .or_else(|| water().map(as_role(Role::Trigger)))
            .or_else(|| own_hint().map(as_role(Role::Solid)))
            .or_else(|| on_layer().map(as_role(layer_role)))
            .or(is_value(item).then_some((Role::Solid, Why::Value)))
    }

    /// What finishes the phrase "12 tiles ...", and the rule that goes with it.
    pub(super) fn explain(&self, item: &Item<'a>, why: Why<'a>) -> (String, Option<SolidRule>) {
        let layer = &self.inventory.layers[item.layer];
        let own_layer = || SolidRule::layer(layer.name());
        let by_value = || item.value().map(|v| self.value_rule(item.layer, vec![v]));
        let (detail, rule) = match why {
            Why::Rule(rule) | Why::LayerRule(rule) => (String::new(), Some(rule.clone())),
            Why::Layer(label) if &*label.name == layer.name() => (String::new(), Some(own_layer())),
            Why::Layer(group) => {
                (format!(" in group {}", quoted(&group.name)), Some(SolidRule::layer(&group.name)))
            }
            Why::LayerProperty(flag) if flag.meaning.is_no() => {
                (format!(", which has {}", flag.describe()), Some(own_layer()))
            }
            Why::LayerProperty(flag) => {
                (format!(", which has {}", flag.describe()), Some(flag.rule()))
            }
            Why::Name(_) | Why::Value if is_value(item) => (String::new(), by_value()),
            Why::Name(name) if item.is_object() => {
                (format!(" called {}", quoted(name)), Some(SolidRule::objects(name)))
            }
            Why::Name(name) => {
                (format!(" of class {}", quoted(name)), Some(SolidRule::tiles(name)))
            }
            Why::Value => (String::new(), by_value()),
            Why::Property(Property { name, meaning: Meaning::Directional, .. }) => {
                (format!(" with the directional property {}", quoted(name)), None)
            }
            Why::Property(flag) if item.shape.is_some() && flag.meaning.is_no() => {
                (format!(" with a shape that has {}", flag.describe()), None)
            }
            Why::Property(property) => {
                (format!(" with {}", property.describe()), Some(property.rule()))
            }
            Why::Shapes if item.is_object() => {
                let name = item.label.names().next();
                let (called, rule) = name.map_or_else(
                    || (String::new(), own_layer()),
                    |name| (format!(" called {}", quoted(name)), SolidRule::objects(name)),
                );
                let why = "whose tile has collision shapes, though nothing marks the object";
                (format!("{called} {why}"), Some(rule))
            }
            Why::Shapes => (" with collision shapes".to_owned(), Some(SolidRule::shapes())),
            Why::NoExtent => (" with no length or area".to_owned(), None),
        };
        (self.describe(item) + &detail, rule)
    }

    /// The rule for some values of a layer, which names the layer only if it must.
    pub(super) fn value_rule(&self, layer: usize, values: Vec<i64>) -> SolidRule {
        let layer = &self.inventory.layers[layer];
        let is_plain = layer.takes_bare_values && self.bare_value_layers == 1;
        SolidRule::values((!is_plain).then(|| layer.name()), values)
    }

    fn describe(&self, item: &Item<'a>) -> String {
        let place = || format!("on {}", self.inventory.layers[item.layer].describe());
        let Label { class: name, name: group, .. } = item.label;
        match item.kind {
            Kind::Number { value, .. } => format!("of value {value}"),
            Kind::Value { value, .. } => {
                let name = (!name.is_empty()).then(|| quoted(name));
                let group = (!group.is_empty()).then(|| format!("in group {}", quoted(group)));
                match name.into_iter().chain(group).collect::<Vec<_>>().join(", ") {
                    names if names.is_empty() => format!("of value {value} {}", place()),
                    names => format!("of value {value} ({names}) {}", place()),
                }
            }
            _ => place(),
        }
    }
}

/// Why a reader might have expected a layer to block.
fn layer_hint<'a>(mut labels: impl Iterator<Item = &'a Label>) -> Option<Why<'a>> {
    labels.find_map(|label| {
        let hint = || label.properties.iter().find(|property| property.meaning == Meaning::Hint);
        let is_named = label.marks().has(WALL_LIKE | Mark::Platform | Mark::Slope);
        is_named.then_some(Why::Layer(label)).or_else(|| hint().map(Why::LayerProperty))
    })
}

fn facing(sides: Marks) -> String {
    if sides == Mark::Up.into() {
        return String::new();
    }
    let all =
        [(Mark::Up, "top"), (Mark::Down, "bottom"), (Mark::Left, "left"), (Mark::Right, "right")];
    let names: Vec<_> =
        all.iter().filter(|(side, _)| sides.has(*side)).map(|side| side.1).collect();
    format!(", blocking from the {}", names.join(" and "))
}

pub(super) fn is_value(item: &Item<'_>) -> bool {
    matches!(item.kind, Kind::Value { .. })
}

pub(super) fn noun(item: &Item<'_>) -> Noun {
    if item.is_object() { Noun::Object } else { Noun::Tile }
}
