//! What the pointer does in the sandbox.

use glam::DVec2;

use super::{
    Sandbox, SandboxAction, builder,
    constants::{SandboxConstants, SandboxViewpoint},
    picture,
    selection::Selection,
};
use crate::{
    draw::{Gesture, Touch, View},
    lab::{Intent, Tool},
};

pub const TOOLS: &[Tool] = &[
    Tool { key: "hand", label: "Hand", hint: "Click to drop a brick; drag a body to throw it" },
    Tool { key: "inspect", label: "Inspect", hint: "Click a body or a contact dot to see its numbers" },
    Tool { key: "build", label: "Build", hint: "Click to select; drag a body or its handles" },
    Tool { key: "brick", label: "Brick", hint: "Click to add a brick; near a surface it rests on it" },
    Tool { key: "ball", label: "Ball", hint: "Click to add a ball; the blue handle throws it" },
    Tool { key: "wedge", label: "Wedge", hint: "Click to add a ramp; its top corner sets the slope" },
    Tool { key: "arc", label: "Arc", hint: "Click at the centre of a round track" },
    Tool { key: "rope", label: "Rope", hint: "Drag from a body to another, a wheel or empty space" },
    Tool { key: "rod", label: "Rod", hint: "Drag from a body to another, or to empty space" },
    Tool { key: "spring", label: "Spring", hint: "Drag from a body to another, or to empty space" },
    Tool { key: "pin", label: "Pin", hint: "Click a body where it should turn, or drag to another" },
    Tool { key: "pulley", label: "Pulley", hint: "Drag from one body to another, or click for a wheel" },
    Tool { key: "force", label: "Force", hint: "Drag from a body; a longer arrow is a larger force" },
];

/// How far off a click may be, in points.
const SLACK: f64 = 7.0;

pub fn answer(sandbox: &Sandbox, k: &SandboxConstants, view: &mut View, gesture: Gesture) -> Intent<Sandbox> {
    let camera = picture::camera(k, view);
    if let Some(intent) = builder::answer(sandbox, k, view, &camera, gesture) {
        return intent;
    }
    let point = camera.on_plane(gesture.at);
    let slack = SLACK / camera.points_per_unit(view);
    let DVec2 { x, y } = point;
    match (view.tool, gesture.touch) {
        ("hand", Touch::Press) => {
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
        ("hand", Touch::Drag { .. }) if sandbox.hand.is_some() => {
            return Intent::Act(SandboxAction::Drag { x, y });
        }
        ("hand", Touch::Release { .. }) if sandbox.hand.is_some() => {
            return Intent::Act(SandboxAction::LetGo);
        }
        ("inspect", Touch::Release { tap: true }) => {
            view.selection = pick(sandbox, k, point, slack).map(Into::into);
        }
        ("inspect" | "build", Touch::Drag { by }) => {
            camera.navigate(view, Gesture { touch: Touch::Pan { by }, ..gesture });
        }
        (_, Touch::Orbit { by }) if k.view == SandboxViewpoint::Tilted => picture::orbit(view, by),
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
