//! The walls and triggers that each body met.

use rand::Rng;
use sidle::classic::CentroidDisk;
use sidle::{Body, Contact, Convex, Crowd, Material, ObstacleId, Resolver, Sweep, Vec2, World};

use crate::scene::*;

fn listened(world: World, bodies: impl IntoIterator<Item = Body>) -> Scene {
    Scene { crowd: Crowd::new().with_contacts(true), ..Scene::new(world, bodies) }
}

fn contacts_of(scene: &Scene, body: usize, are_triggers: bool) -> Vec<Contact> {
    let contacts =
        scene.crowd.contacts().filter(|it| it.0 == body && it.1.is_trigger == are_triggers);
    contacts.map(|it| it.1).collect()
}

fn normals_of(scene: &Scene, body: usize) -> Vec<Vec2> {
    contacts_of(scene, body, false).iter().map(|contact| contact.normal).collect()
}

#[test]
fn a_body_that_is_pushed_into_a_trigger_enters_it_once() {
    let resolvers: [&dyn Resolver; 2] = [&Sweep::new(), &CentroidDisk::default()];
    for resolver in resolvers {
        let mut world = World::new(12, 1).unwrap();
        world.set_tile([3, 0], Material::TRIGGER).unwrap();
        let mut scene = listened(world, [disc(0.5, 0.5), disc(1.5, 0.5)]);
        let mut entries = Vec::new();
        for _ in 0..200 {
            scene.step_with(resolver, |index, _| Vec2::X * [0.05, 0.0][index]);
            entries.extend(
                scene.crowd.contacts().filter(|it| it.1.is_trigger).map(|it| (it.0, it.1.obstacle)),
            );
        }
        let trigger = ObstacleId::Tile([3, 0].into());
        assert_eq!(entries, [(1, trigger), (0, trigger)]);
    }
}

#[test]
fn a_body_that_is_held_back_from_a_trigger_does_not_enter_it() {
    let mut world = World::new(4, 1).unwrap();
    world
        .add_shape(Convex::rect_between([3.24, 0.0], [4.0, 1.0]).unwrap(), Material::TRIGGER)
        .unwrap();
    let mut scene = listened(world, [disc(1.5, 0.5), disc(3.6, 0.5)]);
    for _ in 0..60 {
        scene.run(1, &[[STEP, 0.0], [0.0, 0.0]]);
        assert_eq!(contacts_of(&scene, 0, true), []);
    }
    assert!(scene.bodies[0].position.x + STEP > 2.84);
}

#[test]
fn a_body_that_is_pushed_against_a_wall_has_its_normal_and_none_of_a_seam() {
    for body in [disc(0.0, 0.0), Body::rect([0.0, 0.0], [1.0, 0.8]).unwrap()] {
        let world = World::from_rows([".......#", "########"]).unwrap();
        let mut scene = listened(world, [0.5, 1.5].map(|x| body.with_position([x, 0.6])));
        for _ in 0..100 {
            scene.run(1, &[[0.125, 0.0], [0.0, 0.0]]);
            let is_at_wall = scene.bodies[1].bounds().max.x > 6.9999;
            let mut normals = normals_of(&scene, 1);
            normals.sort_by(|a, b| b.x.total_cmp(&a.x));
            assert_eq!(normals, [Vec2::NEG_Y, Vec2::NEG_X][..1 + usize::from(is_at_wall)]);
        }
        assert_eq!(normals_of(&scene, 1).len(), 2);
    }
}

#[test]
fn an_immovable_body_is_reported_as_a_wall() {
    let slab = Body::rect([3.0, 2.0], [1.0, 3.0]).unwrap().immovable();
    let mut scene = listened(World::new(9, 4).unwrap(), [disc(0.5, 2.0), disc(1.5, 2.0), slab]);
    scene.run(40, &[[STEP, 0.0], [0.0, 0.0], [0.0, 0.0]]);
    let all: Vec<_> = scene.crowd.contacts().map(|(at, it)| (at, it.obstacle, it.normal)).collect();
    assert_eq!(all, [(1, ObstacleId::Body(2), Vec2::NEG_X)]);
}

#[test]
fn a_lone_body_reports_all_that_it_does_outside_a_crowd() {
    let mut world = World::from_rows(["......", "..##..", "..##..", "......"]).unwrap();
    world.set_tile([4, 1], Material::TRIGGER).unwrap();
    for sweep in [Sweep::new(), Sweep::bouncing(1.0).unwrap()] {
        let (mut scene, mut met) = (listened(world.clone(), [disc(0.5, 0.5)]), 0);
        for motion in headings(200, 3.0, &mut seeded(1)) {
            let mut alone = Vec::new();
            let _ =
                world.move_body_with_contacts(&sweep, scene.bodies[0], motion, |it| alone.push(it));
            scene.step_with(&sweep, |_, _| motion);
            let (triggers, walls): (Vec<_>, Vec<_>) = alone.iter().partition(|it| it.is_trigger);
            assert_eq!(contacts_of(&scene, 0, true), triggers);
            assert!(contacts_of(&scene, 0, false).starts_with(&walls));
            met += triggers.len();
        }
        assert!(met > 10);
    }
}

#[test]
fn in_a_throng_every_entry_is_reported_and_listening_moves_nobody() {
    let mut random = seeded(2);
    let mut quiet = Scene::rubble(1500, &mut random).mixed(&mut random);
    for cell in (0..56 * 56).map(|at| [at % 56, at / 56]).filter(|_| random.random_bool(0.2)) {
        if quiet.world.tile(cell) == Material::EMPTY {
            quiet.world.set_tile(cell, Material::TRIGGER).unwrap();
        }
    }
    let (mut scene, mut entries) = (listened(quiet.world.clone(), quiet.bodies.clone()), 0);
    let motions = headings(1500, STEP, &mut random);
    for _ in 0..30 {
        let before = scene.bodies.clone();
        quiet.step(|index, _| motions[index]);
        scene.step(|index, _| motions[index]);
        assert_eq!(scene.bodies, quiet.bodies);
        let reported: Vec<_> = scene.crowd.contacts().map(|(at, it)| (at, it.obstacle)).collect();
        assert!(reported.is_sorted_by_key(|it| it.0));
        for (index, (start, end)) in before.iter().zip(&scene.bodies).enumerate() {
            let was_in: Vec<_> = scene.world.overlapping(*start).map(|it| it.id()).collect();
            for trigger in scene.world.overlapping(*end).map(|it| it.id()) {
                assert_eq!(reported.contains(&(index, trigger)), !was_in.contains(&trigger));
                entries += usize::from(!was_in.contains(&trigger));
            }
        }
    }
    assert!(entries > 300 && quiet.crowd.contacts().count() == 0);
}
