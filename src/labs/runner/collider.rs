//! What collides: for each figure an outer rectangle, and boxes inside it.

use glam::{DVec2, dvec2};

use crate::geometry::Rect;

pub struct Hitboxes {
    pub size: DVec2,
    /// x, y down, width and height, from the top left.
    pub boxes: &'static [[u8; 4]],
}

pub const STANDING: Hitboxes = Hitboxes {
    size: dvec2(44.0, 47.0),
    boxes: &[
        [22, 0, 17, 16],
        [1, 18, 30, 9],
        [10, 35, 14, 8],
        [1, 24, 29, 5],
        [5, 30, 21, 4],
        [9, 34, 15, 4],
    ],
};
pub const DUCKING: Hitboxes = Hitboxes { size: dvec2(59.0, 47.0), boxes: &[[1, 18, 55, 25]] };
pub const SMALL_CACTUS: Hitboxes =
    Hitboxes { size: dvec2(17.0, 35.0), boxes: &[[0, 7, 5, 27], [4, 0, 6, 34], [10, 4, 7, 14]] };
pub const LARGE_CACTUS: Hitboxes =
    Hitboxes { size: dvec2(25.0, 50.0), boxes: &[[0, 12, 7, 38], [8, 0, 7, 49], [13, 10, 10, 38]] };
pub const BIRD: Hitboxes = Hitboxes {
    size: dvec2(46.0, 40.0),
    boxes: &[[15, 15, 16, 5], [18, 21, 24, 6], [2, 14, 4, 3], [6, 10, 4, 7], [10, 8, 6, 9]],
};

/// Copies of a shape side by side, somewhere on the field.
#[derive(Clone, Copy)]
pub struct Hitbox {
    pub shape: &'static Hitboxes,
    pub count: u32,
    /// Its bottom left.
    pub at: DVec2,
}

impl Hitbox {
    pub fn outer(self) -> Rect {
        Rect::from_corners(self.at, self.at + self.shape.size * dvec2(self.count.into(), 1.0))
    }

    /// A rectangle that is given like the shape's boxes, on the first copy.
    pub fn place(self, rectangle: [f64; 4]) -> Rect {
        let [x, y, width, height] = rectangle;
        let min = self.at + dvec2(x, self.shape.size.y - y - height);
        Rect::from_corners(min, min + dvec2(width, height))
    }

    pub fn copies(self) -> impl Iterator<Item = Self> {
        (0..self.count).map(move |copy| Self {
            at: self.at + DVec2::X * self.shape.size.x * f64::from(copy),
            count: 1,
            ..self
        })
    }

    pub fn boxes(self) -> impl Iterator<Item = Rect> {
        self.copies()
            .flat_map(|copy| copy.shape.boxes.iter().map(move |part| copy.place(part.map(f64::from))))
    }

    /// Each of its boxes with each of another's.
    pub fn pairs(self, other: Self) -> Vec<(Rect, Rect)> {
        let theirs: Vec<Rect> = other.boxes().collect();
        self.boxes().flat_map(|ours| theirs.iter().map(move |&theirs| (ours, theirs))).collect()
    }
}
