//! Meshes and instances on the GPU, uploaded once for as long as a lab keeps drawing the same `Arc`.

use std::{any::Any, collections::BTreeMap, sync::Arc};

use glow::{Context, HasContext};

use crate::kit::{Batch, Instances, Solid, Vertex};

/// An instance is read as this many `vec4`s at most, from attribute 2 on.
const MOST_INSTANCE_ATTRIBUTES: u32 = 4;

struct Upload {
    buffer: glow::Buffer,
    /// Held so that no other data can take its address.
    _owner: Arc<dyn Any + Send + Sync>,
    used: bool,
}

#[derive(Default)]
pub struct Buffers {
    layout: Option<glow::VertexArray>,
    /// By the address of the data.
    uploads: BTreeMap<usize, Upload>,
}

impl Buffers {
    /// One instanced draw call, with the program that is in use.
    pub fn draw(&mut self, gl: &Context, batch: &Batch) -> Result<(), String> {
        let (owner, instances, stride): (Arc<dyn Any + Send + Sync>, &[u8], _) = match &batch.instances {
            Instances::Solids(solids) => (solids.clone(), bytemuck::cast_slice(solids), size_of::<Solid>()),
            Instances::Shaded { data, .. } => {
                (data.clone(), bytemuck::cast_slice(data), size_of::<[f32; 8]>())
            }
        };
        // SAFETY: see the head of the parent module. Each attribute lies within its stride, and a mesh's
        // indices lie within its vertices.
        unsafe {
            self.layout = Some(self.layout.map_or_else(|| gl.create_vertex_array(), Ok)?);
            gl.bind_vertex_array(self.layout);
            self.bind(
                gl,
                glow::ELEMENT_ARRAY_BUFFER,
                batch.mesh.clone(),
                bytemuck::cast_slice(&batch.mesh.indices),
            )?;
            self.bind(
                gl,
                glow::ARRAY_BUFFER,
                batch.mesh.clone(),
                bytemuck::cast_slice(&batch.mesh.vertices),
            )?;
            for attribute in 0..2 {
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_pointer_f32(
                    attribute,
                    3,
                    glow::FLOAT,
                    false,
                    size_of::<Vertex>() as i32,
                    12 * attribute as i32,
                );
            }
            self.bind(gl, glow::ARRAY_BUFFER, owner, instances)?;
            for part in 0..MOST_INSTANCE_ATTRIBUTES {
                let (attribute, offset) = (2 + part, 16 * part as i32);
                if offset < stride as i32 {
                    gl.enable_vertex_attrib_array(attribute);
                    gl.vertex_attrib_pointer_f32(attribute, 4, glow::FLOAT, false, stride as i32, offset);
                    gl.vertex_attrib_divisor(attribute, 1);
                } else {
                    gl.disable_vertex_attrib_array(attribute);
                }
            }
            gl.draw_elements_instanced(
                glow::TRIANGLES,
                batch.mesh.indices.len() as i32,
                glow::UNSIGNED_SHORT,
                0,
                batch.count() as i32,
            );
        }
        Ok(())
    }

    fn bind(
        &mut self,
        gl: &Context,
        role: u32,
        owner: Arc<dyn Any + Send + Sync>,
        bytes: &[u8],
    ) -> Result<(), String> {
        let address = bytes.as_ptr().addr();
        // SAFETY: see the head of the parent module.
        unsafe {
            if let Some(upload) = self.uploads.get_mut(&address) {
                upload.used = true;
                gl.bind_buffer(role, Some(upload.buffer));
            } else {
                let buffer = gl.create_buffer()?;
                gl.bind_buffer(role, Some(buffer));
                gl.buffer_data_u8_slice(role, bytes, glow::STATIC_DRAW);
                self.uploads.insert(address, Upload { buffer, _owner: owner, used: true });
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
