//! Artillery: a match on hills that craters eat away, and a practice range.

mod autoplay;
mod battle;
mod brush;
mod constants;
mod formulas;
mod import;
mod in_air;
mod picture;
mod practice;
mod scene;
mod series;
mod shell;
mod sprites;
mod terrain;

use glam::DVec2;

use self::{
    battle::{Battle, CannonInput, NAMES},
    constants::{CannonConstants, CannonMode, TOP_SPEED},
    practice::PracticeRange,
    scene::CannonScene,
    series::{
        flight_time, health, impact_speed, landed, peak, range, shell_ax, shell_ay, shell_vx, shell_vy,
        shell_x, shell_y, shots, survivors, turn, wind_x, wind_y, x, y,
    },
    shell::{Aim, Shot},
};
use crate::{
    draw::{Camera, Drawing, Gesture, Touch, View},
    formula::{
        Probe,
        math::{atan2, clamp},
    },
    lab::{
        Breakpoint, Button, Buttons, ControlId, Fault, Game, Import, Info, Intent, Lab, Origin, Overlay,
        Phase, Score, Tool, VisibleWhen, actions, resume,
        saving::{Loaded, Resume, SavedValue},
    },
    labs::arcade::pixels::MAGNIFIER,
    schema::{Ink, Row},
};

actions!(pub enum CannonAction {
    /// In a match, aims the cannon of the person whose turn it is: degrees from 0 (right) to 180 (left), and m/s.
    Aim { angle, speed } = "aim";
    /// Fires it. On the range, fires at `angle` and `muzzle_speed`.
    Fire = "fire";
    /// Starts again, as **Play again** does. Each whole number from 1 gives other hills and wind.
    NewGame { number } = "new_game";
});

const BUTTONS: &[Button] = &[
    Button { key: "left", label: "Left", keys: &["Left"] },
    Button { key: "right", label: "Right", keys: &["Right"] },
    Button { key: "raise", label: "Raise", keys: &["Up"] },
    Button { key: "lower", label: "Lower", keys: &["Down"] },
    Button { key: "faster", label: "Faster", keys: &["W"] },
    Button { key: "slower", label: "Slower", keys: &["S"] },
    Button { key: "fire", label: "Fire", keys: &["Space"] },
];
const LEFT: usize = 0;
const RIGHT: usize = 1;
const RAISE: usize = 2;
const LOWER: usize = 3;
const FASTER: usize = 4;
const SLOWER: usize = 5;
const FIRE: usize = 6;
/// What only a person in a match can do.
const AIMING: &[ControlId] = &[
    ControlId::Button("left"),
    ControlId::Button("right"),
    ControlId::Button("raise"),
    ControlId::Button("lower"),
    ControlId::Button("faster"),
    ControlId::Button("slower"),
    ControlId::Tool("aim"),
];

#[derive(Clone)]
enum ModeState {
    Battle(Box<Battle>),
    Range(PracticeRange),
}

impl Resume for ModeState {
    fn progress(&self) -> SavedValue {
        match self {
            Self::Battle(battle) => battle.progress(),
            Self::Range(range) => range.progress(),
        }
    }

    fn resume(&mut self, progress: &SavedValue) -> Loaded<()> {
        match self {
            Self::Battle(battle) => battle.resume(progress),
            Self::Range(range) => range.resume(progress),
        }
    }
}

#[derive(Clone)]
pub struct Cannon {
    origin: Origin<Self>,
    state: ModeState,
    /// The latest shot, in flight or not.
    shot: Option<Shot>,
    /// Of the last shot whose flight has ended, unless it was lost.
    range: Option<f64>,
    /// Whether a flight ended in the last step.
    landed: bool,
    /// Whether an action has asked for a shot in the next step.
    fire_requested: bool,
    steps: u64,
}

resume!(Cannon { origin, state, shot, range, landed, fire_requested, steps });

impl Cannon {
    fn has_lost(&self, shot: &Shot) -> bool {
        matches!(&self.state, ModeState::Battle(battle) if battle.has_lost(shot))
    }
}

