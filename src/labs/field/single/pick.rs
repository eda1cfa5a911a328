//! Picks a vertex of the single mesh.

use glam::{DMat3, DVec2, dvec2};

use crate::{
    formula::Probe,
    labs::field::{frame::FieldFrame, state::PickedVertex, transform},
};

impl FieldFrame<'_> {
    /// The nearest on screen of those that can be seen.
    pub fn pick_vertex(&self, at: DVec2) -> Option<PickedVertex> {
        const REACH: f64 = 0.3;
        /// Each is tested against every triangle.
        const MOST_TRIED: usize = 64;
        let (shape, model) = (&self.field.shape, transform::model(Probe::OFF, &self.k));
        let towards_eye = model.inverse().transform_vector3(-self.camera.ray(at).direction);
        let facing =
            (0..shape.mesh.vertices.len()).filter(|&index| shape.vertex(index).1.dot(towards_eye) > 0.0);
        let gaps = facing.filter_map(|index| {
            let on_screen = self.camera.on_screen(model.transform_point3(shape.vertex(index).0))?;
            Some((((on_screen - at) * dvec2(self.view.aspect(), 1.0)).length(), index))
        });
        let mut near: Vec<_> = gaps.filter(|&(gap, _)| gap < REACH).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let position = |index: usize| shape.mesh.vertices[index].position.as_dvec3();
        let hides = |corners: [usize; 3], vertex: usize| {
            // In terms of the corners as seen from the vertex, a line through the triangle has no negative part.
            let [a, b, c] = corners.map(|index| position(index) - position(vertex) - 1e-3 * towards_eye);
            let corners = DMat3::from_cols(a, b, c);
            corners.determinant() != 0.0 && (corners.inverse() * towards_eye).min_element() > 0.0
        };
        let is_seen = |&vertex: &usize| !shape.mesh.corners().any(|corners| hides(corners, vertex));
        let vertex = near.into_iter().take(MOST_TRIED).map(|(_, index)| index).find(is_seen)?;
        Some(PickedVertex { brick: 0, vertex })
    }
}
