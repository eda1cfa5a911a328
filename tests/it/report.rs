//! Reports and worksheets, through the command line.

use std::fs;

use crate::cli::{printed_in, refused_in};

/// The ball falls for 0.5 s, to 4.9 m/s and a kinetic energy of 36.015 J.
pub const DROP: &str = r#"
lab = "sandbox"
title = "A drop"
notes = 'It gains $v = g t$ in $\frac{1}{2}$ s.'
paused = true
pause_at = 0.5
controls = ["Ball.mass", "gravity"]
hidden = ["gravity"]
plots = ["Ball.speed"]
formulas = ["K"]
constants = { gravity = 9.8, restitution = 0.3125 }
bodies = [{ name = "Ball", radius = 0.1, mass = 3, position = [2, 3] }]
quantities = [{ name = "K", formula = "1/2 Ball.mass Ball.speed^2", unit = "J" }]

[[questions]]
ask = "How fast is it then?"
answer = "Ball.speed"
"#;

fn report(preset: &str, options: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.toml"), preset).unwrap();
    printed_in(folder.path(), &format!("export in.toml --format html {options}"))
}

/// The text, the pictures' descriptions and the formulas' TeX.
pub fn words(html: &str) -> String {
    let body = html.split_once("<body>").unwrap().1;
    let read = |piece: &str| {
        let (tag, text) = piece.split_once('>').unwrap_or_default();
        let value = |name: &str| Some(tag.split_once(name)?.1.split_once('"')?.0.to_owned());
        let text = if tag.starts_with("text ") { "" } else { text };
        value("alt=\"").or(value("aria-label=\"")).unwrap_or_default() + text
    };
    html_escape::decode_html_entities(&body.split('<').map(read).collect::<String>()).into_owned()
}

/// Each picture's file, in base 64.
fn pictures(html: &str) -> Vec<&str> {
    html.split("data:image/png;base64,").skip(1).map(|rest| rest.split_once('"').unwrap().0).collect()
}

#[test]
fn with_no_replies_it_is_a_worksheet_that_gives_nothing_away() {
    let html = report(DROP, "");
    let text = words(&html);
    for shown in [
        "worksheet",
        "How fast is it then?",
        "Answer",
        "v = g t",
        "3 kg",
        "Ball: Speed (m/s)",
        "At the start",
    ] {
        assert!(text.contains(shown), "{shown} in {text}");
    }
    for secret in ["4.9", "9.8", "36", "0.3125", "0.5", "Ball.speed"] {
        assert!(!text.contains(secret), "{secret} in {text}");
    }
    // Nothing at all depends on the hidden value, whether in a picture or in the markup.
    assert!(html == report(DROP, "--set gravity=1.62"));
}

#[test]
fn a_worksheet_gives_the_start_of_a_series_that_is_asked_for_but_no_constant_that_is() {
    let preset = "lab = 'sandbox'\npause_at = 1\ncontrols = ['A.vx', 'friction']\nconstants = { friction = 0.37 }\n\
        bodies = [{ name = 'A', radius = 0.1, position = [1, 0.1], velocity = [1.75, 0] }]\n\
        questions = [{ ask = 'Then?', answer = 'A.vx' }, { ask = 'Why?', answer = 'friction' }]";
    let text = words(&report(preset, ""));
    assert!(text.contains("1.75 m/s") && !text.contains("0.37"), "{text}");
}

#[test]
fn an_answered_slide_has_its_verdicts_plots_worked_formulas_and_trials() {
    let replies =
        "first_reply = '9.8'\nreply = '49/10'\n[[trials]]\ncolumn = 'Ball.mass'\nvalues = ['1.25', '2.75']";
    let html = report(&format!("{DROP}{replies}"), "");
    let text = words(&html).replace('\n', "");
    for shown in [
        "Prediction9.8✗ It did not hold.",
        "Later reply49/10✓ It held.",
        "Outcome4.9 m/s",
        "After 0.5 s",
        "9.8 m/s²",
        "0.3125",
        r"\approx 36.0",
        "Ball: Speed against time",
        "TrialBall: Mass (kg)11.2522.75",
    ] {
        assert!(text.contains(shown), "{shown} in {text}");
    }
    assert_eq!(pictures(&html).len(), 2);
}

