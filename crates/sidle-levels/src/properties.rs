//! Custom properties, as both editors attach them to layers, tiles and objects.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use crate::SolidRule;
use crate::error::quoted;
use crate::label::clipped;
use crate::marks::{BLOCKING, Mark, Marks, SENSORS, SIDES, WALL_LIKE};

#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub name: Arc<str>,
    pub value: Arc<str>,
    pub meaning: Meaning,
}

/// What a property says about collision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    /// `collide_top`: it blocks from these sides.
    Side(Marks),
    /// `collides = false`
    NoCollision,
    /// `oneway`, with the sides that it names.
    OneWay(Marks),
    /// `solid = false`, which leaves room for being one-way.
    NotSolid,
    Solid,
    /// `bullet_collision = false`, which a plain yes beside it outweighs.
    QualifiedNo,
    /// `oneway = false`
    NotOneWay,
    /// `ladder = true` or `type = spikes`: it says what a class would.
    Class(Marks),
    /// `enter_from`: about some sides, in a way that no obstacle can stand for.
    Directional,
    /// It looks like collision data, by a convention that is not safe to guess.
    Hint,
    Unrelated,
}

impl Meaning {
    pub fn is_no(self) -> bool {
        matches!(self, Self::NoCollision | Self::NotSolid | Self::QualifiedNo)
    }

    /// Among flags that disagree, the lowest decides.
    fn precedence(self) -> Option<u8> {
        Some(match self {
            Self::Side(_) => 0,
            Self::NoCollision => 1,
            Self::OneWay(_) => 2,
            Self::NotSolid => 3,
            Self::Solid => 4,
            Self::QualifiedNo => 5,
            _ => return None,
        })
    }

    fn of_flag(name: Marks, is_set: bool) -> Self {
        let sides = name.among(SIDES);
        let no = match name.without(Mark::Filler | Mark::Player) {
            rest if rest.is_only(Mark::Solid) => Self::NotSolid,
            rest if rest.is_only(BLOCKING | Mark::Denial) => Self::NoCollision,
            _ => Self::QualifiedNo,
        };
        match is_set {
            true if name.has(Mark::OneWay) => Self::OneWay(sides),
            false if name.has(Mark::OneWay) && sides.count() == 0 => Self::NotOneWay,
            false if name.has(Mark::OneWay) => Self::Unrelated,
            true if name.has(BLOCKING) && sides.count() == 1 => Self::Side(sides),
            true if name.has(BLOCKING | Mark::Denial) && sides.count() > 0 => Self::Directional,
            false if name.has(Mark::Passable) && sides.count() > 0 => Self::Directional,
            false if sides.count() > 0 => Self::Unrelated,
            true if name.has(BLOCKING) => Self::Solid,
            false if name.has(BLOCKING) => no,
            true if name.has(Mark::Denial) => no,
            false if name.has(Mark::Passable) => Self::Hint,
            true if name.has(WALL_LIKE) => Self::Hint,
            true if name.without(Mark::Filler).is_only(classes()) => Self::Class(name),
            _ => Self::Unrelated,
        }
    }

    fn of_text(name: Marks, value: &str) -> Self {
        let said = Marks::of(value);
        let is_sides = said.is_only(SIDES);
        let is_none = value.eq_ignore_ascii_case("none");
        match () {
            () if name.has(Mark::Gate) => Self::Directional,
            () if name.has(Mark::OneWay) && is_sides => Self::OneWay(said),
            () if name.has(BLOCKING) && is_sides => Self::Side(said),
            () if name.has(BLOCKING | Mark::Kind) && said.has(Mark::OneWay) => {
                Self::OneWay(said.among(SIDES))
            }
            () if name.has(BLOCKING | Mark::Kind) && said.has(classes()) => {
                Self::Class(said.among(classes()))
            }
            () if name.has(Mark::OneWay | Mark::Collision) && is_none => {
                Self::of_flag(name.without(Mark::Kind), false)
            }
            // Before there were booleans, a property could be set by being there.
            () if value.is_empty() && name.is_only(Mark::Denial) => Self::NoCollision,
            () if name.has(Mark::Kind) && said.has(WALL_LIKE) => Self::Hint,
            // `boundary_left = 128` is a place.
            () if name.has(Mark::Obstacle) && value.parse::<f64>().is_ok() => Self::Unrelated,
            () if name.has(WALL_LIKE | Mark::OneWay) => Self::Hint,
            () => Self::Unrelated,
        }
    }
}

/// The marks that a property can give in place of a class.
fn classes() -> Marks {
    SENSORS | Mark::Platform | Mark::Slope | Mark::Water
}

