//! The pair tests, hit boxes and bounces.

use rand::Rng;
use sidle::pairs::*;
use sidle::{Body, Rect, Shape, Vec2};

use crate::scene::*;

#[test]
fn touching_is_no_hit() {
    assert!(circles_hit([0.0, 0.0], 2.0, [3.0, 3.9], 3.0));
    assert!(!circles_hit([0.0, 0.0], 2.0, [3.0, 4.0], 3.0));
    assert!(point_in_circle([4.0, 4.9], [1.0, 1.0], 5.0));
    assert!(!point_in_circle([4.0, 5.0], [1.0, 1.0], 5.0));
    assert!(boxes_hit([0.0, 0.0], [2.0, 4.0], [-1.9, 2.9], [2.0, 2.0]));
    assert!(!boxes_hit([0.0, 0.0], [2.0, 4.0], [-2.0, 0.0], [2.0, 2.0]));
    assert!(!boxes_hit([0.0, 0.0], [2.0, 4.0], [0.0, 3.0], [2.0, 2.0]));
}

#[test]
fn what_is_nowhere_hits_nothing() {
    for bad in [f32::NAN, f32::INFINITY] {
        assert!(!circles_hit([bad, 0.0], 1.0, [0.0, 0.0], 1.0));
        assert!(!boxes_hit([0.0, bad], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0]));
        assert_eq!(overlap(disc(bad, 0.0), disc(0.0, 0.0)), None);
    }
    assert!(!point_in_circle([0.0, 0.0], [0.0, 0.0], -1.0));
}

#[test]
fn the_way_out_of_an_overlap_ends_touching() {
    let mut random = seeded(12);
    let mut body = || {
        let size = Vec2::new(random.random_range(0.1..2.0), random.random_range(0.1..2.0));
        let shape =
            Shape::rounded(size, size.min_element() * 0.25 * random.random_range(0..3) as f32);
        Body::new([random.random_range(-1.0..1.0), random.random_range(-1.0..1.0)], shape.unwrap())
    };
    for _ in 0..2000 {
        let (a, b) = (body(), body());
        assert_eq!(overlap(a, b).is_some(), depth(&a, &b) > 0.0);
        if let Some(way_out) = overlap(a, b) {
            assert!((f64::from(way_out.depth) - depth(&a, &b)).abs() < 1e-6);
            let moved = a.with_position(a.position + way_out.normal * way_out.depth);
            assert!(depth(&moved, &b).abs() < 1e-6);
        }
    }
}

fn figure() -> HitBoxes {
    HitBoxes::new()
        .with_part("head", Rect::new([1.0, 1.0], [3.0, 3.0]))
        .with_part("torso", Rect::new([1.0, 3.0], [3.0, 7.0]))
        .with_part("arm", Rect::new([3.0, 3.0], [7.0, 4.0]))
}

#[test]
fn hit_boxes_report_the_parts_that_meet() {
    let figure = figure();
    let hits = |at: [f32; 2]| -> Vec<_> {
        figure.hits([10.0, 0.0], &figure, at).map(|(own, other)| (*own, *other)).collect()
    };
    assert_eq!(figure.bounds_at([10.0, 0.0]), Rect::new([11.0, 1.0], [17.0, 7.0]));
    assert_eq!(hits([15.0, 0.5]), [("arm", "head"), ("arm", "torso")]);
    assert_eq!(hits([13.0, 4.0]), [], "the enclosing boxes hit, and no part does");
    assert_eq!(hits([16.0, 0.0]), []);
    let shot = figure.parts_in([0.0, 0.0], Rect::around([2.0, 3.0], [0.1, 0.1]));
    assert_eq!(shot.collect::<Vec<_>>(), [&"head", &"torso"]);
    assert_eq!(HitBoxes::<u8>::new().hits([2.0, 2.0], &figure, [0.0, 0.0]).count(), 0);
}

#[test]
fn the_arcade_bounce_sends_both_away_at_the_mean_speed() {
    let (a, b) = arcade_bounce(disc(0.3, 0.4), [-8.0, 0.0], disc(0.0, 0.0), [0.0, 2.0]);
    assert_near(a, [3.0, 4.0], 1e-6);
    assert_eq!(b, -a);
    let on_one_point = arcade_bounce(disc(0.0, 0.0), [0.0, 2.0], disc(0.0, 0.0), [0.0, 0.0]);
    assert_eq!(on_one_point, (Vec2::X, -Vec2::X));
}

#[test]
fn the_elastic_bounce_conserves_momentum_and_energy() {
    let mut random = seeded(13);
    for offset in headings(500, 0.79, &mut random) {
        let [mass_a, mass_b] = [0; 2].map(|_| random.random_range(0.1..10.0));
        let a = disc(offset.x, offset.y).with_weight(mass_a).unwrap();
        let b = disc(0.0, 0.0).with_weight(mass_b).unwrap();
        let before = (headings(1, 3.0, &mut random)[0], headings(1, 1.0, &mut random)[0]);
        let after = elastic_bounce(a, before.0, b, before.1);

        let momentum = |(a, b): (Vec2, Vec2)| a * mass_a + b * mass_b;
        let energy = |(a, b): (Vec2, Vec2)| a.dot(a) * mass_a + b.dot(b) * mass_b;
        assert_near(momentum(after), momentum(before).into(), 1e-4);
        assert!((energy(after) / energy(before) - 1.0).abs() < 1e-5);
        let parting = |(a, b): (Vec2, Vec2)| (a - b).dot(offset);
        assert!((parting(after) - parting(before).abs()).abs() < 1e-4);
    }
}

#[test]
fn an_immovable_body_bounces_others_as_a_wall_does() {
    let wall = Body::rect([0.0, 1.0], [10.0, 1.0]).unwrap().immovable();
    let after = elastic_bounce(disc(3.0, 0.2), [1.0, 2.0], wall, [0.0, 0.0]);
    assert_eq!(after, (Vec2::new(1.0, -2.0), Vec2::ZERO));
    let both = elastic_bounce(disc(3.0, 0.2).immovable(), [1.0, 2.0], wall, [0.0, 0.0]);
    assert_eq!(both, (Vec2::new(1.0, 2.0), Vec2::ZERO));
}
