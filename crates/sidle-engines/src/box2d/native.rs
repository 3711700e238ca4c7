//! Box2D's C functions behind a safe face.
//!
//! They are called directly because the safe `boxdd` bindings check and allocate on every query,
//! which would handicap the engine. Every call here is sound for the same reasons:
//!
//! - A [`Native`] owns its world from creation to drop and is neither `Send` nor `Sync`, so the id
//!   is live and only one thread uses the world. Its bodies are never destroyed or handed out.
//! - Box2D's table of worlds is global, so creation and destruction take a lock.
//! - Definitions start from Box2D's defaults, and pointers are to locals that outlive the call.
//! - A callback that panics aborts the process, and never unwinds through C.
//! - Numbers have passed [`Frame`](crate::frame::Frame)'s checks, so all are finite and in range.

use std::{
    ffi::{c_char, c_int, c_void},
    marker::PhantomData,
    sync::{Mutex, Once, PoisonError},
};

use boxdd_sys::ffi::*;
use sidle::{Layers, Vec2};

use crate::{
    Error,
    frame::{Outline, RANGE},
    walls::{Piece, Wall},
};

/// The most corners that a Box2D polygon has.
const MAX_CORNERS: usize = 8;

/// Box2D's linear slop, in metres: a mover rests this deep in a wall, and a segment or a capsule
/// must be longer.
pub const SLOP: f32 = 0.005;

/// One-way shapes have their layers in the upper half of a filter's bits, so that a query can ask
/// for them alone or leave them out.
const ONE_WAY_SHIFT: u32 = 32;

static WORLD_TABLE: Mutex<()> = Mutex::new(());

/// One Box2D world.
#[derive(Debug)]
pub struct Native {
    id: b2WorldId,
    bodies: Vec<b2BodyId>,
    stays_on_its_thread: PhantomData<*const ()>,
}

/// A capsule, and the layers that stop it.
#[derive(Clone, Copy)]
pub struct Mover {
    capsule: b2Capsule,
    mask: Layers,
}

/// The plane that parts a mover from one convex obstacle.
#[derive(Clone, Copy)]
pub struct Surface {
    pub normal: Vec2,
    /// How far the mover is behind it: negative when it is clear.
    pub depth: f32,
    /// The obstacle's nearest point.
    pub point: Vec2,
    /// The obstacle's number, if it is one-way.
    pub one_way: Option<usize>,
}

pub type Plane = b2CollisionPlane;

impl Native {
    pub fn new(walls: Vec<Wall>) -> Result<Self, Error> {
        set_handlers();
        let table = WORLD_TABLE.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: see the module's comment; the lock is held.
        let id = unsafe {
            let gravity = b2(Vec2::ZERO);
            let def = b2WorldDef { gravity, enableSleep: false, ..b2DefaultWorldDef() };
            b2CreateWorld(&b2WorldDef { maximumLinearSpeed: RANGE, ..def })
        };
        drop(table);
        if id.index1 == 0 {
            return Err(Error::World("having more than 128 worlds at once"));
        }
        let native = Self { id, bodies: Vec::new(), stays_on_its_thread: PhantomData };

        // SAFETY: see the module's comment.
        unsafe {
            let ground = b2CreateBody(id, &b2DefaultBodyDef());
            for Wall { piece, layers, one_way } in walls {
                // Either would look at all the walls so far, for each one added.
                let mut def = shape_def(layers, Layers::ALL);
                (def.updateBodyMass, def.invokeContactCreation) = (false, false);
                if let Some(number) = one_way {
                    def.filter.categoryBits <<= ONE_WAY_SHIFT;
                    (def.userData, def.enablePreSolveEvents) = (tag(number), true);
                }
                match piece {
                    Piece::Rect(rect) => add_convex(ground, &def, &rect.corners()),
                    Piece::Corners(corners) => add_convex(ground, &def, &corners),
                }
            }
            b2World_RebuildStaticTree(id);
        }
        Ok(native)
    }

