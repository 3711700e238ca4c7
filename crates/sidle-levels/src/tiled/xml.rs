//! TMX maps, TSX tilesets and TX templates.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{DVec2, I64Vec2};
use roxmltree::{Node, ParsingOptions};

use super::data::{self, Chunk, Data};
use super::model::{
    Content, Document, Gid, Image, Layer, Map, Object, Template, Tile, Tileset, TilesetEntry,
    TilesetSource, or_else,
};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::label::{Label, clipped};
use crate::limits;
use crate::outline::Figure;
use crate::properties::{Properties, Property};

pub(super) fn parse(text: &str) -> Result<Document> {
    // Old maps name a DTD, which is harmless. Entities can swell a small file without bound.
    if text.contains("<!DOCTYPE") && text.contains("<!ENTITY") {
        return Err(Error::new(
            ErrorKind::Unsupported,
            "the XML defines entities, which Tiled never does",
        ));
    }
    // XML forbids space before its declaration. Blanking that out keeps every line's number.
    let text = match text.trim_start().strip_prefix("<?xml") {
        Some(_) if !text.starts_with('<') => Cow::Owned(text.replacen("<?xml", "<?tmx", 1)),
        _ => Cow::Borrowed(text),
    };
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = roxmltree::Document::parse_with_options(&text, options)
        .map_err(|e| syntax_error(&e, &text))?;
    let root = Element(document.root_element());
    match root.name() {
        "map" => map(root).map(Document::Map),
        "tileset" => tileset(root).map(Box::new).map(Document::Tileset),
        "template" => template(root).map(Box::new).map(Document::Template),
        other => Err(Error::new(
            ErrorKind::Unsupported,
            format!("this XML holds {}, not a Tiled map", quoted(other)),
        )),
    }
}

fn syntax_error(error: &roxmltree::Error, text: &str) -> Error {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) || !text.trim_end().ends_with('>')
    {
        let last_line = text.lines().next_back().unwrap_or("");
        return Error::malformed("the XML ends too soon: the file is cut off")
            .at(text.lines().count(), last_line.chars().count() + 1);
    }
    let position = error.pos();
    let message = error.to_string().replace(&format!(" at {position}"), "");
    Error::malformed(format!("bad XML: {}", clipped(&message)))
        .at(position.row as usize, position.col as usize)
}

fn map(element: Element<'_>) -> Result<Map> {
    super::check_orientation(element.text("orientation"))?;
    let infinite = matches!(element.text("infinite"), Some("1" | "true"));
    for side in ["tilewidth", "tileheight"].iter().chain(if infinite {
        &[][..]
    } else {
        &["width", "height"]
    }) {
        element
            .text(side)
            .ok_or_else(|| element.blame(Error::malformed(format!("the map has no {side}"))))?;
    }
    let size = element.whole_pair("width", "height")?;
    let tile = element.pair("tilewidth", "tileheight")?;
    let mut map = Map { size, tile, infinite, tilesets: Vec::new(), layers: Vec::new() };
    map.tilesets = element.children("tileset").map(tileset_entry).collect::<Result<_>>()?;
    map.layers = layers(element, &map, 0)?;
    Ok(map)
}

fn layers(parent: Element<'_>, map: &Map, depth: usize) -> Result<Vec<Layer>> {
    limits::check_nesting(depth, "groups").map_err(|error| parent.blame(error))?;
    let mut found = Vec::new();
    for element in parent.all_children() {
        let content = match element.name() {
            "layer" => Content::Tiles(chunks(element, map).map_err(|error| {
                element.blame(
                    error.within(format!("layer {}", quoted(element.text("name").unwrap_or("")))),
                )
            })?),
            "objectgroup" => Content::Objects(objects(element)?),
            "group" => Content::Group(layers(element, map, depth + 1)?),
            "imagelayer" => {
                found.push(Layer {
                    label: label(element),
                    offset: DVec2::ZERO,
                    opacity: 0.0,
                    content: Content::Image,
                });
                continue;
            }
            _ => continue,
        };
        let offset = element.pair("offsetx", "offsety")? + element.pair("x", "y")? * map.tile;
        let opacity =
            if element.is_hidden() { 0.0 } else { element.hint("opacity").unwrap_or(1.0) };
        found.push(Layer { label: label(element), offset, opacity, content });
    }
    Ok(found)
}

