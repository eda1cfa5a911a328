//! Scenes from files in other programs' formats.
//!
//! `text`, `picture` and `tiled` each read a map into `symbols`. A `legend` gives every symbol a role, and the lab
//! makes its scene from the cells' roles.

mod legend;
mod picture;
mod symbols;
mod text;
mod tiled;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

pub use self::{legend::Meaning, symbols::SymbolMap};
use super::{
    Preset,
    file::{decode_text, read_bytes},
};
use crate::{
    lab::{ImportContent, ImportFormat, ImportedMap, MapFormat},
    schema::Grid,
    simulation::Setup,
};

/// A file that has been read, and not yet decoded.
pub struct ImportFile {
    pub path: PathBuf,
    bytes: Vec<u8>,
}

pub enum ImportStep {
    Done(Box<Preset>),
    /// Its symbols follow no clear convention, or by that convention the lab refuses it.
    Unsure(Box<MapImport>, Option<String>),
}

impl ImportFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), bytes: read_bytes(path)? })
    }

    pub fn is_picture(&self) -> bool {
        picture::is_picture(&self.bytes)
    }

    pub fn text(&self) -> Result<String> {
        decode_text(&self.path, &self.bytes)
    }

    /// Whether a lab with this format is one to offer the file to.
    pub fn suits(&self, format: ImportFormat) -> bool {
        match format {
            ImportFormat::Map(format) => !format.keeps_picture || self.is_picture(),
            ImportFormat::Text(extensions) => self
                .path
                .extension()
                .is_some_and(|it| extensions.iter().any(|own| it.eq_ignore_ascii_case(own))),
        }
    }

    /// The new preset has the lab, constants and seed of `base`.
    pub fn import(&self, base: &Preset) -> Result<ImportStep> {
        let (lab, name) = (base.setup.lab, self.path.display());
        match lab.import_format() {
            None => bail!("{name}: the lab `{}` imports no files", lab.info().id),
            Some(ImportFormat::Text(_)) => {
                let preset = imported(base, &self.path, ImportContent::Text(&self.text()?));
                Ok(ImportStep::Done(Box::new(preset.map_err(|cause| anyhow!("{name}: {cause}"))?)))
            }
            Some(ImportFormat::Map(format)) => {
                let map = self.map(base, format)?;
                Ok(match map.is_clear().then(|| map.preset()) {
                    Some(Ok(preset)) => ImportStep::Done(Box::new(preset)),
                    refusal => ImportStep::Unsure(Box::new(map), refusal.and_then(Result::err)),
                })
            }
        }
    }

    /// With a first guess at its legend.
    pub fn map(&self, base: &Preset, format: &'static MapFormat) -> Result<MapImport> {
        let name = self.path.display();
        let map = if self.is_picture() {
            picture::read(&self.bytes, format)
        } else {
            ensure!(!format.keeps_picture, "{name} is not a PNG, JPEG, GIF or BMP picture");
            let text = self.text()?;
            if tiled::is_tiled(&text) {
                tiled::read(&text, format.largest)
            } else {
                text::read(&text, format.largest)
            }
        };
        let map = map.map_err(|cause| anyhow!("{name}: {cause}"))?;
        let legend = legend::guess(&map, format);
        Ok(MapImport { base: base.clone(), path: self.path.clone(), format, map, legend })
    }
}

/// A map on its way into a lab.
pub struct MapImport {
    base: Preset,
    pub path: PathBuf,
    pub format: &'static MapFormat,
    pub map: SymbolMap,
    /// One for each symbol.
    pub legend: Vec<Meaning>,
}

impl MapImport {
    pub fn base(&self) -> &Preset {
        &self.base
    }

    fn is_clear(&self) -> bool {
        self.legend.iter().all(|meaning| meaning.is_clear)
    }

    /// Later symbols cover earlier ones, but an open cell covers nothing: it may be a decoration on a wall.
    pub fn cells(&self) -> ImportedMap {
        let (roles, size) = (self.format.roles, self.map.size);
        let mut cells = vec![roles[self.format.padding].letter; size.element_product() as usize];
        let all = || self.map.symbols.iter().zip(&self.legend);
        let is_open = |(_, meaning): &(_, &Meaning)| meaning.role == MapFormat::OPEN;
        for (symbol, meaning) in all().filter(is_open).chain(all().filter(|it| !is_open(it))) {
            symbol.cells.iter().for_each(|&cell| cells[cell as usize] = roles[meaning.role].letter);
        }
        ImportedMap { cells: Grid::from_rows(size, cells), source: self.map.source.clone() }
    }

    pub fn preset(&self) -> Result<Preset, String> {
        let mut preset = imported(&self.base, &self.path, ImportContent::Map(&self.cells()))?;
        if !self.format.overlays.is_empty() {
            let overlays = [&preset.overlays(), self.format.overlays].concat();
            preset.presentation.overlays = Some(overlays.into_iter().map(String::from).collect());
        }
        Ok(preset)
    }
}

fn imported(base: &Preset, path: &Path, content: ImportContent) -> Result<Preset, String> {
    let (lab, mut scene, mut constants) =
        (base.setup.lab, base.setup.scene.boxed(), base.setup.constants.clone());
    lab.import(content, &mut *scene, &mut constants, &base.setup.math.sliders)?;
    let mut preset = Preset::new(lab);
    preset.setup = Setup {
        scene: scene.into(),
        constants,
        progress: preset.setup.progress.clone(),
        events: Vec::new(),
        ..base.setup.clone()
    };
    preset.presentation.title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    preset.setup.faults().into_iter().next().map_or(Ok(preset), |fault| Err(fault.message))
}

impl Preset {
    /// A new preset from a file, given a legend as pairs of a role and its symbols. If that is not enough, the error
    /// lists the map's symbols and the legend to give.
    pub fn importing(&self, path: &Path, legend: &[(String, String)]) -> Result<Self> {
        let (file, name) = (ImportFile::read(path)?, path.display());
        let (map, refusal) = match self.setup.lab.import_format() {
            Some(ImportFormat::Map(format)) if !legend.is_empty() => {
                let mut map = file.map(self, format)?;
                let given = legend::apply(&map.map, format, &mut map.legend, legend);
                match given.and_then(|()| map.is_clear().then(|| map.preset()).transpose()) {
                    Ok(Some(preset)) => return Ok(preset),
                    refusal => (map, refusal.err()),
                }
            }
            Some(ImportFormat::Text(_)) if !legend.is_empty() => bail!("{name}: only a map takes a legend"),
            _ => match file.import(self)? {
                ImportStep::Done(preset) => return Ok(*preset),
                ImportStep::Unsure(map, refusal) => (*map, refusal),
            },
        };
        let cause = refusal.as_deref().unwrap_or("it is not clear what every symbol stands for");
        bail!("{name}: {cause}\n{}", legend::advice(&map.map, map.format, &map.legend))
    }
}
