//! The duck, the cacti and the birds. Each is painted over its own collision boxes, so that what is seen is
//! what collides. Parts are given like those boxes: x, y down, width and height.

use glam::dvec2;

use super::collider::Hitbox;
use crate::{
    labs::arcade::Stage,
    schema::{Rgb, toy},
};

const FEATHERS: Rgb = toy::YELLOW;
const WING: Rgb = Rgb::hex(0xf0a81c);
const CACTUS: [Rgb; 3] = [Rgb::hex(0x2c9c58), Rgb::hex(0x3fba68), Rgb::hex(0x258a50)];
const PLUMAGE: Rgb = toy::PURPLE;

#[derive(Clone, Copy, PartialEq)]
pub enum Eye {
    Open,
    Shut,
    Startled,
}

struct Painter<'a, 'b> {
    stage: &'a mut Stage<'b>,
    collider: Hitbox,
}

impl Painter<'_, '_> {
    fn brick(&mut self, part: [f64; 4], colour: Rgb) {
        let rect = self.collider.place(part);
        self.stage.bevelled_rect(rect.min(), rect.max(), 1.0, colour);
    }

    fn spot(&mut self, part: [f64; 4], colour: Rgb) {
        let rect = self.collider.place(part);
        self.stage.flat_rect(rect.min(), rect.max(), colour);
    }

    /// A brick with studs on top.
    fn studded(&mut self, part @ [x, y, width, _]: [f64; 4], colour: Rgb) {
        let count = (width / 7.0).round().max(1.0);
        for stud in (0..count as u32).map(f64::from) {
            self.brick([x + (stud + 0.5) * width / count - 1.8, y - 1.6, 3.6, 2.6], colour);
        }
        self.brick(part, colour);
    }

    /// The duck's head, from its top left.
    fn head(&mut self, x: f64, y: f64, eye: Eye) {
        self.brick([x + 14.0, y + 8.0, 8.0, 3.5], toy::ORANGE);
        self.brick([x + 14.0, y + if eye == Eye::Startled { 13.0 } else { 11.0 }, 6.5, 3.0], toy::ORANGE);
        self.studded([x, y, 17.0, 16.0], FEATHERS);
        self.spot([x + 4.0, y + 10.0, 4.0, 2.5], FEATHERS.towards(toy::RED, 0.4));
        match eye {
            Eye::Shut => self.spot([x + 9.0, y + 6.5, 5.0, 1.3], toy::BLACK),
            Eye::Open => {
                self.spot([x + 9.5, y + 4.0, 4.0, 5.0], toy::BLACK);
                self.spot([x + 11.3, y + 4.7, 1.5, 1.6], toy::WHITE);
            }
            Eye::Startled => {
                self.spot([x + 8.0, y + 2.5, 7.0, 7.0], toy::WHITE);
                self.spot([x + 10.5, y + 5.0, 2.0, 2.0], toy::BLACK);
            }
        }
    }

    /// One foot is lifted by `stride`, from −1 to 1, and the other by its opposite.
    fn legs(&mut self, stride: f64) {
        for (x, lift) in [(10.0, stride), (20.0, -stride)] {
            let lift = 3.5 * lift.max(0.0);
            self.brick([x, 37.0, 4.0, 9.0 - lift], toy::ORANGE);
            self.brick([x, 44.0 - lift, 7.5, 3.0], toy::ORANGE);
        }
    }
}

pub fn duck(stage: &mut Stage, collider: Hitbox, is_ducking: bool, stride: f64, eye: Eye) {
    let mut paint = Painter { stage, collider };
    paint.legs(stride);
    if is_ducking {
        paint.brick([3.0, 34.0, 33.0, 8.0], toy::WHITE.towards(FEATHERS, 0.5));
        paint.studded([1.0, 20.0, 34.0, 16.0], FEATHERS);
        paint.brick([0.0, 18.0, 5.0, 7.0], WING);
        paint.brick([9.0, 25.0 - stride, 19.0, 8.0], WING);
        paint.brick([36.0, 34.0, 17.0, 8.0], FEATHERS);
        paint.brick([33.0, 22.0, 5.0, 19.0], toy::RED);
        paint.brick([25.0, 18.5 + stride, 10.0, 3.5], toy::RED);
        paint.head(37.0, 20.0, eye);
        return;
    }
    paint.brick([9.0, 33.0, 15.0, 8.0], toy::WHITE.towards(FEATHERS, 0.5));
    paint.brick([5.0, 28.0, 22.0, 6.5], FEATHERS);
    paint.studded([1.0, 18.0, 30.0, 11.0], FEATHERS);
    paint.brick([0.0, 14.5, 5.0, 6.0], WING);
    paint.brick([7.0, 22.0 - stride, 15.0, 8.0], WING);
    paint.brick([21.5, 15.0, 11.0, 4.0], toy::RED);
    paint.brick([15.5, 14.0 + stride, 7.0, 3.0], toy::RED);
    paint.head(22.0, 0.0, eye);
}

/// Each box is a stem of stacked bricks, and the tallest is in flower.
pub fn cactus(stage: &mut Stage, collider: Hitbox) {
    for collider in collider.copies() {
        let mut paint = Painter { stage, collider };
        for stem in [0, 2, 1] {
            let [x, y, width, height] = collider.shape.boxes[stem].map(f64::from);
            // A stem that nearly reaches the ground stands on it.
            let height =
                if y + height + 2.0 >= collider.shape.size.y { collider.shape.size.y - y } else { height };
            let courses = (height / 8.0).round();
            for course in (0..courses as u32).rev().map(f64::from) {
                let top = y + course * height / courses;
                paint.studded([x, top, width, height / courses], CACTUS[stem]);
                paint.spot([x + 1.0 + course % 2.0 * (width - 3.2), top + 3.0, 1.2, 1.2], toy::WHITE);
            }
            if y == 0.0 {
                paint.brick([x + 0.5, -2.0, width - 1.0, 4.0], toy::PINK);
            }
        }
    }
}

/// Its wing is paler, since that does not collide.
pub fn bird(stage: &mut Stage, collider: Hitbox, flap: f64) {
    for collider in collider.copies() {
        let mut paint = Painter { stage, collider };
        paint.brick([1.0, 13.5, 6.0, 3.5], toy::ORANGE);
        paint.brick([30.0, 21.0, 12.0, 6.0], toy::TEAL);
        paint.brick([15.0, 15.0, 17.0, 7.0], PLUMAGE);
        paint.brick([18.0, 21.0, 16.0, 6.0], PLUMAGE.towards(toy::PINK, 0.5));
        paint.brick([6.0, 10.0, 6.0, 7.0], PLUMAGE);
        paint.studded([9.0, 8.0, 7.5, 9.5], PLUMAGE);
        paint.spot([9.0, 10.5, 3.5, 3.5], toy::WHITE);
        paint.spot([9.0, 11.5, 2.0, 2.0], toy::BLACK);
        for feather in [0.0, 1.0, 2.0] {
            let at = dvec2(18.0 + 2.5 * feather, 16.0 - flap * (2.0 + 4.5 * feather));
            paint.brick([at.x, at.y, 13.0 - 3.0 * feather, 4.5], PLUMAGE.towards(toy::WHITE, 0.4));
        }
    }
}
