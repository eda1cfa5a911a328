//! Artillery: a match on hills that craters eat away, and a practice range.

mod art;
mod battle;
mod constants;
mod formulas;
mod gunner;
mod picture;
mod practice;
mod shell;
mod terrain;

use glam::DVec2;

use self::{
    battle::{Battle, NAMES},
    constants::{CannonConstants, Mode, TOP_SPEED},
    practice::Range,
    shell::{Aim, Shot},
    terrain::CannonScene,
};
use crate::{
    draw::{Camera, Drawing, Gesture, Touch, View},
    formula::{
        Probe,
        math::{atan2, clamp},
    },
    lab::{
        Breakpoint, Button, Buttons, ControlId, Fault, Game, Info, Intent, Lab, Origin, Overlay, Phase,
        Score, Tool, VisibleWhen, actions,
    },
    schema::{Ink, Row, ValueRef::Computed, quantities},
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

quantities! {
    shell_x: "Shell x", "x", "m", ink(Ink::Blue), reveals(&[Computed("range")]);
    shell_y: "Shell y", "y", "m", ink(Ink::Red), reveals(&[Computed("peak")]);
    shell_vx: "Speed across", "v_x", "m/s", ink(Ink::Blue);
    shell_vy: "Speed up", "v_y", "m/s", ink(Ink::Orange);
    range: "Range", "", "m", ink(Ink::Red);
    peak: "Greatest height", "", "m";
    flight_time: "Time of flight", "", "s";
    landed: "A flight ended", "", "";
    wind_x: "Wind x", "w_x", "m/s²", ink(Ink::Green);
    wind_y: "Wind y", "w_y", "m/s²", ink(Ink::Green);
    turn: "Whose turn, from 1", "", "";
    survivors: "Survivors", "", "";
    shots: "Shots fired", "", "";
    health: "Health", "", "HP";
    x: "Position x", "x", "m";
    y: "Position y", "y", "m";
    damage: "Damage", "", "", ink(Ink::Red);
}

/// What a person asks for in one step. Each number is −1, 0 or 1.
#[derive(Clone, Copy, Default, PartialEq)]
struct Controls {
    walk: f64,
    raise: f64,
    power: f64,
    fire: bool,
}

#[derive(Clone)]
enum Arena {
    Battle(Box<Battle>),
    Range(Range),
}

#[derive(Clone)]
pub struct Cannon {
    origin: Origin<CannonScene>,
    arena: Arena,
    /// The last one.
    shot: Option<Shot>,
    /// Of the last shot that has come down.
    range: f64,
    /// Whether a flight ended in the last step.
    landed: bool,
    /// Whether an action has asked for a shot in the next step.
    trigger: bool,
    steps: u64,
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
        ],
        overlays: &[
            Overlay { key: "vectors", label: "Velocity, gravity and wind", on_at_start: true },
            Overlay { key: "damage", label: "The last blast", on_at_start: true },
            Overlay { key: "textbook", label: "The textbook's parabola", on_at_start: true },
            Overlay { key: "grid", label: "The range's grid", on_at_start: true },
        ],
        breakpoint: Some(Breakpoint { label: "Next impact", series: "landed" }),
        visibility: &[
            VisibleWhen::new("mode", &["match"], AIMING),
            VisibleWhen::new("autoplay", &["false"], AIMING),
            VisibleWhen::new("autoplay", &["false"], &[ControlId::Button("fire")]),
            VisibleWhen::new("mode", &["match"], &[ControlId::Overlay("damage")]),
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

    fn check(scene: &CannonScene, _: &CannonConstants) -> Vec<Fault> {
        scene.faults()
    }

    fn start(scene: &CannonScene, k: &CannonConstants, seed: u64) -> Self {
        let arena = match k.mode {
            Mode::Match => Arena::Battle(Box::new(Battle::new(scene, k, seed))),
            Mode::Range => Arena::Range(Range::default()),
        };
        Self {
            origin: Origin::new(scene, seed),
            arena,
            shot: None,
            range: 0.0,
            landed: false,
            trigger: false,
            steps: 0,
        }
    }

    fn apply(&mut self, k: &CannonConstants, action: CannonAction) {
        match (action, &mut self.arena) {
            (CannonAction::Fire, _) => self.trigger = true,
            (CannonAction::Aim { angle, speed }, Arena::Battle(battle))
                if battle.listens(k, self.shot.as_ref()) =>
            {
                battle.players[battle.turn].aim =
                    Aim { angle: clamp(angle, 0.0, 180.0), speed: clamp(speed, 0.0, TOP_SPEED) };
                battle.begun = true;
            }
            (CannonAction::Aim { .. }, _) => {}
            (CannonAction::NewGame { number }, _) => *self = self.origin.deal(k, number),
        }
    }

    fn step(&mut self, k: &CannonConstants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        let controls = Controls {
            walk: buttons.axis(LEFT, RIGHT),
            raise: buttons.axis(LOWER, RAISE),
            power: buttons.axis(SLOWER, FASTER),
            fire: std::mem::take(&mut self.trigger) || buttons.pressed(FIRE),
        };
        let was_flying = self.shot.as_ref().is_none_or(Shot::is_flying);
        match &mut self.arena {
            Arena::Battle(battle) => battle.step(k, controls, &mut self.shot, self.steps, probe),
            Arena::Range(range) => range.step(k, controls.fire, &mut self.shot, probe),
        }
        let down = self.shot.as_ref().filter(|shot| !shot.is_flying());
        // On the range a level shot is fired and lands in one step.
        self.landed = down.is_some() && (was_flying || controls.fire && k.mode == Mode::Range);
        self.range = down.map_or(self.range, Shot::range);
    }

    fn series(&self, k: &CannonConstants, row: &mut Row) {
        // Before the first shot, the shell waits in the barrel.
        let waiting = || match &self.arena {
            Arena::Battle(battle) => Shot::new(
                battle.players[battle.turn].body().centre,
                battle.players[battle.turn].aim,
                Probe::OFF,
            ),
            Arena::Range(_) => Shot::new(DVec2::ZERO, practice::aim(k), Probe::OFF),
        };
        let shot = match &self.shot {
            Some(shot) => shot,
            None => &waiting(),
        };
        row.put(shell_x::QUANTITY, shot.shell.position.x);
        row.put(shell_y::QUANTITY, shot.shell.position.y);
        row.put(range::QUANTITY, self.range);
        row.put(shell_vx::QUANTITY, shot.shell.velocity.x);
        row.put(shell_vy::QUANTITY, shot.shell.velocity.y);
        row.put(peak::QUANTITY, shot.peak);
        row.put(flight_time::QUANTITY, shot.time());
        row.put(landed::QUANTITY, self.landed);
        let Arena::Battle(battle) = &self.arena else { return };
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
        match &self.arena {
            Arena::Battle(battle) => picture::draw(battle, k, self.shot.as_ref(), self.steps, view, probe),
            Arena::Range(range) => range.draw(k, self.shot.as_ref(), self.steps, view, probe),
        }
    }

    fn gesture(&self, k: &CannonConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        let (min, max) = if k.mode == Mode::Match { picture::BOUNDS } else { practice::bounds(k) };
        let camera = Camera::flat(min, max, view);
        match (&self.arena, gesture.touch) {
            (Arena::Range(_), Touch::Release { tap: true }) => return Intent::Act(CannonAction::Fire),
            (Arena::Battle(battle), touch) if battle.listens(k, self.shot.as_ref()) => {
                let arrow = camera.on_plane(gesture.at) - battle.players[battle.turn].body().centre;
                let tenths = |value: f64| (10.0 * value).round() / 10.0;
                let angle = tenths(atan2(arrow.y.max(0.0), arrow.x).to_degrees());
                match touch {
                    Touch::Press | Touch::Drag { .. } => {
                        return Intent::Act(CannonAction::Aim {
                            angle,
                            speed: tenths(arrow.length() / picture::PER_SPEED),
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
        if let Arena::Battle(battle) = &self.arena { battle.snapshot() } else { CannonScene::default() }
    }

    fn heap_bytes(&self) -> usize {
        let trail = self.shot.as_ref().map_or(0, |shot| size_of_val(shot.trail.as_slice()));
        let Arena::Battle(battle) = &self.arena else { return trail };
        trail + size_of::<Battle>() + size_of_val(battle.players.as_slice()) + battle.terrain.heap_bytes()
    }

    fn game(&self, k: &CannonConstants) -> Option<Game> {
        let Arena::Battle(battle) = &self.arena else { return None };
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
        Some(Game { phase, score: Score::low_wins(shots::QUANTITY, fired), counts })
    }
}
