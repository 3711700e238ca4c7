//! One-way edges: pieces that join are one platform, and nothing puts a body through its front.

use rand::Rng;
use sidle::{Body, Convex, Crowd, Material, Shape, Status, Sweep, Vec2, World};

use crate::seeded::seeds;
use crate::soak::generate::{self, TILE_SIZES, direction, magnitude, pick};

fn up() -> Material {
    Material::one_way([0.0, -1.0])
}

fn floor(tile: f32) -> World {
    World::new(100, 100).unwrap().with_tile_size([tile; 2]).unwrap().with_open(true)
}

fn with_chain(mut world: World, points: &[[f32; 2]], material: Material) -> World {
    for ends in points.windows(2) {
        world.add_shape(Convex::segment(ends[0], ends[1]).unwrap(), material).unwrap();
    }
    world
}

fn with_rows(mut world: World, first_column: i32, rows: std::ops::Range<i32>) -> World {
    for cell in rows.flat_map(|y| (first_column..30).map(move |x| [x, y])) {
        world.set_tile(cell, up()).unwrap();
    }
    world
}

#[track_caller]
fn assert_ends(world: &World, body: Body, motion: [f32; 2], expected: [f32; 2]) {
    let end = world.move_body(&Sweep::new(), body, motion).position();
    assert!(end.distance(expected.into()) <= 1e-4 * world.tile_size().x, "{end}");
}

#[test]
fn box_that_rounding_has_sunk_into_one_segment_climbs_the_next() {
    let chain = [[14.0, 20.98548], [15.0, 21.407], [16.0, 21.484_037]];
    let body = Body::rect([15.40044, 20.707_033], [0.8, 1.4]).unwrap();
    let world = with_chain(floor(1.0), &chain, up());
    assert_ends(&world, body, [-0.054_199_826, 0.0], [15.354_363, 20.687_763]);

    let world = with_chain(floor(32.0), &[[0.0, 0.0], [100.0, -30.0], [200.0, -110.0]], up());
    let body = Body::rect([87.996_086, -49.998_825], [24.0, 40.0]).unwrap();
    assert_ends(&world, body, [4.0, 0.0], [90.436, -51.949]);
}

#[test]
fn round_body_inside_a_row_is_not_caught_by_its_seams() {
    let circle = Body::circle([144.0, 143.0], 20.0).unwrap();
    assert_ends(&with_rows(floor(32.0), 0, 5..6), circle, [0.0, 50.0], [144.0, 193.0]);

    let capsule = Body::new([120.0, 150.0], Shape::capsule([12.0, 24.0]).unwrap());
    assert_ends(&with_rows(floor(16.0), 0, 10..11), capsule, [10.0, 0.0], [130.0, 150.0]);
}

#[test]
fn circle_goes_straight_into_the_side_of_a_stack() {
    let world = with_rows(floor(1.0), 5, 10..13);
    for steps in [1, 8, 64] {
        let mut body = Body::circle([4.0, 10.75], 0.4).unwrap();
        (0..steps).for_each(|_| _ = world.slide(&mut body, [4.0 / steps as f32, 0.0]));
        assert_eq!(body.position, Vec2::new(8.0, 10.75));
    }
}

