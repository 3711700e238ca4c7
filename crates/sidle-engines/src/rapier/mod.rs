//! Rapier 2D.

mod controller;
mod crowd;
mod level;
mod walker;

use rapier2d::prelude::{
    ActiveHooks, Collider, ColliderBuilder, Group, InteractionGroups, InteractionTestMode,
    SharedShape, Vector,
};
use sidle::{Layers, Vec2};

pub use controller::Rapier;
pub use crowd::RapierCrowd;
pub use walker::RapierWalker;

use crate::walls::{Piece, Wall};

const ONE_WAY_HOOKS: ActiveHooks =
    ActiveHooks::FILTER_CONTACT_PAIRS.union(ActiveHooks::MODIFY_SOLVER_CONTACTS);

// Rapier has its own version of glam.
fn vector(v: Vec2) -> Vector {
    v.to_array().into()
}

fn vec2(v: Vector) -> Vec2 {
    v.to_array().into()
}

fn groups(layers: Layers, mask: Layers) -> InteractionGroups {
    let [layers, mask] = [layers, mask].map(|bits| Group::from_bits_retain(bits.bits()));
    InteractionGroups::new(layers, mask, InteractionTestMode::And)
}

fn collider(wall: Wall) -> Collider {
    let (centre, shape) = match wall.piece {
        Piece::Rect(rect) => {
            let half = rect.size() / 2.0;
            (rect.centre(), SharedShape::cuboid(half.x, half.y))
        }
        Piece::Corners(corners) => {
            // Corners near their own origin keep the most digits.
            let centre = corners.iter().sum::<Vec2>() / corners.len() as f32;
            let points: Vec<_> = corners.iter().map(|corner| vector(corner - centre)).collect();
            let polygon = (points.len() > 2).then(|| SharedShape::convex_polyline(points.clone()));
            (centre, polygon.flatten().unwrap_or_else(|| longest_chord(&points)))
        }
    };
    ColliderBuilder::new(shape)
        .translation(vector(centre))
        .friction(0.0)
        .collision_groups(groups(wall.layers, Layers::ALL))
        .user_data(wall.one_way.map_or(0, |number| number as u128 + 1))
        .active_hooks(if wall.one_way.is_some() { ONE_WAY_HOOKS } else { ActiveHooks::empty() })
        .build()
}

/// The number of the one-way obstacle that a wall is part of.
fn one_way_of(wall: &Collider) -> Option<usize> {
    (wall.user_data as usize).checked_sub(1)
}

/// A segment, or what stands in for a polygon that is too thin for Rapier.
fn longest_chord(points: &[Vector]) -> SharedShape {
    let farthest_from = |from: Vector| {
        let by_distance = |a: &Vector, b: &Vector| a.distance(from).total_cmp(&b.distance(from));
        points.iter().copied().max_by(by_distance).unwrap_or(from)
    };
    let end = farthest_from(Vector::ZERO);
    SharedShape::segment(farthest_from(end), end)
}
