//! TMJ maps, TSJ tilesets and TJ templates, from Tiled 0.9 on.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use glam::{DVec2, I64Vec2};
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::data::{self, Chunk, Data};
use super::model::{self, Content, Document, Gid, TilesetEntry, TilesetSource, or_else};
use crate::error::{Error, Result, quoted};
use crate::json::or_default;
use crate::label::{Label, clipped};
use crate::outline::Figure;
use crate::properties::{Properties, Property};

pub(super) fn parse(text: &str) -> Result<Document> {
    // Older files do not say which kind they are.
    #[derive(Deserialize)]
    struct Keys {
        layers: Option<IgnoredAny>,
        object: Option<IgnoredAny>,
        tilewidth: Option<IgnoredAny>,
        orientation: Option<String>,
    }
    match crate::json::parse(text)? {
        Keys { layers: Some(_), orientation, .. } => {
            super::check_orientation(orientation.as_deref())?;
            crate::json::parse::<Map>(text)?.convert().map(Document::Map)
        }
        Keys { object: Some(_), .. } => {
            let Template { tileset, object } = crate::json::parse(text)?;
            let tileset = tileset.map(Tileset::into_entry).transpose()?;
            Ok(Document::Template(Box::new(model::Template { tileset, object: object.convert() })))
        }
        Keys { tilewidth: Some(_), .. } => {
            crate::json::parse::<Tileset>(text)?.convert().map(Box::new).map(Document::Tileset)
        }
        _ => Err(Error::malformed("this JSON is not a Tiled tileset or template")),
    }
}

#[derive(Deserialize)]
struct Map {
    width: f64,
    height: f64,
    tilewidth: f64,
    tileheight: f64,
    #[serde(default)]
    infinite: Value,
    #[serde(default, deserialize_with = "or_default")]
    tilesets: Vec<Tileset>,
    layers: Vec<Layer>,
}

