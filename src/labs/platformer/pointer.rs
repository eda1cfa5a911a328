//! Leading the player with the pointer, and painting tiles.

use glam::{DVec2, IVec2};

use super::{
    Platformer, PlatformerAction, PlatformerConstants,
    level::{PlatformerScene, TILES, Tile},
    picture,
};
use crate::{
    draw::{Gesture, Touch, View},
    geometry::Segment,
    lab::{Intent, Tool},
};

const PAINT: &str = "Drag to paint; drag with the right button to scroll";
pub const TOOLS: &[Tool] = &[
    Tool { key: "play", label: "Play", hint: "Hold the pointer ahead to run, and above to jump" },
    Tool { key: "ground", label: "Ground", hint: PAINT },
    Tool { key: "brick", label: "Brick", hint: PAINT },
    Tool { key: "stone", label: "Stone", hint: PAINT },
    Tool { key: "coin", label: "Coin", hint: PAINT },
    Tool { key: "erase", label: "Erase", hint: PAINT },
    Tool { key: "start", label: "Start", hint: "Click where the player is to start" },
];
pub const BRUSHES: [&str; 6] = ["ground", "brick", "stone", "coin", "erase", "start"];
const PAINTS: [Tile; 6] = [Tile::Ground, Tile::Brick, Tile::Stone, Tile::Coin, Tile::Air, Tile::Start];

pub fn brush(view: &View) -> Option<Tile> {
    BRUSHES.iter().position(|&key| key == view.tool).map(|index| PAINTS[index])
}

pub fn answer(
    lab: &Platformer,
    k: &PlatformerConstants,
    view: &mut View,
    gesture: Gesture,
) -> Intent<Platformer> {
    let shot = picture::Shot::new(lab, k, view);
    let point = shot.on_plane(gesture.at);
    match (brush(view), gesture.touch) {
        (None, Touch::Press | Touch::Drag { .. }) => {
            let offset = (point - lab.world.player.shape.centre) / k.cell;
            let steering = if offset.x.abs() < 0.5 { 0.0 } else { offset.x.signum() };
            let jump = offset.y > 1.5;
            if lab.lead != Some(super::Controls { steering, jump }) {
                return Intent::Act(PlatformerAction::Lead { steering, jump: jump.into() });
            }
        }
        (None, Touch::Release { .. }) => return Intent::Act(PlatformerAction::LetGo),
        (Some(tile), Touch::Press) => return paint(lab, k, tile, [point, point]),
        (Some(tile), Touch::Drag { by }) => {
            return paint(lab, k, tile, [shot.on_plane(gesture.at - by), point]);
        }
        (Some(_), Touch::Pan { by } | Touch::Orbit { by }) => {
            view.look.pan = shot.centre - shot.followed;
            view.look.shift(shot.on_plane(-by) - shot.centre);
        }
        (_, Touch::Zoom { factor }) => view.look.zoom = picture::zoom(view.look.zoom * factor),
        _ => {}
    }
    Intent::Nothing
}

fn paint(
    lab: &Platformer,
    k: &PlatformerConstants,
    tile: Tile,
    [from, to]: [DVec2; 2],
) -> Intent<Platformer> {
    let level = lab.world.level.clone();
    let stroke = Segment::new(if tile == Tile::Start { to } else { from } / k.cell, to / k.cell);

    let is_new =
        |cell: &IVec2| level.contains(*cell) && ![tile, Tile::Start].contains(&level.original(*cell));
    let cells: Vec<IVec2> = stroke.cells().map(|(cell, _)| cell).filter(is_new).collect();
    if cells.is_empty() {
        return Intent::Nothing;
    }
    Intent::Edit(Box::new(move |scene: &mut PlatformerScene| {
        scene.map = TILES.write(level.size(), |cell| match level.original(cell) {
            _ if cells.contains(&cell) => tile,
            Tile::Start if tile == Tile::Start => Tile::Air,
            other => other,
        })
    }))
}
