//! Entries and exits.

use sidle::{Body, Convex, Material, ObstacleId, Sensor, SensorEvent, ShapeId, World};

fn level() -> (World, ShapeId, Body) {
    let mut world = World::new(40, 10).unwrap();
    let spikes = Convex::polygon([[10.0, 4.0], [10.5, 3.0], [11.0, 4.0]]).unwrap();
    let id = world.add_shape(spikes, Material::TRIGGER).unwrap();
    (world, id, Body::rect([5.0, 3.5], [0.75, 1.0]).unwrap())
}

fn in_and_out(id: ShapeId) -> [SensorEvent; 2] {
    [SensorEvent::Entered, SensorEvent::Left].map(|it| it(ObstacleId::Shape(id), Material::TRIGGER))
}

#[test]
fn a_body_carried_through_a_trigger_enters_and_leaves_once() {
    for frames in [1, 7, 1000] {
        let ((mut world, spikes, mut body), mut sensor) = (level(), Sensor::new());
        let deck = Convex::rect_between([4.0, 4.0], [6.0, 4.5]).unwrap();
        let lift = world.add_shape(deck, Material::SOLID).unwrap();
        let mut events: Vec<_> = sensor.update(&world, body).collect();
        for _ in 0..frames {
            world.move_platform(lift, [12.0 / frames as f32, 0.0], [&mut body]).unwrap();
            events.extend(sensor.update(&world, body));
        }
        assert_eq!(events, in_and_out(spikes));
    }
}

#[test]
fn a_trigger_moved_through_a_body_is_entered_and_left_once() {
    for frames in [1, 7, 1000] {
        let ((mut world, spikes, body), mut sensor) = (level(), Sensor::new());
        let mut events: Vec<_> = sensor.update(&world, body).collect();
        for _ in 0..frames {
            world.move_shape(spikes, [-9.0 / frames as f32, 0.0]).unwrap();
            events.extend(sensor.update(&world, body));
        }
        assert_eq!(events, in_and_out(spikes));
    }
}

#[test]
fn a_trigger_that_keeps_ahead_is_never_entered() {
    let ((mut world, spikes, body), mut sensor) = (level(), Sensor::new());
    assert_eq!(sensor.update(&world, body).count(), 0);
    world.move_shape(spikes, [20.0, 0.0]).unwrap();
    assert_eq!(sensor.update(&world, body.with_position([25.0, 3.5])).count(), 0);
}

#[test]
fn a_removed_trigger_is_left_and_a_teleport_crosses_nothing() {
    let ((mut world, spikes, body), mut sensor) = (level(), Sensor::new());
    assert_eq!(sensor.update(&world, body).count(), 0);
    sensor.teleport();
    assert_eq!(sensor.update(&world, body.with_position([20.0, 3.5])).count(), 0);
    let (inside, [entered, left]) = (body.with_position([10.5, 3.5]), in_and_out(spikes));
    assert!(sensor.update(&world, inside).eq([entered]));
    assert_eq!(sensor.update(&world, body.with_position([f32::NAN; 2])).count(), 0);
    assert_eq!((sensor.update(&world, inside).count(), sensor.inside().count()), (0, 1));
    world.remove_shape(spikes).unwrap();
    assert!(sensor.update(&world, inside).eq([left]));
}

#[test]
fn tiles_come_in_order_and_a_graze_is_no_entry() {
    let (mut world, mut sensor) = (World::new(40, 10).unwrap(), Sensor::new());
    for cell in [[30, 3], [8, 3], [20, 4]] {
        world.set_tile(cell, Material::TRIGGER).unwrap();
    }
    let body = Body::rect([35.0, 3.5], [1.0, 1.0]).unwrap();
    assert_eq!(sensor.update(&world, body).count(), 0);
    let [a, b] = [30, 8].map(|x| ObstacleId::Tile([x, 3].into()));
    let kind = Material::TRIGGER;
    let events =
        [SensorEvent::Entered(a, kind), SensorEvent::Left(a, kind), SensorEvent::Entered(b, kind)];
    assert!(sensor.update(&world, body.with_position([8.5, 3.5])).eq(events));
}