#[test]
fn tiles_rectangles_and_segments_in_a_row_act_as_one_long_platform() {
    let mut blocked = 0;
    for (seed, mut rng) in seeds(600) {
        let rng = &mut rng;
        let empty = World::new(10, 10).unwrap().with_tile_size(pick(rng, &TILE_SIZES)).unwrap();
        let (tile, kind) = (empty.tile_size(), seed % 4);
        let [mut whole, mut pieces] = [empty.clone(), empty];
        let piece = |from: i32, to: i32| {
            let bottom = [6.0, 7.0, 5.25, 5.0][kind as usize];
            Convex::rect_between(
                Vec2::new(from as f32, 5.0) * tile,
                Vec2::new(to as f32, bottom) * tile,
            )
            .unwrap()
        };
        whole.add_shape(piece(2, 8), up()).unwrap();
        for x in 2..8 {
            match kind {
                0 | 1 => (5..6 + kind as i32).for_each(|y| pieces.set_tile([x, y], up()).unwrap()),
                _ => _ = pieces.add_shape(piece(x, x + 1), up()).unwrap(),
            }
        }
        let shape = generate::shape(rng, &whole);
        for _ in 0..40 {
            let place = Vec2::new(rng.random_range(1.5..8.5), rng.random_range(3.5..6.5));
            let mut body = Body::new(place * tile, shape);
            let motion = direction(rng) * magnitude(rng, 0.02, 3.0) * tile.y;
            for _ in 0..6 {
                let found = pieces.move_body(&Sweep::new(), body, motion).position();
                let expected = whole.slide(&mut body, motion);
                // Only on tiles does a circle take a straight step round the platform's end.
                let is_straight = kind < 2 && 4.0 * motion.length() <= shape.radius();
                let step = if is_straight { motion.length_squared() / shape.radius() } else { 0.0 };
                let apart = found.distance(expected.position());
                assert!(
                    apart <= 1e-4 * tile.y + step,
                    "seed {seed}: {found} {expected:?} {body:?} {motion}"
                );
                blocked += usize::from(expected.status() == Status::Blocked);
            }
        }
    }
    assert!(blocked > 10_000);
}

#[test]
fn body_walks_a_one_way_chain_as_it_does_a_solid_one() {
    for (seed, mut rng) in seeds(300) {
        let rng = &mut rng;
        let (tile, mut point) =
            (pick(rng, &[1.0, 32.0]), Vec2::new(0.0, pick(rng, &[20.0, 900.0])));
        let points = [(); 60].map(|()| {
            point += Vec2::new(1.0, rng.random_range(-0.8..0.8)) * magnitude(rng, 0.2, 2.0);
            (point * tile).to_array()
        });
        let [one_way, solid] =
            [up(), Material::SOLID].map(|it| with_chain(floor(tile), &points, it));
        let mut body =
            Body::new(Vec2::from(points[30]) - Vec2::Y * 9.0 * tile, generate::shape(rng, &solid));
        solid.slide(&mut body, Vec2::Y * 12.0 * tile);
        let run = pick(rng, &[-1.0, 1.0]) * magnitude(rng, 0.01, 0.1) * tile;
        for motion in [Vec2::X * run, Vec2::Y * run.abs()].repeat(60) {
            let expected = solid.move_body(&Sweep::new(), body, motion).position();
            let apart = one_way.slide(&mut body, motion).position().distance(expected);
            let radius = body.shape().radius();
            let step = if 4.0 * run.abs() <= radius { run * run / radius } else { 0.0 };
            assert!(
                apart <= 2e-4 * tile + step,
                "seed {seed}: {body:?} is {apart} from {expected}"
            );
        }
    }
}

#[test]
fn body_behind_a_ramp_stays_on_the_floor_that_the_ramp_starts_from() {
    let world = with_chain(floor(1.0), &[[0.0, 6.1], [5.0, 6.0], [10.0, 6.1]], up());
    let world = with_chain(world, &[[5.0, 6.0], [8.0, 3.0]], up());
    for shape in [Shape::circle(0.4), Shape::rect([0.8, 1.4]), Shape::capsule([0.8, 1.4])] {
        let mut body = Body::new([9.0, 5.0], shape.unwrap());
        (0..200).for_each(|_| _ = world.slide(&mut body, [-0.03, 0.05]));
        assert!(body.position.x < 4.0 && body.bounds().max.y < 6.1, "{body:?}");
    }
}

#[test]
fn immovable_body_shoves_another_along_a_one_way_floor() {
    let world = with_rows(floor(1.0), 0, 6..7);
    let bully = Body::circle([4.0, 5.0], 0.9).unwrap().immovable();
    let (mut bodies, mut crowd) = ([Body::circle([6.0, 5.6], 0.4).unwrap(), bully], Crowd::new());
    for _ in 0..100 {
        crowd.step(&world, &Sweep::new(), &mut bodies, &[Vec2::Y * 0.05, Vec2::X * 0.05]).unwrap();
        assert!((bodies[0].position.y - 5.6).abs() <= 1e-4, "{:?}", bodies[0]);
    }
    assert!(bodies[0].position.x > 10.0);
}

