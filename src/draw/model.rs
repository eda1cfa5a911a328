//! One mesh with matrices of its own, and a choice of how it is shaded and textured.

use glam::{DMat4, DVec2, DVec3, IVec2};

use crate::schema::{Rgb, choice};

choice!(
    /// Where the light is worked out.
    pub enum ShadingMode {
        /// At each triangle's last vertex.
        Flat = "flat",
        /// Gouraud shading.
        PerVertex = "per_vertex",
        /// Phong shading.
        PerPixel = "per_pixel",
    }
);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    pub matrix: DMat4,
    pub normal_matrix: DMat4,
    pub albedo: DVec3,
    pub shading: ShadingMode,
    /// Replaces the albedo.
    pub sampler: Option<Sampler>,
    /// If not, what the vertices pass on is interpolated evenly across the screen.
    pub perspective_correct: bool,
    /// Whether faces that look away are drawn too, as a mesh with holes needs.
    pub two_sided: bool,
}

/// A square picture that repeats.
#[derive(Debug, PartialEq)]
pub struct Texture {
    pub side: usize,
    /// Row by row, from v = 0.
    pub texels: Vec<Rgb>,
}

impl Texture {
    pub fn texel(&self, at: IVec2) -> Rgb {
        let at = at.rem_euclid(IVec2::splat(self.side as i32));
        self.texels[at.y as usize * self.side + at.x as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampler {
    pub texture: &'static Texture,
    /// If not, it takes the nearest texel.
    pub bilinear: bool,
}

impl Sampler {
    /// What GLSL's `texture` gives.
    pub fn sample(&self, uv: DVec2) -> DVec3 {
        let (at, texel) =
            (uv * self.texture.side as f64, |at: DVec2| self.texture.texel(at.floor().as_ivec2()).channels());
        if !self.bilinear {
            return texel(at);
        }
        let (first, share) = (at - 0.5, (at - 0.5).fract_gl());
        let row = |start: DVec2| texel(start).lerp(texel(start + DVec2::X), share.x);
        row(first).lerp(row(first + DVec2::Y), share.y)
    }
}
