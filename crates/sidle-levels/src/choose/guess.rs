//! What the marks on an item and on its layer make of it.

use super::inventory::{Inventory, Item, Kind, Layer, Shapes};
use super::{Verdict, Why};
use crate::Role;
use crate::label::{Label, Name};
use crate::marks::{BLOCKING, Mark, Marks, SENSORS, SIDES};
use crate::properties::{Meaning, Property};

/// Each is tried in turn, until one finds something solid.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Marks,
    /// A layer called just `Walls`.
    Walls,
    /// One called `Outer walls`, or `Wall shadows`.
    LooseWalls,
    /// Some games have no other layer than their `Background`.
    Backgrounds,
}

impl Pass {
    pub const ALL: [Self; 4] = [Self::Marks, Self::Walls, Self::LooseWalls, Self::Backgrounds];
}

/// What a layer and its groups say of the things on it. The nearest to say anything decides.
#[derive(Default)]
pub(super) struct LayerMarks<'a> {
    pub no: Option<Why<'a>>,
    pub solid: Option<Why<'a>>,
    pub one_way: Option<Why<'a>>,
    pub sensor: Option<&'a Label>,
    pub background: Option<&'a Label>,
    walls: Option<&'a Label>,
    pub sides: Marks,
    /// Of all its names.
    pub all: Marks,
}

impl<'a> LayerMarks<'a> {
    pub fn of(layer: &Layer<'a>) -> Self {
        let nearest = |marks: Marks| layer.labels().find(|label| label.marks().has(marks));
        let mut found = Self {
            walls: nearest(Mark::Wall.into()),
            sides: layer.labels().map(Label::sides).find(|s| s.has(SIDES)).unwrap_or_default(),
            all: layer.labels().fold(Marks::NONE, |all, label| all | label.marks()),
            ..Self::default()
        };
        let telling = BLOCKING | SENSORS | Mark::OneWay | Mark::Denial | Mark::Background;
        if let Some(label) = nearest(telling) {
            let (marks, why) = (label.marks(), Some(Why::Layer(label)));
            match () {
                () if marks.has(Mark::Denial) && !marks.has(BLOCKING) => found.no = why,
                () if marks.has(SENSORS) => found.sensor = Some(label),
                () if marks.has(Mark::Background) => found.background = Some(label),
                () => {
                    found.solid = why.filter(|_| marks.has(BLOCKING));
                    found.one_way = why.filter(|_| marks.has(Mark::OneWay));
                }
            }
        }
        let flagged = layer.labels().find_map(|label| Some((label, label.properties.flag()?)));
        if let Some((label, flag)) = flagged {
            let why = Some(Why::LayerProperty(flag));
            (found.no, found.sensor, found.background) = (None, None, None);
            match effect(label, flag) {
                Effect::No => found.no = why,
                Effect::OneWay => found.one_way = why,
                Effect::Solid => found.solid = found.solid.or(why),
            }
        }
        found
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    No,
    OneWay,
    Solid,
}

fn effect(owner: &Label, flag: &Property) -> Effect {
    match flag.meaning {
        meaning if meaning.is_no() => Effect::No,
        Meaning::Side(_) | Meaning::OneWay(_) if owner.sides() != SIDES => Effect::OneWay,
        _ => Effect::Solid,
    }
}

/// An item's marks, with its layer's.
pub(super) struct Reading<'r, 'a> {
    item: &'r Item<'a>,
    layer: &'r LayerMarks<'a>,
    flag: Option<(Effect, &'a Property)>,
}

impl<'r, 'a> Reading<'r, 'a> {
    pub fn of(item: &'r Item<'a>, layers: &'r [LayerMarks<'a>]) -> Self {
        let flags = item
            .labels()
            .filter_map(|label| label.properties.flag().map(|flag| (effect(label, flag), flag)));
        // The most restrictive of a tile's and its shape's.
        let flag = flags.min_by_key(|&(effect, _)| effect as u8);
        Self { item, layer: &layers[item.layer], flag }
    }

    pub fn guess(&self, pass: Pass, guesses_one_way: bool) -> Verdict<'a> {
        let one_way = self.one_way().filter(|_| guesses_one_way).map(|why| (Role::OneWay, why));
        let Some((role, why)) = one_way.or_else(|| Some((Role::Solid, self.solid(pass)?))) else {
            return Verdict::Unmarked;
        };
        let is_flagged = matches!(self.flag, Some((Effect::Solid | Effect::OneWay, _)));
        let is_behind = pass != Pass::Backgrounds && !(is_flagged && self.item.is_object());
        let background = self.layer.background.filter(|_| is_behind).map(Why::Layer);
        // A coin `collides` so that it can be picked up, but it is never called `solid`.
        let stands_firm = self.flag.is_some_and(|(effect, flag)| {
            effect == Effect::OneWay || Marks::of(&flag.name).has(Mark::Solid)
        });
        let is_sensor = match self.sensor() {
            None => false,
            Some(_) if self.item.shape.is_some_and(|shape| shape.marks().has(SENSORS)) => true,
            // A wall on a layer of items is a wall, but a coin on a layer of walls is a coin.
            Some(Why::Layer(_)) if matches!(why, Why::Name(_)) => false,
            Some(_) => !stands_firm,
        };
        match self.no().or(background) {
            Some(why) => Verdict::Refused(why),
            None if is_sensor => Verdict::Unmarked,
            None => Verdict::Taken(role, why),
        }
    }

