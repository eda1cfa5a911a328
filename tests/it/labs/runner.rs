//! The jump, the five fairness rules, the two phases and the take-off window.

use std::collections::BTreeSet;

use bricklab::{
    draw::Touch,
    labs::runner::{Obstacle, ObstacleKind, RunnerScene},
    schema::seconds,
};
use glam::dvec2;
use rayon::prelude::*;

use super::player::Player;
use crate::support::built_in;

/// The time and the height of the top of the jump that is under way, and the time of its landing.
fn flight(game: &mut Player) -> (f64, f64, f64) {
    let mut peak = (0.0, 0.0);
    loop {
        game.step();
        match game.value("height") {
            0.0 => return (peak.0, peak.1, seconds(game.steps())),
            height if height > peak.1 => peak = (seconds(game.steps()), height),
            _ => {}
        }
    }
}

#[test]
fn a_held_jump_peaks_at_83_px_after_0_28_s() {
    let mut game = Player::new("runner", 1, "");
    game.press("jump");
    let (time, height, _) = flight(&mut game);
    assert!((height - 83.0).abs() <= 2.0 && (time - 0.28).abs() <= seconds(1), "{height} px at {time} s");
}

#[test]
fn a_tap_is_lower_but_at_least_30_px() {
    for steps_held in 0..14 {
        let mut game = Player::new("runner", 1, "");
        game.touch(Touch::Press, dvec2(300.0, 100.0));
        game.wait(seconds(steps_held));
        game.touch(Touch::Release { tap: true }, dvec2(300.0, 100.0));
        let (_, height, _) = flight(&mut game);
        assert!((30.0..81.0).contains(&height), "{height} px");
    }
}

#[test]
fn a_dive_falls_at_once_and_three_times_as_fast() {
    let mut game = Player::new("runner", 1, "");
    game.press("jump");
    game.wait(0.15);
    let from = game.value("height");
    game.press("duck");
    let (_, height, landing) = flight(&mut game);
    let plain_fall = (2.0 * from / 0.6).sqrt() / 60.0;
    assert!(height < from && (landing - 0.15 - plain_fall / 3.0).abs() <= seconds(1));
}

/// An obstacle as it was made.
struct Made {
    time: f64,
    /// In px a frame.
    speed: f64,
    obstacle: Obstacle,
    /// From the one before.
    gap: f64,
}

fn width(obstacle: &Obstacle) -> f64 {
    [17.0, 25.0, 46.0][obstacle.kind as usize] * f64::from(obstacle.count)
}

/// What autoplay meets in 16 s that go from a speed of 3 to one of 12, or until it crashes.
fn course(seed: u64, rule_off: &str) -> Vec<Made> {
    let constants =
        format!("[constants]\nautoplay = true\nstart_speed = 3\nacceleration = 0.0095\n{rule_off}");
    let (mut game, mut course) = (Player::new("runner", seed, &constants), Vec::<Made>::new());
    let mut last_x = 0.0;
    while game.steps() < 16 * 120 && !game.is_over() {
        game.step();
        let scene: RunnerScene = game.scene();
        let Some(obstacle) = scene.obstacles.last().cloned() else { continue };
        if obstacle.x > std::mem::replace(&mut last_x, obstacle.x) {
            let before = scene.obstacles.iter().nth_back(1);
            let gap = before.map_or(f64::NAN, |before| obstacle.x - before.x - width(before));
            course.push(Made {
                time: seconds(game.steps()),
                speed: game.value("speed") / 60.0,
                obstacle,
                gap,
            });
        }
    }
    course
}

/// The switches of the rules that the course breaks.
fn broken_rules(course: &[Made]) -> BTreeSet<&'static str> {
    let groups_from = |made: &Made| [4.0, 7.0, f64::INFINITY][made.obstacle.kind as usize];
    let is_fair_gap = |pair: &[Made]| {
        let base = if pair[0].obstacle.kind == ObstacleKind::Bird { 150.0 } else { 120.0 };
        let least = width(&pair[0].obstacle) * pair[0].speed + 0.6 * base;
        (least..=1.5 * least).contains(&pair[1].gap)
    };
    let rules = [
        ("empty_start", course[0].time >= 3.0),
        (
            "group_rule",
            course.iter().all(|it| it.obstacle.count <= if it.speed < groups_from(it) { 1 } else { 3 }),
        ),
        ("gap_rule", course.windows(2).all(is_fair_gap)),
        (
            "variety_rule",
            course.windows(3).all(|run| run.iter().any(|it| it.obstacle.kind != run[0].obstacle.kind)),
        ),
        ("bird_rule", course.iter().all(|it| it.obstacle.kind != ObstacleKind::Bird || it.speed >= 8.5)),
    ];
    rules.into_iter().filter(|(_, holds)| !holds).map(|(switch, _)| switch).collect()
}

