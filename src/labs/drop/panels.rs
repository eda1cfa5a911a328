//! Beside the board: the bag on the left; the level, the comebacks and the last turn on the right. On an upright phone
//! only the next piece and the level are shown, above the board.

use glam::{DVec2, IVec2, dvec2};

use super::{
    DropConstants, formulas,
    kinds::COLOURS,
    layout::{PANEL_WIDTH, RIM},
    piece::{self, Piece, Turn},
    state::BrickDrop,
};
use crate::{
    draw::{Anchor, View},
    formula::Probe,
    labs::arcade::Stage,
    schema::{Ink, Reading, Rgb, toy},
};

/// Of the cards above the board, as a share of its width.
pub const STRIP_HEIGHT: f64 = 0.44;

pub fn are_above(view: &View) -> bool {
    view.size.y > 1.25 * view.size.x
}

/// A column of cards. Its own units are 22 to the board's height, x from its middle and y down from its top.
struct SidePanel<'a, 'b> {
    stage: &'a mut Stage<'b>,
    top: DVec2,
    unit: f64,
}

impl SidePanel<'_, '_> {
    const HALF_WIDTH: f64 = 5.5;

    fn at(&self, x: f64, y: f64) -> DVec2 {
        self.top + dvec2(x, -y) * self.unit
    }

    fn card(&mut self, from: f64, to: f64, title: &str) {
        let (min, max) = (self.at(-Self::HALF_WIDTH, to), self.at(Self::HALF_WIDTH, from));
        self.stage.flat_rect(min, max, self.stage.view.theme.backdrop);
        self.caption(0.0, from + 0.9, title);
    }

    fn caption(&mut self, x: f64, y: f64, words: &str) {
        let at = self.at(x, y);
        self.stage.drawing.label(at, Anchor::Centre, words).ink(Ink::Muted).width(12.0).fill(0.0);
    }

    /// Cells of side `cell`, in a frame of `frame` cells about `centre`.
    fn cells(&mut self, cells: &[IVec2], frame: IVec2, centre: DVec2, cell: f64, colour: Rgb) {
        for place in cells {
            let corner = centre + (place.as_dvec2() - frame.as_dvec2() / 2.0) * cell;
            let (min, max) = (self.at(corner.x, corner.y + cell), self.at(corner.x + cell, corner.y));
            self.stage.bevelled_rect(min, max, 0.12 * cell * self.unit, colour);
        }
    }

    fn piece(&mut self, kind: usize, centre: DVec2, cell: f64, faded: f64) {
        let (piece, colour) =
            (Piece::new(kind), COLOURS[kind].towards(self.stage.view.theme.backdrop, faded));
        self.cells(&piece.shape, piece.size(), centre, cell, colour);
    }
}

pub fn draw(game: &BrickDrop, k: &DropConstants, stage: &mut Stage) {
    let size = game.board.size().as_dvec2();
    if are_above(stage.view) {
        let top = dvec2(0.25 * size.x, size.y + STRIP_HEIGHT * size.x);
        let mut panel = SidePanel { stage, top, unit: size.x / 23.0 };
        panel.card(0.0, 9.0, "Next");
        panel.piece(game.bag.next(), dvec2(0.0, 5.2), 1.5, 0.0);
        panel.top.x = 0.75 * size.x;
        return progress(game, k, &mut panel);
    }
    let out = (PANEL_WIDTH * size.y + RIM) / 2.0;
    let mut panel = SidePanel { stage, top: dvec2(-out, size.y), unit: size.y / 22.0 };
    panel.card(0.0, 6.0, "Next");
    panel.piece(game.bag.next(), dvec2(0.0, 3.7), 1.1, 0.0);
    if panel.stage.view.shows("bag") {
        bag(game, &mut panel);
    }
    panel.top.x = size.x + out;
    progress(game, k, &mut panel);
    if panel.stage.view.shows("turn") {
        panel.card(9.6, 22.5, "Last turn");
        match &game.last_turn {
            Some((_, turn)) => last_turn(turn, k, &mut panel),
            None => panel.caption(0.0, 16.0, "none yet"),
        }
    }
}

