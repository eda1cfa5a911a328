//! Pictures of a lab with no workbench around it, taken at once or a strip at a time.

use std::sync::Arc;

use anyhow::Result;
use egui::ColorImage;
use glam::UVec2;

use crate::{
    draw::{Drawing, View},
    formula::Probe,
    render::{Offscreen, Quality, Viewport},
    simulation::State,
};

pub struct ViewportCapture {
    offscreen: Offscreen,
    viewport: Viewport,
}

/// A picture that is under way.
pub struct PendingPicture {
    state: State,
    ghost: Option<State>,
    view: View,
    /// The state's and the ghost's, once the first strip is drawn.
    drawings: Option<(Drawing, Option<Drawing>)>,
    next_row: u32,
}

/// Adds to what the lab has drawn.
pub type Annotate<'a> = &'a dyn Fn(&mut Drawing, &View);

impl PendingPicture {
    pub fn new(state: State, ghost: Option<State>, view: &View) -> Self {
        let view = View { headroom: 0.0, blend: 1.0, ..view.clone() };
        Self { state, ghost, view, drawings: None, next_row: 0 }
    }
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

    /// All at once, for where no window waits.
    pub fn picture(&mut self, state: &State, view: &View) -> ColorImage {
        let mut pending = PendingPicture::new(state.clone(), None, view);
        loop {
            if let Some(picture) = self.draw_rows(&mut pending, &|_, _| {}, Quality::Full) {
                return picture;
            }
        }
    }

    /// Takes about as long as a frame of the window. Returns the picture with its last strip.
    pub fn draw_strip(&mut self, pending: &mut PendingPicture, annotate: Annotate) -> Option<ColorImage> {
        self.draw_rows(pending, annotate, Quality::Strip)
    }

    /// From 0 to 1.
    pub fn fraction(&self, pending: &PendingPicture) -> f32 {
        pending.next_row as f32 / self.offscreen.size()[1] as f32
    }

    fn draw_rows(
        &mut self,
        pending: &mut PendingPicture,
        annotate: Annotate,
        quality: Quality,
    ) -> Option<ColorImage> {
        let PendingPicture { state, ghost, view, drawings, next_row } = pending;
        let (drawing, ghost) = drawings.get_or_insert_with(|| {
            self.viewport.report_capabilities(&self.offscreen.context, view);
            let scale = self.offscreen.pixels_per_point();
            (view.size, view.pixel_ratio) =
                ((UVec2::from(self.offscreen.size()).as_vec2() / scale).as_dvec2(), scale.into());
            let mut drawing = state.run.draw(view, Probe::OFF);
            annotate(&mut drawing, view);
            drawing.max_pixel_ratio *= view.pixel_ratio;
            (drawing, ghost.as_ref().map(|ghost| ghost.run.draw(view, Probe::OFF)))
        });
        let (height, had_failed) = (self.offscreen.size()[1], self.viewport.fallback().is_some());
        let strip = if quality == Quality::Strip { self.strip_height(drawing) } else { height };
        let rows = *next_row..height.min(*next_row + strip);
        *next_row = rows.end;
        self.offscreen.paint_rows(rows, |ui| {
            self.viewport.paint(ui.painter(), ui.max_rect(), view, drawing, ghost.as_ref(), quality);
        });
        if self.viewport.fallback().is_some() && !had_failed {
            // The CPU starts again, and a lab may draw otherwise for it.
            (*drawings, *next_row) = (None, 0);
        }
        (*next_row == height).then(|| self.offscreen.picture())
    }

    fn strip_height(&self, drawing: &Drawing) -> u32 {
        /// What a software driver, and what the CPU renderer in a browser, fills in a frame's time.
        const GL_PIXELS: usize = 120_000;
        const CPU_PIXELS: usize = 30_000;
        /// OpenGL goes through every triangle for each strip, and one costs it as much as this many pixels.
        const PIXELS_A_TRIANGLE: usize = 4;
        let [width, height] = self.offscreen.size();
        // A picture that is drawn small and stretched would show seams.
        if drawing.max_pixel_ratio < self.offscreen.pixels_per_point().into() {
            return height;
        }
        let triangles: usize = drawing.world.iter().map(|batch| batch.count() * batch.mesh.triangles()).sum();
        let pixels = match self.viewport.uses_gl(&self.offscreen.context, drawing) {
            true => GL_PIXELS.max(PIXELS_A_TRIANGLE * triangles),
            false => CPU_PIXELS,
        };
        // Strips of one height share a framebuffer.
        height.div_ceil((width as usize * height as usize).div_ceil(pixels) as u32)
    }
}
