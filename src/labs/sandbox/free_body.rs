//! A body's free-body diagram: its forces, their components, their sum and their torques.

use glam::DVec2;

use super::{
    Sandbox,
    constants::{SandboxConstants, TorquePoint},
    force_arrows::{ActingForce, ForceKind, forces_on, noise},
    formulas,
    selection::Selection,
    series,
};
use crate::{
    draw::{Anchor, Drawing, View},
    physics::{
        Body, JointKind,
        trace::{Party, Trace},
    },
    schema::{Ink, Quantity, Reading, Series},
};

/// The length of an arrow whose size is hidden, in points.
const HIDDEN_ARROW: f64 = 44.0;
/// A shorter arrow than this many points cannot be seen.
const SHORTEST_ARROW: f64 = 3.0;
const EARTH_GRAVITY: f64 = 9.81;
const NET_TORQUE: &str = "↺ Στ";

pub struct FreeBody<'a> {
    pub body: &'a Body,
    pub name: String,
    forces: Vec<ActingForce>,
    /// What torques are taken about.
    pub pivot: DVec2,
    /// What the arrows' scales are set by.
    usual_acceleration: f64,
    view: &'a View,
    /// Away from the scene, forces are named in words, and however small they are.
    pub is_alone: bool,
}

/// The points that a newton is long, in a picture of these bodies. The heaviest one's weight on Earth is `usual` points
/// long, unless some force would then pass `longest`. What is hidden has no say.
pub fn force_scale<'a>(bodies: impl IntoIterator<Item = &'a FreeBody<'a>>, usual: f64, longest: f64) -> f64 {
    let limit = |it: &FreeBody| {
        let shown = it.forces.iter().filter(|force| !it.is_hidden(force)).map(|it| it.force.length());
        let net =
            (it.view.shows("net_force") && it.first_hidden().is_none()).then(|| it.net_force().length());
        let largest = shown.chain(net).fold(0.0, f64::max);
        let mass_is_hidden = it.view.hidden.covers(&formulas::mass::QUANTITY.of(&it.name));
        let weight = if mass_is_hidden { largest } else { it.usual_acceleration * it.body.mass };
        (usual / weight).min(longest / largest)
    };
    bodies.into_iter().map(limit).fold(1e12, f64::min)
}

impl<'a> FreeBody<'a> {
    pub fn new(
        sandbox: &Sandbox,
        k: &SandboxConstants,
        view: &'a View,
        body: &'a Body,
        trace: &Trace,
    ) -> Self {
        let forces = forces_on(sandbox, k, body, trace);
        let picked = match sandbox.selected(view.selection) {
            Some(chosen @ Selection::Contact(..)) => {
                trace.contacts.iter().find(|it| chosen.covers(it.a, it.b))
            }
            _ => None,
        };
        let pivot = match k.torques_about {
            TorquePoint::Auto => picked.map(|it| it.point).or_else(|| pin_on(sandbox, body)),
            TorquePoint::Centre => None,
            TorquePoint::Contact => largest(&forces, &[ForceKind::Normal]).map(|it| it.at),
            TorquePoint::Point => Some(DVec2::new(k.pivot_x, k.pivot_y)),
        };
        let name = sandbox.name(Party::Body(body.id));
        // With no weight to go by, that of a tight turn at the scene's usual speed.
        let circling = sandbox.reference_speed.powi(2) / (k.width / 10.0);
        let usual_acceleration = if k.gravity > 0.0 { EARTH_GRAVITY } else { circling.min(EARTH_GRAVITY) };
        Self {
            body,
            name,
            forces,
            usual_acceleration,
            pivot: pivot.unwrap_or(body.position),
            view,
            is_alone: false,
        }
    }

    /// A contact's force hides with either of its two bodies', since they are equal.
    fn series(&self, force: &ActingForce) -> Series {
        let (_, _, quantity) = force.kind.notation();
        let of_source = force.source.as_ref().map(|source| quantity.of(source));
        of_source.filter(|it| self.view.hidden.covers(it)).unwrap_or_else(|| quantity.of(&self.name))
    }

