//! Standard demonstrations, built with the pointer from an empty box.

use bricklab::{
    draw::{Gesture, Touch},
    formula::Probe,
    lab::{Random, Stream},
    preset::Document,
    session::Session,
};
use egui::{Key, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::{series, texts};
use crate::{
    support::{self, parse},
    window::*,
};

const G: f64 = 9.81;

/// Counts each click, drag and typed value as a gesture. Places are in metres.
struct Teacher {
    window: Window,
    gestures: u32,
}

impl Teacher {
    /// File ▾ New, and then Build.
    fn new() -> Self {
        let mut window = open(parse("lab = 'sandbox'").into());
        press_with_ctrl(&mut window, Key::N);
        click(&mut window, "Build");
        Self { window, gestures: 2 }
    }

    fn with(scene: &str) -> Self {
        let mut window = open(parse(&format!("lab = 'sandbox'\npaused = true\n{scene}")).into());
        click(&mut window, "Build");
        Self { window, gestures: 1 }
    }

    fn on_screen(&self, [x, y]: [f64; 2]) -> Pos2 {
        let (session, rect) = (session(&self.window), self.window.get_by_label("Viewport").rect());
        let camera = session.displayed_run().draw(&session.view, Probe::OFF).camera;
        let at = camera.on_screen(glam::dvec3(x, y, 0.0)).unwrap();
        rect.center() + vec2(at.x as f32, -at.y as f32) * rect.size() / 2.0
    }

    fn choose(&mut self, label: &str) -> &mut Self {
        self.gestures += 1;
        click(&mut self.window, label);
        self
    }

    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) -> &mut Self {
        self.gestures += 1;
        let (from, to) = (self.on_screen(from), self.on_screen(to));
        drag(&mut self.window, from, to);
        self
    }

    fn click(&mut self, at: [f64; 2]) -> &mut Self {
        self.drag(at, at)
    }

    fn enter(&mut self, label: &str, text: &str) -> &mut Self {
        self.gestures += 1;
        enter(&mut self.window, label, text);
        self
    }

    /// A key at a time, since each is passed on.
    fn enter_formula(&mut self, label: &str, text: &str) -> &mut Self {
        self.window.get_by_label(label).focus();
        self.window.run_steps(2);
        press_with_ctrl(&mut self.window, Key::A);
        for letter in text.chars() {
            self.window.get_by_label(label).type_text(&letter.to_string());
            self.window.run_steps(2);
        }
        press(&mut self.window, Key::Enter);
        self
    }

    fn delete(&mut self) {
        press(&mut self.window, Key::Delete);
    }

    fn value(&self, key: &str) -> f64 {
        constant(&self.window, key)
    }

    fn place(&self, name: &str) -> [f64; 2] {
        ["x", "y"].map(|part| series(&self.window, &format!("{name}.{part}")))
    }

    fn toml(&self) -> String {
        session(&self.window).document_as_seen().to_toml()
    }

    /// A series after so many steps, of the scene as it is saved and opened again.
    fn after(&self, steps: u64, key: &str) -> f64 {
        let saved = Document::parse("saved", &self.toml()).unwrap();
        support::series(&saved.slides[0].preset.setup.state_at(steps), key)
    }

    fn shows(&self, words: &str) -> bool {
        texts(&self.window).any(|text| text.galley.text() == words)
    }
}

#[track_caller]
fn assert_near(value: f64, expected: f64, share: f64) {
    assert!((value - expected).abs() <= share * expected.abs(), "{value} is not {expected}");
}

#[test]
fn an_atwood_machine() {
    let mut teacher = Teacher::new();
    teacher.choose("Brick").click([2.1, 1.3]).enter("Mass", "2").click([3.8, 1.7]).enter("Mass", "3");
    teacher.choose("Pulley").drag([2.1, 1.3], [3.8, 1.7]);
    assert_eq!(teacher.gestures, 9);
    assert_near(teacher.after(30, "A.ay"), G / 5.0, 1e-6);
    assert_near(teacher.after(30, "Rope.force"), 2.0 * 2.0 * 3.0 * G / 5.0, 1e-6);
}

