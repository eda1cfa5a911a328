//! The geometry of a rope that passes round a wheel.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::{Body, BodyId, Pose};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pulley {
    pub wheel: BodyId,
    pub radius: f64,
    /// Of the whole rope.
    pub length: f64,
    /// If the rope turns the wheel without slipping: how much of it belongs to the first strand.
    pub grip: Option<f64>,
    /// 1 if the rope runs anticlockwise round the wheel from its first end, and −1 if clockwise.
    sense: f64,
    /// The direction of each end from the wheel at the last step, counting whole turns.
    bearings: [f64; 2],
}

/// The rope from one end to a mark on the wheel's rim.
#[derive(Clone, Copy)]
pub struct Strand {
    /// Straight and wound together. It is negative if the mark has turned past the end.
    pub length: f64,
    pub tangent_point: DVec2,
    /// From there towards the end.
    pub outward: DVec2,
}

impl Pulley {
    /// A taut rope that slides. Unless it is told which way to go from its first end, it takes the far side of the wheel.
    pub fn new(wheel: &Body, ends: [DVec2; 2], clockwise: Option<bool>) -> Self {
        let ([a, b], pose) = (ends.map(|end| end - wheel.position), wheel.pose());
        let sense = if clockwise.unwrap_or(a.perp_dot(b) >= 0.0) { -1.0 } else { 1.0 };
        let (radius, bearings) = (wheel.shape.half_size().x, [a.to_angle(), b.to_angle()]);
        let mut pulley = Self { wheel: wheel.id, radius, length: 0.0, grip: None, sense, bearings };
        // From a little less than nothing, for a rope that has swung clear, to most of a turn.
        pulley.wrap_about(sense * 0.4 * TAU, ends, &pose);
        Self { length: pulley.strands(ends, &pose).iter().map(|strand| strand.length).sum(), ..pulley }
    }

    /// The same rope, turning its wheel. Any slack is shared between its strands.
    pub fn gripping(self, ends: [DVec2; 2], wheel: &Pose) -> Self {
        let [first, second] = self.strands(ends, wheel).map(|strand| strand.length);
        Self { grip: Some(first + (self.length - first - second) / 2.0), ..self }
    }

    pub fn strands(&self, ends: [DVec2; 2], wheel: &Pose) -> [Strand; 2] {
        [0, 1].map(|end| {
            let offset = ends[end] - wheel.position;
            let straight = (offset.length_squared() - self.radius * self.radius).max(0.0).sqrt();
            // The way round the wheel from this end towards the other.
            let inward = if end == 0 { self.sense } else { -self.sense };
            let angle = self.bearing(end, offset) + inward * libm::atan2(straight, self.radius);
            let radial = DVec2::from_angle(angle);
            Strand {
                length: straight + self.radius * inward * (wheel.angle - angle),
                tangent_point: wheel.position + radial * self.radius,
                outward: radial.perp() * -inward,
            }
        })
    }

    /// The angle through which the rope touches the wheel, anticlockwise from its first tangent point.
    pub fn wrap(&self, ends: [DVec2; 2], wheel: &Pose) -> f64 {
        let strands = self.strands(ends, wheel);
        let wound = |end: usize| strands[end].length - ends[end].distance(strands[end].tangent_point);
        self.sense * (wound(0) + wound(1)) / self.radius
    }

    pub fn is_clockwise(&self) -> bool {
        self.sense < 0.0
    }

    /// What the places of its ends do not settle: its wrap, and the slack of its first strand.
    pub fn winding(&self, ends: [DVec2; 2], wheel: &Pose) -> [f64; 2] {
        [self.wrap(ends, wheel), self.grip.map_or(0.0, |first| first - self.strands(ends, wheel)[0].length)]
    }

    pub fn set_winding(&mut self, [wrap, slack]: [f64; 2], ends: [DVec2; 2], wheel: &Pose) {
        self.wrap_about(wrap, ends, wheel);
        self.grip = self.grip.map(|_| self.strands(ends, wheel)[0].length + slack);
    }

    /// Adds or takes off whole turns, to come nearest to this wrap.
    fn wrap_about(&mut self, wrap: f64, ends: [DVec2; 2], wheel: &Pose) {
        self.bearings[1] += TAU * ((wrap - self.wrap(ends, wheel)) / TAU).round();
    }

    pub(super) fn follow(&mut self, ends: [DVec2; 2], wheel: &Pose) {
        self.bearings = [0, 1].map(|end| self.bearing(end, ends[end] - wheel.position));
    }

    fn bearing(&self, end: usize, offset: DVec2) -> f64 {
        let angle = offset.to_angle();
        angle + TAU * ((self.bearings[end] - angle) / TAU).round()
    }
}
