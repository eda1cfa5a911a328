//! What is remembered of a body that has a name or is being followed: its trail, its peaks and impacts, and
//! the textbook's prediction for it.

use std::{collections::VecDeque, sync::Arc};

use glam::{DVec2, dvec2};

use super::{
    constants::{SandboxConstants, SolverKind},
    loads::BodyLoads,
};
use crate::{
    physics::{
        Body, BodyId, BodyType, Material, PairMaterial,
        trace::{Impact, Party},
    },
    schema::{DT, seconds},
};

const STEPS_BETWEEN_TRAIL_POINTS: u64 = 2;
const TRAIL_POINTS: usize = 360;
const LOG_LINES: usize = 60;
/// Slower than this, in m/s, a body is trembling and not rising.
const RISING: f64 = 0.02;

#[derive(Clone, Copy)]
pub enum LogEvent {
    Peak {
        height: f64,
    },
    /// Along the normal.
    Impact {
        speed_in: f64,
        speed_out: f64,
    },
}

#[derive(Clone, Copy)]
pub struct LogEntry {
    pub step: u64,
    pub time: f64,
    pub what: LogEvent,
}

#[derive(Clone)]
pub struct Tracker {
    pub id: BodyId,
    pub name: Option<String>,
    /// A body that is thrown up or down has none at first.
    pub last_peak: Option<f64>,
    pub loads: BodyLoads,
    pub textbook: TextbookBody,
    /// The centres of the body and of the textbook's.
    pub trail: Arc<VecDeque<[DVec2; 2]>>,
    pub log: Arc<VecDeque<LogEntry>>,
    /// The underside's height and the upward speed, a step ago.
    before: (f64, f64),
    /// Whether it has really risen since its last peak.
    pub risen: bool,
}

fn push_bounded<T: Clone>(queue: &mut Arc<VecDeque<T>>, most: usize, item: T) {
    let queue = Arc::make_mut(queue);
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}

impl Tracker {
    pub fn new(name: Option<String>, body: &Body, step: u64) -> Self {
        let (height, rise) = (body.bottom(), body.velocity.y);
        let dropped = (rise == 0.0 && height > 1e-9).then_some(LogEntry {
            step,
            time: seconds(step),
            what: LogEvent::Peak { height },
        });
        Self {
            id: body.id,
            name,
            last_peak: (rise.abs() <= RISING).then_some(height),
            loads: BodyLoads::default(),
            textbook: TextbookBody::of(body),
            trail: Arc::new([[body.position; 2]].into()),
            log: Arc::new(dropped.into_iter().collect()),
            before: (height, rise),
            risen: rise > RISING,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.trail.len() * size_of::<[DVec2; 2]>()
            + self.log.len() * size_of::<LogEntry>()
    }

    /// `body` is as `step` left it.
    pub fn observe(&mut self, k: &SandboxConstants, step: u64, body: &Body, impacts: &[Impact]) {
        for impact in impacts.iter().filter(|impact| impact.b == self.id || impact.a == Party::Body(self.id))
        {
            let what = LogEvent::Impact {
                speed_in: impact.closing_speed,
                speed_out: impact.restitution * impact.closing_speed,
            };
            push_bounded(
                &mut self.log,
                LOG_LINES,
                LogEntry { step, time: seconds(step) + impact.time, what },
            );
        }

        let (height, rise) = std::mem::replace(&mut self.before, (body.bottom(), body.velocity.y));
        if self.risen && body.velocity.y <= 0.0 {
            // A body in flight follows a parabola, whose top lies within the step.
            let flew = k.solver != SolverKind::Simple
                && (rise - body.velocity.y - k.gravity * DT).abs() < 1e-4
                && k.gravity > 0.0;
            let late = if flew { rise / k.gravity } else { 0.0 };
            let peak = self.last_peak.insert((height + rise * late / 2.0).max(body.bottom()));
            let what = LogEvent::Peak { height: *peak };
            push_bounded(&mut self.log, LOG_LINES, LogEntry { step, time: seconds(step) + late, what });
        }
        self.risen = body.velocity.y > if self.risen { 0.0 } else { RISING };

        match body.body_type {
            BodyType::Dynamic if self.textbook.holds => self.textbook.follow(k, body),
            BodyType::Dynamic => {}
            BodyType::Static | BodyType::Kinematic => self.textbook = TextbookBody::of(body),
        }
        if step.is_multiple_of(STEPS_BETWEEN_TRAIL_POINTS) {
            let in_theory = match self.trail.back() {
                Some(&[_, end]) if !self.textbook.holds => end,
                _ => self.textbook.underside + DVec2::Y * (body.position.y - body.bottom()),
            };
            push_bounded(&mut self.trail, TRAIL_POINTS, [body.position, in_theory]);
        }
    }
}

/// What the textbook says of the same body if it were alone over an endless floor and could not turn:
/// parabolas, bounces by Newton's law, and sliding by Coulomb's. It is worked out in closed form.
#[derive(Clone, Copy)]
pub struct TextbookBody {
    /// The centre's x, and the underside's height.
    pub underside: DVec2,
    pub velocity: DVec2,
    /// False once the real body has met anything else, or has a joint or a force. The path ends there.
    pub holds: bool,
}

impl TextbookBody {
    /// Bounces shrink for ever, so those slower than this, in m/s, count as rest.
    const AT_REST: f64 = 1e-3;
    const MOST_BOUNCES_A_STEP: u32 = 100;