impl Lab for Cannon {
    const INFO: Info = Info {
        id: "cannon",
        title: "Cannon",
        teaches: "Projectiles: launch, gravity and wind as vectors, range, drag and energy",
        length_unit: "m",
        axes: "x to the right and y up, from the bottom left of a match or the muzzle on the range; angles anticlockwise",
        first_preset: "duel",
        sections: formulas::SECTIONS,
        formulas: &["textbook_range", "launch", "blast_damage", "direct_damage"],
        plots: &["shell_y", "shell_vx", "shell_vy"],
        buttons: BUTTONS,
        tools: &[
            Tool { key: "aim", label: "Aim", hint: "Drag to aim, let go to fire" },
            Tool { key: "fire", label: "Fire", hint: "Click to fire" },
            Tool { key: "watch", label: "Watch", hint: "Scroll to zoom" },
            Tool { key: "ground", label: "Ground", hint: "Drag to paint ground; zoom in for a finer brush" },
            Tool { key: "dig", label: "Dig", hint: "Drag to dig ground away; zoom in for a finer brush" },
        ],
        editing_tools: &brush::TOOLS,
        overlays: &[
            Overlay { key: "vectors", label: "Velocity, gravity, wind and drag", on_at_start: true },
            Overlay { key: "damage", label: "The last blast", on_at_start: true },
            Overlay { key: "textbook", label: "The textbook's parabola", on_at_start: true },
            Overlay { key: "grid", label: "The range's grid", on_at_start: true },
            MAGNIFIER,
        ],
        breakpoint: Some(Breakpoint { label: "Next impact", series: "landed" }),
        visibility: &[
            VisibleWhen::new("mode", &["match"], AIMING),
            VisibleWhen::new("autoplay", &["false"], AIMING),
            VisibleWhen::new("autoplay", &["true"], &[ControlId::Tool("watch")]),
            VisibleWhen::new("autoplay", &["false"], &[ControlId::Button("fire")]),
            VisibleWhen::new(
                "mode",
                &["match"],
                &[
                    ControlId::Overlay("damage"),
                    ControlId::Overlay(MAGNIFIER.key),
                    ControlId::Tool("watch"),
                    ControlId::Tool("ground"),
                    ControlId::Tool("dig"),
                ],
            ),
            VisibleWhen::new(
                "mode",
                &["range"],
                &[ControlId::Tool("fire"), ControlId::Overlay("textbook"), ControlId::Overlay("grid")],
            ),
        ],
        ..Info::BLANK
    };
    type Constants = CannonConstants;
    type Scene = CannonScene;
    type Action = CannonAction;
    const IMPORT: Option<Import<Self>> = Some(Import::Map(&import::FORMAT, import::scene));

    fn check(scene: &CannonScene, _: &CannonConstants) -> Vec<Fault> {
        scene.faults()
    }

    fn start(scene: &CannonScene, k: &CannonConstants, seed: u64) -> Self {
        let state = match k.mode {
            CannonMode::Match => ModeState::Battle(Box::new(Battle::new(scene, k, seed))),
            CannonMode::Range => ModeState::Range(PracticeRange::default()),
        };
        Self {
            origin: Origin::new(scene, seed),
            state,
            shot: None,
            range: None,
            landed: false,
            fire_requested: false,
            steps: 0,
        }
    }

    fn apply(&mut self, k: &CannonConstants, action: CannonAction) {
        match (action, &mut self.state) {
            (CannonAction::Fire, _) => self.fire_requested = true,
            (CannonAction::Aim { angle, speed }, ModeState::Battle(battle))
                if battle.accepts_input(k, self.shot.as_ref()) =>
            {
                battle.players[battle.turn].aim =
                    Aim { angle: clamp(angle, 0.0, 180.0), speed: clamp(speed, 0.0, TOP_SPEED) };
                battle.begun = true;
            }
            (CannonAction::Aim { .. }, _) => {}
            (CannonAction::NewGame { number }, _) => *self = self.origin.new_game(k, number),
        }
    }

    fn step(&mut self, k: &CannonConstants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        let controls = CannonInput {
            walk: buttons.axis(LEFT, RIGHT),
            raise: buttons.axis(LOWER, RAISE),
            power: buttons.axis(SLOWER, FASTER),
            fire: std::mem::take(&mut self.fire_requested) || buttons.pressed(FIRE),
        };
        let was_flying = self.shot.as_ref().is_none_or(Shot::is_flying);
        match &mut self.state {
            ModeState::Battle(battle) => battle.step(k, controls, &mut self.shot, self.steps, probe),
            ModeState::Range(range) => range.step(k, controls.fire, &mut self.shot, probe),
        }
        let down = self.shot.as_ref().filter(|shot| !shot.is_flying());
        // On the range a level shot is fired and lands in one step.
        self.landed = down.is_some() && (was_flying || controls.fire && k.mode == CannonMode::Range);
        self.range = down.map_or(self.range, |shot| (!self.has_lost(shot)).then(|| shot.range()));
    }

