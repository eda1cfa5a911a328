//! Paints egui's output into a picture, without OpenGL.

use std::collections::BTreeMap;

use egui::{
    ClippedPrimitive, Color32, ColorImage, ImageData, Mesh, Rect, TextureId, TexturesDelta,
    epaint::{ImageDelta, Primitive},
};
use glam::{Vec2, Vec4, dvec2, vec2};

use super::raster::Triangle;

pub struct CpuBackend {
    pub picture: ColorImage,
    textures: BTreeMap<TextureId, ColorImage>,
}

impl CpuBackend {
    pub const MAX_TEXTURE_SIDE: usize = 8192;

    pub fn new(size: [u32; 2]) -> Self {
        let picture = ColorImage::filled(size.map(|side| side as usize), Color32::BLACK);
        Self { picture, textures: BTreeMap::new() }
    }

    pub fn clear(&mut self) {
        self.picture.pixels_mut().fill(Color32::BLACK);
    }

    pub fn paint(&mut self, primitives: &[ClippedPrimitive], textures: &mut TexturesDelta, scale: f32) {
        for (id, changes) in textures.set.drain() {
            changes.iter().for_each(|change| self.change_texture(id, change));
        }
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            if let Primitive::Mesh(mesh) = primitive {
                self.paint_mesh(mesh, *clip_rect * scale, scale);
            }
        }
        textures.free.drain().for_each(|id| _ = self.textures.remove(&id));
    }

    fn change_texture(&mut self, id: TextureId, change: &ImageDelta) {
        let ImageData::Color(patch) = &change.image;
        let Some(([left, top], texture)) = change.pos.zip(self.textures.get_mut(&id)) else {
            self.textures.insert(id, (**patch).clone());
            return;
        };
        let width = texture.width();
        for (row, pixels) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
            texture.pixels_mut()[(top + row) * width + left..][..pixels.len()].copy_from_slice(pixels);
        }
    }

    fn paint_mesh(&mut self, mesh: &Mesh, clip: Rect, scale: f32) {
        let Some(texture) = self.textures.get(&mesh.texture_id) else { return };
        let (width, height) = (self.picture.width(), self.picture.height());
        let first = [clip.min.x, clip.min.y].map(|edge| edge.round() as usize);
        let end = [(clip.max.x.round() as usize).min(width), (clip.max.y.round() as usize).min(height)];
        let pixels = self.picture.pixels_mut();
        for indices in mesh.indices.as_chunks::<3>().0 {
            let corners = indices.map(|index| mesh.vertices[index as usize]);
            let places = corners.map(|it| dvec2(it.pos.x.into(), it.pos.y.into()) * f64::from(scale));
            let (tints, uvs) =
                (corners.map(|it| channels(it.color)), corners.map(|it| vec2(it.uv.x, it.uv.y)));
            let plain = (uvs == [uvs[0]; 3]).then(|| sample(texture, uvs[0]));
            let Some(triangle) = Triangle::new(places) else { continue };
            // Most of a plot's pixels are its plain background.
            let tint = corners[0].color;
            if plain == Some(Vec4::splat(255.0)) && tint.is_opaque() && tints == [tints[0]; 3] {
                triangle.scan(first, end, |[x, y], _| pixels[y * width + x] = tint);
                continue;
            }
            triangle.scan(first, end, |[x, y], weights| {
                let [a, b, c] = weights.as_vec3().to_array();
                let texel = plain.unwrap_or_else(|| sample(texture, uvs[0] * a + uvs[1] * b + uvs[2] * c));
                let source = (tints[0] * a + tints[1] * b + tints[2] * c) * texel / 255.0;
                // egui's colours are premultiplied by their alpha.
                let mixed = source + channels(pixels[y * width + x]) * (1.0 - source.w / 255.0) + 0.5;
                pixels[y * width + x] = Color32::from_rgb(mixed.x as u8, mixed.y as u8, mixed.z as u8);
            });
        }
    }
}

fn channels(colour: Color32) -> Vec4 {
    colour.to_array().map(f32::from).into()
}

/// Bilinear filtering.
fn sample(texture: &ColorImage, uv: Vec2) -> Vec4 {
    let (width, height) = (texture.width(), texture.height());
    let at = (uv * vec2(width as f32, height as f32) - 0.5).max(Vec2::ZERO);
    let (x, y) = (at.x as usize, at.y as usize);
    let texel = |x: usize, y: usize| channels(texture.pixels()[y.min(height - 1) * width + x.min(width - 1)]);
    let row = |y: usize| texel(x, y).lerp(texel(x + 1, y), at.x - x as f32);
    row(y).lerp(row(y + 1), at.y - y as f32)
}