#[test]
fn a_block_on_a_ramp_which_it_follows() {
    let mut teacher = Teacher::new();
    teacher.choose("Wedge").click([3.0, 1.0]).choose("Brick").click([3.8, 1.45]);
    teacher.enter("Mass", "4").enter("Friction value", "0.2");
    assert_eq!(teacher.gestures, 8);
    let check = |teacher: &Teacher, degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        assert_near(teacher.after(0, "A.normal_force"), 4.0 * G * cos, 1e-6);
        assert_near(teacher.after(30, "A.speed"), G * (sin - 0.2 * cos) / 4.0, 1e-6);
    };
    check(&teacher, 30.0);
    let right = teacher.value("Ramp.along") + 1.5;
    teacher
        .choose("Build")
        .click([3.5, 0.4])
        .drag([right, 3.0_f64.sqrt()], [right, 3.0 * 20_f64.to_radians().tan()]);
    assert_eq!(teacher.value("Ramp.slope"), 20.0);
    check(&teacher, 20.0);
    // The face becomes shorter than the block's place on it.
    teacher.enter("Base", "1");
    assert!(teacher.value("A.along") < 1.1);
}

#[test]
fn a_ballistic_pendulum() {
    let mut teacher = Teacher::new();
    teacher.choose("Brick").click([3.0, 1.0]).enter("Mass", "2");
    teacher.choose("Rope").drag([3.0, 1.0], [3.04, 3.0]);
    teacher.choose("Ball").click([2.0, 1.03]).enter("Mass", "0.01").enter("Speed", "300");
    teacher.enter("Restitution value", "0");
    assert_eq!(teacher.gestures, 12);
    let speed = 0.01 * 300.0 / 2.01;
    assert_near(teacher.after(1, "A.vx"), speed, 1e-3);
    assert_near(teacher.after(86, "A.y") - teacher.place("A")[1], speed * speed / (2.0 * G), 0.01);
}

#[test]
fn a_cart_is_pulled_along_its_table_by_a_weight() {
    let mut teacher = Teacher::with(
        "constants = { friction = 0 }\nbodies = [{ size = [3, 2], position = [1.5, 1], fixed = true }]",
    );
    teacher
        .choose("Brick")
        .click([1.0, 2.1])
        .click([4.5, 1.0])
        .choose("Pulley")
        .drag([1.0, 2.15], [4.5, 1.0]);
    assert_near(teacher.after(20, "Rope.force"), G / 2.0, 1e-6);
}

#[test]
fn ropes_that_are_drawn_to_a_wheel_become_one_rope_over_it() {
    let mut teacher = Teacher::new();
    teacher
        .choose("Pulley")
        .click([3.0, 3.0])
        .choose("Brick")
        .click([2.0, 1.0])
        .click([4.0, 2.9])
        .enter("Mass", "3");
    teacher.choose("Rope").drag([2.0, 1.0], [3.0, 3.0]);
    assert_near(teacher.after(5, "Rope.force"), G, 1e-6);
    teacher.drag([3.0, 3.0], [4.0, 2.9]);
    assert_near(teacher.after(5, "A.ay"), G / 2.0, 1e-6);
    assert!(!teacher.toml().contains("Rope2"));
}

#[test]
fn two_taut_ropes_are_never_in_one_line() {
    let mut teacher = Teacher::new();
    teacher
        .choose("Ball")
        .click([3.0, 1.5])
        .choose("Rope")
        .drag([3.0, 1.5], [3.0, 2.5])
        .drag([3.0, 1.5], [3.0, 3.2]);
    press_with_ctrl(&mut teacher.window, Key::D);
    assert_eq!(teacher.toml().matches("\"rope\"").count(), 1);
    assert_near(teacher.after(0, "Rope.length"), 1.7, 1e-9);
    teacher.drag([3.0, 1.5], [3.0, 0.5]);
    assert!(teacher.value("Rope2.length") > 1.0);
    assert_near(teacher.after(5, "Rope.force"), G, 1e-6);
}