    fn series(&self, k: &CannonConstants, row: &mut Row) {
        // Before the first shot, the shell waits in the barrel.
        let waiting = || match &self.state {
            ModeState::Battle(battle) => Shot::new(
                battle.players[battle.turn].body().centre,
                battle.players[battle.turn].aim,
                Probe::OFF,
            ),
            ModeState::Range(_) => Shot::new(DVec2::ZERO, practice::aim(k), Probe::OFF),
        };
        let shot = match &self.shot {
            Some(shot) => shot,
            None => &waiting(),
        };
        let (wind, is_waiting) = match &self.state {
            ModeState::Battle(battle) => (battle.wind, self.shot.is_none()),
            ModeState::Range(_) => (DVec2::ZERO, false),
        };
        // The row of an impact still has the shell's last values. After it the shell is at rest, or gone.
        let [position, velocity, acceleration] = if self.landed || shot.is_flying() && !is_waiting {
            [shot.shell.position, shot.shell.velocity, shot.shell.acceleration(k, wind, Probe::OFF)]
        } else if self.has_lost(shot) {
            [DVec2::NAN; 3]
        } else {
            [shot.shell.position, DVec2::ZERO, DVec2::ZERO]
        };
        let has_hit = !shot.is_flying() && !self.has_lost(shot);
        row.put(shell_x::QUANTITY, position.x);
        row.put(shell_y::QUANTITY, position.y);
        row.put(range::QUANTITY, self.range.unwrap_or(f64::NAN));
        row.put(shell_vx::QUANTITY, velocity.x);
        row.put(shell_vy::QUANTITY, velocity.y);
        row.put(peak::QUANTITY, shot.peak());
        row.put(flight_time::QUANTITY, shot.time());
        row.put(landed::QUANTITY, self.landed);
        row.put(shell_ax::QUANTITY, acceleration.x);
        row.put(shell_ay::QUANTITY, acceleration.y);
        row.put(impact_speed::QUANTITY, if has_hit { shot.shell.velocity.length() } else { f64::NAN });
        let ModeState::Battle(battle) = &self.state else { return };
        row.put(wind_x::QUANTITY, battle.wind.x);
        row.put(wind_y::QUANTITY, battle.wind.y);
        row.put(turn::QUANTITY, battle.turn as f64 + 1.0);
        row.put(survivors::QUANTITY, battle.survivors().count() as f64);
        let inks = [Ink::Red, Ink::Blue, Ink::Olive, Ink::Purple];
        for ((player, name), ink) in battle.players.iter().zip(NAMES).zip(inks) {
            row.put_for(name, health::QUANTITY.ink(ink), player.health);
            row.put_for(name, x::QUANTITY, player.foot.x);
            row.put_for(name, y::QUANTITY, player.foot.y);
        }
    }

    fn draw(&self, k: &CannonConstants, view: &View, probe: Probe) -> Drawing {
        match &self.state {
            ModeState::Battle(battle) => {
                picture::draw(battle, k, self.shot.as_ref(), self.steps, view, probe)
            }
            ModeState::Range(range) => range.draw(k, self.shot.as_ref(), self.steps, view, probe),
        }
    }

    fn gesture(&self, k: &CannonConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        let (min, max) = if k.mode == CannonMode::Match { picture::BOUNDS } else { practice::bounds(k) };
        let camera = Camera::flat(min, max, view);
        match (&self.state, gesture.touch) {
            (ModeState::Battle(battle), _) if brush::TOOLS.contains(&view.tool) => {
                if let Some(edit) = brush::paint(&battle.terrain, &camera, view, gesture) {
                    return Intent::Edit(edit);
                }
            }
            (ModeState::Range(_), Touch::Release { tap: true }) => return Intent::Act(CannonAction::Fire),
            (ModeState::Battle(battle), touch) if battle.accepts_input(k, self.shot.as_ref()) => {
                let arrow = camera.on_plane(gesture.at) - battle.players[battle.turn].body().centre;
                let tenths = |value: f64| (10.0 * value).round() / 10.0;
                let angle = tenths(atan2(arrow.y.max(0.0), arrow.x).to_degrees());
                match touch {
                    Touch::Press | Touch::Drag { .. } => {
                        return Intent::Act(CannonAction::Aim {
                            angle,
                            speed: tenths(arrow.length() / picture::VELOCITY_SCALE),
                        });
                    }
                    Touch::Release { tap: false } => return Intent::Act(CannonAction::Fire),
                    _ => {}
                }
            }
            _ => {}
        }
        camera.navigate(view, gesture);
        Intent::Nothing
    }

    fn snapshot(&self, _: &CannonConstants) -> CannonScene {
        if let ModeState::Battle(battle) = &self.state { battle.snapshot() } else { CannonScene::default() }
    }

    fn heap_bytes(&self) -> usize {
        let trail = self.shot.as_ref().map_or(0, |shot| size_of_val(shot.trail.as_slice()));
        let ModeState::Battle(battle) = &self.state else { return trail };
        trail + size_of::<Battle>() + size_of_val(battle.players.as_slice()) + battle.terrain.heap_bytes()
    }

    fn game(&self, k: &CannonConstants) -> Option<Game> {
        let ModeState::Battle(battle) = &self.state else { return None };
        let is_over = battle.is_over() && !self.shot.as_ref().is_some_and(Shot::is_flying);
        let winner = battle.survivors().next().filter(|_| is_over);
        let phase = match winner {
            Some(winner) => Phase::Over(format!("{} wins", NAMES[winner])),
            None if is_over => Phase::Over("No cannon is left".to_owned()),
            None if battle.begun || battle.is_automatic(k, battle.turn) => Phase::Playing,
            None => Phase::Ready("Aim, mind the wind, and fire. The last cannon standing wins"),
        };
        let fired = battle.players[winner.unwrap_or(battle.turn)].shots;
        let counts = winner.is_some_and(|winner| !battle.is_automatic(k, winner)) && fired > 0;
        Some(Game::new(phase, Score::low_wins(shots::QUANTITY, fired), counts))
    }
}
