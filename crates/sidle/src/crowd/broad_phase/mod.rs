//! The broad phase: sorting the bodies by cell, and linking the pairs that are near enough to touch.

pub(super) mod links;
pub(super) mod search;
pub(super) mod sorted;
pub(super) mod survey;
