//! Preset files, as people write them and as they are saved.

use std::fs;

use bricklab::{
    lab::{Random, Stream},
    preset::{self, Document, MAX_ENTRIES, Presentation, builtin},
    simulation::Input,
};

use crate::support::{parse, series, set};

const CLEAN: &str = r#"lab = "sandbox"
title = "Xe đẩy, ışık, ορμή, импульс, 運動量, 운동량, संवेग, แรง, תנע, زخم"
notes = """
One
Two"""
plots = ["A.vx"]

[constants]
gravity = 10.0
restitution = 0.55
solver_iterations = 12
solver = "simple"

[[bodies]]
name = "A"
shape = "ball"
position = [1.5, 2.0]
"#;

/// Each as "line:column: message".
pub fn problems(text: &str) -> Vec<String> {
    let listed = Document::parse("test", text).err().unwrap_or_else(|| panic!("accepted: {text}")).listed;
    listed.iter().map(|problem| format!("{}:{}: {}", problem.line, problem.column, problem.message)).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_preset() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(unit).collect();
    let mut variants: Vec<Vec<u8>> =
        vec![format!("\u{feff}{CLEAN}").into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("shape =", "fixed = False\nshape ="),
        ("gravity = 10.0", "Gravity = 10"),
        ("= 12", "= 12.0"),
        ("0.55", "\"0,55\""),
        ("[1.5, 2.0]", "[\"1,5\", 2]"),
        ("\"sandbox\"", "'Sandbox'"),
        ("\"simple\"", "\"SIMPLE\""),
        ("[[bodies]]", "[[Bodies]]"),
        ("A.vx", "a.VX"),
        ("A.vx", "A.vx vs time"),
        ("A.vx", "A.vx VS t"),
    ];
    variants.extend(changes.map(|(from, to)| CLEAN.replace(from, to).into()));
    let folder = tempfile::tempdir().unwrap();
    for (index, bytes) in variants.iter().enumerate() {
        let path = folder.path().join(format!("{index}.TXT"));
        fs::write(&path, bytes).unwrap();
        let document = preset::load(&path).unwrap();
        assert_eq!(document.slides[0].preset, parse(CLEAN), "variant {index}");
        document.save(&path).unwrap();
        assert!(preset::load(&path).unwrap() == document, "variant {index} after saving");
    }
}

