//! The runner: a jump is a parabola, and an endless course must stay fair.

mod constants;
mod course;
mod figures;
mod formulas;
mod outlook;
mod overlay;
mod picture;
mod player;
mod shape;

pub use self::course::{Kind, Obstacle};
use self::{
    constants::RunnerConstants,
    course::Course,
    formulas::{FRAMES_PER_SECOND, FRAMES_PER_STEP},
    outlook::Way,
    player::{Contact, Controls, Player},
};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    lab::{
        Breakpoint, Button, Buttons, ControlId, Game, Info, Intent, Lab, Origin, Phase, Random, Score,
        Stream, Tool, VisibleWhen, actions,
    },
    schema::{Row, field, number, quantities, record, seconds},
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

record!(
    pub struct RunnerScene {
        /// How long the run has already lasted, which sets its speed.
        time_run: f64 = 0.0, number("Time run", "", "s", 0.0..=1e7);
        /// How far it has already come, which sets its score.
        distance_run: f64 = 0.0, number("Distance run", "", "px", 0.0..=1e12);
        /// The first obstacles. Those after them come from the seed.
        obstacles: Vec<Obstacle> = Vec::new(), field("Obstacles");
    }
);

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

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Waiting,
    Running,
    /// Since this step.
    Crashed(u64),
}

#[derive(Clone)]
pub struct Runner {
    origin: Origin<RunnerScene>,
    mode: Mode,
    player: Player,
    previous_height: f64,
    course: Course,
    contact: Contact,
    frames_run: f64,
    distance: f64,
    /// What the pointer holds down.
    pointer: Buttons,
    /// The time and the score of the last flash.
    flash: Option<(f64, f64)>,
    /// When the last night fell, and how many there were before it.
    night: Option<(f64, u64)>,
    random: Random,
    steps: u64,
}

impl Runner {
    fn pace(&self, probe: Probe, k: &RunnerConstants) -> f64 {
        formulas::pace(probe, k, formulas::narrowing(probe, k), self.frames_run)
    }

    fn score(&self, probe: Probe, k: &RunnerConstants) -> f64 {
        formulas::score(probe, k, self.distance)
    }

    fn has_crashed(&self) -> bool {
        matches!(self.mode, Mode::Crashed(_))
    }

    fn may_restart(&self, k: &RunnerConstants) -> bool {
        matches!(self.mode, Mode::Crashed(step) if 1000.0 * seconds(self.steps - step) >= k.restart_delay)
    }

    fn run(&mut self, probe: Probe, k: &RunnerConstants, keys: Controls, pace: f64) {
        let controls = if k.autoplay { outlook::autoplay(k, &self.course, &self.player, pace) } else { keys };
        self.player.advance(probe, k, controls);
        self.course.advance(probe, k, pace, self.frames_run / FRAMES_PER_SECOND, &mut self.random);
        let before = self.score(Probe::OFF, k);
        self.frames_run += FRAMES_PER_STEP;
        self.distance += pace * FRAMES_PER_STEP;
        let (now, score) = (seconds(self.steps), self.score(Probe::OFF, k));
        let passed = |every: u32| {
            let [before, after] = [before, score].map(|score| score as u64 / u64::from(every));
            (after > before).then_some(after)
        };
        self.flash =
            passed(k.flash_every).map(|count| (now, count as f64 * f64::from(k.flash_every))).or(self.flash);
        self.night = passed(k.night_every).map(|count| (now, count - 1)).or(self.night);

        self.contact = Contact::Apart;
        for (place, obstacle) in self.course.ahead().enumerate() {
            match self.player.contact(probe.only_if(place == 0), obstacle.body()) {
                Contact::Apart => {}
                Contact::OuterOnly => self.contact = Contact::OuterOnly,
                Contact::Crash(..) => {
                    self.contact = self.player.contact(probe, obstacle.body());
                    self.mode = Mode::Crashed(self.steps);
                    break;
                }
            }
        }
    }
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
            mode: Mode::Waiting,
            player: Player::default(),
            previous_height: 0.0,
            course: Course::new(scene.obstacles.clone()),
            contact: Contact::Apart,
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
            RunnerAction::NewGame { number } => *self = self.origin.deal(k, number),
        }
    }

    fn step(&mut self, k: &RunnerConstants, buttons: Buttons, probe: Probe) {
        let hands = [buttons, self.pointer];
        self.pointer.end_step();
        let keys = Controls {
            jump_pressed: hands.iter().any(|hand| hand.pressed(JUMP)),
            jump_held: hands.iter().any(|hand| hand.held(JUMP)),
            duck: hands.iter().any(|hand| hand.down(DUCK)),
        };
        self.steps += 1;
        self.previous_height = self.player.height;
        if keys.jump_pressed && self.may_restart(k) {
            // The random numbers go on, so the next course is a new one.
            let (steps, pointer, random) = (self.steps, self.pointer, self.random.clone());
            *self = Self { steps, pointer, random, ..Self::start(&self.origin.scene, k, self.origin.seed) };
        }
        if self.mode == Mode::Waiting && (k.autoplay || keys.jump_pressed || keys.duck) {
            self.mode = Mode::Running;
        }
        if self.mode == Mode::Running {
            self.run(probe, k, keys, self.pace(probe, k));
        }
    }

    fn series(&self, k: &RunnerConstants, row: &mut Row) {
        let pace = self.pace(Probe::OFF, k);
        let (window, snag) = match outlook::outlook(Probe::OFF, k, &self.course, pace) {
            Some((_, Way::Jump(window, snag))) => (window.milliseconds(Probe::OFF), snag),
            _ => (0.0, None),
        };
        row.put(formulas::height::QUANTITY, self.player.height);
        row.put(formulas::speed::QUANTITY, formulas::speed(Probe::OFF, pace));
        row.put(formulas::score::QUANTITY, self.score(Probe::OFF, k));
        row.put(crashed::QUANTITY, self.has_crashed());
        row.put(formulas::distance::QUANTITY, self.distance);
        row.put(formulas::window::QUANTITY, window);
        row.put(impossible::QUANTITY, snag.is_some());
        row.put(close_call::QUANTITY, self.contact != Contact::Apart);
        row.put(obstacles_made::QUANTITY, self.course.made);
    }

    fn draw(&self, k: &RunnerConstants, view: &View, probe: Probe) -> Drawing {
        formulas::take_off_speed(probe, k);
        formulas::pull(probe, k);
        let mut drawing = picture::draw(self, k, view, probe);
        drawing.readout(formulas::score::QUANTITY, self.score(probe, k));
        drawing.readout(formulas::speed::QUANTITY, formulas::speed(probe, self.pace(probe, k)));
        drawing
    }

    fn gesture(&self, k: &RunnerConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        let camera = picture::stage(self, k, view).drawing.camera;
        camera.navigate(view, gesture);
        let is_low = camera.on_plane(gesture.at).y < 0.0 && self.mode == Mode::Running;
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
        let phase = match self.mode {
            Mode::Waiting if !k.autoplay => {
                Phase::Ready("Press Space or tap to jump. Hold it to jump higher")
            }
            Mode::Crashed(_) => Phase::Over("Crashed".to_owned()),
            _ => Phase::Playing,
        };
        let score = Score::high_wins(formulas::score::QUANTITY, self.score(Probe::OFF, k));
        Some(Game { phase, score, counts: self.has_crashed() })
    }
}