    /// Visits each surface within `margin` of the mover at `position`.
    pub fn collide<F: FnMut(Surface)>(
        &self,
        mover: &Mover,
        position: Vec2,
        margin: f32,
        mut visit: F,
    ) {
        unsafe extern "C" fn met<F: FnMut(Surface)>(
            shape: b2ShapeId,
            result: *const b2PlaneResult,
            context: *mut c_void,
        ) -> bool {
            // SAFETY: Box2D passes a live result, and the context lent to it below.
            let (result, (margin, visit)) =
                unsafe { (&*result, &mut *context.cast::<(f32, &mut F)>()) };
            let (normal, depth) = (vec2(result.plane.normal), result.plane.offset - *margin);
            // SAFETY: Box2D passes a live shape.
            let one_way = unsafe { number_of(shape) };
            visit(Surface { normal, depth, point: vec2(result.point), one_way });
            true
        }
        let capsule = b2Capsule { radius: mover.capsule.radius + margin, ..mover.capsule };
        let mut context = (margin, &mut visit);
        let (origin, context) = (b2(position), (&raw mut context).cast());
        let filter = query_filter(with_one_ways(mover.mask));
        // SAFETY: see the module's comment.
        unsafe { b2World_CollideMover(self.id, origin, &capsule, filter, Some(met::<F>), context) }
    }

    /// The share of `motion` that the mover can make from `position`, one-way shapes aside.
    pub fn cast(&self, mover: &Mover, position: Vec2, motion: Vec2) -> f32 {
        let filter = query_filter(mover.mask.bits().into());
        // SAFETY: see the module's comment.
        unsafe { b2World_CastMover(self.id, b2(position), &mover.capsule, b2(motion), filter) }
    }

    /// The share of `motion` before the first one-way shape that `blocks`, which is given its
    /// number, the normal and the share. Those that the mover is sunk in already are left out.
    ///
    /// The mover's own cast has no callback, so this is Box2D's general one.
    pub fn cast_one_ways<F: Fn(usize, Vec2, f32) -> bool>(
        &self,
        mover: &Mover,
        position: Vec2,
        motion: Vec2,
        blocks: F,
    ) -> f32 {
        unsafe extern "C" fn met<F: Fn(usize, Vec2, f32) -> bool>(
            shape: b2ShapeId,
            _point: b2Vec2,
            normal: b2Vec2,
            share: f32,
            context: *mut c_void,
        ) -> f32 {
            const IGNORE: f32 = -1.0;
            // SAFETY: Box2D passes a live shape, and the context lent to it below.
            let (number, (least, blocks)) =
                unsafe { (number_of(shape), &mut *context.cast::<(f32, F)>()) };
            if share == 0.0 || !number.is_some_and(|number| blocks(number, vec2(normal), share)) {
                return IGNORE;
            }
            *least = share;
            share
        }
        let b2Capsule { center1, center2, radius } = mover.capsule;
        let filter = query_filter(u64::from(mover.mask.bits()) << ONE_WAY_SHIFT);
        let mut context = (1.0_f32, blocks);
        // SAFETY: see the module's comment; the proxy is given two points.
        unsafe {
            let proxy = b2MakeProxy([center1, center2].as_ptr(), 2, radius);
            let (origin, lent) = (b2(position), (&raw mut context).cast());
            b2World_CastShape(self.id, origin, &proxy, b2(motion), filter, Some(met::<F>), lent);
        }
        context.0
    }

