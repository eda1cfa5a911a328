//! From one serve to the next: the paddle, the score, the lives and autoplay.

use glam::{DVec2, IVec2, dvec2};

use super::{
    BreakerConstants,
    ball::{Ball, BrickHit, PADDLE_TOP, PredictedPath},
    formulas,
    layout::brick_colour,
    state::Breaker,
    wall::{FIELD, Wall},
};
use crate::{
    formula::{
        Probe,
        math::{atan2, clamp},
    },
    lab::{Button, Buttons, Random, Stream},
    labs::arcade::Shard,
    schema::{DT, seconds},
};

pub const BUTTONS: &[Button] = &[
    Button { key: "left", label: "Left", keys: &["Left"] },
    Button { key: "serve", label: "Serve", keys: &["Space"] },
    Button { key: "right", label: "Right", keys: &["Right"] },
];

const LEFT: usize = 0;
const SERVE: usize = 1;
const RIGHT: usize = 2;

impl Breaker {
    /// Steps for which autoplay waits before it serves.
    const SERVE_DELAY: u64 = 72;
    /// Steps between autoplay's predictions of where the ball will land.
    const REPLAN_INTERVAL: u64 = 12;

    pub(super) fn advance(&mut self, k: &BreakerConstants, buttons: Buttons, probe: Probe) {
        (self.previous_paddle, self.hits) = (self.paddle, 0);
        self.shards.retain(|shard| seconds(self.steps) - shard.born < k.shard_life);
        let serve_asked = std::mem::take(&mut self.serve_asked) || buttons.pressed(SERVE);
        if self.lives == 0 {
            self.trail.clear();
            return;
        }
        let reach = k.paddle_speed * DT;
        let mut shift = buttons.axis(LEFT, RIGHT) * reach;
        if k.autoplay && self.waiting_since.is_none() {
            if self.steps % Self::REPLAN_INTERVAL == 1 {
                self.goal = self.autoplay_goal(k);
            }
            shift = clamp(self.goal - self.paddle, -reach, reach);
        }
        self.move_paddle(k, self.paddle + shift);
        formulas::rows(probe, k, self.level.into());
        let speed = formulas::serve_speed(probe, k, self.level.into());
        let Some(since) = self.waiting_since else { return self.play_ball(k, probe) };
        self.rest_on_paddle(k);
        if serve_asked || k.autoplay && self.steps >= since + Self::SERVE_DELAY {
            self.ball.velocity = formulas::serve(probe, k, speed, self.random.between(-1.0, 1.0));
            (self.waiting_since, self.has_begun, self.goal) = (None, true, self.paddle);
        }
    }

    /// The last ball stops where it was lost.
    pub(super) fn ball_speed(&self) -> f64 {
        if self.lives == 0 { 0.0 } else { self.ball.velocity.length() }
    }

    pub(super) fn move_paddle(&mut self, k: &BreakerConstants, x: f64) {
        self.paddle = clamp(x, k.paddle_width / 2.0, FIELD.x - k.paddle_width / 2.0);
    }

    pub(super) fn rest_on_paddle(&mut self, k: &BreakerConstants) {
        self.waiting_since.get_or_insert(self.steps);
        self.ball = Ball { centre: dvec2(self.paddle, PADDLE_TOP + k.ball_radius), velocity: DVec2::ZERO };
        self.trail.clear();
    }

    fn play_ball(&mut self, k: &BreakerConstants, probe: Probe) {
        self.trail.truncate(Self::TRAIL_LENGTH - 1);
        self.trail.push_front(self.ball.centre);
        formulas::stride(probe, k, self.ball.velocity.length());
        for _ in 0..k.substeps {
            for hit in self.ball.fly(probe, k, &mut self.wall) {
                self.score(k, hit);
            }
            if let Some(offset) = self.ball.bounce_off_paddle(probe, k, self.paddle) {
                self.last_paddle_hit = Some((seconds(self.steps), offset));
            }
        }
        if self.hits > 0 && self.wall.is_cleared() {
            self.level += 1;
            self.cleared_at = Some(seconds(self.steps));
            self.wall = Wall::for_level(k, self.level);
            self.rest_on_paddle(k);
        } else if self.ball.centre.y < -k.ball_radius {
            self.lives -= 1;
            if self.lives > 0 {
                self.rest_on_paddle(k);
            }
        }
    }

    fn score(&mut self, k: &BreakerConstants, hit: BrickHit) {
        self.hits += 1;
        self.last_hit = Some(hit);
        if !hit.broke {
            return;
        }
        self.broken += 1;
        let random = &mut self.decoration;
        self.shards.extend((0..k.shards).map(|_| Shard {
            born: seconds(self.steps),
            centre: hit.brick.centre + hit.brick.half_size * dvec2(random.between(-0.8, 0.8), 0.0),
            size: dvec2(random.between(7.0, 15.0), random.between(6.0, 10.0)),
            velocity: dvec2(k.shard_spread * random.between(-1.0, 1.0), k.shard_lift * random.unit()),
            spin: random.between(-9.0, 9.0),
            colour: brick_colour(self.level, hit.cell),
        }));
    }

    /// Waits where the ball will land, off centre by as much as sends it towards one of the bricks.
    fn autoplay_goal(&self, k: &BreakerConstants) -> f64 {
        let Some(landing) = PredictedPath::new(k, self.ball, self.wall.clone()).landing else {
            return self.ball.centre.x;
        };
        let bricks: Vec<IVec2> = self.wall.bricks().map(|(cell, _)| cell).collect();
        // A new choice at each return, so that no rally repeats itself for ever.
        let returned = self.last_paddle_hit.map_or(0, |(time, _)| time.to_bits() >> 1);
        let choice = Random::new(returned, Stream::Rules).below(bricks.len());
        let Some(&cell) = bricks.get(choice) else { return landing };
        let way = self.wall.rect(cell).centre - dvec2(landing, PADDLE_TOP);
        let offset = clamp(atan2(way.x, way.y).to_degrees() / k.widest_angle.max(1.0), -0.85, 0.85);
        landing - offset * k.paddle_width / 2.0
    }
}
