//! The entries of a list are read and written one at a time, which must not show in any message or saved file.

use bricklab::preset::{Document, MAX_ENTRIES};

use crate::{
    files::problems,
    support::{parse, set},
};

const HEADED: &str = "lab = 'sandbox'
# first
[[bodies]] # A
name = '[[bodies]]'
position = [1, 1]

  # second
  [[bodies]]
  position = [
    2, # x
    1,
  ]
[[bodies]]
position = [3, 1]

[[events]]
at = 1
set = { gravity = 1 }
[[events]]
at = 2
[[bodies]]
position = [4, 1]
[events.set]
gravity = 2
";

const BRACED: &str = "lab = 'sandbox'
bodies = [
  { name = '[[bodies]]', position = [1, 1] }, {position=[2,1]},
  { position = [3, 1] }, # }, {
  { position = [4, 1] },
]
events = [{ at = 1, set = { gravity = 1 } }, { at = 2, set.gravity = 2 }]
";

#[test]
fn every_way_to_write_a_list_gives_the_same_preset() {
    let preset = parse(HEADED);
    assert_eq!((preset.setup.scene.slot(0).list().unwrap().count(), preset.setup.events.len()), (4, 2));
    let slide = format!(
        "slides = [{{ {} }}]",
        BRACED.replace("\nbodies", ", bodies").replace("\nevents", ", events")
    );
    for text in [BRACED, &HEADED.replace('\n', "\r\n"), &BRACED.replace('\n', "\r\n"), &slide] {
        assert_eq!(parse(text), preset, "{text}");
        assert_eq!(parse(&Document::parse("test", text).unwrap().to_toml()), preset, "{text}");
    }
}

#[test]
fn a_problem_in_any_entry_has_its_own_line_and_column() {
    for (text, from, to, expected) in [
        (HEADED, "name =", "nmae =", "4:1: unknown key `nmae`"),
        (HEADED, "name = '[[bodies]]'", "mass = 2 kg", "4:8: `kg` after the number"),
        (HEADED, "name = '[[bodies]]'", "studs = 1.000", "4:9: `studs`: `1.000` could mean"),
        (HEADED, "name = '[[bodies]]'", "position = [1, 1]", "5:1: `position` is given twice"),
        (HEADED, "2, # x", "200,", "8:3: "),
        (HEADED, "2, # x", "2 m,", "10:5: `m` after the number"),
        (HEADED, "[3, 1]", "[300, 1]", "13:1: "),
        (HEADED, "[1, 1]", "[1, 1", "8:3: "),
        (HEADED, "at = 1\n", "", "16:1: this event needs `at`"),
        (BRACED, "{position=[2,1]}", "{}", "3:47: `position` is missing"),
        (BRACED, "[2,1]", "[2,1], studs=1.000", "3:70: `studs`: `1.000` could mean"),
        (BRACED, "[3, 1]", "[300, 1]", "4:3: "),
        (BRACED, "[4, 1]", "[4, 1], name = “B”", "5:31: these are curly quotes"),
        (BRACED, "}, {position", "} {position", "3:46: "),
    ] {
        let found = problems(&text.replace(from, to));
        assert!(found.len() == 1 && found[0].starts_with(expected), "{to}: {found:?}");
    }
}

#[test]
fn a_list_that_was_not_edited_is_saved_as_it_was_written() {
    for text in [HEADED, BRACED] {
        let mut document = Document::parse("test", text).unwrap();
        set(&mut document.slides[0].preset, "gravity", "3");
        let lists = text.split_once('\n').unwrap().1;
        assert!(document.to_toml().contains(lists), "{}", document.to_toml());

        document.lesson = Some("Now a lesson".to_owned());
        let saved = document.to_toml();
        assert!(Document::parse("lesson", &saved).unwrap() == document, "{saved}");
        assert_eq!(saved.matches('#').count(), {
            document.lesson = None;
            document.to_toml().matches('#').count()
        });
    }
}

#[test]
fn too_much_to_parse_is_refused_unparsed() {
    let braces = format!("lab = 'maze'\nevents = [{}]", "{},".repeat(MAX_ENTRIES + 1));
    assert!(problems(&braces)[0].contains("limit of 250000"));
    let rows = format!("lab = 'maze'\nmap = '''{}'''", ".\n".repeat(MAX_ENTRIES + 1));
    assert!(problems(&rows)[0].contains("limit of 250000 lines"));
    let endless = format!("lab = 'cannon'\nground = [{}", "[0,0],".repeat(2 * MAX_ENTRIES));
    assert!(problems(&endless)[0].starts_with("2:1: the file has more than the limit of 3000000 words"));
}

/// Best results are filed under this name.
#[test]
fn a_scene_with_a_list_keeps_its_id() {
    let id = parse("lab = 'racer'\nrocks = [{ position = [10, 10] }, { position = [20, 30], radius = 9 }]")
        .scene_id();
    assert_eq!(id, "racer-1-d1591932f0b4c968");
}
