//! Finding a way through a grid of walls, and sliding along them.

use std::{collections::VecDeque, f64::consts::SQRT_2};

use glam::{DVec2, IVec2, ivec2};

use super::{algorithm_step::AlgorithmStep, formulas};
use crate::{
    formula::Probe,
    geometry::{Circle, Grid, Rect, contact},
};

pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// A grid of walls. Outside it, all is wall.
impl Grid<bool> {
    pub fn is_wall(&self, cell: IVec2) -> bool {
        self.get(cell).unwrap_or(true)
    }

    /// The cells one move away: 8 neighbours, with no corner cut.
    pub fn moves(&self, from: IVec2) -> impl Iterator<Item = IVec2> {
        let IVec2 { x, y } = from;
        let is_open = |x, y| !self.is_wall(ivec2(x, y));
        let (right, left) = (is_open(x + 1, y), is_open(x - 1, y));
        let (after, before) = (is_open(x, y + 1), is_open(x, y - 1));
        let around = [
            (right, x + 1, y),
            (left, x - 1, y),
            (after, x, y + 1),
            (before, x, y - 1),
            (right && after && is_open(x + 1, y + 1), x + 1, y + 1),
            (right && before && is_open(x + 1, y - 1), x + 1, y - 1),
            (left && after && is_open(x - 1, y + 1), x - 1, y + 1),
            (left && before && is_open(x - 1, y - 1), x - 1, y - 1),
        ];
        around.into_iter().filter_map(|(allowed, x, y)| allowed.then_some(ivec2(x, y)))
    }

    /// The length of the shortest way from each cell to `goal`; infinite if there is none.
    pub fn distances_to(&self, goal: IVec2) -> Grid<f64> {
        self.search(&[goal], |_| {})
    }

    /// The same to the nearest of several goals, by Dijkstra's search. A move has one of two lengths, and a queue for each
    /// stays sorted by itself.
    pub fn search(&self, goals: &[IVec2], mut report: impl FnMut(AlgorithmStep)) -> Grid<f64> {
        let mut distances = Grid::filled(self.size(), f64::INFINITY);
        goals.iter().for_each(|&goal| distances.set(goal, 0.0));
        let mut straight: VecDeque<(f64, IVec2)> = goals.iter().map(|&goal| (0.0, goal)).collect();
        let mut diagonal = VecDeque::new();
        let head = |queue: &VecDeque<(f64, IVec2)>| queue.front().map_or(f64::INFINITY, |head| head.0);
        while let Some((distance, cell)) =
            if head(&diagonal) < head(&straight) { diagonal.pop_front() } else { straight.pop_front() }
        {
            // A shorter way to it was found after this one had been queued.
            if distances.get(cell) != Some(distance) {
                continue;
            }
            report(AlgorithmStep::Take { cell });
            for next in self.moves(cell) {
                let is_straight = next.x == cell.x || next.y == cell.y;
                let (queue, length) =
                    if is_straight { (&mut straight, 1.0) } else { (&mut diagonal, SQRT_2) };
                let through = formulas::way_through(Probe::OFF, distance, length);
                if distances.get(next).is_some_and(|known| through < known) {
                    distances.set(next, through);
                    queue.push_back((through, next));
                    report(AlgorithmStep::Reach { from: cell, to: next, distance: through });
                }
            }
        }
        distances
    }

    /// Where a circle less than a cell wide ends up when it tries to move `by`, sliding along walls.
    /// It moves in parts shorter than its radius, so no speed carries it through one.
    pub fn slide(&self, probe: Probe, mut circle: Circle, by: DVec2) -> DVec2 {
        let parts = (2.0 * by.length() / circle.radius).ceil().max(1.0);
        for _ in 0..parts as u32 {
            circle.centre += by / parts;
            let here = circle.centre.floor().as_ivec2();
            let near = (circle.centre - here.as_dvec2() - 0.5).signum().as_ivec2();
            // Faces before the corner, or the seam between two walls would catch the circle.
            for cell in [near.with_y(0), near.with_x(0), near].map(|step| here + step) {
                let wall = Rect::from_corners(cell.as_dvec2(), cell.as_dvec2() + 1.0);
                if self.is_wall(cell)
                    && let Some(overlap) = contact::rect_circle(Probe::OFF, wall, circle)
                {
                    contact::rect_circle(probe, wall, circle);
                    circle.centre += overlap.normal * overlap.depth;
                }
            }
        }
        circle.centre
    }
}
