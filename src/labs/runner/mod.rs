//! The runner: a jump is a parabola, and an endless course must stay fair.

mod collider;
mod constants;
mod course;
mod formulas;
mod overlay;
mod picture;
mod planner;
mod player;
mod sprites;
mod state;
mod tween;

pub use self::course::{Obstacle, ObstacleKind};
pub use self::state::{Runner, RunnerScene};
use self::{
    constants::RunnerConstants,
    course::Course,
    formulas::FRAMES_PER_SECOND,
    planner::Manoeuvre,
    player::{CollisionResult, Player, RunnerInput},
    state::RunPhase,
};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    lab::{
        Breakpoint, Button, Buttons, ControlId, Game, Info, Intent, Lab, Origin, Phase, Random, Score,
        Stream, Tool, VisibleWhen, actions,
    },
    schema::{Row, quantities},
};

actions!(pub enum RunnerAction {
    /// Presses the pointer above the ground, which holds `jump`.
    PressHigh = "press_high";
    /// Presses the pointer below the ground, which holds `duck`.
    PressLow = "press_low";
    /// Lets go of the pointer.
    LetGo = "let_go";
    /// Starts again, as **Play again** does. Each whole number from 1 gives other obstacles.
    NewGame { number } = "new_game";
});

const BUTTONS: &[Button] = &[
    Button { key: "jump", label: "Jump", keys: &["Space", "Up"] },
    Button { key: "duck", label: "Duck", keys: &["Down"] },
];
const JUMP: usize = 0;
const DUCK: usize = 1;

quantities! {
    crashed: "Crashed", "", "";
    close_call: "Outer boxes overlap", "", "";
    impossible: "Next obstacle is impossible", "", "";
    obstacles_made: "Obstacles made", "", "";
}

impl Lab for Runner {
    const INFO: Info = Info {
        id: "runner",
        title: "Runner",
        teaches: "Jump arcs, collision in two phases, and difficulty that stays fair",
        length_unit: "px",
        axes: "x runs right from the left edge of the field, and y up from the ground",
        first_preset: "play",
        sections: formulas::SECTIONS,
        formulas: &["apex", "window", "overlap_x"],
        plots: &["height", "window"],
        buttons: BUTTONS,
        tools: &[Tool { key: "jump", label: "Jump", hint: "Press the sky to jump, the ground to duck" }],
        overlays: overlay::OVERLAYS,
        breakpoint: Some(Breakpoint { label: "Run to the next close call", series: "close_call" }),
        visibility: &[VisibleWhen::new(
            "autoplay",
            &["false"],
            &[ControlId::Button("jump"), ControlId::Button("duck"), ControlId::Tool("jump")],
        )],
        ..Info::BLANK
    };
    type Constants = RunnerConstants;
    type Scene = RunnerScene;
    type Action = RunnerAction;

    fn start(scene: &RunnerScene, _: &RunnerConstants, seed: u64) -> Self {
        Self {
            origin: Origin::new(scene, seed),
            phase: RunPhase::Waiting,
            player: Player::default(),
            previous_height: 0.0,
            course: Course::new(scene.obstacles.clone()),
            collision: CollisionResult::Apart,
            frames_run: scene.time_run * FRAMES_PER_SECOND,
            distance: scene.distance_run,
            pointer: Buttons::default(),
            flash: None,
            night: None,
            random: Random::new(seed, Stream::Rules),
            steps: 0,
        }
    }

    fn apply(&mut self, k: &RunnerConstants, action: RunnerAction) {
        match action {
            RunnerAction::PressHigh => self.pointer.press(JUMP),
            RunnerAction::PressLow => self.pointer.press(DUCK),
            RunnerAction::LetGo => [JUMP, DUCK].into_iter().for_each(|button| self.pointer.release(button)),
            RunnerAction::NewGame { number } => *self = self.origin.new_game(k, number),
        }
    }

