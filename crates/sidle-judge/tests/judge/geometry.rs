//! Distances, and the scenes that are refused.

use glam::DVec2;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use sidle_judge::{GeometryError, Judge, Scene, Shape, Tiles};

use crate::{assert_near, circle, scene, square};

fn nothing() -> Tiles {
    Tiles::from_fn([0, 0], |_, _| false).unwrap().with_open(true)
}

#[test]
fn depth_is_measured_from_the_surface_not_from_a_seam() {
    let floor = scene(&["......", "......", "######", "######", "######"]);
    for depth in [0.0, 0.2, 0.7, 1.6] {
        for x in [3.0, 3.5] {
            assert_near(floor.penetration(circle(0.5), [x, 1.5 + depth]), depth);
            assert_near(floor.penetration(square(0.8), [x, 1.6 + depth]), depth);
        }
    }
    assert_eq!(floor.penetration(circle(0.5), [f64::NAN, 0.0]), f64::INFINITY);
}

#[test]
fn origin_and_tile_size_place_the_grid() {
    let tiles = Tiles::from_rows(&["..", ".#"]).unwrap().with_origin([-3, 2]).with_open(true);
    let scene = Scene::from(tiles.with_tile_size([16.0, 12.0]).unwrap());
    assert_near(scene.clearance(circle(1.0), [-35.0, 32.0], 20.0), 4.0);
}

/// The signed distance between convex shapes is the widest gap along any direction.
#[test]
fn clearance_from_a_polygon_is_the_widest_gap() {
    let mut random = Pcg64::seed_from_u64(1);
    for case in 0..300 {
        let mut angles: Vec<f64> =
            (0..2 + case % 6).map(|_| random.random_range(0.0..6.2)).collect();
        angles.sort_by(|a, b| if case % 2 == 0 { a.total_cmp(b) } else { b.total_cmp(a) });
        let corners: Vec<_> =
            angles.iter().map(|&a| DVec2::from_angle(a) * DVec2::new(2.0, 1.0)).collect();
        let mut pair = |low, high| DVec2::from([(); 2].map(|()| random.random_range(low..high)));
        let (centre, half, radius) = (pair(-3.0, 3.0), pair(-0.5, 1.0).max(DVec2::ZERO), 0.1);

        let gap = |way: DVec2| {
            let reach = corners.iter().map(|corner| corner.dot(way)).fold(f64::MIN, f64::max);
            centre.dot(way) - half.dot(way.abs()) - radius - reach
        };
        let ways = (0..20_000).map(|i| DVec2::from_angle(f64::from(i) * 3.15e-4));
        let widest = ways.map(gap).fold(f64::MIN, f64::max);

        let scene = Scene::new(nothing(), [corners.iter().map(DVec2::to_array)]).unwrap();
        let found = scene.clearance(Shape::new(half.into(), radius).unwrap(), centre.into(), 9.0);
        assert!((found - widest).abs() < 1e-3, "case {case}: {found} against {widest}");
    }
}

#[test]
fn index_finds_each_of_many_shapes() {
    let posts = || (0..20_000).map(|i| [f64::from(i % 137) * 3.0, f64::from(i / 137) * 3.0]);
    let scene = Scene::new(nothing(), posts().map(|[x, y]| [[x, y], [x, y + 1.0]])).unwrap();
    for [x, y] in posts() {
        assert_near(scene.clearance(circle(0.25), [x + 0.5, y + 0.5], 1.0), 0.25);
    }
}

#[test]
fn bad_geometry_is_refused_with_its_cause() {
    let refusal = |shape: &[[f64; 2]]| Scene::new(nothing(), [shape.to_vec()]).err();
    let dart = [[0.0, 0.0], [2.0, 1.0], [0.0, 2.0], [1.0, 1.0]];
    assert_eq!(refusal(&dart), Some(GeometryError::NotConvex(0)));
    assert_eq!(refusal(&[[0.0, f64::NAN], [1.0, 1.0]]), Some(GeometryError::BadPoints(0)));
    assert_eq!(refusal(&[]), Some(GeometryError::BadPoints(0)));
    assert_eq!(refusal(&[[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [2.0, 0.0]]), None);

    assert_eq!(Tiles::from_rows(&["..", "."]).err(), Some(GeometryError::RaggedRow(1)));
    assert_eq!(
        Tiles::from_fn([usize::MAX, 2], |_, _| true).err(),
        Some(GeometryError::TooManyTiles)
    );
    assert_eq!(nothing().with_tile_size([1.0, 0.0]).err(), Some(GeometryError::BadTileSize));
    for size in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(Shape::circle(size).is_err() && Shape::rect([1.0, size]).is_err(), "{size}");
    }
}

#[test]
fn wild_numbers_give_finite_faults() {
    let wild = [0.0, 1.5, 2.0, -3.0, 5e-324, 1e-20, 4e4, -1e9, 3e38, f64::MAX, f64::NAN];
    let mut random = Pcg64::seed_from_u64(2);
    let mut pair = || [(); 2].map(|()| wild[random.random_range(0..wild.len())]);
    for is_open in [false, true] {
        let tiles = Tiles::from_rows(&["..#.", "....", "#..#"]).unwrap().with_open(is_open);
        let scene = Scene::new(tiles, [vec![[1.0, 1.0], [3.0, 2.0]], vec![[2.0, 2.0]]]).unwrap();
        for shape in [circle(0.4), square(1e-9), circle(1e9)] {
            let mut judge = Judge::new(shape, pair());
            for fault in (0..1000).flat_map(|_| judge.step(&scene, pair(), pair())) {
                assert!(
                    [fault.x, fault.y, fault.amount].iter().all(|n| n.is_finite()),
                    "{fault:?}"
                );
            }
        }
    }
}

#[test]
fn scene_and_judge_can_cross_threads() {
    let scene = scene(&["..."]);
    let mut judge = Judge::new(circle(0.4), [0.5, 0.5]);
    let step = || judge.step(&scene, [1.0, 0.0], [1.5, 0.5]);
    assert!(std::thread::scope(|scope| scope.spawn(step).join().unwrap()).is_empty());
}
