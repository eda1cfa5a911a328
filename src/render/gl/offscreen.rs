//! Runs egui into a picture instead of a window.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use egui::{ColorImage, RawInput, Rect, Ui, ViewportId, vec2};
use glow::HasContext;

use super::Target;

pub struct Offscreen {
    pub context: egui::Context,
    /// Sent with the next pass.
    pub events: Vec<egui::Event>,
    painter: egui_glow::Painter,
    target: Target,
    pixels_per_point: f32,
}

impl Offscreen {
    /// `gl` must stay current on this thread for as long as this lives.
    pub fn new(gl: Arc<glow::Context>, size: [u32; 2], pixels_per_point: f32) -> Result<Self> {
        let target = Target::new(&gl, size.map(|side| side as i32), false).map_err(|cause| anyhow!(cause));
        // SAFETY: see the head of the parent module.
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, None) };
        let (target, painter) = (target?, egui_glow::Painter::new(gl, "", None, false)?);
        let context = egui::Context::default();
        crate::render::install_fonts(&context);
        Ok(Self { context, events: Vec::new(), painter, target, pixels_per_point })
    }

    /// Runs a pass and paints nothing, so that a layout can settle.
    pub fn rehearse(&mut self, ui: impl FnMut(&mut Ui)) {
        let mut textures = self.run(ui).textures_delta;
        self.painter.paint_and_update_textures([1, 1], 1.0, &[], &mut textures);
    }

    pub fn shoot(&mut self, ui: impl FnMut(&mut Ui)) -> ColorImage {
        let mut output = self.run(ui);
        let primitives = self.context.tessellate(output.shapes, output.pixels_per_point);
        let (gl, size) = (self.painter.gl().clone(), self.target.size.map(|side| side as u32));
        self.target.clear(&gl, [0.0; 3]);
        self.painter.paint_and_update_textures(
            size,
            output.pixels_per_point,
            &primitives,
            &mut output.textures_delta,
        );
        let picture = self.painter.read_screen_rgba(size);
        // SAFETY: see the head of the parent module.
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, None) };
        picture
    }

    fn run(&mut self, ui: impl FnMut(&mut Ui)) -> egui::FullOutput {
        let size = vec2(self.target.size[0] as f32, self.target.size[1] as f32) / self.pixels_per_point;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, size)),
            max_texture_side: Some(self.painter.max_texture_side()),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.pixels_per_point);
        self.context.run_ui(input, ui)
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        self.target.delete(self.painter.gl());
        self.painter.destroy();
    }
}