    /// Adds a dynamic body that cannot rotate, and returns its number. `index` is what
    /// [`step`](Self::step) calls it.
    pub fn add_body(
        &mut self,
        index: usize,
        position: Vec2,
        outline: Outline,
        mass: f32,
        [layers, mask]: [Layers; 2],
    ) -> usize {
        let Outline { half_box, radius } = outline;
        let def = b2ShapeDef { userData: tag(index), ..shape_def(layers, mask) };
        // SAFETY: see the module's comment.
        unsafe {
            let body = b2CreateBody(
                self.id,
                &b2BodyDef {
                    type_: b2BodyType_b2_dynamicBody,
                    position: b2(position),
                    motionLocks: b2MotionLocks { linearX: false, linearY: false, angularZ: true },
                    ..b2DefaultBodyDef()
                },
            );
            let center = b2(Vec2::ZERO);
            if half_box.length() <= SLOP && radius > SLOP {
                b2CreateCircleShape(body, &def, &b2Circle { center, radius });
            } else if outline.is_capsule() {
                b2CreateCapsuleShape(body, &def, &capsule(outline));
            } else {
                b2CreatePolygonShape(body, &def, &b2MakeRoundedBox(half_box.x, half_box.y, radius));
            }
            b2Body_SetMassData(body, b2MassData { mass, center, rotationalInertia: 0.0 });
            self.bodies.push(body);
        }
        self.bodies.len() - 1
    }

    pub fn set_position(&mut self, body: usize, position: Vec2) {
        // SAFETY: see the module's comment.
        unsafe { b2Body_SetTransform(self.bodies[body], b2(position), b2Rot { c: 1.0, s: 0.0 }) }
    }

    pub fn set_velocity(&mut self, body: usize, velocity: Vec2) {
        // SAFETY: see the module's comment.
        unsafe { b2Body_SetLinearVelocity(self.bodies[body], b2(velocity)) }
    }

    pub fn position(&self, body: usize) -> Vec2 {
        // SAFETY: see the module's comment.
        vec2(unsafe { b2Body_GetPosition(self.bodies[body]) })
    }

    /// A contact with a one-way shape counts if `blocks` says so, given the shape's number, the
    /// body's index and the normal towards the body.
    pub fn step<F: Fn(usize, usize, Vec2) -> bool>(
        &mut self,
        seconds: f32,
        substeps: i32,
        blocks: F,
    ) {
        unsafe extern "C" fn pre_solve<F: Fn(usize, usize, Vec2) -> bool>(
            a: b2ShapeId,
            b: b2ShapeId,
            _point: b2Vec2,
            a_to_b: b2Vec2,
            context: *mut c_void,
        ) -> bool {
            // SAFETY: Box2D passes live shapes, and the closure lent to it below.
            unsafe {
                let (wall, body, normal) = match b2Shape_ArePreSolveEventsEnabled(a) {
                    true => (a, b, vec2(a_to_b)),
                    false => (b, a, -vec2(a_to_b)),
                };
                let numbers = number_of(wall).zip(number_of(body));
                numbers.is_none_or(|(wall, body)| (*context.cast::<F>())(wall, body, normal))
            }
        }
        let context = (&raw const blocks).cast_mut().cast();
        // SAFETY: see the module's comment. The callback runs only in a step, on this thread, and
        // each step lends it a closure anew.
        unsafe {
            b2World_SetPreSolveCallback(self.id, Some(pre_solve::<F>), context);
            b2World_Step(self.id, seconds, substeps);
        }
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        let _table = WORLD_TABLE.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: see the module's comment; the lock is held.
        unsafe { b2DestroyWorld(self.id) }
    }
}

impl Mover {
    /// `None` unless the outline is a circle or a capsule.
    pub fn new(outline: Outline, mask: Layers) -> Option<Self> {
        outline.is_capsule().then(|| Self { capsule: capsule(outline), mask })
    }
}

/// A rigid plane, for [`solve_planes`].
pub fn plane(normal: Vec2, depth: f32) -> Plane {
    let plane = b2Plane { normal: b2(normal), offset: depth };
    Plane { plane, pushLimit: f32::MAX, push: 0.0, clipVelocity: true }
}

