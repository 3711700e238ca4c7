//! The classic resolvers behave as they are taught, faults included.

mod aabb_scan;
mod allocation;
mod centroid;
mod centroid_cases;
mod clamp_circle;
mod crowds;
mod extract_slide;
#[path = "../common/heap.rs"]
mod heap;
mod properties;
mod scene;
mod substeps;
mod tile_edge;
mod tile_point;
