//! A picture of one bit a pixel, for shapes that no formula describes: a road, a hill with craters in it.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use glam::{DVec2, IVec2, ivec2};

use super::{Circle, Segment, cells_between};
use crate::{
    draw::{Batch, Mesh, Solid},
    schema::Rgb,
};

/// The side of a tile: one row is one word.
const SIDE: i32 = u64::BITS as i32;

#[derive(Clone)]
struct MaskTile {
    rows: [u64; SIDE as usize],
    /// Built when it is first drawn, and dropped when a pixel changes.
    solids: OnceLock<Arc<Vec<Solid>>>,
}

/// Pixel (x, y) is the unit square whose bottom left is that point; outside the mask, none is set.
/// Clones share their tiles, and a change copies and redraws only the tiles that it touches.
#[derive(Clone)]
pub struct Mask {
    size: IVec2,
    tiles_across: i32,
    tiles: Vec<Arc<MaskTile>>,
}

impl Mask {
    pub fn empty(size: IVec2) -> Self {
        let count = (size + SIDE - 1) / SIDE;
        let blank = |_| Arc::new(MaskTile { rows: [0; SIDE as usize], solids: OnceLock::new() });
        Self { size, tiles_across: count.x, tiles: (0..count.element_product()).map(blank).collect() }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn get(&self, pixel: IVec2) -> bool {
        let IVec2 { x, y } = pixel;
        (0..self.size.x).contains(&x)
            && (0..self.size.y).contains(&y)
            && self.tiles[self.tile_at(x, y)].rows[(y % SIDE) as usize] >> (x % SIDE) & 1 == 1
    }

    pub fn covers(&self, point: DVec2) -> bool {
        self.get(point.floor().as_ivec2())
    }

    fn tile_at(&self, x: i32, y: i32) -> usize {
        (x / SIDE + y / SIDE * self.tiles_across) as usize
    }

    /// Does nothing outside the mask.
    pub fn set(&mut self, pixel: IVec2, value: bool) {
        self.fill_run(pixel.x..pixel.x + 1, pixel.y, value);
    }

    /// Sets or clears a run of one row, as far as it lies inside.
    pub fn fill_run(&mut self, columns: Range<i32>, y: i32, value: bool) {
        let (mut x, end) = (columns.start.max(0), columns.end.min(self.size.x));
        while x < end && (0..self.size.y).contains(&y) {
            let count = (end - x).min(SIDE - x % SIDE);
            let (bits, index) = (u64::MAX >> (SIDE - count) << (x % SIDE), self.tile_at(x, y));
            let old = self.tiles[index].rows[(y % SIDE) as usize];
            let new = if value { old | bits } else { old & !bits };
            if new != old {
                let tile = Arc::make_mut(&mut self.tiles[index]);
                tile.rows[(y % SIDE) as usize] = new;
                tile.solids.take();
            }
            x += count;
        }
    }

    /// Sets or clears the pixels whose centres lie in a circle.
    pub fn fill_circle(&mut self, Circle { centre, radius }: Circle, value: bool) {
        let centres = |middle: f64, reach: f64| {
            (middle - reach - 0.5).ceil() as i32..(middle + reach + 0.5).floor() as i32
        };
        let rows = centres(centre.y, radius);
        for y in rows.start.max(0)..rows.end.min(self.size.y) {
            let rise = f64::from(y) + 0.5 - centre.y;
            self.fill_run(centres(centre.x, (radius * radius - rise * rise).max(0.0).sqrt()), y, value);
        }
    }

    /// The share of the way at which a path first enters a set pixel. It skips none, however long it is.
    pub fn sweep(&self, path: Segment) -> Option<f64> {
        path.cells().find(|&(pixel, _)| self.get(pixel)).map(|(_, share)| share)
    }

    /// The set pixels, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = IVec2> {
        cells_between(IVec2::ZERO, self.size - 1).filter(|&pixel| self.get(pixel))
    }

