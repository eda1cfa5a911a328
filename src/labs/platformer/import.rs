//! A level from another program's map.

use glam::ivec2;

use super::{
    PlatformerConstants,
    level::{LARGEST, PlatformerScene},
};
use crate::{
    lab::{CellRole, Imported, ImportedMap, MapFormat},
    schema::{Rgb, toy},
};

const AIR: u8 = b'.';
const START: u8 = b'S';
const SOLIDS: [u8; 3] = *b"#B=";

pub const FORMAT: MapFormat = MapFormat {
    roles: &[
        CellRole::new("air", AIR, Rgb::hex(0xcfe8ff))
            .written(".-0_", &["air", "sky", "background", "bg", "cloud", "deco", "-1"]),
        CellRole::new("ground", SOLIDS[0], toy::BROWN).written(
            "#1XxWw█▓■",
            &["ground", "wall", "colli", "solid", "platform", "terrain", "floor", "block"],
        ),
        CellRole::new("brick", SOLIDS[1], toy::ORANGE).written("BS", &["brick", "break"]),
        CellRole::new("stone", SOLIDS[2], toy::GREY).written("=?Q<>[]", &["stone", "pipe", "rock"]),
        CellRole::new("coin", b'o', toy::YELLOW).written("o*$C", &["coin", "gem"]).marked(0xffe000),
        CellRole::new("start", START, toy::RED)
            .written("SP@", &["start", "spawn", "player"])
            .marked(0x00e000)
            .unique(),
    ],
    padding: MapFormat::OPEN,
    largest: LARGEST,
    keeps_picture: false,
    overlays: &[],
    is_solid: |it| {
        it.is_cut_out
            || it.share < 0.5 && it.top_share < 0.5
            || it.colour.channels().max_element() < 0.2 && it.height < 0.5
    },
};

pub fn scene(imported: &ImportedMap, scene: &mut PlatformerScene, _: &mut PlatformerConstants) -> Imported {
    let mut cells = imported.cells.clone();
    let size = cells.size();
    let is_solid = |x, y| imported.cells.get(ivec2(x, y)).is_some_and(|letter| SOLIDS.contains(&letter));
    // The goal is the right edge, which a wall from top to bottom would shut off.
    let last = (0..size.x).rfind(|&x| !(0..size.y).all(|y| is_solid(x, y))).ok_or("the map has no air")?;
    let marks: Vec<_> = cells.cells().filter(|&(_, letter)| letter == START).map(|(cell, _)| cell).collect();
    let mut from_left = (0..size.x).flat_map(|x| (0..size.y).rev().map(move |y| ivec2(x, y)));
    let standing = || from_left.find(|&cell| cells.get(cell) == Some(AIR) && is_solid(cell.x, cell.y + 1));
    let start = marks.last().copied().or_else(standing).ok_or("the map has no ground to start on")?;
    marks.into_iter().for_each(|mark| cells.set(mark, AIR));
    cells.set(start, START);
    let map =
        cells.rows().map(|row| row[..=last as usize].iter().copied().map(char::from).collect()).collect();
    *scene = PlatformerScene { map, ..PlatformerScene::default() };
    Ok(())
}
