//! What a lab takes from files in other programs' formats.

use std::sync::Arc;

use glam::IVec2;

use crate::schema::{Grid, Rgb};

/// An import changes the open preset's scene and constants, or says what is wrong with the file, and where.
pub type Imported = Result<(), String>;

/// `Import`, type-erased.
#[derive(Clone, Copy)]
pub enum ImportFormat {
    Map(&'static MapFormat),
    Text(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub enum ImportContent<'a> {
    Map(&'a ImportedMap),
    Text(&'a str),
}

impl ImportFormat {
    /// The usual one is first.
    pub fn extensions(self) -> &'static [&'static str] {
        const MAPS: [&str; 12] =
            ["txt", "map", "csv", "tsv", "tmx", "tmj", "json", "png", "jpg", "jpeg", "gif", "bmp"];
        match self {
            Self::Map(format) if format.keeps_picture => &MAPS[7..],
            Self::Map(_) => &MAPS,
            Self::Text(extensions) => extensions,
        }
    }
}

pub struct MapFormat {
    /// What a cell can be. The first two are the open cell and the solid one.
    pub roles: &'static [CellRole],
    /// The role that fills out a short row of text.
    pub padding: usize,
    /// The most columns and rows.
    pub largest: IVec2,
    /// It takes only pictures, shrunk to fit `largest`, and keeps their colours.
    pub keeps_picture: bool,
    /// A first guess at whether a picture's colour is solid.
    pub is_solid: fn(&ColourUse) -> bool,
    /// The overlays that an import switches on, beside the usual ones.
    pub overlays: &'static [&'static str],
}

impl MapFormat {
    pub const OPEN: usize = 0;
    pub const SOLID: usize = 1;
}

/// One thing that a cell can be, and the symbols that stand for it by convention.
pub struct CellRole {
    /// Its name in a legend.
    pub key: &'static str,
    /// What `ImportedMap::cells` holds for it.
    pub letter: u8,
    /// In the preview.
    pub colour: Rgb,
    /// A map has at most one, as it has one start.
    pub is_unique: bool,
    pub characters: &'static str,
    /// How the words in the name of a layer, an object or a CSV cell may begin, in lower case.
    pub words: &'static [&'static str],
    /// The colour that marks it in a picture.
    pub marker: Option<Rgb>,
}

impl CellRole {
    pub const fn new(key: &'static str, letter: u8, colour: Rgb) -> Self {
        Self { key, letter, colour, is_unique: false, characters: "", words: &[], marker: None }
    }

    pub const fn written(self, characters: &'static str, words: &'static [&'static str]) -> Self {
        Self { characters, words, ..self }
    }

    pub const fn marked(self, colour: u32) -> Self {
        Self { marker: Some(Rgb::hex(colour)), ..self }
    }

    pub const fn unique(self) -> Self {
        Self { is_unique: true, ..self }
    }
}

/// A colour, and where a picture has it. Each number runs from 0 to 1.
pub struct ColourUse {
    pub colour: Rgb,
    /// The picture has a transparent background.
    pub is_cut_out: bool,
    /// Its share of the whole picture, of the top row, and of all four edges.
    pub share: f64,
    pub top_share: f64,
    pub edge_share: f64,
    /// The mean height of its pixels.
    pub height: f64,
}

pub struct ImportedMap {
    /// Each cell's `CellRole::letter`, with the top row first.
    pub cells: Grid<u8>,
    pub source: MapSource,
}

#[derive(Clone)]
pub enum MapSource {
    Cells,
    /// Text such as `+--+`, in which a cell is several characters wide.
    LineArt,
    /// With the RGBA of each cell.
    Picture(Arc<Grid<[u8; 4]>>),
}
