//! Paints egui's output into a picture, through OpenGL.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use egui::{ClippedPrimitive, ColorImage, TexturesDelta};
use glow::HasContext;

use super::RenderTarget;

pub struct GlBackend {
    painter: egui_glow::Painter,
    target: RenderTarget,
}

impl GlBackend {
    pub fn new(gl: Arc<glow::Context>, size: [u32; 2]) -> Result<Self> {
        let target =
            RenderTarget::new(&gl, size.map(|side| side as i32), false).map_err(|cause| anyhow!(cause));
        // SAFETY: see the head of the parent module.
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, None) };
        Ok(Self { target: target?, painter: egui_glow::Painter::new(gl, "", None, false)? })
    }

    pub fn max_texture_side(&self) -> usize {
        self.painter.max_texture_side()
    }

    /// Returns when the last pixel is drawn.
    pub fn paint(&mut self, primitives: &[ClippedPrimitive], textures: &mut TexturesDelta, scale: f32) {
        let size = self.size();
        self.with_target(|painter| {
            painter.paint_and_update_textures(size, scale, primitives, textures);
            // A browser's `finish` returns at once, but a pixel cannot be read before it is drawn.
            let pixel = glow::PixelPackData::Slice(Some(&mut [0; 4]));
            // SAFETY: see the head of the parent module. There is room for one pixel.
            unsafe { painter.gl().read_pixels(0, 0, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, pixel) };
        });
    }

    pub fn clear(&mut self) {
        let size = self.size();
        self.with_target(|painter| painter.clear(size, [0.0, 0.0, 0.0, 1.0]));
    }

    pub fn picture(&mut self) -> ColorImage {
        let size = self.size();
        self.with_target(|painter| painter.read_screen_rgba(size))
    }

    fn size(&self) -> [u32; 2] {
        self.target.size.map(|side| side as u32)
    }

    /// The context may be a window's, which expects its own framebuffer back.
    fn with_target<T>(&mut self, work: impl FnOnce(&mut egui_glow::Painter) -> T) -> T {
        self.target.bind(self.painter.gl());
        let result = work(&mut self.painter);
        // SAFETY: see the head of the parent module.
        unsafe { self.painter.gl().bind_framebuffer(glow::FRAMEBUFFER, None) };
        result
    }
}

impl Drop for GlBackend {
    fn drop(&mut self) {
        self.target.delete(self.painter.gl());
        self.painter.destroy();
    }
}
