//! Meshes and instances on the GPU, uploaded once for as long as a lab keeps drawing the same `Arc`.

use std::{any::Any, borrow::Cow, collections::BTreeMap, sync::Arc};

use bytemuck::{Pod, cast_slice};
use glow::{Context, HasContext};

use crate::draw::{Batch, Instances, Solid, Submission, Vertex};

/// An instance is read as `vec4`s, from this attribute on.
const FIRST_INSTANCE_ATTRIBUTE: u32 = 2;
const MAX_INSTANCE_ATTRIBUTES: usize = 4;
const UV_ATTRIBUTE: u32 = FIRST_INSTANCE_ATTRIBUTE + MAX_INSTANCE_ATTRIBUTES as u32;

/// Which of the buffers that can be made from one `Arc`'s data.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BufferKind {
    Vertices,
    /// Three for each triangle.
    RepeatedVertices,
    Uvs,
    Triangles,
    Edges,
    Instances,
}

struct Upload {
    buffer: glow::Buffer,
    /// Held so that no other data can take its address.
    _owner: Arc<dyn Any + Send + Sync>,
    used: bool,
}

#[derive(Default)]
pub struct Buffers {
    vertex_array: Option<glow::VertexArray>,
    /// By the address of the owner.
    uploads: BTreeMap<(usize, BufferKind), Upload>,
}

impl Buffers {
    /// Draws with the program that is in use, and returns how many calls that took.
    pub fn draw(&mut self, gl: &Context, batch: &Batch, wireframe: bool) -> Result<usize, String> {
        let (owner, data, parts): (Arc<dyn Any + Send + Sync>, &[[f32; 4]], _) = match &batch.instances {
            Instances::Solids(solids) => (solids.clone(), cast_slice(solids), size_of::<Solid>() / 16),
            Instances::Model(_) => (batch.mesh.clone(), &[], 0),
            Instances::Shaded { data, .. } => (data.clone(), cast_slice(data), 2),
        };
        let one_by_one = batch.submission == Submission::OneByOne;
        let indexed = wireframe || batch.submission != Submission::Plain;
        self.bind_mesh(gl, batch, indexed, wireframe)?;
        if parts > 0 && !one_by_one {
            self.bind(gl, owner, BufferKind::Instances, || data.into())?;
        }
        let (index_count, count) = (batch.mesh.indices.len() as i32, batch.count() as i32);
        let (mode, index_count) =
            if wireframe { (glow::LINES, 2 * index_count) } else { (glow::TRIANGLES, index_count) };
        // SAFETY: see the head of the parent module. Each attribute lies within its stride, and a mesh's
        // indices lie within its vertices.
        unsafe {
            for (part, attribute) in (0..MAX_INSTANCE_ATTRIBUTES).zip(FIRST_INSTANCE_ATTRIBUTE..) {
                if part < parts && !one_by_one {
                    let (stride, offset) = (16 * parts as i32, 16 * part as i32);
                    gl.enable_vertex_attrib_array(attribute);
                    gl.vertex_attrib_pointer_f32(attribute, 4, glow::FLOAT, false, stride, offset);
                    gl.vertex_attrib_divisor(attribute, 1);
                } else {
                    gl.disable_vertex_attrib_array(attribute);
                }
            }
            if one_by_one {
                for instance in data.chunks(parts) {
                    for (part, attribute) in instance.iter().zip(FIRST_INSTANCE_ATTRIBUTE..) {
                        gl.vertex_attrib_4_f32_slice(attribute, part);
                    }
                    gl.draw_elements(mode, index_count, glow::UNSIGNED_INT, 0);
                }
            } else if indexed {
                gl.draw_elements_instanced(mode, index_count, glow::UNSIGNED_INT, 0, count);
            } else {
                gl.draw_arrays_instanced(mode, 0, index_count, count);
            }
        }
        Ok(if one_by_one { batch.count() } else { 1 })
    }

    fn bind_mesh(
        &mut self,
        gl: &Context,
        batch: &Batch,
        indexed: bool,
        wireframe: bool,
    ) -> Result<(), String> {
        let mesh = &batch.mesh;
        // SAFETY: see the head of the parent module.
        unsafe {
            self.vertex_array = Some(self.vertex_array.map_or_else(|| gl.create_vertex_array(), Ok)?);
            gl.bind_vertex_array(self.vertex_array);
            if wireframe {
                self.bind(gl, mesh.clone(), BufferKind::Edges, || mesh.edges().into())?;
            } else {
                self.bind(gl, mesh.clone(), BufferKind::Triangles, || mesh.indices.as_slice().into())?;
            }
            if indexed {
                self.bind(gl, mesh.clone(), BufferKind::Vertices, || mesh.vertices.as_slice().into())?;
            } else {
                let repeated = || mesh.indices.iter().map(|&index| mesh.vertices[index as usize]).collect();
                self.bind(gl, mesh.clone(), BufferKind::RepeatedVertices, repeated)?;
            }
            for attribute in 0..FIRST_INSTANCE_ATTRIBUTE {
                let (stride, offset) = (size_of::<Vertex>() as i32, 12 * attribute as i32);
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_pointer_f32(attribute, 3, glow::FLOAT, false, stride, offset);
            }
            if batch.model().is_some() && !mesh.uvs.is_empty() {
                self.bind(gl, mesh.clone(), BufferKind::Uvs, || mesh.uvs.as_slice().into())?;
                gl.enable_vertex_attrib_array(UV_ATTRIBUTE);
                gl.vertex_attrib_pointer_f32(UV_ATTRIBUTE, 2, glow::FLOAT, false, 0, 0);
            } else {
                gl.disable_vertex_attrib_array(UV_ATTRIBUTE);
            }
        }
        Ok(())
    }

    /// `data` is asked for only if it is not there yet.
    fn bind<'a, T: Pod>(
        &mut self,
        gl: &Context,
        owner: Arc<dyn Any + Send + Sync>,
        kind: BufferKind,
        data: impl FnOnce() -> Cow<'a, [T]>,
    ) -> Result<(), String> {
        let is_indices = matches!(kind, BufferKind::Triangles | BufferKind::Edges);
        let target = if is_indices { glow::ELEMENT_ARRAY_BUFFER } else { glow::ARRAY_BUFFER };
        let key = (Arc::as_ptr(&owner).addr(), kind);
        // SAFETY: see the head of the parent module.
        unsafe {
            if let Some(upload) = self.uploads.get_mut(&key) {
                upload.used = true;
                gl.bind_buffer(target, Some(upload.buffer));
            } else {
                let buffer = gl.create_buffer()?;
                gl.bind_buffer(target, Some(buffer));
                gl.buffer_data_u8_slice(target, cast_slice(&data()), glow::STATIC_DRAW);
                self.uploads.insert(key, Upload { buffer, _owner: owner, used: true });
            }
        }
        Ok(())
    }

    /// Frees whatever has not been drawn since the last call.
    pub fn drop_unused(&mut self, gl: &Context) {
        for (_, unused) in self.uploads.extract_if(.., |_, upload| !std::mem::take(&mut upload.used)) {
            // SAFETY: see the head of the parent module.
            unsafe { gl.delete_buffer(unused.buffer) };
        }
    }
}
