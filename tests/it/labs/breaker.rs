//! Nothing is passed through at top speed, and the levels follow their rules.

use bricklab::{
    draw::{Gesture, Touch},
    geometry::Rect,
    lab::{Random, Stream},
    labs::breaker::BreakerScene,
    session::Session,
};
use glam::{DVec2, dvec2};

use super::player::Player;
use crate::support::{built_in, series, set};

const TOP_SPEED: f64 = 760.0;

/// A ball at top speed that is `distance` short of `target`, on a heading in radians from upright.
fn shot(bricks: &str, target: DVec2, heading: f64, distance: f64) -> Player {
    let way = DVec2::from_angle(-heading).rotate(DVec2::Y);
    let (ball, velocity) = (target - distance * way, TOP_SPEED * way);
    Player::new("breaker", 1, &format!("bricks = {bricks}\nball = {ball}\nball_velocity = {velocity}"))
}

fn ball(game: &Player) -> DVec2 {
    game.get(["ball_x", "ball_y"]).into()
}

fn bricks(game: &Player) -> Vec<Rect> {
    let rows = game.scene::<BreakerScene>().bricks;
    let cells = rows.iter().enumerate().flat_map(|(y, row)| {
        row.char_indices().filter(|&(_, sign)| sign != '.').map(move |(x, _)| dvec2(x as f64, y as f64))
    });
    let corner = |cell: DVec2| dvec2(56.0 * cell.x, 408.0 - 22.0 * cell.y);
    cells.map(|cell| Rect::from_corners(corner(cell), corner(cell) + dvec2(56.0, 22.0))).collect()
}

#[test]
fn a_row_turns_the_ball_back_at_faces_and_seams() {
    let mut random = Random::new(1, Stream::Rules);
    for trial in 0..300 {
        let x = 280.0 + [0.0, random.between(-8.0, 8.0), random.between(-28.0, 28.0)][trial % 3];
        let heading = if trial < 20 { 0.0 } else { random.between(-1.05, 1.05) };
        let mut game = shot("['1111111111']", dvec2(x, 401.0), heading, random.between(10.0, 30.0));
        game.wait_until(0.1, |game| game.value("broken") > 0.0);
        game.wait(0.1);
        assert!(game.value("broken") <= 2.0 && ball(&game).y < 380.0, "at {x} on {heading}");
    }
}

#[test]
fn a_corner_is_never_cut_through() {
    let mut random = Random::new(2, Stream::Rules);
    for _ in 0..300 {
        let (side, level) = (random.pick(&[-1.0, 1.0]), random.pick(&[-1.0, 1.0]));
        let corner = dvec2(308.0 + 28.0 * side, 397.0 + 11.0 * level);
        let inwards = dvec2(-side * random.unit(), -level * random.unit());
        let mut game =
            shot("['.', '.....9....']", corner, inwards.angle_to(DVec2::Y), random.between(12.0, 25.0));
        let (brick, mut hits) = (bricks(&game)[0], 0.0);
        for _ in 0..10 {
            game.step();
            hits += game.value("hits");
            assert!(ball(&game).distance(ball(&game).clamp(brick.min(), brick.max())) >= 7.0);
        }
        assert_eq!(hits, 1.0);
    }
}

#[test]
fn the_paddle_returns_every_ball_at_the_angle_of_its_place() {
    let mut random = Random::new(3, Stream::Rules);
    for _ in 0..300 {
        let (offset, heading) =
            (random.between(-1.0, 1.0), std::f64::consts::PI + random.between(-1.05, 1.05));
        let mut game = shot("['1']", dvec2(280.0 + 48.0 * offset, 51.0), heading, random.between(10.0, 30.0));
        game.wait(0.1);
        let velocity = game.scene::<BreakerScene>().ball_velocity;
        // The contact is found up to one sub-step late.
        let slack = 1.05 * TOP_SPEED / 360.0 / 48.0;
        assert!((velocity.angle_to(DVec2::Y) - 1.05 * offset).abs() <= slack, "{velocity} from {offset}");
        assert!((velocity.length() - TOP_SPEED).abs() < 1e-9);
    }
}

