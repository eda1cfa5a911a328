//! What the pointer does in the sandbox.

use glam::DVec2;

use super::{
    Sandbox, SandboxAction,
    body_spec::{BodySpec, ShapeKind},
    constants::{SandboxConstants, SandboxViewpoint},
    picture,
    scene::SandboxScene,
    selection::Selection,
    state::inside,
};
use crate::{
    draw::{Gesture, Touch, View},
    lab::{Entry, Intent, Tool},
    physics::{Body, BodyId, collision::Aabb},
};

pub const TOOLS: &[Tool] = &[
    Tool { key: "hand", label: "Hand", hint: "Click to drop a brick; drag a body to throw it" },
    Tool { key: "inspect", label: "Inspect", hint: "Click a body or a contact dot to see its numbers" },
    Tool { key: "build", label: "Build", hint: "Click to add or select; drag to move; right-drag to turn" },
];

/// How far off a click may be, in points.
const SLACK: f64 = 7.0;

pub fn answer(sandbox: &Sandbox, k: &SandboxConstants, view: &mut View, gesture: Gesture) -> Intent<Sandbox> {
    let camera = picture::camera(k, view);
    let point = camera.on_plane(gesture.at);
    let slack = SLACK / camera.points_per_unit(view);
    let DVec2 { x, y } = point;
    let entry = entry(sandbox, view);
    match (view.tool, gesture.touch, entry) {
        ("hand", Touch::Press, _) => {
            // While paused, a ring marks each impact that is about to happen.
            let ringed = view
                .paused
                .then(|| sandbox.trace(k, None).impacts)
                .into_iter()
                .flatten()
                .find(|it| it.point.distance(point) <= slack);
            view.selection = ringed.map(|impact| Selection::Contact(impact.a, impact.b).into());
            if ringed.is_none() {
                return Intent::Act(if sandbox.body_at(point, 0.0).is_some() {
                    SandboxAction::Grab { x, y }
                } else {
                    SandboxAction::Drop { x, y }
                });
            }
        }
        ("hand", Touch::Drag { .. }, _) if sandbox.hand.is_some() => {
            return Intent::Act(SandboxAction::Drag { x, y });
        }
        ("hand", Touch::Release { .. }, _) if sandbox.hand.is_some() => {
            return Intent::Act(SandboxAction::LetGo);
        }
        ("inspect", Touch::Release { tap: true }, _) => {
            view.selection = pick(sandbox, k, point, slack).map(Into::into);
        }
        ("inspect", Touch::Drag { by }, _) => {
            camera.navigate(view, Gesture { touch: Touch::Pan { by }, ..gesture });
        }
        ("build", Touch::Press, _) => return select_or_add(sandbox, k, view, point, slack / 2.0),
        ("build", Touch::Drag { by }, Some(entry)) => {
            return moved(sandbox, k, entry, point - camera.on_plane(gesture.at - by), false);
        }
        ("build", Touch::Release { tap: false }, Some(entry)) => {
            return moved(sandbox, k, entry, DVec2::ZERO, true);
        }
        ("build", Touch::Nudge { by }, Some(entry)) => return moved(sandbox, k, entry, by * GRID, true),
        ("build", Touch::Orbit { by }, Some(Entry { list: "bodies", index })) => {
            return turned(sandbox, index, by.x * view.size.x / 2.0);
        }
        (_, Touch::Orbit { by }, _) if k.view == SandboxViewpoint::Tilted => picture::orbit(view, by),
        _ => camera.navigate(view, gesture),
    }
    Intent::Nothing
}

fn pick(sandbox: &Sandbox, k: &SandboxConstants, point: DVec2, slack: f64) -> Option<Selection> {
    /// Any more, and a small brick would be all contacts.
    const CONTACT_REACH: f64 = 0.04;
    let contacts = sandbox.trace(k, None).contacts;
    let nearest = contacts.iter().min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)));
    let contact = nearest.filter(|contact| contact.point.distance(point) <= slack.min(CONTACT_REACH));
    let body = || sandbox.body_at(point, slack).map(|body| Selection::Body(body.id));
    contact.map(|contact| Selection::Contact(contact.a, contact.b)).or_else(body)
}

/// What is being built.
pub fn entry(sandbox: &Sandbox, view: &View) -> Option<Entry> {
    sandbox.origin(sandbox.selected(view.selection).filter(|_| view.tool == "build")?.body())
}

/// Things are put down on a grid of this many metres.
const GRID: f64 = 0.01;

fn snapped(point: DVec2) -> DVec2 {
    // Dividing by a whole number gives 0.07, where multiplying by the grain gives 0.07000000000000001.
    (point / GRID).round() / GRID.recip().round()
}

fn edit(change: impl FnOnce(&mut SandboxScene) + 'static) -> Intent<Sandbox> {
    Intent::Edit(Box::new(change))
}

fn select_or_add(
    sandbox: &Sandbox,
    k: &SandboxConstants,
    view: &mut View,
    point: DVec2,
    slack: f64,
) -> Intent<Sandbox> {
    let pressed = sandbox.body_at(point, slack).map(|body| body.id);
    view.selection = Some(Selection::Body(pressed.unwrap_or(sandbox.id_for_new_entry())).into());
    if pressed.is_some() {
        return Intent::Nothing;
    }
    let brick = BodySpec { shape: Some(ShapeKind::Brick), studs: Some(4), ..BodySpec::default() };
    let position = snapped(inside(k, point, brick.body(BodyId(0), k).half_extents()));
    edit(move |scene| scene.bodies.push(BodySpec { position: Some(position), ..brick }))
}

fn moved(
    sandbox: &Sandbox,
    k: &SandboxConstants,
    entry: Entry,
    by: DVec2,
    put_down: bool,
) -> Intent<Sandbox> {
    let (k, settle) = (k.clone(), move |point: DVec2| if put_down { snapped(point) } else { point });
    let start = sandbox.world.bodies.get(entry.index).cloned();
    edit(move |scene| match entry.list {
        "bodies" => {
            let (body, Some(start)) = (&mut scene.bodies[entry.index], start) else { return };
            let goal = settle(lift(body, &start) + by);
            let outline = if body.is_fixed() {
                Aabb::around(goal, DVec2::ZERO)
            } else {
                start.aabb().shifted(goal - start.position)
            };
            body.position = Some(goal + k.arena().shift_inside(outline));
        }
        _ => {
            let group = &mut scene.groups[entry.index];
            group.at = inside(&k, settle(group.at + by), DVec2::ZERO);
        }
    })
}

/// A degree for each point that the pointer moves.
fn turned(sandbox: &Sandbox, index: usize, points: f64) -> Intent<Sandbox> {
    let start = sandbox.world.bodies[index].clone();
    edit(move |scene| {
        let body = &mut scene.bodies[index];
        lift(body, &start);
        body.angle = (body.angle - points).round() % 360.0;
    })
}

/// Gives a body that rests on something the position and angle that it has there, and returns that position.
fn lift(spec: &mut BodySpec, start: &Body) -> DVec2 {
    if spec.on.take().is_some() {
        (spec.along, spec.angle) = (None, start.angle.to_degrees());
        spec.direction = spec.direction.or(spec.speed.map(|_| spec.angle));
    }
    *spec.position.get_or_insert(start.position)
}
