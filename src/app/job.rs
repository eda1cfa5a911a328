//! Work on another thread, with progress and cancel.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use anyhow::{Result, anyhow};
use egui::{Context, ProgressBar, Ui};

use crate::export::Progress;

pub struct Job<T> {
    progress: Arc<Progress>,
    outcome: mpsc::Receiver<Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(context: &Context, work: impl FnOnce(&Progress) -> Result<T> + Send + 'static) -> Self {
        let ((sender, outcome), progress) = (mpsc::channel(), Arc::new(Progress::default()));
        let (context, shared) = (context.clone(), progress.clone());
        std::thread::spawn(move || {
            // Nobody is listening if it was cancelled.
            _ = sender.send(work(&shared));
            context.request_repaint();
        });
        Self { progress, outcome }
    }

    /// The outcome, if it comes within `patience`.
    pub fn outcome(&self, patience: Duration) -> Option<Result<T>> {
        match self.outcome.recv_timeout(patience) {
            Ok(outcome) => Some(outcome),
            Err(mpsc::RecvTimeoutError::Timeout) => None,
            Err(mpsc::RecvTimeoutError::Disconnected) => Some(Err(anyhow!("the work stopped unexpectedly"))),
        }
    }

    pub fn share(&self) -> f32 {
        self.progress.share()
    }
}

/// Dropping a job cancels it.
impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// A bar with a Cancel button. Returns whether that was clicked.
pub fn progress_row(ui: &mut Ui, doing: &str, share: f32) -> bool {
    ui.ctx().request_repaint_after(Duration::from_millis(100));
    ui.horizontal(|ui| {
        ui.add(ProgressBar::new(share).desired_width(240.0).text(doing)).accessible_name(doing);
        ui.button("Cancel").clicked()
    })
    .inner
}
