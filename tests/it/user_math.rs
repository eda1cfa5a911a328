//! The user's own sliders and quantities, in files, runs and commands.

use bricklab::{
    labs,
    preset::{Document, Preset},
    schema::step_at,
    session::Session,
    simulation::{Input, QuantitySpec, Simulation},
};

use crate::{
    cli::bricklab,
    support::{bits, parse, series, set},
};

pub const THROW: &str = r#"
lab = "sandbox"
paused = true

[[sliders]]
name = "k"  # kept
value = 0.2
range = [0, 1]

[[quantities]]
name = "E"
formula = "K + Ball.mass gravity Ball.y"
unit = "J"

[[quantities]]
name = "K"
formula = "1/2 Ball.mass Ball.vy^2"
unit = "J"

[[quantities]]
name = "charge"
formula = "integral(k)"

[[bodies]]
name = "Ball"
radius = 0.1
mass = "4/2"
position = [1.0, 1.0]
velocity = [1.0, 3.0]
"#;

fn with_quantity(formula: &str) -> Preset {
    parse(&format!("{THROW}[[quantities]]\nname = 'q'\nformula = '{formula}'"))
}

fn problem(more: &str) -> String {
    Document::parse("test", &format!("{THROW}{more}")).unwrap_err().listed.remove(0).message
}

/// The status, and then what was printed or else the message.
fn command(arguments: &[&str]) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("throw.toml"), THROW).unwrap();
    let output = bricklab()
        .current_dir(&folder)
        .arg(arguments[0])
        .arg("throw.toml")
        .args(&arguments[1..])
        .output()
        .unwrap();
    let success = output.status.success();
    (success, String::from_utf8(if success { output.stdout } else { output.stderr }).unwrap())
}

fn column(csv: &str, heading: &str) -> Vec<f64> {
    let at = csv
        .lines()
        .next()
        .unwrap()
        .split(',')
        .position(|it| it == heading)
        .unwrap_or_else(|| panic!("{csv}"));
    csv.lines().skip(1).map(|row| row.split(',').nth(at).unwrap().parse().unwrap()).collect()
}

#[test]
fn quantities_follow_the_laws_of_a_throw() {
    let at =
        |formula: &str, seconds: f64| series(&with_quantity(formula).setup.state_at(step_at(seconds)), "q");
    for (formula, expected) in [
        ("E", 9.0 + 2.0 * 9.81),
        ("rate(Ball.vy)", -9.81),
        ("rate(rate(Ball.y))", -9.81),
        ("integral(Ball.vy) - Ball.y", -1.0),
        ("highest(Ball.y)", 1.0 + 9.0 / (2.0 * 9.81)),
        ("lowest(Ball.vy)", 3.0 - 9.81 * 0.5),
        ("Ball.friction - friction + t", 0.5),
    ] {
        assert!((at(formula, 0.5) - expected).abs() < 5e-3, "{formula}: {}", at(formula, 0.5));
    }
    assert!(at("rate(t)", 0.0).is_nan() && at("1/t", 0.0).is_nan());
}

#[test]
fn a_value_that_does_not_exist_is_a_gap_in_the_history() {
    let mut simulation = Simulation::new(with_quantity("1/(120 t - 1)").setup);
    simulation.seek(2);
    let trace = simulation.trace(&simulation.state().series().pop().unwrap(), 0..=2, 10);
    assert!(matches!(trace[..], [(0, -1.0), (1, gap), (2, 1.0)] if gap.is_nan()), "{trace:?}");
}

#[test]
fn every_lab_takes_sliders_and_quantities() {
    for lab in labs::ALL {
        let constant = lab.constants()[0].key();
        let math = format!(
            "sliders = [{{ name = 'c', value = 3 }}]\nquantities = [{{ name = 'q', formula = 'c t + {constant}' }}]"
        );
        let preset = parse(&format!("lab = '{}'\n{math}", lab.info().id));
        assert_eq!(series(&preset.setup.state_at(1), "q"), 3.0 * (1.0 / 120.0) + preset.setup.constants[0]);
    }
}