    fn step(&mut self, k: &RunnerConstants, buttons: Buttons, probe: Probe) {
        let sources = [buttons, self.pointer];
        self.pointer.end_step();
        let keys = RunnerInput {
            jump_pressed: sources.iter().any(|source| source.pressed(JUMP)),
            jump_held: sources.iter().any(|source| source.held(JUMP)),
            duck: sources.iter().any(|source| source.down(DUCK)),
        };
        self.steps += 1;
        self.previous_height = self.player.height;
        if keys.jump_pressed && self.may_restart(k) {
            // The random numbers go on, so the next course is a new one.
            let (steps, pointer, random) = (self.steps, self.pointer, self.random.clone());
            *self = Self { pointer, random, steps, ..Self::start(&self.origin.scene, k, self.origin.seed) };
        }
        if self.phase == RunPhase::Waiting && (k.autoplay || keys.jump_pressed || keys.duck) {
            self.phase = RunPhase::Running;
        }
        if self.phase == RunPhase::Running {
            self.run(probe, k, keys, self.pace(probe, k));
        }
    }

    fn series(&self, k: &RunnerConstants, row: &mut Row) {
        let pace = self.pace(Probe::OFF, k);
        let (window, impossibility) = match planner::plan(Probe::OFF, k, &self.course, pace) {
            Some((_, Manoeuvre::Jump(window, impossibility))) => {
                (window.milliseconds(Probe::OFF), impossibility)
            }
            _ => (f64::NAN, None),
        };
        row.put(formulas::height::QUANTITY, self.player.height);
        row.put(formulas::speed::QUANTITY, self.speed(Probe::OFF, k));
        row.put(formulas::score::QUANTITY, self.score(Probe::OFF, k));
        row.put(crashed::QUANTITY, self.has_crashed());
        row.put(formulas::distance::QUANTITY, self.distance);
        row.put(formulas::window::QUANTITY, window);
        row.put(impossible::QUANTITY, impossibility.is_some());
        row.put(close_call::QUANTITY, self.collision != CollisionResult::Apart);
        row.put(obstacles_made::QUANTITY, self.course.made);
    }

    fn draw(&self, k: &RunnerConstants, view: &View, probe: Probe) -> Drawing {
        formulas::take_off_speed(probe, k);
        formulas::pull(probe, k);
        let mut drawing = picture::draw(self, k, view, probe);
        drawing.readout(formulas::score::QUANTITY, self.score(probe, k));
        drawing.readout(formulas::speed::QUANTITY, self.speed(probe, k));
        drawing
    }

    fn gesture(&self, k: &RunnerConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        let camera = picture::stage(self, k, view).drawing.camera;
        camera.navigate(view, gesture);
        let is_low = camera.on_plane(gesture.at).y < 0.0 && self.phase == RunPhase::Running;
        match gesture.touch {
            Touch::Press => {
                Intent::Act(if is_low { RunnerAction::PressLow } else { RunnerAction::PressHigh })
            }
            Touch::Release { .. } => Intent::Act(RunnerAction::LetGo),
            _ => Intent::Nothing,
        }
    }

    fn snapshot(&self, _: &RunnerConstants) -> RunnerScene {
        RunnerScene {
            time_run: self.frames_run / FRAMES_PER_SECOND,
            distance_run: self.distance,
            obstacles: self.course.obstacles.iter().filter(|obstacle| obstacle.x > -1e3).cloned().collect(),
        }
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.course.obstacles.as_slice())
    }

    fn game(&self, k: &RunnerConstants) -> Option<Game> {
        let phase = match self.phase {
            RunPhase::Waiting if !k.autoplay => {
                Phase::Ready("Press Space or tap to jump. Hold it to jump higher")
            }
            RunPhase::Crashed(_) => Phase::Over("Crashed".to_owned()),
            _ => Phase::Playing,
        };
        let score = Score::high_wins(formulas::score::QUANTITY, self.score(Probe::OFF, k));
        Some(Game::new(phase, score, self.has_crashed()))
    }
}
