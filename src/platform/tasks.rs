//! Work on other threads.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow};
use rayon::prelude::*;

/// Work in the background. Dropping it only discards the result.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    /// Repaints the window once the work is done.
    pub fn spawn(context: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, receiver), context) = (mpsc::channel(), context.clone());
        thread::spawn(move || {
            // Nobody is listening if the task was dropped.
            _ = sender.send(work());
            context.request_repaint();
        });
        Self(receiver)
    }

    /// The result, if it comes within `timeout`. It is an error if the work panicked.
    pub fn poll(&self, timeout: Duration) -> Option<Result<T>> {
        match self.0.recv_timeout(timeout) {
            Ok(result) => Some(Ok(result)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(anyhow!("the work stopped unexpectedly"))),
        }
    }
}

/// Maps long pieces of work on all cores, keeping their order. It stops at an error.
pub fn parallel_map<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U> + Send + Sync,
) -> Result<Vec<U>> {
    items.par_iter().with_max_len(1).map(work).collect()
}

/// Does `work` on this thread, while another calls `tick` every `period`.
pub fn with_ticker<T>(period: Duration, tick: impl Fn() + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        // Dropping the sender ends the ticks.
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        work()
    })
}
