//! Rapier and Box2D as Sidle resolvers, for comparison.
