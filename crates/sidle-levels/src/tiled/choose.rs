//! Decides which tiles and objects of a map are solid, and keeps the account of it.

use super::link::{FlatLayer, LinkedMap};
use super::model::{Label, Object, TileUse};
use crate::error::quoted;
use crate::properties::{Meaning, Property};
use crate::report::{Noun, Tally};
use crate::{SolidRule, words};

#[derive(Clone, Copy)]
pub(super) enum Mode<'a> {
    /// Every common way of marking something solid.
    Marks,
    /// Layers called walls, when nothing is marked.
    WallsLayer {
        rank: u8,
    },
    Rules(&'a [SolidRule]),
}

pub(super) struct Choice<'a> {
    pub picks: Vec<Pick<'a>>,
    pub taken: Tally,
    pub left_out: Tally,
}

/// What is solid on one layer.
pub(super) struct Pick<'a> {
    pub layer: &'a FlatLayer,
    pub tiles: Vec<TileUse>,
    /// In the layer's order.
    pub objects: Vec<&'a Object>,
}

/// Finishes "12 tiles on layer X", and gives the rule that goes with it.
type Reason = (String, Option<SolidRule>);

enum Fate {
    Taken(Reason),
    LeftOut(Reason),
}

/// What a layer says of the things on it.
enum Verdict {
    Solid(Reason),
    /// Nothing on the layer is solid, whatever marks it.
    Excluded(String),
    /// Each tile or object speaks for itself.
    Unmarked,
}

impl<'a> Choice<'a> {
    pub fn make(map: &'a LinkedMap, mode: Mode<'_>) -> Self {
        let (picks, taken, left_out) = Default::default();
        let mut choice = Self { picks, taken, left_out };
        for layer in &map.layers {
            let (verdict, suspicion) = (mode.layer(layer), layer_doubt(layer));
            let mut pick = Pick { layer, tiles: Vec::new(), objects: Vec::new() };
            for (&gid, &count) in &layer.tile_counts {
                let tile = map.tilesets.look_up(gid);
                let fate = verdict
                    .apply(|| mode.tile(layer, &tile), None)
                    .or_else(|| tile_doubt(&tile).or_else(|| suspicion.clone()).map(Fate::LeftOut));
                if choice.record(layer, count, Noun::Tile, fate) {
                    pick.tiles.push(tile);
                }
            }
            for object in &layer.objects {
                let fate = verdict
                    .apply(|| mode.object(object), mode.veto(object))
                    .or_else(|| object_doubt(object, suspicion.as_ref()).map(Fate::LeftOut));
                if choice.record(layer, 1, Noun::Object, fate) {
                    pick.objects.push(object);
                }
            }
            choice.picks.push(pick);
        }
        choice
    }

    /// Enters things in the account, and says whether they are solid.
    fn record(&mut self, layer: &FlatLayer, count: u64, noun: Noun, fate: Option<Fate>) -> bool {
        let (tally, (why, rule), is_solid) = match fate {
            Some(Fate::Taken(reason)) => (&mut self.taken, reason, true),
            Some(Fate::LeftOut(reason)) => (&mut self.left_out, reason, false),
            None => return false,
        };
        tally.add(count, noun, format!("on {}{why}", layer.describe()), rule);
        is_solid
    }
}

impl Verdict {
    /// What becomes of something on the layer, if the layer or its `own_mark` marks it.
    fn apply(
        &self,
        own_mark: impl FnOnce() -> Option<Reason>,
        veto: Option<String>,
    ) -> Option<Fate> {
        let mark = match self {
            Self::Solid(reason) => reason.clone(),
            Self::Excluded(why) => return own_mark().map(|_| Fate::LeftOut((why.clone(), None))),
            Self::Unmarked => own_mark()?,
        };
        Some(veto.map_or(Fate::Taken(mark), |why| Fate::LeftOut((why, None))))
    }
}

