//! Rocks, grass, checkpoints and autoplay.

use bricklab::{
    draw::{Figure, Gesture, Paint, Touch},
    formula::Probe,
    lab::{AnyAction, Random, Stream},
    schema::toy,
    session::Session,
    simulation::{Input, Simulation},
};
use glam::{DVec2, dvec2};

use super::player::Player;
use crate::support::{built_in, parse, picture, series, set};

const LEFT: usize = 0;
const DRIVE: usize = 1;
const REVERSE: usize = 2;
const RIGHT: usize = 3;

fn hold(simulation: &mut Simulation, buttons: &[usize], steps: u64) {
    buttons.iter().for_each(|&button| simulation.input(Input::Press(button)));
    (0..steps).for_each(|_| simulation.step());
    buttons.iter().for_each(|&button| simulation.input(Input::Release(button)));
}

fn position(simulation: &Simulation) -> DVec2 {
    dvec2(series(simulation.state(), "x"), series(simulation.state(), "y"))
}

#[test]
fn the_car_can_always_get_away_from_rocks() {
    let (mut random, mut blocked) = (Random::new(1, Stream::Rules), 0);
    for round in 0..60 {
        // Half start in or against one rock; the others drive and turn into a cluster of three.
        let is_inside = round % 2 == 0;
        let heading = random.between(-180.0, 180.0);
        let car = dvec2(480.0, 300.0)
            - DVec2::from_angle(heading.to_radians() + random.between(-0.3, 0.3))
                * if is_inside { random.between(0.0, 40.0) } else { 110.0 };
        let mut rock = |spread: f64| {
            let [x, y] = [480.0, 300.0].map(|middle| middle + random.between(-spread, spread));
            format!("{{ position = [{x}, {y}], radius = {} }},", random.between(8.0, 30.0))
        };
        let rocks = if is_inside { rock(15.0) } else { [rock(35.0), rock(35.0), rock(10.0)].concat() };
        let text = format!(
            "lab = 'racer'\ncar = {car}\nheading = {heading}\nrocks = [{rocks}]\nconstants = {{ grass_friction = 0.6, road_width = 30 }}"
        );
        let mut simulation = Simulation::new(parse(&text).setup);
        if !is_inside {
            hold(&mut simulation, &[DRIVE], 120);
            hold(&mut simulation, &[DRIVE, random.pick(&[LEFT, RIGHT])], 40);
            assert!(series(simulation.state(), "rock_depth") < 1e-6);
        }
        blocked += u32::from(series(simulation.state(), "speed").abs() < 20.0);
        let escapes = |buttons: &[usize]| {
            let mut tried = simulation.clone();
            hold(&mut tried, buttons, 150);
            position(&tried).distance(position(&simulation)) > 45.0
                && series(tried.state(), "rock_depth") == 0.0
        };
        assert!(
            [&[REVERSE][..], &[DRIVE], &[REVERSE, LEFT], &[REVERSE, RIGHT]].into_iter().any(escapes),
            "{text}"
        );
    }
    assert!(blocked > 45, "{blocked}");
}

#[test]
fn the_pointer_alone_gets_the_car_off_a_rock() {
    // To either side and behind. Finding a way round a rock is left to the player.
    for goal in [[480.0, 500.0], [480.0, 100.0], [200.0, 320.0], [200.0, 280.0]] {
        let text =
            "lab = 'racer'\ncar = [380, 300]\nheading = 0\nrocks = [{ position = [480, 300], radius = 14 }]";
        let mut simulation = Simulation::new(parse(text).setup);
        hold(&mut simulation, &[DRIVE], 240);
        assert_eq!(series(simulation.state(), "speed"), 0.0);
        simulation.input(Input::Act(AnyAction { index: 0, arguments: goal.into() }));
        while position(&simulation).distance(goal.into()) > 20.0 {
            simulation.step();
            assert!(simulation.now() < 1800, "{goal:?} was not reached");
        }
    }
}

#[test]
fn grass_slows_the_car_and_never_reverses_it() {
    for friction in ["4", "200"] {
        let mut preset = parse("lab = 'racer'\ncar = [250, 230]\nheading = 0");
        set(&mut preset, "grass_friction", friction);
        let mut simulation = Simulation::new(preset.setup);
        hold(&mut simulation, &[DRIVE], 260);
        assert!(series(simulation.state(), "on_grass") >= 3.0 && series(simulation.state(), "speed") < 100.0);
        for _ in 0..240 {
            simulation.step();
            assert!(series(simulation.state(), "speed") >= 0.0);
        }
    }
}

