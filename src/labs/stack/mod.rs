//! Stack it: a brick slides over a tower, and only the part that overlaps stays.

mod constants;
mod cut;
mod formulas;
mod picture;

use glam::{DVec2, dvec2};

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
    schema::{Ink, Row, number, quantities, record, seconds},
};

actions!(pub enum StackAction {
    /// Drops the brick, as a click does.
    Drop = "drop";
    /// Starts again, as **Play again** does. Each whole number from 1 gives other errors to autoplay.
    NewGame { number } = "new_game";
});

record!(
    pub struct StackScene {
        /// The bricks that already stand, from the bottom, each as [left edge, width]. If absent, one in the middle.
        tower: Vec<DVec2> = Vec::new(), number("Tower", "", "px", -1e6..=1e6);
    }
);

const DROP: usize = 0;

quantities! {
    offset: "Offset from the top", "", "px", ink(Ink::Orange);
    dropped: "Dropped in this step", "", "";
    missed: "Missed", "", "";
}

/// A drop that has been made.
#[derive(Clone, Copy, Debug)]
struct Landing {
    step: u64,
    /// The place in the tower that the brick was meant for.
    level: usize,
    /// 1 if it hung over on the right, −1 on the left.
    side: f64,
    cut: Cut,
}

impl Landing {
    fn time(&self) -> f64 {
        seconds(self.step)
    }
}

#[derive(Clone)]
pub struct Stack {
    origin: Origin<StackScene>,
    /// Never empty.
    tower: Vec<Span>,
    /// The left edge of the sliding brick, which is as wide as the tower's top.
    x: f64,
    previous_x: f64,
    direction: f64,
    combo: u32,
    camera: f64,
    previous_camera: f64,
    /// The last drops, oldest first, for as long as their scrap may be in view.
    landings: Vec<Landing>,
    drop_asked: bool,
    /// How late autoplay will be with this brick, from −1 to 1 of its timing error.
    lateness: f64,
    random: Random,
    steps: u64,
}

impl Stack {
    const LANDINGS_KEPT: usize = 6;

    fn height(&self) -> f64 {
        (self.tower.len() - 1) as f64
    }

    fn top(&self) -> Span {
        self.tower[self.tower.len() - 1]
    }

    fn brick(&self) -> Span {
        Span { left: self.x, ..self.top() }
    }

    fn has_missed(&self) -> bool {
        self.landings.last().is_some_and(|landing| landing.cut.kept.is_none())
    }

    /// Bricks come from the left and the right in turn.
    fn send_brick(&mut self, k: &StackConstants) {
        let width = self.top().width;
        (self.x, self.direction) = if self.tower.len() % 2 == 1 {
            (formulas::turn_left(Probe::OFF, k, width), 1.0)
        } else {
            (formulas::turn_right(Probe::OFF, k, width), -1.0)
        };
        self.previous_x = self.x;
        self.lateness = self.random.between(-1.0, 1.0);
    }

    fn slide(&mut self, k: &StackConstants, speed: f64, probe: Probe) {
        let width = self.top().width;
        self.x = formulas::next_x(probe, self.x, self.direction, speed);
        let (leftmost, rightmost) =
            (formulas::turn_left(probe, k, width), formulas::turn_right(probe, k, width));
        if self.x <= leftmost {
            self.direction = 1.0;
        } else if self.x >= rightmost {
            self.direction = -1.0;
        }
    }

    fn drop_brick(&mut self, k: &StackConstants, probe: Probe) {
        let cut = Cut::of(probe, k, self.brick(), self.top());
        if self.landings.len() == Self::LANDINGS_KEPT {
            self.landings.remove(0);
        }
        let side = (self.x - self.top().left).signum();
        self.landings.push(Landing { step: self.steps, level: self.tower.len(), side, cut });
        self.combo = if cut.fallen.is_none() { self.combo + 1 } else { 0 };
        let Some(mut kept) = cut.kept else { return };
        if self.combo > 0 {
            let won_back = formulas::won_back(probe, k, kept.width);
            let width = formulas::regrown(probe, k, kept.width, won_back, self.combo.into());
            kept = Span { left: kept.left - (width - kept.width) / 2.0, width };
        }
        self.tower.push(kept);
        self.send_brick(k);
    }

    /// Whether the next step would take the brick further from where autoplay aims.
    fn autoplay_drops(&self, k: &StackConstants, speed: f64) -> bool {
        let aim = self.top().left + self.direction * speed * self.lateness * k.timing_error / 1000.0;
        let next = formulas::next_x(Probe::OFF, self.x, self.direction, speed);
        (next - aim).abs() > (self.x - aim).abs()
    }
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
        stack.send_brick(k);
        stack
    }

    fn apply(&mut self, k: &StackConstants, action: StackAction) {
        match action {
            StackAction::Drop => self.drop_asked = true,
            StackAction::NewGame { number } => *self = self.origin.deal(k, number),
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
        row.put(formulas::speed::QUANTITY, speed);
        row.put(formulas::window::QUANTITY, formulas::window(Probe::OFF, k, speed));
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
        Some(Game { phase, score, counts: self.has_missed() })
    }
}
