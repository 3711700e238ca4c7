//! Slopes and platforms as the Nez framework marks them. It ignores the shapes drawn on such tiles.

use glam::DVec2;

use crate::outline::{Figure, rectangle};
use crate::properties::Properties;

/// The outline that a tile's properties give it, if they give one.
pub(super) fn outline(properties: &Properties, size: DVec2) -> Option<Figure> {
    let is_set = |name| properties.get(name).and_then(|flag| flag.truth()) == Some(true);
    let depth = |name| {
        let pixels = properties.get(name)?.value.parse::<f64>().ok().filter(|p| p.is_finite())?;
        // Nez counts rows of pixels, so the last row stands for the tile's bottom.
        Some(if pixels >= size.y - 1.0 { size.y } else { pixels.max(0.0) })
    };
    let mut corners = rectangle(DVec2::ZERO, size);
    if is_set("nez:isSlope") {
        // A height that is not set is 0.
        let depths = ["nez:slopeTopLeft", "nez:slopeTopRight"].map(depth);
        [corners[0].y, corners[1].y] = depths.map(Option::unwrap_or_default);
    } else if !is_set("nez:isOneWayPlatform") {
        return None;
    }
    Some(Figure::Polygon(corners.into()))
}