#[test]
fn common_mistakes_are_told_their_line_cause_and_remedy() {
    for (from, to, expected) in [
        ("0.55", "0,55", "10:*with a point (0.55)"),
        ("\"ball\"", "“ball”", "16:*curly quotes"),
        ("gravity =", "gravity\u{a0}=", "9:*no-break space"),
        ("lab =", "```toml\nlab =", "1:*code fence"),
        ("10.0", "10.0 m/s2", "9:*no unit"),
        ("10.0", "1e1 m", "9:*no unit: 1e1"),
        ("[1.5, 2.0]", "[1.5 m, 2.0 m]", "17:*no unit: 1.5"),
        ("[1.5, 2.0]", "[1,5; 2,0]", "17:*as in [1.5, 2.0]"),
        ("[1.5, 2.0]", "[1,05, 2]", "17:*as in [1.5, 2.0]"),
        ("[1.5, 2.0]", "(1.5, 2.0)", "17:*square brackets"),
        ("[1.5, 2.0]", "1.5, 2.0", "17:*square brackets"),
        ("0.55", ".55", "10:*write 0.55"),
        ("10.0", "10.", "9:*write 10"),
        ("10.0", "NaN", "9:*not a number"),
        ("10.0", "", "9:*has no value"),
        ("gravity =", "gravity:", "9:*not `key = value`"),
        ("lab =", "Here it is:\nlab =", "1:*make it a comment"),
        ("\"ball\"", "\"ball”", "16:*curly quotes"),
        ("\"ball\"", "\"ball\"\u{a0}", "16:*no-break space"),
        ("\"ball\"", "\"ball", "16:*quote at each end"),
        ("One", "\\sqrt", "4:*backslash"),
        ("One", "C:\\users", "4:*backslash"),
        ("\"ball\"", "\"C:\\\"", "16:*backslash"),
        ("\"ball\"", "\"ball\\\\", "16:*quote at each end"),
        ("\"ball\"", "\"ball\\u00e9", "16:*quote at each end"),
        ("lab =", "\\\nlab =", "1:*make it a comment"),
        ("solver =", "the solver =", "12:*not `key = value`"),
        ("[1.5, 2.0]", "[\n1.5,\ntwo,\n2.0\n]", "19:*needs quotes"),
        ("[[bodies]]", "[constants]\n[[bodies]]", "14:*`constants` is given twice"),
        ("\"simple\"", "simple", "12:*needs quotes"),
        ("[constants]\ngravity = 10.0", "gravity = 10.0\n[constants]", "8:*under [constants]"),
        ("shape =", "seed = 3\nshape =", "16:*before the first [table]"),
        ("restitution = 0.55", "gravity = 3", "10:*`gravity` is given twice"),
        ("restitution = 0.55", "GRAVITY = 3", "10:*given twice"),
        ("10.0", "nan", "9:*a number from 0 to 100"),
        ("10.0", "100.5", "9:*out of range"),
        ("= 12", "= 1.000", "11:*could mean 1 or 1000"),
        ("= 12", "= 2.5", "11:*not a whole number"),
        ("[1.5, 2.0]", "[1,5, 2,0]", "17:*4 numbers"),
        ("[1.5, 2.0]", "[150, 200]", "14:*outside the box"),
        ("[[bodies]]", "[bodies]", "14:*[[bodies]]"),
        ("A.vx", "A.vz", "6:*did you mean `A.v"),
        ("lab =", "format = 3\nlab =", "1:*update Bricklab"),
        ("shape =", "colour = #ff0000\nshape =", "16:*needs quotes: \"#ff0000\""),
        ("gravity =", "g =", "9:*write its key, `gravity`"),
        ("lab =", "g = 1.62\nlab =", "1:*`gravity`, under [constants]"),
        ("shape =", "m = 2\nshape =", "16:*write its key, `mass`"),
        ("gravity =", "A.mass =", "9:*give `mass` in the entry of [[bodies]] that has name = \"A\""),
        ("gravity =", "'A.vx' =", "9:*give `velocity`"),
        ("\"\"\"\nOne\nTwo\"\"\"", "\"One\nTwo = 2\"", "3:*three quotes"),
        ("\"\"\"\nOne\nTwo\"\"\"", "'One\n\nTwo'", "3:*three quotes"),
        ("\"\"\"\nOne\nTwo\"\"\"", "\"One\nit's \\\"two\\\".\"", "3:*three quotes"),
        ("[1.5, 2.0]", "[\n1.5 m,\n2.0\n]", "18:*no unit"),
        (CLEAN, "# nothing\n", "1:*empty"),
    ] {
        let (found, (line, words)) = (problems(&CLEAN.replace(from, to)), expected.split_once('*').unwrap());
        assert!(
            found.len() == 1 && found[0].starts_with(line) && found[0].contains(words),
            "{to}: {found:?}"
        );
    }
}

#[test]
fn every_problem_is_reported_at_once() {
    let text = CLEAN
        .replace("gravity", "gravty")
        .replace("0.55", "0,55")
        .replace("\"ball\"", "\"cube\"")
        .replace("= 12", "= 0");
    let found = problems(&text);
    assert_eq!(found[0], "9:1: unknown key `gravty`; did you mean `gravity`?");
    assert_eq!(
        found.iter().map(|problem| problem.split(':').next().unwrap()).collect::<Vec<_>>(),
        ["9", "10", "11", "16"]
    );
}