impl Mode<'_> {
    /// The nearest of a layer and its groups to say anything decides.
    fn layer(self, layer: &FlatLayer) -> Verdict {
        let by_name = |label: &Label| {
            let is_own = label.name.as_ref() == layer.name();
            let place =
                if is_own { String::new() } else { format!(" in group {}", quoted(&label.name)) };
            Verdict::Solid((place, Some(SolidRule::layer(&label.name))))
        };
        let excluded =
            |property: &Property| Verdict::Excluded(format!(", which has {}", property.describe()));
        let by_property = |property: &Property, rule| {
            Verdict::Solid((format!(", which has {}", property.describe()), Some(rule)))
        };
        let labels = || layer.lineage.iter().map(|label| &**label);
        let flagged = || {
            labels().find_map(|label| match label.properties.meaning(Meaning::Solid) {
                Some(property) => Some(by_property(property, property.rule())),
                None => label.properties.meaning(Meaning::NotSolid).map(excluded),
            })
        };
        let named = |says: &dyn Fn(&str) -> bool| {
            let nearest = labels()
                .find(|label| label.texts().any(|text| says(text) || words::denies_solid(text)));
            nearest.filter(|label| label.texts().any(says)).map(by_name)
        };
        let verdict = match self {
            Self::Marks => match (flagged(), named(&words::says_solid)) {
                (Some(Verdict::Solid(_)) | None, Some(named)) => Some(named),
                (flagged, _) => flagged,
            },
            Self::WallsLayer { rank } => flagged().or_else(|| {
                named(&|text| {
                    words::walls_layer_rank(text) == Some(rank) && !words::denies_solid(text)
                })
            }),
            Self::Rules(rules) => rules.iter().find_map(|rule| {
                let by_rule =
                    labels().find_map(|label| rule.reads(&label.properties)).unwrap_or(false)
                        || labels().any(|label| rule.takes_layer(&label.name));
                by_rule.then(|| Verdict::Solid((String::new(), Some(rule.clone()))))
            }),
        };
        verdict.unwrap_or(Verdict::Unmarked)
    }

    fn tile(self, layer: &FlatLayer, tile: &TileUse) -> Option<Reason> {
        let Self::Rules(rules) = self else {
            return tile
                .tile()
                .and_then(|tile| with_property(&tile.label, Meaning::Solid))
                .or_else(|| with_shapes(tile));
        };
        let rule = rules.iter().find(|rule| takes_tile(rule, layer, tile))?;
        Some((String::new(), Some(rule.clone())))
    }

    fn object(self, object: &Object) -> Option<Reason> {
        let label = &object.label;
        let Self::Rules(rules) = self else {
            let named = |word| {
                (
                    format!(" with {} in the name or class", quoted(word)),
                    Some(SolidRule::objects(word)),
                )
            };
            return label
                .texts()
                .find_map(words::says_wall)
                .map(named)
                .or_else(|| with_property(label, Meaning::Solid));
        };
        let rule = rules.iter().find(|rule| takes_object(rule, object))?;
        Some((String::new(), Some(rule.clone())))
    }

    /// Why an object is left out even though it is marked.
    fn veto(self, object: &Object) -> Option<String> {
        if !object.has_extent() {
            return Some(" with no length or area".to_owned());
        }
        let properties = &object.label.properties;
        let is_guess = !matches!(self, Self::Rules(_));
        let opt_out =
            properties.meaning(Meaning::NotSolid).filter(|_| is_guess && object.tile.is_none())?;
        properties
            .meaning(Meaning::Solid)
            .is_none()
            .then(|| format!(" with {}", opt_out.describe()))
    }
}

pub(super) fn takes_tile(rule: &SolidRule, layer: &FlatLayer, tile: &TileUse) -> bool {
    rule.takes_value(layer.name(), tile.gid.id().into())
        || rule.takes_shapes() && !tile.shapes().is_empty()
        || tile.tile().is_some_and(|tile| rule.takes_tile_class(&tile.label.class))
        || tile.tile().and_then(|tile| rule.reads(&tile.label.properties)) == Some(true)
}

pub(super) fn takes_object(rule: &SolidRule, object: &Object) -> bool {
    object.label.texts().any(|text| rule.takes_object(text))
        || rule.reads(&object.label.properties) == Some(true)
}

fn with_property(label: &Label, meaning: Meaning) -> Option<Reason> {
    let property = label.properties.meaning(meaning)?;
    Some(match meaning {
        Meaning::Directional => {
            (format!(" with the directional property {}", quoted(&property.name)), None)
        }
        _ => (format!(" with {}", property.describe()), Some(property.rule())),
    })
}

fn with_shapes(tile: &TileUse) -> Option<Reason> {
    (!tile.shapes().is_empty())
        .then(|| (" with collision shapes".to_owned(), Some(SolidRule::shapes())))
}

fn property_doubt(label: &Label) -> Option<Reason> {
    [Meaning::Solid, Meaning::Directional, Meaning::Hint]
        .into_iter()
        .find_map(|meaning| with_property(label, meaning))
}

/// Why a reader might have expected this layer to be solid.
fn layer_doubt(layer: &FlatLayer) -> Option<Reason> {
    layer.lineage.iter().find_map(|label| {
        let named = label
            .texts()
            .any(words::hints_solid)
            .then(|| (String::new(), Some(SolidRule::layer(&label.name))));
        named.or_else(|| property_doubt(label))
    })
}

fn tile_doubt(tile: &TileUse) -> Option<Reason> {
    let label = &tile.tile()?.label;
    let by_class = || {
        let rule = SolidRule::tiles(&label.class);
        words::hints_solid(&label.class)
            .then(|| (format!(" of class {}", quoted(&label.class)), Some(rule)))
    };
    with_shapes(tile).or_else(|| property_doubt(label)).or_else(by_class)
}

fn object_doubt(object: &Object, layer_doubt: Option<&Reason>) -> Option<Reason> {
    let label = &object.label;
    let called = |text| (format!(" called {}", quoted(text)), Some(SolidRule::objects(text)));
    let by_shapes = || {
        object.tile.as_ref().and_then(with_shapes)?;
        let (called, rule) = label.texts().next().map(called).unwrap_or_default();
        Some((
            format!("{called} whose tile has collision shapes, though nothing marks the object"),
            rule,
        ))
    };
    let by_name =
        label.texts().find(|text| words::hints_solid(text)).filter(|_| object.has_extent());
    let by_layer = || {
        let layer_doubt = layer_doubt.filter(|_| object.has_extent())?;
        Some(label.texts().next().map_or_else(|| layer_doubt.clone(), called))
    };
    by_name.map(called).or_else(|| property_doubt(label)).or_else(by_shapes).or_else(by_layer)
}
