//! Colours that a file or a declaration can name. The theme decides how an `Ink` looks.

use glam::{DVec3, dvec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const fn hex(code: u32) -> Self {
        Self([(code >> 16) as u8, (code >> 8) as u8, code as u8])
    }

    /// Channels from 0 to 1, as the shaders see them.
    pub fn channels(self) -> DVec3 {
        let [r, g, b] = self.0.map(f64::from);
        dvec3(r, g, b) / 255.0
    }

    pub fn from_channels(channels: DVec3) -> Self {
        Self(channels.to_array().map(|channel| (channel * 255.0).round() as u8))
    }

    /// This colour at `t` = 0 and `other` at 1.
    pub fn towards(self, other: Self, t: f64) -> Self {
        Self::from_channels(self.channels().lerp(other.channels(), t))
    }

    /// Reads a toy colour's name, or `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        match text.strip_prefix('#') {
            Some(code) if code.len() == 6 => u32::from_str_radix(code, 16).ok().map(Self::hex),
            _ => toy::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, rgb)| rgb),
        }
    }

    pub fn name(self) -> String {
        let [r, g, b] = self.0;
        let named = toy::NAMED.iter().find(|&&(_, rgb)| rgb == self);
        named.map_or_else(|| format!("#{r:02x}{g:02x}{b:02x}"), |&(name, _)| name.to_owned())
    }
}

/// The colours of the bricks, the same in every lab and theme.
pub mod toy {
    use super::Rgb;

    pub const RED: Rgb = Rgb::hex(0xee4b40);
    pub const ORANGE: Rgb = Rgb::hex(0xfb8d26);
    pub const YELLOW: Rgb = Rgb::hex(0xfdca2e);
    pub const GREEN: Rgb = Rgb::hex(0x3fba68);
    pub const TEAL: Rgb = Rgb::hex(0x22bdc4);
    pub const BLUE: Rgb = Rgb::hex(0x3585f0);
    pub const PURPLE: Rgb = Rgb::hex(0x9868e8);
    pub const PINK: Rgb = Rgb::hex(0xf672b0);
    pub const WHITE: Rgb = Rgb::hex(0xf3f1ea);
    pub const GREY: Rgb = Rgb::hex(0x8793a6);
    pub const BROWN: Rgb = Rgb::hex(0x9c6a42);
    pub const BLACK: Rgb = Rgb::hex(0x2b303b);

    pub const RAINBOW: [Rgb; 7] = [RED, ORANGE, YELLOW, GREEN, TEAL, BLUE, PURPLE];
    pub const NAMED: [(&str, Rgb); 12] = [
        ("red", RED),
        ("orange", ORANGE),
        ("yellow", YELLOW),
        ("green", GREEN),
        ("teal", TEAL),
        ("blue", BLUE),
        ("purple", PURPLE),
        ("pink", PINK),
        ("white", WHITE),
        ("grey", GREY),
        ("brown", BROWN),
        ("black", BLACK),
    ];
}

/// The colour of a quantity: in its slider, its symbol, its arrow and its plot line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Muted,
    Blue,
    Orange,
    Green,
    Purple,
    Red,
    Olive,
}

impl Ink {
    /// For telling lines apart, in the order that stays clearest with colour blindness.
    pub const DISTINCT: [Self; 6] =
        [Self::Blue, Self::Orange, Self::Green, Self::Purple, Self::Red, Self::Olive];
}
