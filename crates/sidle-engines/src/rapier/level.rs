//! A level's walls as Rapier's queries take them.

use rapier2d::{
    parry::{
        partitioning::{Bvh, BvhBuildStrategy},
        query::DefaultQueryDispatcher,
    },
    prelude::{ColliderSet, QueryFilter, QueryPipeline, RigidBodySet},
};
use sidle::{Body, Layers};

use super::{collider, groups};
use crate::walls::Wall;

pub(super) struct Level {
    colliders: ColliderSet,
    bodies: RigidBodySet,
    tree: Bvh,
}

impl Level {
    pub fn new(walls: impl IntoIterator<Item = Wall>) -> Self {
        let mut colliders = ColliderSet::new();
        for wall in walls {
            colliders.insert(collider(wall));
        }
        // The level never moves, so it gets a tight tree built in one go, not the broad phase's.
        let leaves = colliders.iter().map(|(handle, collider)| {
            (handle.into_raw_parts().0 as usize, collider.compute_aabb())
        });
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        Self { colliders, bodies: RigidBodySet::new(), tree }
    }

    /// The walls that are on the layers of the body's mask.
    pub fn queries(&self, body: Body) -> QueryPipeline<'_> {
        let groups = (body.mask() != Layers::ALL).then(|| groups(Layers::ALL, body.mask()));
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter { groups, ..QueryFilter::default() },
        }
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Level").field("colliders", &self.colliders.len()).finish_non_exhaustive()
    }
}
