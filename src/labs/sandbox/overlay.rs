//! What is drawn over the bodies to measure them: names, arrows, trails, contacts and energy bars.

use glam::DVec2;

use super::{
    Sandbox,
    builder::is_building,
    constants::SandboxConstants,
    energy::EnergyTotals,
    force_arrows::{ActingForce, forces_on},
    formulas,
    joint_spec::JointType,
    selection::Selection,
    series,
};
use crate::{
    draw::{Anchor, Drawing, Figure, View},
    lab::Overlay,
    physics::{
        Body, BodyType, Shape,
        trace::{Party, Trace},
    },
    schema::{Ink, Quantity, Reading, ValueRef::Constant},
};

pub const OVERLAYS: &[Overlay] = &[
    Overlay { key: "grid", label: "Grid and scales", on_at_start: true },
    Overlay { key: "names", label: "Names", on_at_start: true },
    Overlay { key: "velocity", label: "Velocity arrows", on_at_start: false },
    Overlay { key: "components", label: "Velocity components", on_at_start: false },
    Overlay { key: "forces", label: "Forces", on_at_start: false },
    Overlay { key: "trails", label: "Trails", on_at_start: false },
    Overlay { key: "textbook", label: "The textbook's path, dashed", on_at_start: false },
    Overlay { key: "contacts", label: "Contact points", on_at_start: false },
    Overlay { key: "energy", label: "Energy bars", on_at_start: false },
];

/// The scene's reference speed is an arrow this share of the box long.
const REFERENCE_ARROW: f64 = 0.15;
/// The heaviest measured body's weight on Earth is an arrow this many points long.
const WEIGHT_POINTS: f64 = 76.0;
/// A hit is a force far beyond any weight; its arrow stops at this many points.
const LONGEST_FORCE: f64 = 170.0;
/// More marks than this would only hide the bricks.
const MOST_CONTACTS: u32 = 3000;
const MOST_ARROWS: usize = 300;

pub struct SandboxOverlay<'a> {
    pub sandbox: &'a Sandbox,
    pub k: &'a SandboxConstants,
    pub view: &'a View,
    pub drawing: &'a mut Drawing,
    /// Each body as it is drawn, between steps.
    pub posed: &'a dyn Fn(usize) -> Body,
}

