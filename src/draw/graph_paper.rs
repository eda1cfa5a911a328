//! Axes, a grid and scales over the whole of a flat view, and curves on it.

use glam::DVec2;

use super::{Anchor, Drawing, Mark, View};
use crate::schema::{Ink, numbers};

impl Drawing {
    /// The corners of the part of the plane z = 0 that is in view.
    pub fn visible_bounds(&self) -> (DVec2, DVec2) {
        (self.camera.on_plane(DVec2::NEG_ONE), self.camera.on_plane(DVec2::ONE))
    }

    /// A line in `pieces` straight pieces, through the points that `at` gives from 0 to 1.
    pub fn curve(&mut self, pieces: u32, at: impl Fn(f64) -> DVec2) -> &mut Mark {
        self.line((0..=pieces).map(|piece| at(f64::from(piece) / f64::from(pieces))))
    }

    /// Lines `spacing` apart, unless they would be too close to tell apart.
    pub fn grid_lines(&mut self, view: &View, spacing: f64, opacity: f32) {
        const CLOSEST: f64 = 7.0;
        if spacing * self.camera.points_per_unit(view) < CLOSEST {
            return;
        }
        let (min, max) = self.visible_bounds();
        for axis in 0..2 {
            for at in multiples(spacing, min[axis], max[axis]) {
                let (mut from, mut to) = (min, max);
                (from[axis], to[axis]) = (at, at);
                self.line([from, to]).ink(Ink::Muted).width(1.0).opacity(opacity);
            }
        }
    }

    /// A grid at round numbers, and two axes with their scales.
    pub fn graph_paper(&mut self, view: &View, unit: &str) {
        let (scale, (min, max)) = (self.camera.points_per_unit(view), self.visible_bounds());
        let spacing = numbers::round_up_to_125(if unit.is_empty() { 26.0 } else { 48.0 } / scale);
        self.grid_lines(view, spacing, 0.2);
        // An axis that is out of view leaves its scale at the edge.
        let beside = DVec2::ZERO.max(min + DVec2::new(44.0, 24.0) / scale).min(max - 8.0 / scale);
        for (axis, anchor) in [(0, Anchor::Below), (1, Anchor::Left)] {
            let (mut from, mut to) = (DVec2::ZERO, DVec2::ZERO);
            (from[axis], to[axis]) = (min[axis], max[axis]);
            self.line([from, to]).ink(Ink::Muted).width(1.3);
            for at in multiples(spacing, min[axis], max[axis]).filter(|&at| at != 0.0) {
                let mut place = beside;
                place[axis] = at;
                let text = numbers::with_unit(&numbers::show(at, 9), unit);
                self.label(place, anchor, text).ink(Ink::Muted).width(11.0).fill(0.0);
            }
        }
    }
}

fn multiples(spacing: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    const MOST: usize = 1000;
    ((low / spacing).ceil() as i64..=(high / spacing).floor() as i64)
        .take(MOST)
        .map(move |n| n as f64 * spacing)
}
