//! From one piece to the next: falling, locking, clearing, cascading and the comeback.

use glam::IVec2;

use super::{
    DropConstants, autoplay,
    formulas::{self, CASCADE},
    input::Moves,
    piece::Piece,
    state::{Banner, BrickDrop, DropPhase},
};
use crate::{
    formula::Probe,
    schema::{seconds, step_at},
};

/// The kind that looks the same after a turn.
const SQUARE: usize = 1;

impl BrickDrop {
    pub(super) fn advance(&mut self, k: &DropConstants, moves: Moves, probe: Probe) {
        let fall_time = formulas::fall_time(probe, k, self.level.into());
        formulas::danger_line(probe, k, self.level.into());
        self.waited += u64::from(self.has_begun || self.phase != DropPhase::Falling);
        match &self.phase {
            DropPhase::Falling if k.autoplay => {
                let plan = self
                    .plan
                    .get_or_insert_with(|| autoplay::plan(k, &self.board, &self.piece, self.bag.next()));
                let moves = plan.follow(&self.piece, self.steps.is_multiple_of(step_at(k.move_time)));
                self.fall(k, moves, fall_time, probe);
            }
            DropPhase::Falling => {
                self.plan = None;
                self.fall(k, moves, fall_time, probe);
            }
            DropPhase::Clearing(rows) if self.waited >= step_at(k.clear_time) => {
                self.rows_cleared += rows.len() as u32;
                self.board.clear(rows, k.cascade);
                self.settle(k, probe);
            }
            DropPhase::Cascading if self.waited >= step_at(k.cascade_time) => {
                self.board.sink();
                self.settle(k, probe);
            }
            DropPhase::Cascading => probe.line(CASCADE, 3),
            DropPhase::Clearing(_) | DropPhase::ReachedTheTop | DropPhase::NoRoom => {}
        }
    }

    fn enter(&mut self, phase: DropPhase) {
        (self.phase, self.waited) = (phase, 0);
    }

    fn fall(&mut self, k: &DropConstants, moves: Moves, fall_time: f64, probe: Probe) {
        if moves.turn && self.piece.kind != SQUARE {
            let turn = self.piece.turn(probe, k, &self.board);
            self.piece = turn.result().unwrap_or_else(|| turn.before.clone());
            self.last_turn = Some((seconds(self.steps), turn));
        }
        for _ in 0..moves.shift.abs() {
            self.piece.try_move(IVec2::X * moves.shift.signum(), &self.board);
        }
        let interval = if moves.soft_drop { fall_time.min(k.soft_time) } else { fall_time };
        if moves.hard_drop {
            self.piece = self.piece.landed(&self.board);
            self.lock(k, probe);
        } else if self.waited >= step_at(interval) {
            self.waited = 0;
            if !self.piece.try_move(IVec2::Y, &self.board) {
                self.lock(k, probe);
            }
        }
    }

    fn lock(&mut self, k: &DropConstants, probe: Probe) {
        let resting = self.piece.cells().filter(|&cell| !self.board.is_free(cell + IVec2::Y));
        self.lock_sparks = (seconds(self.steps), resting.collect());
        self.board.lock(self.piece.kind, self.piece.cells());
        (self.chain, self.plan) = (0, None);
        self.settle(k, probe);
    }

    /// Decides what comes after the board has changed.
    pub(super) fn settle(&mut self, k: &DropConstants, probe: Probe) {
        if k.cascade && !self.board.hanging().is_empty() {
            probe.line(CASCADE, 2);
            return self.enter(DropPhase::Cascading);
        }
        self.update_comeback(k, probe);
        let rows = self.board.full_rows();
        probe.line(CASCADE, if rows.is_empty() { 4 } else { 0 });
        if !rows.is_empty() {
            self.chain += 1;
            self.enter(DropPhase::Clearing(rows));
        } else if self.board.top_row() == 0 {
            self.enter(DropPhase::ReachedTheTop);
        } else {
            self.piece = Piece::spawned(self.bag.deal(probe, k, &mut self.random), &self.board);
            self.pieces += 1;
            let fits = self.piece.fits(IVec2::ZERO, &self.board);
            self.enter(if fits { DropPhase::Falling } else { DropPhase::NoRoom });
        }
    }

    fn update_comeback(&mut self, k: &DropConstants, probe: Probe) {
        if self.armed && self.board.last_piece_touches_the_floor() {
            self.armed = false;
            self.comebacks += 1;
            self.comebacks_in_level += 1;
            self.banner = Some((seconds(self.steps), Banner::Comeback));
            if self.comebacks_in_level >= k.comebacks_needed {
                (self.level, self.comebacks_in_level) = (self.level + 1, 0);
                self.banner = Some((seconds(self.steps), Banner::NextLevel));
            }
        }
        let line = formulas::danger_line(probe, k, self.level.into());
        let in_danger = formulas::in_danger(probe, self.board.top_row().into(), line);
        self.armed |= in_danger && !self.was_in_danger;
        self.was_in_danger = in_danger;
    }
}
