//! Marks that the scene and the free-body diagram share.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec2;

use crate::{
    draw::{Drawing, Figure, Mark, ScreenRect, View},
    physics::{Body, BodyType, Shape},
    schema::toy,
};

/// `gap` metres outside the body.
pub fn outline<'a>(drawing: &'a mut Drawing, body: &Body, gap: f64) -> &'a mut Mark {
    match body.shape {
        Shape::Brick { half_size } => drawing.rectangle(body.position, half_size + gap, body.angle),
        Shape::Ball { radius, .. } => drawing.circle(body.position, radius + gap),
        Shape::Wedge { .. } => {
            drawing.polygon(body.shape.corners().iter().map(|&at| body.pose().to_world(at)))
        }
        Shape::Arc { radius, from, to } => drawing.curve(64, |share| {
            body.pose().to_world(DVec2::from_angle(from + (to - from) * share) * (radius - gap))
        }),
    }
}

/// The quartered circle, with a radius in points.
pub fn centre_of_mass(drawing: &mut Drawing, view: &View, at: DVec2, radius: f64) {
    let reach = radius / drawing.camera.points_per_unit(view);
    drawing.dot(at).colour(toy::BLACK).width(radius as f32 + 1.2);
    for start in [0.0, PI] {
        let rim =
            (0..=6).map(|piece| at + DVec2::from_angle(start + FRAC_PI_2 * f64::from(piece) / 6.0) * reach);
        drawing.polygon(rim.chain([at])).colour(toy::WHITE).width(0.0).fill(1.0);
    }
}

/// Puts the labels on top, clear of each other and, where there is room, of the arrows and the free ones of `bodies`.
pub fn arrange_labels(drawing: &mut Drawing, view: &View, area: ScreenRect, bodies: &[Body]) {
    drawing.overlay.sort_by_key(|mark| matches!(mark.figure, Figure::Label { .. }));
    let arrows = drawing.overlay.iter().filter_map(|mark| match mark.figure {
        Figure::Arrow { from, to } if from != to => Some([from, to]),
        _ => None,
    });
    let diagonals = bodies.iter().filter(|body| body.body_type != BodyType::Static).flat_map(|body| {
        let corner = body.shape.half_size() * if let Shape::Brick { .. } = body.shape { 0.9 } else { 0.6 };
        [corner, corner.with_x(-corner.x)]
            .map(|end| [end, -end].map(|at| body.pose().to_world(at).extend(0.0)))
    });
    let lines: Vec<_> = arrows.chain(diagonals).collect();
    drawing.spread_labels_in(view, area, &lines);
}
