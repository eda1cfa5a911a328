//! Skies, clouds, stars and walls, all of bricks.

use glam::{DVec2, dvec2};

use super::Stage;
use crate::{
    formula::math::{clamp, mix, sin},
    lab::{Random, Stream},
    schema::Rgb,
};

impl Stage<'_> {
    /// More than this in a row would be too small to see.
    const LONGEST_ROW: usize = 60;

    /// Evenly spaced places along an endless row that has scrolled by `shift`. Each has a generator seeded by its
    /// index and by `row`, so it looks the same in every frame.
    pub fn scatter((from, to): (f64, f64), spacing: f64, shift: f64, row: u64) -> Vec<(f64, Random)> {
        let slot = |place: f64| ((place + shift) / spacing).floor() as i64;
        let place = |slot: i64| {
            let seed = (slot as u64).wrapping_mul(1009).wrapping_add(row);
            (slot as f64 * spacing - shift, Random::new(seed, Stream::Decoration))
        };
        (slot(from) - 1..=slot(to) + 1).take(Self::LONGEST_ROW).map(place).collect()
    }

    /// Fills the view with bands, each in the colour that `at_height` gives for its middle.
    pub fn sky(&mut self, at_height: impl Fn(f64) -> Rgb) {
        const BANDS: u32 = 48;
        let (min, max) = self.visible_bounds();
        let height = |band: f64| mix(min.y, max.y, band / f64::from(BANDS));
        for band in (0..BANDS).map(f64::from) {
            let colour = at_height(height(band + 0.5));
            self.flat_rect(min.with_y(height(band)), max.with_y(height(band + 1.05)), colour);
        }
    }

    /// The outline of a brick with its studs, in plain colour.
    pub fn silhouette(&mut self, min: DVec2, max: DVec2, pitch: f64, colour: Rgb) {
        self.flat_rect(min, max, colour);
        let studs = ((max.x - min.x) / pitch + 0.01).floor();
        for stud in 0..studs as u32 {
            let middle = (min.x + max.x) / 2.0 + (f64::from(stud) - (studs - 1.0) / 2.0) * pitch;
            let base = dvec2(middle - 0.3 * pitch, max.y);
            self.flat_rect(base, base + dvec2(0.6, 0.22) * pitch, colour);
        }
    }

    /// Courses of bricks that narrow upwards from `base`, the bottom left: a cloud, or a hill.
    pub fn brick_pile(&mut self, base: DVec2, studs: usize, pitch: f64, colour: Rgb, random: &mut Random) {
        let (mut corner, mut studs) = (base, studs);
        while studs >= 2 {
            self.silhouette(corner, corner + dvec2(studs as f64, 1.2) * pitch, pitch, colour);
            let (left, right) = (1 + random.below(2), 1 + random.below(2));
            corner += dvec2(left as f64, 1.2) * pitch;
            studs = studs.saturating_sub(left + right);
        }
    }

    /// A twinkling cross, about `size` from its centre to a tip.
    pub fn star(&mut self, centre: DVec2, size: f64, colour: Rgb, random: &mut Random) {
        let twinkle = 0.8 + 0.2 * sin(random.between(1.0, 3.0) * self.now + random.between(0.0, 6.0));
        let arm = dvec2(1.0, 0.3) * size * random.between(0.5, 1.0) * twinkle;
        for arm in [arm, dvec2(arm.y, arm.x)] {
            self.flat_rect(centre - arm, centre + arm, colour);
        }
    }

    /// Fills a rectangle with bricks of about the size `brick`, in running bond and in shades of `colour`.
    pub fn masonry(&mut self, min: DVec2, max: DVec2, brick: DVec2, colour: Rgb) {
        let counts = ((max - min) / brick).round().map(|count| clamp(count, 1.0, Self::LONGEST_ROW as f64));
        let size = (max - min) / counts;
        let mut random = Random::new(0, Stream::Decoration);
        for course in 0..counts.y as u32 {
            let is_staggered = course % 2 == 1 && counts.x > 1.0;
            for place in 0..counts.x as u32 + u32::from(is_staggered) {
                let cell = dvec2(f64::from(place) - 0.5 * f64::from(is_staggered), course.into());
                let shade = colour.towards(self.view.theme.sky, random.between(0.0, 0.16));
                let (from, to) = (min + cell * size, min + (cell + 1.0) * size);
                self.bevelled_rect(from.max(min), to.min(max), 0.11 * size.min_element(), shade);
            }
        }
    }
}
