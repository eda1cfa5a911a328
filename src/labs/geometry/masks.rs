//! Two pixel masks: the rectangle that they share, and the pixels.

use glam::{DVec2, IVec2};

use super::{
    diagram::{Diagram, touching},
    formulas::{MASK_TEST, shared_max, shared_min},
    scene::GeometryScene,
};
use crate::{
    formula::Probe,
    geometry::{Mask, Rect, cells_between},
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

pub struct MaskComparison {
    rectangle: Option<Rect>,
    /// Counted from the first mask's corner.
    shared: Vec<IVec2>,
}

impl MaskComparison {
    pub fn new(scene: &GeometryScene, [a, b]: &[Mask; 2], probe: Probe) -> Self {
        let [corner_a, corner_b] = corners(scene);
        let min = shared_min(probe, corner_a, corner_b);
        let max = shared_max(probe, corner_a, a.size().as_dvec2(), corner_b, b.size().as_dvec2());
        let [offset, from, to] = [corner_b, min, max].map(|point| (point - corner_a).as_ivec2());
        let rectangle = min.cmplt(max).all().then(|| Rect::from_corners(min, max));
        let shared: Vec<IVec2> =
            cells_between(from, to - 1).filter(|&pixel| a.get(pixel) && b.get(pixel - offset)).collect();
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

pub fn draw(scene: &GeometryScene, masks: &[Mask; 2], probe: Probe, diagram: &mut Diagram) {
    let (comparison, corners) = (MaskComparison::new(scene, masks, probe), corners(scene));
    let pixel = |diagram: &mut Diagram, corner: DVec2, pixel: IVec2, ink: Ink, fill: f32| {
        let centre = corner + pixel.as_dvec2() + 0.5;
        diagram.drawing.rectangle(centre, DVec2::splat(0.46), 0.0).ink(ink).width(0.0).fill(fill);
    };
    diagram.drawing.grid_lines(diagram.view, 1.0, 0.1);
    if let Some(rectangle) = comparison.rectangle {
        diagram.rect(rectangle, Ink::Purple).width(0.0).fill(0.2);
    }
    for ((mask, corner), ink) in masks.iter().zip(corners).zip([Ink::Blue, Ink::Orange]) {
        mask.pixels().for_each(|set| pixel(diagram, corner, set, ink, 0.7));
        diagram.rect(Rect::from_corners(corner, corner + mask.size().as_dvec2()), ink).fill(0.0).width(1.5);
    }
    for &shared in &comparison.shared {
        pixel(diagram, corners[0], shared, Ink::Red, 1.0);
        diagram.drawing.dot(corners[0] + shared.as_dvec2() + 0.5).width(2.0);
    }
    let [compared, shared, _] = comparison.readings();
    diagram.drawing.readouts.extend([compared, shared]);
    diagram.verdict(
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
