//! The meshes that `single` can show.

use std::{
    collections::BTreeMap,
    f32::consts::{PI, TAU},
    sync::{Arc, LazyLock, OnceLock},
};

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::layout::{self, BODY};
use crate::draw::{Mesh, Vertex};

/// The brick's mesh begins with the body's five faces, four vertices each, and the top is the last.
pub const BODY_VERTICES: usize = 20;
const TOP_CORNER: usize = 17;
/// The longest side of a sphere or an imported mesh.
pub const SHAPE_SIZE: f32 = 2.6;

/// A triangle's corner, with its place in the texture.
pub type MeshCorner = (Vertex, Vec2);

pub struct ShapeMesh {
    pub mesh: Arc<Mesh>,
    faceted: OnceLock<Arc<Mesh>>,
    /// The vertex that the formulas follow until another is picked.
    pub default_vertex: usize,
    pub centre: DVec3,
    pub is_brick: bool,
}

impl ShapeMesh {
    /// As the field has it, with no underside.
    pub fn open_brick() -> Self {
        let centre = DVec3::Y * BODY.y / 2.0;
        Self {
            mesh: layout::mesh(),
            faceted: OnceLock::new(),
            default_vertex: TOP_CORNER,
            centre,
            is_brick: true,
        }
    }

    /// Each face holds the whole texture, and the studs take theirs from the top.
    pub fn brick() -> Arc<Self> {
        static BRICK: LazyLock<Arc<ShapeMesh>> = LazyLock::new(|| {
            let size = BODY.as_vec3();
            let mut mesh = Mesh::clone(&layout::mesh()).with_box(Vec3::Y * size / 2.0, size, &[Vec3::NEG_Y]);
            let uv = |(index, vertex): (usize, &Vertex)| {
                let share = vertex.position / size + vec3(0.5, 0.0, 0.5);
                match index / 4 {
                    0 | 1 => share.zy(),
                    2 | 3 => share.xy(),
                    _ => share.xz(),
                }
            };
            mesh.uvs = mesh.vertices.iter().enumerate().map(uv).collect();
            Arc::new(ShapeMesh { mesh: Arc::new(mesh), ..ShapeMesh::open_brick() })
        });
        BRICK.clone()
    }

    /// Coarse, so that the ways of shading it differ plainly.
    pub fn sphere() -> Self {
        const AROUND: u8 = 20;
        const UP: u8 = 10;
        let corner = |(column, row): (u8, u8)| {
            let share = vec2(f32::from(column) / f32::from(AROUND), f32::from(row) / f32::from(UP));
            // The seam is at the back.
            let [around, up] = [(share.x - 0.5) * TAU, (share.y - 0.5) * PI].map(Vec2::from_angle);
            let normal = vec3(around.y * up.x, up.y, around.x * up.x);
            (Vertex { position: (normal + Vec3::Y) * SHAPE_SIZE / 2.0, normal }, share * vec2(2.0, 1.0))
        };
        let squares = (0..UP).flat_map(|row| (0..AROUND).map(move |column| (column, row)));
        let triangles = squares.flat_map(|(x, y)| {
            let lower = (y > 0).then_some([(x, y), (x + 1, y), (x + 1, y + 1)]);
            lower.into_iter().chain((y + 1 < UP).then_some([(x, y), (x + 1, y + 1), (x, y + 1)]))
        });
        Self::of_corners(triangles.flatten().map(corner))
    }

    /// Three for each triangle, of which there must be one. Those that are alike become one vertex.
    pub fn of_corners(corners: impl Iterator<Item = MeshCorner>) -> Self {
        let (mut mesh, mut known) = (Mesh::default(), BTreeMap::new());
        for (vertex, uv) in corners {
            let key = (bytemuck::cast::<_, [u32; 6]>(vertex), bytemuck::cast::<_, [u32; 2]>(uv));
            mesh.indices.push(*known.entry(key).or_insert_with(|| {
                mesh.vertices.push(vertex);
                mesh.uvs.push(uv);
                mesh.vertices.len() as u32 - 1
            }));
        }
        // The one that sticks out most towards a camera in front and a little above.
        let reach = |index: &usize| mesh.vertices[*index].position.dot(vec3(0.0, 0.4, 1.0));
        let default_vertex =
            (0..mesh.vertices.len()).max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(0);
        let top = mesh.vertices.iter().fold(0.0, |top: f32, vertex| top.max(vertex.position.y));
        let centre = DVec3::Y * f64::from(top) / 2.0;
        Self { mesh: Arc::new(mesh), faceted: OnceLock::new(), default_vertex, centre, is_brick: false }
    }

    /// A vertex's position and normal, without the noise that single precision adds to 0.98.
    pub fn vertex(&self, index: usize) -> (DVec3, DVec3) {
        let vertex = self.mesh.vertices[index];
        [vertex.position, vertex.normal].map(|part| (part.as_dvec3() * 1e6).round() / 1e6 + 0.0).into()
    }

    /// The same triangles in the same order, each with three vertices of its own that carry its face's normal.
    pub fn faceted(&self) -> &Arc<Mesh> {
        self.faceted.get_or_init(|| {
            let mesh = &self.mesh;
            let face = |corners: [usize; 3]| {
                let [a, b, c] = corners.map(|index| mesh.vertices[index].position);
                let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
                [a, b, c].map(|position| Vertex { position, normal })
            };
            Arc::new(Mesh {
                vertices: mesh.corners().flat_map(face).collect(),
                indices: (0..mesh.indices.len() as u32).collect(),
                uvs: mesh.corners().flatten().map(|index| mesh.uvs[index]).collect(),
            })
        })
    }
}
