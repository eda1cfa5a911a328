//! The maze's rules: generate, walk, collect, win.

use std::collections::BTreeMap;

use bricklab::{
    draw::{Figure, Gesture, Text, Touch},
    formula::{Probe, ProbeLog},
    lab::{AnyAction, Phase, Random, Stream},
    preset::Document,
    schema::{Data, Field, step_at},
    simulation::{Input, Setup, Simulation, State},
};
use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::support::{bits, built_in, monkey, parse, picture, series, set};

/// A maze as a file would hold it, so that the tests use none of the lab's own code on it.
#[derive(Debug, PartialEq)]
pub struct Plan {
    pub rows: Vec<String>,
    pub start: IVec2,
    pub gate: IVec2,
}

impl Plan {
    pub fn of(state: &State) -> Self {
        let scene = state.run.snapshot();
        let get = |key| scene.slot(Field::find(scene.fields(), key).unwrap()).get().unwrap();
        let (Data::Words(rows), Data::Pair(start), Data::Pair(gate)) =
            (get("map"), get("start"), get("gate"))
        else {
            panic!("a snapshot spells the maze out")
        };
        Self { rows, start: start.as_ivec2(), gate: gate.as_ivec2() }
    }

    fn symbol(&self, cell: IVec2) -> u8 {
        let row = self.rows.get(cell.y as usize);
        row.and_then(|row| row.as_bytes().get(cell.x as usize).copied()).unwrap_or(b'#')
    }

    fn cells(&self) -> impl Iterator<Item = IVec2> {
        (0..self.rows.len() as i32).flat_map(|z| (0..self.rows[0].len() as i32).map(move |x| ivec2(x, z)))
    }

    /// By relaxing every move until nothing improves, which is not how the lab does it.
    fn distances_to(&self, goal: IVec2) -> BTreeMap<[i32; 2], f64> {
        let (mut known, mut changed) = (BTreeMap::from([(goal.to_array(), 0.0)]), vec![goal]);
        while let Some(from) = changed.pop() {
            for to in (0..9).map(|at| from + ivec2(at % 3 - 1, at / 3 - 1)) {
                let is_open =
                    [to, from.with_x(to.x), from.with_y(to.y)].iter().all(|&it| self.symbol(it) != b'#');
                let through = known[&from.to_array()] + (to - from).as_dvec2().length();
                if is_open && known.get(&to.to_array()).is_none_or(|&best| through < best - 1e-9) {
                    known.insert(to.to_array(), through);
                    changed.insert(0, to);
                }
            }
        }
        known
    }
}

fn generated(seed: u64, constants: &str) -> Setup {
    parse(&format!("lab = 'maze'\nseed = {seed}\n[constants]\n{constants}")).setup
}

fn position(state: &State) -> DVec2 {
    dvec2(series(state, "x"), series(state, "z"))
}

/// Rows with about a third of their cells wall, and none round the edge.
fn rubble(seed: u64) -> String {
    let mut random = Random::new(seed, Stream::Rules);
    let mut row = |_| (0..14).map(|_| if random.unit() < 0.3 { '#' } else { '.' }).collect::<String>();
    format!("lab = 'maze'\nmap = {:?}\n", (0..9).map(&mut row).collect::<Vec<_>>())
}

#[test]
fn a_seed_always_gives_the_same_map() {
    let plan = |seed| Plan::of(&generated(seed, "size = 7\ngems = 2").start());
    assert_eq!(plan(3).rows, ["#######", "#.*.*.#", "#.###.#", "#.#...#", "#.#.###", "#.#...#", "#######"]);
    assert_ne!(plan(3), plan(4));
}

#[test]
fn over_500_seeds_everything_can_be_reached_and_autoplay_wins() {
    for seed in 0..500 {
        // The usual maze and pace now and then; else a spread of sizes, played quickly.
        let (size, speed, turn_rate) =
            if seed % 25 == 0 { (15, 2.6, 130) } else { (7 + seed % 11, 30.0, 720) };
        let setup = generated(
            seed,
            &format!("autoplay = true\nsize = {size}\nspeed = {speed}\nturn_rate = {turn_rate}"),
        );
        let mut state = setup.start();
        let plan = Plan::of(&state);
        let reached = plan.distances_to(plan.start);
        let gems: Vec<IVec2> = plan.cells().filter(|&cell| plan.symbol(cell) == b'*').collect();
        assert_eq!(gems.len(), 5, "seed {seed}");
        assert!(
            gems.iter().chain([&plan.gate]).all(|cell| reached.contains_key(&cell.to_array())),
            "seed {seed}"
        );
        while !state.run.game().unwrap().counts {
            assert!(state.step < step_at(600.0), "seed {seed} is stuck at {}", position(&state));
            setup.advance(&mut state).unwrap();
        }
        assert_eq!([series(&state, "gems_left"), series(&state, "won")], [0.0, 1.0]);
    }
}