/// The motion nearest to the one wanted that keeps out of the planes. It sets their `push`.
pub fn solve_planes(wanted: Vec2, planes: &mut [Plane]) -> Vec2 {
    // SAFETY: the count is at most the slice's length.
    vec2(unsafe { b2SolvePlanes(b2(wanted), planes.as_mut_ptr(), planes.len() as i32) }.translation)
}

/// By default Box2D logs to standard output, which would spoil a trace, and a failed assertion
/// kills the process. Rounding alone can trip one, so a build with them carries on as one without.
fn set_handlers() {
    extern "C" fn carry_on(_condition: *const c_char, _file: *const c_char, _line: c_int) -> c_int {
        0
    }
    extern "C" fn say_nothing(_message: *const c_char) {}

    static SET: Once = Once::new();
    // SAFETY: it stores pointers to functions, once, before this crate has any world.
    SET.call_once(|| unsafe {
        b2SetAssertFcn(Some(carry_on));
        b2SetLogFcn(Some(say_nothing));
    });
}

/// Adds a convex outline as one polygon or a fan of them.
///
/// # Safety
/// `body` must be live, and its world used by this thread alone.
unsafe fn add_convex(body: b2BodyId, def: &b2ShapeDef, corners: &[Vec2]) {
    for from in (1..corners.len().max(3) - 1).step_by(MAX_CORNERS - 2) {
        let arc = &corners[from..corners.len().min(from + MAX_CORNERS - 1)];
        let piece: Vec<_> = corners[..1].iter().chain(arc).map(|&corner| b2(corner)).collect();
        // SAFETY: the caller's promise, and `piece` has as many points as is said.
        unsafe {
            let hull = b2ComputeHull(piece.as_ptr(), piece.len() as i32);
            if hull.count > 0 && b2ValidateHull(&hull) {
                b2CreatePolygonShape(body, def, &b2MakePolygon(&hull, 0.0));
                continue;
            }
            // A segment, or a sliver that Box2D welds away: its edges still stop a body.
            let edges = if piece.len() == 2 { 1 } else { piece.len() };
            for (&point1, &point2) in piece.iter().zip(piece.iter().cycle().skip(1)).take(edges) {
                if vec2(point1).distance(vec2(point2)) > 1.1 * SLOP {
                    b2CreateSegmentShape(body, def, &b2Segment { point1, point2 });
                } else {
                    b2CreateCircleShape(body, def, &b2Circle { center: point1, radius: SLOP });
                }
            }
        }
    }
}

fn shape_def(layers: Layers, mask: Layers) -> b2ShapeDef {
    // SAFETY: it only returns a value.
    let mut def = unsafe { b2DefaultShapeDef() };
    def.material.friction = 0.0;
    (def.filter.categoryBits, def.filter.maskBits) = (layers.bits().into(), with_one_ways(mask));
    def
}

fn with_one_ways(mask: Layers) -> u64 {
    u64::from(mask.bits()) << ONE_WAY_SHIFT | u64::from(mask.bits())
}

fn query_filter(mask: u64) -> b2QueryFilter {
    b2QueryFilter { categoryBits: u64::MAX, maskBits: mask }
}

/// A number as a shape's user data, which is null for a plain wall.
fn tag(number: usize) -> *mut c_void {
    std::ptr::without_provenance_mut(number + 1)
}

/// The number that a shape was given by [`tag`].
///
/// # Safety
/// `shape` must be live, and its world used by this thread alone.
unsafe fn number_of(shape: b2ShapeId) -> Option<usize> {
    // SAFETY: the caller's promise.
    unsafe { b2Shape_GetUserData(shape) }.addr().checked_sub(1)
}

fn capsule(Outline { half_box, radius }: Outline) -> b2Capsule {
    b2Capsule { center1: b2(-half_box), center2: b2(half_box), radius }
}

fn b2(v: Vec2) -> b2Vec2 {
    b2Vec2 { x: v.x, y: v.y }
}

fn vec2(v: b2Vec2) -> Vec2 {
    Vec2::new(v.x, v.y)
}
