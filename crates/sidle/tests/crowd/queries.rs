//! `BodyIndex` finds what testing every body does.

use rand::Rng;
use rand_pcg::Pcg32;
use sidle::{Body, BodyIndex, Layers, ObstacleId, Rect, Shape, Vec2, World};

use crate::heap::allocations_in;
use crate::scene::*;

fn index_of(bodies: &[Body]) -> BodyIndex {
    let mut index = BodyIndex::new();
    index.update(bodies);
    index
}

/// Bodies of all shapes on three layers, in three units, with giants, a heap and a far outlier.
fn scenes() -> impl Iterator<Item = (Scene, f32, Pcg32)> {
    (0..9).map(|seed| {
        let mut random = seeded(seed);
        let (count, unit) =
            ([30, 300, 2000][seed as usize % 3], [1.0, 32.0, 0.01][seed as usize / 3]);
        let mut scene = Scene::rubble(count, &mut random).mixed(&mut random);
        scene.world = scene.world.with_tile_size([unit; 2]).unwrap().with_open(seed % 2 == 0);
        for body in &mut scene.bodies {
            let shape =
                Shape::rounded(body.shape().size() * unit, body.shape().radius() * unit * 0.99);
            let layers = Layers::from_bits(1 << random.random_range(0..3));
            *body = Body::new(body.position * unit, shape.unwrap()).with_layers(layers);
        }
        scene.bodies[1] = scene.bodies[1].with_shape(Shape::circle(3.0 * unit).unwrap());
        scene.bodies[2].position = Vec2::NAN;
        scene.bodies[3].position = Vec2::splat(1e9);
        scene.bodies[4] = scene.bodies[4].with_shape(Shape::circle(0.0).unwrap());
        let giant = Body::circle([3e4 * unit, 0.0], (3e4 - 4.0) * unit).unwrap();
        scene.bodies[6] = giant.with_layers(Layers::from_bits(4));
        scene.bodies.extend([scene.bodies[5]; 20]);
        (scene, unit, random)
    })
}

fn asker(world: &World, unit: f32, random: &mut Pcg32) -> Body {
    let position = world.bounds().max * Vec2::new(random.random(), random.random());
    let size = Vec2::new(random.random_range(0.01..1.5), random.random_range(0.01..1.5)) * unit;
    let shapes =
        [Shape::circle(size.x / 8.0), Shape::rect(size), Shape::capsule(size), Shape::circle(0.0)];
    let shape = shapes[random.random_range(0..4)].clone().unwrap();
    Body::new(position, shape).with_mask(Layers::from_bits(random.random_range(1..8)))
}

fn in_mask(bodies: &[Body], mask: Layers) -> impl Iterator<Item = usize> {
    (0..bodies.len())
        .filter(move |&at| bodies[at].layers().intersects(mask) && bodies[at].position.is_finite())
}

#[test]
fn overlaps_and_the_nearest_are_those_of_a_full_search() {
    let mut found = 0;
    for (Scene { world, bodies, .. }, unit, mut random) in scenes() {
        let index = index_of(&bodies);
        for _ in 0..200 {
            let body = asker(&world, unit, &mut random);
            let (mask, point) = (body.mask(), body.with_shape(Shape::circle(0.0).unwrap()));
            let overlapping = |body: Body| -> Vec<_> {
                in_mask(&bodies, mask).filter(|&at| depth(&body, &bodies[at]) > 0.0).collect()
            };
            assert_eq!(index.overlapping(body).collect::<Vec<_>>(), overlapping(body));
            found += overlapping(body).len();

            let block = Body::rect(body.position, [3.0 * unit, unit]).unwrap();
            assert_eq!(index.in_area(block.bounds(), mask).collect::<Vec<_>>(), overlapping(block));

            let distance = |at: &usize| (-depth(&point, &bodies[*at])).max(0.0);
            for range in [0.0, unit, f32::INFINITY] {
                let within = in_mask(&bodies, mask).filter(|at| distance(at) <= range.into());
                let nearest = within.min_by(|a, b| distance(a).total_cmp(&distance(b)));
                assert_eq!(index.nearest(point.position, range, mask), nearest);
            }
        }
    }
    assert!(found > 500, "{found}");
}