fn chunks(layer: Element<'_>, map: &Map) -> Result<Vec<Chunk>> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let decode = |holder: Element<'_>| match data.text("encoding").unwrap_or("") {
        "csv" => Data::from_csv(&holder.content()),
        "base64" => Data::from_base64(&holder.content(), data.text("compression")),
        "" => holder.children("tile").map(Element::gid).collect::<Result<_>>().map(Data::List),
        other => Err(data::unknown("encoding", other)),
    };
    let chunk = |c: Element<'_>| {
        Chunk::new(c.whole_pair("x", "y")?, c.whole_pair("width", "height")?, decode(c)?)
    };
    let is_blank = || data.child("tile").is_none() && data.content().trim().is_empty();
    if data.child("chunk").is_some() || map.infinite && is_blank() {
        return data.children("chunk").map(chunk).collect();
    }
    let size =
        if layer.text("width").is_some() { layer.whole_pair("width", "height")? } else { map.size };
    Ok(vec![Chunk::new(I64Vec2::ZERO, size, decode(data)?)?])
}

fn tileset_entry(element: Element<'_>) -> Result<TilesetEntry> {
    let source = match element.text("source") {
        Some(path) => TilesetSource::File(path.to_owned()),
        None => TilesetSource::Embedded(tileset(element)?.into()),
    };
    Ok(TilesetEntry { first_gid: element.parse("firstgid")?.unwrap_or(1), source })
}

fn tileset(element: Element<'_>) -> Result<Tileset> {
    let tile = |element: Element<'_>| {
        let whole = element
            .child("image")
            .map_or(Ok(DVec2::ZERO), |image| image.pair("width", "height"))?;
        let size = or_else(element.pair("width", "height")?, whole);
        let (image, image_corner) = (image(element), element.hints(["x", "y"]));
        let shapes = element.child("objectgroup").map_or(Ok(Vec::new()), objects)?;
        Ok((
            element.parse("id")?.unwrap_or(0),
            Tile { label: label(element), size, shapes, image, image_corner, ..Tile::default() },
        ))
    };
    Ok(Tileset {
        label: label(element),
        tile_size: element.pair("tilewidth", "tileheight")?,
        offset: element
            .child("tileoffset")
            .map_or(Ok(DVec2::ZERO), |offset| offset.pair("x", "y"))?,
        alignment: element.text("objectalignment").map(str::to_owned),
        fits_grid: element.text("tilerendersize") == Some("grid"),
        keeps_aspect: element.text("fillmode") == Some("preserve-aspect-fit"),
        tiles: element.children("tile").map(tile).collect::<Result<_>>()?,
        image: image(element),
        margin_and_spacing: element.hints(["margin", "spacing"]),
        columns: element.hint("columns"),
        ..Tileset::default()
    })
}

fn image(owner: Element<'_>) -> Option<Image> {
    let image = owner.child("image")?;
    let transparent = image.text("trans").map(str::to_owned);
    Some(Image { source: image.text("source")?.to_owned(), transparent })
}

fn template(element: Element<'_>) -> Result<Template> {
    let body =
        element.child("object").ok_or_else(|| Error::malformed("the template has no object"))?;
    Ok(Template {
        tileset: element.child("tileset").map(tileset_entry).transpose()?,
        object: object(body)?,
    })
}

fn objects(group: Element<'_>) -> Result<Vec<Object>> {
    group.children("object").map(object).collect()
}

fn object(element: Element<'_>) -> Result<Object> {
    let figure = element.all_children().find_map(|child| match child.name() {
        "ellipse" => Some(Ok(Figure::Ellipse)),
        "capsule" => Some(Ok(Figure::Capsule)),
        "point" | "text" => Some(Ok(Figure::Marker)),
        "polygon" => Some(points(child).map(Figure::Polygon)),
        "polyline" => Some(points(child).map(Figure::Polyline)),
        _ => None,
    });
    Ok(Object {
        id: clipped(element.text("id").unwrap_or("")),
        label: label(element),
        position: element.pair("x", "y")?,
        size: element.pair("width", "height")?,
        rotation: element.number("rotation")?,
        figure: figure.transpose()?,
        gid: element.gid()?,
        is_hidden: element.is_hidden(),
        template: element.text("template").map(str::to_owned),
        tile: None,
    })
}

