//! What is drawn over the bodies to measure them: names, arrows, trails, contacts and energy bars.

use glam::DVec2;

use super::{
    Sandbox,
    builder::is_building,
    constants::SandboxConstants,
    energy::EnergyTotals,
    formulas,
    free_body::{FreeBody, force_scale},
    joint_spec::JointType,
    marks,
    sample::without_rounding,
    selection::Selection,
    series, sidebar,
};
use crate::{
    draw::{Anchor, Drawing, View},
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
    Overlay { key: "free_body", label: "Free-body diagram", on_at_start: false },
    Overlay { key: "slope_components", label: "Force components along the slope", on_at_start: false },
    Overlay { key: "net_force", label: "Net force and acceleration", on_at_start: false },
    Overlay { key: "torques", label: "Torques", on_at_start: false },
    Overlay { key: "centre_of_mass", label: "Centre of mass", on_at_start: false },
    Overlay { key: "masses", label: "Masses and starting velocities", on_at_start: false },
    Overlay { key: "trails", label: "Trails", on_at_start: false },
    Overlay { key: "textbook", label: "The textbook's path, dashed", on_at_start: false },
    Overlay { key: "contacts", label: "Contact points", on_at_start: false },
    Overlay { key: "energy", label: "Energy bars", on_at_start: false },
];

/// The scene's reference speed is an arrow this share of the box long.
const REFERENCE_ARROW: f64 = 0.15;
/// The heaviest measured body's weight on Earth is an arrow this many points long.
const WEIGHT_POINTS: f64 = 76.0;
/// A force that would be longer than this many points shrinks the scale of them all.
const LONGEST_FORCE: f64 = 150.0;
const LINE_HEIGHT: f64 = 17.0;
/// More marks than this would only hide the bricks.
const MOST_CONTACTS: u32 = 3000;
const MOST_ARROWS: usize = 300;
/// In a scene of up to this many bodies, those with no name show their masses too.
const MOST_WEIGHED: usize = 20;

