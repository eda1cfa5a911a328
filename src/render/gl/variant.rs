//! Picks the cheapest shader that draws a batch right.

use std::sync::Arc;

use crate::{
    draw::{Batch, Instances, Mesh, Shader, Solid, Surface, Uniform},
    render::frame::Frame,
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

pub struct Variant<'a> {
    pub shader: &'static Shader,
    /// The names that it is compiled with.
    pub switches: Vec<&'static str>,
    pub uniforms: &'a [(&'static str, Uniform)],
    /// Whether any pixel may be partly transparent. Blending is dear on a software renderer.
    pub blends: bool,
}

impl<'a> Variant<'a> {
    pub fn new(frame: &Frame, batch: &'a Batch, multisampled: bool) -> Self {
        let mut variant = Self { shader: &SOLID, switches: frame.switches(), uniforms: &[], blends: false };
        match &batch.instances {
            Instances::Shaded { shader, uniforms, .. } => {
                Self { shader, uniforms, blends: shader.blends, ..variant }
            }
            Instances::Solids(_) if batch.brickwork != Default::default() => {
                let paints = frame.pipeline.surface == Surface::Lit;
                variant.switch("COURSES", paints && batch.brickwork.courses);
                variant.switch("STUDS", paints && batch.brickwork.studs);
                Self { shader: &BRICKWORK, ..variant }
            }
            Instances::Solids(solids) => {
                let softens = !multisampled && frame.camera.is_orthographic();
                let soft_discs = softens && Arc::ptr_eq(&batch.mesh, &Mesh::ball());
                let soft_boxes = softens
                    && Arc::ptr_eq(&batch.mesh, &Mesh::cube_front())
                    && solids.iter().any(|solid| solid.turn.z != 0.0);
                variant.switch("SOFT_DISCS", soft_discs);
                variant.switch("SOFT_BOXES", soft_boxes);
                variant.switch("UNLIT", solids.iter().all(Solid::is_unlit));
                variant.switch("BEVELS", solids.iter().any(|solid| solid.bevel > 0.0));
                let blends = soft_discs || soft_boxes || solids.iter().any(|solid| solid.opacity < 1.0);
                Self { blends, ..variant }
            }
        }
    }

    fn switch(&mut self, name: &'static str, on: bool) {
        self.switches.extend(on.then_some(name));
    }
}
