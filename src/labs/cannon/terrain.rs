//! The ground of a match: a pixel mask, from the seed's hills or from the preset.

use std::{f64::consts::TAU, sync::Arc};

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::{
    CannonConstants,
    scene::{CannonScene, Crater, FIELD, PIXEL},
};
use crate::{
    draw::Batch,
    formula::{
        Probe,
        math::{mix, sin},
    },
    geometry::{Circle, Mask, Segment},
    lab::Random,
    labs::arcade::pixels::{CLEAR, FieldPicture, colour_of, is_solid, opaque},
    schema::{Rgb, toy},
};

/// How far from the ground something stops.
const CLEARANCE: f64 = 1e-6;

#[derive(Clone)]
pub struct Terrain {
    mask: Mask,
    /// Before any crater. Turf grows on this.
    uncut: Arc<Mask>,
    picture: Option<Arc<FieldPicture>>,
    /// As it started, with the seed's hills written out.
    pub scene: Arc<CannonScene>,
    pub craters: Arc<Vec<Crater>>,
}

struct EarthColours {
    earth: [Rgb; 5],
    mortar: Rgb,
    turf_edge: Rgb,
}

impl EarthColours {
    fn new() -> Self {
        let brown = |shade| toy::BROWN.towards(toy::BLACK, shade);
        let turf_edge = toy::GREEN.towards(toy::BLACK, 0.25);
        Self { earth: [0.0, 0.14, 0.05, 0.2, 0.09].map(brown), mortar: brown(0.4), turf_edge }
    }
}

/// Three waves of random phase, with a point every metre.
fn hills(k: &CannonConstants, random: &mut Random) -> Vec<DVec2> {
    const VALLEY: f64 = 9.0;
    let waves = [(0.55, 105.0), (0.33, 58.0), (0.12, 27.0)]
        .map(|(share, length)| (share, length, random.between(0.0, TAU)));
    let point = |x: f64| {
        let swell: f64 =
            waves.iter().map(|(share, length, phase)| share * sin(TAU * x / length + phase)).sum();
        dvec2(x, (100.0 * (VALLEY + k.hill_height * (0.5 + 0.5 * swell))).round() / 100.0)
    };
    (0..=FIELD.x as u32).map(f64::from).map(point).collect()
}

fn under(outline: &[DVec2]) -> Mask {
    let size = (FIELD / PIXEL).round().as_ivec2();
    let height = |column: i32| {
        let x = (f64::from(column) + 0.5) * PIXEL;
        let next = outline.partition_point(|point| point.x <= x);
        let (left, right) = (outline[next.saturating_sub(1)], outline[next.min(outline.len() - 1)]);
        let share = if right.x > left.x { (x - left.x) / (right.x - left.x) } else { 0.0 };
        (mix(left.y, right.y, share) / PIXEL).round() as i32
    };
    let (heights, mut mask): (Vec<i32>, _) = ((0..size.x).map(height).collect(), Mask::empty(size));
    for y in 0..heights.iter().copied().max().unwrap_or(0) {
        let mut x = 0;
        for run in heights.chunk_by(|&a, &b| (y < a) == (y < b)) {
            mask.fill_run(x..x + run.len() as i32, y, y < run[0]);
            x += run.len() as i32;
        }
    }
    mask
}

impl Terrain {
    pub fn new(scene: &CannonScene, k: &CannonConstants, random: &mut Random) -> Self {
        let (generated, mut scene) = (hills(k, random), scene.clone());
        let picture = scene.read_picture().expect("the scene was checked");
        if picture.is_none() && scene.ground.is_empty() {
            scene.ground = generated;
        }
        let mut mask = picture.as_ref().map_or_else(|| under(&scene.ground), FieldPicture::solid);
        for stroke in &scene.strokes {
            let radius = stroke.radius / PIXEL;
            stroke
                .dabs()
                .for_each(|dab| mask.fill_circle(Circle { centre: dab / PIXEL, radius }, !stroke.digs));
        }
        let craters = std::mem::take(&mut scene.craters);
        let mut terrain = Self {
            uncut: Arc::new(mask.clone()),
            mask,
            picture: picture.map(Arc::new),
            scene: Arc::new(scene),
            craters: Arc::default(),
        };
        craters.into_iter().for_each(|crater| terrain.cut(crater));
        terrain
    }

