//! Painting the map with the pointer.

use glam::{DVec2, IVec2};

use super::map::{FLOOR, GEM, Map, MazeScene, WALL};
use crate::{
    draw::{Gesture, Touch, View},
    lab::{ControlId, Edit, Tool},
};

pub const TOOLS: &[Tool] = &[
    Tool { key: "play", label: "Play", hint: "Drag to turn; click a wall to follow its corner" },
    Tool { key: "watch", label: "Watch", hint: "Press P to play, or take one step at a time" },
    Tool { key: "wall", label: "Wall", hint: "Drag to build walls" },
    Tool { key: "floor", label: "Floor", hint: "Drag to clear walls and gems" },
    Tool { key: "gem", label: "Gem", hint: "Click to put down a gem" },
    Tool { key: "start", label: "Start", hint: "Click where the player starts" },
    Tool { key: "gate", label: "Gate", hint: "Click where the gate stands" },
];

pub const CONTROLS: &[ControlId] =
    &[ControlId::Tool("wall"), ControlId::Tool("floor"), ControlId::Tool("start"), ControlId::Tool("gate")];

/// Whether a painting tool is chosen. The maze is then shown as a map.
pub fn is_painting(view: &View) -> bool {
    !matches!(view.tool, "play" | "watch")
}

/// The change that a gesture paints, if any. A generated maze is first written into the scene as a map.
pub fn stroke(
    map: &Map,
    tool: &str,
    Gesture { touch, at }: Gesture,
    cell_at: impl Fn(DVec2) -> IVec2,
) -> Option<Edit<MazeScene>> {
    let from = match touch {
        Touch::Press => at,
        Touch::Drag { by } if matches!(tool, "wall" | "floor") => at - by,
        Touch::Drag { .. } => at,
        _ => return None,
    };
    let (symbol, moves_start, moves_gate) = match tool {
        "wall" => (WALL, false, false),
        "gem" => (GEM, false, false),
        "floor" | "start" | "gate" => (FLOOR, tool == "start", tool == "gate"),
        _ => return None,
    };
    let changes = |&cell: &IVec2| {
        let Some(is_wall) = map.walls.get(cell) else { return false };
        let present = [(is_wall, WALL), (map.gems.contains(&cell), GEM)].into_iter().find(|it| it.0);
        let is_taken = cell == map.start || cell == map.gate;
        !is_taken && (moves_start || moves_gate || present.map_or(FLOOR, |it| it.1) != symbol)
    };
    let cells: Vec<IVec2> = line_of_cells(cell_at(from), cell_at(at)).filter(changes).collect();
    let last = cells.last()?.as_dvec2();
    let mut painted = map.scene();
    for cell in cells {
        let (row, column) = (&mut painted.map[cell.y as usize], cell.x as usize);
        row.replace_range(column..=column, symbol.encode_utf8(&mut [0; 4]));
    }
    painted.start = if moves_start { Some(last) } else { painted.start };
    painted.gate = if moves_gate { Some(last) } else { painted.gate };
    Some(Box::new(move |scene| {
        *scene = MazeScene { heading: scene.heading.filter(|_| !moves_start), ..painted };
    }))
}

/// A line of cells that share their sides, so that a quick stroke leaves no gaps and a cleared one can be walked.
fn line_of_cells(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let whole = (to - from).as_dvec2().abs();
    std::iter::successors(Some(from), move |&cell| {
        let (left, step) = ((to - cell).as_dvec2().abs(), (to - cell).signum());
        let across = left.y == 0.0 || left.x * whole.y > left.y * whole.x;
        (cell != to).then(|| cell + if across { step.with_y(0) } else { step.with_x(0) })
    })
}
