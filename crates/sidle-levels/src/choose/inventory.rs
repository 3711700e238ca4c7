//! What a reader found in a file, in terms that every format shares.

use std::ops::ControlFlow;
use std::rc::Rc;

use glam::DVec2;

use crate::SolidRule;
use crate::error::quoted;
use crate::label::Label;

pub(crate) struct Inventory<'a> {
    pub layers: Vec<Layer<'a>>,
    pub items: Vec<Item<'a>>,
    /// The map's area, in tiles.
    pub area: f64,
    /// In tiles.
    pub spawn: Option<DVec2>,
    pub source: &'a dyn Source,
}

/// Takes an item's index, and the box in tiles of one place where it lies.
pub(crate) type Visitor<'a> = dyn FnMut(usize, [DVec2; 2]) -> ControlFlow<()> + 'a;

/// What is asked of a reader only when a guess is in doubt.
pub(crate) trait Source {
    /// Visits each object and each run of cells on a layer. A break says that the cells from
    /// there down are not needed, so packed ones may be left packed.
    fn visit(&self, layer: usize, visit: &mut Visitor<'_>);

    /// Whether the rule names something that the file defines and does not use.
    fn defines(&self, _: &SolidRule) -> bool {
        false
    }
}

pub(crate) struct Layer<'a> {
    /// Its own label, then its groups' from the inside out. A number grid's has no name.
    pub lineage: &'a [Rc<Label>],
    /// Whether a `value:` rule that names no layer means this one.
    pub takes_bare_values: bool,
}

impl<'a> Layer<'a> {
    pub fn name(&self) -> &'a str {
        &self.lineage[0].name
    }

    pub fn labels(&self) -> impl Iterator<Item = &'a Label> + use<'a> {
        self.lineage.iter().map(|label| &**label)
    }

    pub fn describe(&self) -> String {
        format!("layer {}", quoted(self.name()))
    }
}

/// What is taken or left as a whole: every use of one tile on one layer, or one object.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    /// An index into [`Inventory::layers`].
    pub layer: usize,
    pub kind: Kind,
    pub label: &'a Label,
    /// Set if the item is just those of a tile's shapes that have marks of their own.
    pub shape: Option<&'a Label>,
    /// Zero for a value that the project defines and this level does not use.
    pub count: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// LDtk's have no id that a rule could name.
    Tile {
        id: Option<i64>,
        shapes: Shapes,
    },
    /// An IntGrid value, with its name as its class and its group's as its name.
    Value {
        value: i64,
        is_only: bool,
    },
    /// A value of a number grid, which has no names to go by.
    Number {
        value: i64,
        is_wall: bool,
    },
    Object {
        has_extent: bool,
        has_shapes: bool,
    },
    Entity,
}

/// A tile's collision shapes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shapes {
    None,
    /// Round or small, as a coin's: they could not join up into a wall.
    Islands,
    Spanning,
}

impl<'a> Item<'a> {
    /// The nearest first.
    pub fn labels(&self) -> impl Iterator<Item = &'a Label> + use<'a> {
        self.shape.into_iter().chain([self.label])
    }

    pub fn is_object(&self) -> bool {
        matches!(self.kind, Kind::Object { .. } | Kind::Entity)
    }

    pub fn has_extent(&self) -> bool {
        !matches!(self.kind, Kind::Object { has_extent: false, .. })
    }

    pub fn shapes(&self) -> Shapes {
        match self.kind {
            Kind::Tile { shapes, .. } => shapes,
            _ => Shapes::None,
        }
    }

    /// The number by which `value:` takes it.
    pub fn value(&self) -> Option<i64> {
        match self.kind {
            Kind::Tile { id, .. } => id,
            Kind::Value { value, .. } | Kind::Number { value, .. } => Some(value),
            Kind::Object { .. } | Kind::Entity => None,
        }
    }
}

impl Inventory<'_> {
    /// Visits every place of every item.
    pub fn visit(&self, mut visit: impl FnMut(usize, [DVec2; 2])) {
        for layer in 0..self.layers.len() {
            self.source.visit(layer, &mut |at, corners| {
                visit(at, corners);
                ControlFlow::Continue(())
            });
        }
    }

    /// Whether the rule takes everything on a layer. The nearest group with the property decides.
    pub fn takes_layer(&self, rule: &SolidRule, layer: &Layer<'_>) -> bool {
        layer.labels().find_map(|label| rule.reads(&label.properties)).unwrap_or(false)
            || layer.labels().any(|label| rule.takes_layer(&label.name))
    }

    /// Whether the rule takes an item, other than by its layer.
    pub fn takes_item(&self, rule: &SolidRule, item: &Item<'_>) -> bool {
        let layer = &self.layers[item.layer];
        let by_value = |value| {
            rule.takes_value(layer.name(), value)
                && (layer.takes_bare_values || !rule.is_value_on_any_layer())
        };
        let by_name = |name: &str| {
            if item.is_object() { rule.takes_object(name) } else { rule.takes_tile_class(name) }
        };
        item.value().is_some_and(by_value)
            || rule.takes_shapes() && item.shapes() != Shapes::None
            || item.labels().flat_map(Label::names).any(|name| by_name(name))
            || item.labels().find_map(|label| rule.reads(&label.properties)) == Some(true)
    }

    /// Whether the rule names something that the file has, even an empty layer or a tile not in
    /// use. One that does not is most likely mistyped.
    pub fn has_match(&self, rule: &SolidRule) -> bool {
        let names = |label: &Label| {
            rule.takes_layer(&label.name) || rule.reads(&label.properties).is_some()
        };
        rule.is_none()
            || self.layers.iter().flat_map(Layer::labels).any(names)
            || self.items.iter().any(|item| self.takes_item(rule, item))
            || self.source.defines(rule)
    }
}