    fn is_hidden(&self, force: &ActingForce) -> bool {
        self.view.hidden.covers(&self.series(force))
    }

    fn first_hidden(&self) -> Option<Series> {
        // A force that is zero is not listed, and a sum would show that it is.
        let absent = [ForceKind::Weight, ForceKind::Normal, ForceKind::Friction]
            .map(|kind| kind.notation().2.of(&self.name));
        self.forces.iter().map(|it| self.series(it)).chain(absent).find(|it| self.view.hidden.covers(it))
    }

    /// A value that is worked out from the forces, and so hides with any of them.
    fn derived(&self, own: Series, value: f64) -> Reading {
        let quantity = own.quantity;
        let series = self.first_hidden().map_or(own, |Series { owner, quantity: hidden }| Series {
            owner,
            quantity: Quantity { key: hidden.key, reveals: hidden.reveals, ..quantity },
        });
        Reading::new(series, value)
    }

    /// Two forces of one kind are told apart by what exerts them.
    fn symbol(&self, force: &ActingForce) -> String {
        let (_, symbol, _) = force.kind.notation();
        let has_twin =
            self.forces.iter().any(|it| it.kind.notation().1 == symbol && it.source != force.source);
        match &force.source {
            Some(source) if force.kind == ForceKind::Applied => source.clone(),
            Some(source) if has_twin => format!("{symbol} ({source})"),
            _ => symbol.to_owned(),
        }
    }

    fn net_force(&self) -> DVec2 {
        let sum: DVec2 = self.forces.iter().map(|it| it.force).sum();
        if sum.length() > noise(&self.forces) { sum } else { DVec2::ZERO }
    }

    /// `per_newton` is in points, here and below.
    pub fn draw_forces(&self, drawing: &mut Drawing, per_newton: f64) {
        let scale = drawing.camera.points_per_unit(self.view);
        let strongest = self.forces.iter().map(|it| it.force.length()).fold(0.0, f64::max);
        for it in &self.forces {
            let reading = Reading::new(self.series(it), it.force.length());
            let ink = reading.series.quantity.ink;
            let is_named = it.kind == ForceKind::Applied && it.source.is_some();
            let name = if self.is_alone && !is_named {
                format!("{} {}", it.kind.notation().0, self.symbol(it))
            } else {
                self.symbol(it)
            };
            if it.couple != 0.0 {
                self.draw_couple(drawing, it);
            }
            if it.force == DVec2::ZERO {
                continue;
            }
            drawing.dot(it.at).ink(ink).width(3.0);
            if self.is_hidden(it) {
                let shown = if it.kind.has_plain_direction() { it.force.normalize() } else { DVec2::ZERO };
                let arrow = shown * HIDDEN_ARROW / scale;
                drawing.arrow(it.at, it.at + arrow).ink(ink).dashed();
                let anchor = if arrow == DVec2::ZERO { Anchor::Left } else { Anchor::beyond(arrow) };
                drawing.measure(it.at + arrow, anchor, &name, reading).fill(0.92);
                continue;
            }
            let arrow = it.force * per_newton / scale;
            drawing.arrow(it.at, it.at + arrow).ink(ink).width(3.0);
            if self.is_alone || arrow.length() * scale >= SHORTEST_ARROW || it.force.length() == strongest {
                drawing.measure(it.at + arrow, Anchor::beyond(arrow), &name, reading).fill(0.92);
            }
        }
    }

