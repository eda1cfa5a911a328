//! Scenes from files in other programs' formats.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::{Preset, read_text};
use crate::simulation::Setup;

impl Preset {
    /// A new preset with this one's lab, constants and seed, and the file's scene.
    pub fn importing(&self, path: &Path) -> Result<Self> {
        let (lab, name) = (self.setup.lab, path.display());
        let scene = lab.import(&read_text(path)?).map_err(|cause| anyhow!("{name}: {cause}"))?;
        let mut preset = Self::new(lab);
        preset.setup = Setup { scene, events: Vec::new(), ..self.setup.clone() };
        preset.presentation.title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let faults: Vec<String> =
            preset.setup.faults().iter().map(|fault| format!("{name}: {}", fault.message)).collect();
        ensure!(faults.is_empty(), faults.join("\n"));
        Ok(preset)
    }
}