#[test]
fn a_pin_turns_rotation_on_and_moves_with_its_body() {
    let mut teacher = Teacher::with("bodies = [{ size = [2, 0.2], mass = 1, position = [3, 2] }]");
    teacher.choose("Pin").click([2.0, 2.0]).choose("Build").drag([3.0, 2.0], [3.5, 2.5]);
    assert_eq!((teacher.value("rotation"), teacher.place("A")), (1.0, [3.5, 2.5]));
    let inertia = (4.0 + 0.04) / 12.0 + 1.0;
    assert_near(teacher.after(0, "A.ay"), -G / inertia, 1e-6);
}

#[test]
fn springs_and_forces_are_drawn_selected_edited_and_deleted() {
    let mut teacher = Teacher::with("constants = { gravity = 0 }");
    teacher.choose("Ball").click([3.0, 2.0]).choose("Spring").drag([1.0, 2.0], [3.0, 2.0]);
    teacher.choose("Force").drag([3.0, 2.0], [3.0, 2.8]);
    assert!(teacher.after(0, "A.ay") > 1.0 && teacher.after(0, "A.ax") == 0.0);
    teacher.choose("Build").click([2.0, 2.0]).enter("Length", "1.5");
    assert_near(teacher.after(0, "A.ax"), -20.0, 1e-9);
    teacher.delete();
    teacher.click([3.0, 2.5]).enter_formula("Force y", "7");
    assert_eq!([teacher.after(0, "A.ax"), teacher.after(0, "A.ay")], [0.0, 7.0]);
    teacher.delete();
    assert_eq!(teacher.after(0, "A.ay"), 0.0);
}

#[test]
fn a_force_law_is_typed_with_a_new_slider_and_follows_its_bodys_name() {
    let mut teacher = Teacher::with("constants = { gravity = 0 }");
    teacher.choose("Ball").click([3.0, 2.0]).choose("Force").drag([3.0, 2.0], [3.0, 2.8]);
    teacher.choose("Build").click([3.0, 2.5]).enter_formula("Force y", "-0.07");
    assert_near(teacher.after(0, "A.ay"), -0.07, 1e-9);
    teacher.enter_formula("Force y", "-k A.y");
    assert_near(teacher.after(0, "A.ay"), -0.07, 1e-9);
    click(&mut teacher.window, "Make k a slider");
    teacher.window.run_steps(3);
    teacher.window.get_by_label_contains("Understood as");
    assert_near(teacher.after(0, "A.ay"), -2.0, 1e-3);
    teacher.click([3.0, 2.0]).click([2.92, 1.95]).enter("Name", "Bob");
    assert_near(teacher.after(0, "Bob.ay"), -2.0, 1e-3);
}

#[test]
fn handles_and_typing_set_a_size_and_a_velocity() {
    let mut teacher = Teacher::with("bodies = [{ name = 'A', studs = 4, position = [2.2, 1.06] }]");
    teacher.click([2.2, 1.06]).enter("Size y", "0.4");
    assert!(teacher.toml().contains("size = [0.4, 0.4]"));
    teacher.drag([2.4, 1.26], [3.0, 1.46]);
    assert!(teacher.toml().contains("size = [1.0, 0.6]"));
    let ([x, y], edge) = (teacher.place("A"), teacher.on_screen([3.0, 1.16]));
    let tip = teacher.on_screen([x + 1.0, y + 1.0]);
    drag(&mut teacher.window, edge + vec2(16.0, 0.0), tip);
    assert_eq!(teacher.value("A.direction"), 45.0);
    assert_near(teacher.after(0, "A.vy"), teacher.value("A.speed") / 2_f64.sqrt(), 1e-9);
}

#[test]
fn an_overlap_is_shown_until_it_is_dragged_away() {
    let mut teacher = Teacher::with(
        "bodies = [{ radius = 0.5, position = [2, 2], fixed = true }, { name = 'A', radius = 0.5, position = [2.8, 2] }]",
    );
    assert!(teacher.shows("Overlap"));
    teacher.drag([3.0, 2.0], [4.0, 2.0]);
    assert!(!teacher.shows("Overlap"));
}

