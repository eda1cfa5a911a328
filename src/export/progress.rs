//! How far a long job has come, shared with whoever shows it or may stop it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{
    platform::{IS_BROWSER, tasks::yield_if_due},
    simulation::{Setup, State},
};

#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

#[derive(Debug)]
pub struct Cancelled;

impl std::fmt::Display for Cancelled {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("cancelled")
    }
}

impl std::error::Error for Cancelled {}

impl Progress {
    pub fn set_total(&self, total: u64) {
        self.total.store(total, Relaxed);
    }

    /// In a browser, this is also where long work lets the window draw.
    pub async fn advance(&self, by: u64) -> Result<(), Cancelled> {
        self.done.fetch_add(by, Relaxed);
        yield_if_due().await;
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Plays on to a step, counting steps as the work.
    pub async fn play(&self, setup: &Setup, state: &mut State, step: u64) -> anyhow::Result<()> {
        /// Threads that reported every step would fight over the counter.
        const STEPS_PER_REPORT: u64 = if IS_BROWSER { 1 } else { 16 };
        while state.step < step {
            let stride = STEPS_PER_REPORT.min(step - state.step);
            (0..stride).try_for_each(|_| setup.advance(state))?;
            self.advance(stride).await?;
        }
        Ok(())
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }
}
