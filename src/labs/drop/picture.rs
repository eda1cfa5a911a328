//! The board, with y up from its bottom left and one unit a cell.

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::{
    DropConstants,
    board::{Board, SIDES},
    formulas,
    kinds::COLOURS,
    layout::{PANEL_WIDTH, RIM},
    panels,
    piece::Piece,
    series::chain,
    state::{BrickDrop, DropPhase},
};
use crate::{
    draw::{Anchor, Drawing, Mark, Solid, View},
    formula::{
        Probe,
        math::{clamp, sin},
    },
    lab::Overlay,
    labs::arcade::Stage,
    schema::{Ink, Reading, Rgb, seconds, step_at, toy},
};

pub const OVERLAYS: &[Overlay] = &[
    Overlay { key: "bag", label: "The bag", on_at_start: true },
    Overlay { key: "turn", label: "The turn and its kicks", on_at_start: true },
    Overlay { key: "groups", label: "Groups and their support", on_at_start: true },
    Overlay { key: "danger", label: "The danger line's rule", on_at_start: true },
    Overlay { key: "landing", label: "Where the piece will land", on_at_start: true },
];

/// The same as `Toys` gives a brick's edges.
const BEVEL: f64 = 0.13;

pub fn stage<'a>(game: &BrickDrop, view: &'a View) -> Stage<'a> {
    let size = game.board.size().as_dvec2();
    let margin = if panels::are_above(view) {
        dvec2(RIM + 0.2, panels::STRIP_HEIGHT * size.x)
    } else {
        dvec2(PANEL_WIDTH * size.y, 0.1)
    };
    Stage::new((dvec2(-margin.x, -RIM - 0.2), size + margin), 1.0, game.steps, view)
}

fn centre(board: &Board, cell: IVec2) -> DVec2 {
    dvec2(f64::from(cell.x) + 0.5, f64::from(board.size().y - cell.y) - 0.5)
}

pub fn draw(game: &BrickDrop, k: &DropConstants, view: &View, probe: Probe) -> Drawing {
    let (mut stage, board) = (stage(game, view), &game.board);
    well(game, k, &mut stage);
    // Between steps as well, so that slow motion stays smooth.
    let waited = (seconds(game.waited) + stage.now - seconds(game.steps)).max(0.0);
    let full_rows = if let DropPhase::Clearing(rows) = &game.phase { rows.as_slice() } else { &[] };
    let sunk = clamp(waited / seconds(step_at(k.cascade_time)), 0.0, 1.0);
    for group in board.groups() {
        let hangs = group.rests_at.is_none() && game.phase == DropPhase::Cascading;
        let offset = if hangs { DVec2::NEG_Y * sunk } else { DVec2::ZERO };
        let cells: Vec<IVec2> =
            group.cells.iter().copied().filter(|cell| !full_rows.contains(&cell.y)).collect();
        let greyed = if game.is_over() { (waited / 0.8).min(1.0) * 0.55 } else { 0.0 };
        draw_group(&mut stage, board, &cells, offset, COLOURS[group.kind].towards(toy::GREY, greyed));
        match group.rests_at {
            _ if !view.shows("groups") => {}
            Some(cell) if cells.contains(&cell) => {
                let foot = centre(board, cell) - DVec2::Y * 0.5;
                let corners = [dvec2(-0.22, 0.0), dvec2(0.22, 0.0), dvec2(0.0, 0.32)];
                stage
                    .drawing
                    .polygon(corners.map(|corner| foot + corner))
                    .colour(toy::BLACK)
                    .width(0.0)
                    .fill(0.55);
            }
            Some(_) => {}
            None => outline(&mut stage.drawing, board, &cells, offset, |mark| _ = mark.width(2.0)),
        }
    }
    if !full_rows.is_empty() {
        slide_out(game, full_rows, formulas::slid_out(probe, k, waited), &mut stage);
    }
    match game.phase {
        DropPhase::Falling => falling(game, &mut stage),
        DropPhase::NoRoom => {
            outline_piece(&mut stage.drawing, board, &game.piece, Ink::Red, 1.0);
        }
        _ => {}
    }
    effects(game, &mut stage);
    panels::draw(game, k, &mut stage);
    stage.finish()
}

fn well(game: &BrickDrop, k: &DropConstants, stage: &mut Stage) {
    let (theme, size) = (stage.view.theme, game.board.size().as_dvec2());
    let rows = formulas::danger_line(Probe::OFF, k, game.level.into());
    let line = (size.y - rows).max(0.0);
    let alarm = if game.armed { 0.2 + 0.05 * sin(5.0 * stage.now) } else { 0.07 };
    for column in (0..game.board.size().x).map(f64::from) {
        let stripe = theme.backdrop.towards(theme.ground, 0.07 * (column % 2.0));
        stage.flat_rect(dvec2(column, 0.0), dvec2(column + 1.0, line), stripe);
        stage.flat_rect(dvec2(column, line), dvec2(column + 1.0, size.y), stripe.towards(toy::RED, alarm));
    }
    stage.foreground_rect(dvec2(size.x / 2.0, line), dvec2(size.x, 0.12), 0.0, toy::RED, 1.0);
    for left in [-RIM, size.x] {
        stage.masonry(dvec2(left, 0.0), dvec2(left + RIM, size.y), dvec2(RIM, 2.0), theme.ground);
    }
    stage.toys.brick(dvec2(size.x, -RIM) / 2.0, dvec2(size.x + 1.98 * RIM, RIM), 0.0, theme.ground);
    if stage.view.shows("danger") {
        let reading = Reading::new(formulas::danger_line::QUANTITY, rows);
        stage.drawing.measure(dvec2(0.0, line + 0.7), Anchor::Right, "D", reading).width(11.0).fill(0.0);
        if game.armed && !game.is_over() {
            let at = dvec2(size.x, line + 0.7);
            stage.drawing.label(at, Anchor::Left, "Now reach the floor").ink(Ink::Red).width(11.0);
        }
    }
}