/// In the order of dealing, with those that are gone faded.
fn bag(game: &BrickDrop, panel: &mut SidePanel) {
    const MOST_SHOWN: usize = 12;
    panel.card(6.6, 22.5, "The bag");
    let first = game.bag.dealt / MOST_SHOWN * MOST_SHOWN;
    let shown = &game.bag.kinds[first..game.bag.kinds.len().min(first + MOST_SHOWN)];
    let row_height = 13.6 / shown.len().div_ceil(2).max(4) as f64;
    for (place, &kind) in shown.iter().enumerate() {
        let centre = dvec2(5.0 * (place % 2) as f64 - 2.5, 8.4 + row_height * ((place / 2) as f64 + 0.5));
        panel.piece(kind, centre, 0.2 * row_height, if first + place < game.bag.dealt { 0.85 } else { 0.0 });
        if first + place == game.bag.dealt {
            let (middle, half) = (panel.at(centre.x, centre.y), dvec2(2.3, 0.46 * row_height) * panel.unit);
            panel.stage.drawing.rectangle(middle, half, 0.0).ink(Ink::Muted).width(1.0);
        }
    }
}

fn progress(game: &BrickDrop, k: &DropConstants, panel: &mut SidePanel) {
    panel.card(0.0, 9.0, "Level");
    let (at, unit, theme) = (panel.at(0.0, 3.6), panel.unit, panel.stage.view.theme);
    panel.stage.brick_digits(
        Reading::new(formulas::level::QUANTITY, game.level.into()),
        1,
        at,
        0.68 * unit,
        toy::ORANGE,
    );
    panel.caption(0.0, 6.4, "Comebacks");
    let spacing = (10.0 / f64::from(k.comebacks_needed)).min(1.4);
    for pip in 0..k.comebacks_needed {
        let at = panel.at((f64::from(pip) - f64::from(k.comebacks_needed - 1) / 2.0) * spacing, 7.8);
        if pip < game.comebacks_in_level {
            panel.stage.toys.ball(at, 0.45 * unit, toy::RED);
        } else {
            let is_armed = game.armed && pip == game.comebacks_in_level;
            let colour = theme.backdrop.towards(if is_armed { toy::RED } else { theme.ground }, 0.45);
            panel.stage.disc(at, 0.45 * unit, colour);
        }
    }
}

/// The piece in its square before and after, with one cell to follow, and a map of the kicks.
fn last_turn(turn: &Turn, k: &DropConstants, panel: &mut SidePanel) {
    const SQUARE: f64 = 3.8;
    let (piece, theme) = (&turn.before, panel.stage.view.theme);
    let side = IVec2::splat(piece.size().max_element());
    for (x, cells) in [(-3.0, piece.shape.clone()), (3.0, piece.turned_in_square(Probe::OFF))] {
        let (centre, cell) = (dvec2(x, 13.7), SQUARE / f64::from(side.x));
        panel.cells(&cells, side, centre, cell, COLOURS[piece.kind]);
        panel.cells(
            &cells[cells.len() - 1..],
            side,
            centre,
            cell,
            COLOURS[piece.kind].towards(toy::WHITE, 0.65),
        );
        let (middle, half) = (panel.at(x, centre.y), DVec2::splat(panel.unit * SQUARE / 2.0));
        panel.stage.drawing.rectangle(middle, half, 0.0).ink(Ink::Purple).width(1.5);
    }
    let (from, to) = (panel.at(-0.75, 13.7), panel.at(0.8, 13.7));
    panel.stage.drawing.arrow(from, to).ink(Ink::Orange).width(2.0);

    panel.caption(0.0, 17.0, "Kicks tried");
    let spacing = (10.0 / f64::from(2 * k.kick_reach + 1)).min(1.8);
    for kick in piece::kicks(k) {
        let at = panel.at(spacing * f64::from(kick.x), 20.9 + 1.8 * f64::from(kick.y));
        let half = dvec2(0.44 * spacing, 0.8) * panel.unit;
        let (ink, sign) = match (turn.taken == Some(kick), turn.blocked.contains(&kick)) {
            (true, _) => (Ink::Green, "✓"),
            (_, true) => (Ink::Red, "×"),
            _ => (Ink::Muted, ""),
        };
        panel.stage.flat_rect(at - half, at + half, theme.backdrop.towards(theme.ink(ink), 0.18));
        panel.stage.drawing.label(at, Anchor::Centre, sign).ink(ink).width(15.0).fill(0.0);
    }
}