#[test]
fn a_caret_stands_under_the_fault_even_far_along_a_line() {
    let report = |text: &str| Document::parse("test", text).unwrap_err().to_string();
    assert_eq!(
        report("lab = 'maze'\n\tseed = -1").lines().skip(2).collect::<Vec<_>>(),
        ["2 |  seed = -1", "  |         ^"]
    );
    let far = report(&format!("lab = 'cannon'\nground = [{}oops, {0}]", "[0, 0], ".repeat(10_000)));
    let [.., excerpt, caret] = far.lines().collect::<Vec<_>>()[..] else { panic!("{far}") };
    assert!(far.len() < 400 && excerpt[caret.find('^').unwrap()..].starts_with("oops"), "{far}");
}

#[test]
fn input_past_a_limit_is_refused() {
    assert!(
        problems("lab = 'sandbox'\n[[groups]]\nkind = 'rain'\nat = [0, 0]\ncolumns = 1e6\nrows = 1e6")[0]
            .contains("limit of 250000")
    );
    assert!(
        problems(&format!("lab = 'maze'\n{}", "[[events]]\n".repeat(MAX_ENTRIES + 1)))[0]
            .contains("limit of 250000")
    );
    assert!(problems(&"[[slides]]\nlab = 'maze'\n".repeat(501))[0].contains("1 to 500"));
}

#[test]
fn a_small_file_cannot_ask_for_endless_work() {
    let slides = |first: &str, change: &dyn Fn(usize) -> String| {
        let later = (2..500).map(|index| format!("[[slides]]\ninherit = true\n{}\n", change(index)));
        format!("[[slides]]\n{first}\n{}", later.collect::<String>())
    };
    let (maze, seed) = ("lab = 'maze'\nconstants.size = 1001", |index| format!("seed = {index}"));
    let rain = "lab = 'sandbox'\nconstants = { width = 999, height = 999 }\n\
                groups = [{ kind = 'rain', at = [400, 9], columns = 400, rows = 400 }]";
    for (text, cause) in [
        (slides(maze, &seed), "8 times the largest scene"),
        (slides(rain, &seed), "8 times the largest scene"),
        (format!("lab = 'maze'\nmap = [{}]", format!("'{}',", "*".repeat(101)).repeat(100)), "10100 gems"),
        (format!("lab = 'maze'\ntitle = '{}'", "é".repeat(1001)), "1000 characters"),
        (format!("lab = 'maze'\nnotes = '{}'", "é".repeat(100_001)), "100000 characters"),
        (format!("lab = 'maze'\nplots = [{}]", "'x',".repeat(1001)), "1000 names"),
    ] {
        let found = problems(&text);
        assert!(found.len() == 1 && found[0].contains(cause), "{cause}: {found:?}");
    }
    let alike = slides(maze, &|_| "plots = ['x']".to_owned());
    assert_eq!(Document::parse("test", &alike).unwrap().slides.len(), 499);
}

#[test]
fn versus_is_read_in_any_letter_case_unless_it_is_part_of_a_name() {
    let plots = |name: &str, plot: &str| {
        let text = format!(
            "lab = 'sandbox'\nplots = ['{plot}']\nbodies = [{{ name = '{name}', position = [1, 1] }}]"
        );
        parse(&text).presentation.plots.unwrap()
    };
    assert_eq!(plots("A", "a.Y VS a.x"), ["A.y vs A.x"]);
    assert_eq!(plots("A VS B", "A VS B.y"), ["A VS B.y"]);
}

#[test]
fn a_map_reads_the_same_however_it_is_laid_out() {
    for (lab, key, rows) in [
        ("maze", "map", ["#####", "#..*#", "###.#"]),
        ("platformer", "map", ["..o..", ".S...", "#####"]),
        ("breaker", "bricks", ["12321", ".1.1.", "1...1"]),
    ] {
        let read = |map: String| parse(&format!("lab = '{lab}'\n{key} = {map}"));
        let spaced = rows.map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(" "));
        for map in [
            format!("'''\n    {}\n    '''", rows.join("\n    ")),
            format!("'''{}'''", rows.join(" \n\t")),
            format!("'''\n\n  {}\n'''", spaced.join("\n  ")),
            format!("{spaced:?}"),
        ] {
            assert_eq!(read(map.clone()), read(format!("{rows:?}")), "{map}");
        }
    }
}

