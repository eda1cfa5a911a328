//! The command line, through the real binary.

use std::{
    fs,
    io::Read,
    path::Path,
    process::{Command, Output, Stdio},
};

use bricklab::preset::{Document, Preset, builtin};

use crate::support::{bits, built_in, monkey, parse};

pub fn bricklab() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bricklab"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

pub fn run_in(folder: &Path, line: &str) -> Output {
    bricklab().current_dir(folder).args(line.split_whitespace()).output().unwrap()
}

pub fn printed_in(folder: &Path, line: &str) -> String {
    let output = run_in(folder, line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn printed(line: &str) -> String {
    printed_in(&std::env::temp_dir(), line)
}

pub fn refused_in(folder: &Path, line: &str, status: i32) -> String {
    let output = run_in(folder, line);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

pub fn last_row(csv: &str) -> Vec<f64> {
    csv.lines().last().unwrap().split(',').map(|cell| cell.parse().unwrap_or(f64::NAN)).collect()
}

#[test]
fn list_names_every_preset_first_on_its_line() {
    let names: Vec<String> =
        printed("list").lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(names, builtin::all().iter().map(builtin::Builtin::name).collect::<Vec<_>>());
}

#[test]
fn run_has_a_row_for_time_zero_and_each_step() {
    let csv = printed("run sandbox/two-carts --seconds 0.5");
    assert!(csv.starts_with("time (s),bodies,contacts,kinetic_energy (J),") && csv.contains(",B.vx (m/s),"));
    assert_eq!(csv.lines().count(), 1 + 61);
    assert!(
        !csv.contains("step_time") && printed("run sandbox --seconds 0 --timing").contains("step_time (ms)")
    );
    let times: Vec<_> =
        printed("run maze --seconds 0.5 --every 24").lines().skip(1).map(|row| last_row(row)[0]).collect();
    assert_eq!(times, [0.0, 0.2, 0.4, 0.5]);
    let commas = printed("run sandbox/two-carts --seconds 0.5 --decimal-comma");
    assert!(commas.lines().skip(1).eq(csv.replace(',', ";").replace('.', ",").lines().skip(1)));
}

#[test]
fn a_recording_with_slider_changes_replays_to_the_same_bits() {
    let folder = tempfile::tempdir().unwrap();
    for &lab in bricklab::labs::ALL {
        let preset = builtin::first(lab).slides.remove(0).preset;
        let mut played = monkey(&preset, 7, 239, true);
        played.step();
        let recording = Document::from(Preset { setup: played.recording(), ..preset });
        recording.save(&folder.path().join("run.toml")).unwrap();
        let row = last_row(&printed_in(folder.path(), "run run.toml --seconds 2 --every 1000"));
        assert_eq!(
            row[1..].iter().map(|value| value.to_bits()).collect::<Vec<_>>(),
            bits(played.state()),
            "{lab:?}"
        );
    }
}

#[test]
fn the_number_of_threads_changes_no_number() {
    for command in ["run", "sweep --vary friction=0:1:2"] {
        let line = format!("{command} sandbox/ten-thousand-bricks --set rotation=true --seconds 1");
        let all = printed(&format!("{line} --series kinetic_energy,contacts"));
        assert_eq!(printed(&format!("{line} --series kinetic_energy,contacts --threads 1")), all);
        assert!(last_row(&all)[2] > 100.0, "{all}");
        refused_in(Path::new("."), &format!("{line} --threads 0"), 2);
    }
}

#[test]
fn a_sweep_gives_the_rows_of_separate_runs() {
    let sweep = printed("sweep sandbox/bouncing-ball --vary restitution=0.3:0.9:4 --seconds 2");
    assert!(sweep.starts_with("restitution,bodies,"));
    let rows: Vec<_> = sweep.lines().skip(1).map(|row| row.split_once(',').unwrap()).collect();
    assert_eq!(rows.iter().map(|row| row.0).collect::<Vec<_>>(), ["0.3", "0.5", "0.7", "0.9"]);
    for (value, series) in rows {
        let alone =
            printed(&format!("run sandbox/bouncing-ball --set restitution={value} --seconds 2 --every 1000"));
        assert_eq!(alone.lines().last().unwrap().split_once(',').unwrap().1, series);
    }
}

#[test]
fn export_holds_every_constant_and_takes_changes() {
    let text = printed("export sandbox/two-carts --set a.MASS=3 --set Gravity=1,62 --seed 9");
    let preset = parse(&text);
    assert!(preset.setup.lab.constants().iter().all(|field| text.contains(&format!("\n{} = ", field.key()))));
    let value = |key| preset.parameter(key).unwrap().get(&preset.setup.constants, &*preset.setup.scene);
    assert_eq!((value("A.mass"), value("gravity"), preset.setup.seed), (Some(3.0), Some(1.62), 9));
    assert_eq!(parse(&printed("export lessons/energy --slide 3")).presentation.title, "A real ball");
}

#[test]
fn a_later_export_starts_where_the_run_stood() {
    let resumed = parse(&printed("export sandbox/wrecking-ball --seconds 0.75")).setup.start();
    let original = built_in("sandbox/wrecking-ball").setup.state_at(90);
    for key in ["bodies", "Ball.x", "Ball.vy", "momentum_x"] {
        assert_eq!(crate::support::series(&resumed, key), crate::support::series(&original, key));
    }
}

#[test]
fn a_snapshot_can_be_taken_while_a_ropes_end_is_inside_its_wheel() {
    let folder = tempfile::tempdir().unwrap();
    let text = "lab = 'sandbox'\nconstants = { gravity = 0 }\nbodies = [
        { name = 'Wheel', radius = 0.3, position = [3, 3], fixed = true },
        { name = 'Thrown', size = [0.2, 0.2], position = [2.9, 2], velocity = [0, 1] },
        { name = 'Other', size = [0.2, 0.2], position = [3.3, 1.5] }]
        joints = [{ kind = 'rope', a = 'Thrown', a_at = [0, 0.3], b = 'Other', over = 'Wheel' }]";
    fs::write(folder.path().join("hoist.toml"), text).unwrap();
    printed_in(folder.path(), "export hoist.toml --seconds 0.5 --out later.toml");
    let row = last_row(&printed_in(folder.path(), "run later.toml --seconds 0.05 --series Thrown.y"));
    assert!((row[1] - 2.55).abs() < 1e-6, "{row:?}");
}

#[test]
fn json_spells_out_groups_with_units() {
    let json: serde_json::Value =
        serde_json::from_str(&printed("export sandbox/wrecking-ball --format json")).unwrap();
    assert_eq!(json["bodies"].as_array().unwrap().len(), 1 + 3 * 14 + 7);
    assert_eq!(
        (&json["units"]["bodies.position"], &json["constants"]["solver"]),
        (&"m".into(), &"stable".into())
    );
}

#[test]
fn latex_has_the_numbers_put_in() {
    let latex = printed("export sandbox/two-carts --seconds 1 --format latex");
    assert!(latex.contains(r"\begin{aligned}") && latex.contains(r"3\;\mathrm{kg{\cdot}m/s}"), "{latex}");
}

#[test]
fn latex_has_the_unfolded_tables() {
    let latex = printed("export sandbox/bouncing-ball --seconds 1 --format latex");
    assert!(
        latex.contains("Impacts and peaks & in & out") && latex.contains("& 6.26 & 5.01 & m/s"),
        "{latex}"
    );
    assert!(!latex.contains("worked through"), "{latex}");
}

#[test]
fn series_picks_the_columns_after_the_first() {
    for (command, first) in [("run", "time (s)"), ("sweep --vary A.mass=1:2:2", "A.mass (kg)")] {
        let line = format!("{command} sandbox/two-carts --seconds 0.1");
        let (all, picked) = (printed(&line), printed(&format!("{line} --series b.VX,A.x")));
        assert_eq!(picked.lines().next().unwrap(), format!("{first},B.vx (m/s),A.x (m)"));
        let column = all.split(',').position(|heading| heading == "A.x (m)").unwrap();
        assert_eq!(last_row(&picked)[2], last_row(&all)[column]);
        assert!(refused_in(Path::new("."), &format!("{line} --series A.vz"), 1).contains("unknown series"));
    }
}

#[test]
fn a_sweep_with_too_many_values_is_refused_before_it_runs() {
    let folder = tempfile::tempdir().unwrap();
    let body = |index| format!("[[bodies]]\nname = 'B{index}'\nposition = [1, 1]\n");
    fs::write(
        folder.path().join("a.toml"),
        format!("lab = 'sandbox'\n{}", (0..100).map(body).collect::<String>()),
    )
    .unwrap();
    let message = refused_in(folder.path(), "sweep a.toml --vary gravity=0:9:100000 --seconds 999", 1);
    assert!(message.contains("limit of 20000000 values"), "{message}");
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.toml"),
        "lab = 'sandbox'\n[[bodies]]\nname = '=SUM(A1,B1)'\nposition = [1, 1]",
    )
    .unwrap();
    assert!(printed_in(folder.path(), "run a.toml --seconds 0").contains(",\"'=SUM(A1,B1).x (m)\","));
    let text = "lab = 'sandbox'\n[[bodies]]\nname = 'x;=2+2; \"@A1,-1'\nposition = [1, 1]";
    fs::write(folder.path().join("a.toml"), text).unwrap();
    for options in ["", "--decimal-comma"] {
        let csv = printed_in(folder.path(), &format!("run a.toml --seconds 0 {options}"));
        let mut cells = csv.lines().next().unwrap().split([',', ';']);
        assert!(csv.contains("=2+2"));
        assert!(!cells.any(|cell| cell.trim_start_matches([' ', '"']).starts_with(['=', '@', '-'])), "{csv}");
    }
}

#[test]
fn bad_input_is_1_and_wrong_usage_is_2() {
    let folder = tempfile::tempdir().unwrap();
    let refused = |line: &str, status| refused_in(folder.path(), line, status);
    assert!(refused("run sandbx --seconds 1", 1).contains("did you mean `sandbox`?"));
    assert!(refused("run missing.toml --seconds 1", 1).contains("cannot read missing.toml"));
    assert!(refused("run sandbox --seconds 1 --set gravity=101", 1).contains("0 to 100"));
    assert!(refused("run sandbox --seconds 1 --set g=1.62", 1).contains("write its key, `gravity`"));
    assert!(refused("run sandbox/ramp --seconds 1 --set solver=simple", 1).contains("only bricks and balls"));
    assert!(refused("run lessons/energy --seconds 1 --slide 11", 1).contains("1 to 10"));
    assert!(refused("sweep sandbox --seconds 1 --vary solver_iterations=1:2:3", 1).contains("whole"));
    assert!(refused("render sandbox --out a.jpg", 1).contains(".png or .gif"));
    for line in [
        "run sandbox",
        "run sandbox --seconds nan",
        "run sandbox --seconds 1 --every 0",
        "render maze --out a.png --size 9000x9",
    ] {
        refused(line, 2);
    }
}

#[test]
fn check_reports_every_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("a.toml", "lab = 'maze'\nseed = -1"), ("b.toml", "lab = 'field'"), ("c.toml", "lab = 'mase'")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let report = refused_in(folder.path(), "check a.toml b.toml c.toml", 1);
    assert!(
        ["a.toml:2:8: ", "b.toml: ok", "c.toml:1:7: "].iter().all(|part| report.contains(part)),
        "{report}"
    );
    assert!(run_in(folder.path(), "check b.toml").status.success());
}

