//! Tile collision, monsters and autoplay.

use bricklab::{
    draw::{Batch, Gesture, Touch},
    formula::Probe,
    preset::{Document, Preset},
    session::Session,
    simulation::State,
};
use glam::dvec2;

use super::player::Player;
use crate::support::{bits, built_in, parse, picture, series, set};

/// With no monsters unless `constants` says so, and with `held` buttons down from the start.
fn level(rows: &[&str], constants: &[(&str, &str)], held: &[&str]) -> Preset {
    let events: String =
        held.iter().map(|button| format!("[[events]]\nat = 0\npress = {button:?}\n")).collect();
    let mut preset =
        parse(&format!("lab = \"platformer\"\nmap = {rows:?}\n[constants]\nmonsters = 0\n{events}"));
    constants.iter().for_each(|(key, value)| set(&mut preset, key, value));
    preset
}

fn until(preset: &Preset, steps: u64, is_done: impl Fn(&State) -> bool) -> State {
    let mut state = preset.setup.start();
    while state.step < steps && !is_done(&state) {
        preset.setup.advance(&mut state).unwrap();
    }
    state
}

#[test]
fn no_speed_passes_a_tile() {
    for speed in ["220", "3900", "20000"] {
        let fast = [("run_speed", speed), ("run_up", "0.01")];
        let state =
            level(&["S........=........", "##################"], &fast, &["right"]).setup.state_at(240);
        assert_eq!(series(&state, "x"), 9.0 * 32.0 - 10.0, "at {speed}");
    }
    let shaft = [&["S.."][..], &["..."; 95], &["=..", "..."]].concat();
    let state = level(&shaft, &[("gravity", "8000"), ("fall_speed", "20000")], &["left"]).setup.state_at(240);
    assert_eq!((series(&state, "height"), series(&state, "lost")), (64.0, 0.0));
    let ceiling = level(&["=..", "...", "...", "S..", "###"], &[("jump_speed", "5000")], &["jump"]);
    let highest = (1..20).map(|step| series(&ceiling.setup.state_at(step), "height")).fold(0.0, f64::max);
    assert_eq!(highest, 4.0 * 32.0 - 30.0);
}

#[test]
fn columns_do_not_wrap_at_the_edges() {
    // Read as one long list, the stones would stand beside the player's row at the other end.
    let state = level(&["=.....", "..S...", "######"], &[], &["right"]).setup.state_at(240);
    assert_eq!(series(&state, "won"), 1.0);
    let state = level(&["..S...", "#####."], &[], &["left"]).setup.state_at(240);
    assert_eq!((series(&state, "x"), series(&state, "lost")), (10.0, 0.0));
}

#[test]
fn a_brick_breaks_from_below_and_only_then() {
    let coins = |tile: &str| {
        let mut preset = level(&["o..", tile, "...", "S..", "###"], &[], &[]);
        let jumps = "[[events]]\nat = 0\npress = 'jump'\n[[events]]\nat = 0.9\nrelease = 'jump'\n[[events]]\nat = 1\npress = 'jump'";
        preset.setup.events = parse(&format!("lab = 'platformer'\n{jumps}")).setup.events;
        [110, 240].map(|step| series(&preset.setup.state_at(step), "coins"))
    };
    assert_eq!(coins("B.."), [0.0, 1.0]);
    assert_eq!(coins("=.."), [0.0, 0.0]);
    assert_eq!(series(&level(&["S.B.", "BBBB"], &[], &["right"]).setup.state_at(240), "x"), 54.0);
}

#[test]
fn landing_and_side_contact_are_told_apart() {
    let one_waiting = [("monsters", "1"), ("monster_range", "160"), ("monster_speed", "0")];
    let outcome = |rows: &[&str]| {
        let state = until(&level(rows, &one_waiting, &["right"]), 400, |it| {
            series(it, "stomped") + series(it, "lost") > 0.0
        });
        (series(&state, "stomped"), series(&state, "lost"))
    };
    assert_eq!(outcome(&["S.........", "##########"]), (0.0, 1.0));
    // The only footing in the monsters' range is at the bottom of a shaft, which the player drops into.
    assert_eq!(outcome(&[&["S....="][..], &["#....="; 12], &["#...#="]].concat()), (1.0, 0.0));
}

#[test]
fn monsters_are_topped_up_and_autoplay_finishes_the_first_level() {
    for seed in 1..=4 {
        let mut preset = built_in("platformer/meadow");
        set(&mut preset, "autoplay", "true");
        preset.setup.seed = seed;
        let most = std::cell::Cell::new(0.0);
        let state = until(&preset, 40 * 120, |state| {
            most.set(series(state, "monsters_near").max(most.get()));
            series(state, "won") + series(state, "lost") > 0.0
        });
        assert_eq!((series(&state, "won"), most.get()), (1.0, 3.0), "seed {seed}");
    }
}

