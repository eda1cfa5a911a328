//! From a `SOURCE` and its `--set`s to a preset.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::{OverrideArgs, SourceArgs, VariedRange};
use crate::{
    labs,
    platform::files,
    preset::{self, Document, Preset, builtin, link},
    simulation::Parameter,
};

pub struct LoadedSource {
    pub document: Document,
    /// The file, if it was one.
    pub path: Option<PathBuf>,
}

/// A lab's id means that lab with its default constants and scene.
pub fn open(source: &Path) -> Result<LoadedSource> {
    let name = source.to_string_lossy();
    if let Some(document) = labs::find(&name)
        .map(|lab| Preset::new(lab).into())
        .or_else(|| Some(builtin::find(&name)?.document()))
    {
        return Ok(LoadedSource { document, path: None });
    }
    if is_link(source) {
        return Ok(LoadedSource { document: link::open(&name)?, path: None });
    }
    if source.extension().is_none() && !files::exists(source) {
        bail!("{}\n`bricklab list` shows the built-in presets", builtin::unknown_name(&name));
    }
    Ok(LoadedSource { document: preset::load(source)?, path: Some(source.to_owned()) })
}

/// A file may have any name, even one that looks like a link.
pub fn is_link(source: &Path) -> bool {
    link::is_link(&source.to_string_lossy()) && !files::exists(source)
}

impl OverrideArgs {
    /// Returns the place of the slide that was changed.
    pub fn apply(&self, document: &mut Document) -> Result<usize> {
        let (number, count) = (self.slide.unwrap_or(1), document.slides.len());
        ensure!(
            (1..=count).contains(&number),
            "there is no slide {number}; slides here run from 1 to {count}"
        );
        let preset = &mut document.slides[number - 1].preset;
        preset.setup.seed = self.seed.unwrap_or(preset.setup.seed);
        for (key, text) in &self.set {
            // A formula may have a `=` of its own.
            if let Some((key, text)) = format!("{key}={text}").split_once('=')
                && let Some(formula) = preset.setup.lab.info().editable_formula(key)
            {
                preset.setup.set_formula(formula, text);
                continue;
            }
            let parameter = preset.parameter(key).map_err(|cause| anyhow!("--set: {cause}"))?;
            let value = parameter.field.parse(text).map_err(|cause| anyhow!("--set {key}: {cause}"))?;
            parameter.set(&mut preset.setup, value);
        }
        let option = if self.set.is_empty() { self.seed.map(|_| "--seed") } else { Some("--set") };
        if let Some(option) = option
            && let Some(fault) = preset.setup.faults().first()
        {
            bail!("{option}: {fault}");
        }
        Ok(number - 1)
    }
}

impl VariedRange {
    /// The parameter, and its first and last values.
    pub fn resolve(&self, preset: &Preset) -> Result<(Parameter, f64, f64)> {
        let parameter = preset.parameter(&self.key).map_err(|cause| anyhow!("--vary: {cause}"))?;
        let end = |text| parameter.field.parse(text).map_err(|cause| anyhow!("--vary {}: {cause}", self.key));
        let (from, to) = (end(&self.from)?, end(&self.to)?);
        Ok((parameter, from, to))
    }
}

impl SourceArgs {
    pub fn document(&self) -> Result<(Document, usize)> {
        let mut document = open(&self.source)?.document;
        let slide = self.overrides.apply(&mut document)?;
        Ok((document, slide))
    }

    pub fn preset(&self) -> Result<Preset> {
        let (mut document, slide) = self.document()?;
        Ok(document.slides.swap_remove(slide).preset)
    }
}