/// The stretches of cells that lie side by side, each as its first cell and its length.
fn runs(cells: &[IVec2]) -> impl Iterator<Item = (IVec2, f64)> {
    let firsts = cells.iter().filter(|&&cell| !cells.contains(&(cell - IVec2::X)));
    firsts.map(|&first| (first, (0..).take_while(|&x| cells.contains(&(first + ivec2(x, 0)))).count() as f64))
}

/// Draws cells as one part: a brick for each run, and a patch over each seam between two.
fn draw_group(stage: &mut Stage, board: &Board, cells: &[IVec2], offset: DVec2, colour: Rgb) {
    let middle = |first: IVec2, length: f64| centre(board, first) + offset + DVec2::X * (length - 1.0) / 2.0;
    for (first, length) in runs(cells) {
        stage.toys.brick(middle(first, length), dvec2(length, 1.0), 0.0, colour);
    }
    let joined: Vec<IVec2> =
        cells.iter().copied().filter(|&cell| cells.contains(&(cell + IVec2::Y))).collect();
    for (first, length) in runs(&joined) {
        let seam = (middle(first, length) - DVec2::Y / 2.0).extend(0.1);
        let size = dvec2(length - 2.0 * BEVEL, 2.2 * BEVEL).extend(stage.toys.depth());
        stage.toys.boxes.push(Solid::new(seam, size, colour));
    }
}

fn outline(drawing: &mut Drawing, board: &Board, cells: &[IVec2], offset: DVec2, style: impl Fn(&mut Mark)) {
    for &cell in cells {
        for side in SIDES {
            if !cells.contains(&(cell + side)) {
                let middle = centre(board, cell).midpoint(centre(board, cell + side)) + offset;
                let along = side.perp().as_dvec2() / 2.0;
                style(drawing.line([middle - along, middle + along]));
            }
        }
    }
}

fn outline_piece(drawing: &mut Drawing, board: &Board, piece: &Piece, ink: Ink, opacity: f64) {
    let cells: Vec<IVec2> = piece.cells().collect();
    outline(drawing, board, &cells, DVec2::ZERO, |mark| _ = mark.ink(ink).opacity(opacity as f32));
}

/// Rows leave to the right and the left in turn, flashing white and fading.
fn slide_out(game: &BrickDrop, rows: &[i32], share: f64, stage: &mut Stage) {
    let board = &game.board;
    for (at, cell) in board.filled().filter(|(at, _)| rows.contains(&at.y)) {
        let way = if at.y % 2 == 0 { 1.0 } else { -1.0 };
        let place = centre(board, at) + DVec2::X * way * share * f64::from(board.size().x);
        let colour = COLOURS[usize::from(cell.kind)].towards(toy::WHITE, 0.6 * (1.0 - share).powi(8));
        stage.foreground_rect(place, DVec2::splat(0.92), 0.0, colour, (1.0 - share).max(0.0));
    }
}

fn falling(game: &BrickDrop, stage: &mut Stage) {
    let (board, piece, colour) = (&game.board, &game.piece, COLOURS[game.piece.kind]);
    draw_group(stage, board, &piece.cells().collect::<Vec<_>>(), DVec2::ZERO, colour);
    if stage.view.shows("landing") {
        let shadow: Vec<IVec2> = piece.landed(board).cells().collect();
        for middle in shadow.iter().map(|&cell| centre(board, cell)) {
            stage.flat_rect(middle - 0.5, middle + 0.5, stage.view.theme.backdrop.towards(colour, 0.2));
        }
        outline(&mut stage.drawing, board, &shadow, DVec2::ZERO, |mark| _ = mark.colour(colour).width(1.0));
    }
    if let Some((time, turn)) = game.last_turn.as_ref().filter(|_| stage.view.shows("turn"))
        && let Some(faded) = stage.progress(*time, 0.7)
    {
        for &kick in &turn.blocked {
            outline_piece(&mut stage.drawing, board, &turn.turned.moved(kick), Ink::Red, 0.8 * (1.0 - faded));
        }
    }
}

fn effects(game: &BrickDrop, stage: &mut Stage) {
    let (time, cells) = &game.lock_sparks;
    if let Some(done) = stage.progress(*time, 0.3) {
        for foot in cells.iter().map(|&cell| centre(&game.board, cell) - DVec2::Y / 2.0) {
            for ray in [0.3, 1.1, 2.04, 2.84].map(DVec2::from_angle) {
                let spark = [0.15, 0.45].map(|from| foot + ray * (from + 0.5 * done));
                stage.drawing.line(spark).opacity((1.0 - done) as f32);
            }
        }
    }
    let middle = game.board.size().as_dvec2() * dvec2(0.5, 0.6);
    if game.chain > 1 && matches!(game.phase, DropPhase::Clearing(_) | DropPhase::Cascading) {
        let reading = Reading::new(chain::QUANTITY, game.chain.into());
        stage.drawing.measure(middle, Anchor::Below, "Chain", reading).width(22.0);
    }
    if let Some((time, banner)) = game.banner {
        stage.floating_text(banner.text(), middle, 24.0, time);
    }
}