#[test]
fn autoplay_wins_in_open_rooms_at_the_ends_of_every_range() {
    for (seed, constants) in
        ["speed = 50\nreach = 0.1", "player_radius = 0.45", "player_radius = 0.1\nturn_rate = 720"]
            .into_iter()
            .cycle()
            .enumerate()
            .take(30)
    {
        let setup = parse(&format!("{}[constants]\nautoplay = true\n{constants}", rubble(seed as u64))).setup;
        assert_eq!(series(&setup.state_at(step_at(40.0)), "won"), 1.0, "seed {seed}: {constants}");
    }
}

#[test]
fn the_gate_opens_only_after_the_last_gem() {
    let corridor = "lab = 'maze'\nmap = ['....*']\nstart = [0, 0]\ngate = [2, 0]\nheading = 90\n\
                    events = [{ at = 0, press = 'forward' }, { at = 2, release = 'forward' }, { at = 2, press = 'back' }]";
    let setup = parse(corridor).setup;
    let progress = |seconds| ["gems_left", "won"].map(|key| series(&setup.state_at(step_at(seconds)), key));
    assert!((series(&setup.state_at(120), "x") - (0.5 + 2.6)).abs() < 1e-9, "2.6 cells in a second");
    assert_eq!([progress(1.0), progress(2.0), progress(3.0)], [[1.0, 0.0], [0.0, 0.0], [0.0, 1.0]]);
}

#[test]
fn a_diagonal_walk_is_no_faster() {
    let room = format!("lab = 'maze'\nmap = {:?}\nstart = [4, 4]\n", ["........."; 9]);
    let setup =
        parse(&(room + "events = [{ at = 0, press = 'forward' }, { at = 0, press = 'right' }]")).setup;
    assert!((position(&setup.state_at(120)).distance(dvec2(4.5, 4.5)) - 2.6).abs() < 1e-9);
}

#[test]
fn no_speed_or_angle_passes_a_wall() {
    // The walls meet only at their corners, and the room beyond them cannot be reached.
    let rows = ["....#.", "...#..", "..#...", ".#....", "#....."];
    for (speed, radius) in [(0.9, 0.22), (11.0, 0.45), (50.0, 0.22), (50.0, 0.1)] {
        for heading in (0..144).map(|turn| 2.5 * f64::from(turn)) {
            let setup = parse(&format!(
                "lab = 'maze'\nmap = {rows:?}\nstart = [1, 1]\ngate = [0, 0]\nheading = {heading}\n\
                 events = [{{ at = 0, press = 'forward' }}]\n[constants]\nspeed = {speed}\nplayer_radius = {radius}\nreach = 0.1"
            ))
            .setup;
            let mut state = setup.start();
            let plan = Plan::of(&state);
            for _ in 0..if speed < 1.0 { 240 } else { 40 } {
                setup.advance(&mut state).unwrap();
                let (at, cell) = (position(&state), position(&state).floor().as_ivec2());
                let around = (0..9).map(|index| cell + ivec2(index % 3 - 1, index / 3 - 1));
                let walls = around.filter(|&it| plan.symbol(it) == b'#').map(|it| it.as_dvec2());
                let gap = walls.map(|wall| at.distance(at.clamp(wall, wall + 1.0))).fold(1.0, f64::min);
                assert!(cell.x + cell.y < 4 && gap > 0.9 * radius, "{speed} cells/s at {heading}°: {at}");
            }
        }
    }
}

#[test]
fn the_view_and_the_renderer_change_no_series() {
    let mut preset = built_in("maze/animals");
    preset.setup = monkey(&preset, 1, 600, false).recording();
    let expected = bits(&preset.setup.state_at(600));
    assert_ne!(expected, bits(&preset.setup.start()));
    for (key, value) in
        [("view", "first_person"), ("view", "overview"), ("renderer", "cpu"), ("batching", "false")]
    {
        set(&mut preset, key, value);
        assert_eq!(bits(&preset.setup.state_at(600)), expected, "{key} = {value}");
    }
}

#[test]
fn the_distance_to_the_gate_agrees_with_an_independent_search() {
    for seed in 0..12 {
        let plan = Plan::of(&parse(&rubble(seed)).setup.start());
        for ([x, z], expected) in plan.distances_to(plan.gate) {
            let state =
                parse(&format!("{}start = [{x}, {z}]\ngate = {}", rubble(seed), plan.gate)).setup.start();
            assert!(
                (series(&state, "distance_to_gate") - expected).abs() < 1e-9,
                "seed {seed}, from {x}, {z}"
            );
        }
    }
}

