//! Questions and trials: in the file, and how replies are judged.

use bricklab::preset::{Document, Solution, TrialColumn, Verdict};

use crate::support::parse;

/// Two equal carts that swap velocities.
pub const CARTS: &str = r#"
lab = "sandbox"
paused = true
pause_at = 0.5
controls = ["A.mass"]
constants = { gravity = 0, restitution = 1 }
bodies = [
    { name = "A", radius = 0.2, mass = 2, position = [1, 1], velocity = [1.5, 0] },
    { name = "B", radius = 0.2, mass = 2, position = [1.7, 1], angle = 30 },
]

# Ask this first.
[[questions]]
ask = "How fast is B after the impact, in m/s?"
answer = "B.vx"  # they swap

[[questions]]
ask = "Why?"

[[trials]]
column = "a.mass"

[[trials]]
column = "B.vx"
"#;

#[test]
fn an_answer_is_worked_out_at_its_time_and_in_its_unit() {
    let answer = |keys: &str| {
        let preset = parse(&CARTS.replace(r#"answer = "B.vx""#, keys));
        preset.solutions().remove(0).map(|solution| solution.text())
    };
    for (keys, expected) in [
        ("answer = 'B.vx'", "1.5 m/s"),
        ("answer = 'B.vx'\nat = 0", "0 m/s"),
        ("answer = 'A.vx'", "0 m/s"),
        ("answer = 'highest(A.vx) A.mass'", "3"),
        ("answer = 'B.angle'\nunit = 'rad'", "0.524 rad"),
        ("answer = 'B.vx'\noutcome = 4", "4 m/s"),
        ("answer = 7", "7"),
    ] {
        assert_eq!(answer(keys).as_deref(), Some(expected), "{keys}");
    }
    assert_eq!(answer("answer = 'sqrt(-B.vx)'"), None);
    assert_eq!(answer(""), None);
}

#[test]
fn a_reply_holds_within_its_share() {
    let verdict = |value, reply| Solution { value, unit: "m/s".to_owned() }.verdict(reply, 0.02);
    for reply in ["1.5", "1,5", " 3/2 ", "1.5 m/s", "1.53", "1.47"] {
        assert_eq!(verdict(1.5, reply), Verdict::Held, "{reply}");
    }
    for reply in ["1.54", "-1.5", "0"] {
        assert_eq!(verdict(1.5, reply), Verdict::Missed, "{reply}");
    }
    assert_eq!(verdict(1.5, "fast"), Verdict::Unreadable);
    assert_eq!((verdict(3e-9, "0"), verdict(0.0, "0.01")), (Verdict::Held, Verdict::Missed));
}

#[test]
fn replies_and_trials_are_saved_among_the_authors_comments() {
    let mut document = Document::parse("test", CARTS).unwrap();
    let worksheet = &mut document.slides[0].preset.worksheet;
    assert_eq!(worksheet.trials[0].column, "A.mass");
    (worksheet.questions[0].reply, worksheet.questions[0].first_reply) = ("1.5".into(), Some("3".into()));
    worksheet.questions[1].reply = "\"Equal\" masses,\nso \\theta = 0\t$\nu$".into();
    worksheet.trials[1].values = vec!["1.5".into(), "2".into()];
    assert_eq!(TrialColumn::rows(&worksheet.trials), [["", "1.5"], ["", "2"]]);
    let text = document.to_toml();
    assert!(
        text.contains("# Ask this first.\n[[questions]]") && text.contains("\"B.vx\"  # they swap"),
        "{text}"
    );
    assert_eq!(Document::parse("saved", &text).unwrap(), document);
}

#[test]
fn a_slide_inherits_no_questions_and_goes_on_inheriting_the_rest() {
    let lesson = format!("[[slides]]{}\n[[slides]]\ninherit = true\n", CARTS.replace("[[", "[[slides."));
    let mut document = Document::parse("test", &lesson).unwrap();
    assert!(document.slides[1].preset.worksheet.is_empty());
    document.slides[0].preset.worksheet.questions[0].reply = "1.5".into();
    assert!(document.to_toml().contains("inherit = true"));
    document.slides[1].preset.worksheet = document.slides[0].preset.worksheet.clone();
    assert_eq!(Document::parse("saved", &document.to_toml()).unwrap(), document);
}

#[test]
fn a_faulty_question_is_refused_at_its_line() {
    for (old, new, line, words) in [
        (r#"answer = "B.vx""#, "answer = 'C.vx'", 13, "`C.vx`"),
        (r#"answer = "B.vx""#, "answer = 'B.vx > 1'", 13, "a number is needed"),
        (r#"answer = "B.vx""#, "within = 5", 15, "out of range"),
        ("pause_at = 0.5", "", 13, "`pause_at`"),
        (r#"ask = "Why?""#, "reply = 'So'", 17, "needs `ask`"),
        ("a.mass", "A.mas", 20, "did you mean `A.mass`"),
    ] {
        let problem = Document::parse("test", &CARTS.replace(old, new)).unwrap_err().listed.remove(0);
        assert!(problem.line == line && problem.message.contains(words), "{problem:?}");
    }
}

#[test]
fn a_snapshot_keeps_its_questions() {
    let preset = parse(CARTS);
    for step in [12, 90] {
        let snapshot = preset.resumed(preset.setup.resumed(&preset.setup.state_at(step), step), step);
        let reopened = parse(&Document::from(snapshot).to_toml());
        assert_eq!(reopened.solutions()[0].as_ref().unwrap().text(), "1.5 m/s");
    }
}
