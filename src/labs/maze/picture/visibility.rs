//! What can be seen from inside the maze. The work depends on the view, and not on the size of the map.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};

use crate::labs::maze::{
    map::{Map, centre},
    walls::SIDES,
};

/// The view from above: a wedge with its point at the eye.
#[derive(Clone, Copy)]
pub struct ViewCone {
    pub eye: DVec2,
    pub look: DVec2,
    /// Sideways over forwards, at its edges.
    pub slope: f64,
    pub depth: f64,
}

/// The lines of sight that reach a cell, from the least slope to the greatest.
type SlopeRange = (f64, f64);

impl ViewCone {
    /// Every cell that a line of sight reaches, nearest first, which lets the depth test save the most.
    /// This is portal culling: each side that is passed through narrows the range of slopes.
    pub fn cells(mut self, map: &Map, walls_occlude: bool) -> Vec<IVec2> {
        let home = self.eye.floor().as_ivec2();
        // On the very edge of its cell, the eye would see that side as a point.
        self.eye = self.eye.clamp(home.as_dvec2() + 1e-5, home.as_dvec2() + (1.0 - 1e-5));
        let (mut seen, mut ring) =
            (Vec::new(), BTreeMap::from([(home.to_array(), (-self.slope, self.slope))]));
        while !ring.is_empty() {
            for (cell, slopes) in std::mem::take(&mut ring) {
                let cell = IVec2::from(cell);
                seen.push(cell);
                if map.walls.get(cell).is_none_or(|is_wall| is_wall && walls_occlude) {
                    continue;
                }
                for side in SIDES.into_iter().filter(|side| side.dot(cell - home) >= 0) {
                    if let Some((least, greatest)) = self.through(cell, side, slopes) {
                        let known = ring.entry((cell + side).to_array()).or_insert((least, greatest));
                        *known = (known.0.min(least), known.1.max(greatest));
                    }
                }
            }
        }
        seen
    }

    fn through(&self, cell: IVec2, side: IVec2, slopes: SlopeRange) -> Option<SlopeRange> {
        /// About a pixel, so that rounding hides nothing.
        const SPARE: f64 = 0.002;
        const JUST_AHEAD: f64 = 1e-9;
        let (middle, half) = (centre(cell) + 0.5 * side.as_dvec2() - self.eye, 0.5 * side.perp().as_dvec2());
        // x is sideways and y forwards.
        let [a, b] =
            [middle - half, middle + half].map(|end| DVec2::new(self.look.perp_dot(end), self.look.dot(end)));
        if a.y.max(b.y) <= JUST_AHEAD || a.y.min(b.y) > self.depth {
            return None;
        }
        let slope = |end: DVec2| {
            let end = if end.y < JUST_AHEAD { a.lerp(b, (JUST_AHEAD - a.y) / (b.y - a.y)) } else { end };
            end.x / end.y.max(JUST_AHEAD)
        };
        let (least, greatest) = (slope(a).min(slope(b)) - SPARE, slope(a).max(slope(b)) + SPARE);
        Some((least.max(slopes.0), greatest.min(slopes.1))).filter(|(least, greatest)| least <= greatest)
    }
}

pub struct RayHit {
    pub cell: IVec2,
    pub point: DVec2,
    pub normal: DVec2,
}

/// Where a line of sight first meets a wall. It steps from grid line to grid line (DDA).
pub fn cast_ray(map: &Map, from: DVec2, direction: DVec2) -> RayHit {
    let (mut cell, step) = (from.floor().as_ivec2(), direction.signum());
    loop {
        let distances =
            (cell.as_dvec2() + step.max(DVec2::ZERO) - from).abs() / direction.abs().max(DVec2::splat(1e-12));
        let crossing = if distances.x < distances.y { step.with_y(0.0) } else { step.with_x(0.0) };
        cell += crossing.as_ivec2();
        if map.walls.is_wall(cell) {
            return RayHit { cell, point: from + direction * distances.min_element(), normal: -crossing };
        }
    }
}