fn points(element: Element<'_>) -> Result<Arc<[DVec2]>> {
    let point = |text: &str| {
        let parsed = text
            .split_once(',')
            .and_then(|(x, y)| Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)));
        (parsed.filter(|point| point.is_finite())).ok_or_else(|| {
            element.blame(Error::malformed(format!("{} is not a point", quoted(text))))
        })
    };
    element.text("points").unwrap_or("").split_whitespace().map(point).collect()
}

fn label(element: Element<'_>) -> Label {
    // The members of a class count as their owner's.
    let all = element.children("properties").flat_map(|list| list.0.descendants()).map(Element);
    let (mut members, mut classes) = (Vec::new(), Vec::new());
    for property in all.filter(|element| element.name() == "property") {
        let name = property.text("name").unwrap_or("");
        let value = || property.text("value").map_or_else(|| property.content(), Cow::Borrowed);
        match property.text("type") {
            Some("class") => classes.extend(property.text("propertytype").map(clipped)),
            Some("list") => {}
            Some("bool") if value().is_empty() => members.push(Property::new(name, "false")),
            _ => members.push(Property::new(name, &value())),
        }
    }
    let properties = Properties::new(members, classes);
    Label::new(element.text("name"), [element.text("type"), element.text("class")], properties)
}

#[derive(Clone, Copy)]
struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    fn all_children(self) -> impl Iterator<Item = Self> {
        self.0.children().filter(Node::is_element).map(Self)
    }

    fn children(self, name: &str) -> impl Iterator<Item = Self> {
        self.all_children().filter(move |child| child.name() == name)
    }

    fn child(self, name: &str) -> Option<Self> {
        self.children(name).next()
    }

    /// The text inside, which a comment may have split.
    fn content(self) -> Cow<'a, str> {
        let mut parts = self.0.children().filter(Node::is_text).filter_map(|node| node.text());
        let first = Cow::Borrowed(parts.next().unwrap_or(""));
        parts.fold(first, |whole, part| whole + part)
    }

    fn text(self, attribute: &str) -> Option<&'a str> {
        self.0.attribute(attribute)
    }

    fn parse<T: std::str::FromStr>(self, attribute: &str) -> Result<Option<T>> {
        self.text(attribute)
            .map(|text| text.trim().parse().map_err(|_| self.bad_number(attribute)))
            .transpose()
    }

    fn number(self, attribute: &str) -> Result<Option<f64>> {
        match self.parse::<f64>(attribute)? {
            Some(number) if !number.is_finite() => Err(self.bad_number(attribute)),
            number => Ok(number),
        }
    }

    fn pair(self, x: &str, y: &str) -> Result<DVec2> {
        Ok(DVec2::new(self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)))
    }

    /// A number that only the art needs, so that a bad one refuses no level.
    fn hint(self, attribute: &str) -> Option<f64> {
        self.text(attribute)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    fn hints(self, attributes: [&str; 2]) -> DVec2 {
        attributes.map(|attribute| self.hint(attribute).unwrap_or(0.0)).into()
    }

    fn is_hidden(self) -> bool {
        matches!(self.text("visible"), Some("0" | "false"))
    }

    fn whole_pair(self, x: &str, y: &str) -> Result<I64Vec2> {
        super::whole(self.pair(x, y)?).map_err(|error| self.blame(error))
    }

    fn gid(self) -> Result<Gid> {
        self.text("gid").map_or(Ok(Gid(0)), |text| {
            data::parse_gid(text.trim()).map_err(|error| self.blame(error))
        })
    }

    fn bad_number(self, attribute: &str) -> Error {
        let value = quoted(self.text(attribute).unwrap_or(""));
        self.blame(Error::malformed(format!("{attribute}={value} is not a valid number")))
    }

    fn blame(self, error: Error) -> Error {
        if error.position().is_some() {
            return error;
        }
        let position = self.0.document().text_pos_at(self.0.range().start);
        error.at(position.row as usize, position.col as usize)
    }
}
