//! The viewport as a PNG, and a run as a GIF.

use std::{
    io::{BufWriter, Write},
    sync::Arc,
};

use anyhow::Result;
use egui::ColorImage;
use glam::dvec2;

use crate::{
    draw::{Drawing, View},
    formula::Probe,
    render::{Offscreen, Quality, Viewport},
    schema::STEPS_PER_SECOND,
    simulation::State,
};

pub const LARGEST_SIDE: u32 = 8192;

/// Takes pictures of a lab, with no workbench around it.
pub struct ViewportCapture {
    offscreen: Offscreen,
    viewport: Viewport,
}

impl ViewportCapture {
    /// Lines and labels grow with a picture that is larger than this many pixels high.
    const USUAL_HEIGHT: f32 = 720.0;

    /// `viewport` must be new, or belong to `gl`. With no `gl`, the CPU draws.
    pub fn new(
        gl: impl Into<Option<Arc<glow::Context>>>,
        viewport: Viewport,
        size: [u32; 2],
    ) -> Result<Self> {
        let scale = (size[0].min(size[1]) as f32 / Self::USUAL_HEIGHT).max(1.0);
        Self::with_scale(gl.into(), viewport, size, scale)
    }

    /// With `scale` pixels to a point.
    pub fn with_scale(
        gl: Option<Arc<glow::Context>>,
        viewport: Viewport,
        size: [u32; 2],
        scale: f32,
    ) -> Result<Self> {
        Ok(Self { offscreen: Offscreen::new(gl, size, scale)?, viewport })
    }

    pub fn picture(&mut self, state: &State, ghost: Option<&State>, view: &View) -> Result<ColorImage> {
        self.annotated_picture(state, ghost, view, &|_, _| {})
    }

    /// `annotate` adds to what the lab has drawn.
    pub fn annotated_picture(
        &mut self,
        state: &State,
        ghost: Option<&State>,
        view: &View,
        annotate: &dyn Fn(&mut Drawing, &View),
    ) -> Result<ColorImage> {
        let had_failed = self.viewport.fallback().is_some();
        let picture = self.offscreen.capture(|ui| {
            let rect = ui.max_rect();
            let mut view = View {
                size: dvec2(rect.width().into(), rect.height().into()),
                headroom: 0.0,
                blend: 1.0,
                ..view.clone()
            };
            self.viewport.report_capabilities(ui.ctx(), &mut view);
            let mut drawing = state.run.draw(&view, Probe::OFF);
            annotate(&mut drawing, &view);
            drawing.max_pixel_ratio *= view.pixel_ratio;
            let ghost = ghost.map(|ghost| ghost.run.draw(&view, Probe::OFF));
            self.viewport.paint(ui.painter(), rect, &view, &drawing, ghost.as_ref(), Quality::Full);
        });
        if self.viewport.fallback().is_some() && !had_failed {
            self.annotated_picture(state, ghost, view, annotate)
        } else {
            Ok(picture)
        }
    }
}

fn rgb(picture: &ColorImage) -> Vec<u8> {
    picture.pixels().iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).collect()
}

pub fn write_png(out: impl Write, picture: &ColorImage) -> Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width() as u32, picture.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb(picture))?;
    Ok(writer.finish()?)
}

/// A film from step 0 to `last_step`. `picture_at` is asked for the picture at each step that it shows, in order.
pub async fn write_gif(
    out: impl Write,
    last_step: u64,
    mut picture_at: impl AsyncFnMut(u64) -> Result<ColorImage>,
) -> Result<()> {
    /// A whole number of steps and of GIF's hundredths of a second, so the film runs in real time.
    const FRAMES_PER_SECOND: u64 = 20;
    /// Of the palette search, from 1 (best) to 30.
    const QUANTIZER_SPEED: i32 = 12;
    let mut frame_at = async |step| {
        let picture = picture_at(step).await?;
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let frame = gif::Frame::from_rgb_speed(width, height, &rgb(&picture), QUANTIZER_SPEED);
        anyhow::Ok(gif::Frame { delay: (100 / FRAMES_PER_SECOND) as u16, ..frame })
    };
    let first = frame_at(0).await?;
    let mut encoder = gif::Encoder::new(BufWriter::new(out), first.width, first.height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    encoder.write_frame(&first)?;
    let stride = STEPS_PER_SECOND / FRAMES_PER_SECOND;
    for index in 1..=last_step.div_ceil(stride) {
        encoder.write_frame(&frame_at((index * stride).min(last_step)).await?)?;
    }
    Ok(encoder.into_inner()?.flush()?)
}
