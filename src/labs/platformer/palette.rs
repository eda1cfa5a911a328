//! The colours of each landscape.

use super::level::Landscape;
use crate::{
    draw::Theme,
    schema::{Rgb, toy},
};

pub struct LandscapePalette {
    pub horizon: Rgb,
    pub zenith: Rgb,
    pub cloud: Rgb,
    pub mountain: Rgb,
    pub hill: Rgb,
    /// At the bottom of every pit.
    pub liquid: Rgb,
    pub earth: Rgb,
    /// The top of the ground.
    pub turf: Rgb,
}

impl LandscapePalette {
    pub fn of(landscape: Landscape, theme: &Theme) -> Self {
        let [horizon, zenith, cloud, mountain, hill, liquid] = match (landscape, theme.dark) {
            (Landscape::Meadow, false) => [0xeaf6ff, 0x9fd2ff, 0xffffff, 0xbdd8f2, 0xaadcc0, 0x65a0ef],
            (Landscape::Meadow, true) => [0x27386b, 0x0b1228, 0x2a3760, 0x1f2c55, 0x183648, 0x30568c],
            (Landscape::Canyon, false) => [0xfff1d6, 0xffc9a0, 0xfffaf0, 0xf5c7a4, 0xebb08c, 0xff6a2b],
            (Landscape::Canyon, true) => [0x7a3a3c, 0x1d1030, 0x46264a, 0x4a2438, 0x381c2c, 0xf0561f],
            (Landscape::Glacier, false) => [0xdcecf8, 0xaec4ee, 0xf4f8ff, 0xc0d0ec, 0xadc6e4, 0x2f6fb5],
            (Landscape::Glacier, true) => [0x17585e, 0x071624, 0x183a4c, 0x1b4256, 0x143145, 0x1d5c9c],
        }
        .map(Rgb::hex);
        let (earth, turf) = match landscape {
            Landscape::Meadow => (toy::BROWN, toy::GREEN),
            Landscape::Canyon => (Rgb::hex(0xa8503a), Rgb::hex(0xe6b873)),
            Landscape::Glacier => (Rgb::hex(0x5d9fd6), toy::WHITE),
        };
        Self { horizon, zenith, cloud, mountain, hill, liquid, earth, turf }
    }
}
