//! Pictures need the window's OpenGL context, so a background job has them drawn on the window's thread, a share each frame.

use std::time::Duration;

use anyhow::Result;
use async_channel::{Receiver, Sender, bounded};
use egui::{ColorImage, Context};

use crate::{
    export::{
        Cancelled,
        capture::{Annotate, PendingPicture, ViewportCapture},
    },
    platform::clock::Stopwatch,
};

/// No strip is begun once a frame has spent this on them.
const BUDGET: Duration = Duration::from_millis(20);

/// The window's end.
pub struct FrameServer {
    capture: ViewportCapture,
    pending: Option<PendingPicture>,
    requests: Receiver<PendingPicture>,
    pictures: Sender<ColorImage>,
}

/// The job's end.
pub struct FrameClient {
    window: Context,
    requests: Sender<PendingPicture>,
    pictures: Receiver<ColorImage>,
}

impl FrameServer {
    pub fn new(window: &Context, capture: ViewportCapture) -> (Self, FrameClient) {
        let (requests, pictures) = (bounded(1), bounded(1));
        let client = FrameClient { window: window.clone(), requests: requests.0, pictures: pictures.1 };
        (Self { capture, pending: None, requests: requests.1, pictures: pictures.0 }, client)
    }

    pub fn serve(&mut self, window: &Context, annotate: Annotate) {
        let Some(mut pending) = self.pending.take().or_else(|| self.requests.try_recv().ok()) else { return };
        let began = Stopwatch::start();
        while began.elapsed() < BUDGET {
            if let Some(picture) = self.capture.draw_strip(&mut pending, annotate) {
                // A job that has ended tells why by its outcome.
                _ = self.pictures.try_send(picture);
                return;
            }
        }
        self.pending = Some(pending);
        window.request_repaint();
    }

    /// Of the picture that is being drawn.
    pub fn fraction(&self) -> Option<f32> {
        self.pending.as_ref().map(|pending| self.capture.fraction(pending))
    }
}

impl FrameClient {
    pub async fn picture(&self, picture: PendingPicture) -> Result<ColorImage> {
        self.requests.send(picture).await.map_err(|_| Cancelled)?;
        self.window.request_repaint();
        Ok(self.pictures.recv().await.map_err(|_| Cancelled)?)
    }
}
