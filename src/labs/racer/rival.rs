//! The other car. It drives by the same rules, and gives way to the player's, whose lap times never depend on it.

use glam::{DVec2, dvec2};

use super::{
    RacerConstants,
    autoplay::RacerAutoplay,
    car::{Car, CarPose, body},
    formulas,
    timing::passes_checkpoint,
    track::{SPACING, Track},
};
use crate::{
    formula::{
        Probe,
        math::{atan2, smoothstep},
    },
    lab::resume,
};

#[derive(Clone)]
pub struct Rival {
    pub car: Car,
    pub previous: CarPose,
    pub steering: f64,
    pub autoplay: RacerAutoplay,
    /// Passed since the start, over all laps.
    pub checkpoints: usize,
    /// Whether it finished the race before the player.
    pub has_won: bool,
}

resume!(Rival { car, previous, steering in -1..=1, autoplay, checkpoints, has_won });

impl Rival {
    /// In pole position: a little ahead of the start line, on the left of the road.
    pub fn new(k: &RacerConstants, track: &Track) -> Self {
        let index = ((2.2 * k.car_length / SPACING) as usize).min(track.samples.len() / 8);
        let along = track.direction(index);
        let position = track.at(index) + along.perp() * k.road_width / 4.0;
        let pose = CarPose { position, heading: atan2(along.y, along.x).to_degrees() };
        Self {
            car: Car::parked(k, track, pose),
            previous: pose,
            steering: 0.0,
            autoplay: RacerAutoplay::new(k, track, position),
            checkpoints: 0,
            has_won: false,
        }
    }

    pub fn step(&mut self, k: &RacerConstants, track: &Track, player: CarPose, probe: Probe) {
        let k = &RacerConstants { top_speed: k.rival_pace * k.top_speed, ..k.clone() };
        self.previous = self.car.pose;
        self.autoplay.follow(k, track, self.car.pose.position);
        let controls = self.autoplay.controls(k, &self.car, self.swerve(k, track, player));
        self.steering = controls.steering;
        self.car.drive(k, track, controls, Probe::OFF);

        let (axis, overlap) = least_overlap(k, player, self.car.pose, probe);
        if overlap > 0.0 {
            self.car.push(k, track, axis * overlap);
        }
        let next = self.checkpoints % track.checkpoints.len();
        self.checkpoints +=
            usize::from(passes_checkpoint(track, next, self.previous, self.car.pose, Probe::OFF));
    }

    /// How far to aim beside its line, to leave the player's car room on the other side.
    fn swerve(&self, k: &RacerConstants, track: &Track, player: CarPose) -> DVec2 {
        let (along, apart) = (self.autoplay.along(track), self.car.pose.position - player.position);
        let side = along.perp() * along.perp_dot(apart).signum();
        let needed = extent(k, player, side) + 0.6 * k.car_width;
        let missing = (needed - (self.autoplay.target() - player.position).dot(side)).max(0.0);
        // In the lead it holds its line until the last moment.
        let lengths = apart.length() / k.car_length * if apart.dot(along) > 0.0 { 1.8 } else { 1.0 };
        side * missing * smoothstep(3.0, 2.2, lengths)
    }
}

/// Half the length of a car's shadow on an axis.
fn extent(k: &RacerConstants, car: CarPose, axis: DVec2) -> f64 {
    body(k).half_size.dot(dvec2(car.forwards().dot(axis), car.forwards().perp_dot(axis)).abs())
}

/// The separating axis test. Of the cars' four axes, the one along which they overlap least, pointing from `a` to `b`.
fn least_overlap(k: &RacerConstants, a: CarPose, b: CarPose, probe: Probe) -> (DVec2, f64) {
    let apart = b.position - a.position;
    let overlap = |axis: DVec2, probe: Probe| {
        formulas::car_overlap(probe, extent(k, a, axis), extent(k, b, axis), apart, axis)
    };
    let axis = [a.forwards(), a.forwards().perp(), b.forwards(), b.forwards().perp()]
        .map(|axis| axis * axis.dot(apart).signum())
        .into_iter()
        .min_by(|&first, &second| overlap(first, Probe::OFF).total_cmp(&overlap(second, Probe::OFF)))
        .unwrap_or(DVec2::X);
    (axis, overlap(axis, probe))
}
