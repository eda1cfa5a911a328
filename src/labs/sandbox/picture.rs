//! The sandbox as lit bricks in a box.

use std::f64::consts::PI;

use glam::{DQuat, DVec2, DVec3, dvec2, dvec3};

use super::{
    Sandbox,
    constants::{BallKind, SandboxConstants, SandboxViewpoint, SolverKind},
    defaults::STUD_WIDTH,
    formulas, joint_picture, marks,
    overlay::{SandboxOverlay, shows_forces_in_place},
    series, sidebar,
};
use crate::{
    draw::{Anchor, Camera, Drawing, Mesh, Solid, Toys, View},
    formula::math::{clamp, mix, tan},
    physics::{Body, BodyType, Material, Pose, Shape},
    schema::{Ink, Rgb, numbers, toy},
};

/// Yaw and pitch of the tilted view until it is dragged, in degrees.
const TILT: (f64, f64) = (-24.0, 16.0);
const TILTED_FOV: f64 = 0.5;
const ICE: Rgb = Rgb::hex(0x8fd6fa);
const MOST_SPOTTED: usize = 300;

fn angles(view: &View) -> (f64, f64) {
    (view.look.yaw.unwrap_or(TILT.0).clamp(-70.0, 70.0), view.look.pitch.unwrap_or(TILT.1).clamp(0.0, 70.0))
}

pub fn orbit(view: &mut View, by: DVec2) {
    view.look.orbit(angles(view), by, (0.0, 70.0));
}

/// How thick the floor and the walls are drawn.
fn rim(k: &SandboxConstants) -> f64 {
    0.012 * k.width.max(k.height)
}

pub fn camera(k: &SandboxConstants, view: &View) -> Camera {
    // The weight of a body on the floor points through it.
    let below = if shows_forces_in_place(view) { 14.0 } else { 4.6 };
    let (min, mut max) = (dvec2(-3.0, -below) * rim(k), k.arena().size + dvec2(3.0, 2.4) * rim(k));
    max.x += sidebar::width(view) * ((max - min) / sidebar::scene_area(view).size).max_element();
    if k.view == SandboxViewpoint::Flat {
        return Camera::flat(min, max, view);
    }
    let (yaw, pitch) = angles(view);
    let distance = 1.2 * Camera::fit(max - min, view).y / tan(TILTED_FOV / 2.0);
    let target = ((min + max) / 2.0 + view.look.pan).extend(0.0);
    let eye = target + distance * Camera::orbit_direction(yaw.to_radians(), pitch.to_radians());
    Camera::perspective(eye, target, TILTED_FOV, view.aspect(), distance / 20.0, distance * 20.0)
}