#[test]
fn a_long_map_costs_no_more_than_a_short_one() {
    let cost = |columns: usize| {
        let rows = [
            "B".repeat(columns),
            ".".repeat(columns),
            format!("S{}", "o".repeat(columns - 1)),
            "#".repeat(columns),
        ];
        let preset = level(&rows.each_ref().map(String::as_str), &[], &["right", "jump"]);
        let state = preset.setup.state_at(240);
        let drawing = picture(&preset, &state, Probe::OFF);
        (drawing.world.iter().map(Batch::count).sum::<usize>(), drawing.overlay.len(), state.run.bytes())
    };
    assert_eq!(cost(10_000), cost(100));
}

#[test]
fn a_painted_wall_blocks_and_can_be_undone() {
    let rows = ["S.........", "##########"];
    let later = format!(
        "lab = 'platformer'\nnext_levels = [{{ map = {rows:?} }}]\nconstants = {{ monsters = 0, start_level = 2 }}\nevents = [{{ at = 0, press = 'right' }}]"
    );
    [level(&rows, &[], &["right"]), parse(&later)].into_iter().for_each(paint_a_wall_and_undo_it);
}

fn paint_a_wall_and_undo_it(preset: Preset) {
    let mut session = Session::new(preset.into());
    session.select_tool("stone");
    let clip = session
        .simulation
        .state()
        .run
        .draw(&session.view, Probe::OFF)
        .camera
        .clip(dvec2(170.0, 48.0).extend(0.0));
    session.gesture(Gesture { touch: Touch::Press, at: dvec2(clip.x, clip.y) }).unwrap();
    assert_eq!(series(&session.preset().setup.state_at(240), "x"), 150.0);
    session.undo();
    assert_eq!(series(&session.preset().setup.state_at(240), "won"), 1.0);
}

const THREE_SHORT_LEVELS: &str = "lives = 2
map = ['So.', '###']
next_levels = [{ map = ['.So..', '#####'] }, { map = ['So......', '##....##'] }]
constants.monsters = 0";

#[test]
fn levels_follow_each_other_and_a_loss_costs_a_life() {
    let mut player = Player::new("platformer", 1, THREE_SHORT_LEVELS);
    player.press("right");
    for (level, lives, x, coins) in [(2.0, 2.0, 48.0, 1.0), (3.0, 2.0, 16.0, 2.0)] {
        player.wait_until(3.0, |it| it.value("level") == level);
        assert_eq!(player.get(["lives", "x", "coins", "won"]), [lives, x, coins, 0.0]);
    }
    player.wait_until(3.0, |it| it.value("lives") == 1.0);
    player.wait_until(3.0, |it| it.value("x") == 16.0);
    assert_eq!(player.get(["level", "lost"]), [3.0, 0.0]);
    player.wait_until(3.0, Player::is_over);
    // The coin is not there to take a second time, and the fallen player is not still falling.
    assert_eq!(player.get(["lives", "lost", "coins", "vx", "vy"]), [0.0, 1.0, 3.0, 0.0, 0.0]);
}

#[test]
fn a_snapshot_in_a_later_level_goes_on_there_and_a_loss_goes_back_to_its_start() {
    let preset =
        parse(&format!("lab = 'platformer'\n{THREE_SHORT_LEVELS}\nevents = [{{ at = 0, press = 'right' }}]"));
    let midway = until(&preset, 1200, |it| series(it, "level") == 3.0 && series(it, "x") > 50.0);
    let text =
        Document::from(preset.resumed(preset.setup.resumed(&midway, midway.step), midway.step)).to_toml();
    let snapshot = parse(&text).setup;
    for later in [0, 260, 600] {
        assert_eq!(bits(&snapshot.state_at(later)), bits(&preset.setup.state_at(midway.step + later)));
    }
}

#[test]
fn autoplay_finishes_all_three_levels() {
    let mut preset = built_in("platformer/three-levels");
    set(&mut preset, "autoplay", "true");
    let state = until(&preset, 90 * 120, |it| it.run.game().unwrap().counts);
    assert_eq!([series(&state, "level"), series(&state, "won")], [3.0, 1.0]);
}

#[test]
fn a_fault_in_a_later_level_is_placed() {
    let text = "lab = 'platformer'\n[[next_levels]]\nmap = ['S']\n[[next_levels]]\nmap = ['..']";
    let problems = Document::parse("test", text).unwrap_err().to_string();
    assert!(problems.contains("test:4") && problems.contains("needs one `S`"), "{problems}");
}

#[test]
fn running_either_way_goes_through_the_frames_in_order() {
    for way in ["left", "right"] {
        let mut player =
            Player::new("platformer", 1, "map = ['......S......', '#############']\nconstants.monsters = 0");
        assert_eq!(player.value("frame"), 0.0);
        player.press(way);
        player.step();
        let mut frames = vec![player.value("frame")];
        for _ in 0..80 {
            player.step();
            frames.push(player.value("frame"));
        }
        frames.dedup();
        assert!(frames.len() > 12, "{frames:?}");
        assert!(frames.windows(2).all(|pair| pair[1] == 2.0 + (pair[0] - 1.0) % 6.0), "{frames:?}");
    }
}
