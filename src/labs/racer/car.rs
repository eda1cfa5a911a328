//! How the car drives, on road and grass and against rocks.

use glam::{DVec2, dvec2};

use super::{
    RacerConstants, formulas,
    track::{FIELD, Track},
};
use crate::{
    formula::{
        Probe,
        math::{clamp, mix},
    },
    geometry::{Circle, Overlap, Rect, contact::rect_circle, vector::turned},
    lab::saved,
    schema::DT,
};

/// Each from −1 to 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CarInput {
    pub throttle: f64,
    /// Left is positive.
    pub steering: f64,
}

saved!(CarInput { throttle in -1..=1, steering in -1..=1 });

#[derive(Clone, Copy)]
pub struct CarPose {
    pub position: DVec2,
    /// In degrees, anticlockwise from the x axis.
    pub heading: f64,
}

saved!(CarPose { position in -1e6..=1e6, heading });

/// The car in its own frame, where it is upright and faces along x.
pub fn body(k: &RacerConstants) -> Rect {
    Rect { centre: DVec2::ZERO, half_size: dvec2(k.car_length, k.car_width) / 2.0 }
}

impl CarPose {
    pub fn forwards(self) -> DVec2 {
        DVec2::from_angle(self.heading.to_radians())
    }

    /// Headings are blended the short way round.
    pub fn towards(self, next: Self, share: f64) -> Self {
        let turn = (next.heading - self.heading + 180.0).rem_euclid(360.0) - 180.0;
        Self { position: mix(self.position, next.position, share), heading: self.heading + turn * share }
    }

    /// The front left one comes last, so it is the one that a probe keeps.
    pub fn corners(self, k: &RacerConstants, probe: Probe) -> [DVec2; 4] {
        let mut corners = body(k).corners();
        corners.rotate_right(1);
        corners.map(|corner| self.position + turned(probe, corner, self.heading))
    }

    fn corners_on_grass(self, k: &RacerConstants, track: &Track) -> u32 {
        self.corners(k, Probe::OFF).into_iter().filter(|&corner| !track.road.covers(corner)).count() as u32
    }

    /// Each rock that the car is in. In the car's own frame it is upright, so the plain test serves.
    fn contacts(self, k: &RacerConstants, track: &Track, probe: Probe) -> impl Iterator<Item = Overlap> {
        let body = body(k);
        let is_near =
            move |rock: &&Circle| rock.centre.distance(self.position) < rock.radius + body.half_size.length();
        track.rocks.iter().filter(is_near).filter_map(move |&rock| {
            let centre = turned(Probe::OFF, rock.centre - self.position, -self.heading);
            rect_circle(probe, body, Circle { centre, ..rock })
        })
    }

    /// How deep the car is in rocks, all together.
    pub fn depth(self, k: &RacerConstants, track: &Track, probe: Probe) -> f64 {
        self.contacts(k, track, probe).map(|overlap| overlap.depth).sum()
    }
}

#[derive(Clone, Copy)]
pub struct Car {
    pub pose: CarPose,
    pub speed: f64,
    pub on_grass: u32,
}

saved!(Car { pose, speed in -1e5..=1e5, on_grass });

impl Car {
    pub fn parked(k: &RacerConstants, track: &Track, pose: CarPose) -> Self {
        Self { pose, speed: 0.0, on_grass: pose.corners_on_grass(k, track) }
    }

    /// Its speed over the ground. At the edge of the field the wheels turn faster than that.
    pub fn ground_speed(self, previous: CarPose) -> f64 {
        let position = self.pose.position;
        let is_at_edge = (position.cmpeq(DVec2::ZERO) | position.cmpeq(FIELD)).any();
        if is_at_edge { (position.distance(previous.position) / DT).copysign(self.speed) } else { self.speed }
    }

    pub fn drive(&mut self, k: &RacerConstants, track: &Track, controls: CarInput, probe: Probe) {
        self.on_grass = self.pose.corners_on_grass(k, track);
        let friction = formulas::friction(probe, k, self.on_grass.into());
        self.speed =
            formulas::slowed(probe, formulas::driven(probe, k, self.speed, controls.throttle), friction);

        let heading = formulas::next_heading(probe, k, self.pose.heading, controls.steering) % 360.0;
        self.try_pose(k, track, CarPose { heading, ..self.pose }, probe);
        let (from, stride) = (self.pose, formulas::stride(probe, self.speed, self.pose.heading));
        let moved = |by: DVec2| CarPose { position: (from.position + by).clamp(DVec2::ZERO, FIELD), ..from };
        if self.try_pose(k, track, moved(stride), probe) {
            return;
        }
        // It keeps the part of its move that runs along the rock, so that a graze is not a dead stop.
        let normal = moved(stride).contacts(k, track, Probe::OFF).map(|overlap| overlap.normal).next();
        let along = normal.map_or(DVec2::ZERO, |normal| from.forwards().rotate(normal.perp()));
        let slid = self.try_pose(k, track, moved(along * stride.dot(along)), Probe::OFF);
        self.speed *= if slid { along.dot(from.forwards()).abs() } else { 0.0 };
    }

    /// Moves it out of another car, unless a rock is in the way. It loses the speed with which it drove in.
    pub fn push(&mut self, k: &RacerConstants, track: &Track, by: DVec2) {
        let position = (self.pose.position + by).clamp(DVec2::ZERO, FIELD);
        self.try_pose(k, track, CarPose { position, ..self.pose }, Probe::OFF);
        let along = by.dot(self.pose.forwards()) / DT;
        self.speed = clamp(self.speed + along, self.speed.min(0.0), self.speed.max(0.0));
    }

    /// A move or a turn is taken only if it goes no deeper, so there is always a way back out.
    fn try_pose(&mut self, k: &RacerConstants, track: &Track, pose: CarPose, probe: Probe) -> bool {
        const ROUNDING: f64 = 1e-9;
        let is_free = pose.depth(k, track, probe) <= self.pose.depth(k, track, Probe::OFF) + ROUNDING;
        if is_free {
            self.pose = pose;
        }
        is_free
    }
}
