//! The tools, and the tile that each one paints.

use super::level::TileKind;
use crate::{draw::View, lab::Tool};

const PAINT: &str = "Drag to paint; drag with the right button to scroll";

pub const TOOLS: &[Tool] = &[
    Tool { key: "play", label: "Play", hint: "Hold the pointer ahead to run, and above to jump" },
    Tool { key: "ground", label: "Ground", hint: PAINT },
    Tool { key: "brick", label: "Brick", hint: PAINT },
    Tool { key: "stone", label: "Stone", hint: PAINT },
    Tool { key: "coin", label: "Coin", hint: PAINT },
    Tool { key: "erase", label: "Erase", hint: PAINT },
    Tool { key: "start", label: "Start", hint: "Click where the player is to start" },
];

pub const BRUSHES: [&str; 6] = ["ground", "brick", "stone", "coin", "erase", "start"];
const PAINTS: [TileKind; 6] =
    [TileKind::Ground, TileKind::Brick, TileKind::Stone, TileKind::Coin, TileKind::Air, TileKind::Start];

pub fn brush(view: &View) -> Option<TileKind> {
    BRUSHES.iter().position(|&key| key == view.tool).map(|index| PAINTS[index])
}
