//! What acts on a body at one instant, which decides the formulas that apply to it.

use glam::DVec2;

use crate::{
    labs::sandbox::{Sandbox, constants::SandboxConstants, force_arrows::forces_on},
    physics::{
        Body, BodyId, BodyType, Joint, JointKind, PairMaterial, Shape,
        trace::{Contact, Party, Trace},
    },
};

/// The stable solver works in single precision. Speeds below this, in m/s, are its rounding and not motion.
const NOISE: f64 = 2e-5;
/// What is left of forces that cancel is rounding, if it is less than this share of them.
const CANCELLED: f64 = 1e-5;

pub fn denoised(velocity: DVec2) -> DVec2 {
    velocity.map(|part| if part.abs() < NOISE { 0.0 } else { part })
}

/// Whether two values are the same to more digits than a result shows.
pub fn agree(a: f64, b: f64) -> bool {
    (a - b).abs() <= 3e-4 * a.abs().max(b.abs())
}

/// Whether `vector` has no part across the unit vector `axis`.
pub fn is_along(vector: DVec2, axis: DVec2) -> bool {
    vector.perp_dot(axis).abs() <= NOISE + 1e-4 * vector.length()
}

/// A surface that presses on the body.
pub struct Support<'a> {
    pub contact: &'a Contact,
    pub party: Party,
    /// Absent for a side of the box.
    pub shape: Option<Shape>,
    pub is_fixed: bool,
    /// Towards the body.
    pub normal: DVec2,
    /// How fast the body slides over it, along `normal.perp()`.
    pub slip: f64,
    pub material: PairMaterial,
}

impl Support<'_> {
    /// From the level, in degrees.
    pub fn slope(&self) -> f64 {
        let slope = libm::atan2(self.normal.x.abs(), self.normal.y).to_degrees();
        if slope < 1e-3 { 0.0 } else { slope }
    }
}

/// One of the body's joints.
pub struct Link<'a> {
    pub joint: &'a Joint,
    pub name: Option<&'a String>,
    /// Where it holds the body, and where its other end is.
    pub near: DVec2,
    pub far: DVec2,
    /// Whether it runs straight to something that never moves.
    pub is_anchored: bool,
    pub tension: f64,
}

pub struct Situation<'a> {
    pub sandbox: &'a Sandbox,
    pub k: &'a SandboxConstants,
    pub trace: &'a Trace,
    pub body: &'a Body,
    pub velocity: DVec2,
    pub spin: f64,
    /// From the sum of the forces.
    pub acceleration: DVec2,
    /// About the centre. It is zero while rotation is off.
    pub torque: f64,
    pub supports: Vec<Support<'a>>,
    pub links: Vec<Link<'a>>,
    /// Whether an applied force or the hand acts on it.
    pub is_driven: bool,
}

pub fn is_fixed(sandbox: &Sandbox, id: Option<BodyId>) -> bool {
    id.and_then(|id| sandbox.body(id)).is_none_or(|body| body.body_type == BodyType::Static)
}

impl<'a> Situation<'a> {
    pub fn new(sandbox: &'a Sandbox, k: &'a SandboxConstants, trace: &'a Trace, body: &'a Body) -> Self {
        let (world, forces) = (&sandbox.world, forces_on(sandbox, k, body, trace));
        let applied = || world.forces.iter().filter(|force| force.on.is_none_or(|id| id == body.id));
        let couples = applied().map(|force| {
            let wrench = force.wrench(body, &body.pose(), body.velocity.extend(body.spin));
            wrench.z - body.pose().rotate(force.at).perp_dot(wrench.truncate())
        });
        let moments = forces.iter().map(|it| (it.at - body.position).perp_dot(it.force));
        let (net, torque): (DVec2, f64) =
            (forces.iter().map(|it| it.force).sum(), moments.chain(couples).sum());
        let rounding = CANCELLED * forces.iter().map(|it| it.force.length()).sum::<f64>();
        let turns = k.rotation && torque.abs() > rounding * body.shape.half_size().length();
        Self {
            sandbox,
            k,
            trace,
            body,
            velocity: denoised(body.velocity),
            spin: if k.rotation && body.spin.abs() > NOISE { body.spin } else { 0.0 },
            acceleration: net.map(|part| if part.abs() < rounding { 0.0 } else { part }) / body.mass,
            torque: if turns { torque } else { 0.0 },
            supports: trace.contacts.iter().filter_map(|it| support(sandbox, k, body, it)).collect(),
            links: (0..world.joints.len()).filter_map(|index| link(sandbox, trace, body, index)).collect(),
            is_driven: applied().next().is_some() || sandbox.hand.is_some_and(|(held, _)| held == body.id),
        }
    }

