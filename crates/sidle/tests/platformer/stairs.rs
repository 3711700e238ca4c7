//! Steps, up and down, and ledges.

use crate::scene::{Polygon, RATES, every_way, ground, rect};

/// Eight steps up to the right from (0, 10).
fn stairs(tread: f32, rise: f32) -> Vec<Polygon> {
    let step = |rank: f32| rect(rank * tread, 10.0 - (rank + 1.0) * rise, 25.0, 10.0 - rank * rise);
    (0..8).map(|rank| step(rank as f32)).chain([rect(-25.0, 10.0, 25.0, 11.0)]).collect()
}

#[test]
fn walks_up_and_down_stairs_on_the_ground_at_any_rate() {
    for (tread, rise) in [(1.0, 0.25), (0.25, 0.25), (0.5, 0.5), (1.0, 1.0), (0.125, 0.0625)] {
        for scene in every_way(&stairs(tread, rise), &[]) {
            let scene = scene.with_step(rise);
            let ends = RATES.map(|rate| {
                let mut player = scene.landed([-1.0, 10.0], rate);
                player.run_grounded(7.5, 1.6);
                let end = player.feet();
                assert!((end.y - (10.0 - 8.0 * rise)).abs() < 1e-3, "{tread} x {rise}: {player}");
                player.run_grounded(-7.5, 1.6);
                player.assert_at([-1.0, 10.0], 0.1);
                end
            });
            assert!(ends.iter().all(|end| end.distance(ends[0]) < 0.1), "{ends:?}");
        }
    }
}

#[test]
fn stands_still_anywhere_on_stairs() {
    for scene in every_way(&stairs(0.5, 0.25), &[]) {
        let scene = scene.with_step(0.25);
        let mut player = scene.landed([-0.5, 10.0], 60.0);
        for _ in 0..100 {
            player.run_grounded(1.0, 1.0 / 60.0);
            let start = player.body.position;
            player.run_grounded(0.0, 0.05);
            assert_eq!(player.body.position, start, "{player}");
        }
    }
}

#[test]
fn a_step_that_is_too_high_or_has_no_headroom_is_a_wall() {
    let low_roof = [stairs(9.0, 0.3), vec![rect(-5.0, 7.0, 5.0, 8.3)]].concat();
    for solids in [stairs(9.0, 0.32), low_roof] {
        for scene in every_way(&solids, &[]) {
            let scene = scene.with_step(0.3);
            for rate in RATES {
                let mut player = scene.landed([-2.0, 10.0], rate);
                player.run_grounded(7.5, 1.0);
                assert!(player.feet().x < 0.0 && (player.feet().y - 10.0).abs() < 1e-3, "{player}");
                assert!(player.frame(7.5).wall().is_some());
            }
        }
    }
}

#[test]
fn a_step_with_just_enough_headroom_is_taken() {
    let solids = [stairs(19.0, 0.25), vec![rect(-5.0, 7.0, 5.0, 8.25)]].concat();
    for scene in every_way(&solids, &[]) {
        let scene = scene.with_step(0.25);
        let mut player = scene.landed([-2.0, 10.0], 60.0);
        player.run_grounded(7.5, 1.0);
        assert!(player.feet().x > 5.0, "{player}");
    }
}

#[test]
fn a_lip_or_a_bevel_stops_nothing() {
    let bevel = ground(&[[-25.0, 10.0], [0.0, 10.0], [0.1, 9.75], [25.0, 9.75]]);
    for (solids, step) in [(stairs(1.0, 0.01), 0.0), (stairs(1.0, 0.01 / 16.0), 0.0), (bevel, 0.25)]
    {
        for scene in every_way(&solids, &[]) {
            let scene = scene.with_step(step);
            for rate in RATES {
                let mut player = scene.landed([-1.0, 10.0], rate);
                player.run_grounded(5.0, 2.0);
                assert!(player.feet().x > 8.8, "{player}");
                player.run_grounded(-5.0, 2.0);
                player.assert_at([-1.0, 10.0], 0.05);
            }
        }
    }
}

#[test]
fn never_snaps_off_a_real_ledge() {
    for scene in every_way(&[rect(-9.0, 10.0, 0.0, 11.0), rect(-9.0, 11.0, 20.0, 12.0)], &[]) {
        let scene = scene.with_step(0.3);
        for rate in RATES {
            let mut player = scene.landed([-1.0, 10.0], rate);
            assert!(player.play(12.0, 1.0).iter().any(|walk| walk.ground().is_none()), "{player}");
            assert!((player.feet().y - 11.0).abs() < 1e-3);
        }
    }
}

#[test]
fn a_walk_that_ends_exactly_on_each_edge_does_not_hop() {
    for scene in every_way(&stairs(1.0, 0.25), &[]) {
        let scene = scene.with_step(0.25);
        scene.landed([9.0, 8.0], 64.0).run_grounded(-8.0, 1.5);
    }
}