impl Map {
    fn convert(self) -> Result<model::Map> {
        let mut map = model::Map {
            size: super::whole(DVec2::new(self.width, self.height))?,
            tile: DVec2::new(self.tilewidth, self.tileheight),
            infinite: self.infinite == true || self.infinite == 1,
            tilesets: self.tilesets.into_iter().map(Tileset::into_entry).collect::<Result<_>>()?,
            layers: Vec::new(),
        };
        map.layers = convert_layers(self.layers, &map)?;
        Ok(map)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    #[serde(rename = "type")]
    kind: Option<String>,
    name: Option<String>,
    class: Option<String>,
    properties: Value,
    x: f64,
    y: f64,
    offsetx: f64,
    offsety: f64,
    /// What only the art needs is a `Value`, so that a bad one refuses no level.
    opacity: Value,
    visible: Value,
    width: Option<f64>,
    height: Option<f64>,
    encoding: Option<String>,
    compression: Option<String>,
    data: Option<Tiles>,
    chunks: Option<Vec<Piece>>,
    objects: Option<Vec<Object>>,
    layers: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
struct Piece {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    data: Tiles,
}

fn convert_layers(layers: Vec<Layer>, map: &model::Map) -> Result<Vec<model::Layer>> {
    let mut found = Vec::new();
    for mut layer in layers {
        let label = Label::new(
            layer.name.as_deref(),
            [layer.class.as_deref(), None],
            properties(&layer.properties),
        );
        let offset =
            DVec2::new(layer.offsetx, layer.offsety) + DVec2::new(layer.x, layer.y) * map.tile;
        let opacity =
            if layer.visible == false { 0.0 } else { layer.opacity.as_f64().unwrap_or(1.0) };
        let has_tiles = layer.data.is_some() || layer.chunks.is_some();
        let content = match (layer.kind.as_deref(), layer.objects.take(), layer.layers.take()) {
            (Some("objectgroup") | None, Some(objects), _) => {
                Content::Objects(objects.into_iter().map(Object::convert).collect())
            }
            (Some("group") | None, _, Some(layers)) => Content::Group(convert_layers(layers, map)?),
            (kind, ..) if kind.map_or(has_tiles, |kind| kind == "tilelayer") => Content::Tiles(
                layer
                    .into_chunks(map)
                    .map_err(|error| error.within(format!("layer {}", quoted(&label.name))))?,
            ),
            (Some("imagelayer"), ..) => Content::Image,
            _ => continue,
        };
        found.push(model::Layer { label, offset, opacity, content });
    }
    Ok(found)
}

impl Layer {
    fn into_chunks(self, map: &model::Map) -> Result<Vec<Chunk>> {
        let decode = |tiles| match (tiles, self.encoding.as_deref()) {
            (Tiles::List(gids), _) => Ok(Data::List(gids)),
            (Tiles::Text(text), Some("base64") | None) => {
                Data::from_base64(&text, self.compression.as_deref())
            }
            (Tiles::Text(text), Some("csv")) => Data::from_csv(&text),
            (Tiles::Text(_), Some(other)) => Err(data::unknown("encoding", other)),
        };
        let whole = |x, y| super::whole(DVec2::new(x, y));
        let chunk =
            |c: Piece| Chunk::new(whole(c.x, c.y)?, whole(c.width, c.height)?, decode(c.data)?);
        match (self.data, self.chunks) {
            (Some(tiles), chunks) if chunks.as_ref().is_none_or(Vec::is_empty) => {
                let size =
                    self.width.zip(self.height).map_or(Ok(map.size), |(w, h)| whole(w, h))?;
                Ok(vec![Chunk::new(I64Vec2::ZERO, size, decode(tiles)?)?])
            }
            (_, Some(chunks)) => chunks.into_iter().map(chunk).collect(),
            _ if map.infinite => Ok(Vec::new()),
            _ => Err(Error::malformed("it has no tile data")),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tileset {
    firstgid: Option<Gid>,
    source: Option<String>,
    name: Value,
    properties: Value,
    tilewidth: f64,
    tileheight: f64,
    tileoffset: Option<Point>,
    objectalignment: Option<String>,
    tilerendersize: Option<String>,
    fillmode: Option<String>,
    image: Value,
    transparentcolor: Value,
    margin: Value,
    spacing: Value,
    columns: Value,
    tiles: Option<Keyed<Tile>>,
    /// Where tiles' properties were before Tiled 1.2.
    tileproperties: Option<Keyed<Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tile {
    id: Option<Gid>,
    #[serde(rename = "type")]
    kind: Option<String>,
    class: Option<String>,
    properties: Value,
    width: f64,
    height: f64,
    image: Value,
    x: Value,
    y: Value,
    imagewidth: f64,
    imageheight: f64,
    objectgroup: Option<Layer>,
}

impl Tileset {
    fn into_entry(mut self) -> Result<TilesetEntry> {
        let first_gid = self.firstgid.map_or(1, Gid::id);
        let source = match self.source.take().filter(|path| !path.is_empty()) {
            Some(path) => TilesetSource::File(path),
            None => TilesetSource::Embedded(self.convert()?.into()),
        };
        Ok(TilesetEntry { first_gid, source })
    }

    fn convert(self) -> Result<model::Tileset> {
        let no_id = || Error::malformed("a tile in the tileset has no id");
        let mut tiles = BTreeMap::new();
        for (key, tile) in self.tiles.into_iter().flat_map(|tiles| tiles.0) {
            let label = Label::new(
                None,
                [tile.kind.as_deref(), tile.class.as_deref()],
                properties(&tile.properties),
            );
            let size = or_else(
                DVec2::new(tile.width, tile.height),
                DVec2::new(tile.imagewidth, tile.imageheight),
            );
            let shapes = tile.objectgroup.and_then(|group| group.objects).unwrap_or_default();
            let shapes = shapes.into_iter().map(Object::convert).collect();
            let (image, image_corner) =
                (image(&tile.image, &Value::Null), pair([&tile.x, &tile.y]));
            tiles.insert(
                key.or(tile.id.map(Gid::id)).ok_or_else(no_id)?,
                model::Tile { label, size, shapes, image, image_corner, ..Default::default() },
            );
        }
        for (key, values) in self.tileproperties.into_iter().flat_map(|all| all.0) {
            tiles.entry(key.ok_or_else(no_id)?).or_default().label.properties = properties(&values);
        }
        Ok(model::Tileset {
            label: Label::new(self.name.as_str(), [None; 2], properties(&self.properties)),
            tile_size: DVec2::new(self.tilewidth, self.tileheight),
            offset: self.tileoffset.map_or(DVec2::ZERO, Point::convert),
            alignment: self.objectalignment,
            fits_grid: self.tilerendersize.as_deref() == Some("grid"),
            keeps_aspect: self.fillmode.as_deref() == Some("preserve-aspect-fit"),
            tiles,
            image: image(&self.image, &self.transparentcolor),
            margin_and_spacing: pair([&self.margin, &self.spacing]),
            columns: self.columns.as_f64(),
            ..Default::default()
        })
    }
}

fn image(source: &Value, transparent: &Value) -> Option<model::Image> {
    let transparent = transparent.as_str().map(str::to_owned);
    Some(model::Image { source: source.as_str()?.to_owned(), transparent })
}

fn pair(values: [&Value; 2]) -> DVec2 {
    values.map(|value| value.as_f64().unwrap_or(0.0)).into()
}

#[derive(Deserialize)]
struct Template {
    tileset: Option<Tileset>,
    object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    id: Value,
    name: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    class: Option<String>,
    properties: Value,
    x: f64,
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
    rotation: Option<f64>,
    gid: Option<Gid>,
    visible: Value,
    template: Option<String>,
    ellipse: Option<bool>,
    capsule: Option<bool>,
    point: Option<bool>,
    text: Option<IgnoredAny>,
    polygon: Option<Vec<Point>>,
    polyline: Option<Vec<Point>>,
}

impl Object {
    fn convert(self) -> model::Object {
        let points = |list: Option<Vec<Point>>| {
            list.filter(|list| !list.is_empty())
                .map(|list| list.into_iter().map(Point::convert).collect())
        };
        let flagged = |flag: Option<bool>, figure| flag.unwrap_or(false).then_some(figure);
        let figure = (points(self.polygon).map(Figure::Polygon))
            .or(points(self.polyline).map(Figure::Polyline))
            .or(flagged(self.ellipse, Figure::Ellipse))
            .or(flagged(self.capsule, Figure::Capsule))
            .or(flagged(self.point, Figure::Marker))
            .or(self.text.map(|_| Figure::Marker));
        let classes = [self.kind.as_deref(), self.class.as_deref()];
        model::Object {
            id: self.id.as_u64().map(|id| id.to_string().into()).unwrap_or_default(),
            label: Label::new(self.name.as_deref(), classes, properties(&self.properties)),
            position: DVec2::new(self.x, self.y),
            size: DVec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0)),
            rotation: self.rotation,
            figure,
            gid: self.gid.unwrap_or_default(),
            is_hidden: self.visible == false,
            template: self.template.filter(|path| !path.is_empty()),
            tile: None,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Point {
    x: f64,
    y: f64,
}

impl Point {
    fn convert(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }
}

/// A list of names and values or, before Tiled 1.2, a table of them.
pub(super) fn properties(value: &Value) -> Properties {
    let listed =
        |item: &Value| Property::from_json(item["name"].as_str().unwrap_or(""), &item["value"]);
    // Maps and projects spell it differently.
    let class =
        |item: &Value| item["propertytype"].as_str().or(item["propertyType"].as_str()).map(clipped);
    match value {
        Value::Array(items) => {
            let classes = items.iter().filter(|item| item["type"] == "class").filter_map(class);
            Properties::new(items.iter().flat_map(listed), classes.collect())
        }
        Value::Object(_) => Property::from_json("", value).into_iter().collect(),
        _ => Properties::default(),
    }
}

impl<'de> Deserialize<'de> for Gid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        (Self::from_number(number as i64).filter(|_| number.fract() == 0.0))
            .ok_or_else(|| de::Error::custom(format_args!("{number} is not a tile id")))
    }
}

/// A layer's `data`. Serde's untagged enums would first copy it, at 32 bytes a tile.
enum Tiles {
    List(Vec<Gid>),
    Text(String),
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct ListOrText;
        impl<'de> Visitor<'de> for ListOrText {
            type Value = Tiles;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of tile ids, or base64 text")
            }

            fn visit_str<E>(self, text: &str) -> std::result::Result<Tiles, E> {
                Ok(Tiles::Text(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> std::result::Result<Tiles, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(Tiles::List)
            }
        }
        deserializer.deserialize_any(ListOrText)
    }
}

/// A list or, before Tiled 1.2, a table whose keys are tile ids.
struct Keyed<T>(Vec<(Option<u32>, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Keyed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct ListOrTable<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for ListOrTable<T> {
            type Value = Keyed<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list or table of tiles")
            }

            fn visit_seq<A: SeqAccess<'de>>(
                self,
                list: A,
            ) -> std::result::Result<Keyed<T>, A::Error> {
                let items = Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?;
                Ok(Keyed(items.into_iter().map(|item| (None, item)).collect()))
            }

            fn visit_map<A: MapAccess<'de>>(
                self,
                table: A,
            ) -> std::result::Result<Keyed<T>, A::Error> {
                let items = BTreeMap::deserialize(de::value::MapAccessDeserializer::new(table))?;
                Ok(Keyed(items.into_iter().map(|(id, item)| (Some(id), item)).collect()))
            }
        }
        deserializer.deserialize_any(ListOrTable(PhantomData))
    }
}
