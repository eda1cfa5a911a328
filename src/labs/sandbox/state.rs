//! The sandbox's state: its bodies, and how they are added, found and held.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::{
    body_spec::BodySpec,
    constants::SandboxConstants,
    defaults::{BRICK_HEIGHT, STUD_WIDTH},
    energy::EnergyLedger,
    force_spec::{ForceSpec, forces_at},
    groups::BodyGroup,
    joint_spec::JointSpec,
    scene::{MAX_BODIES, SandboxScene, settle},
    selection::Selection,
    tracker::Tracker,
};
use crate::{
    lab::{Entry, Random, Stream},
    physics::{
        Body, BodyId, BodyType, Force, Halt, Pose, Shape, Side, Solver, World,
        collision::{Aabb, Collider, collide},
        trace::{JointLoad, Party, Report},
    },
    schema::{ObjectId, Rgb, seconds, toy},
};

#[derive(Clone)]
pub struct Sandbox {
    pub(super) world: World,
    /// As it was written, for the building tools.
    pub(super) scene: Arc<SandboxScene>,
    /// What the joints and forces were made from.
    pub(super) joint_specs: Arc<[JointSpec]>,
    pub(super) force_specs: Arc<[ForceSpec]>,
    pub(super) joint_loads: Vec<JointLoad>,
    /// Why the last step could not be taken.
    pub(super) halt: Option<Halt>,
    /// The bodies that were moved before the start, as the scene has them.
    pub(super) unsettled: Arc<[Body]>,
    /// Each body's position and angle a step ago, to draw between steps.
    pub(super) previous: Vec<(DVec2, f64)>,
    /// By id, for every body that there has been.
    pub(super) colours: Arc<Vec<Rgb>>,
    /// The id after the scene's own bodies, and after each of its groups.
    pub(super) ends: Arc<Vec<u32>>,
    /// For the named bodies, and for `default_selection`.
    pub(super) trackers: Vec<Tracker>,
    /// The body that is held, and where the pointer is.
    pub(super) hand: Option<(BodyId, DVec2)>,
    /// The body that the formulas follow when nothing is selected.
    pub(super) default_selection: Option<BodyId>,
    pub(super) random: Random,
    pub(super) solver: Solver,
    pub(super) steps: u64,
    /// Those before the snapshot that it began from, which a force's `t` goes on from.
    pub(super) earlier_steps: u64,
    pub(super) report: Report,
    pub(super) ledger: EnergyLedger,
    /// A speed that is fast for this scene. It sets the scale of the arrows once, so that their lengths compare.
    pub(super) reference_speed: f64,
    /// In a copy that shows one iteration of a step: the speed that counts as falling freely.
    pub(super) inside_step: Option<f64>,
}

/// Infinite for a body that contacts cannot move.
pub fn resisting_mass(body: &Body) -> f64 {
    if body.body_type == BodyType::Dynamic { body.mass } else { f64::INFINITY }
}

/// The nearest place to `point` where a body with these half extents is inside the world.
pub fn inside(k: &SandboxConstants, point: DVec2, reach: DVec2) -> DVec2 {
    point + k.arena().shift_inside(Aabb::around(point, reach))
}

impl Sandbox {
    pub(super) fn new(scene: &SandboxScene, k: &SandboxConstants, seed: u64) -> Self {
        let mut sandbox = Self {
            world: scene.world(k).expect("the scene was checked"),
            scene: Arc::new(scene.clone()),
            joint_specs: scene.joints.as_slice().into(),
            force_specs: scene.forces.as_slice().into(),
            joint_loads: Vec::new(),
            halt: None,
            unsettled: Arc::default(),
            previous: Vec::new(),
            colours: Arc::new((0..).zip(&scene.bodies).map(|(id, spec)| spec.paint(BodyId(id))).collect()),
            ends: Arc::default(),
            trackers: Vec::new(),
            hand: None,
            default_selection: None,
            random: Random::new(seed, Stream::Rules),
            solver: Solver::default(),
            steps: 0,
            earlier_steps: 0,
            report: Report::default(),
            ledger: EnergyLedger::default(),
            reference_speed: 1.0,
            inside_step: None,
        };
        let mut ends = vec![sandbox.next_id().0];
        for group in &scene.groups {
            sandbox.add_group(k, group);
            ends.push(sandbox.next_id().0);
        }
        let written = sandbox.world.bodies.clone();
        settle(&mut sandbox.world, k);
        let both = written.into_iter().zip(&sandbox.world.bodies);
        sandbox.unsettled = both.filter(|(was, is)| was != *is).map(|(was, _)| was).collect();
        sandbox.ledger = EnergyLedger::new(&sandbox.world, k);
        sandbox.previous = sandbox.world.bodies.iter().map(|body| (body.position, body.angle)).collect();
        let named = scene.bodies.iter().zip(&sandbox.world.bodies).filter(|(spec, _)| spec.name.is_some());
        sandbox.trackers = named.map(|(spec, body)| Tracker::new(spec.name.clone(), body, 0)).collect();
        let (own, grouped) = sandbox.world.bodies.split_at(scene.bodies.len());
        let first_free = own
            .iter()
            .chain(grouped.iter().rev())
            .find(|body| body.body_type == BodyType::Dynamic)
            .map(|body| body.id);
        sandbox.follow_by_default(first_free);
        let landing_speed =
            |body: &Body| (body.velocity.length_squared() + 2.0 * k.gravity * body.bottom().max(0.0)).sqrt();
        let free = sandbox.world.bodies.iter().filter(|body| body.body_type == BodyType::Dynamic);
        let reference_speed = free.map(landing_speed).fold(0.0, f64::max);
        Self {
            ends: Arc::new(ends),
            reference_speed: if reference_speed < 0.1 { 5.0 } else { reference_speed },
            ..sandbox
        }
    }

