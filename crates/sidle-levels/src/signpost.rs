//! Files that the editors keep beside their levels, and which file to open instead.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use sidle_text::escape::shell;

use crate::error::{Error, ErrorKind};
use crate::files::{self, Files};

const LISTED: usize = 12;

/// Any of them may be some other program's, of another type.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Keys {
    /// A Tiled world's.
    maps: Value,
    patterns: Value,
    /// A Tiled project's.
    folders: Value,
    property_types: Value,
    /// Of a level in LDtk's simple export.
    identifier: Value,
    entities: Value,
}

/// The refusal for JSON that is no level.
pub(crate) fn refusal(path: &Path, text: &str, files: &Files<'_>) -> Error {
    let keys: Keys = serde_json::from_str(text).unwrap_or_default();
    let texts = |list: &Value, key: Option<&str>| -> Vec<String> {
        let items = list.as_array().into_iter().flatten();
        items.filter_map(|i| key.map_or(i, |key| &i[key]).as_str()).map(String::from).collect()
    };
    let refuse = |cause: &str| Error::new(ErrorKind::Unsupported, cause);
    let open = |what: &str, maps: Vec<PathBuf>, otherwise: &str| {
        if maps.is_empty() {
            return refuse(&format!("this is {what}: open {otherwise}"));
        }
        let more = (maps.len() > LISTED).then(|| format!("  and {} more", maps.len() - LISTED));
        let lines = maps.iter().take(LISTED).map(|map| command(map)).chain(more);
        refuse(&format!("this is {what}. Open one of its maps:")).with_advice(lines.collect())
    };

    if let (Some(level), true) = (keys.identifier.as_str(), keys.entities.is_object()) {
        let what = "this is LDtk's simple export of a level, which has no collision data";
        // `game/simplified/Cave/data.json` comes from `game.ldtk`.
        let Some(project) = files.project_named_by(path, 3) else {
            return refuse(&format!("{what}: open its .ldtk project, or an IntGrid's .csv"));
        };
        let advice = vec![format!("{} --level {}", command(&project), shell(level))];
        refuse(&format!("{what}. Open an IntGrid's .csv beside it, or its project:"))
            .with_advice(advice)
    } else if keys.maps.is_array() || keys.patterns.is_array() {
        let maps = texts(&keys.maps, Some("fileName"));
        let maps = maps.iter().map(|name| files::resolve(path, name)).collect();
        let patterns = texts(&keys.patterns, Some("regexp")).join(" or ");
        let fitting =
            if patterns.is_empty() { patterns } else { format!(", named like {patterns}") };
        open("a Tiled world", maps, &format!("one of the .tmx or .tmj maps beside it{fitting}"))
    } else if keys.folders.is_array() || keys.property_types.is_array() {
        let folders = texts(&keys.folders, None);
        let folders = folders.iter().take(LISTED).map(|name| files::resolve(path, name));
        let maps = folders.flat_map(|folder| files.in_folder(&folder, &["tmx", "tmj"])).collect();
        open("a Tiled project", maps, "one of its .tmx or .tmj maps, to which its defaults apply")
    } else {
        refuse("this JSON is neither a Tiled map nor an LDtk project")
    }
}

fn command(level: &Path) -> String {
    format!("  sidle level {}", files::argument(level))
}
