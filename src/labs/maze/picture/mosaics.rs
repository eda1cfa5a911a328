//! Small pictures on the walls that corridors run into, so that a corner can be recognised.

use glam::{IVec2, dvec3};

use super::{frame::MazeFrame, props::facing};
use crate::{
    draw::Solid,
    lab::{Random, Stream},
    labs::maze::{
        map::{centre, heading_of},
        walls::SIDES,
    },
    schema::{Rgb, toy},
};

/// Seven rows of seven tiles, from the top, and the colours of `#` and `o`.
const PICTURES: [(&str, [Rgb; 2]); 10] = [
    (".##.##. #o##### ####### ####### .#####. ..###.. ...#...", [toy::RED, toy::WHITE]),
    ("...#... ..###.. ####### .##o##. ..###.. .##.##. .#...#.", [toy::YELLOW, toy::ORANGE]),
    ("...#... ..###.. .#####. ..###.. .#####. ####### ...o...", [toy::GREEN, toy::BROWN]),
    ("....... ..###.# .#o#### ####### .###### ..###.# .......", [toy::ORANGE, toy::WHITE]),
    ("..###.. .###..o ###.... ###.o.. ###.... .###... ..####.", [toy::WHITE, toy::YELLOW]),
    ("..###.. .#o###. ####o## #o##### ..ooo.. ..ooo.. ..ooo..", [toy::RED, toy::WHITE]),
    ("...o... ..oo... .ooo.o. oooo.oo ....... ####### .#####.", [toy::BLUE, toy::WHITE]),
    ("#.....# ##...## ####### #o###o# ####### ###o### .#####.", [toy::GREY, toy::YELLOW]),
    ("..#.#.. .#####. ###o### .#ooo#. ###o### .#####. ..#.#..", [toy::PINK, toy::YELLOW]),
    ("...#... ..###.. .#####. ####### .ooooo. .oo.oo. .oo.oo.", [toy::PURPLE, toy::WHITE]),
];

impl MazeFrame<'_> {
    /// Those that are in sight.
    pub(super) fn mosaics(&self) -> Vec<Solid> {
        /// In cells. Beyond this a picture is lost in the fog.
        const FURTHEST: f64 = 20.0;
        let map = &self.maze.map;
        let is_near = |cell: &IVec2| centre(*cell).distance(self.pose.position) < FURTHEST;
        let open =
            self.cells_in_sight().into_iter().filter(|&cell| !map.walls.is_wall(cell) && cell != map.gate);
        let mut solids = Vec::new();
        for cell in open.filter(is_near) {
            // Seeded by the place alone, so that it looks the same in every frame.
            let mut random = Random::new((cell.x as u64) << 16 | cell.y as u64, Stream::Decoration);
            let is_room = SIDES.iter().filter(|&&side| !map.walls.is_wall(cell + side)).count() > 2;
            for side in SIDES {
                let (picture, is_chosen) =
                    (random.pick(&PICTURES), random.unit() < if is_room { 0.3 } else { 0.75 });
                if is_chosen && map.walls.is_wall(cell + side) && !map.walls.is_wall(cell - side) {
                    hang(picture, cell, side, &mut solids);
                }
            }
        }
        solids
    }
}

/// Tiles of one colour that stand side by side are one box.
fn hang((rows, colours): (&str, [Rgb; 2]), cell: IVec2, side: IVec2, solids: &mut Vec<Solid>) {
    const TILE: f64 = 0.056;
    const BOTTOM: f64 = 0.42;
    let part = facing(centre(cell), heading_of(side.as_dvec2()), 0.7);
    solids.push(part(
        dvec3(0.0, BOTTOM - 0.025, -0.49),
        dvec3(9.0 * TILE + 0.05, 9.0 * TILE + 0.05, 0.02),
        toy::WHITE,
    ));
    solids.push(part(dvec3(0.0, BOTTOM, -0.48), dvec3(9.0 * TILE, 9.0 * TILE, 0.02), toy::BLACK));
    for (row, tiles) in rows.split(' ').enumerate() {
        let mut left = -3.5 * TILE;
        for run in tiles.as_bytes().chunk_by(|a, b| a == b) {
            let width = run.len() as f64 * TILE;
            if run[0] != b'.' {
                let base = dvec3(left + width / 2.0, BOTTOM + (7 - row) as f64 * TILE, -0.47);
                solids.push(part(base, dvec3(width, TILE, 0.02), colours[usize::from(run[0] == b'o')]));
            }
            left += width;
        }
    }
}
