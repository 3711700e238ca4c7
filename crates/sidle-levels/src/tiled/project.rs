//! The default properties that a `.tiled-project` gives each class.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::files::Files;
use crate::json::{self, or_default};
use crate::label::{Label, clipped};
use crate::properties::Properties;
use crate::{LoadOptions, limits};

#[derive(Default)]
pub(super) struct Project(HashMap<Arc<str>, Class>);

struct Class {
    members: Properties,
    /// Such as `tile` and `object`. A class that does not say is for all.
    uses: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct File {
    #[serde(rename = "propertyTypes", default, deserialize_with = "or_default")]
    types: Vec<Type>,
    /// Every project has these, and older ones have no types.
    folders: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Type {
    name: String,
    #[serde(default)]
    members: Value,
    #[serde(rename = "useAs")]
    uses: Option<Vec<String>>,
}

impl Project {
    /// The project that the options name, or else the nearest on disk. That one may be some other
    /// map's, so a fault in it is only a warning.
    pub fn find(map: &Path, options: &LoadOptions, files: &mut Files<'_>) -> Result<Self> {
        if let Some(path) = &options.project {
            return Self::read(path, files);
        }
        let found = files.nearest(map, "tiled-project");
        let Some(path) = found.first() else { return Ok(Self::default()) };
        if found.len() > 1 {
            files.warnings.push(format!(
                "class defaults come from {}, which is one of {} projects in its folder: \
                 --project names another",
                path.display(),
                found.len()
            ));
        }
        Ok(Self::read(path, files).unwrap_or_else(|error| {
            files.warnings.push(format!("no class defaults apply: {error}"));
            Self::default()
        }))
    }

    fn read(path: &Path, files: &mut Files<'_>) -> Result<Self> {
        let text = files.read_reference(path, "project")?;
        let File { types, folders } = json::parse(&text).map_err(|error| error.in_file(path))?;
        if types.is_empty() && folders.is_none() {
            return Err(Error::malformed("this JSON is not a Tiled project").in_file(path));
        }
        let class = |Type { name, members, uses }| {
            (clipped(&name), Class { members: super::json::properties(&members), uses })
        };
        Ok(Self(types.into_iter().map(class).collect()))
    }

    /// Fills in the defaults of a label's class, and of the classes of its properties. `usage` is
    /// `layer`, `tile` or `object`.
    pub fn apply(&self, label: &mut Label, usage: &str) {
        if self.0.is_empty() {
            return;
        }
        let is_meant =
            |class: &&Class| class.uses.as_ref().is_none_or(|u| u.iter().any(|u| u == usage));
        if let Some(class) = self.0.get(&*label.class).filter(is_meant) {
            label.properties.inherit(&class.members);
        }
        // Each class inherited may name more, and is inherited only once.
        for index in 0..limits::NESTING {
            let Some(name) = label.properties.classes().nth(index) else { break };
            if let Some(class) = self.0.get(name) {
                label.properties.inherit(&class.members);
            }
        }
    }
}
