//! Brick breaker: a circle against boxes, and a paddle that aims.

mod ball;
mod constants;
mod formulas;
mod layout;
mod overlay;
mod picture;
mod rules;
mod state;
mod wall;

use std::collections::VecDeque;

use glam::DVec2;

pub use self::state::{Breaker, BreakerScene};
use self::{ball::Ball, constants::BreakerConstants, rules::BUTTONS, wall::Wall};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    lab::{
        Breakpoint, Buttons, ControlId, Fault, Game, Info, Intent, Lab, Origin, Phase, Random, Score, Stream,
        Tool, VisibleWhen, actions,
    },
    schema::{Ink, Row, quantities},
};

actions!(pub enum BreakerAction {
    /// Puts the middle of the paddle at x, as the pointer does.
    Slide { x } = "slide";
    /// Serves the ball, as a click does.
    Serve = "serve";
    /// Starts again, as **Play again** does. Each whole number from 1 gives other serves.
    NewGame { number } = "new_game";
});

quantities! {
    lives: "Lives", "", "";
    bricks_left: "Bricks left", "", "", ink(Ink::Green);
    broken: "Bricks broken", "", "";
    ball_y: "Ball y", "y", "px";
    hits: "Bricks hit in this step", "", "";
}

impl Lab for Breaker {
    const INFO: Info = Info {
        id: "breaker",
        title: "Brick breaker",
        teaches: "A circle against boxes; reflection; why fast things need sub-steps",
        length_unit: "px",
        axes: "x runs right and y up from the bottom left of a field of 560 × 480",
        first_preset: "play",
        sections: formulas::SECTIONS,
        formulas: &["paddle_offset", "rebound", "touches"],
        plots: &["speed", "bricks_left"],
        buttons: BUTTONS,
        tools: &[Tool { key: "paddle", label: "Paddle", hint: "Point to move, click to serve" }],
        overlays: overlay::OVERLAYS,
        breakpoint: Some(Breakpoint { label: "Run to the next hit", series: "hits" }),
        visibility: &[VisibleWhen::new(
            "autoplay",
            &["false"],
            &[
                ControlId::Button("left"),
                ControlId::Button("serve"),
                ControlId::Button("right"),
                ControlId::Tool("paddle"),
            ],
        )],
        ..Info::BLANK
    };
    type Constants = BreakerConstants;
    type Scene = BreakerScene;
    type Action = BreakerAction;

    fn check(scene: &BreakerScene, _: &BreakerConstants) -> Vec<Fault> {
        match Wall::parse(&scene.bricks) {
            Err(fault) => vec![fault],
            Ok(wall) if !scene.bricks.is_empty() && wall.is_cleared() => {
                vec![Fault::new("bricks", "a board needs at least one brick")]
            }
            Ok(_) => Vec::new(),
        }
    }

    fn start(scene: &BreakerScene, k: &BreakerConstants, seed: u64) -> Self {
        let given = Wall::parse(&scene.bricks).ok().filter(|_| !scene.bricks.is_empty());
        let mut breaker = Self {
            origin: Origin::new(scene, seed),
            wall: given.unwrap_or_else(|| Wall::for_level(k, scene.start_level)),
            level: scene.start_level,
            lives: k.balls,
            broken: 0,
            ball: Ball { centre: scene.ball.unwrap_or_default(), velocity: scene.ball_velocity },
            waiting_since: None,
            has_begun: scene.ball.is_some(),
            serve_asked: false,
            paddle: scene.paddle,
            previous_paddle: scene.paddle,
            goal: scene.paddle,
            hits: 0,
            cleared_at: None,
            last_hit: None,
            last_paddle_hit: None,
            trail: VecDeque::new(),
            shards: Vec::new(),
            random: Random::new(seed, Stream::Rules),
            decoration: Random::new(seed, Stream::Decoration),
            steps: 0,
        };
        if scene.ball.is_none() {
            breaker.rest_on_paddle(k);
        }
        breaker
    }

    fn apply(&mut self, k: &BreakerConstants, action: BreakerAction) {
        match action {
            BreakerAction::Slide { x } => self.move_paddle(k, x),
            BreakerAction::Serve => self.serve_asked = true,
            BreakerAction::NewGame { number } => *self = self.origin.new_game(k, number),
        }
    }

    fn step(&mut self, k: &BreakerConstants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        self.advance(k, buttons, probe);
    }

    fn series(&self, _: &BreakerConstants, row: &mut Row) {
        row.put(formulas::level::QUANTITY, self.level);
        row.put(lives::QUANTITY, self.lives);
        row.put(bricks_left::QUANTITY, self.wall.bricks().count() as f64);
        row.put(broken::QUANTITY, self.broken);
        row.put(formulas::speed::QUANTITY, self.ball_speed());
        row.put(formulas::ball_x::QUANTITY, self.ball.centre.x);
        row.put(ball_y::QUANTITY, self.ball.centre.y);
        row.put(formulas::paddle_x::QUANTITY, self.paddle);
        row.put(hits::QUANTITY, self.hits);
    }

    fn draw(&self, k: &BreakerConstants, view: &View, probe: Probe) -> Drawing {
        let mut drawing = picture::draw(self, k, view, probe);
        drawing.readout(broken::QUANTITY, self.broken);
        drawing.readout(formulas::speed::QUANTITY, self.ball_speed());
        drawing
    }

    fn gesture(&self, k: &BreakerConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        let camera = picture::stage(self, view).drawing.camera;
        camera.navigate(view, gesture);
        let x = camera.on_plane(gesture.at).x;
        match gesture.touch {
            _ if k.autoplay || self.lives == 0 => Intent::Nothing,
            // On release, so that a finger can place the paddle first.
            Touch::Release { .. } if self.waiting_since.is_some() => Intent::Act(BreakerAction::Serve),
            Touch::Hover | Touch::Press | Touch::Drag { .. } => Intent::Act(BreakerAction::Slide { x }),
            _ => Intent::Nothing,
        }
    }

    fn snapshot(&self, _: &BreakerConstants) -> BreakerScene {
        BreakerScene {
            start_level: self.level,
            bricks: self.wall.rows(),
            ball: self.is_in_play().then_some(self.ball.centre),
            ball_velocity: self.ball.velocity,
            paddle: self.paddle,
        }
    }

    fn heap_bytes(&self) -> usize {
        self.wall.heap_bytes() + self.trail.len() * size_of::<DVec2>() + size_of_val(self.shards.as_slice())
    }

    fn game(&self, k: &BreakerConstants) -> Option<Game> {
        let phase = if self.lives == 0 {
            Phase::Over("No balls left".to_owned())
        } else if self.has_begun || k.autoplay {
            Phase::Playing
        } else {
            Phase::Ready("Click or press Space to serve")
        };
        let score = Score::high_wins(broken::QUANTITY, self.broken);
        Some(Game::new(phase, score, self.lives == 0))
    }
}