pub fn draw(sandbox: &Sandbox, k: &SandboxConstants, view: &View) -> Drawing {
    let camera = camera(k, view);
    let mut drawing = Drawing::new(camera, view.theme.sky);
    let mut toys = Toys::new(STUD_WIDTH, &camera, view);
    let posed = |index: usize| {
        let (body, (position, angle)) = (&sandbox.world.bodies[index], sandbox.previous[index]);
        // The short way round, for an angle that has just wrapped.
        let turn = libm::remainder(body.angle - angle, std::f64::consts::TAU);
        Body {
            position: mix(position, body.position, view.blend),
            angle: body.angle - turn * (1.0 - view.blend),
            ..body.clone()
        }
    };
    let is_smooth = smoothness(sandbox, k, view);
    if k.floor && k.gravity > 0.0 && k.solver != SolverKind::Simple && is_smooth(None) {
        let (min, max) = if k.walls { (DVec2::ZERO, k.arena().size) } else { drawing.visible_bounds() };
        polish(&mut drawing, view, [min.with_y(0.0), max.with_y(0.0)]);
    }
    for body in (0..sandbox.world.bodies.len()).map(posed) {
        let (colour, is_fixed) = (colour(sandbox, &body), body.body_type == BodyType::Static);
        if is_smooth(Some(&body)) {
            let face = match (body.shape, body.shape.corners().as_slice()) {
                (Shape::Brick { .. }, &[_, _, right, left]) if is_fixed => Some([left, right]),
                (Shape::Wedge { rise, .. }, &[left, right, top]) => {
                    Some(if rise > 0.0 { [left, top] } else { [top, right] })
                }
                (Shape::Arc { .. }, _) => {
                    marks::outline(&mut drawing, &body, -Shape::ARC_THICKNESS / 2.0).colour(ICE).width(3.0);
                    None
                }
                _ => None,
            };
            face.into_iter()
                .for_each(|face| polish(&mut drawing, view, face.map(|at| body.pose().to_world(at))));
        }
        match body.shape {
            // Whatever slides along a table would seem to pass through its studs.
            Shape::Brick { half_size } if is_fixed || is_smooth(Some(&body)) => {
                toys.block(body.position, 2.0 * half_size, body.angle, colour);
            }
            Shape::Brick { half_size } => toys.brick(body.position, 2.0 * half_size, body.angle, colour),
            Shape::Ball { radius, inertia } => {
                let kind = BallKind::with_inertia(inertia);
                ball(&mut toys, &body, radius, kind, colour);
                if k.turns() && sandbox.world.bodies.len() <= MOST_SPOTTED {
                    // A spot, to show that it turns.
                    let (out, size) = if matches!(kind, BallKind::Sphere | BallKind::Disc) {
                        (0.6, 0.14)
                    } else {
                        (0.9, 0.08)
                    };
                    let spot = body.position + DVec2::from_angle(body.angle) * out * radius;
                    drawing.circle(spot, size * radius).colour(toy::WHITE).width(0.0).fill(0.9);
                }
            }
            Shape::Wedge { base, rise } => {
                let centre = body.pose().to_world(dvec2(-base * rise.signum(), rise.abs()) / 6.0);
                let facing = DQuat::from_rotation_y(if rise > 0.0 { 0.0 } else { PI });
                let solid = Solid::new(centre.extend(0.0), dvec3(base, rise.abs(), toys.depth()), colour);
                toys.add(Mesh::wedge(), solid.turned(DQuat::from_rotation_z(body.angle) * facing));
            }
            Shape::Arc { radius, from, to } => arc(&mut toys, &body, radius, [from, to], colour),
        }
    }
    let pose =
        |id: Option<_>| id.and_then(|id| sandbox.index(id)).map_or(Pose::GROUND, |index| posed(index).pose());
    for joint in &sandbox.world.joints {
        joint_picture::draw(&mut drawing, view, joint, &joint.bodies().map(pose));
    }
    stage(k, view, &mut toys.boxes, &mut drawing);
    drawing.world = toys.into_batches();
    SandboxOverlay { sandbox, k, view, drawing: &mut drawing, posed: &posed }.draw();
    if !view.shows_engine {
        return drawing;
    }
    drawing.readout(series::bodies::QUANTITY, sandbox.world.bodies.len() as f64);
    drawing.readout(series::contacts::QUANTITY, sandbox.report.contacts);
    if k.solver == SolverKind::Rigid {
        let free =
            sandbox.world.bodies.iter().filter(|body| body.body_type == BodyType::Dynamic).count() as u32;
        let rigid = sandbox.report.rigid_bodies.min(free);
        let counts =
            [(series::rigid_bodies::QUANTITY, rigid), (series::swept_bodies::QUANTITY, free - rigid)];
        counts
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .for_each(|(solver, count)| drawing.readout(solver, count));
    }
    drawing
}

/// Tells whether a body, or else the floor, has no friction with anything. Nothing has while a friction is hidden.
fn smoothness(
    sandbox: &Sandbox,
    k: &SandboxConstants,
    view: &View,
) -> impl Fn(Option<&Body>) -> bool + use<> {
    let names: Vec<_> = sandbox.trackers.iter().filter_map(|it| it.name.clone()).collect();
    let is_hidden = view.hidden.covers_for(&formulas::pair_friction::QUANTITY, &names);
    let grips = |it: Material| it.friction > Some(0.0) || it.static_friction > Some(0.0);
    let nothing_grips = k.friction == 0.0
        && k.settings().static_friction == 0.0
        && !sandbox.world.bodies.iter().any(|body| grips(body.material));
    move |body| {
        let is_ice = body.is_some_and(|body| body.material.friction == Some(0.0) && !grips(body.material));
        !is_hidden && (nothing_grips || is_ice)
    }
}

/// A gleam of ice just inside a face that runs from left to right.
fn polish(drawing: &mut Drawing, view: &View, face @ [left, right]: [DVec2; 2]) {
    let inwards = (left - right).normalize_or_zero().perp() * 1.5 / drawing.camera.points_per_unit(view);
    drawing.line(face.map(|at| at + inwards)).colour(ICE).width(3.0);
}

/// A shell is seen cut open, and a disc and a hoop face the viewer.
fn ball(toys: &mut Toys, body: &Body, radius: f64, kind: BallKind, colour: Rgb) {
    let flat = |depth: f64, colour| {
        Solid::new(body.position.extend(0.0), dvec3(2.0 * radius, 2.0 * radius, depth), colour)
    };
    let depth = toys.depth().min(radius);
    match kind {
        BallKind::Sphere => toys.ball(body.position, radius, colour),
        BallKind::Disc => toys.add(Mesh::disc(), flat(depth, colour)),
        BallKind::Hoop => toys.add(Mesh::hoop(), flat(depth, colour)),
        BallKind::Shell => {
            toys.add(Mesh::hoop(), flat(depth, colour));
            toys.ball(body.position, 0.82 * radius, colour.towards(toy::BLACK, 0.6));
        }
    }
}