#[test]
fn saving_keeps_comments_and_order() {
    let text = "# Period 3\nLab = 'sandbox' # ours\n\n[[bodies]] # the cart\nposition = [1, 1]\n\n[constants]\n# Mars\nfriction = \"0,5\"\nGravity = 3.7 # about\n";
    let mut document = Document::parse("test", text).unwrap();
    set(&mut document.slides[0].preset, "gravity", "3.71");
    let saved = document.to_toml();
    let expected = text.replace("3.7 ", "3.71 ").replace("# ours\n", "# ours\nformat = 2\nseed = 1\n");
    assert!(saved.starts_with(&expected), "{saved}");
    assert!(saved.contains("\nrestitution = 0.22  # The share of the closing speed"));
}

#[test]
fn saving_keeps_the_comments_around_an_inline_table() {
    let saved = Document::parse("test", "lab = 'sandbox'\n# above\nconstants = { gravity = 1 } # beside\n")
        .unwrap()
        .to_toml();
    assert!(saved.contains("# above\n[constants] # beside\ngravity = 1\n"), "{saved}");
}

#[test]
fn events_apply_before_their_step_and_ties_keep_their_order() {
    let events = [(0.504, 3.0), (0.5, 0.0), (0.0, 50.0)]
        .map(|(at, gravity)| format!("[[events]]\nat = {at}\nset = {{ gravity = {gravity} }}\n"));
    let preset = parse(&format!(
        "lab = 'sandbox'\n[constants]\nheight = 99\n[[bodies]]\nname = 'A'\nposition = [1, 90]\n{}",
        events.concat()
    ));
    let order: Vec<_> = preset.setup.events.iter().map(|event| (event.step, event.input.clone())).collect();
    assert_eq!(
        order,
        [(0, 50.0), (60, 3.0), (60, 0.0)].map(|(step, value)| (step, Input::Set { constant: 0, value }))
    );
    assert!((series(&preset.setup.state_at(120), "A.vy") + 25.0).abs() < 1e-3);
}

#[test]
fn a_lesson_that_is_rearranged_and_edited_opens_as_it_was_saved() {
    let mut random = Random::new(1, Stream::Rules);
    let lessons: Vec<_> = builtin::all().into_iter().filter(|preset| preset.folder == "lessons").collect();
    for round in 0..40 {
        let mut document = lessons[round % lessons.len()].document();
        for _ in 0..3 {
            let (a, b) = (random.below(document.slides.len()), random.below(document.slides.len()));
            match random.below(6) {
                0 => document.slides.swap(a, b),
                1 => _ = document.slides.remove(a),
                2 => document.slides.insert(a, document.slides[b].preset.clone().into()),
                3 => {
                    let presentation = &mut document.slides[a].preset.presentation;
                    // The questions need their time.
                    *presentation = Presentation { pause_at: presentation.pause_at, ..Default::default() };
                }
                4 => document.slides[a].preset.camera.zoom = 2.0,
                _ => document.slides[a].preset.presentation.hidden.clear(),
            }
        }
        let saved = document.to_toml();
        let loaded = Document::parse("lesson", &saved).unwrap_or_else(|problems| panic!("{problems}"));
        assert!(loaded == document, "round {round}");
        assert_eq!(loaded.to_toml(), saved);
    }
}

/// Whether `whole` says everything that `part` does.
fn holds(whole: &toml_edit::Item, part: &toml_edit::Item) -> bool {
    if let Some(table) = part.as_table_like() {
        return table.iter().all(|(key, item)| whole.get(key).is_some_and(|ours| holds(ours, item)));
    }
    let length = |item: &toml_edit::Item| {
        item.as_array_of_tables().map(|it| it.len()).or(item.as_array().map(|it| it.len()))
    };
    let scalar = |item: &toml_edit::Item| {
        (
            item.as_float().or(item.as_integer().map(|it| it as f64)),
            item.as_bool(),
            item.as_str().map(str::to_owned),
        )
    };
    length(whole) == length(part)
        && scalar(whole) == scalar(part)
        && (0..length(part).unwrap_or(0)).all(|index| holds(&whole[index], &part[index]))
}

