//! Leading the player with the pointer, and painting tiles.

use glam::{DVec2, IVec2};

use super::{
    PlatformerConstants,
    camera::{FollowCamera, clamp_zoom},
    level::{PlatformerScene, TILES, TileKind},
    state::{Platformer, PlatformerAction},
    tools::brush,
    world::PlatformerInput,
};
use crate::{
    draw::{Gesture, Touch, View},
    geometry::Segment,
    lab::Intent,
};

pub fn handle_gesture(
    lab: &Platformer,
    k: &PlatformerConstants,
    view: &mut View,
    gesture: Gesture,
) -> Intent<Platformer> {
    let camera = FollowCamera::new(lab, k, view);
    let point = camera.on_plane(gesture.at);
    match (brush(view), gesture.touch) {
        (None, Touch::Press | Touch::Drag { .. }) => {
            let offset = (point - lab.world.player.shape.centre) / k.cell;
            let steering = if offset.x.abs() < 0.5 { 0.0 } else { offset.x.signum() };
            let jump = offset.y > 1.5;
            if lab.pointer_input != Some(PlatformerInput { steering, jump }) {
                return Intent::Act(PlatformerAction::Lead { steering, jump: jump.into() });
            }
        }
        (None, Touch::Release { .. }) => return Intent::Act(PlatformerAction::LetGo),
        (Some(tile), Touch::Press) => return paint(lab, k, tile, [point, point]),
        (Some(tile), Touch::Drag { by }) => {
            return paint(lab, k, tile, [camera.on_plane(gesture.at - by), point]);
        }
        (Some(_), Touch::Pan { by } | Touch::Orbit { by }) => {
            view.look.pan = camera.centre - camera.followed;
            view.look.shift(camera.on_plane(-by) - camera.centre);
        }
        (_, Touch::Zoom { factor }) => view.look.zoom = clamp_zoom(view.look.zoom * factor),
        _ => {}
    }
    Intent::Nothing
}

fn paint(
    lab: &Platformer,
    k: &PlatformerConstants,
    tile: TileKind,
    [from, to]: [DVec2; 2],
) -> Intent<Platformer> {
    let (level, index) = (lab.world.level.clone(), lab.level);
    let stroke = Segment::new(if tile == TileKind::Start { to } else { from } / k.cell, to / k.cell);

    let is_new =
        |cell: &IVec2| level.contains(*cell) && ![tile, TileKind::Start].contains(&level.original(*cell));
    let cells: Vec<IVec2> = stroke.cells().map(|(cell, _)| cell).filter(is_new).collect();
    if cells.is_empty() {
        return Intent::Nothing;
    }
    Intent::Edit(Box::new(move |scene: &mut PlatformerScene| {
        *scene.map_mut(index) = TILES.write(level.size(), |cell| match level.original(cell) {
            _ if cells.contains(&cell) => tile,
            TileKind::Start if tile == TileKind::Start => TileKind::Air,
            other => other,
        });
    }))
}
