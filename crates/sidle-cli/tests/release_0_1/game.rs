//! `sidle` and `sidle-levels`, as a game uses them.

use sidle::classic::{
    AabbScan, CentroidDisk, CentroidRaster, CentroidSlice, ClampCircle, ExtractSlide, TileEdge,
    TilePoint,
};
use sidle::pairs::{self, AllPairs, BspTree, HitBoxes, PairFinder, SpatialHash};
use sidle::{
    Body, Convex, Crowd, Error, IVec2, Layers, Material, ObstacleId, Rect, Resolver, Shape, Status,
    Sweep, Vec2, World, limits,
};
use sidle_levels::{Builtin, ErrorKind, Format, Level, LoadOptions, SolidRule, Units};

use crate::{Result, assert_near, room, saved};

#[test]
fn a_character_slides_stops_and_bounces() -> Result {
    let (world, player) = (room(), Body::circle([5.6, 1.5], 0.4)?);
    let mut contacts = Vec::new();
    let slid =
        world.move_body_with_contacts(&Sweep::new(), player, [2.0, 1.0], |hit| contacts.push(hit));
    assert_near(slid.position(), [6.6, 2.5]);
    assert_near(slid.clip_velocity([2.0, 1.0]), [0.0, 1.0]);
    assert_near(slid.normals().next().ok_or("no normal")?, [-1.0, 0.0]);
    assert_eq!((slid.status(), slid.status().name()), (Status::Blocked, "blocked"));
    assert!(matches!(contacts[0].obstacle, ObstacleId::Tile(cell) if cell.x == 7));

    assert_near(world.move_body(&Sweep::stopping(), player, [2.0, 1.0]).position(), [6.6, 2.0]);
    assert_near(world.move_body(&Sweep::bouncing(1.0)?, player, [2.0, 0.0]).position(), [5.6, 1.5]);
    let tuned = Sweep::new().with_nudge(0.2)?.with_reach(2.0)?;
    let status = |body, motion: Vec2| world.move_body(&tuned, body, motion).status();
    assert_eq!(status(player, Vec2::ZERO), Status::Clear);
    assert_eq!(status(player, Vec2::NAN), Status::Rejected);
    assert_eq!(status(player.with_position([6.9, 1.5]), Vec2::ZERO), Status::Freed);

    for shape in
        [Shape::rect([0.8, 0.6])?, Shape::capsule([0.8, 0.6])?, Shape::rounded([0.8, 0.6], 0.1)?]
    {
        assert_near(shape.size(), [0.8, 0.6]);
        let end = world.move_body(&Sweep::new(), Body::new([1.5, 1.5], shape), [99.0, 0.0]);
        assert_near(end.position(), [6.6, 1.5]);
    }
    Ok(())
}

#[test]
fn every_classic_holds_a_body_off_a_wall() -> Result {
    let classics: [Box<dyn Resolver>; 8] = [
        Box::new(ClampCircle::new()),
        Box::new(AabbScan::new()),
        Box::new(TilePoint::new()),
        Box::new(TileEdge::new()),
        Box::new(ExtractSlide::new()),
        Box::new(CentroidDisk::new().with_softness(1.0)?),
        Box::new(CentroidSlice::new().with_softness(1.0)?),
        Box::new(CentroidRaster::new().with_resolution(16)?.with_softness(1.0)?),
    ];
    let world = room();
    for resolver in classics {
        let mut body = Body::circle([5.5, 2.5], 0.4)?;
        for _ in 0..100 {
            body.position = world.move_body(&resolver, body, [0.03, 0.0]).position();
        }
        assert!((6.0..7.1).contains(&body.position.x), "{}", body.position);
    }
    Ok(())
}

