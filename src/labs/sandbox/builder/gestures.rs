//! What a press, a drag and a release do under each building tool.

use glam::DVec2;

use super::{
    draft::{SceneDraft, lift, tidy},
    drag::{BuildDrag, Held},
    handles::PartHandle,
    joining::JointEnd,
    palette::{BuildTool, new_body, new_wheel},
    part::Part,
};
use crate::{
    draw::{Camera, Gesture, Touch, View},
    lab::Intent,
    labs::sandbox::{
        body_spec::ShapeKind,
        constants::SandboxConstants,
        force_spec::ForceSpec,
        joint_spec::JointType,
        names::fresh_name,
        selection::Selection,
        state::{Sandbox, inside},
    },
    physics::{Joint, JointKind, World},
};

/// How far off a press may be, in points.
const SLACK: f64 = 7.0;
/// A press that strays less than this many points changes nothing.
const STILL: f64 = 4.0;
/// Metres for each press of an arrow key.
const NUDGE: f64 = 0.01;

struct Builder<'a> {
    sandbox: &'a Sandbox,
    draft: SceneDraft<'a>,
    view: &'a mut View,
    tool: BuildTool,
}

/// `None` if the gesture is not one of building, and so may move the camera.
pub fn answer(
    sandbox: &Sandbox,
    k: &SandboxConstants,
    view: &mut View,
    camera: &Camera,
    gesture: Gesture,
) -> Option<Intent<Sandbox>> {
    let tool = BuildTool::of(view).filter(|_| gesture.touch != Touch::Hover)?;
    let (point, part, drag) =
        (camera.on_plane(gesture.at), Part::selected(sandbox, view), BuildDrag::of(view));
    let draft = SceneDraft::new(&sandbox.scene, k, camera.points_per_unit(view).recip());
    let mut builder = Builder { sandbox, draft, view, tool };
    match (gesture.touch, part) {
        (Touch::Press, _) => builder.press(point),
        (Touch::Drag { .. }, _) => builder.drag(drag?, point),
        (Touch::Release { tap }, _) => builder.release(drag?, point, tap),
        (Touch::Nudge { by }, Some(part)) => builder.nudge(part, by * NUDGE),
        (Touch::Orbit { by }, Some(Part::Body(index))) => builder.turn(index, by.x),
        _ => return None,
    }
    let scene = builder.draft.scene;
    Some(if scene == *sandbox.scene { Intent::Nothing } else { Intent::Edit(Box::new(|old| *old = scene)) })
}

/// The straight pieces of a joint, as it is drawn.
pub fn strands(world: &World, joint: &Joint) -> Vec<[DVec2; 2]> {
    let poses = world.poses(joint);
    let points = joint.points(&poses);
    let JointKind::Pulley(pulley) = joint.kind else { return vec![points] };
    points
        .into_iter()
        .zip(pulley.strands(points, &poses[2]))
        .map(|(end, it)| [end, it.tangent_point])
        .collect()
}

fn distance(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let (way, length) = (b - a).normalize_and_length();
    point.distance(a + way * way.dot(point - a).clamp(0.0, length))
}