impl SandboxOverlay<'_> {
    pub fn draw(mut self) {
        let (sandbox, view) = (self.sandbox, self.view);
        let followed = sandbox.followed(view.selection);
        let mut measured: Vec<_> =
            sandbox.trackers.iter().filter(|it| it.name.is_some()).map(|it| it.id).collect();
        measured.extend(followed.map(Selection::body).filter(|id| !measured.contains(id)));
        let measured: Vec<Body> =
            measured.into_iter().filter_map(|id| sandbox.index(id)).map(self.posed).collect();

        self.trails();
        self.outlines(followed);
        if let Some(falling) = sandbox.inside_step {
            return self.support(falling);
        }
        let wants_contacts = view.shows("contacts") || view.tool == "inspect";
        let wants_impacts = view.paused && !is_building(view);
        let trace = if (wants_contacts || wants_impacts) && sandbox.report.contacts <= MOST_CONTACTS {
            sandbox.trace(self.k, None)
        } else if view.shows("forces") {
            sandbox.trace(self.k, Some(measured.iter().map(|body| body.id).collect()))
        } else {
            Trace::default()
        };
        if view.shows("forces") {
            self.forces(&measured, &trace);
        }
        if (view.shows("velocity") || view.shows("components")) && !is_building(view) {
            self.velocities(&measured);
        }
        if wants_contacts {
            self.contacts(followed, &trace);
        }
        if wants_impacts {
            self.coming_impacts(&trace);
        }
        for body in measured.iter().filter(|_| view.shows("names")) {
            let Some(name) = sandbox.given_name(body.id) else { continue };
            // Beside it, a name is clear of the forces' arrows and of whatever lies on top.
            let beside = view.shows("forces") && body.body_type != BodyType::Static;
            let (at, anchor) = if let Shape::Arc { radius, from, to } = body.shape {
                (body.pose().to_world(DVec2::from_angle(from.midpoint(to)) * radius), Anchor::Below)
            } else if let Shape::Wedge { .. } = body.shape {
                (body.position, Anchor::Centre)
            } else if beside {
                (body.position + DVec2::X * body.half_extents().x, Anchor::Right)
            } else {
                (
                    body.position + DVec2::Y * (body.half_extents().y.min(body.shape.half_size().y) + 0.02),
                    Anchor::Above,
                )
            };
            self.drawing.label(at, anchor, name);
        }
        self.drawing.overlay.sort_by_key(|mark| matches!(mark.figure, Figure::Label { .. }));
        if view.shows("energy") {
            let totals = EnergyTotals::of(&sandbox.world, self.k);
            let springs = || sandbox.joint_specs.iter().filter(|joint| joint.kind == JointType::Spring);
            let [impacts, friction, error] = sandbox.ledger.losses(&sandbox.world, self.k, &totals);
            let bars = [
                Some(Reading::new(series::kinetic_energy::QUANTITY, totals.kinetic)),
                Some(Reading::new(series::potential_energy::QUANTITY, totals.potential)),
                springs().next().map(|_| Reading::new(series::spring_energy::QUANTITY, totals.springs)),
                Some(impacts),
                Some(friction),
                springs().find(|it| it.damping > Some(0.0)).map(|_| {
                    Reading::new(series::lost_to_damping::QUANTITY, sandbox.ledger.total.damping_loss)
                }),
                Some(error),
            ];
            self.drawing.bars = bars.into_iter().flatten().collect();
        }
    }

    fn scale(&self) -> f64 {
        self.drawing.camera.points_per_unit(self.view)
    }

    fn reading(&self, body: &Body, quantity: Quantity, value: f64) -> Reading {
        Reading::new(quantity.of(&self.sandbox.name(Party::Body(body.id))), value)
    }

    fn outlines(&mut self, followed: Option<Selection>) {
        let other =
            if let Some(Selection::Contact(Party::Body(other), _)) = followed { Some(other) } else { None };
        for index in
            followed.map(Selection::body).into_iter().chain(other).filter_map(|id| self.sandbox.index(id))
        {
            let (body, gap) = ((self.posed)(index), 2.0 / self.scale());
            let mark = match body.shape {
                Shape::Brick { half_size } => {
                    self.drawing.rectangle(body.position, half_size + gap, body.angle)
                }
                Shape::Ball { radius, .. } => self.drawing.circle(body.position, radius + gap),
                Shape::Wedge { .. } => {
                    self.drawing.polygon(body.shape.corners().iter().map(|&at| body.pose().to_world(at)))
                }
                Shape::Arc { radius, from, to } => {
                    let angles = (0..=64).map(|piece| from + (to - from) * f64::from(piece) / 64.0);
                    self.drawing.line(
                        angles.map(|angle| body.pose().to_world(DVec2::from_angle(angle) * (radius - gap))),
                    )
                }
            };
            mark.width(1.5).opacity(if self.view.selection.is_some() { 1.0 } else { 0.55 });
        }
    }

    fn trails(&mut self) {
        for tracker in self.sandbox.trackers.iter().filter(|tracker| self.sandbox.body(tracker.id).is_some())
        {
            if self.view.shows("trails") {
                let colour = self.sandbox.colours[tracker.id.0 as usize];
                self.drawing
                    .line(tracker.trail.iter().map(|[real, _]| *real))
                    .colour(colour)
                    .width(3.0)
                    .opacity(0.8)
                    .shown_in_ghost();
            }
            if self.view.shows("textbook") {
                let size = self.k.arena().size;
                let in_world = |point: &DVec2| !self.k.walls || point.x >= 0.0 && point.cmple(size).all();
                self.drawing
                    .line(tracker.trail.iter().map(|[_, textbook]| *textbook).take_while(in_world))
                    .width(1.3)
                    .dashed();
            }
        }
    }

    /// An arrow with its value at its tip. A hidden one is only a question mark: its length would tell.
    fn vector(&mut self, from: DVec2, arrow: DVec2, name: &str, reading: Reading, dashed: bool) {
        if self.view.hidden.covers(&reading.series) {
            self.drawing.measure(from, Anchor::Centre, name, reading).fill(0.92);
            return;
        }
        if arrow.length() * self.scale() < 3.0 {
            return;
        }
        let anchor = match (arrow.x.abs() > arrow.y.abs(), arrow.x > 0.0, arrow.y > 0.0) {
            (true, true, _) => Anchor::Right,
            (true, false, _) => Anchor::Left,
            (false, _, true) => Anchor::Above,
            (false, _, false) => Anchor::Below,
        };
        let mark = self.drawing.arrow(from, from + arrow).ink(reading.series.quantity.ink);
        if dashed {
            mark.width(1.6).dashed();
        }
        self.drawing.measure(from + arrow, anchor, name, reading).fill(0.92);
    }

    fn velocities(&mut self, measured: &[Body]) {
        let reach = REFERENCE_ARROW * self.k.width.max(self.k.height) / self.sandbox.reference_speed;
        let others = (0..self.sandbox.world.bodies.len())
            .filter(|_| self.sandbox.world.bodies.len() <= MOST_ARROWS && self.view.shows("velocity"));
        for body in others.map(self.posed).filter(|body| measured.iter().all(|it| it.id != body.id)) {
            self.drawing
                .arrow(body.position, body.position + body.velocity * reach)
                .ink(Ink::Blue)
                .width(1.4);
        }
        for (index, body) in measured.iter().filter(|body| body.body_type != BodyType::Static).enumerate() {
            let (from, arrow) = (body.position, body.velocity * reach);
            if self.view.shows("components") {
                self.vector(
                    from,
                    arrow.with_y(0.0),
                    "vx",
                    self.reading(body, series::vx::QUANTITY, body.velocity.x),
                    true,
                );
                self.vector(
                    from,
                    arrow.with_x(0.0),
                    "vy",
                    self.reading(body, series::vy::QUANTITY, body.velocity.y),
                    true,
                );
            }
            let speed = self.reading(body, formulas::velocity::QUANTITY, body.velocity.length());
            if !self.view.hidden.covers(&speed.series) {
                self.drawing.arrow(from, from + arrow).ink(Ink::Blue);
            }
            if !self.view.shows("components") {
                // Over the name, and at two heights by turns, so that bodies can touch and both be read.
                let raised = body.half_extents().y + (24.0 + 20.0 * (index % 2) as f64) / self.scale();
                self.drawing.measure(from + DVec2::Y * raised, Anchor::Above, "v", speed);
            }
        }
    }

    fn forces(&mut self, measured: &[Body], trace: &Trace) {
        let free = || measured.iter().filter(|body| body.body_type == BodyType::Dynamic);
        let heaviest = free().fold(0.0, |heaviest: f64, body| heaviest.max(body.mass));
        let (per_newton, longest) =
            (WEIGHT_POINTS / (9.81 * heaviest) / self.scale(), LONGEST_FORCE / self.scale());
        for body in free() {
            for ActingForce { symbol, series, at, force } in forces_on(self.sandbox, self.k, body, trace) {
                let arrow = (force * per_newton).clamp_length_max(longest);
                self.vector(at, arrow, symbol, Reading::new(series, force.length()), false);
            }
        }
    }

    fn contacts(&mut self, followed: Option<Selection>, trace: &Trace) {
        for contact in &trace.contacts {
            let chosen =
                matches!(followed, Some(it @ Selection::Contact(..)) if it.covers(contact.a, contact.b));
            let (ink, radius) = if chosen { (Ink::Red, 5.0) } else { (Ink::Plain, 2.3) };
            self.drawing.dot(contact.point).colour(self.view.theme.sky).width(radius + 1.3);
            self.drawing.dot(contact.point).ink(ink).width(radius);
        }
    }

    /// Rings where the next step has a bounce. The hardest also gets its pair of impulses.
    fn coming_impacts(&mut self, trace: &Trace) {
        const RING_POINTS: f64 = 7.0;
        const IMPULSE_POINTS: f64 = 46.0;
        let (scale, selected) = (self.scale(), self.sandbox.selected(self.view.selection));
        for impact in trace.impacts.iter().take(MOST_ARROWS) {
            self.drawing.circle(impact.point, RING_POINTS / scale).ink(Ink::Red).width(1.5);
        }
        let accepted =
            trace.impacts.iter().filter(|impact| selected.is_none_or(|it| it.covers(impact.a, impact.b)));
        if let Some(impact) = accepted.max_by(|a, b| a.normal_impulse.total_cmp(&b.normal_impulse)) {
            let arrow = impact.normal * IMPULSE_POINTS / scale;
            self.drawing.arrow(impact.point, impact.point + arrow).ink(Ink::Red);
            if matches!(impact.a, Party::Body(_)) {
                self.drawing.arrow(impact.point, impact.point - arrow).ink(Ink::Red);
            }
        }
    }

    /// Inside a step, what is still falling has not yet been reached by the floor's support.
    fn support(&mut self, falling: f64) {
        let corner = self.drawing.camera.on_plane(DVec2::new(0.0, 0.72));
        let speed = Quantity::new("falling", "Falling speed", "", "m/s").reveals(&[Constant("gravity")]);
        self.drawing.measure(
            corner,
            Anchor::Centre,
            "Blue is held up; orange is falling at v",
            Reading::new(speed, falling),
        );
    }
}
