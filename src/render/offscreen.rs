//! Runs egui into a picture instead of a window.

use std::sync::Arc;

use anyhow::Result;
use egui::{ColorImage, RawInput, Rect, Ui, ViewportId, vec2};

use super::{cpu, gl, viewport};

pub struct Offscreen {
    pub context: egui::Context,
    /// Sent with the next pass.
    pub events: Vec<egui::Event>,
    sheet: Sheet,
    size: [u32; 2],
    pixels_per_point: f32,
}

enum Sheet {
    Gl(Box<gl::Sheet>),
    Cpu(cpu::Sheet),
}

impl Offscreen {
    /// `gl` must stay current on this thread for as long as this lives. With none, the CPU draws.
    pub fn new(
        gl: impl Into<Option<Arc<glow::Context>>>,
        size: [u32; 2],
        pixels_per_point: f32,
    ) -> Result<Self> {
        let context = egui::Context::default();
        super::install_fonts(&context);
        // For other scripts, as eframe does in a window.
        context.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
        let sheet = match gl.into() {
            Some(gl) => Sheet::Gl(Box::new(gl::Sheet::new(gl, size)?)),
            None => {
                viewport::do_without_gl(&context);
                Sheet::Cpu(cpu::Sheet::new(size))
            }
        };
        Ok(Self { context, events: Vec::new(), sheet, size, pixels_per_point })
    }

    /// Runs a pass and paints nothing, so that a layout can settle.
    pub fn lay_out(&mut self, ui: impl FnMut(&mut Ui)) {
        let output = self.run(ui);
        self.put_on_sheet(egui::FullOutput { shapes: Vec::new(), ..output });
    }

    /// Draws a whole frame, and leaves it unread.
    pub fn paint(&mut self, ui: impl FnMut(&mut Ui)) {
        let output = self.run(ui);
        self.put_on_sheet(output);
    }

    pub fn capture(&mut self, ui: impl FnMut(&mut Ui)) -> ColorImage {
        self.paint(ui);
        match &mut self.sheet {
            Sheet::Gl(sheet) => sheet.picture(),
            Sheet::Cpu(sheet) => sheet.picture.clone(),
        }
    }

    fn put_on_sheet(&mut self, mut output: egui::FullOutput) {
        let (scale, textures) = (output.pixels_per_point, &mut output.textures_delta);
        let primitives = self.context.tessellate(output.shapes, scale);
        match &mut self.sheet {
            Sheet::Gl(sheet) => sheet.paint(&primitives, textures, scale),
            Sheet::Cpu(sheet) => sheet.paint(&primitives, textures, scale),
        }
    }

    fn run(&mut self, ui: impl FnMut(&mut Ui)) -> egui::FullOutput {
        let size = vec2(self.size[0] as f32, self.size[1] as f32) / self.pixels_per_point;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, size)),
            max_texture_side: Some(match &self.sheet {
                Sheet::Gl(sheet) => sheet.max_texture_side(),
                Sheet::Cpu(_) => cpu::Sheet::MAX_TEXTURE_SIDE,
            }),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.pixels_per_point);
        self.context.run_ui(input, ui)
    }
}