#[test]
fn a_reply_is_judged_by_the_slide_as_it_was_set_and_a_changed_run_is_named() {
    let text =
        words(&report(&format!("{DROP}reply = '4.9'\noutcome = 4.9"), "--set gravity=2")).replace('\n', "");
    assert!(text.contains("✓ It held.Outcome4.9 m/sAs changed1 m/s"), "{text}");
}

#[test]
fn a_trial_gives_no_answer_away() {
    let text = words(&report(&format!("{DROP}[[trials]]\ncolumn = 'Ball.speed'\nvalues = ['4.9']"), ""));
    assert!(text.contains("Trial") && !text.contains("4.9"), "{text}");
}

#[test]
fn a_slide_keeps_its_secrets_until_it_is_answered_and_can_be_printed_alone() {
    let slide = |title: &str, reply: &str| {
        let own = DROP.replace("[[questions]]", "[[slides.questions]]").replace("A drop", title);
        format!("[[slides]]{own}{reply}\n")
    };
    let lesson = format!("title = 'Falling'\n{}{}", slide("First", "reply = '5'"), slide("Second", ""));
    let text = words(&report(&lesson, ""));
    let (first, second) = text.split_once("Second").unwrap();
    assert!(first.contains("4.9 m/s") && !second.contains("4.9") && second.contains("Answer"), "{text}");
    let alone = words(&report(&lesson, "--slide 2"));
    assert!(alone.contains("worksheet") && !alone.contains("First"), "{alone}");
}

#[test]
fn a_preset_that_asks_nothing_shows_its_run_for_as_long_as_is_asked() {
    let preset = DROP.split_once("[[questions]]").unwrap().0.replace(r#"hidden = ["gravity"]"#, "");
    let text = words(&report(&preset, "--seconds 0.25"));
    assert!(text.contains("After 0.25 s") && text.contains("2.45"), "{text}");
}

#[test]
fn users_text_stays_text_and_the_page_refers_to_nothing() {
    const MARKUP: &str = r#"</title></style><script>x</script>"><iframe src=a>&amp;"#;
    let notes = r#"![a](https://example.org/a.png) [b](javascript:x) $\text{<iframe>"}$ $\nonsense{<iframe>}$ 2*10*3"#;
    let preset = format!(
        "lab = 'sandbox'\npause_at = 0\nplots = []\ntitle = '{MARKUP}'\nnotes = '''{MARKUP}\n\n{notes}'''\n\
         sliders = [{{ name = 'c', value = 1, unit = '<iframe>' }}]\n\
         questions = [{{ ask = '{MARKUP}', reply = '{MARKUP}' }}]\n\
         trials = [{{ column = 'c', values = ['{MARKUP}'] }}]"
    );
    let html = report(&preset, "");
    for tag in html.split('<').skip(1).map(|piece| piece.split_once('>').unwrap().0) {
        let name = tag.split(' ').next().unwrap();
        assert!(!["script", "iframe", "a", "link"].contains(&name) && !tag.contains("href"), "{tag}");
        assert!(!tag.contains("src=") || tag.contains("src=\"data:"), "{tag}");
    }
    assert_eq!(html.matches("url(").count(), html.matches("url(data:").count());
    assert_eq!(html.matches("</title>").count(), 1);
    let text = words(&html);
    assert_eq!(text.matches("<script>x</script>").count(), 5, "{text}");
    for shown in ["(https://example.org/a.png)", r"\nonsense{<iframe>}", "2*10*3"] {
        assert!(text.contains(shown), "{shown} in {text}");
    }
}

#[test]
fn only_formulas_that_apply_are_printed() {
    let circles = crate::cli::printed("export geometry/two-circles");
    let text = words(&report(&format!("{circles}\n[[questions]]\nask = 'Why?'"), ""));
    assert!(text.contains("Overlap of two circles") && !text.contains("Turned point"), "{text}");
}

#[test]
fn a_report_never_replaces_its_source() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.toml"), DROP).unwrap();
    assert!(
        refused_in(folder.path(), "export in.toml --format html --out in.toml", 1).contains("would replace")
    );
}