impl Builder<'_> {
    fn select(&mut self, part: Option<Part>) {
        self.view.selection = part.map(|part| part.object(self.sandbox));
    }

    fn end_at(&self, point: DVec2) -> JointEnd {
        self.draft.end_at(self.sandbox.body_at(point, SLACK / 2.0 * self.draft.point), point)
    }

    /// A pin lies over the bodies, and the other joints and the forces under them.
    fn pick(&self, point: DVec2) -> Option<Part> {
        let (world, slack) = (&self.sandbox.world, SLACK * self.draft.point);
        let is_near = |line: [DVec2; 2]| distance(point, line) <= slack;
        let joint = |is_pin: bool| {
            let is_hit = |it: &Joint| {
                (it.kind == JointKind::Pin) == is_pin && strands(world, it).into_iter().any(is_near)
            };
            world.joints.iter().rposition(is_hit).map(Part::Joint)
        };
        let body = |slack| Part::of(self.sandbox.origin(self.sandbox.body_at(point, slack)?.id)?);
        let force = || {
            let is_hit = |&index: &usize| self.draft.force_arrow(index, &world.bodies).is_some_and(is_near);
            (0..self.draft.scene.forces.len()).rfind(is_hit).map(Part::Force)
        };
        // A force's arrow may lie wholly inside its body, so its tip comes first too.
        let tip = (0..self.draft.scene.forces.len()).rfind(|&index| {
            self.draft.force_arrow(index, &world.bodies).is_some_and(|[_, tip]| is_near([tip; 2]))
        });
        let over = joint(true).or(tip.map(Part::Force));
        over.or_else(|| body(0.0)).or_else(|| joint(false)).or_else(force).or_else(|| body(slack))
    }

    fn press(&mut self, point: DVec2) {
        self.view.drag = None;
        if let Some(held) = self.take_handle(point).or_else(|| self.take(point)) {
            BuildDrag { from: point, has_moved: false, held }.keep(self.view);
        }
    }

    fn take_handle(&self, point: DVec2) -> Option<Held> {
        let part = Part::selected(self.sandbox, self.view)?;
        let shown = self.draft.handles(self.tool, part, &self.sandbox.world.bodies);
        let written = self.draft.handles(self.tool, part, &self.draft.bodies);
        // The centre of a small body is for moving it.
        let centre =
            if let Part::Body(index) = part { self.sandbox.world.bodies[index].position } else { DVec2::MAX };
        let reach = (SLACK * self.draft.point).min(centre.distance(point));
        let ((handle, _), (_, at)) =
            shown.into_iter().zip(written).find(|((_, at), _)| at.distance(point) <= reach)?;
        Some(Held::Handle { handle, offset: point - at })
    }

    /// Takes hold of what is there, or adds a body and takes hold of that.
    fn take(&mut self, point: DVec2) -> Option<Held> {
        let shown = self.sandbox.body_at(point, SLACK / 2.0 * self.draft.point);
        let own = self.end_at(point).body.filter(|&index| self.draft.moves(self.tool, index));
        let part = match self.tool {
            BuildTool::Select => self.pick(point),
            _ if own.is_some() => own.map(Part::Body),
            BuildTool::Body(kind) => Some(Part::Body(self.add(Some(kind), point))),
            BuildTool::Pulley if shown.is_none() => Some(Part::Body(self.add(None, point))),
            _ => return Some(Held::Line { over: None }),
        };
        self.select(part);
        let origin = match part? {
            Part::Body(index) if index >= self.sandbox.scene.bodies.len() => {
                self.draft.bodies[index].position
            }
            Part::Body(index) => self.sandbox.world.bodies[index].position,
            Part::Group(index) => {
                self.view.selection =
                    shown.map(|body| Selection::Body(body.id).into()).or(self.view.selection);
                self.draft.scene.groups[index].at
            }
            Part::Joint(_) | Part::Force(_) => return None,
        };
        Some(Held::Handle { handle: PartHandle::Whole, offset: point - origin })
    }

    /// With no `kind` it is a pulley's wheel.
    fn add(&mut self, kind: Option<ShapeKind>, point: DVec2) -> usize {
        let (k, draft) = (self.draft.k, &mut self.draft);
        let index = draft.add(kind.map_or_else(new_wheel, new_body), point);
        let mut goal = inside(k, draft.in_line(index, point), draft.bodies[index].half_extents());
        if kind == Some(ShapeKind::Wedge) && k.floor {
            goal.y = -1.0;
        }
        draft.put(index, goal);
        index
    }

    fn drag(&mut self, mut drag: BuildDrag, point: DVec2) {
        drag.has_moved |= drag.from.distance(point) >= STILL * self.draft.point;
        let end = self.end_at(point);
        match (&mut drag.held, Part::selected(self.sandbox, self.view)) {
            (Held::Line { over }, _) => *over = end.body.filter(|&it| self.draft.is_wheel(it)).or(*over),
            (Held::Handle { handle, offset }, Some(part)) if drag.has_moved => {
                self.draft.drag(part, *handle, point - *offset, end);
            }
            _ => {}
        }
        drag.keep(self.view);
    }

    fn release(&mut self, drag: BuildDrag, point: DVec2, tap: bool) {
        self.view.drag = None;
        let Held::Line { over } = drag.held else { return };
        let mut ends = [drag.from, point].map(|point| self.end_at(point));
        let made = match self.tool {
            BuildTool::Joint(JointType::Pin) => {
                if tap {
                    ends[1].body = self.body_behind(ends[0]).or(ends[0].body);
                }
                self.draft.join(JointType::Pin, ends, None).map(Part::Joint)
            }
            _ if tap => None,
            BuildTool::Joint(kind) => self.draft.join(kind, ends, over).map(Part::Joint),
            BuildTool::Pulley => self.draft.add_pulley(ends).map(Part::Joint),
            _ => self.add_force(ends[0], point).map(Part::Force),
        };
        if made.is_none() {
            self.draft.scene = (*self.sandbox.scene).clone();
        }
        self.select(made.or_else(|| self.pick(point)));
    }

    /// Another body that is written at the same place, for a pin to go through.
    fn body_behind(&self, end: JointEnd) -> Option<usize> {
        let bodies = &self.draft.bodies;
        (0..bodies.len())
            .rfind(|&index| Some(index) != end.body && Sandbox::distance(&bodies[index], end.point) <= 1e-9)
    }

    fn add_force(&mut self, tail: JointEnd, tip: DVec2) -> Option<usize> {
        let draft = &mut self.draft;
        let body = tail.body.filter(|&index| !draft.scene.bodies[index].is_fixed())?;
        let (on, at) = (Some(draft.name(body)), draft.local(body, tail.point));
        let (index, name) = (draft.scene.forces.len(), Some(fresh_name(draft.scene.taken_names(), "Force")));
        draft.scene.forces.push(ForceSpec { name, on, at, ..ForceSpec::default() });
        draft.aim_force(index, tip);
        Some(index)
    }

    /// A resting body slides along its face, or is lifted off it.
    fn nudge(&mut self, part: Part, by: DVec2) {
        let draft = &mut self.draft;
        match part {
            Part::Body(index) => {
                let (along, body) = (draft.along(index), &draft.bodies[index]);
                let spec = &mut draft.scene.bodies[index];
                if let Some(along) = along.filter(|_| by.y <= 0.0) {
                    return spec.along = Some(tidy(along + by.x));
                }
                lift(spec, body);
                let shift = if spec.is_fixed() {
                    DVec2::ZERO
                } else {
                    draft.k.arena().shift_inside(body.aabb().shifted(by))
                };
                spec.position = Some((body.position + by + shift).map(tidy));
            }
            Part::Group(index) => {
                let at = &mut draft.scene.groups[index].at;
                *at = inside(draft.k, (*at + by).map(tidy), DVec2::ZERO);
            }
            Part::Joint(_) | Part::Force(_) => {}
        }
    }

    /// A degree for each point that the pointer moves.
    fn turn(&mut self, index: usize, by: f64) {
        let spec = &mut self.draft.scene.bodies[index];
        lift(spec, &self.draft.bodies[index]);
        spec.angle = (spec.angle - by * self.view.size.x / 2.0).round() % 360.0;
    }
}
