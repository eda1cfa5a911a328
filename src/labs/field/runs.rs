//! A large pyramid or spiral as runs: stretches of a row of bricks, each drawn as one long box.
//!
//! A run takes about the same room on screen wherever it is, so their number depends on the pixels and not on the bricks.

use std::ops::Range;

use glam::{DVec2, DVec3, DVec4, dvec3};

use super::{
    frame::FieldFrame,
    layout::{BODY, Brick, BrickRow, PITCH},
};

/// The most that a run's length may be of its distance from the eye, since all of it is lit alike.
const LONGEST_RUN: f64 = 0.15;
/// How many pixels a straight run may be from the curve of the pointer's bump.
const BUMP_ERROR: f64 = 1.5;
/// Layers are merged for as long as they are together no higher than this, in pixels.
const HIGHEST_MERGED: f64 = 1.6;
/// Dropping bricks each have a clock of their own. With more than this in view, neighbours share one.
const MOST_DROPPING: usize = 3000;

pub struct BrickRun {
    /// The first brick, moved to the middle of the run and turned along it.
    pub middle: Brick,
    pub bricks: BrickRow,
}

impl BrickRun {
    /// As `shaders/field/box.vert` reads it.
    pub fn instance(&self, shade_seed: u32) -> [f32; 8] {
        let (Brick { place, layer, yaw, random, .. }, BrickRow { first, stride, count }) =
            (self.middle, self.bricks);
        [place.x, place.z, layer, yaw, count.into(), (first + shade_seed).into(), stride.into(), random]
            .map(|it| it as f32)
    }
}

/// The part of a row that may be in view.
struct VisibleRow {
    row: BrickRow,
    /// The middle of its first brick's underside, and the way from one brick to the next.
    start: DVec3,
    step: DVec3,
    places: Range<u32>,
    is_dropping: bool,
}

impl FieldFrame<'_> {
    /// How many layers a run stands for.
    pub fn merged_layers(&self) -> u32 {
        let pixels = BODY.y * self.focal_pixels() / self.camera.eye().distance(self.nearest_point());
        ((HIGHEST_MERGED / pixels) as u32).max(1)
    }

    /// A run's height and width, as multiples of a brick's. Merged layers step further sideways, and must leave no gap.
    pub fn run_scale(&self) -> DVec2 {
        let layers = f64::from(self.merged_layers());
        DVec2::new(layers, (0.6 * layers).max(1.0))
    }

    pub fn runs(&self) -> Vec<BrickRun> {
        let (rows, eye) = (self.visible_rows(), self.camera.eye());
        let dropping: usize = rows.iter().filter(|it| it.is_dropping).map(|it| it.places.len()).sum();
        let sharing = dropping.div_ceil(MOST_DROPPING).next_power_of_two() as u32;
        let mut runs = Vec::new();
        for VisibleRow { row, start, step, places, is_dropping } in rows {
            let (mut from, yaw) = (places.start, libm::atan2(step.z, step.x));
            while from < places.end {
                let longest = self.longest_run(eye.distance(start + step * f64::from(from))) / PITCH;
                // Cuts at multiples of a power of two stay in place while the camera moves.
                let length = if is_dropping { sharing } else { 1 << (longest as u32).max(1).ilog2() };
                let end = (from + 1).next_multiple_of(length).min(places.end);
                let bricks = BrickRow { first: row.first + from * row.stride, count: end - from, ..row };
                let place = (start + step * f64::from(from + end - 1) / 2.0).with_y(0.0);
                let first = self.field.bricks.instances[bricks.first as usize].into();
                runs.push(BrickRun { middle: Brick { place, yaw, ..first }, bricks });
                from = end;
            }
        }
        runs
    }

    /// At this distance from the eye.
    fn longest_run(&self, distance: f64) -> f64 {
        // A chord L misses a curve by L² / 8 times its second derivative, which at the bump's peak is 2 s B.
        let bump_pixels = self.k.bump_height * self.focal_pixels() / distance;
        let on_screen = (4.0 * BUMP_ERROR / (self.k.bump_sharpness * bump_pixels)).sqrt();
        distance * LONGEST_RUN.min(on_screen / self.camera.projection.y_axis.y)
    }

    /// From the top down, so that the nearest come first, unless there is no depth test and the order shows.
    fn visible_rows(&self) -> Vec<VisibleRow> {
        let (k, bricks, merged) = (&self.k, &self.field.bricks, self.merged_layers());
        let frustum = self.camera.frustum();
        let visible = |&row: &BrickRow| {
            let brick = |place: u32| Brick::from(bricks.instances[(row.first + place * row.stride) as usize]);
            let Brick { place, layer, yaw, .. } = brick(0);
            if !(layer as u32).is_multiple_of(merged) || self.earliest_clock(layer) < 0.0 {
                return None;
            }
            let (start, is_dropping) = (place.with_y(BODY.y * layer), !self.has_settled(layer));
            let step = match row.count {
                1 => DVec2::from_angle(yaw) * PITCH,
                count => {
                    let across = (brick(count - 1).place - place) / f64::from(count - 1);
                    DVec2::new(across.x, across.z)
                }
            };
            let step = dvec3(step.x, 0.0, step.y);
            let lift = k.bump_height + if is_dropping { k.drop_height.max(k.bounce_height) } else { 0.0 };
            let margin = PITCH * f64::from(merged) + lift;
            let places = inside(&frustum, start, step, row.count, margin);
            (!places.is_empty()).then_some(VisibleRow { row, start, step, places, is_dropping })
        };
        let mut rows: Vec<_> = bricks.rows.iter().filter_map(visible).collect();
        if k.depth_test {
            rows.reverse();
        }
        rows
    }
}

/// Which of `count` evenly spaced points are no more than `margin` outside any of the planes.
fn inside(planes: &[DVec4], start: DVec3, step: DVec3, count: u32, margin: f64) -> Range<u32> {
    let (mut first, mut end) = (0.0, f64::from(count));
    for plane in planes {
        let (distance, gain) = (plane.dot(start.extend(1.0)) + margin, plane.dot(step.extend(0.0)));
        if gain >= 0.0 {
            first = (-distance / gain.abs()).ceil().max(first);
        } else {
            end = (-distance / gain + 1.0).floor().min(end);
        }
    }
    first as u32..end as u32
}
