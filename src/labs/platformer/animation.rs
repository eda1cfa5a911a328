//! The player's sprite sheet, and which of its frames is shown.

use glam::{DVec2, dvec2};

use super::{
    PlatformerConstants, formulas,
    sprites::{self, RobotPose},
    state::Platformer,
    world::LevelOutcome,
};
use crate::{
    draw::Anchor,
    formula::Probe,
    labs::arcade::Stage,
    schema::{Ink, seconds},
};

const fn pose(swing: f64, lift: f64) -> RobotPose {
    RobotPose { swing, lift, has_eyes_shut: false }
}

pub const SHEET: [RobotPose; 11] = [
    pose(0.6, 0.0),
    RobotPose { has_eyes_shut: true, ..pose(0.6, 0.0) },
    pose(1.0, 0.0),
    pose(0.5, 0.0),
    pose(-0.5, 0.0),
    pose(-1.0, 0.0),
    pose(-0.5, 0.25),
    pose(0.5, 0.25),
    pose(0.9, 0.45),
    pose(-0.9, 0.3),
    RobotPose { has_eyes_shut: true, ..pose(1.2, 0.5) },
];

/// A run of frames in the sheet.
#[derive(Clone, Copy)]
struct Animation {
    name: &'static str,
    first: usize,
    frames: usize,
}

const STAND: Animation = Animation { name: "stand", first: 0, frames: 1 };
const BLINK: Animation = Animation { name: "blink", first: 1, frames: 1 };
const RUN: Animation = Animation { name: "run", first: 2, frames: 6 };
const RISE: Animation = Animation { name: "rise", first: 8, frames: 1 };
const FALL: Animation = Animation { name: "fall", first: 9, frames: 1 };
const HURT: Animation = Animation { name: "hurt", first: 10, frames: 1 };

/// Its place in the sheet.
pub fn frame(lab: &Platformer, k: &PlatformerConstants, probe: Probe) -> usize {
    let player = &lab.world.player;
    let animation = match player.grounded {
        _ if lab.world.outcome == Some(LevelOutcome::Caught) => HURT,
        false if player.velocity.y > 0.0 => RISE,
        false => FALL,
        true if player.previous.x != player.shape.centre.x => RUN,
        true if seconds(lab.steps) % 3.0 > 2.88 => BLINK,
        true => STAND,
    };
    let forwards = player.facing * player.shape.centre.x;
    formulas::frame(probe, k, animation.first as f64, forwards, animation.frames as f64) as usize
}

/// The whole sheet, below the top `headroom` points of the view, with one frame picked out.
pub fn draw_sheet(stage: &mut Stage, headroom: f64, shown: usize) {
    let (view, (min, max)) = (stage.view, stage.visible_bounds());
    let point = (max.x - min.x) / view.size.x;
    let side = (view.size.x / 15.0).min(view.size.y / 7.5) * point;
    let (cell, caption) = (dvec2(1.0, 1.15) * side, 15.0 * point);
    let size = dvec2(cell.x * SHEET.len() as f64, cell.y + 2.0 * caption);
    let centre = dvec2(f64::midpoint(min.x, max.x), max.y - (headroom + 10.0) * point - size.y / 2.0);
    let middle = |frame: f64| centre + DVec2::X * ((frame + 0.5) * cell.x - size.x / 2.0);
    let to_caption = DVec2::Y * (cell.y + caption) / 2.0;
    let is_hidden = view.hidden.covers(&formulas::frame::QUANTITY.into());

    stage.foreground_rect(centre, size + 8.0 * point, 0.0, view.theme.panel, 0.9);
    for (index, &pose) in SHEET.iter().enumerate() {
        let (at, is_shown) = (middle(index as f64), index == shown && !is_hidden);
        stage.foreground_rect(at, cell - 3.0 * point, 0.0, view.theme.control, 1.0);
        sprites::robot(stage, at, dvec2(0.3, 0.45) * side, pose);
        if is_shown {
            stage.drawing.rectangle(at, cell / 2.0 - point, 0.0).ink(Ink::Orange).width(2.5);
        }
        let ink = if is_shown { Ink::Orange } else { Ink::Muted };
        stage
            .drawing
            .label(at - to_caption, Anchor::Centre, index.to_string())
            .ink(ink)
            .width(11.0)
            .fill(0.0);
    }
    for Animation { name, first, frames } in [STAND, BLINK, RUN, RISE, FALL, HURT] {
        let [from, to] = [first, first + frames - 1].map(|frame| middle(frame as f64) + to_caption);
        let at = from.midpoint(to);
        stage.drawing.label(at, Anchor::Centre, name).width(11.0).fill(0.0);
        for (end, inwards) in [(from, 1.0), (to, -1.0)].into_iter().filter(|_| frames > 1) {
            let along = DVec2::X * inwards * side;
            stage.drawing.line([end - 0.4 * along, at - 0.5 * along]).ink(Ink::Muted).width(1.0);
        }
    }
}
