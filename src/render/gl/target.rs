//! A framebuffer to draw into.

use egui::epaint::ViewportInPixels;
use glow::{Context, HasContext};

const SAMPLES: i32 = 4;

pub struct RenderTarget {
    pub size: [i32; 2],
    pub multisampled: bool,
    /// With depth, and with samples if it is multisampled.
    framebuffer: glow::Framebuffer,
    /// `framebuffer` with its samples averaged. A scaled copy cannot be made from samples directly.
    resolved: Option<glow::Framebuffer>,
    renderbuffers: Vec<glow::Renderbuffer>,
    /// The colours of whichever framebuffer has one sample a pixel.
    pub picture: glow::Texture,
}

impl RenderTarget {
    pub fn new(gl: &Context, size: [i32; 2], multisampled: bool) -> Result<Self, String> {
        const COLOUR: (u32, u32) = (glow::COLOR_ATTACHMENT0, glow::RGBA8);
        const DEPTH: (u32, u32) = (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24);
        let (picture, mut renderbuffers) = (empty_texture(gl, size)?, Vec::new());
        // SAFETY: see the head of the parent module.
        let mut create = |samples: i32, attachments: &[(u32, u32)]| unsafe {
            let framebuffer = gl.create_framebuffer()?;
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            if !attachments.contains(&COLOUR) {
                gl.framebuffer_texture_2d(glow::FRAMEBUFFER, COLOUR.0, glow::TEXTURE_2D, Some(picture), 0);
            }
            for &(attachment, format) in attachments {
                let buffer = gl.create_renderbuffer()?;
                renderbuffers.push(buffer);
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                let samples = samples.min(gl.get_parameter_i32(glow::MAX_SAMPLES));
                gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, size[0], size[1]);
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(buffer));
            }
            let complete = gl.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE;
            complete
                .then_some(framebuffer)
                .ok_or_else(|| format!("OpenGL cannot make a picture of {} × {} pixels", size[0], size[1]))
        };
        let resolved = multisampled.then(|| create(0, &[])).transpose()?;
        let framebuffer =
            if multisampled { create(SAMPLES, &[COLOUR, DEPTH])? } else { create(0, &[DEPTH])? };
        Ok(Self { size, multisampled, framebuffer, resolved, renderbuffers, picture })
    }

    /// Makes it the place that is drawn to and read from.
    pub fn bind(&self, gl: &Context) {
        // SAFETY: see the head of the parent module.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, self.size[0], self.size[1]);
        }
    }

    /// Binds it too.
    pub fn clear(&self, gl: &Context, [red, green, blue]: [f32; 3]) {
        self.bind(gl);
        // SAFETY: see the head of the parent module.
        unsafe {
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    pub fn resolve(&self, gl: &Context) {
        if self.resolved.is_some() {
            self.blit(gl, self.framebuffer, self.resolved, [0, 0], self.size);
        }
    }

    /// `destination` must have one sample a pixel.
    pub fn copy_to(&self, gl: &Context, destination: Option<glow::Framebuffer>, place: &ViewportInPixels) {
        let source = self.resolved.unwrap_or(self.framebuffer);
        self.blit(
            gl,
            source,
            destination,
            [place.left_px, place.from_bottom_px],
            [place.width_px, place.height_px],
        );
    }

    fn blit(
        &self,
        gl: &Context,
        from: glow::Framebuffer,
        to: Option<glow::Framebuffer>,
        [x, y]: [i32; 2],
        size: [i32; 2],
    ) {
        let filter = if size == self.size { glow::NEAREST } else { glow::LINEAR };
        // SAFETY: see the head of the parent module.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(from));
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to);
            gl.blit_framebuffer(
                0,
                0,
                self.size[0],
                self.size[1],
                x,
                y,
                x + size[0],
                y + size[1],
                glow::COLOR_BUFFER_BIT,
                filter,
            );
        }
    }

    pub fn delete(&self, gl: &Context) {
        // SAFETY: see the head of the parent module.
        unsafe {
            self.resolved
                .into_iter()
                .chain([self.framebuffer])
                .for_each(|framebuffer| gl.delete_framebuffer(framebuffer));
            self.renderbuffers.iter().for_each(|&buffer| gl.delete_renderbuffer(buffer));
            gl.delete_texture(self.picture);
        }
    }
}

fn empty_texture(gl: &Context, [width, height]: [i32; 2]) -> Result<glow::Texture, String> {
    // SAFETY: see the head of the parent module.
    unsafe {
        let texture = gl.create_texture()?;
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        let (format, nothing) = (glow::RGBA8 as i32, glow::PixelUnpackData::Slice(None));
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            format,
            width,
            height,
            0,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            nothing,
        );
        for (parameter, value) in [
            (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
            (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
        ] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, parameter, value as i32);
        }
        gl.bind_texture(glow::TEXTURE_2D, None);
        Ok(texture)
    }
}
