//! What the two JSON formats share.

use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};

use crate::error::{Error, ErrorKind, Result};
use crate::files::Files;
use crate::label::clipped;
use crate::{Format, limits, signpost};

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        let refusal = if error.is_eof() {
            Error::malformed("the JSON ends too soon: the file is cut off")
        } else if message.starts_with("recursion limit") {
            limits::too_deep("groups or values")
        } else {
            Error::malformed(format!("bad JSON: {}", clipped(message)))
        };
        refusal.at(error.line(), error.column().max(1))
    })
}

/// Tells the formats apart by their top-level keys, in whatever order those come.
pub(crate) fn format(path: &Path, text: &str, files: &Files<'_>) -> Result<Format> {
    #[derive(Deserialize)]
    struct Keys {
        layers: Option<IgnoredAny>,
        tilewidth: Option<IgnoredAny>,
        defs: Option<IgnoredAny>,
        #[serde(rename = "pxWid")]
        level_width: Option<IgnoredAny>,
        /// LDtk's simple export has these, and `layers` too.
        entities: Option<IgnoredAny>,
    }
    let unsupported = |cause| Err(Error::new(ErrorKind::Unsupported, cause));
    if text.trim_start().starts_with('[') {
        return unsupported("this JSON is a list, not a Tiled map or an LDtk project");
    }
    match parse(text)? {
        Keys { defs: Some(_), .. } | Keys { level_width: Some(_), .. } => Ok(Format::Ldtk),
        Keys { entities: Some(_), tilewidth: None, .. } => {
            Err(signpost::refusal(path, text, files))
        }
        Keys { layers: Some(_), .. } => Ok(Format::TiledJson),
        Keys { tilewidth: Some(_), .. } => {
            unsupported("this is a Tiled tileset: open a map that uses it")
        }
        _ => Err(signpost::refusal(path, text, files)),
    }
}

/// For a field that exporters write as `null` when it is empty.
pub(crate) fn or_default<'de, D, T>(deserializer: D) -> std::result::Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}