/// Checks each cast singly and all at once, and counts those that hit a body.
fn bodies_hit(index: &BodyIndex, world: &World, bodies: &[Body], casts: &[(Body, Vec2)]) -> usize {
    let hits: Vec<_> = index.cast_bodies(world, casts.iter().copied()).collect();
    assert_eq!(hits.len(), casts.len());
    for (&(bullet, motion), &hit) in casts.iter().zip(&hits) {
        assert_eq!(hit, world.cast_body_among(bullet, motion, bodies), "{bullet:?} by {motion}");
        assert_eq!(hit, index.cast_body(world, bullet, motion), "{bullet:?} by {motion}");
    }
    hits.iter().flatten().filter(|it| matches!(it.obstacle, ObstacleId::Body(_))).count()
}

#[test]
fn a_cast_gives_what_cast_body_among_does() {
    // One index for all, so that nothing may be left of the last scene.
    let (mut index, mut count) = (BodyIndex::new(), 0);
    for (Scene { world, bodies, .. }, unit, mut random) in scenes() {
        index.update(&bodies);
        let cast = |turn: usize| {
            let length = [0.0, 0.3, 2.0, 40.0, 1e6][turn % 5] * unit;
            let motion = if turn.is_multiple_of(7) {
                Vec2::Y * length
            } else {
                headings(1, length, &mut random)[0]
            };
            (asker(&world, unit, &mut random), motion)
        };
        count += bodies_hit(&index, &world, &bodies, &(0..600).map(cast).collect::<Vec<_>>());
    }
    assert!(count > 1000, "{count}");
}

/// On a lattice, casts tie, graze and meet corners exactly. Far from zero, so do many more.
#[test]
fn so_does_one_that_ties_or_meets_a_corner() {
    let (mut index, mut count) = (BodyIndex::new(), 0);
    for seed in 0..120 {
        let (mut random, origin) = (seeded(seed), [0, -3000, 100_000][seed as usize % 3]);
        let world = World::from_fn(12, 12, |_, _| random.random_bool(0.1)).unwrap();
        let world = world.with_origin([origin; 2]).unwrap().with_open(seed % 2 == 0);
        let mut quarters = |least: i32, most: i32| {
            Vec2::from_array([(); 2].map(|()| random.random_range(least..=most) as f32 / 4.0))
        };
        let mut body = |at: usize, most: i32| {
            let size = quarters(0, most);
            let shape = [Shape::rect(size), Shape::capsule(size)][at % 2].clone().unwrap();
            let layers = Layers::from_bits([1, 1 << 31, 1][at % 3]);
            let body = Body::new(world.bounds().min + quarters(-4, 52), shape).with_layers(layers);
            (body.with_mask([Layers::ALL, layers][at % 5 / 4]), quarters(-12, 12))
        };
        let bodies: Vec<_> = (0..60).map(|at| body(at, if at == 9 { 20 } else { 4 }).0).collect();
        index.update(&bodies);
        let casts: Vec<_> = (0..300).map(|at| body(at, 1)).collect();
        count += bodies_hit(&index, &world, &bodies, &casts);
    }
    assert!(count > 10_000, "{count}");
}

#[test]
fn any_number_of_bodies_of_any_size_are_found() {
    let world = World::new(1, 1).unwrap().with_open(true);
    for radius in [0.0, 1e-30, 1e-3, 0.4, 1e9] {
        for count in 0..20 {
            let body = |at: usize| Body::circle([2.0 * at as f32, 0.0], radius).unwrap();
            let bodies: Vec<_> = (0..count).map(body).collect();
            let index = index_of(&bodies);
            let shot = |it: &Body| (disc(it.position.x, -1.0), Vec2::Y);
            let casts: Vec<_> = bodies.iter().map(shot).collect();
            assert_eq!(bodies_hit(&index, &world, &bodies, &casts), count);
            let area = Rect::new([-1.0, -1.0], [40.0, 1.0]);
            assert!(index.in_area(area, Layers::ALL).eq(0..count));
        }
    }
}

