//! A compiled pair of shaders.

use std::collections::BTreeMap;

use glam::DMat4;
use glow::{Context, HasContext};

use super::{is_software, relay};
use crate::draw::{Shader, Uniform};

const LIGHT: &str = include_str!("../../../shaders/light.glsl");
const PIXEL: &str = include_str!("../../../shaders/pixel.glsl");

pub struct Program {
    handle: glow::Program,
    uniforms: BTreeMap<String, glow::UniformLocation>,
}

impl Program {
    pub fn new(gl: &Context, shader: &Shader, switches: &[&str]) -> Result<Self, String> {
        let header = if gl.version().is_embedded {
            "#version 300 es\nprecision highp float;\nprecision highp int;"
        } else {
            "#version 330 core"
        };
        let defines: String = switches.iter().map(|name| format!("#define {name}\n")).collect();
        let mut sources =
            [format!("{LIGHT}\n{}", shader.vertex), format!("{LIGHT}\n{PIXEL}\n{}", shader.fragment)];
        if shader.fills && is_software(gl) {
            sources = relay::relayed(&sources[0], &sources[1]);
        }
        // SAFETY: see the head of the parent module.
        unsafe {
            let handle = gl.create_program()?;
            let mut log = String::new();
            for (kind, source) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(sources) {
                let stage = gl.create_shader(kind)?;
                gl.shader_source(stage, &format!("{header}\n{defines}{source}"));
                gl.compile_shader(stage);
                log += &gl.get_shader_info_log(stage);
                gl.attach_shader(handle, stage);
                gl.delete_shader(stage);
            }
            gl.link_program(handle);
            if !gl.get_program_link_status(handle) {
                return Err(format!(
                    "the {} shader does not build: {log}{}",
                    shader.name,
                    gl.get_program_info_log(handle)
                ));
            }
            let names =
                (0..gl.get_active_uniforms(handle)).filter_map(|index| gl.get_active_uniform(handle, index));
            let uniforms = names.filter_map(|it| {
                let place = gl.get_uniform_location(handle, &it.name)?;
                Some((it.name.trim_start_matches(relay::PREFIX).to_owned(), place))
            });
            Ok(Self { handle, uniforms: uniforms.collect() })
        }
    }

    /// Uniforms that the shaders do not use are passed over.
    pub fn select(
        &self,
        gl: &Context,
        view_projection: DMat4,
        uniforms: impl Iterator<Item = (&'static str, Uniform)>,
    ) {
        // SAFETY: see the head of the parent module.
        unsafe {
            gl.use_program(Some(self.handle));
            gl.uniform_matrix_4_f32_slice(
                self.uniforms.get("view_projection"),
                false,
                view_projection.as_mat4().as_ref(),
            );
            for (name, value) in uniforms {
                let place = self.uniforms.get(name);
                match value {
                    Uniform::Float(number) => gl.uniform_1_f32(place, number as f32),
                    Uniform::Vec2(vector) => gl.uniform_2_f32_slice(place, vector.as_vec2().as_ref()),
                    Uniform::Vec3(vector) => gl.uniform_3_f32_slice(place, vector.as_vec3().as_ref()),
                }
            }
        }
    }
}
