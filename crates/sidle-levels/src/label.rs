//! What a layer, tile or object is called, in either editor.

use std::ops::Deref;
use std::sync::Arc;

use crate::marks::{BLOCKING, Mark, Marks, SIDES};
use crate::properties::{Meaning, Properties};

/// A name or a class, with what its words say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Name {
    pub text: Arc<str>,
    pub marks: Marks,
}

impl Name {
    pub fn new(text: &str) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        let text = clipped(text);
        Self { marks: Marks::of(&text), text }
    }
}

impl Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        &self.text
    }
}

/// Text as the readers keep it. It is cut short because a template lends its names to any
/// number of objects, and each of them is matched.
pub(crate) fn clipped(text: &str) -> Arc<str> {
    const KEPT: usize = 256;
    text.char_indices().nth(KEPT).map_or(text, |(end, _)| &text[..end]).into()
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub name: Name,
    pub class: Name,
    pub properties: Properties,
}

impl Label {
    /// Tiled 1.9 alone calls the `type` of a tile or object its `class`.
    pub fn new(name: Option<&str>, classes: [Option<&str>; 2], properties: Properties) -> Self {
        let class = classes.into_iter().flatten().find(|class| !class.is_empty());
        Self {
            name: Name::new(name.unwrap_or("")),
            class: Name::new(class.unwrap_or("")),
            properties,
        }
    }

    pub fn inherit(&mut self, base: &Self) {
        for (own, inherited) in [(&mut self.name, &base.name), (&mut self.class, &base.class)] {
            if own.is_empty() {
                *own = inherited.clone();
            }
        }
        self.properties.inherit(&base.properties);
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        [&self.class, &self.name].into_iter().filter(|name| !name.is_empty())
    }

    /// What its names say, and the properties that stand in for a class.
    pub fn marks(&self) -> Marks {
        self.properties.iter().fold(self.class.marks | self.name.marks, |marks, property| {
            match property.meaning {
                Meaning::Class(more) => marks | more,
                _ => marks,
            }
        })
    }

    /// Whether its names or its flag say that it blocks, from any side.
    pub fn says_blocking(&self) -> bool {
        let is_named = || self.marks().has(BLOCKING | Mark::OneWay);
        self.properties.flag().map_or_else(is_named, |flag| !flag.meaning.is_no())
    }

    /// The sides that it says it blocks from, if it names any.
    pub fn sides(&self) -> Marks {
        let named = self.names().map(|name| name.marks).filter(|marks| marks.has(Mark::OneWay));
        match self.properties.sides() {
            Marks::NONE => named.fold(Marks::NONE, |sides, marks| sides | marks.among(SIDES)),
            flagged => flagged,
        }
    }

    /// How sure it is that this is where the player starts, on a layer with this name. Higher is
    /// surer.
    pub fn player_start_rank(&self, layer: &Name) -> Option<u8> {
        const PLAYER: u8 = 2;
        let rank = |marks: Marks| {
            (marks == Marks::NONE || marks.is_only(Mark::Player | Mark::Start | Mark::Place)).then(
                || PLAYER * u8::from(marks.has(Mark::Player)) + u8::from(marks.has(Mark::Start)),
            )
        };
        if self.names().next().is_none() {
            // A nameless object on a layer called Player is the player, unless one is named so.
            return rank(layer.marks).filter(|&rank| rank >= PLAYER).map(|_| 1);
        }
        let rank = match (rank(self.name.marks), rank(self.class.marks)) {
            (Some(name), Some(class)) => Some(name | class).filter(|&rank| rank > 0),
            // A "spawn" called "Butterfly" is some other creature's.
            (name, class) => name.or(class).filter(|&rank| rank >= PLAYER),
        }?;
        let is_anothers = || {
            layer.marks.has(Mark::Enemy | Mark::Pickup)
                || self.properties.iter().any(|property| property.names_a_creature())
        };
        (rank >= PLAYER || !is_anothers()).then_some(if rank >= PLAYER { rank } else { 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rank(name: &str, class: &str) -> Option<u8> {
        let label = Label::new(Some(name), [Some(class), None], Properties::default());
        label.player_start_rank(&Name::default())
    }

    #[test]
    fn the_player_start_outranks_other_spawns() {
        assert!(rank("", "PlayerStart") > rank("player", ""));
        assert!(rank("Ann", "player") > rank("Spawn Point", ""));
        assert!(rank("Spawn Point", "").is_some());
        for (name, class) in
            [("Bat", "spawn"), ("enemy_spawn", ""), ("player's house", ""), ("", "")]
        {
            assert_eq!(rank(name, class), None, "{name}");
        }
    }
}
