//! Work on other threads. It is `async` only so that a browser can run it in slices.

use std::{
    num::NonZeroU8,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow};
pub use pollster::block_on;
use rayon::prelude::*;

/// Work in the background. Dropping it only discards the result.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    /// Repaints the window once the work is done.
    pub fn spawn(context: &egui::Context, work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        let ((sender, receiver), context) = (mpsc::channel(), context.clone());
        thread::spawn(move || {
            // Nobody is listening if the task was dropped.
            _ = sender.send(block_on(work()));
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
pub async fn parallel_map<T: Sync, U: Send>(
    items: &[T],
    work: impl AsyncFn(&T) -> Result<U> + Send + Sync,
) -> Result<Vec<U>> {
    items.par_iter().with_max_len(1).map(|item| block_on(work(item))).collect()
}

/// For [`parallel_map`] and for the physics of large scenes. Call it before either, and only once.
pub fn limit_threads(count: NonZeroU8) -> Result<()> {
    let count = thread::available_parallelism().map_or(count.into(), |cores| cores.min(count.into()));
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count.get()).build_global()?)
}

/// Long work calls this often. On a thread of its own it holds nothing up, so it goes straight on.
pub async fn yield_if_due() {}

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