#[test]
fn a_piercing_cast_meets_each_body_that_a_cast_at_it_alone_would() {
    for (Scene { world, bodies, .. }, unit, mut random) in scenes() {
        let index = index_of(&bodies);
        for motion in headings(20, 15.0 * unit, &mut random) {
            let bullet = asker(&world, unit, &mut random);
            let alone = |at: usize| {
                let hit = world.cast_body_among(bullet, motion, &bodies[at..=at])?;
                (hit.obstacle == ObstacleId::Body(0))
                    .then_some((ObstacleId::Body(at), hit.distance))
            };
            let mut expected: Vec<_> = (0..bodies.len()).filter_map(alone).collect();
            expected.sort_by(|a, b| a.1.total_cmp(&b.1));
            expected.extend(world.cast_body(bullet, motion).map(|it| (it.obstacle, it.distance)));
            let hits = index.cast_body_through(&world, bullet, motion);
            assert_eq!(hits.map(|it| (it.obstacle, it.distance)).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn a_pickup_that_pushes_nobody_is_found() {
    const PICKUPS: Layers = Layers::from_bits(2);
    let coin = disc(1.0, 0.0).with_layers(PICKUPS).with_mask(Layers::NONE);
    let mut scene = Scene::open([disc(0.0, 0.0).with_mask(!PICKUPS), coin]);
    scene.run(10, &[[STEP, 0.0], [0.0, 0.0]]);
    assert_eq!((scene.touching(), scene.bodies[1]), (vec![], coin));
    assert!(index_of(&scene.bodies).overlapping(scene.bodies[0].with_mask(PICKUPS)).eq([1]));
}

#[test]
fn input_that_is_not_finite_finds_nothing() {
    let Scene { world, bodies, .. } = Scene::rubble(100, &mut seeded(1));
    for index in [index_of(&bodies), BodyIndex::new()] {
        for bad in [Vec2::NAN, Vec2::INFINITY, Vec2::new(1.0, f32::NEG_INFINITY)] {
            assert_eq!(index.overlapping(bodies[0].with_position(bad)).count(), 0);
            assert_eq!(index.in_area(Rect { min: Vec2::ZERO, max: bad }, Layers::ALL).count(), 0);
            assert_eq!(index.nearest(bad, f32::INFINITY, Layers::ALL), None);
            assert_eq!(index.cast_body(&world, bodies[0], bad), None);
            let casts = [(bodies[0], bad), (bodies[0].with_position(bad), Vec2::X)];
            assert!(index.cast_bodies(&world, casts).eq([None, None]));
            assert_eq!(index.cast_body_through(&world, bodies[0], bad).count(), 0);
        }
        for range in [f32::NAN, -1.0] {
            assert_eq!(index.nearest(bodies[0].position, range, Layers::ALL), None);
        }
    }
}

#[test]
fn a_body_past_the_limits_is_never_found() {
    let lost = Body::circle([2e15, 0.0], 1e12).unwrap();
    assert_eq!(index_of(&[lost]).overlapping(lost).count(), 0);
}

#[test]
fn a_warm_index_allocates_nothing() {
    let Scene { world, bodies, .. } = Scene::rubble(3000, &mut seeded(2));
    let mut index = index_of(&bodies);
    let mut frame = || {
        index.update(&bodies);
        assert!(index.overlapping(bodies[7]).eq([7]));
        assert_eq!(index.nearest(bodies[7].position, 9.0, Layers::ALL), Some(7));
        assert!(index.cast_body(&world, bodies[7], [30.0, 1.0]).is_some());
        assert_eq!(index.cast_bodies(&world, [(bodies[7], Vec2::X); 99]).flatten().count(), 99);
    };
    frame();
    assert_eq!(allocations_in(frame), 0);
}
