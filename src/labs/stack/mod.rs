//! Stack it: a brick slides over a tower, and only the part that overlaps stays.

mod constants;
mod cut;
mod formulas;
mod picture;
mod state;

use glam::dvec2;

pub use self::state::{Stack, StackScene};
use self::{
    constants::StackConstants,
    cut::{Cut, Span},
};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    lab::{
        Breakpoint, Button, Buttons, Fault, Game, Info, Intent, Lab, Origin, Phase, Random, Score, Stream,
        Tool, actions,
    },
    schema::{Ink, Row, quantities},
};

actions!(pub enum StackAction {
    /// Drops the brick, as a click does.
    Drop = "drop";
    /// Starts again, as **Play again** does. Each whole number from 1 gives other errors to autoplay.
    NewGame { number } = "new_game";
});

const DROP: usize = 0;

quantities! {
    offset: "Offset from the top", "", "px", ink(Ink::Orange);
    dropped: "Dropped in this step", "", "";
    missed: "Missed", "", "";
}

impl Lab for Stack {
    const INFO: Info = Info {
        id: "stack",
        title: "Stack it",
        teaches: "The overlap of two intervals; distance, speed and time",
        length_unit: "px",
        axes: "x runs right from the left edge of the field",
        first_preset: "play",
        sections: formulas::SECTIONS,
        formulas: &["kept", "window", "speed"],
        plots: &["width", "window"],
        buttons: &[Button { key: "drop", label: "Drop", keys: &["Space"] }],
        tools: &[Tool { key: "drop", label: "Drop", hint: "Click or tap to drop" }],
        overlays: picture::OVERLAYS,
        breakpoint: Some(Breakpoint { label: "Run to the next drop", series: "dropped" }),
        ..Info::BLANK
    };
    type Constants = StackConstants;
    type Scene = StackScene;
    type Action = StackAction;

    fn check(scene: &StackScene, _: &StackConstants) -> Vec<Fault> {
        let empty = scene.tower.iter().enumerate().filter(|(_, brick)| brick.y <= 0.0);
        empty.map(|(index, _)| Fault::at("tower", index, "a brick's width must be more than 0")).collect()
    }

    fn start(scene: &StackScene, k: &StackConstants, seed: u64) -> Self {
        let mut tower: Vec<Span> =
            scene.tower.iter().map(|brick| Span { left: brick.x, width: brick.y }).collect();
        if tower.is_empty() {
            tower.push(Span { left: (k.field_width - k.start_width) / 2.0, width: k.start_width });
        }
        let camera = formulas::camera_target(Probe::OFF, k, (tower.len() - 1) as f64);
        let mut stack = Self {
            origin: Origin::new(scene, seed),
            tower,
            x: 0.0,
            previous_x: 0.0,
            direction: 1.0,
            combo: 0,
            camera,
            previous_camera: camera,
            landings: Vec::new(),
            drop_asked: false,
            lateness: 0.0,
            random: Random::new(seed, Stream::Rules),
            steps: 0,
        };
        stack.spawn_brick(k);
        stack
    }

    fn apply(&mut self, k: &StackConstants, action: StackAction) {
        match action {
            StackAction::Drop => self.drop_asked = true,
            StackAction::NewGame { number } => *self = self.origin.new_game(k, number),
        }
    }

    fn step(&mut self, k: &StackConstants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        (self.previous_x, self.previous_camera) = (self.x, self.camera);
        let target = formulas::camera_target(probe, k, self.height());
        self.camera = formulas::next_camera(probe, k, self.camera, target);
        let asked = std::mem::take(&mut self.drop_asked) || buttons.pressed(DROP);
        if self.has_missed() {
            return;
        }
        let speed = formulas::speed(probe, k, self.height());
        formulas::window(probe, k, speed);
        if asked || k.autoplay && self.autoplay_drops(k, speed) {
            self.drop_brick(k, probe);
        } else {
            // Until there is a drop to show, the panel shows what one would do.
            Cut::of(probe.only_if(self.landings.is_empty()), k, self.brick(), self.top());
            self.slide(k, speed, probe);
        }
    }

    fn series(&self, k: &StackConstants, row: &mut Row) {
        let (speed, last) = (formulas::speed(Probe::OFF, k, self.height()), self.landings.last());
        let fallen = last.and_then(|landing| landing.cut.fallen);
        row.put(formulas::height::QUANTITY, self.height());
        row.put(formulas::width::QUANTITY, self.top().width);
        row.put(formulas::fallen::QUANTITY, fallen.map_or(0.0, |scrap| scrap.width));
        row.put(offset::QUANTITY, self.x - self.top().left);
        let (speed, window) =
            if self.has_missed() { (0.0, f64::NAN) } else { (speed, formulas::window(Probe::OFF, k, speed)) };
        row.put(formulas::speed::QUANTITY, speed);
        row.put(formulas::window::QUANTITY, window);
        row.put(formulas::combo::QUANTITY, self.combo);
        row.put(dropped::QUANTITY, last.is_some_and(|landing| landing.step == self.steps));
        row.put(missed::QUANTITY, self.has_missed());
    }

    fn draw(&self, k: &StackConstants, view: &View, probe: Probe) -> Drawing {
        let mut drawing = picture::draw(self, k, view, probe);
        drawing.readout(formulas::height::QUANTITY, self.height());
        drawing.readout(formulas::width::QUANTITY, self.top().width);
        drawing.readout(formulas::combo::QUANTITY, self.combo);
        drawing
    }

    fn gesture(&self, k: &StackConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        if gesture.touch == Touch::Press && !self.has_missed() {
            return Intent::Act(StackAction::Drop);
        }
        picture::stage(self, k, view).drawing.camera.navigate(view, gesture);
        Intent::Nothing
    }

    fn snapshot(&self, _: &StackConstants) -> StackScene {
        StackScene { tower: self.tower.iter().map(|brick| dvec2(brick.left, brick.width)).collect() }
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.tower.as_slice()) + size_of_val(self.landings.as_slice())
    }

    fn game(&self, k: &StackConstants) -> Option<Game> {
        let phase = if self.has_missed() {
            Phase::Over("Missed the tower".to_owned())
        } else if self.landings.is_empty() && !k.autoplay {
            Phase::Ready("Click or press Space when the brick is over the tower")
        } else {
            Phase::Playing
        };
        let score = Score::high_wins(formulas::height::QUANTITY, self.height());
        Some(Game::new(phase, score, self.has_missed()))
    }
}