#[test]
fn a_skipped_checkpoint_gives_no_lap() {
    // A ring, whose checkpoints are at its right, top, left and bottom.
    let ring = "centre_line = [[480, 100], [621, 159], [680, 300], [621, 441], [480, 500], [339, 441], [280, 300], [339, 159]]";
    let laps = |top: f64| {
        let mut simulation = Simulation::new(parse(&format!("lab = 'racer'\n{ring}")).setup);
        let route = [
            (640.0, 170.0),
            (680.0, 340.0),
            (560.0, top),
            (400.0, top),
            (280.0, 340.0),
            (290.0, 220.0),
            (400.0, 105.0),
            (580.0, 110.0),
        ];
        for goal in route.map(DVec2::from) {
            simulation.input(Input::Act(AnyAction { index: 0, arguments: goal.to_array().into() }));
            while position(&simulation).distance(goal) > 20.0 {
                simulation.step();
                assert!(simulation.now() < 6000, "{goal} was not reached");
            }
        }
        (series(simulation.state(), "laps"), series(simulation.state(), "checkpoints"))
    };
    assert_eq!(laps(490.0), (1.0, 0.0));
    assert_eq!(laps(360.0), (0.0, 1.0));
}

#[test]
fn autoplay_laps_both_tracks() {
    for name in ["racer/lakeside", "racer/figure-eight"] {
        let mut preset = built_in(name);
        set(&mut preset, "autoplay", "true");
        let state = preset.setup.state_at(35 * 120);
        assert_eq!(series(&state, "laps"), 3.0, "{name}");
        assert!((8.0..11.0).contains(&series(&state, "best_lap")) && state.run.game().unwrap().counts);
    }
}

#[test]
fn the_road_and_the_rocks_can_be_edited() {
    let mut session = Session::new(built_in("racer/lakeside").into());
    let mut stroke = |tool: &'static str, from: DVec2, to: DVec2| {
        session.select_tool(tool);
        for (touch, point) in [(Touch::Press, from), (Touch::Drag { by: DVec2::ZERO }, to)] {
            let clip =
                session.simulation.state().run.draw(&session.view, Probe::OFF).camera.clip(point.extend(0.0));
            session.gesture(Gesture { touch, at: dvec2(clip.x, clip.y) }).unwrap();
        }
        (position(&session.simulation), series(session.simulation.state(), "rock_depth") > 0.0)
    };
    let start = dvec2(380.0, 140.0);
    assert_eq!(stroke("road", dvec2(400.0, 85.0), start), (start, false));
    assert_eq!(stroke("rocks", dvec2(300.0, 250.0), start + 15.0), (start, true));
    assert_eq!(stroke("erase", start + 15.0, start), (start, false));
}

#[test]
fn the_arc_turns_as_far_as_the_heading_beside_it_says() {
    let preset = parse("lab = 'racer'\ncar = [400, 300]\nheading = 270");
    let marks = picture(&preset, &preset.setup.start(), Probe::OFF).overlay;
    let arc = marks.iter().find(|mark| mark.paint == Paint::Colour(toy::ORANGE)).unwrap();
    let Figure::Line(points) = &arc.figure else { panic!("the arc is not a line") };
    let arms: Vec<_> = points.iter().map(|point| point.truncate() - dvec2(400.0, 300.0)).collect();
    let swept: f64 = arms.windows(2).map(|pair| pair[0].angle_to(pair[1]).to_degrees()).sum();
    assert!((swept - 270.0).abs() < 1e-3, "{swept}");
}

#[test]
fn the_faster_car_wins_and_the_rival_changes_no_lap_time() {
    let race = |constants: &str| {
        let mut player = Player::new(
            "racer",
            1,
            &format!("constants = {{ autoplay = true, race_laps = 1, {constants} }}"),
        );
        assert!(player.value("best_lap").is_nan());
        let mut lead = player.value("lead");
        while !player.is_over() {
            player.step();
            let jump = (player.value("lead") - std::mem::replace(&mut lead, player.value("lead"))).abs();
            assert!(jump.is_nan() || jump < 8.0, "the lead jumps by {jump} px");
        }
        assert!(player.get(["lead", "lap_time"]).iter().all(|value| value.is_nan()));
        player.get(["place", "best_lap"])
    };
    let [place, alone] = race("rival = false");
    assert!(place.is_nan());
    assert_eq!(race("rival_pace = 0.5"), [1.0, alone]);
    assert_eq!(race("rival_pace = 1.2"), [2.0, alone]);
}

#[test]
fn the_rival_gets_round_a_parked_car_without_driving_through_it() {
    let preset = parse(
        "lab = 'racer'\ncar = [700, 88]\nheading = 90\nevents = [{ at = 0, press = 'left' }, { at = 0.01, release = 'left' }]",
    );
    let mut simulation = Simulation::new(preset.setup);
    let mut deepest = f64::MIN;
    while simulation.now() < 720 {
        simulation.step();
        deepest = deepest.max(simulation.probe_log().get("car_overlap").unwrap().result.number());
    }
    assert!((-20.0..4.0).contains(&deepest), "{deepest}");
    assert!(series(simulation.state(), "lead") < -300.0);
}

#[test]
fn a_car_on_the_grass_reads_so_from_the_start_and_has_no_speed_against_the_edge() {
    let mut player = Player::new("racer", 1, "car = [920, 570]\nheading = 0");
    assert_eq!(player.value("on_grass"), 4.0);
    player.press("drive");
    player.wait(2.0);
    assert_eq!(player.get(["x", "speed"]), [960.0, 0.0]);
}
