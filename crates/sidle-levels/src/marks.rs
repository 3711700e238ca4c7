//! The words that people mark things with, and what each one means.

use std::collections::HashMap;
use std::ops::BitOr;
use std::sync::LazyLock;

/// What a word says of the layer, tile, object or property in whose name it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Collision,
    Solid,
    Wall,
    OneWay,
    /// One-way in some games, and the solid floor in others.
    Platform,
    Slope,
    Up,
    Down,
    Left,
    Right,
    Hazard,
    Ladder,
    Pickup,
    Trigger,
    /// A wall in some games and a trigger in others.
    Water,
    Background,
    Art,
    /// The floor of a side view, or what is walked on in a view from above.
    Ground,
    /// Often about walls, but too often about something else to act on.
    Obstacle,
    Passable,
    /// A rule for entering or leaving a cell, which no obstacle can stand for.
    Gate,
    Not,
    /// A property whose value is a class.
    Kind,
    Player,
    Start,
    Enemy,
    /// Says nothing more of a spawn.
    Place,
    /// Says nothing more of a flag.
    Filler,
    /// A [`Not`](Self::Not) before a [`Collision`](Self::Collision) or a [`Solid`](Self::Solid).
    Denial,
    Unknown,
}

/// `docs/levels.md` shows this table, and a test holds the two together.
const WORDS: &[(Mark, &str)] = &[
    (Mark::Collision, "collision collide collider collidable colliding"),
    (Mark::Solid, "solid blocking blocked"),
    (Mark::Wall, "wall"),
    (Mark::OneWay, "oneway jumpthrough jumpthru dropthrough fallthrough semisolid"),
    (Mark::Platform, "platform"),
    (Mark::Slope, "slope ramp"),
    (Mark::Up, "up top north"),
    (Mark::Down, "down bottom south"),
    (Mark::Left, "left west"),
    (Mark::Right, "right east"),
    (Mark::Hazard, "spike saw lava hazard danger death deadly kill killzone"),
    (Mark::Ladder, "ladder climbable"),
    (Mark::Pickup, "coin gem item pickup powerup collectible collectable"),
    (Mark::Trigger, "trigger sensor checkpoint"),
    (Mark::Water, "water"),
    (Mark::Background, "background bg backdrop parallax"),
    (Mark::Art, "back sky cloud decor decoration deco detail shadow overlay"),
    (Mark::Ground, "ground terrain floor land dirt stone rock grass brick"),
    (Mark::Obstacle, "obstacle block blocker barrier boundary impassable unwalkable hitbox"),
    (Mark::Passable, "walkable passable"),
    (Mark::Gate, "enterfrom exitfrom"),
    (Mark::Not, "no non not"),
    (Mark::Kind, "type kind class entity"),
    (Mark::Player, "player hero"),
    (Mark::Start, "start starting spawn spawner"),
    (Mark::Enemy, "enemy enemies monster mob npc boss"),
    (Mark::Place, "main point position pos location marker info default initial one p"),
    (Mark::Filler, "is has can with enabled"),
];

/// What a body passes through, and a game may want to hear of.
pub(crate) const SENSORS: Marks =
    Marks::new(&[Mark::Hazard, Mark::Ladder, Mark::Pickup, Mark::Trigger]);
pub(crate) const SIDES: Marks = Marks::new(&[Mark::Up, Mark::Down, Mark::Left, Mark::Right]);
/// What makes a layer or a flag solid.
pub(crate) const BLOCKING: Marks = Marks::new(&[Mark::Collision, Mark::Solid]);
pub(crate) const WALL_LIKE: Marks =
    Marks::new(&[Mark::Collision, Mark::Solid, Mark::Wall, Mark::Obstacle]);
pub(crate) const SCENERY: Marks = Marks::new(&[Mark::Background, Mark::Art]);

/// A set of marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Marks(u32);

impl Marks {
    pub const NONE: Self = Self(0);