#[test]
fn a_failed_command_leaves_the_old_output_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.csv"), "earlier").unwrap();
    refused_in(folder.path(), "sweep sandbox/two-carts --vary A.x=1:99:2 --seconds 1 --out out.csv", 1);
    assert_eq!(fs::read_to_string(folder.path().join("out.csv")).unwrap(), "earlier");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = bricklab()
        .args(["run", "maze", "--seconds", "100000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_what_still_works() {
    let message = refused_in(&std::env::temp_dir(), "", 1);
    assert!(message.contains("no display") && message.contains("`run`"), "{message}");
}

#[test]
#[ignore = "needs OpenGL"]
fn render_draws_pictures_plots_and_films() {
    let folder = tempfile::tempdir().unwrap();
    let render = |options: &str, name: &str| {
        printed_in(
            folder.path(),
            &format!("render sandbox/bouncing-ball --size 800x500 {options} --out {name}"),
        );
        fs::read(folder.path().join(name)).unwrap()
    };
    let pictures = ["--seconds 0.3", "--seconds 0.5", "--seconds 0.3 --ui", "--seconds 0.3 --plots"]
        .map(|options| render(options, "a.png"));
    for (index, picture) in pictures.iter().enumerate() {
        assert_eq!(
            png::Decoder::new(std::io::Cursor::new(picture)).read_info().unwrap().info().size(),
            (800, 500)
        );
        assert!(!pictures[..index].contains(picture));
    }
    assert!(pictures[2] == render("--seconds 0.3 --ui", "b.png"), "the same command gave other pixels");
    let film = render("--seconds 0.2", "a.gif");
    assert_eq!(gif::Decoder::new(film.as_slice()).unwrap().into_iter().count(), 5);
}
