//! What comes of a file that is not a preset: a table of measurements, a lab's scene, or a map to confirm.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::request::{FileOutcome, PendingOpen};
use crate::{
    lab::ImportFormat,
    labs,
    preset::{ImportFile, ImportStep, MapImport, Measurements, Preset},
    session::Session,
};

pub fn read_measurements(path: PathBuf) -> Result<FileOutcome> {
    Ok(FileOutcome::Measurements(Measurements::load(&path)?, path))
}

pub fn import(file: &ImportFile, base: &Preset) -> Result<FileOutcome> {
    Ok(match file.import(base)? {
        ImportStep::Done(preset) => {
            FileOutcome::Loaded(PendingOpen::Import(Box::new(Session::unsaved((*preset).into()))))
        }
        ImportStep::Unsure(map, refusal) => FileOutcome::Map(map, refusal),
    })
}

/// Shows a map before it is imported, however clear it is.
pub fn preview(file: &ImportFile, base: &Preset) -> Result<FileOutcome> {
    match base.setup.lab.import_format() {
        Some(ImportFormat::Map(format)) => Ok(FileOutcome::Map(Box::new(file.map(base, format)?), None)),
        _ => import(file, base),
    }
}

/// Offers a dropped file to a lab that takes its kind, by preference the one of `present`. Gives nothing for a preset.
pub fn read_dropped(path: &Path, present: Preset) -> Result<Option<FileOutcome>> {
    if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
        return Ok(None);
    }
    let (file, present_lab) = (ImportFile::read(path)?, present.setup.lab);
    let presets = std::iter::once(present).chain(labs::ALL.iter().map(|&lab| Preset::new(lab)));
    let takers = presets.filter_map(|preset| Some((preset.setup.lab.import_format()?, preset)));
    // Any text might be a map, so a lab that knows the extension comes first.
    let taker = takers
        .filter(|(format, _)| file.suits(*format))
        .min_by_key(|(it, _)| matches!(it, ImportFormat::Map(_)));
    let Some((format, base)) = taker else { return Ok(None) };
    let outcome = match format {
        ImportFormat::Text(_) => import(&file, &base),
        // A picture could be meant for any of several labs.
        ImportFormat::Map(_) if file.is_picture() && base.setup.lab != present_lab => preview(&file, &base),
        ImportFormat::Map(_) if file.is_picture() => import(&file, &base),
        ImportFormat::Map(format) => {
            let text = file.text()?;
            // In a table nearly every number is another, and a map repeats a few.
            let is_map = || {
                let repeats =
                    |it: MapImport| it.map.has_layers || (it.legend.len() as i32) < it.map.size.max_element();
                file.map(&base, format).is_ok_and(repeats)
            };
            if text.lines().any(names_a_lab) {
                return Ok(None);
            } else if Measurements::is_table(&text) && !is_map() {
                read_measurements(path.to_owned())
            } else {
                import(&file, &base)
            }
        }
    };
    outcome.map(Some)
}

/// As every preset does.
fn names_a_lab(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| key.trim() == "lab")
}
