//! Maps that a person makes: painted in the window, or imported from text.

use std::fs;

use bricklab::{
    draw::{Gesture, Touch},
    formula::Probe,
    lab::{Random, Stream},
    preset::{Document, Preset},
    session::Session,
};
use glam::{DVec2, dvec3, ivec2};

use super::maze::Plan;
use crate::{
    importing,
    support::{parse, series},
    window::{click, give_path, open, session},
};

fn import(text: &str) -> Result<Preset, String> {
    importing::import("maze", text, &[])
}

#[test]
fn every_format_gives_the_same_map() {
    for text in [
        "..#.\n#...\n",
        "  # \r\n#   \r\n",
        "..#. \n#...\t\n",
        "    ..#.\n    #...\n",
        "\t  # \n\t#   \n",
        ". . # .\n# . . .\n",
        "  .\t.\t#\t.\n  #\t.\t.\t.\n",
        "0010\n1000",
        "\"0\",\"0\",\"1\",\"0\"\r1,0,0,0\r",
        "\n0 0 1 0\n1 0 0 0\n\n",
        "[\n  [0, 0, 1, 0],\n  [1, 0, 0, 0],\n]",
        "type octile\nheight 2\nwidth 4\nmap\n.G@S\nT...\n",
    ] {
        let state = import(text).unwrap().setup.start();
        let expected =
            Plan { rows: vec!["..#.".into(), "#...".into()], start: ivec2(0, 0), gate: ivec2(3, 0) };
        assert_eq!(Plan::of(&state), expected, "{text}");
        assert_eq!(series(&state, "distance_to_gate"), 5.0);
    }
}

#[test]
fn a_spaced_map_may_have_spaces_for_its_floor() {
    let plan = |text| Plan::of(&import(text).unwrap().setup.start());
    assert_eq!(plan("# # # # #\n# S   G #\n# # # # #"), plan("#####\n#S G#\n#####"));
}

#[test]
fn an_import_starts_where_it_is_told_or_else_in_the_largest_room() {
    let plan = |text| Plan::of(&import(text).unwrap().setup.start());
    assert_eq!(
        [plan(".#...").start, plan("G.*.S").start, plan("G.*.S").gate],
        [(2, 0), (4, 0), (0, 0)].map(Into::into)
    );
}

#[test]
fn a_bad_map_is_refused_with_its_cause() {
    for (text, cause) in [
        ("...#*\n...#*", "my.map: the gem at [4, 0] cannot be reached"),
        ("S*#G", "the gate at [3, 0] cannot be reached"),
        ("012", "it is not clear what every symbol stands for"),
        ("###", "no floor"),
        (" \n", "empty"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", "says 3 rows, and there are 2"),
        ("type octile\nheight 1\nwidth 2\nmap\n...", "line 5 has 3 cells"),
        ("type octile\n..", "no line such as `height 32`"),
        (&".".repeat(3000), "the limit is 2048"),
        (&".\n".repeat(10_000), "the limit is 2048"),
    ] {
        let message = import(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn mutated_maps_are_refused_or_give_a_maze_that_can_be_won() {
    let samples = [
        "#######\n#S..*.#\n#.###.#\n#*  .G#\n#######\n",
        "0,0,1,0\r\n1,0,0,0\r\n0,0,1,1\r\n",
        "[\n  [0, 0, 1],\n  [1, 0, 0],\n]",
        "type octile\nheight 3\nwidth 4\nmap\n.G@S\nT...\n..@.\n",
    ];
    let pieces = [
        "",
        "#",
        ".",
        "*",
        "S",
        "G",
        "0",
        "1",
        " ",
        "\t",
        "\n",
        "\n\n",
        "\r",
        ",",
        "]",
        "-",
        "é",
        "\0",
        "type",
        "map",
        "99999999999999999999",
    ];
    let (maze, mut random, mut accepted) = (parse("lab = 'maze'"), Random::new(3, Stream::Rules), 0);
    let file = tempfile::NamedTempFile::new().unwrap();
    for round in 0..2000 {
        let mut text = samples[round % samples.len()].to_owned();
        for _ in 0..=random.below(3) {
            let from = text.floor_char_boundary(random.below(text.len() + 1));
            let length = random.pick(&[0, 1, 1, 2, 8, 40]);
            text.replace_range(from..text.floor_char_boundary(from + length), random.pick(&pieces));
        }
        fs::write(&file, &text).unwrap();
        let Ok(preset) = maze.importing(file.path(), &[]) else { continue };
        accepted += 1;
        assert!(series(&preset.setup.state_at(2), "distance_to_gate").is_finite(), "{text:?}");
        assert_eq!(parse(&Document::from(preset.clone()).to_toml()), preset, "{text:?}");
    }
    assert!((200..1800).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn the_file_menu_imports_a_map_as_unsaved_work() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("two.txt");
    fs::write(&file, "S.#\n*.G").unwrap();
    let mut window = open(parse("lab = 'maze'").into());
    click(&mut window, "File");
    click(&mut window, "Import…");
    give_path(&mut window, &file);
    assert_eq!(Plan::of(session(&window).simulation.state()).rows, ["..#", "*.."]);
    assert!(session(&window).is_dirty());
}

/// Presses on one cell and drags to another.
fn paint(session: &mut Session, tool: &'static str, cells: [(f64, f64); 2]) -> Result<(), String> {
    session.view.tool = tool;
    session.end_gesture();
    let camera = session.simulation.state().run.draw(&session.view, Probe::OFF).camera;
    let [from, to]: [DVec2; 2] = cells.map(|(x, z)| camera.on_screen(dvec3(x + 0.5, 0.0, z + 0.5)).unwrap());
    session.gesture(Gesture { touch: Touch::Press, at: from })?;
    session.gesture(Gesture { touch: Touch::Drag { by: to - from }, at: to })
}

#[test]
fn walls_gems_start_and_gate_can_be_painted_and_undone() {
    let session =
        &mut Session::new(parse("lab = 'maze'\nmap = ['.....', '.....', '.....']\ngate = [4, 2]").into());
    paint(session, "wall", [(0.0, 1.0), (3.0, 1.0)]).unwrap();
    paint(session, "gem", [(0.0, 2.0); 2]).unwrap();
    paint(session, "start", [(1.0, 0.0); 2]).unwrap();
    paint(session, "gate", [(2.0, 2.0); 2]).unwrap();
    let refusal = paint(session, "wall", [(1.0, 2.0); 2]).unwrap_err();
    assert!(refusal.contains("the gem at [0, 2] cannot be reached"), "{refusal}");
    paint(session, "floor", [(1.0, 1.0), (2.0, 1.0)]).unwrap();
    let rows = [".....", "#..#.", "*...."].map(String::from).to_vec();
    assert_eq!(Plan::of(session.simulation.state()), Plan { rows, start: ivec2(1, 0), gate: ivec2(2, 2) });
    session.undo();
    assert_eq!(Plan::of(session.simulation.state()).rows[1], "####.");
}

#[test]
fn painting_a_generated_maze_keeps_the_rest_of_it() {
    let session = &mut Session::new(parse("lab = 'maze'").into());
    let mut expected = Plan::of(session.simulation.state());
    expected.rows[2].replace_range(2..3, ".");
    paint(session, "floor", [(2.0, 2.0); 2]).unwrap();
    assert_eq!(Plan::of(session.simulation.state()), expected);
}