#[test]
fn a_slider_is_an_event_that_rewinds_and_is_saved() {
    let preset = parse(&format!("{THROW}[[events]]\nat = 0.25\nset = {{ k = 0.6 }}"));
    let mut simulation = Simulation::new(preset.setup.clone());
    simulation.seek(50);
    simulation.input(Input::Set { constant: preset.parameter("k").unwrap().constant().unwrap(), value: 1.0 });
    simulation.seek(70);
    let end = bits(simulation.state());
    assert!((series(simulation.state(), "charge") - (30.0 * 0.2 + 20.0 * 0.6 + 20.0) / 120.0).abs() < 0.005);
    simulation.seek(35);
    simulation.seek(70);
    assert_eq!(bits(simulation.state()), end);

    let saved = |setup| parse(&Document::from(Preset { setup, ..preset.clone() }).to_toml()).setup;
    assert_eq!(bits(&saved(simulation.recording()).state_at(70)), end);
}

#[test]
fn a_snapshot_goes_on_with_its_sliders_its_time_and_its_integrals() {
    let mut preset = with_quantity("t + rate(charge)");
    set(&mut preset, "k", "0.7");
    let setup = preset.setup.resumed(&preset.setup.state_at(20), 20);
    let snapshot = parse(&Document::from(Preset { setup, ..preset.clone() }).to_toml()).setup;
    for (step, key) in [(0, "q"), (10, "q"), (10, "charge")] {
        assert_eq!(series(&snapshot.state_at(step), key), series(&preset.setup.state_at(20 + step), key));
    }
}

#[test]
fn a_slider_with_no_range_keeps_the_one_that_it_was_given() {
    let mut document = Document::parse("test", "lab = 'stack'\n[[sliders]]\nname = 'c'\nvalue = 2").unwrap();
    assert!(!document.to_toml().contains("range"));
    set(&mut document.slides[0].preset, "c", "0.1");
    assert_eq!(parse(&document.to_toml()).setup, document.slides[0].preset.setup);
}

#[test]
fn faults_name_their_cause() {
    let quantity =
        |name: &str, formula: &str| format!("[[quantities]]\nname = '{name}'\nformula = '{formula}'\n");
    let cycle = [quantity("a", "b"), quantity("b", "E + rate(c)"), quantity("c", "a")].concat();
    for (more, says) in [
        (cycle.as_str(), "a → b → c → a"),
        (&quantity("q", "drag t"), "add `drag` to [[sliders]]"),
        (&quantity("gravity", "1"), "`gravity` is taken"),
        (&quantity("k", "1"), "`k` is taken"),
        (&quantity("=A1", "1"), "cannot be a name"),
        (&(0..200).map(|at| quantity(&format!("q{at}"), "1")).collect::<String>(), "limit of 100"),
        ("[[sliders]]\nname = 'sin'\nvalue = 1", "cannot be a name"),
        ("[[sliders]]\nname = 'b'\nvalue = 2\nrange = [0, 1]", "out of range"),
        ("[[events]]\nat = 1\nset = { k = 2 }", "out of range"),
    ] {
        assert!(problem(more).contains(says), "{}", problem(more));
    }
}

#[test]
fn a_hidden_value_hides_whatever_is_worked_out_from_it() {
    for (hidden, covered) in [
        ("Ball.mass", vec!["E", "K"]),
        ("K", vec!["E", "K"]),
        ("Ball.height", vec!["E"]),
        ("k", vec!["charge"]),
    ] {
        let session = Session::new(parse(&format!("hidden = ['{hidden}']\n{THROW}")).into());
        let own = session.simulation.state().quantities.series().iter();
        assert_eq!(
            own.filter(|it| session.view.hidden.covers(it)).map(|it| it.key()).collect::<Vec<_>>(),
            covered
        );
        assert_eq!(
            session.latex().contains(r"9\;\mathrm{J}"),
            !covered.contains(&"K"),
            "{}",
            session.latex()
        );
    }
}

