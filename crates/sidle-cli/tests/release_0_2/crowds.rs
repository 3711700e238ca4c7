//! Body queries, and the options of a crowd.

use sidle::{Body, BodyIndex, Error, Hit, Layers, ObstacleId, Rect, World};

#[test]
fn an_index_finds_bodies() -> Result<(), Error> {
    let world = World::from_rows(["........#..."])?;
    let zombie = Body::circle([0.0, 0.0], 0.4)?;
    let mut index = BodyIndex::new();
    index.update(&[5.5, 2.5, 10.5].map(|x| zombie.with_position([x, 0.5])));

    assert!(index.in_area(Rect::new([5.0, 0.0], [11.0, 1.0]), Layers::ALL).eq([0, 2]));
    assert!(index.overlapping(zombie.with_position([2.0, 0.5])).eq([1]));
    assert_eq!(index.nearest([9.0, 0.5], f32::INFINITY, Layers::ALL), Some(2));

    let bullet = Body::circle([0.5, 0.5], 0.1)?;
    let first: Option<Hit> = index.cast_body(&world, bullet, [50.0, 0.0]);
    assert_eq!(first.map(|hit| hit.obstacle), Some(ObstacleId::Body(1)));
    let all = index.cast_body_through(&world, bullet, [50.0, 0.0]).map(|hit| hit.obstacle);
    assert!(all.eq([ObstacleId::Body(1), ObstacleId::Body(0), ObstacleId::Tile([8, 0].into())]));
    Ok(())
}