#[test]
fn a_world_is_built_edited_and_asked() -> Result {
    let mut world = World::new(8, 3)?.with_tile_size([16.0, 12.0])?.with_origin([-1, 0])?;
    assert_eq!((world.columns(), world.rows(), world.origin()), (8, 3, IVec2::new(-1, 0)));
    assert_eq!(world.cell_at(world.cell_bounds([2, 1]).centre()), IVec2::new(2, 1));
    let (body, water) = (Body::rect([8.0, 18.0], [8.0, 8.0])?, Layers::from_bits(2));
    let reach = |world: &World, body| world.move_body(&Sweep::new(), body, [200.0, 0.0]).position();

    world.set_tile([5, 1], Material::SOLID.with_layers(water))?;
    assert_near(reach(&world, body), [76.0, 18.0]);
    assert_near(reach(&world, body.with_mask(Layers::DEFAULT)), [108.0, 18.0]);
    world.set_tile([5, 1], Material::EMPTY)?;

    let door =
        world.add_shape(Convex::rect_between([40.0, 0.0], [44.0, 36.0])?, Material::SOLID)?;
    world.move_shape(door, [10.0, 0.0])?;
    let hit = world.cast_ray([8.0, 18.0], [99.0, 0.0], Layers::DEFAULT).ok_or("no hit")?;
    assert_eq!(hit.obstacle, ObstacleId::Shape(door));
    assert_near(hit.point, [50.0, 18.0]);
    assert_near(world.cast_body(body, [99.0, 0.0]).ok_or("no hit")?.position, [46.0, 18.0]);
    assert_eq!(world.overlapping(body.with_position([49.0, 18.0])).count(), 1);
    assert_eq!(world.obstacles_at([52.0, 18.0], Layers::ALL).count(), 1);

    for (facing, end) in [(-1.0, 46.0), (1.0, 108.0)] {
        let edge = Convex::segment([50.0, 0.0], [50.0, 36.0])?;
        world.set_shape(door, edge, Material::one_way([facing, 0.0]))?;
        assert_near(reach(&world, body), [end, 18.0]);
    }
    world.remove_shape(door)?;
    world.add_shape(
        Convex::polygon([[30.0, 0.0], [40.0, 36.0], [20.0, 36.0]])?,
        Material::TRIGGER,
    )?;
    let mut is_triggered = false;
    let on_contact = |hit: sidle::Contact| is_triggered |= hit.is_trigger;
    let crossed = world.move_body_with_contacts(&Sweep::new(), body, [60.0, 0.0], on_contact);
    assert_near(crossed.position(), [68.0, 18.0]);
    assert!(is_triggered && world.shape(door).is_none());
    assert_near(reach(&world.with_open(true), body), [208.0, 18.0]);

    assert_eq!(World::from_fn(2, 1, |x, _| x == 1)?.tile([1, 0]), Material::SOLID);
    assert!(matches!(World::from_rows(["##", "#"]), Err(Error::RaggedRow { .. })));
    assert!(World::new(limits::MAX_TILES_PER_SIDE + 1, 1).is_err());
    Ok(())
}

#[test]
fn a_character_rides_a_lift_and_is_shot_at() -> Result {
    let mut world = World::new(8, 8)?;
    let lift = world.add_shape(Convex::rect_between([1.0, 4.0], [4.0, 5.0])?, Material::SOLID)?;
    let mut rider = Body::rect([2.5, 1.5], [1.0, 1.0])?;
    assert_eq!(world.slide(&mut rider, [0.0, 9.0]).status(), Status::Blocked);
    world.carry(lift, [1.0, 1.0], [&mut rider])?;
    assert_near(rider.position, [3.5, 4.5]);

    let hit = world.cast_body_among(Body::circle([7.0, 4.5], 0.1)?, [-9.0, 0.0], &[rider]);
    assert_eq!(hit.map(|hit| hit.obstacle), Some(ObstacleId::Body(0)));
    Ok(())
}

#[test]
fn many_bodies_move_alone_or_as_a_crowd() -> Result {
    let (world, sweep, motions) = (room(), Sweep::new(), [Vec2::new(9.0, 0.0); 2]);
    let starts = [Body::circle([1.5, 1.5], 0.4)?, Body::circle([2.5, 1.5], 0.4)?];
    let (mut bodies, mut parallel) = (starts, starts);
    let mut positions = starts.map(|body| body.position);
    world.move_bodies(&sweep, &mut bodies, &motions)?;
    world.par_move_bodies(&sweep, &mut parallel, &motions)?;
    world.move_positions(&sweep, starts[0], &mut positions, &motions)?;
    assert_near(positions[0], [6.6, 1.5]);
    assert_eq!([bodies, parallel].map(|all| all.map(|body| body.position)), [positions; 2]);

    let starts = [starts[0].with_weight(2.0)?, starts[1].immovable()];
    let (mut bodies, mut parallel) = (starts, starts);
    let (mut crowd, mut other) = (Crowd::new(), Crowd::new());
    let motions = [Vec2::new(0.05, 0.0), Vec2::ZERO];
    for _ in 0..10 {
        crowd.step(&world, &sweep, &mut bodies, &motions)?;
        other.par_step(&world, &sweep, &mut parallel, &motions)?;
    }
    assert_near(bodies[1].position, [2.5, 1.5]);
    assert!(bodies[0].position.distance(bodies[1].position) > 0.75);
    assert_eq!((bodies[0].position, crowd.statuses().len()), (parallel[0].position, 2));
    assert!(crowd.touching().count() <= 1);
    Ok(())
}

