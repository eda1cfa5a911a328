//! Runs egui into a picture instead of a window.

use std::{ops::Range, sync::Arc};

use anyhow::Result;
use egui::{ColorImage, Rangef, RawInput, Rect, Ui, ViewportId, vec2};

use super::{cpu, gl, viewport};
use crate::platform::desktop::add_system_fonts;

pub struct Offscreen {
    pub context: egui::Context,
    /// Sent with the next pass.
    pub events: Vec<egui::Event>,
    backend: Backend,
    size: [u32; 2],
    pixels_per_point: f32,
}

enum Backend {
    Gl(Box<gl::GlBackend>),
    Cpu(cpu::CpuBackend),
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
        add_system_fonts(&context);
        let gl = gl.into();
        viewport::set_driver(&context, gl.as_deref());
        let backend = match gl {
            Some(gl) => Backend::Gl(Box::new(gl::GlBackend::new(gl, size)?)),
            None => Backend::Cpu(cpu::CpuBackend::new(size)),
        };
        Ok(Self { context, events: Vec::new(), backend, size, pixels_per_point })
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.pixels_per_point
    }

    /// Runs a pass and paints nothing, so that a layout can settle.
    pub fn lay_out(&mut self, ui: impl FnMut(&mut Ui)) {
        let output = self.run(ui);
        self.paint_output(egui::FullOutput { shapes: Vec::new(), ..output });
    }

    /// Draws a whole picture, without reading its pixels back.
    pub fn paint(&mut self, ui: impl FnMut(&mut Ui)) {
        self.paint_rows(0..self.size[1], ui);
    }

    /// Draws some rows of a picture, and keeps the rest. The first row starts a new picture.
    pub fn paint_rows(&mut self, rows: Range<u32>, mut ui: impl FnMut(&mut Ui)) {
        match &mut self.backend {
            _ if rows.start > 0 => {}
            Backend::Gl(backend) => backend.clear(),
            Backend::Cpu(backend) => backend.clear(),
        }
        let [top, bottom] = [rows.start, rows.end].map(|row| row as f32 / self.pixels_per_point);
        let output = self.run(|root| {
            root.shrink_clip_rect(Rect::from_x_y_ranges(Rangef::EVERYTHING, top..=bottom));
            ui(root);
        });
        self.paint_output(output);
    }

    /// Draws a picture and returns its pixels.
    pub fn capture(&mut self, ui: impl FnMut(&mut Ui)) -> ColorImage {
        self.paint(ui);
        self.picture()
    }

    pub fn picture(&mut self) -> ColorImage {
        match &mut self.backend {
            Backend::Gl(backend) => backend.picture(),
            Backend::Cpu(backend) => backend.picture.clone(),
        }
    }

    fn paint_output(&mut self, mut output: egui::FullOutput) {
        let (scale, textures) = (output.pixels_per_point, &mut output.textures_delta);
        let primitives = self.context.tessellate(output.shapes, scale);
        match &mut self.backend {
            Backend::Gl(backend) => backend.paint(&primitives, textures, scale),
            Backend::Cpu(backend) => backend.paint(&primitives, textures, scale),
        }
    }

    fn run(&mut self, ui: impl FnMut(&mut Ui)) -> egui::FullOutput {
        let size = vec2(self.size[0] as f32, self.size[1] as f32) / self.pixels_per_point;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, size)),
            max_texture_side: Some(match &self.backend {
                Backend::Gl(backend) => backend.max_texture_side(),
                Backend::Cpu(_) => cpu::CpuBackend::MAX_TEXTURE_SIDE,
            }),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.pixels_per_point);
        self.context.run_ui(input, ui)
    }
}
