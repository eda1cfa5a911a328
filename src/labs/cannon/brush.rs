//! Painting ground, and digging it away.

use glam::DVec2;

use super::{
    scene::{BrushStroke, CannonScene, FIELD},
    terrain::Terrain,
};
use crate::{
    draw::{Camera, Gesture, Touch, View},
    lab::Edit,
};

pub const TOOLS: [&str; 2] = ["ground", "dig"];

/// In metres. Zooming in gives a finer brush.
pub fn radius(view: &View) -> f64 {
    (40.0 / view.look.zoom).round().clamp(4.0, 100.0) / 10.0
}

pub fn paint(terrain: &Terrain, camera: &Camera, view: &View, gesture: Gesture) -> Option<Edit<CannonScene>> {
    let place = |at: DVec2| (camera.on_plane(at).clamp(DVec2::ZERO, FIELD) * 10.0).round() / 10.0;
    let (to, digs, radius) = (place(gesture.at), view.tool == TOOLS[1], radius(view));
    let is_new = match gesture.touch {
        Touch::Press => true,
        Touch::Drag { .. } => false,
        _ => return None,
    };
    let last = terrain.scene.strokes.last().filter(|it| !is_new && it.digs == digs && it.radius == radius);
    if last.and_then(|it| it.points.last()).is_some_and(|point| point.distance(to) < radius / 4.0) {
        return None;
    }
    let (goes_on, ground) = (last.is_some(), terrain.scene.ground.clone());
    Some(Box::new(move |scene| {
        // The seed's hills must stay under the paint.
        scene.ground = ground;
        // Craters are cut last, and would eat the new ground.
        let dug = scene.craters.drain(..).map(|crater| BrushStroke {
            points: vec![crater.position.clamp(DVec2::ZERO, FIELD)],
            radius: crater.radius.max(BrushStroke::FINEST),
            digs: true,
        });
        scene.strokes.extend(dug);
        match scene.strokes.last_mut().filter(|_| goes_on) {
            Some(stroke) => stroke.points.push(to),
            None => scene.strokes.push(BrushStroke { points: vec![to], radius, digs }),
        }
    }))
}
