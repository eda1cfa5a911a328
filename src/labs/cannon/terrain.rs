//! The ground of a match: a pixel mask, from the seed or from the preset's outline.

use std::{f64::consts::TAU, sync::Arc};

use glam::{DVec2, IVec2, dvec2};

use super::CannonConstants;
use crate::{
    draw::Batch,
    formula::math::{mix, sin},
    geometry::{Circle, Mask, Segment},
    lab::{Fault, Random},
    schema::{Rgb, field, number, record, toy},
};

pub const FIELD: DVec2 = dvec2(160.0, 80.0);
/// The side of a pixel of the mask, in metres.
const PIXEL: f64 = 0.2;
const MOST_CRATERS: usize = 20_000;

record!(
    pub struct Crater {
        /// Of its centre.
        position: DVec2 = DVec2::ZERO, number("Position", "", "m", -1000.0..=1000.0).required();
        /// All ground within this is gone.
        radius: f64 = 7.0, number("Radius", "R", "m", 0.1..=40.0);
    }
);

record!(
    pub struct CannonSpec {
        /// From the left of the field.
        x: f64 = 0.0, number("Position x", "x", "m", 0.0..=FIELD.x).required();
        /// Of its foot. If absent, it stands on the highest ground there.
        y: Option<f64> = None, number("Position y", "y", "m", 0.0..=1000.0);
        /// If absent, `full_health`. With 0 it is out of the match.
        health: Option<f64> = None, number("Health", "", "", 0.0..=1000.0);
    }
);

record!(
    pub struct CannonScene {
        /// The outline of the ground from left to right, in a field of 160 m × 80 m. If absent, the seed makes hills.
        ground: Vec<DVec2> = Vec::new(), number("Ground", "", "m", 0.0..=FIELD.x);
        /// Round holes in the ground.
        craters: Vec<Crater> = Vec::new(), field("Craters");
        /// 2 to 4, in the order of their turns. If absent, `players` of them stand evenly spread.
        cannons: Vec<CannonSpec> = Vec::new(), field("Cannons");
    }
);

impl CannonScene {
    pub fn faults(&self) -> Vec<Fault> {
        let backwards = self.ground.windows(2).position(|pair| pair[1].x < pair[0].x);
        let too_high = self.ground.iter().position(|point| point.y > FIELD.y);
        [
            backwards.map(|index| Fault::at("ground", index + 1, "the outline must run from left to right")),
            too_high
                .map(|index| Fault::at("ground", index, format!("the ground is at most {} m high", FIELD.y))),
            (self.craters.len() > MOST_CRATERS)
                .then(|| Fault::new("craters", format!("the limit is {MOST_CRATERS} craters"))),
            matches!(self.cannons.len(), 1 | 5..)
                .then(|| Fault::new("cannons", "a match has 2 to 4 cannons")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

#[derive(Clone)]
pub struct Terrain {
    mask: Mask,
    pub outline: Arc<Vec<DVec2>>,
    /// Of each column before any crater, in pixels.
    heights: Arc<Vec<i32>>,
    pub craters: Arc<Vec<Crater>>,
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

impl Terrain {
    pub fn new(scene: &CannonScene, k: &CannonConstants, random: &mut Random) -> Self {
        let generated = hills(k, random);
        let outline = if scene.ground.is_empty() { generated } else { scene.ground.clone() };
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
        let mut terrain =
            Self { mask, outline: Arc::new(outline), heights: Arc::new(heights), craters: Arc::default() };
        scene.craters.iter().for_each(|crater| terrain.cut(crater.clone()));
        terrain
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
        const CLEARANCE: f64 = 1e-6;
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

    /// Courses of bricks under a turf, which a crater cuts through.
    pub fn batches(&self, z: f64) -> Vec<Batch> {
        const BRICK: IVec2 = IVec2::new(32, 16);
        const TURF: i32 = 9;
        let earth: [Rgb; 5] = [0.0, 0.14, 0.05, 0.2, 0.09].map(|shade| toy::BROWN.towards(toy::BLACK, shade));
        let (mortar, turf_edge) = (toy::BROWN.towards(toy::BLACK, 0.4), toy::GREEN.towards(toy::BLACK, 0.25));
        self.mask.batches(PIXEL, z, |pixel| {
            let course = pixel.y / BRICK.y;
            let along = pixel.x + course % 2 * BRICK.x / 2;
            match self.heights[pixel.x as usize] - pixel.y {
                ..TURF => toy::GREEN,
                depth if depth < TURF + 3 => turf_edge,
                _ if pixel.y % BRICK.y == 0 || along % BRICK.x == 0 => mortar,
                _ => earth[(along / BRICK.x * (course + 2) + course * 3) as usize % earth.len()],
            }
        })
    }

    pub fn heap_bytes(&self) -> usize {
        self.mask.heap_bytes()
    }
}
