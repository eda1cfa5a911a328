//! Textures on the GPU, each uploaded once.

use std::collections::{BTreeMap, btree_map::Entry};

use glow::{Context, HasContext, TEXTURE_2D};

use crate::draw::Sampler;

/// By the address of the `Texture`, which is static.
#[derive(Default)]
pub struct Textures(BTreeMap<usize, glow::Texture>);

impl Textures {
    /// Binds it to the first unit, which is the one that a shader's sampler reads unless it is told another.
    pub fn bind(&mut self, gl: &Context, Sampler { texture, bilinear }: Sampler) -> Result<(), String> {
        // SAFETY: see the head of the parent module.
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            match self.0.entry(std::ptr::from_ref(texture).addr()) {
                Entry::Occupied(known) => gl.bind_texture(TEXTURE_2D, Some(*known.get())),
                Entry::Vacant(new) => {
                    gl.bind_texture(TEXTURE_2D, Some(*new.insert(gl.create_texture()?)));
                    let bytes: Vec<u8> =
                        texture.texels.iter().flat_map(|texel| texel.0.into_iter().chain([255])).collect();
                    let (side, data) = (texture.side as i32, glow::PixelUnpackData::Slice(Some(&bytes)));
                    gl.tex_image_2d(
                        TEXTURE_2D,
                        0,
                        glow::RGBA8 as i32,
                        side,
                        side,
                        0,
                        glow::RGBA,
                        glow::UNSIGNED_BYTE,
                        data,
                    );
                }
            }
            let filter = if bilinear { glow::LINEAR } else { glow::NEAREST };
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MIN_FILTER, filter as i32);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MAG_FILTER, filter as i32);
        }
        Ok(())
    }
}
