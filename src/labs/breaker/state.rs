//! The state of a game, and the scene that it starts from.

use std::collections::VecDeque;

use glam::{DVec2, dvec2};

use super::{
    ball::{Ball, BrickHit},
    wall::{FIELD, Wall},
};
use crate::{
    lab::{Origin, Random, resume},
    labs::arcade::Shard,
    schema::{field, number, record},
};

record!(
    pub struct BreakerScene {
        /// The level to start at.
        start_level: u32 = 1, number("Level", "", "", 1.0..=1e6);
        /// The first board, in rows from the top: a digit is a brick that takes that many hits, and `.` is a gap. If absent, the level's own.
        bricks: Vec<String> = Vec::new(), field("Bricks");
        /// The centre of a ball that is already in play. If absent, it waits on the paddle.
        ball: Option<DVec2> = None, number("Ball", "", "px", -100.0..=FIELD.x);
        /// The velocity of that ball.
        ball_velocity: DVec2 = dvec2(0.0, 400.0), number("Ball velocity", "", "px/s", -1e4..=1e4);
        /// The middle of the paddle.
        paddle: f64 = FIELD.x / 2.0, number("Paddle", "", "px", 0.0..=FIELD.x);
    }
);

#[derive(Clone)]
pub struct Breaker {
    pub(super) origin: Origin<Self>,
    pub(super) wall: Wall,
    pub(super) level: u32,
    pub(super) lives: u32,
    pub(super) broken: u32,
    pub(super) ball: Ball,
    /// The step since which the ball has waited on the paddle.
    pub(super) waiting_since: Option<u64>,
    pub(super) has_begun: bool,
    pub(super) serve_asked: bool,
    pub(super) paddle: f64,
    pub(super) previous_paddle: f64,
    /// Where autoplay is taking the paddle.
    pub(super) goal: f64,
    pub(super) hits: u32,
    /// When the last board was cleared.
    pub(super) cleared_at: Option<f64>,
    pub(super) last_hit: Option<BrickHit>,
    /// The time of the last bounce off the paddle, and the place on it.
    pub(super) last_paddle_hit: Option<(f64, f64)>,
    /// Where the ball was before each of the last steps, latest first.
    pub(super) trail: VecDeque<DVec2>,
    pub(super) shards: Vec<Shard>,
    pub(super) random: Random,
    pub(super) decoration: Random,
    pub(super) steps: u64,
}

resume!(Breaker {
    origin, lives in 0..=9, broken, ball, waiting_since, has_begun, serve_asked, previous_paddle, goal, hits,
    cleared_at, last_hit, last_paddle_hit, trail, shards, random, decoration, steps,
} from_scene { wall, level, paddle });

impl Breaker {
    /// In steps.
    pub(super) const TRAIL_LENGTH: usize = 12;

    pub(super) fn is_in_play(&self) -> bool {
        self.waiting_since.is_none() && self.lives > 0
    }
}
