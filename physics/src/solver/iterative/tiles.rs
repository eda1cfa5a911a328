//! Tiles: runs of slots whose bodies lie together, and are few enough to stay in the processor's cache.

use std::ops::Range;

use glam::DVec2;

use crate::{Body, Side, simd::LANES};

/// The first slots stand for the sides, and the bodies follow, tile by tile.
pub const SIDES: [Side; 4] = [Side::Floor, Side::Left, Side::Right, Side::Ceiling];
pub const FIRST_BODY: u32 = SIDES.len() as u32;

/// The slots in a tile. A scene of this size still fits in the cache, and only loses by being cut up.
pub const TILE: usize = 16_384;

pub fn tile_of(slot: u32) -> usize {
    slot as usize / TILE
}

/// The blocks of a tile, out of so many in all.
pub fn blocks_of(tile: usize, blocks: usize) -> Range<usize> {
    tile * (TILE / LANES)..blocks.min((tile + 1) * (TILE / LANES))
}

/// The indices of the bodies in an order that makes each tile a strip across the scene's longer side.
/// Only speed depends on their staying in those strips.
pub fn in_strips(bodies: &[Body]) -> Vec<u32> {
    let places = bodies.iter().map(|body| body.position);
    let size = places.clone().fold(DVec2::MIN, DVec2::max) - places.fold(DVec2::MAX, DVec2::min);
    let axis = size.max_position();
    let mut ranked: Vec<_> = bodies.iter().map(|body| body.position[axis]).zip(0..).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut order: Vec<u32> = ranked.into_iter().map(|(_, body)| body).collect();
    // Within a tile they keep their own order, so that reading and writing them jumps about less.
    let (beside_the_sides, rest) = order.split_at_mut(bodies.len().min(TILE - SIDES.len()));
    for tile in rest.chunks_mut(TILE).chain([beside_the_sides]) {
        tile.sort_unstable();
    }
    order
}
