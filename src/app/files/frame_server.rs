//! Pictures need the window's OpenGL context, so a background job has them taken on the window's thread, one a frame.

use anyhow::Result;
use async_channel::{Receiver, Sender, bounded};
use egui::{ColorImage, Context};

use crate::{
    draw::View,
    export::{Cancelled, picture::ViewportCapture},
    simulation::State,
};

/// The window's end.
pub struct FrameServer {
    capture: ViewportCapture,
    requests: Receiver<(State, View)>,
    pictures: Sender<Result<ColorImage>>,
}

/// The job's end.
pub struct FrameClient {
    window: Context,
    requests: Sender<(State, View)>,
    pictures: Receiver<Result<ColorImage>>,
}

impl FrameServer {
    pub fn new(window: &Context, capture: ViewportCapture) -> (Self, FrameClient) {
        let (requests, pictures) = (bounded(1), bounded(1));
        let client = FrameClient { window: window.clone(), requests: requests.0, pictures: pictures.1 };
        (Self { capture, requests: requests.1, pictures: pictures.0 }, client)
    }

    pub fn serve(&mut self) {
        if let Ok((state, view)) = self.requests.try_recv() {
            // A job that has ended tells why by its outcome.
            _ = self.pictures.try_send(self.capture.picture(&state, None, &view));
        }
    }
}

impl FrameClient {
    pub async fn picture(&self, state: &State, view: &View) -> Result<ColorImage> {
        self.requests.send((state.clone(), view.clone())).await.map_err(|_| Cancelled)?;
        self.window.request_repaint();
        self.pictures.recv().await?
    }
}
