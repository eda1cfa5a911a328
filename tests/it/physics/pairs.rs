//! The pair finder, against brute force.

use bricklab::physics::pairs::{Bounds, overlapping_boxes};
use glam::dvec2;
use proptest::prelude::*;

fn any_box() -> impl Strategy<Value = Bounds> {
    // Tenths give boxes that share an edge exactly, or have no size.
    let tenths = |range: std::ops::Range<i32>| range.prop_map(|count| f64::from(count) * 0.1);
    let place = || prop_oneof![8 => -2.0..2.0, 8 => tenths(-10..10), 1 => -1e9..1e9];
    let reach = || prop_oneof![20 => 0.01..0.3, 10 => tenths(0..3), 1 => 1.0..2000.0];
    (place(), place(), reach(), reach())
        .prop_map(|(x, y, wide, high)| Bounds::around(dvec2(x, y), dvec2(wide, high)))
}

proptest! {
    #[test]
    fn finds_exactly_the_pairs_that_brute_force_finds(boxes in prop::collection::vec(any_box(), 0..120)) {
        let all = (0..boxes.len() as u32).flat_map(|a| (a + 1..boxes.len() as u32).map(move |b| [a, b]));
        let expected: Vec<_> = all.filter(|&[a, b]| boxes[a as usize].overlaps(&boxes[b as usize])).collect();
        let mut found = overlapping_boxes(&boxes);
        found.sort_unstable();
        prop_assert_eq!(found, expected);
    }
}
