//! The cut, the combo and the miss.

use bricklab::{
    draw::Touch,
    lab::{Random, Stream},
    labs::stack::StackScene,
    simulation::{Input, Simulation},
};
use glam::DVec2;

use super::player::Player;
use crate::support::{parse, series};

/// Drops the brick within half a step of `offset` from the top of the tower, and returns the true offset.
fn drop_at(game: &mut Player, offset: f64) -> f64 {
    game.wait_until(10.0, |game| (game.value("offset") - offset).abs() <= game.value("speed") / 239.0);
    let offset = game.value("offset");
    game.tap("drop");
    offset
}

fn top(game: &Player) -> (f64, f64) {
    (*game.scene::<StackScene>().tower.last().unwrap()).into()
}

#[test]
fn the_kept_and_the_fallen_width_add_up_to_the_brick() {
    for seed in 0..30 {
        let (mut game, mut random) = (Player::new("stack", seed, ""), Random::new(seed, Stream::Rules));
        while game.value("width") > 30.0 {
            let (left, width) = top(&game);
            let offset = drop_at(&mut game, random.between(8.0, 0.6 * width) * random.pick(&[-1.0, 1.0]));
            let ((kept_left, kept), fallen) = (top(&game), game.value("fallen"));
            assert!((kept + fallen - width).abs() < 1e-9 && (fallen - offset.abs()).abs() < 1e-9);
            assert!((kept_left - left - offset.max(0.0)).abs() < 1e-9);
        }
    }
}

#[test]
fn a_combo_of_three_regrows_about_the_centre_up_to_its_share_of_the_field() {
    let mut game = Player::new("stack", 1, "[constants]\nstart_width = 235");
    for (combo, width) in (1..).zip([235.0, 235.0, 247.0, 259.0, 271.0, 283.0, 288.0, 288.0]) {
        drop_at(&mut game, 2.0);
        assert_eq!(game.get(["combo", "width", "fallen"]), [combo.into(), width, 0.0]);
        assert_eq!(top(&game).0 + width / 2.0, 240.0);
        assert_eq!(game.value("speed"), 170.0 + 10.0 * f64::from(combo));
    }
    let offset = drop_at(&mut game, 7.0);
    assert_eq!(game.value("combo"), 0.0);
    drop_at(&mut game, 0.0);
    assert_eq!(game.value("combo"), 1.0);
    assert!((game.value("width") - (288.0 - offset)).abs() < 1e-9);
}

#[test]
fn a_miss_ends_the_game() {
    for side in [-1.0, 1.0] {
        let mut game = Player::new("stack", 1, "");
        drop_at(&mut game, 0.0);
        drop_at(&mut game, side * 195.0);
        assert!(game.is_over());
        game.wait(1.0);
        game.tap("drop");
        assert_eq!(game.get(["height", "missed", "fallen"]), [1.0, 1.0, 192.0]);
    }
}

#[test]
fn the_brick_turns_with_three_tenths_of_it_past_an_edge() {
    let mut game = Player::new("stack", 1, "");
    let offsets = (0..1500).map(|_| {
        game.step();
        game.value("offset")
    });
    let (leftmost, rightmost) =
        offsets.fold((0.0, 0.0), |(low, high), offset| (offset.min(low), offset.max(high)));
    for reach in [-leftmost, rightmost] {
        assert!((reach - (144.0 + 0.3 * 192.0)).abs() <= 170.0 / 120.0, "{reach}");
    }
}

#[test]
fn a_click_drops_the_brick() {
    let mut game = Player::new("stack", 1, "");
    game.wait(1.0);
    game.touch(Touch::Press, DVec2::splat(100.0));
    assert_eq!(game.value("height"), 1.0);
}

#[test]
fn autoplay_builds_past_the_top_speed() {
    for seed in 0..10 {
        let mut game = Player::new("stack", seed, "[constants]\nautoplay = true");
        game.wait(30.0);
        assert_eq!(game.get(["speed", "missed"]), [520.0, 0.0]);
    }
}

#[test]
fn a_missed_brick_has_no_speed_and_no_window() {
    let mut game = Player::new("stack", 1, "tower = [[250, 20]]");
    game.tap("drop");
    assert_eq!(game.get(["missed", "speed"]), [1.0, 0.0]);
    assert!(game.value("window").is_nan());
}

#[test]
fn the_cards_cut_nothing_off_a_perfect_drop() {
    let mut simulation = Simulation::new(parse("lab = 'stack'").setup);
    while series(simulation.state(), "offset") < -4.0 {
        simulation.step();
    }
    simulation.input(Input::Press(0));
    simulation.step();
    assert_eq!(series(simulation.state(), "combo"), 1.0);
    assert!(simulation.probe_log().get("fallen").unwrap().result.number().abs() < 1e-9);
}