#[test]
fn in_long_rallies_at_top_speed_the_ball_is_never_in_a_brick_or_a_wall() {
    let preset = "bricks = ['9.9.9.9.9.', '.99..99..9', '9..9..9.9.', '..........', '99.999.999']
        [constants]\nautoplay = true\nbase_speed = 760\nfastest_serve = 760";
    for seed in 0..12 {
        let mut game = Player::new("breaker", seed, preset);
        let (mut standing, mut all_hits) = (bricks(&game), 0.0);
        for _ in 0..2400 {
            game.step();
            let [x, y, hits] = game.get(["ball_x", "ball_y", "hits"]);
            if hits > 0.0 {
                (standing, all_hits) = (bricks(&game), all_hits + hits);
            }
            assert!((7.0..=553.0).contains(&x) && y <= 473.0);
            assert!(standing.iter().all(|brick| !brick.contains(dvec2(x, y))));
        }
        assert!(all_hits >= 15.0);
    }
}

#[test]
fn autoplay_clears_level_3() {
    for seed in 0..30 {
        let mut game = Player::new("breaker", seed, "[constants]\nautoplay = true");
        for (level, rows, top_row) in [(2.0, 6, "2222222222"), (3.0, 7, "2222222222"), (4.0, 7, "2222222222")]
        {
            game.wait_until(150.0, |game| game.steps() % 60 == 0 && game.value("level") == level);
            let board = game.scene::<BreakerScene>().bricks;
            assert_eq!((board.len(), board[0].as_str()), (rows, top_row));
        }
        assert_eq!(game.value("broken"), 50.0 + 60.0 + 70.0);
    }
}

#[test]
fn three_lost_balls_end_the_game() {
    let mut game = Player::new("breaker", 1, "");
    for lives in [2.0, 1.0, 0.0] {
        game.touch(Touch::Hover, dvec2(100.0, 200.0));
        assert!((ball(&game).x - 100.0).abs() < 1e-6);
        game.touch(Touch::Release { tap: true }, dvec2(100.0, 200.0));
        assert!((game.value("speed") - 440.0).abs() < 1e-9);
        game.press("right");
        game.wait_until(10.0, |game| game.value("lives") == lives);
        game.release("right");
    }
    assert!(game.is_over());
}

#[test]
fn the_two_bugs_show_in_their_presets_and_their_cures_work() {
    for (name, key, cure, seconds, limit) in [
        ("breaker/seam", "bounce", "point_away", 1.2, 320.0),
        ("breaker/tunnelling", "substeps", "3", 0.05, 298.0),
    ] {
        let mut preset = built_in(name);
        let passes = |preset| {
            let mut game = Player::of(preset);
            game.wait(seconds);
            ball(&game).y > limit
        };
        assert!(passes(preset.clone()), "{name}");
        set(&mut preset, key, cure);
        assert!(!passes(preset), "{name}");
    }
}

#[test]
fn a_pointer_that_passes_over_leaves_a_paused_game_alone() {
    let mut session = Session::new(built_in("breaker/play").into());
    let hover = |session: &mut Session, x| {
        session.gesture(Gesture { touch: Touch::Hover, at: dvec2(x, 0.0) }).unwrap();
        series(session.simulation.state(), "paddle_x")
    };
    let moved = hover(&mut session, 0.2);
    assert!(moved > 300.0);
    session.pause();
    assert_eq!(hover(&mut session, -0.2), moved);
    assert!(!session.is_playing());
}

#[test]
fn a_lost_ball_has_no_speed() {
    let mut game =
        Player::new("breaker", 1, "ball = [20, 60]\nball_velocity = [0, -300]\nconstants.balls = 1");
    game.wait_until(1.0, Player::is_over);
    assert_eq!(game.value("speed"), 0.0);
}
