//! One triangle of the single mesh, shaded by the formulas as `shaders/model.frag` shades it.

use std::sync::LazyLock;

use glam::{DMat3, DVec2, DVec3, DVec4, IVec2, ivec2};

use super::interpolation as formulas;
use crate::{
    draw::{Mesh, Model, Sampler, ShadingMode, Texture},
    formula::Probe,
    labs::{
        field::{
            constants::{FieldConstants, TextureFilter},
            frame::FieldFrame,
        },
        projection,
    },
    schema::toy,
};

/// Chequered, so that a bent line shows, and in colours, so that a texel can be found again.
static CHEQUERS: LazyLock<Texture> = LazyLock::new(|| {
    const SIDE: usize = 8;
    let diagonals = (0..SIDE * SIDE).map(|index| index % SIDE + index / SIDE);
    let texel = |diagonal: usize| if diagonal % 2 == 1 { toy::RAINBOW[diagonal / 2] } else { toy::WHITE };
    Texture { side: SIDE, texels: diagonals.map(texel).collect() }
});

pub fn sampler(k: &FieldConstants) -> Option<Sampler> {
    let bilinear = k.texture_filter == TextureFilter::Bilinear;
    (k.texture_filter != TextureFilter::Off).then(|| Sampler { texture: &CHEQUERS, bilinear })
}

#[derive(Clone, Copy)]
pub struct TriangleCorner {
    pub world: DVec3,
    pub normal: DVec3,
    pub clip: DVec4,
    /// From the top left of the picture.
    pub pixel: DVec2,
    pub uv: DVec2,
}

pub struct FollowedTriangle<'a> {
    pub frame: &'a FieldFrame<'a>,
    pub model: &'a Model,
    pub corners: [TriangleCorner; 3],
    /// Which corner is the followed vertex.
    pub followed: usize,
}

impl<'a> FollowedTriangle<'a> {
    /// Of those at the vertex, the largest on screen that faces the eye. `mesh` is the one that is drawn.
    pub fn new(frame: &'a FieldFrame<'a>, model: &'a Model, mesh: &Mesh, vertex: usize) -> Self {
        let pixels = (frame.view.size * frame.view.pixel_ratio).round();
        let corner = |place: usize| {
            let index = mesh.indices[place] as usize;
            let world = model.matrix.transform_point3(mesh.vertices[index].position.as_dvec3());
            let normal =
                model.normal_matrix.transform_vector3(mesh.vertices[index].normal.as_dvec3()).normalize();
            let clip = frame.camera.clip(world);
            let pixel = projection::on_screen(Probe::OFF, projection::divided(Probe::OFF, clip), pixels);
            TriangleCorner { world, normal, clip, pixel, uv: mesh.uvs[index].as_dvec2() }
        };
        let places =
            frame.field.shape.mesh.indices.iter().enumerate().filter(|(_, index)| **index as usize == vertex);
        let triangles = places.map(|(place, _)| Self {
            frame,
            model,
            corners: [0, 1, 2].map(|at| corner(place / 3 * 3 + at)),
            followed: place % 3,
        });
        let area = |triangle: &Self| triangle.double_area(Probe::OFF);
        triangles.max_by(|a, b| area(a).total_cmp(&area(b))).expect("every vertex is a triangle's")
    }

    pub fn double_area(&self, probe: Probe) -> f64 {
        let [a, b, c] = self.corners.map(|corner| corner.pixel);
        formulas::double_area(probe, a, b, c)
    }

    /// The barycentric weights of a point of the picture.
    pub fn weights(&self, probe: Probe, at: DVec2) -> DVec3 {
        let ([a, b, c], area) = (self.corners.map(|corner| corner.pixel - at), self.double_area(probe));
        let (first, second) = (formulas::weight_0(probe, c, b, area), formulas::weight_1(probe, a, c, area));
        DVec3::new(first, second, formulas::weight_2(probe, first, second))
    }

    /// The weights that the corners' values get at a point of the picture, and its true w.
    pub fn corrected(&self, probe: Probe, at: DVec2) -> (DVec3, f64) {
        let ([a, b, c], per_w) = (self.weights(probe, at).to_array(), self.corners.map(|it| 1.0 / it.clip.w));
        let over_w = |probe, [p, q, r]: [f64; 3]| formulas::over_w(probe, a, b, c, p, q, r);
        let used = over_w(probe, if self.model.perspective_correct { per_w } else { [1.0; 3] });
        let true_w = formulas::pixel_w(Probe::OFF, over_w(Probe::OFF, per_w));
        (formulas::corrected(probe, formulas::pixel_w(probe, used), used), true_w)
    }

    pub fn uv(&self, probe: Probe, weights: DVec3) -> DVec2 {
        let [us, vs] = [0, 1].map(|axis| DVec3::from(self.corners.map(|corner| corner.uv[axis])));
        formulas::texture_place(probe, weights, us, vs)
    }

    /// The colour of the pixel that has these corrected weights.
    pub fn shade(&self, probe: Probe, weights: DVec3, clip_w: f64) -> DVec3 {
        let light_at =
            |probe, corner: &TriangleCorner| self.frame.light_at(probe, corner.world, corner.normal);
        let light = match self.model.shading {
            ShadingMode::Flat => light_at(probe, &self.corners[2]),
            ShadingMode::PerVertex => {
                let lights =
                    [0, 1, 2].map(|at| light_at(probe.only_if(at == self.followed), &self.corners[at]));
                formulas::blended(probe, weights, lights.map(|it| it.x).into(), lights.map(|it| it.y).into())
            }
            ShadingMode::PerPixel => {
                let blend = |[a, b, c]: [DVec3; 3]| DMat3::from_cols(a, b, c) * weights;
                let normal = blend(self.corners.map(|it| it.normal)).normalize_or(DVec3::Y);
                self.frame.light_at(probe, blend(self.corners.map(|it| it.world)), normal)
            }
        };
        let albedo =
            self.model.sampler.map_or(self.model.albedo, |it| sample(probe, it, self.uv(probe, weights)));
        self.frame.pixel_colour(probe, albedo, light, clip_w)
    }
}

fn sample(probe: Probe, Sampler { texture, bilinear }: Sampler, uv: DVec2) -> DVec3 {
    let side = texture.side as f64;
    let nearest = formulas::texel(probe, side, uv);
    if !bilinear {
        return texture.texel(nearest.as_ivec2()).channels();
    }
    let from_first = side * uv - 0.5;
    let [a, b, c, d] = [IVec2::ZERO, ivec2(1, 0), ivec2(0, 1), IVec2::ONE]
        .map(|step| texture.texel(from_first.floor().as_ivec2().saturating_add(step)).channels());
    let between = from_first.fract_gl();
    let (lower, upper) =
        (formulas::lower_blend(probe, a, b, between), formulas::upper_blend(probe, c, d, between));
    formulas::filtered(probe, lower, upper, between)
}
