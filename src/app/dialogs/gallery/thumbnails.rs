//! The gallery's pictures. The CPU renderer draws them in the background, one at a time, and egui's context keeps them.

use std::time::Duration;

use anyhow::Result;
use egui::{ColorImage, Context, Id, TextureFilter, TextureHandle, TextureOptions};

use crate::{
    app::job::Job,
    draw::{Theme, View},
    export::{
        Progress,
        capture::{PendingPicture, ViewportCapture},
    },
    platform::clock::Stopwatch,
    preset::builtin::Builtin,
    render::{Viewport, colour},
    schema::step_at,
};

/// In pixels: about twice a card's size, which smooths the edges.
pub const SIZE: [u32; 2] = [480, 300];

fn id(preset: &Builtin, theme: &Theme) -> Id {
    Id::unique(("thumbnail", preset.folder, preset.stem, theme.dark))
}

pub fn get(context: &Context, preset: &Builtin, theme: &Theme) -> Option<TextureHandle> {
    context.data(|data| data.get_temp(id(preset, theme)))
}

/// The picture that is being drawn.
#[derive(Default)]
pub struct Thumbnails(Option<(Id, Job<ColorImage>)>);

impl Thumbnails {
    /// Keeps a picture that is finished, and starts on `wanted` once none is under way.
    pub fn draw_next(&mut self, context: &Context, wanted: Option<&Builtin>, theme: &'static Theme) {
        match (&self.0, wanted.cloned()) {
            (Some((id, job)), _) => {
                let Some(outcome) = job.poll(Duration::ZERO) else { return };
                // A card works without its picture.
                let picture = outcome.unwrap_or_else(|_| ColorImage::filled([1, 1], colour(theme.sky)));
                let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
                let texture = context.load_texture("thumbnail", picture, options);
                context.data_mut(|data| data.insert_temp(*id, texture));
                context.request_repaint();
                self.0 = None;
            }
            (None, Some(preset)) => {
                let id = id(&preset, theme);
                self.0 = Some((
                    id,
                    Job::start(context, async move |progress| draw(&preset, theme, progress).await),
                ));
            }
            (None, None) => {}
        }
    }
}

/// A scene that opens running is shown a moment into its run. A lesson is shown by its middle slide, since the first
/// is the barest, and before the run, which would give an answer away.
async fn draw(builtin: &Builtin, theme: &'static Theme, progress: &Progress) -> Result<ColorImage> {
    const SECONDS: f64 = 1.2;
    /// A huge scene is shown sooner, so that the other pictures need not wait.
    const LONGEST: Duration = Duration::from_millis(150);
    let document = builtin.document();
    let preset = &document.slides[document.slides.len() / 2].preset;
    let seconds = if document.lesson.is_some() || preset.presentation.paused {
        0.0
    } else {
        preset.presentation.pause_at.map_or(SECONDS, |end| SECONDS.min(end / 2.0))
    };
    let (mut state, began) = (preset.setup.start(), Stopwatch::start());
    let view = View { theme, ..preset.view(&state) };
    while state.step < step_at(seconds) && began.elapsed() < LONGEST {
        let next = state.step + 1;
        progress.play(&preset.setup, &mut state, next).await?;
    }
    let mut capture = ViewportCapture::new(None, Viewport::default(), SIZE)?;
    let mut pending = PendingPicture::new(state, None, &view);
    loop {
        progress.advance(0).await?;
        if let Some(picture) = capture.draw_strip(&mut pending, &|_, _| {}) {
            return Ok(picture);
        }
    }
}
