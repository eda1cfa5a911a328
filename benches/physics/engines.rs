//! Ours and the peers behind one interface: one thread, no sleeping, and otherwise their defaults.

use bricklab::physics::{Arena, Body, Shape, Solver, StepSettings, World};
use glam::{DVec2, dvec2};

use crate::scenes::{DT, FRICTION, GRAVITY, RESTITUTION, Scene};

pub trait Engine {
    fn step(&mut self);
    /// Copies the positions and angles, and for ours and Box2D the velocities, into the scene's bodies.
    fn read_poses(&self, bodies: &mut [Body]);
}

pub struct Ours {
    pub solver: Solver,
    pub world: World,
    pub settings: StepSettings,
}

impl Ours {
    pub fn new(scene: &Scene, rotation: bool, iterations: u32) -> Self {
        let settings = StepSettings {
            dt: DT,
            gravity: GRAVITY,
            attraction: 0.0,
            restitution: RESTITUTION,
            friction: FRICTION,
            static_friction: 0.0,
            rigid: true,
            iterations,
            rotation,
            arena: scene.arena,
        };
        let world = World { bodies: scene.bodies.clone(), joints: scene.joints.clone(), forces: Vec::new() };
        Self { solver: Solver::default(), world, settings }
    }
}

impl Engine for Ours {
    fn step(&mut self) {
        self.solver.step(&mut self.world, &self.settings, None).expect("every scene can be simulated");
    }

    fn read_poses(&self, bodies: &mut [Body]) {
        bodies.clone_from_slice(&self.world.bodies);
    }
}

/// The centres and half sizes of four slabs that make the box.
fn slabs(arena: &Arena) -> [(DVec2, DVec2); 4] {
    let half = arena.size / 2.0;
    let (level, upright) = (dvec2(half.x + 2.0, 1.0), dvec2(1.0, half.y + 2.0));
    [
        (dvec2(half.x, -1.0), level),
        (dvec2(half.x, arena.size.y + 1.0), level),
        (dvec2(-1.0, half.y), upright),
        (dvec2(arena.size.x + 1.0, half.y), upright),
    ]
}

fn density(body: &Body) -> f32 {
    let area = match body.shape {
        Shape::Brick { half_size } => 4.0 * half_size.element_product(),
        round => std::f64::consts::PI * round.half_size().element_product(),
    };
    (body.mass / area) as f32
}

#[expect(unsafe_code, reason = "Box2D is a C library")]
pub mod box2d {
    use boxdd_sys::ffi::*;
    use bricklab::physics::JointKind;

    use super::*;

    pub struct Box2d {
        world: b2WorldId,
        bodies: Vec<b2BodyId>,
        sub_steps: i32,
    }

    fn vector(vector: DVec2) -> b2Vec2 {
        b2Vec2 { x: vector.x as f32, y: vector.y as f32 }
    }

    impl Box2d {
        pub fn new(scene: &Scene, rotation: bool, sub_steps: u32) -> Self {
            // SAFETY: every definition starts from Box2D's default and outlives its call, and every id
            // comes from this world.
            unsafe {
                let gravity = vector(dvec2(0.0, -GRAVITY));
                let world = b2CreateWorld(&b2WorldDef { gravity, enableSleep: false, ..b2DefaultWorldDef() });
                let mut material = b2DefaultShapeDef();
                (material.material.friction, material.material.restitution) =
                    (FRICTION as f32, RESTITUTION as f32);
                for (centre, half) in slabs(&scene.arena) {
                    let slab =
                        b2CreateBody(world, &b2BodyDef { position: vector(centre), ..b2DefaultBodyDef() });
                    b2CreatePolygonShape(slab, &material, &b2MakeBox(half.x as f32, half.y as f32));
                }
                let add = |body: &Body| {
                    let mut definition = b2DefaultBodyDef();
                    definition.type_ = b2BodyType_b2_dynamicBody;
                    (definition.position, definition.linearVelocity) =
                        (vector(body.position), vector(body.velocity));
                    definition.motionLocks.angularZ = !rotation;
                    let id = b2CreateBody(world, &definition);
                    let (material, half) =
                        (b2ShapeDef { density: density(body), ..material }, vector(body.shape.half_size()));
                    let circle = b2Circle { center: vector(DVec2::ZERO), radius: half.x };
                    match body.shape {
                        Shape::Brick { .. } => {
                            b2CreatePolygonShape(id, &material, &b2MakeBox(half.x, half.y))
                        }
                        _ => b2CreateCircleShape(id, &material, &circle),
                    };
                    if !rotation {
                        // A lock alone leaves the inertia in the contacts, which makes piles sag three times as far.
                        b2Body_SetMassData(
                            id,
                            b2MassData { rotationalInertia: 0.0, ..b2Body_GetMassData(id) },
                        );
                    }
                    id
                };
                let (bodies, ground): (Vec<_>, _) =
                    (scene.bodies.iter().map(add).collect(), b2CreateBody(world, &b2DefaultBodyDef()));
                for joint in &scene.joints {
                    let mut base = b2DefaultDistanceJointDef().base;
                    [base.bodyIdA, base.bodyIdB] =
                        joint.ends.map(|end| end.body.map_or(ground, |id| bodies[id.0 as usize]));
                    [base.localFrameA.p, base.localFrameB.p] = joint.ends.map(|end| vector(end.at));
                    let rod = |length: f64| b2DistanceJointDef {
                        base,
                        length: length as f32,
                        ..b2DefaultDistanceJointDef()
                    };
                    match joint.kind {
                        JointKind::Rod { length } => b2CreateDistanceJoint(world, &rod(length)),
                        // Box2D takes a spring as its frequency. The mass is that of the first body, since the other end is fixed.
                        JointKind::Spring { length, stiffness, .. } => {
                            let hertz = ((stiffness / f64::from(b2Body_GetMass(base.bodyIdA))).sqrt()
                                / std::f64::consts::TAU) as f32;
                            b2CreateDistanceJoint(
                                world,
                                &b2DistanceJointDef { enableSpring: true, hertz, ..rod(length) },
                            )
                        }
                        _ => unreachable!("no scene has this joint"),
                    };
                }
                Self { world, bodies, sub_steps: sub_steps as i32 }
            }
        }
    }