#[test]
fn pairs_are_found_tested_and_bounced() -> Result {
    let (a, b) = (Body::circle([0.0, 0.0], 1.0)?, Body::circle([1.5, 0.0], 1.0)?);
    let boxes = [a.bounds(), b.bounds(), Rect::around([9.0, 9.0], [1.0, 1.0])];
    let finders: [Box<dyn PairFinder>; 3] =
        [Box::new(AllPairs::new()), Box::new(SpatialHash::new()), Box::new(BspTree::new())];
    for mut finder in finders {
        let mut found = Vec::new();
        finder.find(&boxes, &mut found);
        assert_eq!(found, [(0, 1)]);
    }
    assert!((pairs::overlap(a, b).ok_or("apart")?.depth - 0.5).abs() < 0.001);
    assert!(pairs::circles_hit(a.position, 1.0, b.position, 1.0));
    assert!(pairs::boxes_hit(a.position, [2.0, 2.0], b.position, [2.0, 2.0]));
    assert!(!pairs::point_in_circle(a.position, b.position, 1.0));
    assert_near(pairs::elastic_bounce(a, Vec2::X, b, Vec2::ZERO).1, [1.0, 0.0]);
    assert!(pairs::arcade_bounce(a, Vec2::X, b, -Vec2::X).0.x < 0.0);

    let parts = HitBoxes::new().with_part("head", Rect::new([0.0, 0.0], [1.0, 1.0]));
    let hits = parts.hits([0.0, 0.0], &parts, [0.5, 0.0]);
    assert_eq!(Vec::from_iter(hits), [(&"head", &"head")]);
    Ok(())
}

#[test]
fn saved_levels_load() -> Result {
    let usual = LoadOptions::default();
    let text = Level::from_bytes("room", &std::fs::read(saved("room.txt"))?, &usual)?;
    assert_eq!((text.format(), text.spawn()), (Format::Characters, Vec2::splat(2.5)));
    assert_eq!(text.into_world().tile([4, 3]), Material::SOLID);

    let tiled = Level::load(saved("yard.tmx"), &usual.clone().with_units(Units::Pixels))?;
    assert_eq!((tiled.format(), tiled.spawn()), (Format::TiledXml, Vec2::splat(24.0)));
    assert_eq!((tiled.world().shapes().count(), tiled.files().len()), (1, 1));
    assert!(tiled.report().is_guessed());
    assert_eq!(tiled.report().taken().iter().map(|found| found.count()).sum::<u64>(), 17);

    let wall = tiled.objects().iter().find(|object| object.name() == "wall").ok_or("no wall")?;
    assert_eq!((wall.id(), wall.layer(), wall.property("key")), ("2", "Things", Some("brass")));
    assert_near(wall.bounds().centre(), [72.0, 40.0]);
    assert!(tiled.world().shape(wall.shapes()[0]).is_some());

    let rule: SolidRule = "layer:Collision".parse()?;
    let options = usual.clone().with_solid([rule]).with_open(true);
    let chosen = Level::load_with("yard.tmx", &options, |_| std::fs::read(saved("yard.tmx")))?;
    assert!(chosen.world().is_open() && chosen.world().shapes().count() == 0);
    assert_eq!(chosen.report().rules()[0].to_string(), "layer:Collision");

    let second = Level::find(saved("project.ldtk"), &usual.clone().with_level("Second"))?;
    assert_eq!((second.format(), second.world().tile([2, 0])), (Format::Ldtk, Material::SOLID));
    for builtin in Builtin::all() {
        assert!(Level::builtin(builtin.name(), &usual)?.world().columns() > 0);
    }
    let error = Level::load(saved("numbers.txt"), &usual).err().ok_or("a guess")?;
    assert_eq!(error.kind(), ErrorKind::Undecided);
    Ok(())
}