    /// What a clone costs.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(self.tiles.as_slice())
    }

    /// A batch for each tile, flat at depth `z`. Tiles cache their solids, so one mask must always be drawn
    /// with the same arguments.
    pub fn batches(&self, pixel_size: f64, z: f64, paint: impl Fn(IVec2) -> Rgb) -> Vec<Batch> {
        let solids = |(index, tile): (i32, &Arc<MaskTile>)| {
            let origin = ivec2(index % self.tiles_across, index / self.tiles_across) * SIDE;
            let solid = |ColourRect { min, max, colour }| {
                let [min, max] = [min, max].map(|corner| (origin + corner).as_dvec2() * pixel_size);
                Solid::between(min.extend(z - pixel_size), max.extend(z), colour)
            };
            let build = || tile.merged_rects(|pixel| paint(origin + pixel)).into_iter().map(solid).collect();
            tile.solids.get_or_init(|| Arc::new(build())).clone()
        };
        let tiles = (0..).zip(&self.tiles).map(solids).filter(|solids| !solids.is_empty());
        tiles.map(|solids| Batch::solids(Mesh::cube_front(), solids)).collect()
    }
}

/// A rectangle of one colour.
struct ColourRect {
    min: IVec2,
    max: IVec2,
    colour: Rgb,
}

impl MaskTile {
    /// Runs of one colour, each joined to a like run in the row below.
    fn merged_rects(&self, paint: impl Fn(IVec2) -> Rgb) -> Vec<ColourRect> {
        let mut merged_rects: Vec<ColourRect> = Vec::new();
        // For each column, the last rectangle that began there.
        let mut last_from = [usize::MAX; SIDE as usize];
        for (y, &row) in (0..).zip(&self.rows).filter(|&(_, &row)| row != 0) {
            let colours: [Option<Rgb>; SIDE as usize] =
                std::array::from_fn(|x| (row >> x & 1 == 1).then(|| paint(ivec2(x as i32, y))));
            let mut x = 0;
            for run in colours.chunk_by(|a, b| a == b) {
                let (end, last) = (x + run.len() as i32, &mut last_from[x as usize]);
                match (run[0], merged_rects.get_mut(*last)) {
                    (None, _) => {}
                    (Some(colour), Some(below)) if below.max == ivec2(end, y) && below.colour == colour => {
                        below.max.y += 1;
                    }
                    (Some(colour), _) => {
                        *last = merged_rects.len();
                        merged_rects.push(ColourRect { min: ivec2(x, y), max: ivec2(end, y + 1), colour });
                    }
                }
                x = end;
            }
        }
        merged_rects
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::{draw::Instances, schema::toy};

    #[test]
    fn a_circle_covers_the_pixels_whose_centres_it_holds_and_is_drawn_as_large() {
        let (mut mask, circle) =
            (Mask::empty(ivec2(150, 90)), Circle { centre: dvec2(120.3, 60.8), radius: 41.7 });
        mask.fill_circle(circle, true);
        for pixel in cells_between(IVec2::ZERO, mask.size() - 1) {
            assert_eq!(mask.get(pixel), (pixel.as_dvec2() + 0.5).distance(circle.centre) <= circle.radius);
        }
        let area = |batch: Batch| match batch.instances {
            Instances::Solids(solids) => solids.iter().map(|solid| solid.size.x * solid.size.y).sum::<f32>(),
            _ => unreachable!("a mask is drawn with solids"),
        };
        let drawn: f32 =
            mask.batches(1.0, 0.0, |pixel| toy::RAINBOW[pixel.y as usize / 20]).into_iter().map(area).sum();
        assert_eq!(drawn as usize, mask.pixels().count());
    }

    #[test]
    fn a_change_copies_only_the_tiles_that_it_touches() {
        let mut mask = Mask::empty(ivec2(640, 320));
        (0..320).for_each(|y| mask.fill_run(0..640, y, true));
        let before = mask.clone();
        mask.fill_circle(Circle { centre: dvec2(128.0, 100.0), radius: 20.0 }, false);
        assert_eq!(mask.tiles.iter().zip(&before.tiles).filter(|(a, b)| !Arc::ptr_eq(a, b)).count(), 2);
        assert!(before.covers(dvec2(128.0, 100.0)) && !mask.covers(dvec2(128.0, 100.0)));
    }
}
