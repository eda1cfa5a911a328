//! What is drawn over the scene while it is built: overlaps, starting velocities, forces, handles and the joint to come.

use glam::DVec2;

use super::{
    draft::SceneDraft,
    drag::{BuildDrag, Held},
    gestures::strands,
    handles::PartHandle,
    palette::BuildTool,
    part::Part,
};
use crate::{
    draw::{Anchor, Drawing, View},
    labs::sandbox::{body_spec::BodySpec, constants::SandboxConstants, series, state::Sandbox},
    physics::{
        Body, BodyType, Shape,
        collision::{collide, overlapping_pairs},
        trace::Party,
    },
    schema::{Declared, Field, Ink, Reading, Record},
};

/// With more bodies than this, only the selected one is marked.
const MOST_MARKED: usize = 500;
/// Bodies that are less deep in each other than this, in metres, only touch.
const TOUCHING: f64 = 1e-3;

struct BuildMarks<'a> {
    sandbox: &'a Sandbox,
    draft: SceneDraft<'a>,
    view: &'a View,
    drawing: &'a mut Drawing,
}

pub fn draw(sandbox: &Sandbox, k: &SandboxConstants, view: &View, drawing: &mut Drawing) {
    // The tool is put down a frame after the run has left its start.
    let Some(tool) = BuildTool::of(view).filter(|_| sandbox.world.bodies.len() >= sandbox.scene.bodies.len())
    else {
        return;
    };
    let draft = SceneDraft::new(&sandbox.scene, k, drawing.camera.points_per_unit(view).recip());
    let mut marks = BuildMarks { sandbox, draft, view, drawing };
    let part = Part::selected(sandbox, view);
    if sandbox.scene.bodies.len() <= MOST_MARKED {
        marks.overlaps();
        (0..sandbox.scene.bodies.len()).for_each(|index| marks.velocity(index));
    } else if let Some(Part::Body(index)) = part {
        marks.velocity(index);
    }
    (0..sandbox.scene.forces.len()).for_each(|index| marks.force(index, part));
    part.into_iter().for_each(|part| marks.handles(tool, part));
    marks.line_to_come(tool);
}

