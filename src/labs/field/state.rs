//! The state of the field, and the height of a brick at a time.

use std::sync::Arc;

use super::{
    constants::{FieldConstants, Layout},
    formulas,
    layout::{Brick, Bricks},
    shapes::ShapeMesh,
    typed::TypedFormulas,
};
use crate::{
    formula::{Probe, TypedFunction},
    lab::resume,
    schema::{ObjectId, seconds},
};

#[derive(Clone)]
pub struct BrickField {
    pub(super) bricks: Arc<Bricks>,
    /// The mesh that every brick is a copy of.
    pub(super) shape: Arc<ShapeMesh>,
    /// Whose lift is recorded.
    pub(super) selection: Option<ObjectId>,
    pub(super) typed: TypedFormulas,
    pub(super) steps: u64,
    /// The step at which the bricks began to drop. A wave starts with them in place.
    pub(super) rebuilt: Option<u64>,
}

resume!(BrickField { steps, rebuilt } from_scene { bricks, shape, selection, typed });

#[derive(Clone, Copy)]
pub struct PickedVertex {
    pub brick: usize,
    /// Its place in the mesh.
    pub vertex: usize,
}

impl PickedVertex {
    pub fn id(self) -> ObjectId {
        ObjectId((self.brick as u64) << 32 | self.vertex as u64)
    }
}

/// The parts of a brick's height that do not depend on the viewer.
#[derive(Clone, Copy)]
pub struct HeightTerms {
    pub wave: f64,
    pub fall: f64,
    pub bounce: f64,
    /// False until its turn to drop comes.
    pub visible: bool,
}

impl HeightTerms {
    pub fn total(self) -> f64 {
        self.wave + self.fall + self.bounce
    }
}

pub fn amplitude(k: &FieldConstants) -> f64 {
    if k.reduced_motion { k.reduced_amplitude } else { 1.0 }
}

impl BrickField {
    fn holds(&self, picked: &PickedVertex) -> bool {
        picked.brick < self.bricks.instances.len() && picked.vertex < self.shape.mesh.vertices.len()
    }

    /// `brick`, or `brick,vertex`.
    pub(super) fn named(&self, name: &str) -> Option<PickedVertex> {
        let (brick, vertex) = match name.split_once(',') {
            Some((brick, vertex)) => (brick, vertex.trim().parse().ok()?),
            None => (name, self.shape.default_vertex),
        };
        Some(PickedVertex { brick: brick.trim().parse().ok()?, vertex }).filter(|it| self.holds(it))
    }

    /// What is selected, or else the default.
    pub(super) fn followed(&self, selection: Option<ObjectId>) -> PickedVertex {
        let picked = selection
            .map(|ObjectId(id)| PickedVertex { brick: (id >> 32) as usize, vertex: id as u32 as usize });
        let usual = PickedVertex { brick: self.bricks.default_brick, vertex: self.shape.default_vertex };
        picked.filter(|it| self.holds(it)).unwrap_or(usual)
    }

    pub(super) fn typed_wave(&self, k: &FieldConstants, time: f64) -> Option<TypedFunction> {
        (k.scene == Layout::Wave).then(|| self.typed.wave(k, time)).flatten()
    }

    pub(super) fn height_terms(
        &self,
        k: &FieldConstants,
        typed_wave: Option<&TypedFunction>,
        brick: &Brick,
        time: f64,
        probe: Probe,
    ) -> HeightTerms {
        let mut height_terms = HeightTerms { wave: 0.0, fall: 0.0, bounce: 0.0, visible: true };
        if k.scene == Layout::Wave {
            let radius = formulas::radius(probe, brick.place);
            height_terms.wave = match typed_wave {
                Some(wave) => {
                    amplitude(k)
                        * wave.value_for(
                            probe,
                            formulas::wave::FORMULA,
                            &[brick.place.x, brick.place.z, radius],
                        )
                }
                None => formulas::wave(probe, k, amplitude(k), radius, time),
            };
        }
        if let Some(rebuilt) = self.rebuilt.filter(|_| k.scene != Layout::Single) {
            let clock = formulas::drop_clock(probe, k, time, seconds(rebuilt), brick.random, brick.layer);
            height_terms.fall = formulas::fall(probe, k, clock);
            // The bounce never decays to exactly zero, and the remainder would clutter every height that is shown.
            let bounce = formulas::bounce(probe, k, (clock - 1.0).max(0.0));
            height_terms.bounce = if bounce < 1e-4 { 0.0 } else { bounce };
            height_terms.visible = clock >= 0.0;
        }
        height_terms
    }
}
