//! What the one draw call is given, and what that saves.

use glam::{DVec3, DVec4, dvec4};

use super::{
    constants::MANY,
    formulas::{layer, place, random, yaw},
    layout::Brick,
    light::albedo,
};
use crate::{
    draw::{Batch, Submission, Vertex},
    formula::{Probe, formula},
    lab::Section,
    schema::{Ink, quantities},
};

pub const INSTANCING: Section = Section::new(
    "Instancing",
    &[
        mesh_bytes::FORMULA,
        instance_place::FORMULA,
        instance_paint::FORMULA,
        instance_offset::FORMULA,
        instance_bytes::FORMULA,
        bytes_saved::FORMULA,
    ],
)
.textbook()
.when("scene", MANY);

quantities! {
    vertex_count: "Vertices in the mesh", "n_v", "";
    vertex_size: "Bytes a vertex", "s_v", "bytes";
    index_count: "Indices, three a triangle", "n_i", "";
    instance_count: "Instances in the call", "n_b", "", ink(Ink::Green);
    instance_size: "Bytes an instance", "s_b", "bytes";
    instance_id: "gl_InstanceID", "i", "";
    divisor: "The attribute divisor", "d", "", ink(Ink::Red);
}

formula!(
    /// One mesh is sent to the GPU, once. A vertex is a position and a normal, and an index takes 4 bytes.
    #[is("The mesh", "B_m", "bytes", ink(Ink::Blue))]
    fn mesh_bytes(vertex_size: f64, vertex_count: f64, index_count: f64) -> f64 {
        vertex_size * vertex_count + 4.0 * index_count
    }

    /// A brick has only eight numbers of its own. Attribute 2 holds the four that say where it stands.
    #[is("A brick's place", r"\mathbf A_2", "")]
    fn instance_place(place: DVec3, layer: f64, yaw: f64) -> DVec4 {
        dvec4(place.x, place.z, layer, yaw)
    }

    /// Attribute 3 holds its colour, and a random number that delays its drop.
    #[is("A brick's colour", r"\mathbf A_3", "")]
    fn instance_paint(albedo: DVec3, random: f64) -> DVec4 {
        dvec4(albedo.x, albedo.y, albedo.z, random)
    }

    /// Where this brick's numbers begin in their buffer. The mesh's attributes have a divisor of 0, and move on with each vertex. These move on after d instances.
    #[is("Offset, by the divisor", "j", "bytes", ink(Ink::Red))]
    fn instance_offset(instance_size: f64, instance_id: f64, divisor: f64) -> f64 {
        instance_size * (instance_id / divisor).floor()
    }

    /// All the bricks' numbers lie in one buffer, which does not change as they move.
    #[is("The instances", "B_b", "bytes", ink(Ink::Orange))]
    fn instance_bytes(instance_size: f64, instance_count: f64) -> f64 {
        instance_size * instance_count
    }

    /// Without instancing, every brick would need a copy of the mesh.
    #[is("Bytes saved", r"\Delta B", "bytes", ink(Ink::Purple))]
    fn bytes_saved(instance_count: f64, mesh_bytes: f64, instance_bytes: f64) -> f64 {
        instance_count * mesh_bytes - (mesh_bytes + instance_bytes)
    }
);

/// For a batch with an instance for each brick. `id` is this brick's place among them, unless it is left out.
pub fn follow(probe: Probe, batch: &Batch, brick: &Brick, id: Option<usize>) {
    let (mesh, size, count) = (&batch.mesh, size_of::<[f32; 8]>() as f64, batch.count() as f64);
    let (vertices, indices) = match batch.submission {
        Submission::Plain => (mesh.indices.len(), 0),
        _ => (mesh.vertices.len(), mesh.indices.len()),
    };
    let mesh = mesh_bytes(probe, size_of::<Vertex>() as f64, vertices as f64, indices as f64);
    bytes_saved(probe, count, mesh, instance_bytes(probe, size, count));
    instance_place(probe, brick.place, brick.layer, brick.yaw);
    instance_paint(probe, brick.albedo, brick.random);
    if let Some(id) = id {
        instance_offset(probe, size, id as f64, 1.0);
    }
}