    /// A curved arrow round the centre.
    fn draw_couple(&self, drawing: &mut Drawing, force: &ActingForce) {
        let owner = force.source.as_ref().unwrap_or(&self.name);
        let reading = Reading::new(series::applied_torque::QUANTITY.of(owner), force.couple);
        let (centre, radius) = (self.body.position, 26.0 / drawing.camera.points_per_unit(self.view));
        if !self.view.hidden.covers(&reading.series) {
            let at = |share: f64| {
                centre + DVec2::from_angle(4.0 * (share - 0.5) * force.couple.signum()).perp() * radius
            };
            drawing.curve(24, |share| at(0.9 * share)).ink(Ink::Orange).width(2.5);
            drawing.arrow(at(0.88), at(1.0)).ink(Ink::Orange);
        }
        drawing.measure(centre + DVec2::Y * radius, Anchor::Above, "τ", reading).fill(0.92);
    }

    /// Along and across the surface that presses hardest, or else a rope or rod, or else the level.
    pub fn draw_components(&self, drawing: &mut Drawing, per_newton: f64) {
        let square_on = largest(&self.forces, &[ForceKind::Normal])
            .or_else(|| largest(&self.forces, &[ForceKind::Rope, ForceKind::Rod]));
        let surface = square_on.and_then(|it| it.source.as_ref()).unwrap_or(&self.name);
        let across = square_on.map_or(DVec2::Y, |it| it.force.normalize());
        let axes = if across.abs().min_element() < 1e-4 {
            [(DVec2::X, "x"), (DVec2::Y, "y")]
        } else {
            [(across.perp(), "∥"), (across, "⊥")]
        };
        let length = per_newton / drawing.camera.points_per_unit(self.view);
        let is_oblique = |it: &&ActingForce| {
            axes.iter().all(|(axis, _)| it.force.dot(*axis).abs() > 1e-3 * it.force.length())
        };
        for it in self.forces.iter().filter(is_oblique) {
            for (axis, suffix) in axes {
                let part = it.force.project_onto_normalized(axis);
                let component = series::force_component::QUANTITY.ink(it.kind.notation().2.ink);
                let reading = self.derived(component.of(surface), part.length());
                let (ink, is_hidden) =
                    (reading.series.quantity.ink, self.view.hidden.covers(&reading.series));
                if is_hidden && !it.kind.has_plain_direction() {
                    continue;
                }
                let tip = it.at
                    + length * if is_hidden { part.normalize() * HIDDEN_ARROW / per_newton } else { part };
                if !is_hidden {
                    drawing.line([tip, it.at + it.force * length]).ink(ink).width(1.0).opacity(0.6).dashed();
                }
                drawing.arrow(it.at, tip).ink(ink).width(1.8).dashed();
                drawing
                    .measure(
                        tip,
                        Anchor::beyond(part * DVec2::new(4.0, 1.0)),
                        &format!("{}{suffix}", self.symbol(it)),
                        reading,
                    )
                    .fill(0.92);
            }
        }
    }

