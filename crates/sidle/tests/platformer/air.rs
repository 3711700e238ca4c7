//! Jumps, ceilings and one-way platforms.

use sidle::{Body, Material, Platformer, Vec2, World};

use crate::scene::{RATES, every_way, ground, rect};

fn floor() -> Vec<[f32; 2]> {
    rect(-20.0, 10.0, 20.0, 11.0)
}

#[test]
fn the_least_jump_leaves_the_ground() {
    for scene in every_way(&[floor()], &[]) {
        let scene = scene.with_step(0.5);
        let mut player = scene.landed([0.0, 10.0], 240.0);
        player.velocity.y = -1.0;
        assert!(player.play(5.0, 0.04).iter().all(|walk| walk.ground().is_none()), "{player}");
    }
}

#[test]
fn a_ceiling_ends_the_rise_without_a_shove() {
    let sloped = |fall: f32| {
        vec![[-3.0, 7.0 - 3.0 * fall], [3.0, 7.0 - 3.0 * fall], [3.0, 7.0 + 3.0 * fall]]
    };
    let edge = rect(0.25, 6.0, 3.0, 7.0);
    for ceiling in [rect(-3.0, 6.0, 3.0, 7.0), sloped(0.3), sloped(1.0), sloped(2.0), edge] {
        for scene in every_way(&[floor(), ceiling], &[]) {
            for rate in RATES {
                let mut player = scene.landed([0.0, 10.0], rate);
                player.velocity.y = -20.0;
                while player.frame(0.0).ceiling().is_none() {
                    assert!(player.velocity.y < 0.0, "it met no ceiling: {player}");
                }
                assert_eq!((player.feet().x, player.velocity.y), (0.0, 0.0), "{player}");
                player.play(0.0, 1.0);
                player.assert_at([0.0, 10.0], 1e-4);
            }
        }
    }
}

#[test]
fn corner_correction_eases_a_jump_round_an_edge_at_full_speed() {
    for mut scene in every_way(&[floor(), rect(0.0, 6.0, 3.0, 7.0)], &[]) {
        scene.platformer = scene.platformer.with_corner(0.25 * scene.tile).unwrap();
        for (rate, run) in RATES.into_iter().flat_map(|rate| [(rate, 0.0), (rate, 0.3)]) {
            let [mut clipping, mut free, mut under] =
                [-0.2, -5.0, -0.1].map(|x| scene.landed([x, 10.0], rate));
            let hits_its_head = [&mut clipping, &mut free, &mut under].map(|player| {
                player.velocity.y = -20.0;
                player.play(run, 0.2).iter().any(|walk| walk.ceiling().is_some())
            });
            assert_eq!(hits_its_head, [false, false, true], "{clipping}");
            clipping.assert_at([-0.375, free.feet().y], 0.03);
            assert_eq!(clipping.velocity.y, free.velocity.y);
        }
    }
}

#[test]
fn corner_correction_works_among_tiles() {
    let mut world = World::new(20, 20).unwrap().with_tile_size([16.0; 2]).unwrap();
    world.set_tile([10, 10], Material::SOLID).unwrap();
    let mut body = Body::rect([179.0, 188.0], [12.0, 24.0]).unwrap();
    let walk = Platformer::new().with_corner(4.0).unwrap().walk(&world, &mut body, [0.0, -2.0]);
    assert_eq!(body.position, Vec2::new(182.0, 186.0));
    assert_eq!(walk.clip_velocity([0.0, -120.0]), Vec2::new(0.0, -120.0));
}

#[test]
fn corner_correction_does_not_creep_along_a_sloped_ceiling_of_many_pieces() {
    let corner = |rank: i32| [-3.0 + 0.1 * rank as f32, 4.0 + 0.1 * rank as f32];
    let pieces = (0..50).map(|rank| vec![corner(rank), corner(rank + 1)]);
    for mut scene in every_way(&pieces.chain([floor()]).collect::<Vec<_>>(), &[]) {
        scene.platformer = scene.platformer.with_corner(0.25 * scene.tile).unwrap();
        let mut player = scene.landed([0.0, 10.0], 60.0);
        player.velocity.y = -20.0;
        player.play(0.0, 1.0);
        player.assert_at([0.0, 10.0], 1e-4);
    }
}

#[test]
fn a_jump_along_a_wall_or_up_a_steep_slope_goes_as_high_as_any() {
    let bricks = (0..12).map(|row| rect(0.0, row as f32 - 2.0, 1.0, row as f32 - 1.0)).collect();
    for wall in [bricks, ground(&[[0.0, 10.0], [5.0, 0.0]])] {
        for scene in every_way(&[wall, vec![floor()]].concat(), &[]) {
            for rate in RATES {
                let [mut pressed, mut free] = [-1.0, -19.0].map(|x| scene.landed([x, 10.0], rate));
                pressed.play(9.0, 0.5);
                for player in [&mut pressed, &mut free] {
                    player.velocity.y = -20.0;
                    player.play(12.0, 0.4);
                }
                assert!((pressed.feet().y - free.feet().y).abs() < 1e-3, "{pressed}");
                assert!(pressed.frame(12.0).wall().is_some(), "{pressed}");
                pressed.play(12.0, 1.0);
                assert!((pressed.feet().y - 10.0).abs() < 1e-3, "{pressed}");
            }
        }
    }
}

#[test]
fn jumps_up_through_platforms_and_drops_through_one_at_a_time() {
    let platforms = [rect(-9.0, 8.0, 9.0, 8.25), vec![[-9.0, 6.0], [9.0, 6.0]]];
    for scene in every_way(&[floor()], &platforms) {
        for rate in RATES {
            let mut player = scene.landed([0.0, 10.0], rate);
            player.velocity.y = -22.0;
            player.play(0.0, 2.0);
            for y in [6.0, 8.0, 10.0, 10.0] {
                player.assert_at([0.0, y], 1e-4);
                scene.platformer.drop_through(&scene.world, &mut player.body, Vec2::ZERO);
                player.play(0.0, 1.0);
            }
        }
    }
}

#[test]
fn one_drop_is_enough_on_a_run_up_or_down_a_slope() {
    for scene in every_way(&[floor()], &[vec![[-9.0, -10.0], [9.0, 8.0]]]) {
        for (rate, run) in RATES.into_iter().flat_map(|rate| [(rate, 6.0), (rate, -6.0)]) {
            let mut player = scene.landed([0.0, -3.0], rate);
            player.body = player.body.with_drop(true);
            player.frame(run);
            player.body = player.body.with_drop(false);
            assert!(player.play(run, 0.3).iter().all(|walk| walk.ground().is_none()), "{player}");
        }
    }
}
