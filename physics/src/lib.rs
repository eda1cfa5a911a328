//! Rigid bodies in a plane, in SI units with y up.

mod arena;
mod body;
pub mod collision;
mod forces;
mod joints;
mod material;
mod pose;
mod settings;
mod shape;
mod simd;
mod solver;
pub mod trace;
mod world;

pub use arena::{Arena, Side};
pub use body::{Body, BodyId, BodyType};
pub use forces::{Force, ForceFormula, ForceLaw, TypedForce, attraction::MAX_BODIES as MAX_ATTRACTING};
pub use joints::{Attachment, Joint, JointKind, Pulley};
pub use material::{Material, PairMaterial};
pub use pose::Pose;
pub use settings::StepSettings;
pub use shape::Shape;
pub use solver::{Halt, Processor, Solver, settle};
pub use world::World;