    pub(super) fn forces_now(&self, k: &SandboxConstants) -> Vec<Force> {
        forces_at(&self.world, k, seconds(self.earlier_steps + self.steps))
    }

    fn next_id(&self) -> BodyId {
        BodyId(self.colours.len() as u32)
    }

    pub(super) fn index(&self, id: BodyId) -> Option<usize> {
        self.world.index(id)
    }

    pub(super) fn body(&self, id: BodyId) -> Option<&Body> {
        self.world.body(id)
    }

    pub(super) fn tracker(&self, id: BodyId) -> Option<&Tracker> {
        self.trackers.iter().find(|tracker| tracker.id == id)
    }

    /// Whether anything but gravity and contacts acts on a body.
    pub(super) fn has_joint_or_force(&self, k: &SandboxConstants, id: BodyId) -> bool {
        k.attraction != 0.0
            || self.world.joints.iter().any(|joint| joint.bodies().contains(&Some(id)))
            || self.world.forces.iter().any(|force| force.on.is_none_or(|on| on == id))
    }

    pub(super) fn given_name(&self, id: BodyId) -> Option<&String> {
        self.tracker(id)?.name.as_ref()
    }

    pub(super) fn name(&self, party: Party) -> String {
        match party {
            Party::Side(Side::Floor) => "Floor".to_owned(),
            Party::Side(Side::Ceiling) => "Ceiling".to_owned(),
            Party::Side(Side::Left | Side::Right) => "Wall".to_owned(),
            Party::Body(id) => self.given_name(id).cloned().unwrap_or_else(|| {
                let number = id.0 + 1;
                match self.body(id).map(|body| body.shape) {
                    Some(Shape::Ball { .. }) => format!("Ball {number}"),
                    Some(Shape::Wedge { .. }) => format!("Wedge {number}"),
                    Some(Shape::Arc { .. }) => format!("Arc {number}"),
                    Some(Shape::Brick { .. }) | None => format!("Brick {number}"),
                }
            }),
        }
    }

    /// The body or group of the scene that a body comes from.
    pub(super) fn origin(&self, BodyId(id): BodyId) -> Option<Entry> {
        match self.ends.partition_point(|&end| end <= id) {
            0 => Some(Entry { list: "bodies", index: id as usize }),
            after if after < self.ends.len() => Some(Entry { list: "groups", index: after - 1 }),
            _ => None,
        }
    }

    /// What is selected, if it is still there.
    pub(super) fn selected(&self, selection: Option<ObjectId>) -> Option<Selection> {
        selection.map(Selection::from).filter(|chosen| self.body(chosen.body()).is_some())
    }

    /// What is selected, or else something worth following.
    pub(super) fn followed(&self, selection: Option<ObjectId>) -> Option<Selection> {
        self.selected(selection).or(self.default_selection.map(Selection::Body))
    }

    pub(super) fn follow_by_default(&mut self, id: Option<BodyId>) {
        self.default_selection = id;
        self.trackers.retain(|tracker| tracker.name.is_some() || Some(tracker.id) == id);
        if let Some(body) = id.filter(|&id| self.tracker(id).is_none()).and_then(|id| self.body(id)) {
            self.trackers.push(Tracker::new(None, body, self.steps));
        }
    }

    /// Zero inside the body.
    pub(super) fn distance(body: &Body, point: DVec2) -> f64 {
        let tip = Collider::from(Shape::Ball { radius: 0.0, inertia: 0.0 });
        collide([&body.shape.into(), &tip], [&body.pose(), &Pose::new(point, 0.0)], 0.0).separation.max(0.0)
    }

