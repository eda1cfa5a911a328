//! Copies a finished picture by drawing it, which works where a blit does not: into a multisampled framebuffer.

use egui::epaint::ViewportInPixels;
use glow::{Context, HasContext};

use super::{program::Program, variant::ShaderVariant};
use crate::draw::Shader;

static COPY: Shader = Shader {
    name: "copy",
    vertex: include_str!("../../../shaders/copy.vert"),
    fragment: include_str!("../../../shaders/copy.frag"),
    blends: false,
    fills: false,
};

pub struct CopyPass {
    program: Program,
    /// Empty, but a core context draws nothing without one.
    vertex_array: glow::VertexArray,
}

impl CopyPass {
    pub fn new(gl: &Context) -> Result<Self, String> {
        // SAFETY: see the head of the parent module.
        let vertex_array = unsafe { gl.create_vertex_array()? };
        Ok(Self { program: Program::new(gl, &ShaderVariant::plain(&COPY))?, vertex_array })
    }

    /// Into the framebuffer that is bound.
    pub fn draw(&self, gl: &Context, picture: glow::Texture, place: &ViewportInPixels) {
        self.program.bind(gl, std::iter::empty());
        // SAFETY: see the head of the parent module.
        unsafe {
            for feature in [glow::DEPTH_TEST, glow::BLEND, glow::CULL_FACE] {
                gl.disable(feature);
            }
            gl.viewport(place.left_px, place.from_bottom_px, place.width_px, place.height_px);
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(picture));
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }
}
