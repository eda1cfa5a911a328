//! Keeps the labels of a flat view off each other.

use glam::{DVec2, dvec2};

use super::{Drawing, Figure, Mark, Paint, View};
use crate::schema::Ink;

/// A part of the viewport, in points.
#[derive(Clone, Copy)]
struct ScreenRect {
    centre: DVec2,
    size: DVec2,
}

impl ScreenRect {
    fn overlaps(self, other: Self) -> bool {
        (2.0 * (self.centre - other.centre)).abs().cmplt(self.size + other.size).all()
    }

    fn contains(self, other: Self) -> bool {
        (2.0 * (self.centre - other.centre)).abs().cmple(self.size - other.size).all()
    }
}

/// A slight overestimate, since a lab has no fonts to measure with.
fn text_size(words: &str, em: f32) -> DVec2 {
    dvec2(0.54 * words.chars().count() as f64 + 0.4, 1.2) * f64::from(em)
}

/// The moves that a label may make, in points. One that went further would no longer seem to belong to its point.
fn candidate_offsets() -> impl Iterator<Item = DVec2> {
    (-12..=12).flat_map(|y| (-12..=12).map(move |x| 4.0 * dvec2(x.into(), y.into())))
}

impl Drawing {
    /// Moves each label as little as clears it of the large dots, the labels drawn after it and the edges of the
    /// view. A muted one, such as a number on an axis, means nothing elsewhere, so it is left out instead.
    pub fn spread_labels(&mut self, view: &View) {
        const LARGE_DOT: f32 = 4.5;
        let (scale, (min, max)) = (self.camera.points_per_unit(view), self.visible_bounds());
        let in_view = ScreenRect { centre: min.midpoint(max) * scale, size: (max - min) * scale };
        // A faint dot is a glow that comes and goes with the pointer.
        let dot = |mark: &Mark| match mark.figure {
            Figure::Dot(at) if mark.width >= LARGE_DOT && mark.opacity > 0.5 => Some(ScreenRect {
                centre: at.truncate() * scale,
                size: DVec2::splat(2.0 * f64::from(mark.width)),
            }),
            _ => None,
        };
        let mut taken: Vec<ScreenRect> = self.overlay.iter().filter_map(dot).collect();
        self.overlay.reverse();
        self.overlay.retain_mut(|mark| {
            let Figure::Label { at, text, anchor } = &mut mark.figure else { return true };
            let size = text_size(&text.spelled(&view.hidden), mark.width);
            let centre = at.truncate() * scale + anchor.offset(size);
            let moved = |by: DVec2| ScreenRect { centre: centre + by, size };
            let is_clear =
                |&by: &DVec2| in_view.contains(moved(by)) && !taken.iter().any(|it| it.overlaps(moved(by)));
            if !is_clear(&DVec2::ZERO) && mark.paint == Paint::Ink(Ink::Muted) {
                return false;
            }
            let by = if is_clear(&DVec2::ZERO) || !in_view.overlaps(moved(DVec2::ZERO)) {
                DVec2::ZERO
            } else {
                candidate_offsets()
                    .filter(is_clear)
                    .min_by(|a, b| a.length().total_cmp(&b.length()))
                    .unwrap_or_default()
            };
            *at += (by / scale).extend(0.0);
            taken.push(moved(by));
            true
        });
        self.overlay.reverse();
    }
}
