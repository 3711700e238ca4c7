//! Checks of a crowd of dynamic bodies.

use sidle::{Body, Layers, Vec2, World};
use sidle_engines::Error;

use crate::{ball, movers::platforms, odd, shapes};

type Step = Box<dyn FnMut(&mut [Body], &[Vec2]) -> Result<(), Error>>;
type Build = fn(&World, &[Body]) -> Result<Step, Error>;

/// Where the bodies are after 60 steps.
fn run(build: Build, world: &World, mut bodies: Vec<Body>, motions: &[Vec2]) -> Vec<Vec2> {
    let mut step = build(world, &bodies).unwrap();
    for _ in 0..60 {
        step(&mut bodies, motions).unwrap();
    }
    bodies.iter().map(|body| body.position).collect()
}

pub fn free_bodies_of_every_shape_make_their_motions(build: Build) {
    let world = World::new(12, 12).unwrap().with_tile_size([2.0; 2]).unwrap();
    let place = |i: usize| Vec2::new(2.0 + 3.0 * i as f32, 3.0);
    let bodies = (0..4).map(|i| Body::new(place(i), shapes()[i].1)).collect();
    let ends = run(build, &world, bodies, &[Vec2::new(0.05, 0.1); 4]);
    for (i, end) in ends.into_iter().enumerate() {
        assert!(end.abs_diff_eq(place(i) + Vec2::new(3.0, 6.0), 0.001), "{end}");
    }
}

pub fn row_pushed_at_a_wall_stays_in_the_room(build: Build) {
    let world = World::from_rows(["......#."]).unwrap();
    let bodies = (0..4).map(|i| ball([1.0 + i as f32, 0.5])).collect();
    let ends = run(build, &world, bodies, &[Vec2::X * 0.08; 4]);
    assert!((5.59..5.7).contains(&ends[3].x), "{ends:?}");
    assert!(
        ends.windows(2).all(|pair| (0.65..0.81).contains(&(pair[1].x - pair[0].x))),
        "{ends:?}"
    );
}

pub fn weight_and_masks_decide_who_gives_way(build: Build) {
    let world = World::new(12, 1).unwrap();
    let shove = |other: Body| {
        let bodies = vec![ball([1.0, 0.5]), other.with_position([1.8, 0.5])];
        let ends = run(build, &world, bodies, &[Vec2::X * 0.05, Vec2::ZERO]);
        [ends[0].x - 1.0, ends[1].x - 1.8]
    };
    let other = ball([0.0; 2]);
    let [equal, heavy] = [other, other.with_weight(9.0).unwrap()].map(|other| shove(other)[1]);
    assert!(equal > 1.3 && heavy > 0.1 && heavy < equal / 3.0, "{equal} {heavy}");

    let [pusher, post] = shove(other.immovable());
    assert!(pusher < 0.1 && post.abs() < 1e-4, "{pusher} {post}");
    let [pusher, ghost] = shove(other.with_mask(Layers::NONE));
    assert!(pusher > 2.99 && ghost.abs() < 1e-4, "{pusher} {ghost}");
}

pub fn one_way_platform_holds_a_pile_and_lets_others_through(build: Build) {
    for (index, world) in platforms().iter().enumerate() {
        for (name, shape) in shapes() {
            let feet = shape.half_size().y;
            let alone = |y: f32, speed: f32| {
                run(build, world, vec![Body::new([6.0, y], shape)], &[Vec2::Y * speed])[0].y
            };
            for speed in [0.1, 0.19, 1.0] {
                let [landed, risen] = [alone(1.0, speed), alone(9.0, -speed - 0.05)];
                assert!((landed + feet - 4.0).abs() < 0.1, "{index} {name} {speed}: {landed}");
                assert!(risen < 1.0, "{index} {name} {speed}: {risen}");
            }
            let fallen = alone(4.2 - feet, 0.1);
            assert!((fallen + feet - 10.2).abs() < 0.01, "{index} {name}: {fallen}");
        }
        let pile = (0..4).map(|i| ball([6.0, 0.5 + 0.9 * i as f32])).collect();
        let ends = run(build, world, pile, &[Vec2::Y * 0.08; 4]);
        assert!((3.59..3.7).contains(&ends[3].y), "{index}: {ends:?}");
    }
}

pub fn survives_a_riot_in_odd_worlds(build: Build) {
    for (world, bodies, motions) in odd::cases() {
        assert!(run(build, &world, bodies, &motions).iter().all(|end| end.is_finite()));
    }
}

pub fn bad_body_harms_no_other(build: Build) {
    let world = World::new(12, 12).unwrap();
    let mut bodies: Vec<_> =
        [[1.0, 1.0], [f32::NAN, 1.0], [1e30, 0.0], [5.0, 5.0], [8.0, 8.0]].map(ball).into();
    bodies.extend([ball([8.0, 3.0]); 5]);
    let mut motions = vec![Vec2::X * 0.05, Vec2::X, Vec2::X, Vec2::NAN, Vec2::MAX];
    motions.extend([Vec2::ZERO; 5]);
    let ends = run(build, &world, bodies.clone(), &motions);
    assert!(ends[0].abs_diff_eq(Vec2::new(4.0, 1.0), 0.001), "{ends:?}");
    assert_eq!(ends[2..5], [Vec2::new(1e30, 0.0), Vec2::splat(5.0), Vec2::splat(8.0)]);
    assert!(ends[5..].iter().all(|end| world.bounds().contains(*end)), "{ends:?}");

    assert_eq!(build(&world, &bodies).unwrap()(&mut bodies, &[]), Err(Error::Count(10)));
    assert!(
        build(&world, &[Body::circle([1.0; 2], 1e-4).unwrap()]).is_err_and(|it| it == Error::Body)
    );
}