#[test]
fn animals_wait_for_the_first_move_and_their_touch_ends_the_run() {
    let corridor = "lab = 'maze'\nmap = ['.........']\nevents = [{ at = 30, press = 'turn_left' }]\n[constants]\nanimals = 1";
    let setup = parse(corridor).setup;
    let phase = |seconds| setup.state_at(step_at(seconds)).run.game().unwrap();
    assert!(matches!(phase(29.0).phase, Phase::Ready(_)));
    assert_eq!(phase(31.0).phase, Phase::Playing);
    assert_eq!(
        (phase(45.0).phase, phase(45.0).counts),
        (Phase::Over("An animal caught you".to_owned()), false)
    );
}

#[test]
fn a_click_follows_the_nearest_corner_of_the_wall_under_it() {
    for view in ["first_person", "overview", "map"] {
        let preset = parse(&format!(
            "lab = 'maze'\nmap = ['...', '.#.', '...']\nstart = [1, 2]\nheading = 0\n[constants]\nview = '{view}'"
        ));
        let (state, probe_log) = (preset.setup.start(), ProbeLog::default());
        let mut view = preset.view(&state);
        let aim =
            state.run.draw(&view, probe_log.probe(0, None)).camera.on_screen(glam::dvec3(1.8, 0.9, 1.99));
        state.run.gesture(&mut view, Gesture { touch: Touch::Release { tap: true }, at: aim.unwrap() });
        state.run.draw(&view, probe_log.probe(0, view.selection));
        assert_eq!(probe_log.get("in_world").unwrap().result.parts(), [2.0, 1.2, 2.0, 1.0]);
    }
}

fn act(simulation: &mut Simulation, key: &str, arguments: &[f64]) {
    let index = bricklab::labs::find("maze").unwrap().actions().iter().position(|it| it.key == key).unwrap();
    simulation.input(Input::Act(AnyAction { index, arguments: arguments.into() }));
}

#[test]
fn playing_again_makes_a_new_maze_with_its_own_record_and_keeps_a_given_map() {
    for (name, is_generated) in [("maze/first-steps", true), ("maze/animals", false)] {
        let mut simulation = Simulation::new(built_in(name).setup);
        let seen = |it: &Simulation| (Plan::of(it.state()), it.state().run.game().unwrap().score.record);
        let (plan, record) = seen(&simulation);
        act(&mut simulation, "new_game", &[1.0]);
        let (new_plan, new_record) = seen(&simulation);
        assert_eq!([plan != new_plan, record != new_record], [is_generated; 2], "{name}");
    }
}

#[test]
fn the_generator_visits_each_room_once_and_a_step_can_be_taken_back() {
    let mut simulation = Simulation::new(generated(3, "mode = 'generation'\nsize = 9"));
    let counts =
        |it: &Simulation| ["algorithm_steps", "on_stack", "rooms_done"].map(|key| series(it.state(), key));
    for (action, expected) in
        [("step_back", [0.0, 1.0, 0.0]), ("step_on", [1.0, 2.0, 0.0]), ("step_back", [0.0, 1.0, 0.0])]
    {
        act(&mut simulation, action, &[]);
        assert_eq!(counts(&simulation), expected);
    }
    simulation.seek(step_at(5.0));
    // 16 rooms: 15 walls are carved, and every room is popped.
    assert_eq!(counts(&simulation), [31.0, 0.0, 16.0]);
}

#[test]
fn the_stepped_search_takes_every_cell_and_writes_its_true_distance() {
    for seed in 0..6 {
        let plan = Plan::of(&parse(&rubble(seed)).setup.start());
        let preset = parse(&format!("{}constants = {{ mode = 'search', pace = 2000 }}", rubble(seed)));
        let (state, expected) = (preset.setup.state_at(60), plan.distances_to(plan.gate));
        assert_eq!([series(&state, "in_queue"), series(&state, "cells_done")], [0.0, expected.len() as f64]);
        let mut written = 0;
        for mark in picture(&preset, &state, Probe::OFF).overlay {
            if let Figure::Label { at, text: Text::Words(words), .. } = mark.figure
                && let Ok(distance) = words.parse::<f64>()
            {
                assert!(
                    (distance - expected[&[at.x as i32, at.z as i32]]).abs() < 0.051,
                    "seed {seed}, at {at}"
                );
                written += 1;
            }
        }
        assert_eq!(written, expected.len());
    }
}

#[test]
fn a_maze_too_large_to_step_through_is_refused() {
    let problems =
        Document::parse("test", "lab = 'maze'\nconstants = { mode = 'search', size = 103 }").unwrap_err();
    assert!(problems.to_string().contains("up to 101 cells a side"), "{problems}");
}
