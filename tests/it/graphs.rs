//! Slopes and areas of graphs, and the measurements that a preset keeps.

use bricklab::{
    export::{
        Progress,
        graph::Graph,
        units::{per, times},
    },
    platform::tasks::block_on,
    preset::{Document, Measurements},
    simulation::{Input, Simulation},
};

use crate::support::{self, parse};

/// A ball whose underside is 0.5 m up, so it lands after 0.319 s.
pub const DROP: &str = "lab = 'sandbox'\npaused = true\nconstants.restitution = 0.5\n\
    bodies = [{ name = 'Ball', radius = 0.1, position = [3, 0.6] }]\n";

fn graph(simulation: &Simulation, key: &str, from: u64) -> Graph {
    let series = simulation.columns().iter().find(|series| series.key() == key).unwrap().clone();
    let (start, steps) = (simulation.recording_from(from), from..=simulation.end());
    block_on(Graph::of_run(start, series, None, steps, &Progress::default())).unwrap()
}

#[test]
fn a_graph_has_every_step_to_the_bit_when_the_history_is_thinned() {
    let mut simulation = Simulation::with_budget(parse(DROP).setup, 1000);
    let gravity = parse(DROP).parameter("gravity").unwrap().constant().unwrap();
    let mut heights = Vec::new();
    for step in 1..=200 {
        simulation.step();
        heights.push(support::series(simulation.state(), "Ball.height"));
        if step == 20 {
            simulation.input(Input::Set { constant: gravity, value: 1.0 });
        }
    }
    let read: Vec<f64> = graph(&simulation, "Ball.height", 10).points.iter().map(|point| point.y).collect();
    assert_eq!(read, heights[9..]);
}

#[test]
fn the_slope_of_height_is_velocity_even_beside_a_bounce_and_its_area_is_the_fall() {
    let mut simulation = Simulation::new(parse(DROP).setup);
    simulation.seek(60);
    let [height, velocity] = ["Ball.height", "Ball.vy"].map(|key| graph(&simulation, key, 0));
    for (index, point) in velocity.points.iter().enumerate() {
        assert!((height.slope(index).unwrap() - point.y).abs() < 1e-3, "at step {index}");
        assert!((velocity.slope(index).unwrap() + 9.81).abs() < 1e-2, "at step {index}");
    }
    let fall = velocity.area(&(0.1..=0.3)).unwrap();
    assert!((fall + 9.81 / 2.0 * (0.09 - 0.01)).abs() < 1e-5, "{fall}");

    let mut broken = velocity;
    broken.points[24].y = f64::NAN;
    assert_eq!((broken.area(&(0.1..=0.3)), broken.slope(24)), (None, None));
    assert!(broken.area(&(0.0..=0.1)).is_some() && broken.slope(23).is_some());
}

#[test]
fn an_area_undoes_the_unit_of_a_slope() {
    for unit in ["m", "m/s", "°", "J", "kg·m/s", ""] {
        assert_eq!(times(&per(unit, "s"), "s"), unit);
    }
    assert_eq!([times("N", "s"), times("m", "m"), times("m/s", "m")], ["N·s", "m²", "(m/s)·m"]);
}

#[test]
fn a_table_is_told_from_a_map_and_a_preset() {
    for table in ["t,y\n0,1\n1,2", "m = 0.2 kg\n0\t1,5\n0,1\t1,4", "t,y\n0,5,1,25"] {
        assert!(Measurements::is_table(table), "{table}");
    }
    for other in ["1,1,1\n1,0,1", "[\n[1, 1, 1, 1],\n[1, 0, 0, 1],\n]", "###\n#.#", DROP, ""] {
        assert!(!Measurements::is_table(other), "{other}");
    }
}

#[test]
fn a_file_with_faulty_measurements_is_refused_with_the_cause() {
    let entry =
        |series: &str, points: &str| format!("[[measurements]]\nseries = '{series}'\npoints = [{points}]\n");
    for (list, cause) in [
        (entry("Ball.hieght", "[0, 1]"), "did you mean `Ball.height`?"),
        (entry("Ball.y", "[0, 1]") + &entry("ball.Y", "[0, 1]"), "`Ball.y` has measurements twice"),
        (entry("Ball.y", "[2e6, 1]"), "a time is at most"),
        (entry("Ball.y", ""), "no points"),
        (entry("Ball.y", &"[0,1],".repeat(20_001)), "limit of 20000 points"),
    ] {
        let message = Document::parse("test", &format!("{DROP}{list}")).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_snapshot_keeps_every_measurement() {
    let preset =
        parse(&format!("{DROP}measurements = [{{ series = 'ball.y', points = [[0.75, 2], [0, 1]] }}]"));
    let resumed = preset.resumed(preset.setup.clone(), 30);
    assert_eq!(resumed.measurements[0].points, [glam::dvec2(-0.25, 1.0), glam::dvec2(0.5, 2.0)]);
    assert_eq!(resumed.measurements[0].since_start(), [glam::dvec2(0.5, 2.0)]);
    assert_eq!(preset.resumed(preset.setup.clone(), 120).measurements[0].points.len(), 2);
    assert_eq!(parse(&Document::from(resumed.clone()).to_toml()), resumed);
}
