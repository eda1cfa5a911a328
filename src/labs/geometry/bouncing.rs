//! One circle that bounces off segments.

use glam::DVec2;

use super::{
    GeometryConstants,
    diagram::{Diagram, FRAME},
    scene::GeometryScene,
};
use crate::{
    formula::{Probe, math::mix},
    geometry::{Circle, Segment, vector::reflect},
    lab::{resume, saved},
    schema::{DT, Ink, Reading, quantities},
};

quantities! {
    x: "Position x", "x", "", ink(Ink::Blue);
    y: "Position y", "y", "", ink(Ink::Green);
    ball_speed: "Speed", "", "", ink(Ink::Orange);
    bounces: "Bounces", "", "";
}

#[derive(Clone, Copy)]
struct LastBounce {
    centre: DVec2,
    incoming: DVec2,
    outgoing: DVec2,
    normal: DVec2,
}

saved!(LastBounce { centre, incoming, outgoing, normal });

#[derive(Clone)]
pub struct BouncingCircle {
    /// The three that can be dragged, then the frame.
    walls: [Segment; 7],
    pub position: DVec2,
    previous: DVec2,
    pub velocity: DVec2,
    bounces: u32,
    last: Option<LastBounce>,
}

resume!(BouncingCircle { position, previous, velocity in -1e4..=1e4, bounces, last } from_scene { walls });

impl BouncingCircle {
    /// It starts at S, and would reach T in a second.
    pub fn new(scene: &GeometryScene) -> Self {
        let corners = FRAME.corners();
        let walls = std::array::from_fn(|wall| match wall {
            0..3 => scene.segment(&format!("A{}", wall + 1), &format!("B{}", wall + 1)),
            _ => Segment::new(corners[wall % 4], corners[(wall + 1) % 4]),
        });
        let (position, velocity) = (scene.point("S"), scene.segment("S", "T").vector());
        Self { walls, position, previous: position, velocity, bounces: 0, last: None }
    }

    fn nearest_wall(&self, centre: DVec2) -> Segment {
        let gap = |wall: &Segment| wall.nearest(Probe::OFF, centre).1;
        self.walls.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).expect("there are walls")
    }

    /// It moves in parts shorter than its radius, so no speed carries it through a wall.
    fn travel(&mut self, k: &GeometryConstants, seconds: f64, probe: Probe) {
        let parts = (2.0 * self.velocity.length() * seconds / k.radius).ceil().max(1.0);
        for _ in 0..parts as u32 {
            self.position += self.velocity * seconds / parts;
            for wall in self.walls {
                let (nearest, gap) = wall.nearest(Probe::OFF, self.position);
                let normal = (self.position - nearest).normalize_or_zero();
                if gap < k.radius && self.velocity.dot(normal) < 0.0 {
                    let (incoming, outgoing) = (self.velocity, reflect(probe, self.velocity, normal));
                    (self.position, self.velocity) = (nearest + normal * k.radius, outgoing);
                    self.last = Some(LastBounce { centre: self.position, incoming, outgoing, normal });
                    self.bounces = self.bounces.saturating_add(1);
                }
            }
        }
    }

    pub fn step(&mut self, k: &GeometryConstants, probe: Probe) {
        self.previous = self.position;
        self.travel(k, DT, probe);
    }

    pub fn readings(&self) -> [Reading; 4] {
        [
            Reading::new(ball_speed::QUANTITY, self.velocity.length()),
            Reading::new(bounces::QUANTITY, self.bounces.into()),
            Reading::new(x::QUANTITY, self.position.x),
            Reading::new(y::QUANTITY, self.position.y),
        ]
    }

    pub fn draw(&self, scene: &GeometryScene, k: &GeometryConstants, probe: Probe, diagram: &mut Diagram) {
        /// Arrows show this many seconds of travel.
        const ARROW: f64 = 0.4;
        for (index, &wall) in self.walls.iter().enumerate() {
            diagram.segment(wall, if index < 3 { Ink::Blue } else { Ink::Muted });
        }
        diagram.drawing.arrow(scene.point("S"), scene.point("T")).ink(Ink::Orange).width(1.5).opacity(0.5);
        if let Some(LastBounce { centre, incoming, outgoing, normal }) = self.last {
            diagram.circle(Circle { centre, radius: k.radius }, Ink::Muted).width(1.0).fill(0.0);
            diagram.drawing.arrow(centre - incoming * ARROW, centre).ink(Ink::Blue).width(2.0);
            diagram.drawing.arrow(centre, centre + normal).ink(Ink::Green).width(2.0);
            diagram.drawing.arrow(centre, centre + outgoing * ARROW).ink(Ink::Purple).width(2.0);
        }
        let centre = mix(self.previous, self.position, diagram.view.blend);
        let (nearest, _) = self.nearest_wall(centre).nearest(probe, centre);
        diagram.guide(centre, nearest, Ink::Red);
        diagram.drawing.dot(nearest).ink(Ink::Purple);
        diagram.circle(Circle { centre, radius: k.radius }, Ink::Orange).fill(0.75);
        diagram.drawing.readouts.extend(self.readings().into_iter().take(2));
        diagram.remark(if self.velocity == DVec2::ZERO {
            "T is on S, so the circle stands still"
        } else {
            "When a segment is nearer than the radius, the velocity is reflected"
        });
    }
}
