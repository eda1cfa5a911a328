//! A background task with progress and cancel.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use egui::Context;

use crate::{export::Progress, platform::tasks::Task};

pub struct Job<T> {
    progress: Arc<Progress>,
    task: Task<Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(context: &Context, work: impl AsyncFnOnce(&Progress) -> Result<T> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        Self { progress, task: Task::spawn(context, async move || work(&shared).await) }
    }

    /// The result, if it comes within `timeout`.
    pub fn poll(&self, timeout: Duration) -> Option<Result<T>> {
        self.task.poll(timeout).map(Result::flatten)
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }
}

/// Dropping a job cancels it.
impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