    /// An explicit no.
    pub fn no(&self) -> Option<Why<'a>> {
        let named = || self.named(|name| name.has(Mark::Denial) && !name.has(BLOCKING));
        self.layer.no.or(self.flagged(Effect::No)).or_else(named)
    }

    /// What makes it a likely hazard, ladder or pickup.
    pub fn sensor(&self) -> Option<Why<'a>> {
        self.classed(SENSORS).or(self.layer.sensor.map(Why::Layer))
    }

    pub fn one_way(&self) -> Option<Why<'a>> {
        let marked = || self.named(|name| name.has(Mark::OneWay)).or(self.layer.one_way);
        self.flagged(Effect::OneWay).or_else(|| marked().filter(|_| !self.denies_one_way()))
    }

    /// What calls it a platform, unless a flag of its own says how it blocks.
    pub fn platform(&self) -> Option<Why<'a>> {
        let is_open = self.flag.is_none() && !self.denies_one_way();
        let is_solid = || self.named(|name| name.has(Mark::Solid | Mark::Wall)).is_some();
        self.classed(Mark::Platform.into()).filter(|_| is_open && !is_solid())
    }

    /// The sides from which it blocks if it is one-way, before any flip or turn.
    pub fn sides(&self) -> Marks {
        let mut stated = self.item.labels().map(Label::sides).chain([self.layer.sides]);
        stated.find(|sides| sides.has(SIDES)).unwrap_or(Mark::Up.into())
    }

    /// The name, or the property in place of one, that has any of these marks.
    pub fn classed(&self, marks: Marks) -> Option<Why<'a>> {
        let is_class = |meaning| matches!(meaning, Meaning::Class(class) if class.has(marks));
        self.named(|name| name.has(marks)).or_else(|| self.property(is_class))
    }

    pub fn property(&self, test: impl Fn(Meaning) -> bool) -> Option<Why<'a>> {
        let mut all = self.item.labels().flat_map(|label| label.properties.iter());
        all.find(|property| test(property.meaning)).map(Why::Property)
    }

    pub fn solid(&self, pass: Pass) -> Option<Why<'a>> {
        let walls = self.layer.walls.filter(|label| match pass {
            Pass::Walls => label.names().any(|name| name.marks.is_only(Mark::Wall)),
            other => other == Pass::LooseWalls,
        });
        let (walls, flag) = (walls.map(Why::Layer), self.flagged(Effect::Solid));
        let layer = self.layer.solid.or(walls);
        // Objects have chattier names than layers ("guards blocking the gate").
        let is_wall = |name: Marks| name.has(Mark::Wall | Mark::Collision);
        match self.item.kind {
            Kind::Tile { shapes: Shapes::None, .. } => layer.or(flag),
            Kind::Tile { .. } => layer.or(flag).or(Some(Why::Shapes)),
            Kind::Object { .. } => {
                layer.or_else(|| self.named(|n| is_wall(n) || n.is_only(Mark::Solid))).or(flag)
            }
            // An entity is a thing in the game: a `SecretWall` is there to be walked through.
            Kind::Entity => {
                layer.or(flag).or_else(|| self.named(|name| name.is_only(BLOCKING | Mark::Wall)))
            }
            // A collision layer's values may be stone, water and ladders alike.
            Kind::Value { is_only, .. } => (self.named(|name| name.has(BLOCKING | Mark::Wall)))
                .or(self.layer.solid.filter(|_| is_only))
                .or(walls),
            Kind::Number { is_wall, .. } => is_wall.then_some(Why::Value),
        }
    }

    fn denies_one_way(&self) -> bool {
        self.property(|meaning| meaning == Meaning::NotOneWay).is_some()
    }

    fn flagged(&self, wanted: Effect) -> Option<Why<'a>> {
        self.flag.filter(|&(effect, _)| effect == wanted).map(|(_, flag)| Why::Property(flag))
    }

    fn named(&self, test: impl Fn(Marks) -> bool) -> Option<Why<'a>> {
        let mut names = self.item.labels().flat_map(Label::names);
        names.find(|name: &&Name| test(name.marks)).map(Why::Name)
    }
}

/// Makes what is called a platform one-way, where it lies among walls and other things are solid.
/// On its own it is the floor.
pub(super) fn platforms<'a>(
    inventory: &Inventory<'a>,
    layers: &[LayerMarks<'a>],
    verdicts: &mut [Verdict<'a>],
    takes_unmarked: bool,
) {
    let platform = |item| Reading::of(item, layers).platform();
    let mut has_walls = vec![false; layers.len()];
    for (item, verdict) in inventory.items.iter().zip(&*verdicts) {
        has_walls[item.layer] |= verdict.is_solid() && item.count > 0 && platform(item).is_none();
    }
    if !has_walls.contains(&true) {
        return;
    }
    for (item, verdict) in inventory.items.iter().zip(verdicts) {
        let layer = &layers[item.layer];
        let is_among_walls = match (*verdict, item.kind) {
            (Verdict::Taken(Role::Solid, Why::Layer(_) | Why::LayerProperty(_)), _) => true,
            (Verdict::Taken(Role::Solid, Why::LayerRule(_)), _) => true,
            (Verdict::Taken(Role::Solid, _), Kind::Value { .. }) => true,
            (Verdict::Taken(Role::Solid, _), _) => layer.all.has(BLOCKING | Mark::Wall),
            (Verdict::Unmarked, Kind::Value { .. }) => takes_unmarked && has_walls[item.layer],
            _ => false,
        };
        if is_among_walls && let Some(why) = platform(item) {
            *verdict = Verdict::Taken(Role::OneWay, why);
        }
    }
}