    /// The topmost body at a point, or within `slack` of it.
    pub(super) fn body_at(&self, point: DVec2, slack: f64) -> Option<&Body> {
        let distance = |body: &Body| Self::distance(body, point);
        let near = self
            .world
            .bodies
            .iter()
            .rev()
            .filter(|body| (point - body.position).abs().cmple(body.half_extents() + slack).all());
        near.filter(|body| distance(body) <= slack).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn add(&mut self, k: &SandboxConstants, spec: &BodySpec) {
        if self.world.bodies.len() >= MAX_BODIES {
            return;
        }
        let body = spec.body(self.next_id(), k);
        Arc::make_mut(&mut self.colours).push(spec.paint(body.id));

        self.previous.push((body.position, body.angle));

        self.world.bodies.push(body);
    }

    fn add_group(&mut self, k: &SandboxConstants, group: &BodyGroup) {
        let mut random = self.random.clone();
        group.bodies(&mut random, |spec| self.add(k, &spec));
        self.random = random;
    }

    /// Adds a body, moved as far as it takes to be inside the world, and follows it.
    fn spawn(&mut self, k: &SandboxConstants, position: DVec2, spec: BodySpec) {
        let reach = spec.body(BodyId(0), k).half_extents();
        self.add(k, &BodySpec { position: Some(inside(k, position, reach)), ..spec });
        self.follow_by_default(self.world.bodies.last().map(|body| body.id));
    }

    pub(super) fn drop_brick(&mut self, k: &SandboxConstants, position: DVec2) {
        let (studs, colour) = (self.random.pick(&[2, 4]), self.random.pick(&toy::RAINBOW));
        self.spawn(k, position, BodySpec { studs: Some(studs), colour: Some(colour), ..BodySpec::default() });
    }

    pub(super) fn launch_ball(&mut self, k: &SandboxConstants) {
        let (position, velocity) = (dvec2(0.3, 0.7), DVec2::from_angle(0.2) * k.launch_speed);
        self.spawn(
            k,
            position,
            BodySpec {
                radius: Some(k.ball_radius),
                mass: Some(k.ball_mass),
                velocity,
                ..BodySpec::default()
            },
        );
    }

    pub(super) fn build_wall(&mut self, k: &SandboxConstants) {
        let brick = dvec2(4.0 * STUD_WIDTH, BRICK_HEIGHT);
        let columns = (0.3 * k.width / brick.x).clamp(1.0, 3.0).floor();
        let (left, right) = (0.6 * k.width, 0.6 * k.width + columns * brick.x);
        let beneath = self.world.bodies.iter().filter(|body| {
            (left - body.half_extents().x..right + body.half_extents().x).contains(&body.position.x)
        });
        let bottom = beneath.fold(0.0, |top: f64, body| top.max(body.aabb().max.y));
        let rows = ((k.height - bottom) / brick.y).min(8.0) as u32;
        self.add_group(
            k,
            &BodyGroup {
                at: dvec2(left, bottom),
                columns: Some(columns as u32),
                rows: Some(rows),
                ..BodyGroup::default()
            },
        );
    }

    pub(super) fn grab(&mut self, point: DVec2) {
        self.let_go();
        if let Some(id) = self.body_at(point, 0.0).map(|body| body.id) {
            self.hold(id, point);
        }
    }

    /// A fixed body cannot be held. One with a joint is only pulled, so that the joint still holds.
    pub(super) fn hold(&mut self, id: BodyId, pointer: DVec2) {
        let is_jointed = self.world.joints.iter().any(|joint| joint.bodies().contains(&Some(id)));
        if let Some(index) =
            self.index(id).filter(|&index| self.world.bodies[index].body_type == BodyType::Dynamic)
        {
            self.world.bodies[index].body_type =
                if is_jointed { BodyType::Dynamic } else { BodyType::Kinematic };
            self.hand = Some((id, pointer));
            self.follow_by_default(Some(id));
        }
    }

    pub(super) fn let_go(&mut self) {
        if let Some(index) = self.hand.take().and_then(|(id, _)| self.index(id)) {
            self.world.bodies[index].body_type = BodyType::Dynamic;
        }
    }

    pub(super) fn clear(&mut self) {
        self.world.bodies.clear();
        self.world.joints.clear();
        self.joint_loads.clear();
        self.previous.clear();
        (self.hand, self.report, self.ledger) = (None, Report::default(), EnergyLedger::default());
        self.follow_by_default(None);
    }
}
