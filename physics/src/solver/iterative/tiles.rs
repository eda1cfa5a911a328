//! Tiles: runs of slots whose bodies lie together. A tile fits in a core's cache, and is the unit of parallel work.
//!
//! They depend only on the scene, so the result is the same for any number of threads.

use glam::DVec2;

use crate::{Body, Side};

/// The slots in a tile. A scene of one tile has only as many as it needs.
pub const TILE: usize = 4096;

/// Each tile's first slots stand for the sides.
pub const SIDES: [Side; 4] = [Side::Floor, Side::Left, Side::Right, Side::Ceiling];

pub fn tile_of(slot: u32) -> usize {
    slot as usize / TILE
}

pub fn side_in(slot: u32) -> Option<Side> {
    SIDES.get(slot as usize % TILE).copied()
}

pub fn is_body(slot: u32) -> bool {
    side_in(slot).is_none()
}

/// The slot that a side has in the tile of another slot.
pub fn slot_of_side(side: Side, beside: u32) -> u32 {
    (tile_of(beside) * TILE) as u32 + side as u32
}

pub fn tile_count(bodies: usize) -> usize {
    bodies.div_ceil(TILE - SIDES.len()).next_power_of_two()
}

/// The indices of each tile's bodies, by recursive bisection, which keeps the seams short.
pub fn partition(bodies: &[Body]) -> Vec<Vec<u32>> {
    let mut tiles = vec![(0..bodies.len() as u32).collect::<Vec<_>>()];
    while tiles.len() < tile_count(bodies.len()) {
        tiles = tiles.into_iter().flat_map(|tile| bisect(tile, bodies)).collect();
    }
    // In their own order, reading and writing them jumps about less.
    tiles.iter_mut().for_each(|tile| tile.sort_unstable());
    tiles
}

/// Across the longer side.
fn bisect(mut tile: Vec<u32>, bodies: &[Body]) -> [Vec<u32>; 2] {
    let place = |&index: &u32| bodies[index as usize].position;
    let places = tile.iter().map(place);
    let size = places.clone().fold(DVec2::MIN, DVec2::max) - places.fold(DVec2::MAX, DVec2::min);
    let (axis, middle) = (size.max_position(), tile.len() / 2);
    tile.select_nth_unstable_by(middle, |a, b| place(a)[axis].total_cmp(&place(b)[axis]).then(a.cmp(b)));
    let upper = tile.split_off(middle);
    [tile, upper]
}
