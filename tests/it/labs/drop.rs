//! The bag, turns and kicks, cascades and comebacks.

use std::collections::BTreeSet;

use bricklab::{
    draw::Touch,
    lab::{Random, Stream},
    labs::drop::DropScene,
};
use glam::dvec2;

use super::player::Player;
use crate::support::built_in;

const NAMES: [&str; 6] = ["domino", "square", "u", "hook", "double_t", "m"];
const CELLS: [f64; 6] = [2.0, 4.0, 5.0, 6.0, 7.0, 8.0];

fn place(game: &Player) -> [f64; 2] {
    game.get(["piece_column", "piece_row"])
}

/// The board, with `#` for every cell.
fn outline(game: &Player) -> Vec<String> {
    game.scene::<DropScene>().board.iter().map(|row| row.replace(char::is_alphabetic, "#")).collect()
}

fn tap_all(game: &mut Player, keys: &[(&str, u32)]) {
    keys.iter().for_each(|&(key, times)| (0..times).for_each(|_| game.tap(key)));
}

/// With its first piece well down in the open.
fn in_the_open(name: &str, constants: &str) -> Player {
    let mut game = Player::new("drop", 1, &format!("first_pieces = ['{name}']\n[constants]\n{constants}"));
    game.press("soft_drop");
    game.wait_until(1.0, |game| place(game)[1] == 8.0);
    game.release("soft_drop");
    game
}

#[test]
fn every_eight_pieces_are_one_bag() {
    let mut orders = BTreeSet::new();
    for seed in 0..40 {
        let mut game = Player::new("drop", seed, "[constants]\ncolumns = 30\nrows = 40");
        for _ in 0..3 {
            let mut bag = [0, 1, 2, 3, 4, 5, 6, 7].map(|piece| {
                let kind = game.value("kind") as usize;
                tap_all(
                    &mut game,
                    &[(["left", "right"][piece % 2], 3 * (piece as u32 / 2 + 1)), ("hard_drop", 1)],
                );
                kind
            });
            orders.insert(bag);
            bag.sort_unstable();
            assert_eq!(bag, [0, 0, 1, 1, 2, 3, 4, 5]);
        }
    }
    assert!(orders.len() > 110, "{} orders in 120 bags", orders.len());
}

#[test]
fn four_turns_in_the_open_return_a_piece_to_its_place() {
    for name in NAMES {
        let (mut turned, mut untouched) = (in_the_open(name, ""), in_the_open(name, ""));
        tap_all(&mut turned, &[("turn", 4)]);
        assert_eq!(place(&turned), place(&untouched), "{name}");
        turned.tap("hard_drop");
        untouched.tap("hard_drop");
        assert_eq!(outline(&turned), outline(&untouched), "{name}");
    }
}

#[test]
fn a_floor_makes_a_spinning_piece_drift() {
    let mut game = in_the_open("u", "rounding = 'floor'");
    let [column, row] = place(&game);
    tap_all(&mut game, &[("turn", 4)]);
    assert_eq!(place(&game), [column - 2.0, row - 2.0]);
}

#[test]
fn a_turn_is_clockwise_and_a_wall_kicks_it() {
    let mut game = in_the_open("m", "");
    tap_all(&mut game, &[("turn", 1), ("right", 10)]);
    let mut upright = game.clone();
    upright.tap("hard_drop");
    let right_edge: Vec<String> = outline(&upright).iter().map(|row| row[13..].to_owned()).collect();
    assert_eq!(right_edge, ["##", ".#", "##", ".#", "##"]);
    // Centred, it would stick out by two columns.
    game.tap("turn");
    assert_eq!(place(&game), [10.0, 8.0]);
}

#[test]
fn a_piece_cannot_climb_for_ever() {
    for name in NAMES {
        let mut game = in_the_open(name, "");
        while game.value("pieces") == 1.0 {
            assert!(game.steps() < 30 * 120, "{name}");
            game.tap("turn");
        }
    }
}

#[test]
fn cells_are_made_only_by_a_lock_and_lost_only_by_a_clear() {
    let mut rows_cleared = 0.0;
    for seed in 0..25 {
        let narrow = "[constants]\ncolumns = 6\nclear_time = 0.05\nmove_time = 0.01\nsoft_time = 0.01";
        // Random keys seldom fill a row.
        let mode = format!("autoplay = {}\ncascade = {}", seed % 2 == 0, seed % 5 > 0);
        let mut game = Player::new("drop", seed, &format!("{narrow}\n{mode}"));
        let mut random = Random::new(seed, Stream::Rules);
        // The cells of all the pieces before the one in play.
        let mut dealt = 0.0;
        while !game.is_over() && game.steps() < 1500 {
            let [pieces, kind] = game.get(["pieces", "kind"]);
            game.tap(random.pick(&["left", "left", "right", "right", "left", "right", "turn", "hard_drop"]));
            let [cells, rows, pieces_now] = game.get(["cells", "rows_cleared", "pieces"]);
            let (accounted, locked) = (cells + 6.0 * rows, dealt + CELLS[kind as usize]);
            assert!(accounted == locked || accounted == dealt && pieces_now == pieces);
            dealt = if pieces_now > pieces { locked } else { dealt };
        }
        rows_cleared += game.value("rows_cleared");
    }
    assert!(rows_cleared >= 100.0, "{rows_cleared}");
}

