//! An immovable body is as solid as a wall.

use sidle::{Body, Layers, Move, Outcome, Probe, Resolver, Shape, Status, Sweep, Vec2, World};

use crate::scene::*;

fn slab(x: f32, height: f32) -> Body {
    Body::rect([x, 0.0], [0.1, height]).unwrap().immovable()
}

#[test]
fn no_speed_gets_a_body_through_one() {
    for speed in [STEP, 1.0, 50.0, 1e6] {
        let mut scene = Scene::open([disc(0.0, 0.0), slab(5.0, 4.0)]);
        scene.run(70, &[[speed, 0.0], [0.0, 0.0]]);
        assert_near(scene.bodies[0].position, [4.55, 0.0], 1e-4);
        assert_eq!(scene.bodies[1].position, Vec2::new(5.0, 0.0));
        assert_eq!(scene.touching(), [(0, 1)]);
        assert_eq!(scene.crowd.statuses(), [Status::Blocked, Status::Clear]);
    }
}

#[test]
fn no_pressure_moves_one_or_puts_a_body_into_it() {
    let pillar = Body::circle([0.0, 0.0], 1.0).unwrap().immovable();
    let horde = (0..400).map(|at| disc((at / 20) as f32 + 3.0, (at % 20) as f32 - 9.5));
    let horde = horde.enumerate().map(|(at, it)| it.with_weight(1.0 + at as f32).unwrap());
    let mut scene = Scene::open([pillar].into_iter().chain(horde));
    for _ in 0..400 {
        scene.step(|_, body| towards([0.0, 0.0], body));
        assert_eq!(scene.bodies[0], pillar);
        assert!(scene.bodies[1..].iter().all(|body| depth(body, &pillar) <= TOLERANCE));
    }
    assert!(scene.touching().iter().filter(|pair| pair.0 == 0).count() >= 8);
}

#[test]
fn in_a_throng_among_walls_no_body_ends_inside_one() {
    let mut random = seeded(3);
    let mut scene = Scene::rubble(1500, &mut random).mixed(&mut random);
    scene.bodies.iter_mut().step_by(5).for_each(|body| *body = body.immovable());
    for speed in [0.01, STEP, 0.4, 3.0] {
        let motions = headings(1500, speed, &mut random);
        for _ in 0..30 {
            scene.step(|index, _| motions[index] * f32::from(index % 5 != 0));
            scene.assert_clear_of_walls();
            for ((a, b), depth) in scene.overlaps() {
                assert!(depth <= TOLERANCE || (a % 5 != 0 && b % 5 != 0), "{a} and {b}: {depth}");
            }
        }
    }
}

#[test]
fn a_moving_one_sweeps_others_before_it_at_full_speed() {
    let mut scene = Scene::open([disc(1.0, 0.0), slab(0.0, 4.0), disc(2.0, 0.0)]);
    for _ in 0..64 {
        scene.run(1, &[[0.0, 0.0], [0.0625, 0.0], [0.0, 0.0]]);
        assert!(depth(&scene.bodies[0], &scene.bodies[1]) <= TOLERANCE);
    }
    assert_eq!(scene.bodies[1].position.x, 4.0);
    assert_near(scene.bodies[0].position, [4.45, 0.0], 1e-3);
    assert_near(scene.bodies[2].position, [5.25, 0.0], 0.02);
}

#[test]
fn a_body_caught_between_one_and_a_wall_stays_out_of_the_wall() {
    let press = Body::rect([0.5, 0.5], [1.0, 1.0]).unwrap().immovable();
    let mut scene = Scene::new(World::from_rows(["....#.."]).unwrap(), [press, disc(2.0, 0.5)]);
    for _ in 0..100 {
        scene.run(1, &[[STEP, 0.0], [0.0, 0.0]]);
        scene.assert_clear_of_walls();
        assert!(scene.bodies[1].position.x < 4.0);
    }
    assert_near(scene.bodies[0].position, [3.5, 0.5], 1e-4);
}

#[test]
fn two_of_them_stop_each_other_and_push_each_other_nowhere() {
    let mut scene = Scene::open([disc(0.0, 0.0).immovable(), disc(3.0, 0.0).immovable()]);
    scene.run(10, &[[0.9, 0.0], [-0.9, 0.0]]);
    assert_near(scene.bodies[1].position - scene.bodies[0].position, [0.8, 0.0], 1e-4);

    let overlapping = [disc(0.0, 0.0).immovable(), disc(0.3, 0.0).immovable()];
    let mut scene = Scene::open(overlapping);
    scene.run(10, &[[0.0, 0.0]; 2]);
    assert_eq!(scene.bodies, overlapping);
}

#[test]
fn a_mask_lets_a_body_through_one() {
    const GATES: Layers = Layers::from_bits(4);
    let mut scene =
        Scene::open([disc(0.0, 0.0).with_mask(!GATES), slab(2.0, 4.0).with_layers(GATES)]);
    scene.run(64, &[[0.0625, 0.0], [0.0, 0.0]]);
    assert_eq!(scene.positions(), [Vec2::new(4.0, 0.0), Vec2::new(2.0, 0.0)]);
}

