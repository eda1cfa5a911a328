//! The generator's or the search's steps, recorded as it runs, and the grid as they leave it.

use glam::IVec2;

use super::{
    algorithm_step::AlgorithmStep,
    constants::{MazeConstants, MazeMode},
    generate,
    map::Map,
};
use crate::{
    lab::{Random, Stream},
    schema::Grid,
};

/// Every cell is drawn in every frame, and replayed from the first step.
pub const LARGEST_STEPPED_SIDE: usize = 101;

#[derive(Clone, Copy, PartialEq)]
pub enum CellState {
    Wall,
    Unseen,
    /// On the generator's stack, or in the search's queue.
    Waiting,
    Done,
}

#[derive(Clone, Copy)]
pub struct CellCounts {
    pub waiting: u32,
    pub done: u32,
}

#[derive(Clone)]
pub struct AlgorithmState {
    pub cells: Grid<CellState>,
    /// The shortest that the search knows so far.
    pub distances: Grid<f64>,
    /// The generator's stack, or the way that has been read off.
    pub path: Vec<IVec2>,
    counts: CellCounts,
}

impl AlgorithmState {
    fn apply(&mut self, step: AlgorithmStep) {
        match step {
            AlgorithmStep::Carve { from, to, .. } => {
                self.cells.set((from + to) / 2, CellState::Waiting);
                self.wait(to);
                self.path.push(to);
            }
            AlgorithmStep::Backtrack { from } => {
                self.path.pop();
                self.cells.set((from + self.path.last().unwrap_or(&from)) / 2, CellState::Done);
                self.finish(from);
            }
            AlgorithmStep::Take { cell } => self.finish(cell),
            AlgorithmStep::Reach { to, distance, .. } => {
                self.distances.set(to, distance);
                self.wait(to);
            }
            AlgorithmStep::Walk { to } => self.path.push(to),
        }
    }

    fn wait(&mut self, cell: IVec2) {
        self.counts.waiting += u32::from(self.cells.get(cell) != Some(CellState::Waiting));
        self.cells.set(cell, CellState::Waiting);
    }

    fn finish(&mut self, cell: IVec2) {
        self.counts = CellCounts { waiting: self.counts.waiting - 1, done: self.counts.done + 1 };
        self.cells.set(cell, CellState::Done);
    }
}

pub struct Walkthrough {
    first: AlgorithmState,
    pub steps: Vec<AlgorithmStep>,
    /// Before the first step, and after each.
    pub counts: Vec<CellCounts>,
}

impl Walkthrough {
    /// Runs the mode's algorithm again, as it ran for this map.
    pub fn record(k: &MazeConstants, map: &Map, seed: u64) -> Option<Self> {
        (k.mode != MazeMode::Play).then(|| {
            let (size, mut steps) = (map.walls.size(), Vec::new());
            let mut first = AlgorithmState {
                cells: Grid::filled(size, CellState::Wall),
                distances: Grid::filled(size, f64::INFINITY),
                path: Vec::new(),
                counts: CellCounts { waiting: 0, done: 0 },
            };
            let is_there_at_first = |cell: IVec2| k.mode == MazeMode::Search || cell % 2 == IVec2::ONE;
            for (cell, _) in map.walls.cells().filter(|&(cell, wall)| !wall && is_there_at_first(cell)) {
                first.cells.set(cell, CellState::Unseen);
            }
            if k.mode == MazeMode::Generation {
                first.wait(map.start);
                first.path.push(map.start);
                generate::depth_first(size.x, &mut Random::new(seed, Stream::Rules), |step| steps.push(step));
            } else {
                first.wait(map.gate);
                first.distances.set(map.gate, 0.0);
                map.walls.search(&[map.gate], |step| steps.push(step));
                let way = std::iter::once(map.start).chain(map.route(map.start, &[]));
                steps.extend(way.map(|to| AlgorithmStep::Walk { to }));
            }
            let (mut state, mut counts) = (first.clone(), vec![first.counts]);
            for &step in &steps {
                state.apply(step);
                counts.push(state.counts);
            }
            Self { first, steps, counts }
        })
    }

    pub fn after(&self, steps: usize) -> AlgorithmState {
        let mut state = self.first.clone();
        self.steps[..steps].iter().for_each(|&step| state.apply(step));
        state
    }
}
