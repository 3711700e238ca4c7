//! All that a rule could take from a file, and the refusal that lists it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use sidle_text::escape::shell;

use super::account::{is_value, noun};
use super::inventory::{Item, Kind, Shapes};
use super::{Chooser, Verdict, Why};
use crate::error::{Error, ErrorKind, quoted};
use crate::marks::Marks;
use crate::properties::Meaning;
use crate::report::{Finding, Noun};
use crate::{LoadOptions, Menu, Role, SolidRule, files};

const LISTED: usize = 60;
/// Rules up to this long are aligned.
const ALIGNED: usize = 36;
/// Of a layer's tile ids.
const COMMON_IDS: usize = 8;

/// A rule, with what it would take.
pub(super) struct Offer {
    pub rule: SolidRule,
    pub basis: Basis,
    /// Of the name that the rule goes by.
    pub marks: Marks,
    pub items: Vec<usize>,
    noun: Noun,
    detail: String,
}

/// What a rule goes by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Basis {
    Layer,
    Class,
    Shapes,
    Property(Meaning),
    Value,
    /// A bare number: a tile's id, or a value of a number grid.
    Id,
}

#[derive(Default)]
struct Offers {
    list: Vec<Offer>,
    places: HashMap<(SolidRule, Noun), usize>,
}