#[test]
fn each_fairness_rule_holds_until_it_is_switched_off() {
    let courses: Vec<Vec<Made>> = (0..40).map(|seed| course(seed, "")).collect();
    assert!(courses.iter().all(|course| broken_rules(course).is_empty()));
    let birds =
        courses.iter().flatten().map(|made| &made.obstacle).filter(|it| it.kind == ObstacleKind::Bird);
    let flights: BTreeSet<String> = birds.map(|bird| format!("{} {}", bird.altitude, bird.drift)).collect();
    assert_eq!(Vec::from_iter(flights), ["0 -0.8", "0 0.8", "25 -0.8", "25 0.8", "50 -0.8", "50 0.8"]);
    for switch in ["empty_start", "group_rule", "gap_rule", "variety_rule", "bird_rule"] {
        let broken = (0..6).flat_map(|seed| broken_rules(&course(seed, &format!("{switch} = false"))));
        assert_eq!(BTreeSet::from_iter(broken), BTreeSet::from([switch]));
    }
}

#[test]
fn a_cactus_through_the_gap_under_the_chin_is_survived() {
    let mut game = Player::of(built_in("runner/under-the-chin"));
    let mut was_under_the_chin = false;
    for _ in 0..150 {
        game.step();
        let ([height, outer_boxes_overlap], x) =
            (game.get(["height", "close_call"]), game.scene::<RunnerScene>().obstacles[0].x);
        // The head spans 72 to 89 across and starts 31 above the feet; the cactus is 35 high.
        was_under_the_chin |=
            outer_boxes_overlap == 1.0 && (74.0..89.0).contains(&x) && (4.0..30.0).contains(&height);
    }
    assert!(was_under_the_chin && !game.is_over());
}

/// A run at a steady speed, with only these obstacles near.
fn facing(obstacles: &[(&str, u32, f64)], constants: &str) -> Player {
    let table = |&(kind, count, x): &(&str, u32, f64)| {
        format!("[[obstacles]]\nkind = '{kind}'\ncount = {count}\nx = {x}\n")
    };
    let tables: String = obstacles.iter().map(table).collect();
    let mut game = Player::new(
        "runner",
        1,
        &format!("{tables}[constants]\nacceleration = 0\ncactus_gap = 600\n{constants}"),
    );
    game.tap("duck");
    game
}

/// For how many milliseconds a held jump gets past the first 100 px of the course, found by trying each step.
fn window_by_trial(game: &Player) -> f64 {
    let survives = |&wait: &u64| {
        let mut game = game.clone();
        game.wait(seconds(wait));
        game.press("jump");
        game.wait(1.2 - seconds(wait));
        !game.is_over()
    };
    1000.0 * seconds((0..100).filter(survives).count() as u64)
}

#[test]
fn the_take_off_window_is_the_jumps_that_survive() {
    for (kind, count, speed) in
        [("small_cactus", 1, 6), ("small_cactus", 3, 6), ("large_cactus", 2, 8), ("bird", 1, 7)]
    {
        let game = facing(&[(kind, count, 330.0)], &format!("start_speed = {speed}\ngap_share = 3"));
        let (shown, tried) = (game.value("window"), window_by_trial(&game));
        // The game looks only at steps, which may spare up to one more at each end.
        assert!(
            shown > 50.0 && (-1000.0 / 120.0..=3000.0 / 120.0).contains(&(tried - shown)),
            "{kind}: {shown} and {tried}"
        );
        assert_eq!(game.value("impossible"), 0.0);
    }
}

#[test]
fn what_cannot_be_cleared_is_called_impossible() {
    let too_high = facing(&[("large_cactus", 1, 330.0)], "gravity = 1.2");
    let too_wide = facing(&[("large_cactus", 6, 300.0)], "");
    let too_close = facing(&[("large_cactus", 3, 250.0), ("large_cactus", 1, 365.0)], "");
    for game in [too_high, too_wide, too_close] {
        assert_eq!((game.value("impossible"), window_by_trial(&game)), (1.0, 0.0));
    }
}

#[test]
fn after_a_crash_jump_is_ignored_for_750_ms() {
    let mut game = facing(&[("small_cactus", 1, 200.0)], "");
    game.wait_until(1.0, Player::is_over);
    for _ in 0..89 {
        game.tap("jump");
        assert_eq!(game.value("crashed"), 1.0);
    }
    game.tap("jump");
    assert_eq!(game.get(["crashed", "score"]), [0.0, 0.0]);
}

#[test]
fn autoplay_lasts_150_s_on_100_seeds() {
    let crashes = |&seed: &u64| {
        let mut game = Player::new("runner", seed, "[constants]\nautoplay = true");
        game.wait(150.0);
        game.get(["crashed", "speed"]) != [0.0, 780.0]
    };
    assert_eq!((0..100).into_par_iter().filter(crashes).collect::<Vec<_>>(), [0; 0]);
}

#[test]
fn there_is_no_window_without_an_obstacle_and_no_speed_unless_it_runs() {
    let mut game = Player::new("runner", 1, "");
    assert_eq!(game.value("speed"), 0.0);
    game.tap("jump");
    assert!(game.value("window").is_nan() && game.value("speed") >= 360.0);
    game.wait_until(10.0, |game| game.value("window") > 0.0);
    game.wait_until(10.0, Player::is_over);
    assert_eq!(game.value("speed"), 0.0);
}