#[test]
fn moving_wedge_shoves_a_body_along_a_one_way_floor() {
    for shape in [Shape::circle(0.4), Shape::rect([0.8, 0.8])] {
        let mut world = with_rows(floor(1.0), 0, 6..7);
        let wedge = Convex::polygon([[2.0, 4.0], [5.5, 4.0], [2.0, 5.9]]).unwrap();
        let wedge = world.add_shape(wedge, Material::SOLID).unwrap();
        let mut body = Body::new([6.0, 5.6], shape.unwrap());
        for _ in 0..200 {
            world.move_shape(wedge, [0.05, 0.0]).unwrap();
            world.slide(&mut body, [0.0, 0.05]);
            assert!((body.position.y - 5.6).abs() <= 1e-4, "{body:?}");
        }
        assert!(body.position.x > 13.0);
    }
}

#[test]
fn rider_stays_on_a_lift_where_the_two_are_rounded_differently() {
    for (top, rise) in [(1040.0, -0.3), (1010.0, 0.3), (65_540.0, -0.37), (2050.0, -0.001)] {
        let mut world = floor(16.0);
        let outline = Convex::rect_between([48.0, top], [144.0, top + 8.0]).unwrap();
        let lift = world.add_shape(outline, up()).unwrap();
        let mut rider = Body::rect([96.0, top - 12.0], [12.0, 24.0]).unwrap();
        for frame in 0..4000 {
            world.carry(lift, [0.0, rise], [&mut rider]).unwrap();
            let ground = world.cast_body(rider, [0.0, 0.3]);
            rider.position = ground.unwrap_or_else(|| panic!("it fell on frame {frame}")).position;
        }
    }
}

#[test]
fn circle_drops_off_a_platforms_end_at_the_same_place_at_any_frame_rate() {
    let world = with_rows(floor(1.0), 5, 6..7);
    let ends = [1, 16, 240].map(|steps| {
        let mut body = Body::circle([4.9, 5.0], 0.4).unwrap();
        (0..steps).for_each(|_| _ = world.slide(&mut body, Vec2::Y * 2.0 / steps as f32));
        body.position
    });
    // It leaves the corner where that leans 60 degrees. Only the shortest steps are straight ones.
    let x = 5.0 - 0.4 * 60_f32.to_radians().sin();
    assert!(ends.iter().all(|end| (end.x - x).abs() < 1e-4 && end.y > 6.0), "{ends:?}");
    assert!(ends[0].distance(ends[1]) < 1e-4, "{ends:?}");
}

#[test]
fn huge_move_ends_in_a_wedge_of_a_wall_and_a_one_way_edge() {
    let world = World::new(10, 10).unwrap().with_origin([-16_384, 0]).unwrap();
    let edge = [[-1_048_220.75, 0.868_673_4], [-1_048_221.8, 24.649_42]];
    let world =
        with_chain(world.with_tile_size([64.0; 2]).unwrap(), &edge, Material::one_way([1.0; 2]));
    let mut body = Body::circle([-1_048_210.0, 1.0], 0.598_574_1).unwrap();
    world.slide(&mut body, [-8.143_539e12, -5.803_686e12]);
    assert!(body.position.distance(Vec2::new(-1_048_220.1, 0.6)) < 0.2, "{body:?}");
}

#[test]
fn box_whose_corner_lands_on_the_joint_of_a_valley_stays_in_it() {
    let joint = Vec2::new(20.3, 20.7);
    let world = with_chain(floor(1.0), &[[19.3, 20.9], joint.into(), [20.5, 20.5]], up());
    for depth in (0..20).map(|step| step as f32 * 3e-6) {
        let mut body = Body::rect(joint - Vec2::new(0.02, 0.13) + depth, [0.04, 0.26]).unwrap();
        world.slide(&mut body, [0.17, 0.47]);
        assert!(body.position.distance(joint) < 0.14, "{depth}: {body:?}");
    }
}

#[test]
fn box_walks_on_over_a_one_way_side_that_ends_level_with_the_floor() {
    let mut world = World::from_rows(["....", "##.."]).unwrap();
    world.set_tile([2, 1], Material::one_way([-1.0, 0.0])).unwrap();
    let mut body = Body::rect([1.5, 0.5], [1.0, 1.0]).unwrap();
    world.slide(&mut body, [2.0, 0.01]);
    assert_eq!(body.position.x, 3.5);
}
