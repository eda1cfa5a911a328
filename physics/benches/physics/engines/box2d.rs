//! Box2D, as stiff as it allows itself to be.
#![expect(unsafe_code, reason = "Box2D is a C library")]

use boxdd_sys::ffi::*;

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
    pub fn new(scene: &Scene, rotation: bool, sub_steps: u32, threads: usize) -> Self {
        // SAFETY: every definition starts from Box2D's default and outlives its call, and every id
        // comes from this world.
        unsafe {
            let gravity = vector(dvec2(0.0, -GRAVITY));
            b2SetLengthUnitsPerMeter(LENGTH_UNIT);
            let hertz = STIFFNESS * sub_steps as f32 / DT as f32;
            let world = b2CreateWorld(&b2WorldDef {
                gravity,
                enableSleep: false,
                contactHertz: hertz,
                workerCount: threads as i32,
                ..b2DefaultWorldDef()
            });
            let mut material = b2DefaultShapeDef();
            (material.material.friction, material.material.restitution) =
                (FRICTION as f32, scene.restitution as f32);
            for (centre, half) in slabs(&scene.arena) {
                let slab = b2CreateBody(world, &b2BodyDef { position: vector(centre), ..b2DefaultBodyDef() });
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
                    Shape::Brick { .. } => b2CreatePolygonShape(id, &material, &b2MakeBox(half.x, half.y)),
                    _ => b2CreateCircleShape(id, &material, &circle),
                };
                if !rotation {
                    // A lock alone leaves the inertia in the contacts, which makes piles sag three times as far.
                    b2Body_SetMassData(id, b2MassData { rotationalInertia: 0.0, ..b2Body_GetMassData(id) });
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
                // The most that it allows a joint.
                (base.constraintHertz, base.collideConnected) = (2.0 * hertz, joint.kind != JointKind::Pin);
                let rod = |length: f64| b2DistanceJointDef {
                    base,
                    length: length as f32,
                    ..b2DefaultDistanceJointDef()
                };
                match joint.kind {
                    JointKind::Rod { length } => b2CreateDistanceJoint(world, &rod(length)),
                    JointKind::Pin => b2CreateRevoluteJoint(
                        world,
                        &b2RevoluteJointDef { base, ..b2DefaultRevoluteJointDef() },
                    ),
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
            let (velocity, spin) = unsafe { (b2Body_GetLinearVelocity(id), b2Body_GetAngularVelocity(id)) };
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
