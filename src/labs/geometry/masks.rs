//! Two pixel masks: the rectangle that they share, and the pixels.

use glam::{DVec2, IVec2};

use super::{
    GeometryScene,
    board::{Board, touching},
    formulas::{MASK_TEST, shared_max, shared_min},
};
use crate::{
    formula::Probe,
    geometry::{Mask, Rect},
    schema::{Ink, Reading, ValueRef::Computed, quantities},
};

quantities! {
    pixels_compared: "Pixels compared", "", "", ink(Ink::Purple);
    pixels_shared: "Pixels shared", "", "", ink(Ink::Red), reveals(&[Computed("touching")]);
}

/// The points that are the masks' bottom left corners.
pub const CORNERS: [&str; 2] = ["I", "J"];

/// A mask lies on whole pixels.
pub fn corners(scene: &GeometryScene) -> [DVec2; 2] {
    CORNERS.map(|name| scene.point(name).round())
}

pub struct Comparison {
    rectangle: Option<Rect>,
    /// Counted from the first mask's corner.
    shared: Vec<IVec2>,
}

impl Comparison {
    pub fn new(scene: &GeometryScene, [a, b]: &[Mask; 2], probe: Probe) -> Self {
        let [corner_a, corner_b] = corners(scene);
        let min = shared_min(probe, corner_a, corner_b);
        let max = shared_max(probe, corner_a, a.size().as_dvec2(), corner_b, b.size().as_dvec2());
        let [offset, from, to] = [corner_b, min, max].map(|point| (point - corner_a).as_ivec2());
        let rectangle = min.cmplt(max).all().then(|| Rect::from_corners(min, max));
        let shared = a.shared(b, offset, from, to);
        probe.line(
            MASK_TEST,
            match rectangle {
                None => 1,
                Some(_) if shared.is_empty() => 4,
                Some(_) => 3,
            },
        );
        Self { rectangle, shared }
    }

    pub fn readings(&self) -> [Reading; 3] {
        let compared = self.rectangle.map_or(0.0, |rectangle| 4.0 * rectangle.half_size.element_product());
        [
            Reading::new(pixels_compared::QUANTITY, compared),
            Reading::new(pixels_shared::QUANTITY, self.shared.len() as f64),
            Reading::new(touching::QUANTITY, (!self.shared.is_empty()).into()),
        ]
    }
}

pub fn draw(scene: &GeometryScene, masks: &[Mask; 2], probe: Probe, board: &mut Board) {
    let (comparison, corners) = (Comparison::new(scene, masks, probe), corners(scene));
    let pixel = |board: &mut Board, corner: DVec2, pixel: IVec2, ink: Ink, fill: f32| {
        let centre = corner + pixel.as_dvec2() + 0.5;
        board.drawing.rectangle(centre, DVec2::splat(0.46), 0.0).ink(ink).width(0.0).fill(fill);
    };
    board.drawing.rule(board.view, 1.0, 0.1);
    if let Some(rectangle) = comparison.rectangle {
        board.rect(rectangle, Ink::Purple).width(0.0).fill(0.2);
    }
    for ((mask, corner), ink) in masks.iter().zip(corners).zip([Ink::Blue, Ink::Orange]) {
        mask.pixels().for_each(|set| pixel(board, corner, set, ink, 0.7));
        board.rect(Rect::from_corners(corner, corner + mask.size().as_dvec2()), ink).fill(0.0).width(1.5);
    }
    for &shared in &comparison.shared {
        pixel(board, corners[0], shared, Ink::Red, 1.0);
        board.drawing.dot(corners[0] + shared.as_dvec2() + 0.5).width(2.0);
    }
    let [compared, shared, _] = comparison.readings();
    board.drawing.readouts.extend([compared, shared]);
    board.verdict(
        !comparison.shared.is_empty(),
        match comparison.rectangle {
            None => "The frames are apart: no pixel needs comparing",
            Some(_) if comparison.shared.is_empty() => {
                "The frames overlap, but no pixel is set in both: no hit"
            }
            Some(_) => "The dotted pixels are set in both: a hit",
        },
    );
}
