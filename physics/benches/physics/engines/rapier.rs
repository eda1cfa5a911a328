//! rapier2d, with the stiffness that Box2D has.

use rapier2d::prelude::{
    ColliderBuilder, GenericJoint, LockedAxes, PhysicsWorld, RevoluteJointBuilder, RigidBodyBuilder,
    RigidBodyHandle, RopeJointBuilder, Vector,
};

use super::*;

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

fn vector(vector: DVec2) -> Vector {
    Vector::new(vector.x as f32, vector.y as f32)
}

fn collider(shape: Shape, scene: &Scene) -> ColliderBuilder {
    let collider = match shape {
        Shape::Brick { half_size } => ColliderBuilder::cuboid(half_size.x as f32, half_size.y as f32),
        round => ColliderBuilder::ball(round.half_size().x as f32),
    };
    collider.friction(FRICTION as f32).restitution(scene.restitution as f32)
}

impl Rapier {
    pub fn new(scene: &Scene, rotation: bool, sub_steps: u32) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(dvec2(0.0, -GRAVITY));
        let (tuning, hertz) = (&mut world.integration_parameters, STIFFNESS * sub_steps as f32 / DT as f32);
        (tuning.dt, tuning.num_solver_iterations) = (DT as f32, sub_steps as usize);
        (tuning.length_unit, tuning.warmstart_joints) = (LENGTH_UNIT, true);
        tuning.contact_softness.natural_frequency = hertz;
        tuning.static_contact_softness.natural_frequency = 2.0 * hertz;
        // Or every contact would be left some millimetres deep.
        tuning.normalized_allowed_linear_error = 0.0;
        for (centre, half_size) in slabs(&scene.arena) {
            world.insert(
                RigidBodyBuilder::fixed().translation(vector(centre)),
                collider(Shape::Brick { half_size }, scene),
            );
        }
        let locks = if rotation { LockedAxes::empty() } else { LockedAxes::ROTATION_LOCKED };
        let add = |body: &Body| {
            let builder =
                RigidBodyBuilder::dynamic().translation(vector(body.position)).linvel(vector(body.velocity));
            world
                .insert(
                    builder.locked_axes(locks).can_sleep(false),
                    collider(body.shape, scene).density(density(body)),
                )
                .0
        };
        let bodies: Vec<_> = scene.bodies.iter().map(add).collect();
        let ground = world.insert_body(RigidBodyBuilder::fixed());
        for joint in &scene.joints {
            let mut theirs: GenericJoint = match joint.kind {
                // It has no rod, and the scenes' rods hang.
                JointKind::Rod { length } => RopeJointBuilder::new(length as f32).into(),
                JointKind::Pin => RevoluteJointBuilder::new().contacts_enabled(false).into(),
                _ => unreachable!("no scene has this joint"),
            };
            theirs.set_local_anchor1(vector(joint.ends[0].at)).set_local_anchor2(vector(joint.ends[1].at));
            let [a, b] = joint.ends.map(|end| end.body.map_or(ground, |id| bodies[id.0 as usize]));
            world.insert_impulse_joint(a, b, theirs);
        }
        Self { world, bodies }
    }
}

impl Engine for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn read_poses(&self, bodies: &mut [Body]) {
        for (body, &handle) in bodies.iter_mut().zip(&self.bodies) {
            let theirs = &self.world.bodies[handle];
            body.position = dvec2(theirs.translation().x.into(), theirs.translation().y.into());
            body.angle = theirs.rotation().angle().into();
        }
    }
}
