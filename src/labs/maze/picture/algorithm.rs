//! The generator or the search, part of the way through, seen from above.

use glam::IVec2;

use super::{
    frame::{MazeFrame, above},
    gate::GATE_LIT,
    overlay::{pin, square},
    props::PLAYER,
};
use crate::{
    draw::{Anchor, Batch, Drawing, Mesh, Solid},
    formula::Probe,
    labs::maze::{
        algorithm_step::AlgorithmStep,
        constants::MazeMode,
        formulas::{self, GENERATION, SEARCH},
        map::centre,
        walkthrough::{AlgorithmState, CellState, Walkthrough},
    },
    schema::{Ink, numbers},
};

impl MazeFrame<'_> {
    pub(super) fn draw_algorithm(&self, walkthrough: &Walkthrough, steps: usize, probe: Probe) -> Drawing {
        let (state, done, map) = (walkthrough.after(steps), &walkthrough.steps[..steps], &self.maze.map);
        let (is_search, is_finished) = (self.k.mode == MazeMode::Search, steps == walkthrough.steps.len());
        let mut drawing = Drawing::new(self.camera, self.view.theme.sky);
        drawing.world = vec![self.cell_tiles(&state)];
        let middle = |cell: IVec2| above(centre(cell), 0.0);
        let points = self.pixels_per_cell() / self.view.pixel_ratio;
        let path = drawing.line(state.path.iter().copied().map(middle));
        if is_search {
            // Broad and faint, so that the distances can be read through it.
            path.ink(Ink::Green).width((0.62 * points).max(3.0) as f32).opacity(0.4);
        } else {
            path.ink(Ink::Orange).width(3.0);
        }
        self.write_distances(&state, points, &mut drawing);

        let (line, from, to) = match done.last() {
            None => (0, None, if is_search { map.gate } else { map.start }),
            Some(_) if is_finished && !is_search => (4, None, map.gate),
            Some(&AlgorithmStep::Carve { from, to, .. }) => (2, Some(from), to),
            Some(&AlgorithmStep::Backtrack { from }) => {
                (3, Some(from), state.path.last().copied().unwrap_or(from))
            }
            Some(&AlgorithmStep::Take { cell }) => (1, None, cell),
            Some(&AlgorithmStep::Reach { from, to, .. }) => (2, Some(from), to),
            Some(&AlgorithmStep::Walk { to }) => (3, None, to),
        };
        probe.line(if is_search { SEARCH } else { GENERATION }, line);
        for (cell, width) in from.map(|from| (from, 1.0)).into_iter().chain([(to, 2.5)]) {
            let corner = cell.as_dvec2();
            drawing.polygon(square(corner, corner + 1.0).map(|corner| above(corner, 0.0))).width(width);
        }
        // The card keeps the last step that worked anything out.
        done.iter().rev().find_map(|&step| match step {
            AlgorithmStep::Carve { choices, chance, .. } => {
                Some(formulas::chosen_room(probe, chance, choices as f64))
            }
            AlgorithmStep::Reach { from, to, .. } => Some(formulas::way_through(
                probe,
                state.distances.get(from)?,
                (to - from).as_dvec2().length(),
            )),
            _ => None,
        });

        let ends = [(map.start, "start", PLAYER), (map.gate, "gate", GATE_LIT)];
        for (cell, name, colour) in ends.into_iter().take(if is_search || is_finished { 2 } else { 1 }) {
            let top = above(cell.as_dvec2().with_x(centre(cell).x), 0.0);
            pin(&mut drawing, top, 3.5, colour);
            drawing.label(top, Anchor::Above, name).width(11.0);
        }
        self.brush_outline(&mut drawing);
        drawing
    }

    fn cell_tiles(&self, state: &AlgorithmState) -> Batch {
        let theme = self.view.theme;
        let tile = |(cell, kind): (IVec2, CellState)| {
            let colour = match kind {
                CellState::Wall => theme.ground,
                CellState::Unseen => theme.backdrop,
                CellState::Waiting => theme.backdrop.towards(theme.ink(Ink::Orange), 0.45),
                CellState::Done => theme.backdrop.towards(theme.ink(Ink::Blue), 0.13),
            };
            Solid::between(above(cell.as_dvec2(), -0.1), above(cell.as_dvec2() + 1.0, 0.0), colour)
                .glowing(1.0)
        };
        Batch::solids(Mesh::cube_top(), state.cells.cells().map(tile).collect::<Vec<_>>())
    }

    /// In each cell that has one, if a cell of so many `points` has room.
    fn write_distances(&self, state: &AlgorithmState, points: f64, drawing: &mut Drawing) {
        if points < 17.0 || self.view.hidden.covers(&formulas::way_through::QUANTITY.into()) {
            return;
        }
        let region = self.region_in_view();
        let is_shown = |&(cell, distance): &(IVec2, f64)| {
            distance.is_finite() && cell.clamp(region.min, region.max) == cell
        };
        for (cell, distance) in state.distances.cells().filter(is_shown) {
            let text = numbers::fixed(distance, usize::from(distance.fract() != 0.0));
            let size = (points * (1.45 / text.len() as f64).min(0.5)).min(15.0);
            drawing.label(above(centre(cell), 0.0), Anchor::Centre, text).width(size as f32).fill(0.0);
        }
    }
}