#[test]
fn every_format_1_file_opens_whole() {
    let files: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(files.len(), 14);
    for path in files {
        let stored: toml_edit::DocumentMut = fs::read_to_string(&path).unwrap().parse().unwrap();
        let opened = preset::load(&path).unwrap();
        for (index, preset) in opened.presets().enumerate() {
            // Written afresh, so that nothing comes from the file's own text.
            let mut fresh: toml_edit::DocumentMut = Document::from(preset.clone()).to_toml().parse().unwrap();
            fresh["inherit"] = toml_edit::value(true);
            fresh["format"] = toml_edit::value(1);
            let slide = stored.get("slides").map_or(stored.as_item(), |slides| &slides[index]);
            assert!(holds(fresh.as_item(), slide), "slide {index} of {}", path.display());
        }
    }
}

#[test]
fn a_format_1_file_keeps_its_meaning_and_is_saved_as_format_2() {
    for lab in bricklab::labs::ALL {
        let line = format!("lab = '{}' # ours\n", lab.info().id);
        let mut expected = parse(&line);
        assert_eq!(parse(&format!("format = 2\n{line}")), expected);
        lab.info().format_1_constants.iter().for_each(|(key, value)| set(&mut expected, key, value));
        for body in
            [line.clone(), format!("[[slides]]\n{line}[[slides]]\ninherit = true\n[[slides]]\n{line}")]
        {
            let old = Document::parse("old", &format!("# Mine\nformat = 1 # then\n{body}")).unwrap();
            assert!(old.presets().all(|preset| *preset == expected), "{body}");
            let saved = old.to_toml();
            assert!(saved.starts_with("# Mine\nformat = 2 # then\n") && saved.contains(&line), "{saved}");
            assert!(Document::parse("saved", &saved).unwrap() == old, "{saved}");
        }
    }
}

#[test]
fn mutated_files_never_panic() {
    let pieces = [
        "[", "]", "[[", "\"", "'''", "=", ",", "\n", "-", "1e308", "nan", "0", "{", "}", ".", "é", "\u{a0}",
        "true", "#", "9999",
    ];
    let samples: Vec<_> = builtin::all().into_iter().filter(|preset| preset.text.len() < 4000).collect();
    let (mut random, mut accepted) = (Random::new(2, Stream::Rules), 0);
    for round in 0..1500 {
        let mut text = samples[round % samples.len()].text.to_owned();
        for _ in 0..=random.below(3) {
            // Mostly past the notes, where a change can matter.
            let from =
                text.floor_char_boundary(text.len() - random.below(text.len()).min(random.below(text.len())));
            text.replace_range(from..text.floor_char_boundary(from + random.below(4)), random.pick(&pieces));
        }
        if let Ok(document) = Document::parse("mutant", &text) {
            accepted += 1;
            assert!(
                Document::parse("saved", &document.to_toml()).is_ok_and(|again| again == document),
                "{text}"
            );
        }
    }
    assert!((100..1400).contains(&accepted), "{accepted} were accepted");
}

#[test]
#[cfg(unix)]
fn a_save_goes_through_a_link_and_a_failed_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("real.toml"), folder.path().join("link.toml"));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    let half_written = bricklab::platform::files::write_atomically(&link, |out| {
        out.write_all(b"new")?;
        anyhow::bail!("the disk is full")
    });
    assert!(format!("{:#}", half_written.unwrap_err()).contains("link.toml: the disk is full"));
    assert_eq!(
        (fs::read_to_string(&file).unwrap().as_str(), fs::read_dir(folder.path()).unwrap().count()),
        ("old", 2)
    );
    Document::from(parse(CLEAN)).save(&link).unwrap();
    assert!(link.is_symlink() && preset::load(&file).is_ok());
}
