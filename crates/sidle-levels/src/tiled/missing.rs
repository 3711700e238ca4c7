//! Whether a map can do without the tilesets that could not be read.

use std::collections::HashMap;
use std::rc::Rc;

use super::items::Entries;
use super::link::LinkedMap;
use super::model::Tileset;
use crate::LoadOptions;
use crate::choose::Choice;
use crate::error::Result;

/// A warning for each tileset that could not be read, or the error for one that is needed.
pub(super) fn warnings(
    map: &LinkedMap,
    entries: &Entries<'_>,
    choice: Option<&Choice>,
    options: &LoadOptions,
) -> Result<Vec<String>> {
    let mut missing: Vec<(Rc<Tileset>, bool)> = Vec::new();
    let mut places = HashMap::new();
    let is_guess = options.solid.is_empty();
    let rules_read_tiles = options.rules().any(|(_, rule)| rule.reads_tilesets());
    for (at, entry) in entries.list.iter().enumerate() {
        let Some(tileset) = entries.tileset(entry) else { continue };
        let Some(error) = &tileset.missing else { continue };
        let is_taken = choice.is_some_and(|choice| choice.fills[at].is_some());
        // Beside a layer that is there to hold the walls, the other layers are art.
        let is_art = !is_taken && choice.is_some_and(|choice| choice.is_by_layer);
        if rules_read_tiles || is_guess && !is_art {
            return Err(error.clone());
        }
        let place = *places.entry(Rc::as_ptr(&tileset)).or_insert(missing.len());
        if place == missing.len() {
            missing.push((tileset, false));
        }
        missing[place].1 |= is_taken;
    }
    let unused = map.tilesets.iter().filter(|&set| !places.contains_key(&std::ptr::from_ref(set)));
    let all = missing
        .iter()
        .map(|(set, is_taken)| (&**set, *is_taken))
        .chain(unused.map(|set| (set, false)));
    let warning = |(tileset, is_taken): (&Tileset, bool)| {
        let effect = match is_taken {
            true => "Its tiles are taken whole, whatever shapes and marks they have",
            false => "None of its tiles is taken",
        };
        tileset.missing.as_ref().map(|error| format!("{error}. {effect}"))
    };
    Ok(all.filter_map(warning).collect())
}