/// Short blocks, whose inner faces touch the circle.
fn arc(toys: &mut Toys, body: &Body, radius: f64, [from, to]: [f64; 2], colour: Rgb) {
    let count = ((to - from) / 0.02).ceil();
    let (turn, thickness) = ((to - from) / count, Shape::ARC_THICKNESS);
    for piece in 0..count as u32 {
        let angle = body.angle + from + (f64::from(piece) + 0.5) * turn;
        let centre = body.position + DVec2::from_angle(angle) * (radius + thickness / 2.0);
        let size = dvec3(thickness, 1.3 * turn * (radius + thickness), toys.depth());
        toys.boxes.push(Solid::new(centre.extend(0.0), size, colour).turned(DQuat::from_rotation_z(angle)));
    }
}

/// Inside a step, a body shows how fast it is still falling.
fn colour(sandbox: &Sandbox, body: &Body) -> Rgb {
    let Some(falling) = sandbox.inside_step else { return sandbox.colours[body.id.0 as usize] };
    toy::BLUE.towards(toy::ORANGE, clamp(-body.velocity.y / falling, 0.0, 1.0))
}

/// The backdrop with its grid, the floor and the walls.
fn stage(k: &SandboxConstants, view: &View, boxes: &mut Vec<Solid>, drawing: &mut Drawing) {
    let (theme, rim, camera) = (view.theme, rim(k), drawing.camera);
    let (seen_min, seen_max) = (camera.on_plane(DVec2::NEG_ONE), camera.on_plane(DVec2::ONE));
    let (min, max) = if k.walls {
        (DVec2::ZERO, k.arena().size)
    } else {
        let spare = if k.view == SandboxViewpoint::Flat { rim } else { seen_max.x - seen_min.x };
        (
            dvec2(seen_min.x - spare, if k.floor { 0.0 } else { seen_min.y - spare }),
            seen_max.max(DVec2::Y * rim) + spare,
        )
    };
    let back = -(2.5 * rim).max(STUD_WIDTH * 1.6);
    let slab = |from: DVec2, to: DVec2| {
        Solid::between(from.extend(back), to.extend(-back), theme.ground).bevelled(rim / 5.0)
    };
    boxes.extend(k.floor.then(|| slab(min - dvec2(rim, 1.4 * rim), dvec2(max.x + rim, 0.0))));
    if k.walls {
        boxes.extend([
            slab(dvec2(-rim, 0.0), dvec2(0.0, max.y)),
            slab(dvec2(max.x, 0.0), max + DVec2::X * rim),
        ]);
        boxes.push(slab(dvec2(-rim, max.y), max + rim));
    }
    let sheet = |from: DVec2, to: DVec2, z: f64, colour| {
        Solid::between(from.extend(z - rim / 100.0), to.extend(z), colour).glowing(1.0)
    };
    if view.shows("grid") {
        let scale = camera.points_per_unit(view);
        let spacing = numbers::round_up_to_125(44.0 / scale);
        let (low, high) = if k.view == SandboxViewpoint::Flat {
            (min.max(seen_min), max.min(seen_max))
        } else {
            (min, max)
        };
        for axis in 0..2 {
            let first = (low[axis] / spacing).ceil() as i64;
            for line in (first..=(high[axis] / spacing).floor() as i64).take(400) {
                let (mut from, mut to, at) = (min, max, line as f64 * spacing);
                (from[axis], to[axis]) = (at - 0.5 / scale, at + 0.5 / scale);
                boxes.push(sheet(from, to, back + rim / 10.0, theme.backdrop.towards(theme.ground, 0.3)));
                if line % 2 == 0 && (axis == 0 || line > 0 && (max.y - at) * scale > 8.0) {
                    let (place, anchor) = match axis {
                        0 => (dvec3(at, -1.4 * rim, -back), Anchor::Below),
                        _ => (DVec3::new(low.x, at, back), Anchor::Right),
                    };
                    drawing
                        .label(place, anchor, numbers::with_unit(&numbers::show(at, 9), "m"))
                        .ink(Ink::Muted)
                        .width(11.0)
                        .fill(0.0);
                }
            }
        }
    }
    boxes.push(sheet(min, max, back, theme.backdrop));
}
