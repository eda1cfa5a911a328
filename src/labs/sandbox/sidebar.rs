//! The right side of the viewport, which the scene leaves to the energy bars and to one body drawn alone.

use glam::{DVec2, dvec2};

use super::{
    free_body::{FreeBody, force_scale},
    marks,
};
use crate::{
    draw::{Anchor, BARS_ROW, BARS_WIDTH, Camera, Drawing, Figure, ScreenRect, View},
    physics::Shape,
    schema::Rgb,
};

const MARGIN: f64 = 8.0;
const TITLE_HEIGHT: f64 = 26.0;
/// The room for one entry in the list of torques.
const TORQUE_CELL: DVec2 = dvec2(140.0, 19.0);

/// In points.
pub fn width(view: &View) -> f64 {
    let bars = if view.shows("energy") { BARS_WIDTH + 5.0 * MARGIN } else { 0.0 };
    let diagram = if view.shows("free_body") { 0.42 * view.size.x } else { 0.0 };
    bars.max(diagram).min(view.size.x / 2.0)
}

/// What is left for the scene and its labels.
pub fn scene_area(view: &View) -> ScreenRect {
    ScreenRect::between(-view.size / 2.0, view.size / 2.0 - dvec2(width(view), view.headroom))
}

/// Whether a point, from −1 to 1 across and up the viewport, lies on the free-body diagram's side.
pub fn covers(view: &View, at: DVec2) -> bool {
    view.shows("free_body") && (1.0 - at.x) * view.size.x / 2.0 < width(view)
}

/// A card under the energy bars, with the body enlarged. `turns` is whether torques mean anything.
pub fn draw_free_body(drawing: &mut Drawing, view: &View, subject: Option<(FreeBody, Rgb)>, turns: bool) {
    let half = view.size / 2.0;
    let bars =
        if drawing.bars.is_empty() { 0.0 } else { BARS_ROW * (drawing.bars.len() + 1) as f64 + 4.0 * MARGIN };
    let (min, max) =
        (dvec2(half.x - width(view), MARGIN - half.y), half - dvec2(0.0, view.headroom + bars) - MARGIN);
    let card = ScreenRect::between(min, max);
    // In points from the centre of the viewport.
    let mut frame = Drawing::new(Camera::with_scale(view, 1.0, DVec2::ZERO), view.theme.sky);
    frame.rectangle(card.centre, card.size / 2.0, 0.0).colour(view.theme.backdrop).fill(1.0);
    frame.rectangle(card.centre, card.size / 2.0, 0.0).colour(view.theme.ground).width(1.0);
    let Some((mut free, colour)) = subject else {
        frame.label(card.centre, Anchor::Centre, "Inspect a free body to see its forces");
        return drawing.add_inset(frame);
    };
    free.is_alone = true;
    let title = format!("Forces on {}", free.name);
    frame.label(dvec2(card.centre.x, max.y), Anchor::Below, title).width(15.0).fill(0.0);

    let shows_torques = turns && view.shows("torques");
    let torques = if shows_torques { free.torque_list() } else { Vec::new() };
    let columns = ((card.size.x / TORQUE_CELL.x) as usize).max(1);
    let header = TITLE_HEIGHT + TORQUE_CELL.y * torques.len().div_ceil(columns) as f64;
    for (index, (name, reading)) in torques.into_iter().enumerate() {
        let cell = dvec2(
            (index % columns) as f64 * card.size.x / columns as f64,
            ((index / columns) as f64 + 0.5) * TORQUE_CELL.y,
        );
        frame
            .measure(dvec2(min.x + cell.x, max.y - TITLE_HEIGHT - cell.y), Anchor::Right, &name, reading)
            .width(12.5)
            .fill(0.0);
    }

    let footer = if view.shows("net_force") { 0.16 * card.size.y } else { 0.0 };
    let area =
        ScreenRect::between(min + dvec2(0.0, footer) + MARGIN / 2.0, max - dvec2(MARGIN / 2.0, header));
    let (side, body) = (area.size.y.min(1.15 * area.size.x), free.body);
    let per_newton = force_scale([&free], 0.34 * side, 0.36 * side);
    if view.shows("net_force") {
        let arrows = free.net_arrows(per_newton);
        for (((name, reading), arrow), x) in free.net_readings().into_iter().zip(arrows).zip([-0.28, 0.28]) {
            let (foot, room) =
                (dvec2(card.centre.x + x * card.size.x, min.y), (footer - TITLE_HEIGHT).max(0.0));
            let middle = foot + DVec2::Y * (TITLE_HEIGHT + room.max(arrow.y.abs() + MARGIN) / 2.0);
            frame
                .arrow(middle - arrow / 2.0, middle + arrow / 2.0)
                .ink(reading.series.quantity.ink)
                .width(3.0);
            frame.measure(foot, Anchor::Above, name, reading).width(15.0);
        }
    }
    drawing.add_inset(frame);

    // A plank needs more of the card than a block, for its forces to be told apart.
    let half_size = body.shape.half_size();
    let is_long = half_size.max_element() > 3.0 * half_size.min_element();
    let radius = if let Shape::Ball { radius, .. } = body.shape { 1.2 * radius } else { half_size.length() };
    let to_pivot = if shows_torques { free.pivot.distance(body.position) } else { 0.0 };
    let scale = (side * if is_long { 0.38 } else { 0.15 } / radius).min(0.4 * side / to_pivot);
    let mut figure =
        Drawing::new(Camera::with_scale(view, scale, body.position - area.centre / scale), view.theme.sky);
    marks::outline(&mut figure, body, 0.0).colour(colour).fill(0.3);
    if view.shows("centre_of_mass") {
        marks::centre_of_mass(&mut figure, view, body.position, 6.0);
    }
    if shows_torques {
        free.draw_torques(&mut figure);
    }
    if view.shows("slope_components") {
        free.draw_components(&mut figure, per_newton);
    }
    free.draw_forces(&mut figure, per_newton);
    for label in figure.overlay.iter_mut().filter(|mark| matches!(mark.figure, Figure::Label { .. })) {
        label.width((side / 24.0).clamp(12.0, 15.0).round() as f32);
    }
    marks::arrange_labels(&mut figure, view, area, std::slice::from_ref(body));
    drawing.add_inset(figure);
}
