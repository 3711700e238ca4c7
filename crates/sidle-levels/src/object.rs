use std::sync::Arc;

use glam::{DAffine2, DVec2};
use sidle::{Rect, ShapeId, Vec2};

use crate::properties::Properties;

/// A Tiled object or an LDtk entity, solid or not: a door, a switch, a coin.
///
/// ```
/// use sidle_levels::{Level, LoadOptions};
///
/// let map = r#"<map width="8" height="4" tilewidth="16" tileheight="16">
///   <objectgroup name="Things">
///     <object name="gate" x="64" y="0" width="16" height="64">
///       <properties><property name="solid" type="bool" value="true"/></properties>
///     </object>
///     <object name="switch" x="16" y="16" width="16" height="16">
///       <properties><property name="opens" value="gate"/></properties>
///     </object>
///   </objectgroup>
/// </map>"#;
/// let mut level = Level::from_bytes("keep.tmx", map.as_bytes(), &LoadOptions::default())?;
/// assert_eq!(level.world().shapes().count(), 1);
///
/// let switch = level.object("switch").ok_or("no switch")?;
/// assert_eq!(switch.bounds().min, sidle::Vec2::new(1.0, 1.0));
/// let door = switch.property("opens").and_then(|name| level.object(name)).ok_or("no door")?;
/// for shape in door.shapes().to_vec() {
///     level.world_mut().remove_shape(shape)?;
/// }
/// assert_eq!(level.world().shapes().count(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// What it inherits from a template or a tile counts as its own. Each text is cut to 256
/// characters, and is not escaped.
#[derive(Clone, Debug)]
pub struct Object {
    pub(crate) label: ObjectLabel,
    pub(crate) bounds: Rect,
    pub(crate) shapes: Vec<ShapeId>,
    pub(crate) polyline: Option<Box<Polyline>>,
}

/// The points are a template's too, so they are placed only when asked for.
#[derive(Clone, Debug)]
pub(crate) struct Polyline {
    pub points: Arc<[DVec2]>,
    pub placement: DAffine2,
    pub is_closed: bool,
}

/// All of it is shared, so a template costs its size once however many objects use it.
#[derive(Clone, Debug)]
pub(crate) struct ObjectLabel {
    pub id: Arc<str>,
    pub name: Arc<str>,
    pub class: Arc<str>,
    pub layer: Arc<str>,
    pub properties: Properties,
}

impl Object {
    /// Tiled's `id` or LDtk's `iid`, which is the value of a property that refers to this object.
    /// Empty if the file gives none.
    pub fn id(&self) -> &str {
        &self.label.id
    }

    /// Its name, which may be empty. An LDtk entity's is its identifier.
    pub fn name(&self) -> &str {
        &self.label.name
    }

    /// Its class or type, which may be empty. An LDtk entity's is its identifier.
    pub fn class(&self) -> &str {
        &self.label.class
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.label.layer
    }

    /// The box round it, in the level's [`Units`](crate::Units). A point's has no size. For a
    /// rotated object it is the box round its rotated box, which may be wider than its outline.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The custom property or field with this name, in any case, as trimmed text: `"true"`, `"3"`.
    ///
    /// The members of a Tiled class count as properties, and an LDtk tag is one that is `"true"`.
    /// LDtk's arrays, points and tiles are not read.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.label.properties.get(name).map(|property| &*property.value)
    }

    /// The name and value of each [`property`](Self::property).
    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        self.label.properties.texts()
    }

    /// The points of a Tiled polyline, in the level's [`Units`](crate::Units): a lift's path.
    ///
    /// A polygon's end with the first again. An LDtk entity's are its middle, then the middle of
    /// each cell of its first field of points. Other objects have none.
    pub fn polyline(&self) -> impl Iterator<Item = Vec2> {
        self.polyline.iter().flat_map(|line| {
            let points = line.points.iter().chain(line.points.first().filter(|_| line.is_closed));
            points.map(|&point| line.placement.transform_point2(point).as_vec2())
        })
    }

    /// The shapes that it added to the world: none unless a rule or a mark took it, and several if
    /// it is concave. It never becomes tiles or shares a shape, so removing these removes just it.
    pub fn shapes(&self) -> &[ShapeId] {
        &self.shapes
    }
}