#[test]
fn a_body_is_put_out_of_them_as_far_as_the_resolver_reaches() {
    // Slabs side by side, 9 wide in all. The nearest free place is 4.4 to the left.
    let slabs = (0..9).map(|at| Body::rect([at as f32, 0.0], [1.0, 40.0]).unwrap().immovable());
    for (reach, end) in [(5.0, -0.9), (4.0, 3.5)] {
        let mut scene = Scene::open([disc(3.5, 0.0)].into_iter().chain(slabs.clone()));
        scene.step_with(&Sweep::new().with_reach(reach).unwrap(), |_, _| Vec2::ZERO);
        assert_near(scene.bodies[0].position, [end, 0.0], 0.3);
    }
}

/// Does not say that it only slides, so it is asked for every move itself.
struct Modest;

impl Resolver for Modest {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        Sweep::new().resolve(request, probe)
    }
}

#[test]
fn a_short_slide_against_them_ends_where_the_resolver_would_put_it() {
    let (mut blocked, mut misses, mut random) = (0, Vec::new(), seeded(12));
    for _ in 0..60 {
        let mut scene = Scene::rubble(40, &mut random).mixed(&mut random);
        scene.bodies[1..].iter_mut().for_each(|body| *body = body.immovable());
        for motion in headings(20, STEP, &mut random) {
            for _ in 0..20 {
                let mut exact = scene.clone();
                exact.step_with(&Modest, |index, _| motion * f32::from(index == 0));
                scene.step(|index, _| motion * f32::from(index == 0));
                misses.push(scene.bodies[0].position.distance(exact.bodies[0].position) / STEP);
                assert!(scene.worst_overlap() <= TOLERANCE);
                scene.assert_clear_of_walls();
                blocked += scene.touching().len();
            }
        }
    }
    assert!(blocked > 3000, "{blocked}");
    // Along a face it is exact. Round a corner it is a straight step, which turns by 15 degrees at most.
    let share_over =
        |limit: f32| misses.iter().filter(|it| **it > limit).count() as f32 / misses.len() as f32;
    assert!(share_over(0.002) < 0.1 && share_over(0.26) < 0.001);
}

#[test]
fn a_body_that_is_held_into_a_wedge_rests_flush_and_still() {
    let shapes = [Shape::circle(0.4), Shape::rect([0.8, 0.6]), Shape::capsule([0.5, 0.9])];
    for shape in shapes.map(Result::unwrap) {
        for posts in [&[[5.0, 2.2]][..], &[[5.0, 1.1], [5.0, 2.3]]] {
            let posts = posts.iter().map(|&at| Body::circle(at, 0.5).unwrap().immovable());
            let y = if posts.len() == 1 { 2.5 } else { 1.72 };
            let walker = Body::new([2.0, y], shape);
            let mut scene =
                Scene::new(World::new(9, 3).unwrap(), [walker].into_iter().chain(posts));
            let motion = |index, _: &_| Vec2::X * STEP * f32::from(index == 0);
            (0..100).for_each(|_| _ = scene.step(motion));
            assert!(scene.step(motion) < 1e-5, "{shape:?} shakes");
            assert!(depth(&scene.bodies[0], &scene.bodies[1]).abs() <= TOLERANCE, "{shape:?}");
        }
    }
}

#[test]
fn a_pressing_crowd_stays_out_of_them_whatever_their_size_and_the_resolver() {
    let resolvers: [&dyn Resolver; 2] = [&Sweep::new(), &Modest];
    for (radius, resolver) in
        [0.01, 0.4, 5000.0].into_iter().flat_map(|it| resolvers.map(|by| (it, by)))
    {
        let post =
            |at: usize| Body::circle([0.9 * at as f32, 3.0 + radius], radius).unwrap().immovable();
        let horde = (0..300).map(|at| disc((at % 20) as f32, -(at / 20) as f32));
        let mut scene = Scene::open(horde).mixed(&mut seeded(2));
        scene.bodies.extend((0..20).map(post));
        for _ in 0..200 {
            scene.step_with(resolver, |index, body| {
                towards([9.0, 4.0], body) * f32::from(index < 300)
            });
            for ((a, b), depth) in scene.overlaps() {
                assert!(depth <= TOLERANCE || a >= 300 || b < 300, "{a} is {depth} into {b}");
            }
        }
    }
}

#[test]
fn a_heap_on_one_point_is_put_out_of_those_in_it() {
    let heap =
        (0..60).map(|at| if at % 2 == 0 { disc(0.0, 0.0).immovable() } else { disc(0.0, 0.0) });
    let mut scene = Scene::open(heap);
    for _ in 0..30 {
        scene.step(|index, body| towards([0.0, 0.0], body) * f32::from(index % 2 == 1));
        let mut movable = scene.bodies[1..].iter().step_by(2);
        assert!(movable.all(|body| depth(body, &scene.bodies[0]) <= TOLERANCE));
    }
}