impl Property {
    pub fn new(name: &str, value: &str) -> Self {
        let (name, value) = (clipped(name), clipped(value.trim()));
        let mut property = Self { name, value, meaning: Meaning::Unrelated };
        let name = Marks::of(&property.name);
        // `collision_group = 1` is a number, but `solid = 1` is a flag.
        let is_number = matches!(&*property.value, "0" | "1")
            && name.has(Mark::Unknown | Mark::Kind | Mark::Place | Mark::Obstacle);
        property.meaning = match property.truth() {
            Some(truth) if !is_number && !name.has(Mark::Gate) => Meaning::of_flag(name, truth),
            Some(false) => Meaning::Unrelated,
            _ => Meaning::of_text(name, &property.value),
        };
        property
    }

    /// A JSON value as properties. The members of a class count as their owner's.
    pub fn from_json(name: &str, value: &Value) -> Vec<Self> {
        match value {
            Value::Object(members) => {
                members.iter().flat_map(|(name, value)| Self::from_json(name, value)).collect()
            }
            Value::Null | Value::Array(_) => Vec::new(),
            Value::String(text) => vec![Self::new(name, text)],
            other => vec![Self::new(name, &other.to_string())],
        }
    }

    /// Older editors had no booleans, so people typed them.
    pub fn truth(&self) -> Option<bool> {
        let is_any = |texts: [&str; 3]| texts.iter().any(|t| self.value.eq_ignore_ascii_case(t));
        (is_any(["true", "yes", "1"]).then_some(true))
            .or(is_any(["false", "no", "0"]).then_some(false))
    }

    /// Whether it makes a spawn some other creature's than the player's: `enemy = bat`.
    pub fn names_a_creature(&self) -> bool {
        let (name, value) = (Marks::of(&self.name), Marks::of(&self.value));
        let is_set = !self.value.is_empty() && self.truth() != Some(false);
        let is_kind = name.is_only(Mark::Kind | Mark::Start) && value.has(Mark::Unknown);
        is_set && !value.has(Mark::Player) && (is_kind || (name | value).has(Mark::Enemy))
    }

    /// The rule that takes whatever has this property with this value.
    pub fn rule(&self) -> SolidRule {
        let goes_without_saying = self.truth() == Some(true) || self.value.is_empty();
        SolidRule::property(&self.name, (!goes_without_saying).then_some(&self.value))
    }

    pub fn describe(&self) -> String {
        format!("property {} = {}", quoted(&self.name), quoted(&self.value))
    }
}

/// An owner's properties, then those it inherits. Sets are shared, so inheriting copies nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties(Vec<Arc<Set>>);

#[derive(Debug)]
struct Set {
    /// By name, in lower case.
    members: BTreeMap<String, Property>,
    /// The Tiled classes of the properties that have members of their own.
    classes: Box<[Arc<str>]>,
}

impl Properties {
    pub fn new(members: impl IntoIterator<Item = Property>, classes: Vec<Arc<str>>) -> Self {
        let members: BTreeMap<_, _> =
            members.into_iter().map(|member| (member.name.to_lowercase(), member)).collect();
        if members.is_empty() && classes.is_empty() {
            return Self::default();
        }
        Self(vec![Arc::new(Set { members, classes: classes.into() })])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn inherit(&mut self, base: &Self) {
        for set in &base.0 {
            if !self.0.iter().any(|own| Arc::ptr_eq(own, set)) {
                self.0.push(set.clone());
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Property> {
        let key = name.to_lowercase();
        self.0.iter().find_map(|set| set.members.get(&key))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Property> {
        self.by_depth().map(|(_, property)| property)
    }

    /// Each name and value.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.iter().map(|property| (&*property.name, &*property.value))
    }

    pub fn classes(&self) -> impl Iterator<Item = &Arc<str>> {
        self.0.iter().flat_map(|set| &set.classes)
    }

    /// The property that says whether and how its owner blocks. A no wins, unless it is inherited
    /// and the owner says yes itself.
    pub fn flag(&self) -> Option<&Property> {
        let flags = || self.by_depth().filter(|(_, flag)| flag.meaning.precedence().is_some());
        let yes = flags().find(|(_, flag)| !flag.meaning.is_no()).map(|(depth, _)| depth);
        (flags().filter(|&(depth, flag)| !flag.meaning.is_no() || yes.is_none_or(|y| depth <= y)))
            .map(|(_, flag)| flag)
            .min_by_key(|flag| flag.meaning.precedence())
    }

    pub fn sides(&self) -> Marks {
        self.iter().fold(Marks::NONE, |sides, property| match property.meaning {
            Meaning::Side(more) | Meaning::OneWay(more) => sides | more,
            _ => sides,
        })
    }

    fn by_depth(&self) -> impl Iterator<Item = (usize, &Property)> {
        self.0.iter().enumerate().flat_map(|(depth, set)| {
            let nearer = &self.0[..depth];
            let shows = move |key: &String| !nearer.iter().any(|set| set.members.contains_key(key));
            set.members.iter().filter(move |(key, _)| shows(key)).map(move |(_, p)| (depth, p))
        })
    }
}

impl FromIterator<Property> for Properties {
    fn from_iter<I: IntoIterator<Item = Property>>(properties: I) -> Self {
        Self::new(properties, Vec::new())
    }
}
