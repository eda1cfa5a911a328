//! The game's math, drawn on the field.

use glam::{DVec2, dvec2};

use super::{
    RunnerConstants,
    course::Obstacle,
    formulas,
    planner::{self, Impossibility, Manoeuvre, TakeOffWindow},
    player::{self, CollisionResult},
    state::{RunPhase, Runner},
    tween::Tween,
};
use crate::{
    draw::{Anchor, Drawing},
    formula::Probe,
    lab::Overlay,
    labs::arcade::Stage,
    schema::{Ink, Reading},
};

pub const OVERLAYS: &[Overlay] = &[
    Overlay { key: "arc", label: "Jump arc and take-off window", on_at_start: true },
    Overlay { key: "boxes", label: "Outer and inner boxes", on_at_start: true },
];

/// Arcs and windows are drawn for the point between the duck's feet.
const FEET: f64 = player::X + 17.0;

pub fn draw(runner: &Runner, k: &RunnerConstants, tween: &Tween, stage: &mut Stage, probe: Probe) {
    let (view, drawing) = (stage.view, &mut stage.drawing);
    let apex = Reading::new(formulas::apex::QUANTITY, formulas::apex(probe, k));
    formulas::apex_time(probe, k);
    match planner::plan(probe, k, &runner.course, tween.pace) {
        // An obstacle that cannot be cleared is explained whatever is switched on.
        Some((next, Manoeuvre::Jump(window, impossibility)))
            if view.shows("arc") || impossibility.is_some() =>
        {
            let top = take_off(k, tween, next, window, impossibility.is_none(), drawing);
            if let Some(impossibility) = impossibility {
                explain(k, tween, top, window, impossibility, drawing);
            }
        }
        Some((next, manoeuvre @ (Manoeuvre::Duck | Manoeuvre::RunUnder))) if view.shows("arc") => {
            let words = if matches!(manoeuvre, Manoeuvre::Duck) { "duck" } else { "run under" };
            drawing
                .label(tween.collider_of(next).outer().centre.with_y(-12.0), Anchor::Below, words)
                .ink(Ink::Green);
        }
        None if view.shows("arc") && runner.phase == RunPhase::Waiting => {
            let top = arc(k, tween, FEET, tween.pace, Ink::Orange, drawing);
            drawing.measure(top, Anchor::Above, "apex", apex);
        }
        _ => {}
    }
    if view.shows("boxes") {
        boxes(runner, k, tween, view.paused, drawing);
    }
}

/// A held jump from x = `from`, as it passes things that come at `speed`. Returns its top.
fn arc(k: &RunnerConstants, tween: &Tween, from: f64, speed: f64, ink: Ink, drawing: &mut Drawing) -> DVec2 {
    let point = |share: f64| {
        let frames = 2.0 * formulas::apex_time(Probe::OFF, k) * share;
        dvec2(from + speed * frames, formulas::next_height(Probe::OFF, k, 0.0, k.take_off, frames))
    };
    drawing.curve(40, point).colour(tween.inks().ink(ink)).width(1.6).dashed();
    point(0.5)
}

/// The stretch of ground to jump from, and the jump from its middle. Returns that jump's top.
fn take_off(
    k: &RunnerConstants,
    tween: &Tween,
    next: &Obstacle,
    window: TakeOffWindow,
    is_possible: bool,
    drawing: &mut Drawing,
) -> DVec2 {
    let speed = next.closing_speed(tween.pace);
    let ground = |frames: f64| dvec2(FEET + speed * (frames + tween.lag), -5.5);
    let ink = if is_possible { Ink::Green } else { Ink::Red };
    if is_possible {
        drawing
            .line([ground(window.earliest), ground(window.latest)])
            .colour(tween.inks().ink(ink))
            .width(6.0);
        let reading = Reading::new(formulas::window::QUANTITY, window.milliseconds(Probe::OFF));
        let at = dvec2(ground(window.middle()).x.max(FEET), -12.0);
        drawing.measure(at, Anchor::Below, "take off", reading).width(12.0);
    }
    arc(k, tween, ground(window.middle()).x, speed, ink, drawing)
}

/// `top` is that of the best jump there is.
fn explain(
    k: &RunnerConstants,
    tween: &Tween,
    top: DVec2,
    window: TakeOffWindow,
    impossibility: Impossibility,
    drawing: &mut Drawing,
) {
    let words = match impossibility {
        Impossibility::Height => "Impossible: the jump peaks below the height needed",
        Impossibility::Width => "Impossible: the jump comes down before the obstacle has passed",
        Impossibility::Spacing => "Impossible: no time to land between these two, and too far for one jump",
    };
    drawing
        .label(dvec2(k.field_width / 2.0, -50.0), Anchor::Centre, words)
        .ink(Ink::Red)
        .width(14.0)
        .fill(0.95);
    if impossibility != Impossibility::Height {
        let reading = Reading::new(formulas::window::QUANTITY, window.milliseconds(Probe::OFF));
        drawing.measure(top.with_y(-12.0), Anchor::Below, "take-off window", reading).ink(Ink::Red);
        return;
    }
    let levels = [
        ("apex", Reading::new(formulas::apex::QUANTITY, top.y), Anchor::Below),
        ("needs", Reading::new(formulas::clearance::QUANTITY, window.clearance), Anchor::Above),
    ];
    for (name, level, anchor) in levels {
        // Ahead of the duck, even once the jump is behind it.
        let end = dvec2(top.x.max(FEET) + 90.0, level.value);
        drawing.line([end.with_x(top.x), end]).colour(tween.inks().ink(level.series.quantity.ink));
        drawing.measure(end, anchor, name, level);
    }
}

/// The inner boxes light up only while the outer ones overlap, since only then are they tested. A paused
/// picture has them faintly.
fn boxes(runner: &Runner, k: &RunnerConstants, tween: &Tween, is_paused: bool, drawing: &mut Drawing) {
    let (inks, is_close) = (tween.inks(), runner.collision != CollisionResult::Apart);
    let on_the_field = runner.course.ahead().filter(|obstacle| obstacle.x < k.field_width);
    for collider in on_the_field.take(2).map(|obstacle| tween.collider_of(obstacle)).chain([tween.player]) {
        let outer = collider.outer();
        drawing
            .rectangle(outer.centre, outer.half_size, 0.0)
            .colour(inks.ink(Ink::Blue))
            .width(1.0)
            .opacity(0.7);
        let opacity = if is_close { 1.0 } else { 0.4 };
        for part in collider.boxes().filter(|_| is_close || is_paused) {
            drawing.rectangle(part.centre, part.half_size, 0.0).colour(inks.text).width(1.0).opacity(opacity);
        }
    }
    let (words, ink) = match runner.collision {
        CollisionResult::Apart => ("Phase 1: the outer boxes are apart", Ink::Blue),
        CollisionResult::OuterOnly => ("Phase 2: no inner boxes overlap", Ink::Orange),
        CollisionResult::Crash(ours, theirs) => {
            for part in [ours, theirs] {
                drawing.rectangle(part.centre, part.half_size, 0.0).colour(inks.ink(Ink::Red)).fill(0.5);
            }
            ("Phase 2: two inner boxes overlap", Ink::Red)
        }
    };
    drawing.label(dvec2(4.0, -72.0), Anchor::Right, words).ink(ink).width(12.0).fill(0.9);
}
