//! The pair finder, against brute force.

use std::ops::ControlFlow;

use bricklab_physics::collision::{Aabb, SpatialHash, overlapping_pairs};

use glam::{DVec2, dvec2};
use proptest::prelude::*;

/// A centre and a half size.
fn any_box() -> impl Strategy<Value = (DVec2, DVec2)> {
    // Eighths give boxes that share an edge exactly, or have no size.
    let eighths = |range: std::ops::Range<i32>| range.prop_map(|count| f64::from(count) / 8.0);
    let place = || prop_oneof![8 => -2.0..2.0, 8 => eighths(-10..10), 1 => -1e12..1e12];
    let reach = || prop_oneof![20 => 0.01..0.3, 10 => eighths(0..3), 1 => 1.0..2000.0];
    (place(), place(), reach(), reach()).prop_map(|(x, y, wide, high)| (dvec2(x, y), dvec2(wide, high)))
}

fn overlap(a: (DVec2, DVec2), b: (DVec2, DVec2)) -> bool {
    (a.0 - a.1).max(b.0 - b.1).cmple((a.0 + a.1).min(b.0 + b.1)).all()
}

proptest! {
    #[test]
    fn finds_exactly_the_pairs_that_brute_force_finds(boxes in prop::collection::vec(any_box(), 0..120)) {
        let aabbs: Vec<_> = boxes.iter().map(|&(centre, half_size)| Aabb::around(centre, half_size)).collect();
        let all = (0..boxes.len() as u32).flat_map(|a| (a + 1..boxes.len() as u32).map(move |b| [a, b]));
        let expected: Vec<_> = all.filter(|&[a, b]| overlap(boxes[a as usize], boxes[b as usize])).collect();
        let mut found = overlapping_pairs(&aabbs);
        found.sort_unstable();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn a_moved_box_meets_what_it_now_overlaps(moves in prop::collection::vec((0..40_u32, any_box()), 0..200)) {
        let mut grid = SpatialHash::new(40, [DVec2::splat(0.2); 40].into_iter());
        let mut boxes = [None; 40];
        for (item, moved) in moves {
            boxes[item as usize] = Some(moved);
            grid.place(item, Aabb::around(moved.0, moved.1));
            let mut found = Vec::new();
            _ = grid.query(item, |other| {
                found.push(other);
                ControlFlow::Continue(())
            });
            found.sort_unstable();
            let meets = |&other: &u32| other != item && boxes[other as usize].is_some_and(|at| overlap(at, moved));
            prop_assert_eq!(found, (0..40).filter(meets).collect::<Vec<_>>());
        }
    }
}
