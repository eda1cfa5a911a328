//! Autoplay tries every turn and column, and then the next piece after the best few of those.

use glam::IVec2;

use super::{DropConstants, board::Board, piece::Piece};
use crate::{formula::Probe, lab::saved};

/// How many places for this piece are tried with the next piece too.
const SHORTLIST: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub turns: u32,
    pub column: i32,
}

saved!(Plan { turns, column });

struct Placement {
    turns: u32,
    landed: Piece,
    cost: f64,
}

pub fn plan(k: &DropConstants, board: &Board, piece: &Piece, next_kind: usize) -> Plan {
    let with_next = |placement: Placement| {
        let board = after(k, board, &placement.landed);
        let next = placements(k, &board, &Piece::spawned(next_kind, &board));
        let cost =
            landing_cost(&board, &placement.landed) + next.first().map_or(f64::INFINITY, |best| best.cost);
        Placement { cost, ..placement }
    };
    let shortlist = placements(k, board, piece).into_iter().take(SHORTLIST).map(with_next);
    let best = shortlist.min_by(|a, b| a.cost.total_cmp(&b.cost));
    best.map_or(Plan { turns: 0, column: piece.at.x }, |best| Plan {
        turns: best.turns,
        column: best.landed.at.x,
    })
}

/// Everywhere that the piece gets by turning, shifting and dropping, best first.
fn placements(k: &DropConstants, board: &Board, piece: &Piece) -> Vec<Placement> {
    let (before, full) = (bit_rows(board), (1 << board.size().x) - 1);
    let (mut placements, mut tried) = (Vec::new(), Vec::new());
    let start = piece.fits(IVec2::ZERO, board).then(|| piece.clone());
    let turned = std::iter::successors(start, |piece| piece.turn(Probe::OFF, k, board).result());
    for (turns, mut piece) in (0..4).zip(turned) {
        piece.shape.sort_by_key(IVec2::to_array);
        if tried.contains(&piece.shape) {
            continue;
        }
        while piece.try_move(IVec2::NEG_X, board) {}
        loop {
            let (landed, mut rows) = (piece.landed(board), before.clone());
            landed.cells().for_each(|at| rows[at.y as usize] |= 1 << at.x);
            if rows.contains(&full) {
                rows = bit_rows(&after(k, board, &landed));
            }
            let cost = landing_cost(board, &landed) + board_cost(&rows, board.size().x);
            placements.push(Placement { turns, landed, cost });
            if !piece.try_move(IVec2::X, board) {
                break;
            }
        }
        tried.push(piece.shape);
    }
    placements.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    placements
}

/// The board once the piece has locked and every chain has run.
fn after(k: &DropConstants, board: &Board, landed: &Piece) -> Board {
    let mut board = board.clone();
    board.lock(landed.kind, landed.cells());
    while let rows @ [_, ..] = board.full_rows().as_slice() {
        board.clear(rows, k.cascade);
        while k.cascade && board.sink() {}
    }
    board
}

/// One number a row, with a bit for each filled cell.
fn bit_rows(board: &Board) -> Vec<u32> {
    let mut rows = vec![0; board.size().y as usize];
    board.filled().for_each(|(at, _)| rows[at.y as usize] |= 1 << at.x);
    rows
}

// The weights below were found by a search for the longest games on the default board.

fn landing_cost(board: &Board, landed: &Piece) -> f64 {
    1.7 * (f64::from(board.size().y - landed.at.y) - f64::from(landed.size().y) / 2.0)
}

fn board_cost(rows: &[u32], columns: i32) -> f64 {
    let between_walls = |row: u32| u64::from(row) << 1 | 1 | 2 << columns;
    let edges = |row: u64| (row ^ row >> 1).count_ones();
    let (mut covered, mut cost) = (0, 0.0);
    for (depth, &row) in rows.iter().enumerate() {
        let holes = (covered & !row).count_ones();
        covered |= row;
        let skyline = between_walls(covered);
        let wells = (!skyline & skyline << 1 & skyline >> 1).count_ones();
        cost += 19.7 * f64::from(holes > 0)
            + 5.1 * f64::from(holes)
            + 1.9 * f64::from(edges(between_walls(row)))
            + 1.2 * f64::from(edges(skyline))
            + 1.7 * f64::from(wells)
            + 0.22 * f64::from(row.count_ones()) * (rows.len() - depth) as f64;
    }
    cost
}
