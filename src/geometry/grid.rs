//! A rectangle of cells, one unit each.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{DVec2, IVec2, ivec2};

use super::{Circle, Rect, contact};
use crate::kit::Probe;

#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    size: IVec2,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(size: IVec2, value: T) -> Self {
        Self { size, cells: vec![value; size.element_product() as usize] }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Columns do not wrap: a cell outside has no index.
    pub fn index(&self, cell: IVec2) -> Option<usize> {
        (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.size))
            .all()
            .then(|| (cell.x + cell.y * self.size.x) as usize)
    }

    pub fn get(&self, cell: IVec2) -> Option<T> {
        self.index(cell).map(|index| self.cells[index])
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, cell: IVec2, value: T) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = value;
        }
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, T)> {
        let width = self.size.x;
        (0..self.size.y)
            .flat_map(move |y| (0..width).map(move |x| ivec2(x, y)))
            .zip(self.cells.iter().copied())
    }
}

/// A grid of walls. Outside it, all is wall.
impl Grid<bool> {
    pub fn is_wall(&self, cell: IVec2) -> bool {
        self.get(cell).unwrap_or(true)
    }

    /// The cells one move away: 8 neighbours, with no corner cut.
    pub fn moves(&self, from: IVec2) -> impl Iterator<Item = IVec2> {
        let around = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        around.into_iter().map(move |step| from + IVec2::from(step)).filter(move |&to| {
            let straight = to.x == from.x || to.y == from.y;
            !self.is_wall(to)
                && (straight || !self.is_wall(from.with_x(to.x)) && !self.is_wall(from.with_y(to.y)))
        })
    }

    /// The length of the shortest way from each cell to `goal`, by Dijkstra's search; infinite if there is none.
    pub fn distances_to(&self, goal: IVec2) -> Grid<f64> {
        let mut distances = Grid::filled(self.size, f64::INFINITY);
        distances.set(goal, 0.0);
        // The bits of positive floats sort as the floats do.
        let mut frontier = BinaryHeap::from([Reverse((0, goal.to_array()))]);
        while let Some(Reverse((bits, cell))) = frontier.pop() {
            let (distance, cell) = (f64::from_bits(bits), IVec2::from(cell));
            for next in self.moves(cell) {
                let further = distance + (next - cell).as_dvec2().length();
                if distances.get(next).is_some_and(|known| further < known) {
                    distances.set(next, further);
                    frontier.push(Reverse((further.to_bits(), next.to_array())));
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
