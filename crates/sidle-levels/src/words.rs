//! What the names that people give to layers, objects and properties say.

use std::sync::Arc;

const COLLISION: &[&str] = &["collision", "collide", "collider", "collidable", "colliding"];
const SOLID: &[&str] = &["solid", "blocking", "blocked"];
const WALL: &[&str] = &["wall"];
/// Often about walls, but too often about something else to act on.
const HINTS: &[&str] = &[
    "wall",
    "obstacle",
    "block",
    "blocker",
    "barrier",
    "boundary",
    "impassable",
    "unwalkable",
    "hitbox",
    "platform",
    "oneway",
];
const PASSABLE: &[&str] = &["walkable", "passable"];
const DIRECTIONS: &[&str] = &[
    "up",
    "down",
    "left",
    "right",
    "top",
    "bottom",
    "north",
    "south",
    "east",
    "west",
    "oneway",
    "way",
    "direction",
];
const NEGATIONS: &[&str] = &["no", "non", "not"];

/// A name as the readers keep it. It is cut short because a template lends its names to any
/// number of objects, and each of them is matched.
pub(crate) fn name(text: &str) -> Arc<str> {
    const KEPT: usize = 256;
    text.char_indices().nth(KEPT).map_or(text, |(end, _)| &text[..end]).into()
}

/// The words of a name in lower case: `UIWall_top2` is ui, wall, top.
fn split(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty()) {
        let letters: Vec<(usize, char)> = run.char_indices().collect();
        let mut start = 0;
        for (index, pair) in letters.windows(2).enumerate() {
            let ((_, before), (at, letter)) = (pair[0], pair[1]);
            let opens_word = letters.get(index + 2).is_some_and(|(_, next)| next.is_lowercase());
            if letter.is_uppercase() && (before.is_lowercase() || opens_word) {
                words.push(run[start..at].to_lowercase());
                start = at;
            }
        }
        words.push(run[start..].to_lowercase());
    }
    words
}

fn stem<'a>(word: &str, vocabulary: &[&'a str]) -> Option<&'a str> {
    vocabulary.iter().copied().find(|stem| matches!(word.strip_prefix(stem), Some("" | "s" | "es")))
}

fn find<'a>(name: &str, vocabulary: &[&'a str], negated: bool) -> Option<&'a str> {
    let words = split(name);
    words.iter().enumerate().find_map(|(index, word)| {
        let after_negation = index > 0 && NEGATIONS.contains(&words[index - 1].as_str());
        let fused = || NEGATIONS.iter().find_map(|no| stem(word.strip_prefix(no)?, vocabulary));
        match stem(word, vocabulary) {
            Some(stem) => (after_negation == negated).then_some(stem),
            None => fused().filter(|_| negated),
        }
    })
}

/// The word of `vocabulary` that `name` has, singular or plural, and does not negate.
pub(crate) fn says<'a>(name: &str, vocabulary: &[&'a str]) -> Option<&'a str> {
    find(name, vocabulary, false)
}

/// The test for a layer or a property.
pub(crate) fn says_solid(name: &str) -> bool {
    says(name, COLLISION).or_else(|| says(name, SOLID)).is_some()
}

pub(crate) fn denies_solid(name: &str) -> bool {
    find(name, COLLISION, true).or_else(|| find(name, SOLID, true)).is_some()
}

/// The test for an object, which gives the word that passed. Objects have chattier names than
/// layers ("guards blocking the gate"), so the looser words count only on their own.
pub(crate) fn says_wall(name: &str) -> Option<&'static str> {
    says(name, WALL).or_else(|| says(name, COLLISION)).or_else(|| is_only(name, SOLID))
}

/// Like [`says_wall`], for a name with no other word in it.
pub(crate) fn is_wall(name: &str) -> Option<&'static str> {
    [WALL, COLLISION, SOLID].into_iter().find_map(|vocabulary| is_only(name, vocabulary))
}

