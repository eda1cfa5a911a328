//! Copies of the probe log from along a run, so that a rewind finds the formulas that had last run long before.

use crate::{formula::ProbeLog, schema::STEPS_PER_SECOND};

#[derive(Clone)]
pub struct ProbeHistory {
    /// In order of step, each as it was before that step.
    logs: Vec<(u64, ProbeLog)>,
    /// Steps between logs. It doubles whenever there are too many.
    interval: u64,
}

impl Default for ProbeHistory {
    fn default() -> Self {
        Self { logs: Vec::new(), interval: STEPS_PER_SECOND }
    }
}

impl ProbeHistory {
    const MOST_LOGS: usize = 128;

    pub fn store_if_due(&mut self, step: u64, log: &ProbeLog) {
        if !step.is_multiple_of(self.interval) {
            return;
        }
        if let Err(index) = self.logs.binary_search_by_key(&step, |(stored, _)| *stored) {
            self.logs.insert(index, (step, log.clone()));
        }
        while self.logs.len() > Self::MOST_LOGS {
            self.interval *= 2;
            self.logs.retain(|(step, _)| step.is_multiple_of(self.interval));
        }
    }

    pub fn before(&self, step: u64) -> Option<&(u64, ProbeLog)> {
        self.logs.iter().rfind(|(stored, _)| *stored < step)
    }

    pub fn forget_after(&mut self, last: u64) {
        self.logs.retain(|(step, _)| *step <= last);
    }
}
