//! Many circles that collide with each other.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};

use super::{
    GeometryConstants,
    diagram::{Diagram, FRAME, HALF_SIZE},
    formulas::{impulse, parting_speed},
};
use crate::{
    formula::Probe,
    geometry::{Circle, Overlap, contact::circle_circle},
    lab::{Random, Stream, saved},
    schema::{DT, Ink, Reading, quantities, toy},
};

quantities! {
    kinetic_energy: "Kinetic energy", "E", "J", ink(Ink::Orange);
    momentum_x: "Momentum x", "p_x", "kg·m/s", ink(Ink::Blue);
    momentum_y: "Momentum y", "p_y", "kg·m/s", ink(Ink::Green);
    collisions: "Collisions", "", "";
}

const SIZE: DVec2 = dvec2(2.0 * HALF_SIZE.x, 2.0 * HALF_SIZE.y);

#[derive(Clone, Copy)]
struct Disc {
    shape: Circle,
    velocity: DVec2,
}

saved!(Disc { shape, velocity } if |disc| disc.shape.radius > 0.0 && disc.shape.radius < HALF_SIZE.y);

impl Disc {
    /// 1 kg for each square metre.
    fn mass(self) -> f64 {
        PI * self.shape.radius * self.shape.radius
    }
}

#[derive(Clone)]
pub struct ManyCircles {
    discs: Vec<Disc>,
    collisions: u32,
    /// Where the last collision was, and its normal.
    last: Option<(DVec2, DVec2)>,
}

saved!(ManyCircles { discs, collisions, last });

/// The same point of a field whose opposite edges are joined, as near the origin as it can be.
fn wrapped(point: DVec2) -> DVec2 {
    point - (point / SIZE).round() * SIZE
}

impl ManyCircles {
    /// One to each cell of a grid, so that none starts inside another.
    pub fn new(k: &GeometryConstants, seed: u64) -> Self {
        let mut random = Random::new(seed, Stream::Rules);
        let columns = (f64::from(k.circles) * SIZE.x / SIZE.y).sqrt().ceil() as u32;
        let cell = SIZE / dvec2(columns.into(), k.circles.div_ceil(columns).into());
        let disc = |index: u32| {
            let centre = (dvec2((index % columns).into(), (index / columns).into()) + 0.5) * cell - HALF_SIZE;
            let radius = cell.min_element().min(3.5) * random.between(0.15, 0.34);
            let velocity = DVec2::from_angle(random.between(0.0, TAU)) * k.speed * random.between(0.3, 1.0);
            Disc { shape: Circle { centre, radius }, velocity }
        };
        Self { discs: (0..k.circles).map(disc).collect(), collisions: 0, last: None }
    }

    pub fn step(&mut self, k: &GeometryConstants, probe: Probe) {
        for Disc { shape, velocity } in &mut self.discs {
            shape.centre += *velocity * DT;
            if k.walls {
                let room = HALF_SIZE - shape.radius;
                let inwards = -shape.centre.signum() * velocity.abs();
                *velocity = DVec2::select(shape.centre.abs().cmpgt(room), inwards, *velocity);
                shape.centre = shape.centre.clamp(-room, room);
            } else {
                shape.centre = wrapped(shape.centre);
            }
        }
        for second in 1..self.discs.len() {
            (0..second).for_each(|first| self.collide(k, first, second, probe));
        }
    }

    fn collide(&mut self, k: &GeometryConstants, first: usize, second: usize, probe: Probe) {
        let [a, b] = self.discs.get_disjoint_mut([first, second]).expect("two different circles");
        let offset = b.shape.centre - a.shape.centre;
        let near =
            Circle { centre: a.shape.centre + if k.walls { offset } else { wrapped(offset) }, ..b.shape };
        let Some(Overlap { normal, depth }) = circle_circle(Probe::OFF, a.shape, near) else { return };
        let (mass_a, mass_b) = (a.mass(), b.mass());
        if parting_speed(Probe::OFF, a.velocity, b.velocity, normal) < 0.0 {
            circle_circle(probe, a.shape, near);
            let impulse =
                impulse(probe, k, parting_speed(probe, a.velocity, b.velocity, normal), mass_a, mass_b);
            a.velocity -= normal * impulse / mass_a;
            b.velocity += normal * impulse / mass_b;
            self.collisions = self.collisions.saturating_add(1);
            self.last = Some((wrapped(a.shape.centre + normal * a.shape.radius), normal));
        }
        a.shape.centre -= normal * depth * mass_b / (mass_a + mass_b);
        b.shape.centre += normal * depth * mass_a / (mass_a + mass_b);
    }

    pub fn readings(&self) -> [Reading; 4] {
        let momentum: DVec2 = self.discs.iter().map(|disc| disc.mass() * disc.velocity).sum();
        let energy = self.discs.iter().map(|disc| 0.5 * disc.mass() * disc.velocity.length_squared()).sum();
        [
            Reading::new(kinetic_energy::QUANTITY, energy),
            Reading::new(momentum_x::QUANTITY, momentum.x),
            Reading::new(momentum_y::QUANTITY, momentum.y),
            Reading::new(collisions::QUANTITY, self.collisions.into()),
        ]
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(self.discs.as_slice())
    }

    pub fn draw(&self, k: &GeometryConstants, diagram: &mut Diagram) {
        /// Arrows show this many seconds of travel.
        const ARROW: f64 = 0.3;
        for (&Disc { shape, velocity }, colour) in self.discs.iter().zip(toy::RAINBOW.into_iter().cycle()) {
            let centre = shape.centre - velocity * DT * (1.0 - diagram.view.blend);
            // One that is leaving by an edge is already coming in by the opposite one.
            let across = -centre.signum() * SIZE;
            for copy in [DVec2::ZERO, across.with_y(0.0), across.with_x(0.0), across].map(|by| centre + by) {
                if copy == centre || !k.walls && (copy.abs() - shape.radius).cmplt(HALF_SIZE).all() {
                    diagram.drawing.circle(copy, shape.radius).colour(colour).fill(0.55).shown_in_ghost();
                    diagram.drawing.arrow(copy, copy + velocity * ARROW).width(1.5);
                }
            }
        }
        if let Some((at, normal)) = self.last {
            diagram.drawing.line([at - normal * 0.4, at + normal * 0.4]).ink(Ink::Red).width(3.0);
        }
        // A border in the background colour hides whatever sticks out of the field.
        for side in [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y] {
            let matte = diagram.drawing.rectangle(side * (HALF_SIZE + 12.0), DVec2::splat(12.0), 0.0);
            matte.colour(diagram.view.theme.backdrop).width(0.0).fill(1.0);
        }
        let frame = diagram.rect(FRAME, Ink::Muted).fill(0.0);
        frame.width(if k.walls { 4.0 } else { 1.5 }).dashed = !k.walls;
        diagram.drawing.readouts.extend(self.readings());
        diagram.remark(match (k.walls, k.restitution < 1.0) {
            (false, false) => "Collisions keep both momentum and energy",
            (false, true) => "Collisions keep momentum, and lose energy",
            (true, false) => "Energy is kept, but the walls change the momentum",
            (true, true) => "Collisions lose energy, and the walls change the momentum",
        });
    }
}