    /// The net force, to the forces' scale, and the acceleration that it gives.
    pub fn net_readings(&self) -> [(&'static str, Reading); 2] {
        let net = self.net_force().length();
        [
            ("ΣF", self.derived(series::net_force::QUANTITY.of(&self.name), net)),
            ("a", Reading::new(series::acceleration::QUANTITY.of(&self.name), net / self.body.mass)),
        ]
    }

    /// In points: the arrows of `net_readings`. One that is hidden has none.
    pub fn net_arrows(&self, per_newton: f64) -> [DVec2; 2] {
        const POINTS_PER_G: f64 = 90.0;
        const LONGEST: f64 = 120.0;
        let net = self.net_force();
        let acceleration =
            (net / self.body.mass * POINTS_PER_G / self.usual_acceleration).clamp_length_max(LONGEST);
        let shown = self.net_readings().map(|(_, it)| f64::from(!self.view.hidden.covers(&it.series)));
        [net * per_newton * shown[0], acceleration * shown[1]]
    }

    /// Beside the body, so that neither is taken for one more force on it.
    pub fn draw_net_force(&self, drawing: &mut Drawing, per_newton: f64) {
        let (scale, arrows) = (drawing.camera.points_per_unit(self.view), self.net_arrows(per_newton));
        let side = (arrows[0] + arrows[1]).normalize_or(DVec2::X).perp();
        let side = if side.dot(DVec2::new(-0.1, 1.0)) < 0.0 { -side } else { side };
        let clearance = self.body.half_extents().dot(side.abs());
        for (((name, reading), arrow), gap) in self.net_readings().into_iter().zip(arrows).zip([22.0, 42.0]) {
            let from = self.body.position + side * (clearance + gap / scale);
            drawing.arrow(from, from + arrow / scale).ink(reading.series.quantity.ink);
            drawing.measure(from + arrow / scale, Anchor::beyond(arrow), name, reading).fill(0.92);
        }
    }

    /// The forces that turn it about the pivot, each with its torque, anticlockwise, and then the sum.
    fn torques(&self) -> (Vec<(&ActingForce, Reading)>, Reading) {
        let reach = self.forces.iter().map(|it| it.at.distance(self.pivot)).fold(0.0, f64::max);
        let noise = noise(&self.forces) * reach.max(self.body.shape.half_size().length());
        let turning = self.forces.iter().filter_map(|it| {
            let (torque, ink) = (it.torque_about(self.pivot) - it.couple, it.kind.notation().2.ink);
            (torque.abs() > noise)
                .then(|| (it, self.derived(series::torque::QUANTITY.ink(ink).of(&self.name), torque)))
        });
        let sum: f64 = self.forces.iter().map(|it| it.torque_about(self.pivot)).sum();
        let sum = if sum.abs() > noise { sum } else { 0.0 };
        (turning.collect(), self.derived(series::net_torque::QUANTITY.of(&self.name), sum))
    }

    /// For a body that is drawn alone, whose lever arms have no labels.
    pub fn torque_list(&self) -> Vec<(String, Reading)> {
        let (each, sum) = self.torques();
        let named = each.into_iter().map(|(it, reading)| (format!("τ of {}", self.symbol(it)), reading));
        named.chain([(NET_TORQUE.to_owned(), sum)]).collect()
    }

    /// Each force's lever arm, and the pivot. In the scene, the torques stand beside them.
    pub fn draw_torques(&self, drawing: &mut Drawing) {
        let (each, sum) = self.torques();
        for (it, reading) in each {
            let (_, symbol, Quantity { ink, .. }) = it.kind.notation();
            let mut middle = self.pivot.midpoint(it.at);
            if it.kind.has_plain_direction() || !self.is_hidden(it) {
                let foot = it.at + (self.pivot - it.at).project_onto(it.force);
                drawing.line([it.at, foot]).ink(ink).width(1.0).opacity(0.6).dashed();
                drawing.line([self.pivot, foot]).ink(ink).width(1.6).dashed();
                middle = self.pivot.midpoint(foot);
            }
            if !self.is_alone {
                drawing.measure(middle, Anchor::Above, &format!("τ of {symbol}"), reading).fill(0.92);
            }
        }
        drawing.dot(self.pivot).width(6.0);
        drawing.dot(self.pivot).colour(self.view.theme.accent).width(4.0);
        if !self.is_alone {
            drawing.measure(self.pivot, Anchor::Below, NET_TORQUE, sum).fill(0.92);
        }
    }
}

fn largest<'a>(forces: &'a [ActingForce], kinds: &[ForceKind]) -> Option<&'a ActingForce> {
    forces
        .iter()
        .filter(|it| kinds.contains(&it.kind))
        .max_by(|a, b| a.force.length().total_cmp(&b.force.length()))
}

fn pin_on(sandbox: &Sandbox, body: &Body) -> Option<DVec2> {
    let mut ends = sandbox.world.joints.iter().filter(|it| it.kind == JointKind::Pin).flat_map(|it| &it.ends);
    ends.find(|end| end.body == Some(body.id)).map(|end| body.pose().to_world(end.at))
}
