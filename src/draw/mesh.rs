//! Triangle meshes, wound anticlockwise as seen from outside.

use std::{
    f32::consts::{PI, TAU},
    sync::{Arc, LazyLock},
};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, vec3};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// One for each vertex, or none. Only a `Model` uses them.
    pub uvs: Vec<Vec2>,
}

/// Makes a function that builds its mesh once, so that the renderer uploads it once.
macro_rules! shared_mesh {
    ($(#[$doc:meta])* $name:ident, $build:expr) => {
        $(#[$doc])*
        pub fn $name() -> Arc<Mesh> {
            static MESH: LazyLock<Arc<Mesh>> = LazyLock::new(|| Arc::new($build));
            MESH.clone()
        }
    };
}

impl Mesh {
    pub const FACES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y, Vec3::NEG_Y];

    shared_mesh!(
        /// One unit across, about the origin, like the other shared meshes.
        cube,
        Mesh::default().with_box(Vec3::ZERO, Vec3::ONE, &Mesh::FACES)
    );
    shared_mesh!(
        /// The cube's front alone, which is all that a straight-on view shows of it.
        cube_front,
        Mesh::default().with_box(Vec3::ZERO, Vec3::ONE, &[Vec3::Z])
    );
    shared_mesh!(
        /// The cube's top alone.
        cube_top,
        Mesh::default().with_box(Vec3::ZERO, Vec3::ONE, &[Vec3::Y])
    );
    shared_mesh!(stud, Mesh::default().with_stud(Vec3::NEG_Y / 2.0, 0.5, 1.0, 12));
    shared_mesh!(ball, Mesh::sphere(40));
    shared_mesh!(
        /// For balls a few pixels across.
        rough_ball,
        Mesh::sphere(16)
    );

    shared_mesh!(
        /// The half of the cube below its diagonal, which rises to the right.
        wedge,
        Mesh::wedge_prism()
    );
    shared_mesh!(
        /// It faces the viewer, as the hoop does.
        disc,
        Mesh::ring(0.0)
    );
    shared_mesh!(hoop, Mesh::ring(0.4));

    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }

    /// Each triangle's three places in `vertices`.
    pub fn corners(&self) -> impl Iterator<Item = [usize; 3]> {
        self.indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|index| index as usize))
    }

    /// Two indices for each side of each triangle.
    pub fn edges(&self) -> Vec<u32> {
        self.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, b, b, c, c, a]).collect()
    }

    /// Adds those faces of a box that have the given normals.
    pub fn with_box(mut self, centre: Vec3, size: Vec3, faces: &[Vec3]) -> Self {
        for &normal in faces {
            let across = vec3(normal.y, normal.z, normal.x);
            let up = normal.cross(across);
            let corners = [-across - up, across - up, across + up, up - across];
            self.fan(
                corners.map(|corner| Vertex { position: centre + (normal + corner) * size / 2.0, normal }),
            );
        }
        self
    }

    /// Adds an upright cylinder with a top and no bottom: three triangles a side.
    pub fn with_stud(mut self, base: Vec3, radius: f32, height: f32, sides: u32) -> Self {
        let top = base + Vec3::Y * height;
        self.lathe(sides, 1, |around, along| {
            let normal = Self::outward(around);
            Vertex { position: base.lerp(top, along) + normal * radius, normal }
        });
        let rim = (0..=sides).map(|side| top + Self::outward(side as f32 / sides as f32) * radius);
        self.fan(std::iter::once(top).chain(rim).map(|position| Vertex { position, normal: Vec3::Y }));
        self
    }

    fn sphere(sides: u32) -> Self {
        let mut mesh = Self::default();
        mesh.lathe(sides, sides / 2, |around, along| {
            let latitude = Vec2::from_angle((along - 0.5) * PI);
            let normal = Self::outward(around) * latitude.x + Vec3::Y * latitude.y;
            Vertex { position: normal / 2.0, normal }
        });
        // With its poles facing the viewer, its outline is the equator, which has the most sides.
        for vertex in &mut mesh.vertices {
            let normal = vec3(vertex.normal.x, -vertex.normal.z, vertex.normal.y);
            *vertex = Vertex { position: normal / 2.0, normal };
        }
        mesh
    }

    fn wedge_prism() -> Self {
        let mut mesh = Self::default().with_box(Vec3::ZERO, Vec3::ONE, &[Vec3::X, Vec3::NEG_Y]);
        let [tip, heel, top] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5)].map(Vec2::from);
        let face = |normal| move |position| Vertex { position, normal };
        mesh.fan([tip, heel, top].map(|at| at.extend(0.5)).map(face(Vec3::Z)));
        mesh.fan([tip, top, heel].map(|at| at.extend(-0.5)).map(face(Vec3::NEG_Z)));
        let slope = [tip.extend(0.5), top.extend(0.5), top.extend(-0.5), tip.extend(-0.5)];
        mesh.fan(slope.map(face(vec3(-1.0, 1.0, 0.0).normalize())));
        mesh
    }

    /// A short tube along z, with a hole of this radius.
    fn ring(hole: f32) -> Self {
        let mut mesh = Self::default();
        // Its cross-section, as radius and z.
        let section = [(0.5, -0.5), (0.5, 0.5), (hole, 0.5), (hole, -0.5), (0.5, -0.5)].map(Vec2::from);
        for &[from, to] in section.array_windows() {
            let normal = (from - to).normalize().perp();
            mesh.lathe(64, 1, |around, along| {
                let swept = |at: Vec2| (Vec2::from_angle(around * TAU) * at.x).extend(at.y);
                Vertex { position: swept(from.lerp(to, along)), normal: swept(normal) }
            });
        }
        mesh
    }

    /// The horizontal direction a share of a turn anticlockwise, as seen from above.
    fn outward(turn: f32) -> Vec3 {
        let direction = Vec2::from_angle(turn * TAU);
        vec3(direction.x, 0.0, -direction.y)
    }

    fn fan(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        for corner in first + 2..self.vertices.len() as u32 {
            self.indices.extend([first, corner - 1, corner]);
        }
    }

    /// Adds a surface that closes on itself around, from a function of two shares from 0 to 1.
    fn lathe(&mut self, columns: u32, rows: u32, vertex: impl Fn(f32, f32) -> Vertex) {
        let first = self.vertices.len() as u32;
        let index = |column: u32, row: u32| first + row * columns + column % columns;
        for row in 0..=rows {
            for column in 0..columns {
                self.vertices.push(vertex(column as f32 / columns as f32, row as f32 / rows as f32));
                if row < rows {
                    let (here, opposite) = (index(column, row), index(column + 1, row + 1));
                    self.indices.extend([
                        here,
                        index(column + 1, row),
                        opposite,
                        here,
                        opposite,
                        index(column, row + 1),
                    ]);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn triangles_face_the_way_of_their_normals() {
        for mesh in [Mesh::cube(), Mesh::stud(), Mesh::ball(), Mesh::wedge(), Mesh::disc(), Mesh::hoop()] {
            for triangle in mesh.indices.chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
                assert!((b.position - a.position).cross(c.position - a.position).dot(a.normal) > -1e-7);
            }
        }
    }
}