impl BuildMarks<'_> {
    /// The picture has the bodies where they will start, so these are outlined where they were put.
    fn overlaps(&mut self) {
        let (bodies, joints) = (&self.draft.bodies, &self.sandbox.world.joints);
        for pair in overlapping_pairs(&bodies.iter().map(Body::aabb).collect::<Vec<_>>()) {
            let [a, b] = pair.map(|index| &bodies[index as usize]);
            let mut pinned = joints.iter().filter_map(|joint| joint.non_colliding());
            if [a, b].iter().all(|body| body.body_type == BodyType::Static)
                || pinned.any(|ids| ids.contains(&a.id) && ids.contains(&b.id))
            {
                continue;
            }
            let manifold = collide([&a.shape.into(), &b.shape.into()], [&a.pose(), &b.pose()], 0.0);
            if manifold.points.iter().all(|(_, contact)| contact.gap > -TOUCHING) {
                continue;
            }
            for body in [a, b].into_iter().filter(|body| body.body_type != BodyType::Static) {
                let mark = match body.shape {
                    Shape::Ball { radius, .. } => self.drawing.circle(body.position, radius),
                    shape => self.drawing.polygon(shape.corners().iter().map(|&at| body.pose().to_world(at))),
                };
                mark.ink(Ink::Red).width(2.0).fill(0.3).dashed();
            }
            let smaller = if a.shape.thickness() < b.shape.thickness() { a } else { b };
            self.drawing
                .label(smaller.position.with_y(smaller.bottom()), Anchor::Below, "Overlap")
                .ink(Ink::Red);
        }
    }

    fn name(&self, index: usize) -> String {
        self.sandbox.name(Party::Body(self.draft.bodies[index].id))
    }

    /// An arrow would give a hidden velocity away.
    fn hides_velocity(&self, index: usize) -> bool {
        let quantities = [series::vx::QUANTITY, series::vy::QUANTITY, series::speed::QUANTITY];
        quantities.iter().any(|quantity| self.view.hidden.covers(&quantity.of(&self.name(index))))
    }

    fn velocity(&mut self, index: usize) {
        let body = &self.sandbox.world.bodies[index];
        if body.velocity == DVec2::ZERO || self.hides_velocity(index) {
            return;
        }
        let (tip, speed) = (self.draft.velocity_tip(body), series::speed::QUANTITY.of(&self.name(index)));
        self.drawing.arrow(body.position, tip).ink(Ink::Blue);
        self.drawing.measure(tip, Anchor::Above, "", Reading::new(speed, body.velocity.length()));
        if body.velocity.y != 0.0 {
            self.value(index, "direction", tip, Anchor::Below);
        }
    }

    /// One of a body's written numbers.
    fn value(&mut self, index: usize, key: &str, at: DVec2, anchor: Anchor) {
        let field = Field::find(BodySpec::FIELDS, key).expect("a body has this field");
        if let Some(value) = self.draft.scene.bodies[index].number(field) {
            let series = BodySpec::FIELDS[field].quantity.of(&self.name(index));
            self.drawing.measure(at, anchor, "", Reading::new(series, value));
        }
    }

    fn force(&mut self, index: usize, selected: Option<Part>) {
        let Some([tail, tip]) = self.draft.force_arrow(index, &self.sandbox.world.bodies) else { return };
        let name = self.draft.scene.forces[index].name.clone().unwrap_or_default();
        let series = series::applied_force::QUANTITY.of(&name);
        if self.view.hidden.covers(&series) {
            return;
        }
        let width = if selected == Some(Part::Force(index)) { 3.5 } else { 2.5 };
        let arrow = self.drawing.arrow(tail, tip).ink(Ink::Orange).width(width);
        // Beside the forces that are drawn to scale, this arrow is only something to take hold of.
        let is_measured = !self.view.shows("forces");
        match self.draft.force_vector(index).filter(|&force| is_measured && force != DVec2::ZERO) {
            Some(force) => {
                _ = self.drawing.measure(tip, Anchor::Above, &name, Reading::new(series, force.length()))
            }
            None => _ = arrow.dashed().opacity(0.6),
        }
    }

    fn handles(&mut self, tool: BuildTool, part: Part) {
        let world = &self.sandbox.world;
        if let Part::Joint(index) = part {
            for strand in strands(world, &world.joints[index]) {
                self.drawing.line(strand).width(9.0).opacity(0.22);
            }
        }
        let held = BuildDrag::of(self.view).map(|drag| drag.held);
        for (handle, at) in self.draft.handles(tool, part, &world.bodies) {
            let ink = match (handle, part) {
                (PartHandle::Velocity, Part::Body(index)) if self.hides_velocity(index) => continue,
                (PartHandle::Velocity, _) => Ink::Blue,
                (PartHandle::Tip, _) => Ink::Orange,
                _ => Ink::Plain,
            };
            if let Part::Body(index) = part {
                let body = &world.bodies[index];
                let is_held = matches!(held, Some(Held::Handle { handle: it, .. }) if it == handle);
                match handle {
                    PartHandle::Velocity if body.velocity == DVec2::ZERO => {
                        self.drawing.line([body.position, at]).ink(ink).width(1.5).dashed();
                    }
                    PartHandle::Slope => self.value(index, "slope", at, Anchor::Above),
                    PartHandle::Size if is_held => {
                        let size = 2.0 * body.shape.half_size();
                        let side = |length| Reading::new(series::length::QUANTITY, length);
                        self.drawing.measure(
                            at - body.pose().rotate(size.with_y(0.0)) / 2.0,
                            Anchor::Above,
                            "",
                            side(size.x),
                        );
                        self.drawing.measure(
                            at - body.pose().rotate(size.with_x(0.0)) / 2.0,
                            Anchor::Right,
                            "",
                            side(size.y),
                        );
                    }
                    PartHandle::Radius if is_held => self.value(index, "radius", at, Anchor::Above),
                    PartHandle::Base if is_held => self.value(index, "base", at, Anchor::Above),
                    PartHandle::From if is_held => self.value(index, "from", at, Anchor::Above),
                    PartHandle::To if is_held => self.value(index, "to", at, Anchor::Above),
                    PartHandle::Angle if is_held => self.value(index, "angle", at, Anchor::Above),
                    _ => {}
                }
            }
            self.drawing.dot(at).ink(ink).width(5.5);
            self.drawing.dot(at).colour(self.view.theme.backdrop).width(3.2);
        }
    }

    fn line_to_come(&mut self, tool: BuildTool) {
        let (Some(BuildDrag { from, has_moved: true, held: Held::Line { over } }), Some(pointer)) =
            (BuildDrag::of(self.view), self.view.pointer)
        else {
            return;
        };
        let (to, draft) = (self.drawing.camera.on_plane(pointer), &self.draft);
        let ends = [from, to].map(|at| draft.end_at(self.sandbox.body_at(at, 3.5 * draft.point), at));
        if let (BuildTool::Force, Some(body)) = (tool, ends[0].body) {
            let force = draft.force_of(to - ends[0].point, &draft.bodies[body]);
            self.drawing.arrow(ends[0].point, to).ink(Ink::Orange);
            self.drawing.measure(
                to,
                Anchor::Above,
                "",
                Reading::new(series::applied_force::QUANTITY, force.length()),
            );
            return;
        }
        let [a, b] = draft.squared(ends).map(|end| end.point);
        let top = over.map(|it| draft.bodies[it].position + DVec2::Y * draft.bodies[it].shape.half_size().y);
        self.drawing.line([a].into_iter().chain(top).chain([b])).width(2.0).dashed();
        [a, b].into_iter().for_each(|end| _ = self.drawing.dot(end));
        if top.is_none() {
            self.drawing.measure(
                a.midpoint(b),
                Anchor::Right,
                "",
                Reading::new(series::length::QUANTITY, a.distance(b)),
            );
        }
    }
}
