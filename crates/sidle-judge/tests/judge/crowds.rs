//! Several bodies in one trace.

use sidle_judge::{FaultKind, FaultKind::*, Row, Trace};

use crate::{circle, scene};

/// The faults when each body, under no input, goes from one x to another.
fn shoved(moves: &[[f64; 2]]) -> Vec<(usize, FaultKind)> {
    let rows = moves.iter().enumerate().flat_map(|(body, &[from, to])| {
        [(7, from), (8, to)].map(|(step, x)| Row::new(step, 10 * body, [0.0; 2], [x, 0.5]))
    });
    let trace = Trace::from_rows(rows.collect()).unwrap();
    let faults = trace.judge(&scene(&["......#......"]), circle(0.4));
    assert!(faults.iter().all(|fault| fault.step == 8));
    faults.iter().map(|fault| (fault.body, fault.kind)).collect()
}

#[test]
fn being_pushed_by_a_neighbour_is_no_fault() {
    assert_eq!(shoved(&[[2.0, 1.6], [2.0, 2.4]]), []);
}

#[test]
fn distant_body_is_no_excuse() {
    assert_eq!(shoved(&[[1.0, 1.2], [4.0, 4.0]]), [(0, Drift)]);
}

#[test]
fn being_pushed_into_or_through_a_wall_is_a_fault() {
    assert_eq!(shoved(&[[5.0, 5.0], [5.6, 5.8]]), [(10, Penetration)]);
    assert_eq!(shoved(&[[5.0, 5.0], [5.6, 7.4]]), [(10, Tunnel)]);
}

#[test]
fn body_that_is_nowhere_harms_no_other() {
    assert_eq!(shoved(&[[1.0, f64::NAN], [4.0, 4.0]]), [(0, Invalid)]);
}
