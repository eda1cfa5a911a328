//! Links: made, sent, mistreated and opened. `tests/links/` holds some that every later release must open as they are.

use std::{fs, path::Path};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use bricklab::{
    labs,
    preset::{
        Document, Preset, builtin,
        link::{self, Site},
    },
};

use crate::{
    cli::{printed, printed_in, refused_in},
    support::{built_in, monkey, parse},
};

pub const SITE: &str = "https://school.example/bricklab/";

pub fn link_to(document: &Document) -> String {
    link::make(&SITE.parse().unwrap(), document).unwrap()
}

fn two_carts() -> (Document, String) {
    let document = builtin::find("sandbox/two-carts").unwrap().document();
    (document.clone(), link_to(&document))
}

fn refusal(text: &str) -> String {
    format!("{:#}", link::open(text).unwrap_err())
}

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/links").join(name)).unwrap()
}

#[test]
fn every_built_in_comes_back_from_its_link() {
    for preset in builtin::all() {
        let document = preset.document();
        assert!(link::open(&link_to(&document)).unwrap() == document, "{}", preset.name());
    }
}

#[test]
fn so_do_a_snapshot_a_recording_and_any_text() {
    let mut preset = built_in("breaker/play");
    preset.presentation.notes = "# 波 \"\"\" ''' \\ %23\n\n[[slides]]\tשלום".to_owned();
    let played = monkey(&preset, 1, 60, true);
    let recording = Preset { setup: played.recording(), ..preset.clone() };
    for preset in [preset.resumed(played.snapshot(), played.now()), recording] {
        let document = Document::from(preset);
        assert_eq!(link::open(&link_to(&document)).unwrap().to_toml(), document.to_toml());
    }
}

#[test]
fn a_small_scene_takes_under_500_characters() {
    let small = ["sandbox/two-carts", "sandbox/pendulum", "sandbox/ramp", "field/wave", "maze/first-steps"];
    let blank = labs::ALL.iter().map(|&lab| Preset::new(lab));
    for preset in small.into_iter().map(built_in).chain(blank) {
        let link = link_to(&preset.into());
        assert!(link.len() < 500, "{link}");
    }
}

#[test]
fn the_links_of_version_1_open_as_they_did() {
    for name in ["lesson", "sandbox"] {
        let expected = Document::parse(name, &sample(&format!("{name}.toml"))).unwrap();
        assert!(link::open(&sample(&format!("{name}.txt"))).unwrap() == expected, "{name}");
    }
}

/// A link cannot state a mass that follows from a size. To change such a rule takes a new format, and a migration.
#[test]
fn the_values_that_a_link_leaves_absent_stay_as_they_were() {
    let setup = link::open(&sample("sandbox.txt")).unwrap().slides.remove(0).preset.setup;
    assert_eq!(*setup.resumed(&setup.start(), 0).scene, *parse(&sample("sandbox-start.toml")).setup.scene);
}

#[test]
fn a_name_opens_a_built_in() {
    let gas = builtin::find("sandbox/gas").unwrap().document();
    for text in ["#sandbox/gas", "https://school.example/index.html#Sandbox%2Fgas."] {
        assert!(link::open(text).unwrap() == gas, "{text}");
    }
    assert!(link::open("#maze").unwrap() == builtin::first(labs::find("maze").unwrap()));
    assert!(refusal("#sandbox/gass").contains("did you mean `sandbox/gas`?"));
    assert!(refusal(SITE).contains("holds no preset"));
}