#[test]
fn editing_the_math_keeps_the_run_and_the_file_opens_again() {
    let text = format!("plots = ['K vs charge']\n{THROW}[[events]]\nat = 0.1\nset = {{ k = 0.6 }}");
    let mut session = Session::new(Document::parse("test", &text).unwrap());
    session.simulation.seek(30);
    let charge = series(session.simulation.state(), "charge");
    assert!(session.set_slider(0, None).unwrap_err().contains("uses `k`"));
    let mut slider = session.preset().setup.sliders().remove(0);
    slider.name = "current".to_owned();
    session.set_slider(0, Some(slider)).unwrap();
    let kinetic = QuantitySpec { name: "T".to_owned(), ..session.preset().setup.math.quantities[1].clone() };
    session.set_quantity(1, Some(kinetic)).unwrap();
    session.simulation.seek(session.simulation.seek_target());
    assert_eq!((session.simulation.now(), series(session.simulation.state(), "charge")), (30, charge));

    let saved = session.document_as_seen().to_toml();
    for part in ["integral(current)", "T + Ball.mass", "current = 0.6", "T vs charge", "# kept"] {
        assert!(saved.contains(part), "{saved}");
    }
    assert_eq!(parse(&saved).setup, session.preset().setup);
    session.undo();
    session.undo();
    assert!(!session.is_dirty());
}

#[test]
fn commands_set_and_vary_sliders_and_print_quantities() {
    let (_, csv) = command(&["run", "--seconds", "1/10", "--set", "k=cos(60°)", "--set", "Ball.mass=2^2"]);
    assert_eq!(column(&csv, "K (J)")[0], 18.0);
    assert!((column(&csv, "charge")[12] - 0.05).abs() < 1e-12);
    let (_, csv) = command(&["sweep", "--seconds", "0.1", "--vary", "k=0:1/2:2"]);
    assert!(column(&csv, "k") == [0.0, 0.5] && (column(&csv, "charge")[1] - 0.05).abs() < 1e-12);
}

#[test]
fn until_stops_at_the_first_step_where_its_condition_holds() {
    let (_, csv) =
        command(&["run", "--seconds", "2", "--every", "1000", "--until", "Ball.y < highest(Ball.y)"]);
    assert!(
        matches!(column(&csv, "time (s)")[..], [0.0, top] if (0.0..0.015).contains(&(top - 3.0 / 9.81))),
        "{csv}"
    );
    let (_, csv) =
        command(&["sweep", "--seconds", "0.5", "--vary", "Ball.vy=1:3:3", "--until", "Ball.y < 1"]);
    let expected = [2.0 / 9.81, 4.0 / 9.81, 0.5];
    assert!(
        column(&csv, "time (s)").iter().zip(expected).all(|(time, it)| (0.0..0.009).contains(&(time - it))),
        "{csv}"
    );
    for (condition, says) in [("Ball.y", "a condition is needed"), ("Bal.y < 1", "did you mean `Ball.y`")] {
        let (success, message) = command(&["run", "--seconds", "1", "--until", condition]);
        assert!(!success && message.contains(says), "{message}");
    }
}

#[test]
fn set_takes_a_formula_for_the_field() {
    let run = |formula: &str| {
        bricklab().args(["run", "field", "--seconds", "0", "--set", formula]).output().unwrap()
    };
    let csv = String::from_utf8(run("wave_formula=if(x <= 0, x + z, 1)").stdout).unwrap();
    assert_eq!(column(&csv, "first_height"), [-46.0]);
    assert!(
        String::from_utf8(run("light_formula=x").stderr)
            .unwrap()
            .contains("`light_formula`: unknown name `x`")
    );
}
