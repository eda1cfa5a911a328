//! Picks the cheapest shader that draws a batch right.

use std::sync::Arc;

use crate::{
    draw::{Batch, Instances, Mesh, Shader, Solid, Surface, Uniform},
    render::layer::WorldLayer,
};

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

pub struct ShaderVariant<'a> {
    pub shader: &'static Shader,
    /// The preprocessor defines that it is compiled with.
    pub defines: Vec<&'static str>,
    pub uniforms: &'a [(&'static str, Uniform)],
    /// Whether any pixel may be partly transparent. Blending is slow on a software renderer.
    pub blends: bool,
}

impl<'a> ShaderVariant<'a> {
    pub fn new(layer: &WorldLayer, batch: &'a Batch, multisampled: bool) -> Self {
        let mut variant = Self { shader: &SOLID, defines: layer.defines(), uniforms: &[], blends: false };
        match &batch.instances {
            Instances::Shaded { shader, uniforms, .. } => {
                Self { shader, uniforms, blends: shader.blends, ..variant }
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

    fn define(&mut self, name: &'static str, on: bool) {
        self.defines.extend(on.then_some(name));
    }
}
