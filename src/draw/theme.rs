//! Every colour of the window, named by its role.

use crate::schema::{Ink, Rgb};

#[derive(Debug, PartialEq)]
pub struct Theme {
    pub dark: bool,
    /// Behind the panels.
    pub panel: Rgb,
    /// Cards, plots and text fields.
    pub card: Rgb,
    pub control: Rgb,
    pub control_hover: Rgb,
    pub border: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    pub accent: Rgb,
    pub on_accent: Rgb,
    /// Behind everything in the viewport.
    pub sky: Rgb,
    /// The back of a play field.
    pub backdrop: Rgb,
    /// Floors and walls.
    pub ground: Rgb,
    inks: [Rgb; 6],
}

impl Theme {
    pub const DARK: Self = Self {
        dark: true,
        panel: Rgb::hex(0x161b26),
        card: Rgb::hex(0x1e2533),
        control: Rgb::hex(0x2b3447),
        control_hover: Rgb::hex(0x39455e),
        border: Rgb::hex(0x2e3749),
        text: Rgb::hex(0xe9edf5),
        muted: Rgb::hex(0x9ca8bd),
        accent: Rgb::hex(0x3573dc),
        on_accent: Rgb::hex(0xffffff),
        sky: Rgb::hex(0x0b1120),
        backdrop: Rgb::hex(0x172238),
        ground: Rgb::hex(0x4a5875),
        inks: Self::inks([0x58c0ff, 0xffb336, 0x15be82, 0xea95c9, 0xf78448, 0xeeea67]),
    };

    pub const LIGHT: Self = Self {
        dark: false,
        panel: Rgb::hex(0xf3f5f9),
        card: Rgb::hex(0xffffff),
        control: Rgb::hex(0xe0e5ee),
        control_hover: Rgb::hex(0xced6e4),
        border: Rgb::hex(0xd2d9e5),
        text: Rgb::hex(0x151b28),
        muted: Rgb::hex(0x535f75),
        accent: Rgb::hex(0x1d62d1),
        on_accent: Rgb::hex(0xffffff),
        sky: Rgb::hex(0xdbe6f5),
        backdrop: Rgb::hex(0xf7faff),
        ground: Rgb::hex(0x8695b0),
        inks: Self::inks([0x1158a6, 0xab4607, 0x017264, 0x810078, 0xc93a45, 0x4c6430]),
    };

    /// For pictures that are printed.
    pub const WHITE: Self = Self { sky: Rgb::hex(0xffffff), backdrop: Rgb::hex(0xffffff), ..Self::LIGHT };

    const fn inks([a, b, c, d, e, f]: [u32; 6]) -> [Rgb; 6] {
        [Rgb::hex(a), Rgb::hex(b), Rgb::hex(c), Rgb::hex(d), Rgb::hex(e), Rgb::hex(f)]
    }

    pub fn of(dark: bool) -> &'static Self {
        if dark { &Self::DARK } else { &Self::LIGHT }
    }

    /// A thing's own colour, made fit for a thin line, with the ink that it could be taken for. Greys have none.
    pub fn line_colour(&self, own: Rgb) -> Option<(Rgb, Ink)> {
        let channels = own.channels();
        let is_grey = channels.max_element() - channels.min_element() < 0.2;
        let colour = own.towards(self.text, if self.dark { 0.12 } else { 0.25 });
        let apart = |ink: &Ink| self.ink(*ink).channels().distance(colour.channels());
        let nearest = Ink::DISTINCT.into_iter().min_by(|a, b| apart(a).total_cmp(&apart(b)))?;
        (!is_grey).then_some((colour, nearest))
    }

    pub fn ink(&self, ink: Ink) -> Rgb {
        match Ink::DISTINCT.iter().position(|&distinct| distinct == ink) {
            Some(index) => self.inks[index],
            None if ink == Ink::Muted => self.muted,
            None => self.text,
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{DMat3, DVec3, dvec3};

    use super::*;

    fn linear(rgb: Rgb) -> DVec3 {
        rgb.channels().map(|c| if c <= 0.04045 { c / 12.92 } else { libm::pow((c + 0.055) / 1.055, 2.4) })
    }

    fn by_rows(rows: [[f64; 3]; 3]) -> DMat3 {
        DMat3::from_cols_array_2d(&rows).transpose()
    }

    /// CIELAB under daylight. Its cube root holds for all but the darkest colours, and no ink is one.
    fn cielab(linear: DVec3) -> DVec3 {
        let to_xyz = by_rows([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]);
        let DVec3 { x, y, z } = (to_xyz * linear / (to_xyz * DVec3::ONE)).map(libm::cbrt);
        dvec3(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
    }

    #[test]
    fn inks_stay_apart_with_red_green_colour_blindness() {
        /// In CIELAB, where about 2 is the least that can be noticed.
        const CLEARLY_APART: f64 = 10.0;
        // Machado, Oliveira and Fernandes (2009), at full severity.
        let protanopia = [
            [0.152286, 1.052583, -0.204868],
            [0.114503, 0.786281, 0.099216],
            [-0.003882, -0.048116, 1.051998],
        ];
        let deuteranopia = [
            [0.367322, 0.860646, -0.227968],
            [0.280085, 0.672501, 0.047413],
            [-0.011820, 0.042940, 0.968881],
        ];
        for theme in [&Theme::DARK, &Theme::LIGHT] {
            for eye in [protanopia, deuteranopia].map(by_rows) {
                let seen = |ink: Ink| cielab((eye * linear(theme.ink(ink))).clamp(DVec3::ZERO, DVec3::ONE));
                for (index, &a) in Ink::DISTINCT.iter().enumerate() {
                    for &b in &Ink::DISTINCT[..index] {
                        let apart = seen(a).distance(seen(b));
                        assert!(
                            apart >= CLEARLY_APART,
                            "{a:?} and {b:?} are {apart} apart; dark: {}",
                            theme.dark
                        );
                    }
                }
            }
        }
    }

    /// WCAG 2's contrast ratio.
    fn contrast(a: Rgb, b: Rgb) -> f64 {
        let [a, b] = [a, b].map(|rgb| linear(rgb).dot(dvec3(0.2126, 0.7152, 0.0722)) + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn every_ink_is_readable_on_every_surface() {
        for theme in [&Theme::DARK, &Theme::LIGHT] {
            for ink in Ink::DISTINCT.into_iter().chain([Ink::Plain, Ink::Muted]) {
                for surface in [theme.panel, theme.card, theme.backdrop] {
                    assert!(contrast(theme.ink(ink), surface) >= 4.5, "{ink:?} on {surface:?}");
                }
            }
            assert!(contrast(theme.on_accent, theme.accent) >= 4.5);
        }
    }
}