/// The layers to take when nothing is marked: `Walls` before `Wall shadows`.
pub(crate) fn walls_layer_rank(name: &str) -> Option<u8> {
    is_only(name, WALL).map(|_| 0).or_else(|| says(name, WALL).map(|_| 1))
}

fn is_only(name: &str, vocabulary: &[&'static str]) -> Option<&'static str> {
    match split(name).as_slice() {
        [word] => stem(word, vocabulary),
        _ => None,
    }
}

/// Whether a property's name can only be that of a flag: `solid` or `hasCollision`.
pub(crate) fn is_flag_name(name: &str) -> bool {
    let others = [COLLISION, SOLID, NEGATIONS, &["is", "has", "can"]];
    split(name).iter().all(|word| others.iter().any(|known| stem(word, known).is_some()))
}

/// Whether a reader of the report would want to hear that this was not taken.
pub(crate) fn hints_solid(name: &str) -> bool {
    says_solid(name) || says(name, HINTS).is_some()
}

pub(crate) fn says_passable(name: &str) -> bool {
    says(name, PASSABLE).is_some()
}

/// Whether a property is about some sides of a tile only, as `collide_top` and `enter_from` are.
pub(crate) fn is_directional(name: &str) -> bool {
    let is_gate = says(name, &["enter", "exit"]).is_some() && says(name, &["from"]).is_some();
    is_gate || (hints_solid(name) || says_passable(name)) && says(name, DIRECTIONS).is_some()
}

/// How sure it is that an object is where the player starts. Higher is surer.
pub(crate) fn player_start_rank(name: &str, class: &str) -> Option<u8> {
    const PLAYER: &[&str] = &["player", "hero"];
    const START: &[&str] = &["start", "starting", "spawn", "spawner", "spawnpoint", "startpoint"];
    const BOTH: &[&str] = &["playerstart", "playerspawn"];
    const FILLER: &[&str] = &[
        "point", "position", "pos", "location", "marker", "info", "default", "initial", "one", "p",
    ];
    let rank = |label: &str| {
        let mut rank = 0;
        for word in split(label) {
            let kinds = [(FILLER, 0), (START, 1), (PLAYER, 2), (BOTH, 3)];
            rank |= kinds.iter().find(|(words, _)| words.contains(&word.as_str()))?.1;
        }
        Some(rank)
    };
    match (rank(name), rank(class)) {
        (Some(name), Some(class)) => Some(name | class).filter(|&rank| rank > 0),
        // A "spawn" called "Butterfly" is some other creature's.
        (name, class) => name.or(class).filter(|&rank| rank >= 2),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_split_at_punctuation_digits_and_case_changes() {
        assert_eq!(split("UIWall_top2left"), ["ui", "wall", "top", "left"]);
        assert_eq!(split("isSolid éÉ"), ["is", "solid", "é", "é"]);
    }

    #[test]
    fn only_whole_words_that_are_not_negated_match() {
        for name in ["Collisions", "trees_blocking", "isSolid", "COLLIDERS", "collision2"] {
            assert!(says_solid(name), "{name}");
        }
        for name in ["nonblocking", "non-blocking", "NoCollision", "not solid", "solidarity"] {
            assert!(!says_solid(name), "{name}");
        }
        assert_eq!(says_wall("stoneWalls"), Some("wall"));
        for name in ["wallet", "no wall", "drywall", "guards blocking the gate"] {
            assert_eq!(says_wall(name), None, "{name}");
        }
    }

    #[test]
    fn the_player_start_outranks_other_spawns() {
        assert!(player_start_rank("", "PlayerStart") > player_start_rank("player", ""));
        assert!(player_start_rank("Ann", "player") > player_start_rank("Spawn Point", ""));
        assert!(player_start_rank("Spawn Point", "").is_some());
        for (name, class) in
            [("Bat", "spawn"), ("enemy_spawn", ""), ("player's house", ""), ("", "")]
        {
            assert_eq!(player_start_rank(name, class), None, "{name}");
        }
    }
}
