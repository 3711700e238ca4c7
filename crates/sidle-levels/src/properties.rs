//! Custom properties, as both editors attach them to layers, tiles and objects.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use crate::error::quoted;
use crate::{SolidRule, words};

#[derive(Debug)]
pub(crate) struct Property {
    pub name: Arc<str>,
    pub value: Arc<str>,
    pub meaning: Meaning,
}

/// What a property says about collision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Solid,
    NotSolid,
    /// It blocks from some sides only.
    Directional,
    /// It looks like collision data, by a convention that is not safe to guess.
    Hint,
    Unrelated,
}

impl Property {
    pub fn new(name: &str, value: &str) -> Self {
        let (name, value) = (words::name(name), words::name(value.trim()));
        let mut property = Self { name, value, meaning: Meaning::Unrelated };
        property.meaning = property.read_meaning();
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

    fn read_meaning(&self) -> Meaning {
        let (name, truth) = (&*self.name, self.truth());
        // `collision_group = 1` is a number, but `solid = 1` is a flag.
        let is_flag = !matches!(&*self.value, "0" | "1") || words::is_flag_name(name);
        match truth {
            _ if words::is_directional(name) => match truth {
                Some(open) if open == words::says_passable(name) => Meaning::Unrelated,
                _ => Meaning::Directional,
            },
            Some(true) if is_flag && words::says_solid(name) => Meaning::Solid,
            Some(false) if is_flag && words::says_solid(name) => Meaning::NotSolid,
            Some(true) if is_flag && words::denies_solid(name) => Meaning::NotSolid,
            Some(false) if words::says_passable(name) => Meaning::Hint,
            Some(true) | None if words::hints_solid(name) => Meaning::Hint,
            _ => Meaning::Unrelated,
        }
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
pub(crate) struct Properties(Vec<Arc<BTreeMap<String, Property>>>);

impl Properties {
    pub fn inherit(&mut self, base: &Self) {
        self.0.extend_from_slice(&base.0);
    }

    pub fn get(&self, name: &str) -> Option<&Property> {
        let key = name.to_lowercase();
        self.0.iter().find_map(|set| set.get(&key))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Property> {
        self.0.iter().enumerate().flat_map(|(depth, set)| {
            let nearer = &self.0[..depth];
            let shows = move |key: &String| !nearer.iter().any(|set| set.contains_key(key));
            set.iter().filter(move |(key, _)| shows(key)).map(|(_, property)| property)
        })
    }

    pub fn meaning(&self, meaning: Meaning) -> Option<&Property> {
        self.iter().find(|property| property.meaning == meaning)
    }
}

impl FromIterator<Property> for Properties {
    fn from_iter<I: IntoIterator<Item = Property>>(properties: I) -> Self {
        let set: BTreeMap<_, _> =
            properties.into_iter().map(|p| (p.name.to_lowercase(), p)).collect();
        Self(if set.is_empty() { Vec::new() } else { vec![Arc::new(set)] })
    }
}
