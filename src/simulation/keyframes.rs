//! Saved states to rewind to, thinned out to stay under a budget.

use std::sync::Arc;

use super::State;

#[derive(Clone)]
pub struct Keyframes {
    /// In order of step, each as it was before that step's events. The first is step 0.
    frames: Vec<Arc<State>>,
    /// Steps between frames. It doubles whenever the budget is passed.
    interval: u64,
    bytes: usize,
    budget: usize,
}

impl Keyframes {
    const FIRST_INTERVAL: u64 = 30;
    /// A frame's own allocations, so that tiny states do not look free.
    const OVERHEAD: usize = 128;

    pub fn new(start: &State, budget: usize) -> Self {
        let mut keyframes = Self { frames: Vec::new(), interval: Self::FIRST_INTERVAL, bytes: 0, budget };
        keyframes.store_if_due(start);
        keyframes
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Keeps a copy of a state that is later than all so far, if one is due.
    pub fn store_if_due(&mut self, state: &State) {
        if !state.step.is_multiple_of(self.interval) {
            return;
        }
        let frame = Arc::new(state.clone());
        self.bytes += Self::cost(&frame);
        self.frames.push(frame);
        while self.bytes > self.budget && self.frames.len() > 1 {
            self.interval *= 2;
            let interval = self.interval;
            self.keep(|step| step.is_multiple_of(interval));
        }
    }

    pub fn at_or_before(&self, step: u64) -> &State {
        &self.frames[self.frames.partition_point(|frame| frame.step <= step) - 1]
    }

    pub fn forget_after(&mut self, last: u64) {
        self.keep(|step| step <= last);
    }

    fn keep(&mut self, wanted: impl Fn(u64) -> bool) {
        self.frames.retain(|frame| wanted(frame.step));
        self.bytes = self.frames.iter().map(|frame| Self::cost(frame)).sum();
    }

    fn cost(state: &State) -> usize {
        state.run.bytes() + state.quantities.bytes() + Self::OVERHEAD
    }
}
