//! A compiled pair of shaders.

use std::collections::BTreeMap;

use glow::{Context, HasContext};

use super::{driver::is_software, variant::ShaderVariant};
use crate::draw::Uniform;

pub struct Program {
    handle: glow::Program,
    /// By name, without the name of the struct.
    uniforms: BTreeMap<String, glow::UniformLocation>,
}

impl Program {
    pub fn new(gl: &Context, variant: &ShaderVariant) -> Result<Self, String> {
        let header = if gl.version().is_embedded {
            "#version 300 es\nprecision highp float;\nprecision highp int;"
        } else {
            "#version 330 core"
        };
        let (shader, source) = (variant.shader, variant.source());
        let as_varyings = if shader.fills && is_software(gl) { "#define UNIFORMS_AS_VARYINGS" } else { "" };
        let sources = [(glow::VERTEX_SHADER, &source.vertex), (glow::FRAGMENT_SHADER, &source.fragment)];
        // SAFETY: see the head of the parent module.
        unsafe {
            let handle = gl.create_program()?;
            let mut log = String::new();
            for (kind, text) in sources {
                let stage = gl.create_shader(kind)?;
                gl.shader_source(stage, &[header, as_varyings, text].join("\n"));
                gl.compile_shader(stage);
                log += &gl.get_shader_info_log(stage);
                gl.attach_shader(handle, stage);
                gl.delete_shader(stage);
            }
            gl.link_program(handle);
            if !gl.get_program_link_status(handle) {
                return Err(format!(
                    "The {} shader does not build: {log}{}",
                    shader.name,
                    gl.get_program_info_log(handle)
                ));
            }
            let names =
                (0..gl.get_active_uniforms(handle)).filter_map(|index| gl.get_active_uniform(handle, index));
            let uniforms = names.filter_map(|it| {
                let place = gl.get_uniform_location(handle, &it.name)?;
                Some((it.name.rsplit('.').next()?.to_owned(), place))
            });
            Ok(Self { handle, uniforms: uniforms.collect() })
        }
    }

    pub fn delete(self, gl: &Context) {
        // SAFETY: see the head of the parent module.
        unsafe { gl.delete_program(self.handle) };
    }

    /// Makes it the current program and sets its uniforms. Those that it does not use are ignored.
    pub fn bind(&self, gl: &Context, uniforms: impl Iterator<Item = (&'static str, Uniform)>) {
        // SAFETY: see the head of the parent module.
        unsafe {
            gl.use_program(Some(self.handle));
            for (name, value) in uniforms {
                let place = self.uniforms.get(name);
                match value {
                    Uniform::Float(number) => gl.uniform_1_f32(place, number as f32),
                    Uniform::Vec2(vector) => gl.uniform_2_f32_slice(place, vector.as_vec2().as_ref()),
                    Uniform::Vec3(vector) => gl.uniform_3_f32_slice(place, vector.as_vec3().as_ref()),
                    Uniform::Mat4(matrix) => {
                        gl.uniform_matrix_4_f32_slice(place, false, matrix.as_mat4().as_ref())
                    }
                }
            }
        }
    }
}
