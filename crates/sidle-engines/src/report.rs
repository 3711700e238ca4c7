//! Telling a probe what an engine met.

use sidle::{Contact, Mark, Move, Probe, Rect, Vec2};

/// Reports a contact, given in the world's units.
pub fn contact(request: &Move<'_>, probe: &mut Probe<'_>, point: Vec2, normal: Vec2) {
    if !probe.is_on() {
        return;
    }
    let reach = request.shape().half_size().min_element();
    probe.mark("contact", || Mark::Point(point));
    probe.mark("normal", || Mark::Arrow(point, point + normal * reach));

    // An engine's obstacle may stand for many tiles, so the world is asked which one is there.
    let near = request.obstacles_near(Rect::around(point, Vec2::splat(reach)));
    let near = near.map(|obstacle| (obstacle.nearest_point(point).distance(point), obstacle.id()));
    if let Some((_, obstacle)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) {
        probe.contact(|| Contact::new(obstacle, point, normal));
    }
}
