//! A flat picture in three layers: scenery in the order that it is painted, toy bricks, and a foreground.

use glam::{DQuat, DVec2};

use crate::{
    draw::{Anchor, Batch, Camera, Drawing, Mesh, Solid, Toys, View},
    schema::{DT, Ink, Rgb, seconds},
};

pub struct Stage<'a> {
    pub view: &'a View,
    pub drawing: Drawing,
    pub toys: Toys,
    /// The time of the picture, which lies between two steps.
    pub now: f64,
    /// How far the camera sees in front of and behind the toys.
    depth: f64,
    rects: Vec<Solid>,
    discs: Vec<Solid>,
    foreground: Vec<Solid>,
}

impl<'a> Stage<'a> {
    /// Between one piece of scenery and the next, as a share of the depth.
    const LAYER: f64 = 4e-5;

    /// Fits the rectangle from `min` to `max`. `pitch` is the distance between studs.
    pub fn new((min, max): (DVec2, DVec2), pitch: f64, steps: u64, view: &'a View) -> Self {
        let camera = Camera::flat(min, max, view);
        Self {
            view,
            drawing: Drawing::new(camera, view.theme.sky),
            toys: Toys::new(pitch, &camera, view),
            now: (seconds(steps) - (1.0 - view.blend) * DT).max(0.0),
            depth: (max - min).max_element(),
            rects: Vec::new(),
            discs: Vec::new(),
            foreground: Vec::new(),
        }
    }

    /// The bottom left and top right of what is in view.
    pub fn visible_bounds(&self) -> (DVec2, DVec2) {
        self.drawing.visible_bounds()
    }

    /// How far an effect that began at the time `began` has come, from 0 to 1, while it lasts.
    pub fn progress(&self, began: f64, duration: f64) -> Option<f64> {
        Some((self.now - began).max(0.0) / duration).filter(|&share| share < 1.0)
    }

    pub fn by_theme<T>(&self, light: T, dark: T) -> T {
        if self.view.theme.dark { dark } else { light }
    }

    fn next_layer(&self, centre: DVec2, size: DVec2, colour: Rgb) -> Solid {
        let behind = 0.95 - Self::LAYER * (self.rects.len() + self.discs.len()) as f64;
        Solid::new(centre.extend(-behind * self.depth), size.extend(Self::LAYER * self.depth), colour)
    }

    /// A rectangle of plain colour.
    pub fn flat_rect(&mut self, min: DVec2, max: DVec2, colour: Rgb) {
        if max.cmpgt(min).all() {
            self.rects.push(self.next_layer((min + max) / 2.0, max - min, colour).glowing(1.0));
        }
    }

    /// A rectangle that is lit and has rounded edges, like a brick.
    pub fn bevelled_rect(&mut self, min: DVec2, max: DVec2, bevel: f64, colour: Rgb) {
        self.rects.push(self.next_layer((min + max) / 2.0, max - min, colour).bevelled(bevel));
    }

    pub fn disc(&mut self, centre: DVec2, radius: f64, colour: Rgb) {
        self.discs.push(self.next_layer(centre, DVec2::splat(2.0 * radius), colour).glowing(1.0));
    }

    /// A rectangle in front of the toys, which may be turned and seen through.
    pub fn foreground_rect(&mut self, centre: DVec2, size: DVec2, angle: f64, colour: Rgb, opacity: f64) {
        let ahead = 0.5 + Self::LAYER * self.foreground.len() as f64;
        let solid = Solid::new(centre.extend(ahead * self.depth), size.extend(Self::LAYER), colour);
        let solid = solid.turned(DQuat::from_rotation_z(angle)).glowing(1.0);
        self.foreground.push(Solid { opacity: opacity as f32, ..solid });
    }

    /// Words in type of `size` points, that rise from `at` and fade from the time `began`.
    pub fn floating_text(&mut self, words: &str, at: DVec2, size: f32, began: f64) {
        let Some(done) = self.progress(began, 1.4) else { return };
        let at = at + DVec2::Y * done * f64::from(size) / self.drawing.camera.points_per_unit(self.view);
        let label = self.drawing.label(at, Anchor::Above, words);
        label.ink(Ink::Orange).width(size).opacity((3.0 - 3.0 * done).min(1.0) as f32);
    }

    /// Hides whatever lies in a rectangle.
    pub fn cover(&mut self, min: DVec2, max: DVec2) {
        if max.cmpgt(min).all() {
            self.foreground_rect((min + max) / 2.0, max - min, 0.0, self.view.theme.sky, 1.0);
        }
    }

    /// Hides whatever lies to the left of `left` or to the right of `right`.
    pub fn cover_sides(&mut self, left: f64, right: f64) {
        let (min, max) = self.visible_bounds();
        self.cover(min, max.with_x(left));
        self.cover(min.with_x(right), max);
    }

    pub fn finish(mut self) -> Drawing {
        // Nearest first, so that what is covered is never shaded.
        self.rects.reverse();
        self.drawing.world = self.toys.into_batches();
        self.drawing.world.extend([
            Batch::solids(Mesh::cube_front(), self.rects),
            Batch::solids(Mesh::ball(), self.discs),
            Batch::solids(Mesh::cube_front(), self.foreground),
        ]);
        self.drawing
    }
}
