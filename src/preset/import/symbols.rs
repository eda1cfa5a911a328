//! A map before it has a legend: which symbol stands in which cells.

use std::collections::BTreeMap;

use glam::{IVec2, ivec2};

use crate::{lab::MapSource, schema::Rgb};

pub const SPACE: &str = "space";
pub const EMPTY: &str = "empty";
pub const TRANSPARENT: &str = "transparent";

pub struct SymbolMap {
    pub size: IVec2,
    /// In a map with layers, the lowest come first, and a cell may have several.
    pub symbols: Vec<MapSymbol>,
    pub source: MapSource,
    pub has_layers: bool,
}

/// A character, a CSV cell's text, a colour, or a Tiled map's layer, tile or object.
pub struct MapSymbol {
    /// As a legend spells it.
    pub name: String,
    pub colour: Option<Rgb>,
    /// Counted row by row from the top left.
    pub cells: Vec<u32>,
}

impl SymbolMap {
    pub fn is_text(&self) -> bool {
        !self.has_layers && !matches!(self.source, MapSource::Picture(_))
    }

    pub fn place(&self, cell: u32) -> IVec2 {
        ivec2(cell as i32 % self.size.x, cell as i32 / self.size.x)
    }

    /// The share of the outermost cells that a symbol stands in.
    pub fn edge_share(&self, symbol: &MapSymbol) -> f64 {
        let is_on_edge = |place: &IVec2| place.min_element() == 0 || (self.size - *place).min_element() == 1;
        let edge = self.size.element_product() - (self.size - 2).max(IVec2::ZERO).element_product();
        symbol.cells.iter().map(|&cell| self.place(cell)).filter(is_on_edge).count() as f64 / f64::from(edge)
    }

    pub fn share(&self, symbol: &MapSymbol) -> f64 {
        symbol.cells.len() as f64 / f64::from(self.size.element_product())
    }
}

/// Gathers symbols in the order in which they are met.
#[derive(Default)]
pub struct SymbolList {
    pub symbols: Vec<MapSymbol>,
    by_text: BTreeMap<String, usize>,
}

impl SymbolList {
    const MOST: usize = 1000;

    pub fn add(&mut self, text: &str, cell: usize) -> Result<(), String> {
        let index = match self.by_text.get(text) {
            Some(&index) => index,
            None if self.symbols.len() == Self::MOST => {
                return Err(format!("it has more than the limit of {} different symbols", Self::MOST));
            }
            None => {
                let name = match text {
                    "" => EMPTY.to_owned(),
                    " " => SPACE.to_owned(),
                    _ => text.chars().take(60).collect::<String>().replace(char::is_control, "\u{fffd}"),
                };
                self.by_text.insert(text.to_owned(), self.symbols.len());
                self.symbols.push(MapSymbol { name, colour: None, cells: Vec::new() });
                self.symbols.len() - 1
            }
        };
        self.symbols[index].cells.push(cell as u32);
        Ok(())
    }
}

pub fn check_size(columns: usize, rows: usize, largest: IVec2) -> Result<IVec2, String> {
    let IVec2 { x, y } = largest;
    if columns > x as usize || rows > y as usize {
        Err(format!("the map is {columns} × {rows}; the limit is {x} × {y} cells"))
    } else if columns * rows == 0 {
        Err("the map is empty".to_owned())
    } else {
        Ok(ivec2(columns as i32, rows as i32))
    }
}