    const fn new(marks: &[Mark]) -> Self {
        match marks {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u32 | Self::new(rest).0),
        }
    }

    /// What a name says, taken as a whole.
    pub fn of(name: &str) -> Self {
        let mut marks = Self::NONE;
        for (mark, _) in scan(name) {
            // The last noun is the thing itself: a `spike_wall` blocks, and `wall_spikes` do not.
            if matches!(mark, Mark::Wall | Mark::Obstacle | Mark::Platform | Mark::Ground) {
                marks = marks.without(SENSORS);
            }
            marks = marks | mark;
        }
        if marks.has(Mark::Solid | Mark::OneWay) {
            marks = marks.without(SENSORS);
        }
        if marks.has(BLOCKING | Mark::OneWay) {
            marks = marks.without(SCENERY);
        }
        marks
    }

    /// Whether it has any of these.
    pub fn has(self, marks: impl Into<Self>) -> bool {
        self.0 & marks.into().0 != 0
    }

    /// Whether it has some of these, and nothing else.
    pub fn is_only(self, marks: impl Into<Self>) -> bool {
        self != Self::NONE && self.without(marks) == Self::NONE
    }

    pub fn among(self, marks: Self) -> Self {
        Self(self.0 & marks.0)
    }

    pub fn without(self, marks: impl Into<Self>) -> Self {
        Self(self.0 & !marks.into().0)
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

impl From<Mark> for Marks {
    fn from(mark: Mark) -> Self {
        Self::new(&[mark])
    }
}

impl<T: Into<Marks>> BitOr<T> for Marks {
    type Output = Self;
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitOr for Mark {
    type Output = Marks;
    fn bitor(self, other: Self) -> Marks {
        Marks::from(self) | other
    }
}

/// The table's spelling of the first word of `name` that is one of `marks`.
pub(crate) fn word_for(name: &str, marks: Marks) -> Option<&'static str> {
    scan(name).into_iter().find(|&(mark, _)| marks.has(mark)).map(|(_, word)| word)
}

/// Whether `name` has this lower-case word, singular or plural, and does not negate it.
pub(crate) fn has_word(name: &str, wanted: &str) -> bool {
    let words = split(name);
    let is_negated = |at: usize| at > 0 && matches!(look_up(&words[at - 1]), Some((Mark::Not, _)));
    (0..words.len()).any(|at| singulars(&words[at]).any(|word| word == wanted) && !is_negated(at))
}

type Word = (Mark, &'static str);

/// The mark of each word. `one_way` is one word of the table, and `nocollide` is two.
fn scan(name: &str) -> Vec<Word> {
    const UNKNOWN: Word = (Mark::Unknown, "");
    let words = split(name);
    let mut words = words.iter().peekable();
    let mut found = Vec::new();
    let mut push = |word: Word| match found.last_mut() {
        Some(last @ (Mark::Not, _)) if BLOCKING.has(word.0) => *last = (Mark::Denial, word.1),
        Some(last @ (Mark::Not, _)) => *last = UNKNOWN,
        _ => found.push(word),
    };
    while let Some(word) = words.next() {
        if let Some(joined) = words.peek().and_then(|next| look_up(&format!("{word}{next}"))) {
            words.next();
            push(joined);
        } else if let Some(single) = look_up(word) {
            push(single);
        } else if let Some(pair) = fused(word) {
            pair.into_iter().for_each(&mut push);
        } else {
            push(UNKNOWN);
        }
    }
    found
}

fn fused(word: &str) -> Option<[Word; 2]> {
    const LONGEST: usize = 12;
    (2..word.len().min(LONGEST + 1)).find_map(|at| {
        let (first, second) = word.split_at_checked(at)?;
        Some([exactly(first)?, look_up(second)?])
    })
}

fn look_up(word: &str) -> Option<Word> {
    singulars(word).find_map(exactly)
}

fn exactly(word: &str) -> Option<Word> {
    static MARKS: LazyLock<HashMap<&str, Mark>> = LazyLock::new(|| {
        WORDS.iter().flat_map(|&(mark, words)| words.split(' ').map(move |w| (w, mark))).collect()
    });
    MARKS.get_key_value(word).map(|(&word, &mark)| (mark, word))
}

fn singulars(word: &str) -> impl Iterator<Item = &str> {
    ["", "s", "es"].into_iter().filter_map(|ending| word.strip_suffix(ending))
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
            assert!(Marks::of(name).has(BLOCKING), "{name}");
        }
        for name in ["nonblocking", "non-blocking", "NoCollision", "not solid", "nocollide"] {
            assert_eq!(Marks::of(name), Mark::Denial.into(), "{name}");
        }
        assert_eq!(word_for("stoneWalls", WALL_LIKE), Some("wall"));
        for name in ["wallet", "no wall", "drywall", "solidarity", "semi_solid"] {
            assert!(!Marks::of(name).has(WALL_LIKE), "{name}");
        }
    }

    #[test]
    fn a_word_may_be_split_or_fused_with_another() {
        for name in ["one_way", "OneWay", "Jump-Through", "semi solids", "onewayplatform"] {
            assert!(Marks::of(name).has(Mark::OneWay), "{name}");
        }
        assert_eq!(Marks::of("playerstart"), Mark::Player | Mark::Start);
    }

    #[test]
    fn the_last_noun_says_what_a_thing_is() {
        assert!(Marks::of("wall_spikes").has(SENSORS) && Marks::of("coin collider").has(SENSORS));
        for name in ["spike_wall", "coin block", "lava_blocking", "LavaRock"] {
            assert!(!Marks::of(name).has(SENSORS), "{name}");
        }
    }

    #[test]
    fn the_manual_shows_every_row_of_the_table() {
        let manual = include_str!("../../../docs/levels.md");
        for (_, words) in WORDS {
            assert!(manual.contains(&format!("| {} |", words.replace(' ', ", "))), "{words}");
        }
    }
}
