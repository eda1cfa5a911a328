//! What the generator and the search report of their work, so that it can be stepped through.

use glam::IVec2;

#[derive(Clone, Copy)]
pub enum AlgorithmStep {
    /// The generator removes the wall to one of `choices` unseen rooms, which `chance` picked.
    Carve { from: IVec2, to: IVec2, choices: usize, chance: f64 },
    /// It leaves a room with no unseen neighbour.
    Backtrack { from: IVec2 },
    /// The search takes the nearest cell out of its queue.
    Take { cell: IVec2 },
    /// It finds a shorter way to a neighbour of the cell that it took.
    Reach { from: IVec2, to: IVec2, distance: f64 },
    /// The way is read off the distances.
    Walk { to: IVec2 },
}
