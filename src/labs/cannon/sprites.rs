//! What the match and the range both draw: a cannon, a shot, and their vectors.

use glam::{DVec2, dvec2};

use super::{
    CannonConstants,
    formulas::{aim_angle, aim_speed},
    series::shell_y,
    shell::{Aim, Shot},
};
use crate::{
    draw::{Anchor, Drawing, Mark, View},
    formula::{Probe, math::mix},
    labs::arcade::Stage,
    schema::{Ink, Reading, Rgb, toy},
};

/// The length of an acceleration's arrow, in points for each m/s².
const ACCELERATION_SCALE: f64 = 6.0;

/// Its barrel turns about `pivot`, and its wheels reach `size` below that.
pub fn cannon(stage: &mut Stage, pivot: DVec2, size: f64, degrees: f64, colour: Rgb) {
    let (angle, steel) = (degrees.to_radians(), stage.by_theme(toy::BLACK, toy::GREY));
    let mut part = |offset: DVec2, extent: DVec2, angle: f64, colour: Rgb| {
        stage.foreground_rect(pivot + offset * size, extent * size, angle, colour, 1.0);
    };
    part(DVec2::from_angle(angle) * 0.85, dvec2(1.7, 0.38), angle, steel);
    part(DVec2::from_angle(angle) * 1.62, dvec2(0.26, 0.54), angle, steel);
    part(dvec2(0.0, -0.78), dvec2(2.1, 0.44), 0.0, steel);
    for x in [-0.7, 0.0, 0.7] {
        part(dvec2(x, -0.78), dvec2(0.24, 0.22), 0.0, toy::WHITE);
    }
    for x in [-0.9, 0.9] {
        part(dvec2(x, -0.02), dvec2(0.36, 0.2), 0.0, colour.towards(toy::BLACK, 0.2));
    }
    part(dvec2(0.0, -0.36), dvec2(2.4, 0.54), 0.0, colour);
    part(dvec2(0.0, 0.14), dvec2(1.1, 0.6), 0.0, colour.towards(toy::WHITE, 0.2));
}

/// The launch velocity and its two parts. `per_speed` is the arrow's length for each m/s.
pub fn launch(from: DVec2, aim: Aim, velocity_scale: f64, view: &View, drawing: &mut Drawing) {
    let arrow = aim.velocity(Probe::OFF) * velocity_scale;
    let (tip, corner) = (from + arrow, from + arrow.with_y(0.0));
    drawing.line([from, corner, tip]).ink(Ink::Blue).width(1.2).dashed();
    drawing.arrow(from, tip).ink(Ink::Blue);
    // Back from the tip, since the shot flies on through it.
    let back = DVec2::NEG_X * 28.0 * arrow.x.signum() / drawing.camera.points_per_unit(view);
    drawing.measure(tip + back, Anchor::Above, "v", Reading::new(aim_speed::QUANTITY, aim.speed)).width(12.0);
    let side = if arrow.x < 0.0 { Anchor::Left } else { Anchor::Right };
    drawing
        .measure(corner.lerp(tip, 0.35), side, "θ", Reading::new(aim_angle::QUANTITY, aim.angle))
        .width(12.0);
}

/// Gravity, the wind and the drag at a velocity, as arrows from one point.
pub fn forces(
    k: &CannonConstants,
    from: DVec2,
    wind: DVec2,
    velocity: DVec2,
    view: &View,
    drawing: &mut Drawing,
) {
    let point = 1.0 / drawing.camera.points_per_unit(view);
    let drag = -k.drag * velocity.length() * velocity;
    for (pull, name, ink) in
        [(DVec2::NEG_Y * k.gravity, "g", Ink::Purple), (wind, "w", Ink::Green), (drag, "drag", Ink::Red)]
    {
        if pull != DVec2::ZERO {
            let tip = from + (pull * ACCELERATION_SCALE).clamp_length_max(120.0) * point;
            drawing.arrow(from, tip).ink(ink).width(2.0);
            drawing
                .label(tip + pull.normalize_or_zero() * point, Anchor::beyond(pull), name)
                .ink(ink)
                .fill(0.0);
        }
    }
}

pub fn trail<'a>(shot: &Shot, view: &View, drawing: &'a mut Drawing) -> &'a mut Mark {
    // The shell is drawn between two steps, so it may not have reached the last sample yet.
    let places = &shot.trail[..(shot.trail.len() - 1).max(1)];
    drawing
        .line(places.iter().copied().chain([mix(shot.previous, shot.shell.position, view.blend)]))
        .shown_in_ghost()
}

/// The path so far, and the shell with what acts on it.
pub fn flight(
    k: &CannonConstants,
    shot: &Shot,
    wind: DVec2,
    velocity_scale: f64,
    view: &View,
    drawing: &mut Drawing,
) {
    trail(shot, view, drawing).ink(Ink::Red).width(2.0).opacity(if shot.is_flying() { 0.9 } else { 0.7 });
    let at = mix(shot.previous, shot.shell.position, view.blend);
    let top = drawing.visible_bounds().1.y - view.headroom / drawing.camera.points_per_unit(view);
    if !shot.is_flying() {
        return;
    } else if at.y > top {
        let reading = Reading::new(shell_y::QUANTITY, at.y);
        drawing.measure(at.with_y(top), Anchor::Below, "▲ y", reading);
    } else if view.shows("vectors") {
        drawing.arrow(at, at + shot.shell.velocity * velocity_scale).ink(Ink::Blue).width(2.0);
        forces(k, at, wind, shot.shell.velocity, view, drawing);
    }
    drawing.dot(at).width(4.5).shown_in_ghost();
}