impl<'a> Chooser<'a> {
    pub(super) fn undecided(&self, reason: &str, verdicts: &[Verdict<'a>]) -> Error {
        let offers = self.offers();
        let Some(mut advice) = self.listing(&offers) else {
            let cause = format!("{reason}, and it has no tiles or objects for --solid to take");
            return Error::new(ErrorKind::Undecided, cause);
        };
        let how = "Say what is solid with one or more --solid rules";
        let suggested = self.suggest(&offers, verdicts);
        match &suggested {
            Some(rules) => advice.extend([format!("{how}, for example:"), self.command(rules)]),
            None => advice.push(format!("{how}, or that nothing is with --solid none.")),
        }
        Error::new(ErrorKind::Undecided, format!("{reason}. It has:"))
            .with_advice(advice)
            .with_menu(self.menu(&offers, suggested.unwrap_or_default()))
    }

    pub(super) fn unmatched(&self, role: Role, rule: &SolidRule) -> Error {
        let flag = role.flag().unwrap_or("the rule");
        let reason = format!("{flag} {} matches nothing", shell(&rule.to_string()));
        let offers = self.offers();
        match self.listing(&offers) {
            Some(lines) => Error::bad_option(format!("{reason}. It has:"))
                .with_advice(lines)
                .with_menu(self.menu(&offers, Vec::new())),
            None => Error::bad_option(format!("{reason}: the level has no tiles or objects")),
        }
    }

    /// Layers come first, since they are the likeliest answer and a long list is cut short.
    pub(super) fn offers(&self) -> Vec<Offer> {
        let items = &self.inventory.items;
        let usable = || items.iter().enumerate().filter(|(_, i)| i.count > 0 && i.has_extent());
        let mut offers = Offers::default();
        let mut add = |at: usize, basis, marks, (detail, rule): (String, Option<SolidRule>)| {
            let (Some(rule), noun) = (rule, noun(&items[at])) else { return };
            let place = *offers.places.entry((rule.clone(), noun)).or_insert(offers.list.len());
            if place == offers.list.len() {
                offers.list.push(Offer { rule, basis, marks, items: Vec::new(), noun, detail });
            }
            offers.list[place].items.push(at);
        };
        for (at, item) in usable() {
            let own = &self.inventory.layers[item.layer].lineage[0];
            match item.kind {
                Kind::Number { .. } => {}
                Kind::Value { .. } => {
                    add(at, Basis::Value, item.label.marks(), self.explain(item, Why::Value))
                }
                _ => {
                    let marks = self.layers[item.layer].all;
                    add(at, Basis::Layer, marks, self.explain(item, Why::Layer(own)))
                }
            }
        }
        for (at, item) in usable().filter(|(_, item)| !is_value(item)) {
            if item.shapes() != Shapes::None {
                let offer = ("with collision shapes".to_owned(), Some(SolidRule::shapes()));
                add(at, Basis::Shapes, Marks::NONE, offer);
            }
            if let Some(name) = item.label.names().next() {
                let offer = match item.is_object() {
                    true => (format!("called {}", quoted(name)), Some(SolidRule::objects(name))),
                    false => (format!("of class {}", quoted(name)), Some(SolidRule::tiles(name))),
                };
                add(at, Basis::Class, name.marks, offer);
            }
            for property in item.label.properties.iter() {
                if property.meaning == Meaning::Hint || property.value.eq_ignore_ascii_case("true")
                {
                    let offer = (format!("with {}", property.describe()), Some(property.rule()));
                    let marks = Marks::of(&property.name) | Marks::of(&property.value);
                    add(at, Basis::Property(property.meaning), marks, offer);
                }
            }
        }
        for at in self.common_ids() {
            let (detail, rule) = self.explain(&items[at], Why::Value);
            let id = match items[at].kind {
                Kind::Tile { id: Some(id), .. } => format!("of id {id} "),
                _ => String::new(),
            };
            add(at, Basis::Id, Marks::NONE, (id + &detail, rule));
        }
        offers.list
    }

    /// The items of the commonest ids, on layers that are no answer as a whole: the only one, or
    /// one that fills the map. Every value of a number grid counts.
    fn common_ids(&self) -> Vec<usize> {
        let items = &self.inventory.items;
        let totals = self.layer_totals();
        let is_alone = totals.iter().filter(|&&total| total > 0).count() == 1;
        let mut uses = BTreeMap::<(usize, i64), Vec<usize>>::new();
        for (at, item) in items.iter().enumerate().filter(|(_, item)| !is_value(item)) {
            if let Some(id) = item.value().filter(|_| is_alone || self.is_full(totals[item.layer]))
            {
                uses.entry((item.layer, id)).or_default().push(at);
            }
        }
        let mut uses: Vec<_> = uses.into_iter().collect();
        uses.sort_by_cached_key(|((layer, _), list)| (*layer, Reverse(self.count(list))));
        let is_grid = matches!(items.first(), Some(Item { kind: Kind::Number { .. }, .. }));
        let most = if is_grid { usize::MAX } else { COMMON_IDS };
        let by_layer = uses.chunk_by(|(a, _), (b, _)| a.0 == b.0);
        by_layer.flat_map(|ids| ids.iter().take(most)).flat_map(|(_, list)| list).copied().collect()
    }

    pub(super) fn count(&self, items: &[usize]) -> u64 {
        items.iter().map(|&at| self.inventory.items[at].count).sum()
    }

    fn listing(&self, offers: &[Offer]) -> Option<Vec<String>> {
        let rules: Vec<_> =
            offers.iter().take(LISTED).map(|o| shell(&o.rule.to_string())).collect();
        let width = rules.iter().map(|rule| rule.chars().count().min(ALIGNED)).max()?;
        let line =
            |(rule, offer): (&String, &Offer)| format!("  {rule:width$}  {}", self.finding(offer));
        let more = (offers.len() > LISTED).then(|| format!("  and {} more", offers.len() - LISTED));
        Some(rules.iter().zip(offers).map(line).chain(more).collect())
    }

    /// The command that loads the level with these rules, and the options that were given.
    fn command(&self, rules: &[(Role, SolidRule)]) -> String {
        let add = |options: LoadOptions, (role, rule): &(Role, SolidRule)| {
            options.with_rule(*role, rule.clone())
        };
        let options = rules.iter().fold(self.options.clone(), add);
        format!("  sidle level {} {}", files::argument(self.path), options.command_line())
    }

    pub(super) fn menu(&self, offers: &[Offer], suggested: Vec<(Role, SolidRule)>) -> Menu {
        let mut menu = Menu { suggested, ..Menu::default() };
        let mut places = HashMap::new();
        for offer in offers {
            let what = self.finding(offer).to_string();
            // A layer with both tiles and objects is offered twice, by one rule.
            match *places.entry(&offer.rule).or_insert(menu.offers.len()) {
                place if place < menu.offers.len() => menu.offers[place].1 += &format!("; {what}"),
                _ => menu.offers.push((offer.rule.clone(), what)),
            }
        }
        menu
    }

    fn finding(&self, offer: &Offer) -> Finding {
        Finding::new(self.count(&offer.items), offer.noun, offer.detail.clone())
    }
}
