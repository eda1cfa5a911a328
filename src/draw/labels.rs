//! Keeps labels off each other.

use std::sync::LazyLock;

use glam::{DVec2, DVec3, dvec2};

use super::{Drawing, Figure, Mark, Paint, View};
use crate::schema::Ink;

/// A part of the viewport, in points from its centre with y up.
#[derive(Clone, Copy)]
pub struct ScreenRect {
    pub centre: DVec2,
    pub size: DVec2,
}

impl ScreenRect {
    pub fn between(min: DVec2, max: DVec2) -> Self {
        Self { centre: min.midpoint(max), size: (max - min).max(DVec2::ONE) }
    }

    fn overlaps(self, other: Self) -> bool {
        (2.0 * (self.centre - other.centre)).abs().cmplt(self.size + other.size).all()
    }

    fn contains(self, other: Self) -> bool {
        (2.0 * (self.centre - other.centre)).abs().cmple(self.size - other.size).all()
    }

    /// By the separating axis test.
    fn is_crossed_by(self, [from, to]: [DVec2; 2]) -> bool {
        let across = (to - from).perp();
        self.overlaps(Self::between(from.min(to), from.max(to)))
            && 2.0 * across.dot(from - self.centre).abs() <= across.abs().dot(self.size)
    }

    /// Its nearest point to `point`.
    pub fn nearest(self, point: DVec2) -> DVec2 {
        point.max(self.centre - self.size / 2.0).min(self.centre + self.size / 2.0)
    }
}

/// A slight overestimate, since a lab has no fonts to measure with.
fn text_size(words: &str, em: f32) -> DVec2 {
    let width = |letter: char| match letter {
        ' ' | '.' | ',' | '·' | '/' | '(' | ')' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'ₜ' | 'ₙ' | 'ₛ'
        | '²' => 0.36,
        '0'..='9' | 'a'..='l' | 'n'..='v' | 'x'..='z' => 0.58,
        'm' | 'w' | 'M' | 'W' => 0.9,
        _ => 0.75,
    };
    dvec2(words.chars().map(width).sum::<f64>() + 0.4, 1.2) * f64::from(em)
}

/// A label that moves further than this many points would no longer seem to belong to its point, so a line joins them.
const NEAR: f64 = 48.0;

/// The moves that a label may make, in points, shortest first.
static MOVES: LazyLock<Vec<DVec2>> = LazyLock::new(|| {
    let grid =
        |step: f64| (-12..=12).flat_map(move |y| (-12..=12).map(move |x| step * dvec2(x.into(), y.into())));
    let mut moves: Vec<_> = grid(4.0).chain(grid(12.0).filter(|by| by.abs().max_element() > NEAR)).collect();
    moves.sort_by(|a, b| a.length().total_cmp(&b.length()));
    moves
});

impl Drawing {
    /// Moves each label as little as clears it of the large dots, the labels drawn after it and the edges of the
    /// view. A muted one, such as a number on an axis, means nothing elsewhere, so it is left out instead, as is one
    /// that finds no room.
    pub fn spread_labels(&mut self, view: &View) {
        self.spread_labels_in(view, ScreenRect { centre: DVec2::ZERO, size: view.size }, &[]);
    }

    /// Likewise within `area`, and off these lines in the world wherever a short move will do.
    pub fn spread_labels_in(&mut self, view: &View, area: ScreenRect, lines: &[[DVec3; 2]]) {
        const LARGE_DOT: f32 = 4.5;
        const MOST_MOVED: usize = 200;
        let (camera, half) = (self.camera, view.size / 2.0);
        let on_screen = |at: DVec3| camera.on_screen(at).map(|at| at * half);
        let in_world = |at: DVec2| camera.on_plane(at / half).extend(0.0);
        let lines: Vec<_> =
            lines.iter().filter_map(|&[from, to]| Some([on_screen(from)?, on_screen(to)?])).collect();
        // A faint dot is a glow that comes and goes with the pointer.
        let dot = |mark: &Mark| match mark.figure {
            Figure::Dot(at) if mark.width >= LARGE_DOT && mark.opacity > 0.5 => {
                Some(ScreenRect { centre: on_screen(at)?, size: DVec2::splat(2.0 * f64::from(mark.width)) })
            }
            _ => None,
        };
        let mut taken: Vec<ScreenRect> = self.overlay.iter().filter_map(dot).collect();
        // In a crowd, the search would take long and find little.
        let count = self.overlay.iter().filter(|mark| matches!(mark.figure, Figure::Label { .. })).count();
        let tries = if count > MOST_MOVED { 1 } else { MOVES.len() };
        let mut leaders = Vec::new();
        self.overlay.reverse();
        self.overlay.retain_mut(|mark| {
            let Figure::Label { at, text, anchor } = &mut mark.figure else { return true };
            let Some(point) = on_screen(*at) else { return true };
            let size = text_size(&text.spelled(&view.hidden), mark.width);
            let wanted = ScreenRect { centre: point + anchor.offset(size), size };
            let is_free = |place: &ScreenRect| !taken.iter().any(|it| it.overlaps(*place));
            if mark.paint == Paint::Ink(Ink::Muted) {
                let fits = area.contains(wanted) && is_free(&wanted);
                taken.extend(fits.then_some(wanted));
                return fits;
            }
            if !area.overlaps(ScreenRect { size: size + 16.0, ..wanted }) {
                return is_free(&wanted);
            }
            let start = ScreenRect { size: (area.size - size - 0.01).max(DVec2::ZERO), ..area }
                .nearest(wanted.centre);
            let places = |reach: f64| {
                let moves = MOVES.iter().take(tries).take_while(move |by| by.length() <= reach);
                moves
                    .map(|&by| ScreenRect { centre: start + by, size })
                    .filter(|&it| area.contains(it))
                    .filter(is_free)
            };
            let is_off_lines = |place: &ScreenRect| {
                !lines.iter().any(|&line| ScreenRect { size: size + 6.0, ..*place }.is_crossed_by(line))
            };
            let Some(place) = places(1.6 * NEAR).find(is_off_lines).or_else(|| places(f64::INFINITY).next())
            else {
                return false;
            };
            if place.centre.distance(start) > NEAR {
                leaders.push(([*at, in_world(place.nearest(point))], mark.paint));
            }
            if place.centre != wanted.centre {
                *at = in_world(point + place.centre - wanted.centre);
            }
            taken.push(place);
            true
        });
        for (ends, paint) in leaders {
            self.line(ends).width(1.0).opacity(0.6).paint = paint;
        }
        self.overlay.reverse();
    }
}