    /// The place nearest to `x` with ground to stand on and `headroom` above it, inside the field. Only painted
    /// ground and pictures have islands and roofs, and need it.
    pub fn footing(&self, x: f64, headroom: f64) -> Option<DVec2> {
        if self.picture.is_none() && self.scene.strokes.is_empty() {
            return None;
        }
        let (size, room, wanted) = (self.mask.size(), (headroom / PIXEL) as i32, (x / PIXEL) as i32);
        let surface = |column: i32| {
            let is_ground = |across: i32, row: i32| self.mask.get(ivec2(column + across, row));
            // Thick and wide enough, so that a speck in the sky is no perch.
            let bears = |row: i32| {
                is_ground(0, row - 1)
                    && [-room / 4, 0, room / 4].iter().all(|&it| is_ground(it, row - room / 3))
            };
            let has_room = |row: i32| (0..room).all(|up| !is_ground(0, row + up));
            let row = (1..size.y - room).rev().find(|&row| bears(row) && has_room(row))?;
            Some(dvec2(f64::from(column) + 0.5, row.into()) * PIXEL + DVec2::Y * CLEARANCE)
        };
        let columns = (0..size.x).flat_map(|away| [wanted + away, wanted - away]);
        columns.filter(|column| (room / 2..size.x - room / 2).contains(column)).find_map(surface)
    }

    pub fn cut(&mut self, crater: Crater) {
        self.mask
            .fill_circle(Circle { centre: crater.position / PIXEL, radius: crater.radius / PIXEL }, false);
        Arc::make_mut(&mut self.craters).push(crater);
    }

    /// The share of the way at which a path meets the ground.
    pub fn sweep(&self, path: Segment) -> Option<f64> {
        self.mask.sweep(Segment::new(path.start / PIXEL, path.end / PIXEL))
    }

    /// Where a point gets to when it moves `by`, and whether the ground stopped it.
    pub fn slide(&self, from: DVec2, by: DVec2) -> (DVec2, bool) {
        match self.sweep(Segment::new(from, from + by)) {
            Some(share) => (from + by * share - by.normalize_or_zero() * CLEARANCE, true),
            None => (from + by, false),
        }
    }

    /// The first free place at or above a point.
    pub fn above(&self, mut point: DVec2) -> DVec2 {
        while self.mask.covers(point / PIXEL) {
            point.y += PIXEL;
        }
        point
    }

    pub fn batches(&self, z: f64) -> Vec<Batch> {
        let bricks = EarthColours::new();
        self.mask.batches(PIXEL, z, |pixel| colour_of(self.paint(&bricks, pixel)))
    }

    pub fn rgba(&self, pixel: IVec2) -> [u8; 4] {
        if self.mask.get(pixel) { self.paint(&EarthColours::new(), pixel) } else { CLEAR }
    }

    /// The picture's pixel, or else courses of bricks under a turf, which a crater cuts through.
    fn paint(&self, colours: &EarthColours, pixel: IVec2) -> [u8; 4] {
        const BRICK: IVec2 = IVec2::new(32, 16);
        const TURF: i32 = 8;
        let own = self.picture.as_ref().map_or(CLEAR, |picture| picture.at(pixel));
        if is_solid(Probe::OFF, own[3].into()) {
            return own;
        }
        let (course, is_open) = (pixel.y / BRICK.y, |up: i32| !self.uncut.get(pixel + IVec2::Y * up));
        let along = pixel.x + course % 2 * BRICK.x / 2;
        opaque(if is_open(TURF / 2) || is_open(TURF) {
            toy::GREEN
        } else if is_open(TURF + 3) {
            colours.turf_edge
        } else if pixel.y % BRICK.y == 0 || along % BRICK.x == 0 {
            colours.mortar
        } else {
            colours.earth[(along / BRICK.x * (course + 2) + course * 3) as usize % colours.earth.len()]
        })
    }

    pub fn heap_bytes(&self) -> usize {
        self.mask.heap_bytes()
    }
}