/// Components and torques go to the free-body diagram if there is one, and else bring their body's forces with them.
pub fn shows_forces_in_place(view: &View) -> bool {
    view.shows("forces")
        || !view.shows("free_body") && (view.shows("slope_components") || view.shows("torques"))
}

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
        } else if shows_forces_in_place(view) || view.shows("free_body") || view.shows("net_force") {
            sandbox.trace(self.k, Some(measured.iter().map(|body| body.id).collect()))
        } else {
            Trace::default()
        };
        if view.shows("energy") {
            self.energy();
        }
        if view.shows("centre_of_mass") {
            self.centres_of_mass(&measured);
        }
        if view.shows("masses") {
            self.masses(&measured);
        }
        for body in measured.iter().filter(|_| view.shows("names")) {
            let Some(name) = sandbox.given_name(body.id) else { continue };
            let (at, anchor) = self.label_place(body);
            self.drawing.label(at, anchor, name);
        }
        if (view.shows("velocity") || view.shows("components")) && !is_building(view) {
            self.velocities(&measured);
        } else if view.shows("masses") && sandbox.steps == 0 {
            self.starting_velocities(&measured);
        }
        self.forces(&measured, followed, &trace);
        if wants_contacts {
            self.contacts(followed, &trace);
        }
        if wants_impacts {
            self.coming_impacts(&trace);
        }
        marks::arrange_labels(self.drawing, view, sidebar::scene_area(view), &measured);
    }

    fn label_place(&self, body: &Body) -> (DVec2, Anchor) {
        match body.shape {
            Shape::Arc { radius, from, to } => {
                (body.pose().to_world(DVec2::from_angle(from.midpoint(to)) * radius), Anchor::Below)
            }
            Shape::Wedge { .. } => (body.position, Anchor::Centre),
            // Beside it, a name is clear of the forces' arrows and of whatever lies on top.
            _ if shows_forces_in_place(self.view) && body.body_type != BodyType::Static => {
                (body.position + DVec2::X * body.half_extents().x, Anchor::Right)
            }
            shape => (
                body.position + DVec2::Y * (body.half_extents().y.min(shape.half_size().y) + 0.02),
                Anchor::Above,
            ),
        }
    }

    fn masses(&mut self, measured: &[Body]) {
        /// The points that a mass needs, to be written on its body.
        const ROOM: DVec2 = DVec2::new(36.0, 16.0);
        let count = self.sandbox.world.bodies.len();
        let bodies =
            if count <= MOST_WEIGHED { (0..count).map(self.posed).collect() } else { measured.to_vec() };
        for body in bodies.iter().filter(|body| body.body_type != BodyType::Static || self.k.attraction > 0.0)
        {
            let mass = self.reading(body, formulas::mass::QUANTITY, body.mass);
            let fits = (2.0 * body.half_extents() * self.scale()).cmpge(ROOM).all();
            let is_named = measured.iter().any(|it| it.id == body.id);
            let (at, anchor) =
                if fits && !is_named { (body.position, Anchor::Centre) } else { self.label_place(body) };
            // A line away from the name, on the side that is clear of the body.
            let has_name = self.view.shows("names") && self.sandbox.given_name(body.id).is_some();
            let up = if anchor == Anchor::Above { LINE_HEIGHT } else { -LINE_HEIGHT };
            self.drawing.measure(at + DVec2::Y * f64::from(has_name) * up / self.scale(), anchor, "", mass);
        }
    }

    /// That of all the free bodies, and a small one for each that is measured.
    fn centres_of_mass(&mut self, measured: &[Body]) {
        let free = |body: &Body| body.body_type != BodyType::Static;
        for body in measured.iter().filter(|body| free(body)) {
            marks::centre_of_mass(self.drawing, self.view, body.position, 4.0);
        }
        let bodies = (0..self.sandbox.world.bodies.len()).map(self.posed).filter(free);
        let (mass, moment) = bodies
            .fold((0.0, DVec2::ZERO), |(mass, moment), it| (mass + it.mass, moment + it.mass * it.position));
        // Where it lies tells the ratio of the masses.
        let names: Vec<_> = self.sandbox.trackers.iter().filter_map(|it| it.name.clone()).collect();
        let told = [series::centre_x::QUANTITY, series::centre_y::QUANTITY, formulas::mass::QUANTITY];
        if mass > 0.0 && !told.iter().any(|quantity| self.view.hidden.covers_for(quantity, &names)) {
            marks::centre_of_mass(self.drawing, self.view, moment / mass, 7.0);
            let top = moment / mass + DVec2::Y * 5.0 / self.scale();
            self.drawing.label(top, Anchor::Above, "Centre of mass");
        }
    }

    fn energy(&mut self) {
        let sandbox = self.sandbox;
        if self.k.zero_height != 0.0 {
            let ends = [0.0, self.k.width].map(|x| DVec2::new(x, self.k.zero_height));
            self.drawing.line(ends).ink(Ink::Green).width(1.3).dashed();
            self.drawing.label(ends[1], Anchor::Left, "U = 0").ink(Ink::Green).fill(1.0);
        }
        let totals = EnergyTotals::of(&sandbox.world, self.k);
        let springs = || sandbox.joint_specs.iter().filter(|joint| joint.kind == JointType::Spring);
        let [impacts, friction, error] = sandbox.ledger.losses(&sandbox.world, self.k, &totals);
        let bars = [
            Some(Reading::new(series::kinetic_energy::QUANTITY, totals.kinetic)),
            Some(Reading::new(series::potential_energy::QUANTITY, totals.potential)),
            springs().next().map(|_| Reading::new(series::spring_energy::QUANTITY, totals.springs)),
            Some(impacts),
            Some(friction),
            springs()
                .find(|it| it.damping > Some(0.0))
                .map(|_| Reading::new(series::lost_to_damping::QUANTITY, sandbox.ledger.total.damping_loss)),
            Some(error),
        ];
        let read = |bar: Reading| Reading { value: without_rounding(self.k, bar.value), ..bar };
        self.drawing.bars = bars.into_iter().flatten().map(read).collect();
    }

    fn scale(&self) -> f64 {
        self.drawing.camera.points_per_unit(self.view)
    }

    fn reading(&self, body: &Body, quantity: Quantity, value: f64) -> Reading {
        Reading::new(quantity.of(&self.sandbox.name(Party::Body(body.id))), without_rounding(self.k, value))
    }

    fn outlines(&mut self, followed: Option<Selection>) {
        let other =
            if let Some(Selection::Contact(Party::Body(other), _)) = followed { Some(other) } else { None };
        for index in
            followed.map(Selection::body).into_iter().chain(other).filter_map(|id| self.sandbox.index(id))
        {
            let (body, gap) = ((self.posed)(index), 2.0 / self.scale());
            let mark = marks::outline(self.drawing, &body, gap);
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
        let mark = self.drawing.arrow(from, from + arrow).ink(reading.series.quantity.ink);
        if dashed {
            mark.width(1.6).dashed();
        }
        self.drawing.measure(from + arrow, Anchor::beyond(arrow), name, reading).fill(0.92);
    }

    /// The metres that 1 m/s is long.
    fn velocity_scale(&self) -> f64 {
        REFERENCE_ARROW * self.k.width.max(self.k.height) / self.sandbox.reference_speed
    }

    fn starting_velocities(&mut self, measured: &[Body]) {
        for body in measured.iter().filter(|body| body.body_type != BodyType::Static) {
            let speed = self.reading(body, formulas::velocity::QUANTITY, body.velocity.length());
            self.vector(body.position, body.velocity * self.velocity_scale(), "u", speed, false);
        }
    }

    fn velocities(&mut self, measured: &[Body]) {
        let reach = self.velocity_scale();
        let others = (0..self.sandbox.world.bodies.len())
            .filter(|_| self.sandbox.world.bodies.len() <= MOST_ARROWS && self.view.shows("velocity"));
        for body in others.map(self.posed).filter(|body| measured.iter().all(|it| it.id != body.id)) {
            self.drawing
                .arrow(body.position, body.position + body.velocity * reach)
                .ink(Ink::Blue)
                .width(1.4);
        }
        for body in measured.iter().filter(|body| body.body_type != BodyType::Static) {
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
                // Over the name.
                let lines = 1.4 + f64::from(self.view.shows("masses"));
                let raised = body.half_extents().y + lines * LINE_HEIGHT / self.scale();
                self.drawing.measure(from + DVec2::Y * raised, Anchor::Above, "v", speed);
            }
        }
    }

    fn forces(&mut self, measured: &[Body], followed: Option<Selection>, trace: &Trace) {
        let (sandbox, k, view) = (self.sandbox, self.k, self.view);
        let is_followed = |body: &Body| followed.is_some_and(|it| it.body() == body.id);
        let free = || measured.iter().filter(|body| body.body_type == BodyType::Dynamic);
        let diagram = |body| FreeBody::new(sandbox, k, view, body, trace);
        let is_alone = view.shows("free_body");
        if is_alone {
            let subject = free().find(|body| is_followed(body));
            let subject = subject.map(|body| (diagram(body), sandbox.colours[body.id.0 as usize]));
            sidebar::draw_free_body(self.drawing, view, subject, k.turns());
        }
        let shows = |overlay| view.shows(overlay) && !is_alone;
        // The forces on a pulley only crowd those on what hangs from it.
        let is_pulley = |body: &Body| sandbox.world.joints.iter().any(|it| it.bodies()[2] == Some(body.id));
        let is_drawn = |body: &&Body| {
            if is_followed(body) {
                shows_forces_in_place(view) || shows("net_force")
            } else {
                (view.shows("forces") || shows("net_force")) && !is_pulley(body)
            }
        };
        let diagrams: Vec<_> = free().filter(is_drawn).map(diagram).collect();
        let per_newton = force_scale(&diagrams, WEIGHT_POINTS, LONGEST_FORCE);
        for diagram in &diagrams {
            let is_followed = is_followed(diagram.body);
            if shows("net_force") {
                diagram.draw_net_force(self.drawing, per_newton);
            }
            if shows("torques") && is_followed && k.turns() {
                diagram.draw_torques(self.drawing);
            }
            if shows("slope_components") && is_followed {
                diagram.draw_components(self.drawing, per_newton);
            }
            if view.shows("forces") || is_followed && shows_forces_in_place(view) {
                diagram.draw_forces(self.drawing, per_newton);
            }
        }
        if view.shows("torques") && !k.turns() {
            let top = self.drawing.camera.on_plane(DVec2::new(-0.4, 0.7));
            self.drawing.label(top, Anchor::Centre, "Turn on Rotation to see torques");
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