    fn of(body: &Body) -> Self {
        Self { underside: body.position.with_y(body.bottom()), velocity: body.velocity, holds: true }
    }

    fn follow(&mut self, k: &SandboxConstants, body: &Body) {
        let before = *self;
        self.advance(k, body);
        // Once a body that turns has met the floor, it rolls or tumbles away from the prediction.
        let met_floor = (self.velocity - before.velocity + DVec2::Y * k.gravity * DT).length() > 1e-9;
        if met_floor && k.turns() && body.spin.abs() > Self::AT_REST {
            *self = Self { holds: false, ..before };
        }
    }

    /// `value`, or none once the path has ended.
    pub fn while_it_holds(&self, value: f64) -> f64 {
        if self.holds { value } else { f64::NAN }
    }

    fn advance(&mut self, k: &SandboxConstants, body: &Body) {
        if !k.floor {
            self.underside += (self.velocity - DVec2::Y * k.gravity * DT / 2.0) * DT;
            self.velocity.y -= k.gravity * DT;
            return;
        }
        self.underside.y = self.underside.y.max(0.0);
        let PairMaterial { restitution, friction, .. } =
            PairMaterial::mixed([body.material, Material::default()], &k.settings());
        let (gravity, mut left) = (k.gravity, DT);
        for _ in 0..Self::MOST_BOUNCES_A_STEP {
            let landing_speed = (self.velocity.y.powi(2) + 2.0 * gravity * self.underside.y).sqrt();
            if gravity > 0.0 && landing_speed < Self::AT_REST {
                break;
            }
            let flight = match self.velocity.y {
                rise if rise < 0.0 => 2.0 * self.underside.y / (landing_speed - rise),
                rise if gravity > 0.0 => (rise + landing_speed) / gravity,
                _ => f64::INFINITY,
            };
            let time = flight.min(left);
            self.underside = (self.underside + self.velocity * time
                - dvec2(0.0, gravity * time * time / 2.0))
            .max(dvec2(f64::MIN, 0.0));
            self.velocity.y -= gravity * time;
            if flight > left {
                return;
            }
            left -= flight;
            let grip = friction * (1.0 + restitution) * landing_speed;
            self.velocity =
                dvec2(self.velocity.x - self.velocity.x.clamp(-grip, grip), restitution * landing_speed);
            self.underside.y = 0.0;
        }
        let braking = friction * gravity;
        let sliding = if braking > 0.0 { left.min(self.velocity.x.abs() / braking) } else { left };
        let slowed = self.velocity.x - self.velocity.x.signum() * braking * sliding;
        self.underside = dvec2(self.underside.x + (self.velocity.x + slowed) / 2.0 * sliding, 0.0);
        self.velocity = dvec2(if sliding < left { 0.0 } else { slowed }, 0.0);
    }
}