#[test]
fn what_mail_and_chat_do_to_a_link_is_forgiven() {
    let (document, link) = two_carts();
    let lines: Vec<&str> = link.as_bytes().chunks(35).map(|line| str::from_utf8(line).unwrap()).collect();
    let encoded: String = link.bytes().map(|byte| format!("%{byte:02X}")).collect();
    for text in [
        format!("{link}."),
        format!("Homework #2: <{link}>, by Friday. #physics"),
        format!("[the carts]({})", link.replace('_', "\\_")),
        lines.join("\r\n"),
        lines.join("%0A"),
        lines.join("\n> "),
        lines.join("\u{200b}"),
        format!("https://filter.example/?url={encoded}&data=05%7C01"),
        link[SITE.len()..].to_owned(),
    ] {
        assert!(link::is_link(&text) && link::open(&text).unwrap() == document, "{text}");
    }
    assert!(link.ends_with('A'));
}

#[test]
fn a_link_that_is_cut_or_changed_anywhere_is_refused_or_opens_the_same() {
    let (document, link) = two_carts();
    // The last two characters may be only the closing zero.
    for at in SITE.len() + "#v1-".len()..link.len() - 2 {
        assert!(refusal(&link[..at]).contains("cut short"), "{at}");
        let other = if &link[at..=at] == "x" { "y" } else { "x" };
        for changed in [other, ""].map(|middle| [&link[..at], middle, &link[at + 1..]].concat()) {
            match link::open(&changed) {
                Ok(opened) => assert!(opened == document, "{at}"),
                Err(error) => assert!(error.to_string().starts_with("this link "), "{at}: {error}"),
            }
        }
    }
    assert!(refusal(&link.replace("#v1-", "#v2-")).contains("update Bricklab"));
}

#[test]
fn what_passes_a_limit_is_refused() {
    let bomb = BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(&vec![b' '; 3 << 20], 1));
    assert!(refusal(&format!("#v1-{bomb}")).contains("more than the limit of 1 MB"));
    for count in [3000, 10_001] {
        let events: String = (0..count).map(|at| format!("{{ at = {}, press = 'left' }},", at * 7)).collect();
        let document = parse(&format!("lab = 'breaker'\nevents = [{events}]")).into();
        let error = link::make(&SITE.parse().unwrap(), &document).unwrap_err();
        assert!(error.to_string().contains("send it as a file"));
    }
}

#[test]
fn a_site_is_a_whole_address() {
    assert_eq!(format!(" {SITE}#maze").parse::<Site>().unwrap().to_string(), SITE);
    for text in ["", "school.example", "https://", "javascript://x", "https://school.example/my site"] {
        assert!(text.parse::<Site>().is_err(), "{text}");
    }
}

#[test]
fn the_commands_take_a_link_as_their_source() {
    let link = two_carts().1;
    assert_eq!(printed(&format!("run {link} --seconds 0.1")), printed("run sandbox/two-carts --seconds 0.1"));
    assert!(printed("export #maze").contains("lab = \"maze\""));
    printed(&format!("check {link}"));
    let folder = tempfile::tempdir().unwrap();
    assert!(refused_in(folder.path(), &format!("export {}", &link[..99]), 1).contains("cut short"));
    fs::write(folder.path().join("#maze"), "lab = \"stack\"").unwrap();
    assert!(printed_in(folder.path(), "export #maze").contains("lab = \"stack\""));
}

/// Windows has no variable that moves the settings.
#[cfg(unix)]
#[test]
fn the_site_is_named_once() {
    let home = tempfile::tempdir().unwrap();
    let run = |line: &str| {
        let mut command = crate::cli::bricklab();
        command.env("HOME", home.path()).env_remove("XDG_CONFIG_HOME").args(line.split(' '));
        let output = command.output().unwrap();
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
    };
    assert!(run("link maze")[1].contains("--site URL"));
    assert_eq!(run(&format!("link sandbox/two-carts --site {SITE}"))[0].trim(), two_carts().1);
    let [link, _] = run("link lessons/energy --slide 2 --set gravity=1.62");
    assert!(link.starts_with(SITE));
    let expected = parse(&printed("export lessons/energy --slide 2 --set gravity=1.62"));
    assert!(link::open(&link).unwrap() == expected.into());
}
