//! Picks the cheapest shader that draws a batch right.

use std::sync::Arc;

use crate::{
    draw::{Batch, Instances, Mesh, Shader, ShadingMode, Solid, Surface, Uniform},
    formula::{GLSL_FUNCTIONS, ShaderSource, TypedFunction},
    render::layer::WorldLayer,
};

const UNIFORMS: &str = include_str!("../../../shaders/uniforms.glsl");
const LIGHT: &str = include_str!("../../../shaders/light.glsl");
const PIXEL: &str = include_str!("../../../shaders/pixel.glsl");

static SOLID: Shader = Shader {
    name: "solid",
    vertex: include_str!("../../../shaders/solid.vert"),
    fragment: include_str!("../../../shaders/solid.frag"),
    blends: false,
    fills: false,
};
static BRICKWORK: Shader = Shader {
    name: "brickwork",
    vertex: include_str!("../../../shaders/brickwork.vert"),
    fragment: include_str!("../../../shaders/brickwork.frag"),
    blends: false,
    fills: true,
};

static MODEL: Shader = Shader {
    name: "model",
    vertex: include_str!("../../../shaders/model.vert"),
    fragment: include_str!("../../../shaders/model.frag"),
    blends: false,
    fills: false,
};

pub struct ShaderVariant {
    pub shader: &'static Shader,
    /// The preprocessor defines that it is compiled with.
    pub defines: Vec<&'static str>,
    /// The typed formulas, as GLSL for both stages to call.
    pub functions: String,
    pub uniforms: Vec<(&'static str, Uniform)>,
    /// Whether any pixel may be partly transparent. Blending is slow on a software renderer.
    pub blends: bool,
}

impl ShaderVariant {
    pub fn plain(shader: &'static Shader) -> Self {
        Self { shader, defines: Vec::new(), functions: String::new(), uniforms: Vec::new(), blends: false }
    }

    pub fn new(layer: &WorldLayer, batch: &Batch, multisampled: bool) -> Self {
        let typed = layer.brightness.iter().chain(&batch.function);
        let mut functions: String = typed.clone().map(TypedFunction::glsl).collect();
        if !functions.is_empty() {
            functions.insert_str(0, GLSL_FUNCTIONS);
        }
        let uniforms =
            typed.flat_map(TypedFunction::uniforms).map(|(name, it)| (name, Uniform::Float(it))).collect();
        let mut variant =
            Self { shader: &SOLID, defines: layer.defines(), functions, uniforms, blends: false };
        match &batch.instances {
            Instances::Shaded { shader, uniforms, .. } => {
                variant.uniforms.extend(uniforms);
                Self { shader, blends: shader.blends, ..variant }
            }
            Instances::Model(model) => {
                variant.define("FLAT", model.shading == ShadingMode::Flat);
                variant.define("PER_PIXEL", model.shading == ShadingMode::PerPixel);
                variant.define("TEXTURED", model.sampler.is_some());
                variant.define("AFFINE", !model.perspective_correct);
                variant.uniforms.extend([
                    ("model", Uniform::Mat4(model.matrix)),
                    ("normal_matrix", Uniform::Mat4(model.normal_matrix)),
                    ("paint", Uniform::Vec3(model.albedo)),
                ]);
                Self { shader: &MODEL, ..variant }
            }
            Instances::Solids(_) if batch.brickwork != Default::default() => {
                let paints = layer.pipeline.surface == Surface::Lit;
                variant.define("COURSES", paints && batch.brickwork.courses);
                variant.define("STUDS", paints && batch.brickwork.studs);
                Self { shader: &BRICKWORK, ..variant }
            }
            Instances::Solids(solids) => {
                let antialiases = !multisampled && layer.camera.is_orthographic();
                let soft_discs = antialiases && Arc::ptr_eq(&batch.mesh, &Mesh::ball());
                let soft_boxes = antialiases
                    && Arc::ptr_eq(&batch.mesh, &Mesh::cube_front())
                    && solids.iter().any(|solid| solid.turn.z != 0.0);
                variant.define("SOFT_DISCS", soft_discs);
                variant.define("SOFT_BOXES", soft_boxes);
                variant.define("UNLIT", solids.iter().all(Solid::is_unlit));
                variant.define("BEVELS", solids.iter().any(|solid| solid.bevel > 0.0));
                let blends = soft_discs || soft_boxes || solids.iter().any(|solid| solid.opacity < 1.0);
                Self { blends, ..variant }
            }
        }
    }

    /// With no version line.
    pub fn source(&self) -> ShaderSource {
        let defines: String = self.defines.iter().map(|name| format!("#define {name}\n")).collect();
        let Self { shader, functions, .. } = self;
        ShaderSource {
            vertex: [&defines, "#define VERTEX_STAGE", UNIFORMS, functions, LIGHT, shader.vertex].join("\n"),
            fragment: [&defines, UNIFORMS, functions, LIGHT, PIXEL, shader.fragment].join("\n"),
        }
    }

    fn define(&mut self, name: &'static str, on: bool) {
        self.defines.extend(on.then_some(name));
    }
}
