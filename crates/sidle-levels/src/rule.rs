use std::fmt;
use std::str::FromStr;

use sidle_text::escape::is_unprintable;
use wildmatch::WildMatch;

use crate::error::{Error, quoted};
use crate::properties::{Properties, Property};
use crate::{marks, tiled};

/// Picks things out of a level, to be solid, one-way, triggers or of some material. It is parsed
/// from, and prints as, the text that `--solid` takes. Names match in any case.
///
/// | Rule | Takes |
/// |---|---|
/// | `layer:GLOB` | everything on the layers, or in the groups, with that name; `*` and `?` are wild |
/// | `property:NAME` | layers, tiles and objects that have the property, unless it is false |
/// | `property:NAME=VALUE` | those on which it has that value |
/// | `objects:NAME` | objects whose name or class is that glob, or has it as a word |
/// | `tiles:NAME` | Tiled tiles whose class, or IntGrid values whose name or group, is that glob, or has it as a word |
/// | `shapes` | tiles that carry collision shapes |
/// | `value:N,M` | those numbers of a number grid, LDtk IntGrid values, or Tiled global tile ids |
/// | `value:LAYER=N,M` | the same, on one layer |
/// | `none` | nothing, which switches a guess off |
///
/// ```
/// let rule: sidle_levels::SolidRule = "value:4,7".parse()?;
/// assert_eq!(rule.to_string(), "value:4,7");
/// # Ok::<(), sidle_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SolidRule(Rule);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Rule {
    Layer(String),
    Property { name: String, value: Option<String> },
    Objects(String),
    Tiles(String),
    Shapes,
    None,
    Values { layer: Option<String>, values: Vec<i64> },
}

impl SolidRule {
    pub(crate) fn layer(name: &str) -> Self {
        Self(Rule::Layer(typable(name)))
    }

    pub(crate) fn property(name: &str, value: Option<&str>) -> Self {
        Self(Rule::Property { name: name.to_owned(), value: value.map(str::to_owned) })
    }

    pub(crate) fn objects(name: &str) -> Self {
        Self(Rule::Objects(typable(name)))
    }

    pub(crate) fn tiles(class: &str) -> Self {
        Self(Rule::Tiles(typable(class)))
    }

    pub(crate) fn shapes() -> Self {
        Self(Rule::Shapes)
    }

    pub(crate) fn values(layer: Option<&str>, values: Vec<i64>) -> Self {
        Self(Rule::Values { layer: layer.map(typable), values })
    }

    pub(crate) fn takes_layer(&self, name: &str) -> bool {
        matches!(&self.0, Rule::Layer(glob) if fits(glob, name))
    }

    pub(crate) fn takes_object(&self, label: &str) -> bool {
        matches!(&self.0, Rule::Objects(name) if is_called(label, name))
    }

    pub(crate) fn takes_tile_class(&self, class: &str) -> bool {
        matches!(&self.0, Rule::Tiles(name) if is_called(class, name))
    }

    pub(crate) fn takes_shapes(&self) -> bool {
        self.0 == Rule::Shapes
    }

    pub(crate) fn takes_value(&self, layer_name: &str, value: i64) -> bool {
        matches!(&self.0, Rule::Values { layer, values }
            if values.iter().any(|&own| own == value || tiled::without_flips(own) == value) && layer.as_ref().is_none_or(|glob| fits(glob, layer_name)))
    }

    pub(crate) fn is_none(&self) -> bool {
        self.0 == Rule::None
    }

    /// Whether it goes by something that only a tileset can say of a tile.
    pub(crate) fn reads_tilesets(&self) -> bool {
        matches!(self.0, Rule::Property { .. } | Rule::Tiles(_) | Rule::Shapes)
    }

    pub(crate) fn is_value_on_any_layer(&self) -> bool {
        matches!(self.0, Rule::Values { layer: None, .. })
    }

    /// What this rule's property says of its owner, if the owner has it.
    pub(crate) fn reads(&self, properties: &Properties) -> Option<bool> {
        let Rule::Property { name, value } = &self.0 else { return None };
        let holds = |property: &Property| match value {
            Some(value) => property.value.to_lowercase() == value.to_lowercase(),
            None => property.truth() != Some(false),
        };
        properties.get(name).map(holds)
    }
}

fn fits(glob: &str, name: &str) -> bool {
    WildMatch::new_case_insensitive(glob).matches(name)
}

fn is_called(label: &str, name: &str) -> bool {
    fits(name, label) || marks::has_word(label, &name.to_lowercase())
}

/// A glob for `name` that can be copied from a terminal.
fn typable(name: &str) -> String {
    name.replace(is_unprintable, "?")
}

impl FromStr for SolidRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rule = match text.split_once(':') {
            None if text == "shapes" => Rule::Shapes,
            None if text == "none" => Rule::None,
            Some(("layer", glob)) => Rule::Layer(glob.to_owned()),
            Some(("objects", name)) if !name.is_empty() => Rule::Objects(name.to_owned()),
            Some(("tiles", name)) if !name.is_empty() => Rule::Tiles(name.to_owned()),
            Some(("property", name)) if !name.is_empty() => {
                return Ok(match name.split_once('=') {
                    Some((name, value)) => Self::property(name, Some(value)),
                    None => Self::property(name, None),
                });
            }
            Some(("value", list)) => {
                let (layer, list) = match list.rsplit_once('=') {
                    Some((layer, list)) => (Some(layer.to_owned()), list),
                    None => (None, list),
                };
                let number = |item: &str| {
                    item.trim().parse().map_err(|_| {
                        let item = quoted(item);
                        Error::bad_option(format!("{item} is not a whole number, as in value:4,7"))
                    })
                };
                Rule::Values {
                    layer,
                    values: list.split(',').map(number).collect::<Result<_, _>>()?,
                }
            }
            _ => {
                return Err(Error::bad_option(format!(
                    "{} is not a rule: use layer:GLOB, property:NAME, objects:NAME, tiles:NAME, \
                     shapes, value:N,M or none",
                    quoted(text)
                )));
            }
        };
        Ok(Self(rule))
    }
}

impl fmt::Display for SolidRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Rule::Layer(glob) => write!(f, "layer:{glob}"),
            Rule::Property { name, value: None } => write!(f, "property:{name}"),
            Rule::Property { name, value: Some(value) } => write!(f, "property:{name}={value}"),
            Rule::Objects(name) => write!(f, "objects:{name}"),
            Rule::Tiles(name) => write!(f, "tiles:{name}"),
            Rule::Shapes => f.write_str("shapes"),
            Rule::None => f.write_str("none"),
            Rule::Values { layer, values } => {
                let layer = layer.as_ref().map(|layer| format!("{layer}=")).unwrap_or_default();
                let values: Vec<_> = values.iter().map(i64::to_string).collect();
                write!(f, "value:{layer}{}", values.join(","))
            }
        }
    }
}
