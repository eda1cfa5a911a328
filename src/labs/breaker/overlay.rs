//! The game's math, drawn on the court.

use glam::{DVec2, dvec2};

use super::{
    BreakerConstants,
    ball::{BrickHit, PADDLE_TOP, PredictedPath},
    formulas,
    layout::{PANEL_WIDTH, RIM, brick_colour},
    state::Breaker,
    wall::FIELD,
};
use crate::{
    draw::{Anchor, Drawing},
    formula::Probe,
    geometry::contact,
    lab::Overlay,
    labs::arcade::Stage,
    schema::{Ink, Quantity, Reading},
};

pub const OVERLAYS: &[Overlay] = &[
    Overlay { key: "contact", label: "Closest point and overlaps", on_at_start: true },
    Overlay { key: "fan", label: "The paddle's angles", on_at_start: true },
    Overlay { key: "path", label: "Predicted path", on_at_start: true },
];

/// The ball and the paddle are given as they are drawn, between two steps.
pub fn draw(breaker: &Breaker, k: &BreakerConstants, (centre, paddle_x): (DVec2, f64), stage: &mut Stage) {
    if stage.view.shows("fan") {
        fan(k, paddle_x, &mut stage.drawing);
    }
    if stage.view.shows("path") && breaker.is_in_play() {
        path(breaker, k, centre, &mut stage.drawing);
    }
    if stage.view.shows("contact") {
        closest_point(breaker, centre, &mut stage.drawing);
        magnify(breaker, k, stage);
    }
}

/// Where the ball leaves the paddle from a place on it, and which way.
fn rebound_ray(k: &BreakerConstants, paddle_x: f64, offset: f64) -> (DVec2, DVec2) {
    let from = dvec2(paddle_x + offset * k.paddle_width / 2.0, PADDLE_TOP + k.ball_radius);
    (from, formulas::rebound(Probe::OFF, k, 1.0, offset))
}

fn fan(k: &BreakerConstants, paddle_x: f64, drawing: &mut Drawing) {
    for ray in -3..=3 {
        let (from, direction) = rebound_ray(k, paddle_x, f64::from(ray) / 3.0);
        drawing.line([from, from + 36.0 * direction]).ink(Ink::Orange).width(1.5).opacity(0.55);
    }
}

fn path(breaker: &Breaker, k: &BreakerConstants, centre: DVec2, drawing: &mut Drawing) {
    let PredictedPath { mut path, landing } = PredictedPath::new(k, breaker.ball, breaker.wall.clone());
    // From the far end, so that the dashes stay still as the path gets shorter.
    path[0] = centre;
    path.reverse();
    let end = path[0];
    drawing.line(path).ink(Ink::Muted).width(1.3).opacity(0.75).dashed();
    let Some(landing) = landing.filter(|_| centre.y > PADDLE_TOP) else { return };
    let will_return = (landing - breaker.paddle).abs() <= k.paddle_width / 2.0 + k.ball_radius;
    drawing.circle(end, k.ball_radius).ink(if will_return { Ink::Orange } else { Ink::Red }).width(1.5);
    if will_return {
        let offset = formulas::paddle_offset(Probe::OFF, k, landing, breaker.paddle);
        drawing.arrow(end, end + 75.0 * rebound_ray(k, breaker.paddle, offset).1).ink(Ink::Orange);
    }
}

/// On the nearest brick, once the ball is near it.
fn closest_point(breaker: &Breaker, centre: DVec2, drawing: &mut Drawing) {
    const REACH: f64 = 90.0;
    let bricks = breaker.wall.near(centre, REACH).map(|cell| breaker.wall.rect(cell));
    let points = bricks.map(|brick| contact::closest_point(Probe::OFF, centre, brick.min(), brick.max()));
    if let Some(closest) =
        points.min_by(|a, b| a.distance_squared(centre).total_cmp(&b.distance_squared(centre)))
    {
        drawing.line([centre, closest]).ink(Ink::Purple).width(1.5);
        drawing.dot(closest).ink(Ink::Purple);
    }
}

/// The overlaps are a pixel or two, so the last hit is shown in a lens.
fn magnify(breaker: &Breaker, k: &BreakerConstants, stage: &mut Stage) {
    const HALF: f64 = 80.0;
    let (theme, middle) = (stage.view.theme, dvec2(FIELD.x + (PANEL_WIDTH + RIM) / 2.0, 335.0));
    stage.drawing.label(middle.with_y(440.0), Anchor::Centre, "Last hit").ink(Ink::Muted).fill(0.0);
    stage.flat_rect(middle - HALF - 2.0, middle + HALF + 2.0, theme.ground);
    stage.flat_rect(middle - HALF, middle + HALF, theme.backdrop);
    let Some(hit @ BrickHit { brick, centre, closest, overlap, .. }) = breaker.last_hit else { return };

    let scale = 0.5 * HALF / k.ball_radius;
    let focus = centre.midpoint(closest);
    let lens =
        |point: DVec2| middle + ((point - focus) * scale).clamp(DVec2::splat(-HALF), DVec2::splat(HALF));
    let colour = theme.backdrop.towards(brick_colour(breaker.level, hit.cell), 0.55);
    stage.flat_rect(lens(brick.min()), lens(brick.max()), colour);
    // Each overlap runs from the square's side to the face of the brick that the ball could leave by.
    let outwards = (centre - brick.centre).signum();
    let inner = centre - outwards * k.ball_radius;
    let (low, high) = (lens(inner), lens(inner + outwards * overlap));
    let drawing = &mut stage.drawing;
    drawing.circle(lens(centre), k.ball_radius * scale).fill(0.12).width(1.5);
    drawing
        .rectangle(lens(centre), DVec2::splat(k.ball_radius * scale), 0.0)
        .ink(Ink::Muted)
        .width(1.0)
        .dashed();
    drawing.line([low, low.with_x(high.x)]).ink(Ink::Blue).width(3.0);
    drawing.line([low, low.with_y(high.y)]).ink(Ink::Green).width(3.0);
    drawing.line([lens(centre), lens(closest)]).ink(Ink::Purple).width(1.5);
    drawing.dot(lens(closest)).ink(Ink::Purple);
    let way_out = DVec2::AXES[hit.axis()] * outwards;
    drawing.arrow(lens(centre), lens(centre) + 0.65 * HALF * way_out);

    let below = |line: f64| middle - DVec2::Y * (HALF + 22.0 + 26.0 * line);
    let overlaps = [("across", contact::overlap_x::QUANTITY), ("up", contact::overlap_y::QUANTITY)];
    for (axis, (name, quantity)) in overlaps.into_iter().enumerate() {
        let reading = Reading::new(Quantity { unit: "px", ..quantity }, overlap[axis]);
        drawing.measure(below(axis as f64), Anchor::Centre, name, reading).fill(0.0);
    }
    let verdict = ["bounces sideways", "bounces up or down"][hit.axis()];
    drawing.label(below(2.0), Anchor::Centre, verdict).width(12.0).fill(0.0);
}