#[test]
fn groups_that_only_hold_each_other_fall_together() {
    let mut game = Player::new("drop", 1, "board = ['aaa.', 'abbb', 'aa.b', '.bbb', '.', '.', 'c']");
    game.wait_until(1.0, |game| game.value("pieces") == 1.0);
    let corner: Vec<String> = outline(&game).iter().map(|row| row[..4].to_owned()).collect();
    assert_eq!(corner, ["###.", "####", "##.#", "####"]);
}

#[test]
fn a_chain_counts_each_clear_and_starts_again_with_the_next_piece() {
    let mut game = Player::of(built_in("drop/chain"));
    game.tap("hard_drop");
    for links in [1.0, 2.0, 3.0] {
        game.wait_until(5.0, |game| game.value("rows_cleared") == links);
        assert_eq!(game.value("chain"), links);
    }
    game.wait_until(5.0, |game| game.value("pieces") == 2.0);
    game.tap("hard_drop");
    assert_eq!(game.get(["chain", "rows_cleared"]), [0.0, 3.0]);
}

#[test]
fn a_comeback_needs_the_line_from_below_and_then_the_floor() {
    // The line is 6 rows from the top: 16 from the floor.
    let tower = vec!["'......a'"; 15].join(",");
    let scene =
        format!("board = [{tower}]\nfirst_pieces = ['domino', 'domino', 'domino', 'domino', 'domino']");
    for (needed, level) in [(5, 1.0), (1, 2.0)] {
        let mut game = Player::new("drop", 1, &format!("{scene}\n[constants]\ncomebacks_needed = {needed}"));
        let moves = [
            (("left", 6), [0.0, 0.0]),
            (("left", 0), [1.0, 0.0]),
            (("left", 6), [1.0, 0.0]),
            (("right", 6), [0.0, 1.0]),
            // The stack has stayed at the line, so it has not reached it again.
            (("right", 3), [0.0, 1.0]),
        ];
        for (shift, expected) in moves {
            tap_all(&mut game, &[shift, ("hard_drop", 1)]);
            assert_eq!(game.get(["armed", "comebacks"]), expected, "after {shift:?}");
        }
        assert_eq!(game.value("level"), level);
    }
}

#[test]
fn the_pointer_drags_taps_and_swipes() {
    let mut game = Player::new("drop", 1, "first_pieces = ['domino']");
    let stroke = |game: &mut Player, by, tap| {
        let from = dvec2(7.0, 12.0);
        game.touch(Touch::Press, from);
        game.touch(Touch::Drag { by }, from + by);
        game.touch(Touch::Release { tap }, from + by);
    };
    stroke(&mut game, dvec2(-3.1, 0.4), false);
    stroke(&mut game, dvec2(0.0, 0.0), true);
    stroke(&mut game, dvec2(1.0, -5.0), false);
    assert_eq!(outline(&game), ["...#..........."; 2]);
}

#[test]
fn autoplay_clears_rows_for_minutes() {
    for seed in 0..12 {
        let mut game = Player::new("drop", seed, "[constants]\nautoplay = true");
        game.wait(180.0);
        assert!(
            !game.is_over() && game.value("rows_cleared") >= 30.0,
            "{seed}: {:?}",
            game.get(["rows_cleared", "pieces"])
        );
    }
}

#[test]
fn a_faulty_board_is_refused_with_its_place() {
    let refusal = |board: &str| {
        bricklab::preset::Document::parse("test", &format!("lab = 'drop'\nboard = [{board}]"))
            .err()
            .unwrap()
            .to_string()
    };
    assert!(refusal("'aa', 'a7'").contains("`7` in column 1 is not a letter from a to z or `.`"));
    assert!(refusal(&format!("'{}'", "a".repeat(31))).contains("at most 30 columns and 40 rows"));
}

#[test]
fn a_piece_that_has_locked_has_no_place() {
    let mut game = Player::new("drop", 1, "board = ['aaaaaa..bbbbbbb']\nfirst_pieces = ['domino']");
    game.tap("hard_drop");
    assert_eq!(game.value("cleared"), 1.0);
    assert!(place(&game).iter().all(|value| value.is_nan()));
    game.wait_until(1.0, |game| place(game)[1] == 0.0);
}
