//! Drawn levels, and walks through them.

use sidle::classic::*;
use sidle::{Body, Convex, Material, Resolver, Vec2, World};

/// Five tiles a second at 60 steps a second.
pub const RUN: f32 = 5.0 / 60.0;

pub fn all() -> [(&'static str, Box<dyn Resolver>); 8] {
    [
        ("clamp-circle", Box::new(ClampCircle::new())),
        ("aabb-scan", Box::new(AabbScan::new())),
        ("tile-point", Box::new(TilePoint::new())),
        ("tile-edge", Box::new(TileEdge::new())),
        ("extract-slide", Box::new(ExtractSlide::new())),
        ("centroid-disk", Box::new(CentroidDisk::new())),
        ("centroid-slice", Box::new(CentroidSlice::new())),
        ("centroid-raster", Box::new(CentroidRaster::new())),
    ]
}

/// A level with floor all round it, drawn as rows with white space between them.
pub fn drawn(picture: &str) -> World {
    World::from_rows(picture.split_whitespace()).unwrap().with_open(true)
}

/// Open floor with one convex obstacle on it.
pub fn floor_with(corners: &[[f32; 2]]) -> World {
    let mut world = drawn("");
    world.add_shape(Convex::polygon(corners.iter().copied()).unwrap(), Material::SOLID).unwrap();
    world
}

/// Open floor with a long wall whose left face is at x = 2.
pub fn wall(thickness: f32) -> World {
    floor_with(&[[2.0, -9.0], [2.0 + thickness, -9.0], [2.0 + thickness, 9.0], [2.0, 9.0]])
}

pub fn circle(position: [f32; 2], radius: f32) -> Body {
    Body::circle(position, radius).unwrap()
}

pub fn square(position: [f32; 2], side: f32) -> Body {
    Body::rect(position, [side, side]).unwrap()
}

/// The start, and then the position after each step for ever.
pub fn path(
    world: &World,
    resolver: &dyn Resolver,
    body: Body,
    motion: [f32; 2],
) -> impl Iterator<Item = Vec2> {
    std::iter::successors(Some(body.position), move |&position| {
        Some(world.move_body(resolver, body.with_position(position), motion).position())
    })
}

/// The position after so many steps.
pub fn walk(
    world: &World,
    resolver: &dyn Resolver,
    body: Body,
    motion: [f32; 2],
    steps: usize,
) -> Vec2 {
    path(world, resolver, body, motion).nth(steps).unwrap()
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_at(found: Vec2, expected: [f32; 2]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-4), "{found} is not at {expected:?}");
}