    impl Engine for Box2d {
        fn step(&mut self) {
            // SAFETY: the world lives until `drop`.
            unsafe { b2World_Step(self.world, DT as f32, self.sub_steps) }
        }

        fn read_poses(&self, bodies: &mut [Body]) {
            for (body, &id) in bodies.iter_mut().zip(&self.bodies) {
                // SAFETY: the bodies live as long as the world.
                let (position, turn) = unsafe { (b2Body_GetPosition(id), b2Body_GetRotation(id)) };
                body.position = dvec2(position.x.into(), position.y.into());
                body.angle = dvec2(turn.c.into(), turn.s.into()).to_angle();
                // SAFETY: as above.
                let (velocity, spin) =
                    unsafe { (b2Body_GetLinearVelocity(id), b2Body_GetAngularVelocity(id)) };
                (body.velocity, body.spin) = (dvec2(velocity.x.into(), velocity.y.into()), spin.into());
            }
        }
    }

    impl Drop for Box2d {
        fn drop(&mut self) {
            // SAFETY: nothing else holds the world's id.
            unsafe { b2DestroyWorld(self.world) }
        }
    }
}

pub mod rapier {
    use rapier2d::prelude::{
        ColliderBuilder, LockedAxes, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector,
    };

    use super::*;

    pub struct Rapier {
        world: PhysicsWorld,
        bodies: Vec<RigidBodyHandle>,
    }

    fn vector(vector: DVec2) -> Vector {
        Vector::new(vector.x as f32, vector.y as f32)
    }

    fn collider(shape: Shape) -> ColliderBuilder {
        let collider = match shape {
            Shape::Brick { half_size } => ColliderBuilder::cuboid(half_size.x as f32, half_size.y as f32),
            round => ColliderBuilder::ball(round.half_size().x as f32),
        };
        collider.friction(FRICTION as f32).restitution(RESTITUTION as f32)
    }

    impl Rapier {
        pub fn new(scene: &Scene, rotation: bool, sub_steps: u32) -> Self {
            let mut world = PhysicsWorld::new();
            world.gravity = vector(dvec2(0.0, -GRAVITY));
            world.integration_parameters.dt = DT as f32;
            world.integration_parameters.num_solver_iterations = sub_steps as usize;
            for (centre, half_size) in slabs(&scene.arena) {
                world.insert(
                    RigidBodyBuilder::fixed().translation(vector(centre)),
                    collider(Shape::Brick { half_size }),
                );
            }
            let locks = if rotation { LockedAxes::empty() } else { LockedAxes::ROTATION_LOCKED };
            let add = |body: &Body| {
                let builder = RigidBodyBuilder::dynamic()
                    .translation(vector(body.position))
                    .linvel(vector(body.velocity));
                world
                    .insert(
                        builder.locked_axes(locks).can_sleep(false),
                        collider(body.shape).density(density(body)),
                    )
                    .0
            };
            let bodies = scene.bodies.iter().map(add).collect();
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
}