    /// Whether only gravity, surfaces and joints act on it.
    pub fn is_unforced(&self) -> bool {
        !self.is_driven && self.k.attraction == 0.0
    }

    /// Whether only gravity and surfaces do.
    pub fn is_left_alone(&self) -> bool {
        self.is_unforced() && self.links.is_empty()
    }

    pub fn is_turning(&self) -> bool {
        self.spin != 0.0 || self.torque != 0.0
    }

    /// The one surface that it touches, if that is flat and fixed and the body stays on it.
    pub fn plane(&self) -> Option<&Support<'a>> {
        let [support] = &self.supports[..] else { return None };
        let is_flat = !matches!(support.shape, Some(Shape::Ball { .. } | Shape::Arc { .. }));
        let stays = [self.velocity, self.acceleration].iter().all(|&it| is_along(it, support.normal.perp()));
        (support.is_fixed && is_flat && stays && support.normal.y > 0.0).then_some(support)
    }

    /// The point where it is pinned to something that never moves.
    pub fn pin(&self) -> Option<DVec2> {
        self.links.iter().find(|it| it.joint.kind == JointKind::Pin && it.is_anchored).map(|it| it.near)
    }

    /// The names of the body, of `others`, and of its joints and forces. A value of any of them may be hidden.
    pub fn subjects(&self, others: impl IntoIterator<Item = Party>) -> Vec<String> {
        let (sandbox, id) = (self.sandbox, self.body.id);
        let forces = sandbox.world.forces.iter().zip(&*sandbox.force_specs);
        let forces =
            forces.filter(|(it, _)| it.on.is_none_or(|on| on == id)).map(|(_, spec)| spec.name.as_ref());
        let named = self.links.iter().map(|link| link.name).chain(forces).flatten().cloned();
        [Party::Body(id)].into_iter().chain(others).map(|party| sandbox.name(party)).chain(named).collect()
    }
}

fn support<'a>(
    sandbox: &Sandbox,
    k: &SandboxConstants,
    body: &Body,
    contact: &'a Contact,
) -> Option<Support<'a>> {
    let (party, normal) = match contact.a {
        _ if contact.normal_impulse <= 0.0 => return None,
        a if contact.b == body.id => (a, contact.normal),
        Party::Body(a) if a == body.id => (Party::Body(contact.b), -contact.normal),
        _ => return None,
    };
    let other = party.body().and_then(|id| sandbox.body(id));
    let at_contact = |it: &Body| {
        it.starting_velocity(&k.settings()).z * (contact.point - it.position).perp() + it.velocity
    };
    let sliding = denoised(at_contact(body) - other.map_or(DVec2::ZERO, at_contact)).dot(normal.perp());
    Some(Support {
        contact,
        party,
        shape: other.map(|it| it.shape),
        is_fixed: is_fixed(sandbox, party.body()),
        normal,
        slip: if sliding.abs() < NOISE { 0.0 } else { sliding },
        material: PairMaterial::mixed(
            [body.material, other.map(|it| it.material).unwrap_or_default()],
            &k.settings(),
        ),
    })
}

fn link<'a>(sandbox: &'a Sandbox, trace: &Trace, body: &Body, index: usize) -> Option<Link<'a>> {
    let joint = &sandbox.world.joints[index];
    let own = joint.bodies().iter().position(|&id| id == Some(body.id))?.min(1);
    let points = joint.points(&sandbox.world.poses(joint));
    Some(Link {
        joint,
        name: sandbox.joint_specs[index].name.as_ref(),
        near: points[own],
        far: points[1 - own],
        is_anchored: !matches!(joint.kind, JointKind::Pulley(_))
            && is_fixed(sandbox, joint.ends[1 - own].body),
        tension: trace.joints.iter().find(|load| load.joint == index).map_or(0.0, |load| load.tension[own]),
    })
}
