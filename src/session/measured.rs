//! The preset's measurements, and the constant that was fitted to them.

use std::sync::Arc;

use super::Session;
use crate::{
    preset::{MeasuredSeries, Preset},
    schema::{Series, step_at},
    simulation::Parameter,
};

impl Session {
    /// Each takes the place of any earlier measurements of its series, which is then plotted.
    pub fn add_measurements(&mut self, added: Vec<MeasuredSeries>) -> Result<(), String> {
        let keys: Vec<String> = added.iter().map(|measured| measured.series.clone()).collect();
        let kept = self.preset().measurements.iter().filter(|measured| !keys.contains(&measured.series));
        let mut all: Vec<MeasuredSeries> = kept.cloned().chain(added).collect();
        MeasuredSeries::check_all(&mut all).map_err(|(_, message)| message)?;
        self.change_measurements(|preset| preset.measurements = Arc::new(all));
        let unplotted: Vec<String> = keys.into_iter().filter(|key| !self.plots.contains(key)).collect();
        self.plots.extend(unplotted);
        Ok(())
    }

    pub fn remove_measurements(&mut self, series: &Series) {
        self.change_measurements(|preset| {
            Arc::make_mut(&mut preset.measurements).retain(|measured| measured.series != series.key());
        });
    }

    fn change_measurements(&mut self, change: impl FnOnce(&mut Preset)) {
        self.end_gesture();
        self.edit("measurements", change).expect("only a scene can be faulty");
    }

    /// Runs again with a fitted value, up to `time`. The run so far stays as the ghost.
    pub fn apply_fit(&mut self, parameter: &Parameter, value: f64, time: f64) -> Result<(), String> {
        let before = self.simulation.clone();
        self.end_gesture();
        self.edit("fit", |preset| parameter.set(&mut preset.setup, value))?;
        self.restart();
        if before.end() > 0 {
            self.set_ghost(before);
        }
        self.seek(step_at(time));
        Ok(())
    }

    /// The units of all that is hidden. A slope or an area in one of them could be that very value.
    pub fn hidden_units(&self) -> Vec<&'static str> {
        let results = self.info().all_formulas().map(|formula| Series::from(formula.result));
        let parameters = self.parameters.iter().map(|parameter| parameter.series.clone());
        let all = self.simulation.columns().iter().cloned().chain(parameters).chain(results);
        let hidden = all.filter(|series| self.view.hidden.covers(series));
        hidden.map(|series| self.info().unit(&series.quantity)).collect()
    }
}
