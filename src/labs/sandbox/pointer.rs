//! What the pointer does in the sandbox.

use glam::DVec2;

use super::{
    Action, Sandbox,
    constants::{Constants, Viewpoint},
    picture,
    selection::Selection,
};
use crate::kit::{Gesture, Intent, Tool, Touch, View};

pub const TOOLS: &[Tool] = &[
    Tool { key: "hand", label: "Hand", hint: "Click to drop a brick; drag a body to throw it" },
    Tool { key: "inspect", label: "Inspect", hint: "Click a body or a contact dot to see its numbers" },
];

/// How far off a click may be, in points.
const SLACK: f64 = 7.0;

pub fn answer(sandbox: &Sandbox, k: &Constants, view: &mut View, gesture: Gesture) -> Intent<Sandbox> {
    let camera = picture::camera(k, view);
    let point = camera.on_plane(gesture.at);
    let slack = SLACK / camera.points_per_unit(view);
    let DVec2 { x, y } = point;
    match (view.tool, gesture.touch) {
        ("hand", Touch::Press) => {
            view.selection = None;
            let action = if sandbox.body_at(point, 0.0).is_some() {
                Action::Grab { x, y }
            } else {
                Action::Drop { x, y }
            };
            return Intent::Act(action);
        }
        ("hand", Touch::Drag { .. }) if sandbox.hand.is_some() => return Intent::Act(Action::Drag { x, y }),
        ("hand", Touch::Release { .. }) if sandbox.hand.is_some() => return Intent::Act(Action::LetGo),
        ("inspect", Touch::Release { tap: true }) => {
            view.selection = pick(sandbox, k, point, slack).map(Into::into)
        }
        ("inspect", Touch::Drag { by }) => {
            camera.navigate(view, Gesture { touch: Touch::Pan { by }, ..gesture })
        }
        (_, Touch::Orbit { by }) if k.view == Viewpoint::Tilted => picture::orbit(view, by),
        _ => camera.navigate(view, gesture),
    }
    Intent::Nothing
}

fn pick(sandbox: &Sandbox, k: &Constants, point: DVec2, slack: f64) -> Option<Selection> {
    let contacts = sandbox.trace(k).contacts;
    let nearest = contacts.iter().min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)));
    let contact = nearest.filter(|contact| contact.point.distance(point) <= slack.min(0.04));
    let body = || sandbox.body_at(point, slack).map(|body| Selection::Body(body.id));
    contact.map(|contact| Selection::Contact(contact.a, contact.b)).or_else(body)
}
