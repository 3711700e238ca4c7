//! `centroid.json` holds 100 cut regions, with centres of mass that GEOS computed.

use serde_json::Value;
use sidle::classic::{CentroidDisk, CentroidRaster, CentroidSlice};
use sidle::{Convex, Crowd, Material, Resolver, Status, Vec2};

use crate::scene::*;

fn point(value: &Value) -> Vec2 {
    Vec2::from([0, 1].map(|axis| value[axis].as_f64().unwrap() as f32))
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

/// Where the case's body ends, or `None` if nothing remains.
fn centroid(case: &Value, resolver: &dyn Resolver) -> Option<Vec2> {
    let mut world = drawn("");
    for wall in list(&case["walls"]) {
        world.add_shape(Convex::polygon(list(wall).map(point)).unwrap(), Material::SOLID).unwrap();
    }
    let radius = case["radius"].as_f64().unwrap() as f32;
    let centres = std::iter::once(&case["centre"]).chain(list(&case["neighbours"]));
    let mut bodies: Vec<_> = centres.map(|at| circle(point(at).into(), radius)).collect();
    let (mut crowd, motions) = (Crowd::new(), vec![Vec2::ZERO; bodies.len()]);
    crowd.step(&world, resolver, &mut bodies, &motions).unwrap();
    (crowd.statuses()[0] != Status::Embedded).then_some(bodies[0].position)
}

/// Each case's name, and how far the resolver is from its answer for `region`.
fn errors(resolver: &dyn Resolver, region: &str) -> Vec<(String, f32)> {
    let cases: Value = serde_json::from_str(include_str!("centroid.json")).unwrap();
    assert_eq!(list(&cases).count(), 100);
    let error = |case: &Value| {
        let expected = case[region].get("centroid").map(point);
        match (centroid(case, resolver), expected) {
            (Some(found), Some(expected)) => found.distance(expected),
            (None, None) => 0.0,
            _ => f32::INFINITY,
        }
    };
    list(&cases).map(|case| (case["name"].to_string(), error(case))).collect()
}

#[test]
fn disk_matches_every_case() {
    for (name, error) in errors(&CentroidDisk::new(), "disk") {
        assert!(error < 1e-4, "{name} is off by {error}");
    }
}

#[test]
fn slice_matches_every_case() {
    for (name, error) in errors(&CentroidSlice::new(), "square") {
        assert!(error < 1e-4, "{name} is off by {error}");
    }
}

#[test]
fn raster_converges_on_slice() {
    let mean_error = |resolution| {
        let errors = errors(&CentroidRaster::new().with_resolution(resolution).unwrap(), "square");
        errors.iter().map(|(_, error)| error.min(1.0)).sum::<f32>() / errors.len() as f32
    };
    let errors = [8, 32, 100, 1024].map(mean_error);
    assert!(errors.windows(2).all(|pair| pair[1] < 0.5 * pair[0]), "{errors:?}");
    assert!(errors[3] < 5e-4, "{errors:?}");
}