#[test]
fn what_refers_to_a_body_follows_its_renaming_and_its_deletion() {
    let mut teacher = Teacher::with(
        "bodies = [{ name = 'Base', size = [2, 1], on = 'floor', along = 2 }, { name = 'Top', on = 'base' },
            { name = 'Bob', radius = 0.2, position = [5, 1] }, { name = 'Wheel', radius = 0.2, position = [4, 3], fixed = true }]
        joints = [{ kind = 'spring', a = 'Base', b = 'Bob' }, { name = 'Line', kind = 'rope', a = 'Top', b = 'Bob', over = 'Wheel' }]
        forces = [{ on = 'Base', fx = 1 }]",
    );
    let colours = |teacher: &Teacher| {
        let scene = session(&teacher.window).simulation.state().run.snapshot();
        let bodies = scene.slot(0).list().unwrap();
        let colour = bricklab::schema::Field::find(bodies.item(0).fields(), "colour").unwrap();
        (0..bodies.count()).map(|index| bodies.item(index).slot(colour).get()).collect::<Vec<_>>()
    };
    teacher.click([4.0, 3.0]).enter("Name", "Hub").click([5.0, 1.0]).enter("Name", "Ball");
    teacher.click([1.3, 0.3]).enter("Name", "Table");
    assert!(["base", "bob", "wheel"].iter().all(|old| !teacher.toml().to_lowercase().contains(old)));
    let before = (teacher.place("Top"), colours(&teacher)[1..].to_vec());
    teacher.delete();
    assert_eq!((teacher.place("Top"), colours(&teacher)), before);
    assert!(!teacher.toml().contains("Table") && teacher.toml().contains("Line"));
}

#[test]
fn a_pulley_follows_the_top_of_its_ramp() {
    let mut teacher = Teacher::with(
        "constants = { friction = 0 }
        bodies = [{ name = 'Ramp', shape = 'wedge', base = 3, fixed = true, on = 'floor', along = 2 }]",
    );
    teacher.choose("Brick").click([2.0, 1.0]).click([5.0, 0.7]);
    let block = teacher.place("A");
    teacher.choose("Pulley").drag(block, [5.0, 0.7]);
    assert_near(teacher.after(5, "B.ay"), -G * (1.0 - 0.5) / 2.0, 1e-6);
    teacher.choose("Build").click([3.0, 0.3]).enter("Slope", "40");
    assert_near(teacher.after(5, "B.ay"), -G * (1.0 - 40_f64.to_radians().sin()) / 2.0, 1e-6);
}

#[test]
fn a_ball_is_put_against_the_inside_of_a_track() {
    let mut teacher = Teacher::new();
    teacher.choose("Arc").click([3.0, 2.0]).choose("Ball").click([2.35, 1.35]);
    assert!(!teacher.shows("Overlap"));
    assert_near(teacher.after(0, "A.normal_force"), G / 2_f64.sqrt(), 1e-6);
}

#[test]
fn random_building_keeps_a_scene_that_opens_and_can_be_undone() {
    for seed in 0..6 {
        let mut session = Session::new(parse("lab = 'sandbox'").into());
        let (empty, mut random) = (session.document().clone(), Random::new(seed, Stream::Rules));
        let places: Vec<_> = (-3..=3).map(|it| f64::from(it) * 0.17).collect();
        for _ in 0..40 {
            session.select_tool(random.pick(session.info().editing_tools));
            let [from, to] = [(); 2].map(|()| glam::dvec2(random.pick(&places), 1.5 * random.pick(&places)));
            let to = random.pick(&[from, to]);
            let touches = [
                (Touch::Press, from),
                (Touch::Drag { by: to - from }, to),
                (Touch::Release { tap: from == to }, to),
            ];
            for (touch, at) in touches {
                // A refusal is fine.
                _ = session.gesture(Gesture { touch, at });
                session.displayed_run().draw(&session.view, Probe::OFF);
            }
            match random.pick(&[0, 1, 2, 3, 4, 5, 6, 7]) {
                0 => session.delete_entry().unwrap(),
                1 => _ = session.duplicate_entry(),
                _ => session.end_gesture(),
            }
        }
        let saved = Document::parse("saved", &session.document().to_toml()).unwrap();
        assert!(saved.slides[0].preset.setup == session.preset().setup && *session.document() != empty);
        while session.can_undo() {
            session.undo();
        }
        assert!(*session.document() == empty);
    }
}
