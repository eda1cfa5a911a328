//! The ball's flight. The game and the predicted path run the same code.

use glam::{DVec2, IVec2, dvec2};

use super::{
    BreakerConstants,
    constants::BounceRule,
    formulas,
    wall::{FIELD, Wall},
};
use crate::{
    formula::Probe,
    geometry::{Rect, contact},
    lab::saved,
    schema::STEPS_PER_SECOND,
};

pub const PADDLE_TOP: f64 = 44.0;
const PADDLE_HEIGHT: f64 = 14.0;
/// A ball is put back this far clear of a brick, so that one contact is never two hits.
const CLEARANCE: f64 = 1e-6;

pub fn paddle(k: &BreakerConstants, x: f64) -> Rect {
    Rect {
        centre: dvec2(x, PADDLE_TOP - PADDLE_HEIGHT / 2.0),
        half_size: dvec2(k.paddle_width, PADDLE_HEIGHT) / 2.0,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub centre: DVec2,
    pub velocity: DVec2,
}

saved!(Ball { centre in -1e5..=1e5, velocity in -1e5..=1e5 });

/// A contact with a brick, as it was found.
#[derive(Clone, Copy, Debug)]
pub struct BrickHit {
    pub cell: IVec2,
    pub brick: Rect,
    pub centre: DVec2,
    pub closest: DVec2,
    /// The penetration along each axis, between the brick and the ball's bounding box.
    pub overlap: DVec2,
    pub broke: bool,
}

saved!(BrickHit { cell, brick, centre, closest, overlap, broke });

impl BrickHit {
    /// The axis of least penetration: 0 for x and 1 for y.
    pub fn axis(&self) -> usize {
        usize::from(self.overlap.y <= self.overlap.x)
    }
}

impl Ball {
    /// One sub-step among the walls and the bricks.
    pub fn fly(&mut self, probe: Probe, k: &BreakerConstants, wall: &mut Wall) -> Vec<BrickHit> {
        self.centre = formulas::next_centre(probe, k, self.centre, self.velocity);
        // Every brick is tested against the same position, so a seam gives two hits.
        let mut hits: Vec<BrickHit> =
            wall.near(self.centre, k.ball_radius).filter_map(|cell| self.hit(probe, k, wall, cell)).collect();
        for hit in &mut hits {
            hit.broke = wall.damage(hit.cell);
            self.bounce_off(probe, k, hit);
        }
        self.stay_inside(probe, k);
        hits
    }

    fn closest_if_touching(&self, probe: Probe, k: &BreakerConstants, rect: Rect) -> Option<DVec2> {
        let closest = contact::closest_point(probe, self.centre, rect.min(), rect.max());
        formulas::touches(probe, k, self.centre, closest).then_some(closest)
    }

    fn hit(&self, probe: Probe, k: &BreakerConstants, wall: &Wall, cell: IVec2) -> Option<BrickHit> {
        let brick = wall.rect(cell);
        // The panel keeps the last hit, and not the near misses after it.
        self.closest_if_touching(Probe::OFF, k, brick)?;
        let closest = self.closest_if_touching(probe, k, brick)?;
        let (half_ball, offset) = (DVec2::splat(k.ball_radius), self.centre - brick.centre);
        let overlap = dvec2(
            contact::overlap_x(probe, brick.half_size, half_ball, offset),
            contact::overlap_y(probe, brick.half_size, half_ball, offset),
        );
        Some(BrickHit { cell, brick, centre: self.centre, closest, overlap, broke: false })
    }

    fn bounce_off(&mut self, probe: Probe, k: &BreakerConstants, hit: &BrickHit) {
        let axis = hit.axis();
        let way_out = (hit.centre - hit.brick.centre)[axis].signum();
        self.centre[axis] = hit.centre[axis] + way_out * (hit.overlap[axis] + CLEARANCE);
        self.velocity[axis] = match k.bounce {
            BounceRule::PointAway => formulas::pointed_away(probe, way_out, self.velocity[axis]),
            BounceRule::Negate => formulas::negated(probe, self.velocity[axis]),
        };
        self.velocity =
            self.velocity.normalize_or_zero() * formulas::faster(probe, k, self.velocity.length());
    }

    fn stay_inside(&mut self, probe: Probe, k: &BreakerConstants) {
        let far = FIELD - k.ball_radius;
        for (axis, limit, way_out) in [(0, k.ball_radius, 1.0), (0, far.x, -1.0), (1, far.y, -1.0)] {
            if (self.centre[axis] - limit) * way_out < 0.0 {
                self.centre[axis] = limit;
                self.velocity[axis] = formulas::pointed_away(probe, way_out, self.velocity[axis]);
            }
        }
    }

    /// Sends a falling ball back up if it touches the paddle, and returns its place on the paddle.
    pub fn bounce_off_paddle(&mut self, probe: Probe, k: &BreakerConstants, paddle_x: f64) -> Option<f64> {
        self.closest_if_touching(Probe::OFF, k, paddle(k, paddle_x)).filter(|_| self.velocity.y < 0.0)?;
        let offset = formulas::paddle_offset(probe, k, self.centre.x, paddle_x);
        self.velocity = formulas::rebound(probe, k, self.velocity.length(), offset);
        Some(offset)
    }

    fn is_down_to_the_paddle(&self, k: &BreakerConstants) -> bool {
        self.velocity.y < 0.0 && self.centre.y - k.ball_radius <= PADDLE_TOP
    }
}

/// Where the ball is going, found by flying a copy of it through a copy of the wall.
pub struct PredictedPath {
    /// The corners of its path, from where it is now.
    pub path: Vec<DVec2>,
    /// Where across the field it comes down to the paddle, if that is soon.
    pub landing: Option<f64>,
}

impl PredictedPath {
    const SECONDS_AHEAD: u64 = 2;

    pub fn new(k: &BreakerConstants, mut ball: Ball, mut wall: Wall) -> Self {
        let mut path = vec![ball.centre];
        for _ in 0..Self::SECONDS_AHEAD * STEPS_PER_SECOND * u64::from(k.substeps) {
            if ball.is_down_to_the_paddle(k) {
                break;
            }
            let before = ball.velocity;
            ball.fly(Probe::OFF, k, &mut wall);
            path.extend((ball.velocity != before).then_some(ball.centre));
        }
        path.push(ball.centre);
        Self { path, landing: ball.is_down_to_the_paddle(k).then_some(ball.centre.x) }
    }
}
